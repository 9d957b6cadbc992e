"""Every function of each release's real driver headers links, and reaches the export of exactly its name.

The caller and the fake driver both include those headers, and print the bytes of each argument. The list of functions
comes from the compiler's own view of the headers, so one that the generator overlooks fails to link.
"""

import re

from harness import (
    CONFIG,
    CUDA_ARCHIVE,
    EVERYWHERE,
    EXE,
    FACTS,
    LINUX,
    MATRIX,
    PROGRAMS,
    RELEASES,
    SOURCE,
    WINDOWS,
    Skip,
    cases,
    compile_c,
    exports,
    on,
    sh,
    unsanitized,
    wheel,
)
from harness.conda import conda_files
from harness.fakes import DRIVER_NAME

SYSTEMS = EVERYWHERE
CLANG = "clang" in CONFIG["cc"]
MODES = {
    "legacy": [],
    "per_thread": ["-DCUDA_API_PER_THREAD_DEFAULT_STREAM"],
    "older_forms": ["-D__CUDA_API_VERSION_INTERNAL"],
}
# dynrtc calls cuDriverGetVersion once itself, to tell a driver from a stub.
ANSWERS_THE_LOAD = "static int asked; if (!asked++) {{ *{} = 13050; return 0; }}"

DIRECT3D_TYPES = """IDXGIAdapter ID3D10Device ID3D10Resource ID3D11Device ID3D11Resource
    IDirect3DDevice9 IDirect3DResource9 IDirect3DVertexBuffer9"""
# What NVIDIA's headers need of other libraries' headers, and of cudaProfiler.h, which no wheel has.
FOREIGN_HEADERS = {
    "GL/gl.h": "typedef unsigned int GLuint, GLenum;",
    "EGL/egl.h": "typedef int32_t EGLint;",
    "EGL/eglext.h": "typedef void *EGLImageKHR, *EGLStreamKHR, *EGLSyncKHR;",
    "vdpau/vdpau.h": """typedef uint32_t VdpDevice, VdpVideoSurface, VdpOutputSurface;
        typedef int VdpGetProcAddress(VdpDevice, uint32_t, void **);""",
    "direct3d.h": re.sub(r"(\w+)", r"typedef struct \1 \1;", DIRECT3D_TYPES),
    "cudaProfiler.h": "typedef enum { FIRST_MODE, SECOND_MODE } CUoutput_mode;",
}
INCLUDED = ["cuda.h", "cudaGL.h", "cudaProfilerTypedefs.h"]
INCLUDED += (
    ["direct3d.h", "cudaD3D9.h", "cudaD3D10.h", "cudaD3D11.h"]
    if WINDOWS
    else ["cudaEGL.h", "vdpau/vdpau.h", "cudaVDPAU.h"]
)

SHOW = r"""#include <stdio.h>
__attribute__((noinline)) static void show(const void *bytes, size_t size) {
    putchar(' ');
    for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)bytes)[i]);
}
__attribute__((noinline)) static void say(const char *word) { fputs(word, stdout); }
__attribute__((noinline)) static void end(void) { putchar('\n'); fflush(stdout); }
"""
FILL = r"""__attribute__((noinline)) static void fill(void *bytes, size_t size) {
    static unsigned char next;
    for (size_t i = 0; i < size; i++) ((unsigned char *)bytes)[i] = next += 7;
}
__attribute__((noinline)) static void returned(CUresult result) { printf("%u", (unsigned)result); end(); }
"""
MAIN = f"""#include "{PROGRAMS}/support.h"
void call_all(void);
int main(int count, char **arguments) {{
    CHECK(count > 1 && open_plugin(arguments[1]));
    call_all(); /* Each call binds its slot. */
    call_all(); /* Each goes straight through it. */
    return 0;
}}
"""


def header_flags(w, release, mode):
    if "driver" not in FACTS["releases"][release]:
        raise Skip(f"the wheel with the driver's headers of {release} was not out when the release was added")
    for name, text in FOREIGN_HEADERS.items():
        w.write(f"/include/{name}", f"#pragma once\n{text}\n")
    w.write("/include/all.h", "".join(f"#include <{name}>\n" for name in INCLUDED))
    real = next(wheel(release, "driver").rglob("cuda.h")).parent
    macros = ["-DCUDA_ENABLE_DEPRECATED", *MODES[mode]]
    # Not -isystem, which would silence GCC's comparison of their types under -flto.
    return [f"-I{w.host('/include')}", f"-I{real}", "-Wno-pedantic", *macros]


def as_variable(parameter):
    """The same type, without the array that decays or the const on the parameter itself."""
    return re.sub(r"\bconst\b(?!.*\*)", "", re.sub(r"(\w+)\[\]$", r"*\1", parameter))


