"""dynrtc_options.cache: a result from it is what a compile would give now."""

import hashlib
import os
import shutil
import struct
import time
from concurrent.futures import ThreadPoolExecutor

from harness import (
    INCLUDE,
    LINUX,
    PROGRAMS,
    SHARED,
    WINDOWS,
    Skip,
    cases,
    compile_c,
    header_wheels,
    on,
    sh,
    unsanitized,
)
from harness.chains import (
    CUBIN,
    LTOIR,
    OK,
    PTX,
    VENDOR,
    chain,
    compile_for,
    compile_to,
    kernel,
    link_for,
    link_to,
    own_copy,
)
from harness.fakes import UNLOADABLE, fake
from harness.switching import supply_core
from harness.world import NOBODY

SYSTEMS = ("linux", "windows")
KEYS = ("status", "format", "hash", "log", "name", "arch", "lowered")
PLAIN = compile_to(PTX, kernel("k"))
USES_VALUE = kernel("k", "*x = VALUE;")


def cached(w, *steps, cache="/cache", **options):
    return chain(w, ["cache", w.path(cache)], *steps, **options)


def results(output):
    return [output.all(key) for key in KEYS]


def entries(w, cache="/cache"):
    return sorted(w.host(cache).glob("kernels-1/*"))


def check_hits(w, *steps, **options):
    """A miss and then a hit, both as without a cache. Returns the hash of the code."""
    plain, first, second = chain(w, *steps, **options), cached(w, *steps, **options), cached(w, *steps, **options)
    assert results(plain) == results(first) == results(second)
    assert (plain["status"], plain["cached"], first["cached"], second["cached"]) == (OK, "0", "0", "1")
    return plain["hash"]


def settle():
    """A header that counts by its times must be older than one tick of the clock."""
    time.sleep(0.03)


@cases(["12.9", "13.5"])
def test_every_helper_is_served(w, release):
    own_copy(w, release, ["nvrtc", "nvjitlink"])
    template = "#include <h.h>\ntemplate <class T> __global__ void k(T *x) { int idle; *x = VALUE; }"
    extras = ["name", "k.cu", "header", "h.h", "#define VALUE 1", "expression", "k<int>", "expression", "k<float>"]
    check_hits(w, extras, compile_to(CUBIN, template, "-arch=sm_80"))
    check_hits(w, compile_for(80, kernel("k"), "-dlto", "--fmad=false"), link_for(80))
    check_hits(w, compile_to(LTOIR, kernel("k2"), "-dlto", "-arch=sm_80"), link_to(PTX, "-arch=sm_80", "-lto", "-ptx"))


@on(LINUX)
def test_a_hit_loads_nothing_and_settles_the_choice(w):
    own_copy(w, "13.5", ["nvrtc", "nvjitlink"])
    steps = compile_for(80, kernel("k"), "-dlto"), link_for(80), ["fingerprint", 0]
    assert "init: /cuda/libnvrtc" in cached(w, *steps, LD_DEBUG="files").err
    output = cached(w, *steps, ["cache", "/other"], LD_DEBUG="files")
    assert (output.all("cached"), "init: /cuda/" in output.err, output["configure"]) == (["1", "1"], False, "1004")
    assert cached(w, *steps, ["drop", 1], compile_for(80, kernel("k2"), "-dlto"), link_for(80))["status"] == OK


@on(LINUX)
def test_a_first_file_that_fails_to_load_is_replaced_as_without_a_cache(w):
    own_copy(w, "12.9", ["nvrtc", "nvjitlink"])
    w.put("/broken", fake("nvrtc", "12.9", extra=UNLOADABLE) + fake("nvjitlink", "12.9", extra=UNLOADABLE))
    check_hits(w, compile_for(80, kernel("k"), "-dlto"), link_for(80), DYNRTC_PATH="/broken:/cuda")


def test_nothing_is_written_unasked_and_no_failure_is_stored(w):
    own_copy(w, "12.9")
    chain(w)  # for which the harness may write files
    before = set(w.root.rglob("*"))
    chain(w, PLAIN, HOME=w.path("/home"), XDG_CACHE_HOME=w.path("/home"))
    assert set(w.root.rglob("*")) == before
    assert (cached(w, compile_to(PTX, "oops"))["status"], entries(w)) == (VENDOR, [])


