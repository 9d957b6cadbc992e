/* Lists the GPUs, and runs a kernel on each. */
#include "doctor.h"

#define CUDA_VERSION 12000
#include <dynrtc/cuda12/cuda.h>

#define THREADS 32

/* The call that failed, and its status. */
static const char *failed_call;
static CUresult failed_status;

#define CALL(name, ...) (failed_call = #name, (failed_status = name(__VA_ARGS__)) == CUDA_SUCCESS)

static const char *describe_failure(struct report *report)
{
    const char *name = NULL, *cure = explain_status(report, (int)failed_status);
    if (cure)
        drtc_push(&memory, &report->warnings, format("%s", cure));
    cuGetErrorName(failed_status, &name);
    return format("%s returned %d%s%s", failed_call, (int)failed_status, name ? ": " : "", name ? name : "");
}

void list_gpus(struct report *report)
{
    int count = 0;
    if (!CALL(cuInit, 0) || !CALL(cuDeviceGetCount, &count) || count <= 0)
        report->no_gpu = failed_status ? describe_failure(report) : "the driver counts none";
    for (int i = 0; !report->no_gpu && i < count; i++) {
        char name[256] = "";
        int device = 0, major = 0, minor = 0;
        cuDeviceGet(&device, i);
        cuDeviceGetName(name, (int)sizeof name - 1, device);
        cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
        cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
        const struct gpu_report gpu = {
            device, 10 * major + minor, copy(name), NULL, {TRIAL_SKIPPED, "nothing was compiled"}};
        drtc_push_copy(&memory, &report->gpus, &gpu, sizeof gpu);
    }
}

/* Returns why it failed, or NULL. */
static const char *run_kernel(struct report *report, CUdevice device, const void *code)
{
    int numbers[THREADS] = {0};
    CUcontext context = NULL;
    CUmodule module = NULL;
    CUfunction kernel = NULL;
    CUdeviceptr output = 0;
    void *arguments[] = {&output};
    const bool ran = CALL(cuDevicePrimaryCtxRetain, &context, device) && CALL(cuCtxSetCurrent, context) &&
                     CALL(cuModuleLoadData, &module, code) && CALL(cuModuleGetFunction, &kernel, module, "squares") &&
                     CALL(cuMemAlloc, &output, sizeof numbers) &&
                     CALL(cuLaunchKernel, kernel, 1, 1, 1, THREADS, 1, 1, 0, NULL, arguments, NULL) &&
                     CALL(cuMemcpyDtoH, numbers, output, sizeof numbers);
    const char *failure = ran ? NULL : describe_failure(report);
    cuDevicePrimaryCtxRelease(device); /* some hundred megabytes, with the module and the memory */
    for (int i = 0; !failure && i < THREADS; i++)
        if (numbers[i] != i * i)
            failure = "the kernel ran, but its numbers are wrong";
    return failure;
}

static const char *compile_and_run(struct report *report, const struct gpu_report *gpu, const char *ptx_option)
{
    const dynrtc_source source = {
        .name = "doctor.cu",
        .text = "extern \"C\" __global__ void squares(int *x) { x[threadIdx.x] = threadIdx.x * threadIdx.x; }"};
    const dynrtc_result *result = ptx_option
                                      ? dynrtc_compile(NULL, &source, (const char *[]){ptx_option, NULL}, DYNRTC_PTX)
                                      : dynrtc_compile_for(NULL, &source, NULL, gpu->arch);
    const char *failure = result->status ? copy(result->log) : run_kernel(report, gpu->device, result->code.data);
    dynrtc_result_free(result);
    return failure;
}

void try_gpu(struct report *report, struct gpu_report *gpu)
{
    const char *failure = compile_and_run(report, gpu, NULL);
    gpu->target = dynrtc_target(NULL, gpu->arch);
    /* PTX needs a further part of the driver. That of a newer NVRTC is known to fail, and has its warning. */
    const char *arch = gpu->target ? drtc_after(gpu->target, "sm_") : NULL;
    const bool tries_ptx = !failure && arch && report->libraries[NVRTC].version <= report->driver;
    if (tries_ptx && (failure = compile_and_run(report, gpu, format("-arch=compute_%s", arch))) != NULL)
        failure = format("a cubin ran, but PTX did not: %s", failure);
    gpu->trial = failure ? (struct trial){TRIAL_FAILED, failure}
                         : (struct trial){TRIAL_PASSED, format("a kernel for %s ran%s", gpu->target,
                                                               tries_ptx ? ", as a cubin and as PTX" : "")};
}
