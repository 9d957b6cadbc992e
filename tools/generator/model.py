"""The libraries, and the shape of the facts file."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FACTS_FILE = ROOT / "tools" / "facts.json"

# A JSON object. docs/architecture.md describes the keys of the facts file.
Record = dict[str, Any]


class GeneratorError(Exception):
    """A fault that is reported to the user as it stands."""


@dataclass(frozen=True)
class Library:
    key: str  # in dynrtc's own names
    title: str  # in prose
    prefix: str  # of its functions and types, and the stem of its header
    stem: str  # of its file
    package: str  # of its wheel, before the suffix for the major release
    since: str  # its first release on PyPI

    @property
    def header(self) -> str:
        return f"{self.prefix}.h"

    @property
    def result(self) -> str:
        return f"{self.prefix}Result"

    def wheel(self, release: str) -> str:
        major = release_order(release)[0]
        return self.package if major >= 13 else f"{self.package}-cu{major}"


LIBRARIES = (
    Library("nvrtc", "NVRTC", "nvrtc", "libnvrtc", "nvidia-cuda-nvrtc", "11.7"),
    Library("nvjitlink", "nvJitLink", "nvJitLink", "libnvJitLink", "nvidia-nvjitlink", "12.0"),
    Library("nvfatbin", "nvFatbin", "nvFatbin", "libnvfatbin", "nvidia-nvfatbin", "12.4"),
)
DRIVER = Library("driver", "CUDA runtime wheel", "cu", "libcuda", "nvidia-cuda-runtime", "11.7")


def release_order(release: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)\.(\d+)", release)
    if not match:
        raise GeneratorError(f"{release!r} is not a release; write it as MAJOR.MINOR, such as 13.5")
    return int(match[1]), int(match[2])


def load_facts() -> Record:
    facts: Record = json.loads(FACTS_FILE.read_text(encoding="utf-8"))
    return facts


def format_facts(value: Any, indent: str = "") -> str:
    """JSON with one function or enumerator to a line, so that a new release makes a readable diff."""
    inner = indent + "  "
    if isinstance(value, dict) and value and "name" not in value:
        lines = [f"{inner}{json.dumps(key)}: {format_facts(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + format_facts(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value)
