/* Lists the GPUs, and runs a kernel on each. It calls the driver by name, and so needs no cuda.h. */
#include "doctor.h"

#include <stdio.h>
#include <string.h>

#define THREADS 32

typedef unsigned long long device_pointer;

/* The call that failed, and its status. */
static const char *failed_call;
static int failed_status;

static bool note_call(const char *name, int status)
{
    failed_call = name;
    failed_status = status;
    return status == 0;
}

#define CALL(name, parameters, arguments)                                                                  \
    note_call(#name, dynrtc_symbol(NULL, #name) ? ((int(*) parameters)dynrtc_symbol(NULL, #name))arguments \
                                                : DYNRTC_ERROR_FUNCTION_NOT_FOUND)

static const char *describe_failure(struct report *report)
{
    const char *call = failed_call, *name = NULL;
    const int status = failed_status;
    const char *cure = explain_status(report, status);
    if (cure)
        warn(report, cure);
    CALL(cuGetErrorName, (int, const char **), (status, &name));
    return format("%s returned %d%s%s", call, status, name ? ": " : "", name ? name : "");
}

void list_gpus(struct report *report)
{
    enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };
    int count = 0;
    if (!CALL(cuInit, (unsigned), (0)) || !CALL(cuDeviceGetCount, (int *), (&count)) || count <= 0) {
        report->no_gpu = failed_status ? describe_failure(report) : "the driver counts none";
        return;
    }
    report->gpus = resize(NULL, (size_t)count * sizeof *report->gpus);
    for (report->gpu_count = 0; report->gpu_count < count; report->gpu_count++) {
        char name[256] = "";
        int device = 0, major = 0, minor = 0;
        CALL(cuDeviceGet, (int *, int), (&device, report->gpu_count));
        CALL(cuDeviceGetName, (char *, int, int), (name, (int)sizeof name - 1, device));
        CALL(cuDeviceGetAttribute, (int *, int, int), (&major, CAPABILITY_MAJOR, device));
        CALL(cuDeviceGetAttribute, (int *, int, int), (&minor, CAPABILITY_MINOR, device));
        report->gpus[report->gpu_count] = (struct gpu_report){
            .device = device, .name = copy(name), .arch = 10 * major + minor, .trial_detail = "nothing was compiled"};
    }
}

static bool launch(int device, const void *code, int *numbers)
{
    void *context = NULL, *module = NULL, *kernel = NULL;
    device_pointer memory = 0;
    void *arguments[] = {&memory};
    const size_t size = THREADS * sizeof *numbers;
    return CALL(cuDevicePrimaryCtxRetain, (void **, int), (&context, device)) &&
           CALL(cuCtxSetCurrent, (void *), (context)) &&
           CALL(cuModuleLoadData, (void **, const void *), (&module, code)) &&
           CALL(cuModuleGetFunction, (void **, void *, const char *), (&kernel, module, "squares")) &&
           CALL(cuMemAlloc_v2, (device_pointer *, size_t), (&memory, size)) &&
           CALL(
               cuLaunchKernel,
               (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **, void **),
               (kernel, 1, 1, 1, THREADS, 1, 1, 0, NULL, arguments, NULL)) &&
           CALL(cuMemcpyDtoH_v2, (void *, device_pointer, size_t), (numbers, memory, size));
}

/* Returns why it failed, or NULL. */
static const char *run_kernel(struct report *report, const struct gpu_report *gpu, const void *code)
{
    int numbers[THREADS] = {0};
    const char *failure = launch(gpu->device, code, numbers) ? NULL : describe_failure(report);
    /* A context holds some hundred megabytes, and takes the module and the memory with it. */
    CALL(cuDevicePrimaryCtxRelease_v2, (int), (gpu->device));
    for (int i = 0; !failure && i < THREADS; i++)
        if (numbers[i] != i * i)
            failure = "the kernel ran, but its numbers are wrong";
    return failure;
}

void try_gpu(struct report *report, struct gpu_report *gpu)
{
    const dynrtc_source source = {
        .name = "doctor.cu",
        .text = "extern \"C\" __global__ void squares(int *x) { x[threadIdx.x] = threadIdx.x * threadIdx.x; }"};
    const dynrtc_result *result = dynrtc_compile_for(NULL, &source, NULL, gpu->arch);
    const char *failure =
        result->status == DYNRTC_SUCCESS ? run_kernel(report, gpu, result->code.data) : copy(result->log);
    gpu->target = dynrtc_target(NULL, gpu->arch);
    gpu->trial = failure ? TRIAL_FAILED : TRIAL_PASSED;
    gpu->trial_detail = failure ? failure : format("a kernel for %s ran", gpu->target);
    dynrtc_result_free(result);
}
