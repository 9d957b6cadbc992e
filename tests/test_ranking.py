"""If any installed release can do an ordinary program's job, the default does it.

DYNRTC_TEST_MACHINES and DYNRTC_TEST_SEED apply as in test_differential.py.
"""

import collections
import contextlib
import io
import random

from harness import CONFIG, LINUX, PROGRAMS, SHARED, cases, compile_c, unsanitized
from harness.fakes import fake_driver
from harness.gpu_machines import PLACES, SITE, TARGETS, VARIABLES, GpuMachine, Install, Programs, number
from harness.switching import link_through, supply_core
from test_differential import seeds

SYSTEMS = LINUX
DROP_IN_JOBS, HELPER_JOBS = ["ptx", "portable_ptx", "cubin", "lto"], ["for", "for_headers", "for_lto", "for_named"]
# The GPUs that each driver supports.
DRIVERS = {
    "11.4": [35, 61, 70, 75, 86],
    "11.8": [61, 70, 86, 89, 90],
    "12.4": [61, 70, 75, 89, 90],
    "12.9": [61, 70, 86, 90, 103, 120],
    "13.0": [61, 70, 86, 90, 120],
    "13.5": [75, 89, 90, 107, 120],
}


def programs_in(w):
    unsanitized("its runtime calls dlopen in the place of the program and of NVRTC")
    return Programs(w)


def toolkit(release, place="toolkit"):
    return Install(place, release, has_linker=release >= "12", headers=release)


def machine(driver, gpus, job, *installs, **settings):
    return GpuMachine(driver, gpus, list(installs), job, **settings)


ON_PATH = Install("path", "13.0"), Install("second_path", "12.9")
# Each machine, and the release that does its job.
MACHINES = {
    "a_wheel_past_the_driver": (machine("13.0", [90], "ptx", Install("venv", "13.5"), toolkit("13.0")), "13.0"),
    "an_old_conda": (machine("13.0", [120], "cubin", Install("conda", "11.8"), toolkit("13.0")), "13.0"),
    "11_2_from_the_loader": (
        machine("11.8", [89], "cubin", Install("path", "11.2"), toolkit("11.8"), route="11"),
        "11.8",
    ),
    "a_newer_major_first": (machine("13.0", [80], "lto", Install("path", "11.2"), toolkit("13.0"), route="12"), "13.0"),
    "a_pair_for_lto": (machine("13.5", [90], "for_lto", Install("venv", "13.5"), toolkit("13.0")), "13.0"),
    "a_container_without_headers": (
        machine(
            "13.0", [90], "for_headers", Install("path", "13.0"), Install("venv", "13.5", headers="13.5"), route="13"
        ),
        "13.5",
    ),
    "headers_of_the_exact_release": (
        machine("12.9", [90], "for_headers", Install("venv", "12.8", headers="12.1"), toolkit("12.8")),
        "12.8",
    ),
    "a_named_gpu": (machine("13.0", [70], "for_named", *ON_PATH), "12.9"),
    "thin_and_the_driver": (machine("12.9", [90], "ptx", *ON_PATH, route="thin"), "12.9"),
    "thin_and_the_gpu": (machine("13.0", [70], "ptx", *ON_PATH, route="thin"), "12.9"),
    "a_handle": (machine("12.9", [90], "for", *ON_PATH, route="handle"), "12.9"),
    "a_rig_with_one_release": (machine("13.0", [86, 61], "cubin", toolkit("13.0")), "13.0"),
    "cubins_past_the_driver": (machine("13.0", [90], "cubin", Install("venv", "13.5")), "13.5"),
    "the_loaders_file": (machine("13.0", [90], "cubin", Install("path", "13.5"), toolkit("13.0"), route="13"), "13.5"),
    "shipped_without_headers": (machine("13.0", [90], "for", Install("path", "13.0"), toolkit("12.9")), "13.0"),
    "too_old_but_with_headers": (
        machine("13.0", [120], "for_headers", toolkit("12.4", "conda"), Install("toolkit", "13.0")),
        "12.4",
    ),
    "too_old_but_with_a_linker": (machine("13.0", [120], "for_lto", Install("venv", "13.0"), toolkit("12.4")), "12.4"),
}


