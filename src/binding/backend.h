/* All that the binding asks of a back end, which is src/thin or src/finder. Besides the function below, it calls
 * two public ones: dynrtc_symbol with the NULL toolkit, and dynrtc_vendor_status_string. */
#ifndef DRTC_BACKEND_H
#define DRTC_BACKEND_H

#include "../base/host.h"

/* dlopen, called from the module that links the binding: the loader searches the RUNPATH of whoever calls it. */
typedef void *drtc_opener(const char *name, int flags);

/* dynrtc_load for the NULL toolkit. It takes no lock once the library is loaded, or has failed to load for good.
 * libdynrtc.so.0 exports it to the binding in other modules, so its signature is frozen. `open` is NULL on Windows. */
DYNRTC_API dynrtc_status dynrtc_backend_load(dynrtc_library library, drtc_opener *open);

#ifdef __linux__
#include <sys/auxv.h>

/* As with direct linking, RTLD_GLOBAL counts only for the program itself. From a plugin, the library would capture the
 * variables of other plugins' loaders, which bear NVIDIA's names. */
static inline void *open_from_this_module(const char *name, int flags)
{
    static const char anchor = 0;
    Dl_info own, program;
    const bool is_program =
        dladdr(&anchor, &own) && dladdr((void *)getauxval(AT_PHDR), &program) && own.dli_fbase == program.dli_fbase;
    /* volatile prevents a tail call, in which dlopen would take another module for its caller. */
    void *volatile handle = dlopen(name, is_program ? flags : flags & ~RTLD_GLOBAL);
    return handle;
}
#define DRTC_OPENER open_from_this_module
#else
#define DRTC_OPENER NULL
#endif

#endif
