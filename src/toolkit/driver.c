/* What the driver tells of the machine. */
#include "toolkit.h"

static bool ask_first_driver(struct search *search, struct list files, struct machine *machine)
{
    for (size_t i = 0; !machine->driver && i < files.count; i++) {
        struct candidate *file = files.items[i];
        void *handle = NULL;
        if (file->library != drtc_driver() || drtc_inspect_candidate(search, file) || search->arena.exhausted ||
            drtc_os_load(&search->arena, file->path, LOAD_NOW, &handle))
            continue;
        machine->driver = file->library->ask_release(handle);
        machine->is_initialised = machine->is_driver_loaded && drtc_ask_gpus(handle, &machine->gpus);
    }
    return machine->driver;
}

struct machine drtc_glance_at_machine(struct search *search)
{
    struct machine machine = {.has_driver = false};
    for (size_t i = 0; i < search->resident.count; i++)
        machine.is_driver_loaded |= ((const struct candidate *)search->resident.items[i])->library == drtc_driver();
    machine.has_driver = machine.is_driver_loaded || drtc_find_drivers(search).count;
    return machine;
}

void drtc_ask_machine(struct search *search, struct machine *machine)
{
    machine->is_known = true;
    if (!ask_first_driver(search, search->resident, machine))
        ask_first_driver(search, drtc_find_drivers(search), machine);
}

DYNRTC_API int dynrtc_driver_version(void)
{
    const struct host_state host = drtc_os_enter();
    struct search search = {.refusal = NULL};
    struct machine machine = {.driver = 0};
    drtc_read_process(&search);
    drtc_ask_machine(&search, &machine);
    drtc_free_arena(&search.arena);
    drtc_os_leave(host);
    return machine.driver;
}