@cases(MACHINES)
def test_the_job_is_done(w, subject, release):
    subject.lay_out(w)
    result = subject.by_default(programs_in(w))
    assert (result.is_done, result.release) == (True, number(release))


def test_a_failure_with_another_releases_headers_names_them(w):
    subject = machine("12.9", [90], "for_headers", Install("venv", "12.9"), Install("toolkit", "11.8", headers="12.1"))
    subject.lay_out(w)
    output = w.run(programs_in(w)["none"], "for_headers", 0, **VARIABLES)
    assert "NVRTC 12.9 has no headers of its own release, and was given those of CUDA 12.1" in output.err


def test_a_helper_that_makes_a_cubin_keeps_an_nvrtc_past_the_driver(w):
    machine("12.4", [80], "cubin", Install("path", "12.8"), toolkit("11.8")).lay_out(w)
    for script, expected in (("compile_with -arch=sm_80", "12080"), ("target 80", "11080")):
        assert w.probe(f"{script} nvrtc", **VARIABLES)["nvrtc.version"] == expected


def test_a_first_file_without_a_drawback_ends_the_search(w):
    machine("13.0", [90], "ptx", Install("venv", "13.0"), toolkit("12.9")).lay_out(w)
    trace = w.run(programs_in(w)["none"], "ptx", 0, DYNRTC_DEBUG="1", **VARIABLES).err
    assert "VIRTUAL_ENV" in trace and "CONDA_PREFIX" not in trace


def test_the_search_never_starts_the_driver(w):
    """So a program can ask for NVRTC, fork, and use CUDA in the child."""
    machine("12.9", [90], "ptx", *ON_PATH).lay_out(w)
    w.put("/m/driver", fake_driver(12090))
    for w.thin in (False, True):
        output = w.run("common_api", "nvrtc", **VARIABLES)
        assert (output["version"], set(output.err.split("]"))) == ("12090", {"[driver asked", ""})


def test_the_thin_edition_with_one_major_asks_nothing(w):
    machine("12.9", [90], "ptx", *ON_PATH).lay_out(w)
    w.put("/m/driver", fake_driver(12090))
    sources = [PROGRAMS / "common_api.c", PROGRAMS.parents[1] / "thin" / "dynrtc_thin.c"]
    output = w.run(compile_c(w.host("/app"), "-DDYNRTC_MAJORS=13", *sources, dynrtc=False), "nvrtc", **VARIABLES)
    assert (output["version"], output.err) == ("13000", "")


@cases({"stand_ins": (), "after_the_library": "first"})
def test_each_plugin_gets_its_own_major(w, *library_is_first):
    """Also in a shared build."""
    w.fake("/cuda", "12.4"), w.fake("/cuda", "13.0")
    supply_core(w)
    before = [CONFIG["archive"], *[CONFIG["core_to_link"]] * SHARED] if library_is_first else []
    for major in (12, 13):
        link_through(f"cuda{major}", w.host(f"/{major}.so"), PROGRAMS / "probe.c", "-shared", "-DPLUGIN", *before)
    w.write("/host.c", f"""#include "{PROGRAMS}/support.h"
        int main(int count, char **plugins) {{
            for (int i = 1; i < count; i++)
                ((int (*)(char **))plugin_function(open_plugin(plugins[i]), "probe"))(
                    (char *[]){{"wrapper", "nvrtc", 0}}); }}""")  # fmt: skip
    output = w.run(
        compile_c(w.host("/host"), w.host("/host.c"), dynrtc=False), "/12.so", "/13.so", LD_LIBRARY_PATH="/cuda"
    )
    assert output.all("wrapper") == output.all("nvrtc.version") == ["12040", "13000"]


