/* Uses CUDA where the machine has it, and carries on where it does not. */
#include <dynrtc/dynrtc.h>
#include <nvrtc.h>

#include <stdio.h>

int main(void)
{
    int major = 0, minor = 0;
    const nvrtcResult result = nvrtcVersion(&major, &minor);
    if (DYNRTC_IS_MISSING(result)) {
        puts("Using the CPU.");
        fprintf(stderr, "%s\n", dynrtc_library_error(NULL, DYNRTC_NVRTC));
    } else {
        printf("Using the GPU, with NVRTC %d.%d.\n", major, minor);
    }
    return 0;
}
