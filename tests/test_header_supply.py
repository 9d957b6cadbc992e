"""Headers from beyond NVRTC's own install: another install, header_cache, DYNRTC_REQUIRE_HEADERS, and the advice."""

import os
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

from generator.wheels import fetch, wheel_folder
from harness import (
    EVERYWHERE,
    FACTS,
    LIB,
    LINUX,
    MATRIX,
    NOT_FOUND,
    POSIX,
    WINDOWS,
    Skip,
    cases,
    header_wheels,
    note,
    on,
    sh,
    unsanitized,
)
from harness.fakes import gpu_driver
from harness.world import NOBODY

SYSTEMS = EVERYWHERE
SITE = "/venv/Lib/site-packages" if WINDOWS else "/venv/lib/python3.11/site-packages"
HEADERS = 0x100
FP16 = "#include <cuda_fp16.h>\n__global__ void k(__half *x) { *x = __float2half(1); }"
ARRAY = "#include <cuda/std/array>\n__global__ void k(int *x) { *x = cuda::std::array<int, 2>{1, 2}[1]; }"
CUB = """#include <cub/warp/warp_reduce.cuh>
__global__ void k(int *x) { __shared__ cub::WarpReduce<int>::TempStorage t; *x = cub::WarpReduce<int>(t).Sum(*x); }"""


def add_headers(w, folder, version, cccl=True):
    w.write(f"{folder}/cuda.h", f"#define CUDA_VERSION {version}\n")
    w.write(f"{folder}/cuda_fp16.h", "")
    if cccl:
        w.write(f"{folder}/cuda/std/array", "")


def test_a_header_wheel_serves_a_toolkits_nvrtc(w):
    w.real(f"/cuda/{LIB}", "12.9", ["nvrtc"])
    w.tree(SITE, header_wheels(12)[0])
    output = w.probe("source {} for 80 includes", FP16, CUDA_PATH=w.path("/cuda"), VIRTUAL_ENV=w.path("/venv"))
    assert (output["for"], output.all("include")) == ("0", [w.path(f"{SITE}/nvidia/cuda_runtime/include")])


@cases({"same_release": (12040, True), "another_minor": (12060, True), "another_major": (13000, False)})
def test_another_install_supplies_what_is_lacking(w, version, is_taken):
    w.fake(f"{SITE}/nvidia/cuda_nvrtc/{LIB}", "12.4")
    add_headers(w, f"{SITE}/nvidia/cuda_runtime/include", 12040, cccl=False)
    add_headers(w, "/cuda/include", version)
    found = w.probe("includes", CUDA_PATH=w.path("/cuda"), VIRTUAL_ENV=w.path("/venv")).all("include")
    assert found == [w.path(f"{SITE}/nvidia/cuda_runtime/include"), *[w.path("/cuda/include")] * is_taken]


def test_the_other_wheels_of_a_mixed_install_come_last(w):
    w.fake(f"{SITE}/nvidia/cu13/{'bin/x86_64' if WINDOWS else LIB}", "13.1")
    add_headers(w, f"{SITE}/nvidia/cu13/include", 13040)
    w.write(f"{SITE}/nvidia/cu13/include/curand_kernel.h", "")
    add_headers(w, "/cuda/include", 13010)
    found = w.probe("includes", CUDA_PATH=w.path("/cuda"), VIRTUAL_ENV=w.path("/venv")).all("include")
    assert found == [w.path("/cuda/include"), w.path(f"{SITE}/nvidia/cu13/include")]


