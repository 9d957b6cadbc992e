"""Which file wins: the order of places, ranking, the options, and how the other two follow NVRTC."""

import time

from harness import (
    ALL,
    ALREADY_LOADED,
    EVERYWHERE,
    LIB,
    LINUX,
    LOADER_PATH,
    NOT_FOUND,
    POSIX,
    PROGRAMS,
    SHARED,
    Skip,
    cases,
    compile_c,
    encoded,
    fake,
    fake_driver,
    on,
)
from harness.fakes import UNLOADABLE, shared_library

SYSTEMS = EVERYWHERE


@on(LINUX)
def test_places_come_in_order(w):
    """Each place has an older release than the next, so only the order can make it win."""
    folders = {
        "caller": "/site-packages/nvidia/cuda_nvrtc/lib",
        "LD_LIBRARY_PATH": "/first",
        "LD_LIBRARY_PATH ": "/second",
        "RUNPATH": "/runpath",
        "RPATH": "/rpath",  # the program's, which the loader ignores for a caller that has a RUNPATH
        "VIRTUAL_ENV": "/venv/lib/python3/site-packages/nvidia/cu12/lib",
        "CONDA_PREFIX": "/conda/lib",
        "CUDA_PATH": "/path/lib64",
        "CUDA_HOME": "/home/lib64",
        "system": "/opt/cuda/lib64",
    }
    if SHARED:
        del folders["RUNPATH"]  # the caller is libdynrtc.so, which has none
        folders = {name: folders[name] for name in ("caller", "RPATH", *folders)}
    files = [w.fake(folder, f"12.{minor}") for minor, folder in enumerate(folders.values())]
    host = compile_c(w.host("/host"), PROGRAMS / "host.c", "-Wl,--disable-new-dtags,-rpath,/rpath", dynrtc=False)
    plugin = w.plugin("/site-packages/package", "-Wl,--enable-new-dtags,-rpath,/runpath")
    env = {
        "LD_LIBRARY_PATH": "/first:/second",
        "VIRTUAL_ENV": "/venv",
        "CONDA_PREFIX": "/conda",
        "CUDA_PATH": "/path",
        "CUDA_HOME": "/home",
    }
    resident = w.fake("/anywhere", "11.8")
    output = w.probe("{} dlopen {} candidates nvrtc", plugin, resident, program=host, **env)
    assert [each["place"] for each in output.candidates("nvrtc")] == ["process", *map(str.strip, folders)]
    assert output["nvrtc.path"] == resident
    for file in files:
        assert w.probe("{} nvrtc", plugin, program=host, **env)["nvrtc.path"] == file
        w.host(file).unlink()


@cases(
    {
        "no_driver": (0, "13.2"),
        "exact": (12080, "12.8"),
        "between": (13000, "12.8"),
        "older_than_all": (11000, "11.8"),
        "newer_than_all": (14000, "13.2"),
    }
)
def test_within_a_place_the_driver_decides(w, driver, expected):
    for release, folder in {"11.8": "cuda_nvrtc", "12.4": "cu1", "12.8": "cu12", "13.2": "cu13"}.items():
        w.fake(f"/site/nvidia/{folder}/{LIB}", release)
    script = "dlopen {} nvrtc driver" if driver else "nvrtc driver"
    output = w.probe(script, w.put("/driver", fake_driver(driver)), DYNRTC_PATH=w.path("/site"))
    assert (output["nvrtc.version"], output["driver"]) == (encoded(expected), str(driver))
    assert "cuInit" not in output.err


@on(POSIX)
def test_the_driver_is_asked_only_about_several_releases(w):
    w.put("/usr/lib", fake_driver(12000))
    w.fake("/usr/local/cuda-13.0/lib64", "13.0", ALL)
    w.fake("/opt/cuda/lib64", "13.0", ALL)
    assert w.probe("nvrtc nvjitlink nvfatbin").err == ""
    w.fake("/usr/local/cuda-12.0/lib64", "12.0")
    output = w.probe("nvrtc")
    assert (output["nvrtc.version"], output.err) == ("12000", "[driver asked]")


