"""Programs that set no option, in the situations where a binding can crash them or give a wrong result."""

import re

from harness import (
    ALL,
    BUILD,
    COMPAT,
    CONFIG,
    CUDA_ARCHIVE,
    INCLUDE,
    LINUX,
    NO_DRIVER,
    NO_NVRTC,
    PROGRAMS,
    SHARED,
    SOURCE,
    STRICT,
    both_editions,
    cases,
    compile_c,
    on,
    sh,
    single_files,
    tool,
    unsanitized,
)
from harness.fakes import gpu_driver
from harness.switching import link_through, supply_core, thin_sources
from harness.world import stop_randomising_addresses

SYSTEMS = LINUX
CUDA_13 = f"-I{INCLUDE}/dynrtc/cuda13"


def program(w, text, *flags, name="/main"):
    w.write("/main.c", f'#include "{PROGRAMS}/support.h"\n#include <cuda.h>\n#include <dynrtc/dynrtc.h>\n'
                       f"#include <nvrtc.h>\n{text}\n")  # fmt: skip
    return compile_c(w.host(name), CUDA_13, w.host("/main.c"), *flags, *[CUDA_ARCHIVE] * (not w.thin), thin=w.thin)


def edition_files(w):
    return [thin_sources(False)[0] if w.thin else single_files() / "dynrtc.c", thin_sources(True)[1]]


def enumerators(header, prefix):
    return re.findall(rf"(?m)^    ({prefix}_(?:SUCCESS|ERROR)\w*) = (\d+)", header.read_text())


@both_editions
def test_rust_prints_the_status_as_an_enum(w):
    variants = ", ".join(f"{name} = {value}" for name, value in enumerators(COMPAT / "nvrtc.h", "NVRTC"))
    w.write("/app.rs", f"""#![allow(dead_code, non_camel_case_types)]
        #[repr(u32)] #[derive(Debug, Clone, Copy)] enum Status {{ {variants} }}
        extern "C" {{ fn nvrtcVersion(major: *mut i32, minor: *mut i32) -> Status;
                      fn nvrtcGetErrorString(status: Status) -> *const std::os::raw::c_char; }}
        fn main() {{ unsafe {{ let status = nvrtcVersion(&mut 0, &mut 0);
            let text = std::ffi::CStr::from_ptr(nvrtcGetErrorString(status));
            println!("{{:?}} {{:?}}", status, text); }} }}""")  # fmt: skip
    sh("gcc", "-c", "-fPIC", edition_files(w)[0], "-o", w.host("/dynrtc.o"))
    sh(tool("rustc"), "-O", "app.rs", "-Clink-arg=dynrtc.o", "-Clink-arg=-lc", cwd=w.root)
    assert re.fullmatch(r'NVRTC_ERROR_INTERNAL_ERROR ".*No usable NVRTC.*"\n', w.run(w.host("/app")).out)


@both_editions
def test_cpp_switches_over_every_enumerator(w):
    names = [name for name, _ in enumerators(COMPAT / "nvrtc.h", "NVRTC")]
    w.write("/app.cpp", f"""#include <nvrtc.h>
        #include <stdio.h>
        __attribute__((noinline)) static int report(nvrtcResult status) {{
            switch (status) {{ {" ".join(f'case {name}: return puts("{name}");' for name in names)} }} }}
        int main() {{ int major, minor; return report(nvrtcVersion(&major, &minor)) < 0; }}""")  # fmt: skip
    sh("gcc", "-O2", "-w", f"-I{COMPAT}", w.host("/app.cpp"), edition_files(w)[0], "-o", w.host("/app"))
    assert w.run(w.host("/app")).out == "NVRTC_ERROR_INTERNAL_ERROR\n"


@cases(["g++", "clang++"])
def test_1002_is_a_value_of_each_result_enum_in_cpp(w, compiler):
    """Only an enum with a fixed underlying type can be initialised from a number in braces."""
    headers = "".join(f"#include <{name}.h>\n" for name in ("cuda", "nvrtc", "nvJitLink", "nvFatbin"))
    w.write(
        "/app.cpp",
        headers + "CUresult a{1002}; nvrtcResult b{1002}; nvJitLinkResult c{1002}; nvFatbinResult d{1002};\n",
    )
    for major in (12, 13):
        flags = ["-std=c++17", "-fsyntax-only", *STRICT, f"-I{INCLUDE}/dynrtc/cuda{major}"]
        assert sh(tool(compiler), *flags, w.host("/app.cpp")) == ""


@both_editions
def test_a_program_that_knows_only_no_device_falls_back(w):
    main = program(w, 'int main(void) { return puts(cuInit(0) == CUDA_ERROR_NO_DEVICE ? "CPU" : "GPU") < 0; }')
    assert w.run(main).out == "CPU\n"


RELOADS = """#include <malloc.h>
    int main(void) { size_t before = 0;
        for (int i = 0; i < %d; i++) {
            if (i == 10) before = mallinfo2().uordblks;
            void *plugin = open_plugin("/plugin.so");
            CHECK(plugin && ((int (*)(void))plugin_function(plugin, "go"))() == %s && !dlclose(plugin)); }
        printf("%%ld", (long)(mallinfo2().uordblks - before)); }"""
