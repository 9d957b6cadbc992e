"""Each reason to pass a file over: it is named, the file is never mapped, and the search goes on to a real compile."""

import os
import re
import shutil
import struct

from harness import (
    ALL,
    BUILD,
    EVERYWHERE,
    EXE,
    LINUX,
    LOADER_PATH,
    NOT_FOUND,
    POSIX,
    PROGRAMS,
    WINDOWS,
    cases,
    fake,
    on,
    real_files,
    sh,
    tool,
)
from harness.fakes import UNLOADABLE, gpu_driver, shared_library
from harness.switching import link_through, supply_core

SYSTEMS = EVERYWHERE
NVRTC = "nvrtc64_120_0.dll" if WINDOWS else "libnvrtc.so.12"
BUILTINS = "nvrtc-builtins64_129.dll" if WINDOWS else "libnvrtc-builtins.so.12.9"
STUB = "int nvrtcVersion(void) { return 50; }"


def head(file, size):
    with file.open("rb") as stream:
        return stream.read(size if size >= 0 else file.stat().st_size + size)


def real(index):
    return real_files("12.9", "nvrtc")[index]


def patched(offset, replacement):
    image = bytearray(fake("nvrtc", "12.9")[0].read_bytes())
    offset += struct.unpack_from("<I", image, 60)[0] if WINDOWS else 0
    image[offset : offset + len(replacement)] = replacement
    return bytes(image)


def zeroed_after_headers():
    image = fake("nvrtc", "12.9")[0].read_bytes()
    return image[:1024].ljust(len(image), b"\0")


def nvrtc_is(content):
    return lambda w: w.write(f"/bad/{NVRTC}", content())


def builtins_are(content):
    return lambda w: w.write(f"/bad/{BUILTINS}", content())


# How to damage an install of 12.9 in /bad, and how the reason begins.
DAMAGE = {
    "folder": (lambda w: w.new_file(f"/bad/{NVRTC}").mkdir(), "not a regular file"),
    "empty": (nvrtc_is(lambda: b""), "truncated"),
    "cut_in_the_header": (nvrtc_is(lambda: head(real(0), 40)), "truncated"),
    "cut_in_the_code": (nvrtc_is(lambda: head(real(0), 1 << 20)), "truncated"),
    "cut_by_one_byte": (nvrtc_is(lambda: head(real(0), -1)), "truncated"),
    "text": (nvrtc_is(lambda: b"version of a large-file pointer\n" * 9), "not a shared library"),
    "all_zeros": (nvrtc_is(lambda: bytes(1 << 16)), "not a shared library"),
    "zeros_after_the_headers": (nvrtc_is(zeroed_after_headers), "damaged"),
    "a_program": (
        nvrtc_is(lambda: patched(22, b"\x22\0") if WINDOWS else patched(16, b"\2\0")),
        "not a shared library",
    ),
    "another_machine": (
        nvrtc_is(lambda: patched(4, b"\x64\xaa") if WINDOWS else patched(18, b"\xf3\0")),
        "built for another machine",
    ),
    "32_bits": (
        nvrtc_is(lambda: patched(4, b"\x4c\x01") if WINDOWS else patched(4, b"\1")),
        "built for another machine",
    ),
    "another_library": (nvrtc_is(lambda: shared_library(NVRTC, "int other;").read_bytes()), "not one of NVIDIA's"),
    "misnamed": (nvrtc_is(lambda: real_files("12.9", "nvfatbin")[0].read_bytes()), "misnamed: it is nvFatbin"),
    "alt_build": (lambda w: w.add(f"/bad/{NVRTC}", next(real(0).parent.glob("*nvrtc[.6]*alt*"))), "an .alt build"),
    "no_builtins": (lambda w: w.new_file(f"/bad/{BUILTINS}"), f"its builtins are missing; put {BUILTINS} beside it"),
    "cut_builtins": (builtins_are(lambda: head(real(1), 1 << 20)), "its builtins are unusable"),
}
if not WINDOWS:
    DAMAGE |= {
        "fifo": (lambda w: os.mkfifo(w.new_file(f"/bad/{NVRTC}")), "not a regular file"),
        "dangling_link": (lambda w: w.link(f"/bad/{NVRTC}", "gone"), "does not exist"),
        "link_loop": (lambda w: w.link(f"/bad/{NVRTC}", NVRTC), "a loop of symbolic links"),
        "link_stub": (nvrtc_is(lambda: shared_library(NVRTC, STUB, flags=["-nostdlib"]).read_bytes()), "a link stub"),
        "fifo_builtins": (lambda w: os.mkfifo(w.new_file(f"/bad/{BUILTINS}")), "its builtins are unusable"),
        "another_releases_builtins": (
            builtins_are(lambda: real_files("13.5", "nvrtc")[1].read_bytes()),
            "its builtins are unusable",
        ),
    }


def mapped(output):
    """The files that the loader mapped, from its own log."""
    if WINDOWS:
        return [path.replace("\\\\", "\\") for path in re.findall(r'Loaded L"([^"]+)"', output.err)]
    return re.findall(r"file=(\S+) \[0\];  generating link map", output.err)


LOGGED = {"WINEDEBUG": "-all,+loaddll"} if WINDOWS else {"LD_DEBUG": "files"}


