"""The doctor does no harm, and error texts name only cures that their reader can apply."""

import collections
import contextlib
import dataclasses
import itertools
import json
import os
import re

from harness import CONFIG, CUDA_HEADERS, LINUX, PROGRAMS, SOURCE, Skip, cases, compile_c, unsanitized
from harness.fakes import RUNS_KERNELS, gpu_driver, running_driver, shared_library
from harness.gpu_machines import VARIABLES, Install, working_fake
from harness.switching import link_through, supply_core
from harness.world import NOBODY
from test_differential import seeds
from test_ranking import DROP_IN_JOBS, FAKE_RELEASES, HELPER_JOBS, programs_in, random_machine

SYSTEMS = LINUX


def report(w, *arguments, **options):
    return json.loads(w.run("dynrtc-doctor", "--json", *arguments, status=None, **options).out)


def follow(w, advice):
    """Does what pip and the reader would. Returns the variables to set."""
    for name, release in re.findall(r'"nvidia-([a-z-]+?)(?:-cu1\d)?==(\d+\.\d+)', advice):
        install = Install("venv", release)
        package = name.replace("-", "_")
        if name == "cuda-runtime":
            install.lay_out_headers(w, release)
        elif name != "cuda-cccl":
            key, folder = name.removeprefix("cuda-"), f"{install.folder(package)}/lib"
            for old in w.folder(folder).glob("*"):
                if old.name.lower().startswith(f"lib{key}"):
                    old.unlink()
            w.put(folder, working_fake(key, release))
    return dict(re.findall(r"set (DYNRTC_CUDA_VERSION)=(\S+)", advice))


def jobs_done(subject, programs, **env):
    done = set()
    for job, device in itertools.product(DROP_IN_JOBS + HELPER_JOBS, range(len(subject.gpus))):
        if dataclasses.replace(subject, job=job, device=device).run(programs.w, programs[subject.route], **env).is_done:
            done.add((job, device))
    return done


def test_on_random_machines(w):
    """Once the advice is followed, what worked still works, and the doctor has no more to advise."""
    programs, counts = programs_in(w), collections.Counter()
    for seed in seeds(150):
        subject = random_machine(seed, FAKE_RELEASES)
        subject.route = subject.route if subject.route.isdigit() else "none"
        with contextlib.redirect_stdout(None):
            subject.lay_out(w)
            program = f"/{programs[subject.route].relative_to(w.root)}"
            advice = report(w, program, **VARIABLES)["advice"] or ""
            if "pip install" not in advice:
                counts["nothing to install"] += 1
                continue
            before = jobs_done(subject, programs)
            env = follow(w, advice)
            after, again = jobs_done(subject, programs, **env), report(w, program, **VARIABLES, **env)["advice"]
        assert before <= after and "pip install" not in (again or ""), f"seed {seed}"
        counts["more jobs work" if before < after else "the same jobs work"] += 1
    print(counts)
    assert counts["more jobs work"] > len(seeds(150)) // 10


@cases({"the_driver_would_refuse_the_ptx": ("11.2", 11040, 80), "the_gpu_would_lose_its_target": ("10.2", 11080, 30)})
def test_it_advises_no_release_that_would_do_less(w, release, driver, gpu):
    w.fake("/cuda", release, targets=(gpu, 75))
    w.link("/cuda/libnvrtc-builtins.so", f"libnvrtc-builtins.so.{release}")  # as 10.2 opens them
    w.put("/usr/lib", running_driver(driver, gpu))
    data = report(w, LD_LIBRARY_PATH="/cuda")
    assert (data["libraries"]["NVRTC"]["version"], data["advice"]) == (release, None)


def test_a_program_that_compiles_only_through_the_helpers_needs_nvrtc(w):
    supply_core(w)
    w.put("/usr/lib", running_driver(13000, 90))
    link_through("cuda13", w.host("/app"), CUDA_HEADERS, SOURCE / "examples" / "any_gpu.c", "-lcuda", keys=())
    w.write("/driver.c", "int cuInit(unsigned); int main(void) { return cuInit(0); }")
    link_through("cuda13", w.host("/driver"), w.host("/driver.c"), "-lcuda", keys=())
    # From a shared build, a module gets all the helpers, whatever it calls.
    assert [w.run("dynrtc-doctor", name, status=None).status for name in ("/app", "/driver")] == (
        [3, 3] if CONFIG["core"] else [1, 0]
    )


