"""After each of many random edits, a compile with the cache equals one without it.

DYNRTC_TEST_MACHINES sets the number of edits, and DYNRTC_TEST_SEED the seed.
"""

import collections
import ctypes
import os
import random
import re
import shutil
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_void_p

from harness import LINUX, plain_build
from harness.chains import PTX, own_copy
from test_differential import seeds

SYSTEMS = LINUX


def struct(**fields):
    return type("Struct", (ctypes.Structure,), {"_fields_": list(fields.items())})


STRINGS = POINTER(c_char_p)
Options = struct(size=c_size_t, path=c_char_p, numbers=c_int * 6, header_cache=c_char_p, cache=c_char_p)
Source = struct(text=c_char_p, name=c_char_p, headers=STRINGS, include_names=STRINGS, name_expressions=STRINGS)
Code = struct(format=c_int, data=c_void_p, size=c_size_t, name=c_char_p, arch=c_char_p)
Result = struct(status=c_int, vendor_status=c_int, code=Code, log=c_char_p, lowered_names=STRINGS, is_cached=c_int)
HEADERS = ["a.h", "b.h", "sub/a.h", "sub/c.h", "cuda/std/d.h"]
FOLDERS = ["one", "two", "work", "other", "work/inc", "other/inc"]


def strings(texts):
    return (c_char_p * (len(texts) + 1))(*(text.encode() for text in texts))


class Project:
    """A source, its options, and headers in several folders. Each header that is read leaves a mark in the code."""

    def __init__(self, w, rng):
        self.w, self.rng = w, rng
        self.library = ctypes.CDLL(str(plain_build("shared") / "src" / "libdynrtc.so.0"))
        self.library.dynrtc_compile.restype = POINTER(Result)
        self.text, self.name, self.in_memory, self.options, self.expressions = "", "k.cu", {}, [], []
        self.handles = {}
        for release in ("12.1", "12.9"):
            own_copy(w, release, folder=f"/{release}")
            self.handles[release] = [self.open(release, cache) for cache in (None, os.fsencode(w.host("/cache")))]
        self.release = "12.9"
        for folder in FOLDERS:
            w.folder(folder)
        w.link("/link", "one")
        os.chdir(w.host("/work"))

    def open(self, release, cache):
        handle = c_void_p()
        options = Options(size=ctypes.sizeof(Options), path=os.fsencode(self.w.host(f"/{release}")), cache=cache)
        assert self.library.dynrtc_open(ctypes.byref(options), ctypes.byref(handle)) == 0
        return handle

    def compile(self, handle):
        lists = map(strings, (list(self.in_memory.values()), list(self.in_memory), self.expressions))
        text = f"{self.text}template <int N> __global__ void k(int *x) {{ *x = N + V; }}"
        source = Source(text.encode(), self.name.encode(), *lists)
        options = strings(
            ["-arch=compute_80", *self.options] + ["-DV=0"] * all("-DV" not in each for each in self.options)
        )
        pointer = self.library.dynrtc_compile(handle, ctypes.byref(source), options, PTX)
        result = pointer.contents
        names = result.lowered_names[: 0 if result.status else len(self.expressions)]
        # NVRTC puts a random number into internal names, so no two compiles agree on that.
        code = re.sub(rb"_cu_[0-9a-f]{8}_", b"_", ctypes.string_at(result.code.data, result.code.size))
        seen = result.status, code, result.log, result.code.name, names
        is_cached = result.is_cached
        self.library.dynrtc_result_free(pointer)
        return seen, is_cached

    def includes(self, most):
        lines = []
        for _ in range(self.rng.randint(0, most)):
            name = self.rng.choice(HEADERS)
            name = self.rng.choice([name] * 4 + [f"../two/{name}", str(self.w.host(f"/one/{name}"))])
            name = self.rng.choice([f'"{name}"', f"<{name}>"])
            computed = f"#undef H\n#define H {name}\n#include H" if self.rng.random() < 0.02 else f"#include {name}"
            lines.append(f"#if __has_include({name})\n{computed}\n#endif\n")
        return "".join(lines)

    def header(self):
        mark = self.rng.randrange(100, 1000)
        return f"#ifndef G{mark}\n#define G{mark}\n__device__ int mark{mark};\n{self.includes(1)}#endif\n"

    def some_file(self):
        return self.w.host(f"{self.rng.choice(FOLDERS)}/{self.rng.choice(HEADERS)}")

    def write_a_header(self):
        self.w.write(self.some_file().relative_to(self.w.root), self.header())

    def edit_in_place_and_keep_size_and_time(self):
        if (file := self.some_file()).exists():
            before, text = file.stat(), file.read_text()
            file.write_text(text.replace(text[9:12], str(self.rng.randrange(100, 1000)), 3))
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def remove_a_header(self):
        self.some_file().unlink(missing_ok=True)

    def swap_two_folders(self):
        for old, new in (("one", "spare"), ("two", "one"), ("spare", "two")):
            self.w.host(old).rename(self.w.host(new))

    def move_the_link(self):
        self.w.link("/link", self.rng.choice(FOLDERS))

    def change_directory(self):
        os.chdir(self.w.host(self.rng.choice(["work", "other"])))

    def edit_the_source(self):
        self.text = self.includes(4)

    def rename_the_source(self):
        self.name = self.rng.choice(["k.cu", "j.cu", "inc/k.cu", "../one/k.cu"])

    def edit_headers_in_memory(self):
        self.in_memory = {name: self.header() for name in self.rng.sample(HEADERS, self.rng.randint(0, 2))}

    def edit_the_expressions(self):
        self.expressions = self.rng.sample(["k<1>", "k<2>", "k<V>"], self.rng.randint(0, 2))

    def edit_the_options(self):
        folders = ["-I../one", f"-I{self.w.host('/two')}", "-Iinc", "--include-path=../link", "-I."]
        others = ["-DV=1", "-lineinfo", "--use_fast_math", f"--pre-include={self.rng.choice(HEADERS)}"]
        self.options = self.rng.sample(folders, self.rng.randint(0, 4)) + self.rng.sample(
            others, self.rng.randint(0, 1)
        )

    def switch_the_library(self):
        self.release = self.rng.choice(list(self.handles))

    def delete_the_cache(self):
        shutil.rmtree(self.w.host("/cache"), ignore_errors=True)


EDITS = {
    Project.write_a_header: 20,
    Project.edit_in_place_and_keep_size_and_time: 20,
    Project.remove_a_header: 6,
    Project.swap_two_folders: 4,
    Project.move_the_link: 4,
    Project.change_directory: 5,
    Project.edit_the_source: 4,
    Project.rename_the_source: 3,
    Project.edit_headers_in_memory: 2,
    Project.edit_the_expressions: 2,
    Project.edit_the_options: 4,
    Project.switch_the_library: 2,
    Project.delete_the_cache: 0.3,
}


def test_after_random_edits(w):
    steps = seeds(2000)
    project, counts, previous = Project(w, random.Random(steps[0])), collections.Counter(), None
    for step in steps:
        edit = project.rng.choices(list(EDITS), list(EDITS.values()))[0]
        edit(project)
        (expected, _), (actual, is_cached) = map(project.compile, project.handles[project.release])
        assert actual == expected, f"step {step}: {edit.__name__}"
        counts.update(hits=is_cached, failures=expected[0] != 0, changes=expected != previous)
        previous = expected
    print(f"Of {len(steps)} edits: {dict(counts)}")
    assert counts["hits"] > len(steps) // 3 and counts["changes"] > len(steps) // 8
