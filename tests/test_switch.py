"""A program that switches to dynrtc keeps the libraries that it had: the preferred major, and the loader's folders."""

import os

from harness import (
    ALL,
    COMPAT,
    CONFIG,
    DSO,
    EVERYWHERE,
    EXE,
    INCLUDE,
    INVALID,
    LIB,
    LINUX,
    LOADER_PATH,
    NOT_FOUND,
    POSIX,
    PROGRAMS,
    SANITIZED,
    SHARED,
    WINDOWS,
    cases,
    compile_c,
    encoded,
    fake,
    needed,
    on,
    plain_build,
    real_files,
    sh,
    tool,
    unsanitized,
)
from harness.fakes import UNLOADABLE, gpu_driver, shared_library, strict_fake
from harness.switching import (
    LIB_VALUES,
    LOADER,
    PLATFORM_VALUES,
    SWITCHED,
    build_host,
    build_switched,
    link_flags,
    link_through,
    rpath,
    runpath,
    supply_core,
)

SYSTEMS = EVERYWHERE
VENV = "/venv/Lib/site-packages/nvidia/cu13/bin" if WINDOWS else "/venv/lib/python3.11/site-packages/nvidia/cu13/lib"
CONDA = "/conda/Library/bin" if WINDOWS else "/conda/lib"
PLUGIN = ("-shared", "-DPLUGIN")
BOTH = ("folder", "bare")


def install(w, folder, release, keys=ALL[:1]):
    """Returns the paths of all the files."""
    return [w.put(folder, [file]) for key in keys for file in strict_fake(key, release)]


def real(w, folder, release, keys=ALL[:1]):
    return [w.put(folder, [file]) for key in keys for file in real_files(release, key)]


def ways(*hows):
    """Direct linking is the reference, but not under a sanitizer, whose dlopen ignores NVRTC's own RUNPATH."""
    return hows if SANITIZED else ("direct", *hows)


def check(w, expected, major, hows=("folder",), flags=(), steps=1, script="sm 80", start=(), **options):
    """Linked directly, and in each of these ways, the program works and loads just these files."""
    supply_core(w)
    for how in ways(*hows):
        build_switched(w.host(f"/app/{how}{EXE}"), how, major, steps, *flags)
        command = [*start, f"/app/{how}"] if start else [w.host(f"/app/{how}{EXE}")]
        assert sorted(w.run(*command, *script.split(), **options).all("file")) == sorted(expected), how


def switched(w, major, script="sm 80", *arguments, steps=1, **options):
    """The files that it loads through the folder, where direct linking has no answer or another."""
    supply_core(w)
    program = build_switched(w.host(f"/app/main{EXE}"), "folder", major, steps)
    return sorted(w.probe(script, *arguments, program=program, **options).all("file"))


def on_path(w, *folders):
    return {LOADER_PATH: w.paths(*folders)}


# ---- Through a major's folder ----


@on(POSIX)
@cases({"older_major": "11.8", "newer_minor_alone": "13.4"})
def test_an_active_environment_does_not_beat_the_cache(w, release):
    expected = install(w, "/cached", "13.0", ALL)
    w.ldconfig("/cached")
    for variable, prefix, folder in (
        ("CONDA_PREFIX", "/conda", CONDA),
        ("VIRTUAL_ENV", "/venv", VENV),
        ("CUDA_HOME", "/toolkit", "/toolkit/lib64"),
    ):
        install(w, folder, release)
        check(w, expected, 13, steps=3, **{variable: prefix})


@on(POSIX)
@cases({"side_by_side": ("/a", "/a", "/a"), "apart": ("/a", "/b", "/c")})
def test_each_folder_takes_its_major_from_the_cache(w, *folders):
    releases = {11: "11.8", 12: "12.9", 13: "13.0"}
    files = {major: install(w, folder, releases[major]) for major, folder in zip(releases, folders)}
    w.ldconfig(*folders)
    for major, expected in files.items():
        check(w, expected, major)


@on(POSIX)
def test_the_cache_decides_between_minors(w):
    expected = install(w, "/first", "12.4")
    install(w, "/second", "12.9")
    install(w, "/usr/local/cuda/lib64", "12.9")
    w.ldconfig("/first", "/second")
    check(w, expected, 12)


@cases({"12": (12, "12.9", "13.0"), "13": (13, "13.0", "12.9")})
def test_another_major_earlier_on_the_path_is_passed_over(w, major, own, other):
    install(w, "/first", other, ALL)
    check(w, install(w, "/second", own, ALL), major, steps=3, **on_path(w, "/first", "/second"))


