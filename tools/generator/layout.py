"""The pieces that generated C files are made of."""

from __future__ import annotations

from collections.abc import Iterable

from .model import NOTICE, ROOT

OPEN_C = ["#ifdef __cplusplus", 'extern "C" {', "#endif", ""]
CLOSE_C = ["", "#ifdef __cplusplus", "}", "#endif"]
WIDTH = 120


def licensed(purpose: str) -> str:
    """For a public header, which gets copied into other trees."""
    copyright_line = next(line for line in (ROOT / "LICENSE").read_text().splitlines() if line.startswith("Copyright"))
    return f"{purpose}\n{copyright_line}\nSPDX-License-Identifier: MIT"


def opening_comment(purpose: str) -> str:
    return "\n".join([f"/* {NOTICE}", *(f" * {line}" for line in purpose.splitlines()), " */"])


def c_header(purpose: str, guard: str, body: Iterable[str]) -> str:
    return "\n".join([opening_comment(purpose), f"#ifndef {guard}", f"#define {guard}", "", *body, "", "#endif", ""])


def macro(head: str, rows: Iterable[str]) -> str:
    return " \\\n    ".join([f"#define {head}", *rows])


def packed(items: Iterable[str]) -> list[str]:
    """Rows of as many items as fit on an indented line of a macro."""
    rows: list[str] = []
    for item in items:
        if rows and len(f"    {rows[-1]} {item} \\") <= WIDTH:
            rows[-1] += f" {item}"
        else:
            rows.append(item)
    return rows


def result_enum_head(tag: str) -> str:
    """Opens a result enum. In C++, only a fixed underlying type makes dynrtc's 1002 a valid value of it."""
    head = f"enum {tag}".strip()
    condition = "defined(__cplusplus) && (__cplusplus >= 201103L || defined(_MSC_VER))"
    return f"{head}\n#if {condition}\n    : int\n#endif\n{{"