def test_required_headers_pass_over_a_venv_without_cccl(w):
    w.fake(f"{SITE}/nvidia/cuda_nvrtc/{LIB}", "12.8")
    add_headers(w, f"{SITE}/nvidia/cuda_runtime/include", 12080, cccl=False)
    w.fake(f"/cuda/{LIB}", "12.4")
    add_headers(w, "/cuda/include", 12040)
    env = {"CUDA_PATH": w.path("/cuda"), "VIRTUAL_ENV": w.path("/venv")}
    assert w.probe("nvrtc", **env)["nvrtc.version"] == "12080"
    output = w.probe(f"require {HEADERS} configure nvrtc candidates includes", **env)
    assert (output["nvrtc.version"], output.all("include")) == ("12040", [w.path("/cuda/include")])
    assert "headers are required" in output.candidates("nvrtc")[0]["rejected"]
    error = w.probe(f"require {HEADERS} min 12050 max 12080 configure nvrtc", **env)["nvrtc.error"]
    assert '"nvidia-cuda-runtime-cu12==12.8.*" "nvidia-cuda-cccl-cu12==12.8.*"' in error


@cases(
    {"conda_13": ("/env/Library/bin/x64", "/env/Library/include", ["targets/x64/cccl"])}
    if WINDOWS
    else {"fedora": ("/usr/lib64", "/usr/include/cuda", ["cccl"])}
)
def test_further_layouts(w, libraries, headers, cccl):
    w.fake(libraries, "13.0")
    add_headers(w, headers, 13000, cccl=False)
    w.write(f"{headers}/{cccl[0]}/cuda/std/array", "")
    found = w.probe("includes", DYNRTC_PATH=w.path(libraries)).all("include")
    assert found == [w.path(headers), w.path(f"{headers}/{cccl[0]}")]


def test_the_wheels_of_other_libraries(w):
    w.fake(f"/site/nvidia/cuda_nvrtc/{LIB}", "12.4")
    add_headers(w, "/site/nvidia/cuda_runtime/include", 12040)
    w.write("/site/nvidia/curand/include/curand_kernel.h", "")
    assert w.probe("includes", DYNRTC_PATH=w.path("/site"))["include"] == w.path("/site/nvidia/curand/include")


def test_a_folder_whose_name_is_not_ascii(w):
    w.pip("/Zoë 日本", "12.9", ["nvrtc"])
    w.tree("/Zoë 日本", header_wheels(12)[0])
    output = w.probe("source {} for 80 includes", FP16, DYNRTC_PATH=w.path("/Zoë 日本"))
    assert (output["for"], output["include"].isascii()) == ("0", WINDOWS)


def bundled(w, source=ARRAY, cache="/cache", more="", **options):
    if not w.host("/site").exists():
        w.pip("/site", "13.5", ["nvrtc"])
    script = f"cache {{}} {more} configure source {{}} for 80 includes"
    return w.probe(script, w.path(cache), source, **{"DYNRTC_PATH": w.path("/site"), **options})


def test_the_bundled_headers(w):
    output = bundled(w, CUB, "/Zoë/new/cache", f"require {HEADERS}")
    assert (output["for"], len(output.all("include"))) == ("0", 2)
    assert [each.name for each in w.host("/Zoë/new/cache").iterdir()] == ["nvrtc-13.5"]


def test_wheels_of_another_minor_supply_what_the_bundled_headers_lack(w):
    w.pip("/site", "13.5", ["nvrtc"])
    add_headers(w, "/site/nvidia/cu13/include", 13000)
    w.write("/site/nvidia/cu13/include/cuda_runtime.h", "")
    assert bundled(w, f"#include <cuda_runtime.h>\n{FP16}")["for"] == "0"


def test_nothing_is_written_without_a_cache_or_a_need(w):
    w.pip("/site", "13.5", ["nvrtc"])
    output = w.probe("source {} for 80", ARRAY, DYNRTC_PATH=w.path("/site"))
    assert '"nvidia-cuda-cccl==13.*"' in output["for.log"]
    assert "sets dynrtc_options.cache" in output["for.log"]
    assert w.probe(f"require {HEADERS} configure nvrtc", DYNRTC_PATH=w.path("/site"))["nvrtc.status"] == NOT_FOUND
    add_headers(w, "/site/nvidia/cu13/include", 13050)
    assert bundled(w, "")["include"] == w.path("/site/nvidia/cu13/include")
    assert not w.host("/cache").exists()