@on(POSIX)
def test_a_preloaded_nvrtc_counts_if_it_is_of_the_major(w):
    usual, other, own = install(w, "/usual", "12.9"), install(w, "/other", "13.0"), install(w, "/own", "12.4")
    check(w, [other[0], *usual], 12, LD_PRELOAD=other[0], LD_LIBRARY_PATH="/usual")
    check(w, own, 12, LD_PRELOAD=own[0], LD_LIBRARY_PATH="/usual")


@on(POSIX)
@cases({"elsewhere": ("/path", "/cuda"), "doubled": ("/path", "/cuda:/path")})
def test_the_builtins_are_those_that_nvrtc_would_open(w, first, shipped):
    """LD_LIBRARY_PATH comes before NVRTC's own RUNPATH."""
    nvrtc, builtins = strict_fake("nvrtc", "12.9")
    expected = [w.put("/cuda", [nvrtc]), w.put(first, [builtins])]
    if ":" in shipped:
        w.put("/cuda", [builtins])
    check(w, expected, 12, flags=[runpath(shipped)], LD_LIBRARY_PATH=first)


@cases({"11": (11, "11.8"), "12": (12, "12.4"), "13": (13, "13.0")})
def test_where_the_loader_has_none_the_first_place_with_the_major_wins(w, major, release):
    install(w, "/path", "13.0" if major == 12 else "12.9")
    expected = install(w, CONDA, release)
    install(w, f"/toolkit/{LIB}", {11: "11.8", 12: "12.9", 13: "13.4"}[major])
    env = {"CONDA_PREFIX": w.path("/conda"), "CUDA_HOME": w.path("/toolkit"), **on_path(w, "/path")}
    assert switched(w, major, **env) == sorted(expected)


def test_another_major_serves_where_there_is_no_other(w):
    expected = install(w, "/path", "13.0")
    assert switched(w, 12, **on_path(w, "/path")) == sorted(expected)


def test_the_loaders_file_must_be_usable(w):
    w.fake("/broken", "12.9", extra=UNLOADABLE)
    install(w, "/other", "13.0")
    expected = install(w, "/own", "12.4")
    assert set(expected) <= set(switched(w, 12, **on_path(w, "/broken", "/other", "/own")))


def test_the_variables_beat_the_folder(w):
    own, other = install(w, "/own", "12.9"), install(w, "/other", "13.0")
    env = on_path(w, "/own", "/other")
    assert switched(w, 12, **env) == sorted(own)
    assert switched(w, 12, DYNRTC_CUDA_VERSION="13", **env) == sorted(other)
    assert switched(w, 12, DYNRTC_PATH=w.paths("/other", "/own"), **env) == sorted(other)


FIRST_CALLS = {
    "load": "dynrtc_load(NULL, DYNRTC_NVRTC);",
    "load_a_companion": "dynrtc_load(NULL, DYNRTC_NVJITLINK);",
    "compile": 'dynrtc_result_free(dynrtc_compile(NULL, &(dynrtc_source){.text = ""}, NULL, DYNRTC_PTX));',
    "configure": "dynrtc_configure(&(dynrtc_options)DYNRTC_OPTIONS_INIT);",
    "symbol": 'dynrtc_symbol(NULL, "nvrtcVersion");',
}


@cases(FIRST_CALLS)
def test_the_folder_holds_in_a_program_that_calls_no_wrapper(w, call):
    supply_core(w)
    w.fake("/first", "13.0", ALL)
    w.fake("/second", "12.9", ALL)
    w.write(
        "/main.c",
        f"""#include <dynrtc/compile.h>
        #include <stdio.h>
        int main(void) {{
            {call}
            dynrtc_load(NULL, DYNRTC_NVRTC);
            printf("version %d\\n", dynrtc_library_version(NULL, DYNRTC_NVRTC));
        }}\n""",
    )
    for folder, expected in (("cuda12", "12090"), ("no_major", "13000")):
        program = link_through(folder, w.host(f"/main{EXE}"), w.host("/main.c"), "-Wl,--gc-sections", keys=ALL[:1])
        assert w.run(program, **on_path(w, "/first", "/second"))["version"] == expected