def test_a_failed_handle_stays_failed_in_another_module(w):
    w.fake("/cuda", "12.4")
    supply_core(w)
    w.write("/plugin.c", """#include <dynrtc/dynrtc.h>
        int use(dynrtc_toolkit *toolkit) {
            const int status = dynrtc_load(toolkit, DYNRTC_NVRTC);
            return dynrtc_close(toolkit), status; }""")  # fmt: skip
    link_through("cuda12", w.host("/plugin.so"), w.host("/plugin.c"), "-shared")
    w.write("/host.c", f"""#include "{PROGRAMS}/support.h"
        #include <dynrtc/dynrtc.h>
        int main(void) {{
            dynrtc_options options = DYNRTC_OPTIONS_INIT;
            dynrtc_toolkit *toolkit = NULL;
            options.min_version = 13000, options.max_version = 12000;
            dynrtc_open(&options, &toolkit);
            int (*use)(dynrtc_toolkit *) = (int (*)(dynrtc_toolkit *))plugin_function(open_plugin("/plugin.so"), "use");
            for (int i = 0; i < 2; i++) printf("status %d\\n", use(toolkit)); }}""")  # fmt: skip
    assert w.run(compile_c(w.host("/host"), w.host("/host.c")), LD_LIBRARY_PATH="/cuda").all("status") == ["1001"] * 2


def test_wheels_beside_the_caller_are_skipped_if_anyone_can_write_there(w):
    folder = f"/env/{SITE}/nvidia/cuda_nvrtc/lib"
    w.fake(folder, "12.4")
    plugin = w.plugin(f"/env/{SITE}/package")
    assert w.probe("{} nvrtc", plugin, program="host")["nvrtc.version"] == "12040"
    w.host(folder).chmod(0o777)
    assert "world-writable" in w.probe("{} nvrtc", plugin, program="host")["nvrtc.error"]


# ---- Random machines ----


def random_machine(seed, releases, is_real=False):
    rng = random.Random(seed)
    driver = rng.choices(list(DRIVERS), weights=[1, 1, 3, 4, 5, 4])[0]
    gpus = rng.sample(DRIVERS[driver], 2 if rng.random() < 0.15 else 1)
    installs = []
    for place in sorted(rng.sample(PLACES, rng.randint(2, 5)), key=PLACES.index):
        release = rng.choice(releases)
        install = Install(place, release, has_linker=release >= "12" and rng.random() < 0.6)
        if is_real:  # the cache has the headers of one release of each major
            install.headers = release if release in ("12.9", "13.5") and rng.random() < 0.5 else ""
        elif rng.random() < 0.6:
            others = [each for each in releases if each[:2] == release[:2]]
            install.headers = rng.choice(others) if install.is_wheels and rng.random() < 0.4 else release
        installs.append(install)
    job = rng.choice(DROP_IN_JOBS + HELPER_JOBS)
    route = rng.choice(["none", "none", "11", "12", "13", "thin" if job in DROP_IN_JOBS else "handle"])
    return GpuMachine(driver, gpus, installs, job, route, rng.randrange(len(gpus)), is_real)


def release_of(version):
    return f"{version // 1000}.{version % 1000 // 10}"


def is_too_new(subject, version):
    return version // 1000 > number(subject.driver) // 1000 or min(subject.gpus) < min(TARGETS[release_of(version)])


def is_too_old(subject, version):
    targets = TARGETS[release_of(version)]
    return any(gpu > min(targets) and gpu not in targets for gpu in subject.gpus)


# Each tells whether it accounts for taking `taken`, although `winner` can do the job.


