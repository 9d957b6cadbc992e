"""On random machines, dynrtc-doctor PROGRAM names the files that the program loads, and succeeds where it does.

DYNRTC_TEST_MACHINES and DYNRTC_TEST_SEED apply as in test_differential.py.
"""

import collections
import contextlib
import functools
import io
import json
import os

from harness import ALL, LINUX
from harness.fakes import RUNS_KERNELS, gpu_driver, strict_fake
from harness.machines import NO_PATH, RandomMachine
from test_differential import FAKE_RELEASES, modules_in, seeds

SYSTEMS = LINUX
# programs/switched.c knows a driver by an address in its file.
CONTEXT = "#define cuCtxGetCurrent(...) cuCtxGetCurrent(void **c) { *c = &started; return 0; } int unused(__VA_ARGS__)"


@functools.cache
def working_driver(version):
    return gpu_driver(version or 12040, 80, extra=f"\n#define LAUNCH 0\n#define WRONG 0\n{RUNS_KERNELS}\n{CONTEXT}\n")[
        0
    ]


class PlainMachine(RandomMachine):
    """Without what no file tells: what the program does before its first call, and the RPATH of a plugin's host."""

    def __init__(self, modules, seed):
        super().__init__(modules, seed, FAKE_RELEASES, strict_fake)
        self.arch, self.chdir, self.late_copy, self.host_commands, self.loader_options = 80, None, None, [], []
        self.first_calls = ["driver", "cuInit"] if self.calls_driver else []
        if self.shape != "program":
            self.shape, self.program_path = "plugin", NO_PATH

    def driver(self, version):
        return working_driver(version)

    def ask_doctor(self, edition):
        """The thin edition's file holds all three compiler libraries, so there the doctor is told which are used."""
        told = ["--require", ",".join(ALL[: self.steps])] if edition == "thin" else []
        subject = "/m/app/main" if self.shape == "program" else "/m/app/ext.so"
        output = self.w.run(
            "dynrtc-doctor", "--json", *told, subject, status=None, cwd=self.cwd, **self.prepare_loader()
        )
        return output.status, json.loads(output.out[output.out.index("{\n") :]), output.all("used")


def compare(machine, edition):
    result = machine.run(edition)
    status, report, used = machine.ask_doctor(edition)
    if "ORIGIN" in machine.env.get("LD_LIBRARY_PATH", ""):
        assert status == 3 and "$ORIGIN" in report["result"]
        return "not judged: $ORIGIN in LD_LIBRARY_PATH"
    if result.status:
        assert status in ((1, 3) if edition == "thin" and machine.calls_driver else (1,)), "the program fails"
        return "both fail"
    named = [library["path"] for library in report["libraries"].values()][: machine.steps]
    named += [report["driver_path"]] * machine.calls_driver
    loaded = [result.used[0], *result.used[2:], *result.driver]
    assert all(
        path and machine.is_same(*map(os.path.join, [machine.cwd] * 2, (file, path)))
        for file, path in zip(loaded, named)
    )
    assert len(loaded) == len(named) and used[1:2] == result.used[1:2], "the builtins"
    # The program does not load its code, as the doctor does. A driver of an older major would refuse that.
    if machine.calls_driver and machine.major_of(loaded[0]) > int(report["driver"].partition(".")[0]):
        assert status == 1 and report["gpus"][0]["trial"] == "failed"
        return "the same files, of which NVRTC is too new for the driver"
    assert status == 0, "the program works"
    return "both work, on the same files"


def test_on_random_machines(w):
    modules, counts, wrong = modules_in(w), collections.Counter(), []
    for seed in seeds(50):
        with contextlib.redirect_stdout(None):
            machine = PlainMachine(modules, seed)
        for edition in ("full", "thin"):
            try:
                with contextlib.redirect_stdout(io.StringIO()) as log:
                    counts[edition, machine.shape, compare(machine, edition)] += 1
            except AssertionError as error:
                wrong.append((seed, edition))
                if len(wrong) <= 8:
                    print(f"Seed {seed}, {edition}: {error}\n{vars(machine)}\n{log.getvalue()}")
    for kind, count in sorted(counts.items()):
        print(f"{count:6} {', '.join(kind)}")
    assert not wrong
    assert sum(count for kind, count in counts.items() if "same files" in kind[2]) > len(seeds(50)) // 2
