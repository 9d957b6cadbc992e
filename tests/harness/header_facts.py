"""Compares a generated header of the driver with NVIDIA's, by what Clang makes of both."""

import json
import re

from generator.model import newest_by_major
from generator.wheels import fetch, wheel_folder

from .build import FACTS, INCLUDE, sh, tool

NEWEST = {f"cuda{major}": release for major, release in newest_by_major(FACTS["releases"]).items()}
MODES = {"legacy": "-UCUDA_API_PER_THREAD_DEFAULT_STREAM", "per_thread": "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"}
LANGUAGES = (["-xc", "-std=c11"], ["-xc++", "-std=c++11"])
# 32-bit Windows is the one target on which __stdcall has an effect.
TARGETS = ("x86_64-linux-gnu", "aarch64-linux-gnu", "x86_64-w64-mingw32", "x86_64-windows-msvc", "i686-windows-msvc")

PROBE = """%s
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


def clang(w, *arguments):
    """Clang with a stand-in for the C library, so that it compiles for any target."""
    w.write("/libc/stdlib.h", "#include <stddef.h>\n")
    return sh(tool("clang"), "-ffreestanding", "-nostdlibinc", f"-isystem{w.host('/libc')}", *arguments)


def type_facts(expression, node):
    """Whether the expression has the type that Clang gives the node, where that type has a name."""
    spelling = node["type"]["qualType"].replace(" __attribute__((stdcall))", "")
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


def names_in(w, flags, header="cuda.h", before=""):
    """The top-level declarations and the macros that a header adds, as Clang reads them."""

    def read(text):
        w.write("/names.c", f"#include <stdint.h>\n#include <stdlib.h>\n{text}")
        w.write("/expanded.c", clang(w, "-E", "-P", *flags, w.host("/names.c")))
        tree = json.loads(clang(w, *flags, "-w", "-fsyntax-only", "-Xclang", "-ast-dump=json", w.host("/expanded.c")))
        macros = clang(w, "-E", "-dM", *flags, w.host("/names.c"))
        return tree["inner"], set(re.findall(r"(?m)^#define (\S+)", macros))

    (standard_nodes, standard_macros), (nodes, macros) = read(before), read(f"{before}#include <{header}>\n")
    return nodes[len(standard_nodes) :], macros - standard_macros


def identifiers(nodes):
    enumerators = [item for node in nodes if node["kind"] == "EnumDecl" for item in node["inner"]]
    return {node["name"] for node in nodes + enumerators if "name" in node}


def measure(w, *flags):
    """The data that /probe.c compiles to, by variable, and the names that it is warned are deprecated."""
    quiet = ["-Wno-everything", "-Wdeprecated-declarations", "-fno-caret-diagnostics"]
    warnings = clang(w, *flags, *quiet, "-S", "-emit-llvm", w.host("/probe.c"), "-o", w.host("/probe"))
    data = dict(re.findall(r"(?m)^@fact(\d+) = (.*)", w.host("/probe").read_text()))
    return data, set(re.findall(r"'(\w+)' is deprecated", warnings))


def real_folder(release, key="driver", platform="x86_64"):
    pin = fetch(FACTS["releases"][release][key], platform)
    return next(wheel_folder(pin, platform).rglob("include"))


def function_facts(nodes):
    """The symbol of each function."""
    functions = [node for node in nodes if node["kind"] == "FunctionDecl"]
    return [f"void *fact%d = (void *){node['name']};" for node in functions]


def all_facts(nodes, macros):
    facts = [f"long long fact%d = {expression};" for expression in integer_facts(nodes)]
    return facts + [f"char fact%d[] = EXPANDED({macro});" for macro in sorted(macros)] + function_facts(nodes)


def compare(w, includes, facts, real_flags, own_flags):
    """Returns the names that each header warns are deprecated."""
    w.write("/probe.c", PROBE % (includes, "\n".join(fact % index for index, fact in enumerate(facts))))
    (real, deprecated), (own, own_deprecated) = measure(w, *real_flags), measure(w, *own_flags)
    assert len(real) == len(facts)
    wrong = [(facts[int(index)], real[index], own[index]) for index in real if real[index] != own[index]]
    assert not wrong, (own_flags, wrong[:10])
    return deprecated, own_deprecated
