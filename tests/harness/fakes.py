"""Stand-ins for NVIDIA's libraries, generated from the facts, for states that the real ones cannot give."""

import functools
import hashlib

from generator.signatures import declare, parameter_list

from .build import BUILD, COMPAT, CONFIG, FACTS, LIBRARY, WINDOWS, encoded, functions_of, once, sh

PRELUDE = """
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#define HOOK GetProcAddress(GetModuleHandleW(NULL), "test_hook")
#else
#include <dlfcn.h>
#define HOOK dlsym(RTLD_DEFAULT, "test_hook")
#endif
static int handles;
static int fails(const char *name) { return getenv("FAKE_FAIL") && !strcmp(getenv("FAKE_FAIL"), name); }
__attribute__((destructor)) static void count(void) { if (handles) fprintf(stderr, "leaked a handle\\n"); }
"""
DRIVER_NAME = "nvcuda.dll" if WINDOWS else "libcuda.so.1"
CALLS_HOOK = "__attribute__((constructor)) static void start(void) { ((void (*)(void))HOOK)(); }"
UNLOADABLE = (
    "BOOL WINAPI DllMain(HINSTANCE a, DWORD b, void *c) { return FALSE; }"
    if WINDOWS
    else "extern int no_such_symbol; int *needs_more = &no_such_symbol;"
)
SAYS_WHAT_IS_USED = """
#ifdef _WIN32
#define OPEN LoadLibraryA
#define SYMBOL GetProcAddress
#define used(address)
#else
#define OPEN(name) dlopen(name, RTLD_NOW)
#define SYMBOL dlsym
static void used(void *address) {
    Dl_info info;
    char path[4096];
    dladdr(address, &info);
    printf("used %s\\n", realpath(info.dli_fname, path));
}
#endif
"""


def shared_library(name, source, soname=None, flags=(), description=None):
    def make(path):
        path.with_name("source.c").write_text(source)
        inputs = [path.with_name("source.c"), *flags]
        if not WINDOWS:
            inputs += [f"-Wl,-soname,{soname or name}", "-Wl,--no-as-needed"]
        elif description:
            block = f'BLOCK "StringFileInfo" {{ BLOCK "040904b0" {{ VALUE "FileDescription", "{description}" }} }}'
            path.with_name("version.rc").write_text(f"1 VERSIONINFO {{ {block} }}\n")
            sh(CONFIG["windres"], path.with_name("version.rc"), path.with_name("version.o"))
            inputs += [path.with_name("version.o")]
        sh(CONFIG["cc"], "-shared", "-fPIC", "-w", f"-I{COMPAT}", *inputs, "-o", path)

    key = hashlib.sha256(repr((name, source, soname, flags, description)).encode()).hexdigest()[:16]
    return once(BUILD / "tests" / "fakes" / key / name, make)


def trace_line(name, values):
    return f'printf("{name}{" %llx" * len(values)}\\n"{"".join(f", (long long)(uintptr_t){v}" for v in values)});'


def working_body(function, major, minor, targets):
    """Enough behaviour for compile.h. The function that FAKE_FAIL names returns 6."""
    name, types, parameters = function["name"], function["types"], function["parameters"]
    if name.endswith("ErrorString"):
        return f'return "the fake {major}.{minor} answers";'
    if name.endswith("Version"):
        action = f"*major = {major}; *minor = {minor};"
    elif name.endswith("NumSupportedArchs"):
        action = f"*numArchs = {len(targets)};"
    elif name.endswith("SupportedArchs"):
        action = "".join(f"*supportedArchs++ = {arch};" for arch in targets)
    elif name.endswith(("CreateProgram", "Create")):
        action = f"*{parameters[0]} = (void *)&handles; handles++;"
    elif "Destroy" in name:
        action = "handles--;"
    elif "Get" in name or name.endswith("Size"):
        write = {"size_t *": "*{} = 8;", "char *": 'strcpy({}, "7 bytes");', "const char **": '*{} = "lowered";'}
        action = write.get(types[-1].replace("void", "char"), "").format(parameters[-1])
    else:
        action = ""
    return f'if (fails("{name}")) return 6; {action} return 0;'


