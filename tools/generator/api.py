"""Lists dynrtc's own exported functions for CMake."""

from __future__ import annotations

from .header import (
    STANDARD_TYPES,
    kind,
    not_understood,
    parameters_of,
    parse,
    run_preprocessor,
    spell,
    without_includes,
)
from .model import LIBRARIES, NOTICE, ROOT

API_FILE = "src/generated/api.cmake"


def headers() -> list[str]:
    """Each comes after those whose types it uses."""
    first = [*(f"include/dynrtc/compat/{library.header}" for library in LIBRARIES), "include/dynrtc/dynrtc.h"]
    public = sorted(f"include/dynrtc/{file.name}" for file in (ROOT / "include" / "dynrtc").glob("*.h"))
    return list(dict.fromkeys([*first, *public, "src/binding/backend.h"]))


def api_list(generated: dict[str, str]) -> str:
    """`generated` has the text of headers that are about to be written."""
    source = ["#define DYNRTC_API extern"]
    for name in headers():
        text = generated.get(name) or (ROOT / name).read_text(encoding="utf-8")
        source += [f'#line 1 "{name}"', without_includes(text)]
    lines = [f"# {NOTICE}", "# The DYNRTC_API functions: api_function(header name result parameters arguments)"]
    for node in parse(run_preprocessor("\n".join(source), "-w"), STANDARD_TYPES):
        if kind(node) != "Decl" or "extern" not in node.storage:
            continue
        if kind(node.type) != "FuncDecl":
            raise not_understood(spell(node))
        names = [getattr(parameter, "name", None) or "" for parameter in parameters_of(node.type)]
        if not all(names):
            raise not_understood(spell(node))
        result, parameters = spell(node.type.type), spell(node.type.args)
        lines.append(f'api_function({node.coord.file} {node.name} "{result}" "({parameters})" "({", ".join(names)})")')
    return "\n".join([*lines, ""])
