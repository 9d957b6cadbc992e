/* What the driver reports of the machine. */
#include "toolkit.h"

static const struct member *driver_member(void)
{
    return &drtc_toolkit(NULL)->members[drtc_driver()->index];
}

void *drtc_driver_handle(void)
{
    return DRTC_ATOMIC_LOAD(driver_member()->handle);
}

/* A shim may tell its release only after cuInit. */
int drtc_driver_release(void)
{
    void *handle = drtc_driver_handle();
    if (!handle || driver_member()->selected->facts.version)
        return handle ? driver_member()->selected->facts.version : 0;
    const struct thread_state thread = save_thread_state();
    const int release = drtc_query_version(DYNRTC_DRIVER, handle);
    restore_thread_state(thread);
    return release;
}

/* Returns false if memory ran out. */
static bool probe_driver(void)
{
    return drtc_driver_handle() ||
           drtc_attempt_load(drtc_toolkit(NULL), drtc_driver(), NULL, (struct first_call){0}, true);
}

void drtc_query_driver(struct search *search)
{
    struct machine *machine = &search->machine;
    if (!DRTC_ATOMIC_LOAD(driver_member()->error))
        search->io.had_shortage |= !probe_driver();
    void *handle = drtc_driver_handle();
    const bool starts_driver = handle && search->request.options.require & DYNRTC_REQUIRE_COMPATIBLE;
    if (starts_driver)
        drtc_init_driver(handle);
    machine->is_known = true;
    machine->driver = drtc_driver_release();
    /* Otherwise, a driver that was not loaded before this search cannot have been initialised. */
    machine->is_initialised = handle && (starts_driver || drtc_already_loaded(search, drtc_driver())) &&
                              drtc_query_gpus(handle, &machine->gpus);
}

DYNRTC_API int dynrtc_driver_version(void)
{
    probe_driver();
    return drtc_driver_release();
}
