"""The generated cuda.h of each major, against NVIDIA's."""

import re
from pathlib import Path

from harness import CUDA_ARCHIVE, FACTS, INCLUDE, LINUX, SOURCE, STRICT, cases, compile_c, encoded, sh, tool
from harness.conda import conda_environment
from harness.header_facts import (
    LANGUAGES,
    MODES,
    NEWEST,
    TARGETS,
    all_facts,
    compare,
    identifiers,
    names_in,
    own_folder,
    real_folder,
    type_facts,
)

SYSTEMS = LINUX
IS_FORM = re.compile(r"cu\w+_v\d+(_ptsz|_ptds)?").fullmatch
IN_BOTH_MODES = {f"{major}.{mode}": (major, flag) for major in NEWEST for mode, flag in MODES.items()}
FROM_12 = [release for release in FACTS["releases"] if encoded(release) >= "12000"]


@cases(IN_BOTH_MODES)
def test_equals_nvidias(w, major, mode):
    """It adds only the other versions of functions."""
    real, own = [mode, f"-I{real_folder(NEWEST[major])}"], [mode, f"-I{own_folder(major)}"]
    (nodes, macros), (own_nodes, own_macros) = names_in(w, real), names_in(w, own)
    for theirs, ours in ((macros, own_macros), (identifiers(nodes), identifiers(own_nodes))):
        assert theirs <= ours and all(map(IS_FORM, ours - theirs)), theirs ^ ours

    facts = all_facts(nodes, macros)
    assert len(facts) > 5000
    for target in TARGETS:
        for language in LANGUAGES:
            flags = [f"--target={target}", *language]
            deprecated, own_deprecated = compare(w, "#include <cuda.h>", facts, real + flags, own + flags)
            assert "cuCtxAttach" in deprecated
            assert deprecated == own_deprecated, (flags, deprecated ^ own_deprecated)


@cases(FROM_12)
def test_cuda_version_binds_each_name_as_that_release_does(w, release):
    for mode in MODES.values():
        real = [mode, f"-I{real_folder(release)}"]
        nodes, macros = names_in(w, real)
        functions = [node for node in nodes if node["kind"] == "FunctionDecl"]
        names = {node["name"] for node in functions} | {name for name in macros if re.match("cu[A-Z]", name)}
        facts = ["int fact%d = CUDA_VERSION;", *(f"char fact%d[] = EXPANDED({name});" for name in sorted(names))]
        facts += [f"int fact%d = {same};" for node in functions for same in type_facts(node["name"], node)]
        assert len(facts) > 700
        for major, newest in NEWEST.items():
            if encoded(release) <= encoded(newest):
                own = [mode, f"-I{own_folder(major)}", f"-DCUDA_VERSION={encoded(release)}"]
                compare(w, "#include <cuda.h>", facts, real, own)
                own_nodes, own_macros = names_in(w, own)
                lacking = identifiers(nodes) - identifiers(own_nodes) - own_macros
                assert not [name for name in lacking if not name.endswith("_st")]
                assert (
                    sh(tool("gcc"), *own, *STRICT, "-Wredundant-decls", "-fsyntax-only", own_folder(major) / "cuda.h")
                    == ""
                )


@cases(MODES)
def test_an_old_cuda_version_keeps_the_new_names_and_every_form(w, mode):
    graphics = re.compile("GL|D3D|VDPAU").search
    symbols = [function["name"] for function in FACTS["driver"]["functions"]]
    forms = [name for name in symbols if re.search(r"_v\d+$", name) and not graphics(name)]
    newest = identifiers(names_in(w, [mode, f"-I{real_folder(NEWEST['cuda13'])}"])[0])
    uses = "".join(
        f"typedef __typeof__({name}) type_of_{name};\n"
        for name in sorted({*forms, *newest})
        if "_st" not in name[-3:] and not name.endswith(("_enum", "_union")) and name.startswith(("cu", "CU_", "CUDA_"))
    )
    w.write("/uses.c", f"#include <cuda.h>\n{uses}")
    assert len(forms) > 80
    for version in (12000, 12020, 12070, 12090, 13000):
        sh(
            tool("gcc"),
            "-w",
            "-fsyntax-only",
            mode,
            f"-I{own_folder('cuda13')}",
            f"-DCUDA_VERSION={version}",
            w.host("/uses.c"),
        )


def test_the_retired_names_have_nvidias_values(w):
    facts = [f"int fact%d = CU_TARGET_COMPUTE_101{suffix};" for suffix in ("", "A", "F")]
    facts += ["int fact%d = sizeof(CUdevSmResourceSplit_flags);"]
    own = [f"-I{own_folder('cuda13')}", "-DCUDA_VERSION=12090"]
    compare(w, "#include <cuda.h>", facts, [f"-I{real_folder('12.9')}"], own)


