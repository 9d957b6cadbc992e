/* Compiles a kernel with CCCL for whatever GPU there is, launches it, and falls back to the CPU. It is C and C++. */
#include <cuda.h>
#include <dynrtc/compile.h>
#include <stdio.h>

static const char text[] = "#include <cuda/std/bit>\n"
                           "extern \"C\" __global__ void round_up(unsigned n, unsigned *out)\n"
                           "{ *out = cuda::std::bit_ceil(n); }";

int main(void)
{
    CUcontext context = NULL;
    if (cuInit(0) == CUDA_SUCCESS && cuDevicePrimaryCtxRetain(&context, 0) == CUDA_SUCCESS)
        cuCtxSetCurrent(context);
    const dynrtc_source source = {text, "round_up.cu", NULL, NULL, NULL};
    const dynrtc_result *result = dynrtc_compile_for(NULL, &source, NULL, 0);
    fputs(result->log, stderr); /* on failure, what to install */

    CUmodule module = NULL;
    CUfunction kernel = NULL;
    CUdeviceptr out = 0;
    unsigned n = 1000, answer = 1;
    void *arguments[] = {&n, &out};
    const int failed = result->status || cuModuleLoadData(&module, result->code.data) ||
                       cuModuleGetFunction(&kernel, module, "round_up") || cuMemAlloc(&out, sizeof answer) ||
                       cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL) ||
                       cuMemcpyDtoH(&answer, out, sizeof answer);
    while (failed && answer < n)
        answer *= 2;
    printf("The %s says %u.\n", failed ? "CPU" : "GPU", answer);
    dynrtc_result_free(result);
    return 0;
}
