"""check.py NAME [static|dll] runs one test of the MSVC ABI. CTest starts it in the folder that holds config.txt."""

import ctypes
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE, BUILT = Path(__file__).resolve().parent, Path.cwd()
SOURCE = HERE.parents[1]
CONFIG = dict(line.split("=", 1) for line in (BUILT / "config.txt").read_text().splitlines())
CMAKE, LLVM = CONFIG["cmake"], Path(CONFIG["cc"]).parent
COMPILE = [CONFIG["cc"], *shlex.split(CONFIG["system_flags"]), *shlex.split(CONFIG["cflags"]), "/WX"]
WINE = {"WINEPREFIX": str(BUILT / "wine"), "WINEDEBUG": "-all", "PATH": os.defpath}
WHEELS = CONFIG["wheels"].split(";")
CONSUMER = HERE / "consumer.c"
FORWARDED = " ".join(["123456789ab 2 3 4 5 42"] * 2)
OWN_ARCHIVES = {"static": "dynrtc", "dll": "dynrtc_wrappers dynrtc_core"}


def sh(*command, fails=False, **options):
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as file:  # Wine's services would hold a pipe open
        status = subprocess.run(words, stdout=file, stderr=file, **options).returncode
        file.seek(0)
        output = file.read()
    assert bool(status) == fails, f"{shlex.join(words)}\n{output}"
    return output


def windows_list(folders):
    return ";".join("Z:" + str(folder).replace("/", "\\") for folder in folders)


