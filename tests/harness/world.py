"""A small machine of a test's own, in a scratch folder.

On Linux, programs run with that folder as their root, so it holds all the CUDA that they can see, and /usr/local/cuda
or /etc/ld.so.cache can be laid out for real. Under Wine and offline it is a plain folder, which `path` spells out.
"""

import contextlib
import ctypes
import os
import re
import shlex
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import unquote

from generator.wheels import cache_folder

from .build import (
    ALL,
    BUILD,
    CONFIG,
    DSO,
    EXE,
    LOADER_PATH,
    OFFLINE,
    PROGRAMS,
    SANITIZED,
    SHARED,
    WINDOWS,
    Skip,
    compile_c,
    lacking,
    libraries_of,
    once,
    real_files,
    sh,
    tool,
    wheel,
)
from .fakes import fake

EMULATOR = CONFIG["emulator"].split(";") if CONFIG["emulator"] else []
TRIPLET = f"{CONFIG['platform']}-linux-gnu"
RUNTIME = ("libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1", "libpthread.so.0", "libstdc++.so.6", "libgcc_s.so.1")
NOBODY = 65534


def call_libc(name, *arguments):
    """For a function that returns 0, or sets errno."""
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments) != 0:
        raise OSError(ctypes.get_errno(), f"{name} failed")


def stop_randomising_addresses():
    """In every program that this process starts from now on."""
    ctypes.CDLL(None).personality(0x40000)


def without_rpath(file):
    """A copy of an ELF library whose RPATH or RUNPATH entry is one that the loader ignores."""

    def make(copy):
        image = bytearray(file.read_bytes())
        start, count = re.search(r"at offset (\w+) contains (\d+)", sh("readelf", "-d", file)).groups()
        for offset in range(int(start, 16), int(start, 16) + 16 * int(count), 16):
            if struct.unpack_from("<q", image, offset)[0] in (15, 29):
                struct.pack_into("<q", image, offset, 0x6FFFFDF8)  # DT_CHECKSUM
        copy.write_bytes(image)
        assert "PATH" not in sh("readelf", "-d", copy)

    if "PATH" not in sh("readelf", "-d", file):
        return file
    return once(cache_folder() / "without-rpath" / file.relative_to(cache_folder()), make)


class Output:
    """What a program did. The probe's `key value` lines are its items."""

    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    def rows(self, key):
        lines = (line.split(" ") for line in self.out.splitlines())
        return [[unquote(word, errors="surrogateescape") for word in line[1:]] for line in lines if line[0] == key]

    def all(self, key):
        return [row[0] for row in self.rows(key)]

    def __getitem__(self, key):
        return self.all(key)[-1]

    def candidates(self, library):
        keys = ("library", "version", "chosen", "path", "place", "rejected")
        return [dict(zip(keys, row)) for row in self.rows("candidate") if row[0] == library]


