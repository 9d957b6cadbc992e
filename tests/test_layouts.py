"""Each kind of Linux install, with NVIDIA's real libraries, as shipped and without their RPATH.

A load alone does not prove that NVRTC can open its builtins, so each case also compiles. A link and a fatbin open no
further file, so only the cases that mix releases make them.
"""

from pathlib import Path

from harness import (
    ALL,
    CONFIG,
    LINUX,
    PROGRAMS,
    SANITIZED,
    cases,
    compile_c,
    encoded,
    on,
    real_files,
)
from harness.world import TRIPLET

SYSTEMS = LINUX
SITE = "lib/python3.11/site-packages"
HPC = f"/opt/nvidia/hpc_sdk/Linux_{CONFIG['platform']}/25.7"


def check(w, folder, place, release="12.9", script="", steps=("compile",), **options):
    """All three come from below the folder."""
    output = w.probe(f"{script} {steps[-1]} nvrtc nvjitlink nvfatbin candidates", **options)
    assert ({output[step] for step in steps}, output.err) == ({"0"}, "")
    assert output["nvrtc.version"] == encoded(release)
    for key in ALL:
        assert output[f"{key}.path"].startswith(folder)
        assert [each["place"] for each in output.candidates(key) if each["chosen"] == "1"] == [place]
    return output


def both_ways(table):
    return cases(
        {
            f"{name}{'' if rpath else '.no_rpath'}": (rpath, *row)
            for name, row in table.items()
            for rpath in (True, False)
        }
    )


def test_the_world_has_no_cuda_of_its_own(w):
    output = w.probe("candidates nvrtc driver")
    assert (output.rows("candidate"), output["nvrtc.path"], output["driver"]) == ([], "", "0")


@both_ways(
    {
        "library_path": ("/a/b", "LD_LIBRARY_PATH", "/none:/a/b/"),
        "library_path_with_semicolons": ("/a/b", "LD_LIBRARY_PATH", "/none;/a/b;/other"),
        "cuda_path": ("/cuda/lib64", "CUDA_PATH", "/cuda"),
        "cuda_home_targets": ("/cuda/targets/x86_64-linux/lib", "CUDA_HOME", "/cuda/"),
        "cuda_home_is_the_library_folder": ("/cuda/lib64", "CUDA_HOME", "/cuda/lib64"),
        "cuda_home_is_usr": (f"/sysroot/usr/lib/{TRIPLET}", "CUDA_HOME", "/sysroot/usr"),
        "cuda_home_is_the_hpc_sdk": ("/sdk/25.7/cuda/12.9/lib64", "CUDA_HOME", "/sdk/25.7"),
        "conda_cudatoolkit": ("/env/lib", "CONDA_PREFIX", "/env"),
        "path_is_a_folder": ("/x", "DYNRTC_PATH", "/x"),
        "path_is_a_prefix": ("/x/lib64", "DYNRTC_PATH", "/x"),
        "odd_letters": ("/cüda 12 %s%n/日本語/lib64", "DYNRTC_PATH", "/cüda 12 %s%n/日本語"),
        "wildcards_in_a_name": ("/c*#|da/lib64", "CUDA_HOME", "/c*#|da"),
    }
)
def test_named_by_a_variable(w, rpath, folder, variable, value):
    w.real(folder, "12.9", rpath=rpath)
    check(w, folder, variable, **{variable: value})


@both_ways(
    {
        "usr_local_cuda": ("/usr/local/cuda/lib64",),
        "usr_local_versioned": ("/usr/local/cuda-12.9/targets/x86_64-linux/lib",),
        "multiarch": (f"/usr/lib/{TRIPLET}",),
        "usr_lib64": ("/usr/lib64",),
        "opt_cuda": ("/opt/cuda/lib64",),
        "hpc_sdk": (f"{HPC}/cuda/12.9/lib64",),
    }
)
def test_in_a_standard_folder(w, rpath, folder):
    w.real(folder, "12.9", rpath=rpath)
    check(w, folder, "system")


