"""Reads the driver's headers, and reduces each function to plain C of the same ABI."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from .header import PARSER as PARSER
from .header import (
    Parameter,
    enumerators,
    kind,
    not_understood,
    parameters_of,
    parse,
    run_preprocessor,
    spell,
    without_includes,
)
from .header import parser_module as parser_module
from .model import GeneratorError
from .signatures import declare
from .wheels import fetch, find, wheel_folder

# These wheels lack cudaProfiler.h, but the typedefs of its functions tell the same.
HEADERS = {
    "x86_64": ("cuda.h", "cudaGL.h", "cudaEGL.h", "cudaVDPAU.h", "cudaProfilerTypedefs.h"),
    "win_amd64": ("cuda.h", "cudaGL.h", "cudaD3D9.h", "cudaD3D10.h", "cudaD3D11.h", "cudaProfilerTypedefs.h"),
}
PREDEFINED = {"x86_64": ("__LP64__",), "win_amd64": ("_WIN32", "_WIN64", "__stdcall")}
# The macros that select which symbols the headers declare. The driver exports those of every mode.
MODES = {
    "legacy": (),
    "per_thread": ("CUDA_API_PER_THREAD_DEFAULT_STREAM",),
    "older_forms": ("__CUDA_API_VERSION_INTERNAL",),
}
# The types that the headers expect from elsewhere. Only their ABI matters.
FOREIGN_TYPES = {
    "unsigned int": "uint32_t GLuint GLenum VdpDevice VdpVideoSurface VdpOutputSurface CUoutput_mode",
    "unsigned long long": "uint64_t size_t",
    "int": "int32_t EGLint",
    "void *": "EGLImageKHR EGLStreamKHR EGLSyncKHR",
    "void": "IDXGIAdapter ID3D10Device ID3D10Resource ID3D11Device ID3D11Resource IDirect3DDevice9 IDirect3DResource9 "
    "IDirect3DVertexBuffer9",
}
# In bytes, on every ABI that dynrtc supports. `long` is absent since it has no one size.
INTEGER_SIZES = {"char": 1, "short": 2, "int": 4, "long long": 8}


@dataclass(frozen=True)
class Plain:
    """A type in plain C."""

    spelling: str
    size: int
    alignment: int
    members: tuple[str, ...] = ()


@dataclass
class Driver:
    functions: dict[str, list[Parameter]] = field(default_factory=dict)
    structs: dict[str, Plain] = field(default_factory=dict)  # those that are passed by value, by tag
    statuses: dict[str, int] = field(default_factory=dict)


def round_up(size: int, alignment: int) -> int:
    return size + -size % alignment


class Eraser:
    """Keeps of a type only what the ABI, and GCC's comparison of types under -flto, can tell apart."""

    def __init__(self, declarations: list[Any]) -> None:
        self.typedefs = {node.name: node.type for node in declarations if kind(node) == "Typedef"}

    def resolve(self, node: Any) -> Any:
        """What lies behind the typedefs."""
        while kind(node) == "TypeDecl":
            node = node.type
            if kind(node) == "IdentifierType" and node.names[0] != "size_t":
                node = self.typedefs.get(node.names[0], node)
        return node

    def erase(self, node: Any) -> Plain:
        node = self.resolve(node)
        if kind(node) in ("PtrDecl", "ArrayDecl"):
            return Plain("void (*)(void)" if kind(self.resolve(node.type)) == "FuncDecl" else "void *", 8, 8)
        if kind(node) == "Enum" and node.values:
            negative = any(kind(item.value) == "UnaryOp" and item.value.op == "-" for item in node.values.enumerators)
            return Plain("int" if negative else "unsigned int", 4, 4)
        if kind(node) in ("Struct", "Union") and node.decls:
            return self.aggregate(node)
        name = " ".join(node.names) if kind(node) == "IdentifierType" else kind(node).lower()
        name = "unsigned int" if name == "unsigned" else name
        size = {**INTEGER_SIZES, "size_t": 8, "float": 4, "double": 8}.get(name.removeprefix("unsigned "))
        if not size:
            raise GeneratorError(f"cannot tell how this {name} is passed")
        return Plain(name, size, size)

    def aggregate(self, node: Any) -> Plain:
        members, size, alignment = [], 0, 1
        for member in node.decls:
            inner, count, name = self.resolve(member.type), 1, member.name or "unnamed"
            if kind(inner) == "ArrayDecl" and kind(inner.dim) == "Constant":
                count = int(inner.dim.value, 0)
                inner, name = inner.type, f"{name}[{count}]"
            plain = self.erase(inner)
            # Without these, a struct's size and alignment alone decide how it is passed.
            if (
                member.bitsize
                or "volatile" in member.quals
                or kind(inner) == "ArrayDecl"
                or plain.spelling in ("float", "double")
            ):
                raise GeneratorError(f"cannot tell how the member {name} is passed")
            start = 0 if kind(node) == "Union" else round_up(size, plain.alignment)
            size, alignment = max(size, start + count * plain.size), max(alignment, plain.alignment)
            members.append(declare(plain.spelling, name))
        spelling = f"{kind(node).lower()} {{ {'; '.join(members)}; }}"
        return Plain(spelling, round_up(size, alignment), alignment, tuple(members))


def parse_headers(pin: str, platform: str, mode: str) -> list[Any]:
    macros = [*PREDEFINED[platform], "CUDA_ENABLE_DEPRECATED", *MODES[mode]]
    lines = [f"#define {name}" for name in macros]
    lines += [f"typedef {plain} {name};" for plain, names in FOREIGN_TYPES.items() for name in names.split()]
    lines += ["typedef void VdpGetProcAddress(void);"]
    lines += ["#define _Alignas(size) volatile"]  # pycparser cannot read it on a member; Eraser refuses the qualifier
    for name in HEADERS[platform]:
        text = find(wheel_folder(fetch(pin, platform), platform), name).read_text(encoding="utf-8", errors="replace")
        text = re.sub(r"typedef CUresult \(CUDAAPI \*PFN_(cuProfiler[A-Za-z]+)_v\d+\)", r"CUresult \1", text)
        lines += [f'#line 1 "{name}"', without_includes(text)]
    return parse(run_preprocessor("\n".join(lines), "-w"))


def read_driver(pin: str, platform: str, mode: str) -> Driver:
    """The symbols that one wheel's headers can leave in a program, in one of the MODES."""
    declarations = parse_headers(pin, platform, mode)
    driver, eraser = Driver(), Eraser(declarations)

    def parameter(node: Any) -> Parameter:
        plain = eraser.erase(node.type)
        if not plain.members:
            return plain.spelling, node.name
        if not plain.spelling.startswith("struct") or kind(node.type.type) != "IdentifierType":
            raise GeneratorError(f"cannot tell how `{spell(node)}` is passed")
        tag = f"drtc_cu_{node.type.type.names[0].removeprefix('CU')}"
        driver.structs[tag] = plain
        return f"struct {tag}", node.name

    for node in declarations:
        if kind(node) != "Decl" or not node.name or "static" in node.storage:
            continue
        if kind(node.type) != "FuncDecl" or spell(node.type.type) != "CUresult":
            raise not_understood(spell(node))
        given = parameters_of(node.type)
        if any(kind(each) != "Decl" for each in given):  # variadic, or without a name
            raise not_understood(spell(node))
        try:
            driver.functions[node.name] = list(map(parameter, given))
        except GeneratorError as error:
            raise GeneratorError(f"{node.name}: {error}") from error
    driver.statuses = enumerators(eraser.resolve(eraser.typedefs["CUresult"]))
    return driver
