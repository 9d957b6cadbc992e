"""On random machines, a program loads the same files through dynrtc as when it is linked directly.

Each machine runs the program through its major's folder, and on the thin edition. The thin edition has one difference:
an NVRTC that dlopen loads inherits no plugin's RPATH, so it may find other builtins, or none. There the thin edition
must match a directly linked plugin whose host has already opened the same NVRTC.

DYNRTC_TEST_MACHINES sets how many machines a test lays out, and DYNRTC_TEST_SEED the seed of the first.

No machine has one of the other known differences: an empty path entry, a DYNRTC_* variable, a change of directory, a
glibc-hwcaps folder, a cuInit on a driver of an older major, a dlopen of a library that direct linking has already
loaded by that name, a folder that one search path spells both with $LIB and in another way, or an NVRTC that
inherits an RPATH past a caller that has a RUNPATH.
"""

import contextlib
import functools
import io
import os
import random
import re
import shutil
import struct

from harness import ALL, LINUX, compile_c, libraries_of, real_files, sh, unsanitized
from harness.fakes import fake_driver, gpu_driver, shared_library, strict_fake
from harness.switching import (
    LIB_VALUES,
    LOADER,
    PLATFORM_VALUES,
    build_host,
    build_switched,
    compile_thin,
    runpath,
    supply_core,
)
from harness.world import TRIPLET, without_rpath

SYSTEMS = LINUX

# Each folder, and the ways to write it in a search path. Programs start in /m/work, and all modules lie in /m/app.
NAMED = {
    "/m/a": ["/m/a", "/m/a/", "/m//a", "../a", "/m/link-to-a"],
    "/m/b": ["/m/b", "$ORIGIN/../b"],
    "/m/app": ["$ORIGIN", "${ORIGIN}", "/m/app"],
    "/m/work": [".", "./"],
    "/m/work/lib": ["lib", "./lib"],
    "/m/by-lib/real": ["/m/by-lib/$LIB/cuda"],
    "/m/by-platform/real": ["/m/by-platform/$PLATFORM"],
    "/m/conda/lib": ["/m/conda/lib"],
    "/m/venv/lib/python3.11/site-packages/nvidia/cu13/lib": ["/m/venv/lib/python3.11/site-packages/nvidia/cu13/lib"],
    "/m/toolkit/lib64": ["/m/toolkit/lib64"],
    "/usr/local/cuda-a/lib64": ["/usr/local/cuda/lib64", "/usr/local/cuda-a/lib64"],
    "/usr/local/cuda-b/lib64": ["/usr/local/cuda-b/lib64"],
    "/opt/cuda/lib64": ["/opt/cuda/lib64"],
    "/usr/lib": ["/usr/lib"],
    f"/usr/lib/{TRIPLET}": [f"/usr/lib/{TRIPLET}"],
    "/usr/lib64": ["/usr/lib64"],
}
VARIABLES = {"CONDA_PREFIX": "/m/conda", "VIRTUAL_ENV": "/m/venv", "CUDA_HOME": "/m/toolkit", "CUDA_PATH": "/opt/cuda"}
TAGS = {"RPATH": 15, "RUNPATH": 29, None: 0x6FFFFDF8}  # DT_CHECKSUM, which the loader ignores
BLANK = "@" * 400


class Modules:
    """Each is linked once, with a blank search path that is filled in for each machine."""

    def __init__(self, w):
        self.w, self.image = w, functools.cache(self.link)
        self.thin = functools.cache(lambda major: compile_thin(w.host(f"/tmp/thin{major}.o"), major))

    def link(self, kind, *arguments):
        file, flags = self.w.host("/tmp/module"), [runpath(BLANK), "-s"]
        plugin = ["-shared", "-DPLUGIN"]
        if kind == "needer":
            needed = shared_library("ext.so", "")
            compile_c(file, "-shared", "-Wl,--no-as-needed", needed, *flags, dynrtc=False)
        elif kind in ("host", "opener"):
            build_host(file, *flags, *(plugin if kind == "opener" else []))
        else:
            build_switched(file, *arguments, *flags, *(plugin if kind == "plugin" else []))
        image = file.read_bytes()
        start = int(re.search(r"at offset (\w+) contains", sh("readelf", "-d", file))[1], 16)
        entry = next(at for at in range(start, len(image), 16) if struct.unpack_from("<q", image, at)[0] == 29)
        return image, entry

    def write(self, path, search_path, *what):
        (image, entry), (tag, folders) = self.image(*what), search_path
        image = bytearray(image.replace(BLANK.encode(), folders.encode().ljust(len(BLANK), b"\0")))
        struct.pack_into("<q", image, entry, TAGS[tag])
        self.w.write(path, bytes(image))
        self.w.host(path).chmod(0o755)


