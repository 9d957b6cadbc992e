"""Each row of docs/differences.md: the difference shows, and the cure works."""

import re
import signal
from pathlib import Path

from harness import (
    ALL,
    BUILD,
    COMPAT,
    CONFIG,
    EXE,
    INCLUDE,
    LINUX,
    NO_DRIVER,
    NO_NVRTC,
    PROGRAMS,
    SHARED,
    SOURCE,
    both_editions,
    cases,
    compile_c,
    fake,
    on,
    real_files,
    sh,
    unsanitized,
)
from harness.fakes import CALLS_HOOK, gpu_driver, shared_library, strict_fake
from harness.switching import compile_thin, link_through, runpath, supply_core

SYSTEMS = LINUX
LATE, USER, AT_START = PROGRAMS / "late.c", PROGRAMS / "loader_user.c", SOURCE / "examples" / "load_at_start.c"
PLUGIN = ("-shared", "-DPLUGIN")
# Rows whose tests lie in other files, under these names.
ELSEWHERE = {
    "the_current_directory_on_windows": "a_program_ignores_the_current_directory",
    "the_thin_edition_under_a_sanitizer": "gccs_sanitizers_keep_the_runpath",
    "a_stand_in_by_its_path": "a_stand_in_by_its_path_on_an_old_linker",
    "static_options_on_an_old_glibc": "static_link_options_on_an_old_glibc",
}


def test_every_row_has_a_test(w):
    rows = re.findall(r"(?m)^\| (?!Case )(.*?) \|", (SOURCE / "docs" / "differences.md").read_text())
    tests = "".join(
        Path(__file__).with_name(f"test_{name}.py").read_text() for name in ("differences", "link_matrix", "defaults")
    )
    names = [re.sub("[ -]", "_", row.strip("*").lower()) for row in rows]
    assert len(names) > 25
    assert not [name for name in names if f"def test_{ELSEWHERE.get(name, name)}(" not in tests]


def build(w, how, path, *arguments, keys=ALL[:2]):
    """`how` is direct, late, or cured: with load_at_start.c."""
    supply_core(w)
    if how == "direct":
        libraries = [*(fake(key, "12.4")[0] for key in keys), *gpu_driver(12040)]
        return compile_c(w.host(path), *arguments, "-Wl,--as-needed", *libraries, dynrtc=False)
    arguments = [*arguments, *[AT_START] * (how == "cured")]
    if w.thin:
        return compile_c(w.host(path), *arguments, thin=True)
    return link_through("cuda12", w.host(path), *arguments, *["-lcuda"] * (USER in arguments), keys=keys)


def three_ways(w, run, direct, late, *arguments, path="/main"):
    """run(file) gives one result when linked directly or cured, and another when loaded late."""
    for how, expected in (("direct", direct), ("late", late), ("cured", direct)):
        assert run(build(w, how, path, *arguments)) == expected, how


def install(w, folder="/cuda", release="12.4", **options):
    w.put(folder, gpu_driver(12040))
    w.fake(folder, release, ["nvjitlink"])
    return w.fake(folder, release, **options)


def source(w, text):
    w.write("/source.c", f'#include "{PROGRAMS}/support.h"\n#include <dynrtc/dynrtc.h>\n#include <nvrtc.h>\n{text}\n')
    return w.host("/source.c")


# ---- Loading late ----


def test_loading_at_start_leaves_out_a_driver_that_is_not_linked(w):
    install(w)
    main = source(w, 'int main(void) { printf("%d", dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD) != 0); }')
    assert w.run(build(w, "cured", "/main", main), LD_LIBRARY_PATH="/cuda").out == "0"


@both_editions
def test_another_library_opens_the_driver(w):
    unsanitized("it opens the driver in that library's place, with the program's RUNPATH")
    install(w, "/shipped")
    text = '#include <dlfcn.h>\nint open_driver(void) { return dlopen("libcuda.so.1", RTLD_NOW) != 0; }'
    arguments = "library_opens_driver", w.put("/tools", [shared_library("runtime.so", text)])
    three_ways(w, lambda main: w.run(main, *arguments)["opened"], "1", "0", USER, runpath("/shipped"))