def test_a_driver_that_runs_cubins_but_cannot_compile_ptx(w):
    w.real("/cuda", "12.9", ["nvrtc"])
    runs = RUNS_KERNELS.replace("{ return __builtin_strchr", "{ return *code == '/' ? 221 : __builtin_strchr")
    w.put("/usr/lib", gpu_driver(12090, 80, extra=f"\n#define LAUNCH 0\n#define WRONG 0\n{runs}"))
    data = report(w, DYNRTC_PATH="/cuda")
    assert (data["ok"], "PTX compiler" in data["warnings"][-1]) == (False, True)
    assert data["gpus"][0]["trial_detail"].startswith("a cubin ran, but PTX did not")


@cases(
    {
        "no_module": (100, "", {}, "modprobe nvidia"),
        "hidden": (100, "/proc/driver/nvidia", {"CUDA_VISIBLE_DEVICES": "7"}, "CUDA_VISIBLE_DEVICES"),
        "container": (100, "/proc/driver/nvidia", {}, "--gpus all"),
        "no_uvm": (999, "", {}, "nvidia-modprobe -u"),
        "suspend": (999, "/dev/nvidia-uvm", {}, "suspend"),
    }
)
def test_why_the_driver_does_not_start(w, status, present, env, cure):
    unsanitized("its runtime must be the first library")
    source = f"""#include <fcntl.h>
        #include <string.h>
        #include <sys/stat.h>
        int stat(const char *path, struct stat *status) {{
            if (!strncmp(path, "/proc/driver", 12) || !strncmp(path, "/dev/", 5))
                path = strcmp(path, "{present}") ? "/absent" : "/";
            return fstatat(AT_FDCWD, path, status, 0); }}"""
    preload = w.put("/preload", [shared_library("libdevices.so", source)])
    w.put("/usr/lib", [shared_library("libcuda.so.1", f"int cuInit(void) {{ return {status}; }}")])
    (warning,) = report(w, LD_PRELOAD=preload, **env)["warnings"]
    assert cure in warning and ("CUDA_VISIBLE_DEVICES" in warning) == bool(env)


def test_a_bare_name_is_found_on_path(w):
    supply_core(w)
    link_through("cuda12", w.host("/bin/app"), PROGRAMS / "job.c")
    assert report(w, "app", PATH="/nowhere::/bin")["program"]["path"] == "/bin/app"
    assert "does not exist" in w.run("dynrtc-doctor", "./app", status=2, PATH="/bin").err


@cases({"ordinary": False, "setuid": True})
def test_errors_about_the_machine_name_no_function_and_no_variable_that_is_ignored(w, is_setuid):
    unsanitized("its runtime refuses to be setuid")
    if is_setuid and os.getuid():
        raise Skip("only root can run a setuid program as another user")
    supply_core(w)
    compile_c(w.host("/app"), PROGRAMS / "probe.c").chmod(0o4755 if is_setuid else 0o755)
    script = "source {} for 0 for 61 for 80 option -dlto source {} build_for 80", "#include <cuda_fp16.h>", ""
    outputs = [w.probe(*script, program=w.host("/app"), user=NOBODY)]
    w.real("/usr/local/cuda/lib64", "13.5", ["nvrtc"])
    w.real("/usr/local/cuda/lib64", "12.9", ["nvjitlink"])
    outputs.append(w.probe(*script, program=w.host("/app"), user=NOBODY))
    logs = [log for output in outputs for log in output.all("for.log") + output.all("link.log") if log]
    assert len(logs) == 9
    for log in logs:
        assert not re.search(r"dynrtc-doctor|dynrtc_(?!options)", log)
        assert not is_setuid or not re.search(r"(set|to) [A-Z]+_[A-Z]+|pip install", log)
