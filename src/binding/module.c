/* The dlopen of the module that links dynrtc, and the symbol scope that it gives NVIDIA's libraries. */
#include "backend.h"

#ifdef DYNRTC_LOCAL_SCOPE
static volatile int uses_local_scope = true;
#else
static volatile int uses_local_scope;
#endif

DRTC_NOT_EXPORTED(dynrtc_use_local_scope)
DRTC_DEFINED void dynrtc_use_local_scope(void)
{
    DRTC_ATOMIC_STORE(uses_local_scope, true);
}

#ifdef __linux__
#include <sys/auxv.h>

/* As with direct linking, RTLD_GLOBAL counts only for the program itself. From a plugin, the library would capture the
 * variables of other plugins' loaders, which bear NVIDIA's names. */
DRTC_DEFINED void *drtc_open_from_module(const char *name, int flags)
{
    static const char anchor = 0;
    Dl_info own, program;
    const bool may_be_global = !DRTC_ATOMIC_LOAD(uses_local_scope) && dladdr(&anchor, &own) &&
                               dladdr((void *)getauxval(AT_PHDR), &program) && own.dli_fbase == program.dli_fbase;
    /* volatile prevents a tail call, in which dlopen would take another module for its caller. */
    void *volatile handle = dlopen(name, may_be_global ? flags : flags & ~RTLD_GLOBAL);
    return handle;
}
#endif
