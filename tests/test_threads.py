"""Threads, and several releases at once. The tsan preset runs these."""

from harness import DSO, EVERYWHERE, POSIX, RELEASES, SYSTEM, both_editions, cases, encoded, fake, on
from harness.fakes import CALLS_HOOK, gpu_driver

SYSTEMS = EVERYWHERE
ROUNDS = 20 if SYSTEM == "linux" else 3  # an emulated process is slow to start


@cases({"alone": (["12.9"],), "racing_configure": (["12.9", "13.5"],)})
def test_64_first_calls_agree(w, releases):
    for release in releases:
        w.real(f"/{release}", release)
    for _ in range(ROUNDS):
        output = w.run("threads", "first_calls", *(w.path(f"/{release}") for release in releases))
        assert output["version"] in map(encoded, releases)
        assert output.err == ""


@both_editions
def test_64_first_calls_agree_on_the_newer_major(w):
    w.fake("/cuda", "12.4", ["nvrtc", "nvjitlink", "nvfatbin"])
    w.fake("/cuda", "13.0", ["nvrtc", "nvjitlink", "nvfatbin"])
    for _ in range(ROUNDS):
        assert w.run("threads", "first_calls", w.path("/cuda"), **w.cuda_in("/cuda"))["version"] == "13000"


@on(POSIX)
@both_editions
def test_a_later_call_does_not_wait_for_the_loader(w):
    w.put("/driver", gpu_driver(13000, 80))
    plugin = w.add("/plugin.so", fake("nvfatbin", "13.0", extra=CALLS_HOOK)[0])
    w.run("lock_free", "call_while_loader_is_locked", plugin, LD_LIBRARY_PATH="/driver", timeout=60)


@on(POSIX)
@both_editions
def test_a_signal_handler_may_fork_among_calls_that_find_no_library(w):
    w.run("lock_free", "fork_in_signal_handler", timeout=120)


def test_releases_side_by_side_give_the_bytes_that_they_give_alone(w):
    releases = [release for release in ("11.8", "12.1", "12.9", "13.5") if release in RELEASES]
    for release in releases:
        w.real(f"/{release}", release, rpath=False)
    folders = [w.path(f"/{release}") for release in releases]
    # ThreadSanitizer cannot see how NVIDIA's code synchronises while it compiles.
    w.write("/vendor-races", "race:libnvrtc.so\nrace:libnvJitLink.so\n")
    env = {"TSAN_OPTIONS": "suppressions=/vendor-races"}
    alone = [w.run("threads", "side_by_side", folder, **env)["output"] for folder in folders]
    assert [output.partition(":")[0] for output in alone] == list(map(encoded, releases))
    assert w.run("threads", "side_by_side", *folders, **env).all("output") == alone * 3


@both_editions
def test_a_constructor_may_call_a_wrapper_during_another_threads_first_use(w):
    w.real("/cuda", "12.9")
    plugin = w.add(f"/plugin{DSO}", fake("nvfatbin", "13.0", extra=CALLS_HOOK)[0])
    assert w.run("threads", "constructor_calls_wrapper", plugin, **w.cuda_in("/cuda"), timeout=120).err == ""


def test_a_load_under_older_options_starts_again(w):
    w.fake("/first", "12.4", extra=CALLS_HOOK)
    w.fake("/second", "13.0")
    assert w.run("threads", "configure_during_load", w.path("/first"), w.path("/second"))["version"] == "13000"
