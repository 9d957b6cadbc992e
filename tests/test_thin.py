"""What is particular to the thin edition. The tests marked @both_editions cover what it shares with the full one."""

import re
from pathlib import Path

from harness import (
    ALL,
    CONFIG,
    CUDA_HEADERS,
    EXE,
    INCLUDE,
    LINUX,
    LOADER_PATH,
    NOT_FOUND,
    POSIX,
    PROGRAMS,
    SHARED,
    SOURCE,
    WINDOWS,
    both_editions,
    cases,
    compile_c,
    fake,
    on,
    sh,
    tool,
    unsanitized,
)
from harness.fakes import DRIVER_NAME, UNLOADABLE
from harness.switching import link_through

SYSTEMS = (*POSIX, "windows")


def run(w, *arguments, program="common_api_thin", **env):
    return w.run(program, *arguments, **{LOADER_PATH: w.path("/cuda")}, **env)


@cases({"default": ("", "13000"), "one": ("12", "12040"), "list": ("14,11,13", "11080"), "absent": ("14", "0")})
def test_majors_are_tried_in_order(w, majors, version):
    for release in ("11.8", "12.4", "13.0"):
        w.put("/cuda", fake("nvrtc", release))
    if WINDOWS:
        w.host("/cuda/nvrtc64_110_0.dll").rename(w.host("/cuda/nvrtc64_112_0.dll"))
    sources = [PROGRAMS / "common_api.c", SOURCE / "thin" / "dynrtc_thin.c"]
    program = compile_c(w.host(f"/app{EXE}"), *sources, *[f"-DDYNRTC_MAJORS={majors}"] * bool(majors), thin=True)
    assert run(w, "nvrtc", program=program)["version"] == version


def test_the_first_library_fixes_the_major(w):
    w.fake("/cuda", "12.4", ["nvrtc", "nvjitlink"])
    w.fake("/cuda", "13.0", ["nvjitlink", "nvfatbin"])
    assert run(w, *ALL).all("version") == ["12040", "12040", "0"]
    assert run(w, *reversed(ALL)).all("version") == ["13000", "13000", "0"]


def test_the_error_has_each_name_and_the_loaders_message(w):
    w.fake("/cuda", "12.4", extra=UNLOADABLE)
    output = run(w, "nvrtc", "driver")
    assert output.all("status") == [NOT_FOUND] * 2
    tried = dict(re.findall(r"(?m)^  (\S+): (.*)", output.err))
    names = [f"nvrtc64_{tag}_0.dll" for tag in (130, 120, 112)]
    names = names if WINDOWS else [f"libnvrtc.so.{tag}" for tag in (13, 12, "11.2")]
    assert list(tried) == [*names, DRIVER_NAME]
    assert ("not found" if WINDOWS else "No such file") in tried[names[0]]
    assert ("error 1114" if WINDOWS else "no_such_symbol") in tried[names[1]]


def test_it_has_none_of_the_finders_places_or_variables(w):
    w.fake("/usr/local/cuda/lib64", "13.0")
    env = {"DYNRTC_PATH": w.path("/usr/local/cuda/lib64"), "DYNRTC_DEBUG": "1"}
    assert run(w, "nvrtcVersion", program="common_api", **env).all("present")
    output = run(w, "nvrtcVersion", **env)
    assert (output.all("present"), output.err) == ([], "")


@on(LINUX)
def test_it_imports_nothing_that_reads_a_file_or_a_variable(w):
    unsanitized("the sanitizer has imports of its own")
    imports = set(re.findall(r" U (\w+)", sh(tool("nm"), CONFIG["thin_archive"])))
    assert "dlopen" in imports
    assert not [name for name in imports if re.search("env|^_*f?open|read(?!_)|stat(64)?$|access|atfork", name)]


def test_the_rest_of_the_api_is_a_link_error(w):
    text = "".join(header.read_text() for header in (INCLUDE / "dynrtc").glob("*.h"))
    names = set(re.findall(r"(?m)^DYNRTC_API [^(]*?(dynrtc_\w+)\(", text))
    w.write("/app.c", "".join(f"void {name}(void), (*use_{name})(void) = {name};\n" for name in names) + "int main(){}")
    output = sh(CONFIG["cc"], w.host("/app.c"), CONFIG["thin_archive"], "-o", w.host("/app"), check=False)
    missing = set(re.findall(r"undefined (?:reference to .|symbol: )(dynrtc_\w+)", output))
    kept = "load symbol library_version library_path library_error status_string vendor_status_string version"
    assert names - missing == {f"dynrtc_{name}" for name in kept.split()}
    first_part = (INCLUDE / "dynrtc" / "dynrtc.h").read_text().partition("Only the full library has the rest")[0]
    assert names - missing == set(re.findall(r"(?m)^DYNRTC_API [^(]*?(dynrtc_\w+)\(", first_part))


