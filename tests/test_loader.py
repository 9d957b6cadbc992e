"""The loader decides: on unusual machines, a program linked through a major's folder does what it does when linked
directly. test_differential.py tries random machines."""

import struct
from pathlib import Path

from harness import (
    CUDA_ARCHIVE,
    EVERYWHERE,
    EXE,
    LINUX,
    NO_DRIVER,
    NO_NVRTC,
    POSIX,
    PROGRAMS,
    SHARED,
    SOURCE,
    cases,
    compile_c,
    fake,
    on,
    unsanitized,
)
from harness.fakes import DRIVER_NAME, gpu_driver, shared_library
from harness.switching import LOADER, link_through, runpath, supply_core
from harness.world import TRIPLET

SYSTEMS = POSIX
USER, AT_START = PROGRAMS / "loader_user.c", SOURCE / "examples" / "load_at_start.c"
WORKS = "init 0\nversion 0 12.4\n"


def build(w, how, path, *flags):
    """`how` is direct, or the name of a folder of stand-ins."""
    supply_core(w)
    if how == "direct":
        return compile_c(w.host(path), USER, *flags, *gpu_driver(12040), fake("nvrtc", "12.4")[0], dynrtc=False)
    return link_through(
        how, w.host(path), USER, *flags, CUDA_ARCHIVE if how == "no_major" else "-lcuda", keys=["nvrtc"]
    )


def install(w, folder, release="12.4", driver=None):
    w.put(folder, driver or gpu_driver(12040))
    w.fake(folder, release)


def rival_driver():
    return [shared_library(DRIVER_NAME, "int cuInit(unsigned flags) { return 77; }")]


def both_ways(w, expected, *arguments, flags=(), **options):
    for how in ("direct", "cuda12"):
        assert w.run(build(w, how, f"/app/{how}", *flags), *arguments, **options).out == expected, how


@on(LINUX)
@cases({"folder": "cuda12", "no_major": "no_major"})
def test_a_plugins_runpath_under_a_loader_with_other_default_folders(w, folder):
    """As on NixOS and Guix."""
    usual = f"/lib/{TRIPLET}/\0/usr/lib/{TRIPLET}/\0/lib/\0/usr/lib/\0".encode()
    image = Path(LOADER).read_bytes()
    assert usual in image
    w.write(LOADER, image.replace(usual, usual.replace(b"/lib", b"/nix")))
    w.host(LOADER).chmod(0o755)
    w.link("/nix", "lib")
    install(w, "/shipped")
    install(w, "/usr/nix", "12.9", rival_driver())
    flags = ["-shared", "-DPLUGIN", runpath("/shipped")]
    for how in ("direct", folder):
        build(w, how, "/ext.so", *flags)
        # A shared dynrtc with no major does not know which module links it.
        expected = "init 0\nversion 0 12.9\n" if SHARED and how == "no_major" else WORKS
        assert w.run("host", "/ext.so", "both").out == expected, how


@on(LINUX)
@cases({"alone": False, "beside_others": True})
def test_a_glibc_hwcaps_folder(w, has_rivals):
    install(w, "/cuda/glibc-hwcaps/x86-64-v2")
    if has_rivals:
        install(w, "/cuda", "12.9", rival_driver())
    both_ways(w, WORKS, "both", LD_LIBRARY_PATH="/cuda")


@on(LINUX)
def test_an_audit_library_redirects(w):
    install(w, "/hidden")
    install(w, "/cuda", "12.9", rival_driver())
    source = """static int differ(char *a, char *b) { return *a != *b || (*a && differ(a + 1, b + 1)); }
        unsigned la_version(unsigned version) { return version; }
        char *la_objsearch(char *name, void *cookie, unsigned flag) {
            if (!differ(name, "libcuda.so.1")) return "/hidden/libcuda.so.1";
            return differ(name, "libnvrtc.so.12") ? name : "/hidden/libnvrtc.so.12"; }"""
    auditor = w.put("/tools", [shared_library("audit.so", source, flags=["-nostdlib"])])
    both_ways(w, WORKS, "both", LD_LIBRARY_PATH="/cuda", LD_AUDIT=auditor)


INIT = "int cuInit(unsigned flags) { return 0; }"
MOCKS = {
    "without_a_version": (INIT, ()),
    "without_libc": (f"{INIT} int cuDriverGetVersion(int *v) {{ *v = 12040; return 0; }}", ("-nostdlib",)),
    "with_an_unresolved_function": (f"{INIT} int missing(void); int cuCtxCreate(void) {{ return missing(); }}", ()),
    "with_a_version_only_after_init": (
        "static int on; int cuInit(unsigned f) { return !(on = 1); }"
        "int cuDriverGetVersion(int *v) { *v = on ? 12040 : 0; return on ? 0 : 3; }",
        (),
    ),
}


