"""Writes the headers by major: the driver's from the facts of NVIDIA's, and forwards to compat/."""

from __future__ import annotations

from .cuda_facts import INLINE_FUNCTION, PER_THREAD, read_cuda_header
from .cuda_syntax import DEPRECATION, UUID_GUARD, function_declarations, macro_definitions, type_declarations
from .cuda_versions import version_check, versioned_functions
from .interop_headers import INTEROP_HEADERS, interop_header
from .layout import CLOSE_C, OPEN_C, c_header, licensed, opening_comment
from .model import DRIVER, FIRST_HEADER_MAJOR, LIBRARIES, GeneratorError, Record, newest_by_major, release_order

GUARD = "__cuda_cuda_h__"
# The macros that are not written from the list of macros.
PLACED_MACROS = {GUARD, UUID_GUARD, "CUDAAPI", "CUDA_CB", "CUDA_VERSION", "cuGetProcAddress_v2"}

PROLOGUE = f"""\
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

{DEPRECATION}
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
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4201)
#endif
"""

# What the headers from CUDA 13 on would otherwise lack, for a program that is written for an older release.
RETIRED_NAMES = """\
#if CUDA_VERSION < 13000
#define CU_TARGET_COMPUTE_101 ((CUjit_target)101)
#define CU_TARGET_COMPUTE_101A ((CUjit_target)(CU_COMPUTE_ACCELERATED_TARGET_BASE + 101))
#define CU_TARGET_COMPUTE_101F ((CUjit_target)(CU_COMPUTE_FAMILY_TARGET_BASE + 101))
#endif
#if CUDA_VERSION < 13010
typedef CUdevSmResourceSplitByCount_flags CUdevSmResourceSplit_flags;
#endif
"""

EPILOGUE = f"""\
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

#ifdef _MSC_VER
#pragma warning(pop)
#endif
#undef DRTC_CU_DEPRECATED
#undef DRTC_CU_ALIGNED
#undef DRTC_CU_ANONYMOUS"""


def cuda_header(pins: dict[str, str]) -> str:
    *_, (release, pin) = pins.items()
    legacy, per_thread = read_cuda_header(pin), read_cuda_header(pin, PER_THREAD)
    types, functions = type_declarations(legacy), function_declarations(legacy)
    if (types, functions) != (type_declarations(per_thread), function_declarations(per_thread)):
        raise GeneratorError("the declarations depend on the stream mode")
    versioned = versioned_functions(pins)
    body = [*(f"#include <{name}>" for name in sorted(legacy.includes)), "", *version_check(list(pins)), PROLOGUE]
    body += [*macro_definitions(legacy, per_thread, PLACED_MACROS | versioned.names), *versioned.macros]
    body += [*OPEN_C, types, "", *([RETIRED_NAMES] if release_order(release) >= (13, 1) else [])]
    body += [*(text for name, text in functions.items() if name not in versioned.names), ""]
    body += [*versioned.declarations, EPILOGUE, *CLOSE_C]
    purpose = (
        f"The names of the CUDA {release} driver API, for builds without a CUDA Toolkit.\n"
        "The include guard is NVIDIA's, so that whichever of the two headers comes first is used."
    )
    return c_header(licensed(purpose), GUARD, body)


def headers_by_major(releases: Record) -> dict[str, str]:
    files = {}
    for major, newest in newest_by_major(releases).items():
        folder = f"include/dynrtc/cuda{major}"
        served = {
            name: entry for name, entry in releases.items() if FIRST_HEADER_MAJOR <= release_order(name)[0] <= major
        }
        try:
            files[f"{folder}/cuda.h"] = cuda_header(
                {name: e[DRIVER.key] for name, e in served.items() if DRIVER.key in e}
            )
            files |= {f"{folder}/{header.name}": interop_header(header, served) for header in INTEROP_HEADERS}
        except GeneratorError as error:
            raise GeneratorError(f"the headers of {newest}: {error}") from error
        for library in LIBRARIES:
            comment = opening_comment(licensed(f"The same {library.header} serves every major."))
            files[f"{folder}/{library.header}"] = f'{comment}\n#include "../compat/{library.header}"\n'
    return files