class World:
    thin = False  # whether `run` takes the thin edition's build of a program

    def __init__(self, root):
        self.root = root

    def host(self, path):
        """A path of the world, as this script sees it."""
        return self.root / str(path).lstrip("/")

    def paths(self, *paths):
        """A list, as PATH is written."""
        return self.separator.join(map(self.path, paths))

    def cuda_in(self, folder):
        """The variable that leads this edition to the libraries in a folder."""
        return {LOADER_PATH if self.thin else "DYNRTC_PATH": self.path(folder)}

    def folder(self, path):
        self.host(path).mkdir(parents=True, exist_ok=True)
        return self.host(path)

    def new_file(self, path):
        """Where to write. Whatever is there may be a hard link into the cache, so it goes first."""
        self.folder(os.path.dirname(path))
        self.host(path).unlink(missing_ok=True)
        return self.host(path)

    def write(self, path, content):
        if str(path).endswith(".c") and isinstance(content, str):
            content += "\n"  # or Clang warns
        self.new_file(path).write_bytes(content if isinstance(content, bytes) else content.encode())

    def link(self, path, target):
        self.new_file(path).symlink_to(target)

    def add(self, path, file):
        """A large file is shared; a small one is copied, and so is a file of its own."""
        try:
            (os.link if file.stat().st_size > 1 << 19 else shutil.copy)(file.resolve(), self.new_file(path))
        except OSError:
            shutil.copy(file, self.new_file(path))
        return self.path(path)

    def put(self, folder, files):
        """Returns the path of the first."""
        return [self.add(f"{folder}/{file.name}", file) for file in files][0]  # noqa: RUF015

    def fake(self, folder, release, keys=("nvrtc",), **options):
        return [self.put(folder, fake(key, release, **options)) for key in keys][0]  # noqa: RUF015

    def real(self, folder, release, keys=ALL, rpath=True):
        """NVIDIA's libraries, side by side in one folder. Returns the path of the first."""
        files = [file for key in keys if key in libraries_of(release) for file in real_files(release, key)]
        return self.put(folder, files if rpath or WINDOWS else list(map(without_rpath, files)))

    def tree(self, folder, source, rpath=True):
        for file in source.rglob("*"):
            if file.is_file():
                stripped = not rpath and file.name.startswith("libnvrtc.so")
                self.add(f"{folder}/{file.relative_to(source)}", without_rpath(file) if stripped else file)

    def pip(self, site_packages, release, keys=ALL, rpath=True):
        """The wheels, as pip installed them."""
        for key in keys:
            if key in libraries_of(release):
                self.tree(site_packages, wheel(release, key), rpath)

    def plugin(self, folder, *flags, origin=True):
        """The probe as a plugin for `host`. In a shared build dynrtc's library ships beside it, and is the caller."""
        if SHARED:
            self.put(folder, [Path(CONFIG["core"])])
        flags = [*(["-Wl,-rpath,$ORIGIN"] if origin and not WINDOWS else []), *flags]
        compile_c(self.host(f"{folder}/ext{DSO}"), "-shared", "-DPLUGIN", PROGRAMS / "probe.c", *flags)
        return self.path(f"{folder}/ext{DSO}")

    def run(self, program, *arguments, status=0, cwd="/", timeout=600, user=None, **env):
        """Runs one of the build's programs by name, or any by path, with only the variables given."""
        edition = "_thin" if self.thin else ""
        program = Path(program) if "/" in str(program) else BUILD / "bin" / f"{program}{edition}{EXE}"
        command, options = self.launch(program, env, cwd, user)
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            words = [*command, *map(str, arguments)]
            done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=out, stderr=err, timeout=timeout, **options)
            texts = [file.seek(0) or file.read().decode(errors="surrogateescape") for file in (out, err)]
        output = Output(done.returncode, *(text.replace("\r\n", "\n") for text in texts))
        print(f"$ {env!r:.500} {shlex.join(words):.500}\n{output.out:.6000}{output.err:.6000}")
        assert status is None or output.status == status, f"the exit status is {output.status}"
        return output

    def probe(self, script, *arguments, program="probe", **options):
        """Runs the commands of programs/probe.c. Each {} in the script stands for the next argument."""
        rest = iter(arguments)
        return self.run(program, *(next(rest) if word == "{}" else word for word in script.split()), **options)


class LinuxWorld(World):
    separator = ":"

    def __init__(self, root):
        super().__init__(root)
        root.chmod(0o755)
        for folder in ("/proc", "/tmp", "/dev", BUILD):
            self.folder(folder)
        for path, file in (line.split() for line in once(BUILD / "tests" / "runtime.txt", self.find_runtime).open()):
            self.add(path, Path(file))

    @staticmethod
    def find_runtime(listing):
        files = {}
        for name in RUNTIME:
            file = Path(EMULATOR[-1], "lib", name) if EMULATOR else sh(CONFIG["cc"], f"-print-file-name={name}").strip()
            files[f"/lib/{TRIPLET}/{name}"] = file
        if EMULATOR:
            files["/lib/ld-linux-aarch64.so.1"] = Path(EMULATOR[-1], "lib", "ld-linux-aarch64.so.1")
            files["/emulator"] = tool(EMULATOR[0])
        for file in re.findall(r"(/\S+) \(0x", sh("ldd", tool(EMULATOR[0]) if EMULATOR else BUILD / "bin" / "threads")):
            if not file.startswith(str(BUILD)):
                files[file] = file
        listing.write_text("".join(f"{path} {file}\n" for path, file in files.items()))

    def path(self, path):
        return str(path)

    def ldconfig(self, *folders, format="new"):
        if EMULATOR:
            raise Skip("the cross compiler comes without an ldconfig")
        self.write("/etc/ld.so.conf", "".join(f"{folder}\n" for folder in (*folders, f"/lib/{TRIPLET}")))
        self.run(self.add("/sbin/ldconfig", Path(tool("ldconfig"))), "-i", "-c", format)

    def enter(self, cwd, user):
        """Runs in the child, before the program."""
        new_mounts, new_users, bind, recursive, private = 0x20000, 0x10000000, 0x1000, 0x4000, 0x40000
        uid, gid = os.getuid(), os.getgid()
        call_libc("unshare", new_mounts | (new_users if uid else 0))
        if uid:
            for name, text in (("setgroups", "deny"), ("uid_map", f"{uid} {uid} 1"), ("gid_map", f"{gid} {gid} 1")):
                Path("/proc/self", name).write_text(text)
        call_libc("mount", None, b"/", None, recursive | private, None)
        for folder in ("/proc", "/dev", BUILD):
            call_libc("mount", os.fsencode(folder), os.fsencode(self.host(folder)), None, bind | recursive, None)
        os.chroot(self.root)
        os.chdir(cwd)
        if user and not uid:
            os.setuid(user)
        if SANITIZED:
            stop_randomising_addresses()  # their runtimes cannot cope with the range that new kernels use

    def launch(self, program, env, cwd, user):
        if self.root in program.parents:
            program = "/" / program.relative_to(self.root)
        if SANITIZED:
            self.write("/vendor-leaks", "leak:libnvrtc\nleak:libnvJitLink\nleak:libnvfatbin\n")
            env = {"ASAN_OPTIONS": "intercept_tls_get_addr=0", **env}  # its guess at glibc's layout can crash it
            env = {"LSAN_OPTIONS": "suppressions=/vendor-leaks:print_suppressions=0:symbolize=0", **env}
        command = [*(["/emulator"] if EMULATOR else []), str(program)]
        return command, {"env": env, "preexec_fn": lambda: self.enter(cwd, user)}

    def run(self, *arguments, **options):
        try:
            return super().run(*arguments, **options)
        except subprocess.SubprocessError as error:
            if "preexec_fn" not in str(error):
                raise
            return lacking("mount namespaces, which hide its own CUDA (run as root, or allow user namespaces)")


