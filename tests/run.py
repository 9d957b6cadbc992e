#!/usr/bin/env python3
"""run.py CONFIG lists the tests; run.py CONFIG NAME runs one. CTest does both, and ends with --verdict.

A test is a function test_* in a module test_*.py, and takes a new World. Its name is module.function, followed by
the key of its case if it has @cases, and by `thin` for the second run of one that has @both_editions.
"""

import contextlib
import importlib
import os
import sys
import traceback
from pathlib import Path

HERE = Path(__file__).resolve().parent
os.environ["DYNRTC_TEST_CONFIG"] = sys.argv[1]
sys.path.append(str(HERE.parent / "tools"))
# Each test is a process, so compiling the harness again would take longer than most tests.
sys.pycache_prefix, sys.dont_write_bytecode = str(Path(sys.argv[1]).with_name("bytecode")), False

from harness import BUILD, SYSTEM, Skip, new_world  # noqa: E402


def collect(pattern):
    for file in sorted(HERE.glob(f"test_{pattern}.py")):
        try:
            module = importlib.import_module(file.stem)
        except Skip:  # offline, a module that is all about NVIDIA's files
            continue
        for name, function in vars(module).items():
            if name.startswith("test_") and SYSTEM in getattr(function, "systems", module.SYSTEMS):
                stem = f"{file.stem.removeprefix('test_')}.{name.removeprefix('test_')}"
                for key, arguments in getattr(function, "cases", {"": ()}).items():
                    yield f"{stem}.{key}".rstrip("."), (function, arguments, False)
                    if getattr(function, "both_editions", False):
                        yield f"{stem}.{key}".rstrip(".") + ".thin", (function, arguments, True)


def run(name):
    function, arguments, thin = dict(collect(name.partition(".")[0]))[name]
    try:
        with new_world() as world:
            world.thin = thin
            function(world, *arguments)
    except Skip as reason:
        print(f"Skipped: {reason}")
        return 77
    except AssertionError as error:
        traceback.print_exc(file=sys.stdout)
        *_, frame = (each for each, _ in traceback.walk_tb(error.__traceback__) if "test_" in each.f_code.co_filename)
        for variable, value in frame.f_locals.items():
            print(f"  {variable} = {value!r:.1000}")
        return 1
    return 0


def verdict():
    """Without a root folder of its own, nearly every test has skipped."""
    if SYSTEM in ("linux", "arm") and (BUILD / "bin" / "probe").exists():
        try:
            with new_world() as world, contextlib.redirect_stdout(None):
                world.run("probe")
        except (Skip, AssertionError) as reason:
            print(f"\nTHE MAIN TESTS DID NOT RUN: {reason}.\n`cmake --workflow --preset offline` runs without them.")
            return 1
    return 0


if __name__ == "__main__":
    if not __debug__:
        sys.exit("Python is ignoring assert, so no test could fail. Unset PYTHONOPTIMIZE.")
    sys.stdout.reconfigure(errors="backslashreplace")
    if len(sys.argv) > 2:
        sys.exit(verdict() if sys.argv[2] == "--verdict" else run(sys.argv[2]))
    print("\n".join(name for name, _ in collect("*")))