NO_CACHE = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}  # with it, malloc counts some freed memory as in use


def reloading_host(w, times, status, *flags):
    w.write("/host.c", f'#include "{PROGRAMS}/support.h"\n' + RELOADS % (times, status))
    sh(tool("clang"), *flags, w.host("/host.c"), "-o", w.host("/host"))
    return w.host("/host")


@cases({"loaded": "0", "missing": NO_NVRTC})
def test_a_thin_plugin_is_unloaded_1000_times_without_a_leak(w, status):
    unsanitized("the test chooses its own")
    w.thin = True
    if status == "0":
        w.fake("/cuda", "12.4", ALL), w.put("/cuda", gpu_driver(12040))
    loads = "for (int id = 1; id <= 8; id *= 2) dynrtc_load(NULL, (dynrtc_library)id);"
    go = f"TEST_EXPORT int go(void) {{ int n; {loads} return (int)nvrtcVersion(&n, &n); }}"
    program(w, go, "-shared", name="/plugin.so")
    assert w.run(reloading_host(w, 1000, status), LD_LIBRARY_PATH="/cuda", **NO_CACHE).out == "0"
    stop_randomising_addresses()
    host = reloading_host(w, 1000, status, "-fsanitize=leak")
    assert w.run(host, LD_LIBRARY_PATH="/cuda").err == ""


@cases(["retrying", "reloading"])
def test_missing_builtins_cause_no_growth(w, how):
    unsanitized("it replaces the heap that is measured")
    w.real("/cuda", "12.9", ["nvrtc"])
    next(w.host("/cuda").glob("*builtins*")).unlink()
    supply_core(w)
    w.write("/plugin.c", """int nvrtcVersion(int *, int *), dynrtc_configure(void *);
        int go(void) { int n; return dynrtc_configure(0) + nvrtcVersion(&n, &n); }""")  # fmt: skip
    link_through(
        "cuda12", w.host("/plugin.so"), "-shared", w.host("/plugin.c"), *["-Wl,-z,nodelete"] * (how == "retrying")
    )
    assert w.run(reloading_host(w, 30, NO_NVRTC), LD_LIBRARY_PATH="/cuda", **NO_CACHE).out == "0"


@both_editions
def test_a_32_bit_program_has_no_driver(w):
    cc, root = tool("i686-linux-gnu-gcc"), "/usr/i686-linux-gnu"
    w.write("/driver.c", "int cuInit(void) { return 0; } int cuMemsetD8_v2(void) { return 0; }")
    sh(cc, "-shared", "-fPIC", w.host("/driver.c"), "-Wl,-soname,libcuda.so.1", "-o", w.new_file("/cuda/libcuda.so.1"))
    w.write("/app.c", """#include <cuda.h>
        #include <dynrtc/dynrtc.h>
        #include <stdio.h>
        int main(void) { const int status = cuMemsetD8(0x1000, 7, 1000);
            printf("%d %s", status, dynrtc_library_error(NULL, DYNRTC_DRIVER)); }""")  # fmt: skip
    assert sh(cc, *STRICT, CUDA_13, f"-I{INCLUDE}", w.host("/app.c"), *edition_files(w), "-o", w.host("/app")) == ""
    output = sh(tool("qemu-i386"), "-L", root, "-E", f"LD_LIBRARY_PATH={w.host('/cuda')}:{root}/lib", w.host("/app"))
    assert output.startswith(f"{NO_DRIVER} ") and "32-bit program cannot use the" in output


@both_editions
def test_a_dlopen_that_fails_and_leaves_no_error(w):
    w.fake("/cuda", "12.4")
    text = """void *__wrap_dlopen(const char *name, int flags) { (void)name, (void)flags; return NULL; }
        int main(void) { int n; printf("%d ", (int)nvrtcVersion(&n, &n));
            puts(dynrtc_library_error(NULL, DYNRTC_NVRTC)); }"""
    output = w.run(program(w, text, "-Wl,--wrap=dlopen"), LD_LIBRARY_PATH="/cuda").out
    assert output.startswith(f"{NO_NVRTC} ") and "dlopen failed" in output


def test_a_driver_that_is_open_serves_without_a_free_descriptor(w):
    unsanitized("its runtime needs descriptors of its own")
    w.thin = True
    w.put("/cuda", gpu_driver(12040))
    text = """#include <sys/resource.h>
        int main(void) { CHECK(open_plugin("libcuda.so.1") && !setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}));
            printf("%d", cuInit(0)); }"""
    assert w.run(program(w, text), LD_LIBRARY_PATH="/cuda").out == "0"


@cases({"loaded": "/cuda", "missing": "/nowhere"})
def test_the_thin_edition_makes_only_the_system_calls_of_a_dlopen(w, folder):
    """So a seccomp filter that allows a project's own loader allows it too."""
    unsanitized("its runtime makes calls of its own")
    w.thin = True
    w.put("/cuda", gpu_driver(12040))

    def calls(body):
        main = program(w, f"int main(void) {{ {body}; free(malloc(1)); return 0; }}", "-O0")
        trace = sh(tool("strace"), "-qq", "-E", f"LD_LIBRARY_PATH={w.host(folder)}", main)
        return set(re.findall(r"(?m)^(\w+)\(", trace))

    assert calls("cuInit(0)") == calls('open_plugin("libcuda.so.1")')