@on(LINUX)
def test_the_driver_is_found_as_the_loader_would_but_never_a_stub(w):
    w.put(
        "/stubs",
        [shared_library("libcuda.so.1", "int cuDriverGetVersion(int *v) { return 34; }", flags=["-nostdlib"])],
    )
    w.put("/compat", fake_driver(13000))
    w.put("/wsl", fake_driver(12040))
    w.ldconfig("/wsl")
    assert w.probe("driver", LD_LIBRARY_PATH="/stubs")["driver"] == "12040"
    assert w.probe("driver", LD_LIBRARY_PATH="/stubs:/compat")["driver"] == "13000"


@on(LINUX)
def test_the_order_of_folder_entries_never_matters(w):
    """A preloaded readdir hands out the entries of each folder in a seeded random order."""
    compile_c(w.host("/shuffle.so"), "-shared", "-fno-sanitize=all", PROGRAMS / "shuffle_readdir.c", dynrtc=False)
    for index, release in enumerate(["12.4", "12.8", "12.8", "12.8", "11.8"]):
        w.fake(f"/usr/local/cuda-{index}/lib64", release, ALL[: 1 if release < "12" else 3])
        for file in list(w.host(f"/usr/local/cuda-{index}/lib64").glob("*.so.12")):
            w.add(f"/usr/local/cuda-{index}/lib64/{file.stem}-abc.so", file)
            w.link(f"/usr/local/cuda-{index}/lib64/{file.stem}", file.name)
    runs = [
        w.probe("candidates nvrtc nvjitlink nvfatbin", LD_PRELOAD="/shuffle.so", SEED=str(seed)) for seed in range(20)
    ]
    assert len({run.out for run in runs}) == 1
    assert len({run.err for run in runs}) > 10  # the orders that were handed out
    assert runs[0]["nvrtc.version"] == "12080"


@cases(
    {
        "minimum": ("min 12050", "12.8"),
        "maximum": ("max 11990", "11.8"),
        "exact": ("min 13000 max 13000", "13.0"),
        "old_target": ("arch 35", "11.8"),
        "new_target": ("arch 110", "13.0"),
        "both": ("min 12000 arch 100", "12.8"),
    }
)
def test_options_pass_over_earlier_places(w, options, expected):
    table = {"12.4": (70, 90), "11.8": (35, 70), "12.8": (70, 100), "13.0": (100, 110)}
    for release, targets in table.items():
        w.fake(f"/{release}", release, targets=targets)
    output = w.probe(f"{options} configure nvrtc", **{LOADER_PATH: w.paths(*(f"/{release}" for release in table))})
    assert output["nvrtc.version"] == encoded(expected)


def test_a_release_newer_than_the_generator_knows_is_usable(w):
    w.fake(f"/site/nvidia/cu15/{LIB}", "15.2", ALL[1:])
    w.fake(f"/site/nvidia/cu15/{LIB}", "15.2", extra="int nvrtcNovel(void) { return 0; }", targets=(80, 150))
    output = w.probe("arch 150 configure pack nvrtc nvjitlink nvfatbin symbol nvrtcNovel", DYNRTC_PATH=w.path("/site"))
    assert [output[f"{key}.version"] for key in ALL] == ["15020"] * 3
    assert (output["pack"], output["symbol"]) == ("0", "1")


@cases({"release": ("min 14030", "outside the range"), "targets": ("arch 90", "cannot target sm_90")})
def test_what_a_file_does_not_tell_is_checked_after_the_load(w, options, reason):
    w.fake("/a", "14.1", tells_minor=False, targets=(80,))
    w.fake("/b", "14.5", tells_minor=False, targets=(80, 90))
    output = w.probe(f"{options} configure nvrtc candidates", DYNRTC_PATH=w.paths("/a", "/b"))
    assert output["nvrtc.version"] == "14050"
    assert output.candidates("nvrtc")[0]["rejected"].startswith(reason)


