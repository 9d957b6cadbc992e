/* A program that links through the stand-ins. It calls only what its macros select, and prints the majors. */
#include <dynrtc/dynrtc.h>
#include <nvFatbin.h>
#include <nvJitLink.h>
#include <nvrtc.h>

#include <stdio.h>

int cuMemsetD2D8_v2(unsigned long long start, size_t pitch, unsigned char value, size_t width, size_t height);

int main(void)
{
#ifdef NVRTC
    int version[2] = {0};
    nvrtcVersion(&version[0], &version[1]);
    printf("%d ", version[0]);
#endif
#ifdef NVJITLINK
    unsigned linker[2] = {0};
    nvJitLinkVersion(&linker[0], &linker[1]);
    printf("%u ", linker[0]);
#endif
#ifdef NVFATBIN
    unsigned packer[2] = {0};
    nvFatbinVersion(&packer[0], &packer[1]);
    printf("%u ", packer[0]);
#endif
#ifdef OWN_API
    printf("%d ", dynrtc_library_version(NULL, DYNRTC_NVRTC) / 1000);
#endif
#ifdef DRIVER
    for (int i = 0; i < 2; i++) /* the first call binds, and the second goes through the slot */
        printf("%d ", cuMemsetD2D8_v2(0x123456789abULL, 2, 3, 4, 5));
#endif
    return 0;
}
