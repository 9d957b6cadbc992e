/* A plugin host that serves a V100, which CUDA 13 dropped, beside a new GPU. Each gets the best NVRTC that can target
 * it, and both are in the process at once. */
#include <dynrtc/compile.h>
#include <dynrtc/nvrtc_table.h>

#include <stdio.h>

static int serve(dynrtc_toolkit *toolkit, int arch)
{
    char option[32];
    snprintf(option, sizeof option, "-arch=sm_%d", arch);
    const char *const options[] = {option, NULL};
    const dynrtc_source plugin = {.text = "extern \"C\" __global__ void fill(int *x) { x[threadIdx.x] = 1; }"};
    const dynrtc_result *cubin = dynrtc_compile(toolkit, &plugin, options, DYNRTC_CUBIN);
    const int failed = cubin->status != DYNRTC_SUCCESS;

    int major = 0, minor = 0;
    dynrtc_nvrtc(toolkit)->nvrtcVersion(&major, &minor); /* any of NVIDIA's functions, in this toolkit's release */
    if (failed)
        fputs(cubin->log, stderr);
    else
        printf("sm_%d: %lu bytes from NVRTC %d.%d\n", arch, (unsigned long)cubin->code.size, major, minor);
    dynrtc_result_free(cubin);
    return failed;
}

int main(void)
{
    dynrtc_toolkit *old_gpu = NULL, *new_gpu = NULL;
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.arch = 70;
    dynrtc_open(&options, &old_gpu); /* if it fails, so does all use of the toolkit */
    options.arch = 110;
    dynrtc_open(&options, &new_gpu);

    int failures = serve(old_gpu, 70);
    failures += serve(new_gpu, 110);
    dynrtc_close(new_gpu);
    dynrtc_close(old_gpu);
    return failures != 0;
}
