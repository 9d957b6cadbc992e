/* What the driver tells of the machine. */
#include "toolkit.h"

static int ask_first_driver(struct search *search, struct list files)
{
    int version = 0;
    for (size_t i = 0; !version && i < files.count; i++) {
        struct candidate *file = files.items[i];
        void *handle = NULL;
        if (file->library == drtc_driver() && !drtc_inspect_candidate(search, file) && !search->arena.exhausted &&
            !drtc_os_load(&search->arena, file->path, false, &handle))
            version = file->library->ask_release(handle);
    }
    return version;
}

struct machine drtc_ask_machine(struct search *search)
{
    const int version = ask_first_driver(search, search->resident);
    return (struct machine){true, version ? version : ask_first_driver(search, drtc_find_drivers(search))};
}

DYNRTC_API int dynrtc_driver_version(void)
{
    struct search search = {.refusal = NULL};
    drtc_read_process(&search);
    const int version = drtc_ask_machine(&search).driver;
    drtc_free_arena(&search.arena);
    return version;
}
