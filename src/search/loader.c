/* The files that the system's loader would find for a bare name. */
#include "folders.h"

#include <string.h>

struct lookup {
    struct lookup *next;
    const char *name;
    struct list candidates;
};

static void add_if_there(struct search *search, struct list *found, const char *path)
{
    struct file_status status;
    drtc_os_status(&search->arena, path, &status);
    struct candidate *candidate =
        status.type >= ENTRY_REGULAR ? drtc_candidate(search, path, drtc_library_by_file(path)) : NULL;
    if (candidate)
        drtc_push(&search->arena, found, candidate);
}

static void add_from_system(struct search *search, struct list *found, const char *name)
{
    const struct system *system = drtc_system(search);
    for (size_t i = 0; i < system->cached.count; i++)
        if (drtc_is_named(system->cached.items[i], name))
            add_if_there(search, found, system->cached.items[i]);
    for (size_t i = 0; i < system->folders.count; i++)
        add_if_there(search, found, drtc_join(&search->arena, system->folders.items[i], name));
}

/* On behalf of the caller, and never in the current directory. */
struct list drtc_look_up(struct search *search, const char *name)
{
    struct arena *arena = &search->arena;
    for (const struct lookup *earlier = search->lookups; earlier; earlier = earlier->next)
        if (strcmp(earlier->name, name) == 0)
            return earlier->candidates;
    struct list found = {0};
    for (size_t i = 0; i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (drtc_os_is_absolute(folder->path))
            add_if_there(search, &found, drtc_join(arena, drtc_os_absolute(arena, folder->path), name));
    }
    add_from_system(search, &found, name);
    struct lookup *lookup = drtc_alloc(arena, sizeof *lookup);
    if (lookup) {
        *lookup = (struct lookup){search->lookups, name, found};
        search->lookups = lookup;
    }
    return found;
}

/* On behalf of one of NVIDIA's libraries, which calls dlopen itself. */
struct list drtc_look_up_for(struct search *search, const char *name, const struct candidate *asker)
{
    struct arena *arena = &search->arena;
    struct list found = {0};
    for (size_t i = 0; i < search->resident.count; i++) {
        const struct candidate *file = search->resident.items[i];
        if (drtc_is_named(file->path, name))
            add_if_there(search, &found, file->path);
    }
    for (size_t i = 0; !found.count && i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (folder->shared)
            add_if_there(search, &found, drtc_join(arena, folder->path, name));
    }
    if (asker->facts.searches_origin)
        add_if_there(search, &found, drtc_join(arena, drtc_parent(arena, asker->path), name));
    if (!found.count)
        add_from_system(search, &found, name);
    return found;
}

struct list drtc_find_drivers(struct search *search)
{
    struct list found = {0};
    if (!DRTC_DRIVER_IN_SYSTEM_ONLY)
        return drtc_look_up(search, drtc_driver()->file_names);
    add_from_system(search, &found, drtc_driver()->file_names);
    return found;
}
