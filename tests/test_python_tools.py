"""The same places, as the real venv, pip, uv, PyInstaller and auditwheel lay them out, under a real Python.

These run on this machine, not in a world's root. Its own CUDA is of another release, or in a later place.
"""

import os
import shutil
import sys
import zipfile
from pathlib import Path

from generator.wheels import cache_folder
from harness import (
    ALL,
    COMPAT,
    CONFIG,
    INCLUDE,
    LINUX,
    PROGRAMS,
    cases,
    compile_c,
    install_tool,
    lacking,
    once,
    plain_build,
    sh,
    tool,
    wheel,
)
from harness.world import Output

SYSTEMS = LINUX
TOOLS = ("uv==0.9.5", "pyinstaller==6.16.0", "auditwheel==6.4.2")
RELEASE, WORK = "12.1", ("link", "nvrtc", "nvjitlink", "candidates")
SCRIPT = """import ctypes, sys
ctypes.CDLL(sys.argv[1]).probe((ctypes.c_char_p * len(sys.argv))(*map(str.encode, sys.argv[2:])))
"""


def tools():
    def make(folder):
        sh(sys.executable, "-m", "venv", "--clear", folder)
        install_tool(folder / "bin" / "python", *TOOLS)

    return once(cache_folder() / "-".join(TOOLS), make) / "bin"


def wheel_files():
    """NVIDIA's wheels from the cache, packed again without compression."""

    def make(folder):
        folder.mkdir(exist_ok=True)
        for source in (wheel(RELEASE, key) for key in ALL[:2]):
            with zipfile.ZipFile(folder / f"{next(source.glob('*.dist-info')).stem}-py3-none-any.whl", "w") as packed:
                for file in source.rglob("*"):
                    if file.is_file():
                        packed.write(file, file.relative_to(source))

    return sorted(once(cache_folder() / f"repacked-{RELEASE}", make).glob("*.whl"))


def extension(w, *flags):
    return compile_c(w.host("/src/ext.so"), "-shared", "-DPLUGIN", PROGRAMS / "probe.c", *flags)


def check(w, command, folder, place, **env):
    """With an old toolkit in CUDA_HOME, which only `bundle` and `pip` come after."""
    w.write("/run.py", SCRIPT)
    if place == "python":
        w.fake("/old/lib64", "12.0", ALL[:2])
        env["CUDA_HOME"] = w.host("/old")
    output = Output(0, sh(*command, *WORK, env={"DYNRTC_CUDA_VERSION": f"<={RELEASE}", **env}, cwd=w.root), "")
    assert (output["compile"], output["link"]) == ("0", "0")
    assert all(output[f"{key}.path"].startswith(str(w.host(folder))) for key in ALL[:2])
    assert [each["place"] for each in output.candidates("nvrtc") if each["chosen"] == "1"] == [place]


def pip_install(*arguments, **options):
    sh(sys.executable, "-m", "pip", *arguments, "--quiet", "--no-index", "--no-deps", *wheel_files(), **options)


@cases({"links": (), "copies": ("--copies",)})
def test_venv(w, *flags):
    sh(sys.executable, "-m", "venv", "--without-pip", *flags, w.host("/venv"))
    pip_install("--python", w.host("/venv/bin/python"), "install")
    check(w, ["venv/bin/python", "run.py", extension(w)], "/venv", "python")
    w.write("/service", f"#!{w.host('/venv/bin/python')}\n{SCRIPT}")
    w.host("/service").chmod(0o755)
    check(w, [w.host("/service"), w.host("/src/ext.so")], "/venv", "python")


