"""DYNRTC_GPU_SPECIFIC, dynrtc_link_for and DYNRTC_ARCHIVE, on NVIDIA's libraries."""

from generator.wheels import fetch, find, wheel_folder
from harness import FACTS, INVALID, LINUX, NOT_FOUND, RELEASES, cases
from harness.fakes import gpu_driver

SYSTEMS = LINUX
SPECIFIC = 0x10000
PTX, CUBIN, LTOIR, VENDOR = "1", "2", "3", "1006"
WGMMA = 'extern "C" __global__ void k() { asm volatile("wgmma.fence.sync.aligned;"); }'
LAUNCHES = '__global__ void child() {} extern "C" __global__ void k() { child<<<1, 1>>>(); }'


def run(w, script, *arguments, driver=0, path="/cuda"):
    if driver:
        w.put("/usr/lib", gpu_driver(driver, 90))
    return w.probe(script, *arguments, DYNRTC_PATH=path)


def test_wgmma_needs_the_specific_target(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    output = run(w, f"source {{}} for 90 for {90 | SPECIFIC} init 0 for {SPECIFIC}", WGMMA, driver=13000)
    assert (output.all("for"), output.all("for.arch")) == ([VENDOR, "0", "0"], ["", "90a", "90a"])
    assert "90 | DYNRTC_GPU_SPECIFIC" in output.all("for.log")[0]
    assert "90 | DYNRTC_GPU_SPECIFIC" in run(w, "option -arch=sm_90a for 90")["for.log"]


@cases(RELEASES)
def test_the_suffixes_that_dynrtc_knows_are_those_that_nvrtc_accepts(w, release):
    w.real("/cuda", release, ["nvrtc"])
    archs = [arch for arch in FACTS["releases"][release]["targets"] if arch >= 87]
    for suffix in "af":
        output = run(w, " ".join(f"target {arch}{suffix} target_for {arch | SPECIFIC}" for arch in archs))
        for arch, status, log, target in zip(archs, *map(output.all, ("compile", "compile.log", "target"))):
            is_explained = f"cannot target sm_{arch}{suffix}" in log or f"no target sm_{arch}{suffix}" in log
            assert is_explained == (status != "0")
            assert suffix == "f" or target == f"sm_{arch}{'a' * (status == '0')}"


def test_the_log_names_the_release_that_has_a_suffix(w):
    w.real("/cuda", "11.8", ["nvrtc"])
    log = run(w, "target 90a", driver=12020)["compile.log"]
    assert "The a targets need CUDA 12.0" in log
    assert '"nvidia-cuda-nvrtc-cu12==12.2.*"' in log


@cases(
    {
        "lto": ("13.5", "-dlto", 90, [LTOIR, CUBIN], "90"),
        "lto_specific": ("12.9", "--dlink-time-opt", 90 | SPECIFIC, [LTOIR, CUBIN], "90a"),
        "relocatable": ("12.9", "-rdc=true", 86, [CUBIN, CUBIN], "86"),
        "lto_for_a_newer_gpu": ("12.1", "-dlto", 120, [LTOIR, PTX], "90"),
    }
)
def test_compile_and_link(w, release, option, gpu, formats, arch):
    w.real("/cuda", release, ["nvrtc", "nvjitlink"])
    output = run(w, f"option {option} build_for {gpu}", driver=13000)
    assert (output["link"], output.rows("formats"), output["link.arch"]) == ("0", [formats], arch)


def test_what_link_for_refuses(w):
    w.real("/cuda", "12.1", ["nvrtc", "nvjitlink"])
    output = run(w, "build_for 90")
    assert (output["link"], "-rdc=true" in output["link.log"]) == (INVALID, True)
    output = run(w, "option -rdc=true build_for 120")  # from PTX, nvJitLink makes only cubins
    assert (output["link"], "cannot target sm_120" in output["link.log"]) == (NOT_FOUND, True)
    w.real("/newer", "13.5", ["nvjitlink"])
    w.real("/older", "12.1", ["nvrtc"])
    output = run(w, "option -dlto build_for 86", driver=12020, path="/older:/newer")
    assert (output["link"], "too new for the driver" in output["link.log"]) == (NOT_FOUND, True)


def test_a_kernel_that_launches_a_kernel_needs_the_device_runtime(w):
    w.real("/cuda", "13.5", ["nvrtc", "nvjitlink"])
    runtime = find(wheel_folder(fetch(FACTS["releases"]["13.5"]["driver"], "x86_64"), "x86_64"), "libcudadevrt.a")
    script = "source {} option -rdc=true build_for 90 archive {} build_for 90"
    output = run(w, script, LAUNCHES, w.add("/libcudadevrt.a", runtime))
    assert output.all("link") == [VENDOR, "0"]
    assert "libcudadevrt.a" in output.all("link.log")[0]


def test_the_first_line_of_a_refusal_is_its_cause_even_after_warnings(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    log = run(w, "source {} compile_with -arch=compute_80", "__global__ void k() { int unused; }")["compile.log"]
    assert log.startswith("dynrtc: these options made no cubin")
    assert "unused" in log
