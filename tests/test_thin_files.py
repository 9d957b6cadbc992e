"""The files of thin/, as people copy them, and the README's commands."""

import os
import re
import shlex
import shutil
import sys

from harness import CONFIG, INCLUDE, LINUX, SOURCE, STRICT, cases, needed, sh, single_files, tool
from harness.toolchains import OWN_GLIBC, compiler_for, use_glibc, zig
from test_adoption import copy_source

SYSTEMS = LINUX
FILES = ["dynrtc_thin.c", "dynrtc_cuda.c"]
WARNINGS = [*STRICT, "-Wconversion", "-Wcast-qual", "-Wmissing-prototypes"]
README = (SOURCE / "README.md").read_text()


def copied(w):
    return shutil.copytree(SOURCE / "thin", w.host("/copy"))


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", README)


def test_a_stale_file_is_noticed(w):
    source = copy_source(w.host("/dynrtc"))
    check = [CONFIG["cmake"], "-DCHECK=ON", "-P", source / "cmake" / "SingleFile.cmake"]
    sh(*check)
    with (source / "src" / "binding" / "bind.c").open("a") as file:
        file.write("int added;\n")
    assert "thin/dynrtc_thin.c is stale" in sh(*check, check=False)


@cases(["gcc", "clang", "x86_64-w64-mingw32-gcc"])
def test_no_warning_and_no_header(w, compiler):
    assert sh(tool(compiler), "-fsyntax-only", *WARNINGS, *FILES, cwd=copied(w)) == ""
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
        "gnu89": (["-std=gnu89"], "-std=c11"),
        "c++": (["-xc++"], "C compiler"),
        "iso_volatile": (["-D_ISO_VOLATILE"], "/volatile:ms"),
        "after_a_system_header": (["-include", "stdio.h"], "on its own"),
        "after_dynrtcs_header": (["-D_GNU_SOURCE", "-include", INCLUDE / "dynrtc" / "dynrtc.h"], "on its own"),
    }
)
def test_it_stops_with_one_error(w, flags, cure):
    for name in FILES:
        errors = re.findall(r": error: (.*)", sh("gcc", "-fsyntax-only", *flags, SOURCE / "thin" / name, check=False))
        assert len(errors) == 1
        assert cure in errors[0]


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
    w.write("/app.c", """#include <stdio.h>
        int nvrtcVersion(int *, int *), cuInit(unsigned);
        int main(void) { int major, minor; nvrtcVersion(&major, &minor);
            printf("%d %d", major, cuInit(0)); }""")  # fmt: skip
    line = [w.host("/app.c"), single_files() / name, SOURCE / "thin" / FILES[1], "-o", w.host("/app")]
    for macros, expected in (([], "13 1001"), (["-DDYNRTC_MAJORS=12,13", "-DDYNRTC_VENDOR_STATUSES"], "12 100")):
        sh("gcc", *macros, *line)
        assert w.run(w.host("/app"), LD_LIBRARY_PATH="/first:/second").out == expected


@cases(["2.28", OWN_GLIBC])
def test_the_readmes_first_command(w, glibc):
    build, run = blocks("sh")[0].splitlines()
    clone = copy_source(w.host("/dynrtc"))
    assert sh("sh", "-ec", f'cc() {{ {shlex.join(map(str, compiler_for(glibc)))} "$@"; }}; {build}', cwd=clone) == ""
    assert not [name for name in needed(clone / run) if "nv" in name]
    use_glibc(w, glibc)
    assert w.run(clone / run).out.startswith("Carrying on without CUDA. DYNRTC_ERROR_LIBRARY_NOT_FOUND")
    w.real("/cuda", "12.9", ["nvrtc"])
    assert re.match(r"Compiled the kernel to \d{3} bytes", w.run(clone / run, LD_LIBRARY_PATH="/cuda").out)


def test_the_readmes_cmake_project(w):
    copy_source(w.host("/project/dynrtc"))
    w.write("/project/app.c", blocks("c")[0])
    w.write("/project/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(app C)\n" + blocks("cmake")[0])
    sh(CONFIG["cmake"], "-B", "out", cwd=w.host("/project"))
    sh(CONFIG["cmake"], "--build", "out", cwd=w.host("/project"))
    assert w.run(w.host("/project/out/app")).out == "The CPU says 1024.\n"


@cases(["2.28", OWN_GLIBC])
def test_the_readmes_plain_build(w, glibc):
    """With no network. On the older glibc, its own loader runs the programs."""
    clone, cc = copy_source(w.host("/dynrtc")), compiler_for(glibc)
    env = {**os.environ, "CC": shlex.join(map(str, cc)), "CFLAGS": "-O0", "PIP_NO_INDEX": "1"}
    if glibc != OWN_GLIBC:
        lib = f"{cc[1].removeprefix('--sysroot=')}/lib64"
        env["LDFLAGS"] = f"-Wl,--dynamic-linker={lib}/ld-linux-x86-64.so.2,--disable-new-dtags,-rpath,{lib}"
    assert "100% tests passed, 0 tests failed out of 3" in sh("sh", "-ec", blocks("sh")[1], cwd=clone, env=env)
    assert os.path.basename(sys.executable) not in (clone / "build" / "CMakeCache.txt").read_text()
    sh(CONFIG["cmake"], "-B", "bare", "-DBUILD_TESTING=OFF", cwd=clone)
    assert not (clone / "bare" / "tests").exists()


def test_the_readmes_test_command_names_the_glibc_that_it_needs(w):
    env = {**os.environ, "CC": shlex.join(map(str, compiler_for("2.28"))), "PIP_NO_INDEX": "1"}
    command = blocks("sh")[2].splitlines()[1].replace("cmake", CONFIG["cmake"], 1)
    output = sh("sh", "-c", command, cwd=copy_source(w.host("/dynrtc")), env=env, check=False)
    assert "need glibc 2.36 or newer" in output and "wheels" not in output
