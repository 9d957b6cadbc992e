/* The files that the system's loader would find for a bare name. */
#include "internal.h"

#include <string.h>

struct lookup {
    struct lookup *next;
    const char *name;
    struct list candidates;
};

/* Which code calls dlopen: the module that links dynrtc, or a library that was loaded at run time. */
enum { FOR_MODULE = 1, FOR_ANY_LIBRARY = 2 };

static void add_if_there(struct search *search, struct list *found, const char *path, const char *place)
{
    struct file_status status;
    drtc_os_status(&search->io, path, &status);
    struct candidate *candidate =
        status.type >= ENTRY_REGULAR ? drtc_candidate(search, path, drtc_library_by_file(path)) : NULL;
    if (candidate) {
        candidate->origin.place = place;
        drtc_push(&search->arena, found, candidate);
    }
}

/* `users` are bits. A file in a folder that dynrtc skips keeps its relative path, and counts only for a library that
 * calls dlopen itself. */
static void add_from_folders(struct search *search, struct list *found, const char *name, enum folder_kind kind,
                             unsigned users)
{
    struct arena *arena = &search->arena;
    const struct list cached = kind == FOLDER_DEFAULT ? drtc_system(search)->cached : (struct list){0};
    for (size_t i = 0; i < cached.count; i++)
        if (drtc_is_named(cached.items[i], name))
            add_if_there(search, found, cached.items[i], "system");
    for (size_t i = 0; i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        const bool serves = (users & FOR_MODULE && folder->serves_module && !folder->is_skipped) ||
                            (users & FOR_ANY_LIBRARY && folder->serves_all);
        if (folder->kind == kind && serves)
            add_if_there(
                search, found,
                drtc_join(arena, folder->is_skipped ? folder->path : drtc_os_absolute(&search->io, folder->path), name),
                folder->place);
    }
}

struct list drtc_find_as_module(struct search *search, const char *name)
{
    static const enum folder_kind order[] = {DRTC_LOADER_ORDER};
    struct list found = {0};
    for (size_t i = 0; i < DRTC_COUNT(order); i++)
        add_from_folders(search, &found, name, order[i], FOR_MODULE);
    return found;
}

struct list drtc_find_anywhere(struct search *search, const char *name)
{
    struct arena *arena = &search->arena;
    for (const struct lookup *earlier = search->lookups; earlier; earlier = earlier->next)
        if (strcmp(earlier->name, name) == 0)
            return earlier->candidates;
    struct list found = drtc_find_as_module(search, name);
    for (size_t i = 0; i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (!folder->serves_module && !folder->is_skipped)
            add_if_there(search, &found, drtc_join(arena, drtc_os_absolute(&search->io, folder->path), name),
                         folder->place);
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

struct candidate *drtc_find_as_library(struct search *search, const char *name, const struct candidate *library)
{
    static const enum folder_kind order[] = {DRTC_LOADER_ORDER};
    struct arena *arena = &search->arena;
    struct list found = {0};
    for (size_t i = 0; i < search->already_loaded.count; i++)
        if (drtc_is_named(((const struct candidate *)search->already_loaded.items[i])->path, name))
            return search->already_loaded.items[i];
    /* A library inherits the RPATHs of the module that brings it in. */
    const bool inherits = library->origin.is_from_loader && !library->origin.precedes_module;
    for (size_t i = 0; !found.count && i < DRTC_COUNT(order); i++) {
        const enum folder_kind own_kind = library->facts.has_runpath ? FOLDER_RUNPATH : FOLDER_OWN;
        if (library->facts.searches_origin && order[i] == own_kind)
            add_if_there(search, &found, drtc_join(arena, drtc_parent(arena, library->path), name), NULL);
        /* A RUNPATH turns every RPATH off. */
        if (order[i] != FOLDER_OWN || !library->facts.has_runpath)
            add_from_folders(search, &found, name, order[i],
                             FOR_ANY_LIBRARY | (order[i] == FOLDER_OWN && inherits ? FOR_MODULE : 0));
    }
    return found.count ? found.items[0] : NULL;
}

struct list drtc_find_drivers(struct search *search)
{
    const char *name = drtc_driver()->file_names;
    if (search->has_drivers)
        return search->drivers;
    search->has_drivers = true;
    for (size_t i = 0; i < search->already_loaded.count; i++)
        if (((const struct candidate *)search->already_loaded.items[i])->library == drtc_driver())
            drtc_push(&search->arena, &search->drivers, search->already_loaded.items[i]);
#ifdef _WIN32
    add_from_folders(search, &search->drivers, name, FOLDER_DEFAULT, FOR_MODULE);
#else
    const struct list found = drtc_find_anywhere(search, name);
    for (size_t i = 0; i < found.count; i++)
        drtc_push(&search->arena, &search->drivers, found.items[i]);
#endif
    return search->drivers;
}

/* The loader takes a library of that name that was there before the module, and else the first sound file. */
static struct candidate *predict_loaders_file(struct search *search, const char *soname)
{
    for (size_t i = 0; i < search->already_loaded.count; i++) {
        struct candidate *file = search->already_loaded.items[i];
        if (file->origin.precedes_module && !drtc_is_tracked(file->identity.file) &&
            !drtc_inspect_candidate(search, file) && drtc_is_named(file->facts.name, soname)) {
            file->origin.place = "process";
            return file;
        }
    }
    const struct list found = drtc_find_as_module(search, soname);
    for (size_t i = 0; i < found.count; i++)
        if (!drtc_inspect_candidate(search, found.items[i]))
            return found.items[i];
    return NULL;
}

void drtc_fill_as_linked(struct search *search, struct place *place)
{
    const struct library *library = NULL;
    for (size_t i = 0; (library = drtc_toolkit_library(i)) != NULL; i++) {
        struct candidate *file =
            predict_loaders_file(search, drtc_soname(library->id, search->request.preferred_major).text);
        if (file) {
            file->origin.is_from_loader = file->is_in_a_place = true;
            drtc_push(&search->arena, &place->candidates, file);
        }
    }
}
