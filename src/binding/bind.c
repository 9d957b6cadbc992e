/* The first call of a library's function, and its status when it is missing.
 * It takes no lock of its own: threads that race store the same values. */
#include "wrappers.h"

#include "backend.h"

#include <dynrtc/compat/nvFatbin.h>
#include <dynrtc/compat/nvJitLink.h>
#include <dynrtc/compat/nvrtc.h>

/* The loader fills a pointer at once, and a call only when it is made. So beside a libdynrtc.so.0 that is too old to
 * have this function, the module fails to load, and does not end the process at its first call. */
static dynrtc_status (*const volatile backend_load)(dynrtc_library, drtc_opener *) = dynrtc_backend_load;

static volatile int uses_vendor_statuses;

DRTC_NOT_EXPORTED(dynrtc_use_vendor_statuses)
DRTC_DEFINED void dynrtc_use_vendor_statuses(void)
{
    DRTC_ATOMIC_STORE(uses_vendor_statuses, true);
}

/* What a wrapper returns for one of dynrtc's errors. */
static int wrapper_status(dynrtc_library library, int status)
{
    enum { CUDA_OUT_OF_MEMORY = 2, CUDA_NO_DEVICE = 100, CUDA_NOT_SUPPORTED = 801 };
    const bool is_shortage = status == DYNRTC_ERROR_OUT_OF_MEMORY;
    if (!DRTC_ATOMIC_LOAD(uses_vendor_statuses))
        return status;
    if (library == DYNRTC_DRIVER)
        return is_shortage                                ? CUDA_OUT_OF_MEMORY
               : status == DYNRTC_ERROR_LIBRARY_NOT_FOUND ? CUDA_NO_DEVICE
                                                          : CUDA_NOT_SUPPORTED;
    if (library == DYNRTC_NVRTC)
        return is_shortage ? NVRTC_ERROR_OUT_OF_MEMORY : NVRTC_ERROR_INTERNAL_ERROR;
    return library == DYNRTC_NVJITLINK ? (int)NVJITLINK_ERROR_INTERNAL : (int)NVFATBIN_ERROR_INTERNAL;
}

DRTC_NOT_EXPORTED(drtc_own_status)
DRTC_DEFINED int drtc_own_status(const struct binding *binding, int status)
{
    const int missing = DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    return DRTC_ATOMIC_LOAD(binding->was_missing) && status == wrapper_status(binding->library, missing) ? missing
                                                                                                         : status;
}

DRTC_BEGIN_VENDOR_CALLS /* backend_load may lie in another module */
DRTC_NOT_EXPORTED(drtc_bind)
DRTC_DEFINED int drtc_bind(struct binding *binding, int index, dynrtc_function *function)
{
    if (!DRTC_ATOMIC_LOAD(binding->is_resolved)) {
        const dynrtc_status status = backend_load(binding->library, DRTC_OPENER);
        DRTC_ATOMIC_STORE(binding->was_missing, status == DYNRTC_ERROR_LIBRARY_NOT_FOUND);
        if (status != DYNRTC_SUCCESS)
            return wrapper_status(binding->library, (int)status);
        /* All at once, since dlsym takes the loader's lock, and a later call may come with the program's locks held. */
        const struct thread_state state = save_state_for_load();
        size_t count = 0;
        for (const char *name = binding->names; *name; name += strlen(name) + 1)
            DRTC_ATOMIC_STORE(binding->functions[count++], dynrtc_symbol(NULL, name));
        restore_thread_state(state);
        DRTC_ATOMIC_STORE(binding->is_resolved, true);
    }
    *function = DRTC_ATOMIC_LOAD(binding->functions[index]);
    return *function ? 0 : wrapper_status(binding->library, DYNRTC_ERROR_FUNCTION_NOT_FOUND);
}
DRTC_END_VENDOR_CALLS
