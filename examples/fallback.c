/* Uses CUDA where the machine has NVRTC, a driver and a GPU, and carries on where it does not. */
#include <cuda.h>
#include <dynrtc/dynrtc.h>
#include <nvrtc.h>

#include <stdio.h>

/* NULL if there is a GPU to use. */
static const char *why_not(int *major, int *minor)
{
    if (DYNRTC_IS_MISSING(nvrtcVersion(major, minor)))
        return dynrtc_library_error(NULL, DYNRTC_NVRTC);
    const CUresult status = cuInit(0);
    if (DYNRTC_IS_MISSING(status))
        return dynrtc_library_error(NULL, DYNRTC_DRIVER);
    int gpus = 0;
    return status == CUDA_SUCCESS && cuDeviceGetCount(&gpus) == CUDA_SUCCESS && gpus > 0 ? NULL : "There is no GPU.";
}

int main(void)
{
    int major = 0, minor = 0;
    const char *reason = why_not(&major, &minor);
    if (reason) {
        puts("Using the CPU.");
        fprintf(stderr, "%s\n", reason);
    } else {
        printf("Using the GPU, with NVRTC %d.%d.\n", major, minor);
    }
    return 0;
}