# The libraries in three folders, in search order, and the releases of nvJitLink and nvFatbin that go with NVRTC 12.4.
FOLLOWING = {
    "own_install_first": ("j12.9 f13.0 | n12.4 j12.4 f12.4 | ", "12.4", "12.4"),
    "own_install_is_too_old": (" | n12.4 j12.1 | j12.6 f12.6", "12.6", "12.6"),
    "first_that_fits": ("j12.1 | n12.4 | j12.6 f12.5", "12.6", "12.5"),
    "first_not_newest": ("j12.5 f12.5 | n12.4 | j12.9 f12.9", "12.5", "12.5"),
    "a_later_major_fits": (" | n12.4 | j13.0 f13.0", "13.0", "13.0"),
    "closest_major_in_a_place": (" | n12.4 j12.6 j13.0 f12.4 f13.0 | ", "12.6", "12.4"),
    "else_the_newest": ("j12.0 | n12.4 j12.1 f12.4 | j12.2", "12.2", "12.4"),
}


def lay_out(w, text):
    keys = {"n": "nvrtc", "j": "nvjitlink", "f": "nvfatbin"}
    for index, part in enumerate(text.split("|")):
        for word in part.split():
            w.fake(f"/{index}", word[1:], [keys[word[0]]])
    return {LOADER_PATH: w.paths("/0", "/1", "/2")}


@cases(FOLLOWING)
def test_the_others_follow_nvrtc_whichever_comes_first(w, layout, linker, packer):
    env = lay_out(w, layout)
    for order in ("nvrtc nvjitlink nvfatbin", "nvfatbin nvjitlink nvrtc"):
        output = w.probe(f"max 12040 configure candidates {order}", **env)
        assert [output[f"{key}.version"] for key in ALL] == [encoded(release) for release in ("12.4", linker, packer)]
        for key in ALL:
            assert [each["path"] for each in output.candidates(key) if each["chosen"] == "1"] == [output[f"{key}.path"]]


@cases(
    {
        "linker": (2, "n13.0 j12.9 | n12.8 | "),
        "packer": (4, "n13.0 j13.0 f12.9 | n12.8 | "),
        "never_11": (2, "n11.8 | n12.8 j12.8 | "),
        "both_from_elsewhere": (6, "n13.0 | n12.8 | j13.0 f12.9"),
    }
)
def test_require_passes_over_an_nvrtc_without_a_fitting_companion(w, bits, layout):
    output = w.probe(f"require {bits} configure nvrtc candidates", **lay_out(w, layout))
    assert output["nvrtc.version"] == "12080"
    assert "that fits it, and one is required" in output.candidates("nvrtc")[0]["rejected"]


def test_a_required_companion_must_fit(w):
    output = w.probe("require 2 configure nvjitlink candidates", **lay_out(w, "j12.1 | n12.4 | j12.6"))
    assert [each["rejected"] for each in output.candidates("nvjitlink")] == ["does not fit NVRTC 12.4", ""]


def test_without_nvrtc_the_range_selects_the_others(w):
    env = lay_out(w, "j13.0 f12.4 | j12.6 f12.6 | ")
    output = w.probe("min 12050 max 12990 configure nvjitlink nvfatbin", **env)
    assert (output["nvjitlink.version"], output["nvfatbin.version"]) == ("12060", "12060")
    output = w.probe("require 1 configure nvjitlink", **env)
    assert "since NVRTC is required too" in output["nvjitlink.error"]


def test_nvrtc_is_selected_once(w):
    env = lay_out(w, " | n12.4 j12.4 | ")
    newcomer = w.fake("/late", "13.0")
    output = w.probe("nvjitlink dlopen {} nvrtc configure", newcomer, **env)
    assert (output["nvrtc.version"], output["configure"]) == ("12040", ALREADY_LOADED)


def test_a_selected_nvrtc_that_is_gone_is_replaced(w):
    env = lay_out(w, "n12.4 j12.9 | n12.8 | ")
    gone = w.path(f"/0/{fake('nvrtc', '12.4')[0].name}")
    assert w.probe("nvjitlink remove {} nvrtc", gone, **env)["nvrtc.version"] == "12080"


def test_opening_one_toolkit_never_changes_what_another_chooses(w):
    w.fake("/private", "13.0", ALL)
    w.fake("/usual", "12.4", ALL)
    uses = "nvrtc nvjitlink nvfatbin"
    output = w.probe(
        f"path {{}} open {uses} open {uses} default {uses}", w.path("/private"), **{LOADER_PATH: w.path("/usual")}
    )
    for key in ALL:
        assert output.all(f"{key}.version") == ["13000", "12040", "12040"]


