"""The routes of docs/installing.md that involve another project's build or package, run as printed."""

import os
import re
import shutil

from harness import CONFIG, LINUX, SOURCE, cases, needed, sh, tool
from harness.fakes import gpu_driver, shared_library
from test_adoption import copy_source, installed
from test_cmake_switch import NEWEST_CMAKE, cmake_from_pypi

SYSTEMS = LINUX
CMAKE = CONFIG["cmake"]
PAGE = (SOURCE / "docs" / "installing.md").read_text()
HEAD = "cmake_minimum_required(VERSION 3.21)\nproject(app C)\n"
APP = """#include <stdio.h>
    int nvrtcVersion(int *, int *), cuInit(unsigned);
    int main(void) { int major = 0, minor; nvrtcVersion(&major, &minor); printf("%d %d", major, cuInit(0)); }"""


def block(language, containing):
    return next(text for text in re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGE) if containing in text)


def build(w, folder, lines, *flags):
    w.write(f"{folder}/app.c", APP)
    w.write(f"{folder}/CMakeLists.txt", HEAD + lines.removeprefix(HEAD))
    sh(cmake_from_pypi(NEWEST_CMAKE), "-B", "out", *flags, cwd=w.host(folder))
    sh(cmake_from_pypi(NEWEST_CMAKE), "--build", "out", cwd=w.host(folder))
    return w.host(f"{folder}/out/app")


def check(w, program, expected="12 100", path=""):
    """NVRTC 13 comes first, so only a program that names 12 gets it."""
    w.fake("/13", "13.0"), w.fake("/12", "12.4")
    assert not [name for name in needed(program) if name.startswith(("libnv", "libcuda"))]
    assert w.run(program, LD_LIBRARY_PATH=f"/13:/12{path}").out == expected


def test_the_thin_target_and_its_variables(w):
    copy_source(w.host("/project/dynrtc"))
    app = build(w, "/project", block("cmake", "dynrtc::thin"), "-DDYNRTC_VENDOR_STATUSES=ON")
    check(w, app)
    w.put("/old", [shared_library("libcuda.so.1", "")])
    check(w, app, "12 801", ":/old")


@cases(
    {
        "majors": ("DYNRTC_MAJORS 12", "DYNRTC_MAJORS 13"),
        "vendor_statuses": ("DYNRTC_MAJORS 12", "DYNRTC_VENDOR_STATUSES ON"),
        "no_vendor_statuses": ("DYNRTC_VENDOR_STATUSES ON", "DYNRTC_VENDOR_STATUSES OFF"),
    }
)
def test_a_folder_that_wants_other_thin_settings_is_refused(w, first, setting):
    prefix = f"-DCMAKE_PREFIX_PATH={installed(w, 'static')}"
    w.write("/project/CMakeLists.txt", HEAD + "add_subdirectory(a)\nadd_subdirectory(b)")
    w.write("/project/app.c", APP)
    for second, is_refused in ((first, False), (setting, True)):
        for name, wanted in (("a", first), ("b", second)):
            w.write(f"/project/{name}/CMakeLists.txt", f"""set({wanted})
                find_package(dynrtc REQUIRED)
                add_executable({name} ../app.c)
                add_library({name}_needs INTERFACE)
                target_link_libraries({name}_needs INTERFACE dynrtc::thin)
                target_link_libraries({name} PRIVATE {name}_needs)""")  # fmt: skip
        output = " ".join(sh(CMAKE, "-B", "out", prefix, cwd=w.host("/project"), check=not is_refused).split())
        assert (
            f"b links dynrtc::thin, which is compiled once, and not with the {setting.split()[0]}" in output
        ) == is_refused


@cases(["installed", "subproject"])
def test_two_majors_in_one_target_are_refused(w, how):
    get = f"add_subdirectory({SOURCE} dynrtc)"
    if how == "installed":
        get = f"find_package(dynrtc REQUIRED PATHS {installed(w, 'static')})"
    w.write("/project/app.c", APP)
    for second, is_refused in (("other", False), ("app", True)):
        w.write("/project/CMakeLists.txt", f"""{HEAD}{get}
            add_executable(app app.c)
            add_executable(other app.c)
            target_link_libraries(app PRIVATE dynrtc::cuda12)
            target_link_libraries({second} PRIVATE dynrtc::cuda13)""")  # fmt: skip
        output = sh(CMAKE, "-B", "out", cwd=w.host("/project"), check=not is_refused)
        assert ("INTERFACE_DYNRTC_CUDA_MAJOR" in output) == is_refused


def test_meson_as_a_subproject(w):
    copy_source(w.host("/project/subprojects/dynrtc"))
    w.write("/project/app.c", "#include <cuda.h>\n#include <dynrtc/dynrtc.h>\n" + APP.replace(", cuInit(unsigned)", ""))
    w.write("/project/meson.build", "project('app', 'c')\n" + block("meson", "subproject"))
    sh(tool("meson"), "setup", "out", cwd=w.host("/project"))
    sh("meson", "compile", "-C", "out", cwd=w.host("/project"))
    check(w, w.host("/project/out/app"))


