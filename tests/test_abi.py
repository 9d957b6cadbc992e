"""Pins what released programs depend on. Lines may be added to abi.txt, but never changed or removed."""

import re
import shutil

from harness import (
    ALL,
    CONFIG,
    EVERYWHERE,
    EXE,
    INCLUDE,
    NO_FUNCTION,
    PROGRAMS,
    SHARED,
    SOURCE,
    Skip,
    cases,
    compile_c,
    exports,
    functions_of,
    sh,
)

SYSTEMS = EVERYWHERE
PINNED = (SOURCE / "tests" / "abi.txt").read_text().splitlines()
TABLE_SLOTS = 64


def declarations():
    headers = [*sorted(INCLUDE.glob("dynrtc/*.h")), SOURCE / "src" / "binding" / "backend.h"]
    text = "".join(header.read_text() for header in headers)
    return [" ".join(found.split()) for found in re.findall(r"(?m)^DYNRTC_API ([^;]+);", text)]


def current(w):
    lines = w.run(compile_c(w.host(f"/abi{EXE}"), PROGRAMS / "abi.c")).out.splitlines()
    lines += [f"function {declaration}" for declaration in declarations()]
    in_module = re.findall(r"(?m)^(void dynrtc_[^;]+);", (INCLUDE / "dynrtc" / "dynrtc.h").read_text())
    lines += [f"module function {declaration}" for declaration in in_module]
    for key in ALL:
        members = re.findall(r"(?m)^    (.*\(\*nv.*\));", (INCLUDE / "dynrtc" / f"{key}_table.h").read_text())
        # Without the names of parameters, which are NVIDIA's to change.
        lines += [
            f"slot {key} {index} " + re.sub(r"(?<=[ *])\w+(?=, |\)$)", "", member)
            for index, member in enumerate(members)
        ]
    return lines


def test_nothing_pinned_has_changed(w):
    lines = current(w)
    broken = [line for line in PINNED if line not in lines]
    assert not broken
    # A new CUDA release appends slots with no hand edit. All else is added on purpose.
    unpinned = [line for line in lines if line not in PINNED and not line.startswith("slot ")]
    assert not unpinned


def test_the_archive_defines_every_vendor_name(w):
    listing = sh(
        CONFIG["cc"].replace("gcc", "nm") if "-gcc" in CONFIG["cc"] else "nm", "-g", "--defined-only", CONFIG["archive"]
    )
    defined = set(re.findall(r"(?m) [TW] (\w+)$", listing))
    plain = {name for line in PINNED for name in re.findall(r"\(\*(nv\w+)\)", line)}
    linker = {name for name in plain if name.startswith("nvJitLink")} - {"nvJitLinkVersion"}
    suffixed = {f"__{name}_{major}_{minor}" for name in linker for major in (12, 13) for minor in range(10)}
    assert len(plain) >= 59
    assert plain | suffixed <= defined
    assert all(re.match("nvrtc|_*nvJitLink|nvFatbin|dynrtc_|drtc_", name) for name in defined)


def test_a_shared_build_exports_the_api_and_no_more(w):
    if not SHARED:
        raise Skip("this is a static build")
    assert exports(CONFIG["core"]) == {re.search(r"(\w+)\(", declaration)[1] for declaration in declarations()}


def build_against_a_longer_table(w, key, members):
    """A program that calls the members that a newer header has appended: in the default toolkit, in one of its own,
    and in that of a failed dynrtc_open."""
    header = shutil.copytree(INCLUDE, w.host("/newer")) / "dynrtc" / f"{key}_table.h"
    lines = header.read_text().splitlines()
    end = max(index for index, line in enumerate(lines) if re.match(r"    .*\(\*nv\w+\)", line)) + 1
    lines[end:end] = [f"    int (*{member})(const char *text, size_t size);" for member in members]
    header.write_text("\n".join([*lines, ""]))
    calls = "".join(f'printf("%s %d\\n", name, table->{member}("text", 4));\n' for member in members)
    w.write(
        "/newer.c",
        f"""#include <dynrtc/{key}_table.h>
        #include <stdio.h>
        static void call(const char *name, const dynrtc_{key}_table *table) {{ {calls} }}
        int main(void) {{
            dynrtc_toolkit *own = NULL, *failed = NULL;
            dynrtc_options options = DYNRTC_OPTIONS_INIT;
            dynrtc_open(&options, &own);
            options.arch = -1;
            dynrtc_open(&options, &failed);
            call("default", dynrtc_{key}(NULL));
            call("own", dynrtc_{key}(own));
            call("failed", dynrtc_{key}(failed));
            dynrtc_close(own);
            return 0; }}\n""",
    )
    return compile_c(w.host(f"/program{EXE}"), f"-I{w.host('/newer')}", w.host("/newer.c"))


@cases({f"{key}.{state}": (key, state == "loaded") for key in ALL for state in ("loaded", "absent")})
def test_a_member_from_a_newer_header_is_missing(w, key, loaded):
    members = [f"slot_{index}" for index in range(len(functions_of(key)), TABLE_SLOTS)]
    assert members, "the table is full"
    if loaded:
        w.fake("/cuda", "13.5", [key])
    output = w.run(build_against_a_longer_table(w, key, members), CUDA_PATH=w.path("/cuda"))
    assert output.all("default") == output.all("own") == output.all("failed") == [NO_FUNCTION] * len(members)
