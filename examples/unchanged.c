/* A program written for -lnvrtc. It knows nothing of dynrtc: only its link line changes. */
#include <nvrtc.h>

#include <stdio.h>
#include <stdlib.h>

static void check(nvrtcResult result)
{
    if (result != NVRTC_SUCCESS) {
        fprintf(stderr, "NVRTC: %s\n", nvrtcGetErrorString(result));
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    const char *source = "extern \"C\" __global__ void twice(float *x) { x[threadIdx.x] *= 2; }";
    nvrtcProgram program = NULL;
    check(nvrtcCreateProgram(&program, source, "twice.cu", 0, NULL, NULL));
    check(nvrtcCompileProgram(program, 0, NULL));

    size_t size = 0;
    check(nvrtcGetPTXSize(program, &size));
    char *ptx = malloc(size);
    if (!ptx)
        return EXIT_FAILURE;
    check(nvrtcGetPTX(program, ptx));
    fputs(ptx, stdout);
    free(ptx);
    check(nvrtcDestroyProgram(&program));
    return 0;
}
