/* Uses CUDA where the machine has NVRTC, a driver and a GPU, and carries on where it does not. */
#include <cuda.h>
#include <dynrtc/dynrtc.h>
#include <nvrtc.h>

#include <stdio.h>

/* NULL if there is a GPU to use. */
static const char *why_not(int *major, int *minor)
{
    /* The driver comes first: once it knows the GPUs, dynrtc can choose an NVRTC that suits them. */
    int gpus = 0;
    if (cuInit(0) != CUDA_SUCCESS || cuDeviceGetCount(&gpus) != CUDA_SUCCESS || gpus == 0) {
        const char *no_driver = dynrtc_library_error(NULL, DYNRTC_DRIVER);
        return no_driver ? no_driver : "There is no GPU.";
    }
    return nvrtcVersion(major, minor) == NVRTC_SUCCESS ? NULL : dynrtc_library_error(NULL, DYNRTC_NVRTC);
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
