"""The host has loaded NVRTC and nvJitLink, and then their files change. A directly linked program goes on with them."""

from harness import LINUX, PROGRAMS, cases, compile_c, encoded

SYSTEMS = LINUX
KEYS = ("nvrtc", "nvjitlink")
OTHER = {"12.1": "12.9", "12.9": "12.1"}


def names_in(w, folder):
    return sorted(file.name for file in w.host(folder).iterdir())


def deleted(names):
    return [word for name in names for word in (f"/old/{name}", "-")]


def overwritten(w):
    return [word for name in names_in(w, "/new") for word in (f"/new/{name}", f"/old/{name}")]


def builtins(w):
    return [name for name in names_in(w, "/old") if "builtins" in name]


# Each gives the arguments of programs/replaced.c. /cuda links to /old, and /next to /new.
CHANGES = {
    "upgraded": lambda w: overwritten(w) + deleted(builtins(w)),
    "upgraded_beside_its_builtins": overwritten,
    "deleted": lambda w: deleted(names_in(w, "/old")),
    "link_switched": lambda w: ["/next", "/cuda"],
}


def run_host(w, release, change, history):
    w.real("/old", release, KEYS)
    w.real("/new", OTHER[release], KEYS)
    w.link("/cuda", "old")
    w.link("/next", "new")
    host = compile_c(w.host("/replaced"), PROGRAMS / "replaced.c")
    return w.run(host, "/cuda", history, *CHANGES[change](w), LD_LIBRARY_PATH="/cuda:/new")


def check_uses_the_hosts(output, release):
    assert (output["direct"], output["compile"], output["link"]) == ("0", "0", "0")
    assert output["nvrtc"] == output["nvjitlink"] == encoded(release)
    assert len(output.all("after")) == 3  # with the builtins


@cases({f"{release}.{change}": (release, change) for release in OTHER for change in CHANGES})
def test_after_a_compile_the_loaded_ones_are_used(w, release, change):
    """NVRTC keeps its builtins loaded from its first compile on."""
    output = run_host(w, release, change, "used")
    check_uses_the_hosts(output, release)
    assert output.all("after") == output.all("before")


@cases(list(OTHER))
def test_before_a_compile_they_are_used_if_the_builtins_remain(w, release):
    check_uses_the_hosts(run_host(w, release, "upgraded_beside_its_builtins", "idle"), release)


def test_one_that_can_no_longer_compile_is_passed_over(w):
    output = run_host(w, "12.1", "deleted", "idle")
    assert output["direct"] == "7"  # NVRTC_ERROR_BUILTIN_OPERATION_FAILURE
    assert (output["compile"], output["link"], output["nvrtc"]) == ("0", "0", "12090")
