"""programs/switched.c, linked with NVIDIA's libraries or with dynrtc."""

import shlex
from pathlib import Path

from .build import ALL, BUILD, COMPAT, CONFIG, INCLUDE, LIBRARY, PROGRAMS, SHARED, SOURCE, WINDOWS, compile_c, sh
from .fakes import strict_fake
from .world import TRIPLET

LOADER = "/lib/ld-linux-aarch64.so.1" if CONFIG["platform"] == "aarch64" else "/lib64/ld-linux-x86-64.so.2"
SWITCHED = PROGRAMS / "switched.c"
# What the loader may put for $LIB and $PLATFORM, by distribution and processor.
LIB_VALUES = ("lib", "lib64", f"lib/{TRIPLET}")
PLATFORM_VALUES = (CONFIG["platform"], "haswell", "xeon_phi")


def rpath(folders):
    return f"-Wl,--disable-new-dtags,-rpath,{folders}"


def runpath(folders):
    return f"-Wl,--enable-new-dtags,-rpath,{folders}"


def link_flags(keys):
    return [f"-l{LIBRARY[key].stem.removeprefix('lib')}" for key in keys]


def supply_core(w):
    """In a shared build, puts dynrtc's library where a program finds it with no search path of its own."""
    if SHARED and not WINDOWS:
        w.put(f"/lib/{TRIPLET}", [Path(CONFIG["core"])])


def link_through(folder, output, *arguments, keys=ALL):
    """As a user does, with one -L. `folder` is one of the build's stand-in folders, or `no_major` for -ldynrtc."""
    if folder == "no_major":
        return compile_c(output, *arguments, CONFIG["archive"], *[CONFIG["core_to_link"]] * SHARED, dynrtc=False)
    return compile_c(output, *arguments, f"-L{BUILD / 'lib' / 'dynrtc' / folder}", *link_flags(keys), dynrtc=False)


def thin_sources(driver):
    return [SOURCE / "thin" / name for name in ["dynrtc_thin.c", *["dynrtc_cuda.c"] * driver]]


def compile_thin(output, major, *flags, driver=False):
    """The thin edition, as one object file."""
    return compile_object(output, f"-DDYNRTC_MAJORS={major}", *flags, *thin_sources(driver))


def compile_object(output, *arguments):
    """Any number of sources, as one object file."""
    output.parent.mkdir(parents=True, exist_ok=True)
    # Clang would link a sanitizer's runtime into the object.
    flags = [flag for flag in shlex.split(CONFIG["cflags"]) if "sanitize" not in flag]
    flags += ["-O1", "-fPIC", f"-I{INCLUDE}", f"-I{COMPAT}"]
    sh(CONFIG["cc"], *flags, *arguments, "-r", "-nostdlib", "-o", output)
    return output


def build_switched(output, how, major, steps, *flags):
    """`how` is direct, folder, bare for dynrtc with no preference, or the object file of the thin edition.

    The fakes have the sonames of the real ones.
    """
    arguments = [SWITCHED, f"-DSTEPS={steps}", *flags, *(["-municode"] if WINDOWS and "-shared" not in flags else [])]
    if isinstance(how, Path):
        return compile_c(output, *arguments, how, dynrtc=False)
    if how == "direct":
        release = {11: "11.8", 12: "12.9", 13: "13.0"}[major]
        return compile_c(output, *arguments, *(strict_fake(key, release)[0] for key in ALL[:steps]), dynrtc=False)
    return link_through(f"cuda{major}" if how == "folder" else "no_major", output, *arguments, keys=ALL[:steps])


def build_host(output, *flags):
    return build_switched(output, "direct", 12, 0, *flags)
