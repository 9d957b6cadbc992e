"""The generator. That the checked-in files agree with every real header is `tools/generate.py check`."""

import json
import os
import shutil
import sys
import zipfile

from generator.driver import HEADERS, PARSER
from generator.emit import generate
from generator.header import parse_header
from generator.model import GeneratorError
from generator.signatures import outputs
from generator.wheels import fetch, wheel_folder
from harness import CONFIG, FACTS, LINUX, SOURCE, cases, fake, functions_of, libraries_of, real_header, sh

SYSTEMS = LINUX


def refusal(action):
    try:
        action()
    except GeneratorError as error:
        return str(error)
    raise AssertionError("it was accepted")


def test_the_checked_in_files_are_fresh(w):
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
    assert "cannot understand" in refusal(lambda: parse_header(f"#ifndef G\n#define G\n{text}\n#endif\n"))


def test_a_pointer_that_may_be_an_output_is_an_error(w):
    function = {"name": "nvrtcOdd", "types": ["int **"], "parameters": ["rows"]}
    assert "int **rows" in refusal(lambda: outputs(function, FACTS["libraries"]["nvrtc"]))


def add_release_14(w, header):
    """Runs `add 14.0` in a copy of the project, with pip's index replaced by one wheel that is made here."""
    for folder in ("tools", "include", "src", "docs"):
        shutil.copytree(SOURCE / folder, w.host(f"/project/{folder}"))
    w.add("/project/LICENSE", SOURCE / "LICENSE")
    facts = json.loads(w.host("/project/tools/facts.json").read_text())
    facts["releases"] = {release: facts["releases"][release] for release in ("11.8", "13.5")}
    w.write("/project/tools/facts.json", json.dumps(facts))
    w.folder("/cache/x86_64")
    for pin in (facts["releases"][release][key] for release in facts["releases"] for key in libraries_of(release)):
        w.link(f"/cache/x86_64/{pin.replace('==', '-')}", wheel_folder(pin, "x86_64"))
    for pin in (facts["releases"][release]["driver"] for release in facts["releases"]):
        for platform in HEADERS:
            w.link(f"/cache/{platform}/{pin.replace('==', '-')}", wheel_folder(fetch(pin, platform), platform))
    w.link(f"/cache/x86_64/{PARSER.replace('==', '-')}", wheel_folder(fetch(PARSER, "x86_64"), "x86_64"))
    with zipfile.ZipFile(w.new_file("/index/nvidia_cuda_nvrtc-14.0.7-py3-none-any.whl"), "w") as wheel:
        for file in fake("nvrtc", "14.0", extra="int nvrtcNovel(void) { return 0; }"):
            wheel.write(file, f"nvidia/cu14/lib/{file.name}")
        wheel.writestr("nvidia/cu14/include/nvrtc.h", header)
        info = "nvidia_cuda_nvrtc-14.0.7.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: nvidia-cuda-nvrtc\nVersion: 14.0.7\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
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
    assert "ZERO(count, size_t)" in w.host("/project/src/generated/nvrtc_functions.h").read_text()
    sources = w.host("/project/src").glob("*/*.c")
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
