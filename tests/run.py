#!/usr/bin/env python3
"""run.py CONFIG lists the tests and their labels; run.py CONFIG NAME runs one. CTest does both, with --start before
the first test and --verdict after the last.

A test is a function test_* in a module test_*.py, and takes a new World. Its name is module.function, followed by
the key of its case if it has @cases, and by `thin` for the second run of one that has @both_editions.
"""

import contextlib
import importlib
import os
import sys
import traceback
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
os.environ["DYNRTC_TEST_CONFIG"] = sys.argv[1]
sys.path.append(str(HERE.parent / "tools"))
# Each test is a process, so compiling the harness again would take longer than most tests.
sys.pycache_prefix, sys.dont_write_bytecode = str(Path(sys.argv[1]).with_name("bytecode")), False

from harness import BUILD, NOTES, SYSTEM, THIS_RUN, Skip, new_world, note  # noqa: E402

# Modules, functions and cases with the label `tools`. The `tools` preset runs them, and the `test` preset the rest.
TOOLS = {
    # These download a tool, or a file that is not among the wheels of the `test` preset.
    "cmake_switch",
    "conan",
    "driver_forwarding.every_api_function_of_nvidias_stub_is_defined",
    "generator",
    "defaults.a_32_bit_program_has_no_driver",
    "defaults.only_a_switched_program_or_load_at_start_makes_the_driver_global",
    "defaults.rust_prints_the_status_as_an_enum",
    "header_supply.eight_processes_at_once_beside_another_release",
    "helpers.what_nvcc_makes",
    "interop_headers",
    "link_lines.zig_cc",
    "link_matrix",
    "python_tools",
    # These build whole projects.
    "adoption",
    "compat",
    "defaults.cpp_switches_over_every_enumerator",
    "packages",
    "recipes",
    "replacing",
    "routes",
    "thin_files",
    "switch.installed_folders",
    "switch_by_major",
    # These are slow.
    "cache.32_processes_and_8_threads_race",
    "cache_differential",
    "cuda_header",
    "differential.on_fakes",
    "doctor_advice.on_random_machines",
    "doctor_differential",
    "driver_forwarding.every_function_arrives_under_lto",
    "fuzz",
    "ranking.on_random_machines",
    "ranking.on_random_machines_with_nvidias_compilers",
    "helpers.random_chains_keep_every_kernel",
    "header_supply.a_full_cache",
    "header_supply.a_half_written_cache_is_finished_or_the_log_says_how",
    "header_supply.a_read_only_cache",
    "lifetime.10000_toolkits_leave_nothing",
    "lifetime.any_single_allocation_may_fail.usual_places",
    "threads.64_first_calls_agree.racing_configure",
}


def with_label(name):
    return f"{name} tools" if any(f"{name}.".startswith(f"{each}.") for each in TOOLS) else name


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
            os.chdir(world.root)  # linkers look for the inputs of a script here first
            function(world, *arguments)
    except Skip as reason:
        note(f"Skipped: {reason}")
        return 77
    except AssertionError as error:
        traceback.print_exc(file=sys.stdout)
        *_, frame = (each for each, _ in traceback.walk_tb(error.__traceback__) if "test_" in each.f_code.co_filename)
        for variable, value in frame.f_locals.items():
            print(f"  {variable} = {value!r:.1000}")
        return 1
    return 0


def verdict():
    """Prints what the tests noted. Fails if a test can have no root folder of its own, as nearly all then skip."""
    for line, count in sorted(Counter(NOTES.read_text().splitlines() if NOTES.exists() else ()).items()):
        print(f"{line} ({count} {'test' if count == 1 else 'tests'})" if line.startswith("Skipped") else line)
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
    if len(sys.argv) == 2:
        print("\n".join(with_label(name) for name, _ in collect("*")))
    elif sys.argv[2] == "--start":
        for stale in (NOTES, *THIS_RUN.glob("*.lock")):
            stale.unlink(missing_ok=True)
    else:
        sys.exit(verdict() if sys.argv[2] == "--verdict" else run(sys.argv[2]))
