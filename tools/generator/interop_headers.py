"""Writes the driver's headers for OpenGL, EGL, Direct3D 11 and the profiler."""

from __future__ import annotations

from dataclasses import dataclass

from .cuda_facts import PER_THREAD, header_text, read_cuda_header, read_header
from .cuda_syntax import DEPRECATION, function_declarations, macro_definitions, type_declarations
from .driver import FOREIGN_TYPES
from .header import kind
from .layout import CLOSE_C, OPEN_C, c_header, licensed
from .model import DRIVER, PROFILER, Library, Record


@dataclass(frozen=True)
class InteropHeader:
    name: str
    guard: str
    wheel: Library = DRIVER
    platform: str = "x86_64"


INTEROP_HEADERS = (
    InteropHeader("cudaGL.h", "CUDAGL_H"),
    InteropHeader("cudaEGL.h", "CUDAEGL_H"),
    InteropHeader("cudaD3D11.h", "CUDAD3D11_H", platform="win_amd64"),
    InteropHeader("cudaProfiler.h", "cuda_profiler_H", wheel=PROFILER),
)


def newest_pin(releases: Record, wheel: Library) -> tuple[str, str]:
    return [(release, entry[wheel.key]) for release, entry in releases.items() if wheel.key in entry][-1]


def interop_header(header: InteropHeader, releases: Record) -> str:
    """It uses only what NVIDIA's cuda.h defines too."""
    release, pin = newest_pin(releases, header.wheel)
    cuda = read_cuda_header(newest_pin(releases, DRIVER)[1], PER_THREAD)
    types = {node.name for node in cuda.declarations if kind(node) == "Typedef"}
    types |= {name for names in FOREIGN_TYPES.values() for name in names.split()}
    text, macros = header_text(pin, header.name, header.platform), "#define CUDAAPI __stdcall\n"
    legacy, per_thread = (read_header(text, macros + mode, tuple(types)) for mode in ("", f"#define {PER_THREAD}\n"))

    body = [*(f"#include <{name}>" for name in dict.fromkeys(["cuda.h", *legacy.includes])), ""]
    body += [DEPRECATION] if legacy.deprecated else []
    definitions = macro_definitions(legacy, per_thread, {header.guard, *cuda.macros})
    body += definitions if any(definitions) else []
    body += [*OPEN_C, type_declarations(legacy), "", *function_declarations(legacy).values(), *CLOSE_C]
    body += ["", "#undef DRTC_CU_DEPRECATED"] if legacy.deprecated else []
    purpose = f"The names of {header.name} of CUDA {release}, for builds without a CUDA Toolkit."
    return c_header(licensed(purpose), header.guard, body)
