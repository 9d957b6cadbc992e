"""The Conan recipe, with a home of its own and no remote."""

import os
import shutil
import sys
from pathlib import Path

from generator.wheels import cache_folder
from harness import BUILD, CONFIG, LINUX, SOURCE, cases, install_tool, needed, once, sh, tool, wheel

SYSTEMS = LINUX
CONAN = "conan==2.21.0"


def conan():
    def make(folder):
        sh(sys.executable, "-m", "venv", "--clear", folder)
        install_tool(folder / "bin" / "python", CONAN)

    return once(cache_folder() / CONAN, make) / "bin" / "conan"


@cases({"static": False, "shared": True})
def test_create(w, shared):
    ignored = shutil.ignore_patterns(".*", "build", "__pycache__", BUILD.name)
    source = shutil.copytree(SOURCE, w.host("/source"), ignore=ignored)
    path = f"{Path(CONFIG['cmake']).parent}:{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "CONAN_HOME": w.host("/conan"), "DYNRTC_PATH": wheel("13.5", "nvrtc")}
    options = ["--no-remote", "-s", "build_type=Debug", "-o", f"dynrtc/*:shared={shared}"]
    sh(conan(), "profile", "detect", env=env)
    assert "dynrtc found NVRTC 13.5" in sh(conan(), "create", source, *options, env=env)
    assert ("libdynrtc.so.0" in needed(next(source.glob("test_package/build/*/app")))) == shared

    # Another build system, which asks for the version that the library itself reports.
    version = sh(next(w.host("/conan").glob("p/b/*/p/bin/dynrtc-doctor")), "--version").split()[1]
    sh(
        conan(),
        "install",
        f"--requires=dynrtc/{version}",
        *options,
        "-g",
        "PkgConfigDeps",
        cwd=w.folder("/pc"),
        env=env,
    )
    folders = ":".join(map(str, w.host("/conan").glob("p/b/*/p/lib")))
    for names in (["dynrtc"], ["dynrtc-cuda13", "dynrtc-cuda13_headers"]):
        flags = sh(tool("pkg-config"), "--cflags", "--libs", *names, env={"PKG_CONFIG_PATH": w.host("/pc")}).split()
        sh(CONFIG["cc"], source / "test_package" / "app.c", *flags, "-o", w.host("/app"))
        assert sh(w.host("/app"), env={**env, "LD_LIBRARY_PATH": folders}) == "dynrtc found NVRTC 13.5\n"
        assert (".note.dynrtc" in sh("readelf", "-SW", w.host("/app"))) == ("dynrtc-cuda13" in names)
