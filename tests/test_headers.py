"""The public headers and compat/, against NVIDIA's of each release."""

from generator.interop_headers import INTEROP_HEADERS
from generator.signatures import declare
from harness import (
    ALL,
    COMPAT,
    FACTS,
    INCLUDE,
    LIBRARY,
    LINUX,
    RELEASES,
    STRICT,
    cases,
    encoded,
    libraries_of,
    real_header,
    sh,
    tool,
)

SYSTEMS = LINUX
COMPILERS = {"gcc": "-xc -std=c11", "clang": "-xc -std=c11", "g++": "-xc++ -std=c++11", "clang++": "-xc++ -std=c++11"}
OWN = "".join(f"#include <dynrtc/{name}.h>\n" for name in ("dynrtc", "compile", *(f"{key}_table" for key in ALL)))


def has(record, release):
    return int(encoded(record["first"])) <= int(encoded(release)) <= int(encoded(record["last"]))


def assertions(key, release):
    """C and C++ that compiles only if the header in effect has what compat/ says that this release has."""
    facts = FACTS["libraries"][key]
    for record in facts["enumerators"] + facts["constants"]:
        if has(record, release):
            yield f'static_assert({record["name"]} == {record["value"]}, "");'
    for record in (record for record in facts["types"] if record["kind"] == "struct" and has(record, release)):
        name = record["name"]
        yield f"struct twin_{name} {{ {' '.join(declare(*member) + ';' for member in record['members'])} }};"
        yield f'static_assert(sizeof({name}) == sizeof(struct twin_{name}), "");'
        for _, member in record["members"]:
            yield f'static_assert(offsetof({name}, {member}) == offsetof(struct twin_{name}, {member}), "");'
    for function in facts["functions"]:
        name = function["name"]
        if has(function, release) and (release, name[:23]) != ("13.2", "nvJitLinkGetLinkedLTOIR"):  # not declared there
            yield f"{declare(function['result'], f'(*exact_{name})')}({', '.join(function['types'])}) = {name};"
            if "Info *" not in "".join(function["types"]):
                yield f"void set_{name}(dynrtc_{key}_table *table) {{ table->{name} = {name}; }}"


@cases(RELEASES)
def test_agree_with_nvidias_in_either_order(w, release):
    keys = libraries_of(release)
    real = "".join(f"#include <{LIBRARY[key].header}>\n" for key in keys)
    compat = "".join(f'#include "{COMPAT / LIBRARY[key].header}"\n' for key in keys)
    body = "\n".join(["#include <assert.h>", *(line for key in keys for line in assertions(key, release)), ""])
    for index, head in enumerate([real + compat + OWN, compat + real + OWN, OWN + real]):
        w.write(f"/order{index}.c", head + body)
    flags = [*STRICT, "-Wno-deprecated-declarations", "-fsyntax-only", f"-I{INCLUDE}"]
    flags += [f"-isystem{real_header(release, key).parent}" for key in keys]
    for compiler, language in COMPILERS.items():
        assert sh(tool(compiler), *language.split(), *flags, *sorted(w.root.glob("order*.c"))) == ""


@cases(list(COMPILERS))
def test_each_compiles_alone_and_names_no_system_header(w, compiler):
    language = COMPILERS[compiler].replace("c11", "c99").split()
    picky = ["-Wconversion", "-Wundef", *(["-Wold-style-cast"] if "+" in compiler else ["-Wstrict-prototypes"])]
    interop = [each.name for each in INTEROP_HEADERS]  # which need the system's: see test_interop_headers.py
    for header in (file for file in INCLUDE.rglob("*.h") if file.name not in interop):
        use = "dynrtc_options o = DYNRTC_OPTIONS_INIT; int has(void) { return DYNRTC_HAS(nvrtcVersion); }"
        w.write("/alone.c", f'#include "{header}"\n{use * (header.parent.name == "dynrtc")}\n')
        assert sh(tool(compiler), *language, *STRICT, *picky, "-fsyntax-only", w.host("/alone.c")) == ""
        assert "windows.h" not in header.read_text().lower()


@cases(["g++", "clang++"])
def test_type_names_equal_nvidias(w, compiler):
    w.write(
        "/names.cpp",
        """#define NVRTC_GET_TYPE_NAME 1
        #include <nvrtc.h>
        #include <cstdio>
        namespace n { template <class T, int N> struct box {}; }
        template <class T> void show() {
            std::string a, b;
            const int status = nvrtcGetTypeName<T>(&a) + nvrtcGetTypeName(typeid(T), &b);
            std::printf("%d [%s] [%s]\\n", status, a.c_str(), b.c_str());
        }
        int main() { show<int>(); show<const float &>(); show<n::box<n::box<char *, 1>, 2> >(); show<void (*)(int)>(); }
        """,
    )
    outputs = []
    for flag in (f"-I{COMPAT}", f"-isystem{real_header('13.5', 'nvrtc').parent}"):
        sh(tool(compiler), "-std=c++11", *STRICT, flag, w.host("/names.cpp"), "-o", w.host("/names"))
        outputs.append(sh(w.host("/names")))
    assert outputs[0] == outputs[1]
    assert "0 [float const&] [float]" in outputs[0]
