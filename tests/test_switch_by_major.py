"""The CMake targets and pkg-config files that name a major."""

import os
import re
import shutil

from harness import (
    BUILD,
    CONFIG,
    EXE,
    LINUX,
    LOADER_PATH,
    NO_DRIVER,
    SOURCE,
    WINDOWS,
    cases,
    on,
    plain_build,
    sh,
    tool,
    unsanitized,
)
from harness.fakes import shared_library

SYSTEMS = (*LINUX, "windows")
CMAKE = CONFIG["cmake"]
PROJECT = SOURCE / "tests" / "consumers" / "by_major"
RELEASES = {11: "11.8", 12: "12.9", 13: "13.0"}
FOLDERS = [f"/{release}" for release in RELEASES.values()]
IN_CONDA = "13.4"


def installed(w, build):
    """A prefix that was moved after the install."""
    unsanitized("the programs are built without it")
    sh(CMAKE, "--install", build, "--prefix", w.host("/first"))
    return w.host("/first").rename(w.host("/moved"))


def install_releases(w):
    """The loader finds each major, and an active conda environment has another release."""
    for release in RELEASES.values():
        w.fake(f"/{release}", release)
    w.fake("/conda/Library/bin" if WINDOWS else "/conda/lib", IN_CONDA)
    if not WINDOWS:
        w.ldconfig(*FOLDERS)


def release_used(w, program):
    folders = w.paths(*(FOLDERS if WINDOWS else ["/moved/lib"]))
    output = w.run(w.host(program + EXE), CONDA_PREFIX=w.path("/conda"), **{LOADER_PATH: folders})
    assert output["driver"] == NO_DRIVER
    return output["nvrtc"]


def check_targets(w, majors, *flags):
    flags = [*flags, f"-DCMAKE_C_COMPILER={CONFIG['cc']}", *(["-DCMAKE_SYSTEM_NAME=Windows"] if WINDOWS else [])]
    sh(CMAKE, "-S", PROJECT, "-B", w.host("/out"), f"-DMAJORS={';'.join(map(str, majors))}", *flags)
    commands = sh(CMAKE, "--build", w.host("/out"), "--verbose")
    assert not re.search(r"dynrtc/compat.*app\.c", commands)
    install_releases(w)
    assert release_used(w, "/out/unmarked") == (RELEASES[11] if WINDOWS else IN_CONDA)  # PATH comes before conda
    for major in majors:
        assert release_used(w, f"/out/app{major}") == RELEASES[major]
    for scope in ("PRIVATE", "PUBLIC"):
        assert release_used(w, f"/out/through_{scope}") == RELEASES[12]


def config_in(prefix):
    return f"-Ddynrtc_DIR={next(prefix.rglob('dynrtcConfig.cmake')).parent}"


def test_find_package(w):
    check_targets(w, RELEASES, config_in(installed(w, BUILD)))


@on(LINUX)
def test_find_package_of_a_shared_build(w):
    check_targets(w, [13], config_in(installed(w, plain_build("shared"))))


@on(LINUX)
def test_a_subproject_builds_only_the_markers_that_it_links(w):
    unsanitized("the programs are built without it")
    check_targets(w, [13], f"-DDYNRTC_SOURCE={SOURCE}")
    assert len(list(w.host("/out").rglob("mark.c.o"))) == 2


def pkg_config_env(w):
    return {**os.environ, "PKG_CONFIG_PATH": str(next(installed(w, BUILD).rglob("pkgconfig")))}


@cases({"alone": ("", ""), "first": ("", "dynrtc-cuda"), "last": ("dynrtc", "")})
def test_pkg_config_behind_a_toolkits_folder(w, before, after):
    """The toolkit's libraries are empty, so the link fails if it takes them."""
    env = pkg_config_env(w)
    install_releases(w)
    w.put("/toolkit", [shared_library(name, "") for name in ("libnvrtc.so", "libcuda.so")])
    for major, release in RELEASES.items():
        names = f"{before} dynrtc-cuda{major} {after}".split()
        flags = sh(tool("pkg-config"), "--cflags", "--libs", *names, env=env).split()
        line = [PROJECT / "app.c", f"-L{w.host('/toolkit')}", *flags, "-Wl,--gc-sections"]
        sh(CONFIG["cc"], *line, "-o", w.host(f"/app{EXE}"))
        assert release_used(w, "/app") == release


@on(LINUX)
def test_meson(w):
    env = pkg_config_env(w)
    install_releases(w)
    folder = shutil.copytree(PROJECT, w.host("/project"))
    sh(tool("meson"), "setup", "out", cwd=folder, env=env)
    sh(tool("meson"), "compile", cwd=folder / "out", env=env)
    assert release_used(w, "/project/out/app") == RELEASES[12]
