"""switch.cmake under each generation of CMake, beside the same project linked with NVIDIA's libraries."""

import re
import shutil
import sys

from generator.wheels import cache_folder
from harness import (
    ALL,
    COMPAT,
    CONFIG,
    LINUX,
    SOURCE,
    cases,
    install_tool,
    needed,
    once,
    plain_build,
    sh,
    tool,
)
from harness.fakes import shared_library, strict_fake
from harness.switching import SWITCHED
from harness.world import Output

SYSTEMS = LINUX
NEWEST_CMAKE = "4.5.2"
VERSIONS = {"3_21": "3.21.4", "3_25": "3.25.2", "3_28": "3.28.4", "3_31": "3.31.6", "newest": NEWEST_CMAKE}
SHARED_CASES = {f"{name}.shared": (VERSIONS[name], "shared") for name in ("3_21", "newest")}
PROGRAMS = ("targets", "bare_names", "own", "imported", "through_library")


def cmake_from_pypi(version):
    def make(folder):
        install_tool(sys.executable, "--upgrade", "--target", folder, f"cmake=={version}")

    return once(cache_folder() / f"cmake=={version}", make) / "cmake" / "data" / "bin" / "cmake"


def install(w, kind):
    sh(CONFIG["cmake"], "--install", plain_build(kind), "--prefix", w.host("/first"))
    return w.host("/first")


def switch(prefix):
    return f"-DCMAKE_PROJECT_INCLUDE={prefix}/lib/cmake/dynrtc/switch.cmake"


def toolkit(w, folder, release):
    for key in ALL:
        w.put(f"{folder}/lib", strict_fake(key, release))
    for file in list(w.host(f"{folder}/lib").iterdir()):
        w.link(f"{folder}/lib/{file.name.partition('.so')[0]}.so", file.name)
    w.put(f"{folder}/lib", [shared_library("libcudart.so", "")])
    w.put(f"{folder}/lib/stubs", [shared_library("libcuda.so", "int cuInit;", soname="libcuda.so.1")])
    for header in ("cuda_runtime.h", "cublas_v2.h"):
        w.write(f"{folder}/include/{header}", "")
    w.write(f"{folder}/version.txt", f"CUDA Version {release}.0")
    w.folder(f"{folder}/bin")
    return w.host(folder)


def configure(w, cmake, *flags, source="switched", check=True):
    tool("ninja")
    linker_flags = "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed"
    folders = ["-S", SOURCE / "tests" / "consumers" / source, "-B", w.host("/out")]
    return sh(cmake, *folders, "-GNinja", f"-DCUDAToolkit_ROOT={w.host('/cuda')}", linker_flags, *flags, check=check)


def inputs(w):
    """The program's code, and a library to link on each side of NVIDIA's."""
    sh(CONFIG["cc"], "-c", "-fPIC", f"-I{COMPAT}", SWITCHED, "-o", w.host("/app.o"))
    for name in ("before", "after"):
        w.put(f"/{name}", [shared_library(f"lib{name}.so", "")])
    before, after = w.host("/before/libbefore.so"), w.host("/after/libafter.so")
    return [f"-DOBJECT={w.host('/app.o')}", f"-DBEFORE={before}", f"-DAFTER={after}"]


def runpath(program):
    """Without the padding that leaves room for the installed one."""
    found = re.search(r"\(RUNPATH\).*\[(.*)\]", sh("readelf", "-d", program))
    return [folder for folder in found[1].split(":") if folder] if found else []


def nvidias(program):
    return [name for name in needed(program) if name.startswith(("libnv", "libcuda"))]


def loaded(program, **env):
    output = Output(0, sh(program, "sm", "80", env=env), "")
    return sorted(output.all("file")), output.all("used")


def build(w, cmake):
    sh(cmake, "--build", w.host("/out"))
    shutil.rmtree(w.host("/installed"), ignore_errors=True)
    sh(cmake, "--install", w.host("/out"), "--prefix", w.host("/installed"))
    return [w.host(f"/{tree}/bin/{name}") for tree in ("out", "installed") for name in PROGRAMS]


@cases({**{f"{name}.static": (version, "static") for name, version in VERSIONS.items()}, **SHARED_CASES})
def test_as_if_linked_directly(w, version, kind):
    """One build folder: direct, then switched, then with the prefix moved, then direct again."""
    cmake, prefix = cmake_from_pypi(version), install(w, kind)
    toolkit(w, "/cuda", "12.9")
    driver = w.host(w.add("/driver/libcuda.so.1", w.host("/cuda/lib/stubs/libcuda.so")))
    configure(w, cmake, *inputs(w))
    programs = build(w, cmake)
    direct = {each: (runpath(each), loaded(each, LD_LIBRARY_PATH=driver.parent), nvidias(each)) for each in programs}
    assert all(str(w.host("/cuda/lib")) in folders and files[0] and names for folders, files, names in direct.values())

    for place in ("/first", "/moved here"):
        prefix = prefix.rename(w.host(place))
        assert "Warning" not in configure(w, cmake, switch(prefix))
        for program in build(w, cmake):
            folders, files, _ = direct[program]
            assert not nvidias(program)
            assert runpath(program) == folders
            assert loaded(program) == files

    configure(w, cmake, "-UCMAKE_PROJECT_INCLUDE")
    assert all(nvidias(program) == direct[program][2] for program in build(w, cmake))


