"""Writes the generated sources from the facts."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from pathlib import Path

from . import lists
from .driver import HEADERS
from .layout import CLOSE_C, OPEN_C, c_header, licensed, macro, result_enum_head
from .model import (
    DRIVER,
    LIBRARIES,
    NOTICE,
    Library,
    Record,
    format_facts,
    majors_of,
    newest_by_major,
    release_order,
    releases_of,
)
from .signatures import declare, parameter_list, portable_types
from .thin import thin_files


def span(record: Record, releases: list[str]) -> str:
    """The releases that have the record, in words."""
    if record["first"] == releases[0]:
        return "all" if record["last"] == releases[-1] else f"up to {record['last']}"
    return f"from {record['first']}" if record["last"] == releases[-1] else f"{record['first']} to {record['last']}"


def remark(record: Record, releases: list[str]) -> str:
    words = span(record, releases)
    return "" if words == "all" else f" /* {words} */"


def compat_header(library: Library, facts: Record, releases: list[str]) -> str:
    body = [*(f"#include <{name}>" for name in facts["includes"]), "", *OPEN_C]
    for record in facts["types"]:
        name = record["name"]
        if record["kind"] == "enum":
            items = sorted((item for item in facts["enumerators"] if item["type"] == name), key=lambda i: i["value"])
            rows = [f"{i['name']} = {i['value']}{'' if i is items[-1] else ','}{remark(i, releases)}" for i in items]
            head = result_enum_head("") if name == library.result else "enum {"
            body += [f"typedef {head}", *(f"    {row}" for row in rows), f"}} {name};", ""]
        elif record["kind"] == "struct":
            rows = [declare(*member) for member in record["members"]]
            body += ["typedef struct {", *(f"    {row};" for row in rows), f"}} {name};", ""]
        else:
            body += [f"typedef struct {record['tag']} *{name};", ""]
    enumerators = {item["name"] for item in facts["enumerators"]}
    macros = [f"#define {item['name']} {item['value']}{remark(item, releases)}" for item in facts["constants"]]
    macros += [f"#define {i['name']} {i['target']}" for i in facts["aliases"] if i["name"] not in enumerators]
    body += [*macros, ""] if macros else []
    for function in facts["functions"]:
        parameters = parameter_list(function["types"], function["parameters"])
        body.append(f"{declare(function['result'], function['name'])}{parameters};{remark(function, releases)}")
    body += CLOSE_C
    if library.key == "nvrtc":
        body += ["", *Path(__file__).with_name("type_name.inc").read_text(encoding="utf-8").splitlines()]
    purpose = (
        f"The names of {library.title} {releases[0]} to {releases[-1]}, for builds without a CUDA Toolkit.\n"
        "The include guard is NVIDIA's, so that whichever of the two headers comes first is used."
    )
    return c_header(licensed(purpose), facts["guard"], body)


def table_header(library: Library, facts: Record, releases: list[str]) -> str:
    table = f"dynrtc_{library.key}_table"
    body = [f'#include "compat/{library.header}"', '#include "dynrtc.h"', "", *OPEN_C]
    body += [
        "/* Members are only ever appended. With an older libdynrtc, one that it does not know is missing, and leaves",
        " * its outputs alone. A struct that old headers lack is passed as void *. */",
    ]
    body += [f"typedef struct {table} {{"]
    for function in facts["functions"]:
        parameters = parameter_list(portable_types(function, facts), function["parameters"])
        member = declare(function["result"], f"(*{function['name']})")
        body.append(f"    {member}{parameters};{remark(function, releases)}")
    body += [
        f"}} {table};",
        "",
        f"/* Loads the handle's {library.title} and returns its functions. The table and its members are never NULL:",
        " * without the library, or without a function, a member returns an error as the drop-in function does.",
        " * The table never changes, and lives until the handle is closed. Its members stay callable after that. */",
        f"DYNRTC_API const {table} *dynrtc_{library.key}(dynrtc_toolkit *toolkit);",
        *CLOSE_C,
    ]
    purpose = licensed(f"{library.title}'s functions as a table, one for each dynrtc_toolkit.")
    return c_header(purpose, f"{table.upper()}_H", body)


def function_list(library: Library, facts: Record, releases: list[str]) -> str:
    body = [f"#include <dynrtc/compat/{library.header}>", "", *lists.LEGEND, lists.functions(library, facts)]
    body += [*lists.suffixes(facts, releases), "", lists.statuses(library, facts)]
    return c_header(f"The list of {library.title}'s functions.", f"DRTC_{library.key.upper()}_FUNCTIONS_H", body)


def driver_list(driver: Record) -> str:
    body = ["#include <stddef.h>", "", *lists.driver_lists(driver)]
    return c_header("Every symbol that the driver's headers can emit.", "DRTC_CUDA_FUNCTIONS_H", body)


def status_names() -> str:
    includes = [f'#include "{library.key}_functions.h"' for library in LIBRARIES]
    body = [*includes, "", "#include <string.h>", "", *lists.status_name_function()]
    return c_header(
        "The names of NVIDIA's statuses, for when their library is not loaded.", "DRTC_STATUS_NAMES_H", body
    )


def packaging(library: Library, facts: Record) -> list[str]:
    prefix = f"DRTC_{library.key.upper()}"
    sonames = ", ".join(f'\\"{soname}\\"' for soname in facts["sonames"])
    return [
        f"/* {library.title}: its sonames, newest first, as JSON; and its wheel, with its first release on PyPI */",
        f'#define {prefix}_SONAMES "[{sonames}]"',
        '#define {}_WHEEL {{"{}", DYNRTC_CUDA({}, {})}}'.format(prefix, library.package, *release_order(library.since)),
        "",
    ]


def release_list(facts: Record) -> str:
    rows = [
        "X({}, {}, {})".format(*release_order(release), ", ".join(map(str, entry["targets"])))
        for release, entry in facts["releases"].items()
    ]
    body = [line for library in LIBRARIES for line in packaging(library, facts["libraries"][library.key])]
    body += ["/* X(major, minor, targets...), oldest first */", macro("DRTC_RELEASES(X)", rows)]
    return c_header("The releases that PyPI has, and what their NVRTC can target.", "DRTC_RELEASES_H", body)


def major_lists(facts: Record) -> str:
    """The majors, for the build."""
    cmake = [f"# {NOTICE}", f"set(dynrtc_majors {' '.join(map(str, majors_of(facts['releases'])))})"]
    cmake += [f"set(dynrtc_header_majors {' '.join(map(str, newest_by_major(facts['releases'])))})"]
    for library in LIBRARIES:
        versions = [soname.partition(".so.")[2] for soname in facts["libraries"][library.key]["sonames"]]
        cmake += [f"set(dynrtc_{library.key}_versions {' '.join(reversed(versions))}) # of its sonames"]
    return "\n".join([*cmake, ""])


def driver_reference(driver: Record, releases: list[str]) -> list[str]:
    functions = driver["functions"]
    per_thread = sum(function["name"].endswith(("_ptds", "_ptsz")) for function in functions)
    headers = ", ".join(f"`{name}`" for name in sorted({name for names in HEADERS.values() for name in names}))
    text = (
        f"For [the driver](api.md#the-driver), dynrtc defines {len(functions)} symbols on every system: all that these "
        f"releases declare in {headers}, with the older forms that they keep under `__CUDA_API_VERSION_INTERNAL`. "
        f"{per_thread} are forms for the per-thread default stream. `tools/facts.json` gives the releases of each."
    )
    return [f"## The driver, {releases[0]} to {releases[-1]}", "", *textwrap.wrap(text, 120), ""]


def grouped_rows(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """One table row for each key, with all of its values."""
    groups: dict[str, list[str]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return [f"| {key} | {', '.join(values)} |" for key, values in groups.items()]


def reference(facts: Record) -> str:
    lines = [f"<!-- {NOTICE} -->", "# Functions by release", ""]
    lines += ["dynrtc defines every function below on every machine. Where the loaded release lacks one, it returns"]
    lines += ["`DYNRTC_ERROR_FUNCTION_NOT_FOUND`, unless [a bridge](api.md#bridges) supplies it. The tables say what"]
    lines += ["NVIDIA's libraries export, under a plain or a suffixed name, in the releases that PyPI has.", ""]
    for library in LIBRARIES:
        releases = releases_of(library, facts["releases"])
        lines += [f"## {library.title} {releases[0]} to {releases[-1]}", "", "| Releases | Functions |", "|---|---|"]
        functions = facts["libraries"][library.key]["functions"]
        lines += [*grouped_rows((span(f, releases), f"`{f['name']}`") for f in functions), ""]
    lines += driver_reference(facts["driver"], releases_of(DRIVER, facts["releases"]))
    lines += ["## Targets", "", "| `sm_` | NVRTC |", "|---|---|"]
    lines += grouped_rows((", ".join(map(str, e["targets"])), release) for release, e in facts["releases"].items())
    return "\n".join([*lines, ""])


def generate(facts: Record) -> dict[str, str]:
    """The text of each generated file, by its path in the checkout."""
    files = {
        "tools/facts.json": format_facts(facts) + "\n",
        "src/generated/releases.h": release_list(facts),
        "src/generated/majors.cmake": major_lists(facts),
        "src/generated/status_names.h": status_names(),
        "src/generated/cuda_functions.h": driver_list(facts["driver"]),
        "docs/functions.md": reference(facts),
    }
    for library in LIBRARIES:
        given = library, facts["libraries"][library.key], releases_of(library, facts["releases"])
        files[f"include/dynrtc/compat/{library.header}"] = compat_header(*given)
        files[f"include/dynrtc/{library.key}_table.h"] = table_header(*given)
        files[f"src/generated/{library.key}_functions.h"] = function_list(*given)
    return {**files, **thin_files(facts)}