def run(kind, program, *folders, fails=False):
    """The folders are on PATH, and so is dynrtc's DLL."""
    subprocess.run(["wineserver", "--persistent=10"], env=WINE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    env = {**WINE, "WINEPATH": windows_list([BUILT / kind / "bin", *folders])}
    return sh("wine", program, env=env, fails=fails).strip()


def cuda_folders():
    """Of 11, 12 and 13."""
    return sorted({file.parent for wheel in WHEELS for file in Path(wheel).rglob("*.dll")})


def link(kind, source, folder, libraries, *macros, runtime="/MT"):
    """The linker can find only the program's own C runtime, so it fails if an archive names another."""
    scratch = Path(tempfile.mkdtemp(dir="."))
    for name in ({"/MT": "libcmt", "/MD": "msvcrt"}[runtime], "oldnames"):
        (scratch / f"{name}.lib").write_text("!<arch>\n")
    include = BUILT / kind / "include"
    flags = [runtime, f"-I{include}", f"-I{include}/dynrtc/compat", *(f"-D{macro}" for macro in macros)]
    sh(*COMPILE, *flags, "/c", f"/Fo{scratch}/main.obj", "--", source)
    system = [word for word in shlex.split(CONFIG["link"]) if word != "/nodefaultlib"]
    inputs = [f"/libpath:{BUILT / kind / 'lib' / each}" for each in (folder, ".")]
    inputs += [f"{name}.lib" for name in libraries.split()]
    sh(LLVM / "lld-link", "main.obj", *inputs, *system, "/opt:ref", "/subsystem:console", cwd=scratch)
    return scratch.resolve() / "main.exe"


def marked_major(program):
    marks = re.findall(rb"\x07\0\0\0\x04\0\0\0\x01\0\0\0dynrtc\0\0([^\0])", program.read_bytes())
    return [ord(mark) for mark in marks]


def wine_starts():
    sh("wine", "wineboot", "--init", env=WINE)
    sh("wineserver", "--wait", env=WINE)
    shutil.copy(BUILT / "driver" / "nvcuda.dll", BUILT / "wine" / "drive_c" / "windows" / "system32")


def release_installs(kind):
    """With no build type named: the preset's own build, and a DLL build with a multi-config generator."""
    build = Path(CONFIG["build"])
    if kind == "dll":
        build = BUILT / "dll-build"
        flags = [f"-DCMAKE_C_FLAGS={CONFIG['cflags']} /WX", "-DBUILD_SHARED_LIBS=ON"]
        sh(CMAKE, "-S", SOURCE, "-B", build, "-G", "Ninja Multi-Config", "--toolchain", CONFIG["toolchain"], *flags)
        sh(CMAKE, "--build", build)
    shutil.rmtree(BUILT / kind, ignore_errors=True)
    assert 'configuration: "Release"' in sh(CMAKE, "--install", build, "--prefix", BUILT / kind)


def real_compile_and_link(kind):
    program = link(kind, SOURCE / "examples" / "demo.c", "dynrtc/cuda12", "nvrtc nvJitLink nvfatbin")
    output = run(kind, program, *cuda_folders())
    assert output.count(" 12.9 ") == 3 and "Packed it into a fatbin" in output, output
    output = run(kind, BUILT / kind / "bin" / "dynrtc-doctor.exe", *cuda_folders(), fails=True)  # there is no GPU
    assert re.search(r"(?m)^pack +ok", output), output


def either_runtime(kind):
    for runtime in ("/MT", "/MD"):
        for folder, libraries in ((".", f"dynrtc_cuda {OWN_ARCHIVES[kind]}"), ("dynrtc/cuda13", "cuda nvrtc")):
            program = link(kind, CONSUMER, folder, libraries, "NVRTC", "DRIVER", runtime=runtime)
            assert run(kind, program, *cuda_folders()) == f"13 {FORWARDED}"


def stand_ins_prefer_their_major(kind):
    for folder, libraries, calls, expected in (
        ("cuda11", "nvrtc", "NVRTC", "11"),
        ("cuda12", "nvrtc", "OWN_API", "12"),
        ("cuda12", "cuda", "OWN_API", "12"),
        ("cuda12", "nvJitLink", "NVJITLINK", "12"),
        ("cuda12", "nvfatbin", "NVFATBIN", "12"),
        ("cuda12", "cuda", "DRIVER", FORWARDED),
        (
            "cuda12",
            "nvfatbin cuda nvrtc nvJitLink",
            "NVRTC NVJITLINK NVFATBIN OWN_API DRIVER",
            f"12 12 12 12 {FORWARDED}",
        ),
        ("cuda13", "nvrtc", "NVRTC", "13"),
    ):
        program = link(kind, CONSUMER, f"dynrtc/{folder}", libraries, *calls.split())
        found = run(kind, program, *cuda_folders()), marked_major(program)
        assert found == (expected, [int(folder[-2:])]), (folder, libraries, calls, found)


def driver_calls_are_forwarded(kind):
    """Through a stand-in that comes after dynrtc's own archives. The DLL then serves, and knows no major: installing.md
    warns of that order."""
    program = link(kind, CONSUMER, "dynrtc/cuda12", f"{OWN_ARCHIVES[kind]} cuda", "OWN_API", "DRIVER")
    output = run(kind, program, *cuda_folders())
    assert output == f"{13 if kind == 'dll' else 12} {FORWARDED}", output


def driver_leaves_a_static_nvrtc(kind):
    Path("static.c").write_text("int nvrtcVersion(int *major, int *minor) { *major = *minor = 7; return 0; }\n")
    sh(*COMPILE, "/Zl", "/c", "static.c")
    sh(LLVM / "lld-link", "/lib", "/out:nvrtc_static.lib", "static.obj")
    program = link(kind, CONSUMER, "dynrtc/cuda12", "cuda ../nvrtc_static", "NVRTC", "DRIVER")
    output = run(kind, program, *cuda_folders())
    assert output == f"7 {FORWARDED}", output


def dllimport_finds_its_pointers(kind):
    Path("imports.c").write_text("""#include <stdio.h>
        __declspec(dllimport) int nvrtcVersion(int *, int *);
        __declspec(dllimport) int cuMemsetD2D8_v2(unsigned long long, size_t, unsigned char, size_t, size_t);
        int main(void) { int major, minor; nvrtcVersion(&major, &minor); printf("%d ", major); fflush(stdout);
            printf("%d", cuMemsetD2D8_v2(0x123456789abULL, 2, 3, 4, 5)); return 0; }\n""")  # fmt: skip
    output = run(kind, link(kind, "imports.c", "dynrtc/cuda12", "nvrtc cuda"), *cuda_folders())
    assert output == "12 123456789ab 2 3 4 5 42", output


def thin_edition():
    """From the installed sources."""
    prefix, objects = BUILT / "static", []
    for name in ("dynrtc_thin", "dynrtc_cuda"):
        flags = ["/Zl", "-DDYNRTC_MAJORS=12", f"-I{prefix / 'include'}"]
        sh(*COMPILE, *flags, "/c", f"/Fo{name}.obj", "--", prefix / "share" / "dynrtc" / f"{name}.c")
        objects.append(f"{name}.obj")
    sh(LLVM / "lld-link", "/lib", "/out:thin.lib", *objects)
    program = link("static", CONSUMER, Path.cwd(), "thin", "NVRTC", "NVJITLINK", "NVFATBIN", "OWN_API", "DRIVER")
    assert run("static", program, *cuda_folders()) == f"12 12 12 12 {FORWARDED}"
    assert run("static", program) == f"0 0 0 0 {FORWARDED}"


def single_files():
    sh(CMAKE, "-DOUTPUT=.", "-P", SOURCE / "cmake" / "SingleFile.cmake")
    sh(*COMPILE, "/Zs", "/std:c11", "dynrtc.c")
    as_cl_does = "/clang:-std=gnu99", "-U__STDC_VERSION__", "-Wno-builtin-macro-redefined"  # without /std
    assert "Compile it with /std:c11" in sh(*COMPILE, "/Zs", *as_cl_does, "dynrtc.c", fails=True)
    sh(*COMPILE, "/Zs", *as_cl_does, "dynrtc_thin.c", "dynrtc_cuda.c")


def arm64_has_barriers():
    source, flags = SOURCE / "src" / "binding" / "nvrtc.c", ["--target=aarch64-pc-windows-msvc", "/O2"]
    sh(*COMPILE, *flags, f"-I{SOURCE / 'include'}", "/c", "/Fanvrtc.s", "--", source)
    for function, instruction in (("nvrtcVersion", "ldar"), ("first_nvrtcVersion", "stlr")):
        body = re.search(rf"(?ms)^{function}:.*?End function", Path("nvrtc.s").read_text())[0]
        assert f"\t{instruction}\t" in body, body


if __name__ == "__main__":
    if not __debug__:
        sys.exit("Python is ignoring assert, so no test could fail. Unset PYTHONOPTIMIZE.")
    ctypes.CDLL(None).personality(0x40000)  # no random addresses, or the heap may lie where Wine must map its data
    with tempfile.TemporaryDirectory(dir=BUILT) as own_folder:
        os.chdir(own_folder)
        globals()[sys.argv[1]](*sys.argv[2:])
