/* The first call of a library's function, and its status when it is missing.
 * It takes no lock of its own: threads that race store the same values. */
#include "wrappers.h"

#include "backend.h"
#include "vendor.h"

#ifdef DYNRTC_VENDOR_STATUSES
static volatile int uses_vendor_statuses = true;
#else
static volatile int uses_vendor_statuses;
#endif

DRTC_NOT_EXPORTED(dynrtc_use_vendor_statuses)
DRTC_DEFINED void dynrtc_use_vendor_statuses(void)
{
    DRTC_ATOMIC_STORE(uses_vendor_statuses, true);
}

/* What a wrapper returns for one of dynrtc's errors. */
static int wrapper_status(dynrtc_library library, int status)
{
    const struct vendor_library *vendor = vendor_library(library);
    if (!vendor || !DRTC_ATOMIC_LOAD(uses_vendor_statuses))
        return status;
    if (status == DYNRTC_ERROR_OUT_OF_MEMORY)
        return vendor->no_memory;
    return status == DYNRTC_ERROR_LIBRARY_NOT_FOUND ? vendor->no_library : vendor->no_function;
}

DRTC_NOT_EXPORTED(drtc_own_status)
DRTC_DEFINED int drtc_own_status(const struct binding *binding, int status)
{
    const int missing = DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    return DRTC_ATOMIC_LOAD(binding->was_missing) && status == wrapper_status(binding->library, missing) ? missing
                                                                                                         : status;
}

/* A pointer, so that a module fails as it is loaded, and not at this call, if the function is not there. */
static dynrtc_status (*const volatile backend_load)(dynrtc_library, drtc_opener *) = dynrtc_backend_load;

DRTC_BEGIN_VENDOR_CALLS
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
