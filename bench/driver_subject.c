/* A program of 25 driver functions, which the benchmark links with dynrtc's and with a driver. */
#include "../tests/programs/support.h"

#include <cuda.h>

static void calls(char **arguments)
{
    CUcontext context = NULL;
    for (long left = strtol(arguments[0], NULL, 10); left; left--)
        cuCtxGetCurrent(&context);
    CHECK(cuCtxGetCurrent(&context) == CUDA_SUCCESS);
}

/* Only for its size. */
static void others(char **arguments)
{
    void *any = arguments;
    CHECK(cuInit(0) || cuDriverGetVersion(any) || cuDeviceGetCount(any) || cuDeviceGet(any, 0) ||
          cuDeviceGetName(any, 0, 0) || cuDeviceGetAttribute(any, 1, 0) || cuDevicePrimaryCtxRetain(any, 0) ||
          cuDevicePrimaryCtxRelease(0) || cuCtxSetCurrent(any) || cuCtxSynchronize() || cuModuleLoadData(any, any) ||
          cuModuleGetFunction(any, any, any) || cuModuleUnload(any) || cuMemAlloc(any, 0) || cuMemFree(0) ||
          cuMemcpyHtoD(0, any, 0) || cuMemcpyDtoH(any, 0, 0) || cuMemsetD8(0, 0, 0) || cuStreamCreate(any, 0) ||
          cuStreamSynchronize(any) || cuStreamDestroy(any) || cuLaunchKernel(any, 1, 1, 1, 1, 1, 1, 0, any, any, any) ||
          cuGetErrorName(0, any) || cuGetErrorString(0, any));
}

MAIN(CASE(calls), CASE(others))
