/* Prints the release of NVRTC, and the status of a call of the driver. */
#include <dynrtc/dynrtc.h>
#include <stdio.h>

#ifdef HEADERS_OF
#include <cuda.h>
#include <nvFatbin.h>
#include <nvJitLink.h>
#include <nvrtc.h>
#if CUDA_VERSION / 1000 != HEADERS_OF
#error "This is the cuda.h of another major."
#endif
#else
int cuInit(unsigned flags);
int nvrtcVersion(int *major, int *minor);
#endif

int main(void)
{
    int major = 0, minor = 0;
    nvrtcVersion(&major, &minor);
    printf("nvrtc %d.%d\ndriver %d\n", major, minor, (int)cuInit(0));
    return 0;
}
