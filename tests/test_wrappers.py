"""The drop-in functions: what they forward, what they say when there is nothing to forward to, and what they hide."""

import re

from generator.signatures import parameter_list
from harness import (
    ALL,
    CONFIG,
    DSO,
    EVERYWHERE,
    EXE,
    LIBRARY,
    LINUX,
    NO_FUNCTION,
    NO_LIBRARY,
    NOT_FOUND,
    POSIX,
    PROGRAMS,
    SANITIZED,
    SHARED,
    WINDOWS,
    Skip,
    both_editions,
    cases,
    compile_c,
    exports,
    functions_of,
    needed,
    on,
    real_files,
    real_header,
    sh,
    tool,
)
from harness.fakes import trace_line

SYSTEMS = EVERYWHERE
PRELUDE = """#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <dynrtc/nvfatbin_table.h>
#include <dynrtc/nvjitlink_table.h>
#include <dynrtc/nvrtc_table.h>
"""

# Written out, so that the generator's rule for outputs is checked against something else.
OUTPUTS = {
    "nvrtcVersion": "major minor", "nvJitLinkVersion": "major minor", "nvFatbinVersion": "major minor",
    "nvrtcGetNumSupportedArchs": "numArchs", "nvrtcCreateProgram": "prog", "nvrtcDestroyProgram": "prog",
    "nvrtcGetLoweredName": "lowered_name", "nvrtcGetPCHHeapSizeRequired": "size",
    "nvrtcInstallBundledHeaders": "errorLog", "nvrtcRemoveBundledHeaders": "errorLog",
    "nvrtcGetBundledHeadersInfo": "info errorLog", "nvJitLinkCreate": "handle", "nvJitLinkDestroy": "handle",
    "nvFatbinCreate": "handle_indirect", "nvFatbinDestroy": "handle_indirect",
}  # fmt: skip


def spellings(w, key):
    """(function, callee, types, declaration) for each way to call each function."""
    for function in functions_of(key):
        name, types = function["name"], function["types"]
        yield function, name, types, ""
        if not w.thin:
            yield function, f"dynrtc_{key}(NULL)->{name}", types, ""
        for major in ("12", "13") if "suffixed" in function else ():
            own = function["suffixed"].get(major, types)
            for callee in (f"__{name}_{major}_{minor}" for minor in range(10)):
                yield function, callee, own, f"nvJitLinkResult {callee}{parameter_list(own, function['parameters'])};"


def build_caller(w, declarations, statements, *flags):
    w.write("/caller.c", "\n".join([PRELUDE, *declarations, "int main(void) {", *statements, "return 0; }\n"]))
    return compile_c(w.host(f"/caller{EXE}"), w.host("/caller.c"), "-O0", *flags, thin=w.thin)


@cases(ALL)
@both_editions
def test_each_forwards_its_arguments_and_result(w, key):
    w.fake("/cuda", "13.5", [key], tracing=True)
    declarations, statements, expected = [], [f'dynrtc_load(NULL, DYNRTC_{key.upper()}); puts("loaded");'], []
    # Twice: the first call goes through the first-use function, and the second straight through the slot.
    for function, callee, types, declaration in [*spellings(w, key)] * 2:
        values = [0x100 * len(expected) + index + 1 for index in range(len(types))]
        arguments = ", ".join(f"({type_name})(uintptr_t){value}" for type_name, value in zip(types, values))
        declarations.append(declaration)
        statements += ["fflush(stdout);", trace_line("returned", [f"{callee}({arguments})"])]
        expected.append(" ".join([function["name"], *(f"{value:x}" for value in values)]))
        expected.append(f"returned {100 + functions_of(key).index(function):x}")
    output = w.run(build_caller(w, declarations, statements), **w.cuda_in("/cuda"))
    assert output.out.partition("loaded\n")[2].splitlines() == expected


