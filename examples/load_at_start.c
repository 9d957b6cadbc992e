/* Add this file to a link, and NVIDIA's libraries are loaded and bound before main, and join a program's global symbol
 * scope, as with direct linking. The program still starts without them. On Linux it loads those whose functions are
 * linked; on Windows, all four.
 *
 *     cc app.c load_at_start.c -I/usr/local/include -L/usr/local/lib/dynrtc/cuda13 -lnvrtc -lcuda
 *
 * To choose the libraries yourself, compile with -DLIBRARIES=DYNRTC_DRIVER, say. With -DVENDOR_STATUSES, it calls
 * dynrtc_use_vendor_statuses. With -DLIBRARIES=0 as well, that is all that this file does.
 *
 * With MSVC, compile it as C++. On Windows, add it to a program and not to a DLL, which must not load others as it
 * starts. */
#include <dynrtc/dynrtc.h>

#ifdef __linux__
#include <dlfcn.h>
#include <sys/auxv.h>

#ifdef __cplusplus
extern "C" {
#endif
/* Weak, so that each is NULL unless the rest of the link brings that library's functions. */
int nvrtcVersion(int *major, int *minor) __attribute__((weak));
int nvJitLinkVersion(unsigned *major, unsigned *minor) __attribute__((weak));
int nvFatbinVersion(unsigned *major, unsigned *minor) __attribute__((weak));
int cuDriverGetVersion(int *version) __attribute__((weak));

/* The linker puts these around the code of the program or library that holds this file. */
extern const char __ehdr_start[] __attribute__((visibility("hidden"))), _etext[] __attribute__((visibility("hidden")));
#ifdef __cplusplus
}
#endif

/* One call binds all of a library's functions. Returns whether they are linked. */
static int bind_if_linked(dynrtc_library library)
{
    int version = 0;
    unsigned number = 0;
    if (library == DYNRTC_NVRTC && nvrtcVersion)
        nvrtcVersion(&version, &version);
    else if (library == DYNRTC_NVJITLINK && nvJitLinkVersion)
        nvJitLinkVersion(&number, &number);
    else if (library == DYNRTC_NVFATBIN && nvFatbinVersion)
        nvFatbinVersion(&number, &number);
    else if (library == DYNRTC_DRIVER && cuDriverGetVersion)
        cuDriverGetVersion(&version);
    else
        return 0;
    return 1;
}

/* The libraries of a plugin are not global with direct linking either. */
static void make_global(const char *path)
{
    const unsigned long entry = getauxval(AT_ENTRY);
    if (entry >= (unsigned long)__ehdr_start && entry < (unsigned long)_etext)
        dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

static void load(dynrtc_library library, int is_asked_for)
{
    if ((bind_if_linked(library) || is_asked_for) && dynrtc_load(NULL, library) == DYNRTC_SUCCESS)
        make_global(dynrtc_library_path(NULL, library));
}
#else
static void load(dynrtc_library library, int is_asked_for)
{
    (void)is_asked_for;
    dynrtc_load(NULL, library);
}
#endif

#ifdef LIBRARIES
static const int libraries = LIBRARIES, are_asked_for = 1;
#else
static const int libraries = DYNRTC_NVRTC | DYNRTC_NVJITLINK | DYNRTC_NVFATBIN | DYNRTC_DRIVER, are_asked_for = 0;
#endif

#ifdef __GNUC__
__attribute__((constructor(101))) /* before the program's own constructors */
#endif
static void
load_at_start(void)
{
#ifdef VENDOR_STATUSES
    const int is_on =
        1 - VENDOR_STATUSES - 1; /* the sum is 0 only for 0, and also compiles for a macro that is empty */
    if (is_on)
        dynrtc_use_vendor_statuses();
#endif
    for (int library = DYNRTC_NVRTC; library <= DYNRTC_DRIVER; library *= 2)
        if (libraries & library)
            load((dynrtc_library)library, are_asked_for);
}

#ifndef __GNUC__
static const bool is_loaded = (load_at_start(), true);
#endif
