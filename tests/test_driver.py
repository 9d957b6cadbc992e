"""The driver's drop-in functions, with no driver, an old one, a stub or a damaged one."""

from harness import (
    CONFIG,
    CUDA_ARCHIVE,
    CUDA_HEADERS,
    DSO,
    EVERYWHERE,
    EXE,
    LINUX,
    MATRIX,
    NO_DRIVER,
    NO_FUNCTION,
    POSIX,
    PROGRAMS,
    SOURCE,
    WINDOWS,
    cases,
    compile_c,
    exports,
    needed,
    on,
    online,
    sh,
    unsanitized,
)
from harness.conda import conda_files
from harness.fakes import UNLOADABLE, gpu_driver, shared_library
from harness.switching import link_through, supply_core

SYSTEMS = EVERYWHERE
ABSENT, TOO_OLD = [NO_DRIVER, "CUDA_ERROR_NO_DEVICE"], [NO_FUNCTION, "DYNRTC_ERROR_FUNCTION_NOT_FOUND"]


def check_absent(output):
    assert output.rows("init") == output.rows("context") == output.rows("graph") == [ABSENT]
    assert output.rows("success") == [["0", "CUDA_SUCCESS"]]
    assert output.rows("outputs") == [["0", "0", "1"]]


def test_no_driver(w):
    output = w.run("driver_user", "start")
    check_absent(output)
    assert "No CUDA driver was found" in output.out
    assert "Install NVIDIA's driver" in output.out
    assert output.err == ""


def test_an_old_driver_lacks_a_function(w):
    driver = w.put("/driver", gpu_driver(11080, 80))
    output = w.run("driver_user", "start", driver)
    assert (output["init"], output["context"], output.rows("graph")) == ("0", "0", [TOO_OLD])
    assert output.rows("success") == [["0", "FAKE_NAME"]]
    assert (output.rows("outputs"), output["path"]) == ([["11080", "1", "0"]], driver)


def own_stub():
    source = "int cuInit(void) { return 34; } int cuDriverGetVersion(void) { return 34; }"
    return shared_library("libcuda.so.1", source, flags=["-nostdlib"]).read_bytes()


def nvidias_stub():
    return conda_files("cuda-driver-dev_linux-64=12.4.127", "targets/*/lib/stubs/libcuda.so")[0].read_bytes()


def failing_driver():
    return shared_library("libcuda.so.1", "int cuDriverGetVersion(void) { return 34; }").read_bytes()


FAULTS = {
    "stub": (own_stub, "Only a link stub"),
    "stub_with_dependencies": (failing_driver, "Only a link stub"),
    "truncated": (lambda: gpu_driver(13000)[0].read_bytes()[:5000], "libcuda.so.1: truncated"),
    "unloadable": (lambda: gpu_driver(13000, extra=UNLOADABLE)[0].read_bytes(), "failed to load"),
    **({"nvidias_stub": (nvidias_stub, "Only a link stub")} if MATRIX else {}),
}


@on(POSIX)
@cases(FAULTS)
def test_first_on_the_path(w, content, message):
    w.write("/first/libcuda.so.1", content())
    output = w.run("driver_user", "start", LD_LIBRARY_PATH="/first")
    check_absent(output)
    assert message in output.out
    assert "/first/libcuda.so.1" in output.out
    sound = w.put("/usr/lib", gpu_driver(12080, 80))
    output = w.run("driver_user", "start", LD_LIBRARY_PATH="/first")
    assert (output["init"], output["path"]) == ("0", sound)


@on(POSIX)
def test_the_loaded_driver_comes_first_and_settings_have_no_part(w):
    w.put("/usual", gpu_driver(13000, 80))
    loaded = w.put("/elsewhere", gpu_driver(12080, 80))
    env = {"LD_LIBRARY_PATH": "/usual", "DYNRTC_PATH": "/elsewhere", "DYNRTC_CUDA_VERSION": "nonsense"}
    assert w.run("driver_user", "start", loaded, **env)["path"] == loaded
    output = w.run("driver_user", "start", DYNRTC_DEBUG="1", **env)
    assert output["path"] == "/usual/libcuda.so.1"
    assert "dynrtc: Loading /usual/libcuda.so.1" in output.err


