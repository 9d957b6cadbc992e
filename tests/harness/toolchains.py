"""The compilers, linkers and glibcs of other systems, from conda-forge."""

import os
import sys
from pathlib import Path

from generator.wheels import cache_folder

from .build import BUILD, install_tool, once, sh, tool
from .conda import conda_environment
from .switching import LOADER
from .world import RUNTIME, TRIPLET

ZIG = "ziglang==0.15.1"
TARGET = "x86_64-conda-linux-gnu"
RHEL_8 = ("gxx_impl_linux-64=8.5.0", "sysroot_linux-64=2.28")
OWN_GLIBC = "2.36"  # Debian 12's
GLIBCS = ["2.17", "2.28", OWN_GLIBC, "2.39"]
# The package, the program in it, and what that prints for --version. Debian's have no package.
LINKERS = {
    "ld_2_31": ("binutils_impl_linux-64=2.31.1", f"{TARGET}-ld", ") 2.31"),
    "ld_2_46": ("binutils_impl_linux-64=2.46.1", f"{TARGET}-ld", ") 2.46"),
    "gold": (None, "ld.gold", "GNU gold"),
    "lld": (None, "ld.lld", "LLD"),
    "mold_1": (None, "mold", "mold 1."),
    "mold_2": ("mold=2.40.4", "mold", "mold 2.40"),
}
# The oldest and the newest.
COMPILERS = {
    "gcc_7": ("gcc_impl_linux-64=7.3.0", "x86_64-conda_cos6-linux-gnu-gcc"),
    "gcc_16": ("gcc_impl_linux-64=16.2.0", f"{TARGET}-gcc"),
    "clang_8": ("clang=8.0.0", "clang"),
    "clang_23": ("clang=23.1.3", "clang"),
}


def compiler(name):
    package, program = COMPILERS[name]
    return conda_environment(package) / "bin" / program


def sysroot(glibc):
    return conda_environment(*(RHEL_8 if glibc == "2.28" else [f"sysroot_linux-64={glibc}"])) / TARGET / "sysroot"


def compiler_for(glibc, language="gcc"):
    """The command of a compiler whose programs are for that glibc."""
    if glibc == OWN_GLIBC:
        return [tool(language)]
    return [conda_environment(*RHEL_8) / "bin" / f"{TARGET}-{language}", f"--sysroot={sysroot(glibc)}"]


def linker_flag(name):
    """GCC 8 has no -fuse-ld=mold, but every GCC takes the `ld` of a -B folder."""
    package, program, banner = LINKERS[name]

    def make(folder):
        folder.mkdir(exist_ok=True)
        (folder / "ld").unlink(missing_ok=True)
        (folder / "ld").symlink_to(conda_environment(package) / "bin" / program if package else tool(program))
        assert banner in sh(*compiler_for("2.28"), f"-B{folder}", "-Wl,--version")

    return f"-B{once(BUILD / 'tests' / 'linkers' / name, make)}"


def use_glibc(w, glibc):
    """Replaces the world's loader and C library."""
    if glibc == OWN_GLIBC:
        return
    root, gcc = sysroot(glibc), conda_environment(*RHEL_8) / "lib"
    for name in RUNTIME:
        w.host(f"/lib/{TRIPLET}/{name}").unlink()
        w.add(f"/lib64/{name}", root / "lib64" / name if (root / "lib64" / name).exists() else gcc / name)
    w.add(LOADER, root / Path(LOADER).relative_to("/"))


def zig(*arguments, **options):
    """Runs `zig cc`, without the runtimes that it would first build."""

    def make(folder):
        install_tool(sys.executable, "--no-compile", "--upgrade", "--target", folder, ZIG)

    folder = once(cache_folder() / ZIG, make) / "ziglang"
    env = {**os.environ, "ZIG_GLOBAL_CACHE_DIR": str(folder / "cache")}
    return sh(folder / "zig", "cc", "-fno-sanitize=undefined", "-rtlib=none", *arguments, env=env, **options)
