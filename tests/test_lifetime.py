"""Long-lived processes, and processes that are short of memory."""

from harness import ALL, LINUX, PROGRAMS, cases, compile_c, fake_driver, needed, unsanitized

SYSTEMS = LINUX


def assert_flat(output):
    """Heap bytes, descriptors, free pthread keys and mappings."""
    _, before, after = output.rows("usage")
    assert after == before


def install(w):
    unsanitized("it replaces the heap that is measured")
    w.pip("/venv/lib/python3.11/site-packages", "12.9", ["nvrtc", "nvjitlink"])
    # With its per-thread cache, malloc counts some freed memory as in use.
    return {"VIRTUAL_ENV": "/venv", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}


def test_10000_toolkits_leave_nothing(w):
    assert_flat(w.run("lifetime", "toolkits", **install(w)))


def test_1000_plugin_unloads_leave_nothing(w):
    env = install(w)
    plugin = compile_c(w.host("/plugin.so"), "-shared", PROGRAMS / "lifetime.c")
    # A host without dynrtc, so that in a shared build libdynrtc.so is unloaded too.
    host = compile_c(w.host("/host"), PROGRAMS / "lifetime.c", "-DHOST_ONLY", dynrtc=False)
    assert not any("dynrtc" in name for name in needed(host))
    assert_flat(w.run(host, "plugins", f"/{plugin.name}", **env))


def test_configuring_and_failing_again_does_not_grow(w):
    assert_flat(w.run("lifetime", "failures", "/nowhere", **install(w)))


def test_a_handle_that_rejects_the_loaders_nvrtc_leaves_nothing(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    assert_flat(w.run("lifetime", "rejections", LD_LIBRARY_PATH="/cuda", **install(w)))


def test_a_forked_child_of_an_idle_parent_compiles(w):
    w.real("/cuda", "12.9")
    assert w.run("lifetime", "forks", DYNRTC_PATH="/cuda").err == ""


@cases({"usual_places": (), "given_path": ("/broken:/venv:~/cuda-12.4",)})
def test_any_single_allocation_may_fail(w, *path):
    unsanitized("the test replaces malloc")
    w.fake("/venv/lib/python3.11/site-packages/nvidia/cu14/lib", "14.0")
    w.write("/broken/libnvrtc.so.12", "text")
    w.fake("/usr/local/cuda-12.4/lib64", "12.4", ALL)
    w.fake("/usr/local/cuda-13.0/lib64", "13.0", ["nvrtc", "nvjitlink"])
    w.write("/usr/local/cuda-12.4/include/cuda.h", "#define CUDA_VERSION 12040\n")
    w.write("/usr/local/cuda-12.4/include/cuda_fp16.h", "")
    w.put("/driver", fake_driver(12060))
    w.ldconfig("/usr/local/cuda-13.0/lib64", "/driver")
    output = w.run("out_of_memory", *path, LD_LIBRARY_PATH="/broken:.", VIRTUAL_ENV="/venv", HOME="/usr/local")
    assert int(output["allocations"]) > 300
    assert "leaked" not in output.err


def test_any_single_allocation_may_fail_with_a_cache(w):
    unsanitized("the test replaces malloc")
    w.fake("/cuda/lib64", "12.4", ALL)
    w.write("/cuda/include/cuda.h", "#define CUDA_VERSION 12040\n")
    w.write("/cuda/include/cuda_fp16.h", "")
    assert int(w.run("out_of_memory", "/cuda", CACHE="/cache")["allocations"]) > 300
    assert len(list(w.host("/cache").glob("*/*"))) == 3


def test_any_single_allocation_may_fail_in_a_first_link_for(w):
    unsanitized("the test replaces malloc")
    w.fake("/usr/lib", "12.4", ["nvjitlink"])
    w.put("/usr/lib", fake_driver(12040))
    assert int(w.run("out_of_memory", "--link-for")["allocations"]) > 5
