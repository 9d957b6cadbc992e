"""Installs wheels with pip, one to a folder, in a cache outside the checkout."""

from __future__ import annotations

import os
import platform
import subprocess
import sys
import tempfile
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


def fetch(requirement: str, target: str) -> str:
    """Installs `package==version` unless it is there. The version may end in `.*`; returns the exact pin."""
    if wheel_folder(requirement, target).is_dir():
        return requirement
    parent = cache_folder() / target
    parent.mkdir(parents=True, exist_ok=True)
    sys.stderr.write(f"Fetching the wheel {requirement} ({target}) with pip into {parent}\n")
    tags = [target] if target.startswith("win") else [f"{tag}_{target}" for tag in MANYLINUX]
    with tempfile.TemporaryDirectory(dir=parent) as scratch:
        staged = Path(scratch) / "site-packages"
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--no-cache-dir"]
        command += ["--only-binary=:all:", *(f"--platform={tag}" for tag in tags), f"--target={staged}", requirement]
        pip = subprocess.run(command, capture_output=True, text=True, check=False)
        if pip.returncode:
            raise GeneratorError(f"pip could not install {requirement}:\n{pip.stderr.strip()}")
        version = next(staged.glob("*.dist-info")).stem.partition("-")[2]
        pin = f"{requirement.partition('==')[0]}=={version}"
        try:
            staged.rename(wheel_folder(pin, target))  # in one step, so that a folder that exists is whole
        except OSError:
            if not wheel_folder(pin, target).is_dir():
                raise
    return pin
