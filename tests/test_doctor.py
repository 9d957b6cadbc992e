"""dynrtc-doctor and the examples."""

import json
import os
import re

from harness import (
    ALL,
    BUILD,
    CONFIG,
    EVERYWHERE,
    FACTS,
    LINUX,
    POSIX,
    WINDOWS,
    Skip,
    cases,
    fake_driver,
    header_wheels,
    on,
    online,
    sh,
    wheel,
)
from harness.fakes import gpu_driver, running_driver, shared_library
from harness.world import TRIPLET

SYSTEMS = EVERYWHERE


def doctor(w, *flags, status=0, **env):
    """The report as text, and as data."""
    text = w.run("dynrtc-doctor", *flags, status=status, **env).out
    data = json.loads(w.run("dynrtc-doctor", "--json", *flags, status=status, **env).out.encode())
    assert data["ok"] == (status == 0)
    return text, data


def trials(data):
    return [library["trial"] for library in data["libraries"].values()]


def test_a_working_machine_fits_one_screen(w):
    w.pip("/sité", "12.9")
    for headers in header_wheels(12):
        w.tree("/sité", headers)
    w.write("/sité/nvidia/nvjitlink/" + ("bin/nvJitLink_130_0.dll" if WINDOWS else "lib/libnvJitLink.so.13"), "")
    text, data = doctor(w, "--path", w.path("/sité"))
    nvrtc = data["libraries"]["NVRTC"]
    assert (nvrtc["version"], nvrtc["place"], trials(data)) == ("12.9", "dynrtc_options.path", ["passed"] * 3)
    assert (data["driver"], data["warnings"], data["targets"]) == (None, [], FACTS["releases"]["12.9"]["targets"])
    assert data["libraries"]["nvFatbin"]["missing"] == ["nvFatbinAddTileIR"]
    assert [
        each["rejected"][:9] for each in data["candidates"] if "nvjitlink" in each["path"] and not each["chosen"]
    ] == ["truncated"]
    for part in (nvrtc["path"], "truncated", "sm_50, 52", data["include_dirs"][1], "of fatbin"):
        assert part in text
    assert len(text.splitlines()) <= 24
    assert "nvrtcGetTileIR" not in text
    assert "no kernel can run" in text.splitlines()[-1]


def test_no_cuda(w):
    text, data = doctor(w, status=1)
    assert "pip install" in text
    assert data["libraries"]["NVRTC"]["error"].startswith("No usable NVRTC")


