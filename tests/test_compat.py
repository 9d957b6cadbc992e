"""The promise to programs of release 0.1: they run on today's shared library, and compile against today's headers."""

import re
import subprocess

from harness import (
    ALL,
    BUILD,
    COMPAT,
    CONFIG,
    INCLUDE,
    LINUX,
    SOURCE,
    STRICT,
    cases,
    lacking,
    once,
    plain_build,
    sh,
    tool,
)
from harness.world import TRIPLET

SYSTEMS = LINUX
RELEASED = "d4251f75f66c2f80983ece9edcf6ad60a8669664"
FOLDER = BUILD / "tests" / f"released-{RELEASED[:7]}"
CORE = "libdynrtc.so.0"
INSTALLED_CORE = f"/lib/{TRIPLET}/{CORE}"


def released_source():
    def extract(folder):
        git = [tool("git"), "-C", SOURCE]
        if subprocess.run([*git, "cat-file", "-e", RELEASED], capture_output=True).returncode != 0:
            lacking(f"commit {RELEASED[:7]} in its clone")
        folder.mkdir(exist_ok=True)
        sh(*git, "archive", "-o", FOLDER / "source.tar", RELEASED)
        sh("tar", "-xf", FOLDER / "source.tar", "-C", folder)

    return once(FOLDER / "source", extract)


def released_build():
    """The shared library, the examples and the test programs. None has an RPATH, so the world decides what it loads."""
    source = released_source()

    def build(folder):
        options = ["BUILD_SHARED_LIBS=ON", "CMAKE_SKIP_RPATH=ON", "DYNRTC_EXAMPLES=ON", "DYNRTC_DOCTOR=OFF"]
        sh(CONFIG["cmake"], "-S", source, "-B", folder, *(f"-D{option}" for option in options))
        sh(CONFIG["cmake"], "--build", folder)
        headers = [f"-I{source}/include", f"-I{source}/include/dynrtc/compat"]
        link = [folder / "src" / "libdynrtc_wrappers.a", folder / "src" / CORE, "-ldl", "-pthread"]
        for name in ("api", "compile_api", "every_call", "job", "probe", "threads"):
            program = source / "tests" / "programs" / f"{name}.c"
            sh(CONFIG["cc"], "-rdynamic", *headers, program, *link, "-o", folder / "bin" / name)

    return once(FOLDER / "build", build)


def released(w, name):
    """A program of the release, in a world whose only libdynrtc.so.0 is today's."""
    program = released_build() / "bin" / name
    w.add(INSTALLED_CORE, plain_build("shared") / "src" / CORE)
    loaded = w.run(program, LD_TRACE_LOADED_OBJECTS="1").out
    assert f"{CORE} => {INSTALLED_CORE} " in loaded
    return program


def cases_in(name, *others):
    text = (released_source() / "tests" / "programs" / f"{name}.c").read_text()
    found = [case for case in re.findall(r"CASE\((\w+)\)", text) if case not in others]
    assert found
    return found


@cases(["cc", "clang"])
def test_sources_compile_unchanged(w, compiler):
    source = released_source()
    files = [*source.glob("examples/*.c"), *source.glob("tests/programs/*.c")]
    public = [file for file in files if not re.search(r'#include ".*\bsrc/', file.read_text())]
    assert len(public) == 16
    warnings = sh(tool(compiler), "-std=c11", "-fsyntax-only", *STRICT, f"-I{INCLUDE}", f"-I{COMPAT}", *public)
    assert warnings == ""


def test_api(w):
    w.real("/cuda", "12.9")
    program = released(w, "api")
    for case in cases_in("api", "describe", "statuses_and_version_have_names", "bad_arguments_are_refused"):
        output = w.run(program, case, "/cuda")
        assert output.err == ""
    # One of its bad libraries is 8, which is now the driver. Today's api.c has the same case with 16.
    output = w.run(program, "bad_arguments_are_refused", "/cuda", status=1)
    assert output.err.endswith("failed: dynrtc_load(toolkit, bad[i]) == DYNRTC_ERROR_INVALID_ARGUMENT\n")
    # Its last check is that the library has the version of the headers, which a later release does not.
    output = w.run(program, "statuses_and_version_have_names", status=None)
    assert output.status == 0 or output.err.endswith("failed: same(dynrtc_version(), version)\n")


def test_compile_api(w):
    for release in ("12.9", "13.5"):
        w.real(f"/{release}", release)
    program = released(w, "compile_api")
    paths = {"what_the_release_lacks_is_named": "/12.9", "without_libraries_the_log_explains": ""}
    for case in cases_in("compile_api", "all_steps", "the_locale_is_kept"):
        output = w.run(program, case, DYNRTC_PATH=paths.get(case, "/13.5"))
        assert "failed" not in output.err


@cases({"job": ("job", "link", "pack"), "every_call": ("every_call", "/work")})
def test_output_is_as_on_the_released_library(w, name, *arguments):
    w.real("/cuda", "13.5")
    w.folder("/work")
    program = released(w, name)
    today = w.run(program, *arguments, DYNRTC_PATH="/cuda")
    w.add(INSTALLED_CORE, released_build() / "src" / CORE)
    before = w.run(program, *arguments, DYNRTC_PATH="/cuda")
    assert today.out
    assert (today.out, today.err) == (before.out, before.err)


def test_probe(w):
    w.pip("/site", "12.9")
    w.pip("/site", "13.5")
    script = "path /site max 12990 require 7 open pack nvrtc nvjitlink nvfatbin candidates"
    output = w.probe(script, program=released(w, "probe"))
    assert (output["compile"], output["link"], output["pack"], output.err) == ("0", "0", "0", "")
    for key in ALL:
        chosen = [(each["path"], each["version"]) for each in output.candidates(key) if each["chosen"] == "1"]
        assert chosen == [(output[f"{key}.path"], "12090")]


def test_threads(w):
    for release in ("12.9", "13.5"):
        w.real(f"/{release}", release)
    program = released(w, "threads")
    first_calls = w.run(program, "first_calls", "/12.9")
    assert first_calls["version"] == "12090"
    outputs = w.run(program, "side_by_side", "/12.9", "/13.5").all("output")
    assert [output.partition(":")[0] for output in outputs[:2]] == ["12090", "13050"]
    assert outputs == outputs[:2] * 3


@cases(
    {
        "demo": ("demo", 77, "Packed it into a fatbin"),
        "unchanged": ("unchanged", 1, ".entry twice("),
        "fallback": ("fallback", 0, "Using the GPU, with NVRTC 13.5."),
        "two_releases": ("two_releases", 1, "bytes from NVRTC 12.9"),
    }
)
def test_example(w, name, status_without_cuda, expected):
    program = released(w, f"example-{name}")
    w.run(program, status=status_without_cuda)
    w.pip("/site", "12.9", ["nvrtc"])
    w.pip("/site", "13.5")
    output = w.run(program, CUDA_PATH="/site")
    assert expected in output.out