@cases({"makefile": 0, "makefile_without_ldflags": 1, "cmake": 2})
def test_an_unchanged_build_on_the_thin_edition(w, index):
    shutil.copytree(SOURCE / "thin", w.host("/project"))
    w.write("/project/app.c", APP)
    w.link("/nvidia/libnvrtc.so", os.path.basename(w.fake("/nvidia", "12.4")))
    w.link("/nvidia/libcuda.so", os.path.basename(w.put("/nvidia", gpu_driver(12040))))
    libraries = f"-L{w.host('/nvidia')} -lnvrtc -lcuda"
    own_rules = "app: app.o\n\t$(CC) app.o $(LDLIBS) -o app\n"
    w.write("/project/Makefile", f"LDLIBS = {libraries}\n" + (own_rules if index else "app: app.c\n"))
    w.write("/project/CMakeLists.txt", f"{HEAD}add_executable(app app.c)\ntarget_link_libraries(app {libraries})")
    lines = block("sh", "make LDFLAGS").splitlines()
    finish = ["cmake --build build", "mv build/app ."] * (index == 2)
    sh("sh", "-ec", "\n".join([*lines[:2], lines[2 + index], *finish]), cwd=w.host("/project"))
    check(w, w.host("/project/app"))


@cases({"installed_thin": (False, "thin"), "fetched_thin": (True, "thin"), "fetched_cuda12": (True, "cuda12")})
def test_a_static_library_exports_its_own_package(w, is_fetched, target):
    prefix = w.host("/prefix") if is_fetched else installed(w, "static")
    get = (
        f"set(DYNRTC_INSTALL ON)\nadd_subdirectory({SOURCE} dynrtc)" if is_fetched else "find_package(dynrtc REQUIRED)"
    )
    w.write("/library/libConfig.cmake", """include(CMakeFindDependencyMacro)
        set(DYNRTC_MAJORS 12)
        find_dependency(dynrtc)
        include("${CMAKE_CURRENT_LIST_DIR}/lib.cmake")""")  # fmt: skip
    library = f"""{get}
        add_library(lib STATIC app.c)
        target_link_libraries(lib PRIVATE dynrtc::{target})
        install(TARGETS lib EXPORT lib)
        install(EXPORT lib DESTINATION lib/cmake/lib)
        install(FILES libConfig.cmake DESTINATION lib/cmake/lib)"""
    build(w, "/library", library, f"-DCMAKE_PREFIX_PATH={prefix}")
    sh(CMAKE, "--install", w.host("/library/out"), "--prefix", prefix)
    shutil.rmtree(w.host("/library"))
    w.write("/user/empty.c", "")
    user = "find_package(lib REQUIRED)\nadd_executable(app empty.c)\ntarget_link_libraries(app PRIVATE lib)"
    check(w, build(w, "/user", user, f"-DCMAKE_PREFIX_PATH={prefix}"))


def test_a_shared_subproject_installs_its_library(w):
    lines = f"""add_subdirectory({SOURCE} dynrtc)
        add_executable(app app.c)
        target_link_libraries(app PRIVATE dynrtc::cuda12)
        install(TARGETS app)"""
    build(w, "/project", lines, "-DBUILD_SHARED_LIBS=ON")
    sh(CMAKE, "--install", w.host("/project/out"), "--prefix", w.host("/prefix"))
    assert sorted(file.name for file in w.host("/prefix").glob("*/*")) == ["app", "libdynrtc.so.0"]
    check(w, w.host("/prefix/bin/app"), path=":/prefix/lib")


def test_a_shared_project_on_the_thin_edition_installs_its_own_target(w):
    w.write("/project/app.c", APP)
    w.write("/project/CMakeLists.txt", f"""{HEAD}set(DYNRTC_MAJORS 12)
        add_subdirectory({SOURCE} dynrtc)
        add_executable(app app.c)
        target_link_libraries(app PRIVATE dynrtc::thin)
        install(TARGETS app)""")  # fmt: skip
    sh(CMAKE, "-B", "out", "-DBUILD_SHARED_LIBS=ON", cwd=w.host("/project"))
    sh(CMAKE, "--build", "out", "--target", "app", cwd=w.host("/project"))
    sh(CMAKE, "--install", w.host("/project/out"), "--prefix", w.host("/prefix"))
    check(w, w.host("/prefix/bin/app"))


@cases(["vcpkg", "without_share"])
def test_a_packagers_layout(w, layout):
    prefix = installed(w, "static")
    shutil.rmtree(prefix / "share")
    if layout == "vcpkg":  # which moves the folder one level up, and corrects the file that CMake wrote
        (prefix / "share").mkdir()
        targets = (prefix / "lib/cmake/dynrtc").rename(prefix / "share/dynrtc") / "dynrtcTargets.cmake"
        up = 'get_filename_component(_IMPORT_PREFIX "${_IMPORT_PREFIX}" PATH)\n'
        targets.write_text(targets.read_text().replace(up, "", 1))
    lines = re.sub(r"add_subdirectory.*# or ", "", block("cmake", "dynrtc::thin"))
    check(w, build(w, "/project", lines, f"-DCMAKE_PREFIX_PATH={prefix}"))


def test_headers_under_a_prefix_that_the_compiler_does_not_search(w):
    prefix = installed(w, "static")
    includes = "#include <cuda.h>\n#include <dynrtc/compile.h>\n#if CUDA_VERSION / 1000 != 12\n#error\n#endif\n"
    w.write("/app.c", includes + APP.replace(", cuInit(unsigned)", ""))
    rows = [re.search(rf"(?m)^\| {start}.* `(.*)` \| `(.*)` \|$", PAGE) for start in (r"\[Headers", r"\*\*All four")]
    env = {**os.environ, "P": str(prefix), "PKG_CONFIG_PATH": str(prefix / "lib" / "pkgconfig")}
    for flags in (f"$({tool('pkg-config')} --cflags --libs {rows[0][1]} {rows[1][1]})", f"{rows[0][2]} {rows[1][2]}"):
        sh("sh", "-ec", f"cc app.c {flags} -o app", cwd=w.root, env=env)
        check(w, w.host("/app"))
