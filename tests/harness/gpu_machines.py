"""Machines with a driver, GPUs and several installs of CUDA, on which programs/gpu_job.c runs."""

import functools
import shutil
from dataclasses import dataclass, field

from .build import CUDA_ARCHIVE, FACTS, PROGRAMS, compile_c, encoded, header_wheels, libraries_of, real_files
from .fakes import fake, gpu_driver
from .switching import compile_thin, link_through, supply_core

TARGETS = {"11.2": FACTS["releases"]["11.7"]["targets"][:-1]} | {k: v["targets"] for k, v in FACTS["releases"].items()}
SITE = "lib/python3.11/site-packages"
# In search order. The loader finds only the first two.
PLACES = ("path", "second_path", "venv", "conda", "cuda_home", "toolkit", "other_toolkit", "pip")
ROOTS = {"toolkit": "/usr/local/cuda-a", "other_toolkit": "/usr/local/cuda-b", "pip": "/m/home/.local"}
VARIABLES = {
    "LD_LIBRARY_PATH": "/m/driver:/m/path/lib64:/m/second_path/lib64",
    "VIRTUAL_ENV": "/m/venv",
    "CONDA_PREFIX": "/m/conda",
    "CUDA_HOME": "/m/cuda_home",
    "HOME": "/m/home",
}


def number(release):
    return int(encoded(release))


@functools.cache
def working_fake(key, release):
    """It refuses what the real one does: a target that it lacks, LTO-IR that is newer or of CUDA 11, and a header that
    is missing. Of the real mixes of NVRTC and another minor's headers some fail; here, those five minors apart."""
    version, targets = number(release), TARGETS[release]
    names = " ".join(f"-arch=sm_{arch} -arch=compute_{arch}" for arch in targets)
    check_target = f"""for (int i = 0; i < numOptions; i++) {{ char word[64]; snprintf(word, 64, "%s ", options[i]);
        if (!strncmp(word, "-arch", 5) && !strstr("{names} ", word)) return 5; }}"""
    first = {
        "nvJitLinkCreate": check_target,
        "nvJitLinkAddData": f"if (atoi(data) > {version} || atoi(data) < 12000) return 4;",
        "nvrtcCreateProgram": 'includes = strstr(src, "#include") != 0;',
        "nvrtcGetLTOIR": f'strcpy(LTOIR, "{version}"); return 0;',
        "nvrtcCompileProgram": f"""{check_target}
            int headers = 0;
            for (int i = 0; i < numOptions; i++) {{
                char path[4096];
                snprintf(path, sizeof path, "%s/cuda.h", options[i] + 2);
                FILE *file = headers || strncmp(options[i], "-I", 2) ? 0 : fopen(path, "r");
                if (file) fscanf(file, "#define CUDA_VERSION %d", &headers), fclose(file);
                if ({version} < 11040 && !strcmp(options[i], "-dlto")) return 5; }}
            if (includes && abs(headers - {version}) >= 50) return 6;""",
    }
    # As the real one, 11.2 does not tell its targets in its builtins.
    library, *builtins = fake(key, release, targets=targets, extra="static int includes;", first=first)
    return [library, *(fake(key, release, targets=())[1:] if release == "11.2" else builtins)]


@dataclass
class Install:
    place: str
    release: str
    has_linker: bool = False
    headers: str = ""  # their release, if it has any

    @property
    def root(self):
        return ROOTS.get(self.place, f"/m/{self.place}")

    @property
    def is_wheels(self):
        return self.place in ("venv", "pip")

    def folder(self, package):
        if not self.is_wheels:
            return self.root
        return f"{self.root}/{SITE}/nvidia/{'cu13' if self.release >= '13' else package}"

    def lay_out(self, w, is_real):
        lib = "lib" if self.is_wheels or self.place == "conda" else "lib64"
        for key, package in (("nvrtc", "cuda_nvrtc"), ("nvjitlink", "nvjitlink"))[: 1 + self.has_linker]:
            files = real_files(self.release, key) if is_real else working_fake(key, self.release)
            w.put(f"{self.folder(package)}/{lib}", files)
        include = f"{self.folder('cuda_runtime')}/include"
        if self.headers and is_real:
            for folder in (
                each for wheel in header_wheels(int(self.headers[:2])) for each in wheel.glob("*/*/include")
            ):
                w.tree(include, folder)
        elif self.headers:
            self.lay_out_headers(w, self.headers)

    def lay_out_headers(self, w, release):
        include = f"{self.folder('cuda_runtime')}/include"
        w.write(f"{include}/cuda.h", f"#define CUDA_VERSION {number(release)}\n")
        for name in ("cuda_fp16.h", "cuda/std/type_traits"):
            w.write(f"{include}/{name}", "")


@dataclass
class Result:
    is_done: bool
    release: int  # of the NVRTC that was loaded, or 0
    path: str


class Programs:
    """gpu_job.c by its route: `none`, `handle`, a major such as `12`, `thin`, or the thin edition of one major."""

    def __init__(self, w):
        self.w = w
        supply_core(w)

    @functools.cache  # noqa: B019
    def __getitem__(self, route):
        output, source = self.w.host(f"/programs/{route}"), PROGRAMS / "gpu_job.c"
        if route == "thin":
            return compile_c(output, "-DTHIN", source, thin=True)
        if route.startswith("thin"):
            thin = compile_thin(output.with_suffix(".o"), route[4:], driver=True)
            return compile_c(output, "-DTHIN", source, thin, dynrtc=False)
        if route.isdigit():
            return link_through(f"cuda{route}", output, source, "-lcuda")
        return compile_c(output, source, CUDA_ARCHIVE)


@dataclass
class GpuMachine:
    driver: str
    gpus: list
    installs: list
    job: str
    route: str = "none"
    device: int = 0
    is_real: bool = field(default=False, repr=False)

    def lay_out(self, w):
        for folder in ("/m", "/usr/local"):
            shutil.rmtree(w.host(folder), ignore_errors=True)
        w.put("/m/driver", gpu_driver(number(self.driver), *self.gpus))
        for install in self.installs:
            assert not install.has_linker or "nvjitlink" in libraries_of(install.release)
            install.lay_out(w, self.is_real)

    def loads(self, kind, arch, maker):
        """As a driver judges code: PTX up to its own release, and cubins up to its own major."""
        gpu, driver = self.gpus[self.device], number(self.driver)
        if kind == "ptx":
            return arch <= gpu and maker <= driver
        return arch <= gpu and arch // 10 == gpu // 10 and maker // 1000 <= driver // 1000

    def run(self, w, program, *more, **env):
        device = self.gpus[self.device] if self.job == "for_named" else self.device
        output = w.run(program, self.job, device, *more, **VARIABLES, **env)
        is_done = any(self.loads(kind, int(arch), int(maker)) for kind, arch, maker in output.rows("code"))
        release, path = output.rows("nvrtc")[0]
        return Result(is_done, int(release), path)

    def by_default(self, programs):
        return self.run(programs.w, programs[self.route], *["handle"] * (self.route == "handle"))

    def releases_that_work(self, programs):
        """Each is forced in turn, so the ranking has no part in it. The thin edition can only be given a major."""
        if self.route == "thin":
            results = [self.run(programs.w, programs[f"thin{major}"]) for major in (11, 12, 13)]
        else:
            results = [self.run(programs.w, programs["none"], number(each.release)) for each in self.installs]
        return {result.release for result in results if result.is_done}
