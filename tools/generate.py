#!/usr/bin/env python3
"""Keeps tools/facts.json and the generated sources in step with NVIDIA's wheels."""

from __future__ import annotations

import argparse
import sys

from generator.collect import collect, pin_release
from generator.emit import generate
from generator.model import ROOT, GeneratorError, Record, load_facts


def changed_files(facts: Record) -> dict[str, str]:
    return {
        name: text
        for name, text in generate(facts).items()
        if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser("add", help="pin the newest wheels of a release, and regenerate")
    add.add_argument("releases", nargs="+", metavar="MAJOR.MINOR")
    commands.add_parser("write", help="read the pinned wheels, and regenerate")
    commands.add_parser("check", help="fail if a generated file is stale or disagrees with the pinned wheels")
    arguments = parser.parse_args()

    facts = load_facts()
    for release in getattr(arguments, "releases", []):
        facts["releases"][release] = pin_release(release)
    changed = changed_files(collect(facts))
    if arguments.command == "check" and changed:
        raise GeneratorError(f"stale: {', '.join(changed)}; run tools/generate.py write")
    for name, text in changed.items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_bytes(text.encode())
        print(f"Wrote {name}")
    print(f"The generated files agree with NVIDIA's wheels of {len(facts['releases'])} releases.")


if __name__ == "__main__":
    try:
        main()
    except (GeneratorError, OSError) as error:
        sys.exit(f"generate.py: {error}")
