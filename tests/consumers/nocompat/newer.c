/* Prints NVRTC's version, and whether the nvrtc.h that it was built with is the test's newer one. */
#include <dynrtc/dynrtc.h>
#include <nvrtc.h>

#include <stdio.h>

int main(void)
{
    int major = 0, minor = 0;
    if (nvrtcVersion(&major, &minor) != NVRTC_SUCCESS)
        return 1;
    printf("%d.%d\n", major, minor);
#ifdef NEWER
    puts("newer");
#endif
    return 0;
}