def test_the_folder_is_for_the_default_toolkit_and_yields_to_the_option(w):
    supply_core(w)
    w.fake("/first", "13.0")
    w.fake("/second", "12.9")
    w.fake("/third", "11.8")
    program = link_through("cuda12", w.host(f"/probe{EXE}"), PROGRAMS / "probe.c", *(["-municode"] if WINDOWS else []))
    options = {"program": program, **on_path(w, "/first", "/second", "/third")}
    assert w.probe("open nvrtc default nvrtc", **options).all("nvrtc.version") == ["13000", "12090"]
    assert w.probe("prefer 11080 configure wrapper", **options)["wrapper"] == "11080"


@on(POSIX)
@cases({"runpath": runpath, "rpath": rpath})
def test_a_plugin_has_its_own_search_path(w, tag):
    supply_core(w)
    expected = install(w, "/plugin/lib", "12.4")
    install(w, "/hosts", "12.9")
    install(w, "/cached", "12.9")
    w.ldconfig("/cached")
    host = build_host(w.host("/host"), rpath("/hosts"))
    for how in ways("folder"):
        build_switched(w.host("/plugin/ext.so"), how, 12, 1, *PLUGIN, tag("$ORIGIN/lib"))
        assert sorted(w.probe("plugin /plugin/ext.so sm 80", program=host).all("file")) == sorted(expected), how


def test_a_plugin_has_its_own_preference(w):
    supply_core(w)
    install(w, "/first", "13.0")
    expected = install(w, "/second", "12.9")
    build_switched(w.host(f"/app/ext{DSO}"), "folder", 12, 1, *PLUGIN)
    host = build_host(w.host(f"/app/main{EXE}"))
    output = w.probe("plugin {} sm 80", w.path(f"/app/ext{DSO}"), program=host, **on_path(w, "/first", "/second"))
    assert sorted(output.all("file")) == sorted(expected)


@on(POSIX)  # PE has no weak definitions
def test_whole_archive_with_several_stand_ins(w):
    supply_core(w)
    expected = install(w, "/cuda", "12.9", ALL)
    flags = ["-Wl,--whole-archive", *link_flags(ALL), "-Wl,--no-whole-archive"]
    program = link_through("cuda12", w.host(f"/main{EXE}"), SWITCHED, *flags, keys=())
    assert sorted(w.probe("sm 80", program=program, **on_path(w, "/cuda")).all("file")) == sorted(expected)


@on(LINUX)
@cases({f"{kind}.{linker}": (kind, linker) for kind in ("static", "shared") for linker in ("bfd", "gold", "lld")})
def test_installed_folders(w, kind, linker):
    """From a prefix that was moved, ahead of a folder that has NVIDIA's libraries."""
    tool(f"ld.{linker}")
    sh(CONFIG["cmake"], "--install", plain_build(kind), "--prefix", w.host("/first"))
    prefix = w.host("/first").rename(w.host("/moved"))
    files = {"cuda13": install(w, "/13", "13.0", ALL), "cuda12": install(w, "/12", "12.9", ALL)}
    files.update(cuda11=install(w, "/11", "11.8"))
    for key in ALL:
        w.add(f"/nvidia/{link_flags([key])[0].replace('-l', 'lib')}.so", strict_fake(key, "12.9")[0])
    for steps in (1, 3):
        source = [SWITCHED, f"-DSTEPS={steps}", f"-I{COMPAT}", f"-I{INCLUDE}"]
        sh(CONFIG["cc"], "-c", *source, "-o", w.host(f"/{steps}.o"))
    libraries = link_flags(ALL)
    lines = (
        libraries,
        ["-Wl,--gc-sections", *libraries],
        ["-Wl,--whole-archive", *libraries, "-Wl,--no-whole-archive"],
    )
    for folder, expected in files.items():
        start = [f"-fuse-ld={linker}", w.host("/1.o" if folder == "cuda11" else "/3.o"), "-o", w.host("/main")]
        path = "/moved/lib:" + ("/13:/12:/11" if folder != "cuda13" else "/12:/13")
        for line in lines:
            sh(CONFIG["cc"], *start, f"-L{prefix}/lib/dynrtc/{folder}", f"-L{w.host('/nvidia')}", *line)
            assert not [name for name in needed(w.host("/main")) if name.startswith("libnv")]
            assert sorted(w.probe("sm 80", program="/main", LD_LIBRARY_PATH=path).all("file")) == sorted(expected)


# ---- preferred_version ----


