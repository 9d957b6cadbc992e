#!/usr/bin/env python3
"""bench.py CONFIG: measures dynrtc beside direct linking, on real libraries, and prints a Markdown table.

Timed programs take turns, and the figure is the ratio of their lower quartiles, since noise only adds time.
Nothing here passes or fails.
"""

from __future__ import annotations

import contextlib
import importlib
import os
import random
import re
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
os.environ["DYNRTC_TEST_CONFIG"] = sys.argv[1]
sys.path += [str(ROOT / "tests"), str(ROOT / "tools")]
harness: Any = importlib.import_module("harness")  # the tests' own, which has no type annotations

RELEASE = "13.5"
SITE = "/venv/lib/python3.11/site-packages"
Measure = Callable[[], float]


def quartiles(rounds: int, *measures: Measure) -> list[float]:
    samples: list[list[float]] = [[] for _ in measures]
    order = random.Random(0)  # a run is faster or slower for what ran before it
    for _ in range(rounds):
        for index in order.sample(range(len(measures)), len(measures)):
            samples[index].append(measures[index]())
    return [statistics.quantiles(column)[0] for column in samples]


def row(figure: str, result: str) -> None:
    print(f"| {figure} | {result} |", flush=True)


def ratio(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.2f} ({ours:.2f} ms / {theirs:.2f} ms)"


class Bench:
    def __init__(self, world: Any) -> None:
        self.world = world
        world.real("/cuda", RELEASE)
        self.env = {"LD_LIBRARY_PATH": str(world.host("/cuda"))}
        self.libraries = [harness.real_files(RELEASE, key)[0] for key in harness.ALL]
        source = ROOT / "bench" / "subject.c"
        headers = [f"-isystem{harness.real_header(RELEASE, key).parent}" for key in harness.ALL]
        self.flags = ["-O2", "-fPIE", "-pie", *headers]
        self.ours = harness.compile_c(world.host("/ours"), *self.flags, source)
        self.ours_cxx = harness.compile_c(world.host("/cxx"), *self.flags, source, "-Wl,--no-as-needed", "-lstdc++")
        direct = ["-DDIRECT", source, "-Wl,--no-as-needed", *self.libraries]
        self.direct = harness.compile_c(world.host("/direct"), *self.flags, *direct, dynrtc=False)

    def printed(self, *command: object, **env: str) -> Measure:
        """The number that the program prints."""
        return lambda: float(harness.sh(*command, env={**self.env, **env}))

    def in_world(self, program: Path, *arguments: str, **env: str) -> Measure:
        """The same, with the world as the root folder."""
        command, options = self.world.launch(program, env, "/", None)
        return lambda: float(harness.sh(*command, *arguments, **options))

    def instructions(self) -> None:
        def per_call(program: Path, case: str) -> int:
            tool = [harness.tool("valgrind"), "--tool=callgrind", "--callgrind-out-file=/dev/null", program, case]
            logs = [harness.sh(*tool, count, env=self.env) for count in (100_000, 200_000)]
            fewer, more = (int(re.findall(r"Collected : (\d+)", log)[0]) for log in logs)
            return round((more - fewer) / 100_000)

        direct = per_call(self.direct, "calls")
        row("Instructions per wrapper call, over direct linking", f"{per_call(self.ours, 'calls') - direct:+}")
        row("Instructions per table call, over direct linking", f"{per_call(self.ours, 'table_calls') - direct:+}")

    def first_call(self) -> None:
        world = self.world
        world.pip(SITE, RELEASE)
        world.real("/usr/local/cuda/lib64", RELEASE)
        # The system's library folder is made as full as a desktop's.
        for index in range(2000):
            world.write(f"/lib/x86_64-linux-gnu/libfiller-{index}.a", "")
        time.sleep(1.1)  # ldconfig runs after an install
        with contextlib.redirect_stdout(None):
            world.ldconfig("/usr/local/cuda/lib64")
        files = [f"/cuda/{file.name}" for file in harness.real_files(RELEASE, "nvrtc")]
        places = {"LD_LIBRARY_PATH": {"LD_LIBRARY_PATH": "/cuda"}, "a venv": {"VIRTUAL_ENV": "/venv"}, "the system": {}}
        for language, program in (("C", self.ours), ("C++", self.ours_cxx)):
            searches = [self.in_world(program, "first_call", **env) for env in places.values()]
            bare = [self.in_world(program, "bare_load", *files[:count]) for count in (1, 2)]
            floor, both, *found = quartiles(400, *bare, *searches)
            for place, took in zip(places, found):
                row(f"First call from {place}, {language} program, over a bare load of NVRTC", ratio(took, floor))
            row(f"A bare load of NVRTC and its builtins, {language} program, over the same", ratio(both, floor))

    def start(self) -> None:
        def started(program: Path) -> float:
            begun = time.perf_counter()
            os.waitpid(os.posix_spawn(program, [str(program), "idle"], self.env), 0)
            return (time.perf_counter() - begun) * 1e3

        direct, ours = quartiles(200, lambda: started(self.direct), lambda: started(self.ours))
        row("Start of a program that never compiles, direct linking over dynrtc", ratio(direct, ours))

    def work(self) -> None:
        for threads in (1, 2):
            runs = [self.printed(program, "work", threads) for program in (self.ours, self.direct, self.direct)]
            ours, direct, again = quartiles(80, *runs)
            row(
                f"Compile and link on {threads} thread(s), over direct linking",
                f"{ratio(ours, direct)}; noise {again / direct:.2f}",
            )

    def size(self) -> None:
        def size_of(file: object) -> int:
            return int(harness.sh("size", file).splitlines()[1].split()[3])

        source, output = harness.PROGRAMS / "job.c", self.world.host("/job")
        added = size_of(harness.compile_c(output, *self.flags, source))
        added -= size_of(harness.compile_c(output, *self.flags, source, *self.libraries, dynrtc=False))
        core = f", and libdynrtc.so has {size_of(harness.CONFIG['core']) / 1024:.1f} KiB" if harness.SHARED else ""
        row("Code and data added to a program that uses all three", f"{added / 1024:.1f} KiB{core}")
        heap = self.printed(self.ours, "heap", GLIBC_TUNABLES="glibc.malloc.tcache_count=0")()
        row("Heap held by a loaded toolkit", f"{heap / 1024:.1f} KiB")

    def scaling(self) -> None:
        nvrtc, old_linker = harness.fake("nvrtc", "12.4"), harness.fake("nvjitlink", "12.1")
        contents = {"lacks builtins": nvrtc[:1], "requires a newer nvJitLink": nvrtc + old_linker}
        for fault, files in contents.items():
            for index in range(1000):
                self.world.put(f"/many/{index}", files)
            paths = [":".join(f"/many/{index}" for index in range(count)) for count in (1000, 100)]
            runs = [self.in_world(self.ours, "vain_search", LD_LIBRARY_PATH=path) for path in paths]
            row(f"Search of 1,000 folders over 100, each with an NVRTC that {fault}", ratio(*quartiles(15, *runs)))


def main() -> None:
    with harness.new_world() as world:
        bench = Bench(world)
        row("Figure", "Shared" if harness.SHARED else "Static")
        row("---", "---")
        for part in sys.argv[2:] or ("instructions", "first_call", "start", "work", "size", "scaling"):
            getattr(bench, part)()


if __name__ == "__main__":
    main()