@on(LINUX)
def test_a_program_without_helpers_does_not_link_it(w):
    if SHARED:
        raise Skip("libdynrtc.so.0 holds everything")
    assert "drtc_sha256_add" not in sh("nm", compile_c(w.host("/app"), PROGRAMS / "job.c"))


# ---- The key ----


@cases(
    {
        "in_a_folder": ("#include <v.h>", "/inc/v.h"),
        "working_directory": ('#include "v.h"', "/work/v.h"),
        "beside_the_name": ('#include "v.h"', "/src/v.h", "name", "../src/k.cu"),
        "beside_a_header_in_memory": ('#include "m/h.h"', "/work/m/v.h", "header", "m/h.h", '#include "v.h"'),
        "absolute": ('#include "{}"', "/elsewhere/v.h"),
        "dot_dot": ("#include <../elsewhere/v.h>", "/elsewhere/v.h"),
        "from_a_header": ("#include <outer.h>", "/elsewhere/v.h"),
        "pre_include": ("", "/work/v.h", "option", "--pre-include=v.h"),
        "pre_include_in_two_words": ("", "/inc/v.h", "option", "-include", "option", "v.h"),
        "folder_in_two_words": ("#include <v.h>", "/src/v.h", "option", "--include-path", "option", "../src"),
        "beside_cccl": ("#include <cuda/v.def>", "/inc/cuda/v.def"),
        "spliced": ("#inc\\\nlude /* here */ \\\r\n<v.h>", "/inc/v.h"),
        "digraph": ("%: include <v.h>", "/inc/v.h"),
    }
)
def test_an_edit_that_keeps_size_and_time_is_seen(w, include, header, *more):
    own_copy(w, "12.9")
    w.folder("/work"), w.folder("/src"), w.folder("/inc/cuda/std")
    w.write("/inc/outer.h", '#include "../elsewhere/v.h"\n')
    steps = more, compile_to(PTX, f"{include.format(w.path(header))}\n{USES_VALUE}", f"-I{w.path('/inc')}")
    hashes = set()
    for value in (1, 2):
        w.folder(os.path.dirname(header))
        w.host(header).write_text(f"#define VALUE {value}\n")
        os.utime(w.host(header), (1, 1))
        hashes.add(check_hits(w, *steps, cwd="/work"))
    assert len(hashes) == 2


def test_line_information_records_the_times_of_files(w):
    own_copy(w, "12.9")
    w.write("/k.h", kernel("k"))
    step = compile_for(80, '#include "k.h"\n' + kernel("k2"), "-lineinfo")
    for name, time_of_file in (("/k.h", 1), ("/k.h", 2), ("/k.cu", 3)):
        w.host(name).touch()
        os.utime(w.host(name), (time_of_file, time_of_file))
        check_hits(w, ["name", "k.cu"], step)


def test_an_added_file_hides_another_or_is_tested_for(w):
    own_copy(w, "12.9")
    w.write("/b/v.h", "#if __has_include(<extra.h>)\n#define VALUE 3\n#else\n#define VALUE 2\n#endif\n")
    step = compile_to(PTX, f"#include <v.h>\n{USES_VALUE}", "-Ia", "-I b")
    hashes = {check_hits(w, step)}
    w.write("/b/unused.h", "")
    assert cached(w, step)["cached"] == "1"
    for path in ("/a/extra.h", "/a/v.h"):
        w.write(path, "#define VALUE 1\n")
        hashes.add(check_hits(w, step))
    assert len(hashes) == 3


@on(LINUX)
def test_lto_ir_records_the_current_directory(w):
    own_copy(w, "13.5")
    steps = [word for name in "121" for word in ("chdir", w.path(f"/{name}"), *compile_for(80, kernel("k"), "-dlto"))]
    for name in "12":
        w.folder(f"/{name}")
    output = cached(w, steps)
    assert (output.all("hash"), output.all("cached")) == (chain(w, steps).all("hash"), ["0", "0", "1"])


