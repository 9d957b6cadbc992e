"""The last release, built from the git history."""

import subprocess

from .build import BUILD, SOURCE, build_dynrtc, lacking, once, sh, tool

COMMITS = {"0.4": "dcdf9d3ee70d2484645d9902dc2338009f09776e"}


def released_source(version):
    commit = COMMITS[version]

    def extract(folder):
        git = [tool("git"), "-C", SOURCE]
        if subprocess.run([*git, "cat-file", "-e", commit], capture_output=True).returncode != 0:
            lacking(f"commit {commit[:7]} in its clone")
        folder.mkdir(exist_ok=True)
        sh(*git, "archive", "-o", folder.with_suffix(".tar"), commit)
        sh("tar", "-xf", folder.with_suffix(".tar"), "-C", folder)

    return once(BUILD / "tests" / f"released-{commit[:7]}" / "source", extract)


def released_build(version, kind):
    """`kind` is static or shared. No RPATH leads to the shared library."""
    source = released_source(version)
    options = ["-DCMAKE_SKIP_RPATH=ON", "-DDYNRTC_DOCTOR=OFF", f"-DDYNRTC_EXAMPLES={kind == 'shared'}"]
    options += ["-DCMAKE_C_FLAGS_RELEASE="]  # it builds faster
    return once(source.with_name(kind), lambda folder: build_dynrtc(source, folder, kind, *options))
