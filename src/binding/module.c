/* The dlopen of the module that links dynrtc, and the symbol scope that it gives NVIDIA's libraries. */
#include "wrappers.h"

#include "backend.h"

static volatile int uses_local_scope;

DRTC_DEFINE(void, dynrtc_use_local_scope, (void))
{
    DRTC_ATOMIC_STORE(uses_local_scope, true);
}

#ifdef __linux__
#include <sys/auxv.h>

/* Only the stand-ins define it. It is not declared hidden, or gold would give it an address in any PIE. */
extern __attribute__((weak)) const char drtc_replaces_direct_link;

/* Only a program that was switched from direct linking gets RTLD_GLOBAL, as it had before. Elsewhere the library would
 * capture the variables of plugins' own loaders, which bear NVIDIA's names. */
DRTC_PRIVATE(drtc_open_from_module) void *drtc_open_from_module(const char *name, int flags)
{
    static const char anchor = 0;
    Dl_info own, program;
    const bool may_be_global = &drtc_replaces_direct_link && !DRTC_ATOMIC_LOAD(uses_local_scope) &&
                               dladdr(&anchor, &own) && dladdr((void *)getauxval(AT_PHDR), &program) &&
                               own.dli_fbase == program.dli_fbase;
    /* volatile prevents a tail call, in which dlopen would take another module for its caller. */
    void *volatile handle = dlopen(name, may_be_global ? flags : flags & ~RTLD_GLOBAL);
    return handle;
}
#endif