def the_loaders_file_as_with_direct_linking(subject, taken, winner):
    if subject.job in HELPER_JOBS or subject.route != str(taken.release // 1000) or "path/lib64" not in taken.path:
        return False
    suits = (
        winner // 1000 == taken.release // 1000 and winner <= number(subject.driver) and not is_too_old(subject, winner)
    )
    must_leave = is_too_new(subject, taken.release) or (is_too_old(subject, taken.release) and suits)
    return not must_leave


def the_thin_edition_knows_only_majors(subject, taken, winner):
    return subject.route == "thin" and not is_too_new(subject, taken.release) and taken.release > winner


def the_winner_cannot_serve_the_other_gpu(subject, taken, winner):
    def rank(version):
        return is_too_new(subject, version), is_too_old(subject, version)

    return len(subject.gpus) > 1 and rank(winner) >= rank(taken.release) and any(rank(winner))


def the_winner_is_too_old_to_make_a_cubin(subject, taken, winner):
    """It does only jobs that end in PTX for an older target, which the first call does not announce."""
    is_unannounced = subject.job in ("portable_ptx", "for_headers")
    return is_unannounced and is_too_old(subject, winner) and not is_too_old(subject, taken.release)


def the_major_comes_before_ptx_and_headers(subject, taken, winner):
    def rank(version):
        return str(version // 1000) == subject.route, version // 1000

    return (
        subject.route.isdigit()
        and subject.job in ("ptx", "portable_ptx", "for_headers")
        and rank(taken.release) > rank(winner)
    )


def a_drop_in_call_does_not_announce_a_link(subject, taken, winner):
    return subject.job == "lto" and not is_too_new(subject, taken.release) and not is_too_old(subject, taken.release)


def headers_are_no_reason_for_an_older_release(subject, taken, winner):
    return subject.job == "for_headers" and winner < taken.release


def neither_has_headers_of_its_own_release(subject, taken, winner):
    """Only a compile tells which mix works."""
    own = {number(install.headers) for install in subject.installs if install.headers}
    return subject.job == "for_headers" and not own & {taken.release, winner}


EXCEPTIONS = [
    the_loaders_file_as_with_direct_linking,
    the_thin_edition_knows_only_majors,
    the_winner_cannot_serve_the_other_gpu,
    the_winner_is_too_old_to_make_a_cubin,
    the_major_comes_before_ptx_and_headers,
    a_drop_in_call_does_not_announce_a_link,
    headers_are_no_reason_for_an_older_release,
    neither_has_headers_of_its_own_release,
]


def verdict(subject, programs):
    subject.lay_out(programs.w)
    taken = subject.by_default(programs)
    if taken.is_done:
        return "done"
    winners = sorted(subject.releases_that_work(programs))
    excuses = [next((each for each in EXCEPTIONS if each(subject, taken, winner)), None) for winner in winners]
    print(f"{taken}, where these work: {winners}")
    return "WRONG" if None in excuses else min(excuses, key=EXCEPTIONS.index).__name__ if winners else "no release can"


def check_machines(w, count, *what):
    programs, counts = programs_in(w), collections.Counter()
    for seed in seeds(count):
        subject = random_machine(seed, *what)
        with contextlib.redirect_stdout(io.StringIO()) as log:
            found = verdict(subject, programs)
        counts[found] += 1
        if found == "WRONG" and counts[found] <= 20:
            print(f"Seed {seed}: {subject}\n  {log.getvalue().splitlines()[-1]}")
    for kind, times in counts.most_common():
        print(f"{times:6} {kind}")
    assert not counts["WRONG"]
    assert counts["done"] > len(seeds(count)) // 3


FAKE_RELEASES = ["11.2", "11.8", "12.1", "12.4", "12.8", "12.9", "13.0", "13.2", "13.5"]


def test_on_random_machines(w):
    check_machines(w, 2000, FAKE_RELEASES)


def test_on_random_machines_with_nvidias_compilers(w):
    check_machines(w, 40, ["11.8", "12.1", "12.9", "13.5"], True)
