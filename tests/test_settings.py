"""The three variables, the text of errors and of the trace, what is never searched, and the limits."""

import os

from harness import (
    ALL,
    BUILD,
    CONFIG,
    EVERYWHERE,
    INVALID,
    LINUX,
    LOADER_PATH,
    NOT_FOUND,
    PROGRAMS,
    SHARED,
    WINDOWS,
    Skip,
    cases,
    compile_c,
    fake,
    fake_driver,
    on,
    real_files,
    unsanitized,
)
from harness.fakes import UNLOADABLE
from harness.world import NOBODY

SYSTEMS = EVERYWHERE
ARM = CONFIG["platform"] == "aarch64"  # whose wheels of CUDA 12 start at 12.3


@cases(
    {
        "slash": "{}/",
        "double_quotes": '"{}"',
        "single_quotes": "'{}'",
        "spaces": "  {} ",
        "empty_entries": "||{}|",
        "quoted_list": '"nowhere|{}"',
        "quoted_entries": '"nowhere" | "{}/"',
        "line_end": "{}\r",
        "dots": "{}//./",
        "relative": "my cuda",
        "home": "~/my cuda",
    }
)
def test_path_as_people_type_it(w, form):
    expected = w.fake("/my cuda", "12.4")
    value = form.replace("|", w.separator).format(w.path("/my cuda"))
    script = "setenv {} nvrtc"
    assert w.probe(script, f"HOME={w.path('/')}", DYNRTC_PATH=value)["nvrtc.path"] == expected


@cases(
    {
        "major": ("12", "12040"),
        "minor": ("v12.8.93", "12080"),
        "range": ('">= 12.5, < 13"', "12080"),
        "blank": (" ", "11080"),
    }
)
def test_range_as_people_type_it(w, value, expected):
    for release in ("11.8", "12.4", "12.8"):
        w.fake(f"/{release}", release)
    path = w.paths("/11.8", "/12.4", "/12.8")
    assert w.probe("nvrtc", DYNRTC_PATH=path, DYNRTC_CUDA_VERSION=value)["nvrtc.version"] == expected


@cases({"empty": "", "only_separators": "| |", "only_quotes": '""'})
def test_an_empty_variable_is_unset(w, value):
    w.fake("/cuda", "12.4")
    env = {"DYNRTC_PATH": value.replace("|", w.separator), "DYNRTC_CUDA_VERSION": "", "DYNRTC_DEBUG": ""}
    output = w.probe("nvrtc", CUDA_HOME=w.path("/cuda"), **env)
    assert (output["nvrtc.version"], output.err) == ("12040", "")


@cases(
    {
        "word": ("DYNRTC_CUDA_VERSION", "%s%n"),
        "empty_range": ("DYNRTC_CUDA_VERSION", ">13,<12"),
    }
)
def test_a_value_that_is_not_understood_fails_the_load(w, variable, value):
    w.fake("/cuda", "12.4", ALL)
    output = w.probe("nvrtc nvfatbin candidates", CUDA_HOME=w.path("/cuda"), **{variable: value})
    assert (output["nvrtc.status"], output["nvfatbin.status"], output["candidates"]) == (NOT_FOUND, NOT_FOUND, INVALID)
    assert output["nvrtc.error"].startswith(f'{variable} is "{value}"')


def test_an_unknown_value_of_the_debug_variable_turns_the_trace_on(w):
    w.fake("/cuda", "12.4")
    output = w.probe("nvrtc", CUDA_HOME=w.path("/cuda"), DYNRTC_DEBUG="loud")
    assert output["nvrtc.version"] == "12040"
    assert "dynrtc: Looking for NVRTC" in output.err


INSTALLED = "NVRTC 12.4 is installed, but cannot be used"


@cases(
    {
        "nothing": ("", "", "No usable NVRTC was found: it is not installed in any of the usual places."),
        "path": ("", "path /nowhere", "No usable NVRTC was found: there is none in dynrtc_options.path."),
        "range": ("12.4", "min 13000", f"{INSTALLED}: outside the range (13.0 or newer)."),
        "headers": (
            "12.4",
            "require 256",
            f"{INSTALLED}: the CUDA and CCCL headers are required, and not both installed.",
        ),
    }
)
def test_the_first_line_of_an_error_stands_alone(w, release, options, expected):
    if release:
        w.write(f"/first/{fake('nvrtc', release)[0].name}", "damaged")
        w.fake("/second", release)
    output = w.probe(f"{options} configure nvrtc", **{LOADER_PATH: w.paths("/first", "/second")})
    assert output["nvrtc.error"].splitlines()[0] == expected


