/* A program written for NVIDIA's libraries alone. job [link [pack]] prints the bytes of each output in hex.
 * It builds against the headers of any release, given -DNO_LINK or -DNO_PACK where that has no such library. */
#include <nvrtc.h>
#ifndef NO_LINK
#include <nvJitLink.h>
#else
#define nvrtcGetLTOIRSize nvrtcGetNVVMSize
#define nvrtcGetLTOIR nvrtcGetNVVM
#endif
#ifndef NO_PACK
#include <nvFatbin.h>
#endif

#include <stdio.h>
#include <stdlib.h>

#define MUST(call) must((int)(call), #call)

struct bytes {
    size_t size;
    char data[1 << 16];
};

static void must(int status, const char *call)
{
    if (status) {
        fprintf(stderr, "%s returned %d\n", call, status);
        exit(EXIT_FAILURE);
    }
}

static void show(const char *name, const struct bytes *bytes)
{
    printf("%s ", name);
    for (size_t i = 0; i < bytes->size; i++)
        printf("%02x", (unsigned char)bytes->data[i]);
    putchar('\n');
}

static nvrtcProgram compile(const char *source, int count, const char *const *options)
{
    nvrtcProgram program = NULL;
    MUST(nvrtcCreateProgram(&program, source, "job.cu", 0, NULL, NULL));
    MUST(nvrtcCompileProgram(program, count, options));
    return program;
}

int main(int count, char **arguments)
{
    static struct bytes ptx, cubin, lto[2];
    const char *const real[] = {"-arch=sm_80"}, *const for_lto[] = {"-arch=compute_80", "-dlto", "-rdc=true"};
    const char *const sources[] = {"__device__ float f(float); __global__ void k(float *x) { *x = f(*x); }",
                                   "__device__ float f(float x) { return x * x; }"};
    (void)count;
    (void)arguments;

    nvrtcProgram program = compile("__global__ void twice(float *x) { x[threadIdx.x] *= 2; }", 1, real);
    MUST(nvrtcGetPTXSize(program, &ptx.size) || nvrtcGetPTX(program, ptx.data));
    MUST(nvrtcGetCUBINSize(program, &cubin.size) || nvrtcGetCUBIN(program, cubin.data));
    MUST(nvrtcDestroyProgram(&program));
    show("ptx", &ptx);
    show("cubin", &cubin);
    for (int i = 0; i < 2; i++) {
        program = compile(sources[i], 3, for_lto);
        MUST(nvrtcGetLTOIRSize(program, &lto[i].size) || nvrtcGetLTOIR(program, lto[i].data));
        MUST(nvrtcDestroyProgram(&program));
        show("ltoir", &lto[i]);
    }

#ifndef NO_LINK
    if (count > 1) {
        const char *options[] = {"-arch=sm_80", "-lto"};
        nvJitLinkHandle linker = NULL;
        MUST(nvJitLinkCreate(&linker, 2, options));
        for (int i = 0; i < 2; i++)
            MUST(nvJitLinkAddData(linker, NVJITLINK_INPUT_LTOIR, lto[i].data, lto[i].size, "part"));
        MUST(nvJitLinkComplete(linker));
        MUST(nvJitLinkGetLinkedCubinSize(linker, &cubin.size) || nvJitLinkGetLinkedCubin(linker, cubin.data));
        MUST(nvJitLinkDestroy(&linker));
        show("linked", &cubin);
    }
#endif
#ifndef NO_PACK
    if (count > 2) {
        static struct bytes fatbin;
        nvFatbinHandle packer = NULL;
        MUST(nvFatbinCreate(&packer, NULL, 0));
        MUST(nvFatbinAddPTX(packer, ptx.data, ptx.size, "80", "ptx", ""));
        MUST(nvFatbinAddCubin(packer, cubin.data, cubin.size, "80", "cubin"));
        MUST(nvFatbinSize(packer, &fatbin.size) || nvFatbinGet(packer, fatbin.data));
        MUST(nvFatbinDestroy(&packer));
        show("fatbin", &fatbin);
    }
#endif
    return 0;
}
