#!/usr/bin/env python3
"""bench.py CONFIG: measures both editions beside direct linking, on real libraries, and prints a Markdown table.

The directly linked program has NVRTC and nvJitLink, as one that both compiles and links would.
Timed programs take turns, and the figure is the ratio of their lower quartiles, since noise only adds time.
Nothing here passes or fails.
"""

from __future__ import annotations

import importlib
import os
import random
import re
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
os.environ["DYNRTC_TEST_CONFIG"] = sys.argv[1]
sys.path += [str(ROOT / "tests"), str(ROOT / "tools")]
harness: Any = importlib.import_module("harness")  # the tests' own, which has no type annotations
switching: Any = importlib.import_module("harness.switching")
chains: Any = importlib.import_module("harness.chains")

RELEASE, MAJOR = "13.5", 13
SUBJECT, DRIVER_SUBJECT = ROOT / "bench" / "subject.c", ROOT / "bench" / "driver_subject.c"
GC_SECTIONS = "-Wl,--gc-sections"
Measure = Callable[[], float]
KERNELS = {
    "a CUB reduction": """#include <cub/block/block_reduce.cuh>
        extern "C" __global__ void sum(float *x) {
            using Reduce = cub::BlockReduce<float, 128>;
            __shared__ Reduce::TempStorage storage;
            x[threadIdx.x] = Reduce(storage).Sum(x[threadIdx.x]); }""",
    "the README's kernel": """#include <cuda/std/bit>
        extern "C" __global__ void round_up(unsigned n, unsigned *out) { *out = cuda::std::bit_ceil(n); }""",
    "a kernel with no header": "__global__ void k(float *x) { *x = sinf(*x); }",
}


def quartiles(rounds: int, *measures: Measure) -> list[float]:
    samples: list[list[float]] = [[] for _ in measures]
    order = random.Random(0)  # a run is faster or slower for what ran before it
    for _ in range(rounds):
        for index in order.sample(range(len(measures)), len(measures)):
            samples[index].append(measures[index]())
    return [statistics.quantiles(column)[0] for column in samples]


def row(figure: str, full: object = "", thin: object = "") -> None:
    print(f"| {figure} | {full} | {thin} |", flush=True)


def kib(size: float) -> str:
    return f"{size / 1024:.1f} KiB"


def hand_written_lines(files: Iterable[Path]) -> int:
    in_src = {file.resolve() for file in files if ROOT / "src" in file.resolve().parents}
    return sum(len(file.read_text().splitlines()) for file in in_src if file.parent.name != "generated")


def ratio(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.2f} ({ours:.2f} ms / {theirs:.2f} ms)"


def size_of(file: object) -> int:
    return int(harness.sh("size", file).splitlines()[1].split()[3])