@both_editions
def test_a_lookup_in_the_global_scope(w):
    install(w)
    library = w.put("/", [shared_library("user.so", "int nvrtcVersion(); int go(void) { return nvrtcVersion(); }")])

    def run(main):
        output = w.run(main, "lookup", library, LD_LIBRARY_PATH="/cuda")
        return output["found"], output["opened"]

    three_ways(w, run, ("1", "1"), ("0", "0"), LATE)


@both_editions
def test_a_sandbox(w):
    unsanitized("its runtime reads /proc")
    install(w)
    w.folder("/empty")

    def run(main):
        output = w.run(main, "in_a_sandbox", "/empty", LD_LIBRARY_PATH="/cuda")
        return {output["init"], output["version"]}

    three_ways(w, run, {"0"}, {NO_DRIVER, NO_NVRTC}, USER)


@both_editions
def test_a_change_of_directory(w):
    install(w, "/a"), install(w, "/b", "12.9")
    three_ways(
        w,
        lambda main: w.run(main, "after_chdir", "/b", cwd="/a", LD_LIBRARY_PATH=".")["version"],
        "12040",
        "12090",
        LATE,
    )


@both_editions
def test_an_upgraded_file(w):
    def run(main):
        files = install(w, "/new", "12.9"), install(w)
        return w.run(main, "after_an_upgrade", *files, LD_LIBRARY_PATH="/cuda:/new")["version"]

    three_ways(w, run, "12040", "12090", LATE)


def test_a_copy_that_is_already_open(w):
    """test_differential.py pins the full library's part."""
    w.thin, copy = True, install(w, "/other", "12.9")
    install(w)
    three_ways(
        w, lambda main: w.run(main, "after_dlopen", copy, LD_LIBRARY_PATH="/cuda")["version"], "12040", "12090", LATE
    )


@both_editions
def test_a_pending_dlerror(w):
    install(w)
    three_ways(
        w,
        lambda main: w.run(main, "pending_error", "/no/such.so", LD_LIBRARY_PATH="/cuda")["pending"],
        "1",
        "0",
        LATE,
    )


@both_editions
def test_a_constructor_that_waits(w):
    install(w)
    host = compile_c(w.host("/host"), PROGRAMS / "host.c", dynrtc=False)

    def run(_):
        return w.run(host, "/ext.so", "after_chdir", "/", status=None, LD_LIBRARY_PATH="/cuda").status

    three_ways(w, run, 0, -signal.SIGALRM, LATE, *PLUGIN, "-DWAITS", path="/ext.so")


@both_editions
def test_an_exit_during_a_first_call(w):
    """The exit waits for the loader, for as long as the library's constructor takes."""
    install(w, extra=CALLS_HOOK)

    def run(main):
        return w.run(main, "exit_meanwhile", LD_LIBRARY_PATH="/cuda").all("loaded")

    unsanitized("its leak check runs while the other thread does")
    three_ways(w, run, [], ["late"], LATE, "-rdynamic")


@cases({"one_library_deep": (0, "12040"), "two_libraries_deep": (1, NO_NVRTC), "in_a_plugin": (None, NO_NVRTC)})
def test_a_fork_during_a_first_call(w, between, late):
    unsanitized("its libraries change the order of the loads")
    install(w, extra=CALLS_HOOK.replace("((void", "if (HOOK) ((void"))
    w.write("/main.c", "int probe(char **); int main(int n, char **a) { return n > 0 && probe(a + 1); }\n")

    def run(library):
        if between is None:
            text = 'int main(int n, char **a) { return n > 0 && ((int (*)(char **))plugin_function(dlopen("/libext.so", RTLD_NOW | RTLD_GLOBAL), "probe"))(a + 1); }'  # noqa: E501
            line = [source(w, text)]
        else:
            line = [w.host("/main.c"), f"-L{w.root}", f"-Wl,-rpath-link,{w.root}", "-lext"]
        if between:
            w.write("/between.c", "int probe(char **); int between(char **a) { return probe(a); }\n")
            compile_c(w.host("/libbetween.so"), "-shared", w.host("/between.c"), *line[1:], dynrtc=False)
            line = ["-Dprobe=between", *line[:-1], "-Wl,--no-as-needed", "-lc", "-lbetween"]
        main = compile_c(w.host("/main"), *line, "-Wl,--allow-shlib-undefined", dynrtc=False)
        return w.run(main, "fork_meanwhile", "load", LD_LIBRARY_PATH="/.:/cuda")["version"]

    three_ways(w, run, "12040", late, LATE, *PLUGIN, path="/libext.so")