@on(("arm",))
@cases({"sbsa": ("sbsa", "13.5"), "tegra": ("aarch64", "12.9")})
def test_arm_toolkit_beside_an_x86_one(w, target, release):
    w.real(f"/usr/local/cuda/targets/{target}-linux/lib", release)
    w.put("/usr/local/cuda/targets/x86_64-linux/lib", real_files("12.9", "nvrtc", "x86_64"))
    output = check(
        w, f"/usr/local/cuda/targets/{target}-linux/lib", "system", release, steps=("compile", "link", "pack")
    )
    rejected = [each["rejected"] for each in output.candidates("nvrtc") if "x86_64" in each["path"]]
    assert rejected == ["built for another machine (x86-64)"]


@both_ways({"new": ("new",), "compat": ("compat",)})
def test_in_the_loaders_cache(w, rpath, format):
    w.real("/somewhere/else", "12.9", rpath=rpath)
    w.ldconfig("/somewhere/else", format=format)
    check(w, "/somewhere/else", "system")


@both_ways({"linked": ()})
def test_beside_an_nvcc_on_path(w, rpath):
    w.real("/tools/cuda/lib64", "12.9", rpath=rpath)
    w.write("/tools/cuda/bin/nvcc", "")
    w.link("/home/bin/nvcc", "/tools/cuda/bin/nvcc")
    check(w, "/tools/cuda/lib64", "system", PATH="/bin::/home/bin")


@both_ways({"with_links": ()})
def test_conda(w, rpath):
    w.real("/env/targets/x86_64-linux/lib", "12.9", rpath=rpath)
    for file in w.host("/env/targets/x86_64-linux/lib").iterdir():
        w.link(f"/env/lib/{file.name}", f"../targets/x86_64-linux/lib/{file.name}")
    check(w, "/env/", "CONDA_PREFIX", CONDA_PREFIX="/env")


@both_ways({"joined": ()})
def test_nix(w, rpath):
    """The joined prefix lacks the builtins, which lie beside the link's target."""
    for key in ALL:
        target = w.real(f"/nix/store/{key}/lib", "12.9", [key], rpath)
        w.link(f"/nix/store/joined/lib/{Path(target).name}", target)
    check(w, "/nix/store/joined/lib", "CUDA_PATH", CUDA_PATH="/nix/store/joined")


@both_ways({"hashed": ("-672ee683.so.12", ""), "full_version_only": (".so.12.9.86", ".86"), "unversioned": (".so", "")})
def test_renamed_files(w, rpath, ending, builtins_ending):
    w.real("/bundle", "12.9", rpath=rpath)
    for file in list(w.host("/bundle").iterdir()):
        file.rename(f"{file}{builtins_ending}" if "builtins" in file.name else str(file).replace(".so.12", ending))
    check(w, "/bundle", "LD_LIBRARY_PATH", LD_LIBRARY_PATH="/bundle")


@both_ways({"any_name": ()})
def test_path_is_a_file(w, rpath):
    w.host(w.real("/x", "12.9", rpath=rpath)).rename(w.host("/x/compiler"))
    w.real("/x", "13.5", ["nvrtc"])
    assert check(w, "/x", "DYNRTC_PATH", DYNRTC_PATH="/x/compiler")["nvrtc.path"] == "/x/compiler"


@both_ways({"loader_folder": ({"LD_LIBRARY_PATH": "/apart"},), "cache": ({},)})
def test_builtins_apart_from_nvrtc(w, rpath, env):
    w.real("/cuda", "12.9", rpath=rpath)
    w.host("/cuda/libnvrtc-builtins.so.12.9").rename(w.new_file("/apart/libnvrtc-builtins.so.12.9"))
    if not env:
        w.ldconfig("/apart")
    check(w, "/cuda", "DYNRTC_PATH", DYNRTC_PATH="/cuda", **env)


