"""dynrtc-doctor PROGRAM, and the suffixes of --arch."""

import json
import tempfile
from pathlib import Path

from harness import EVERYWHERE, LINUX, WINDOWS, cases, on
from harness.build import SHARED
from harness.fakes import shared_library, strict_fake
from harness.switching import build_switched, compile_thin, runpath, supply_core

SYSTEMS = EVERYWHERE
APP = "/app/app.exe" if WINDOWS else "/app/app"


def report(w, *flags, status=0, **env):
    return json.loads(w.run("dynrtc-doctor", "--json", *flags, status=status, **env).out)


def add_program(w, how, *flags):
    supply_core(w)
    with tempfile.TemporaryDirectory() as folder:
        program = build_switched(Path(folder) / Path(APP).name, how, 12, 1, *flags)
        w.write(APP, program.read_bytes())
    return w.path(APP)


def test_a_direct_link_cannot_start_and_gets_the_cure(w):
    program = add_program(w, "direct")
    found = report(w, program, status=1)["program"]
    assert (found["switched"], found["major"], found["can_start"]) == (False, 12, False)
    assert "NVCC_PREPEND_FLAGS" in w.run("dynrtc-doctor", program, status=1).out


@on(LINUX)
def test_a_switched_program_gets_the_nvrtc_that_it_ships(w):
    w.real("/app/private", "12.9", ["nvrtc"])
    data = report(w, add_program(w, "folder", "-s", runpath("$ORIGIN/private")))
    assert (data["program"]["switched"], data["program"]["major"]) == (True, 12)
    assert data["program"]["edition"] == ("shared" if SHARED else "static")
    assert data["libraries"]["NVRTC"]["path"].startswith("/app/private/")


@on(LINUX)
def test_a_truncated_library_does_not_count_as_found(w):
    program = add_program(w, "direct")
    w.write("/cut/libnvrtc.so.12", strict_fake("nvrtc", "12.9")[0].read_bytes()[:2000])
    needs = report(w, program, status=1, LD_LIBRARY_PATH="/cut")["program"]["needs"]
    assert needs == [{"name": "libnvrtc.so.12", "path": None}]


@on(LINUX)
@cases({"plugin": ("-shared", "-DPLUGIN"), "not_relocatable": ("-no-pie",)})
def test_another_of_nvidias_libraries_stops_a_switched_program(w, *flags):
    w.real("/cuda", "12.9", ["nvrtc"])
    cublas = shared_library("libcublas.so.12", "")
    program = add_program(w, "folder", *flags, "-Wl,--no-as-needed", cublas)
    found = report(w, program, status=1, LD_LIBRARY_PATH="/cuda")["program"]
    assert (found["switched"], found["needs"]) == (True, [{"name": "libcublas.so.12", "path": None}])
    path = w.put("/cuda", [cublas])
    assert report(w, program, LD_LIBRARY_PATH="/cuda")["program"]["needs"][0]["path"] == path


@on(LINUX)
def test_the_machine_is_judged_for_the_programs_major(w):
    w.fake("/first", "13.0")
    w.real("/second", "12.9", ["nvrtc"])
    data = report(w, add_program(w, "folder"), LD_LIBRARY_PATH="/first:/second")
    assert data["libraries"]["NVRTC"]["version"] == "12.9"


@on(LINUX)
def test_the_thin_edition_is_recognised(w):
    program = add_program(w, compile_thin(w.host("/thin.o"), 12), "-s")
    found = report(w, program, status=1)["program"]
    assert (found["switched"], found["edition"]) == (True, "thin")


def test_a_script_is_no_program(w):
    w.write("/script", "#!/bin/sh\n")
    assert "not a program" in w.run("dynrtc-doctor", w.path("/script"), status=2).err


def test_a_family_target_needs_12_9(w):
    w.fake("/cuda", "12.8")
    assert "12.9" in report(w, "--arch=sm_120f", status=1, DYNRTC_PATH=w.path("/cuda"))["libraries"]["NVRTC"]["error"]
    w.run("dynrtc-doctor", "--arch=sm_80a", status=2)
