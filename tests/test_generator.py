"""The generator. That the checked-in files agree with every real header is `tools/generate.py check`."""

import json
import os
import re
import sys
import zipfile
from unittest import mock

from generator.driver import HEADERS, read_driver
from generator.emit import generate
from generator.header import PARSER, parse_header
from generator.model import GeneratorError
from generator.signatures import outputs
from generator.wheels import fetch, wheel_folder
from harness import (
    CONFIG,
    FACTS,
    LINUX,
    PROGRAMS,
    SOURCE,
    build_dynrtc,
    cases,
    fake,
    functions_of,
    libraries_of,
    online,
    real_header,
    sh,
    wheel,
)
from test_adoption import copy_source

SYSTEMS = LINUX


def refusal(action):
    try:
        action()
    except GeneratorError as error:
        return str(error)
    raise AssertionError("it was accepted")


def test_the_checked_in_files_are_fresh(w):
    online()
    for name, text in generate(FACTS).items():
        assert (SOURCE / name).read_text() == text, f"{name} is stale"
    counts = [len(functions_of(key)) for key in ("nvrtc", "nvjitlink", "nvfatbin")]
    assert all(count >= least for count, least in zip(counts, (31, 16, 12)))


@cases(
    {
        "variadic": "int nvrtcLog(const char *format, ...);",
        "array": "int nvrtcFill(int values[3]);",
        "unknown_type": "int nvrtcUse(widget w);",
        "unnamed_parameter": "int nvrtcCount(unsigned int);",
        "variable": "extern int nvrtcLevel;",
        "union": "typedef union { int a; } nvrtcEither;",
        "computed_enumerator": "typedef enum { A = 1 << 2 } nvrtcFlags;",
        "bit_field": "typedef struct { int a : 2; } nvrtcBits;",
        "inline_body": "static inline int nvrtcTwice(int a) { return 2 * a; }",
        "function_macro": "#define nvrtcMax(a, b) 1",
    }
)
def test_a_declaration_that_is_not_understood_is_an_error(w, text):
    online()
    assert "cannot understand" in refusal(lambda: parse_header(f"#ifndef G\n#define G\n{text}\n#endif\n"))


def test_a_pointer_that_may_be_an_output_is_an_error(w):
    function = {"name": "nvrtcOdd", "types": ["int **"], "parameters": ["rows"]}
    assert "int **rows" in refusal(lambda: outputs(function, FACTS["libraries"]["nvrtc"]))


def publish(w, package, files):
    """Puts version 14.0.7 of a package into the world's index. `files` maps a path in it to its content."""
    stem = f"{package.replace('-', '_')}-14.0.7"
    with zipfile.ZipFile(w.new_file(f"/index/{stem}-py3-none-any.whl"), "w") as archive:
        for name, content in files.items():
            archive.writestr(f"nvidia/cu14/{name}", content)
        archive.writestr(f"{stem}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {package}\nVersion: 14.0.7\n")
        archive.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{stem}.dist-info/RECORD", "")


def add_release_14(w, header):
    """Runs `add 14.0` in a copy of the project, with pip's index replaced by the world's."""
    copy_source(w.host("/project"))
    facts = json.loads(w.host("/project/tools/facts.json").read_text())
    facts["releases"] = {release: facts["releases"][release] for release in ("11.8", "13.5")}
    w.write("/project/tools/facts.json", json.dumps(facts))
    w.folder("/cache/x86_64")
    for pin in (facts["releases"][release][key] for release in facts["releases"] for key in libraries_of(release)):
        w.link(f"/cache/x86_64/{pin.replace('==', '-')}", wheel_folder(pin, "x86_64"))
    for pin in (facts["releases"][release]["driver"] for release in facts["releases"]):
        for platform in HEADERS:
            w.link(f"/cache/{platform}/{pin.replace('==', '-')}", wheel_folder(pin, platform))
    for pin in (PARSER, fetch(facts["releases"]["13.5"]["profiler"], "x86_64")):
        w.link(f"/cache/x86_64/{pin.replace('==', '-')}", wheel_folder(pin, "x86_64"))
    files = fake("nvrtc", "14.0", extra="int nvrtcNovel(void) { return 0; }")
    publish(w, "nvidia-cuda-nvrtc", {"include/nvrtc.h": header, **{f"lib/{f.name}": f.read_bytes() for f in files}})
    settings = {"DYNRTC_TEST_CACHE": w.host("/cache"), "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": w.host("/index")}
    return sh(
        sys.executable, w.host("/project/tools/generate.py"), "add", "14.0", env={**os.environ, **settings}, check=False
    )


