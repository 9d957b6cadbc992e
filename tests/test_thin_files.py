"""The files of thin/, as people copy them, and the README's commands."""

import os
import re
import shlex
import shutil
import sys

from harness import CONFIG, INCLUDE, LINUX, SOURCE, STRICT, cases, needed, sh, single_files, tool
from harness.fakes import gpu_driver
from harness.toolchains import OWN_GLIBC, compiler_for, use_glibc, zig
from test_adoption import copy_source
from test_cmake_switch import NEWEST_CMAKE, cmake_from_pypi

SYSTEMS = LINUX
FILES = ["dynrtc_thin.c", "dynrtc_cuda.c"]
WARNINGS = [*STRICT, "-Wconversion", "-Wcast-qual", "-Wmissing-prototypes"]
OPTIMISED_WARNINGS = ["-O2", "-Wshadow", "-Wnull-dereference"]
APP = """#include <stdio.h>
    int nvrtcVersion(int *, int *), cuInit(unsigned), cuCtxSynchronize(void);
    int main(void) { int major, minor; nvrtcVersion(&major, &minor);
        printf("%d %d %d", major, cuInit(0), cuCtxSynchronize()); }"""
README = (SOURCE / "README.md").read_text()


def copied(w):
    return shutil.copytree(SOURCE / "thin", w.host("/copy"))


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", README)


def test_the_full_library_follows_an_edit_of_the_thin_file(w):
    source = copy_source(w.host("/dynrtc"))
    sync = [sys.executable, "-B", source / "tools" / "generate.py", "sync"]
    assert sh(*sync) == "", "the generated files are stale"
    thin = source / "thin" / FILES[0]
    thin.write_text(thin.read_text().replace("one jump through", "a single jump through"))
    assert sh(*sync).split()[1::2] == ["thin/dynrtc_cuda.c", "src/generated/thin/wrappers.h"]


def test_it_is_short_and_includes_each_header_once(w):
    text = (SOURCE / "thin" / FILES[0]).read_text()
    includes = re.findall(r"(?m)^#include .*", text)
    assert len(text.splitlines()) <= 850
    assert len(includes) == len(set(includes))


def test_meson_has_the_same_version(w):
    version = re.match(r"/\* dynrtc ([\d.]+),", (SOURCE / "thin" / FILES[0]).read_text())[1]
    assert f"version: '{version}'" in (SOURCE / "meson.build").read_text()


@cases(["gcc", "clang", "x86_64-w64-mingw32-gcc"])
def test_no_warning_and_no_header(w, compiler):
    assert sh(tool(compiler), "-fsyntax-only", *WARNINGS, *FILES, cwd=copied(w)) == ""
    assert sh(compiler, "-c", *WARNINGS, *OPTIMISED_WARNINGS, *FILES, cwd=w.host("/copy")) == ""
    sources = [file for file in SOURCE.glob("src/**/*.c") if file.name != "mark.c"]
    assert sh(compiler, "-fsyntax-only", *WARNINGS, f"-I{INCLUDE}", *sources) == ""


@cases(FILES)
def test_it_holds_nothing_of_other_builds(w, name):
    text = (SOURCE / "thin" / name).read_text()
    assert not re.findall(
        r"#ifndef \w+_H\b|#include (\"|<dynrtc)|WHEEL|BUILDING_SHARED|SINGLE_FILE|DYNRTC_DEBUG|\.cmake", text
    )
    assert len(re.findall(r"\(void\)\w", text)) < 10
    macros = set(re.findall(r"(?m)^#ifn?def (DYNRTC_\w+)", text))
    assert macros == set(re.findall(r"-D(DYNRTC_\w+)", text[: text.index("*/")]))


@cases(
    {
        "c++": (["-xc++"], "C compiler"),
        "iso_volatile": (["-D_ISO_VOLATILE"], "/volatile:ms"),
        "after_a_system_header": (["-include", "stdio.h"], "Put this file first"),
        "a_release_for_a_major": (["-DDYNRTC_MAJORS=12040"], "takes CUDA majors"),
        "a_later_one_is_no_major": (["-DDYNRTC_MAJORS=13,12040"], "takes CUDA majors"),
        "majors_without_a_value": (["-DDYNRTC_MAJORS"], "takes CUDA majors"),
        "empty_majors": (["-DDYNRTC_MAJORS="], "takes CUDA majors"),
        "a_word_for_a_switch": (["-DDYNRTC_VENDOR_STATUSES=OFF"], "OFF"),
    }
)
def test_the_first_error_names_the_cause(w, flags, cause):
    for name in (FILES[0], "dynrtc.c"):
        errors = re.findall(r": error: (.*)", sh("gcc", "-fsyntax-only", *flags, single_files() / name, check=False))
        assert cause in errors[0]


@cases({f"{name}.{order}": (name, order) for name in (FILES[0], "dynrtc.c") for order in ("first", "second")})
def test_a_unity_build_with_the_drivers_file(w, name, order):
    names = [name, FILES[1]][:: 1 if order == "first" else -1]
    w.write("/unity.c", "".join(f'#include "{single_files() / each}"\n' for each in names))
    w.write("/app.c", APP)
    assert sh("gcc", *STRICT, "-Wshadow", w.host("/unity.c"), w.host("/app.c"), "-o", w.host("/app")) == ""
    w.fake("/cuda", "12.4"), w.put("/cuda", gpu_driver(12040))
    assert w.run(w.host("/app"), LD_LIBRARY_PATH="/cuda").out == "12 0 1002"


def test_the_drivers_file_may_follow_a_system_header(w):
    assert sh("gcc", "-fsyntax-only", *WARNINGS, "-include", "stdio.h", SOURCE / "thin" / FILES[1]) == ""


