"""Reads the declarations of one of NVIDIA's headers with pycparser. Whatever it does not understand is an error."""

from __future__ import annotations

import functools
import importlib
import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass, field
from typing import Any

from .model import GeneratorError
from .wheels import fetch, wheel_folder

Parameter = tuple[str, str]  # type, name

PARSER = "pycparser==2.23"
STANDARD_TYPES = ("size_t", "uint32_t", "uint64_t")
SCALARS = {"void", "char", "int", "unsigned", "long", *STANDARD_TYPES}
INTEGER = r"(?:0x[0-9a-fA-F]+|0|[1-9]\d*)"


@dataclass
class Header:
    guard: str
    includes: list[str]
    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    handles: dict[str, str] = field(default_factory=dict)  # type name: struct tag
    structs: dict[str, list[Parameter]] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # macros that stand for an enumerator
    functions: dict[str, tuple[str, list[Parameter]]] = field(default_factory=dict)


def not_understood(text: str) -> GeneratorError:
    return GeneratorError(f"cannot understand the declaration `{text}`")


def run_preprocessor(source: str, flag: str) -> str:
    command = [*shlex.split(os.environ.get("CC", "cc")), "-E", flag, "-undef", "-nostdinc", "-x", "c", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    if result.returncode:
        raise GeneratorError(f"the C preprocessor failed:\n{result.stderr.strip()}")
    return result.stdout


def without_includes(text: str) -> str:
    return re.sub(r"(?m)^[ \t]*#[ \t]*include\b.*$", "", text)


def preprocess(text: str) -> tuple[str, dict[str, str]]:
    """The header as a C compiler sees it, without what it includes, and the macros that it leaves defined."""
    text = without_includes(text)
    lines = sorted(set(run_preprocessor(text, "-dM").splitlines()) - set(run_preprocessor("", "-dM").splitlines()))
    macros = [line.removeprefix("#define ").partition(" ") for line in lines]
    return run_preprocessor(text, "-P"), {name: value.strip() for name, _, value in macros}


@functools.cache
def parser_module(name: str) -> Any:
    folder = str(wheel_folder(fetch(PARSER, "x86_64"), "x86_64"))  # pure Python, so it serves any host
    if folder not in sys.path:
        sys.path.insert(0, folder)
    return importlib.import_module(name)


def parse(code: str, type_names: tuple[str, ...] = ()) -> list[Any]:
    """The declarations of preprocessed code. `type_names` are the types that it uses without declaring them."""
    prelude = "".join(f"typedef int {name}; " for name in type_names)
    try:
        return list(parser_module("pycparser").CParser().parse(f"{prelude}\n#line 1\n{code}").ext[len(type_names) :])
    except parser_module("pycparser.plyparser").ParseError as error:
        raise GeneratorError(f"cannot understand {error}") from error


def kind(node: Any) -> str:
    return type(node).__name__


def spell(node: Any) -> str:
    return " ".join(parser_module("pycparser.c_generator").CGenerator().visit(node).split())


def parameters_of(function: Any) -> list[Any]:
    return [node for node in getattr(function.args, "params", []) if spell(node) != "void"]


def enumerators(enum: Any) -> dict[str, int]:
    values, value = {}, -1
    for item in enum.values.enumerators:
        if item.value and not re.fullmatch(INTEGER, spell(item.value)):
            raise not_understood(f"{item.name} = {spell(item.value)}")
        value = int(spell(item.value), 0) if item.value else value + 1
        values[item.name] = value
    return values


def read_type(node: Any, header: Header) -> str:
    """The type in its one spelling: `const char *const *`."""
    if kind(node) == "PtrDecl" and kind(node.type) == "FuncDecl":
        inner = ", ".join(read_type(getattr(each, "type", each), header) for each in parameters_of(node.type))
        return f"{read_type(node.type.type, header)} (*)({inner or 'void'})"
    if kind(node) == "PtrDecl":
        words = [read_type(node.type, header), "*", *node.quals]
        if "(*)" not in words[0]:
            return " ".join(words).replace("* ", "*")
    if kind(node) == "TypeDecl" and kind(node.type) == "IdentifierType":
        words = [*node.quals, *node.type.names]
        if {"const", *SCALARS, *header.enums, *header.handles, *header.structs}.issuperset(words):
            return " ".join(words)
    raise not_understood(spell(node))


def read_parameter(node: Any, header: Header) -> Parameter:
    """Also reads a member of a struct."""
    if kind(node) != "Decl" or not node.name or node.bitsize or node.align:
        raise not_understood(spell(node))
    # A const on the parameter itself is no part of the function's type.
    return re.sub(r"\*const$", "*", read_type(node.type, header)), node.name


def read_typedef(node: Any, header: Header) -> None:
    target = node.type.type
    is_untagged = kind(node.type) == "TypeDecl" and kind(target) in ("Enum", "Struct") and not target.name
    if is_untagged and kind(target) == "Enum":
        header.enums[node.name] = enumerators(target)
    elif is_untagged:
        header.structs[node.name] = [read_parameter(member, header) for member in target.decls]
    elif handle := re.fullmatch(r"struct (\w+) \*", spell(node.type)):
        header.handles[node.name] = handle[1]
    else:
        raise not_understood(spell(node))


def read_declaration(node: Any, header: Header) -> None:
    # nvJitLink's plain names are inline calls to its suffixed ones. Only their signatures matter.
    if kind(node) == "FuncDef" and re.fullmatch(r"\{ return __\w+\([^;]*\); \}", spell(node.body)):
        node = node.decl
    if kind(node) == "Typedef":
        read_typedef(node, header)
    elif kind(node) == "Decl" and kind(node.type) == "FuncDecl":
        parameters = [read_parameter(each, header) for each in parameters_of(node.type)]
        header.functions[node.name] = read_type(node.type.type, header), parameters
    else:
        raise not_understood(spell(node))


def parse_header(text: str) -> Header:
    guard = re.search(r"(?m)^#ifndef (\w+)\s+#define \1\s*$", text)
    if not guard:
        raise GeneratorError("the header has no include guard")
    header = Header(guard[1], re.findall(r"(?m)^#include <(std\w+\.h)>", text))
    code, macros = preprocess(text)
    for node in parse(code, STANDARD_TYPES):
        try:
            read_declaration(node, header)
        except GeneratorError as error:
            raise not_understood(spell(node)) from error
    for name, value in macros.items():
        if re.fullmatch(r"\w+", name) and re.fullmatch(INTEGER, value):
            header.constants[name] = int(value, 0)
        elif any(value in values for values in header.enums.values()):
            header.aliases[name] = value
        elif name != header.guard:
            raise not_understood(f"#define {name} {value}")
    return header