@cases(
    {
        "none": ("", "13.0"),
        "first_place_with_the_major": ("prefer 12000", "12.4"),
        "the_minor_does_not_count": ("prefer 12090", "12.4"),
        "oldest": ("prefer 11080", "11.8"),
        "absent": ("prefer 14000", "13.0"),
        "range_is_harder": ("prefer 12000 max 11990", "11.8"),
        "range_within_the_major": ("prefer 12000 min 12050", "12.9"),
        "arch_is_harder": ("prefer 12000 arch 35", "11.8"),
    }
)
def test_preferred_version(w, options, expected):
    releases = ("13.0", "12.4", "12.9", "11.8")
    for release in releases:
        install(w, f"/{release}", release)
    env = on_path(w, *(f"/{release}" for release in releases))
    for use in ("configure", "open"):
        assert w.probe(f"{options} {use} nvrtc", **env)["nvrtc.version"] == encoded(expected)


def test_a_path_is_taken_in_order_whatever_is_preferred(w):
    w.fake("/a", "13.0")
    w.fake("/b", "12.9")
    assert w.probe("prefer 12090 path {} open nvrtc", w.paths("/a", "/b"))["nvrtc.version"] == "13000"


@cases(["12", "-12000"])
def test_a_preferred_version_must_be_a_version(w, value):
    assert w.probe(f"prefer {value} configure")["configure"] == INVALID


# ---- The first pick, with no preference ----


@on(POSIX)
@cases(["13.0", "11.8", "10.2"])
def test_what_a_program_ships_beats_another_major_on_the_path(w, release):
    w.put("/path", fake("nvrtc", release, tells_minor=release != "10.2"))
    w.link("/path/libnvrtc-builtins.so", f"libnvrtc-builtins.so.{release}")
    assert w.probe("nvrtc", LD_LIBRARY_PATH="/path")["nvrtc.version"] == encoded(release)
    check(w, install(w, "/app/lib", "12.9"), 12, flags=[runpath("$ORIGIN/lib")], LD_LIBRARY_PATH="/path")


@on(POSIX)
@cases({"first": "/path", "behind_another_major": "/other:/path"})
def test_the_path_still_overrides_within_the_major_that_is_shipped(w, path):
    install(w, "/app/lib", "12.9")
    install(w, "/other", "13.0")
    check(w, install(w, "/path", "12.4"), 12, flags=[runpath("$ORIGIN/lib")], LD_LIBRARY_PATH=path)


@on(POSIX)
@cases(
    {
        "link": ("/usr/local/cuda", 0, "12.9"),
        "opt": ("/opt/cuda", 0, "12.9"),
        "driver_for_both": ("/usr/local/cuda", 13000, "12.9"),
        "newer_than_the_driver": ("/usr/local/cuda", 12040, "12.4"),
    }
)
def test_the_selected_toolkit_beats_idle_ones(w, selected, driver, expected):
    for release in ("12.4", "12.9", "13.0"):
        w.fake(f"/usr/local/cuda-{release}/lib64", release)
    w.link(selected, "/usr/local/cuda-12.9")
    if driver:
        w.put("/usr/lib", gpu_driver(driver))
    assert w.probe("nvrtc")["nvrtc.version"] == encoded(expected)


@on(POSIX)
def test_the_selected_toolkit_beats_an_idle_one_in_the_cache(w):
    expected = install(w, "/usr/local/cuda-12.9/lib64", "12.9", ALL)
    install(w, "/usr/local/cuda-13.0/lib64", "13.0", ALL)
    w.link("/usr/local/cuda", "cuda-12.9")
    w.ldconfig("/usr/local/cuda-13.0/lib64", "/usr/local/cuda/lib64")
    check(w, expected, 12, BOTH, steps=3)


@on(LINUX)
def test_sm_70_compiles_beside_an_idle_cuda_13(w):
    expected = real(w, "/usr/local/cuda-12.9/lib64", "12.9")
    real(w, "/usr/local/cuda-13.5/lib64", "13.5")
    w.link("/usr/local/cuda", "cuda-12.9")
    w.ldconfig("/usr/local/cuda/lib64")
    check(w, expected, 12, BOTH, script="sm 70")


# ---- The driver's major ----


@on(POSIX)
def test_wheels_that_are_too_new_for_the_driver_give_way(w):
    expected = install(w, "/cached", "12.9", ALL)
    install(w, VENV, "13.0", ALL)
    w.put("/cached", gpu_driver(12090))
    w.ldconfig("/cached")
    check(w, expected, 12, BOTH, steps=3, VIRTUAL_ENV="/venv")


