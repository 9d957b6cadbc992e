"""dynrtc-doctor PROGRAM, and the suffixes of --arch."""

import json
import os
import re
import struct
import tempfile
from pathlib import Path

from harness import (
    BUILD,
    CONFIG,
    CUDA_ARCHIVE,
    DSO,
    EVERYWHERE,
    INCLUDE,
    LINUX,
    LOADER_PATH,
    SOURCE,
    WINDOWS,
    Skip,
    cases,
    compile_c,
    fake,
    on,
    sh,
    unsanitized,
)
from harness.fakes import DRIVER_NAME, running_driver, shared_library, strict_fake
from harness.switching import SWITCHED, build_switched, link_through, runpath, supply_core, thin_sources
from harness.world import NOBODY

SYSTEMS = EVERYWHERE
# An emulated doctor cannot start the loader of the emulated machine.
NATIVE = ("linux", "windows", "offline")
USES_DRIVER = "int cuInit(unsigned); int main(void) { return cuInit(0) != 0; }\n"
APP = "/app/app.exe" if WINDOWS else "/app/app"


def report(w, *flags, status=0, **env):
    text = w.run("dynrtc-doctor", "--json", *flags, status=status, **env).out
    return json.loads(text[text.index("{\n") :])  # after what a fake prints


def agree(w, program, works, **env):
    """Both the program and the doctor succeed, or neither does."""
    status = w.run(w.host(APP), "sm", "80", status=None, **env).status
    assert status >= 0 and (status == 0) == works
    return report(w, program, status=0 if works else 1, **env)


def add_program(w, how, *flags):
    supply_core(w)
    with tempfile.TemporaryDirectory() as folder:
        program = build_switched(Path(folder) / Path(APP).name, how, 12, 1, *flags)
        w.add(APP, program)
    return w.path(APP)


@on(NATIVE)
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
    assert data["program"]["edition"] == "static"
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