@both_editions
def test_a_fork_during_dl_iterate_phdr(w):
    unsanitized("its runtime calls that function too")
    install(w)
    three_ways(
        w, lambda main: w.run(main, "fork_meanwhile", "iterate", LD_LIBRARY_PATH="/cuda")["hung"], "0", "1", LATE
    )


def test_no_free_descriptor(w):
    """The full library reads the loader's cache itself: see test_shortages.py."""
    unsanitized("its runtime needs descriptors of its own")
    w.thin = True
    install(w)
    w.ldconfig("/cuda")
    main = source(w, """#include <sys/resource.h>
        int main(void) { struct rlimit usual; int major = 0;
            CHECK(!getrlimit(RLIMIT_NOFILE, &usual) && !setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}));
            const int first = (int)nvrtcVersion(&major, &major);
            CHECK(!setrlimit(RLIMIT_NOFILE, &usual));
            printf("%d %d", first, (int)nvrtcVersion(&major, &major)); }""")  # fmt: skip
    three_ways(w, lambda program: w.run(program).out, "0 0", f"1 {NO_NVRTC}", main)


def works_at_exit(w, case, nvrtc):
    """For each way of linking, whether the program ends well on the real libraries."""
    unsanitized("it reports NVIDIA's use of freed memory")
    supply_core(w)
    files = [*real_files(nvrtc, "nvrtc"), *real_files("12.9", "nvjitlink")]
    w.put("/cuda", files)
    direct = compile_c(w.host("/direct"), LATE, files[0], files[-1], dynrtc=False)
    programs = [direct, *(build(w, how, f"/{how}", LATE) for how in ("late", "cured"))]
    return [w.run(each, case, status=None, timeout=120, LD_LIBRARY_PATH="/cuda").status == 0 for each in programs]


def test_a_destructor_that_compiles(w):
    assert works_at_exit(w, "compile_at_exit", "12.1") == [True, False, True]


def test_a_destructor_that_holds_a_link(w):
    assert works_at_exit(w, "link_at_exit", "12.9") == [True, False, True]


# ---- Running ----


def test_a_host_that_falls_back(w):
    plugin = source(w, "TEST_EXPORT int start(void) { return (int)nvrtcVersion(&(int){0}, &(int){0}); }")
    w.write("/host.c", f"""#include "{PROGRAMS}/support.h"
        int main(void) {{ void *plugin = open_plugin("/ext.so");
            printf("%d", plugin ? ((int (*)(void))plugin_function(plugin, "start"))() : -1); }}\n""")  # fmt: skip
    host = compile_c(w.host("/host"), w.host("/host.c"), dynrtc=False)
    for how, expected in (("direct", "-1"), ("late", NO_NVRTC)):
        build(w, how, "/ext.so", plugin, "-shared")
        assert w.run(host).out == expected


@both_editions
def test_the_address_of_a_function(w):
    main = source(w, """#pragma weak nvrtcGetLTOIR
        int main(void) { Dl_info info = {0}; nvrtcVersion(&(int){0}, &(int){0});
            dladdr((void *)(uintptr_t)nvrtcVersion, &info);
            printf("%d %s ", nvrtcGetLTOIR != 0, info.dli_fname);
            printf("%d %s", DYNRTC_HAS(nvrtcGetLTOIR), dynrtc_library_path(NULL, DYNRTC_NVRTC)); }""")  # fmt: skip
    nvrtc = install(w, only=["nvrtcVersion", "nvrtcCreateProgram", "nvrtcCompileProgram"])
    assert w.run(build(w, "late", "/main", main), LD_LIBRARY_PATH="/cuda").out == f"1 /main 0 {nvrtc}"