def test_a_new_release_is_one_command(w):
    old = "nvrtcResult nvrtcVersion("
    header = real_header("13.5", "nvrtc").read_text().replace(old, f"nvrtcResult nvrtcNovel(size_t *count);\n{old}")
    output = add_release_14(w, header)
    assert "agree with NVIDIA's wheels of 3 releases" in output
    table = w.host("/project/include/dynrtc/nvrtc_table.h").read_text()
    assert "(*nvrtcNovel)(size_t *count); /* from 14.0 */\n} dynrtc_nvrtc_table;" in table
    assert "There is no CUDA runtime wheel 14.0 yet" in output
    assert "(count), DRTC_SET(count, 0))" in w.host("/project/thin/dynrtc_thin.c").read_text()
    sources = w.host("/project/src").rglob("*.c")
    assert sh(CONFIG["cc"], "-fsyntax-only", "-Wall", f"-I{w.host('/project/include')}", *sources) == ""


@cases(
    {
        "signature": ("nvrtcVersion(int *major", "nvrtcVersion(size_t *major", "the types of nvrtcVersion changed"),
        "enumerator": ("NVRTC_ERROR_BUSY = 18", "NVRTC_ERROR_BUSY = 19", "the value of NVRTC_ERROR_BUSY changed"),
        "export": ("nvrtcResult nvrtcVersion(", "nvrtcResult nvrtcGhost(", "nvrtcGhost is declared but not exported"),
    }
)
def test_a_release_that_disagrees_is_an_error(w, old, new, message):
    output = add_release_14(w, real_header("13.5", "nvrtc").read_text().replace(old, new))
    assert f"NVRTC 14.0: {message}" in output
    assert "14.0" not in w.host("/project/tools/facts.json").read_text()


@cases(
    {
        "nothing_new": ("13.5.80 0.0.1", "have every release"),
        "new_minor": ("13.99.1 13.5.80", "run tools/generate.py add 13.99\n"),
        "new_major": ("99.0.1", "run tools/generate.py add 99.0\n"),
        "no_answer": ("", "could not list the versions of nvidia-cuda-nvrtc"),
    }
)
def test_news_of_a_release(w, versions, message):
    for name in ("cu11-11.8.89", "cu11-11.2.152", "cu12-12.9.86"):
        w.write(f"/index/nvidia_cuda_nvrtc_{name}-py3-none-any.whl", "")
    for version in versions.split():
        w.write(f"/index/nvidia_cuda_nvrtc-{version}-py3-none-any.whl", "")
    env = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": w.host("/index")}
    assert message in sh(sys.executable, "-B", SOURCE / "tools/generate.py", "news", env=env, check="every" in message)


def driver_headers(platform):
    """The text of each header of 13.5 that the generator reads."""
    return {name: next(wheel("13.5", "driver", platform).rglob(name)).read_bytes() for name in HEADERS[platform]}


def add_driver_14(w, old, new):
    """The headers of 14.0 are those of 13.5, with one replacement."""
    headers = {**driver_headers("win_amd64"), **driver_headers("x86_64")}
    files = {f"include/{name}": text.replace(old.encode(), new.encode()) for name, text in headers.items()}
    publish(w, "nvidia-cuda-runtime", files)
    return add_release_14(w, real_header("13.5", "nvrtc").read_text())


def test_a_new_function_of_the_driver_joins_in_both_stream_modes(w):
    old = "CUresult CUDAAPI cuInit("
    mapping = "#define cuNovel __CUDA_API_PTSZ(cuNovel)"
    new = f"{mapping}\nCUresult CUDAAPI cuNovel(CUdeviceptr at, CUhostFn call, CUuuid id, CUlimit limit);\n{old}"
    output = add_driver_14(w, old, new)
    assert "agree with NVIDIA's wheels of 3 releases" in output
    text = w.host("/project/src/generated/cuda_functions.h").read_text()
    parameters = "(unsigned long long at, void (*call)(void), struct drtc_cu_uuid id, unsigned int limit)"
    for name in ("cuNovel", "cuNovel_ptsz"):
        assert f"X(cuda_result, {name}, {parameters}, (at, call, id, limit), )" in text
    assert "struct drtc_cu_uuid {\n    char bytes[16];\n};" in text
    assert mapping in w.host("/project/include/dynrtc/cuda14/cuda.h").read_text()
    assert "cuProfilerStart" in w.host("/project/include/dynrtc/cuda14/cudaProfiler.h").read_text()


