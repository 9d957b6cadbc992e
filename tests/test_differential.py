"""On random machines, a program loads the same files through either edition as when it is linked directly.

Where it does not, the differences in AS_IF and RULES must explain the result exactly. Each has a test that pins it.

DYNRTC_TEST_MACHINES sets how many machines a test lays out, and DYNRTC_TEST_SEED the seed of the first.
No machine has a DYNRTC_* variable.
"""

import collections
import contextlib
import functools
import io
import itertools
import os

from harness import LINUX, cases, real_files, unsanitized
from harness.fakes import DRIVER_NAME, strict_fake
from harness.machines import HWCAPS, Machine, Modules, RandomMachine, mock_driver
from harness.world import TRIPLET, without_rpath

SYSTEMS = LINUX
FAKE_RELEASES = ["11.7", "11.8", "12.4", "12.6", "12.9", "13.0", "13.4"]


def nvrtcs(machine, result):
    return [file for file in result.used[:1] or result.loaded if "/libnvrtc.so." in file]


def with_preload(machine, file):
    return machine.but(env={**machine.env, "LD_PRELOAD": f"{machine.env.get('LD_PRELOAD', '')} {file}"})


def without_unforeseen(machine, is_affected):
    """Without the files that only glibc-hwcaps or an audit library lead to. None if there are none."""
    hidden = [file for file in machine.releases if HWCAPS in file and is_affected(file) and file != machine.late_copy]
    redirect = None if machine.redirect and is_affected(machine.redirect) else machine.redirect
    if hidden or redirect != machine.redirect:
        return machine.but(hidden=sorted({*machine.hidden, *hidden}), redirect=redirect)
    return None


# Each of these returns the machine on which direct linking does what the edition does, or None if it does not apply.


def relative_entry_after_chdir(machine, edition):
    """As if the program had started in the new directory."""
    return machine.chdir and machine.but(cwd=machine.chdir)


def copy_opened_by_name(machine, edition):
    """Nothing has the name yet, so the other library's search runs, and loads its copy."""
    return machine.late_copy and machine.by_name and machine.but(by_name=False, late_copy=machine.copy_found_by_name())


def copy_opened_first_is_used(machine, edition):
    """The loader answers a soname with the file that already has it.

    The full edition avoids that, except for the driver, and where it foresees no other file.
    """
    file = machine.late_copy
    if not file:
        return None
    if edition == "full" and not file.endswith(DRIVER_NAME):
        foreseen = predicted_beside_an_open_copy(machine, edition)
        if not foreseen or not (HWCAPS in file or foreseen.run("direct").status):
            return None
    if machine.shape == "program":
        return with_preload(machine, file)
    return machine.but(host_commands=[*machine.host_commands, "dlopen", file])


def no_rpath_from_a_plugin(machine, edition):
    """As if the host had opened the same NVRTC."""
    if edition == "full" or machine.shape == "program":
        return None
    files = [file for file in nvrtcs(machine, machine.run("direct")) if machine.major_of(file) == machine.major]
    return machine.but(host_commands=[*machine.host_commands, *(word for file in files for word in ("dlopen", file))])


def predicted_beside_an_open_copy(machine, edition):
    """The loader would only repeat the open copy, so it is not asked."""
    name = os.path.basename(machine.late_copy or "")
    return edition == "full" and without_unforeseen(machine, lambda file: os.path.basename(file) == name)


def predicted_builtins(machine, edition):
    """dynrtc cannot ask the loader in NVRTC's name."""
    if edition == "thin":
        return None
    folders = [os.path.dirname(file) for file in nvrtcs(machine, machine.run("direct"))]
    return without_unforeseen(
        machine, lambda file: "builtins" in file and (file == machine.redirect or os.path.dirname(file) not in folders)
    )


def no_rpath_above_a_runpath(machine, edition):
    """The loader does not tell which RPATHs lie above a plugin that has a RUNPATH."""
    inherits = machine.shape == "needer" and machine.between_path[0] != "RUNPATH"
    return inherits and machine.plugin_path[0] == "RUNPATH" and machine.but(between_path=("RPATH", "/m/none"))