@on(LINUX)
def test_symbolic_links_and_a_change_of_directory(w):
    own_copy(w, "12.9")
    for value in (1, 2):
        w.write(f"/{value}/inc/v.h", f"#define VALUE {value}\n")
    step = compile_to(PTX, f"#include <v.h>\n{USES_VALUE}", "-Iinc")
    assert len(set(cached(w, ["chdir", "/1"], step, ["chdir", "/2"], step).all("hash"))) == 2
    for value in (1, 2):
        w.link("/inc", f"{value}/inc")
        assert cached(w, step)["hash"] == chain(w, step)["hash"]
    with_lines = compile_to(PTX, kernel("k"), "-lineinfo")
    assert check_hits(w, with_lines, cwd="/1") != check_hits(w, with_lines, cwd="/2")


@cases(
    {
        "time": ("__device__ char t[] = __TIME__;", [], "the time"),
        "date_by_a_macro": ("__device__ char t[] = NOW;", ["-DNOW=__DATE__"], "the time"),
        "time_in_a_header": ('#include "time.h"', [], "the time"),
        "computed": ("#include NAME", ['-DNAME="empty.h"'], "a macro names a header: include NAME"),
        "computed_test": ('#define NAME "a.h"\n#if __has_include(NAME)\n#endif', [], "a macro names"),
        "utf_16": ('#if 0\n#include "wide.h"\n#endif', [], "wide.h is in UTF-16"),
        "writes_a_file": ("", ["--fdevice-time-trace=trace"], "--fdevice-time-trace=trace may read or write"),
        "for_ptxas": ("", ["-Xptxas=-v --options-file=empty.h"], "may read or write"),
    }
)
def test_where_it_cannot_be_sure_it_compiles_and_says_why(w, text, options, why):
    own_copy(w, "12.9")
    w.write("/empty.h", "")
    w.write("/wide.h", '#include "empty.h"'.encode("utf-16"))
    w.write("/time.h", "__device__ char t[] = __TIME__;\n")
    output = cached(w, compile_to(PTX, text, *options) * 2, DYNRTC_DEBUG="1")
    assert (output.all("status"), output.all("cached"), entries(w)) == ([OK] * 2, ["0"] * 2, [])
    assert why in output.err


def test_common_idioms_do_not_stop_it(w):
    own_copy(w, "12.9")
    text = "// #include SOMETHING\n#ifndef __has_include\n#define __has_include(x) 0\n#endif\n/* We include nothing. */"
    check_hits(w, compile_to(CUBIN, text + kernel("k"), "-arch=sm_80", "-D", "X=1", "-Xptxas=-O2", "--use_fast_math"))


@on(LINUX)
@cases({"another_text": "#define VALUE 2", "and_back": "#define VALUE 1"})
def test_a_header_that_is_edited_during_the_compile(w, last):
    """The fake stands for an editor that saves while NVRTC works."""
    edit = f'for (int i = 0; i < 2; i++) {{ FILE *f = fopen("/v.h", "w"); fputs(i ? "{last}" : "", f); fclose(f); }}'
    w.fake("/cuda", "12.9", first={"nvrtcCompileProgram": edit})
    w.write("/v.h", "#define VALUE 1")
    settle()
    assert "a header changed during the compile" in cached(w, compile_to(PTX, '#include "v.h"'), DYNRTC_DEBUG="1").err
    assert entries(w) == []


def install_with_headers(w):
    own_copy(w, "12.9", folder=f"/cuda/{'bin' if WINDOWS else 'lib64'}")
    for folder in (each for wheel in header_wheels(12) for each in wheel.glob("nvidia/*/include")):
        shutil.copytree(folder, w.host("/cuda/include"), dirs_exist_ok=True)
    settle()


