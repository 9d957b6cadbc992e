"""dynrtc_include_dirs."""

from harness import EVERYWHERE, LIB, LINUX, POSIX, WINDOWS, cases, header_wheels, on

SYSTEMS = EVERYWHERE


def add_real_headers(w, folder, major):
    for wheel in header_wheels(major):
        for include in wheel.glob("nvidia/*/include"):
            w.tree(folder, include)


def add_headers(w, folder, version):
    w.write(f"{folder}/cuda.h", f"/* text */\n#define CUDA_VERSION {version}\n")
    w.write(f"{folder}/cuda_fp16.h", "")


@cases({"12": ("12.9", 12, ["include"]), "13": ("13.5", 13, ["include", "include/cccl"])})
def test_kernels_compile_on_a_toolkit(w, release, major, folders):
    w.real(f"/cuda/{'bin/x64' if WINDOWS and major == 13 else LIB}", release, ["nvrtc"])
    add_real_headers(w, "/cuda/include", major)
    output = w.probe("includes headers", CUDA_PATH=w.path("/cuda"))
    assert output.all("include") == [w.path(f"/cuda/{folder}") for folder in folders]
    assert output["compile"] == "0"


@cases(
    {
        "12": ("12.9", 12, ["cuda_runtime/include", "cuda_cccl/include"]),
        "13": ("13.5", 13, ["cu13/include", "cu13/include/cccl"]),
    }
)
def test_kernels_compile_on_wheels(w, release, major, folders):
    w.pip("/site", release, ["nvrtc"])
    for wheel in header_wheels(12) + header_wheels(13):
        w.tree("/site", wheel)
    output = w.probe("includes headers", DYNRTC_PATH=w.path("/site"))
    assert output.all("include") == [w.path(f"/site/nvidia/{folder}") for folder in folders]
    assert output["compile"] == "0"


@on(LINUX)
@cases(
    {
        "distribution": ("/usr/lib/x86_64-linux-gnu", "/usr/include", 12040, True),
        "conda": ("/env/targets/x86_64-linux/lib", "/env/targets/x86_64-linux/include", 12040, True),
        "wheels_of_mixed_minors": ("/site/nvidia/cuda_nvrtc/lib", "/site/nvidia/cuda_runtime/include", 12090, True),
        "wheels_of_another_major": ("/site/nvidia/cuda_nvrtc/lib", "/site/nvidia/cuda_runtime/include", 11080, False),
        "shared_prefix_of_another_minor": ("/usr/lib64", "/usr/include", 12010, True),
        "shared_prefix_of_another_major": ("/usr/lib64", "/usr/include", 11080, False),
        "another_toolkit_of_the_same_release": ("/app/lib", "/usr/local/cuda/include", 12040, False),
        "bare_folder": ("/app/plugins", "/app/include", 12040, False),
    }
)
def test_only_its_own_installs_headers(w, libraries, headers, version, is_own):
    w.fake(libraries, "12.4")
    add_headers(w, headers, version)
    output = w.probe("nvrtc includes", DYNRTC_PATH=libraries, CUDA_HOME="/usr/local/cuda")
    assert output["nvrtc.version"] == "12040"
    assert output.all("include") == [headers] * is_own


@on(POSIX)
@cases({"behind_the_link": "/true", "beside_the_link": "/joined"})
def test_through_a_link(w, expected):
    w.link("/joined/lib/libnvrtc.so.12", w.fake("/true/lib", "12.4"))
    add_headers(w, "/joined/include", 12040)
    add_headers(w, f"{expected}/include", 12040)
    assert w.probe("includes", CUDA_PATH="/joined").all("include") == [f"{expected}/include"]