@both_editions
def test_a_lookup_from_a_shared_library(w):
    install(w)
    plugin = source(w, """TEST_EXPORT int probe(char **a) { (void)a; nvrtcVersion(&(int){0}, &(int){0});
            printf("%d", dlsym(RTLD_DEFAULT, "nvrtcCompileProgram") != 0);
        #ifndef DIRECT
            printf("%d", dynrtc_symbol(NULL, "nvrtcCompileProgram") != 0);
        #endif
            return 0; }""")  # fmt: skip
    unsanitized("it looks the symbol up in the library's place")
    host = compile_c(w.host("/host"), PROGRAMS / "host.c", dynrtc=False)
    for how, expected in (("direct", "1"), ("cured", "01")):
        build(w, how, "/ext.so", plugin, "-shared", f"-D{how.upper()}")
        assert w.run(host, "/ext.so", LD_LIBRARY_PATH="/cuda").out == expected


@both_editions
def test_a_preloaded_shim(w):
    unsanitized("its runtime must be the first library")
    install(w)
    shim = w.put("/", [shared_library("shim.so", "int nvrtcVersion(void) { return 77; }")])
    wrap = source(w, "int __wrap_nvrtcVersion(void) { return 77; }"), "-Wl,--wrap=nvrtcVersion"
    for how, flags, expected in (("direct", (), "77"), ("late", (), "12040"), ("late", wrap, "77")):
        main = build(w, how, "/main", LATE, *flags)
        assert w.run(main, "after_chdir", "/", LD_LIBRARY_PATH="/cuda", LD_PRELOAD=shim)["version"] == expected


def test_stripped_notes(w):
    w.fake("/first", "13.0"), w.fake("/second", "12.4")
    main = build(w, "late", "/main", PROGRAMS / "probe.c")
    options = {"program": main, "LD_LIBRARY_PATH": "/first:/second"}
    sh("strip", main)
    assert w.probe("wrapper", **options)["wrapper"] == "12040"
    sh("strip", "-R", ".note.*", main)
    assert w.probe("wrapper", **options)["wrapper"] == "13000"
    assert w.probe("prefer 12000 configure wrapper", **options)["wrapper"] == "12040"


def test_a_file_that_cannot_work(w):
    """Here, an NVRTC that cannot target the GPU."""
    install(w, "/first", "12.4", targets=(80,)), install(w, "/second", "12.2", targets=(70, 80))
    w.put("/first", gpu_driver(12040, 70))
    for how, thin, env, expected in (
        ("direct", False, {}, "12.4"),
        ("late", False, {}, "12.2"),
        ("late", False, {"DYNRTC_PATH": "/first"}, "12.4"),
        ("late", True, {}, "12.4"),
    ):
        w.thin = thin
        output = w.run(build(w, how, "/main", USER), "both", LD_LIBRARY_PATH="/first:/second", **env)
        assert output.rows("version") == [["0", expected]]


@cases({"away": (None, "/elsewhere", 1), "beside": ("RUNPATH", "/cuda", 0)})
def test_builtins_away_from_nvrtc(w, search_path, folder, thin_status):
    """Here, where only a plugin's RPATH leads. test_differential.py pins the full library's cases."""
    unsanitized("it calls dlopen in NVRTC's place")
    nvrtc, builtins = strict_fake("nvrtc", "12.9", search_path)
    w.put("/cuda", [nvrtc]), w.put(folder, [builtins])
    host = compile_c(w.host("/host"), PROGRAMS / "host.c", dynrtc=False)
    plugin = [PROGRAMS / "switched.c", "-DSTEPS=1", *PLUGIN, "-Wl,--disable-new-dtags,-rpath,/cuda:/elsewhere"]
    compile_c(w.host("/direct.so"), *plugin, nvrtc, dynrtc=False)
    compile_c(w.host("/thin.so"), *plugin, thin=True)
    w.run(host, "/direct.so", "sm", "80")
    w.run(host, "/thin.so", "sm", "80", status=thin_status)


def program_that_prints(w, call, more=""):
    w.write("/main.c", f'#include <stdio.h>\n{more}\nint {call}(int);\nint main(void) {{ printf("%d", {call}(0)); }}\n')
    return w.host("/main.c")


@on(("windows",))
def test_no_driver_on_windows(w):
    main = link_through("cuda13", w.host(f"/main{EXE}"), program_that_prints(w, "cuInit"), "-lcuda", keys=())
    assert w.run(main).out == NO_DRIVER


# ---- Linking ----


