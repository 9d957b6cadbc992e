/* Add this file to a link, and NVIDIA's libraries are loaded and bound before main, as with direct linking. The program
 * still starts without them. On Linux it loads those whose functions are linked; on Windows, all four.
 *
 *     cc app.c load_at_start.c -I/usr/local/include -L/usr/local/lib/dynrtc/cuda13 -lnvrtc -lcuda
 *
 * To choose the libraries yourself, compile with -DLIBRARIES=DYNRTC_DRIVER, say. With -DVENDOR_STATUSES, a missing
 * driver gives CUDA_ERROR_NO_DEVICE, which an unedited program may know how to handle. With -DLIBRARIES=0 as well, that
 * is all that this file does.
 *
 * With MSVC, compile it as C++. On Windows, add it to a program and not to a DLL, which must not load others as it
 * starts. */
#include <dynrtc/dynrtc.h>

#ifdef __ELF__
#ifdef __cplusplus
extern "C" {
#endif
/* Weak, so that each is NULL unless the rest of the link brings that library's functions. */
int nvrtcVersion(int *major, int *minor) __attribute__((weak));
int nvJitLinkVersion(unsigned *major, unsigned *minor) __attribute__((weak));
int nvFatbinVersion(unsigned *major, unsigned *minor) __attribute__((weak));
int cuDriverGetVersion(int *version) __attribute__((weak));
#ifdef __cplusplus
}
#endif

/* One call binds all of a library's functions. */
static void bind_linked(int libraries)
{
    int version = 0;
    unsigned number = 0;
    if (libraries & DYNRTC_NVRTC && nvrtcVersion)
        nvrtcVersion(&version, &version);
    if (libraries & DYNRTC_NVJITLINK && nvJitLinkVersion)
        nvJitLinkVersion(&number, &number);
    if (libraries & DYNRTC_NVFATBIN && nvFatbinVersion)
        nvFatbinVersion(&number, &number);
    if (libraries & DYNRTC_DRIVER && cuDriverGetVersion)
        cuDriverGetVersion(&version);
}
#endif

#define ALL_FOUR (DYNRTC_NVRTC | DYNRTC_NVJITLINK | DYNRTC_NVFATBIN | DYNRTC_DRIVER)
#if defined(LIBRARIES)
static const int to_load = LIBRARIES, to_bind = LIBRARIES;
#elif defined(__ELF__)
static const int to_load = 0, to_bind = ALL_FOUR;
#else
static const int to_load = ALL_FOUR, to_bind = 0;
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
#ifdef __ELF__
    bind_linked(to_bind);
#else
    (void)to_bind;
#endif
    for (int library = DYNRTC_NVRTC; library <= DYNRTC_DRIVER; library *= 2)
        if (to_load & library)
            dynrtc_load(NULL, (dynrtc_library)library);
}

#ifndef __GNUC__
static const bool is_loaded = (load_at_start(), true);
#endif