class Machine:
    def __init__(self, w, seed, releases, files_of, driver_of):
        self.w, self.random = w, random.Random(seed)
        self.major = self.random.choice([11, 12, 12, 12, 13, 13])
        self.steps = 1 if self.major == 11 else self.random.choice([1, 2, 3])
        self.shape = self.random.choice(["program", "program", "plugin", "plugin", "needer", "opener"])
        self.folders = self.random.sample(list(NAMED), self.random.randint(2, 6))
        self.files, self.commands = [], []
        self.env = {name: value for name, value in VARIABLES.items() if self.chance(0.5)}
        self.search_paths = {name: self.search_path() for name in ("program", "between", "plugin")}
        self.clear()
        for folder in self.folders:
            for _ in range(2 if self.chance(0.2) else 1):
                self.install(folder, releases, files_of)
        self.add_driver(driver_of)
        if self.chance(0.6):
            w.ldconfig(*self.some(self.folders))
        self.loader_options = ["--library-path", self.entries()] if self.chance(0.1) else []
        self.set_environment()
        self.preload()
        self.arch = self.random.choice([80, 80, 70] if self.major < 13 else [80])
        self.first_calls = self.random.sample(ALL[: self.steps], self.random.randint(0, self.steps))

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, items):
        return self.random.sample(items, self.random.randint(1, min(3, len(items))))

    def entries(self):
        folders = self.some([*self.folders, self.random.choice(list(NAMED))])
        return ":".join(self.random.choice(NAMED[folder]) for folder in folders)

    def search_path(self):
        return self.random.choice([None, "RPATH", "RUNPATH"]), self.entries()

    def clear(self):
        w = self.w
        for folder in ("/m", "/usr/local", "/usr/lib64", "/opt", "/etc"):
            shutil.rmtree(w.host(folder), ignore_errors=True)
        for folder in ("/usr/lib", f"/usr/lib/{TRIPLET}"):
            for file in [*w.host(folder).glob("libnv*"), *w.host(folder).glob("libcuda*")]:
                file.unlink()
        w.folder("/m/work")
        w.link("/m/link-to-a", "a")
        w.link("/usr/local/cuda", self.random.choice(["cuda-a", "cuda-a", "cuda-b"]))
        if "/m/by-lib/real" in self.folders:
            for value in LIB_VALUES:
                w.link(f"/m/by-lib/{value}/cuda", "/m/by-lib/real")
        if "/m/by-platform/real" in self.folders:
            for value in PLATFORM_VALUES:
                w.link(f"/m/by-platform/{value}", "real")

    def put(self, folder, file):
        """Under its soname, or as a toolkit has it, behind a link of that name."""
        path = f"{folder}/{file.name}"
        if path not in self.files:
            self.files.append(path)
            if self.chance(0.3):
                self.w.add(f"{path}.99", file)
                self.w.link(path, f"{file.name}.99")
            else:
                self.w.add(path, file)

    def install(self, folder, releases, files_of):
        own = [release for release in releases if release.startswith(str(self.major))]
        release = self.random.choice(own if self.chance(0.55) else releases)
        print(f"{folder}: {release}")
        inherits_past_caller = self.shape == "needer" and self.search_paths["plugin"][0] == "RUNPATH"
        tags = ["RUNPATH"] if inherits_past_caller else ["RUNPATH", "RUNPATH", "RPATH", None]
        for key in ALL:
            if key in libraries_of(release) and self.chance(0.85):
                library, *builtins = files_of(key, release, self.random.choice(tags))
                self.put(folder, library)
                for file in builtins:
                    elsewhere = self.random.choice(self.folders)
                    for place in self.random.choice([[folder]] * 4 + [[elsewhere], [folder, elsewhere]]):
                        self.put(place, file)

    def add_driver(self, driver_of):
        if self.chance(0.6):
            version = self.random.choice([11080, 12020, 12090, 13000, 13050])
            path = self.w.put(f"/usr/lib/{TRIPLET}", driver_of(version))
            if driver_of is gpu_driver and version // 1000 >= self.major and self.chance(0.5):
                self.commands += ["cuInit", path]

    def set_environment(self):
        if self.chance(0.6):
            self.env["LD_LIBRARY_PATH"] = self.entries()
        if self.chance(0.2):
            self.commands += self.random.choice([["unset", "LD_LIBRARY_PATH"], ["library_path", self.entries()]])

    def preload(self):
        if self.files and self.chance(0.15):
            self.env["LD_PRELOAD"] = self.random.choice(self.files)
        others = [file for file in self.files if f".so.{self.major}" not in file]
        files = others if self.shape == "program" else self.files
        if files and self.chance(0.25):
            self.commands += [word for file in self.some(files) for word in ("dlopen", file)]

    def has_rpath_in_a_plugin(self):
        """One that a directly linked NVRTC inherits."""
        in_needer = self.shape == "needer" and self.search_paths["between"][0] != "RUNPATH"
        return in_needer or (self.shape != "program" and self.search_paths["plugin"][0] == "RPATH")

    def expected_of_thin(self, modules, direct):
        if not self.has_rpath_in_a_plugin():
            return direct
        return self.run(modules, "direct", [file for file in direct[1] if f"/libnvrtc.so.{self.major}" in file])

    def run(self, modules, how, opened=()):
        """The host first opens the files in `opened`."""
        commands = [*self.commands, *(word for file in opened for word in ("dlopen", file))]
        paths, subject = self.search_paths, (how, self.major, self.steps)
        if self.shape == "program":
            modules.write("/m/app/main", paths["program"], "program", *subject)
        else:
            modules.write("/m/app/main", paths["program"], "host")
            modules.write("/m/app/ext.so", paths["plugin"], "plugin", *subject)
            if self.shape != "plugin":
                tag, folders = paths["between"]
                if self.shape == "needer":
                    self.w.link("/m/needed/ext.so", "/m/app/ext.so")
                    tag, folders = tag or "RPATH", f"{folders}:/m/needed"
                modules.write("/m/app/between.so", (tag, folders), self.shape)
                commands += ["plugin", "/m/app/between.so"]
            if self.shape != "needer":
                commands += ["plugin", "/m/app/ext.so"]
        commands += [word for key in self.first_calls for word in ("version", key)]
        start = [LOADER, *self.loader_options] if self.loader_options else []
        output = self.w.run(*start, "/m/app/main", *commands, "sm", self.arch, status=None, cwd="/m/work", **self.env)
        return output.status, sorted(output.all("file")), output.all("used")


