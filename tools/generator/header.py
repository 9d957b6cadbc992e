"""Reads the declarations of one of NVIDIA's headers. Whatever it does not understand is an error."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from dataclasses import dataclass, field

from .model import GeneratorError

Parameter = tuple[str, str]  # type, name

SCALARS = {"void", "char", "int", "unsigned", "long", "size_t", "uint32_t", "uint64_t"}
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


def split(text: str, separator: str) -> list[str]:
    """Splits at the separators that are outside all brackets."""
    parts, depth, start = [], 0, 0
    for index, character in enumerate(text):
        depth += (character in "({") - (character in ")}")
        if character == separator and depth == 0:
            parts.append(text[start:index])
            start = index + 1
    return [" ".join(part.split()) for part in [*parts, text[start:]] if part.strip()]


def parse_type(text: str, header: Header) -> str:
    """The type in its one spelling: `const char *const *`."""
    known = {"const", "*", *SCALARS, *header.enums, *header.handles, *header.structs}
    tokens = re.findall(r"\w+|\S", text)
    if not tokens or not known.issuperset(tokens):
        raise not_understood(text.strip())
    return " ".join(tokens).replace("* ", "*")


def parse_parameter(text: str, header: Header) -> Parameter:
    if callback := re.fullmatch(r"([^()]+)\( ?\* ?(\w+) ?\) ?\(([^()]*)\)", text):
        inner = ", ".join(parse_type(part, header) for part in split(callback[3], ","))
        return f"{parse_type(callback[1], header)} (*)({inner})", callback[2]
    plain = re.fullmatch(r"(.*[ *])(\w+)", text)
    if not plain or plain[2] in {"const", *SCALARS}:
        raise not_understood(text)
    # A const on the parameter itself is no part of the function's type.
    return re.sub(r"\*const$", "*", parse_type(plain[1], header)), plain[2]


def parse_enumerators(body: str) -> dict[str, int]:
    values, value = {}, -1
    for item in split(body, ","):
        match = re.fullmatch(rf"(\w+)(?: ?= ?({INTEGER}))?", item)
        if not match:
            raise not_understood(item)
        value = int(match[2], 0) if match[2] else value + 1
        values[match[1]] = value
    return values


def parse_declaration(text: str, header: Header) -> None:
    if match := re.fullmatch(r"typedef enum ?\{(.*)\} ?(\w+)", text):
        header.enums[match[2]] = parse_enumerators(match[1])
    elif match := re.fullmatch(r"typedef struct (\w+) ?\* ?(\w+)", text):
        header.handles[match[2]] = match[1]
    elif match := re.fullmatch(r"typedef struct ?\{(.*)\} ?(\w+)", text):
        header.structs[match[2]] = [parse_parameter(member, header) for member in split(match[1], ";")]
    elif match := re.fullmatch(r"(?:extern )?([^()]*[ *])(\w+) ?\((.*)\)", text):
        parameters = [parse_parameter(part, header) for part in split(match[3], ",") if part != "void"]
        header.functions[match[2]] = parse_type(match[1], header), parameters
    else:
        raise not_understood(text)


def parse_header(text: str) -> Header:
    guard = re.search(r"(?m)^#ifndef (\w+)\s+#define \1\s*$", text)
    if not guard:
        raise GeneratorError("the header has no include guard")
    header = Header(guard[1], re.findall(r"(?m)^#include <(std\w+\.h)>", text))
    code, macros = preprocess(text)
    # nvJitLink's plain names are inline calls to its suffixed ones. Only their signatures matter.
    code = re.sub(r"static inline([^{};]*)\{\s*return __\w+\s*\([^{};]*\);\s*\}", r"\1;", code)
    for declaration in split(code, ";"):
        try:
            parse_declaration(declaration, header)
        except GeneratorError as error:
            raise not_understood(declaration) from error
    for name, value in macros.items():
        if re.fullmatch(r"\w+", name) and re.fullmatch(INTEGER, value):
            header.constants[name] = int(value, 0)
        elif any(value in enumerators for enumerators in header.enums.values()):
            header.aliases[name] = value
        elif name != header.guard:
            raise not_understood(f"#define {name} {value}")
    return header
