"""Builds and runs the libFuzzer targets under ASan and UBSan, for DYNRTC_FUZZ_SECONDS each (5 by default)."""

import os
import re
from pathlib import Path

from harness import BUILD, INCLUDE, LINUX, SOURCE, cases, lacking, sh, tool
from harness.chains import CUBIN, PTX, chain, compile_to, kernel, pack
from test_cache import entry_of

SYSTEMS = LINUX
PARTS = (
    "base/*.c",
    "platform/*.c",
    "binding/libraries.c",
    "binding/statuses.c",
    "finder/libraries/*.c",
    "finder/inspect/*.c",
    "finder/toolkit/cache_folder.c",
    "finder/search/settings.c",
    "cache/s*.c",
    "compile/contents.c",
)
SOURCES = [file for part in PARTS for file in SOURCE.glob(f"src/{part}")]
LIBRARIES = [
    "__attribute__((weak)) void __nvrtc_builtins__12_4_x(void); void (*nvrtcUse)(void) = __nvrtc_builtins__12_4_x;",
    "void __nvJitLinkCreate_12_0(void) {} void __nvJitLinkCreate_12_1(void) {}",
    "void getArchBuiltins(void) {} void __nvrtc_builtins__12_4_getArchBuiltins80(void) {}",
]


def elf_seeds(w):
    for index, source in enumerate(LIBRARIES):
        style = ["sysv", "gnu"][index % 2]
        flags = f"-Wl,--hash-style={style},-soname,libnvrtc.so.12,-rpath,$ORIGIN,-z,noseparate-code,-z,norelro"
        sh("clang", "-shared", "-fPIC", "-s", "-xc", "-", flags, "-o", w.new_file(f"/seeds/{index}"), input=source)


def pe_seeds(w):
    compiler = tool("x86_64-w64-mingw32-gcc")
    w.write("/version.rc", '1 VERSIONINFO { BLOCK "StringFileInfo" { BLOCK "0" { VALUE "a", ", Version 12.4.1" } } }\n')
    sh(compiler.replace("gcc", "windres"), w.host("/version.rc"), w.host("/version.o"))
    for index, source in enumerate(["void nvrtcVersion(void) {}", *LIBRARIES[1:]]):
        output = w.new_file(f"/seeds/nvrtc64_1{index}0_0.dll")
        sh(compiler, "-shared", "-s", "-nostdlib", w.host("/version.o"), "-xc", "-", "-o", output, input=source)


def cache_seeds(w):
    w.fake("/cuda", "12.4")
    for format in ("new", "compat"):
        w.ldconfig("/cuda", format=format)
        w.host("/etc/ld.so.cache").rename(w.new_file(f"/seeds/{format}"))


def code_seeds(w):
    w.real("/cuda", "12.9")
    steps = (compile_to(format, kernel("k"), "-arch=sm_80") for format in (PTX, CUBIN))
    w.folder("/seeds")
    chain(w, *([*step, "save", f"/seeds/{index}"] for index, step in enumerate([*steps, pack(2)])))


def texts(*seeds):
    return lambda w: [w.write(f"/seeds/{index}", seed) for index, seed in enumerate(seeds)]


@cases(
    {
        "elf": (["-DTARGET=library"], elf_seeds),
        "pe": (["-DTARGET=library", "-DDRTC_FUZZING_PE"], pe_seeds),
        "ld_cache": (["-DTARGET=ld_cache"], cache_seeds),
        "pyvenv": (
            ["-DTARGET=pyvenv"],
            texts("home = /usr/bin\r\ninclude-system-site-packages = false\nversion = 3.11.7"),
        ),
        "cache_entry": (["-DTARGET=cache_entry"], texts(entry_of(bytes(32), b"code", b"", b"80\0", b"log\0", b"k\0"))),
        "code": (["-DTARGET=code"], code_seeds),
        "range": (["-DTARGET=range"], texts("12", "v12.4.127", "'>= 11.8, <13'", "==12.*")),
        "path_list": (["-DTARGET=path_list"], texts("/a/./b//:c", "\"/a b/\": '..'::/x/libnvrtc.so.12")),
    }
)
def test_finds_nothing(w, flags, make_seeds):
    if not list(Path(sh(tool("clang"), "-print-runtime-dir").strip()).glob("*fuzzer*")):
        lacking("Clang's libFuzzer")
    make_seeds(w)
    flags = [
        *flags,
        "-g",
        "-O1",
        "-ffunction-sections",
        "-Wl,--gc-sections",
        "-fsanitize=fuzzer,address,undefined",
        "-fno-sanitize-recover=all",
        f"-I{INCLUDE}",
    ]
    sh("clang", *flags, SOURCE / "tests" / "fuzz" / "fuzz.c", *SOURCES, "-o", w.host("/fuzz"))
    seconds = os.environ.get("DYNRTC_FUZZ_SECONDS", "5")
    options = ["-seed=1", f"-max_total_time={seconds}", "-timeout=20", f"-artifact_prefix={BUILD}/"]
    log = sh("setarch", "-R", w.host("/fuzz"), *options, w.host("/seeds"))
    print(*log.splitlines()[-1:])
    assert int(re.search(r"Done (\d+) runs", log)[1]) > 100