def check_passed_over(w, reason, options="", loads=False):
    w.real("/good", "13.5")
    bad = w.path("/bad")
    output = w.probe(f"{options} configure link nvrtc candidates", **{LOADER_PATH: w.paths("/bad", "/good")}, **LOGGED)
    assert (output["nvrtc.version"], output["compile"], output["link"]) == ("13050", "0", "0")
    assert output.candidates("nvrtc")[0]["rejected"].startswith(reason)
    assert output["nvrtc.path"] in mapped(output)
    assert loads or not [path for path in mapped(output) if path.startswith(bad)]

    alone = w.probe(f"{options} configure nvrtc", DYNRTC_PATH=bad)
    assert alone["nvrtc.status"] == NOT_FOUND
    assert re.search(re.escape(w.path(f"/bad/{NVRTC}")) + r"( \(.*\))?: " + re.escape(reason), alone["nvrtc.error"])


@on(("linux", "windows"))
@cases(DAMAGE)
def test_damage(w, damage, reason):
    w.real("/bad", "12.9", ["nvrtc"])
    damage(w)
    check_passed_over(w, reason)


@on(("linux", "windows"))
def test_damage_through_a_majors_folder(w):
    """There the loader is asked by name, and a truncated file would kill it."""
    supply_core(w)
    program = link_through("cuda12", w.host(f"/app/probe{EXE}"), PROGRAMS / "probe.c", *["-municode"] * WINDOWS)
    w.fake("/good", "12.4")
    for name, (damage, _) in DAMAGE.items():
        shutil.rmtree(w.folder("/bad"))
        w.real("/bad", "12.9", ["nvrtc"])
        damage(w)
        # A sound NVRTC is loaded before its builtins are missed, and leaks 70 KB when it is unloaded.
        env = {"LSAN_OPTIONS": "detect_leaks=0"} if "builtins" in name else {}
        output = w.probe("wrapper", program=program, timeout=60, **env, **{LOADER_PATH: w.paths("/bad", "/good")})
        # A library that loads is what direct linking would call, whatever it is.
        expected = {"another_library": "0", "misnamed": "0", "alt_build": "12090"}.get(name, "12040")
        assert output["wrapper"] == expected, name


@on(POSIX)
@cases(["nvjitlink", "nvfatbin", "driver"])
def test_another_truncated_library_through_a_majors_folder(w, key):
    supply_core(w)
    good = gpu_driver(12040)[0] if key == "driver" else fake(key, "12.4")[0]
    w.put("/good", [good])
    w.write(f"/bad/{good.name}", head(good, 5000))
    program = link_through("cuda12", w.host("/probe"), PROGRAMS / "probe.c")
    output = w.probe(key, program=program, LD_LIBRARY_PATH="/bad:/good")
    assert output[key if key == "driver" else f"{key}.version"] == "12040"


@cases({"range": ("min 13000", "outside the range (13.0 or newer)"), "target": ("arch 110", "cannot target sm_110")})
def test_not_wanted(w, options, reason):
    w.real("/bad", "12.9", ["nvrtc"])
    check_passed_over(w, reason, options)


def test_nvrtc_fails_to_load(w):
    w.fake("/bad", "12.9", extra=UNLOADABLE)
    check_passed_over(w, "failed to load: ", loads=True)


def test_builtins_fail_to_load(w):
    w.real("/bad", "12.9", ["nvrtc"])
    source = "#include <windows.h>\n" * WINDOWS + "void getArchBuiltins(void) {}" + UNLOADABLE
    w.put("/bad", [shared_library(BUILTINS, source)])
    check_passed_over(w, "its builtins are unusable", loads=True)


def test_a_damaged_companion(w):
    w.real("/bad", "12.9", ["nvrtc"])
    for key in ALL[1:]:
        w.write(f"/bad/{real_files('12.9', key)[0].name}", head(real_files("12.9", key)[0], 1 << 16))
    w.real("/good", "12.9", ALL[1:])
    output = w.probe("pack candidates", DYNRTC_PATH=w.paths("/bad", "/good"))
    assert output["pack"] == "0"
    for key in ALL[1:]:
        assert [each["rejected"][:9] for each in output.candidates(key)] == ["truncated", ""]


@cases(
    {"nvrtc": ("compile", 2), "nvjitlink": ("nvjitlink", 1), "nvfatbin": ("nvfatbin", 1), "listing": ("candidates", 0)}
)
def test_only_what_is_used_is_mapped(w, command, count):
    w.real("/cuda", "12.9")
    output = w.probe(f"require 7 configure {command}", DYNRTC_PATH=w.path("/cuda"), **LOGGED)
    files = [path.lower() for path in mapped(output) if path.startswith(w.path("/cuda"))]
    assert len(files) == count
    assert all(command.replace("compile", "nvrtc") in path.rpartition("cuda")[2] for path in files)


@on(LINUX)
def test_inspection_reads_only_headers_and_symbols(w):
    w.real("/cuda", "13.5")
    log = sh(
        tool("strace"),
        "-y",
        "-e",
        "trace=read,pread64,mmap",
        BUILD / "bin" / "probe",
        "candidates",
        env={"DYNRTC_PATH": w.host("/cuda"), "ASAN_OPTIONS": "detect_leaks=0"},
    )
    calls = [line for line in log.splitlines() if "/cuda/libnv" in line and "candidate " not in line]
    assert calls and all(line.startswith("pread64") for line in calls)
    assert sum(int(line.rpartition("= ")[2]) for line in calls) < 100_000