AS_IF = [
    relative_entry_after_chdir,
    copy_opened_by_name,
    copy_opened_first_is_used,
    no_rpath_from_a_plugin,
    predicted_beside_an_open_copy,
    predicted_builtins,
    no_rpath_above_a_runpath,
]


# Each of these tells whether it accounts for all that the full edition's result has instead of the expected one.


def replaced_after_cuinit(machine, expected, actual):
    """By an NVRTC that the driver can serve."""
    if "cuInit" not in machine.first_calls or actual.status or expected.status or actual.driver != expected.driver:
        return False
    driver = machine.major_of(actual.driver[0])
    return 0 < driver < machine.major and any(machine.major_of(file) <= driver for file in nvrtcs(machine, actual))


def only_the_builtins_folder_differs(expected, actual):
    def reduced(result):
        def name(file):
            return os.path.basename(file).removesuffix(".99") if "builtins" in file else file

        return result._replace(loaded=set(map(name, result.loaded)), used=list(map(name, result.used)))

    return reduced(expected) == reduced(actual)


def builtins_past_a_runpath(machine, expected, actual):
    """As no_rpath_above_a_runpath, where another copy of the builtins is found."""
    return no_rpath_above_a_runpath(machine, "full") and only_the_builtins_folder_differs(expected, actual)


def builtins_with_lib_spelled_twice(machine, expected, actual):
    """The loader merges the two entries, which hides where the program's own list ends."""
    tag, folders = machine.program_path
    is_twice = tag and "$LIB" in folders and "/m/by-lib/lib" in folders
    return is_twice and only_the_builtins_folder_differs(expected, actual)


def builtins_in_the_modules_name(machine, expected, actual):
    """dynrtc asks for them as the module, whose search can reach a glibc-hwcaps folder that NVRTC's does not."""
    is_unforeseen = any(HWCAPS in file and "builtins" in file for file in {*expected.loaded} ^ {*actual.loaded})
    return is_unforeseen and only_the_builtins_folder_differs(expected, actual)


def predicted_beside_an_open_hwcaps_copy(machine, expected, actual):
    """As predicted_beside_an_open_copy, where the open copy is itself the file that only the loader would find."""
    if HWCAPS not in (machine.late_copy or "") or actual.status:
        return False
    name = os.path.basename(machine.late_copy)
    is_nvrtc = name.startswith("libnvrtc.")  # beside which the builtins are predicted too
    other = without_unforeseen(
        machine.but(late_copy=None), lambda file: os.path.basename(file) == name or (is_nvrtc and "builtins" in file)
    ).run("full")
    return (actual.used, actual.driver) == (other.used, other.driver) and {*other.loaded} <= {*actual.loaded}


RULES = [
    replaced_after_cuinit,
    builtins_past_a_runpath,
    builtins_with_lib_spelled_twice,
    builtins_in_the_modules_name,
    predicted_beside_an_open_hwcaps_copy,
]


def explain(machine, edition, direct):
    """The names of the fewest known differences that give the edition's result; None if none do."""
    actual = machine.run(edition)
    assert actual.status >= 0, f"the {edition} edition died by a signal"
    for count in range(len(AS_IF) + 1):
        for differences in itertools.combinations(AS_IF, count):
            other = functools.reduce(lambda m, difference: m and difference(m, edition), differences, machine)
            if not other:
                continue
            expected, names = other.run("direct") if count else direct, [each.__name__ for each in differences]
            if actual == expected or (actual.status > 0 and expected.status):
                return names
            # Where direct linking would fail, an edition may still work, and must do as it does on that machine.
            if expected.status and actual == other.run(edition):
                return names
            for rule in RULES if edition == "full" else ():
                if rule(other, expected, actual):
                    return [*names, rule.__name__]
    print(f"UNEXPLAINED {edition}\n {direct}\n {actual}")
    return None