@on(POSIX)
@cases(ALL)
@both_editions
def test_only_a_librarys_first_call_enters_dynrtc(w, key):
    """The linker sends the wrappers' calls of these two through a counter. The thin edition is one object, in which it
    can only count dlsym."""
    w.fake("/cuda", "13.5", [key], tracing=True)
    declarations = [
        """static int entries;
        #ifndef THIN
        dynrtc_status __real_dynrtc_backend_load(dynrtc_library library, void *(*open)(const char *));
        __typeof__(dynrtc_symbol) __real_dynrtc_symbol;
        dynrtc_status __wrap_dynrtc_backend_load(dynrtc_library library, void *(*open)(const char *))
            { entries++; return __real_dynrtc_backend_load(library, open); }
        dynrtc_function __wrap_dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name)
            { entries++; return __real_dynrtc_symbol(toolkit, name); }
        #endif
        void *__real_dlsym(void *handle, const char *name);
        void *__wrap_dlsym(void *handle, const char *name) { entries++; return __real_dlsym(handle, name); }"""
    ]
    statements = []
    for _, callee, types, declaration in spellings(w, key):
        if "->" not in callee and not callee.endswith("GetErrorString"):
            call = f"{callee}({', '.join(f'({name})0' for name in types)});"
            declarations.append(declaration)
            for turn in ("first", "second"):
                statements.append(f'entries = 0; {call} if (entries) puts("{turn} {callee}"); fflush(stdout);')
    caller = build_caller(
        w,
        declarations,
        statements,
        *["-DTHIN"] * w.thin,
        "-Wl,--wrap=dynrtc_backend_load,--wrap=dynrtc_symbol,--wrap=dlsym",
    )
    output = w.run(caller, **w.cuda_in("/cuda"))
    assert len(output.all("first")) == 1
    assert output.all("second") == []


def outputs_of(function):
    if function["name"].endswith("Size") and function["types"][-1] == "size_t *":
        return function["parameters"][-1:]
    return OUTPUTS.get(function["name"], "").split()


def value_of(function, parameter, type_name):
    """What a missing function writes through the parameter, as a C condition on `out`; or None."""
    if function["name"].endswith("Log") and type_name == "char *":
        return "*out == 0"
    if parameter not in outputs_of(function):
        return None
    if parameter == "errorLog":
        return "**out == 0"
    if parameter == "info":
        return "!out->available && !out->compressedSize && !out->numFiles"
    return f"*out == {int(function['name'].endswith('LogSize'))}"


@cases(["no_library", "no_function"])
@both_editions
def test_absence_gives_a_status_and_sets_the_outputs(w, absence):
    for key in ALL if absence == "no_function" else ():
        w.fake("/cuda", "13.8", [key], only=[], tells_minor=False, extra=f"void {LIBRARY[key].prefix}Other(void) {{}}")
    declarations = [
        "static _Alignas(16) unsigned char room[8][128];",
        "static int is_untouched(int i, size_t k) { while (k < 128 && room[i][k] == 0xAA) k++; return k == 128; }",
    ]
    statements, expected = [], []
    for key, (function, callee, types, declaration) in ((k, each) for k in ALL for each in spellings(w, k)):
        if function["name"].endswith("GetErrorString"):
            continue
        declarations.append(declaration)
        for value in ("room[{}]", "0"):
            arguments = ", ".join(f"({name})(uintptr_t){value.format(i)}" for i, name in enumerate(types))
            statements.append(f'memset(room, 0xAA, sizeof room); printf("{callee} %d", (int){callee}({arguments}));')
            for i, (type_name, parameter) in enumerate(zip(types, function["parameters"])):
                condition = value != "0" and value_of(function, parameter, type_name)
                out = f"{type_name}out = (void *)room[{i}];" if condition else ""
                right = f"{condition} && is_untouched({i}, sizeof *out)" if condition else f"is_untouched({i}, 0)"
                statements.append(f'{{ {out} if (!({right})) printf(" {parameter} is wrong"); }}')
            statements.append('puts("");')
            expected.append(f"{callee} {NO_FUNCTION if absence == 'no_function' else NO_LIBRARY[key]}")
    output = w.run(build_caller(w, declarations, statements), **w.cuda_in("/cuda"))
    assert output.out.splitlines() == expected
    assert output.err == ""


@both_editions
def test_every_function_works_on_a_real_library(w):
    (w.real if w.thin else w.pip)("/site", "13.5")
    w.folder("/work")
    output = w.run("every_call", w.path("/work"), **w.cuda_in("/site"))
    calls = {(row[0], row[1]) for row in output.rows("call")}
    assert {name for name, _ in calls} == {function["name"] for key in ALL for function in functions_of(key)}
    # NVFATBIN_ERROR_INVALID_INDEX: "Currently, no method of creating an index file is available", says nvFatbin.h.
    assert {(name, status) for name, status in calls if status != "0"} == {("nvFatbinAddIndex", "15")}


@on(LINUX)
@both_editions
def test_every_function_answers_as_it_does_when_linked_directly(w):
    w.real("/cuda", "13.5")
    w.folder("/work")
    files = [real_files("13.5", key)[0] for key in ALL]
    headers = [f"-isystem{real_header('13.5', key).parent}" for key in ALL]
    source = PROGRAMS / "every_call.c"
    sh(CONFIG["cc"], "-DDIRECT", *headers, source, *files, "-o", w.host("/direct"))
    direct = w.run(w.host("/direct"), "/work", LD_LIBRARY_PATH="/cuda").out.splitlines()
    through = w.run("every_call", "/work", LD_LIBRARY_PATH="/cuda").out.splitlines()
    assert [line for line in through if "NVVM" not in line] == direct