@cases(
    {
        "newer_major": (12090, "configure", "12.9"),
        "first_that_is_not_newer": (12040, "configure", "12.4"),
        "two_majors_newer": (11080, "configure", "11.8"),
        "newer_minor": (13000, "configure", "13.0"),
        "none_can_serve": (10020, "configure", "13.4"),
        "range_is_harder": (12090, "min 13000 configure", "13.4"),
        "in_an_opened_toolkit": (12090, "open", "12.9"),
    }
)
def test_a_pick_of_a_newer_major_than_the_driver(w, driver, options, expected):
    releases = ("13.4", "13.0", "12.9", "12.4", "11.8")
    for release in releases:
        w.fake(f"/{release}", release)
    env = on_path(w, *(f"/{release}" for release in releases))
    output = w.probe(f"dlopen {{}} {options} nvrtc", w.put("/driver", gpu_driver(driver)), **env)
    assert output["nvrtc.version"] == encoded(expected)


def test_the_files_of_dynrtc_path_are_ranked_too(w):
    w.fake("/a", "13.0")
    w.fake("/b", "12.9")
    script = "dlopen {} nvrtc", w.put("/driver", gpu_driver(12090))
    assert w.probe(*script, DYNRTC_PATH=w.paths("/a", "/b"))["nvrtc.version"] == "12090"
    assert w.probe(*script, DYNRTC_PATH=w.paths("/a"))["nvrtc.version"] == "13000"


def test_the_loaders_own_file_is_exempt_until_cuinit(w):
    """Until then, the program may be compiling for another machine."""
    own, older = install(w, "/own", "13.0"), install(w, "/older", "12.9")
    driver, env = w.put("/driver", gpu_driver(12090)), on_path(w, "/own", "/older")
    assert switched(w, 13, "dlopen {} sm 80", driver, **env) == sorted(own)
    assert switched(w, 13, "cuInit {} sm 80", driver, **env) == sorted(older)


def test_no_other_file_of_the_preferred_major_is_exempt(w):
    install(w, CONDA, "13.0")
    older = install(w, f"/toolkit/{LIB}", "12.9")
    env = {"CONDA_PREFIX": w.path("/conda"), "CUDA_HOME": w.path("/toolkit")}
    assert switched(w, 13, "dlopen {} sm 80", w.put("/driver", gpu_driver(12090)), **env) == sorted(older)


# ---- Companions ----


def test_a_companion_of_nvrtcs_major_beats_a_newer_one_in_an_earlier_place(w):
    install(w, "/first", "13.0", ALL[1:])
    expected = install(w, "/second", "12.9") + install(w, "/third", "12.9", ALL[1:])
    env = on_path(w, "/first", "/second", "/third")
    check(w, expected, 12, BOTH, steps=3, script="sm 70", **env)
    output = w.probe("nvjitlink nvfatbin", DYNRTC_PATH=env[LOADER_PATH])
    assert (output["nvjitlink.version"], output["nvfatbin.version"]) == ("12090", "12090")


@on(LINUX)
def test_sm_70_links_behind_nvjitlink_13(w):
    real(w, "/first", "13.5", ["nvjitlink"])
    expected = real(w, "/second", "12.9") + real(w, "/third", "12.9", ["nvjitlink"])
    check(w, expected, 12, BOTH, steps=2, script="sm 70", LD_LIBRARY_PATH="/first:/second:/third")


def test_the_loaders_companion_beats_nvrtcs_own(w):
    expected = install(w, "/first", "12.9", ALL[1:]) + install(w, "/second", "12.4")
    install(w, "/second", "12.4", ALL[1:])
    check(w, expected, 12, steps=3, **on_path(w, "/first", "/second"))


def test_the_loaders_companion_must_fit(w):
    install(w, "/first", "12.4", ["nvjitlink"])
    expected = install(w, "/second", "12.9", ALL[:2])
    assert switched(w, 12, steps=2, **on_path(w, "/first", "/second")) == sorted(expected)


def test_a_required_linker_must_handle_the_arch(w):
    install(w, "/first", "12.9")
    install(w, "/first", "13.0", ["nvjitlink"])
    install(w, "/second", "12.4", ALL[:2])
    for arch, expected in ((80, ("12090", "13000")), (70, ("12040", "12040"))):
        output = w.probe(f"arch {arch} require 2 configure nvrtc nvjitlink", **on_path(w, "/first", "/second"))
        assert (output["nvrtc.version"], output["nvjitlink.version"]) == expected
    assert w.probe("arch 70 require 2 configure nvrtc", **on_path(w, "/first"))["nvrtc.status"] == NOT_FOUND
    assert w.probe("arch 70 configure nvrtc", **on_path(w, "/first"))["nvrtc.version"] == "12090"


