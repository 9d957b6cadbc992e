"""What a host program does around a call: it takes signals, starts children, throws, cancels, and walks its stack."""

import re

from harness import (
    ALL,
    BUILD,
    LINUX,
    POSIX,
    PROGRAMS,
    SANITIZED,
    compile_c,
    on,
    sh,
    tool,
    unsanitized,
)
from harness.fakes import CALLS_HOOK, shared_library

SYSTEMS = LINUX
# A call that is unwound may leak its memory.
MAY_LEAK = {"LSAN_OPTIONS": "detect_leaks=0"} if SANITIZED else {}


@on(POSIX)
def test_an_interrupted_read_is_tried_again(w):
    w.fake("/cuda", "12.4")
    program = compile_c(w.host("/probe"), PROGRAMS / "probe.c", PROGRAMS / "interrupted_reads.c")
    output = w.probe("nvrtc", program=program, DYNRTC_PATH="/cuda")
    assert int(output["interruptions"]) > 0
    assert (output["nvrtc.status"], output["nvrtc.version"]) == ("0", "12040")


def test_no_descriptor_can_pass_to_a_child(w):
    """Another thread may start a program at any moment. The module with a relative path is looked up in /proc."""
    unsanitized("its runtime opens files of its own")
    w.fake("/cuda/lib64", "12.4", ALL)
    w.write("/cuda/include/cuda.h", "#define CUDA_VERSION 12040\n")
    w.write("/cuda/include/cuda_fp16.h", "")
    w.put("/", [shared_library("module.so", "")])
    trace = [tool("strace"), "-o", w.host("/log"), "-e", "trace=/^(open|creat)"]
    script = ["dlopen", "./module.so", "candidates", *ALL, "includes"]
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
    output = run_cxx_host(w, "cancel", **MAY_LEAK)
    assert (output["cancelled"], output["destroyed"]) == ("1", "1")


def test_a_backtrace_from_a_librarys_constructor_reaches_main(w):
    w.fake("/cuda", "12.4", extra=CALLS_HOOK)
    frames = run_cxx_host(w).all("frame")
    assert "main" in frames
