/* Variables and lists, as people type them. */
#include "internal.h"

const char *drtc_typed_variable(struct arena *arena, const char *name)
{
    char *value = drtc_os_getenv(arena, name);
    return value && *(value = drtc_trim(value)) ? value : NULL;
}

struct list drtc_entries(struct search *search, const char *list, const char *name)
{
    const struct list entries = drtc_typed_list(&search->arena, list ? list : "", DRTC_LIST_SEPARATOR);
    if (entries.count <= DRTC_MAX_LIST_ENTRIES)
        return entries;
    search->error =
        drtc_format(&search->arena, "%s has more than %u entries. Shorten it.", name, DRTC_MAX_LIST_ENTRIES);
    return (struct list){0};
}

char *drtc_typed_path(struct io *io, const char *path)
{
    const char *in_home = drtc_after(path, "~/"); /* no shell expands it in quotes */
    const char *home = in_home ? drtc_os_getenv(io->arena, "HOME") : NULL;
    return drtc_os_absolute(io, home ? drtc_join(io->arena, home, in_home) : path);
}