@on(LINUX)
def test_cccl_counts_by_its_folders(w):
    install_with_headers(w)
    w.write("/mine/log.txt", "")
    w.link("/mine/loop", ".")
    text = (
        "#include <cooperative_groups.h>\n#include <cuda/std/bit>\n#ifndef VALUE\n#define VALUE 0\n#endif\n"
        + USES_VALUE
    )
    step, inner = compile_for(80, text, "-I/mine"), "cuda/std/__bit/popcount.h"
    hashes, fingerprints = {check_hits(w, step)}, {chain(w, ["fingerprint", 0])["fingerprint"]}
    w.write("/mine/log.txt", "more"), w.write("/mine/out.h5", "")
    assert cached(w, step)["cached"] == "1"
    original = w.host(f"/cuda/include/{inner}").read_text()
    for value, folder in enumerate(("/cuda/include", "/mine"), 1):
        w.write(f"{folder}/{inner}", f"{original}\n#define VALUE {value}\n")
        settle()
        hashes.add(check_hits(w, step))
        fingerprints.add(chain(w, ["fingerprint", 0])["fingerprint"])
    assert (len(hashes), len(fingerprints)) == (3, 2)


@cases(["nvrtc", "builtins", "nvJitLink"])
def test_a_library_that_is_replaced_with_its_size_and_time_kept(w, name):
    own_copy(w, "12.9", ["nvrtc", "nvjitlink"])
    steps = compile_for(80, kernel("k"), "-dlto"), link_for(80), ["fingerprint", 0]
    first, second = cached(w, *steps), cached(w, *steps)
    file = min(w.host("/cuda").glob(f"*{name}*"), key=lambda file: len(file.name))
    os.replace(shutil.copy2(file, w.host("/new")), file)
    third = cached(w, *steps)
    assert first["fingerprint"] == second["fingerprint"] != third["fingerprint"]
    assert third.all("cached")[name == "nvJitLink"] == "0"


@on(LINUX)
def test_a_library_that_is_replaced_while_it_is_loaded(w):
    own_copy(w, "12.1"), own_copy(w, "12.9", folder="/new")
    moves = [["rename", f"/new/{file.name}", f"/cuda/{file.name}"] for file in w.host("/new").iterdir()]
    old = cached(w, compile_to(PTX, ""), *moves, PLAIN)["hash"]
    assert cached(w, PLAIN)["hash"] == chain(w, PLAIN)["hash"] != old


def test_without_nvrtc_there_is_no_fingerprint(w):
    assert chain(w, ["fingerprint", 0])["fingerprint"] == ""


# ---- The store ----


def entry_of(key, *fields):
    """As docs/cache.md describes it."""
    body = b"".join(struct.pack("<Q", len(field)) + field + b"\0" for field in fields)
    return b"dynrtc kernel 1\0" + key + hashlib.sha256(body).digest() + body


def test_the_documented_format_is_written_and_read(w):
    """Every later release must read it."""
    own_copy(w, "12.9")
    cached(w, compile_to(PTX, kernel("k"), "-arch=compute_80"), ["save", w.path("/code")])
    (file,) = entries(w)
    key = bytes.fromhex(file.name.removesuffix(".bin"))
    assert file.read_bytes() == entry_of(key, w.host("/code").read_bytes(), b"", b"80\0", b"\0")
    file.write_bytes(entry_of(key, b"code", b"name\0", b"", b"log\0", b"first\0", b"second\0"))
    output = cached(w, compile_to(PTX, kernel("k"), "-arch=compute_80"))
    assert [output.all(key) for key in KEYS[3:]] == [["log"], ["name"], [""], ["first", "second"]]


def test_a_damaged_entry_is_a_miss_and_is_replaced(w):
    own_copy(w, "12.9")
    cached(w, compile_to(PTX, ""))
    other = entries(w)[0].read_bytes()
    entries(w)[0].unlink()
    expected = results(cached(w, PLAIN))
    (file,) = entries(w)
    whole = file.read_bytes()
    for content in (
        b"",
        whole[:-1],
        whole[:90],
        bytes(len(whole)),
        whole.replace(b".entry", b".Entry"),
        whole + b"\0",
        other,
    ):
        file.write_bytes(content)
        output = cached(w, PLAIN)
        assert (results(output), output["cached"], file.read_bytes()) == (expected, "0", whole)