def compare(w, count, *what):
    unsanitized("it calls dlopen on NVRTC's behalf, so that even the directly linked program finds other builtins")
    supply_core(w)
    first, count = int(os.environ.get("DYNRTC_TEST_SEED", 0)), int(os.environ.get("DYNRTC_TEST_MACHINES", count))
    modules, comparable, inheriting, different = Modules(w), 0, 0, []
    for seed in range(first, first + count):
        with contextlib.redirect_stdout(io.StringIO()) as log:
            machine = Machine(w, seed, *what)
            direct = machine.run(modules, "direct")
            if direct[0] != 0:
                continue
            assert len(direct[1]) > machine.steps  # the libraries, and the builtins
            expected = {"full": direct, "thin": machine.expected_of_thin(modules, direct)}
            actual = {"full": machine.run(modules, "folder"), "thin": machine.run(modules, modules.thin(machine.major))}
        comparable += 1
        inheriting += expected["thin"] != direct
        if actual != expected:
            different.append((seed, *(edition for edition in actual if actual[edition] != expected[edition])))
            if len(different) <= 5:
                print(f"Seed {seed}: a {machine.shape} for CUDA {machine.major}, with {machine.search_paths}")
                print(*machine.files, log.getvalue(), sep="\n")
    print(f"Of {count} machines, the directly linked program worked on {comparable}; {len(different)} differed.")
    print(f"On {inheriting}, NVRTC's builtins depended on a plugin's RPATH.")
    assert not different, f"the seeds that differ: {different}"
    assert comparable >= count / 4


def test_on_fakes(w):
    releases = ["11.7", "11.8", "12.4", "12.6", "12.9", "13.0", "13.4"]
    compare(w, 200, releases, strict_fake, gpu_driver)


def test_the_thin_editions_nvrtc_inherits_no_rpath_from_a_plugin(w):
    unsanitized("it calls dlopen on NVRTC's behalf")
    supply_core(w)
    modules, (nvrtc, builtins) = Modules(w), strict_fake("nvrtc", "12.9", None)
    w.put("/own", [nvrtc, builtins])
    w.put("/usr/lib", [builtins])
    modules.write("/main", (None, ""), "host")
    for how, folder in (("direct", "/own"), ("folder", "/own"), (modules.thin(12), "/usr/lib")):
        modules.write("/ext.so", ("RPATH", "/own"), "plugin", how, 12, 1)
        used = w.run("/main", "plugin", "/ext.so", "sm", 80).all("used")
        assert used == [f"/own/{nvrtc.name}", f"{folder}/{builtins.name}"]


def test_on_nvidias_libraries(w):
    @functools.cache
    def files_of(key, release, search_path):
        return [file if search_path else without_rpath(file) for file in real_files(release, key)]

    compare(w, 10, ["11.8", "12.1", "12.9", "13.5"], files_of, fake_driver)
