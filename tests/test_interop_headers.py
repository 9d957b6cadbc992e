"""The generated cudaGL.h, cudaEGL.h, cudaD3D11.h and cudaProfiler.h, against NVIDIA's."""

from generator.interop_headers import INTEROP_HEADERS
from harness import CUDA_ARCHIVE, LINUX, NO_DRIVER, STRICT, cases, compile_c
from harness.header_facts import (
    LANGUAGES,
    MODES,
    NEWEST,
    all_facts,
    clang,
    compare,
    identifiers,
    names_in,
    own_folder,
    real_folder,
)

SYSTEMS = LINUX
HEADERS = {header.name.removesuffix(".h"): header for header in INTEROP_HEADERS}
# What a program includes first.
BEFORE = """#include <cuda.h>
#include <GL/gl.h>
#include <EGL/egl.h>
typedef struct IDXGIAdapter IDXGIAdapter;
typedef struct ID3D11Device ID3D11Device;
typedef struct ID3D11Resource ID3D11Resource;
"""


def graphics_headers(w):
    w.write("/graphics/GL/gl.h", "#pragma once\ntypedef unsigned GLuint, GLenum;\n")
    w.write(
        "/graphics/EGL/egl.h",
        "#pragma once\ntypedef int EGLint;\ntypedef void *EGLImageKHR, *EGLStreamKHR, *EGLSyncKHR;\n",
    )
    w.write("/graphics/EGL/eglext.h", "")
    return f"-I{w.host('/graphics')}"


@cases({f"{major}.{name}": (major, header) for major in NEWEST for name, header in HEADERS.items()})
def test_equals_nvidias(w, major, header):
    """Beside NVIDIA's cuda.h, which comes first here, so that all the rest is the same."""
    release, graphics = NEWEST[major], graphics_headers(w)
    w.add(f"/own/{header.name}", own_folder(major) / header.name)
    w.add(f"/real/{header.name}", real_folder(release, header.wheel.key, header.platform) / header.name)
    for mode in MODES.values():
        # 32-bit Windows is the one target on which __stdcall has an effect.
        for system, processor, language in zip(("linux-gnu", "windows-msvc"), ("x86_64", "i686"), LANGUAGES):
            common = [mode, graphics, f"--target=x86_64-{system}"]
            real, own = ([*common, f"-I{w.host(folder)}", f"-I{real_folder(release)}"] for folder in ("/real", "/own"))
            (nodes, macros), (own_nodes, own_macros) = (
                names_in(w, flags, header.name, BEFORE) for flags in (real, own)
            )
            assert identifiers(nodes) and (identifiers(nodes), macros) == (identifiers(own_nodes), own_macros)
            includes, more = f"{BEFORE}#include <{header.name}>", [f"--target={processor}-{system}", *language]
            deprecated, own_deprecated = compare(w, includes, all_facts(nodes, macros), real + more, own + more)
            assert deprecated == own_deprecated


@cases(list(NEWEST))
def test_they_need_nothing_of_nvidias(w, major):
    includes = "".join(f"#include <{header.name}>\n" for header in INTEROP_HEADERS)
    calls = "cuProfilerStart(), cuGLGetDevices(0, 0, 0, 1), cuEGLStreamConsumerDisconnect(0), cuD3D11GetDevice(0, 0)"
    w.write("/app.c", f'{BEFORE}{includes}#include <stdio.h>\nint main(void) {{ printf("%d %d %d %d", {calls}); }}\n')
    flags = [graphics_headers(w), f"-I{own_folder(major)}", "-DCUDA_VERSION=12000", *STRICT]
    assert w.run(compile_c(w.host("/app"), *flags, w.host("/app.c"), CUDA_ARCHIVE)).out.split() == [NO_DRIVER] * 4
    w.write("/app.cpp", BEFORE + includes)
    assert clang(w, *flags, "-fsyntax-only", w.host("/app.cpp")) == ""