@cases(["stand_in", "thin"])
def test_a_static_nvrtc_after_dynrtc(w, how):
    supply_core(w)
    w.write("/static.c", "int nvrtcDestroyProgram(void) { return 21; }\n")
    sh(CONFIG["cc"], "-c", w.host("/static.c"), "-o", w.host("/static.o"))
    sh("ar", "rcs", w.host("/static.a"), w.host("/static.o"))
    dynrtc = (
        [f"-L{BUILD}/lib/dynrtc/cuda12", "-lnvJitLink"] if how == "stand_in" else [compile_thin(w.host("/t.o"), 12)]
    )
    main = program_that_prints(w, "nvrtcDestroyProgram")
    for line, expected in (([*dynrtc, w.host("/static.a")], NO_NVRTC), ([w.host("/static.a"), *dynrtc], "21")):
        assert w.run(compile_c(w.host("/main"), main, *line, dynrtc=False)).out == expected


def test_both_editions_in_one_module(w):
    """A static library fails to link instead."""
    nvrtc = install(w)
    main = source(w, """int main(void) { int major = 0, minor = 0;
            CHECK(!dynrtc_configure(&(dynrtc_options){.size = sizeof(dynrtc_options), .path = "/nowhere"}));
            printf("%d", (int)nvrtcVersion(&major, &minor)); }""")  # fmt: skip
    assert w.run(compile_c(w.host("/main"), main), LD_LIBRARY_PATH="/cuda").out == NO_NVRTC
    line = [main, compile_thin(w.host("/thin.o"), 12)]
    if SHARED:
        assert w.run(compile_c(w.host("/main"), *line), LD_LIBRARY_PATH=str(Path(nvrtc).parent)).out == "0"
    else:
        line += [f"-I{INCLUDE}", f"-I{COMPAT}", CONFIG["archive"], "-o", w.host("/main")]
        assert "multiple definition" in sh(CONFIG["cc"], *line, check=False)


def test_a_library_that_leaves_symbols_to_the_program(w):
    unsanitized("its runtime does not link with gold")
    library = shared_library("libuser.so", "int cuInit(unsigned); int user() { return 5 + cuInit(0); }")
    w.put("/cuda", [*gpu_driver(12040), library])
    supply_core(w)
    line = [program_that_prints(w, "user"), library, f"-L{BUILD}/lib/dynrtc/cuda12", "-lcuda"]
    assert "hidden symbol" in sh(CONFIG["cc"], "-fuse-ld=bfd", *line, "-o", w.host("/main"), check=False)
    main = compile_c(w.host("/main"), "-fuse-ld=gold", AT_START, *line, dynrtc=False)
    assert w.run(main, LD_LIBRARY_PATH="/cuda").out == "5"


def test_a_function_newer_than_dynrtc(w):
    driver = shared_library("libcuda.so.1", "int cuNewer(void) { return 5; }")
    library = shared_library("libuser.so", "int cuNewer(); int user() { return cuNewer(); }", flags=(str(driver),))
    w.put("/cuda", [driver, library])
    supply_core(w)
    line = [program_that_prints(w, "user"), library, f"-L{BUILD}/lib/dynrtc/cuda12", "-lcuda"]
    unsanitized("its flags allow undefined symbols already")
    assert "cuNewer" in sh(CONFIG["cc"], *line, "-o", w.host("/main"), check=False)
    main = compile_c(w.host("/main"), *line, "-Wl,--allow-shlib-undefined", dynrtc=False)
    assert w.run(main, LD_LIBRARY_PATH="/cuda").out == "5"


@on(("windows",))
def test_your_own_definition_on_windows(w):
    more = "int cuCtxPopCurrent_v2(int); int cuInit(int flags) { return flags ? cuCtxPopCurrent_v2(0) : 31; }"
    folder = f"-L{BUILD}/lib/dynrtc/cuda12"
    whole = ["-Wl,--whole-archive", "-lnvrtc", "-lnvJitLink", "-Wl,--no-whole-archive", "-lcuda"]
    for definition, libraries, expected in ((more, ["-lcuda"], "31"), ("", whole, NO_DRIVER)):
        line = [program_that_prints(w, "cuInit", definition), folder, *libraries]
        assert "multiple definition" in sh(CONFIG["cc"], *line, "-o", w.host("/main.exe"), check=False)
        main = compile_c(w.host("/main.exe"), *line, "-Wl,--allow-multiple-definition", dynrtc=False)
        assert w.run(main).out == expected