def fake(key, release, *, only=None, tracing=False, extra="", targets=(75, 80), tells_minor=True, flags=(), first=None):
    """The library, then for NVRTC its builtins. A tracing one prints each call, and returns 100 + its index.

    `first` maps a function's name to the code that it starts with.
    """
    major, minor = map(int, release.split("."))
    library = LIBRARY[key]
    lines = [PRELUDE, f"#include <{library.header}>", extra]
    for index, function in enumerate(functions_of(key)):
        name = function["name"]
        if only is not None and name not in only:
            continue
        body = (first or {}).get(name, "") + working_body(function, major, minor, targets)
        if tracing:
            body = f"{trace_line(name, function['parameters'])} fflush(stdout);"
            body += f"return ({function['result']}){100 + index};"
        parameters = parameter_list(function["types"], function["parameters"])
        lines.append(f"{declare(function['result'], name)}{parameters} {{ {body} }}")
    tag = f"__nvrtc_builtins__{major}_{minor}_getArchBuiltins"
    if key == "nvjitlink" and tells_minor:
        lines.append(f"int __nvJitLinkCreate_{major}_{minor}(void) {{ return 99; }}")
    if key == "nvrtc" and tells_minor and not WINDOWS:
        lines.append(f"__attribute__((weak)) void {tag}(void); void (*reference)(void) = {tag};")

    if WINDOWS:
        name = f"{'nvrtc64' if key == 'nvrtc' else library.stem.removeprefix('lib')}_{major}0_0.dll"
    else:
        name = f"{library.stem}.so.{release if major < 11 else '11.2' if major == 11 else major}"
    description = f"NVIDIA NVRTC Library, Version {release}.1 " if key == "nvrtc" and tells_minor else None
    files = [shared_library(name, "\n".join(lines), flags=flags, description=description)]
    if key == "nvrtc":
        symbols = ["getArchBuiltins", *(f"{tag}{arch}" for arch in targets if tells_minor and not WINDOWS)]
        name = f"nvrtc-builtins64_{major}{minor}.dll" if WINDOWS else f"libnvrtc-builtins.so.{release}"
        files.append(shared_library(name, "".join(f"void {symbol}(void) {{}}\n" for symbol in symbols)))
    return files


@functools.cache
def strict_fake(key, release, search_path="RUNPATH"):
    """One that fails where NVIDIA's does, and prints `used PATH` for each file that does the work.

    NVRTC opens its builtins by bare name, and has $ORIGIN as its `search_path`: RUNPATH, RPATH or None. It and
    nvJitLink refuse a target that their release lacks, and nvJitLink refuses the code of a newer NVRTC.
    """
    targets = FACTS["releases"][release]["targets"]
    names = {function["name"]: function["parameters"] for function in functions_of(key)}
    has_target = f'strstr("{" ".join(f"-arch=sm_{arch} -arch=compute_{arch}" for arch in targets)}", options[0])'
    if key == "nvrtc":
        builtins = f"nvrtc-builtins64_{release.replace('.', '')}.dll" if WINDOWS else f"libnvrtc-builtins.so.{release}"
        first = {
            "nvrtcCompileProgram": f"""void *builtins = OPEN("{builtins}");
                if (!builtins) return 7;
                if (numOptions && !{has_target}) return 5;
                used(&handles); used(SYMBOL(builtins, "getArchBuiltins"));""",
            "nvrtcGetLTOIR": f'strcpy({names["nvrtcGetLTOIR"][-1]}, "{encoded(release)}"); return 0;',
        }
    elif key == "nvjitlink":
        first = {
            "nvJitLinkCreate": f"if (!{has_target}) return 17;",
            "nvJitLinkAddData": f"if (atoi(data) > {encoded(release)}) return 4; used(&handles);",
        }
    else:
        first = {"nvFatbinCreate": "used(&handles);"}
    flags = [] if WINDOWS else ["-Wl,--default-symver"]
    if key == "nvrtc" and search_path and not WINDOWS:
        flags += [f"-Wl,--{'enable' if search_path == 'RUNPATH' else 'disable'}-new-dtags,-rpath,$ORIGIN"]
    return fake(key, release, extra=SAYS_WHAT_IS_USED, targets=targets, flags=flags, first=first)