def declared_functions(w, flags):
    """The parameters of each symbol, as (declaration, name)."""
    code = sh(CONFIG["cc"], "-E", "-P", "-w", *flags, w.host("/include/all.h"))
    code = re.sub(r"__attribute__ ?\(\(\w+\)\)", "", code)
    code = re.sub(r"typedef CUresult \( *\*PFN_(cuProfiler[A-Za-z]+)_v\d+\)", r"CUresult \1", code)
    functions = {}
    for name, text in re.findall(r"\bCUresult\s+(cu\w+)\s*\(([^;{]*)\)\s*;", code):
        parts = [part.strip() for part in text.split(",") if part.strip() not in ("", "void")]
        functions[name] = [(as_variable(part), re.findall(r"\w+", part)[-1]) for part in parts]
    # No other name that looks like a function's escaped the pattern.
    inline = re.findall(r"static inline CUresult\s+(cu\w+)", code)
    assert set(re.findall(r"\b(cu[A-Z]\w+)\s*\(", code)) == {*functions, *inline}
    return functions


def write_sources(w, functions):
    """The fake returns 2000 + the function's index."""
    head, fakes, calls = ["#include <all.h>", SHOW], [], [FILL]
    for index, (name, parameters) in enumerate(functions.items()):
        names = [each for _, each in parameters]
        signature = f"CUresult CUDAAPI {name}({', '.join(text for text, _ in parameters) or 'void'})"
        shown = f'say("{name}"); {"".join(f"show(&{each}, sizeof {each});" for each in names)} end();'
        # A symbol's name can also be a macro for another function.
        head += [f"#undef {name}", *[f"{signature};"] * name.startswith("cuProfiler")]
        first = ANSWERS_THE_LOAD.format(*names) if name == "cuDriverGetVersion" else ""
        fakes.append(f"{signature} {{ {first} {shown} return {2000 + index}; }}")
        filled = "".join(f"{text}; fill(&{each}, sizeof {each});" for text, each in parameters)
        calls.append(f"static void call_{name}(void) {{ {filled} {shown} returned({name}({', '.join(names)})); }}")
    table = f"static void (*const volatile calls[])(void) = {{{', '.join(f'call_{name}' for name in functions)}}};"
    calls += [table, f"void call_all(void) {{ for (int i = 0; i < {len(functions)}; i++) calls[i](); }}"]
    w.write("/fake.c", "\n".join([*head, *fakes, ""]))
    w.write("/caller.c", "\n".join([*head, *calls, ""]))
    w.write("/main.c", MAIN)


def check_forwarding(w, release, mode, build):
    """`build` makes the program from the compiler's arguments."""
    flags = header_flags(w, release, mode)
    functions = declared_functions(w, flags)
    assert {"cuInit", "cuProfilerStart", "cuGraphicsGLRegisterBuffer"} <= set(functions)
    assert ("cuLaunchKernel_ptsz" in functions) == (mode != "legacy")
    assert ("cuMemAlloc" in functions) == (mode == "older_forms")
    write_sources(w, functions)
    soname = [] if WINDOWS else [f"-Wl,-soname,{DRIVER_NAME}"]
    sh(CONFIG["cc"], "-shared", "-fPIC", *flags, w.host("/fake.c"), *soname, "-o", w.host(DRIVER_NAME))
    program = build(w.host(f"/main{EXE}"), *flags, w.host("/main.c"), w.host("/caller.c"))

    lines = w.run(program, w.path(f"/{DRIVER_NAME}")).out.splitlines()
    sent, arrived, results = lines[0::3], lines[1::3], lines[2::3]
    wrong = [(one, other) for one, other in zip(sent, arrived) if one != other]
    assert not wrong
    assert [line.split()[0] for line in arrived] == [*functions] * 2
    assert results == [str(2000 + index) for index in range(len(functions))] * 2
    sizes = {name: [len(word) // 2 for word in words] for name, *words in map(str.split, arrived)}
    assert sizes["cuIpcOpenMemHandle_v2"] == [8, 64, 4]


@cases({f"{each}.{mode}": (each, mode) for each in RELEASES for mode in MODES})
def test_every_function_arrives(w, release, mode):
    check_forwarding(w, release, mode, lambda *arguments: compile_c(*arguments, "-O0", CUDA_ARCHIVE))


@cases(["per_thread", "older_forms"])
def test_every_function_arrives_under_lto(w, mode):
    """With -Werror, so a type that GCC can tell from the real one fails the link."""
    unsanitized("optimising every instrumented function takes too long")
    flags = ["-flto", "-fuse-ld=lld"] if CLANG else ["-flto", "-flto-partition=one", "-Wlto-type-mismatch"]
    wrappers = [SOURCE / "thin" / "dynrtc_cuda.c"]
    newest = [release for release in RELEASES if "driver" in FACTS["releases"][release]][-1]
    check_forwarding(w, newest, mode, lambda *arguments: compile_c(*arguments, *flags, *wrappers))


@on(LINUX)
@cases(["12.4.127", "13.0.96"])
def test_every_api_function_of_nvidias_stub_is_defined(w, version):
    if not MATRIX:
        raise Skip("only the matrix preset fetches NVIDIA's stub")
    names = exports(conda_files(f"cuda-driver-dev_linux-64={version}", "targets/*/lib/stubs/libcuda.so")[0])
    assert "cuEventDestroy" in names
    defined = set(re.findall(r" [TW] (\w+)", sh("nm", "--defined-only", CUDA_ARCHIVE)))
    # The names that begin with cudbg are the debugger's interface, which is no part of the driver API.
    missing = sorted(name for name in names - defined if not name.startswith("cudbg"))
    assert not missing, missing
