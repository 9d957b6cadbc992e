"""The recipes of docs/installing.md, run with the commands on that page."""

import os
import re
import shutil
import sys
from pathlib import Path

from generator.wheels import fetch, wheel_folder
from harness import CONFIG, LINUX, SOURCE, cases, header_wheels, needed, note, plain_build, sh, tool, wheel
from harness.fakes import shared_library
from harness.world import TRIPLET

SYSTEMS = LINUX
PAGE = (SOURCE / "docs" / "installing.md").read_text()
NVCC_PINS = ["nvidia-cuda-nvcc==13.0.88", "nvidia-cuda-crt==13.0.88", "nvidia-cuda-runtime==13.0.96"]

APP = r"""#include <cuda.h>
#include <nvrtc.h>
#include <stdio.h>
int main(void) {
    int major = 0, minor = 0;
    nvrtcVersion(&major, &minor);
    printf("NVRTC %d.%d, %s\n", major, minor, cuInit(0) ? "no driver" : "a driver");
}"""


def command_in_table(build):
    return re.search(rf"(?m)^\| {build}\b.* \| `(.*)` \|$", PAGE)[1]


def command_under(title):
    return re.search(rf"(?s)\*\*{title}.*?```sh\n(.*?)```", PAGE)[1]


def set_up(w, *wheels):
    """Installs dynrtc, and lays out NVRTC and the wheels as a CUDA 13 Toolkit. Returns a shell for /project."""
    sh(CONFIG["cmake"], "--install", plain_build("static"), "--prefix", w.host("/dynrtc"))
    for folder in (wheel("13.5", "nvrtc"), *wheels):
        w.tree("/cuda", folder / "nvidia" / "cu13")
    w.link("/cuda/lib64", "lib")
    w.link("/cuda/lib/libnvrtc.so", "libnvrtc.so.13")
    w.link("/cuda/lib/libcudart.so", "libcudart.so.13")
    w.put("/cuda/lib/stubs", [shared_library("libcuda.so", "int cuInit(void) { return 34; }", soname="libcuda.so.1")])
    w.write("/project/app.c", APP)
    cuda = w.host("/cuda")
    env = {
        "PATH": f"{cuda}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}",
        "D": w.host("/dynrtc/lib/dynrtc/cuda13"),
        "CUDA_PATH": cuda,
        "CPATH": cuda / "include",
        "PKG_CONFIG_PATH": cuda,
    }

    def shell(command):
        sh("sh", "-ec", command.replace("/usr/local/cuda", str(cuda)), cwd=w.host("/project"), env=env)

    return shell


def check_switched(w, program):
    assert not [name for name in needed(program) if name.startswith(("libnv", "libcuda"))]
    assert w.run(program, DYNRTC_PATH="/cuda/lib").out == "NVRTC 13.5, no driver\n"


@cases(
    {
        "cuda": "dependency('cuda', modules: ['nvrtc', 'cuda'])",
        "find_library": "[cc.find_library('nvrtc', dirs: lib), cc.find_library('cuda', dirs: lib / 'stubs')]",
        "pkg_config": "dependency('nvrtc')",
    }
)
def test_meson(w, dependencies):
    tool("meson")
    shell, lib = set_up(w, header_wheels(13)[0]), w.host("/cuda/lib64")
    w.link("/cuda/lib/libcuda.so", "stubs/libcuda.so")  # Meson 1.0 does not search the stubs
    w.write("/cuda/nvrtc.pc", f"Name: nvrtc\nDescription:\nVersion: 13\nLibs: -L{lib} -L{lib}/stubs -lnvrtc -lcuda\n")
    w.write(
        "/project/meson.build",
        f"""project('app', 'c')
        cc = meson.get_compiler('c')
        lib = '{lib}'
        executable('app', 'app.c', dependencies: {dependencies})""",
    )
    shell("LDFLAGS=-L$D meson setup plain; ninja -C plain")
    assert "libnvrtc.so.13" in needed(w.host("/project/plain/app"))
    shell(f"{command_in_table('Meson')}; ninja -C build")
    check_switched(w, w.host("/project/build/app"))