@cases({"by_size": (300 << 20, 4), "by_number": (0, 16384)})
@on(LINUX)
def test_the_least_recently_used_go_first_and_other_files_stay(w, size, count):
    own_copy(w, "12.9")
    cached(w, PLAIN)
    os.utime(entries(w)[0], (1, 1))
    fillers = [w.host(f"/cache/kernels-1/{index:064x}.bin{'.1-2.tmp' * (index == 0)}") for index in range(count)]
    foreign = [w.host(f"/cache/{name}") for name in ("notes", "kernels-1/notes.bin", f"kernels-1/{0:064x}.txt")]
    for age, file in enumerate(foreign + fillers, 10):
        file.touch()
        os.truncate(file, size)
        os.utime(file, (age, age))
    assert cached(w, PLAIN, compile_to(PTX, ""), PLAIN).all("cached") == ["1", "0", "1"]
    gone = 1 if size else 2
    assert [file for file in foreign + fillers if not file.exists()] == fillers[:gone]


@on(LINUX)
def test_32_processes_and_8_threads_race(w):
    own_copy(w, "12.9")
    steps = ["source", kernel("k"), "threads", 8], *(compile_for(80, kernel(f"k{index}")) for index in range(3))
    expected = chain(w, *steps).all("hash")
    with ThreadPoolExecutor(32) as pool:
        assert [output.all("hash") for output in pool.map(lambda _: cached(w, *steps), range(32))] == [expected] * 32
    assert [file.suffix for file in entries(w)] == [".bin"] * 4


def test_threads_share_it(w):
    """On a fake: ThreadSanitizer cannot see that the loader's lock orders the real one's constructors."""
    w.fake("/cuda", "12.9")
    for _ in range(2):
        assert len(set(cached(w, ["source", kernel("k"), "threads", 8]).all("hash"))) == len(entries(w)) == 1


@on(LINUX)
def test_a_kill_during_a_write(w):
    unsanitized("its runtime must be the first library")
    own_copy(w, "12.9")
    w.write("/kill.c", """#include <signal.h>
        #include <stdlib.h>
        #include <string.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        ssize_t write(int file, const void *data, size_t size) {
            if (strcmp(data, "dynrtc kernel 1")) return syscall(SYS_write, file, data, size);
            syscall(SYS_write, file, data, size * (size_t)atoi(getenv("QUARTERS")) / 4);
            return raise(SIGKILL); }""")  # fmt: skip
    compile_c(w.host("/kill.so"), "-shared", w.host("/kill.c"), dynrtc=False)
    for quarters in "0134":
        cached(w, PLAIN, LD_PRELOAD="/kill.so", QUARTERS=quarters, status=-9)
    assert [file.suffix for file in entries(w)] == [".tmp"] * 4
    check_hits(w, PLAIN)


@on(LINUX)
def test_a_full_disk(w):
    if os.getuid():
        raise Skip("only root can mount a small file system")
    own_copy(w, "12.9")
    sh("mount", "-t", "tmpfs", "-o", "size=64k,mode=700", "small", w.folder("/cache"))
    try:
        w.write("/cache/filler", bytes(60 << 10))
        output = cached(w, compile_for(80, "__device__ int table[9999] = {1};"), DYNRTC_DEBUG="1")
        assert (output["status"], entries(w), "the file system is full" in output.err) == (OK, [], True)
    finally:
        sh("umount", w.host("/cache"))


@on(LINUX)
def test_a_folder_that_cannot_be_used_fails_no_compile(w):
    unsanitized("its leak check needs the privileges that this test gives up")
    own_copy(w, "12.9")
    w.write("/file", "mine")
    w.folder("/locked").chmod(0o555)
    for cache in ("/file", "/file/below", "/locked", "/" + "long" * 2000):
        assert cached(w, PLAIN, PLAIN, cache=cache, user=NOBODY).all("status") == [OK] * 2
    assert w.host("/file").read_text() == "mine"
    check_hits(w, PLAIN)
    sh("chmod", "-R", "a=rX", w.host("/cache"))
    output = cached(w, PLAIN, compile_to(PTX, ""), user=NOBODY)
    sh("chmod", "-R", "u+w", w.host("/cache"))
    assert (output.all("status"), output.all("cached")) == ([OK] * 2, ["1", "0"])


