/* A program written for NVIDIA's libraries alone, to be linked with them or with dynrtc. It runs the commands on its
 * command line, and fails if a call does. With -DSTEPS=1 it compiles, with 2 also links, and with 3 also packs; with 0
 * it only hosts plugins. With -DPLUGIN it is one. With -DDRIVER it also calls a mock driver. */
#include "support.h"

#include <nvFatbin.h>
#include <nvJitLink.h>
#include <nvrtc.h>

#ifdef _WIN32
#include <tlhelp32.h>
#else
#include <link.h>
#include <unistd.h>
#endif

#ifndef STEPS
#define STEPS 3
#endif

#if STEPS > 0
static void put_file(const char *path)
{
    fputs("file ", stdout);
    for (const unsigned char *c = (const unsigned char *)path; *c; c++)
        printf(*c == ' ' || *c == '%' ? "%%%02X" : "%c", *c);
    putchar('\n');
}

#ifdef _WIN32
static void put_nvidias_files(void)
{
    HANDLE modules = CreateToolhelp32Snapshot(TH32CS_SNAPMODULE, 0);
    MODULEENTRY32W module = {.dwSize = sizeof module};
    char path[4 * MAX_PATH];
    for (BOOL more = Module32FirstW(modules, &module); more; more = Module32NextW(modules, &module)) {
        CHECK(WideCharToMultiByte(CP_UTF8, 0, module.szExePath, -1, path, sizeof path, NULL, NULL));
        if (wcsncmp(module.szModule, L"nv", 2) == 0 && wcscmp(module.szModule, L"nvcuda.dll") != 0)
            put_file(path);
    }
    CloseHandle(modules);
}
#else
static int put_module(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    char *path = realpath(module->dlpi_name, NULL);
    if (path && strncmp(strrchr(path, '/'), "/libnv", 6) == 0)
        put_file(path);
    free(path);
    return 0;
}

static void put_nvidias_files(void)
{
    dl_iterate_phdr(put_module, NULL);
}
#endif

/* Lets any library be the first that the program calls. */
static void ask_version(const char *library)
{
    int major = 0, minor = 0;
    if (same(library, "nvrtc"))
        CHECK(nvrtcVersion(&major, &minor) == 0);
#if STEPS > 1
    if (same(library, "nvjitlink"))
        CHECK(nvJitLinkVersion((unsigned *)&major, (unsigned *)&minor) == 0);
#endif
#if STEPS > 2
    if (same(library, "nvfatbin"))
        CHECK(nvFatbinVersion((unsigned *)&major, (unsigned *)&minor) == 0);
#endif
    CHECK(major);
}

static void work(const char *arch)
{
    char target[32];
    snprintf(target, sizeof target, "-arch=sm_%s", arch);
    const char *const options[] = {target, "-dlto", "-rdc=true"};
    nvrtcProgram program = NULL;
    CHECK(nvrtcCreateProgram(&program, "__global__ void k(float *x) { *x *= 2; }", "k.cu", 0, NULL, NULL) == 0);
    CHECK(nvrtcCompileProgram(program, STEPS > 1 ? 3 : 1, options) == 0);
#if STEPS > 1
    static char code[1 << 16];
    size_t size = 0;
    const char *link_options[] = {target, "-lto"};
    nvJitLinkHandle linker = NULL;
    CHECK(nvrtcGetLTOIRSize(program, &size) == 0 && size <= sizeof code && nvrtcGetLTOIR(program, code) == 0);
    CHECK(nvJitLinkCreate(&linker, 2, link_options) == 0);
    CHECK(nvJitLinkAddData(linker, NVJITLINK_INPUT_LTOIR, code, size, "k") == 0 && nvJitLinkComplete(linker) == 0);
    CHECK(nvJitLinkGetLinkedCubinSize(linker, &size) == 0 && size <= sizeof code);
    CHECK(nvJitLinkGetLinkedCubin(linker, code) == 0 && nvJitLinkDestroy(&linker) == 0);
#endif
#if STEPS > 2
    nvFatbinHandle packer = NULL;
    CHECK(nvFatbinCreate(&packer, NULL, 0) == 0 && nvFatbinAddCubin(packer, code, size, arch, "k") == 0);
    CHECK(nvFatbinDestroy(&packer) == 0);
#endif
    CHECK(nvrtcDestroyProgram(&program) == 0);
    put_nvidias_files();
}
#endif

#ifdef DRIVER
int cuInit(unsigned flags);
int cuCtxGetCurrent(void **context);

/* The mock's context is an address in its own file. */
static void put_driver(bool initialise)
{
    void *context = NULL;
    Dl_info info;
    char path[4096];
    CHECK(!initialise || cuInit(0) == 0);
    CHECK(cuCtxGetCurrent(&context) == 0 && dladdr(context, &info) && realpath(info.dli_fname, path));
    printf("driver %s\n", path);
}
#endif

static any_function function_of(const char *file, const char *name)
{
    void *library = open_plugin(file);
    CHECK(library);
    return plugin_function(library, name);
}

TEST_EXPORT int probe(char **commands)
{
    for (; *commands; commands += 2) {
        const char *command = commands[0], *value = commands[1];
        CHECK(value);
        if (same(command, "plugin")) /* which runs the remaining commands */
            return ((int (*)(char **))function_of(value, "probe"))(commands + 2);
        if (same(command, "cuInit"))
            CHECK(((int (*)(unsigned))function_of(value, "cuInit"))(0) == 0);
#ifndef _WIN32
        else if (same(command, "unset"))
            CHECK(unsetenv(value) == 0);
        else if (same(command, "library_path"))
            CHECK(set_variable("LD_LIBRARY_PATH", value));
        else if (same(command, "chdir"))
            CHECK(chdir(value) == 0);
#else
        else if (same(command, "SetDllDirectory"))
            CHECK(SetDllDirectoryW(widen(value)));
#endif
#ifdef DRIVER
        else if (same(command, "driver"))
            put_driver(same(value, "cuInit"));
#endif
#if STEPS > 0
        else if (same(command, "version"))
            ask_version(value);
        else if (same(command, "sm"))
            work(value);
#endif
        else
            CHECK(same(command, "dlopen") && open_plugin(value));
    }
    return 0;
}

#ifndef PLUGIN
UTF8_MAIN(probe)
#endif
