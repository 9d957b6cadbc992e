"""What a host program does around a call: signals, exceptions, cancellation, namespaces, errno and locales."""

import re
from pathlib import Path

from harness import (
    ALL,
    BUILD,
    EVERYWHERE,
    EXE,
    LIB,
    LINUX,
    LOADER_PATH,
    POSIX,
    PROGRAMS,
    RELEASES,
    SANITIZED,
    WINDOWS,
    Skip,
    cases,
    compile_c,
    fake_driver,
    on,
    sh,
    tool,
    unsanitized,
)
from harness.fakes import CALLS_HOOK, shared_library

SYSTEMS = LINUX
# A call that is unwound may leak its memory.
MAY_LEAK = {"LSAN_OPTIONS": "detect_leaks=0"} if SANITIZED else {}
# AddressSanitizer leaves the frames of a cancelled thread poisoned, and trips on them as it frees its signal stack.
CANCELS = {"ASAN_OPTIONS": "intercept_tls_get_addr=0:use_sigaltstack=0"} if SANITIZED else {}
CALLS = [
    "wrapper",
    "table",
    "load",
    "symbol",
    "each_candidate",
    "include_dirs",
    "driver_version",
    "compile",
    "link",
    "pack",
]


def install_everything(w, **options):
    """What each of CALLS looks for. Returns the environment in which it is found."""
    w.fake(f"/cuda/{LIB}", "12.4", **options)
    w.fake(f"/cuda/{LIB}", "12.4", ["nvjitlink", "nvfatbin"])
    w.put(f"/cuda/{LIB}", fake_driver(12040))
    w.write("/cuda/include/cuda.h", "#define CUDA_VERSION 12040\n")
    w.write("/cuda/include/cuda_fp16.h", "")
    return {LOADER_PATH: w.path(f"/cuda/{LIB}")}


@on(POSIX)
def test_an_interrupted_read_is_tried_again(w):
    w.fake("/cuda", "12.4")
    program = compile_c(w.host("/probe"), PROGRAMS / "probe.c", PROGRAMS / "interrupted_reads.c")
    output = w.probe("nvrtc", program=program, DYNRTC_PATH="/cuda")
    assert int(output["interruptions"]) > 0
    assert (output["nvrtc.status"], output["nvrtc.version"]) == ("0", "12040")


def test_no_descriptor_can_pass_to_a_child(w):
    """Another thread may start a program at any moment. A library that the host loaded is looked up in /proc."""
    unsanitized("its runtime opens files of its own")
    w.fake("/cuda/lib64", "12.4", ALL)
    w.write("/cuda/include/cuda.h", "#define CUDA_VERSION 12040\n")
    w.write("/cuda/include/cuda_fp16.h", "")
    trace = [tool("strace"), "-o", w.host("/log"), "-e", "trace=/^(open|creat)"]
    script = ["dlopen", "./cuda/lib64/libnvfatbin.so.12", "candidates", *ALL, "includes"]
    sh(*trace, BUILD / "bin" / "probe", *script, cwd=w.root, env={"LD_LIBRARY_PATH": w.host("/cuda/lib64")})
    opened = re.findall(r'(?m)^\w+\(.*?"(.*)", (.*)\) += \d+$', w.host("/log").read_text())
    for ending in ("/cuda/lib64", "/libnvrtc.so.12", "/cuda.h", "/proc/self/maps"):
        assert any(path.endswith(ending) for path, _ in opened)
    # A coverage build writes its counts at exit.
    inheritable = [path for path, flags in opened if "O_CLOEXEC" not in flags and not path.endswith(".gcda")]
    assert not inheritable


def run_cxx_host(w, *arguments, **env):
    tool("g++")
    host = compile_c(w.host("/host"), PROGRAMS / "unwinding.cpp", "-rdynamic", "-lstdc++")
    output = w.run(host, *arguments, DYNRTC_PATH="/cuda", timeout=120, **env)
    assert output["version"] == "12040"
    return output


def test_an_exception_passes_through_a_callback(w):
    w.fake("/cuda", "12.4")
    output = run_cxx_host(w, "throw", **MAY_LEAK)
    assert (output["caught"], output["status"], output.all("visited")) == ("12040", "0", ["12040"])


def test_a_thread_cancelled_in_its_first_call_runs_its_destructors(w):
    w.fake("/cuda", "12.4")
    output = run_cxx_host(w, "cancel")
    assert (output["cancelled"], output["destroyed"]) == ("1", "1")


def test_a_backtrace_from_a_librarys_constructor_reaches_main(w):
    w.fake("/cuda", "12.4", extra=CALLS_HOOK)
    frames = run_cxx_host(w).all("frame")
    assert "main" in frames