class PlainWorld(World):
    """For an ordinary user without namespaces. A preloaded library hides the rest of the machine from the search."""

    separator = ":"

    def path(self, path):
        return str(self.host(path))

    def launch(self, program, env, cwd, user):
        def make(library):
            compile_c(library, "-shared", PROGRAMS / "offline" / "hide_machine.c", dynrtc=False)

        preload = [once(BUILD / "tests" / "hide_machine.so", make), *env.get("LD_PRELOAD", "").split()]
        hiding = {"LD_PRELOAD": ":".join(map(str, preload)), "VISIBLE": f"{self.root}:{BUILD}:/proc:/dev"}
        return [str(program)], {"env": {**env, **hiding}, "cwd": self.folder(cwd)}


class WineWorld(World):
    separator = ";"

    def __init__(self, root):
        super().__init__(root)
        stop_randomising_addresses()  # or now and then the heap lies where Wine must map its data, and Wine exits
        self.base = {"WINEDEBUG": "-all", "LANG": "C.UTF-8", "PATH": os.defpath}
        self.use_prefix(BUILD / "tests" / "wine")

    def use_prefix(self, prefix):
        self.base["WINEPREFIX"] = str(prefix)
        quiet = {"env": self.base, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

        def boot(_):
            subprocess.run([tool("wine"), "wineboot", "--init"], check=True, **quiet)
            subprocess.run([tool("wineserver"), "--wait"], check=True, **quiet)

        once(prefix, boot)
        subprocess.run([tool("wineserver"), "--persistent=15"], **quiet)  # fails if one is running, which is as good

    def path(self, path):
        return "Z:" + str(self.host(path)).replace("/", "\\")

    def launch(self, program, env, cwd, user):
        if SHARED and self.root in program.parents and program.name != "host.exe":
            shutil.copy(CONFIG["core"], program.parent)
        env = {"WINEPATH" if name == "PATH" else name: value for name, value in env.items()}
        return [tool("wine"), str(program)], {"env": {**self.base, **env}, "cwd": self.folder(cwd)}


@contextlib.contextmanager
def new_world():
    # Beside the wheels, so that their files can be hard-linked.
    scratch = (BUILD if OFFLINE else cache_folder()) / "scratch"
    scratch.mkdir(exist_ok=True)
    # Offline, the search sees the folders above the world, and skips what lies in one that is world-writable.
    if OFFLINE and any(folder.stat().st_mode & 0o1002 == 0o2 for folder in scratch.parents):
        scratch = None
    with tempfile.TemporaryDirectory(dir=scratch) as root:
        yield (PlainWorld if OFFLINE else WineWorld if WINDOWS else LinuxWorld)(Path(root))
