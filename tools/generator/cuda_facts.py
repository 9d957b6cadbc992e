"""Reads the names, types and values of one of the driver's headers."""

from __future__ import annotations

import functools
import operator
import re
from dataclasses import dataclass
from typing import Any

from .header import STANDARD_TYPES, kind, parse, parser_module, run_preprocessor, without_includes
from .model import GeneratorError
from .wheels import fetch, find, wheel_folder

PER_THREAD = "CUDA_API_PER_THREAD_DEFAULT_STREAM"
OLDER_FORMS = "__CUDA_API_VERSION_INTERNAL"
# GCC for Windows is the compiler to which the header shows both calling conventions and deprecations.
PRELUDE = "#define _WIN32\n#define _WIN64\n#define __GNUC__ 4\n"
# pycparser cannot read an alignment specifier on a member, so it becomes a member of this name, just before.
ALIGNMENT = "drtc_alignment"
INLINE_FUNCTION = "cuGetProcAddress_v2_ptsz"
SIGNS = {"-": -1, "+": 1}
BINARY = {"+": operator.add, "-": operator.sub, "|": operator.or_, "<<": operator.lshift}


@dataclass
class CudaFacts:
    """The header in one stream mode. Functions have the names that programs write, before any macro maps them."""

    includes: list[str]
    macros: dict[str, str]  # the name of a function-like macro includes its parameters
    declarations: list[Any]
    enumerators: dict[str, int]
    stdcall: set[str]
    deprecated: set[str]


def macros_of(source: str) -> dict[str, str]:
    return dict(re.findall(r"(?m)^#define (\S+) *(.*?) *$", run_preprocessor(source, "-dM")))


def evaluate(node: Any, known: dict[str, int]) -> int:
    if kind(node) == "Constant" and re.fullmatch(r"(?i)(0x[\da-f]+|[1-9]\d*|0)[ul]*", node.value):
        return int(node.value.rstrip("uUlL"), 0)
    if kind(node) == "ID" and node.name in known:
        return known[node.name]
    if kind(node) == "UnaryOp" and node.op in SIGNS:
        return SIGNS[node.op] * evaluate(node.expr, known)
    if kind(node) == "BinaryOp" and node.op in BINARY:
        value = int(BINARY[node.op](evaluate(node.left, known), evaluate(node.right, known)))
        into_sign_bit = node.op == "<<" and value == 1 << 31 and getattr(node.left, "type", None) == "int"
        return -value if into_sign_bit else value
    raise GeneratorError(f"cannot evaluate `{parser_module('pycparser.c_generator').CGenerator().visit(node)}`")


def add_enumerators(node: Any, known: dict[str, int]) -> None:
    if kind(node) == "EnumeratorList":
        value = -1
        for item in node.enumerators:
            value = known[item.name] = evaluate(item.value, known) if item.value else value + 1
    else:
        for child in node:
            add_enumerators(child, known)


def is_function(node: Any) -> bool:
    return kind(node) == "Decl" and kind(node.type) == "FuncDecl"


def header_text(pin: str, name: str, platform: str = "x86_64") -> str:
    return find(wheel_folder(fetch(pin, platform), platform), name).read_text(encoding="utf-8", errors="replace")


def read_header(text: str, macros_before: str, types_before: tuple[str, ...]) -> CudaFacts:
    """The last two stand for the headers that it includes."""
    prelude = PRELUDE + macros_before
    source = prelude + without_includes(text)
    predefined = macros_of(prelude)
    macros = {name: value for name, value in macros_of(source).items() if name not in predefined}

    code = run_preprocessor(re.sub(r"(?m)^[ \t]*#[ \t]*define[ \t]+cu[A-Z].*", "", source), "-P")
    stdcall = set(re.findall(r"__stdcall[\s*]+(\w+)", code))
    deprecated = set(re.findall(r"__attribute__\(\(deprecated\)\)[\w\s]*?(\w+)\s*\(", code))
    code = re.sub(r"__stdcall|__attribute__\(\(deprecated\)\)", "", code)
    nodes = parse(re.sub(r"_Alignas\((\d+)\)", rf"int {ALIGNMENT}[\1];", code), types_before)

    inline = {node.decl.name for node in nodes if kind(node) == "FuncDef"}
    if inline - {INLINE_FUNCTION}:
        raise GeneratorError(f"the inline functions changed to {sorted(inline)}")
    enumerators: dict[str, int] = {}
    add_enumerators(nodes, enumerators)
    includes = re.findall(r'(?m)^[ \t]*#[ \t]*include *[<"](.*)[>"]', text)
    declarations = [node for node in nodes if kind(node) != "FuncDef"]
    return CudaFacts(includes, macros, declarations, enumerators, stdcall, deprecated)


@functools.cache
def read_cuda_header(pin: str, mode: str = "") -> CudaFacts:
    """`mode` is a macro to define."""
    return read_header(header_text(pin, "cuda.h"), f"#define {mode}\n" if mode else "", STANDARD_TYPES)
