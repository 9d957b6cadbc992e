"""One program and one plugin, on the linkers and glibcs that users have. Every pair of values occurs."""

import itertools
import os
import re
import shlex
import shutil
from pathlib import Path

from harness import (
    BUILD,
    CONFIG,
    LINUX,
    NO_DRIVER,
    NO_NVRTC,
    PROGRAMS,
    SOURCE,
    STRICT,
    THIS_RUN,
    cases,
    exports,
    needed,
    once,
    plain_build,
    sh,
    single_files,
    tool,
)
from harness.fakes import gpu_driver
from harness.switching import rpath, runpath
from harness.toolchains import (
    COMPILERS,
    GLIBCS,
    LINKERS,
    OWN_GLIBC,
    compiler,
    compiler_for,
    linker_flag,
    sysroot,
    use_glibc,
)
from harness.world import stop_randomising_addresses

SYSTEMS = LINUX
PROJECT = SOURCE / "tests" / "consumers" / "linked"
APP = PROJECT / "app.c"
KINDS, ROUTES = ["static", "shared", "thin"], ["stand_ins", "pkg_config", "cmake", "switch"]
MATRIX = [
    (linker, glibc, KINDS[(row + column) % 3], ROUTES[(column + row // 2 + 2 * (row % 2)) % 4])
    for row, linker in enumerate(LINKERS)
    for column, glibc in enumerate(GLIBCS)
]


def test_every_pair_of_values_occurs(w):
    for (i, first), (k, second) in itertools.combinations(enumerate((LINKERS, GLIBCS, KINDS, ROUTES)), 2):
        assert {(case[i], case[k]) for case in MATRIX} == set(itertools.product(first, second))


def cmake_flags(cc):
    return [f"-DCMAKE_C_COMPILER={cc[0]}", f"-DCMAKE_C_FLAGS={shlex.join(cc[1:])}"]


def install(w, glibc, kind):
    """dynrtc, as it is built on a system with that glibc."""
    other = () if glibc == OWN_GLIBC else (glibc, *cmake_flags(compiler_for(glibc)), "-DDYNRTC_DOCTOR=OFF")
    shutil.rmtree(w.host("/prefix"), ignore_errors=True)  # CMake keeps another build's file of the same second
    sh(CONFIG["cmake"], "--install", plain_build(kind, *other), "--prefix", w.host("/prefix"))
    return w.host("/prefix")


def thin_objects(glibc):
    def make(folder):
        folder.mkdir(exist_ok=True)
        sources = [single_files() / name for name in ("dynrtc_thin.c", "dynrtc_cuda.c")]
        sh(*compiler_for(glibc), "-c", "-fPIC", *sources, cwd=folder)

    return sorted(once(THIS_RUN / f"thin-{glibc}", make).glob("*.o"))


def link(w, cc, route, prefix, ahead, is_thin):
    """Makes /out/app and /out/libplugin.so. `ahead` goes on the line before the route's own libraries."""
    out = w.folder("/out")
    if route in ("stand_ins", "pkg_config"):
        env = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib" / "pkgconfig")}
        line = [f"-L{prefix}/lib/dynrtc/cuda12", "-lnvrtc", "-lcuda"]
        if route == "pkg_config":
            line = sh(tool("pkg-config"), "--libs", "dynrtc-cuda12", env=env).split()
        sh(*cc, APP, *ahead, *line, "-o", out / "app")
        sh(*cc, "-shared", "-fPIC", "-DPLUGIN", "-Wl,--no-undefined", APP, *ahead, *line, "-o", out / "libplugin.so")
        return
    flags = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DLIBRARIES=dynrtc::{'thin' if is_thin else 'cuda12'}"]
    if route == "switch":
        flags = [f"-DCMAKE_PROJECT_INCLUDE={prefix}/lib/cmake/dynrtc/switch.cmake", "-DDYNRTC_CUDA_MAJOR=12"]
        flags += [f"-DLIBRARIES={';'.join(map(str, ahead))};nvrtc;cuda"]
    flags += ["-DCMAKE_MODULE_LINKER_FLAGS=-Wl,--no-undefined"]
    sh(CONFIG["cmake"], "-S", PROJECT, "-B", out, *cmake_flags(cc), *flags)
    sh(CONFIG["cmake"], "--build", out)


def host_for(glibc):
    def make(path):
        sh(*compiler_for(glibc), PROGRAMS / "host.c", "-ldl", "-pthread", "-o", path)

    return once(BUILD / "tests" / f"host-{glibc}", make)


def install_cuda(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    w.put("/cuda", gpu_driver(12090))


def check_runs(w, *command, has_finder=True):
    for env, expected in (
        ({}, [NO_DRIVER, NO_NVRTC]),
        ({"LD_LIBRARY_PATH": "/prefix/lib:/cuda"}, ["0", "0"]),
        ({"DYNRTC_PATH": "/cuda"}, [NO_DRIVER, "0" if has_finder else NO_NVRTC]),
    ):
        output = w.run(*command, **{"LD_LIBRARY_PATH": "/prefix/lib", **env})
        assert [output["init"], output["compile"]] == expected


@cases({".".join(case): case for case in MATRIX})
def test_links_and_runs(w, linker, glibc, kind, route):
    # GNU ld 2.31 cannot read the libc.so.6 of 2.36 or later. Its programs get there from an older system.
    built_on = min(glibc, "2.28") if linker == "ld_2_31" else glibc
    prefix = install(w, built_on, "shared" if kind == "shared" else "static")
    # The thin edition has only a CMake target of its own. On the other routes, its objects come first.
    ahead = [*thin_objects(built_on), "-ldl", "-pthread"] if kind == "thin" else []
    link(w, [*compiler_for(built_on), linker_flag(linker)], route, prefix, ahead, kind == "thin")
    for file in (w.host("/out/app"), w.host("/out/libplugin.so")):
        assert not [name for name in needed(file) if re.match("libnv|libcuda|.*stub", name)]
        assert not [name for name in exports(file) if re.match("_*nv|cu|dynrtc|drtc", name)]
        assert not [name for name in sh("nm", "-Du", file).split() if "dynrtc" in name]  # it has its own copy
        assert "libpthread.so.0" in needed(file) or built_on >= "2.34"
        assert ".note.dynrtc" in sh("readelf", "-WS", file) or kind == "thin"
    use_glibc(w, glibc)
    install_cuda(w)
    check_runs(w, w.host("/out/app"), has_finder=kind != "thin")
    check_runs(w, host_for(glibc), "/out/libplugin.so", has_finder=kind != "thin")


@cases(list(COMPILERS))
def test_the_single_files(w, name):
    cc, out = [compiler(name), f"--sysroot={sysroot('2.17')}"] if "gcc" in name else [compiler(name)], w.folder("/out")
    files = [single_files() / file for file in ("dynrtc.c", "dynrtc_thin.c", "dynrtc_cuda.c")]
    assert sh(*cc, "-c", "-std=c11", "-O2", *STRICT, *files, cwd=out) == ""
    install_cuda(w)
    for edition in ("dynrtc", "dynrtc_thin"):
        sh(*cc, APP, f"{edition}.o", "dynrtc_cuda.o", "-ldl", "-pthread", "-o", "app", cwd=out)
        check_runs(w, out / "app", has_finder=edition == "dynrtc")


def test_call_once_through_the_thin_target_on_an_old_glibc(w):
    """There it throws unless the program has libpthread, which NVRTC brings to a direct link."""
    w.write("/project/app.cpp", """#include <mutex>
        extern "C" int nvrtcVersion(int *, int *);
        int main() { static std::once_flag flag; int n; std::call_once(flag, nvrtcVersion, &n, &n); }""")  # fmt: skip
    w.write("/project/CMakeLists.txt", """cmake_minimum_required(VERSION 3.21)
        project(app C CXX)
        find_package(dynrtc REQUIRED)
        add_executable(app app.cpp)
        target_link_libraries(app PRIVATE dynrtc::thin)""")  # fmt: skip
    flags = [*cmake_flags(compiler_for("2.28")), f"-DCMAKE_CXX_COMPILER={compiler_for('2.28', 'g++')[0]}"]
    flags += [f"-DCMAKE_PREFIX_PATH={install(w, '2.28', 'static')}"]
    sh(CONFIG["cmake"], "-S", w.host("/project"), "-B", w.host("/out"), *flags)
    sh(CONFIG["cmake"], "--build", w.host("/out"))
    use_glibc(w, "2.28")
    assert w.run(w.host("/out/app")).err == ""


def test_a_marker_of_an_lto_build_under_another_gcc(w):
    flags = ["-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON", "-DCMAKE_C_FLAGS=-flto", "-DDYNRTC_DOCTOR=OFF"]
    sh(CONFIG["cmake"], "-S", SOURCE, "-B", w.host("/build"), *flags)
    sh(CONFIG["cmake"], "--build", w.host("/build"), "--target", "dynrtc_marker12")
    w.write("/main.c", "int main(void) { return 0; }")
    sh(*compiler_for("2.28"), w.host("/main.c"), *w.host("/build").rglob("mark.c.o"), "-o", w.host("/main"))
    assert ".note.dynrtc" in sh("readelf", "-WS", w.host("/main"))


@cases(["address", "thread"])
def test_gccs_sanitizers_keep_the_runpath(w, sanitizer):
    """They call dlopen in the program's place. The thin edition needs an RPATH: see differences.md."""
    w.fake("/shipped", "12.4")
    w.fake("/cached", "12.9")
    w.put("/shipped", gpu_driver(12040))
    w.put("/cached", gpu_driver(12090))
    w.ldconfig("/cached")
    w.write("/app.c", """#include <stdio.h>
        int nvrtcVersion(int *, int *), cuDriverGetVersion(int *);
        int main(void) { int major = 0, minor = 0, driver = 0;
            nvrtcVersion(&major, &minor); cuDriverGetVersion(&driver);
            printf("%d.%d %d", major, minor, driver); }""")  # fmt: skip
    stop_randomising_addresses()
    for kind, tag, expected in (
        ("static", runpath, "12.4 12040"),
        ("shared", runpath, "12.4 12040"),
        ("thin", runpath, "12.9 12090"),
        ("thin", rpath, "12.4 12040"),
    ):
        line = thin_objects(OWN_GLIBC)
        if kind != "thin":
            line = [f"-L{install(w, OWN_GLIBC, kind)}/lib/dynrtc/cuda12", "-lnvrtc", "-lcuda"]
        sh("gcc", f"-fsanitize={sanitizer}", w.host("/app.c"), *line, tag("/shipped"), "-o", w.host("/app"))
        runtime = next(name for name in needed(w.host("/app")) if "san" in name)
        w.add(f"/prefix/lib/{runtime}", Path(sh("gcc", f"-print-file-name={runtime}").strip()))
        assert w.run(w.host("/app"), LD_LIBRARY_PATH="/prefix/lib").out == expected, kind


def fails_to_link(*command):
    return "error" in sh(*command, check=False)


@cases(["ld_2_31", "mold_1"])
def test_a_stand_in_by_its_path_on_an_old_linker(w, linker):
    folder = install(w, "2.28", "static") / "lib" / "dynrtc" / "cuda12"
    line = [*compiler_for("2.28"), linker_flag(linker), APP, folder / "libnvrtc.so", folder / "libcuda.so"]
    assert fails_to_link(*line, "-o", w.host("/app"))
    sh(*line, f"-L{folder}", "-o", w.host("/app"))
    use_glibc(w, "2.28")
    install_cuda(w)
    check_runs(w, w.host("/app"))


@cases(["2.17", "2.28"])
def test_static_link_options_on_an_old_glibc(w, glibc):
    start = [*compiler_for(glibc), APP, f"-L{install(w, glibc, 'static')}/lib/dynrtc/cuda12", "-o", w.host("/app")]
    use_glibc(w, glibc)
    install_cuda(w)
    bstatic = ["-Wl,-Bstatic", "-lnvrtc", "-lcuda", "-Wl,-Bdynamic"]
    assert fails_to_link(*start, *bstatic)
    sh(*start, *bstatic, "-ldl", "-pthread")
    check_runs(w, w.host("/app"))
    whole = ["-Wl,--whole-archive", "-lnvrtc", "-lcuda", "-Wl,--no-whole-archive"]
    assert fails_to_link(*start, *whole) == (glibc == "2.17")  # which has a libpthread_nonshared.a
    sh(*start, "-Wl,-Bstatic", *whole, "-Wl,-Bdynamic", "-ldl", "-pthread")
    check_runs(w, w.host("/app"))
    assert fails_to_link(*start, "-static", "-lnvrtc", "-lcuda")
    sh(*start, "-static", "-lnvrtc", "-lcuda", "-ldl", "-pthread")
    assert w.run(w.host("/app"), LD_LIBRARY_PATH="/cuda")["compile"] == NO_NVRTC


@cases({"2.17": ("2.17", False), "2.28": ("2.28", True)})
def test_dlmopen_on_an_old_glibc(w, glibc, survives):
    """A dlopen that fails inside the namespace ends the process. RHEL's 2.28 has the fix."""
    link(w, compiler_for(glibc), "stand_ins", install(w, glibc, "static"), [], False)
    sh(*compiler_for(glibc), PROGRAMS / "namespace_host.c", "-ldl", "-pthread", "-o", w.host("/host"))
    use_glibc(w, glibc)
    assert (w.run(w.host("/host"), "/out/libplugin.so", status=None).status == 0) == survives
    install_cuda(w)
    check_runs(w, host_for(glibc), "/out/libplugin.so")