class Bench:
    def __init__(self, world: Any) -> None:
        self.world = world
        world.real("/cuda", RELEASE)
        basic = harness.fakes.gpu_driver(13050, 90)[0]
        others = sorted({f["name"] for f in harness.FACTS["driver"]["functions"]} - set(harness.exports(basic)))
        extra = "".join(f"void {name}(void) {{}}" for name in others)
        self.fake_driver = harness.fakes.gpu_driver(13050, 90, extra=extra)[0]
        self.env = {"LD_LIBRARY_PATH": str(world.host("/cuda"))}
        self.libraries = {key: harness.real_files(RELEASE, key)[0] for key in harness.ALL}
        headers = [f"-isystem{harness.real_header(RELEASE, key).parent}" for key in harness.ALL]
        self.flags = ["-O2", "-fPIE", "-pie", *headers, harness.CUDA_HEADERS]
        self.compilers = ["-Wl,--no-as-needed", self.libraries["nvrtc"], self.libraries["nvjitlink"]]
        sections = ["-O2", "-ffunction-sections", "-fdata-sections"]
        self.thin_object = switching.compile_thin(world.host("/thin.o"), MAJOR, *sections)
        self.thin_with_driver = switching.compile_thin(world.host("/thin_cuda.o"), MAJOR, *sections, driver=True)
        self.full = self.build("full", "-DFULL", SUBJECT, dynrtc=True)
        self.thin = self.build("thin", SUBJECT, self.thin_object)
        self.direct = self.build("direct", SUBJECT, *self.compilers)

    def build(self, name: str, *arguments: object, dynrtc: bool = False) -> Path:
        return Path(harness.compile_c(self.world.host(name), *self.flags, *arguments, dynrtc=dynrtc))

    def linked_size(self, *arguments: object, dynrtc: bool = False) -> int:
        return size_of(self.build("sized", *arguments, dynrtc=dynrtc))

    def printed(self, *command: object, **env: str) -> Measure:
        """The number that the program prints."""
        return lambda: float(harness.sh(*command, env={**self.env, **env}))

    def in_world(self, program: Path, *arguments: str, **env: str) -> Measure:
        """The same, with the world as the root folder."""
        command, options = self.world.launch(program, env, "/", None)
        return lambda: float(harness.sh(*command, *arguments, **options))

    def per_call(self, program: Path, case: str, **env: str) -> int:
        tool = [harness.tool("valgrind"), "--tool=callgrind", "--callgrind-out-file=/dev/null", program, case]
        logs = [harness.sh(*tool, count, env={**self.env, **env}) for count in (100_000, 200_000)]
        fewer, more = (int(re.findall(r"Collected : (\d+)", log)[0]) for log in logs)
        return round((more - fewer) / 100_000)

    def instructions(self) -> None:
        direct = self.per_call(self.direct, "calls")
        more = [f"{self.per_call(program, 'calls') - direct:+}" for program in (self.full, self.thin)]
        row("Instructions per wrapper call, over direct linking", *more)
        row("Instructions per table call, over direct linking", f"{self.per_call(self.full, 'table_calls') - direct:+}")
        programs = [
            self.build("driver_direct", DRIVER_SUBJECT, self.fake_driver),
            self.build("driver_full", DRIVER_SUBJECT, harness.CUDA_ARCHIVE, dynrtc=True),
            self.build("driver_thin", DRIVER_SUBJECT, self.thin_with_driver),
        ]
        direct, *counts = (
            self.per_call(each, "calls", LD_LIBRARY_PATH=str(self.fake_driver.parent)) for each in programs
        )
        row("Instructions per driver call, over direct linking", *(f"{count - direct:+}" for count in counts))

    def first_call(self) -> None:
        """The easiest: nvrtcVersion, with NVRTC on LD_LIBRARY_PATH and the program linked for its major."""
        sources = list((ROOT / "src").rglob("*.c"))
        debug = ["-O0", "-gdwarf-4"]
        full = switching.compile_object(self.world.host("/O0_full.o"), *debug, f"-DDRTC_MARKED_MAJOR={MAJOR}", *sources)
        thin = switching.compile_thin(self.world.host("/O0_thin.o"), MAJOR, *debug)
        row("Functions of dynrtc that a first call runs", self.functions_run(full), self.functions_run(thin))
        by_folder = switching.link_through(f"cuda{MAJOR}", self.world.host("/by_folder"), *self.flags, SUBJECT)
        stacks = [kib(self.printed(program, "stack")()) for program in (by_folder, self.thin)]
        row("Stack that a first call uses, dlopen and NVRTC's constructors included", *stacks)

    def functions_run(self, edition: Path) -> str:
        profile = self.world.host("/profile")
        options = ["--tool=callgrind", f"--callgrind-out-file={profile}", "--compress-strings=no", "--separate-recs=1"]
        harness.sh(harness.tool("valgrind"), *options, self.build("traced", SUBJECT, edition), "calls", 1, env=self.env)
        file, functions = ROOT, set()
        for key, value in re.findall(r"(?m)^(fl|fn)=(.*)", profile.read_text()):
            if key == "fl":
                file = Path(value).resolve()
            elif ROOT / "src" in file.parents or ROOT / "thin" in file.parents:
                functions.add((file, value))
        return f"{len(functions)} in {len({file for file, _ in functions})} files"

    def lines(self) -> None:
        row("Hand-written lines in src/", hand_written_lines((ROOT / "src").rglob("*.[ch]")))
        row("Lines of dynrtc_thin.c", thin=len((ROOT / "thin" / "dynrtc_thin.c").read_text().splitlines()))

    def since_start(self, program: Path, *arguments: object, then: str = "", **env: str) -> Measure:
        """From just before the process is made until the time that it prints before `then`. Its exit is left out."""

        def measure() -> float:
            reader, writer = os.pipe()
            actions = [(os.POSIX_SPAWN_DUP2, writer, 1)]
            begun = time.clock_gettime(time.CLOCK_MONOTONIC) * 1e3
            child = os.posix_spawn(program, [str(program), *map(str, arguments)], self.env | env, file_actions=actions)
            os.close(writer)
            os.waitpid(child, 0)
            with open(reader) as output:
                ended, _, rest = output.read().strip().partition(" ")
            assert rest == then
            return float(ended) - begun

        return measure

    def first_result(self) -> None:
        for case, result, rounds in (("ptx", "PTX", 60), ("cubin", "a linked cubin", 50)):
            runs = [self.since_start(program, case) for program in (self.full, self.thin, self.direct, self.direct)]
            full, thin, direct, again = quartiles(rounds, *runs)
            figure = f"Process start to {result}, over direct linking (itself: {again / direct:.2f})"
            row(figure, ratio(full, direct), ratio(thin, direct))

    def cache(self) -> None:
        world, root = self.world, self.world.host("/toolkit")
        chains.own_copy(world, RELEASE, folder="/toolkit/lib64")
        for folder in (each for wheel in harness.header_wheels(MAJOR) for each in wheel.glob("nvidia/*/include")):
            shutil.copytree(folder, root / "include", dirs_exist_ok=True)
        for count in (1000, 10_000):
            for index in range(count):
                world.write(f"/{count}/{index // 25}/{index}.h", "")
        subject, env = ROOT / "bench" / "cache_subject.c", {"LD_LIBRARY_PATH": str(root / "lib64")}
        direct = self.build("cache_direct", "-DDIRECT", subject, self.libraries["nvrtc"])
        ours = self.build("cache_ours", subject, dynrtc=True)
        includes = [f"-I{root}/include", f"-I{root}/include/cccl"]

        def hit(source: Path, cache: str, *options: str) -> Measure:
            harness.sh(ours, source, world.host(cache), *options, env=env)
            return self.since_start(ours, source, world.host(cache), *options, then="1", **env)

        sources = {title: world.host(f"/{index}.cu") for index, title in enumerate(KERNELS)}
        for title, source in sources.items():
            source.write_text(KERNELS[title])
        cub = sources["a CUB reduction"]
        runs: list[tuple[str, Path, list[str]]] = [(title, source, []) for title, source in sources.items()]
        runs += [(f"the CUB kernel with {n:,} more headers", cub, [f"-I{world.host(n)}"]) for n in (1000, 10_000)]
        for title, source, options in runs:
            linked = self.since_start(direct, source, "", *options, *includes, then="0", **env)
            times = quartiles(7, linked, hit(source, "/cache", *options))
            row(f"Process start to the cubin of {title}, direct linking over a hit", ratio(*times))

        def miss() -> float:
            shutil.rmtree(world.host("/empty"), ignore_errors=True)
            return self.since_start(ours, cub, world.host("/empty"), then="0", **env)()

        uncached = self.since_start(ours, cub, "", then="0", **env)
        row("The CUB kernel, a miss over no cache", ratio(*quartiles(15, miss, uncached)))
        hits = [hit(sources["a kernel with no header"], f"/of-{count}") for count in (10_000, 100)]
        for count in (10_000, 100):
            for index in range(count - 1):
                world.write(f"/of-{count}/kernels-1/{index:064x}.bin", "")
        row("A hit among 10,000 entries, over one among 100", ratio(*quartiles(200, *hits)))

    def start(self) -> None:
        def started(program: Path) -> float:
            begun = time.perf_counter()
            os.waitpid(os.posix_spawn(program, [str(program), "idle"], self.env), 0)
            return (time.perf_counter() - begun) * 1e3

        direct, *editions = quartiles(200, *(partial(started, each) for each in (self.direct, self.full, self.thin)))
        row(
            "Start of a program that never compiles, direct linking over dynrtc",
            *(ratio(direct, each) for each in editions),
        )

    def size(self) -> None:
        def added(figure: str, program: list[object], direct: list[object], thin: Path) -> None:
            base = self.linked_size(*program, *direct)
            full = self.linked_size(*program, harness.CUDA_ARCHIVE, dynrtc=True)
            row(f"Size added to {figure}", kib(full - base), kib(self.linked_size(*program, thin) - base))

        job, libraries = harness.PROGRAMS / "job.c", list(self.libraries.values())
        program = [job, "-DNO_PACK", GC_SECTIONS]
        added("a compile-and-link program, with --gc-sections", program, self.compilers, self.thin_object)
        renamed = ["-Dmain=driver_main", harness.CUDA_HEADERS, DRIVER_SUBJECT]
        program += [switching.compile_object(self.world.host("/driver.o"), *renamed), "-Wl,-u,driver_main"]
        added("the same with 25 driver functions", program, [*self.compilers, self.fake_driver], self.thin_with_driver)
        added("a program that uses all three, without --gc-sections", [job], libraries, self.thin_object)

        hello = ["-O2", ROOT / "examples" / "hello.c", f"-I{harness.COMPAT}", "-o", self.world.host("/hello")]
        sizes = []
        for rest in ([ROOT / "thin" / "dynrtc_thin.c", "-ldl", "-pthread"], [self.libraries["nvrtc"]]):
            harness.sh("cc", *hello, *rest)
            sizes.append(size_of(hello[-1]))
        row("Size added by the README's first command", thin=kib(sizes[0] - sizes[1]))

        folder = f"-L{harness.BUILD}/lib/dynrtc/cuda{MAJOR}"
        by_folder = self.linked_size(job, folder, *switching.link_flags(harness.ALL))
        row("The same through a major's folder", kib(by_folder - self.linked_size(job, *libraries)))
        self.world.write("/init.c", "#include <cuda.h>\nint main(void) { return cuInit(0); }\n")
        init = self.world.host("/init.c")
        for word, flags in (("with", [GC_SECTIONS]), ("without", [])):
            grown = self.linked_size(init, *flags, folder, "-lnvrtc", "-lcuda")
            figure = f"Size added to a call of cuInit by `-L.../cuda{MAJOR} -lnvrtc -lcuda`, {word} --gc-sections"
            row(figure, kib(grown - self.linked_size(init, *flags, self.fake_driver)))
            ours, direct = (
                self.linked_size(DRIVER_SUBJECT, "-Wl,-u,dynrtc_load", *flags, driver, dynrtc=True)
                for driver in (harness.CUDA_ARCHIVE, self.fake_driver)
            )
            row(
                f"Size added by 25 driver functions to a program that has dynrtc, {word} --gc-sections",
                kib(ours - direct),
            )
        if harness.SHARED:
            row("Size of libdynrtc.so.0", kib(size_of(harness.CONFIG["core"])))
        heap = self.printed(self.full, "heap", GLIBC_TUNABLES="glibc.malloc.tcache_count=0")()
        row("Heap held by a loaded toolkit", kib(heap))

    def scaling(self) -> None:
        nvrtc, old_linker = harness.fake("nvrtc", "12.4"), harness.fake("nvjitlink", "12.1")
        contents = {"lacks builtins": nvrtc[:1], "requires a newer nvJitLink": nvrtc + old_linker}
        for fault, files in contents.items():
            for index in range(1000):
                self.world.put(f"/many/{index}", files)
            paths = [":".join(f"/many/{index}" for index in range(count)) for count in (1000, 100)]
            runs = [self.in_world(self.full, "vain_search", LD_LIBRARY_PATH=path) for path in paths]
            row(f"Search of 1,000 folders over 100, each with an NVRTC that {fault}", ratio(*quartiles(15, *runs)))


PARTS = ("first_result", "cache", "instructions", "start", "size", "first_call", "lines", "scaling")


def main() -> None:
    with harness.new_world() as world:
        bench = Bench(world)
        row("Figure", "Full, shared" if harness.SHARED else "Full, static", "Thin")
        row("---", "---", "---")
        for part in sys.argv[2:] or PARTS:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
