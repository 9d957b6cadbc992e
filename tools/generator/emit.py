"""Writes the generated sources from the facts."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from pathlib import Path

from .api import API_FILE, api_list
from .driver import HEADERS
from .model import (
    DRIVER,
    LIBRARIES,
    NOTICE,
    ROOT,
    GeneratorError,
    Library,
    Record,
    format_facts,
    newest_by_major,
    release_order,
)
from .signatures import declare, outputs, parameter_list, portable_types

OPEN_C = ["#ifdef __cplusplus", 'extern "C" {', "#endif", ""]
CLOSE_C = ["", "#ifdef __cplusplus", "}", "#endif"]


def licensed(purpose: str) -> str:
    """For a public header, which gets copied into other trees."""
    copyright_line = next(line for line in (ROOT / "LICENSE").read_text().splitlines() if line.startswith("Copyright"))
    return f"{purpose}\n{copyright_line}\nSPDX-License-Identifier: MIT"


def opening_comment(purpose: str) -> str:
    return "\n".join([f"/* {NOTICE}", *(f" * {line}" for line in purpose.splitlines()), " */"])


def c_header(purpose: str, guard: str, body: Iterable[str]) -> str:
    return "\n".join([opening_comment(purpose), f"#ifndef {guard}", f"#define {guard}", "", *body, "", "#endif", ""])


def macro(comment: str, head: str, rows: Iterable[str]) -> list[str]:
    return [f"/* {comment} */", " \\\n    ".join([f"#define {head}", *rows]), ""]


def releases_of(library: Library, releases: Record) -> list[str]:
    return [release for release, entry in releases.items() if library.key in entry]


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
            body += ["typedef enum {", *(f"    {row}" for row in rows), f"}} {name};", ""]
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
        parameters = parameter_list(portable_types(function, facts, "void"), function["parameters"])
        member = declare(function["result"], f"(*{function['name']})")
        body.append(f"    {member}{parameters};{remark(function, releases)}")
    body += [
        f"}} {table};",
        "",
        f"/* Loads the handle's {library.title} and returns its functions. The table and its members are never NULL:",
        " * what is missing returns DYNRTC_ERROR_LIBRARY_NOT_FOUND or DYNRTC_ERROR_FUNCTION_NOT_FOUND.",
        " * The table never changes, and lives until the handle is closed. Its members stay callable after that. */",
        f"DYNRTC_API const {table} *dynrtc_{library.key}(dynrtc_toolkit *toolkit);",
        *CLOSE_C,
    ]
    purpose = licensed(f"{library.title}'s functions as a table, one for each dynrtc_toolkit.")
    return c_header(purpose, f"{table.upper()}_H", body)


def call(function: Record, types: list[str]) -> str:
    """The arguments of a call to the function, from one whose parameters have these types, which may add a const."""
    triples = zip(function["parameters"], function["types"], types)
    return "(" + ", ".join(name if given == own else f"({own})(uintptr_t){name}" for name, own, given in triples) + ")"


def zeroing(parameter: str, target: str) -> str:
    return f"if ({parameter}) {{ memset((void *){parameter}, 0, sizeof({target})); }}"


def function_rows(library: Library, facts: Record) -> Iterable[str]:
    for function in facts["functions"]:
        name = function["name"]
        if name == f"{library.prefix}GetErrorString":
            if function is not facts["functions"][0]:
                raise GeneratorError(f"{name} cannot join a table: in an older dynrtc, its slot returns a status")
            yield f"ERROR_STRING({name}, {library.result}, DYNRTC_{library.key.upper()})"
            continue
        if function["result"] != library.result:
            raise GeneratorError(f"{name} returns {function['result']}, so it has no way to say that it is missing")
        parameters = parameter_list(portable_types(function, facts, "NEWER({})"), function["parameters"])
        effects = " ".join(zeroing(parameter, target) for parameter, target in outputs(function, facts))
        yield f"FUNCTION({name}, {library.result}, {parameters}, {call(function, function['types'])}, {effects})"


def suffix_macros(library: Library, facts: Record, releases: list[str]) -> list[str]:
    suffixed = [function for function in facts["functions"] if "suffixed" in function]
    if not suffixed:
        return []
    majors = sorted({release_order(release)[0] for release in releases})
    rows = []
    for major in majors:
        for function in suffixed:
            types = function["suffixed"].get(str(major), function["types"])
            parameters = parameter_list(types, function["parameters"])
            rows.append(f"X({function['name']}, {major}, {library.result}, {parameters}, {call(function, types)})")
    minors = range(max(9, *(release_order(release)[1] for release in releases)) + 1)
    prefix = f"DRTC_{library.key.upper()}"
    return [
        *macro("X(name, major, result, parameters, arguments): __name_major_N", f"{prefix}_SUFFIXED(X)", rows),
        *macro("X(minor, ...) for each minor", f"{prefix}_MINORS(X, ...)", [f"X({m}, __VA_ARGS__)" for m in minors]),
    ]


def function_list(library: Library, facts: Record, releases: list[str]) -> str:
    prefix = f"DRTC_{library.key.upper()}"
    statuses = [f"X({item['name']})" for item in facts["enumerators"] if item["type"] == library.result]
    legend = (
        "FUNCTION(name, result, parameters, arguments, zero_outputs) or ERROR_STRING(name, result, id).\n"
        " * zero_outputs runs when the function is missing.\n"
        " * NEWER(type) marks a struct that old headers lack."
    )
    body = [
        f"#include <dynrtc/compat/{library.header}>",
        "",
        *macro(legend, f"{prefix}_FUNCTIONS(FUNCTION, ERROR_STRING, NEWER)", function_rows(library, facts)),
        *suffix_macros(library, facts, releases),
        *macro("X(enumerator) for each status", f"{prefix}_STATUSES(X)", statuses)[:-1],
    ]
    return c_header(f"The list of {library.title}'s functions.", f"{prefix}_FUNCTIONS_H", body)


def status_rows(statuses: list[Record]) -> list[str]:
    oldest_first = sorted(statuses, key=lambda status: (release_order(status["last"]), release_order(status["first"])))
    names = {status["value"]: status["name"] for status in oldest_first}
    return [f"X({name}, {value})" for value, name in sorted(names.items())]


def driver_list(driver: Record) -> str:
    texts = ("cuGetErrorName", "cuGetErrorString")
    counts = ("cuDriverGetVersion", "cuDeviceGetCount")  # programs often read these without a look at the status
    body = ["#include <stddef.h>", ""]
    body += ["/* CUresult, as GCC and Clang have it. To MSVC it is an int, which is passed in the same way. */"]
    body += ["typedef unsigned int cuda_result;", "", "/* The structs that are passed by value. */"]
    for record in driver["structs"]:
        body += [f"struct {record['name']} {{", *(f"    {member};" for member in record["members"]), "};", ""]
    rows = [
        f"{'TEXT_FUNCTION' if f['name'] in texts else 'FUNCTION'}({f['name']}, cuda_result, "
        f"{parameter_list(f['types'], f['parameters'])}, ({', '.join(f['parameters'])}), "
        f"{zeroing(f['parameters'][0], 'int') if f['name'] in counts else ''})"
        for f in driver["functions"]
    ]
    legend = "FUNCTION(name, result, parameters, arguments, zero_outputs), or TEXT_FUNCTION with the same"
    body += macro(legend, "DRTC_CUDA_FUNCTIONS(FUNCTION, TEXT_FUNCTION, NEWER)", rows)
    body += macro(
        "X(name, value) for each CUresult, by its newest name", "DRTC_CUDA_STATUSES(X)", status_rows(driver["statuses"])
    )
    body += ["/* The soname, as JSON */", '#define DRTC_CUDA_SONAMES "[\\"libcuda.so.1\\"]"']
    purpose = "Every symbol that the driver's headers can emit, with its types reduced to plain C of the same ABI."
    return c_header(purpose, "DRTC_CUDA_FUNCTIONS_H", body)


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
    body += macro("X(major, minor, targets...), oldest first", "DRTC_RELEASES(X)", rows)[:-1]
    return c_header("The releases that PyPI has, and what their NVRTC can target.", "DRTC_RELEASES_H", body)


def major_lists(facts: Record) -> dict[str, str]:
    """The majors, for the thin edition and for the build."""
    majors = [str(major) for major in sorted({release_order(release)[0] for release in facts["releases"]})]
    header = [opening_comment("The majors to try, unless the build names them.")]
    header += ["#ifndef DYNRTC_MAJORS", f"#define DYNRTC_MAJORS {', '.join(reversed(majors))}", "#endif", ""]
    cmake = [f"# {NOTICE}", f"set(dynrtc_majors {' '.join(majors)})"]
    cmake += [f"set(dynrtc_header_majors {' '.join(map(str, newest_by_major(facts['releases'])))})"]
    for library in LIBRARIES:
        versions = [soname.partition(".so.")[2] for soname in facts["libraries"][library.key]["sonames"]]
        cmake += [f"set(dynrtc_{library.key}_versions {' '.join(reversed(versions))}) # of its sonames"]
    return {
        "src/generated/majors.h": "\n".join(header),
        "src/generated/majors.cmake": "\n".join([*cmake, ""]),
    }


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
        **major_lists(facts),
        "src/generated/cuda_functions.h": driver_list(facts["driver"]),
        "docs/functions.md": reference(facts),
    }
    for library in LIBRARIES:
        given = library, facts["libraries"][library.key], releases_of(library, facts["releases"])
        files[f"include/dynrtc/compat/{library.header}"] = compat_header(*given)
        files[f"include/dynrtc/{library.key}_table.h"] = table_header(*given)
        files[f"src/generated/{library.key}_functions.h"] = function_list(*given)
    files[API_FILE] = api_list(files)
    return files
