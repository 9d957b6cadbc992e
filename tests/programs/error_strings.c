/* Prints the name of one status of NVRTC and of nvFatbin, before and after they are loaded. */
#include <dynrtc/dynrtc.h>
#include <nvFatbin.h>
#include <nvrtc.h>

#include <stdio.h>

int main(void)
{
    for (int round = 0; round < 2; round++) {
        printf("%s\n%s\n", nvrtcGetErrorString(NVRTC_ERROR_COMPILATION),
               nvFatbinGetErrorString(NVFATBIN_ERROR_INTERNAL));
        if (dynrtc_load(NULL, DYNRTC_NVRTC) != DYNRTC_SUCCESS || dynrtc_load(NULL, DYNRTC_NVFATBIN) != DYNRTC_SUCCESS)
            return 1;
    }
    return 0;
}
