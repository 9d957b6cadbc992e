/* gpu_helpers LIBCUDADEVRT CACHE: runs kernels that the helpers of compile.h made for the GPU at hand.
 * It needs an sm_90. */
#include <cuda.h>
#include <dynrtc/compile.h>

#include <stdio.h>
#include <stdlib.h>

/* Each kernel k writes 64. The wgmma multiplies two tiles of 2s, with an inner size of 16. */
static const char wgmma[] =
    "extern \"C\" __global__ void k(float *out) {\n"
    "  __shared__ __align__(128) unsigned short tile[4096];\n"
    "  for (int i = threadIdx.x; i < 4096; i += 128) tile[i] = 0x4000;\n"
    "  asm volatile(\"fence.proxy.async;\"); __syncthreads();\n"
    "  unsigned long long at = (__cvta_generic_to_shared(tile) & 0x3FFFF) >> 4 | 8ull << 16 | 16ull << 32;\n"
    "  float a = 0, b = 0, c = 0, d = 0;\n"
    "  asm volatile(\"wgmma.fence.sync.aligned;\"\n"
    "    \"wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %4, 1, 1, 1, 0, 0;\"\n"
    "    \"wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;\"\n"
    "    : \"+f\"(a), \"+f\"(b), \"+f\"(c), \"+f\"(d) : \"l\"(at) : \"memory\");\n"
    "  *out = a; }";
static const char caller[] =
    "__device__ float square(float); extern \"C\" __global__ void k(float *out) { *out = square(8); }";
static const char callee[] = "__device__ float square(float x) { return x * x; }";
static const char parent[] = "__global__ void child(float *out) { *out = 64; }\n"
                             "extern \"C\" __global__ void k(float *out) { if (!threadIdx.x) child<<<1, 1>>>(out); }";

/* The product loses 2^-24 when it is rounded, which a fused multiply-add keeps. */
static const char unfused[] = "__device__ float x = 0x1.001p0f, y = -0x1.002p0f;\n"
                              "extern \"C\" __global__ void k(float *out) { *out = x * x + y == 0 ? 64 : 1; }";

static int hits;

static dynrtc_code code_of(const dynrtc_result *result)
{
    fputs(result->log, stderr);
    if (result->status != DYNRTC_SUCCESS)
        exit(EXIT_FAILURE);
    hits += result->is_cached;
    return result->code;
}

static dynrtc_code compile(const char *text, const char *option, int gpu)
{
    const char *const options[] = {text == unfused ? "--fmad=false" : "--fmad=true", option, NULL};
    return code_of(dynrtc_compile_for(NULL, &(dynrtc_source){.text = text}, options, gpu));
}

static int fails(const char *title, dynrtc_code code)
{
    CUmodule module = NULL;
    CUfunction kernel = NULL;
    CUdeviceptr out = 0;
    float answer = 0;
    const int failed = cuModuleLoadData(&module, code.data) || cuModuleGetFunction(&kernel, module, "k") ||
                       cuMemAlloc(&out, sizeof answer) || cuMemsetD32(out, 0, 1) ||
                       cuLaunchKernel(kernel, 1, 1, 1, 128, 1, 1, 0, NULL, (void *[]){&out}, NULL) ||
                       cuMemcpyDtoH(&answer, out, sizeof answer);
    printf("%s, for sm_%s: %g\n", title, code.arch, answer);
    return failed || answer != 64;
}

int main(int count, char **arguments)
{
    static char bytes[8 << 20];
    CUcontext context = NULL;
    FILE *file = count > 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file || dynrtc_configure(&(dynrtc_options){.size = sizeof(dynrtc_options), .cache = arguments[2]}) ||
        cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context))
        return EXIT_FAILURE;
    const dynrtc_code runtime = {.format = DYNRTC_ARCHIVE, .data = bytes, .size = fread(bytes, 1, sizeof bytes, file)};
    const dynrtc_code lto[] = {compile(caller, "-dlto", 0), compile(callee, "-dlto", 0)};
    const dynrtc_code launching[] = {compile(parent, "-rdc=true", 0), runtime};
    const dynrtc_code strict = compile(unfused, "-dlto", 0);
    const int failures =
        fails("wgmma", compile(wgmma, NULL, DYNRTC_GPU_SPECIFIC)) +
        fails("An LTO link", code_of(dynrtc_link_for(NULL, lto, 2, NULL, 0))) +
        fails("A kernel that launches a kernel", code_of(dynrtc_link_for(NULL, launching, 2, NULL, 0))) +
        fails("--fmad=false", compile(unfused, NULL, 0)) +
        fails("--fmad=false under LTO", code_of(dynrtc_link_for(NULL, &strict, 1, NULL, 0))) +
        !fails("The same with -fma=1, which must differ",
               code_of(dynrtc_link_for(NULL, &strict, 1, (const char *[]){"-fma=1", NULL}, 0)));
    printf("%d results came from the cache.\n", hits);
    return failures;
}
