"""Writes declarations and macros of the driver's headers as C."""

from __future__ import annotations

import copy
import textwrap
from typing import Any

from .cuda_facts import ALIGNMENT, PER_THREAD, CudaFacts, is_function
from .header import kind, parser_module
from .layout import result_enum_head

UUID_GUARD = "CU_UUID_HAS_BEEN_DEFINED"  # shared with the runtime's headers
RESULT_TAG = "cudaError_enum"  # of CUresult

DEPRECATION = """\
#if defined(_MSC_VER) && !defined(CUDA_ENABLE_DEPRECATED)
#define DRTC_CU_DEPRECATED __declspec(deprecated)
#elif defined(__GNUC__) && !defined(CUDA_ENABLE_DEPRECATED)
#define DRTC_CU_DEPRECATED __attribute__((deprecated))
#else
#define DRTC_CU_DEPRECATED
#endif
"""

# The names that are declared under a condition.
CONDITIONAL = {
    "CUuuid": f"#ifndef {UUID_GUARD}\n#define {UUID_GUARD}\n{{}}\n#endif",
    "CUdeviceptr_v2": "#if defined(_WIN64) || defined(__LP64__)\n{}\n"
    "#else\ntypedef unsigned int CUdeviceptr_v2;\n#endif",
    "HGPUNV": "#if defined(_WIN32) && !defined(WGL_NV_gpu_affinity)\n{}\n#endif",
    "cuWGLGetDevice": "#ifdef _WIN32\n{}\n#endif",
}


def number(value: int) -> str:
    if value == -(1 << 31):
        return "-0x7fffffff - 1"  # no literal of type int has this value
    return hex(value) if value > 0xFFFF else str(value)


def members(node: Any, facts: CudaFacts) -> str:
    text = ""
    for member in node.decls:
        if member.name == ALIGNMENT:
            text += f"DRTC_CU_ALIGNED({member.type.dim.value}) "
        else:
            text += f"{'' if member.name else 'DRTC_CU_ANONYMOUS '}{declaration(member, facts)}\n"
    return text


def definition(node: Any, facts: CudaFacts) -> str:
    """A struct, union or enum with its body."""
    if kind(node) == "Enum":
        rows = [f"{item.name} = {number(facts.enumerators[item.name])}" for item in node.values.enumerators]
        body = ",\n".join(rows) + "\n"
    else:
        body = members(node, facts)
    head = " ".join(filter(None, [kind(node).lower(), node.name, "{"]))
    return f"{result_enum_head(node.name) if node.name == RESULT_TAG else head}\n{textwrap.indent(body, '    ')}}}"


def declaration(node: Any, facts: CudaFacts) -> str:
    node = parent = copy.copy(node)
    while hasattr(parent.type, "type"):  # down to the base type, on copies since a definition is replaced there
        parent.type = copy.copy(parent.type)
        parent = parent.type
    if getattr(parent.type, "decls", None) or getattr(parent.type, "values", None):
        parent.type = parser_module("pycparser.c_ast").IdentifierType([definition(parent.type, facts)])
    text: str = parser_module("pycparser.c_generator").CGenerator(reduce_parentheses=True).visit(node)
    if node.name in facts.stdcall:
        text = text.replace(f"(*{node.name})(", f"(CUDA_CB *{node.name})(")
        text = text.replace(f" {node.name}(", f" CUDAAPI {node.name}(")
    text = f"{'DRTC_CU_DEPRECATED ' * (node.name in facts.deprecated)}{text.rstrip()};"
    return CONDITIONAL.get(node.name, "{}").format(text)


def type_declarations(facts: CudaFacts) -> str:
    """In the order in which they depend on each other."""
    texts = (declaration(node, facts) for node in facts.declarations if not is_function(node))
    return "".join(f"\n{text}\n\n" if "\n" in text else f"{text}\n" for text in texts).replace("\n\n\n", "\n\n").strip()


def function_declarations(facts: CudaFacts) -> dict[str, str]:
    return dict(sorted((node.name, declaration(node, facts)) for node in facts.declarations if is_function(node)))


def define(name: str, value: str) -> str:
    return f"#define {name} {value}".strip()


def for_per_thread(lines: list[str], otherwise: list[str]) -> list[str]:
    if not lines and not otherwise:
        return []
    return [f"#ifdef {PER_THREAD}", *lines, *(["#else", *otherwise] if otherwise else []), "#endif", ""]


def macro_definitions(legacy: CudaFacts, per_thread: CudaFacts, left_out: set[str]) -> list[str]:
    old, new = (
        {define(*item) for item in each.macros.items() if item[0] not in left_out} for each in (legacy, per_thread)
    )
    return [*for_per_thread(sorted(new - old), sorted(old - new)), *sorted(old & new), ""]