def test_another_toolkits_builtins_do_not_count(w):
    w.fake("/whole", "12.4")
    w.put("/half", fake("nvrtc", "12.4")[:1])
    output = w.probe("path {} open nvrtc path {} open nvrtc", w.path("/whole"), w.path("/half"))
    assert output.all("nvrtc.status") == ["0", NOT_FOUND]


def test_the_hosts_own_copy_stays_the_hosts(w):
    resident, builtins = (w.put("/host", [file]) for file in fake("nvrtc", "12.1"))
    w.fake("/usual", "13.0")
    w.put("/half", fake("nvrtc", "12.1")[:1])
    script = "dlopen {} dlopen {} path {} open nvrtc default nvrtc path {} open nvrtc"
    output = w.probe(script, resident, builtins, resident, w.path("/half"), **{LOADER_PATH: w.path("/usual")})
    assert output.all("nvrtc.version") == ["12010"] * 3


@on(LINUX)
def test_each_module_has_its_own_default_toolkit(w):
    if SHARED:
        raise Skip("a shared build has one for the whole process")
    w.fake("/a", "12.4")
    w.fake("/b", "13.0")
    plugin = w.plugin("/plugin")
    w.write(
        "/main.c",
        f"""#define PLUGIN
        #include "{PROGRAMS / "probe.c"}"
        int main(void) {{
            probe((char *[]){{"path", "/a", "configure", "wrapper", NULL}});
            int (*other)(char **) = (int (*)(char **))plugin_function(open_plugin("{plugin}"), "probe");
            return other((char *[]){{"path", "/b", "configure", "wrapper", NULL}});
        }}\n""",
    )
    assert w.run(compile_c(w.host("/main"), "-rdynamic", w.host("/main.c"))).all("wrapper") == ["12040", "13000"]


@on(LINUX)
def test_a_default_folder_counts_however_stale_the_cache(w):
    w.fake("/cached", "12.4")
    w.fake("/usr/lib64", "12.8")  # which ldconfig does not read
    time.sleep(1.1)  # so that the cache is newer than the folders
    w.ldconfig("/cached")
    assert w.probe("nvrtc")["nvrtc.version"] == "12080"
    w.fake("/lib/x86_64-linux-gnu", "13.0")
    assert w.probe("nvrtc")["nvrtc.version"] == "13000"


@cases({"beside_nvrtc": ("/0",), "elsewhere": ("/2",)})
def test_a_required_companion_that_fails_to_load_moves_the_search_on(w, folder):
    env = lay_out(w, "n13.0 | n12.8 j12.8 | ")
    w.fake(folder, "13.0", ["nvjitlink"], extra=UNLOADABLE)
    output = w.probe("require 3 configure nvjitlink nvrtc", **env)
    assert (output["nvjitlink.version"], output["nvrtc.version"]) == ("12080", "12080")


@on(POSIX)
def test_a_file_that_was_replaced_since_it_was_loaded(w):
    w.fake("/old", "12.4")
    w.fake("/new", "12.8")
    w.link("/cuda", "old")
    w.link("/next", "new")
    output = w.probe("path /cuda open nvrtc rename /next=/cuda path /cuda open nvrtc")
    assert output.all("nvrtc.version") == ["12040", "0"]
    assert "restart the program" in output["nvrtc.error"]


@on(LINUX)
def test_loading_never_initialises_cuda(w):
    """Only putting them to work makes NVIDIA's libraries do so."""
    w.real("/cuda", "13.5")
    w.put("/cuda", fake_driver(13050))
    assert w.probe("nvrtc nvjitlink nvfatbin includes candidates", LD_LIBRARY_PATH="/cuda").err == ""
    assert "[cuInit]" in w.probe("compile", LD_LIBRARY_PATH="/cuda").err


def test_the_loaded_file_stays_the_chosen_one(w):
    env = lay_out(w, "n12.4 | n13.0 | ")
    output = w.probe("nvrtc setenv DYNRTC_CUDA_VERSION=13 candidates", **env)
    assert [each["path"] for each in output.candidates("nvrtc") if each["chosen"] == "1"] == [output["nvrtc.path"]]