@cases(MOCKS)
def test_any_library_of_the_drivers_name_is_the_driver(w, source, flags):
    install(w, "/mock", driver=[shared_library(DRIVER_NAME, source, flags=flags)])
    w.put("/usr/lib", rival_driver())
    both_ways(w, WORKS, "both", LD_LIBRARY_PATH="/mock")


def test_a_release_that_is_told_only_after_init(w):
    w.put("/usr/lib", [shared_library(DRIVER_NAME, MOCKS["with_a_version_only_after_init"][0])])
    assert w.probe("driver init -1 driver").all("driver") == ["0", "12040"]


def test_a_program_has_the_libraries_in_its_global_scope(w):
    install(w, "/cuda")
    both_ways(w, WORKS + "global 1 1\n", "global_scope", LD_LIBRARY_PATH="/cuda")


# As the libraries of cuew's users do, it has a variable with the name of one of the driver's functions.
OWN_LOADER = "int (*cuInit)(unsigned); int go(void) { cuInit = 0; return 0; }"


@cases(
    {
        "a_major": ("cuda12", "", False),
        "a_preferred_version": ("no_major", "prefer", True),
        "no_major": ("no_major", "", True),
        "no_major_after_a_load": ("no_major", "load", True),
        "a_major_and_local_scope": ("cuda12", "local", True),
        "a_major_and_local_scope_then_a_load": ("cuda12", "local load", True),
        "a_major_by_its_marker": ("marker", "", True),
        "a_major_by_its_marker_after_a_load": ("marker", "load", True),
        "a_major_by_its_marker_loaded_at_start": ("marker", "at_start", False),
        "no_major_loaded_at_start": ("no_major", "at_start", False),
        "thin": ("thin", "", True),
        "thin_and_local_scope": ("thin", "local", True),
        "thin_loaded_at_start": ("thin", "at_start", False),
    }
)
def test_the_scope_of_the_driver(w, how, steps, is_local):
    calls = {
        "prefer": "dynrtc_configure(&(dynrtc_options){.size = sizeof(dynrtc_options), .preferred_version = 12000});",
        "load": "dynrtc_load(NULL, DYNRTC_DRIVER);",
        "local": "dynrtc_use_local_scope();",
        "at_start": "",
    }
    w.write("/main.c", f"""#include "{PROGRAMS}/support.h"
        #include <dynrtc/dynrtc.h>
        int cuInit(unsigned);
        int main(void) {{ {" ".join(calls[step] for step in steps.split())}
            CHECK(cuInit(0) == 0);
            if (dlsym(RTLD_DEFAULT, "cuInit")) return puts("global") < 0;
            return ((int (*)(void))plugin_function(open_plugin("/own.so"), "go"))(); }}\n""")  # fmt: skip
    supply_core(w)
    install(w, "/cuda")
    w.put("/", [shared_library("own.so", OWN_LOADER)])
    sources = [w.host("/main.c"), *[AT_START] * (steps == "at_start")]
    if how == "thin":
        program = compile_c(w.host("/main"), *sources, thin=True)
    elif how == "marker":  # as dynrtc::cuda12 and pkg-config link it
        marker = ["-DDRTC_MARKED_MAJOR=12", SOURCE / "src" / "platform" / "mark.c"]
        program = compile_c(w.host("/main"), *sources, *marker, CUDA_ARCHIVE)
    else:
        program = link_through(how, w.host("/main"), *sources, CUDA_ARCHIVE, keys=["nvrtc"])
    assert w.run(program, LD_LIBRARY_PATH="/cuda").out == ("" if is_local else "global\n")


@cases({"late": (), "loaded_at_start": AT_START})
def test_a_plugin_does_not_put_them_there(w, *more):
    """They would capture the variables of another plugin's loader."""
    install(w, "/cuda")
    build(w, "cuda12", "/ext.so", "-shared", "-DPLUGIN", *more)
    assert w.run("host", "/ext.so", "global_scope", LD_LIBRARY_PATH="/cuda").out.startswith(WORKS)
    w.write("/host.c", f'#include "{PROGRAMS}/support.h"\n' + """int main(void) {
        ((int (*)(char **))plugin_function(open_plugin("/ext.so"), "probe"))((char *[]){"", "both", 0} + 1);
        return dlsym(RTLD_DEFAULT, "cuInit") || dlsym(RTLD_DEFAULT, "nvrtcVersion"); }\n""")  # fmt: skip
    assert w.run(compile_c(w.host("/host"), w.host("/host.c"), dynrtc=False), LD_LIBRARY_PATH="/cuda").out == WORKS


