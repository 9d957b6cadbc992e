"""A host forks while one of its threads is inside dynrtc."""

from harness import POSIX, PROGRAMS, cases, compile_c, unsanitized
from harness.fakes import CALLS_HOOK

SYSTEMS = POSIX


def run_forks(w, *arguments):
    program = compile_c(w.host("/forks"), PROGRAMS / "forks.c", "-rdynamic")
    return w.run(program, *arguments, LD_LIBRARY_PATH="/cuda", timeout=300)


def test_a_child_never_gets_a_half_loaded_library(w):
    w.fake("/cuda", "12.4", extra=CALLS_HOOK)
    assert run_forks(w, "during_a_constructor").err == ""


@cases(["that_a_constructor_waits_for", "from_a_constructor"])
def test_a_fork_that_the_load_depends_on_returns(w, case):
    w.fake("/cuda", "12.4", extra=CALLS_HOOK)
    assert run_forks(w, case).err == ""


def test_a_child_forked_at_any_moment_of_a_first_call_compiles(w):
    unsanitized("a child can inherit its allocator locked")
    w.real("/cuda", "12.9", ["nvrtc"])
    assert int(run_forks(w, "throughout_a_first_call")["overlaps"]) > 0


@cases(["loaded", "unloaded"])
def test_a_child_forked_during_get_error_string_compiles(w, state):
    w.fake("/cuda", "12.4")
    assert run_forks(w, "during_get_error_string", state).err == ""
