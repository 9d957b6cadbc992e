"""One binary against each release's real libraries. The matrix preset has every release; the others have a few."""

import re

from harness import (
    ALL,
    CONFIG,
    EVERYWHERE,
    FACTS,
    LINUX,
    PROGRAMS,
    RELEASES,
    both_editions,
    cases,
    compile_c,
    encoded,
    exports,
    functions_of,
    libraries_of,
    on,
    real_files,
    real_header,
    sh,
)

SYSTEMS = EVERYWHERE
BRIDGES = [{"nvrtcGetNVVM", "nvrtcGetLTOIR"}, {"nvrtcGetNVVMSize", "nvrtcGetLTOIRSize"}]


def steps(*releases):
    return ["link", "pack"][: min(len(libraries_of(release)) for release in releases) - 1]


def header_flags(release):
    keys = libraries_of(release)
    flags = [f"-isystem{real_header(release, key).parent}" for key in keys]
    return flags + ["-DNO_LINK", "-DNO_PACK"][len(keys) - 1 :]


def link_directly(w, release):
    files = [real_files(release, key)[0] for key in libraries_of(release)]
    sh(CONFIG["cc"], *header_flags(release), PROGRAMS / "job.c", *files, "-o", w.host("/direct"))
    return w.host("/direct")


@on(LINUX)
@cases(RELEASES)
@both_editions
def test_outputs_equal_those_of_direct_linking(w, release):
    w.real("/cuda", release)
    direct = w.run(link_directly(w, release), *steps(release), LD_LIBRARY_PATH="/cuda")
    kinds = [line.split()[0] for line in direct.out.splitlines() if len(line) > 400]
    assert kinds == ["ptx", "cubin", "ltoir", "ltoir", "linked", "fatbin"][: 4 + len(steps(release))]
    through = w.run("job", *steps(release), LD_LIBRARY_PATH="/cuda")
    assert (through.out, through.err) == (direct.out, "")


@on(LINUX)
@cases(RELEASES)
@both_editions
def test_a_program_built_with_these_headers_runs_on_other_releases(w, release):
    sh(CONFIG["cc"], "-c", "-fPIC", *header_flags(release), PROGRAMS / "job.c", "-o", w.host("/job.o"))
    program = compile_c(w.host("/job"), w.host("/job.o"), thin=w.thin)
    for other in ("11.8", "12.1", "13.5"):
        w.real(f"/{other}", other)
        arguments = steps(release, other)
        expected = w.run("job", *arguments, **w.cuda_in(f"/{other}")).out
        assert w.run(program, *arguments, **w.cuda_in(f"/{other}")).out == expected


@cases(RELEASES)
@both_editions
def test_presence_agrees_with_the_exports(w, release):
    w.real("/cuda", release)
    keys = libraries_of(release)
    exported = {
        re.sub(r"^__(\w+)_\d+_\d+$", r"\1", name) for key in keys for name in exports(real_files(release, key)[0])
    }
    exported = {name for name in exported if name.startswith("nv")}
    bridged = set().union(*(pair for pair in BRIDGES if pair & exported), ["nvJitLinkVersion"] * ("nvjitlink" in keys))
    names = [function["name"] for key in ALL for function in functions_of(key)]
    output = w.run("common_api", *ALL, *names, **w.cuda_in("/cuda"))
    assert set(output.all("present")) == exported | bridged
    assert output.all("version") == [encoded(release) if key in keys else "0" for key in ALL]
    if w.thin:  # it has no tables
        return
    output = w.run("api", "describe", DYNRTC_PATH=w.path("/cuda"))
    assert set(output.all("present")) == exported | bridged
    assert len(output.all("present") + output.all("absent")) == sum(len(functions_of(key)) for key in ALL)
    assert output.all("version") == [encoded(release) if key in keys else "0" for key in ALL]
    assert output.all("linker") == [release] * ("nvjitlink" in keys)
    assert list(map(int, output.all("target"))) == FACTS["releases"][release]["targets"]


@cases(RELEASES)
def test_the_release_and_the_targets_are_read_without_loading(w, release):
    w.real("/cuda", release)
    output = w.probe("candidates", DYNRTC_PATH=w.path("/cuda"))
    for key in libraries_of(release):
        told = encoded(release.split(".")[0] + ".0" if key == "nvfatbin" else release)
        assert [(each["version"], each["rejected"]) for each in output.candidates(key)] == [(told, "")]
    archs = [35, 70, 80, 89, 100, 110]
    output = w.probe(" ".join(f"arch {arch} configure candidates" for arch in archs), DYNRTC_PATH=w.path("/cuda"))
    usable = [arch for arch, each in zip(archs, output.candidates("nvrtc")) if not each["rejected"]]
    assert usable == [arch for arch in archs if arch in FACTS["releases"][release]["targets"]]