def test_automake(w):
    tool("automake")
    shell, lib = set_up(w, header_wheels(13)[0]), w.host("/cuda/lib64")
    w.write(
        "/project/configure.ac",
        "AC_INIT([app], [1])\nAM_INIT_AUTOMAKE([foreign no-dependencies])\nAC_PROG_CC\n"
        "AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n",
    )
    w.write(
        "/project/Makefile.am", f"bin_PROGRAMS = app\napp_LDFLAGS = -L{lib} -L{lib}/stubs\napp_LDADD = -lnvrtc -lcuda\n"
    )
    shell("autoreconf --install; ./configure LDFLAGS=-L$D; make")
    assert "libnvrtc.so.13" in needed(w.host("/project/app"))
    shell(f"make distclean; {command_in_table('Automake')}; make")
    check_switched(w, w.host("/project/app"))


def test_nvcc(w):
    shell = set_up(w, *(wheel_folder(fetch(pin, CONFIG["platform"], note), CONFIG["platform"]) for pin in NVCC_PINS))
    w.write("/project/Makefile", "app: app.c\n\tnvcc app.c -L$(CUDA_PATH)/lib64 -lnvrtc -lcuda -o app\n")
    shell("LDFLAGS=-L$D make")
    assert "libnvrtc.so.13" in needed(w.host("/project/app"))
    shell(f"rm app; {command_in_table('nvcc')}")
    check_switched(w, w.host("/project/app"))


def test_a_program_with_the_static_libcudart_starts_without_a_driver(w):
    shell = set_up(w, header_wheels(13)[0])
    call = "int cudaGetDeviceCount(int *), count;\n    if (cudaGetDeviceCount(&count) != 35) return 1;"
    w.write("/project/app.c", APP.replace("nvrtcVersion(", f"{call} /* cudaErrorInsufficientDriver */ nvrtcVersion("))
    shell(command_under("A program that also uses libcudart"))
    check_switched(w, w.host("/project/a.out"))


def add_python(w):
    """Just enough of this Python to start it in the world, where the machine's own CUDA cannot be seen."""
    for name, file in re.findall(r"(\S+) => (/\S+)", sh("ldd", sys.executable)):
        w.add(f"/lib/{TRIPLET}/{name}", Path(file))
    stdlib = Path(os.__file__).parent
    w.tree("/stdlib/encodings", stdlib / "encodings")
    w.put("/stdlib", [stdlib / f"{name}.py" for name in ("abc", "codecs", "io")])
    return w.host(w.add("/bin/python3", Path(sys.executable)))


def test_a_python_extension_finds_the_wheels_in_its_site_packages(w):
    shell = set_up(w, header_wheels(13)[0])
    w.write(
        "/project/ext.c",
        """#include <Python.h>
        #include <nvrtc.h>
        static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "ext"};
        PyMODINIT_FUNC PyInit_ext(void) {
            int major = 0, minor = 0;
            nvrtcVersion(&major, &minor);
            PyObject *module = PyModule_Create(&definition);
            PyModule_AddIntConstant(module, "release", major * 100 + minor);
            return module;
        }""",
    )
    shell(command_under("A Python extension"))
    assert not [name for name in needed(w.host("/project/ext.so")) if name.startswith(("libnv", "libcuda"))]
    site = "/app/lib/python3/site-packages"
    w.pip(site, "13.5", ["nvrtc"])
    shutil.move(w.host("/project/ext.so"), w.folder(f"{site}/package"))
    python = add_python(w)
    script = f"import sys; sys.path.append('{site}'); from package import ext; print(ext.release)"
    assert w.run(python, "-S", "-c", script, PYTHONHOME="/stdlib", PYTHONPATH="/stdlib").out == "1305\n"


@cases(["12.9", "13.5"])
def test_the_table_of_wheels_agrees_with_dynrtcs_advice(w, release):
    table = re.search(r"(?s)\| To \| `pip install` \|.*?\n\n", PAGE)[0]
    names = set(re.findall(r"`(nvidia-[a-z-]+)`", table))
    if release == "12.9":
        usual, special = re.search(r"`(\S+)` \(for 12, `(\S+)`\)", table).groups()
        names = {f"{name}-cu12" for name in names - {usual}} | {special}
    advice = w.probe("nvrtc", DYNRTC_CUDA_VERSION=release).out
    w.pip("/site", release, ["nvrtc"])
    sources = [f"#include <{name}>" for name in ("cuda_fp16.h", "cub/cub.cuh", "crt/mma.h")]
    advice += w.probe("nvjitlink nvfatbin " + "plain {} " * len(sources), *sources, DYNRTC_PATH="/site").out
    assert set(re.findall(r'"(nvidia-[\w-]+)==', advice)) == names
