"""The layers of docs/architecture.md, checked on the object files."""

import graphlib
import re

from harness import BUILD, LINUX, sh

SYSTEMS = LINUX
LAYERS = [
    "base",
    "binding",
    "platform",
    "libraries",
    "inspect",
    "search",
    "choose",
    "load",
    "report",
    "toolkit",
    "cache",
    "compile",
]


def calls():
    """For each object file of the finder, those that it calls."""
    files = [file for file in BUILD.glob("src/CMakeFiles/dynrtc*.dir/**/*.o") if file.parent.name in LAYERS]
    files = [file for file in files if not re.match(r"binding/(bind|cuda|nv)", f"{file.parent.name}/{file.name}")]
    symbols = {file: re.findall(r"(?m) ([TWU]) ((?:drtc|dynrtc)_\w+)$", sh("nm", file)) for file in files}
    owner = {name: file for file in files for kind, name in symbols[file] if kind != "U"}
    assert len(files) > 50
    return {file: {owner[name] for kind, name in symbols[file] if kind == "U"} for file in files}


def test_a_layer_calls_only_those_below_it(w):
    pairs = [(file, other) for file, others in calls().items() for other in others]
    upward = [pair for pair in pairs if LAYERS.index(pair[1].parent.name) > LAYERS.index(pair[0].parent.name)]
    assert not upward


def test_the_files_of_the_search_call_each_other_in_no_cycle(w):
    graph = {file: others for file, others in calls().items() if file.parent.name in ("search", "choose")}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > len(graph) > 15


def test_the_doctors_files_call_each_other_in_no_cycle(w):
    files = list(BUILD.glob("tools/doctor/CMakeFiles/dynrtc-doctor.dir/*.o"))
    symbols = {file: re.findall(r"(?m) ([TBDU]) (\w+)$", sh("nm", file)) for file in files}
    owner = {name: file for file in files for kind, name in symbols[file] if kind != "U"}
    graph = {file: {owner[name] for kind, name in symbols[file] if kind == "U" and name in owner} for file in files}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > 10
