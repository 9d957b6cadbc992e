"""Writes the headers by major: cuda.h from the facts of the major's newest release, and forwards to compat/."""

from __future__ import annotations

import copy
import textwrap
from typing import Any

from .cuda_facts import ALIGNMENT, INLINE_FUNCTION, PER_THREAD, CudaFacts, read_cuda_header
from .emit import CLOSE_C, OPEN_C, c_header, licensed, opening_comment
from .header import kind, parser_module
from .model import DRIVER, LIBRARIES, GeneratorError, Record, newest_by_major

GUARD = "__cuda_cuda_h__"
UUID_GUARD = "CU_UUID_HAS_BEEN_DEFINED"  # shared with the runtime's headers
# The macros that are not written from the list of macros.
PLACED_MACROS = (GUARD, UUID_GUARD, "CUDAAPI", "CUDA_CB", "cuGetProcAddress_v2")

PROLOGUE = """\
#if defined(CUDA_FORCE_API_VERSION) || defined(__CUDA_API_VERSION_INTERNAL)
#error "dynrtc's cuda.h supports neither CUDA_FORCE_API_VERSION nor __CUDA_API_VERSION_INTERNAL"
#endif

#ifdef _WIN32
#define CUDAAPI __stdcall
#define CUDA_CB __stdcall
#else
#define CUDAAPI
#define CUDA_CB
#endif

#if defined(_MSC_VER) && !defined(CUDA_ENABLE_DEPRECATED)
#define DRTC_CU_DEPRECATED __declspec(deprecated)
#elif defined(__GNUC__) && !defined(CUDA_ENABLE_DEPRECATED)
#define DRTC_CU_DEPRECATED __attribute__((deprecated))
#else
#define DRTC_CU_DEPRECATED
#endif

/* As in NVIDIA's header, a language without an alignment specifier gets the natural alignment. */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define DRTC_CU_ALIGNED(bytes) alignas(bytes)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define DRTC_CU_ALIGNED(bytes) _Alignas(bytes)
#else
#define DRTC_CU_ALIGNED(bytes)
#endif

/* C99 has no anonymous members. */
#ifdef __GNUC__
#define DRTC_CU_ANONYMOUS __extension__
#else
#define DRTC_CU_ANONYMOUS
#endif
"""

EPILOGUE = f"""
#ifdef {PER_THREAD}
/* A lookup that names no stream mode gets the mode that the program is compiled for. */
static inline CUresult {INLINE_FUNCTION}(const char *symbol, void **pfn, int cudaVersion, cuuint64_t flags,
                                                CUdriverProcAddressQueryResult *symbolStatus)
{{
    const cuuint64_t legacy = CU_GET_PROC_ADDRESS_LEGACY_STREAM;
    const cuuint64_t per_thread = CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
    return cuGetProcAddress_v2(symbol, pfn, cudaVersion, (flags & legacy) ? flags : (flags | per_thread), symbolStatus);
}}
#define cuGetProcAddress_v2 {INLINE_FUNCTION}
#endif

#undef DRTC_CU_DEPRECATED
#undef DRTC_CU_ALIGNED
#undef DRTC_CU_ANONYMOUS"""

# The types that are declared under a condition.
CONDITIONAL = {
    "CUuuid": f"#ifndef {UUID_GUARD}\n#define {UUID_GUARD}\n{{}}\n#endif",
    "CUdeviceptr_v2": "#if defined(_WIN64) || defined(__LP64__)\n{}\n"
    "#else\ntypedef unsigned int CUdeviceptr_v2;\n#endif",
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
    return " ".join(filter(None, [kind(node).lower(), node.name, "{\n"])) + textwrap.indent(body, "    ") + "}"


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
    return f"{'DRTC_CU_DEPRECATED ' * (node.name in facts.deprecated)}{text.rstrip()};"


def declarations(facts: CudaFacts) -> list[str]:
    """The types in the order in which they depend on each other, then the functions by name."""
    types, functions = "", []
    for node in facts.declarations:
        text = CONDITIONAL.get(node.name, "{}").format(declaration(node, facts))
        if kind(node) == "Decl" and kind(node.type) == "FuncDecl":
            functions.append((node.name, text))
        else:
            types += f"\n{text}\n\n" if "\n" in text else f"{text}\n"
    return [types.replace("\n\n\n", "\n\n").strip(), "", *(text for _, text in sorted(functions))]


def definitions(facts: CudaFacts) -> set[str]:
    return {f"#define {name} {value}".strip() for name, value in facts.macros.items() if name not in PLACED_MACROS}


def cuda_header(release: str, pin: str) -> str:
    legacy, per_thread = read_cuda_header(pin, per_thread=False), read_cuda_header(pin, per_thread=True)
    if declarations(legacy) != declarations(per_thread):
        raise GeneratorError("the declarations depend on the stream mode")
    common = definitions(legacy) & definitions(per_thread)
    body = [*(f"#include <{name}>" for name in sorted(legacy.includes)), "", PROLOGUE]
    body += [f"#ifdef {PER_THREAD}", *sorted(definitions(per_thread) - common)]
    body += ["#else", *sorted(definitions(legacy) - common), "#endif", "", *sorted(common), ""]
    body += [*OPEN_C, *declarations(legacy), EPILOGUE, *CLOSE_C]
    purpose = (
        f"The names of the CUDA {release} driver API, for builds without a CUDA toolkit.\n"
        "The include guard is NVIDIA's, so that whichever of the two headers comes first is used."
    )
    return c_header(licensed(purpose), GUARD, body)


def headers_by_major(releases: Record) -> dict[str, str]:
    files = {}
    for major, release in newest_by_major(releases).items():
        folder = f"include/dynrtc/cuda{major}"
        try:
            files[f"{folder}/cuda.h"] = cuda_header(release, releases[release][DRIVER.key])
        except GeneratorError as error:
            raise GeneratorError(f"cuda.h of {release}: {error}") from error
        for library in LIBRARIES:
            comment = opening_comment(licensed(f"The same {library.header} serves every major."))
            files[f"{folder}/{library.header}"] = f'{comment}\n#include "../compat/{library.header}"\n'
    return files