def test_the_program_outranks_the_environment(w):
    w.fake("/program", "12.4")
    w.fake("/variable", "13.0")
    w.fake("/usual", "11.8")
    env = {"DYNRTC_PATH": w.path("/variable"), "CUDA_HOME": w.path("/usual")}
    assert w.probe("path {} configure nvrtc", w.path("/program"), **env)["nvrtc.version"] == "12040"
    env["DYNRTC_CUDA_VERSION"] = "nonsense"
    assert w.probe("min 12000 configure nvrtc", **env)["nvrtc.version"] == "13000"
    assert w.probe("open nvrtc", **env)["nvrtc.version"] == "11080"


def test_a_given_path_never_falls_back(w):
    w.fake("/cuda", "12.4", ALL)
    broken = w.path(f"/cuda/{fake('nvrtc', '13.0')[0].name}")
    w.write(f"/cuda/{fake('nvrtc', '13.0')[0].name}", "")
    for path in (w.path("/nowhere"), broken):
        error = w.probe("nvrtc", DYNRTC_PATH=path, CUDA_HOME=w.path("/cuda"))["nvrtc.error"]
        assert "Only DYNRTC_PATH is searched" in error
        assert "CUDA_HOME" not in error


def test_an_entry_that_is_another_kind_of_file_is_explained(w):
    builtins = w.put("/cuda", fake("nvrtc", "12.4")[1:])
    w.write("/notes.txt", "a text that is no library" * 9)
    error = w.probe("nvrtc", DYNRTC_PATH=builtins + w.separator + w.path("/notes.txt"))["nvrtc.error"]
    assert "this is NVRTC's builtins; name the compiler library" in error
    assert "not a shared library" in error


@on(LINUX)
def test_the_error_tells_all_that_is_needed_to_fix_the_machine(w):
    w.fake("/old", "11.8")
    w.put("/usr/local/cuda/lib64", fake("nvrtc", "12.4")[:1])
    w.write("/file", "")
    env = {"LD_LIBRARY_PATH": "/old:here:/gone", "CUDA_HOME": "/file", "DYNRTC_CUDA_VERSION": "12"}
    error = w.probe("arch 70 require 2 configure nvrtc", **env)["nvrtc.error"]
    assert (
        "".join(line for line in error.splitlines(True) if "RUNPATH" not in line and f"bundle: {BUILD}/" not in line)
        == """\
NVRTC 11.8 is installed, but cannot be used: outside the range (12.0 to 12.x).
Wanted: 12.0 to 12.x (from DYNRTC_CUDA_VERSION), able to target sm_70, with nvJitLink.
Searched:
  process: the libraries that are already loaded
  LD_LIBRARY_PATH: /old
    /old/libnvrtc.so.11.2 (11.8): outside the range (12.0 to 12.x)
  LD_LIBRARY_PATH: here
    does not exist
  LD_LIBRARY_PATH: /gone
    does not exist
  VIRTUAL_ENV: not set
  CONDA_PREFIX: not set
  python: the program lies in no Python environment
  CUDA_PATH: not set
  CUDA_HOME: /file
    not a folder
  system: /etc/ld.so.cache, /lib/x86_64-linux-gnu, /usr/lib/x86_64-linux-gnu, /lib64, /usr/lib64, /lib, /usr/lib, \
/usr/local/lib, /usr/local/cuda*, /opt/cuda, /opt/nvidia/hpc_sdk/Linux_*/*, the CUDA Toolkit of an nvcc on PATH
    /usr/local/cuda/lib64/libnvrtc.so.12 (12.4): its builtins are missing; put libnvrtc-builtins.so.12.4 beside it
  pip: neither the user nor the system has a site-packages
If it is installed elsewhere, set DYNRTC_PATH to its folder.
Otherwise install the CUDA Toolkit, or in an active virtual environment run
  pip install "nvidia-cuda-nvrtc-cu12==12.9.*" "nvidia-nvjitlink-cu12==12.9.*"\
"""
    )


@cases(
    {
        "old_target": (None, "arch 35 configure nvrtc", '"nvidia-cuda-nvrtc-cu11==11.8.*"'),
        "new_major": (None, "min 13020 max 13020 configure nvrtc", '"nvidia-cuda-nvrtc==13.2.*"'),
        "linker_for_nvrtc": ("12.1", "nvjitlink", f'"nvidia-nvjitlink-cu12==12.{3 if ARM else 1}.*"'),
        "first_packer": ("12.1", "nvfatbin", '"nvidia-nvfatbin-cu12==12.4.*"'),
        "no_such_release": (None, "arch 35 min 13000 configure nvrtc", "No wheel that dynrtc knows of"),
        "no_linker_for_11": ("11.8", "nvjitlink", "use CUDA 12.0 or newer"),
        "packer_beyond_the_range": (
            None,
            "max 12010 configure nvfatbin",
            f'nvrtc-{"cu11==11.8" if ARM else "cu12==12.1"}.*" "nvidia-nvfatbin',
        ),
        "opened_toolkit": (None, "open nvrtc", "set CUDA_PATH"),
    }
)
def test_the_next_step_suits_the_request(w, nvrtc, script, advice):
    if nvrtc:
        w.fake("/cuda", nvrtc)
    assert advice in w.probe(script, CUDA_HOME=w.path("/cuda"))[f"{script.split()[-1]}.error"]


