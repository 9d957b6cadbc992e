"""Machines on which programs/switched.c runs, linked directly or with either edition: by hand, or at random."""

import copy
import functools
import os
import random
import re
import shutil
import struct
from pathlib import Path
from typing import NamedTuple

from .build import ALL, compile_c, libraries_of, sh
from .fakes import DRIVER_NAME, shared_library, strict_fake
from .switching import (
    LIB_VALUES,
    LOADER,
    PLATFORM_VALUES,
    SWITCHED,
    compile_object,
    link_through,
    runpath,
    supply_core,
    thin_sources,
)
from .world import TRIPLET

# Each folder, and the ways to write it in a search path. Programs start in /m/work, and all modules lie in /m/app.
NAMED = {
    "/m/a": ["/m/a", "/m/a/", "/m//a", "../a", "/m/link-to-a"],
    "/m/b": ["/m/b", "$ORIGIN/../b"],
    "/m/app": ["$ORIGIN", "${ORIGIN}", "/m/app"],
    "/m/work": [".", "./", ""],
    "/m/work/lib": ["lib", "./lib"],
    "/m/by-lib/real": ["/m/by-lib/$LIB/cuda", *(f"/m/by-lib/{value}/cuda" for value in LIB_VALUES[1:])],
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
    "/usr/gnu": ["/usr/gnu"],  # a default folder of the altered loader
}
VARIABLES = {"CONDA_PREFIX": "/m/conda", "VIRTUAL_ENV": "/m/venv", "CUDA_HOME": "/m/toolkit", "CUDA_PATH": "/opt/cuda"}
TAGS = {"RPATH": 15, "RUNPATH": 29, None: 0x6FFFFDF8}  # DT_CHECKSUM, which the loader ignores
BLANK = "@" * 400
HWCAPS = "glibc-hwcaps/x86-64-v2"
NO_PATH = (None, "")
AUDITOR = f"""static char target[] = "{BLANK}";
    unsigned la_version(unsigned version) {{ return version; }}
    const char *la_objsearch(const char *name, void *cookie, unsigned flag) {{
        const char *file = target, *rest = name;
        for (const char *c = target; *c; c++) if (*c == '/') file = c + 1;
        while (*file && *file == *rest) file++, rest++;
        return flag == 1 && *file == *rest ? target : name; }}"""


@functools.cache
def mock_driver(version, libc=True):
    """With a version of 0 it lacks cuDriverGetVersion, and needs a symbol that nothing defines. It has no GPU."""
    source = """static int started;
        int cuInit(unsigned flags) { started = 1; return 0; }
        int cuCtxGetCurrent(void **context) { *context = &started; return 0; }
        int cuDeviceGetCount(int *count) { *count = 0; return started ? 0 : 3; }
        int cuDeviceGet(void) { return 101; }
        int cuDeviceGetAttribute(void) { return 101; }
        int cuGetExportTable(void) { return 1; }"""
    if version:
        source += f"int cuDriverGetVersion(int *version) {{ *version = {version}; return 0; }}"
    else:
        source += "int undefined(void); int cuMemFree_v2(void) { return undefined(); }"
    flags = ("-Wl,-z,lazy", *(("-Wl,--no-as-needed", "-lc") if libc else ("-nostdlib",)))
    return shared_library(DRIVER_NAME, source, flags=flags)


class Result(NamedTuple):
    status: int
    loaded: list  # NVIDIA's files other than the driver, sorted
    used: list  # the fakes that did the work: NVRTC, its builtins, and then the companions
    driver: list