def test_uv_and_the_shared_build(w):
    uv, env = tools() / "uv", {"UV_CACHE_DIR": w.host("/uv"), "UV_OFFLINE": "1"}
    sh(uv, "venv", "--python", sys.executable, w.host("/venv"), env=env)
    sh(uv, "pip", "install", "--python", w.host("/venv/bin/python"), "--no-deps", *wheel_files(), env=env)
    built = plain_build("shared") / "src"
    link = [built / "libdynrtc_wrappers.a", built / "libdynrtc.so.0", f"-Wl,-rpath,{built}", "-o", w.host("/ext.so")]
    sh(CONFIG["cc"], "-shared", "-fPIC", "-DPLUGIN", f"-I{INCLUDE}", f"-I{COMPAT}", PROGRAMS / "probe.c", *link)
    check(w, [w.host("/venv/bin/python"), "run.py", w.host("/ext.so")], "/venv", "python")


def test_pip_user_and_a_venv_with_system_sites(w):
    python, home = os.path.realpath(sys.executable), {"HOME": w.host("/home")}
    env = {**home, "PIP_BREAK_SYSTEM_PACKAGES": "1"}
    sh(python, "-m", "pip", "install", "--user", "--quiet", "--no-index", "--no-deps", *wheel_files(), env=env)
    check(w, [python, "run.py", extension(w)], "/home/.local", "python", **home)
    check(w, [Path(CONFIG["build"], "bin", "probe")], "/home/.local", "pip", **home)
    sh(python, "-m", "venv", "--without-pip", "--system-site-packages", w.host("/venv"))
    check(w, [w.host("/venv/bin/python"), "run.py", w.host("/src/ext.so")], "/home/.local", "python", **home)


def test_pip_target(w):
    pip_install("install", "--target", w.host("/target"))
    check(w, [sys.executable, "run.py", extension(w)], "/target", "python", PYTHONPATH="target")


def test_pyinstaller(w):
    for key in ALL[:2]:
        w.tree("/site", wheel(RELEASE, key))
    w.write("/run.py", SCRIPT)
    freeze = [tools() / "pyinstaller", "--log-level=ERROR", "--add-data=site/nvidia:nvidia"]
    log = sh(
        *freeze, "run.py", cwd=w.root, env={**os.environ, "PYINSTALLER_CONFIG_DIR": w.host("/config")}, check=False
    )
    if "Python library" in log or "shared library" in log:
        lacking("a Python with its shared library, which PyInstaller needs")
    check(w, [w.host("/dist/run/run"), extension(w)], "/dist/run/_internal/nvidia", "bundle")


def test_auditwheel(w):
    """One module links NVIDIA's libraries, so they are copied and renamed. Another holds dynrtc."""
    w.real("/cuda", RELEASE, ALL[:2])
    w.write("/empty.c", "")
    libraries = sorted(w.host("/cuda").iterdir())
    sh(CONFIG["cc"], "-shared", w.host("/empty.c"), "-Wl,--no-as-needed", *libraries, "-o", w.host("/linked.so"))
    with zipfile.ZipFile(w.host("/package-1-py3-none-linux_x86_64.whl"), "w") as packed:
        packed.write(w.host("/linked.so"), "package/linked.so")
        packed.write(extension(w), "package/ext.so")
        packed.writestr("package-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: package\nVersion: 1\n")
        packed.writestr(
            "package-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-linux_x86_64\n"
        )
        packed.writestr("package-1.dist-info/RECORD", "package/linked.so,,\npackage/ext.so,,\n")
    env = {"PATH": os.path.dirname(tool("patchelf")), "LD_LIBRARY_PATH": w.host("/cuda")}
    sh(
        tools() / "auditwheel",
        "repair",
        "--zip-compression-level=0",
        "--plat=auto",
        packed.filename,
        cwd=w.root,
        env=env,
    )
    shutil.unpack_archive(next(w.host("/wheelhouse").iterdir()), w.host("/site-packages"), "zip")
    # NVRTC asks for its builtins by their plain name, so such a package must add it.
    builtins = next(w.host("/site-packages/package.libs").glob("*builtins*"))
    w.link(f"/site-packages/package.libs/libnvrtc-builtins.so.{RELEASE}", builtins.name)
    check(
        w, [sys.executable, "run.py", w.host("/site-packages/package/ext.so")], "/site-packages/package.libs", "bundle"
    )