@on(LINUX)
def test_eight_processes_at_once_beside_another_release(w):
    w.pip("/site", "13.5", ["nvrtc"])
    w.tree("/other", wheel_folder(fetch(FACTS["releases"]["13.4"]["nvrtc"], "x86_64", note), "x86_64"))
    with ThreadPoolExecutor(10) as pool:
        outputs = list(pool.map(lambda site: bundled(w, DYNRTC_PATH=site), ["/site"] * 8 + ["/other"] * 2))
    assert [output["for"] for output in outputs] == ["0"] * 10
    assert sorted(each.name for each in w.host("/cache").iterdir()) == ["nvrtc-13.4", "nvrtc-13.5"]


def test_a_folder_of_the_users_is_left_alone(w):
    w.write("/cache/nvrtc-13.5/cuda_fp16.h", "mine")
    assert "dynrtc did not make that folder" in bundled(w)["for.log"]
    assert [each.read_text() for each in w.host("/cache/nvrtc-13.5").iterdir()] == ["mine"]
    w.write("/hidden/nvrtc-13.5/.notes", "mine")
    assert "dynrtc did not make that folder" in bundled(w, cache="/hidden")["for.log"]
    w.write("/file", "mine")
    assert "is not a folder" in bundled(w, cache="/file", more=f"require {HEADERS}")["for.log"]
    assert w.host("/file").read_text() == "mine"


@on(LINUX)
def test_a_half_written_cache_is_finished_or_the_log_says_how(w):
    assert bundled(w)["for"] == "0"
    w.write("/cache/nvrtc-13.5/notes.txt", "mine")
    w.host("/cache/nvrtc-13.5/cuda_fp16.h").unlink()
    assert "delete it, and it is made again" in bundled(w, FP16)["for.log"]
    w.host("/cache/nvrtc-13.5/.nvrtc_headers_version").unlink()  # which NVRTC writes last
    assert bundled(w, FP16)["for"] == "0"
    assert w.host("/cache/nvrtc-13.5/notes.txt").read_text() == "mine"
    w.host("/cache/nvrtc-13.5/cccl/cuda/std/array").unlink()
    assert "delete that folder" in bundled(w)["for.log"]


@on(LINUX)
@cases({"as_0_2_made_it": True, "without_its_empty_folders": False})
def test_a_copied_cache_opens_and_is_not_written_to(w, has_markers):
    assert bundled(w)["for"] == "0"
    w.folder("/cache/nvrtc-13.5/made-by-dynrtc/finished")  # which 0.2 adds
    if not has_markers:
        sh("find", w.host("/cache"), "-type", "d", "-empty", "-delete")
    before = sh("find", w.host("/cache"), "-printf", "%p %T@\n")
    assert ("made-by-dynrtc" in before) == has_markers
    assert bundled(w)["for"] == "0"
    assert sh("find", w.host("/cache"), "-printf", "%p %T@\n") == before


@on(LINUX)
def test_a_read_only_cache(w):
    unsanitized("its leak check needs the privileges that this test gives up")
    w.folder("/cache").chmod(0o555)
    assert "/cache/nvrtc-13.5: permission denied" in bundled(w, user=NOBODY)["for.log"]
    w.folder("/cache").chmod(0o755)
    assert bundled(w)["for"] == "0"
    sh("chmod", "-R", "a-w,a+rX", w.host("/cache"))
    status = bundled(w, user=NOBODY)["for"]
    sh("chmod", "-R", "u+w", w.host("/cache"))
    assert status == "0"


