/* An ordinary program that sets no option: gpu_job JOB DEVICE [RELEASE | handle]. It compiles for that GPU, and prints
 * what it would load, and which releases made it. With a RELEASE, such as 12090, it forces that NVRTC. */
#include "support.h"

#include <dynrtc/compile.h>
#include <nvJitLink.h>
#include <nvrtc.h>

int cuInit(unsigned flags);
int cuDeviceGetAttribute(int *value, int attribute, int device);
int cuDevicePrimaryCtxRetain(void **context, int device);
int cuCtxSetCurrent(void *context);

#define KERNEL "extern \"C\" __global__ void k(float *x) { *x *= 2; }"

static dynrtc_toolkit *toolkit;

static int start_gpu(int device)
{
    int major = 0, minor = 0;
    void *context = NULL;
    CHECK(!cuInit(0) && !cuDevicePrimaryCtxRetain(&context, device) && !cuCtxSetCurrent(context));
    CHECK(!cuDeviceGetAttribute(&major, 75, device) && !cuDeviceGetAttribute(&minor, 76, device));
    return 10 * major + minor;
}

static void put_code(bool is_ptx, const char *arch, dynrtc_library maker)
{
    printf("code %s %s %d\n", is_ptx ? "ptx" : "cubin", arch + strcspn(arch, "0123456789"),
           dynrtc_library_version(toolkit, maker));
}

static bool link_lto(nvrtcProgram program, const char *target)
{
    static char code[1 << 16];
    const char *options[] = {target, "-lto"};
    nvJitLinkHandle linker = NULL;
    size_t size = 0;
    return !nvrtcGetLTOIRSize(program, &size) && size <= sizeof code && !nvrtcGetLTOIR(program, code) &&
           !nvJitLinkCreate(&linker, 2, options) && !nvJitLinkAddData(linker, NVJITLINK_INPUT_LTOIR, code, size, "k") &&
           !nvJitLinkComplete(linker);
}

/* `portable_ptx` names no target, so any GPU can compile it further. */
static void use_drop_ins(const char *job, int gpu)
{
    char target[32];
    const bool is_ptx = strstr(job, "ptx"), is_lto = same(job, "lto"), is_portable = same(job, "portable_ptx");
    snprintf(target, sizeof target, "-arch=%s_%d", is_ptx ? "compute" : "sm", gpu);
    const char *const options[] = {target, "-dlto"};
    int archs[64] = {0};
    nvrtcProgram program = NULL;
    if (nvrtcCreateProgram(&program, KERNEL, "k.cu", 0, NULL, NULL) || nvrtcGetSupportedArchs(archs) ||
        nvrtcCompileProgram(program, is_portable ? 0 : 1 + is_lto, options) || (is_lto && !link_lto(program, target)))
        return;
    if (is_portable)
        snprintf(target, sizeof target, "%d", archs[0]);
    put_code(is_ptx, target, is_lto ? DYNRTC_NVJITLINK : DYNRTC_NVRTC);
}

#ifndef THIN
static void use_helpers(const char *job, int gpu)
{
    const bool is_lto = same(job, "for_lto");
    const dynrtc_source source = {.text =
                                      same(job, "for_headers") ? "#include <cooperative_groups.h>\n" KERNEL : KERNEL};
    const dynrtc_result *result =
        dynrtc_compile_for(toolkit, &source, (const char *[]){is_lto ? "-dlto" : NULL, NULL}, gpu);
    if (is_lto)
        result = dynrtc_link_for(toolkit, &result->code, 1, NULL, gpu);
    fputs(result->log, stderr);
    if (!result->status)
        put_code(result->code.format == DYNRTC_PTX, result->code.arch, is_lto ? DYNRTC_NVJITLINK : DYNRTC_NVRTC);
}
#endif

int main(int count, char **arguments)
{
    CHECK(count > 2);
    const char *job = arguments[1];
    const int device = (int)strtol(arguments[2], NULL, 10);
#ifndef THIN
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.min_version = options.max_version = count > 3 ? (int)strtol(arguments[3], NULL, 10) : 0;
    if (count > 3)
        CHECK((options.min_version ? dynrtc_configure(&options) : dynrtc_open(NULL, &toolkit)) == DYNRTC_SUCCESS);
    /* For `for_named`, DEVICE is the GPU's architecture, and the driver is not started. */
    const int gpu = same(job, "for_named") ? device : start_gpu(device);
    if (strncmp(job, "for", 3) == 0)
        use_helpers(job, same(job, "for_named") ? gpu : 0);
    else
        use_drop_ins(job, gpu);
#else
    use_drop_ins(job, start_gpu(device));
#endif
    const char *path = dynrtc_library_path(toolkit, DYNRTC_NVRTC);
    printf("nvrtc %d %s\n", dynrtc_library_version(toolkit, DYNRTC_NVRTC), path ? path : "none");
    fflush(stdout);
    _Exit(0); /* the fakes report handles that are left */
}
