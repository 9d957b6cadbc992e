"""A host forks while one of its threads is inside dynrtc."""

from harness import LINUX, NOT_FOUND, POSIX, PROGRAMS, cases, compile_c, on, unsanitized
from harness.fakes import CALLS_HOOK, shared_library

SYSTEMS = POSIX


def run_forks(w, *arguments, **env):
    program = compile_c(w.host("/forks"), PROGRAMS / "forks.c", "-rdynamic")
    return w.run(program, *arguments, LD_LIBRARY_PATH="/cuda", timeout=300, **env)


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


@on(LINUX)  # an emulator would be given the preload too
def test_a_fork_from_a_signal_handler_does_not_wait_for_its_own_thread(w):
    unsanitized("its runtime must be the first library")
    w.fake("/cuda", "12.4", extra=CALLS_HOOK)
    no_waiting = shared_library("no_waiting.so", "void _exit(int); int poll(void) { _exit(9); }")
    assert run_forks(w, "from_a_signal_handler", LD_PRELOAD=w.put("/", [no_waiting])).err == ""


@cases(["used", "unused"])
def test_a_first_call_under_a_lock_that_the_programs_fork_handlers_take(w, state):
    w.fake("/cuda", "12.4")
    assert run_forks(w, "with_the_programs_own_handlers", state).err == ""


def run_host(w, case):
    host = compile_c(w.host("/host"), PROGRAMS / "forking_host.c", "-rdynamic", dynrtc=False)
    return w.run(host, case, w.plugin("/plugin"), LD_LIBRARY_PATH="/cuda", timeout=120)


def test_a_child_forked_while_a_plugin_loads_a_library_is_told_so(w):
    w.fake("/cuda", "12.4", extra=CALLS_HOOK)
    output = run_host(w, "during_a_load")
    assert output.all("nvrtc.status") == [NOT_FOUND, "0", "0"]  # that child, the parent, and a later child
    assert "forked while another thread was loading" in output.all("nvrtc.error")[0]


def test_a_plugin_can_be_unloaded_while_another_thread_forks(w):
    unsanitized("a child can inherit its allocator locked")
    w.fake("/cuda", "12.4")
    assert set(run_host(w, "while_unloading").all("nvrtc.status")) == {"0"}
