"""Absence as existing code understands it: DYNRTC_HAS, vendor statuses, and names without a driver."""

import re
from pathlib import Path

from harness import (
    ALL,
    CONFIG,
    CUDA_ARCHIVE,
    CUDA_HEADERS,
    DSO,
    EVERYWHERE,
    EXE,
    LINUX,
    LOADER_PATH,
    POSIX,
    PROGRAMS,
    SOURCE,
    both_editions,
    cases,
    compile_c,
    on,
    online,
    unsanitized,
)
from harness.fakes import DRIVER_NAME, shared_library
from harness.switching import link_through, supply_core

SYSTEMS = EVERYWHERE
PRELUDE = f"""#include "{PROGRAMS}/support.h"
#include <cuda.h>
#include <dynrtc/dynrtc.h>
#include <dynrtc/nvrtc_table.h>
#include <nvFatbin.h>
#include <nvJitLink.h>
#include <nvrtc.h>
"""
CALL_EACH = """unsigned u; int i;
    printf("statuses %d %d ", (int)cuInit(0), (int)nvrtcGetNumSupportedArchs(&i));
    printf("%d %d\\n", (int)nvJitLinkComplete(0), (int)nvFatbinVersion(&u, &u));"""


def build(w, name, text, *flags):
    online()
    w.write("/source.c", f"{PRELUDE}{text}\n")
    driver = [] if w.thin else [CUDA_ARCHIVE]
    return compile_c(w.host(name), CUDA_HEADERS, w.host("/source.c"), *flags, *driver, thin=w.thin)


def run(w, body, *flags, **env):
    return w.run(build(w, f"/main{EXE}", f"int main(void) {{ {body} return 0; }}", *flags), **env)


def driver_with(*names):
    return [shared_library(DRIVER_NAME, "".join(f"int {name}(void) {{ return 0; }}" for name in names))]