# ---- The loader's folders ----


def with_a_rival(w, folder):
    """The files in the folder. A search that misses them takes the cache's."""
    install(w, "/cached", "12.9")
    w.ldconfig("/cached")
    return install(w, folder, "12.4")


@on(POSIX)
@cases(
    {
        "relative": ("lib", "/work/lib"),
        "dot": (".", "/work"),
        "parent": ("../cuda", "/cuda"),
        "origin": ("$ORIGIN/lib", "/app/lib"),
        "lib": ("/by/$LIB/cuda", "/cuda"),
        "lib_in_braces": ("/by/${LIB}/cuda", "/cuda"),
        "platform": ("/by/$PLATFORM/cuda", "/cuda"),
    }
)
def test_an_entry_means_what_it_means_to_the_loader(w, entry, folder):
    expected, cwd = with_a_rival(w, folder), "/work"
    w.folder(cwd)
    for value in (*LIB_VALUES, *PLATFORM_VALUES):
        w.link(f"/by/{value}/cuda", "/cuda")
    check(w, expected, 12, BOTH, cwd=cwd, LD_LIBRARY_PATH=entry)
    check(w, expected, 12, ["bare"], [runpath(entry)], cwd=cwd)


@on(POSIX)
@cases({"alone": ":", "first": ":/none", "last": "/none:"})
def test_an_empty_entry_is_the_current_directory_only_to_the_loader(w, path):
    check(w, with_a_rival(w, "/work"), 12, cwd="/work", LD_LIBRARY_PATH=path)
    assert w.probe("nvrtc", cwd="/work", LD_LIBRARY_PATH=path)["nvrtc.version"] == "12090"


@on(POSIX)
def test_the_loaders_own_option_replaces_the_variable(w):
    unsanitized("it takes the loader's own memory for a leak when the loader is run as a program")
    start = [LOADER, "--library-path", "/cuda"]
    check(w, with_a_rival(w, "/cuda"), 12, BOTH, start=start, LD_LIBRARY_PATH="/cached")


@on(POSIX)
@cases({"unset": "unset LD_LIBRARY_PATH", "changed": "library_path /cached"})
def test_the_variable_counts_as_it_was_at_the_start(w, change):
    check(w, with_a_rival(w, "/cuda"), 12, BOTH, script=f"{change} sm 80", LD_LIBRARY_PATH="/cuda")


@on(POSIX)
@cases({"inherited": ((), "/cuda"), "cut_off_by_a_runpath": ([runpath("/none")], "/cached")})
def test_the_rpath_of_a_library_in_between(w, flags, folder):
    supply_core(w)
    with_a_rival(w, "/cuda")
    between = ["-shared", "-Wl,--no-as-needed", shared_library("ext.so", ""), rpath("/cuda:/plugin")]
    compile_c(w.host("/between.so"), *between, dynrtc=False)
    host = build_host(w.host("/host"))
    # A shared dynrtc that no folder has told of its caller goes by its own search path, which has no RUNPATH.
    for how in ways(*(["folder"] if SHARED and flags else BOTH)):
        build_switched(w.host("/plugin/ext.so"), how, 12, 1, *PLUGIN, *flags)
        files = w.probe("plugin /between.so sm 80", program=host).all("file")
        assert list(map(os.path.dirname, files)) == [folder] * 2, how


@on(LINUX)
@cases({"plain_nvrtc": False, "hashed_nvrtc": True})
def test_builtins_with_a_hash_in_their_soname(w, is_hashed):
    """As auditwheel leaves them. A link of the plain name serves NVRTC's own dlopen."""
    expected = []
    for file in real_files("12.9", "nvrtc"):
        name = file.name.replace(".so", "-1a2b3c4d.so") if is_hashed or "builtins" in file.name else file.name
        expected.append(f"/libs/{name}")
        if name == file.name:
            w.add(expected[-1], file)
        else:
            sh(tool("patchelf"), "--set-soname", name, "--output", w.new_file(expected[-1]), file)
            w.link(f"/libs/{file.name}", name)
    install(w, "/cached", "12.4")
    w.ldconfig("/cached")
    check(w, expected, 12, BOTH, LD_LIBRARY_PATH="/libs")
