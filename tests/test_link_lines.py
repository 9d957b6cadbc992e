"""Unusual link lines give, through a major's folder, what they give with NVIDIA's libraries."""

from harness import (
    BUILD,
    CONFIG,
    EVERYWHERE,
    EXE,
    LINUX,
    LOADER_PATH,
    SHARED,
    Skip,
    cases,
    compile_c,
    needed,
    on,
    plain_build,
    sh,
    tool,
)
from harness.fakes import shared_library
from harness.switching import supply_core
from harness.toolchains import zig

SYSTEMS = LINUX
LINKERS = ["bfd", "gold", "lld"]
FOLDER = f"-L{BUILD / 'lib' / 'dynrtc' / 'cuda13'}"
# For each library: its soname, and two of its functions.
LIBRARIES = {
    "cuda": ("libcuda.so.1", "cuInit", "cuDeviceGetCount"),
    "nvrtc": ("libnvrtc.so.13", "nvrtcDestroyProgram", "nvrtcGetPTXSize"),
    "nvJitLink": ("libnvJitLink.so.13", "__nvJitLinkDestroy_13_0", "__nvJitLinkComplete_13_0"),
    "nvfatbin": ("libnvfatbin.so.13", "nvFatbinDestroy", "nvFatbinSize"),
}
VERSIONS = {
    "cuda": "int cuDriverGetVersion(int *version) { *version = 13000; return 0; }",
    "nvrtc": "int nvrtcVersion(int *major, int *minor) { *major = 13; *minor = 0; return 0; }",
    "nvJitLink": "int nvJitLinkVersion(int *major, int *minor) { *major = 13; *minor = 0; return 0; }",
    "nvfatbin": "int nvFatbinVersion(int *major, int *minor) { *major = 13; *minor = 0; return 0; }",
}
EACH = {f"{name}.{linker}": (name, linker) for name in LIBRARIES for linker in LINKERS}


def returning(function, value):
    return f"int {function}(void *a, void *b) {{ (void)a, (void)b; return {value}; }}\n"


def vendor(w, name):
    """Puts the library in /nvidia, and returns its file. Its functions return 11 and 12."""
    soname, first, second = LIBRARIES[name]
    flags = () if name == "cuda" else ("-Wl,--default-symver",)  # NVIDIA's symbols have the soname as their version
    file = shared_library(soname, VERSIONS[name] + returning(first, 11) + returning(second, 12), flags=flags)
    w.put("/nvidia", [file])
    if name == "nvrtc":
        w.put("/nvidia", [shared_library("libnvrtc-builtins.so.13.0", "")])
    return file


def program(w, *functions, more=""):
    """The source of a program that prints what each function returns."""
    declarations = "".join(f"int {name}(void *, void *);\n" for name in functions)
    calls = "".join(f'printf("status %d\\n", {name}(0, 0));' for name in functions)
    w.write("/main.c", f"#include <stdio.h>\n{declarations}{more}int main(void) {{ {calls} }}\n")
    return w.host("/main.c")


def link(w, linker, *line):
    tool(f"ld.{linker}")
    return compile_c(w.host(f"/main{EXE}"), f"-fuse-ld={linker}", "-Wl,--fatal-warnings", *line, dynrtc=False)


def statuses(w, file):
    supply_core(w)
    return w.run(file, **{LOADER_PATH: w.paths("/nvidia")}).all("status")


def nvidias(file):
    return [name for name in needed(file) if name.startswith(("libnv", "libcuda")) or "stub" in name]


@on(EVERYWHERE)
@cases(LINKERS if CONFIG["system"] in LINUX else ["bfd"])
def test_the_driver_does_not_replace_static_libraries(w, linker):
    functions = [LIBRARIES[name][1] for name in ("nvrtc", "nvJitLink", "nvfatbin")]
    w.write("/static.c", "".join(returning(name, 21) for name in functions))
    sh(CONFIG["cc"], "-c", w.host("/static.c"), "-o", w.host("/static.o"))
    sh("ar", "rcs", w.host("/libnvrtc_static.a"), w.host("/static.o"))
    line = [program(w, *functions, "cuInit"), FOLDER, f"-L{w.host('/')}", "-lcuda", "-lnvrtc_static"]
    assert statuses(w, link(w, linker, *line))[:3] == ["21"] * 3


@cases(EACH)
def test_a_prebuilt_library_needs_what_the_build_machine_lacks(w, name, linker):
    _, first, second = LIBRARIES[name]
    file = vendor(w, name)
    source = f"int {first}(), {second}();" + returning("prebuilt", f"{first}(0, 0) + {second}(0, 0)")
    prebuilt = shared_library("libprebuilt.so", source, flags=(str(file),))
    w.put("/nvidia", [prebuilt])
    main = program(w, first, "prebuilt")
    assert statuses(w, link(w, linker, main, prebuilt, file)) == ["11", "23"]
    for line in ([prebuilt, f"-l{name}"], [f"-l{name}", prebuilt]):
        switched = link(w, linker, main, FOLDER, *line)
        assert (statuses(w, switched), nvidias(switched)) == (["11", "23"], [])


@cases(EACH)
def test_a_stand_in_before_the_code_that_calls_it(w, name, linker):
    """The stub that is there for prebuilt libraries must not supply the function."""
    vendor(w, name)
    switched = link(w, linker, FOLDER, "-Wl,--no-as-needed", f"-l{name}", program(w, LIBRARIES[name][1]))
    assert (statuses(w, switched), nvidias(switched)) == (["11"], [])


@cases({key: case for key, case in EACH.items() if case[0] in ("cuda", "nvrtc")})
def test_the_program_defines_a_function_itself(w, name, linker):
    _, first, second = LIBRARIES[name]
    main = program(w, first, second, more=returning(first, 31))
    own = [BUILD / "src" / "libdynrtc_cuda.a", CONFIG["archive"], *filter(None, [CONFIG["core_to_link"]])]
    for line in ([vendor(w, name)], [FOLDER, f"-l{name}"], own):
        assert statuses(w, link(w, linker, main, *line)) == ["31", "12"], line


@cases(LINKERS)
def test_stand_ins_under_bstatic(w, linker):
    if SHARED:
        raise Skip("a shared dynrtc cannot be linked statically")
    vendor(w, "cuda")
    line = [FOLDER, "-Wl,-Bstatic", "-lcuda", "-lnvrtc", "-Wl,-Bdynamic"]
    assert statuses(w, link(w, linker, program(w, "cuInit"), *line)) == ["11"]


@cases(LINKERS)
def test_the_driver_twice_under_whole_archive(w, linker):
    vendor(w, "cuda")
    line = [FOLDER, "-Wl,--whole-archive", "-lcuda", "-lnvrtc", "-lcuda", "-Wl,--no-whole-archive"]
    assert statuses(w, link(w, linker, program(w, "cuInit"), *line)) == ["11"]


def test_zig_cc(w):
    sh(CONFIG["cmake"], "--install", plain_build("static"), "--prefix", w.host("/prefix"))
    for name in ("cuda", "nvrtc"):
        vendor(w, name)
    line = [program(w, "cuInit", "nvrtcGetPTXSize"), f"-L{w.host('/prefix/lib/dynrtc/cuda13')}", "-lnvrtc", "-lcuda"]
    zig(*line, "-o", w.host("/main"))
    assert (statuses(w, w.host("/main")), nvidias(w.host("/main"))) == (["11", "12"], [])
