"""Reads the driver's headers with pycparser, and reduces each function to plain C of the same ABI."""

from __future__ import annotations

import importlib
import re
import sys
from dataclasses import dataclass
from typing import Any

from .header import run_preprocessor
from .model import GeneratorError
from .signatures import declare
from .wheels import fetch, wheel_folder

PARSER = "pycparser==2.23"
# No wheel has cudaProfiler.h, but the typedefs of its functions tell the same.
HEADERS = {
    "x86_64": ("cuda.h", "cudaGL.h", "cudaEGL.h", "cudaVDPAU.h", "cudaProfilerTypedefs.h"),
    "win_amd64": ("cudaD3D9.h", "cudaD3D10.h", "cudaD3D11.h"),
}
# The types of other libraries that the headers use. Only their ABI matters.
FOREIGN_TYPES = {
    "unsigned int": "GLuint GLenum VdpDevice VdpVideoSurface VdpOutputSurface",
    "int": "EGLint CUoutput_mode",
    "void *": "EGLImageKHR EGLStreamKHR EGLSyncKHR",
    "void": "VdpGetProcAddress IDXGIAdapter ID3D10Device ID3D10Resource ID3D11Device ID3D11Resource IDirect3DDevice9 "
    "IDirect3DResource9 IDirect3DVertexBuffer9",
}
STANDARD_TYPES = ("size_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "int32_t", "int64_t", "uintptr_t")


@dataclass
class Prototype:
    parameters: list[str]
    declared: list[str]  # each parameter as the header declares it
    erased: list[str]  # its type in plain C


def parser_module(name: str) -> Any:
    folder = str(wheel_folder(fetch(PARSER, "x86_64"), "x86_64"))
    if folder not in sys.path:
        sys.path.insert(0, folder)
    return importlib.import_module(name)


def joined_headers(pin: str, per_thread: bool) -> str:
    """All of a release's headers as one text, which needs only <stddef.h> and <stdint.h> before it."""
    lines = ["#define CUDA_ENABLE_DEPRECATED", "#undef _WIN32", "#define _WIN32", "#undef __stdcall", "#define __stdcall"]
    lines += ["#define CUDA_API_PER_THREAD_DEFAULT_STREAM"] * per_thread
    lines += [f"typedef {plain} {name};" for plain, names in FOREIGN_TYPES.items() for name in names.split()]
    for platform, names in HEADERS.items():
        for name in names:
            found = sorted(wheel_folder(fetch(pin, platform), platform).rglob(name))
            if len(found) != 1:
                raise GeneratorError(f"expected one {name} in the {platform} wheel, found {len(found)}")
            text = found[0].read_text(encoding="utf-8", errors="replace")
            text = re.sub(r"typedef CUresult \(CUDAAPI \*PFN_(cuProfiler[A-Za-z]+)_v\d+\)", r"CUresult \1", text)
            lines.append(re.sub(r"(?m)^[ \t]*#[ \t]*include\b.*$", "", text))
    return "\n".join(lines)


class Eraser:
    def __init__(self, declarations: list[Any]) -> None:
        self.typedefs = {node.name: node.type for node in declarations if kind(node) == "Typedef"}
        self.structs: dict[str, list[str]] = {}  # those that are passed by value: their members

    def erase(self, node: Any, name: str = "") -> str:
        """`name` is the typedef that led here."""
        if kind(node) in ("PtrDecl", "ArrayDecl"):
            return "void *"
        if kind(node) == "TypeDecl":
            return self.erase(node.type, name)
        if kind(node) == "Enum":
            values = [item.value for item in node.values.enumerators] if node.values else []
            return "int" if any(getattr(value, "op", "") == "-" and kind(value) == "UnaryOp" for value in values) else "unsigned int"
        if kind(node) == "Struct" and node.decls:
            tag = f"drtc_cu_{name.removeprefix('CU')}"
            self.structs[tag] = [self.member(member) for member in node.decls]
            return f"struct {tag}"
        if kind(node) != "IdentifierType":
            raise GeneratorError(f"cannot understand a {kind(node)} that is passed by value")
        plain = " ".join(node.names)
        if plain in self.typedefs and plain not in STANDARD_TYPES:
            return self.erase(self.typedefs[plain], name or plain)
        return {"unsigned": "unsigned int", "uint32_t": "unsigned int", "uint64_t": "unsigned long long"}.get(plain, plain)

    def member(self, node: Any) -> str:
        inner = node.type.type if kind(node.type) == "TypeDecl" else node.type
        if kind(inner) == "Union":  # the tests show that its first member stands for it
            return self.member(inner.decls[0])
        if kind(node.type) == "ArrayDecl":
            return declare(self.erase(node.type.type), f"{node.name}[{node.type.dim.value}]")
        return declare(self.erase(node.type), node.name)


def kind(node: Any) -> str:
    return type(node).__name__


def read_driver(pin: str, per_thread: bool) -> tuple[dict[str, Prototype], dict[str, list[str]]]:
    """The symbols that a program can be left with in one stream mode, and the structs that they take by value."""
    standard = "".join(f"typedef int {name};\n" for name in STANDARD_TYPES)
    code = run_preprocessor(f"#define __LP64__\n#define _Alignas(size)\n{standard}{joined_headers(pin, per_thread)}", "-P")
    try:
        declarations = parser_module("pycparser").CParser().parse(code).ext
    except parser_module("pycparser.plyparser").ParseError as error:
        raise GeneratorError(f"cannot understand the headers: {error}") from error
    eraser, spell = Eraser(declarations), parser_module("pycparser.c_generator").CGenerator().visit
    prototypes = {}
    for node in declarations:
        if kind(node) != "Decl" or kind(node.type) != "FuncDecl" or "static" in node.storage:
            continue
        given = [each for each in getattr(node.type.args, "params", []) if spell(each) != "void"]
        if spell(node.type.type.type) != "CUresult" or not all(getattr(each, "name", None) for each in given):
            raise GeneratorError(f"cannot understand the declaration `{spell(node)}`")
        erased = [eraser.erase(each.type) for each in given]
        prototypes[node.name] = Prototype([each.name for each in given], list(map(spell, given)), erased)
    return prototypes, eraser.structs