def test_a_form_follows_the_stream_mode(w):
    w.write("/form.c", "#include <cuda.h>\nvoid *form = (void *)cuMemcpyBatchAsync_v2;\n")
    flags = [MODES["per_thread"], f"-I{own_folder('cuda13')}", "-DCUDA_VERSION=12080"]
    assert "cuMemcpyBatchAsync_v2_ptsz" in sh(tool("gcc"), *flags, "-S", "-o-", w.host("/form.c"))


def test_any_other_cuda_version_is_an_error(w):
    wrong = ["", "12", "122", "12.2", "11080", "12025", "12100", "99000", "new"]
    for major, value in [("cuda12", "13000"), *(("cuda13", value) for value in wrong)]:
        line = [tool("gcc"), "-fsyntax-only", f"-DCUDA_VERSION={value}", own_folder(major) / "cuda.h"]
        assert f"CUDA_VERSION must be a release from 12.0 to {NEWEST[major]}" in sh(*line, check=False)


@cases({"12.9": ("cuda-compat=12.9.1", "1 0 1"), "13.2": ("cuda-compat=13.2.0", "1 1 0")})
def test_cugetprocaddress_on_a_real_driver(w, package, with_newest):
    """From 13.0, a driver refuses a CUDA_VERSION above its own."""
    w.write(
        "/lookup.c",
        """#include <cuda.h>
        #include <dynrtc/dynrtc.h>
        #include <stdio.h>
        int main(void) {
            void *found = NULL;
            const CUresult result = cuGetProcAddress("cuMemAlloc", &found, CUDA_VERSION, 0, NULL);
            printf("%d %d %d", DYNRTC_HAS(cuGetProcAddress), (int)result, found != NULL);
        }""",
    )
    env = {"LD_LIBRARY_PATH": conda_environment(package) / "cuda-compat"}
    for mode in MODES.values():
        for version, expected in (("-DCUDA_VERSION=12020", "1 0 1"), ("-UCUDA_VERSION", with_newest)):
            program = compile_c(
                w.host("/lookup"), mode, version, f"-I{own_folder('cuda13')}", w.host("/lookup.c"), CUDA_ARCHIVE
            )
            assert sh(program, env=env) == expected


@cases(list(NEWEST))
def test_a_per_thread_lookup_passes_the_flags_that_nvidias_does(w, major):
    w.write(
        "/lookup.c",
        """#include <cuda.h>
        #include <stdio.h>
        static void look_up(cuuint64_t flags) { cuGetProcAddress("cuInit", NULL, 12000, flags, NULL); }
        #undef cuGetProcAddress_v2
        CUresult cuGetProcAddress_v2(const char *name, void **out, int version, cuuint64_t flags,
                                     CUdriverProcAddressQueryResult *status) {
            printf("%d ", (int)flags);
            return CUDA_SUCCESS;
        }
        int main(void) { for (int flags = 0; flags < 8; flags++) look_up(flags); }
        """,
    )
    for folder in (real_folder(NEWEST[major]), own_folder(major)):
        sh(tool("gcc"), MODES["per_thread"], f"-I{folder}", w.host("/lookup.c"), "-o", w.host("/lookup"))
        assert sh(w.host("/lookup")) == "2 1 2 3 6 5 6 7 "


@cases(list(NEWEST))
def test_the_runtimes_uuid_may_come_first(w, major):
    uuid = "#define CU_UUID_HAS_BEEN_DEFINED\ntypedef struct CUuuid_st { char bytes[16]; } CUuuid;\n"
    w.write("/uuid.c", uuid + "#include <cuda.h>\n")
    assert sh(tool("gcc"), *STRICT, "-fsyntax-only", f"-I{own_folder(major)}", w.host("/uuid.c")) == ""


@cases(list(NEWEST))
def test_the_readmes_program_builds_without_nvidias_headers(w, major):
    snippets = re.findall(r"(?ms)^```c\n(.*?)^```", (SOURCE / "README.md").read_text())
    names = ["cuda.h", "nvrtc.h", "nvJitLink.h", "nvFatbin.h"]
    program = next(text for text in snippets if "cuLaunchKernel" in text)
    w.write("/readme.c", program + "".join(f"#include <{name}>\n" for name in names))
    flags = ["-std=c11", *STRICT, f"-I{own_folder(major)}", "-MD", "-MF", w.host("/readme.d")]
    compile_c(w.host("/readme"), *flags, w.host("/readme.c"), CUDA_ARCHIVE)
    used = {Path(word).resolve() for word in w.host("/readme.d").read_text().split()}
    expected = {own_folder(major) / name for name in names} | {INCLUDE / "dynrtc/compat" / name for name in names[1:]}
    assert {path for path in used if re.match("cuda|nv", path.name)} == {path.resolve() for path in expected}
