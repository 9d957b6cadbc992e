/* dynrtc_include_dirs. */
#include "toolkit.h"

static void publish_include_dirs(dynrtc_toolkit *toolkit, struct list folders)
{
    drtc_os_lock();
    const char **kept = toolkit->include_dirs ? NULL : drtc_alloc(&toolkit->arena, (folders.count + 1) * sizeof *kept);
    for (size_t i = 0; kept && i < folders.count; i++)
        kept[i] = drtc_keep(toolkit, folders.items[i]);
    if (drtc_kept_all(toolkit) && kept)
        DRTC_ATOMIC_STORE(toolkit->include_dirs, kept);
    drtc_os_unlock();
}

DYNRTC_API const char *const *dynrtc_include_dirs(dynrtc_toolkit *toolkit)
{
    static const char *const none[] = {NULL};
    const char *path = dynrtc_library_path(toolkit, DYNRTC_NVRTC);
    toolkit = drtc_toolkit(toolkit);
    if (path && !DRTC_ATOMIC_LOAD(toolkit->include_dirs)) {
        const struct host_state host = drtc_os_enter();
        struct search search = {.refusal = NULL};
        const struct list folders = drtc_header_folders(&search, path, dynrtc_library_version(toolkit, DYNRTC_NVRTC));
        if (!search.arena.exhausted)
            publish_include_dirs(toolkit, folders);
        drtc_free_arena(&search.arena);
        drtc_os_leave(host);
    }
    const char *const *dirs = DRTC_ATOMIC_LOAD(toolkit->include_dirs);
    return dirs ? dirs : none;
}
