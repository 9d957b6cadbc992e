"""The commands of programs/chain.c."""

import shutil

from .build import real_files

PTX, CUBIN, LTOIR, FATBIN, ARCHIVE = 1, 2, 3, 6, 7
OK, VENDOR = "0", "1006"


def kernel(name, body="*x = 1;"):
    return f'extern "C" __global__ void {name}(float *x) {{ {body} }}\n'


def with_options(*options):
    return [word for option in options for word in ("option", option)]


def compile_to(format, text, *options):
    return ["source", text, *with_options(*options), "compile", format]


def compile_for(gpu, text, *options):
    return ["source", text, *with_options(*options), "compile_for", gpu]


def link_to(format, *options):
    return [*with_options(*options), "link", format]


def link_for(gpu, *options):
    return [*with_options(*options), "link_for", gpu]


def pack(count, *options):
    return [*with_options(*options), "pack", count]


def chain(w, *steps, **options):
    """Runs the steps, on the libraries in /cuda."""
    return w.run("chain", *(word for step in steps for word in step), **{"DYNRTC_PATH": w.path("/cuda"), **options})


def own_copy(w, release, keys=("nvrtc",), folder="/cuda"):
    """NVIDIA's libraries, not as hard links: each link that another test makes changes a file's times."""
    for file in (file for key in keys for file in real_files(release, key)):
        shutil.copy(file, w.new_file(f"{folder}/{file.name}"))
