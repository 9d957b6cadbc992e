"""Files that PyPI lacks, from conda-forge."""

import os
import shutil
import tempfile
from pathlib import Path

from generator.wheels import cache_folder

from .build import locked, note, once, sh, tool


def conda_files(package, pattern):
    """Keeps only the files that match: a cudatoolkit is over a gigabyte."""

    def make(kept):
        kept.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            env = {**os.environ, "CONDA_PKGS_DIRS": f"{scratch}/packages"}
            sh(
                tool("micromamba"),
                "create",
                "-y",
                "--no-deps",
                "-p",
                f"{scratch}/env",
                "-c",
                "conda-forge",
                package,
                env=env,
            )
            archives = [file for file in Path(scratch, "packages").rglob("*") if file.suffix in (".conda", ".bz2")]
            note(f"Download: {package} ({sum(file.stat().st_size for file in archives) / 1e6:.2f} MB)")
            for file in Path(scratch, "env").glob(pattern):
                (kept / file.name).unlink(missing_ok=True)
                shutil.copy(file, kept, follow_symlinks=False)

    return sorted(once(cache_folder() / "conda" / package.replace("=", "-"), make).iterdir())


def conda_environment(*packages):
    def make(folder):
        shutil.rmtree(folder, ignore_errors=True)
        env = {**os.environ, "CONDA_PKGS_DIRS": str(cache_folder() / "conda" / "packages")}
        with locked(cache_folder() / "conda" / "packages"):
            sh(tool("micromamba"), "create", "-y", "-p", folder, "-c", "conda-forge", *packages, env=env)
        note(f"Download: {' '.join(packages)}")

    return once(cache_folder() / "conda" / "+".join(packages).replace("=", "-"), make)