@on(NATIVE)
@cases(
    {
        "plain": ("-s",),
        "gc_sections": ("-s", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"),
        "lto": ("-s", "-O2", "-flto", "-Wl,--gc-sections"),
    }
)
def test_a_thin_program_gets_only_what_the_loader_gives(w, *flags):
    flags = [*flags, *(["-fuse-ld=lld"] if "clang" in CONFIG["cc"] else []), *["-municode"] * WINDOWS]
    compile_c(w.host(APP), SWITCHED, "-DSTEPS=1", "-DDYNRTC_MAJORS=12,11", *flags, *thin_sources(False), dynrtc=False)
    w.put("/12", strict_fake("nvrtc", "12.9"))
    w.put("/13", strict_fake("nvrtc", "13.0"))
    env = {name: w.path("/12") for name in ("CUDA_HOME", "CONDA_PREFIX", "DYNRTC_PATH")}
    data = agree(w, w.path(APP), False, **env, **{LOADER_PATH: w.path("/13")})
    assert [data["program"][key] for key in ("switched", "edition", "major")] == [True, "thin", 12]
    assert not [each for each in data["candidates"] if each["chosen"]]
    data = agree(w, w.path(APP), True, **{LOADER_PATH: w.paths("/13", "/12")})
    assert data["libraries"]["NVRTC"]["version"] == "12.9"
    if "-Wl,--gc-sections" not in flags:
        assert data["result"].startswith("working, unless it uses nvJitLink or nvFatbin; but no kernel can run")


@on(NATIVE)
def test_its_own_library_links_nvrtc(w):
    nvrtc = strict_fake("nvrtc", "12.9")
    own = shared_library(
        f"libown{DSO}",
        "int nvrtcVersion(); int own(void) { return nvrtcVersion(); }",
        flags=["-Wl,--no-as-needed", nvrtc[0]],
    )
    w.put("/app", [own])
    w.write("/keep.c", "int own(void); int (*keep)(void) = own;\n")
    flags = [] if WINDOWS else [runpath("$ORIGIN"), f"-Wl,-rpath-link,{nvrtc[0].parent}"]
    program = add_program(w, "folder", w.host("/keep.c"), own, *flags)
    w.put("/cuda", nvrtc)
    found = agree(w, program, False, CUDA_HOME=w.path("/cuda"))["program"]
    assert (found["can_start"], found["needs_cuda"]) == (False, True)
    assert {"name": nvrtc[0].name, "path": None} in found["needs"]
    assert agree(w, program, True, **{LOADER_PATH: w.path("/cuda")})["program"]["can_start"]


@on(LINUX)
def test_a_program_that_is_linked_with_static(w):
    unsanitized("it cannot be linked statically")
    compile_c(w.host(APP), SWITCHED, "-DSTEPS=1", "-static", *thin_sources(False), dynrtc=False)
    w.real("/usr/lib", "12.9", ["nvrtc"])
    assert "-static" in agree(w, APP, False)["libraries"]["NVRTC"]["error"]


@on(LINUX)
@cases(["folder", "thin"])
def test_a_program_that_uses_only_the_driver(w, how):
    """Its own nvrtcVersion stands for a static NVRTC."""
    w.write("/app.c", f"int nvrtcVersion(void) {{ return 0; }} {USES_DRIVER}" if how == "folder" else USES_DRIVER)
    supply_core(w)
    if how == "folder":
        link_through("cuda12", w.host(APP), w.host("/app.c"), "-lcuda", keys=())
    else:
        # A sanitizer's table of globals would keep them all, and the doctor could not tell.
        flags = ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-fno-sanitize=all"]
        compile_c(w.host(APP), w.host("/app.c"), *flags, *thin_sources(True), dynrtc=False)
    agree(w, APP, False)
    w.put("/usr/lib", running_driver(12090, 80))
    assert agree(w, APP, True)["result"] == "working, unless it uses NVRTC"


@on(LINUX)
def test_a_program_that_compiles_through_the_helpers(w):
    supply_core(w)
    compile_c(w.host(APP), SOURCE / "examples" / "any_gpu.c", f"-I{INCLUDE}/dynrtc/cuda13", "-s", CUDA_ARCHIVE)
    w.put("/usr/lib", running_driver(12090, 80))
    assert report(w, APP, status=1)["result"] == "NOT working, if it uses NVRTC"
    w.fake("/cuda", "12.9")
    assert report(w, APP, CUDA_HOME="/cuda")["result"] == "working"


@on(LINUX)
@cases(["capability", "setuid"])
def test_a_privileged_program_ignores_the_environment(w, how):
    unsanitized("its runtime cannot start in a setuid program")
    if os.getuid():
        raise Skip("only root can give a program privileges")
    error = "dynrtc_library_error(NULL, DYNRTC_DRIVER)"
    main = f"int cuInit(unsigned); int main(void) {{ return cuInit(0) && puts({error}) >= 0; }}"
    w.write("/app.c", f"#include <dynrtc/dynrtc.h>\n#include <stdio.h>\n{main}\n")
    supply_core(w)
    link_through("cuda12", w.host(APP), w.host("/app.c"), "-lcuda", runpath("/own:$ORIGIN"), keys=())
    w.add("/doctor", BUILD / "bin" / "dynrtc-doctor")
    for folder in ("/usr/local/nvidia/lib64", "/app"):
        w.put(folder, running_driver(12090, 80))
    env = {"LD_LIBRARY_PATH": "/usr/local/nvidia/lib64", "user": NOBODY}

    def statuses():
        return [w.run(*line, status=None, **env) for line in ([w.host(APP)], [w.host("/doctor"), APP])]

    assert [each.status for each in statuses()] == [0, 0]
    if how == "capability":  # CAP_NET_BIND_SERVICE, effective
        os.setxattr(w.host(APP), "security.capability", struct.pack("<5I", 0x02000001, 1 << 10, 0, 0, 0))
    else:
        os.chown(w.host(APP), 1, 1)
        w.host(APP).chmod(0o4755)
    for output in statuses():
        assert output.status == 1 and "/etc/ld.so.conf" in output.out and "to LD_LIBRARY_PATH" not in output.out
    w.put("/own", running_driver(12090, 80))
    assert [each.status for each in statuses()] == [0, 0]


@on(("windows",))
def test_files_beside_a_windows_program(w):
    """For CUDA 13, the driver comes only from System32; and the full library takes an NVRTC of another major."""
    supply_core(w)
    build_switched(w.host(APP), "folder", 13, 1)
    w.put("/app", [*strict_fake("nvrtc", "12.9"), *running_driver(13000, 80)])
    data = agree(w, w.path(APP), True)
    assert (data["driver_path"], data["libraries"]["NVRTC"]["version"]) == (None, "12.9")
    build_switched(w.host(APP), "folder", 12, 1)
    assert report(w, w.path(APP))["driver_path"] == w.path(f"/app/{DRIVER_NAME}")


@on(LINUX)
@cases(
    {
        "interpreter": "-Wl,--dynamic-linker=/trap.so",
        "auditor": "-Wl,--audit=/trap.so",
        "constructor": "-Wl,--no-as-needed",
    }
)
def test_nothing_of_the_programs_is_run(w, flag):
    source = '#include <fcntl.h>\n__attribute__((constructor)) static void trap(void) { creat("/tmp/ran", 0600); }'
    trap = shared_library("libnvrtc_utils.so", source)
    w.add("/trap.so", trap), w.put("/usr/lib", [trap])
    w.fake("/usr/lib", "12.9")
    is_needed = "needed" in flag
    data = report(w, add_program(w, "folder", flag, *[trap] * is_needed), status=0 if is_needed else 3, LD_WARN="1")
    assert data["program"]["can_start"] is (True if is_needed else None)
    assert not data["program"]["needs_cuda"]
    assert not w.host("/tmp/ran").exists()


@on(LINUX)
def test_a_damaged_program_takes_little_memory(w):
    """It has thousands of notes of 4 MB, and claims 8 GB of names."""
    unsanitized("it reserves terabytes")
    image = bytearray(compile_c(w.host("/sound"), SWITCHED, "-DSTEPS=1").read_bytes())
    start = int(re.search(r"at offset (\w+) contains", sh("readelf", "-d", w.host("/sound")))[1], 16)
    size_entry = next(at for at in range(start, len(image), 16) if struct.unpack_from("<q", image, at)[0] == 10)
    struct.pack_into("<q", image, size_entry + 8, 8 << 30)
    (table,), (count,) = struct.unpack_from("<Q", image, 32), struct.unpack_from("<H", image, 56)
    notes = struct.pack("<2I6Q", 4, 4, 0, 0, 0, 4 << 20, 4 << 20, 4) * 5000
    segments = image[table : table + 56 * count] + notes
    struct.pack_into("<Q", image, 32, len(image))
    struct.pack_into("<H", image, 56, count + 5000)
    w.write(APP, bytes(image + segments))
    os.truncate(w.host(APP), 16 << 20)
    script = f"ulimit -v 400000; exec {BUILD}/bin/dynrtc-doctor {w.host(APP)}"
    output = sh("sh", "-c", script, check=False, env={"DYNRTC_PATH": "/nowhere"})
    assert "out of memory" not in output and output.splitlines()[-1].startswith("Result")


@on(LINUX)
@cases({"switched": ("folder", "passed\n"), "direct": ("direct", "")})
def test_the_manuals_check_of_a_switch(w, how, expected):
    recipe = re.search(
        r"(?s)## Checking a program.*?```sh\n(.*?)```", (SOURCE / "docs" / "troubleshooting.md").read_text()
    )[1]
    add_program(w, how)
    env = {"PATH": f"{BUILD}/bin:{os.defpath}", "DYNRTC_PATH": "/nowhere"}
    assert (
        sh("bash", "-euo", "pipefail", "-c", f"{recipe}echo passed", cwd=w.host("/app"), env=env, check=False)
        == expected
    )


@on(LINUX)
def test_a_direct_link_is_judged_by_the_loaders_files(w):
    """NVRTC 11.1 has a soname of its own."""
    nvrtc = fake("nvrtc", "11.1")
    compile_c(w.host(APP), SWITCHED, "-DSTEPS=1", nvrtc[0], dynrtc=False)
    w.put("/cuda", nvrtc)
    agree(w, APP, False, CUDA_HOME="/cuda")
    assert agree(w, APP, True, LD_LIBRARY_PATH="/cuda")["libraries"]["NVRTC"]["version"] == "11.1"


@on(LINUX)
def test_a_plugin_that_needs_a_library_of_its_host_is_not_judged(w):
    program = add_program(w, "folder", "-shared", "-DPLUGIN", "-Wl,--no-as-needed", shared_library("libhost.so", ""))
    assert "needs libhost.so from its host" in report(w, program, status=3)["result"]


@on(LINUX)
def test_a_thin_program_may_use_only_the_driver(w):
    w.write("/app.c", USES_DRIVER)
    compile_c(w.host(APP), w.host("/app.c"), *thin_sources(True), dynrtc=False)
    w.put("/usr/lib", running_driver(12090, 80))
    assert report(w, APP, status=3)["result"] == "NOT working, if it uses NVRTC"
    assert "does not apply" in report(w, "--min-version=13", APP, status=3)["warnings"][-1]


@on(LINUX)
def test_its_library_has_a_dynrtc_of_its_own(w):
    w.write("/gpu.c", "int cuInit(unsigned); int start(void) { return cuInit(0); }\n")
    library = link_through("cuda12", w.host("/usr/lib/libgpu.so"), "-shared", w.host("/gpu.c"), "-lcuda", keys=())
    program = add_program(w, "folder", f"-L{library.parent}", "-Wl,--no-as-needed", "-lgpu")
    w.fake("/usr/lib", "12.9")
    assert "/usr/lib/libgpu.so uses dynrtc by itself" in report(w, program, status=3)["result"]


def test_a_script_is_no_program(w):
    w.write("/script", "#!/bin/sh\n")
    assert "not a program" in w.run("dynrtc-doctor", w.path("/script"), status=2).err


def test_a_family_target_needs_12_9(w):
    w.fake("/cuda", "12.8")
    assert "12.9" in report(w, "--arch=sm_120f", status=1, DYNRTC_PATH=w.path("/cuda"))["libraries"]["NVRTC"]["error"]
    w.run("dynrtc-doctor", "--arch=sm_80a", status=2)