@cases(["belongs_to_no_toolkit", "a_failure_stands_until_a_configure"])
def test_state(w, case):
    assert w.run("driver_user", case, w.put("/driver", gpu_driver(12080, 80))).err == ""


@cases(["configure", "refused_configure", "driver_version"])
def test_a_missing_driver_is_looked_for_again_only_on_request(w, request):
    w.fake("/cuda", "13.0")
    driver = w.put("/driver", gpu_driver(12080, 80))
    assert w.run("driver_user", "a_late_driver", driver, request, DYNRTC_PATH=w.path("/cuda")).err == ""


@on(POSIX)
def test_first_calls_that_race(w):
    w.put("/usr/lib", gpu_driver(12080, 80))
    for _ in range(20):
        assert w.run("driver_user", "race").err == ""


@on(LINUX)
def test_a_shortage_is_not_an_absence(w):
    unsanitized("its runtime needs descriptors of its own")
    w.put("/usr/lib", gpu_driver(12040, 80))
    w.fake("/usr/lib", "13.0")
    assert w.run("driver_user", "a_shortage_is_not_an_absence").err == ""


@on(LINUX)
def test_a_first_call_keeps_errno_and_defers_a_cancellation(w):
    w.put("/usr/lib", gpu_driver(12080, 80))
    assert w.run("driver_user", "keeps_errno_and_defers_a_cancellation").err == ""


@on(LINUX)
def test_a_plugin_that_links_the_real_driver_reaches_it(w):
    """The host's dynrtc has found no driver, so a call that it captured would say so."""
    driver = gpu_driver(12080, 80)
    w.put("/private", driver)
    w.write("/plugin.c", "#include <cuda.h>\nint go(void) { return cuInit(0); }\n")
    w.write(
        "/host.c",
        f"""#include "{PROGRAMS}/support.h"
        #include <cuda.h>
        int main(void) {{ printf("own %d\\n", cuInit(0));
            printf("plugin %d\\n", ((int (*)(void))plugin_function(open_plugin("/plugin.so"), "go"))()); }}\n""",
    )
    flags = ["-shared", CUDA_HEADERS, w.host("/plugin.c"), *driver, "-Wl,-rpath,/private"]
    compile_c(w.host("/plugin.so"), *flags, dynrtc=False)
    output = w.run(compile_c(w.host("/host"), "-rdynamic", CUDA_HEADERS, w.host("/host.c"), CUDA_ARCHIVE))
    assert (output["own"], output["plugin"]) == (NO_DRIVER, "0")


def test_a_module_exports_no_name_of_the_drivers(w):
    w.write("/module.c", "#include <cuda.h>\nint own(void) { return cuInit(0) + cuDeviceGetCount(0); }\n")
    names = exports(compile_c(w.host(f"/module{DSO}"), "-shared", CUDA_HEADERS, w.host("/module.c"), CUDA_ARCHIVE))
    assert "own" in names
    assert not [name for name in names if name.startswith("cu")]


def test_the_main_archive_has_none_of_them(w):
    """So -ldynrtc -lcuda links the real driver."""
    nm = CONFIG["cc"].replace("gcc", "nm") if "-gcc" in CONFIG["cc"] else "nm"
    assert " cuInit\n" in sh(nm, "--defined-only", CUDA_ARCHIVE)
    assert " cuInit\n" not in sh(nm, CONFIG["archive"])


@cases({"before": ("-lcuda", "-lnvrtc"), "after": ("-lnvrtc", "-lcuda")})
def test_an_unchanged_link_line_starts_without_nvidia(w, *libraries):
    online()
    supply_core(w)
    program = link_through(
        "cuda13", w.host(f"/launch{EXE}"), CUDA_HEADERS, SOURCE / "examples/launch.c", *libraries, keys=()
    )
    output = w.run(program)
    assert output.out == "The CPU made the sum 5559936.\n"
    assert "No usable NVIDIA driver" in output.err
    assert WINDOWS or not [name for name in needed(program) if name.startswith(("libnv", "libcuda"))]