class Modules:
    """What a world's machines share. Each module is linked once, and gets its search path when it is written."""

    def __init__(self, w):
        self.w, self.image, self.object = w, functools.cache(self.link), functools.cache(self.compile)
        self.auditor = shared_library("audit.so", AUDITOR, flags=("-nostdlib",)).read_bytes()
        supply_core(w)
        self.add_loaders()

    def add_loaders(self):
        """The altered one has other default folders, as on NixOS and Guix: "gnu" in place of "lib"."""
        folders = re.findall(r"(\S+) \(system search path\)", sh(LOADER, "--help"))
        image, defaults = Path(LOADER).read_bytes(), "".join(f"{folder}/\0" for folder in folders).encode()
        assert folders and defaults in image
        for name, content in (("usual", image), ("altered", image.replace(defaults, defaults.replace(b"lib", b"gnu")))):
            self.w.write(f"/{name}{LOADER}", content)
            self.w.host(f"/{name}{LOADER}").chmod(0o755)
        self.w.link(folders[0].replace("lib", "gnu"), f"/lib/{TRIPLET}")

    def compile(self, *arguments):
        return compile_object(self.w.host(f"/tmp/{abs(hash(arguments))}.o"), "-O0", *arguments)

    def thin(self, major):
        thin, driver = thin_sources(driver=True)
        return self.object(driver), self.object(thin, f"-DDYNRTC_MAJORS={major}")

    def link(self, kind, how="direct", major=12, steps=0, driver=False):
        file, keys = self.w.host("/tmp/module"), ALL[:steps]
        flags = [runpath(BLANK), "-s", "-Wl,--allow-shlib-undefined", *([] if kind == "program" else ["-shared"])]
        if kind.startswith("lib") or kind == "ext.so":  # a library that only needs one of this name
            flags += ["-Wl,--no-as-needed", shared_library(kind, "")]
        else:
            defines = [*(["-DPLUGIN"] if kind == "plugin" else []), *(["-DDRIVER"] if driver else [])]
            flags += [self.object(SWITCHED, f"-DSTEPS={steps}", *defines)]
        if how == "full":
            link_through(f"cuda{major}", file, *flags, *(["-lcuda"] if driver else []), keys=keys)
        elif how == "thin":
            compile_c(file, *flags, *self.thin(major), "-Wl,--gc-sections", dynrtc=False)
        else:
            libraries = [strict_fake(key, {11: "11.8", 12: "12.9", 13: "13.0"}[major])[0] for key in keys]
            compile_c(file, *flags, *libraries, *([mock_driver(13000)] if driver else []), dynrtc=False)
        image = file.read_bytes()
        start = int(re.search(r"at offset (\w+) contains", sh("readelf", "-d", file))[1], 16)
        entry = next(at for at in range(start, len(image), 16) if struct.unpack_from("<q", image, at)[0] == 29)
        return image, entry

    def write(self, path, search_path, *what):
        (image, entry), (tag, folders) = self.image(*what), search_path
        image = bytearray(filled(image, folders))
        struct.pack_into("<q", image, entry, TAGS[tag])
        self.w.write(path, bytes(image))
        self.w.host(path).chmod(0o755)


def filled(image, text):
    return image.replace(BLANK.encode(), text.encode().ljust(len(BLANK), b"\0"))


