"""The promise to the last release's programs: they run on today's shared library, and compile with its headers."""

import re
import shutil

from harness import (
    ALL,
    BUILD,
    COMPAT,
    CONFIG,
    CUDA_HEADERS,
    INCLUDE,
    LINUX,
    NO_FUNCTION,
    NOT_FOUND,
    STRICT,
    cases,
    compile_c,
    once,
    plain_build,
    sh,
    single_files,
    tool,
)
from harness.fakes import gpu_driver, running_driver, strict_fake
from harness.releases import released_build, released_source
from harness.switching import link_flags, runpath
from harness.world import TRIPLET
from test_adoption import copy_source

SYSTEMS = LINUX
VERSIONS = ["0.4"]
CORE = "libdynrtc.so.0"
INSTALLED_CORE = f"/lib/{TRIPLET}/{CORE}"


def in_each_version(table):
    return cases({f"{version}.{key}": (version, *value) for version in VERSIONS for key, value in table.items()})


def released_programs(version):
    """The shared build, with the examples and the test programs."""
    source, folder = released_source(version), released_build(version, "shared")

    def build(done):
        done.touch()
        headers = [f"-I{source}/include", f"-I{source}/include/dynrtc/compat"]
        link = [folder / "src" / "libdynrtc_wrappers.a", folder / "src" / CORE, "-ldl", "-pthread"]
        programs = dict.fromkeys(("api", "compile_api", "every_call", "job", "probe", "threads"), link)
        programs["driver_user"] = [CUDA_HEADERS, folder / "src" / "libdynrtc_cuda.a", *link]
        programs["switched"] = [f"-L{folder}/lib/dynrtc/cuda12", *link_flags(ALL), runpath("/own"), "-ldl"]
        for name, flags in programs.items():
            program = source / "tests" / "programs" / f"{name}.c"
            sh(CONFIG["cc"], "-rdynamic", *headers, program, *flags, "-o", folder / "bin" / name)

    return once(folder / "programs", build).parent


def released(w, version, name):
    """A program of the release, in a world whose only libdynrtc.so.0 is today's."""
    program = released_programs(version) / "bin" / name
    w.add(INSTALLED_CORE, plain_build("shared") / "src" / CORE)
    loaded = w.run(program, LD_TRACE_LOADED_OBJECTS="1").out
    assert f"{CORE} => {INSTALLED_CORE} " in loaded
    return program


def cases_in(version, name, *others):
    text = (released_source(version) / "tests" / "programs" / f"{name}.c").read_text()
    found = [case for case in re.findall(r"CASE\((\w+)\)", text) if case not in others]
    assert found
    return found


@in_each_version({"cc": ("cc",), "clang": ("clang",)})
def test_sources_compile_unchanged(w, version, compiler):
    source = released_source(version)
    files = [*source.glob("examples/*.c"), *source.glob("tests/programs/*.c")]
    public = [file for file in files if not re.search(r'#include ".*\bsrc/', file.read_text())]
    changed = [file for file in public if "DYNRTC_IS_MISSING" in file.read_text()]  # see the changelog
    assert sorted(file.name for file in changed) == ["api.c", "fallback.c"]
    public = [file for file in public if file not in changed]
    assert len(public) > 30
    headers = [f"-I{INCLUDE}", f"-I{COMPAT}", CUDA_HEADERS]
    warnings = sh(tool(compiler), "-std=c11", "-fsyntax-only", *STRICT, *headers, *public)
    assert warnings == ""


def blocks_of_the_manual(version, language):
    source = released_source(version)
    text = "".join(page.read_text() for page in (source / "README.md", *sorted(source.glob("docs/*.md"))))
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


@cases(VERSIONS)
def test_the_manuals_programs_run(w, version):
    w.pip("/site", "13.5")
    w.put("/usr/lib", running_driver(13050, 90))
    programs = [text for text in blocks_of_the_manual(version, "c") if "main(" in text]
    expected = ["says", "Using the CPU: the driver lacks a required function", "NVRTC 13.5"]
    assert len(programs) == len(expected)
    for text, words in zip(programs, expected):
        w.write("/app.c", text)
        own = ["-DDYNRTC_NO_WRAPPERS", single_files() / "dynrtc.c"] if "dynrtc_symbol" in text else []
        line = own or [f"-I{INCLUDE}/dynrtc/cuda13", f"-L{BUILD}/lib/dynrtc/cuda13", "-lnvrtc", "-lcuda"]
        assert words in w.run(compile_c(w.host("/app"), w.host("/app.c"), *line, dynrtc=False), CUDA_PATH="/site").out


@cases(VERSIONS)
def test_the_manuals_builds_work(w, version):
    source = released_source(version)
    copy_source(w.host("/project/dynrtc"))
    shutil.copy(source / "examples" / "hello.c", w.host("/project/dynrtc/examples"))
    sh("sh", "-ec", blocks_of_the_manual(version, "sh")[0], cwd=w.host("/project/dynrtc"))
    w.write("/project/app.c", (source / "examples" / "hello.c").read_text())
    w.fake("/cuda", "12.9")
    for index, block in enumerate(blocks_of_the_manual(version, "cmake")):
        w.write("/project/CMakeLists.txt", f"cmake_minimum_required(VERSION 3.21)\nproject(app C)\n{block}")
        sh(CONFIG["cmake"], "-B", index, cwd=w.host("/project"))
        sh(CONFIG["cmake"], "--build", index, "--parallel", 2, cwd=w.host("/project"))
        assert w.run(w.host(f"/project/{index}/app"), LD_LIBRARY_PATH="/cuda").out.startswith("Compiled")
    assert index == 3


