/* Predicts the files that the system's loader would find for a bare name. */
#include "internal.h"

#include <string.h>

struct lookup {
    struct lookup *next;
    const char *name;
    struct list candidates;
};

static const enum folder_kind loader_order[] = {DRTC_LOADER_ORDER};

/* Which code calls dlopen: the module that links dynrtc, or a library that was loaded at run time. */
enum { FOR_MODULE = 1, FOR_ANY_LIBRARY = 2, WITH_SKIPPED = 4 };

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

/* `users` are bits. A file in a folder that the search skips keeps its relative path, unless WITH_SKIPPED is set. */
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
        const bool serves =
            (users & FOR_MODULE && folder->serves_module && (!folder->is_skipped || users & WITH_SKIPPED)) ||
            (users & FOR_ANY_LIBRARY && folder->serves_all);
        if (folder->kind == kind && serves)
            add_if_there(search, found,
                         drtc_join(arena,
                                   folder->is_skipped && !(users & WITH_SKIPPED)
                                       ? folder->path
                                       : drtc_os_absolute(&search->io, folder->path),
                                   name),
                         folder->place);
    }
}

static struct list find_in_order(struct search *search, const char *name, unsigned users)
{
    struct list found = {0};
    for (size_t i = 0; i < DRTC_COUNT(loader_order); i++)
        add_from_folders(search, &found, name, loader_order[i], users);
    return found;
}

struct list drtc_find_as_module(struct search *search, const char *name)
{
    return find_in_order(search, name, FOR_MODULE | WITH_SKIPPED);
}

struct list drtc_find_anywhere(struct search *search, const char *name)
{
    struct arena *arena = &search->arena;
    for (const struct lookup *earlier = search->lookups; earlier; earlier = earlier->next)
        if (strcmp(earlier->name, name) == 0)
            return earlier->candidates;
    struct list found = find_in_order(search, name, FOR_MODULE);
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
    struct arena *arena = &search->arena;
    struct list found = {0};
    for (size_t i = 0; i < search->already_loaded.count; i++)
        if (drtc_is_named(((const struct candidate *)search->already_loaded.items[i])->path, name))
            return search->already_loaded.items[i];
    /* A library inherits the RPATHs of the module that brings it in. */
    const bool inherits = library->origin.is_from_loader && !library->origin.precedes_module;
    const unsigned users = FOR_ANY_LIBRARY | (library->origin.is_from_loader ? WITH_SKIPPED : 0);
    for (size_t i = 0; !found.count && i < DRTC_COUNT(loader_order); i++) {
        const enum folder_kind own_kind = library->facts.has_runpath ? FOLDER_RUNPATH : FOLDER_OWN;
        if (library->facts.searches_origin && loader_order[i] == own_kind)
            add_if_there(search, &found, drtc_join(arena, drtc_parent(arena, library->path), name), NULL);
        /* A RUNPATH turns every RPATH off. */
        if (loader_order[i] != FOLDER_OWN || !library->facts.has_runpath)
            add_from_folders(search, &found, name, loader_order[i],
                             users | (loader_order[i] == FOLDER_OWN && inherits ? FOR_MODULE : 0));
    }
    return found.count ? found.items[0] : NULL;
}

/* On Windows, only the cuda.lib of CUDA 11 and 12 follows the loader's order. */
static bool is_driver_in_system_only(const struct search *search)
{
    const bool is_newer = search->process.linked_major != 11 && search->process.linked_major != 12;
    return is_newer && DRTC_BY_SYSTEM(false, true);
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
    struct list found = {0};
    if (is_driver_in_system_only(search))
        add_from_folders(search, &found, name, FOLDER_DEFAULT, FOR_MODULE);
    else
        found = drtc_find_anywhere(search, name);
    for (size_t i = 0; i < found.count; i++)
        drtc_push(&search->arena, &search->drivers, found.items[i]);
    return search->drivers;
}

/* For a bare name the loader gives the first loaded library that has it, whoever loaded that. */
static struct candidate *loaded_under_name(struct search *search, const struct library *library, const char *soname)
{
    for (size_t i = 0; i < search->already_loaded.count; i++) {
        struct candidate *file = search->already_loaded.items[i];
        if (file->library == library && (library == drtc_driver() || (drtc_inspect_candidate(search, file),
                                                                      drtc_is_named(file->facts.name, soname))))
            return file;
    }
    return NULL;
}

/* Whether the loader would pass over such a folder if dynrtc asked it, although direct linking would not. */
static bool is_beyond_asking(const struct search *search, enum folder_kind kind)
{
#ifdef _WIN32
    /* LoadLibrary does not search a plugin's own folder, as the loading of that plugin would have. */
    (void)search;
    return kind == FOLDER_OWN;
#else
    /* dlopen goes by the RUNPATH of its caller, which may be a sanitizer. */
    return search->process.is_dlopen_wrapped && (kind == FOLDER_OWN || kind == FOLDER_RUNPATH);
#endif
}

struct candidate *drtc_predict(struct search *search, const struct library *library)
{
    const struct soname soname = drtc_soname(library->id, search->request.preferred_major);
    bool *must_not_ask = &search->must_not_ask[library->index];
    struct candidate *loaded = loaded_under_name(search, library, soname.text);
    /* Direct linking would have come before any file that was loaded by path since, which the loader would repeat. */
    *must_not_ask = loaded || (library == drtc_driver() && is_driver_in_system_only(search));
    if (loaded &&
        (library == drtc_driver() || loaded->loaded_by == BY_DYNRTC_WITH_SONAME ||
         (loaded->loaded_by == BY_PROGRAM && loaded->origin.precedes_module)) &&
        !drtc_inspect_candidate(search, loaded)) {
        loaded->origin.place = loaded->loaded_by == BY_PROGRAM ? "process" : "loader";
        return loaded;
    }
    if (library == drtc_driver() && *must_not_ask)
        return NULL;
    for (size_t i = 0; i < DRTC_COUNT(loader_order); i++) {
        struct list found = {0};
        add_from_folders(search, &found, soname.text, loader_order[i], FOR_MODULE | WITH_SKIPPED);
        for (size_t k = 0; k < found.count; k++) {
            struct candidate *file = found.items[k];
            if (!drtc_inspect_candidate(search, file)) {
                *must_not_ask |= is_beyond_asking(search, loader_order[i]);
                return file;
            }
            /* A truncated file kills dlopen, and a FIFO blocks it. */
            *must_not_ask |= file->facts.image == IMAGE_DAMAGED || file->facts.is_link_stub;
        }
    }
    return NULL;
}
