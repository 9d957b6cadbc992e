"""Merges the headers and export lists of all releases into the facts."""

from __future__ import annotations

import itertools
import re
import subprocess
import sys
from pathlib import Path

from .driver import HEADERS, MODES, Driver, read_driver
from .header import Header, parse_header
from .model import DRIVER, LIBRARIES, PROFILER, GeneratorError, Library, Record, release_order
from .wheels import fetch, find, wheel_folder

PLATFORM = "x86_64"  # whose wheels are read, on any host
SUFFIXED = re.compile(r"__(\w+?)_(\d+)_(\d+)")


def read_exports(file: Path) -> tuple[str, set[str]]:
    """The soname and the exported functions of an ELF library."""
    command = ["readelf", "--wide", "--dynamic", "--dyn-syms", str(file)]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    soname = re.findall(r"\(SONAME\).*\[(.*)\]", listing)[0]
    return soname, set(re.findall(r" FUNC +\w+ +DEFAULT +\d+ (\w+)", listing))


def plain_name(symbol: str) -> str:
    match = SUFFIXED.fullmatch(symbol)
    return match[1] if match else symbol


def note(records: list[Record], name: str, release: str, **fixed: object) -> Record:
    """Notes that a release has the name. The `fixed` facts must be the same in every release."""
    record = next((record for record in records if record["name"] == name), None)
    if record is None:
        record = {"name": name, "first": release, "last": release}
        records.append(record)
    for key, value in fixed.items():
        if record.setdefault(key, value) != value:
            raise GeneratorError(f"the {key} of {name} changed from {record[key]} to {value}")
    record["last"] = release
    return record


def merge_types(facts: Record, header: Header, release: str) -> None:
    for name, values in header.enums.items():
        note(facts["types"], name, release, kind="enum")
        for enumerator, value in values.items():
            note(facts["enumerators"], enumerator, release, type=name, value=value)
    for name, tag in header.handles.items():
        note(facts["types"], name, release, kind="handle", tag=tag)
    for name, members in header.structs.items():
        note(facts["types"], name, release, kind="struct", members=[list(member) for member in members])
    for name, value in header.constants.items():
        note(facts["constants"], name, release, value=value)
    for name, target in header.aliases.items():
        note(facts["aliases"], name, release, target=target)


def merge_functions(facts: Record, library: Library, header: Header, exports: set[str], release: str) -> None:
    for symbol, (result, parameters) in header.functions.items():
        name, types = plain_name(symbol), [parameter[0] for parameter in parameters]
        if not name.startswith(library.prefix):
            raise GeneratorError(f"the name of {symbol} does not begin with {library.prefix}")
        if name not in map(plain_name, exports):
            raise GeneratorError(f"{symbol} is declared but not exported")
        if suffix := SUFFIXED.fullmatch(symbol):
            suffixed = note(facts["functions"], name, release).setdefault("suffixed", {})
            if suffixed.setdefault(suffix[2], types) != types:
                raise GeneratorError(f"the types of {symbol} differ from those of its major release")
        else:
            record = note(facts["functions"], name, release, result=result, types=types)
            record["parameters"] = [parameter[1] for parameter in parameters]
    for name in sorted(set(map(plain_name, exports))):
        if name.startswith(library.prefix):
            note(facts["functions"], name, release)


def collect_library(library: Library, releases: Record, old_order: list[str]) -> Record:
    facts: Record = {"guard": "", "includes": [], "sonames": []}
    facts.update(types=[], enumerators=[], aliases=[], constants=[], functions=[])
    for release, entry in releases.items():
        if library.key not in entry:
            continue
        folder = wheel_folder(fetch(entry[library.key], PLATFORM), PLATFORM)
        try:
            header = parse_header(find(folder, library.header).read_text(encoding="utf-8", errors="replace"))
            soname, exports = read_exports(find(folder, f"{library.stem}.so.*"))
            if facts["guard"] not in ("", header.guard):
                raise GeneratorError(f"the include guard changed to {header.guard}")
            merge_types(facts, header, release)
            merge_functions(facts, library, header, exports, release)
        except GeneratorError as error:
            raise GeneratorError(f"{library.title} {release}: {error}") from error
        facts["guard"] = header.guard
        facts["includes"] = sorted({*facts["includes"], *header.includes})
        facts["sonames"] = list(dict.fromkeys([soname, *facts["sonames"]]))

    for function in facts["functions"]:
        if "result" not in function:
            print(f"No header declares {function['name']} yet; only dynrtc_symbol reaches it.", file=sys.stderr)
    declared = [function for function in facts["functions"] if "result" in function]
    # The order is that of the public tables, so whatever is new goes to the end.
    order = [*old_order, *(function["name"] for function in declared)]
    facts["functions"] = sorted(declared, key=lambda function: order.index(function["name"]))
    return facts


def merge_driver(facts: Record, driver: Driver, release: str) -> None:
    for name, parameters in driver.functions.items():
        record = note(facts["functions"], name, release, types=[parameter[0] for parameter in parameters])
        record["parameters"] = [parameter[1] for parameter in parameters]
    for tag, struct in driver.structs.items():
        # Members may change within the same bytes: a union took the place of CUmemLocation's id.
        record = note(facts["structs"], tag, release, size=struct.size, alignment=struct.alignment)
        record["members"] = list(struct.members)
    for name, value in driver.statuses.items():
        note(facts["statuses"], name, release, value=value)


def collect_driver(releases: Record) -> Record:
    facts: Record = {"statuses": [], "structs": [], "functions": []}
    for release, platform, mode in itertools.product(releases, HEADERS, MODES):
        if DRIVER.key in releases[release]:
            try:
                merge_driver(facts, read_driver(releases[release][DRIVER.key], platform, mode), release)
            except GeneratorError as error:
                raise GeneratorError(f"the driver of {release}: {error}") from error
    return {key: sorted(records, key=lambda record: record["name"]) for key, records in facts.items()}


def read_targets(pin: str) -> list[int]:
    builtins = find(wheel_folder(fetch(pin, PLATFORM), PLATFORM), "libnvrtc-builtins.so.*")
    return sorted(map(int, re.findall(r"getArchBuiltins(\d+)\b", " ".join(read_exports(builtins)[1]))))


def pin_release(release: str) -> Record:
    """The newest wheels of a release. NVIDIA sometimes publishes the others later than NVRTC."""
    pins = {}
    for library in (*LIBRARIES, DRIVER, PROFILER):
        if library.key == "nvrtc" or release_order(release) >= release_order(library.since):
            try:
                pin = f"{library.wheel(release)}=={release}.*"
                for platform in HEADERS if library is DRIVER else [PLATFORM]:
                    pin = fetch(pin, platform)
                pins[library.key] = pin
            except GeneratorError as error:
                if library.key == "nvrtc" or "No matching distribution" not in str(error):
                    raise
                print(f"There is no {library.title} {release} yet; add the release again later.", file=sys.stderr)
    return pins


def collect(old: Record) -> Record:
    """Reads anew all releases that the old facts name."""
    releases = {
        release: {**old["releases"][release], "targets": read_targets(old["releases"][release]["nvrtc"])}
        for release in sorted(old["releases"], key=release_order)
    }
    libraries = {}
    for library in LIBRARIES:
        old_functions = old["libraries"].get(library.key, {}).get("functions", [])
        libraries[library.key] = collect_library(library, releases, [function["name"] for function in old_functions])
    facts = {"releases": releases, "libraries": libraries, "driver": collect_driver(releases)}
    return {"generated": "by tools/generate.py; do not edit", **facts}
