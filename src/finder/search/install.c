/* From one library to the others of its install. */
#include "internal.h"

static bool ends_as(struct arena *arena, const char *folder, const char *pattern)
{
    const struct list parts = drtc_split(arena, pattern, "/");
    for (size_t i = parts.count; i--; folder = drtc_parent(arena, folder))
        if (!drtc_is_named(folder, parts.items[i]))
            return false;
    return true;
}

const struct layout *drtc_layout_of(struct arena *arena, const char *folder, const struct layout *after,
                                    const char **root)
{
    static const struct layout layouts[] = {DRTC_LAYOUTS};
    for (const struct layout *layout = after ? after + 1 : layouts; layout < layouts + DRTC_COUNT(layouts); layout++) {
        if (!ends_as(arena, folder, layout->end))
            continue;
        *root = folder;
        for (int up = 0; up < layout->depth; up++)
            *root = drtc_parent(arena, *root);
        return layout;
    }
    return NULL;
}

struct list drtc_install_of_folder(struct search *search, const char *folder)
{
    struct list found = {0};
    const char *root = NULL;
    const struct layout *layout = drtc_layout_of(&search->arena, folder, NULL, &root);
    const struct list folders = layout && *layout->libraries ? drtc_expand(search, root, layout->libraries, NULL)
                                                             : drtc_expand(search, folder, "", NULL);
    for (size_t i = 0; i < folders.count; i++) {
        const struct list files = drtc_folder(search, folders.items[i], NULL);
        for (size_t k = 0; k < files.count; k++)
            drtc_push(&search->arena, &found, files.items[k]);
    }
    return found;
}

struct list drtc_install_of_file(struct search *search, const char *path)
{
    struct arena *arena = &search->arena;
    /* Behind a link is the true install, so that comes first. A folder keeps the name by which it was first read. */
    const struct list beside = drtc_install_of_folder(search, drtc_parent(arena, path));
    struct list found = drtc_install_of_folder(search, drtc_parent(arena, drtc_os_real_path(&search->io, path)));
    if (found.count && beside.count && found.items[0] == beside.items[0])
        return found;
    for (size_t i = 0; i < beside.count; i++)
        drtc_push(arena, &found, beside.items[i]);
    return found;
}