@cases({"1": ("1", True), "yes": (" Yes", True), "0": ("0", False), "off": ("OFF", False)})
def test_the_trace(w, value, is_on):
    old, new = w.fake("/%s%n", "11.8"), w.fake("/new", "12.4")
    env = {LOADER_PATH: w.path("/%s%n"), "CUDA_HOME": w.path("/new"), "DYNRTC_DEBUG": value}
    output = w.probe("min 12000 configure nvrtc nvjitlink", **env)
    assert all(line.startswith("dynrtc: ") for line in output.err.splitlines())
    for text in (
        "VIRTUAL_ENV: not set",
        f"{old} (11.8): outside the range",
        f"Loading {new}, from CUDA_HOME",
        "No usable nvJitLink",
    ):
        assert (text in output.err) == is_on


def test_the_process_is_left_as_it_was(w):
    w.real("/cuda", "12.9")
    output = w.probe("state nvrtc nvjitlink nvfatbin symbol nvrtcNoSuch driver state", DYNRTC_PATH=w.path("/cuda"))
    assert output["nvrtc.status"] == "0"
    assert len(set(output.all("state"))) == 1


@cases({"empty": "|", "trailing": "{}|", "between": "{}||{}"})
def test_the_current_directory_is_never_searched_by_accident(w, form):
    for folder in ("/cwd", "/cwd/lib", "/cwd/bin"):
        w.fake(folder, "12.4", ALL)
        w.put(folder, fake_driver(12040))
    w.write("/cwd/bin/nvcc", "")
    env = {"PATH": "bin", "CUDA_HOME": ".", "VIRTUAL_ENV": "../cwd"}
    env[LOADER_PATH] = form.replace("|", w.separator).replace("{}", w.path("/nowhere"))
    output = w.probe("nvrtc nvjitlink nvfatbin driver", cwd="/cwd", **env)
    assert [output[f"{key}.status"] for key in ALL] == [NOT_FOUND] * 3
    # The driver is the loader's to find, and to Linux's an empty entry is the current directory.
    has_empty_entry = "" in env[LOADER_PATH].split(":") and not WINDOWS
    assert output["driver"] == ("12040" if has_empty_entry else "0")


@on(LINUX)
def test_builtins_in_the_current_directory_are_not_loaded(w):
    """NVRTC 12.6 to 12.9 have an empty entry in their own RUNPATH."""
    w.put("/cuda", real_files("12.9", "nvrtc")[:1])
    w.put("/cwd", real_files("12.9", "nvrtc")[1:])
    assert w.probe("nvrtc", cwd="/cwd", LD_LIBRARY_PATH=":/cuda")["nvrtc.status"] == NOT_FOUND
    w.real("/cuda", "12.9", ["nvrtc"])
    w.put("/cwd", fake("nvrtc", "12.9")[1:])
    assert w.probe("compile", cwd="/cwd", LD_LIBRARY_PATH=":/cuda")["compile"] == "0"


@on(LINUX)
def test_a_fully_static_program_is_told_so(w):
    unsanitized("its runtime cannot be linked statically")
    if SHARED:
        raise Skip("this is a shared build")
    w.real("/cuda", "12.9")
    output = w.probe(
        "compile", program=compile_c(w.host("/probe"), "-static", PROGRAMS / "probe.c"), DYNRTC_PATH="/cuda"
    )
    assert output["compile"] == NOT_FOUND
    assert "linked with -static" in output["compile.log"]