def gpu_driver(version, *gpus, extra=""):
    """A driver with GPUs of these architectures. As the real one, it tells nothing of them before cuInit."""
    source = f"""static const int gpus[] = {{{"".join(f"{gpu}, " for gpu in gpus)}0}};
        static int started, current = -1;
        {extra}
        int cuDriverGetVersion(int *version) {{ *version = {version}; return 0; }}
        int cuInit(unsigned flags) {{ started = 1; return 0; }}
        int cuDeviceGetCount(int *count) {{ if (started) *count = {len(gpus)}; return started ? 0 : 3; }}
        int cuDeviceGet(int *device, int index) {{ *device = index; return started ? 0 : 3; }}
        int cuDeviceGetAttribute(int *value, int attribute, int device) {{
            if (started && device >= {len(gpus)}) return 101;
            if (started) *value = attribute == 75 ? gpus[device] / 10 : attribute == 76 ? gpus[device] % 10 : 0;
            return started ? 0 : 3; }}
        int cuDevicePrimaryCtxRetain(long long *context, int device) {{ *context = device + 1; return 0; }}
        int cuCtxSetCurrent(long long context) {{ current = context - 1; return 0; }}
        int cuCtxGetCurrent(long long *context) {{ *context = current + 1; return 0; }}
        int cuCtxGetDevice(int *device) {{ *device = current; return !started ? 3 : current < 0 ? 201 : 0; }}
        int cuGetErrorName(int error, const char **name) {{ *name = error > 999 ? 0 : "FAKE_NAME"; return !*name; }}
        int cuGetErrorString(int error, const char **text) {{ return cuGetErrorName(error, text); }}
        int cuGetExportTable(void) {{ return 1; }}"""
    return [shared_library(DRIVER_NAME, source, flags=() if WINDOWS else ("-Wl,-Bsymbolic",))]


# It takes a cubin, PTX or a fake's output, and then does what the doctor's kernel does.
RUNS_KERNELS = """
    int cuDeviceGetName(char *name, int size, int device) { __builtin_strcpy(name, "Fake \\"GPU\\""); return 0; }
    int cuModuleLoadData(void **module, const char *code) { return __builtin_strchr("\\177/7", *code) ? 0 : 200; }
    int cuModuleGetFunction(void) { return 0; }
    int cuMemAlloc_v2(void) { return 0; }
    int cuLaunchKernel(void) { return LAUNCH; }
    int cuMemcpyDtoH_v2(int *to, long long from, unsigned long size) {
        for (int i = 0; i < size / sizeof *to; i++) to[i] = i * i + WRONG;
        return 0; }
"""


@functools.cache
def running_driver(version, *gpus, launch=0, wrong=0):
    return gpu_driver(version, *gpus, extra=f"\n#define LAUNCH {launch}\n#define WRONG {wrong}\n{RUNS_KERNELS}")


def fake_driver(version):
    """It says on stderr when it is asked, or initialised."""
    source = f"""#include <stdio.h>
        int cuDriverGetVersion(int *version) {{ fputs("[driver asked]", stderr); *version = {version}; return 0; }}
        int cuInit(unsigned flags) {{ fputs("[cuInit]", stderr); return 100; }}
        int cuGetExportTable(void) {{ return 1; }}"""
    return [shared_library(DRIVER_NAME, source)]