@cases(VERSIONS)
def test_api(w, version):
    w.real("/cuda", "12.9")
    program = released(w, version, "api")
    # The first two expect 1001 from a table, which the changelog names. The others expect 0.4's wording and version.
    changed = {
        "invalid_options_are_refused": "nvJitLinkVersion(NULL, NULL) == DYNRTC_ERROR_LIBRARY_NOT_FOUND",
        "configure_forgets_failures_until_a_load_succeeds": "DYNRTC_IS_MISSING(absent->nvrtcVersion(&major, &minor))",
        "error_strings_never_start_a_load": 'strstr(text, "DYNRTC_DEBUG=1")',
        "statuses_and_version_have_names": "same(dynrtc_version(), version)",
    }
    # One case poses as a later release's program, and puts 1 into the member that is now the pointer `cache`.
    assert w.run(program, "options_can_shrink_and_grow", "/cuda", status=None).status != 0
    for case in cases_in(version, "api", "describe", "options_can_shrink_and_grow"):
        output = w.run(program, case, "/cuda", status=None)
        assert (output.status, output.err) == (0, "") or changed[case] in output.err


@cases(VERSIONS)
def test_compile_api(w, version):
    for release in ("12.9", "13.5"):
        w.real(f"/{release}", release)
    program = released(w, version, "compile_api")
    paths = {"what_the_release_lacks_is_named": "/12.9", "without_libraries_the_log_explains": ""}
    for case in cases_in(version, "compile_api", "all_steps", "the_locale_is_kept"):
        output = w.run(program, case, DYNRTC_PATH=paths.get(case, "/13.5"))
        assert "failed" not in output.err


@in_each_version({"job": ("job", "link", "pack"), "every_call": ("every_call", "/work")})
def test_output_is_as_on_the_released_library(w, version, name, *arguments):
    w.real("/cuda", "13.5")
    w.folder("/work")
    program = released(w, version, name)
    today = w.run(program, *arguments, DYNRTC_PATH="/cuda")
    w.add(INSTALLED_CORE, released_build(version, "shared") / "src" / CORE)
    before = w.run(program, *arguments, DYNRTC_PATH="/cuda")
    assert today.out
    assert (today.out, today.err) == (before.out, before.err)


@cases(VERSIONS)
def test_probe(w, version):
    w.pip("/site", "12.9")
    w.pip("/site", "13.5")
    script = "path /site max 12990 require 7 open pack nvrtc nvjitlink nvfatbin candidates"
    output = w.probe(script, program=released(w, version, "probe"))
    assert (output["compile"], output["link"], output["pack"], output.err) == ("0", "0", "0", "")
    for key in ALL:
        chosen = [(each["path"], each["version"]) for each in output.candidates(key) if each["chosen"] == "1"]
        assert chosen == [(output[f"{key}.path"], "12090")]


@cases(VERSIONS)
def test_threads(w, version):
    for release in ("12.9", "13.5"):
        w.real(f"/{release}", release)
    program = released(w, version, "threads")
    first_calls = w.run(program, "first_calls", "/12.9")
    assert first_calls["version"] == "12090"
    outputs = w.run(program, "side_by_side", "/12.9", "/13.5").all("output")
    assert [output.partition(":")[0] for output in outputs[:2]] == ["12090", "13050"]
    assert outputs == outputs[:2] * 3


@cases(VERSIONS)
def test_driver(w, version):
    program = released(w, version, "driver_user")
    assert w.run(program, "start")["init"] == NOT_FOUND  # its wrappers are linked into it
    driver = w.put("/driver", gpu_driver(12080, 80))
    output = w.run(program, "start", LD_LIBRARY_PATH="/driver")
    assert (output["init"], output["graph"], output["path"]) == ("0", NO_FUNCTION, driver)
    for case in ("belongs_to_no_toolkit", "a_failure_stands_until_a_configure"):
        assert w.run(program, case, driver).err == ""
    for case in ("race", "keeps_errno_and_defers_a_cancellation"):
        assert w.run(program, case, LD_LIBRARY_PATH="/driver").err == ""


@cases(VERSIONS)
def test_a_program_linked_through_a_majors_folder_needs_a_relink_or_the_variable(w, version):
    """The changelog has the step."""
    program = released(w, version, "switched")
    for folder, release in (("/own", "12.6"), ("/usr/lib", "12.9"), ("/newer", "13.0")):
        w.put(folder, [file for key in ALL for file in strict_fake(key, release)])
    assert w.run(program, "sm", 80, LD_LIBRARY_PATH="/newer").all("used")[0].startswith("/newer/")
    used = w.run(program, "sm", 80, LD_LIBRARY_PATH="/newer", DYNRTC_CUDA_VERSION="12").all("used")
    assert used == [f"/own/{file.name}" for key in ALL for file in strict_fake(key, "12.6")]


@in_each_version(
    {
        "demo": ("demo", 77, "Packed it into a fatbin"),
        "unchanged": ("unchanged", 1, ".entry twice("),
        "fallback": ("fallback", 0, "Using the GPU, with NVRTC 13.5."),
        "two_releases": ("two_releases", 1, "bytes from NVRTC 12.9"),
    }
)
def test_example(w, version, name, status_without_cuda, expected):
    program = released(w, version, f"example-{name}")
    w.run(program, status=status_without_cuda)
    w.pip("/site", "12.9", ["nvrtc"])
    w.pip("/site", "13.5")
    w.put("/usr/lib", gpu_driver(13050, 90))
    output = w.run(program, CUDA_PATH="/site")
    assert expected in output.out