@both_editions
@on(POSIX)
@cases({"legacy_stream": ("-DLEGACY", "1 0"), "per_thread": ("-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "0 1")})
def test_has_expands_macros(w, flag, streams):
    w.put("/usr/lib", driver_with("cuMemAlloc_v2", "cuMemFree", "cuMemcpy", "cuStreamQuery_ptsz"))
    w.fake("/usr/lib", "13.0", only=["nvrtcVersion"])
    names = ["cuMemAlloc", "cuMemFree", "cuMemcpy", "cuStreamQuery", "nvrtcVersion", "nvrtcGetPTX", "nvFatbinCreate"]
    output = run(w, "".join(f'printf("%d ", DYNRTC_HAS({name}));' for name in names), flag)
    assert output.out == f"1 0 {streams} 1 0 0 "


@both_editions
def test_a_missing_library_gives_nvidias_statuses(w):
    output = run(
        w,
        f"""{CALL_EACH}
        int count = 7;
        const char *name, *text;
        CHECK(cuDeviceGetCount(&count) == CUDA_ERROR_NO_DEVICE && count == 0);
        CHECK(cuGetErrorName(CUDA_ERROR_NO_DEVICE, &name) == CUDA_SUCCESS && same(name, "CUDA_ERROR_NO_DEVICE"));
        CHECK(cuGetErrorString(CUDA_ERROR_NO_DEVICE, &text) == CUDA_SUCCESS && strstr(text, "No usable NVIDIA driver"));
        CHECK(cuGetErrorName((CUresult)77777, &name) == CUDA_ERROR_NO_DEVICE && name);
        CHECK(strstr(nvrtcGetErrorString(NVRTC_ERROR_INTERNAL_ERROR), "No usable NVRTC"));
        CHECK(strstr(nvFatbinGetErrorString(NVFATBIN_ERROR_INTERNAL), "No usable nvFatbin"));
        CHECK(strstr(dynrtc_vendor_status_string(DYNRTC_NVJITLINK, NVJITLINK_ERROR_INTERNAL), "No usable nvJitLink"));
        CHECK(same(nvrtcGetErrorString(NVRTC_ERROR_COMPILATION), "NVRTC_ERROR_COMPILATION"));
        CHECK(dynrtc_load(NULL, DYNRTC_NVRTC) == DYNRTC_ERROR_LIBRARY_NOT_FOUND);""",
    )
    assert output.rows("statuses") == [["100", "11", "6", "1"]]


@both_editions
@on(POSIX)
def test_vendor_statuses_for_a_missing_function(w):
    text = 'CHECK(strstr(nvrtcGetErrorString(NVRTC_ERROR_INTERNAL_ERROR), "the fake"));'
    output = run(
        w, f"{{ {CALL_EACH} }} dynrtc_use_vendor_statuses(); {{ {CALL_EACH} }} {text}", **lacking_every_function(w)
    )
    assert output.rows("statuses") == [["1002"] * 4, ["801", "11", "6", "1"]]


@on(LINUX)
@both_editions
def test_a_shortage_gives_nvidias_statuses(w):
    unsanitized("its runtime needs descriptors of its own")
    w.put("/usr/lib", driver_with("cuInit"))
    w.fake("/usr/lib", "13.0", ALL)
    limit = "CHECK(!setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}));"
    output = run(w, limit + CALL_EACH, "-D_GNU_SOURCE", "-includesys/resource.h")
    assert output.rows("statuses") == [["2", "1", "6", "1"]]


def lacking_every_function(w):
    w.put("/cuda", driver_with("cuOther"))
    w.fake("/cuda", "12.4", ALL, only=["nvrtcGetErrorString", "nvJitLinkDestroy", "nvFatbinCreate"])
    return {LOADER_PATH: w.path("/cuda")}


@on(POSIX)
def test_the_mode_belongs_to_one_module(w):
    body = f"TEST_EXPORT void go(void) {{ dynrtc_use_vendor_statuses(); {CALL_EACH} }}"
    build(w, f"/plugin{DSO}", body, "-shared")
    plugin = w.path(f"/plugin{DSO}").replace("\\", "/")
    output = run(w, f'(plugin_function(open_plugin("{plugin}"), "go"))(); {CALL_EACH}', **lacking_every_function(w))
    assert output.rows("statuses") == [["801", "11", "6", "1"], ["1002"] * 4]


@both_editions
def test_every_status_of_the_driver_has_its_name_without_one(w):
    online()
    header = (Path(CONFIG["cuda_headers"]) / "cuda.h").read_text()
    names = re.findall(r"(?m)^\s+(CUDA_SUCCESS|CUDA_ERROR_\w+)\s+= \d+", header)
    assert len(names) > 90
    checks = "".join(f'CHECK(!cuGetErrorName({name}, &name) && same(name, "{name}"));\n' for name in names)
    assert run(w, f"const char *name; {checks}").err == ""


@cases(
    {"on": ("-DVENDOR_STATUSES", "801"), "empty": ("-DVENDOR_STATUSES=", "801"), "0": ("-DVENDOR_STATUSES=0", "1002")}
)
def test_an_unedited_program_gets_the_mode_from_the_example(w, flag, expected):
    online()
    supply_core(w)
    w.write("/app.c", '#include <cuda.h>\n#include <stdio.h>\nint main(void) { printf("%d", cuInit(0)); }\n')
    example = [SOURCE / "examples" / "load_at_start.c", flag, "-DLIBRARIES=0"]
    program = link_through("cuda12", w.host(f"/app{EXE}"), CUDA_HEADERS, w.host("/app.c"), *example, "-lcuda", keys=())
    assert w.run(program, **lacking_every_function(w)).out == expected


@both_editions
def test_the_log_of_a_missing_library_is_the_empty_string(w):
    """As much code reads it: with no look at any status."""
    body = """size_t sizes[3] = {0};
        char logs[3][4] = {"abc", "abc", "abc"};
        nvrtcGetProgramLogSize(NULL, &sizes[0]), nvrtcGetProgramLog(NULL, logs[0]);
        nvJitLinkGetErrorLogSize(NULL, &sizes[1]), nvJitLinkGetErrorLog(NULL, logs[1]);
        nvJitLinkGetInfoLogSize(NULL, &sizes[2]), nvJitLinkGetInfoLog(NULL, logs[2]);
        for (int i = 0; i < 3; i++) { printf("%d[%s]%c ", (int)sizes[i], logs[i], logs[i][1]); }"""
    assert run(w, body).out == "1[]b " * 3


def test_an_error_string_goes_by_its_own_handle(w):
    w.fake("/cuda", "12.4")
    body = f"""dynrtc_options options = DYNRTC_OPTIONS_INIT;
        dynrtc_toolkit *has = NULL, *lacks = NULL;
        CHECK(!dynrtc_open(&options, &lacks));
        options.path = "{w.path("/cuda").replace(chr(92), "/")}";
        CHECK(!dynrtc_open(&options, &has) && !dynrtc_load(has, DYNRTC_NVRTC));
        const nvrtcResult status = dynrtc_nvrtc(lacks)->nvrtcVersion(NULL, NULL);
        CHECK(status == NVRTC_ERROR_INTERNAL_ERROR && nvrtcVersion(NULL, NULL) == status);
        CHECK(strstr(dynrtc_nvrtc(lacks)->nvrtcGetErrorString(status), "No usable NVRTC"));
        CHECK(strstr(dynrtc_nvrtc(has)->nvrtcGetErrorString(status), "the fake"));
        CHECK(strstr(nvrtcGetErrorString(status), "No usable NVRTC"));
        CHECK(!dynrtc_configure(&options) && !dynrtc_load(NULL, DYNRTC_NVRTC));
        CHECK(strstr(nvrtcGetErrorString(status), "the fake"));
        dynrtc_close(has), dynrtc_close(lacks);"""
    assert run(w, body).err == ""
