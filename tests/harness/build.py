"""The build under test, NVIDIA's real files, and the compiler."""

import contextlib
import fcntl
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from fetch import HEADER_PINS
from generator.model import LIBRARIES, load_facts
from generator.wheels import pip_install, wheel_folder

CONFIG = dict(line.split("=", 1) for line in Path(os.environ["DYNRTC_TEST_CONFIG"]).read_text().splitlines())
SYSTEM = CONFIG["system"]
LINUX, POSIX, EVERYWHERE = ("linux",), ("linux", "arm"), ("linux", "arm", "windows", "offline")
OFFLINE = SYSTEM == "offline"
WINDOWS = SYSTEM == "windows"
EXE, DSO = (".exe", ".dll") if WINDOWS else ("", ".so")
LIB, LOADER_PATH = ("bin", "PATH") if WINDOWS else ("lib", "LD_LIBRARY_PATH")
SOURCE, BUILD = Path(CONFIG["source"]), Path(CONFIG["build"])
THIS_RUN = BUILD / "tests" / "this-run"  # what is made from the sources, once for each run of CTest
NOTES = BUILD / "tests" / "notes.txt"
PROGRAMS = SOURCE / "tests" / "programs"
INCLUDE, COMPAT = SOURCE / "include", SOURCE / "include" / "dynrtc" / "compat"
CUDA_ARCHIVE = Path(CONFIG["archive"]).with_name("libdynrtc_cuda.a")
CUDA_HEADERS = f"-isystem{CONFIG['cuda_headers']}"
SHARED = bool(CONFIG["core"])
SANITIZED = "-fsanitize" in CONFIG["cflags"]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]

FACTS = load_facts()
MATRIX = CONFIG["releases"] == "all"
RELEASES = list(FACTS["releases"]) if MATRIX else CONFIG["releases"].split(";")
LIBRARY = {library.key: library for library in LIBRARIES}
ALL = tuple(LIBRARY)

NOT_FOUND, NO_FUNCTION, INVALID, ALREADY_LOADED = "1001", "1002", "1003", "1004"
# What a drop-in function returns without its library.
NO_LIBRARY = {"nvrtc": "11", "nvjitlink": "6", "nvfatbin": "1"}
NO_NVRTC, NO_DRIVER = NO_LIBRARY["nvrtc"], "100"


class Skip(Exception):
    pass


def note(line):
    """Prints the line now, and again in the summary of the run: CTest hides the output of a test that does not fail."""
    print(line)
    with NOTES.open("a") as notes:
        notes.write(" ".join(line.split()) + "\n")


def install_tool(python, *arguments):
    pip_install(str(python), [str(each) for each in arguments], note)


def lacking(what):
    """Something that CI installs is not here."""
    assert not os.environ.get("CI"), f"CI must have {what}"
    raise Skip(f"this machine lacks {what}")


def tool(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin") or lacking(name)


def online():
    if OFFLINE:
        raise Skip("it needs NVIDIA's real files, which the offline preset does not fetch")


def unsanitized(why):
    if SANITIZED:
        raise Skip(f"not under a sanitizer: {why}")


def on(systems):
    def mark(function):
        function.systems = systems
        return function

    return mark


def both_editions(function):
    """The test also runs with World.thin set."""
    function.both_editions = True
    return function


def cases(table):
    """One test for each key. A list stands for keys that are their own argument."""

    def mark(function):
        items = table.items() if isinstance(table, dict) else ((key, key) for key in table)
        function.cases = {key: value if isinstance(value, tuple) else (value,) for key, value in items}
        return function

    return mark


def encoded(release):
    major, minor = release.split(".")
    return str(int(major) * 1000 + int(minor) * 10)


def libraries_of(release):
    return [key for key in ALL if key in FACTS["releases"][release]]


def functions_of(key):
    return FACTS["libraries"][key]["functions"]


def wheel(release, key, platform=CONFIG["platform"]):
    online()
    return wheel_folder(FACTS["releases"][release][key], platform)


def header_wheels(major):
    online()
    return [wheel_folder(pin, CONFIG["platform"]) for pin in HEADER_PINS[f"headers-{major}"]]


def real_files(release, key, platform=CONFIG["platform"]):
    """The library, then for NVRTC its builtins."""
    files = [
        file
        for file in wheel(release, key, platform).rglob("*.dll" if WINDOWS else "*.so.*")
        if ".alt" not in file.name
    ]
    assert files, f"the wheel of {key} {release} is not in the cache; configure again"
    return sorted(files, key=lambda file: "builtins" in file.name)


def real_header(release, key):
    return next(wheel(release, key).rglob(LIBRARY[key].header))


def sh(*command, check=True, **options):
    """Runs a tool of this machine, and returns what it printed."""
    words = [str(word) for word in command]
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert not check or done.returncode == 0, f"{shlex.join(words)}\n{done.stdout}"
    return done.stdout


def compile_c(output, *arguments, dynrtc=True, thin=False):
    """Builds a program or library as the build's own are built."""
    link = [CONFIG["archive"], *([CONFIG["core_to_link"]] if SHARED else [])] if dynrtc else []
    if thin:
        link = [CONFIG["thin_archive"]]
    if not WINDOWS:
        link += ["-ldl", "-pthread"]
    if dynrtc and SHARED and not WINDOWS:
        link += [f"-Wl,-rpath,{Path(CONFIG['core']).parent}"]
    output.parent.mkdir(parents=True, exist_ok=True)
    flags = [*shlex.split(CONFIG["cflags"]), "-Werror", "-O1", "-fPIC"]
    sh(CONFIG["cc"], *flags, *arguments, f"-I{INCLUDE}", f"-I{COMPAT}", *link, "-o", output)
    return output


@contextlib.contextmanager
def locked(path):
    """Keeps other tests away from the path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock


def once(path, make):
    """Has make(path) fill the path, unless another test has."""
    with locked(path) as lock:
        if not lock.seek(0, os.SEEK_END) or not path.exists():
            make(path)
            lock.write("done")
    return path


def build_dynrtc(source, folder, kind, *flags):
    """As a user builds it. No Python can be found, and a fetch would have nowhere to go."""
    flags = [
        f"-DBUILD_SHARED_LIBS={kind == 'shared'}",
        "-DCMAKE_INSTALL_LIBDIR=lib",
        "-DDYNRTC_PYTHON=/nowhere",
        "-DBUILD_TESTING=OFF",
        *flags,
    ]
    sh(CONFIG["cmake"], "-S", source, "-B", folder, *flags)
    sh(CONFIG["cmake"], "--build", folder, "--parallel", 2)


def plain_build(kind, name="", *flags):
    """`kind` is static or shared. Other flags need a name of their own."""
    return once(THIS_RUN / f"plain-{kind}{name}", lambda folder: build_dynrtc(SOURCE, folder, kind, *flags))


def single_files():
    def make(folder):
        sh(CONFIG["cmake"], f"-DOUTPUT={folder}", "-P", SOURCE / "cmake" / "SingleFile.cmake")

    return once(THIS_RUN / "single-file", make)


def exports(file):
    if WINDOWS:
        listing = sh(CONFIG["cc"].replace("gcc", "objdump"), "-p", file)
        return set(re.findall(r"(?m)^\t\[ *\d+\] (\w+)$", listing))
    return set(re.findall(r" (?:FUNC|OBJECT) +\w+ +DEFAULT +\d+ (\w+)", sh("readelf", "-W", "--dyn-syms", file)))


def needed(file):
    return re.findall(r"\(NEEDED\).*\[(.*)\]", sh("readelf", "-d", file))