@on(LINUX)
def test_a_cache_that_another_user_could_write_to_is_not_read(w):
    assert bundled(w)["for"] == "0"
    assert w.host("/cache/nvrtc-13.5").stat().st_mode & 0o777 == 0o700
    for folder in ("/cache", "/cache/nvrtc-13.5"):
        w.host(folder).chmod(0o777)
        assert "another user could write" in bundled(w)["for.log"]
        w.host(folder).chmod(0o775 if os.getuid() == os.getgid() else 0o755)  # as under a umask of 002
        assert bundled(w)["for"] == "0"


@on(LINUX)
def test_a_full_cache(w):
    if os.getuid():
        raise Skip("only root can mount a small file system")
    sh("mount", "-t", "tmpfs", "-o", "size=1m", "small", w.folder("/cache"))
    try:
        assert "No space left on device" in bundled(w)["for.log"]
        sh("mount", "-o", "remount,size=64m", w.host("/cache"))
        assert bundled(w)["for"] == "0"
    finally:
        sh("umount", w.host("/cache"))


@on(POSIX)
def test_what_the_log_says_of_a_missing_header(w):
    w.pip("/site", "12.9", ["nvrtc"])
    advice = {
        "stdint.h": "<cuda/std/cstdint>",
        "cfloat": "<cuda/std/cfloat>",
        "type_traits": "<cuda/std/type_traits>",
        "cuda_fp16.h": 'pip install "nvidia-cuda-runtime-cu12==12.9.*"',
        "cub/cub.cuh": '"nvidia-cuda-cccl-cu12==12.9.*"',
        "crt/mma.h": '"nvidia-cuda-nvcc-cu12==12.9.*"',
    }
    sources = [f"#include <{name}>" for name in (*advice, "mine.h")]
    *logs, own = w.probe("plain {} " * len(sources), *sources, DYNRTC_PATH="/site").all("plain.log")
    assert all(text in log and "header_cache" not in log for text, log in zip(advice.values(), logs))
    assert (own.count("dynrtc:"), "Add that environment to DYNRTC_PATH" in logs[-1]) == (1, True)
    w.tree("/site", header_wheels(12)[0])
    assert "pip" not in w.probe("plain {}", "#include <cuda_utils.h>", DYNRTC_PATH="/site")["plain.log"]
    assert "or call dynrtc_compile_for" in w.probe("plain {}", FP16, DYNRTC_PATH="/site")["plain.log"]


@on(POSIX)
@cases(
    {
        "old_driver": (12040, [80], "nvrtc-cu12==12.4.*"),
        "driver_without_a_wheel": (12070, [80], "nvrtc-cu12==12.6.*"),
        "old_gpu": (13000, [61], "nvrtc-cu12==12.9.*"),
        "gpu_of_the_future": (13010, [150], "nvrtc==13.1.*"),
        "driver_before_the_wheels": (11040, [80], "nvrtc-cu11==11.8.*"),
        "driver_of_a_major_without_wheels": (10020, [70], 'nvrtc-cu12==12.9.*"\nThe driver supports only CUDA 10.2'),
    }
)
def test_the_advice_suits_the_machine(w, driver, gpus, advice):
    w.put("/usr/lib", gpu_driver(driver, *gpus))
    assert f'pip install "nvidia-cuda-{advice}' in w.probe("init -1 nvrtc")["nvrtc.error"]


@on(LINUX if MATRIX else ())
@cases({"12.4": (12040, 80), "13.0_with_pascal": (13000, 61), "13.5": (13050, 90)})
def test_the_printed_command_works_in_a_new_venv(w, driver, gpu):
    w.put("/usr/lib", gpu_driver(driver, gpu))
    script = f"require {HEADERS | 2} configure init 0 source {{}} for 0"
    command = next(line for line in w.probe(script, ARRAY)["for.log"].splitlines() if "pip install" in line)
    sh(sys.executable, "-m", "venv", w.host("/venv"))
    sh(w.host("/venv/bin/pip"), *shlex.split(command)[1:])
    output = w.probe(script, ARRAY, VIRTUAL_ENV="/venv")
    assert (output["for"], output["for.arch"]) == ("0", str(gpu))
