/* Compiles with LTO, and runs the result on the GPU as PTX, as a cubin and as a fatbin. It links nothing of NVIDIA's:
 * dynrtc brings the compilers, and the driver is opened at run time. */
#include <dynrtc/compile.h>

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define OPEN_DRIVER() LoadLibraryExW(L"nvcuda.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32)
#define LOOK_UP GetProcAddress
#else
#include <dlfcn.h>
#define OPEN_DRIVER() dlopen("libcuda.so.1", RTLD_NOW)
#define LOOK_UP dlsym
#endif

#define EXIT_SKIPPED 77
#define COUNT 256

typedef unsigned long long device_pointer;

static struct {
    int (*cuInit)(unsigned flags);
    int (*cuDeviceGet)(int *device, int ordinal);
    int (*cuDeviceGetAttribute)(int *value, int attribute, int device);
    int (*cuDevicePrimaryCtxRetain)(void **context, int device);
    int (*cuCtxSetCurrent)(void *context);
    int (*cuModuleLoadData)(void **module, const void *image);
    int (*cuModuleGetFunction)(void **function, void *module, const char *name);
    int (*cuModuleUnload)(void *module);
    int (*cuMemAlloc_v2)(device_pointer *pointer, size_t size);
    int (*cuMemFree_v2)(device_pointer pointer);
    int (*cuMemcpyHtoD_v2)(device_pointer to, const void *from, size_t size);
    int (*cuMemcpyDtoH_v2)(void *to, device_pointer from, size_t size);
    int (*cuLaunchKernel)(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                          unsigned block_y, unsigned block_z, unsigned shared, void *stream, void **arguments,
                          void **extra);
} driver;

static void stop(int status, const char *what, const char *detail)
{
    fprintf(stderr, "%s: %s\n", what, detail);
    exit(status);
}

static void look_up(void *library, const char *name, void *slot)
{
    const uintptr_t address = (uintptr_t)LOOK_UP(library, name);
    if (!address)
        stop(EXIT_FAILURE, "The driver lacks a function", name);
    memcpy(slot, &address, sizeof address);
}

#define BIND(name) look_up(library, #name, &driver.name)
#define CHECK(call) (driver.call == 0 ? (void)0 : stop(EXIT_FAILURE, "The driver refused", #call))

/* Returns the GPU's architecture: 90 for sm_90. */
static int open_gpu(void)
{
    enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };
    void *library = OPEN_DRIVER(), *context = NULL;
    if (!library)
        stop(EXIT_SKIPPED, "Skipped", "this machine has no CUDA driver");
    BIND(cuInit), BIND(cuDeviceGet), BIND(cuDeviceGetAttribute), BIND(cuDevicePrimaryCtxRetain), BIND(cuCtxSetCurrent);
    BIND(cuModuleLoadData), BIND(cuModuleGetFunction), BIND(cuModuleUnload), BIND(cuLaunchKernel);
    BIND(cuMemAlloc_v2), BIND(cuMemFree_v2), BIND(cuMemcpyHtoD_v2), BIND(cuMemcpyDtoH_v2);
    int device = 0, major = 0, minor = 0;
    if (driver.cuInit(0) != 0 || driver.cuDeviceGet(&device, 0) != 0)
        stop(EXIT_SKIPPED, "Skipped", "the driver finds no GPU");
    CHECK(cuDeviceGetAttribute(&major, CAPABILITY_MAJOR, device));
    CHECK(cuDeviceGetAttribute(&minor, CAPABILITY_MINOR, device));
    CHECK(cuDevicePrimaryCtxRetain(&context, device));
    CHECK(cuCtxSetCurrent(context));
    return 10 * major + minor;
}

static void run(const char *title, const dynrtc_result *result)
{
    int numbers[COUNT];
    for (int i = 0; i < COUNT; i++)
        numbers[i] = i;
    void *module = NULL, *kernel = NULL;
    device_pointer memory = 0;
    void *arguments[] = {&memory};
    CHECK(cuModuleLoadData(&module, result->code.data));
    CHECK(cuModuleGetFunction(&kernel, module, "apply"));
    CHECK(cuMemAlloc_v2(&memory, sizeof numbers));
    CHECK(cuMemcpyHtoD_v2(memory, numbers, sizeof numbers));
    CHECK(cuLaunchKernel(kernel, 1, 1, 1, COUNT, 1, 1, 0, NULL, arguments, NULL));
    CHECK(cuMemcpyDtoH_v2(numbers, memory, sizeof numbers));
    CHECK(cuMemFree_v2(memory));
    CHECK(cuModuleUnload(module));
    for (int i = 0; i < COUNT; i++)
        if (numbers[i] != i * i + 1)
            stop(EXIT_FAILURE, title, "wrong numbers");
    printf("%s: all %d numbers are right\n", title, COUNT);
}

static const dynrtc_result *need(const dynrtc_result *result)
{
    if (result->status != DYNRTC_SUCCESS)
        stop(EXIT_FAILURE, dynrtc_status_string(result->status), result->log);
    return result;
}

int main(void)
{
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.arch = open_gpu();
    options.max_version = dynrtc_driver_version(); /* the driver cannot load PTX from a newer release */
    options.require = DYNRTC_NVJITLINK | DYNRTC_NVFATBIN;
    dynrtc_configure(&options);

    char arch[32];
    snprintf(arch, sizeof arch, "-arch=sm_%d", options.arch);
    const char *const compile[] = {arch, "-dlto", "-rdc=true", NULL};
    const char *const to_cubin[] = {arch, "-lto", NULL}, *const to_ptx[] = {arch, "-lto", "-ptx", NULL};
    const dynrtc_source kernel = {
        .text = "__device__ int f(int);\n"
                "extern \"C\" __global__ void apply(int *x) { x[threadIdx.x] = f(x[threadIdx.x]); }"};
    const dynrtc_source function = {.text = "__device__ int f(int x) { return x * x + 1; }"};

    const dynrtc_result *a = need(dynrtc_compile(NULL, &kernel, compile, DYNRTC_LTOIR));
    const dynrtc_result *b = need(dynrtc_compile(NULL, &function, compile, DYNRTC_LTOIR));
    const dynrtc_code both[] = {a->code, b->code};
    const dynrtc_result *ptx = need(dynrtc_link(NULL, both, 2, to_ptx, DYNRTC_PTX));
    const dynrtc_result *cubin = need(dynrtc_link(NULL, both, 2, to_cubin, DYNRTC_CUBIN));
    const dynrtc_result *fatbin = need(dynrtc_pack(NULL, &cubin->code, 1, NULL));
    run("PTX", ptx);
    run("cubin", cubin);
    run("fatbin", fatbin);

    const dynrtc_result *const results[] = {a, b, ptx, cubin, fatbin};
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++)
        dynrtc_result_free(results[i]);
    return 0;
}
