/* Compiles two CUDA sources, links them with LTO, packs a fatbin, and says what it used and made. Needs no GPU. */
#include <dynrtc/compile.h>

#include <stdio.h>
#include <stdlib.h>

#define EXIT_NO_CUDA 77

static void show_library(const char *title, dynrtc_library library)
{
    const int version = dynrtc_library_version(NULL, library);
    if (!version) {
        fprintf(stderr, "%s\n", dynrtc_library_error(NULL, library));
        exit(EXIT_NO_CUDA);
    }
    printf("%-9s %d.%d  %s\n", title, version / 1000, version % 1000 / 10, dynrtc_library_path(NULL, library));
}

static const dynrtc_result *show_result(const char *step, const dynrtc_result *result)
{
    if (result->status != DYNRTC_SUCCESS) {
        fputs(result->log, stderr);
        exit(EXIT_FAILURE);
    }
    printf("%-34s %5lu bytes\n", step, (unsigned long)result->code.size);
    return result;
}

int main(void)
{
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.require = DYNRTC_NVRTC | DYNRTC_NVJITLINK | DYNRTC_NVFATBIN;
    dynrtc_configure(&options);
    show_library("NVRTC", DYNRTC_NVRTC);
    show_library("nvJitLink", DYNRTC_NVJITLINK);
    show_library("nvFatbin", DYNRTC_NVFATBIN);

    const dynrtc_source kernel = {.name = "kernel.cu",
                                  .text = "__device__ float square(float);\n"
                                          "__global__ void apply(float *x) { x[threadIdx.x] = square(*x); }\n"};
    const dynrtc_source square = {.name = "square.cu", .text = "__device__ float square(float x) { return x * x; }\n"};
    const char *const compile[] = {"-arch=sm_80", "-dlto", "-rdc=true", NULL};
    const char *const link[] = {"-arch=sm_80", "-lto", NULL};

    const dynrtc_result *a =
        show_result("Compiled kernel.cu to LTO-IR", dynrtc_compile(NULL, &kernel, compile, DYNRTC_LTOIR));
    const dynrtc_result *b =
        show_result("Compiled square.cu to LTO-IR", dynrtc_compile(NULL, &square, compile, DYNRTC_LTOIR));
    const dynrtc_code both[] = {a->code, b->code};
    const dynrtc_result *cubin =
        show_result("Linked both to a cubin for sm_80", dynrtc_link(NULL, both, 2, link, DYNRTC_CUBIN));
    const dynrtc_result *fatbin = show_result("Packed it into a fatbin", dynrtc_pack(NULL, &cubin->code, 1, NULL));

    dynrtc_result_free(fatbin);
    dynrtc_result_free(cubin);
    dynrtc_result_free(b);
    dynrtc_result_free(a);
    return 0;
}