def test_the_library_before_the_drivers_stand_in(w):
    """For a program that calls only dynrtc_configure and the driver, which must then share one state."""
    supply_core(w)
    driver = w.put("/late", gpu_driver(12040))
    w.write("/main.c", f"""#include "{PROGRAMS}/support.h"
        int dynrtc_configure(void *), cuInit(unsigned);
        int main(void) {{ printf("%d", cuInit(0)); CHECK(open_plugin("{driver}") && !dynrtc_configure(NULL));
            printf(" %d", cuInit(0)); }}""")  # fmt: skip
    own = [CONFIG["archive"], *[CONFIG["core_to_link"]] * SHARED]
    line = [w.host("/main.c"), *own, f"-L{BUILD}/lib/dynrtc/cuda12", "-lcuda"]
    assert w.run(compile_c(w.host("/main"), *line, dynrtc=False)).out == f"{NO_DRIVER} 0"


@cases(["bfd", "gold", "lld", "mold"])
def test_only_a_switched_program_or_load_at_start_makes_the_driver_global(w, linker):
    unsanitized("its runtime looks symbols up in the program's place")
    tool("mold" if linker == "mold" else f"ld.{linker}")
    supply_core(w)
    w.put("/cuda", gpu_driver(12040))
    w.write("/main.c", f"""#include "{PROGRAMS}/support.h"
        int cuInit(unsigned);
        TEST_EXPORT int probe(char **a) {{ void *program = dlopen(NULL, RTLD_LAZY);
            return !a || cuInit(0) || printf("%d", dlsym(program, "cuInit") != NULL) < 0; }}
        int main(int n, char **a) {{ return n > 0 && probe(a); }}""")  # fmt: skip
    start = [f"-fuse-ld={linker}", w.host("/main.c")]
    marker = ["-DDRTC_MARKED_MAJOR=12", SOURCE / "src" / "platform" / "mark.c", CUDA_ARCHIVE]
    at_start = ["-D_GNU_SOURCE=", "-include", "stdio.h", SOURCE / "examples" / "load_at_start.c"]
    assert sh(CONFIG["cc"], "-fsyntax-only", *STRICT, f"-I{INCLUDE}", *at_start[1:]) == ""

    def is_global(*command):
        return w.run(*command, LD_LIBRARY_PATH="/cuda").out == "1"

    assert is_global(link_through("cuda12", w.host("/main"), *start, "-lcuda"))
    assert not is_global(compile_c(w.host("/main"), *start, *marker))
    assert is_global(compile_c(w.host("/main"), *start, *at_start, *marker))
    compile_c(w.host("/plugin.so"), "-shared", *start, *at_start, *marker)
    assert not is_global("host", "/plugin.so")


@on(("windows",))
@both_editions
@cases({"nvrtc": "nvrtcVersion(&n, &n)", "driver": "cuInit(0)"})
def test_a_program_ignores_the_current_directory(w, call):
    w.write("/main.c", f"""#include <cuda.h>
        #include <nvrtc.h>
        #include <stdio.h>
        int main(void) {{ int n = 0; printf("%d", (int){call}); return n < 0; }}""")  # fmt: skip
    if w.thin:
        main = compile_c(
            w.host("/app/main.exe"), CUDA_13, "-DDYNRTC_MAJORS=12", w.host("/main.c"), *thin_sources(True), dynrtc=False
        )
    else:
        main = link_through("cuda12", w.host("/app/main.exe"), CUDA_13, w.host("/main.c"), "-lcuda")
    w.fake("/current", "12.4"), w.put("/current", gpu_driver(12040))
    missing = NO_NVRTC if "nvrtc" in call else NO_DRIVER
    assert w.run(main, cwd="/current").out == missing
    assert w.run(main, cwd="/current", PATH=f"{w.path('/other')};;").out == missing
    assert w.run(main, cwd="/current", PATH=w.paths("/other", "/current")).out == "0"
    w.fake("/app", "12.4"), w.put("/app", gpu_driver(12040))
    assert w.run(main, cwd="/app").out == "0"


@on(("windows",))
def test_a_call_that_is_declared_dllimport_links_through_the_stand_ins(w):
    w.fake("/cuda", "12.4", ALL)
    w.write("/main.c", """#include <stdio.h>
        __declspec(dllimport) int nvrtcVersion(int *, int *), cuInit(unsigned), __nvJitLinkComplete_12_4(void *);
        int main(void) { int n; printf("%d %d", nvrtcVersion(&n, &n), __nvJitLinkComplete_12_4(0));
            printf(" %d", cuInit(0)); }""")  # fmt: skip
    main = link_through("cuda12", w.host("/main.exe"), w.host("/main.c"), "-lcuda")
    assert w.run(main, PATH=w.path("/cuda")).out == f"0 0 {NO_DRIVER}"
