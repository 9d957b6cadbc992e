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

int drtc_driver_release(void)
{
    const bool had_memory = drtc_driver_handle() || drtc_attempt_load(drtc_toolkit(NULL), drtc_driver(), true);
    return drtc_driver_handle() ? driver_member()->selected->facts.version : had_memory ? 0 : -1;
}

void drtc_query_driver(struct search *search)
{
    struct machine *machine = &search->machine;
    const int release = drtc_driver_release();
    search->io.had_shortage |= release < 0;
    machine->is_known = true;
    machine->driver = release < 0 ? 0 : release;
    /* A driver that was not loaded before this search cannot have been initialised. */
    machine->is_initialised = drtc_driver_handle() && drtc_already_loaded(search, drtc_driver()) &&
                              drtc_query_gpus(drtc_driver_handle(), &machine->gpus);
}

DYNRTC_API int dynrtc_driver_version(void)
{
    const int release = drtc_driver_release();
    return release < 0 ? 0 : release;
}
