"""The recipes of docs/replacing.md, as they are printed."""

import re
import sys

from harness import LINUX, SOURCE, compile_c, header_wheels, plain_build, sh, single_files
from harness.fakes import gpu_driver
from test_cmake_switch import NEWEST_CMAKE, cmake_from_pypi

SYSTEMS = LINUX
REQUIRED = "".join(f"int {name}(void) {{ return 0; }}" for name in ("cuCtxCreate_v2", "cuEventElapsedTime"))
BATCHES = "int cuMemcpyBatchAsync_v2(void) { return 0; }"


def recipes(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (SOURCE / "docs" / "replacing.md").read_text())


def test_the_recipe(w):
    w.write("/project/app.c", recipes("c")[0])
    w.write("/project/CMakeLists.txt", recipes("cmake")[0])
    w.link("/project/dynrtc", SOURCE)
    sh(cmake_from_pypi(NEWEST_CMAKE), "-S", w.host("/project"), "-B", w.host("/build"))
    sh(cmake_from_pypi(NEWEST_CMAKE), "--build", w.host("/build"), "--target", "app", "--parallel", 2)

    def run(driver, **env):
        if driver:
            w.put("/driver", driver)
        return w.run(w.host("/build/app"), LD_LIBRARY_PATH="/driver", **env).out

    assert run(None).startswith("Using the CPU: No CUDA driver was found")
    assert run(gpu_driver(12010, 80, extra=REQUIRED)) == "Using the CPU: the driver is older than CUDA 12.2\n"
    assert run(gpu_driver(12020, 80)) == "Using the CPU: the driver lacks a required function\n"
    assert run(gpu_driver(12020, 80, extra=REQUIRED)).startswith("Using the CPU: No usable NVRTC")

    # An old conda environment comes first, but cannot target this GPU. NVRTC 13 is too new for the older driver.
    w.real("/conda/lib", "12.1", ["nvrtc"])
    for release in ("12.9", "13.5"):
        w.pip(f"/venv{release}/lib/python3.11/site-packages", release, ["nvrtc"])
        for folder in header_wheels(int(release[:2])):
            w.tree(f"/venv{release}/lib/python3.11/site-packages", folder)
    env = {"CONDA_PREFIX": "/conda", "VIRTUAL_ENV": "/venv13.5", "CUDA_HOME": "/venv12.9"}
    assert run(gpu_driver(12090, 120, extra=REQUIRED), **env) == "Using NVRTC 12090, without batches\n"
    assert run(gpu_driver(13050, 110, extra=REQUIRED + BATCHES), **env) == "Using NVRTC 13050, with batches\n"


def test_nm_shows_the_form_that_cuda_version_binds(w):
    w.write("/app.c", "#include <cuda.h>\nint main(void) { return cuDeviceGetUuid(0, 0) + cuDeviceGetUuid_v2(0, 0); }")
    sh("cc", "-c", "-DCUDA_VERSION=12020", f"-I{SOURCE}/include/dynrtc/cuda13", "app.c", cwd=w.root)
    assert re.findall(r"cu\w+", sh("nm", "-u", "app.o", cwd=w.root)) == ["cuDeviceGetUuid", "cuDeviceGetUuid_v2"]


def test_a_driver_that_the_program_opened_comes_first(w):
    w.put("/usual", gpu_driver(12090))
    w.put("/chosen", gpu_driver(13000))
    assert w.probe("dlopen /chosen/libcuda.so.1 driver", LD_LIBRARY_PATH="/usual")["driver"] == "13000"


def test_the_recipe_for_a_library(w):
    """The program asks for nothing, and the linker takes only what it needs from the archive."""
    for file in (SOURCE / "thin").iterdir():
        w.add(f"/{file.name}", file)
    sh("sh", "-ec", recipes("sh")[0], cwd=w.root)
    w.write(
        "/app.c",
        """#include <dlfcn.h>
        #include <stdio.h>
        int cuInit(unsigned);
        int main(void) {
            printf("%d", cuInit(0));
            printf(" %d", dlsym(dlopen(NULL, RTLD_LAZY), "cuInit") != NULL);
        }""",
    )
    app = compile_c(w.host("/app"), w.host("/app.c"), w.host("/libcuda_sys.a"), dynrtc=False)
    assert w.run(app).out == "100 0"
    w.put("/driver", gpu_driver(12090))
    assert w.run(app, LD_LIBRARY_PATH="/driver").out == "0 0"


def test_the_recipe_for_the_finder_alone(w):
    w.write("/app.c", recipes("c")[1])
    app = compile_c(w.host("/app"), "-DDYNRTC_NO_WRAPPERS", w.host("/app.c"), single_files() / "dynrtc.c", dynrtc=False)
    assert w.run(app).out == ""
    w.fake("/cuda", "12.9")
    assert w.run(app, DYNRTC_PATH="/cuda").out == "NVRTC 12.9\n"


def test_the_recipe_for_python(w):
    w.fake("/cuda", "12.9")
    for folder, expected in (("/cuda", "NVRTC 12.9\n"), ("/nowhere", "")):
        env = {"LD_LIBRARY_PATH": plain_build("shared") / "src", "DYNRTC_PATH": w.host(folder)}
        assert sh(sys.executable, "-c", recipes("python")[0], env=env) == expected