@cases({"12": ("12.9", ()), "chosen": ("13.0", ("-DDYNRTC_CUDA_MAJOR=13",))})
def test_prefers_the_toolkits_major(w, release, flags):
    """In a new build folder, and with no RUNPATH to lead the program to its toolkit."""
    folders = {"13.0": toolkit(w, "/other", "13.0") / "lib", "12.9": toolkit(w, "/cuda", "12.9") / "lib"}
    configure(w, CONFIG["cmake"], *inputs(w), switch(install(w, "static")), "-DCMAKE_SKIP_RPATH=ON", *flags)
    path = ":".join(map(str, [*folders.values(), w.host("/before"), w.host("/after")]))
    for program in build(w, CONFIG["cmake"]):
        files, _ = loaded(program, LD_LIBRARY_PATH=path)
        assert {file.rpartition("/")[0] for file in files} == {str(folders[release])}


def test_what_a_switched_project_exports(w):
    """A user of its installed library, who does not switch, links NVIDIA's libraries."""
    toolkit(w, "/cuda", "12.9")
    configure(w, CONFIG["cmake"], *inputs(w), switch(install(w, "shared")))
    build(w, CONFIG["cmake"])
    shutil.rmtree(w.host("/out"))
    configure(w, CONFIG["cmake"], f"-DEXPORTED={w.host('/installed/lib/cmake/library.cmake')}", source="exported")
    sh(CONFIG["cmake"], "--build", w.host("/out"))
    assert {"libnvrtc.so.12", "libnvJitLink.so.12", "libnvfatbin.so.12"} <= set(needed(w.host("/out/app")))


def test_a_major_that_has_no_folder(w):
    toolkit(w, "/cuda", "13.0")
    prefix = install(w, "static")
    shutil.rmtree(prefix / "lib" / "dynrtc" / "cuda13")
    output = " ".join(configure(w, CONFIG["cmake"], *inputs(w), switch(prefix), check=False).split())
    assert "no stand-ins for CUDA 13" in output
    assert "has 11, 12." in output
    assert "Configuring incomplete" in output


def test_a_project_with_nothing_to_switch(w):
    w.write("/project/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(app NONE)\n")
    output = configure(w, CONFIG["cmake"], switch(install(w, "static")), source=w.host("/project"))
    assert "nothing was switched" in " ".join(output.split())


def small_project(w, commands):
    """Configures and switches a program that calls NVRTC, and returns what CMake printed."""
    toolkit(w, "/cuda", "13.0")
    w.write("/project/app.c", "int nvrtcVersion(int *, int *);\nint main(void) { return nvrtcVersion(0, 0); }\n")
    start = "cmake_minimum_required(VERSION 3.21)\nproject(app C)\nadd_executable(app app.c)\n"
    w.write("/project/CMakeLists.txt", f"{start}{commands}\n")
    return " ".join(configure(w, CONFIG["cmake"], switch(install(w, "static")), source=w.host("/project")).split())


def test_libraries_by_file_name(w):
    names = "-l:libnvrtc.so.13 -l:libnvJitLink.so -l:libcuda.so.1"
    output = small_project(w, f"target_link_libraries(app -L{w.host('/cuda/lib')} {names})")
    assert "cuda13 in place of" in output and "still links" not in output
    sh(CONFIG["cmake"], "--build", w.host("/out"))
    assert not nvidias(w.host("/out/app"))


@cases({"name": "nvrtc.lib", "backslashes": r"[[C:\CUDA\lib\x64\nvrtc.lib]]"})
def test_windows_spellings(w, item):
    """Only configured, as if on Windows."""
    settings = "set(CMAKE_HOST_WIN32 ON)\nset(WIN32 ON)\nset(DYNRTC_CUDA_MAJOR 13)\n"
    output = small_project(w, f"{settings}target_link_libraries(app {item})")
    assert "cuda13 in place of" in output and "still links" not in output
    assert "x64" not in w.host("/out/build.ninja").read_text()


@cases(
    {
        "among_flags": 'target_link_libraries(app "-Wl,--as-needed -l:libnvrtc.so.13")',
        "link_option": "target_link_options(app PRIVATE /cuda/lib/libnvrtc.so)",
        "variable": "set(CMAKE_EXE_LINKER_FLAGS -l:libnvrtc.so.13)",
    }
)
def test_a_library_that_cannot_be_switched_is_reported(w, command):
    output = small_project(w, command)
    assert "still links NVIDIA's library" in output and "in place of" not in output
