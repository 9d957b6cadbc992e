"""Threads, and several releases at once. The tsan preset runs these."""

from harness import DSO, EVERYWHERE, RELEASES, SYSTEM, cases, encoded, fake
from harness.fakes import CALLS_HOOK

SYSTEMS = EVERYWHERE
ROUNDS = 200 if SYSTEM == "linux" else 10  # an emulated process is slow to start


@cases({"alone": (["12.9"],), "racing_configure": (["12.9", "13.5"],)})
def test_64_first_calls_agree(w, releases):
    for release in releases:
        w.real(f"/{release}", release)
    for _ in range(ROUNDS):
        output = w.run("threads", "first_calls", *(w.path(f"/{release}") for release in releases))
        assert output["version"] in map(encoded, releases)
        assert output.err == ""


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


def test_a_constructor_may_call_a_wrapper_during_another_threads_first_use(w):
    w.real("/cuda", "12.9")
    plugin = w.add(f"/plugin{DSO}", fake("nvfatbin", "13.0", extra=CALLS_HOOK)[0])
    assert w.run("threads", "constructor_calls_wrapper", plugin, DYNRTC_PATH=w.path("/cuda"), timeout=120).err == ""


def test_a_load_under_older_options_starts_again(w):
    w.fake("/first", "12.4", extra=CALLS_HOOK)
    w.fake("/second", "13.0")
    assert w.run("threads", "configure_during_load", w.path("/first"), w.path("/second"))["version"] == "13000"
