/* Add this file to a link, and NVIDIA's libraries are loaded before main, as with direct linking. The program still
 * starts without them.
 *
 *     cc app.c load_at_start.c -I/usr/local/include -L/usr/local/lib/dynrtc/cuda13 -lnvrtc -lcuda
 *
 * With -DVENDOR_STATUSES, a missing driver gives CUDA_ERROR_NO_DEVICE, which an unedited program may know how to
 * handle. With -DLIBRARIES=0 as well, that is all that this file does.
 *
 * With MSVC, compile it as C++. On Windows, add it to a program and not to a DLL, which must not load others as it
 * starts. */
#include <dynrtc/dynrtc.h>

/* To load fewer, compile with -DLIBRARIES=DYNRTC_DRIVER, say. */
#ifndef LIBRARIES
#define LIBRARIES (DYNRTC_DRIVER | DYNRTC_NVRTC | DYNRTC_NVJITLINK | DYNRTC_NVFATBIN)
#endif

#ifdef __GNUC__
__attribute__((constructor(101))) /* before the program's own constructors */
#endif
static void
load_at_start(void)
{
#ifdef VENDOR_STATUSES
    dynrtc_use_vendor_statuses();
#endif
    for (int library = DYNRTC_NVRTC; library <= DYNRTC_DRIVER; library *= 2)
        if ((LIBRARIES)&library)
            dynrtc_load(NULL, (dynrtc_library)library);
}

#ifndef __GNUC__
static const bool is_loaded = (load_at_start(), true);
#endif