@on(LINUX)
def test_its_folders_are_private_and_others_are_not_read(w):
    own_copy(w, "12.9")
    cached(w, PLAIN, cache="/top/cache")
    folders = [w.host(path) for path in ("/top", "/top/cache", "/top/cache/kernels-1")]
    assert [each.stat().st_mode & 0o777 for each in folders + entries(w, "/top/cache")] == [0o700] * 3 + [0o600]
    changes = [(folder, 0o707, -1, -1) for folder in folders]
    if not os.getuid():
        changes += [(folder, *how) for folder in folders[1:] for how in ((0o700, NOBODY, -1), (0o770, -1, NOBODY))]
    for folder, mode, owner, group in changes:
        folder.chmod(mode), os.chown(folder, owner, group)
        output = cached(w, PLAIN, cache="/top/cache", DYNRTC_DEBUG="1")
        assert (output["status"], output["cached"], "another user could write" in output.err) == (OK, "0", True)
        folder.chmod(0o700), os.chown(folder, os.getuid(), os.getgid())
    assert cached(w, PLAIN, cache="/top/cache")["cached"] == "1"


@cases(
    {"windows": ("<user cache>", {"LOCALAPPDATA": "/Zoë 日本"}, "/Zoë 日本/dynrtc")}
    if WINDOWS
    else {
        "xdg": ("<user cache>", {"XDG_CACHE_HOME": "/Zoë 日本/", "HOME": "/home"}, "/Zoë 日本/dynrtc"),
        "home": ("<user cache>", {"XDG_CACHE_HOME": "relative", "HOME": "/home"}, "/home/.cache/dynrtc"),
        "tilde": ("~/kernels", {"HOME": "/home"}, "/home/kernels"),
        "no_home": ("<user cache>", {}, None),
        "empty": ("", {"HOME": "/home"}, None),
    }
)
def test_where_it_lies(w, option, variables, folder):
    assert '#define DYNRTC_USER_CACHE "<user cache>"' in (INCLUDE / "dynrtc" / "dynrtc.h").read_text()
    own_copy(w, "12.9")
    env = {name: w.path(value) for name, value in variables.items()}
    if WINDOWS:  # Wine sets that variable itself
        option = ["setenv", "LOCALAPPDATA", env["LOCALAPPDATA"], "cache", option]
    output = chain(w, option if WINDOWS else ["cache", option], PLAIN, PLAIN, **env)
    assert (output.all("status"), output["cached"]) == ([OK] * 2, "1" if folder else "0")
    assert list(w.root.rglob("kernels-1")) == ([w.host(f"{folder}/kernels-1")] if folder else [])


@on(LINUX)
def test_a_setuid_program_has_no_user_cache(w):
    unsanitized("its runtime refuses to be setuid")
    if os.getuid():
        raise Skip("only root can run a setuid program as another user")
    own_copy(w, "12.9", folder="/usr/local/cuda/lib64")
    supply_core(w)
    compile_c(w.host("/app"), PROGRAMS / "chain.c").chmod(0o4755)
    output = w.run(w.host("/app"), "cache", "<user cache>", *PLAIN, *PLAIN, user=NOBODY, HOME="/home")
    assert (output["status"], output["cached"], w.host("/home").exists()) == (OK, "0", False)


def test_one_wheel_is_enough_and_the_folder_can_go_at_any_time(w):
    own_copy(w, "13.5")
    first, second = (compile_for(80, f"#include <cuda/std/bit>\n{kernel(name)}") for name in ("k1", "k2"))
    cached(w, first, cache="/Zoë/cache")  # whose headers may be too new to go by
    cached(w, first, cache="/Zoë/cache")
    remove = ["chdir", w.path("/Zoë"), "rename", "cache", "gone"]
    output = cached(w, first, remove, second, cache="/Zoë/cache")
    assert (output.all("status"), output.all("cached")) == ([OK] * 2, ["1", "0"])