class Machine:
    """The subject is the module that calls NVIDIA's libraries. Its `shape` is one of these:

    program; plugin, which a host opens; needer or opener, for a plugin that a library in between needs or opens.
    """

    def __init__(self, modules, **settings):
        self.modules, self.w = modules, modules.w
        self.major, self.steps, self.arch, self.shape, self.calls_driver = 12, 1, 80, "program", False
        self.program_path = self.between_path = self.plugin_path = NO_PATH
        self.loader, self.loader_options, self.env, self.cwd = "usual", [], {}, "/m/work"
        self.redirect = None  # the file that an audit library gives for that file's name
        self.host_commands = []  # before the subject is loaded, unless it is the program
        self.chdir = None  # this and the next two happen in the subject, before its first call
        self.late_copy = None  # a file that it opens
        self.by_name = False  # whether it does so through a library that needs the file's name
        self.first_calls = []
        self.hidden = []  # files that are moved away for the run
        self.releases = {}  # of the files that were put
        vars(self).update(settings)
        self.clear()

    def but(self, **settings):
        """The same files, with other settings."""
        other = copy.copy(self)
        vars(other).update(settings)
        return other

    def clear(self):
        w = self.w
        for folder in ("/m", "/usr/local", "/usr/lib64", "/usr/gnu", "/opt", "/etc"):
            shutil.rmtree(w.host(folder), ignore_errors=True)
        for folder in ("/usr/lib", f"/usr/lib/{TRIPLET}"):
            shutil.rmtree(w.host(f"{folder}/glibc-hwcaps"), ignore_errors=True)
            for file in [*w.host(folder).glob("libnv*"), *w.host(folder).glob("libcuda*")]:
                file.unlink()
        w.folder("/m/work")

    def put(self, folder, file, release, behind_link=False):
        """Under its soname, or as a toolkit has it, behind a link of that name."""
        path = f"{folder}/{file.name}"
        if path not in self.releases:
            self.releases[path] = release
            self.w.add(f"{path}.99" if behind_link else path, file)
            if behind_link:
                self.w.link(path, f"{file.name}.99")
        return path

    def major_of(self, path):
        return int(self.releases[path.removesuffix(".99")].split(".")[0])

    def write_modules(self, how):
        """Returns the commands that lead from the program to the subject."""
        write, subject = self.modules.write, (how, self.major, self.steps, self.calls_driver)
        if self.shape == "program":
            write("/m/app/main", self.program_path, "program", *subject)
            return []
        write("/m/app/main", self.program_path, "program")
        write("/m/app/ext.so", self.plugin_path, "plugin", *subject)
        if self.shape == "needer":
            tag, folders = self.between_path
            self.w.link("/m/needed/ext.so", "/m/app/ext.so")
            write("/m/app/between.so", (tag or "RPATH", f"{folders}:/m/needed"), "ext.so")
            return ["plugin", "/m/app/between.so"]
        if self.shape == "opener":
            write("/m/app/between.so", self.between_path, "plugin")
            return ["plugin", "/m/app/between.so", "plugin", "/m/app/ext.so"]
        return ["plugin", "/m/app/ext.so"]

    def prepare_loader(self):
        """Returns the environment."""
        self.w.link(LOADER, f"/{self.loader}{LOADER}")
        if self.redirect:
            self.w.write("/m/audit.so", filled(self.modules.auditor, self.redirect))
        return {**self.env, **({"LD_AUDIT": "/m/audit.so"} if self.redirect else {})}

    def write_other_library(self):
        folder, name = os.path.split(self.late_copy)
        self.modules.write("/m/app/other.so", ("RUNPATH", folder), name)

    def copy_found_by_name(self):
        """The file that the other library's search gives, which LD_LIBRARY_PATH or glibc-hwcaps may change."""
        self.write_other_library()
        arguments, env = [*self.loader_options, "--list", "/m/app/other.so"], self.prepare_loader()
        listing = self.w.run(LOADER, *arguments, status=None, cwd=self.cwd, **env).out
        name = re.escape(os.path.basename(self.late_copy))
        found = re.search(rf"(?m)^\t(?:{name} => )?(\S*{name}) \(0x", listing)
        same = (file for file in self.releases if found and self.is_same(file, os.path.join(self.cwd, found[1])))
        return next(same, self.late_copy)

    def is_same(self, file, path):
        """Whether a path leads to the file, through the links of the machine's own root."""
        while (inside := os.path.realpath(self.w.host(path))) and not inside.startswith(str(self.w.root)):
            path = inside
        return inside == os.path.realpath(self.w.host(file))

    def run(self, how):
        """`how` is direct, full, thin, or an earlier release."""
        commands, env = [*self.host_commands, *self.write_modules(how)], self.prepare_loader()
        if self.late_copy and self.by_name:
            self.write_other_library()
        if self.chdir and how != "direct":  # which has loaded its files, and could no longer tell their real paths
            commands += ["chdir", self.chdir]
        if self.late_copy:
            commands += ["dlopen", "/m/app/other.so" if self.by_name else self.late_copy]
        start = [LOADER, *self.loader_options] if self.loader_options else []
        commands += [*self.first_calls, "sm", self.arch, *(["driver", "ask"] if self.calls_driver else [])]
        moves = [(self.w.host(file), self.w.host(f"/tmp/hidden{index}")) for index, file in enumerate(self.hidden)]
        for file, away in moves:
            file.rename(away)
        output = self.w.run(*start, "/m/app/main", *commands, status=None, cwd=self.cwd, **env)
        for file, away in moves:
            away.rename(file)
        if output.status:
            return Result(output.status, [], [], [])
        return Result(0, sorted(output.all("file")), output.all("used"), output.all("driver")[-1:])