def test_each_library_loads_on_its_own_first_use(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    output = w.probe("compile wrapper nvjitlink", DYNRTC_PATH=w.path("/cuda"))
    assert (output["compile"], output["wrapper"], output["nvjitlink.status"]) == ("0", "12090", NOT_FOUND)


@on(LINUX)
def test_a_plugin_that_links_the_real_libraries_reaches_them(w):
    """The host's dynrtc finds nothing, so a call that it captured would say so."""
    w.real("/cuda", "12.9")
    w.write(
        "/plugin.c",
        PRELUDE
        + """int run(void) {
        int a, b; unsigned c, d; nvJitLinkHandle handle; const char *options[] = {"-arch=sm_80"};
        nvJitLinkResult __nvJitLinkCreate_12_9(nvJitLinkHandle *, uint32_t, const char **);
        printf("statuses %d %d ", nvrtcVersion(&a, &b), nvJitLinkVersion(&c, &d));
        return printf("%d %d\\n", nvFatbinVersion(&c, &d), __nvJitLinkCreate_12_9(&handle, 1, options)); }\n""",
    )
    w.write(
        "/host.c",
        """#include "plugin.c"
        #include <dlfcn.h>
        int main(void) { run();
            return !((int (*)(void))(uintptr_t)dlsym(dlopen("/plugin.so", RTLD_NOW), "go"))(); }\n""",
    )
    files = [real_files("12.9", key)[0] for key in ALL]
    compile_c(w.host("/plugin.so"), "-shared", "-Drun=go", w.host("/plugin.c"), *files, dynrtc=False)
    host = compile_c(w.host("/host"), "-rdynamic", w.host("/host.c"))
    output = w.run(host, DYNRTC_PATH="/nowhere", LD_LIBRARY_PATH="/cuda")
    assert output.rows("statuses") == [[*NO_LIBRARY.values(), NO_LIBRARY["nvjitlink"]], ["0"] * 4]


@both_editions
def test_a_module_exports_no_vendor_name(w):
    """On Windows, a DLL that marks no export exports all that it can."""
    calls = "nvrtcVersion(0, 0) + nvJitLinkVersion(0, 0) + nvFatbinVersion(0, 0)"
    w.write("/module.c", PRELUDE + f"int own(void) {{ return {calls}; }}\n")
    names = exports(compile_c(w.host(f"/module{DSO}"), "-shared", w.host("/module.c"), thin=w.thin))
    assert "own" in names
    assert not [name for name in names if re.match("_*nv" if WINDOWS else "_*nv|dynrtc|drtc", name)]
    if WINDOWS and not SHARED and not w.thin:
        flags = ["-shared", "-Wl,--exclude-libs,libdynrtc.a"]  # as dynrtc::dynrtc and pkg-config add it
        assert exports(compile_c(w.host("/tidy.dll"), *flags, w.host("/module.c"))) == {"own"}


@on(LINUX)
@both_editions
def test_a_program_that_never_calls_makes_no_system_call_for_it(w):
    if SANITIZED or "--coverage" in CONFIG["cflags"]:
        raise Skip("an instrumented build makes calls of its own")
    calls = "nvrtcVersion(0, 0) + nvJitLinkVersion(0, 0) + nvFatbinVersion(0, 0)"
    w.write("/idle.c", PRELUDE + f"int main(int n, char **a) {{ (void)a; return n > 1 ? {calls} : 0; }}\n")
    w.write("/empty.c", "int main(void) { return 0; }\n")

    def trace(program, *arguments):
        lines = sh(tool("strace"), "-qq", program, *arguments, check=False).splitlines()
        names = [line.partition("(")[0] for line in lines]
        # The loader has one more file to map in a shared build. It ends its work by unmapping its cache.
        return names[names.index("munmap") :] if SHARED else names

    idle = compile_c(w.host("/idle"), w.host("/idle.c"), thin=w.thin)
    baseline = trace(compile_c(w.host("/empty"), w.host("/empty.c"), dynrtc=False))
    assert trace(idle) == baseline
    assert trace(idle, "use") != baseline
    assert set(needed(idle)) <= {"libc.so.6", "libdl.so.2", "libpthread.so.0", "libdynrtc.so.0"}
