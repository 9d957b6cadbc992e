"""Fills the generated regions of the files in thin/, and copies their shared parts for the full library."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable

from . import lists
from .layout import WIDTH, c_header, packed
from .model import LIBRARIES, ROOT, GeneratorError, Library, Record, majors_of, releases_of
from .signatures import declare

THIN_FILE, CUDA_FILE = "thin/dynrtc_thin.c", "thin/dynrtc_cuda.c"

# By its heading in THIN_FILE, each part that the full library includes from src/generated/thin.
SHARED_PARTS = {
    "Compilers": "compilers",
    "Checks of the build": "checks",
    "Operating systems": "systems",
    "NVIDIA's libraries": "libraries",
    "Strings of statuses": "strings",
    "Names of files and functions": "names",
    "The machine": "machine",
    "Wrappers": "wrappers",
    "A first call": "first_call",
    "Special wrappers": "special_wrappers",
}


def read(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")


def part(source: str, heading: str) -> str:
    found = re.search(rf"(?ms)^/\* =+ {heading} =+ \*/\n(.*?)\n+^/\* =+ ", source)
    if not found:
        raise GeneratorError(f"{THIN_FILE} has no part called {heading!r}")
    return found[1]


def filled(name: str, version: str, regions: dict[str, list[str]]) -> str:
    text = re.sub(r"(?<=^/\* dynrtc )[\d.]+", version, read(name))
    for region, lines in regions.items():
        before, begin, rest = text.partition(f"/* BEGIN GENERATED {region} */\n")
        _, end, after = rest.partition("/* END GENERATED */\n")
        if not end:
            raise GeneratorError(f"{name} has no generated region called {region!r}")
        text = "".join([before, begin, *(f"{line}\n" for line in lines), end, after])
    return text


def typedef(head: str, items: Iterable[str], name: str) -> str:
    return "\n    ".join(packed([f"typedef {head} {{", *items, f"}} {name};"]))


def api(header: str) -> list[str]:
    """The declarations of dynrtc.h that the thin edition has. With its guard, so that the header may still follow."""
    code = re.sub(r"(?s) ?/\*.*?\*/", "", header.partition("/* ======== Only the full library")[0])
    macros = re.findall(r"(?m)^#define DYNRTC_(?!API).*", code)
    types = re.findall(r"(?m)^typedef [^{;]*;", code)
    for name, body in re.findall(r"(?m)^typedef enum (\w+) {([^}]*)}", code):
        types.append(typedef(f"enum {name}", re.findall(r"\w+ = \d+,?", body), name))
    return [*macros, *types, *re.findall(r"(?m)^DYNRTC_API .*;", code)]


def vendor_types(library: Library, facts: Record) -> Iterable[str]:
    for record in facts["types"]:
        name = record["name"]
        if name == library.result:
            yield typedef("enum", [f"DRTC_{library.key.upper()}_STATUSES(DRTC_ENUMERATOR)"], name)
        elif record["kind"] == "enum":
            items = sorted((item for item in facts["enumerators"] if item["type"] == name), key=lambda i: i["value"])
            yield typedef("enum", (f"{item['name']} = {item['value']}," for item in items), name)
        elif record["kind"] == "struct":
            yield typedef("struct", (f"{declare(*member)};" for member in record["members"]), name)
        else:
            yield f"typedef struct {record['tag']} *{name};"


def vendor_lists(facts: Record) -> list[str]:
    lines = [*lists.LEGEND, "#define DRTC_ENUMERATOR(name) name,"]
    for library in LIBRARIES:
        own = facts["libraries"][library.key]
        lines += ["", f"#define {own['guard']} /* the guard of {library.header}, which may follow in a unity build */"]
        lines += [lists.statuses(library, own), *vendor_types(library, own), lists.functions(library, own)]
        lines += lists.suffixes(own, releases_of(library, facts["releases"]))
    return [*lines, "", *lists.status_name_function()]


def majors(releases: Record) -> list[str]:
    known = majors_of(releases)
    oldest_targets = {
        major: min(min(entry["targets"]) for name, entry in releases.items() if name.startswith(f"{major}."))
        for major in known
    }
    choices = "".join(f"(arch) < {oldest_targets[major]} ? {before} : " for before, major in zip(known, known[1:]))
    default = ["#ifndef DYNRTC_MAJORS", f"#define DYNRTC_MAJORS {', '.join(map(str, reversed(known)))}", "#endif"]
    return [*default, f"#define DRTC_LAST_MAJOR_FOR(arch) ({choices}99) /* that can target it */"]


def licence() -> list[str]:
    title, *paragraphs = (" ".join(each.split()) for each in read("LICENSE").split("\n\n"))
    return textwrap.wrap(f"/* {title}. {paragraphs[0]}. {' '.join(paragraphs[1:])} */", WIDTH, subsequent_indent=" * ")


def thin_files(facts: Record) -> dict[str, str]:
    header = read("include/dynrtc/dynrtc.h")
    version = ".".join(re.findall(r"(?m)^#define DYNRTC_VERSION_\w+ (\d+)", header))
    regions = {
        "api": api(header),
        "majors": majors(facts["releases"]),
        "lists": vendor_lists(facts),
        "licence": licence(),
    }
    thin = filled(THIN_FILE, version, regions)
    shared = [part(thin, "Compilers"), "", part(thin, "Wrappers")]
    regions = {"shared": shared, "lists": lists.driver_lists(facts["driver"]), "licence": licence()}
    files = {THIN_FILE: thin, CUDA_FILE: filled(CUDA_FILE, version, regions)}
    for heading, stem in SHARED_PARTS.items():
        purpose = f'The part "{heading}" of {THIN_FILE}, where it is edited.'
        files[f"src/generated/thin/{stem}.h"] = c_header(purpose, f"DRTC_THIN_{stem.upper()}_H", [part(thin, heading)])
    return files