class RandomMachine(Machine):
    def __init__(self, modules, seed, releases, files_of):
        super().__init__(modules)
        self.random = random.Random(seed)
        choice = self.random.choice
        self.major = choice([11, 12, 12, 12, 13, 13])
        self.steps = 1 if self.major == 11 else choice([1, 2, 3])
        self.arch = choice([80, 80, 70] if self.major < 13 else [80])
        self.shape = choice(["program", "program", "plugin", "plugin", "needer", "opener"])
        self.calls_driver = self.chance(0.6)
        self.loader = "altered" if self.chance(0.2) else "usual"
        self.folders = self.random.sample(list(NAMED), self.random.randint(2, 6))
        self.program_path, self.between_path, self.plugin_path = (
            (choice([None, "RPATH", "RUNPATH"]), self.entries()) for _ in range(3)
        )
        self.add_links()
        self.places = [*self.folders, *(f"{folder}/{HWCAPS}" for folder in self.folders if self.chance(0.1))]
        for folder in self.places:
            for _ in range(2 if self.chance(0.2) else 1):
                self.install(folder, releases, files_of)
        for folder in [*self.places, "/usr/gnu" if self.loader == "altered" else f"/usr/lib/{TRIPLET}"]:
            if self.chance(0.6 if self.calls_driver else 0.2):
                version = choice([0, 11080, 12020, 12090, 13000, 13050])
                self.put(folder, self.driver(version), f"{version // 1000}.x", self.chance(0.3))
        if self.chance(0.6):
            self.w.ldconfig(*self.some(self.folders))
        self.set_environment()
        self.set_calls()

    def chance(self, probability):
        return self.random.random() < probability

    def driver(self, version):
        return mock_driver(version, self.chance(0.7))

    def some(self, items):
        return self.random.sample(items, self.random.randint(1, min(3, len(items))))

    def entries(self):
        folders = self.some([*self.folders, self.random.choice(list(NAMED))])
        folders += folders[:1] if self.chance(0.2) else []
        return ":".join(self.random.choice(NAMED[folder]) for folder in folders)

    def add_links(self):
        self.w.link("/m/link-to-a", "a")
        self.w.link("/usr/local/cuda", self.random.choice(["cuda-a", "cuda-a", "cuda-b"]))
        if "/m/by-lib/real" in self.folders:
            for value in LIB_VALUES:
                self.w.link(f"/m/by-lib/{value}/cuda", "/m/by-lib/real")
        if "/m/by-platform/real" in self.folders:
            for value in PLATFORM_VALUES:
                self.w.link(f"/m/by-platform/{value}", "real")

    def install(self, folder, releases, files_of):
        own = [release for release in releases if release.startswith(str(self.major))]
        release = self.random.choice(own if self.chance(0.65) else releases)
        for key in ALL:
            if key in libraries_of(release) and self.chance(0.85):
                library, *builtins = files_of(key, release, self.random.choice(["RUNPATH", "RUNPATH", "RPATH", None]))
                self.put(folder, library, release, self.chance(0.3))
                for file in builtins:
                    elsewhere = self.random.choice(self.places)
                    for place in self.random.choice([[folder]] * 4 + [[elsewhere], [folder, elsewhere]]):
                        self.put(place, file, release, self.chance(0.3))

    def any_file(self, probability):
        return self.random.choice(list(self.releases)) if self.releases and self.chance(probability) else None

    def set_environment(self):
        self.env = {name: value for name, value in VARIABLES.items() if self.chance(0.5)}
        if self.chance(0.6):
            self.env["LD_LIBRARY_PATH"] = self.entries()
        if file := self.any_file(0.15):
            self.env["LD_PRELOAD"] = file
        self.loader_options = ["--library-path", self.entries()] if self.chance(0.1) else []
        self.redirect = self.any_file(0.2)

    def set_calls(self):
        self.chdir = self.random.choice(["/m", "/m/app"]) if self.chance(0.15) else None
        if self.chance(0.2):
            self.host_commands += self.random.choice([["unset", "LD_LIBRARY_PATH"], ["library_path", self.entries()]])
        while self.shape != "program" and (file := self.any_file(0.25)):
            self.host_commands += ["dlopen", os.path.basename(file) if not self.chdir and self.chance(0.2) else file]
        self.late_copy, self.by_name = self.any_file(0.25), self.chance(0.4)
        if self.late_copy and not self.major_of(self.late_copy):  # a mock that RTLD_NOW cannot open
            self.late_copy = None
        calls = [("version", key) for key in ALL[: self.steps]]
        calls += [("driver", "ask"), ("driver", "cuInit")] if self.calls_driver else []
        self.first_calls = [
            word for call in self.random.sample(calls, self.random.randint(0, len(calls))) for word in call
        ]
