"""The GPUs: overrides, dynrtc_target, dynrtc_compile_for, and what a log says of a wrong target."""

from harness import (
    CUDA_ARCHIVE,
    CUDA_HEADERS,
    EVERYWHERE,
    FACTS,
    INCLUDE,
    INVALID,
    LINUX,
    LOADER_PATH,
    NOT_FOUND,
    POSIX,
    RELEASES,
    SOURCE,
    STRICT,
    cases,
    compile_c,
    encoded,
    on,
    online,
    sh,
    tool,
)
from harness.fakes import gpu_driver

SYSTEMS = EVERYWHERE
PTX, CUBIN = "1", "2"
GPUS = (35, 50, 52, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 101, 103, 107, 110, 120, 121, 130)
TEGRA = (53, 62, 72, 87, 88, 101, 110)


def lay_out(w, *releases):
    for release in releases:
        w.fake(f"/{release}", release, targets=FACTS["releases"][release]["targets"])
    return {LOADER_PATH: w.paths(*(f"/{release}" for release in releases))}


def with_driver(w, driver, gpus, script, *arguments, **env):
    return w.probe(f"dlopen {{}} {script}", w.put("/driver", gpu_driver(driver, *gpus)), *arguments, **env)


@cases(
    {
        "too_new": (13000, [61], ["13.0", "12.9"], "12.9"),
        "too_new_for_one_of_two": (13000, [90, 61], ["13.0", "12.4", "12.9"], "12.4"),
        "none_can_target_both": (13000, [120, 35], ["13.0", "11.8", "12.9"], "11.8"),
        "too_new_and_the_other_beyond_the_driver": (11080, [35, 90], ["11.7", "12.4"], "11.7"),
        "too_old": (13000, [120], ["12.4", "12.9"], "12.9"),
        "too_old_but_the_other_is_newer_than_the_driver": (12080, [120], ["12.4", "12.9"], "12.9", "12.4"),
        "too_old_but_the_other_is_of_another_major": (13000, [120], ["12.4", "13.0"], "13.0", "12.4"),
        "a_gap_is_too_old": (13000, [103], ["12.8", "12.9"], "12.9"),
        "the_driver_and_then_the_gpu": (12090, [120], ["13.0", "12.4", "12.8"], "12.8"),
        "it_serves": (13000, [90], ["12.4", "13.0"], "12.4"),
    }
)
def test_after_cuinit(w, driver, gpus, releases, expected, with_the_firsts_major=None):
    env = lay_out(w, *releases)
    assert with_driver(w, driver, gpus, "init -1 wrapper", **env)["wrapper"] == encoded(expected)
    preferred = f"prefer {encoded(releases[0])} configure init -1 wrapper"
    assert with_driver(w, driver, gpus, preferred, **env)["wrapper"] == encoded(with_the_firsts_major or expected)


def test_the_gpus_count_once_cuinit_was_called(w):
    env = lay_out(w, "13.0", "12.9")
    assert with_driver(w, 13000, [61], "nvrtc", **env)["nvrtc.version"] == "13000"
    assert with_driver(w, 13000, [61], "init -1 open nvrtc", **env)["nvrtc.version"] == "12090"
    assert with_driver(w, 13000, [61], "init -1 nvrtc", DYNRTC_PATH=env[LOADER_PATH])["nvrtc.version"] == "12090"
    assert "usable, but " in with_driver(w, 13000, [61], "init -1 nvrtc", DYNRTC_DEBUG="1", **env).err


def loads(target, release, gpu, driver):
    """What a driver takes, written apart from the rule that chooses."""
    form, arch, version = *target.split("_"), int(encoded(release))
    if form == "compute":
        return int(arch) <= gpu and version <= (driver or version) and (gpu in TEGRA or int(arch) not in TEGRA)
    same_family = int(arch) // 10 == gpu // 10 and int(arch) < gpu and gpu not in TEGRA and int(arch) not in TEGRA
    return (int(arch) == gpu or same_family) and version // 1000 <= (driver or version) // 1000


@on(POSIX)
@cases(RELEASES)
def test_every_gpu_and_driver(w, release):
    """The candidates are the targets that the real library accepts."""
    w.real("/cuda", release, ["nvrtc"])
    archs = sorted({*GPUS, *TEGRA, 37, 60})
    tried = w.probe(" ".join(f"target {arch}" for arch in archs), DYNRTC_PATH="/cuda")
    accepted = [arch for arch, log in zip(archs, tried.all("compile.log")) if "invalid value" not in log][::-1]
    script = " ".join(f"target_for {gpu}" for gpu in GPUS)
    for driver in (0, 11040, 11080, 12000, 12040, 12080, 12090, 13000, 13050):
        output = with_driver(w, driver, [], script, DYNRTC_PATH="/cuda")
        for gpu, target in zip(GPUS, output.all("target")):
            choices = [f"sm_{gpu}"] * (gpu in accepted) + [
                f"{form}_{a}" for form in ("compute", "sm") for a in accepted
            ]
            assert target == next((each for each in choices if loads(each, release, gpu, driver)), "")


@cases(
    {
        "newer_gpu": ("11.8", 13000, 120, PTX, "90"),
        "newer_nvrtc": ("13.5", 13000, 90, CUBIN, "90"),
        "newer_nvrtc_and_gpu": ("12.9", 12080, 107, CUBIN, "103"),
    }
)
@on(("linux", "windows"))
def test_compile_for(w, release, driver, gpu, form, arch):
    w.real("/cuda", release, ["nvrtc"])
    output = with_driver(w, driver, [75, gpu], f"for {gpu} init 1 for 0", DYNRTC_PATH=w.path("/cuda"))
    assert [output.all(key) for key in ("for", "for.format", "for.arch")] == [["0"] * 2, [form] * 2, [arch] * 2]


