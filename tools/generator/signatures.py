"""Spells a function of the facts as C, and tells which of its parameters are outputs."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .model import GeneratorError, Record

NUMBERS = {"int", "unsigned", "unsigned int", "size_t", "uint32_t", "uint64_t"}


def declare(type_name: str, name: str) -> str:
    if "(*)" in type_name:
        return type_name.replace("(*)", f"(*{name})")
    return type_name + name if type_name.endswith("*") else f"{type_name} {name}"


def parameter_list(types: Iterable[str], names: Iterable[str]) -> str:
    return "(" + (", ".join(map(declare, types, names)) or "void") + ")"


def portable_types(function: Record, facts: Record) -> list[str]:
    """The parameter types, with void in place of each type that the library's oldest header lacks."""
    oldest = facts["types"][0]["first"]
    newer = {record["name"] for record in facts["types"] if record["first"] != oldest}
    types = []
    for type_name in function["types"]:
        for name in newer.intersection(re.findall(r"\w+", type_name)):
            if type_name.removeprefix("const ") != f"{name} *":
                raise GeneratorError(f"{function['name']} takes {type_name}, which old headers cannot express")
            type_name = type_name.replace(name, "void")
        types.append(type_name)
    return types


def outputs(function: Record, facts: Record) -> list[tuple[str, str]]:
    """Each parameter through which the function writes a single value or a log, and what a missing one writes there."""
    name = function["name"]
    siblings = {record["name"] for record in facts["functions"]}
    # The caller sizes a buffer by asking a sibling, which says 0 when it is missing: there is no room to write. But
    # a log is read as a string, so it has size 1, and is empty.
    fills_buffer = bool(siblings & {f"{name}Size", name.replace("Get", "GetNum", 1)} - {name})
    has_count = any(re.search(r"^num|Count$", parameter) for parameter in function["parameters"])
    values = NUMBERS | {record["name"] for record in facts["types"]}
    structs = {record["name"] for record in facts["types"] if record["kind"] == "struct"}
    found = []
    for type_name, parameter in zip(function["types"], function["parameters"]):
        target = type_name.removesuffix("*").strip()
        if name.endswith("Log") and type_name == "char *":
            written = True
        elif target == "const char *":
            written = not has_count  # with a count it is a list of options
        elif target == type_name or target in ("char", "void") or re.fullmatch(r"const [\w ]+|.*\*const", target):
            written = False
        elif target in values:
            written = not fills_buffer
        else:
            raise GeneratorError(f"cannot tell whether {name} writes through `{declare(type_name, parameter)}`")
        if written and target in structs:
            found.append((parameter, f"({target}){{0}}"))
        elif written and parameter.endswith("Log"):
            found.append((parameter, '""'))
        elif written:
            found.append((parameter, "1" if name.endswith("LogSize") else "0"))
    return found
