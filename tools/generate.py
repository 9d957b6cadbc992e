#!/usr/bin/env python3
"""Keeps tools/facts.json and the generated sources in step with NVIDIA's wheels.

It needs pip, a C preprocessor and readelf, and installs pycparser into its cache. It reads the headers and
export lists of all releases. A declaration that it cannot understand is an error, and so is a changed signature or
value. If a wheel other than NVRTC's is not out yet, it says so and goes on; add the release again later.

The driver's headers come from the Linux and Windows wheels of nvidia-cuda-runtime, and are read in both stream modes
and for their older forms. For the wrappers, their types are reduced to plain C of the same ABI. The headers in
include/dynrtc/cuda12 and the like are written straight from the names, types and values in those wheels.

After a change to a file in thin/ or to dynrtc.h, run `sync`, which reads no wheel.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys

from generator.collect import collect, pin_release
from generator.cuda_header import headers_by_major
from generator.emit import generate
from generator.model import LIBRARIES, ROOT, GeneratorError, Record, load_facts, release_order


def changed(files: dict[str, str]) -> dict[str, str]:
    return {
        name: text
        for name, text in files.items()
        if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text
    }


def write(files: dict[str, str]) -> None:
    for name, text in changed(files).items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_bytes(text.encode())
        print(f"Wrote {name}")


def published_releases(package: str) -> set[str]:
    command = [sys.executable, "-m", "pip", "index", "versions", package]
    pip = subprocess.run(command, capture_output=True, text=True, check=False)
    listing = re.search(r"(?m)^Available versions:(.*)", pip.stdout)
    if not listing:
        raise GeneratorError(f"pip could not list the versions of {package}:\n{pip.stderr.strip()}")
    return set(re.findall(r" (\d+\.\d+)", listing[1]))


def check_for_news(facts: Record) -> None:
    nvrtc = LIBRARIES[0]
    published = set().union(*map(published_releases, {nvrtc.wheel(release) for release in facts["releases"]}))
    new = [each for each in published - set(facts["releases"]) if release_order(each) >= release_order(nvrtc.since)]
    if new:
        names = " ".join(sorted(new, key=release_order))
        raise GeneratorError(f"PyPI has a release of NVRTC that the facts lack; run tools/generate.py add {names}")
    print("The facts have every release of NVRTC that PyPI has.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser("add", help="pin the newest wheels of a release, and regenerate")
    add.add_argument("releases", nargs="+", metavar="MAJOR.MINOR")
    commands.add_parser("write", help="read the pinned wheels, and regenerate")
    commands.add_parser("sync", help="regenerate from tools/facts.json and dynrtc's own sources")
    commands.add_parser("check", help="fail if a generated file is stale or disagrees with the pinned wheels")
    commands.add_parser("news", help="fail if PyPI has a release of NVRTC that the facts lack")
    arguments = parser.parse_args()

    facts = load_facts()
    if arguments.command == "news":
        check_for_news(facts)
        return
    if arguments.command == "sync":
        write(generate(facts))
        return
    for release in getattr(arguments, "releases", []):
        facts["releases"][release] = pin_release(release)
    facts = collect(facts)
    files = {**generate(facts), **headers_by_major(facts["releases"])}
    if arguments.command == "check" and changed(files):
        raise GeneratorError(f"stale: {', '.join(changed(files))}; run tools/generate.py write")
    write(files)
    print(f"The generated files agree with NVIDIA's wheels of {len(facts['releases'])} releases.")


if __name__ == "__main__":
    try:
        main()
    except (GeneratorError, OSError) as error:
        sys.exit(f"generate.py: {error}")
