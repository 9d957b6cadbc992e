"""The generated cuda.h of each major, against NVIDIA's."""

import json
import re
from pathlib import Path

from generator.model import newest_by_major
from generator.wheels import fetch, wheel_folder
from harness import CUDA_ARCHIVE, FACTS, INCLUDE, LINUX, SOURCE, STRICT, cases, compile_c, sh, tool

SYSTEMS = LINUX
NEWEST = {f"cuda{major}": release for major, release in newest_by_major(FACTS["releases"]).items()}
MODES = {"legacy": "-UCUDA_API_PER_THREAD_DEFAULT_STREAM", "per_thread": "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"}
LANGUAGES = (["-xc", "-std=c11"], ["-xc++", "-std=c++11"])
# 32-bit Windows is the one target on which __stdcall has an effect.
TARGETS = ("x86_64-linux-gnu", "aarch64-linux-gnu", "x86_64-w64-mingw32", "x86_64-windows-msvc", "i686-windows-msvc")

PROBE = """#include <cuda.h>
#include <stdint.h>
#define QUOTED(...) #__VA_ARGS__
#define EXPANDED(...) QUOTED(__VA_ARGS__)
#ifdef __cplusplus
#define SAME(a, b) __is_same(a, b)
extern "C" {
#else
#define SAME(a, b) __builtin_types_compatible_p(a, b)
#endif
%s
#ifdef __cplusplus
}
#endif
"""


def own_folder(major):
    return INCLUDE / "dynrtc" / major


def real_folder(major):
    pin = fetch(FACTS["releases"][NEWEST[major]]["driver"], "x86_64")
    return next(wheel_folder(pin, "x86_64").rglob("cuda.h")).parent


def clang(w, *arguments):
    """Clang with a stand-in for the C library, so that it compiles for any target."""
    w.write("/libc/stdlib.h", "#include <stddef.h>\n")
    return sh(tool("clang"), "-ffreestanding", "-nostdlibinc", f"-isystem{w.host('/libc')}", *arguments)


def type_facts(expression, node):
    """Whether the expression has the type that Clang gives the node, where that type has a name."""
    spelling = node["type"]["qualType"]
    # Clang spells an untagged type by its place in the file, or as if its typedef were its tag.
    if not re.search(r"\((unnamed|anonymous)", spelling) and spelling.split()[-1] != expression:
        yield f"SAME(__typeof__({expression}), {spelling})"


def member_facts(record, owner, path=""):
    nested = None
    for node in record.get("inner", []):
        if node["kind"] == "RecordDecl":
            nested = node
        elif node["kind"] == "FieldDecl":
            member = path + node.get("name", "")
            if "name" in node:
                yield f"offsetof({owner}, {member})"
                yield f"sizeof((({owner} *)0)->{member})"
                yield from type_facts(f"(({owner} *)0)->{member}", node)
                member += "[0]." if node["type"]["qualType"].endswith("]") else "."
            if nested and nested.get("inner"):
                yield from member_facts(nested, owner, member)
            nested = None


def integer_facts(nodes):
    """Constant expressions that together describe the declarations."""
    record = {}
    for node in nodes:
        name = node.get("name")
        if node["kind"] == "EnumDecl":
            for item in node["inner"]:
                yield from (item["name"], f"sizeof({item['name']})")
            if name:
                yield f"sizeof(enum {name})"
        elif node["kind"] == "RecordDecl" and node.get("inner"):
            record = node
            if name:
                yield from member_facts(node, f"{node['tagUsed']} {name}")
        elif node["kind"] == "TypedefDecl":
            yield from (f"sizeof({name})", f"__alignof__({name})", *type_facts(name, node))
            if record and "name" not in record:
                yield from member_facts(record, name)
            record = {}
        elif node["kind"] == "FunctionDecl":
            yield from type_facts(name, node)


def names_in(w, folder, mode):
    """The top-level declarations and the macros that a cuda.h adds to the standard headers, as Clang reads them."""

    def read(text):
        w.write("/names.c", f"#include <stdint.h>\n#include <stdlib.h>\n{text}")
        w.write("/expanded.c", clang(w, "-E", "-P", mode, f"-I{folder}", w.host("/names.c")))
        tree = json.loads(clang(w, "-w", "-fsyntax-only", "-Xclang", "-ast-dump=json", w.host("/expanded.c")))
        macros = clang(w, "-E", "-dM", mode, f"-I{folder}", w.host("/names.c"))
        return tree["inner"], set(re.findall(r"(?m)^#define (\S+)", macros))

    (standard_nodes, standard_macros), (nodes, macros) = read(""), read("#include <cuda.h>\n")
    return nodes[len(standard_nodes) :], macros - standard_macros


def identifiers(nodes):
    enumerators = [item for node in nodes if node["kind"] == "EnumDecl" for item in node["inner"]]
    return {node["name"] for node in nodes + enumerators if "name" in node}


def measure(w, folder, *flags):
    """The data that /probe.c compiles to, by variable, and the names that it is warned are deprecated."""
    quiet = ["-Wno-everything", "-Wdeprecated-declarations", "-fno-caret-diagnostics"]
    warnings = clang(w, *flags, *quiet, f"-I{folder}", "-S", "-emit-llvm", w.host("/probe.c"), "-o", w.host("/probe"))
    data = dict(re.findall(r"(?m)^@fact(\d+) = (.*)", w.host("/probe").read_text()))
    return data, set(re.findall(r"'(\w+)' is deprecated", warnings))


@cases({f"{major}.{mode}": (major, flag) for major in NEWEST for mode, flag in MODES.items()})
def test_equals_nvidias(w, major, mode):
    nodes, macros = names_in(w, real_folder(major), mode)
    own_nodes, own_macros = names_in(w, own_folder(major), mode)
    assert not macros ^ own_macros, macros ^ own_macros
    assert not identifiers(nodes) ^ identifiers(own_nodes), identifiers(nodes) ^ identifiers(own_nodes)

    facts = [f"long long fact%d = {expression};" for expression in integer_facts(nodes)]
    facts += [f"char fact%d[] = EXPANDED({macro});" for macro in sorted(macros)]
    facts += [f"void *fact%d = (void *){node['name']};" for node in nodes if node["kind"] == "FunctionDecl"]
    w.write("/probe.c", PROBE % "\n".join(fact % index for index, fact in enumerate(facts)))
    for target in TARGETS:
        for language in LANGUAGES:
            flags = [f"--target={target}", mode, *language]
            real, deprecated = measure(w, real_folder(major), *flags)
            own, own_deprecated = measure(w, own_folder(major), *flags)
            assert len(real) == len(facts) > 5000
            wrong = [(facts[int(index)], real[index], own[index]) for index in real if real[index] != own[index]]
            assert not wrong, (flags, wrong[:10])
            assert "cuCtxAttach" in deprecated
            assert deprecated == own_deprecated, (flags, deprecated ^ own_deprecated)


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
    for folder in (real_folder(major), own_folder(major)):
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
