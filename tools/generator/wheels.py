"""Installs wheels with pip, one to a folder, in a cache outside the checkout."""

from __future__ import annotations

import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from .model import GeneratorError

# pip matches a manylinux tag exactly, and NVIDIA has used many.
MANYLINUX = ("manylinux1", "manylinux2010", "manylinux2014", *(f"manylinux_2_{minor}" for minor in range(12, 40)))
PLATFORMS = ("x86_64", "aarch64", "win_amd64")


def host_platform() -> str:
    return "win_amd64" if sys.platform == "win32" else platform.machine()


def cache_folder() -> Path:
    if os.environ.get("DYNRTC_TEST_CACHE"):
        return Path(os.environ["DYNRTC_TEST_CACHE"]).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dynrtc"


def wheel_folder(pin: str, target: str) -> Path:
    """Where `package==version` is installed. The folder is laid out as site-packages is."""
    return cache_folder() / target / pin.replace("==", "-")


def find(folder: Path, pattern: str) -> Path:
    found = sorted(folder.rglob(pattern))
    if len(found) != 1:
        raise GeneratorError(f"expected one {pattern} in {folder}, found {len(found)}")
    return found[0]


def pip_install(python: str, arguments: list[str], report: Callable[[str], object]) -> None:
    """Reports the name and size of each download as it starts."""
    command = [python, "-u", "-m", "pip", "install", "--progress-bar=off", *arguments]
    log = ""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as pip:
        for line in pip.stdout or ():
            log += line
            if download := re.search(r"Downloading (?:\S*/)?(\S+\.whl \(.+\))", line):
                report(f"Download: {download[1]}")
    if pip.returncode:
        raise GeneratorError(f"pip could not install {arguments[-1]}:\n{log.strip()}")


def to_stderr(line: str) -> None:
    sys.stderr.write(f"{line}\n")


def fetch(requirement: str, target: str, report: Callable[[str], object] = to_stderr) -> str:
    """Installs `package==version` unless it is there. The version may end in `.*`; returns the exact pin."""
    if wheel_folder(requirement, target).is_dir():
        return requirement
    parent = cache_folder() / target
    parent.mkdir(parents=True, exist_ok=True)
    sys.stderr.write(f"Fetching the wheel {requirement} ({target}) with pip into {parent}\n")
    tags = [target] if target.startswith("win") else [f"{tag}_{target}" for tag in MANYLINUX]
    with tempfile.TemporaryDirectory(dir=parent) as scratch:
        staged = Path(scratch) / "site-packages"
        options = ["--no-deps", "--no-compile", "--no-cache-dir", "--only-binary=:all:", f"--target={staged}"]
        pip_install(sys.executable, [*options, *(f"--platform={tag}" for tag in tags), requirement], report)
        version = next(staged.glob("*.dist-info")).stem.partition("-")[2]
        pin = f"{requirement.partition('==')[0]}=={version}"
        try:
            staged.rename(wheel_folder(pin, target))  # in one step, so that a folder that exists is whole
        except OSError:
            if not wheel_folder(pin, target).is_dir():
                raise
    return pin
