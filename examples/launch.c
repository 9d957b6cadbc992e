/* An ordinary program for NVRTC and the driver API. Linked with dynrtc it also starts where there is no NVIDIA
 * software, and then uses the CPU. Built with dynrtc's cuda.h and -DCUDA_VERSION=12020, it runs on any driver from
 * CUDA 12.2. */
#include <cuda.h>
#include <nvrtc.h>

#include <stdio.h>
#include <stdlib.h>

#define COUNT 256

static const char source[] =
    "extern \"C\" __global__ void apply(int *x) { int i = threadIdx.x; x[i] = x[i] * x[i] + 1; }";

static int driver_ok(CUresult result)
{
    const char *text = "";
    if (result != CUDA_SUCCESS) {
        cuGetErrorString(result, &text);
        fprintf(stderr, "Driver: %s\n", text ? text : "unknown error");
    }
    return result == CUDA_SUCCESS;
}

static int nvrtc_ok(nvrtcResult result)
{
    if (result != NVRTC_SUCCESS)
        fprintf(stderr, "NVRTC: %s\n", nvrtcGetErrorString(result));
    return result == NVRTC_SUCCESS;
}

/* Returns a cubin to free, or NULL. */
static char *compile(CUdevice device)
{
    int major = 0, minor = 0;
    cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    char arch[32], *cubin = NULL;
    snprintf(arch, sizeof arch, "-arch=sm_%d%d", major, minor);
    const char *options[] = {arch};

    nvrtcProgram program = NULL;
    size_t size = 0;
    if (nvrtc_ok(nvrtcCreateProgram(&program, source, "apply.cu", 0, NULL, NULL)) &&
        nvrtc_ok(nvrtcCompileProgram(program, 1, options)) && nvrtc_ok(nvrtcGetCUBINSize(program, &size)) &&
        (cubin = malloc(size)) != NULL)
        nvrtcGetCUBIN(program, cubin);
    nvrtcDestroyProgram(&program);
    return cubin;
}

/* The driver gives the form that the function had in a release, and may refuse one newer than its own. */
static CUresult allocate(CUdeviceptr *memory, size_t size)
{
    union {
        void *address;
        CUresult(CUDAAPI *call)(CUdeviceptr *, size_t);
    } found = {NULL};
    const CUresult result = cuGetProcAddress("cuMemAlloc", &found.address, 12000, 0, NULL);
    return result == CUDA_SUCCESS ? found.call(memory, size) : result;
}

static int apply_on_gpu(int *numbers)
{
    CUdevice device = 0;
    CUcontext context = NULL;
    if (!driver_ok(cuInit(0)) || !driver_ok(cuDeviceGet(&device, 0)) ||
        !driver_ok(cuDevicePrimaryCtxRetain(&context, device)))
        return 0;

    const size_t size = COUNT * sizeof *numbers;
    char *cubin = compile(device);
    CUmodule module = NULL;
    CUfunction kernel = NULL;
    CUdeviceptr memory = 0;
    void *arguments[] = {&memory};
    const int done = cubin && driver_ok(cuCtxSetCurrent(context)) && driver_ok(cuModuleLoadData(&module, cubin)) &&
                     driver_ok(cuModuleGetFunction(&kernel, module, "apply")) && driver_ok(allocate(&memory, size)) &&
                     driver_ok(cuMemcpyHtoD(memory, numbers, size)) &&
                     driver_ok(cuLaunchKernel(kernel, 1, 1, 1, COUNT, 1, 1, 0, NULL, arguments, NULL)) &&
                     driver_ok(cuMemcpyDtoH(numbers, memory, size));
    free(cubin);
    cuDevicePrimaryCtxRelease(device); /* and with it the module and the memory */
    return done;
}

int main(void)
{
    int numbers[COUNT];
    for (int i = 0; i < COUNT; i++)
        numbers[i] = i;
    const int on_gpu = apply_on_gpu(numbers);
    for (int i = 0; !on_gpu && i < COUNT; i++)
        numbers[i] = i * i + 1;

    long sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += numbers[i];
    printf("The %s made the sum %ld.\n", on_gpu ? "GPU" : "CPU", sum);
    return 0;
}
