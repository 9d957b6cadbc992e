/* The first call of a library's function. It takes no lock of its own: threads that race store the same values. */
#include "wrappers.h"

#include "backend.h"

DRTC_NOT_EXPORTED(drtc_bind)
DRTC_DEFINED int drtc_bind(struct binding *binding, int index, dynrtc_function *function)
{
    if (!DRTC_ATOMIC_LOAD(binding->is_resolved)) {
        const dynrtc_status status = dynrtc_backend_load(binding->library, DRTC_OPENER);
        if (status != DYNRTC_SUCCESS)
            return (int)status;
        /* All at once, since dlsym takes the loader's lock, and a later call may come with the program's locks held. */
        const struct thread_state state = save_thread_state();
        size_t count = 0;
        for (const char *name = binding->names; *name; name += strlen(name) + 1)
            DRTC_ATOMIC_STORE(binding->functions[count++], dynrtc_symbol(NULL, name));
        restore_thread_state(state);
        DRTC_ATOMIC_STORE(binding->is_resolved, true);
    }
    *function = DRTC_ATOMIC_LOAD(binding->functions[index]);
    return *function ? 0 : DYNRTC_ERROR_FUNCTION_NOT_FOUND;
}