@on(LINUX)
def test_a_preload_that_hooks_dlsym_and_forwards_to_the_next(w):
    unsanitized("it calls the hook as it starts, which crashes the directly linked program too")
    install(w, "/cuda")
    source = """#define _GNU_SOURCE
        #include <dlfcn.h>
        #include <string.h>
        static void *real(void *handle, const char *name) {
            void *(*next)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5");
            void *volatile found = next(handle, name);
            return found; }
        static int init(unsigned flags) { return ((int (*)(unsigned))real(RTLD_NEXT, "cuInit"))(flags); }
        static int version(int *v) { return ((int (*)(int *))real(RTLD_NEXT, "cuDriverGetVersion"))(v); }
        void *dlsym(void *handle, const char *name) {
            if (!strcmp(name, "cuDriverGetVersion")) return version;
            return strcmp(name, "cuInit") ? real(handle, name) : init; }"""
    both_ways(
        w, WORKS, "both", LD_LIBRARY_PATH="/cuda", LD_PRELOAD=w.put("/tools", [shared_library("hook.so", source)])
    )


@cases(["after_setuid", "after_a_new_title"])
def test_the_current_directory_on_the_path(w, case):
    install(w, "/work")
    both_ways(w, WORKS, case, cwd="/work", LD_LIBRARY_PATH=".")


@on(LINUX)
def test_without_proc(w):
    unsanitized("its runtime reads /proc")
    install(w, "/work")
    for how in ("direct", "cuda12"):
        build(w, how, "/main")
        w.write("/hide.c", """#include <sys/mount.h>
            #include <unistd.h>
            int main(int n, char **a) {
                return n < 2 || mount("none", "/proc", "tmpfs", 0, 0) || execv(a[1], a + 1); }\n""")  # fmt: skip
        hide = compile_c(w.host("/hide"), w.host("/hide.c"), dynrtc=False)
        assert w.run(hide, "/main", "both", cwd="/work", LD_LIBRARY_PATH=".").out == WORKS, how


@on(LINUX)
@cases({"from_the_loader": "LD_LIBRARY_PATH", "from_the_search": "CUDA_HOME", "absent": "NOTHING"})
def test_a_first_call_fits_a_16_kib_stack(w, variable):
    unsanitized("its frames are larger")
    w.real("/cuda", "12.9", ["nvrtc"])
    w.put("/cuda", gpu_driver(12040))
    output = w.run(build(w, "cuda12", "/main"), "on_the_smallest_stack", **{variable: "/cuda"})
    expected = {"LD_LIBRARY_PATH": ["0", "0"], "CUDA_HOME": [NO_DRIVER, "0"], "NOTHING": [NO_DRIVER, NO_NVRTC]}
    assert output.rows("statuses") == [expected[variable]]


@on(EVERYWHERE[:-1])
def test_loading_at_start_needs_no_cuda(w):
    assert w.run(build(w, "cuda12", f"/main{EXE}", AT_START), "init")["init"] == NO_DRIVER


@on(("windows",))
@cases({"cuda11": ("cuda11", "0"), "cuda12": ("cuda12", "0"), "cuda13": ("cuda13", NO_DRIVER)})
def test_a_driver_beside_the_program(w, folder, expected):
    """From CUDA 13, NVIDIA's own cuda.lib looks only in System32."""
    w.put("/app", gpu_driver(12040))
    assert w.run(build(w, folder, "/app/main.exe"), "init")["init"] == expected


@on(("windows",))
def test_a_driver_whose_header_says_arm64_is_left_to_the_loader(w):
    """That is how an Arm64X DLL looks. Wine on x86-64 cannot load one, so the error must be the loader's."""
    image = bytearray(gpu_driver(12040)[0].read_bytes())
    struct.pack_into("<H", image, struct.unpack_from("<I", image, 60)[0] + 4, 0xAA64)
    w.use_prefix(w.host("/wine"))
    w.write(f"/wine/drive_c/windows/system32/{DRIVER_NAME}", bytes(image))
    assert "nvcuda.dll: failed to load" in w.run("driver_user", "start").out


@on(("windows",))
def test_the_major_is_kept_if_the_modules_cannot_be_listed(w):
    w.fake("/first", "13.0")
    w.fake("/second", "12.4")
    w.write("/fail.c", "int fail(void) { return 0; } int (*__imp_K32EnumProcessModules)(void) = fail;\n"
                       "int K32EnumProcessModules(void) { return 0; }\n")  # fmt: skip
    program = build(w, "cuda12", "/app/main.exe", w.host("/fail.c"))
    assert w.run(program, "version", PATH=w.paths("/first", "/second")).out == "version 0 12.4\n"
