/* Compiles a kernel where the machine has NVRTC, and carries on where it does not. It needs no GPU. */
#include <nvrtc.h>

#include <stdio.h>

int main(void)
{
    const char *source = "extern \"C\" __global__ void twice(float *x) { x[threadIdx.x] *= 2; }";
    nvrtcProgram program = NULL;
    size_t size = 0;
    nvrtcResult status = nvrtcCreateProgram(&program, source, "twice.cu", 0, NULL, NULL);
    if (status == NVRTC_SUCCESS)
        status = nvrtcCompileProgram(program, 0, NULL);
    if (status == NVRTC_SUCCESS)
        status = nvrtcGetPTXSize(program, &size);
    if (status == NVRTC_SUCCESS)
        printf("Compiled the kernel to %lu bytes of PTX.\n", (unsigned long)size);
    else
        printf("Carrying on without CUDA. %s\n", nvrtcGetErrorString(status));
    nvrtcDestroyProgram(&program);
    return 0;
}
