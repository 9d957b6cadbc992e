"""DYNRTC_REQUIRE_COMPATIBLE: only what suits the driver and the GPUs."""

import json

from harness import CONFIG, EVERYWHERE, FACTS, LOADER_PATH, NOT_FOUND, POSIX, cases, encoded, on
from harness.fakes import fake_driver, gpu_driver

SYSTEMS = EVERYWHERE
BIT = 0x200
WAYS = (
    (f"require {BIT} configure", {}),
    (f"require {BIT} open", {}),
    (f"prefer 13000 require {BIT} configure", {}),
    ("", {"DYNRTC_CUDA_VERSION": "compatible"}),
    ("min 11000 configure", {"DYNRTC_CUDA_VERSION": ' "Compatible" '}),
)


def machine(w, driver, gpu, releases, linkers=()):
    """Returns a function that runs the probe there. It never calls cuInit itself."""
    for release in releases:
        w.fake(f"/{release}", release, targets=FACTS["releases"][release]["targets"])
    for release in linkers:
        w.fake(f"/linker-{release}", release, ["nvjitlink"])
    path = w.paths(*(f"/{each}" for each in releases), *(f"/linker-{each}" for each in linkers))
    file = w.put("/driver", gpu_driver(driver, gpu))
    return lambda script, **env: w.probe(f"dlopen {{}} {script}", file, **{LOADER_PATH: path}, **env)


@cases(
    {
        "newer_minor": (13000, 90, ["13.4", "13.0"], "13.0"),
        "too_old_for_the_gpu": (13000, 120, ["12.4", "13.0"], "13.0"),
        "too_new_for_the_gpu": (13000, 70, ["13.0", "12.9"], "12.9"),
    }
)
def test_nvrtc(w, driver, gpu, releases, expected):
    run = machine(w, driver, gpu, releases)
    assert run(f"prefer {encoded(releases[0])} configure nvrtc")["nvrtc.version"] == encoded(releases[0])
    for options, env in WAYS:
        assert run(f"{options} nvrtc", **env)["nvrtc.version"] == encoded(expected), options


def test_a_linker_of_a_newer_major_is_passed_over(w):
    run = machine(w, 12020, 86, ["12.2"], ["13.5", "12.4"])
    for options, env in WAYS:
        assert run(f"{options} nvjitlink", **env)["nvjitlink.version"] == "12040", options


def test_a_linker_of_a_newer_major_is_no_last_resort(w):
    run = machine(w, 12020, 86, ["12.2"], ["13.5"])
    assert run("nvjitlink")["nvjitlink.version"] == "13050"
    error = run("nvjitlink", DYNRTC_CUDA_VERSION="compatible")["nvjitlink.error"]
    assert "of a newer major than the driver" in error
    minor = 3 if CONFIG["platform"] == "aarch64" else 2  # its first wheel there
    assert f'pip install "nvidia-nvjitlink-cu12==12.{minor}.*"' in error


@cases(
    {
        "newer_minor": (13000, 90, "13.4", "newer than the driver", '"nvidia-cuda-nvrtc==13.0.*"'),
        "old_gpu": (13000, 70, "13.0", "this machine's sm_70", '"nvidia-cuda-nvrtc-cu12==12.9.*"'),
        "no_wheel": (11040, 80, "12.4", "newer than the driver", "update the driver"),
    }
)
def test_the_error_names_the_wheel_that_would_do(w, driver, gpu, release, reason, cure):
    output = machine(w, driver, gpu, [release])("nvrtc", DYNRTC_CUDA_VERSION="compatible")
    assert output["nvrtc.status"] == NOT_FOUND
    assert reason in output["nvrtc.error"]
    assert cure in output["nvrtc.error"]


def test_with_no_driver_it_rules_nothing_out(w):
    w.fake("/cuda", "13.5")
    assert w.probe("nvrtc", DYNRTC_PATH=w.path("/cuda"), DYNRTC_CUDA_VERSION="compatible")["nvrtc.version"] == "13050"


@on(POSIX)
def test_it_alone_calls_cuinit_and_a_driver_without_a_gpu_still_sets_the_limit(w):
    w.fake("/a", "13.4")
    w.fake("/b", "13.0")
    w.put("/usr/lib", fake_driver(13000))
    assert "[cuInit]" not in w.probe("nvrtc", LD_LIBRARY_PATH="/a:/b").err
    output = w.probe("nvrtc", LD_LIBRARY_PATH="/a:/b", DYNRTC_CUDA_VERSION="compatible")
    assert (output["nvrtc.version"], "[cuInit]" in output.err) == ("13000", True)


@on(POSIX)
def test_the_doctor(w):
    machine(w, 13000, 90, ["13.4", "13.0"])
    arguments = "--json", "--require", "compatible"
    report = json.loads(w.run("dynrtc-doctor", *arguments, status=None, LD_LIBRARY_PATH="/driver:/13.4:/13.0").out)
    assert report["libraries"]["NVRTC"]["version"] == "13.0"
