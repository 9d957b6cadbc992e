#!/usr/bin/env python3
"""bench.py CONFIG: measures dynrtc beside direct linking, on real libraries, and prints a Markdown table.

The directly linked program has NVRTC and nvJitLink, as one that both compiles and links would.
Timed programs take turns, and the figure is the ratio of their lower quartiles, since noise only adds time.
Nothing here passes or fails.
"""

from __future__ import annotations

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
switching: Any = importlib.import_module("harness.switching")

RELEASE = "13.5"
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


def size_of(file: object) -> int:
    return int(harness.sh("size", file).splitlines()[1].split()[3])


class Bench:
    def __init__(self, world: Any) -> None:
        self.world = world
        world.real("/cuda", RELEASE)
        self.env = {"LD_LIBRARY_PATH": str(world.host("/cuda"))}
        self.libraries = {key: harness.real_files(RELEASE, key)[0] for key in harness.ALL}
        source = ROOT / "bench" / "subject.c"
        headers = [f"-isystem{harness.real_header(RELEASE, key).parent}" for key in harness.ALL]
        self.flags = ["-O2", "-fPIE", "-pie", *headers]
        self.ours = harness.compile_c(world.host("/ours"), *self.flags, source)
        direct = ["-DDIRECT", source, "-Wl,--no-as-needed", self.libraries["nvrtc"], self.libraries["nvjitlink"]]
        self.direct = harness.compile_c(world.host("/direct"), *self.flags, *direct, dynrtc=False)

    def printed(self, *command: object, **env: str) -> Measure:
        """The number that the program prints."""
        return lambda: float(harness.sh(*command, env={**self.env, **env}))

    def in_world(self, program: Path, *arguments: str, **env: str) -> Measure:
        """The same, with the world as the root folder."""
        command, options = self.world.launch(program, env, "/", None)
        return lambda: float(harness.sh(*command, *arguments, **options))

    def per_call(self, program: Path, case: str) -> int:
        tool = [harness.tool("valgrind"), "--tool=callgrind", "--callgrind-out-file=/dev/null", program, case]
        logs = [harness.sh(*tool, count, env=self.env) for count in (100_000, 200_000)]
        fewer, more = (int(re.findall(r"Collected : (\d+)", log)[0]) for log in logs)
        return round((more - fewer) / 100_000)

    def instructions(self) -> None:
        direct = self.per_call(self.direct, "calls")
        for kind, case in (("wrapper", "calls"), ("table", "table_calls")):
            row(f"Instructions per {kind} call, over direct linking", f"{self.per_call(self.ours, case) - direct:+}")

    def driver(self) -> None:
        """On a fake driver, in a program that links dynrtc in either case."""
        world, source = self.world, ROOT / "bench" / "driver_subject.c"
        basic = harness.fakes.gpu_driver(13050, 90)[0]
        others = sorted({f["name"] for f in harness.FACTS["driver"]["functions"]} - set(harness.exports(basic)))
        fake = harness.fakes.gpu_driver(13050, 90, extra="".join(f"void {name}(void) {{}}" for name in others))
        world.put("/driver", fake)
        self.env["LD_LIBRARY_PATH"] += f":{world.host('/driver')}"
        flags = [*self.flags, harness.CUDA_HEADERS, source]
        for collect in (["-Wl,--gc-sections"], []):
            ours = harness.compile_c(world.host("/with_ours"), *flags, *collect, harness.CUDA_ARCHIVE)
            direct = harness.compile_c(world.host("/with_direct"), *flags, *collect, *fake)
            added = f"{(size_of(ours) - size_of(direct)) / 1024:.1f} KiB"
            row(f"Added by 25 driver functions, {'with' if collect else 'without'} --gc-sections", added)
        more = self.per_call(ours, "calls") - self.per_call(direct, "calls")
        row("Instructions per driver call, over direct linking", f"{more:+}")

    def since_start(self, program: Path, case: str) -> Measure:
        """From just before the process is made until the time that it prints. Its exit is left out."""

        def measure() -> float:
            reader, writer = os.pipe()
            actions = [(os.POSIX_SPAWN_DUP2, writer, 1)]
            begun = time.clock_gettime(time.CLOCK_MONOTONIC) * 1e3
            child = os.posix_spawn(program, [str(program), case], self.env, file_actions=actions)
            os.close(writer)
            os.waitpid(child, 0)
            with open(reader) as output:
                return float(output.read()) - begun

        return measure

    def first_result(self) -> None:
        for case, result, rounds in (("ptx", "PTX", 150), ("cubin", "a linked cubin", 120)):
            runs = [self.since_start(program, case) for program in (self.ours, self.direct, self.direct)]
            ours, direct, again = quartiles(rounds, *runs)
            row(f"Process start to {result}, over direct linking", f"{ratio(ours, direct)}; noise {again / direct:.2f}")

    def start(self) -> None:
        def started(program: Path) -> float:
            begun = time.perf_counter()
            os.waitpid(os.posix_spawn(program, [str(program), "idle"], self.env), 0)
            return (time.perf_counter() - begun) * 1e3

        direct, ours = quartiles(200, lambda: started(self.direct), lambda: started(self.ours))
        row("Start of a program that never compiles, direct linking over dynrtc", ratio(direct, ours))

    def size(self) -> None:
        source, output = harness.PROGRAMS / "job.c", self.world.host("/job")
        direct = size_of(harness.compile_c(output, *self.flags, source, *self.libraries.values(), dynrtc=False))
        added = size_of(harness.compile_c(output, *self.flags, source)) - direct
        by_folder = size_of(switching.link_through("cuda13", output, *self.flags, source)) - direct
        core = f", and libdynrtc.so has {size_of(harness.CONFIG['core']) / 1024:.1f} KiB" if harness.SHARED else ""
        row("Code and data added to a program that uses all three", f"{added / 1024:.1f} KiB{core}")
        row("The same through a major's folder", f"{by_folder / 1024:.1f} KiB")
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
        for part in sys.argv[2:] or ("first_result", "instructions", "start", "size", "driver", "scaling"):
            getattr(bench, part)()


if __name__ == "__main__":
    main()