def test_status_texts_are_those_of_the_full_library(w):
    w.fake("/cuda", "13.0", ALL)
    thin, full = (run(w, "texts", *ALL, "texts", program=name).out for name in ("common_api_thin", "common_api"))
    assert "NVRTC_ERROR_COMPILATION" in thin
    assert "the fake 13.0 answers" in thin
    assert thin == full


def test_the_launch_example_falls_back(w):
    output = run(w, program=compile_c(w.host(f"/app{EXE}"), CUDA_HEADERS, SOURCE / "examples" / "launch.c", thin=True))
    assert output.out == "The CPU made the sum 5559936.\n"
    assert "No usable NVIDIA driver" in output.err


@on(("windows",))
@both_editions
@cases({"as_python_does": "0x1100", "as_most_hosts_do": "0"})
def test_the_folders_of_a_dll(w, flags):
    w.write("/host.c", f"""#include "{PROGRAMS}/support.h"
        int main(int count, char **arguments) {{
            CHECK(count < 3 || AddDllDirectory(widen(arguments[2])));
            void *plugin = LoadLibraryExA(arguments[1], NULL, {flags});
            return ((int (*)(void))plugin_function(plugin, "go"))(); }}\n""")  # fmt: skip
    w.write("/ext.c", """#include <stdio.h>
        int nvrtcVersion(int *, int *);
        __declspec(dllexport) int go(void) { int major, minor; nvrtcVersion(&major, &minor);
            return printf("%d.%d", major, minor) < 0; }\n""")  # fmt: skip
    host = compile_c(w.host("/app/host.exe"), w.host("/host.c"), dynrtc=False)
    if w.thin:
        compile_c(w.host("/plugin/ext.dll"), "-shared", w.host("/ext.c"), thin=True)
    else:
        link_through("cuda12", w.host("/plugin/ext.dll"), "-shared", w.host("/ext.c"), keys=["nvrtc"])
        if SHARED:
            w.put("/app", [Path(CONFIG["core"])])
    w.fake("/current", "12.1"), w.fake("/added", "12.2"), w.fake("/path", "12.3")
    plugin = w.path("/plugin/ext.dll")
    assert w.run(host, plugin, cwd="/current").out == "0.0"
    assert w.run(host, plugin, w.path("/added"), cwd="/current").out == "12.2"
    assert w.run(host, plugin, PATH=w.path("/path")).out == "12.3"
    assert w.run(host, plugin, cwd="/path", PATH=w.path("/path")).out == "12.3"
    w.fake("/plugin", "12.4")
    assert w.run(host, plugin, w.path("/added"), cwd="/current").out == "12.4"


@on(("windows",))
@cases({f"{release}.{where}": (release, where) for release in ("11.8", "13.5") for where in ("plugin", "added")})
def test_a_dll_compiles_with_the_nvrtc_in_its_folders(w, release, where):
    """NVRTC itself would look for its builtins in neither."""
    w.write("/host.c", f"""#include "{PROGRAMS}/support.h"
        int main(int count, char **arguments) {{
            CHECK(count == 3 && AddDllDirectory(widen(arguments[2])));
            return ((int (*)(void))plugin_function(open_plugin(arguments[1]), "go"))(); }}\n""")  # fmt: skip
    w.write("/ext.c", f'#define main hello\n#include "{SOURCE}/examples/hello.c"\n'
                      "__declspec(dllexport) int go(void) { return hello(); }\n")  # fmt: skip
    host = compile_c(w.host("/app/host.exe"), w.host("/host.c"), dynrtc=False)
    compile_c(w.host("/plugin/ext.dll"), "-shared", w.host("/ext.c"), thin=True)
    w.folder("/added")
    w.real(f"/{where}", release, ["nvrtc"])
    assert w.run(host, w.path("/plugin/ext.dll"), w.path("/added")).out.startswith("Compiled the kernel")
