"""A shortage of memory is 1005 and is tried again. It never hides an install, or selects the one behind it."""

from harness import LINUX, POSIX, PROGRAMS, both_editions, cases, compile_c, on, unsanitized

SYSTEMS = POSIX
OUT_OF_MEMORY = "1005"
KEYS = ("nvrtc", "nvjitlink")


def check_loads(output):
    loads = output.rows("load")
    assert {status for status, _ in loads} - {"0"} == {OUT_OF_MEMORY}
    assert {version for _, version in loads} == {"12090"}


def shortages(w):
    unsanitized("its runtime needs the address space, and the functions that this replaces")
    return compile_c(w.host("/shortages"), PROGRAMS / "shortages.c", thin=w.thin)


@on(LINUX)  # qemu does not pass the limit on
@both_editions
@cases(["alone", "before_a_smaller_release"])
def test_a_tight_address_space(w, setting):
    program = shortages(w)
    w.real("/first", "12.9", ["nvrtc"])
    if setting != "alone":
        w.fake("/second", "11.8" if w.thin else "12.4")
    room = [0, *(64 << doublings for doublings in range(14))]
    output = w.run(program, "tight_limits", *room, LD_LIBRARY_PATH="/first:/second")
    check_loads(output)
    assert output.all("load")[-1] == "0"


@cases(["open", "fstat", "stat", "pread", "opendir", "readdir"])
def test_enomem_from(w, function):
    program = shortages(w)
    w.fake("/first", "12.9", KEYS)
    w.fake("/second", "12.4", KEYS)
    for key in KEYS:
        for variable in ("DYNRTC_PATH", "LD_LIBRARY_PATH"):
            check_loads(w.run(program, "failing_calls", function, key, **{variable: "/first:/second"}))


@on(LINUX)
@cases(["open", "fstat", "pread"])
def test_enomem_from_the_loaders_cache(w, function):
    program = shortages(w)
    w.fake("/first", "12.9")
    w.ldconfig("/first")
    w.fake("/usr/lib", "12.4")
    check_loads(w.run(program, "failing_calls", function, "nvrtc"))


@on(LINUX)
def test_no_descriptor_to_read_the_loaders_cache_with(w):
    program = shortages(w)
    w.fake("/first", "12.9")
    w.ldconfig("/first")
    assert w.run(program, "no_descriptors").rows("load") == [[OUT_OF_MEMORY, "12090"]]