def test_what_compile_for_refuses(w):
    env = lay_out(w, "12.9")
    for option in ("-arch=sm_80", "--gpu-architecture=compute_80", "-arch"):
        output = w.probe("option {} for 80", option, **env)
        assert (output["for"], "call dynrtc_compile" in output["for.log"]) == (INVALID, True)
    output = w.probe("for -1 for 9 for 1000 for 0 target_for 0 target_for -1", **env)
    assert (output.all("for"), output.all("target")) == ([INVALID] * 3 + [NOT_FOUND], ["", ""])
    assert "No CUDA driver was found" in output["for.log"]
    output = with_driver(w, 13000, [80, 90], "init -1 for 0", **env)
    assert (output["for"], "no current context" in output["for.log"]) == (INVALID, True)
    output = with_driver(w, 13000, [], "for 0", **env)
    assert (output["for"], "reports no usable GPU" in output["for.log"]) == (INVALID, True)
    assert "No usable NVRTC" in w.probe("for 80")["for.log"]


def test_the_log_names_a_wheel_or_an_installed_copy(w):
    w.real("/13", "13.5", ["nvrtc"])
    script = "nvrtc init -1 for 61 target 61"
    output = with_driver(w, 13000, [], script, **{LOADER_PATH: w.path("/13")})
    assert (output["for"], output["compile"]) == (NOT_FOUND, "1006")
    for log in (output["for.log"], output["compile.log"]):
        assert "NVRTC 13.5 (" in log
        assert "cannot target sm_61.\nIts targets are sm_75, 80, 86" in log
        assert 'pip install "nvidia-cuda-nvrtc-cu12==12.9.*"' in log
    copy = w.real("/12", "12.9", ["nvrtc"])
    output = with_driver(w, 13050, [], script, **{LOADER_PATH: w.paths("/13", "/12")})
    assert all(f"is installed: {copy}" in output[key] for key in ("for.log", "compile.log"))
    assert w.probe("target 61", DYNRTC_CUDA_VERSION="12.9", **{LOADER_PATH: w.paths("/13", "/12")})["compile"] == "0"


def test_the_log_names_the_setting_that_takes_the_copy(w):
    env = lay_out(w, "13.0", "12.9")
    assert with_driver(w, 13000, [61], "nvrtc init -1 for 61", **env)["for.log"].endswith("DYNRTC_CUDA_VERSION=12.9.\n")
    assert with_driver(w, 13000, [61], "nvrtc for 61", DYNRTC_CUDA_VERSION="12.9", **env)["for"] == "0"


def test_the_log_names_a_driver_that_is_too_old(w):
    log = with_driver(w, 12040, [], "for 80", **lay_out(w, "13.0"))["for.log"]
    assert "too new for the driver, which supports CUDA 12.4" in log
    assert '"nvidia-cuda-nvrtc-cu12==12.4.*"' in log


def test_the_log_of_a_link_names_the_linker(w):
    w.real("/cuda", "13.5", ["nvjitlink"])
    ptx = ".version 8.0\n.target sm_70\n.address_size 64\n"
    log = w.probe("option -arch=sm_70 link_ptx {}", ptx, DYNRTC_PATH=w.path("/cuda"))["link.log"]
    assert "cannot target sm_70" in log
    assert (
        '"nvidia-nvjitlink-cu12==12.9.*" "nvidia-cuda-nvrtc-cu12==12.9.*"\nAdd that environment to DYNRTC_PATH' in log
    )


@on(LINUX)
@cases(
    {
        "line_comment": "// .target sm_70\n.version 8.0\n.target sm_80\n",
        "block_comment": "/*\n.target sm_70\n*/\n.version 8.0\n.target sm_80\n",
        "one_line": ".version 8.0 .target sm_80 .address_size 64",
        "next_line": ".version 8.0\n.target\n\tsm_80\n",
        "comment_within": ".version 8.0\n.target /* sm_70 */ // sm_75\n sm_80\n",
        "after_other_words": ".version 8.0\r\n.target texmode_independent , debug,sm_80\r\n",
    }
)
def test_pack_reads_the_target_of_any_ptx(w, ptx):
    w.fake("/cuda", "13.5", ["nvfatbin"], first={"nvFatbinAddPTX": 'printf("arch %s\\n", arch);'})
    assert w.probe("pack_ptx {}", ptx, DYNRTC_PATH="/cuda")["arch"] == "80"
    assert w.probe("pack_ptx {}", "/* .target sm_70 */ // .target sm_75", DYNRTC_PATH="/cuda")["pack"] == INVALID


def test_example_any_gpu_falls_back(w):
    online()
    output = w.run("example-any_gpu")
    assert output.out == "The CPU says 1024.\n"
    assert "No CUDA driver was found" in output.err


@on(LINUX)
def test_the_readme_shows_that_example(w):
    example = (SOURCE / "examples" / "any_gpu.c").read_text().partition("\n")[2]
    assert f"```c\n{example}```" in (SOURCE / "README.md").read_text()
    w.write("/readme.c", example)
    assert w.run(compile_c(w.host("/readme"), CUDA_HEADERS, w.host("/readme.c"), CUDA_ARCHIVE)).out.endswith("1024.\n")
    flags = ["-xc++", "-std=c++11", "-fsyntax-only", *STRICT, f"-I{INCLUDE}", f"-I{INCLUDE}/dynrtc/cuda13"]
    assert sh(tool("c++"), *flags, w.host("/readme.c")) == ""
