"""The parts of cuda.h that depend on CUDA_VERSION, which a program sets to its oldest driver."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field

from .cuda_facts import OLDER_FORMS, PER_THREAD, is_function, read_cuda_header
from .cuda_syntax import declaration, define, for_per_thread
from .header import parameters_of, spell
from .model import release_order

FORM = re.compile(r"\w+_v\d+")  # one version of a function, such as cuCtxCreate_v2


@dataclass(frozen=True)
class Function:
    """What a name stands for in one release."""

    symbol: str  # with the legacy stream
    stream_macro: str  # which adds the suffix of the per-thread stream, if there is one
    types: tuple[str, ...]
    name: str = field(compare=False)
    text: str = field(compare=False)  # its declaration

    @property
    def expansion(self) -> str:
        return f"{self.stream_macro}({self.symbol})" if self.stream_macro else self.symbol

    def declared_as(self, name: str) -> str:
        return self.text.replace(f" {self.name}(", f" {name}(")


def functions_in(pin: str, mode: str) -> dict[str, Function]:
    facts, functions = read_cuda_header(pin, mode), {}
    for node in filter(is_function, facts.declarations):
        stream_macro, _, symbol = facts.macros.get(node.name, node.name).rstrip(")").rpartition("(")
        types = tuple(spell(parameter.type) for parameter in parameters_of(node.type))
        functions[node.name] = Function(symbol, stream_macro, types, node.name, declaration(node, facts))
    return functions


def encoded(release: str) -> int:
    major, minor = release_order(release)
    return major * 1000 + minor * 10


def version_check(releases: list[str]) -> list[str]:
    """It also allows a minor that only had a driver, such as 12.7."""
    last = {release_order(release)[0]: encoded(release) for release in releases}
    ranges = [f"(CUDA_VERSION + 0 >= {major}000 && CUDA_VERSION + 0 <= {end})" for major, end in last.items()]
    text = f"CUDA_VERSION must be a release from {releases[0]} to {releases[-1]}, as 1000 * major + 10 * minor"
    return [
        "/* Define it as the oldest driver that you support, and each function binds as it did in that release. */",
        "#ifndef CUDA_VERSION",
        f"#define CUDA_VERSION {encoded(releases[-1])}",
        "#elif (CUDA_VERSION + 0) % 10 == 0 && \\\n    (" + " || ".join(ranges) + ")",
        "#else",
        f'#error "{text}: 12020 for 12.2"',
        "#endif",
        "",
    ]


def conditional(lines: dict[str, set[str]]) -> list[str]:
    """Puts each line under the condition for the releases that have it."""
    releases, groups = list(lines), defaultdict(list)
    for line in sorted(set().union(*lines.values())):
        runs = []
        for run in re.finditer("1+", "".join("01"[line in lines[release]] for release in releases)):
            tests = [f"CUDA_VERSION >= {encoded(releases[run.start()])}"] if run.start() else []
            tests += [f"CUDA_VERSION < {encoded(releases[run.end()])}"] if run.end() < len(releases) else []
            runs.append(" && ".join(tests))
        groups[runs[0] if len(runs) == 1 else " || ".join(f"({run})" for run in runs)].append(line)
    blocks = ([f"#if {test}", *group, "#endif"] if test else group for test, group in sorted(groups.items()))
    return [line for block in blocks for line in (*block, "")]


@dataclass
class Versioned:
    names: set[str]  # whose macro and declaration are here, in place of the newest release's
    macros: list[str]
    declarations: list[str]


def versioned_functions(pins: dict[str, str]) -> Versioned:
    """`pins` has the wheel of each release that the header serves, oldest first."""
    tables = {release: functions_in(pin, PER_THREAD) for release, pin in pins.items()}
    *_, (last, newest) = tables.items()
    everything = [function for table in tables.values() for function in table.values()]
    changing = {f.name for f in everything if f != newest.get(f.name) and not FORM.fullmatch(f.name)}
    forms = {name: f for name, f in functions_in(pins[last], OLDER_FORMS).items() if FORM.fullmatch(name)}
    forms |= {f.symbol: f for f in everything if FORM.fullmatch(f.symbol)}

    macros, declarations = {}, {}
    for release, table in tables.items():
        chosen = {**newest, **{name: f for name, f in table.items() if name in changing and f != newest.get(name)}}
        own = [function for name, function in chosen.items() if name in changing]
        macros[release] = {define(f.name, f.expansion) for f in own if f.expansion != f.name}
        undeclared = forms.keys() - {function.symbol for function in chosen.values()}
        declarations[release] = {f.text for f in own} | {forms[name].declared_as(name) for name in undeclared}

    # A form that programs name, to get another version than the plain name gives, follows the stream mode.
    named = {f.symbol for f in everything if f.name in changing or f.name == f.symbol}
    released = read_cuda_header(pins[last], PER_THREAD).macros
    with_streams = {name: f for name, f in sorted(forms.items()) if f.stream_macro and name not in released}
    following = [define(name, f.expansion) for name, f in with_streams.items() if name in named]
    legacy = [f.declared_as(name) for name, f in with_streams.items() if name not in named]
    return Versioned(
        changing,
        conditional(macros) + for_per_thread(following, []),
        ["/* The other versions of functions */", *conditional(declarations), *for_per_thread(legacy, [])],
    )