def test_a_new_major_is_one_command(w):
    assert "agree with" in add_driver_14(w, "#define CUDA_VERSION 13050", "#define CUDA_VERSION 14000")
    project, prefix = w.host("/project"), w.host("/prefix")
    build_dynrtc(project, project / "out", "static", "-DDYNRTC_DOCTOR=OFF", "-DCMAKE_C_FLAGS_RELEASE=")
    sh(CONFIG["cmake"], "--install", project / "out", "--prefix", prefix)
    for file in ("dynrtc/nvrtc-14.stub.so", "pkgconfig/dynrtc-cuda14.pc", "pkgconfig/dynrtc-cuda14_headers.pc"):
        assert (prefix / "lib" / file).exists()
    targets = (prefix / "lib/cmake/dynrtc/dynrtcTargets.cmake").read_text()
    assert "dynrtc::cuda14 " in targets and "dynrtc::cuda14_headers " in targets
    w.fake("/first", "13.0"), w.fake("/second", "14.0")
    for line in ([project / "thin" / "dynrtc_thin.c"], [f"-L{prefix}/lib/dynrtc/cuda14", "-lnvrtc"]):
        sh(CONFIG["cc"], f"-I{prefix}/include", PROGRAMS / "common_api.c", *line, "-o", w.host("/app"))
        assert w.run(w.host("/app"), "nvrtc", LD_LIBRARY_PATH="/first:/second")["version"] == "14000"


def test_a_renamed_status_of_the_driver_has_its_newest_name(w):
    assert "agree with" in add_driver_14(w, "CUDA_ERROR_NO_DEVICE ", "CUDA_ERROR_ABSENT_DEVICE ")
    text = w.host("/project/src/generated/cuda_functions.h").read_text()
    assert re.findall(r"X\((\w+), 100\)", text) == ["CUDA_ERROR_ABSENT_DEVICE"]


@cases(
    {
        "signature": ("cuInit(unsigned int", "cuInit(size_t", "the types of cuInit changed"),
        "struct": ("IPC_HANDLE_SIZE 64", "IPC_HANDLE_SIZE 72", "the size of drtc_cu_ipcEventHandle changed"),
    }
)
def test_a_driver_that_disagrees_is_an_error(w, old, new, message):
    assert f"the driver of 14.0: {message}" in add_driver_14(w, old, new)
    assert "14.0" not in w.host("/project/tools/facts.json").read_text()


@cases(
    {
        "variadic": "CUresult cuOdd(const char *format, ...);",
        "other_result": "int cuOdd(void);",
        "unnamed_parameter": "CUresult cuOdd(int);",
        "variable": "extern int cuOdd;",
        "unknown_type": "CUresult cuOdd(widget w);",
        "long": "CUresult cuOdd(long count);",
        "float_member": "typedef struct { float a; } CUodd; CUresult cuOdd(CUodd odd);",
        "bit_field": "typedef struct { int a : 2; } CUodd; CUresult cuOdd(CUodd odd);",
        "aligned_member": "typedef struct { _Alignas(64) int a; } CUodd; CUresult cuOdd(CUodd odd);",
    }
)
def test_a_function_of_the_driver_that_cannot_be_forwarded_is_an_error(w, text):
    for name in HEADERS["x86_64"]:
        w.write(f"/cache/x86_64/odd-1/{name}", f"typedef int CUresult;\n{text}\n" if name == "cuda.h" else "")
    w.link(f"/cache/x86_64/{PARSER.replace('==', '-')}", wheel_folder(PARSER, "x86_64"))
    with mock.patch.dict(os.environ, DYNRTC_TEST_CACHE=str(w.host("/cache"))):
        assert re.search("cannot (understand|tell how)", refusal(lambda: read_driver("odd==1", "x86_64", "legacy")))