@on(LINUX)
def test_a_setuid_program_ignores_the_environment(w):
    unsanitized("its runtime cannot start in a setuid program")
    if os.getuid():
        raise Skip("only root can make a program setuid to another user")
    for folder in ("/planted", "/planted/lib64", "/app/lib"):
        w.fake(folder, "13.0")
    w.write("/planted/bin/nvcc", "")
    w.fake("/opt/cuda/lib64", "12.4")
    program = compile_c(w.host("/app/probe"), PROGRAMS / "probe.c", "-Wl,-rpath,$ORIGIN/lib")
    names = ("DYNRTC_PATH", "LD_LIBRARY_PATH", "VIRTUAL_ENV", "CONDA_PREFIX", "CUDA_PATH", "CUDA_HOME")
    env = {**dict.fromkeys(names, "/planted"), "PATH": "/planted/bin", "DYNRTC_CUDA_VERSION": "13", "DYNRTC_DEBUG": "1"}
    assert w.probe("nvrtc", program=program, **env)["nvrtc.version"] == "13000"
    os.chown(program, NOBODY, NOBODY)
    program.chmod(0o4755)
    output = w.probe("nvrtc", program=program, **env)
    assert output["nvrtc.version"] == "12040"
    assert "dynrtc:" not in output.err
    assert "is setuid and ignores the environment" in w.probe("nvjitlink", program=program, **env)["nvjitlink.error"]


@on(LINUX)
def test_what_cannot_be_read_is_named_and_passed(w):
    unsanitized("its leak check needs the privileges that this test gives up")
    w.fake("/closed/lib", "13.0")
    w.host(w.fake("/secret", "13.0")).chmod(0)
    w.host("/closed").chmod(0)
    w.link("/usr/local/cuda", "cuda")
    os.mkfifo(w.host("/fifo"))
    env = {"LD_LIBRARY_PATH": "/closed/lib:/closed:/secret:/fifo", "user": NOBODY}
    error = w.probe("nvrtc", **env)["nvrtc.error"]
    for text in (
        "/closed/lib\n    permission denied",
        "/closed: permission denied",
        "libnvrtc.so.13: permission denied",
        "/fifo\n    not a folder",
        "/usr/local/cuda/lib64: a loop of symbolic links",
    ):
        assert text in error
    w.fake("/opt/cuda/lib64", "12.4")
    assert w.probe("nvrtc", **env)["nvrtc.version"] == "12040"
    assert "not a regular file" in w.probe("nvrtc", DYNRTC_PATH="/fifo")["nvrtc.error"]


@on(LINUX)
@cases(["DYNRTC_PATH", "LD_LIBRARY_PATH", "PATH"])
def test_the_limit_of_list_entries(w, variable):
    w.fake("/cuda/lib", "12.4")
    w.write("/cuda/bin/nvcc", "")
    last = "/cuda/bin" if variable == "PATH" else "/cuda/lib"
    assert w.probe("nvrtc", **{variable: "/none:" * 4090 + last})["nvrtc.version"] == "12040"
    error = w.probe("nvrtc", **{variable: "/none:" * 4096 + last})["nvrtc.error"]
    assert variable in error
    assert "more than 4096 entries" in error


@on(LINUX)
def test_the_limit_of_candidates(w):
    for index in range(4097):
        w.write(f"/many/libnvrtc.so.{index}", "")
    output = w.probe("nvrtc candidates", DYNRTC_PATH="/many")
    assert "more than 4096 files" in output["nvrtc.error"]
    assert (output["candidates"], output.rows("candidate")) == (INVALID, [])


@on(LINUX)
def test_the_limit_of_path_length(w):
    deep = "/" + "/".join(["d" * 200] * 15)
    expected = w.fake(deep, "12.4")
    assert w.probe("nvrtc", DYNRTC_PATH=f"{deep * 2}:{deep}")["nvrtc.path"] == expected
    assert "the path is too long" in w.probe("nvrtc", DYNRTC_PATH=deep * 2)["nvrtc.error"]


@on(LINUX)
def test_the_limit_of_failed_loads(w):
    """Past it, a toolkit with a better path can still load."""
    folders = [f"/{index}" for index in range(1000)]
    broken = [w.fake(folder, "12.4", extra=UNLOADABLE) for folder in folders]
    good = w.fake("/good", "12.4")
    assert w.probe("nvrtc", DYNRTC_PATH=w.paths(*folders[:20], "/good"))["nvrtc.path"] == good
    output = w.probe("nvrtc path /good open nvrtc", DYNRTC_PATH=w.paths(*folders, "/good"))
    assert output.all("nvrtc.status") == [NOT_FOUND, "0"]
    error = output.all("nvrtc.error")[0]
    assert f"More than 20 files failed when they were loaded, the last being {broken[20]}" in error
    assert "no_such_symbol" in error


@on(LINUX)
def test_the_limit_of_loaded_files(w):
    for index in range(65):
        w.fake(f"/{index}", "12.4", ["nvjitlink"])
    output = w.probe(" ".join(f"path /{index} open nvjitlink close" for index in range(65)))
    assert output.all("nvjitlink.status") == ["0"] * 64 + [NOT_FOUND]
    assert "already loaded or tried 64 files" in output["nvjitlink.error"]