@both_ways(
    {
        f"{name}.{release}": (release, *row)
        for release in ("12.9", "13.5")
        for name, row in {
            "venv": (f"/venv/{SITE}", "VIRTUAL_ENV", "/venv"),
            "venv_lib64": ("/venv/lib64/python3.13t/site-packages", "VIRTUAL_ENV", "/venv"),
            "conda": (f"/env/{SITE}", "CONDA_PREFIX", "/env"),
            "path_is_a_venv": (f"/venv/{SITE}", "DYNRTC_PATH", "/venv"),
            "path_is_site_packages": ("/target", "DYNRTC_PATH", "/target"),
            "path_is_the_nvidia_folder": ("/target", "DYNRTC_PATH", "/target/nvidia"),
        }.items()
    }
)
def test_wheels(w, rpath, release, site, variable, value):
    w.pip(site, release, rpath=rpath)
    check(w, f"{site}/nvidia/", variable, release, **{variable: value})


@on(("arm",))
def test_wheels_on_arm(w):
    w.pip(f"/venv/{SITE}", "13.5")
    check(w, "/venv", "VIRTUAL_ENV", "13.5", VIRTUAL_ENV="/venv")


@both_ways(
    {
        "loader_path": ("LD_LIBRARY_PATH", "cuda_nvrtc/lib"),
        "path": ("DYNRTC_PATH", "cuda_nvrtc/lib"),
        "path_to_the_linker": ("DYNRTC_PATH", "nvjitlink/lib/libnvJitLink.so.12"),
    }
)
def test_one_wheel_leads_to_the_others(w, rpath, variable, tail):
    w.pip("/site", "12.9", rpath=rpath)
    w.pip("/site", "13.5")
    output = check(w, "/site/nvidia/", variable, **{variable: f"/site/nvidia/{tail}"})
    assert output["nvjitlink.version"] == "12090"


@both_ways(
    {
        f"{name}.{how}": (how, *row)
        for how in ("venv", "module")
        for name, row in {"11": ("11.8", None), "12_mixed": ("12.1", "12.9"), "13": ("13.5", "13.5")}.items()
    }
)
def test_wheels_of_each_major(w, rpath, how, release, others):
    w.pip(f"/venv/{SITE}", release, ["nvrtc"], rpath)
    if others:
        w.pip(f"/venv/{SITE}", others, ["nvjitlink", "nvfatbin"])
    w.real("/usr/local/cuda/lib64", "12.9", ["nvrtc"])
    script, options, place = "", {"VIRTUAL_ENV": "/venv"}, "VIRTUAL_ENV"
    if how == "module":
        script, options, place = w.plugin(f"/venv/{SITE}/package/deep"), {"program": "host"}, "caller"
    if others:
        output = check(w, "/venv", place, release, script, ("compile", "link", "pack"), **options)
        assert output["nvjitlink.version"] == encoded(others)
    else:
        output = w.probe(f"{script} compile nvrtc", **options)
        assert (output["compile"], output["nvrtc.version"]) == ("0", "11080")


def test_a_module_that_was_loaded_by_a_relative_path(w):
    w.pip(f"/venv/{SITE}", "12.9")
    w.plugin(f"/venv/{SITE}/package")
    check(w, "/venv", "caller", script="package/ext.so chdir /tmp", program="host", cwd=f"/venv/{SITE}")


@both_ways({"rpath": ("--disable-new-dtags", "RPATH"), "runpath": ("--enable-new-dtags", "RUNPATH")})
def test_shipped_beside_the_program(w, rpath, tags, place):
    w.real("/app/lib", "12.9", rpath=rpath)
    program = compile_c(w.host("/app/bin/probe"), PROGRAMS / "probe.c", f"-Wl,{tags},-rpath,${{ORIGIN}}/../lib")
    check(w, "/app/", place, program=program)
    if not SANITIZED:  # the leak check cannot tell the program from the loader then
        check(w, "/app/", place, script="/app/bin/probe", program="/lib64/ld-linux-x86-64.so.2")


@both_ways({"loaded_by_the_host": ()})
def test_already_in_the_process(w, rpath):
    w.pip("/site", "12.9", rpath=rpath)
    w.real("/usr/local/cuda/lib64", "13.5")
    check(w, "/site", "process", script="dlopen /site/nvidia/cuda_nvrtc/lib/libnvrtc.so.12")