@on(POSIX)
@cases(
    {
        "before": ("before", CALLS),
        "constructor": ("constructor", ["wrapper", "compile"]),
        "disabled": ("disabled", ["wrapper", "each_candidate"]),
    }
)
def test_a_cancellation_waits_for_the_call_and_leaks_nothing(w, when, calls):
    env = install_everything(w, extra=CALLS_HOOK)
    program = compile_c(w.host("/cancelled"), PROGRAMS / "cancelled.c", "-rdynamic")
    for call in calls:
        output = w.run(program, call, when, timeout=120, GLIBC_TUNABLES="glibc.malloc.tcache_count=0", **env, **CANCELS)
        assert output["cancelled"] == ("0" if when == "disabled" else "1")


@on(POSIX)
def test_a_visitor_may_be_cancelled(w):
    env = install_everything(w)
    program = compile_c(w.host("/cancelled"), PROGRAMS / "cancelled.c")
    assert w.run(program, "each_candidate", "visitor", timeout=120, **env, **MAY_LEAK, **CANCELS)["cancelled"] == "1"


@on(POSIX)
def test_a_plugin_in_a_namespace_of_its_own_compiles(w):
    unsanitized("its runtime is not in the new namespace")
    w.real("/cuda", "12.9")
    host = compile_c(w.host("/host"), PROGRAMS / "namespace_host.c", dynrtc=False)
    # A new namespace looks the loader itself up by name, and on x86-64 this world has it only in /lib64.
    output = w.run(host, w.plugin("/plugin"), "pack", "nvrtc", LD_LIBRARY_PATH="/cuda:/lib64")
    assert (output["compile"], output["link"], output["pack"], output["nvrtc.version"]) == ("0", "0", "0", "12090")


@on(EVERYWHERE)
@cases({"found": "1", "not_found": "0"})
def test_errno_and_the_last_error_are_kept(w, found):
    env = install_everything(w) if found == "1" else {}
    program = compile_c(w.host(f"/app/last_error{EXE}"), PROGRAMS / "last_error.c")
    # On Windows only the system's folder can hold a driver, and all tests share that.
    calls = [call for call in CALLS if not (WINDOWS and env and call == "driver_version")]
    outputs = {call: w.run(program, call, **env) for call in calls}
    assert [call for call, output in outputs.items() if output["found"] != found] == []
    assert [call for call, output in outputs.items() if output["kept"] != "1"] == []


def add_utf8_locale(w):
    w.tree("/usr/lib/locale/C.utf8", Path("/usr/lib/locale/C.utf8"))


def locale_after(w, release, call):
    """These fakes run the program's hook, which changes the locale, as they begin their work."""
    w.fake("/cuda", release, ALL, extra='#define fails(name) (strstr(name, "Create") && (((void (*)(void))HOOK)(), 0))')
    add_utf8_locale(w)
    program = compile_c(w.host("/own_locale"), PROGRAMS / "own_locale.c", "-rdynamic")
    output = w.run(program, call, LD_LIBRARY_PATH="/cuda")
    return output["numeric"], output["thread"]


@on(POSIX)
@cases(["compile", "link", "pack"])
def test_from_12_6_a_change_of_locale_is_the_programs_own(w, call):
    assert locale_after(w, "12.6", call) == ("C", "changed")


@on(POSIX)
@cases({"12.1": ("12.1", "C.UTF-8"), "12.2": ("12.2", "C"), "12.5": ("12.5", "C")})
def test_a_change_of_locale_that_the_release_could_have_made_is_undone(w, release, numeric):
    assert locale_after(w, release, "compile") == (numeric, "restored")


@cases(["12.2", "12.5", "12.6"])
def test_the_real_releases_at_the_guards_edges_keep_the_locale(w, release):
    if release not in RELEASES:
        raise Skip(f"only a matrix build fetches {release}")
    w.real("/cuda", release)
    add_utf8_locale(w)
    for whose in ("thread", "process"):
        assert w.run("compile_api", "the_locale_is_kept", whose, DYNRTC_PATH="/cuda").err == ""


def test_modules_with_relative_paths_add_no_reads_of_the_maps(w):
    unsanitized("its runtime reads the maps too")
    w.fake("/cuda", "12.4")
    module = shared_library("module.so", "")

    def opens_of_the_maps(count):
        paths = [f".{w.add(f'/modules/{number}.so', module)}" for number in range(count)]
        script = [word for path in paths for word in ("dlopen", path)]
        trace = [tool("strace"), "-o", w.host("/log"), "-e", "trace=/^open"]
        env = {"LD_LIBRARY_PATH": w.host("/cuda")}
        assert "wrapper 12040" in sh(*trace, BUILD / "bin" / "probe", *script, "wrapper", cwd=w.root, env=env)
        return w.host("/log").read_text().count('"/proc/self/maps"')

    few, many = opens_of_the_maps(1), opens_of_the_maps(500)
    assert many == few