def test_headers_may_follow_it_in_a_unity_build(w):
    w.write("/unity.c", f'#include "{SOURCE}/thin/dynrtc_thin.c"\n#include "{SOURCE}/examples/hello.c"\n')
    sh("gcc", *STRICT, f"-I{INCLUDE}/dynrtc/compat", w.host("/unity.c"), "-o", w.host("/app"))
    assert "without CUDA" in w.run(w.host("/app")).out


@cases(["aarch64-macos", "x86_64-freebsd", "x86_64-netbsd"])
def test_it_links_for(w, target):
    line = [SOURCE / "examples" / "fallback.c", *FILES, f"-I{INCLUDE}", f"-I{INCLUDE}/dynrtc/cuda13", "-o", "app"]
    zig("-target", target, *WARNINGS, *(["-c", FILES[0]] if "bsd" in target else line), cwd=copied(w))


def test_on_another_system_it_reports_no_cuda(w):
    """With Linux's own macro taken away, the code is that of macOS, the BSDs and Cygwin."""
    headers = [f"-I{INCLUDE}", f"-I{INCLUDE}/dynrtc/cuda13"]
    line = ["-U__linux__", *WARNINGS, *headers, SOURCE / "examples" / "fallback.c", *FILES]
    sh("gcc", *line, "-o", w.host("/app"), cwd=copied(w))
    w.fake("/cuda", "13.0")
    output = w.run(w.host("/app"), LD_LIBRARY_PATH="/cuda")
    assert output.out == "Using the CPU.\n"
    assert "no libraries for this operating system" in output.err


@cases(["dynrtc_thin.c", "dynrtc.c"])
def test_the_macros(w, name):
    w.fake("/first", "13.0"), w.fake("/second", "12.4")
    w.put("/first", gpu_driver(13000))
    w.write("/app.c", APP)
    sh("gcc", "-c", w.host("/app.c"), SOURCE / "thin" / FILES[1], cwd=w.root)
    for macros, expected in (
        ([], "13 0 1002"),
        (["-DDYNRTC_MAJORS=12,13", "-DDYNRTC_VENDOR_STATUSES"], "12 0 801"),
        (["-DDYNRTC_VENDOR_STATUSES="], "13 0 801"),
        (["-DDYNRTC_VENDOR_STATUSES=0", "-DDYNRTC_NO_WRAPPERS=0"], "13 0 1002"),
    ):
        sh("gcc", *macros, "app.o", "dynrtc_cuda.o", single_files() / name, "-o", "app", cwd=w.root)
        assert w.run(w.host("/app"), LD_LIBRARY_PATH="/first:/second").out == expected


@cases(["2.28", OWN_GLIBC])
def test_the_readmes_first_command(w, glibc):
    build, run = blocks("sh")[0].splitlines()
    clone = copy_source(w.host("/dynrtc"))
    assert sh("sh", "-ec", f'cc() {{ {shlex.join(map(str, compiler_for(glibc)))} "$@"; }}; {build}', cwd=clone) == ""
    assert not [name for name in needed(clone / run) if "nv" in name]
    use_glibc(w, glibc)
    assert w.run(clone / run).out.startswith("Carrying on without CUDA. No usable NVRTC")
    w.real("/cuda", "12.9", ["nvrtc"])
    assert re.match(r"Compiled the kernel to \d{3} bytes", w.run(clone / run, LD_LIBRARY_PATH="/cuda").out)


@cases(["3.21.4", NEWEST_CMAKE])
def test_the_readmes_cmake_project(w, version):
    cmake = cmake_from_pypi(version)
    copy_source(w.host("/project/dynrtc"))
    w.write("/project/app.c", blocks("c")[0])
    w.write("/project/CMakeLists.txt", blocks("cmake")[0])
    sh(cmake, "-B", "out", cwd=w.host("/project"))
    sh(cmake, "--build", "out", cwd=w.host("/project"))
    assert w.run(w.host("/project/out/app")).out == "The CPU says 1024.\n"


@cases(["2.28", OWN_GLIBC])
def test_the_readmes_plain_build(w, glibc):
    """With no network. On the older glibc, its own loader runs the programs."""
    clone, cc = copy_source(w.host("/dynrtc")), compiler_for(glibc)
    env = {**os.environ, "CC": shlex.join(map(str, cc)), "CFLAGS": "-O0", "PIP_NO_INDEX": "1"}
    if glibc != OWN_GLIBC:
        lib = f"{cc[1].removeprefix('--sysroot=')}/lib64"
        env["LDFLAGS"] = f"-Wl,--dynamic-linker={lib}/ld-linux-x86-64.so.2,--disable-new-dtags,-rpath,{lib}"
    assert "100% tests passed, 0 tests failed out of 2" in sh("sh", "-ec", blocks("sh")[1], cwd=clone, env=env)
    assert os.path.basename(sys.executable) not in (clone / "build" / "CMakeCache.txt").read_text()
    sh(CONFIG["cmake"], "-B", "bare", "-DBUILD_TESTING=OFF", cwd=clone)
    assert not (clone / "bare" / "tests").exists()


def test_the_readmes_test_command_names_the_glibc_that_it_needs(w):
    env = {**os.environ, "CC": shlex.join(map(str, compiler_for("2.28"))), "PIP_NO_INDEX": "1"}
    command = blocks("sh")[2].splitlines()[1].replace("cmake", CONFIG["cmake"], 1)
    output = sh("sh", "-c", command, cwd=copy_source(w.host("/dynrtc")), env=env, check=False)
    assert "need glibc 2.36 or newer" in output and "wheels" not in output
