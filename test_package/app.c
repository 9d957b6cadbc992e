#include <nvrtc.h>

#include <stdio.h>

int main(void)
{
    int major = 0, minor = 0;
    if (nvrtcVersion(&major, &minor) == NVRTC_SUCCESS)
        printf("dynrtc found NVRTC %d.%d\n", major, minor);
    else
        puts("dynrtc found no NVRTC");
    return 0;
}