def test_a_companion_may_be_absent_unless_it_is_required(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    text, data = doctor(w, DYNRTC_PATH=w.path("/cuda"))
    assert trials(data) == ["passed", "skipped", "skipped"]
    assert 'pip install "nvidia-nvjitlink-cu12==12.9.*" "nvidia-nvfatbin-cu12==12.9.*"' in text
    assert "nvidia-nvfatbin" in doctor(w, "--require=nvFatbin", status=1, DYNRTC_PATH=w.path("/cuda"))[0]


def test_a_linker_that_does_not_fit(w):
    w.real("/cuda", "13.5", ["nvrtc"])
    w.real("/cuda", "12.9", ["nvjitlink"])
    text, data = doctor(w, status=1, DYNRTC_PATH=w.path("/cuda"))
    assert trials(data) == ["passed", "failed", "skipped"]
    assert "Install nvJitLink 13.5 or newer" in data["warnings"][0]
    assert data["warnings"][0] in " ".join(text.split())


def test_no_linker_fits_cuda_11(w):
    w.fake("/cuda", "11.8")
    w.fake("/cuda", "12.4", ["nvjitlink"])
    assert "Linking came with CUDA 12" in doctor(w, DYNRTC_PATH=w.path("/cuda"))[1]["warnings"][0]


def add_gpus(w, driver, *gpus, **faults):
    w.put("/usr/lib", running_driver(driver, *gpus, **faults))


@on(POSIX)
def test_a_kernel_runs_on_each_gpu(w):
    w.real("/13", "13.5", ["nvrtc"])
    w.real("/12", "12.9", ["nvrtc"])
    add_gpus(w, 13050, 61, 130)
    text, data = doctor(w, status=1, LD_LIBRARY_PATH="/13")
    assert [(gpu["arch"], gpu["target"], gpu["trial"]) for gpu in data["gpus"]] == [
        (61, None, "failed"),
        (130, "compute_121", "passed"),
    ]
    assert '"nvidia-cuda-nvrtc-cu12==12.9.*"' in text
    add_gpus(w, 13050, 61, 90)
    text, data = doctor(w, LD_LIBRARY_PATH="/13:/12")
    assert (data["libraries"]["NVRTC"]["version"], data["driver_path"]) == ("12.9", "/usr/lib/libcuda.so.1")
    assert 'GPU 0      ok: Fake "GPU", sm_61: a kernel for sm_61 ran' in text


@on(POSIX)
@cases({"launch": ({"launch": 719}, "cuLaunchKernel returned 719"), "numbers": ({"wrong": 1}, "numbers are wrong")})
def test_a_kernel_that_fails(w, fault, detail):
    w.real("/cuda", "12.9", ["nvrtc"])
    add_gpus(w, 13000, 80, **fault)
    assert detail in doctor(w, status=1, DYNRTC_PATH="/cuda")[1]["gpus"][0]["trial_detail"]


@on(POSIX)
def test_a_driver_without_a_gpu_runs_nothing(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    w.put("/usr/lib", fake_driver(13000))
    assert doctor(w, status=1, DYNRTC_PATH="/cuda")[1]["driver_error"] == "cuInit returned 100: CUDA_ERROR_NO_DEVICE"


@on(POSIX)
@cases({"minor": (12040, "its PTX", 0), "major": (11080, "its output", 1)})
def test_an_nvrtc_newer_than_the_driver(w, driver, loss, status):
    w.real("/cuda", "12.9", ["nvrtc"])
    add_gpus(w, driver, 80)
    text, data = doctor(w, status=status, LD_LIBRARY_PATH="/cuda")
    assert data["driver"] == f"{driver // 1000}.{driver % 1000 // 10}"
    assert loss in " ".join(text.split())
    assert text.splitlines()[-1].endswith("NOT working" if status else "but the driver will refuse this NVRTC's PTX")
    assert text.count("pip install") == 1
    assert set(re.findall(r"==(\d+\.\d+)", text)) == {data["driver"]}
    assert data["advice"].endswith(f"DYNRTC_CUDA_VERSION={data['driver']}")


@on(POSIX)
def test_a_stub_driver_on_the_path(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    w.put(
        "/stubs", [shared_library("libcuda.so.1", "int cuDriverGetVersion(void) { return 34; }", flags=["-nostdlib"])]
    )
    for has_driver in (False, True):
        if has_driver:
            add_gpus(w, 13000, 80)
        data = doctor(w, LD_LIBRARY_PATH="/cuda::/stubs")[1]
        assert data["warnings"][0].startswith("/stubs/libcuda.so.1 is a link stub")
        assert len(data["gpus"]) == has_driver


@on(POSIX)
@cases(
    {
        "empty": ("/usr/lib/libcuda.so.1", "an empty file", "--gpus all"),
        "gke": ("/usr/local/nvidia/lib64/libcuda.so.1", "does not search", "Add /usr/local/nvidia/lib64 to"),
        "nixos": ("/run/opengl-driver/lib/libcuda.so.1", "does not search", "Add /run/opengl-driver/lib to"),
        "wsl": ("/usr/lib/wsl/lib/libcuda.so.1", "does not search", "Add /usr/lib/wsl/lib to"),
        "jetson": (f"/usr/lib/{TRIPLET}/tegra/libcuda.so.1.1", "nothing made the link", "ldconfig /usr/lib/"),
        "no_link": ("/usr/lib/libcuda.so.575.57.08", "nothing made the link", "ldconfig /usr/lib"),
    }
)
def test_a_driver_that_cannot_be_loaded(w, path, cause, cure):
    w.write(path, b"" if "empty" in cause else gpu_driver(13000, 80)[0].read_bytes())
    text, data = doctor(w, status=1)
    assert cause in data["driver_error"].splitlines()[0]
    assert cure in text
    assert [each["path"] for each in data["drivers"] if cause in each["rejected"]] == [path]


@on(POSIX)
@cases(
    {
        "compat_803": ("/cuda/compat", 803, "compat folder"),
        "compat_804": ("/cuda/compat", 804, "compat folder"),
        "conda": ("/conda/cuda-compat", 803, "compat folder"),
        "orin": ("/cuda/compat_orin", 804, "compat folder"),
        "updated": ("/driver", 803, "Reboot"),
        "updated_804": ("/driver", 804, "Reboot"),
        "nvswitch": ("/driver", 802, "nvidia-fabricmanager"),
        "wsl": ("/driver", 100, "Remove the package"),
    }
)
def test_a_driver_that_does_not_start(w, folder, status, cure):
    w.put(folder, [shared_library("libcuda.so.1", f"int cuInit(void) {{ return {status}; }}")])
    w.put("/usr/lib/wsl/lib", gpu_driver(13000, 80))
    assert cure in doctor(w, status=1, LD_LIBRARY_PATH=folder)[1]["warnings"][0]


@on(POSIX)
def test_a_drivers_dependency_lies_beside_it(w):
    helper = shared_library("libnvrm_gpu.so", "")
    w.put(
        "/tegra",
        [
            shared_library(
                "libcuda.so.1", "int cuInit(void);int cuInit(void) { return 0; }", flags=["-Wl,--no-as-needed", helper]
            )
        ],
    )
    w.link("/usr/lib/libcuda.so.1", "/tegra/libcuda.so.1")
    assert "driver again" in doctor(w, status=1)[1]["driver_error"]
    w.put("/tegra", [helper])
    assert doctor(w, status=1)[1]["driver_error"].endswith("Add /tegra to LD_LIBRARY_PATH.")
    assert doctor(w, status=1, LD_LIBRARY_PATH="/tegra")[1]["driver_path"] == "/tegra/libcuda.so.1"


@on(POSIX)
def test_the_report_describes_the_machine(w):
    w.write("/driver/libcuda.so.575.57.08", gpu_driver(12020, 80)[0].read_bytes())
    w.link("/driver/libcuda.so.1", "libcuda.so.575.57.08")
    w.fake("/cuda", "13.0", ALL[:2])
    w.fake("/cuda", "12.2")
    text, data = doctor(w, "--min-version=13", status=1, LD_LIBRARY_PATH="/driver/", DYNRTC_PATH="/cuda")
    assert (data["driver_file_version"], data["processor"]) == ("575.57.08", CONFIG["platform"])
    assert "DYNRTC_PATH=/cuda" in text
    assert "stub" not in text
    assert "nvJitLink 13.0 is of a newer major" in text


@on(POSIX)
def test_an_installed_nvrtc_that_suits_the_driver_is_taken(w):
    w.fake("/new", "12.9")
    w.fake("/old", "12.2")
    w.put("/usr/lib", gpu_driver(12020, 80))
    assert doctor(w, status=1, LD_LIBRARY_PATH="/new:/old")[1]["libraries"]["NVRTC"]["version"] == "12.2"


@on(POSIX)
def test_a_driver_without_its_ptx_compiler(w):
    w.fake("/cuda", "12.9")
    w.put("/usr/lib", gpu_driver(13000, 80, extra="int cuModuleLoadData(void) { return 221; }"))
    assert "PTX compiler" in doctor(w, status=1, DYNRTC_PATH="/cuda")[1]["warnings"][-1]


@on(POSIX)
def test_an_nvrtc_that_lacks_the_gpus_target(w):
    w.fake("/cuda", "12.4")
    add_gpus(w, 12080, 120)
    data = json.loads(w.run("dynrtc-doctor", "--json", status=None, DYNRTC_PATH="/cuda").out)
    assert "lacks sm_120" in data["warnings"][0]
    assert '"nvidia-cuda-nvrtc-cu12==12.8.*"' in data["advice"]


@on(POSIX)
def test_an_nvrtc_from_before_the_wheels_that_lacks_the_gpus_target(w):
    w.fake("/cuda", "11.2", targets=(75, 80, 86))
    w.fake("/cuda", "12.4", ["nvjitlink"])
    add_gpus(w, 12040, 89)
    text, data = doctor(w, DYNRTC_PATH="/cuda")
    assert text.splitlines()[-1].endswith("working; but this NVRTC cannot target sm_89")
    assert trials(data) == ["passed", "skipped", "skipped"]
    assert '"nvidia-cuda-nvrtc-cu12==12.4.*"' in data["advice"]


@on(POSIX)
def test_sm_30_has_a_cure(w):
    assert "cudatoolkit=10.2" in doctor(w, "--arch=30", status=1)[1]["libraries"]["NVRTC"]["error"]
    w.fake("/cuda", "11.8")
    add_gpus(w, 11080, 30)
    assert "cudatoolkit=10.2" in doctor(w, status=1, DYNRTC_PATH="/cuda")[1]["gpus"][0]["trial_detail"]


@on(POSIX)
def test_long_lines_wrap_outside_paths(w):
    folder = "/" + "a long name " * 10 + "here"
    w.write(f"{folder}/libcuda.so.1", "")
    w.fake("/cuda", "12.4")
    text, data = doctor(w, LD_LIBRARY_PATH=folder, DYNRTC_PATH="/cuda")
    assert f"({folder}/libcuda.so.1" in text
    assert data["driver_error"].splitlines()[0] not in text


def test_missing_headers(w):
    w.pip("/site", "13.5", ["nvrtc"])
    env = {"DYNRTC_PATH": w.path("/site")}
    assert "cannot include the CUDA or CCCL headers" in doctor(w, **env)[1]["warnings"][0]
    doctor(w, "--require=headers", status=1, **env)
    w.tree("/site", header_wheels(13)[0])
    assert "cannot include the CCCL headers" in doctor(w, **env)[1]["warnings"][0]
    assert doctor(w, "--require=headers", "--header-cache", w.path("/cache"), **env)[1]["warnings"] == []


@cases(
    {
        "minimum": ("--min-version 13", "13.0"),
        "maximum": ("--max-version=12.x", "12.4"),
        "exact": ("--min-version v11.8 --max-version 11.8.89", "11.8"),
        "arch": ("--arch sm_35", "11.8"),
        "capability": ("--arch 7.0", "12.4"),
        "require": ("--require nvrtc,nvjitlink", "12.4"),
    }
)
def test_flags_set_the_options(w, flags, expected):
    w.fake("/cuda", "11.8", targets=(35, 70, 75))
    w.fake("/cuda", "12.4", ALL[:2], targets=(70, 75))
    w.fake("/cuda", "13.0")
    assert doctor(w, *flags.split(), DYNRTC_PATH=w.path("/cuda"))[1]["libraries"]["NVRTC"]["version"] == expected


def test_bad_usage(w):
    for flags in (
        "--bogus",
        "stray",
        "--path",
        "--path=",
        "--path a --path b",
        "--arch x",
        "--arch 9.",
        "--require cublas",
        "--require nvrtc,",
        "--min-version 12040",
        "--max-version 12.",
        "--min-version 13 --max-version 12",
        "--archx 90",
    ):
        output = w.run("dynrtc-doctor", *flags.split(), status=2)
        assert output.out == ""
        assert flags.split()[0].rstrip("=") in output.err


def test_help_and_version(w):
    assert "--require LIST" in w.run("dynrtc-doctor", "--help").out
    assert w.run("dynrtc-doctor", "--version").out == f"dynrtc-doctor {doctor(w, status=1)[1]['dynrtc']}\n"


@on(POSIX)
def test_json_is_valid_for_any_path(w):
    name = b'/a"b\\c\nd\x1b\t\xc3\xa9\xf0\x9f\x98\x80 \xff \xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82'
    w.fake(os.fsdecode(name), "12.4")
    text, data = doctor(w, CUDA_HOME=os.fsdecode(name))
    path = data["libraries"]["NVRTC"]["path"]
    assert path.replace("\ufffd", "") == name.decode(errors="ignore") + "/libnvrtc.so.12"
    assert path.count("\ufffd") == 12
    assert "\x1b" not in text


def test_example_demo(w):
    assert "No usable NVRTC" in w.run("example-demo", status=77).err
    w.pip("/site", "13.5")
    assert "Packed it into a fatbin" in w.run("example-demo", DYNRTC_PATH=w.path("/site")).out


def test_example_unchanged(w):
    assert "No usable NVRTC was found" in w.run("example-unchanged", status=1).err
    w.real("/cuda", "12.9")
    assert ".entry twice(" in w.run("example-unchanged", CUDA_PATH=w.path("/cuda")).out


@on(POSIX)
def test_example_fallback(w):
    assert w.run("example-fallback").out == "Using the CPU.\n"
    w.real("/cuda", "12.9")
    assert w.run("example-fallback", CUDA_PATH=w.path("/cuda")).out == "Using the CPU.\n"
    for gpus, expected in (([], "Using the CPU.\n"), ([80], "Using the GPU, with NVRTC 12.9.\n")):
        w.put("/usr/lib", gpu_driver(12090, *gpus))
        assert w.run("example-fallback", CUDA_PATH=w.path("/cuda")).out == expected


def test_example_two_releases(w):
    w.pip("/site", "12.9", ["nvrtc"])
    w.pip("/site", "13.5", ["nvrtc"])
    lines = w.run("example-two_releases", CUDA_PATH=w.path("/site")).out.splitlines()
    assert [(line.split()[0], line.split()[-1]) for line in lines] == [("sm_70:", "12.9"), ("sm_110:", "13.5")]


def test_example_launch_falls_back(w):
    online()
    assert w.run("example-launch").out == "The CPU made the sum 5559936.\n"


@on(LINUX)
def test_example_launch_on_this_machines_gpu(w):
    wheels = [wheel(release, key) for release in ("12.9", "13.5") for key in ALL]
    output = sh(BUILD / "bin" / "example-launch", env={**os.environ, "DYNRTC_PATH": ":".join(map(str, wheels))})
    if "No usable NVIDIA driver" in output or "no CUDA-capable device" in output:
        raise Skip("this machine has no GPU")
    assert output == "The GPU made the sum 5559936.\n"
