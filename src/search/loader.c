/* The files that the system's loader would find for a bare name. */
#include "folders.h"

#include <string.h>

struct lookup {
    struct lookup *next;
    const char *name;
    struct list candidates;
};

/* On whose behalf the loader looks. */
enum asker { ASKER_CALLER = 1, ASKER_ANY_LIBRARY = 2 };

static void add_if_there(struct search *search, struct list *found, const char *path, const char *place)
{
    struct file_status status;
    drtc_os_status(&search->arena, path, &status);
    struct candidate *candidate =
        status.type >= ENTRY_REGULAR ? drtc_candidate(search, path, drtc_library_by_file(path)) : NULL;
    if (candidate) {
        candidate->place = place;
        drtc_push(&search->arena, found, candidate);
    }
}

/* `askers` are bits. A file in a folder that dynrtc skips keeps its relative path, and counts only for a library that
 * calls dlopen itself. */
static void add_from_folders(struct search *search, struct list *found, const char *name, enum folder_kind kind,
                             unsigned askers)
{
    struct arena *arena = &search->arena;
    const struct list cached = kind == FOLDER_DEFAULT ? drtc_system(search)->cached : (struct list){0};
    for (size_t i = 0; i < cached.count; i++)
        if (drtc_is_named(cached.items[i], name))
            add_if_there(search, found, cached.items[i], "system");
    for (size_t i = 0; i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        const bool serves = (askers & ASKER_CALLER && folder->serves_caller && !folder->is_skipped) ||
                            (askers & ASKER_ANY_LIBRARY && folder->serves_all);
        if (folder->kind == kind && serves)
            add_if_there(
                search, found,
                drtc_join(arena, folder->is_skipped ? folder->path : drtc_os_absolute(arena, folder->path), name),
                folder->place);
    }
}

struct list drtc_look_up(struct search *search, const char *name)
{
    static const enum folder_kind order[] = {DRTC_LOADER_ORDER};
    struct list found = {0};
    for (size_t i = 0; i < DRTC_COUNT(order); i++)
        add_from_folders(search, &found, name, order[i], ASKER_CALLER);
    return found;
}

struct list drtc_look_widely(struct search *search, const char *name)
{
    struct arena *arena = &search->arena;
    for (const struct lookup *earlier = search->lookups; earlier; earlier = earlier->next)
        if (strcmp(earlier->name, name) == 0)
            return earlier->candidates;
    struct list found = drtc_look_up(search, name);
    for (size_t i = 0; i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (!folder->serves_caller && !folder->is_skipped)
            add_if_there(search, &found, drtc_join(arena, drtc_os_absolute(arena, folder->path), name), folder->place);
    }
    const struct list folders = drtc_system(search)->folders;
    for (size_t i = 0; i < folders.count; i++)
        add_if_there(search, &found, drtc_join(arena, folders.items[i], name), "system");
    const struct lookup lookup = {search->lookups, name, found};
    struct lookup *kept = drtc_alloc(arena, sizeof lookup);
    if (kept)
        search->lookups = memcpy(kept, &lookup, sizeof lookup);
    return found;
}

struct candidate *drtc_look_up_for(struct search *search, const char *name, const struct candidate *library)
{
    static const enum folder_kind order[] = {DRTC_LOADER_ORDER};
    struct arena *arena = &search->arena;
    struct list found = {0};
    for (size_t i = 0; i < search->resident.count; i++)
        if (drtc_is_named(((const struct candidate *)search->resident.items[i])->path, name))
            return search->resident.items[i];
    /* A library inherits the RPATHs of the module that brings it in. */
    const bool inherits = library->is_loaders_own && !library->precedes_caller;
    for (size_t i = 0; !found.count && i < DRTC_COUNT(order); i++) {
        const enum folder_kind own_kind = library->facts.has_runpath ? FOLDER_RUNPATH : FOLDER_OWN;
        if (library->facts.searches_origin && order[i] == own_kind)
            add_if_there(search, &found, drtc_join(arena, drtc_parent(arena, library->path), name), NULL);
        /* A RUNPATH turns every RPATH off. */
        if (order[i] != FOLDER_OWN || !library->facts.has_runpath)
            add_from_folders(search, &found, name, order[i],
                             ASKER_ANY_LIBRARY | (order[i] == FOLDER_OWN && inherits ? ASKER_CALLER : 0));
    }
    return found.count ? found.items[0] : NULL;
}

struct list drtc_find_drivers(struct search *search)
{
    struct list found = {0};
    if (!DRTC_DRIVER_IN_SYSTEM_ONLY)
        return drtc_look_widely(search, drtc_driver()->file_names);
    add_from_folders(search, &found, drtc_driver()->file_names, FOLDER_DEFAULT, ASKER_CALLER);
    return found;
}

/* The loader takes a library of that name that was there before the caller, and else the first sound file. */
static struct candidate *loaders_own(struct search *search, const char *soname)
{
    for (size_t i = 0; i < search->resident.count; i++) {
        struct candidate *file = search->resident.items[i];
        if (file->precedes_caller && !drtc_is_claimed(file->id) && !drtc_inspect_candidate(search, file) &&
            drtc_is_named(file->facts.name, soname)) {
            file->place = "process";
            return file;
        }
    }
    const struct list found = drtc_look_up(search, soname);
    for (size_t i = 0; i < found.count; i++)
        if (!drtc_inspect_candidate(search, found.items[i]))
            return found.items[i];
    return NULL;
}

void drtc_fill_as_linked(struct search *search, struct place *place)
{
    const struct library *library = NULL;
    for (size_t i = 0; (library = drtc_toolkit_library(i)) != NULL; i++) {
        struct candidate *file = loaders_own(search, library->soname(&search->arena, search->preferred_major));
        if (file) {
            file->is_loaders_own = true;
            drtc_push(&search->arena, &place->candidates, file);
        }
    }
}
