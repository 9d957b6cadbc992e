"""Pins what released programs depend on. Lines may be added to abi.txt, but never changed or removed."""

import re

from harness import (
    ALL,
    CONFIG,
    EVERYWHERE,
    EXE,
    INCLUDE,
    PROGRAMS,
    SHARED,
    SOURCE,
    Skip,
    compile_c,
    exports,
    sh,
)

SYSTEMS = EVERYWHERE
PINNED = (SOURCE / "tests" / "abi.txt").read_text().splitlines()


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
