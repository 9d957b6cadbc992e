"""dynrtc.h, compile.h and the pure floors. Most cases are in programs/."""

import re
from pathlib import Path

from harness import ALL, EVERYWHERE, LINUX, PROGRAMS, cases, on

SYSTEMS = EVERYWHERE


def cases_in(program, *others):
    return [
        name for name in re.findall(r"CASE\((\w+)\)", (PROGRAMS / f"{program}.c").read_text()) if name not in others
    ]


@cases(cases_in("api", "describe"))
def test_toolkits(w, case):
    w.real("/cuda", "12.9")
    assert w.run("api", case, w.path("/cuda")).err == ""


OWN_SET_UP = (
    "what_the_release_lacks_is_named",
    "without_libraries_the_log_explains",
    "all_steps",
    "the_locale_is_kept",
)


@cases(
    {**{name: (name, "13.5") for name in cases_in("compile_api", *OWN_SET_UP)}, OWN_SET_UP[0]: (OWN_SET_UP[0], "12.9")}
)
def test_compile(w, case, release):
    w.real("/cuda", release)
    assert "failed" not in w.run("compile_api", case, DYNRTC_PATH=w.path("/cuda")).err


def test_compile_without_libraries(w):
    assert w.run("compile_api", "without_libraries_the_log_explains").err == ""


STEPS = [
    "nvrtcCreateProgram nvrtcAddNameExpression nvrtcCompileProgram nvrtcGetPTXSize nvrtcGetPTX nvrtcGetLoweredName",
    "nvJitLinkCreate nvJitLinkAddData nvJitLinkComplete nvJitLinkGetLinkedCubin",
    "nvFatbinCreate nvFatbinAddPTX nvFatbinSize nvFatbinGet",
]


@cases({name: (name, step) for step, names in enumerate(STEPS) for name in names.split()})
def test_compile_releases_all_when_a_step_fails(w, function, step):
    """The fakes count handles; the asan preset also counts memory."""
    w.fake("/cuda", "13.5", ALL)
    output = w.run("compile_api", "all_steps", DYNRTC_PATH=w.path("/cuda"), FAKE_FAIL=function)
    assert output.all("step") == ["1006" if index == step else "0" for index in range(3)]
    assert f"dynrtc: {function.replace('PTXSize', 'PTX')} " in output.out
    assert output.err == ""


@on(LINUX)
@cases({f"{whose}.{release}": (whose, release) for whose in ("thread", "process") for release in ("11.8", "12.1")})
def test_compile_keeps_the_locale(w, whose, release):
    w.real("/cuda", release)
    w.tree("/usr/lib/locale/C.utf8", Path("/usr/lib/locale/C.utf8"))
    assert w.run("compile_api", "the_locale_is_kept", whose, DYNRTC_PATH="/cuda").err == ""


@cases(cases_in("parsers"))
def test_parsers(w, case):
    assert w.run("parsers", case).err == ""


def test_ranking_properties(w):
    assert w.run("properties").err == ""