def modules_in(w):
    unsanitized("it calls dlopen on NVRTC's behalf, so that even the directly linked program finds other builtins")
    return Modules(w)


def seeds(count):
    first = int(os.environ.get("DYNRTC_TEST_SEED", 0))
    return range(first, first + int(os.environ.get("DYNRTC_TEST_MACHINES", count)))


def compare(w, count, *what):
    count = len(seeds(count))
    modules, comparable, counts, unexplained = modules_in(w), 0, collections.Counter(), []
    for seed in seeds(count):
        with contextlib.redirect_stdout(io.StringIO()) as log:
            machine = RandomMachine(modules, seed, *what)
            direct = machine.run("direct")
            if direct.status:
                continue
            assert len(direct.loaded) > machine.steps and len(direct.driver) == machine.calls_driver
            kinds = {edition: explain(machine, edition, direct) for edition in ("full", "thin")}
        comparable += 1
        for edition, names in kinds.items():
            counts[edition, "UNEXPLAINED" if names is None else " + ".join(names) or "equal"] += 1
        if None in kinds.values():
            unexplained.append(seed)
            if len(unexplained) <= 20:
                print(f"Seed {seed}: {vars(machine)}\n{log.getvalue()}")
    print(f"Of {count} machines, the directly linked program worked on {comparable}.")
    for (edition, kind), number in sorted(counts.items()):
        print(f"{number:6} {edition}: {kind}")
    assert not unexplained, f"the seeds that differ in an unknown way: {unexplained}"
    assert comparable >= count // 5


def test_on_fakes(w):
    compare(w, 100, FAKE_RELEASES, strict_fake)


def test_on_nvidias_libraries(w):
    @functools.cache
    def files_of(key, release, search_path):
        return [file if search_path else without_rpath(file) for file in real_files(release, key)]

    compare(w, 10, ["11.8", "12.1", "12.9", "13.5"], files_of)


NVRTC, BUILTINS, BY_LIB = "libnvrtc.so.12", "libnvrtc-builtins.so.12.9", f"/m/by-lib/lib/{TRIPLET}/cuda"
IN_A = {"program_path": ("RUNPATH", "/m/a")}
# The difference, the edition, the machine, and the file that the edition uses and direct linking does not.
PINS = {
    "chdir": (
        relative_entry_after_chdir,
        "full",
        {"program_path": ("RPATH", "."), "cwd": "/m/a", "chdir": "/m/b"},
        f"/m/b/{NVRTC}",
    ),
    "by_name": (copy_opened_by_name, "full", {**IN_A, "late_copy": f"/m/b/{NVRTC}", "by_name": True}, f"/m/b/{NVRTC}"),
    "open_nvrtc": (copy_opened_first_is_used, "thin", {**IN_A, "late_copy": f"/m/b/{NVRTC}"}, f"/m/b/{NVRTC}"),
    "open_driver": (
        copy_opened_first_is_used,
        "full",
        {**IN_A, "calls_driver": True, "late_copy": f"/m/b/{DRIVER_NAME}"},
        f"/m/b/{DRIVER_NAME}",
    ),
    "plugins_rpath": (
        no_rpath_from_a_plugin,
        "thin",
        {"shape": "plugin", "plugin_path": ("RPATH", "/m/bare"), "env": {"LD_LIBRARY_PATH": "/m/a"}},
        f"/m/a/{BUILTINS}",
    ),
    "open_and_audited": (
        predicted_beside_an_open_copy,
        "full",
        {**IN_A, "late_copy": f"/m/b/{NVRTC}", "redirect": f"/m/b/{NVRTC}"},
        f"/m/a/{NVRTC}",
    ),
    "audited_builtins": (
        predicted_builtins,
        "full",
        {"env": {"LD_PRELOAD": f"/m/a/{NVRTC}"}, "redirect": f"/m/b/{BUILTINS}"},
        f"/m/a/{BUILTINS}",
    ),
    "hwcaps_builtins": (
        builtins_in_the_modules_name,
        "full",
        {"program_path": ("RUNPATH", "/m/c:/m/a")},
        f"/m/c/{HWCAPS}/{BUILTINS}",
    ),
    "open_hwcaps_copy": (
        predicted_beside_an_open_hwcaps_copy,
        "full",
        {"program_path": ("RUNPATH", "/m/d:/m/a"), "late_copy": f"/m/d/{HWCAPS}/{NVRTC}"},
        f"/m/a/{NVRTC}",
    ),
    "cuinit": (
        replaced_after_cuinit,
        "full",
        {**IN_A, "major": 13, "calls_driver": True, "first_calls": ["driver", "cuInit"]},
        f"/m/a/{NVRTC}",
    ),
    "past_a_runpath": (
        builtins_past_a_runpath,
        "full",
        {"shape": "needer", "between_path": ("RPATH", "/m/a"), "plugin_path": ("RUNPATH", "/m/bare")},
        f"/m/bare/{BUILTINS}",
    ),
    "only_past_a_runpath": (
        no_rpath_above_a_runpath,
        "full",
        {"shape": "needer", "between_path": ("RPATH", "/m/bare"), "plugin_path": ("RUNPATH", "/m/alone:/m/a")},
        f"/m/a/{NVRTC}",
    ),
    "lib_twice": (
        builtins_with_lib_spelled_twice,
        "full",
        {"program_path": ("RPATH", f"/m/by-lib/$LIB/cuda:{BY_LIB}:/m/a")},
        f"{BY_LIB}/{BUILTINS}",
    ),
}


