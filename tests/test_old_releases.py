"""NVRTC 10.2 to 11.2, and NVIDIA's link stubs. PyPI lacks them, so the matrix preset gets them from conda-forge."""

import os

from harness import LINUX, MATRIX, NOT_FOUND, cases, encoded
from harness.conda import conda_files

SYSTEMS = LINUX if MATRIX else ()
PACKAGES = {"10.2": "10.2.89", "11.0": "11.0.3", "11.1": "11.1.1", "11.2": "11.2.2"}
ARCHS = (30, 32, 35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 89)


def install(w, folder, release):
    for file in conda_files(f"cudatoolkit={PACKAGES[release]}", "lib/libnvrtc*"):
        (w.link(f"{folder}/{file.name}", os.readlink(file)) if file.is_symlink() else w.put(folder, [file]))


@cases(list(PACKAGES))
def test_compiles_and_knows_its_targets(w, release):
    install(w, "/cuda", release)
    script = " ".join(f"arch {arch} open nvrtc close default target {arch}" for arch in ARCHS)
    output = w.probe(f"nvrtc {script}", LD_LIBRARY_PATH="/cuda")
    assert output.all("nvrtc.version")[0] == encoded(release)
    usable = [arch for arch, status in zip(ARCHS, output.all("nvrtc.status")[1:]) if status == "0"]
    # Each accepts Tegra's targets, though only its Arm build has builtins for them.
    assert usable == [arch for arch, log in zip(ARCHS, output.all("compile.log")) if "invalid value" not in log]
    assert output.all("compile")[ARCHS.index(75)] == "0"


@cases(["11.1", "11.2"])
def test_the_preload_cures_11_1_and_later(w, release):
    install(w, "/cuda", release)
    assert w.probe("compile", DYNRTC_PATH="/cuda")["compile"] == "0"


@cases(["10.2", "11.0"])
def test_older_ones_need_their_own_builtins_first(w, release):
    install(w, "/cuda", release)
    install(w, "/other", "11.1")
    w.link("/cwd/libnvrtc-builtins.so", "/cuda/libnvrtc-builtins.so")
    for path, found in {"": "none", "/other:/cuda": "/other/libnvrtc-builtins.so", ":/cuda": "./libnvrtc"}.items():
        error = w.probe("nvrtc", DYNRTC_PATH="/cuda", LD_LIBRARY_PATH=path, cwd="/cwd")["nvrtc.error"]
        assert f"first on LD_LIBRARY_PATH, but the loader would find {found}" in error
    assert w.probe("compile", DYNRTC_PATH="/cuda", LD_LIBRARY_PATH=".", cwd="/cwd")["compile"] == "0"
    w.ldconfig("/cuda")
    assert w.probe("compile")["compile"] == "0"


def test_11_0_is_refused_once_10_2_holds_the_name(w):
    install(w, "/a", "10.2")
    install(w, "/b", "11.0")
    output = w.probe("compile path /b open nvrtc", LD_LIBRARY_PATH="/a")
    assert (output["compile"], output["nvrtc.status"]) == ("0", NOT_FOUND)


@cases({"nvrtc": ("nvrtc", "cuda-nvrtc-dev=12.4.127"), "nvfatbin": ("nvfatbin", "libnvfatbin-dev=12.4.127")})
def test_nvidias_link_stubs_are_passed_over(w, key, package):
    w.put("/stubs", conda_files(package, "targets/*/lib/stubs/*.so"))
    w.real("/cuda", "12.9")
    output = w.probe("pack candidates", LD_LIBRARY_PATH="/stubs:/cuda")
    assert output["pack"] == "0"
    assert output.candidates(key)[0]["rejected"].startswith("a link stub")