def small_machine(w, **settings):
    machine = Machine(modules_in(w), **settings)
    for folder, search_path in (("/m/a", "RUNPATH"), ("/m/b", "RUNPATH"), ("/m/bare", None)):
        for file in (*strict_fake("nvrtc", "12.9", search_path), mock_driver(12090)):
            machine.put(folder, file, "12.9")
    for file in strict_fake("nvrtc", "13.0"):
        machine.put("/m/a", file, "13.0")
    machine.put("/m/alone", strict_fake("nvrtc", "12.6", None)[0], "12.6")
    machine.put("/m/bare", strict_fake("nvrtc", "12.6", None)[1], "12.6")
    machine.put(BY_LIB, strict_fake("nvrtc", "12.9")[1], "12.9")
    machine.put(f"/m/c/{HWCAPS}", strict_fake("nvrtc", "12.9")[1], "12.9")
    for file in strict_fake("nvrtc", "12.9"):
        machine.put(f"/m/d/{HWCAPS}", file, "12.9")
    return machine


@cases(PINS)
def test_known(w, difference, edition, settings, file):
    machine = small_machine(w, **settings)
    direct, actual = machine.run("direct"), machine.run(edition)
    assert direct.status == 0
    assert any(file in ours and file not in theirs for ours, theirs in zip(actual[1:], direct[1:]))
    assert explain(machine, edition, direct) == [difference.__name__]


def test_an_empty_rpath_entry_leads_to_the_builtins_too(w):
    machine = small_machine(w, program_path=("RPATH", ":/m/a"), cwd="/m/bare")
    assert machine.run("full").used == machine.run("direct").used == [f"/m/bare/{NVRTC}", f"/m/bare/{BUILTINS}"]


@cases(["RPATH", "RUNPATH"])
def test_the_loader_is_asked_though_a_file_is_predicted(w, tag):
    machine = small_machine(w, program_path=(tag, "/m/a"), redirect=f"/m/b/{NVRTC}")
    assert machine.run("full").used[0] == machine.run("direct").used[0] == f"/m/b/{NVRTC}"


def test_cuinit_counts_for_a_driver_from_an_empty_entry(w):
    """The loader lists such a file without a folder."""
    calls = {"calls_driver": True, "first_calls": ["driver", "cuInit"]}
    machine = small_machine(w, major=13, program_path=("RPATH", ":/m/a"), cwd="/m/a", **calls)
    assert machine.run("full").used[0] == f"/m/a/{NVRTC}"
