/* The two files that are asked of the loader by bare name: NVRTC's builtins, and the driver. They are looked for
 * where the loader would look, except in the current directory, and judged before they are loaded.
 */
#include "search.h"

#include "../platform/path.h"
#include "claims.h"
#include "layouts.h"

#include <string.h>

struct lookup {
    struct lookup *next;
    const char *name;
    struct list candidates;
};

void drtc_survey(struct search *search)
{
    drtc_os_process(&search->arena, &search->process);
    for (size_t i = 0; i < search->process.modules.count; i++) {
        const struct module *module = search->process.modules.items[i];
        const enum kind kind = drtc_kind_by_name(module->name);
        struct candidate *candidate = kind == KIND_NONE ? NULL : drtc_candidate(search, module->path, kind);
        if (candidate)
            drtc_push(&search->arena, &search->resident, candidate);
    }
    /* dlopen succeeds in such a program, and NVRTC then crashes. */
    if (search->process.is_static)
        search->refusal =
            "NVIDIA's libraries cannot work in a program that was linked with -static. Link libc dynamically.";
    if (search->process.folders.count > MAX_LIST_ENTRIES)
        search->refusal =
            drtc_format(&search->arena, "The loader's path (" LOADER_VARIABLE ") has more than %u entries. Shorten it.",
                        MAX_LIST_ENTRIES);
}

const struct system *drtc_system(struct search *search)
{
    if (!search->has_system)
        drtc_os_system(&search->arena, &search->system);
    search->has_system = true;
    return &search->system;
}

static void add_if_there(struct search *search, struct list *found, const char *path)
{
    struct file_status status;
    drtc_os_status(&search->arena, path, &status);
    struct candidate *candidate =
        status.type >= ENTRY_REGULAR ? drtc_candidate(search, path, drtc_kind_by_name(path)) : NULL;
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

/* The files of this name in the loader's folders and cache, in its order. */
static struct list look_up(struct search *search, const char *name, bool system_only)
{
    struct lookup *lookup = search->lookups;
    while (lookup && strcmp(lookup->name, name) != 0)
        lookup = lookup->next;
    if (lookup)
        return lookup->candidates;

    struct list found = {0};
    for (size_t i = 0; !system_only && i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (drtc_os_is_absolute(folder->path))
            add_if_there(search, &found,
                         drtc_join(&search->arena, drtc_os_absolute(&search->arena, folder->path), name));
    }
    add_from_system(search, &found, name);
    if ((lookup = drtc_alloc(&search->arena, sizeof *lookup)) != NULL) {
        *lookup = (struct lookup){search->lookups, name, found};
        search->lookups = lookup;
    }
    return found;
}

/* The first sound builtins that the loader would know by this name. Keeps the first near miss. */
static struct candidate *builtins_among(struct search *search, struct list files, const char *name, const char **miss)
{
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        if (file->kind != KIND_BUILTINS)
            continue;
        const char *unusable = drtc_examine(search, file);
        if (!unusable && drtc_is_named(file->facts.name, name))
            return file;
        if (!*miss && drtc_is_named(file->path, drtc_format(&search->arena, "%s*", name)))
            *miss = drtc_format(&search->arena, "%s: %s", file->path, unusable ? unusable : "another release's");
    }
    return NULL;
}

#ifdef UNVERSIONED_BUILTINS_NAME
/* The file that the loader would give this NVRTC for the unversioned name, or NULL. No preload can change that. */
static struct candidate *unversioned_builtins(struct search *search, const struct candidate *nvrtc)
{
    struct arena *arena = &search->arena;
    struct list found = {0};
    for (size_t i = 0; i < search->resident.count; i++) {
        const struct candidate *file = search->resident.items[i];
        if (drtc_is_named(file->path, UNVERSIONED_BUILTINS_NAME))
            add_if_there(search, &found, file->path);
    }
    for (size_t i = 0; !found.count && i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (folder->shared)
            add_if_there(search, &found, drtc_join(arena, folder->path, UNVERSIONED_BUILTINS_NAME));
    }
    if (nvrtc->facts.searches_origin)
        add_if_there(search, &found, drtc_join(arena, drtc_parent(arena, nvrtc->path), UNVERSIONED_BUILTINS_NAME));
    if (!found.count)
        add_from_system(search, &found, UNVERSIONED_BUILTINS_NAME);
    return found.count ? found.items[0] : NULL;
}

static struct candidate *find_old_builtins(struct search *search, const struct candidate *nvrtc, const char *name,
                                           const char **reason)
{
    struct candidate *first = unversioned_builtins(search, nvrtc);
    if (first && drtc_os_is_absolute(first->path) && !drtc_examine(search, first) &&
        drtc_is_named(first->facts.name, name))
        return first;
    *reason = drtc_format(&search->arena,
                          "needs its own " UNVERSIONED_BUILTINS_NAME " first on " LOADER_VARIABLE
                          ", but the loader would find %s",
                          first ? first->path : "none");
    return NULL;
}
#endif

struct candidate *drtc_find_builtins(struct search *search, const struct candidate *nvrtc, const char **reason)
{
    struct arena *arena = &search->arena;
    const struct facts *facts = &nvrtc->facts;
    const char *minor = facts->has_minor ? drtc_format(arena, "%d", MINOR_OF(facts->version)) : "#";
    const char *name = drtc_format(arena, BUILTINS_NAME, MAJOR_OF(facts->version), minor), *miss = NULL;
#ifdef UNVERSIONED_BUILTINS_NAME
    if (facts->has_minor && facts->version < DYNRTC_CUDA(11, 1))
        return find_old_builtins(search, nvrtc, name, reason);
#endif
    struct candidate *found = builtins_among(search, search->resident, name, &miss);
    if (!found || drtc_is_claimed(found->id))
        found = builtins_among(search, drtc_folder(search, drtc_parent(arena, nvrtc->path), NULL), name, &miss);
    if (!found)
        found = builtins_among(
            search, drtc_folder(search, drtc_parent(arena, drtc_os_real_path(arena, nvrtc->path)), NULL), name, &miss);
    /* An NVRTC that does not name its builtins is of a kind that is yet to come, and may need none. */
    if (found || !facts->has_minor)
        return found;
    found = builtins_among(search, look_up(search, name, false), name, &miss);
    if (!found)
        *reason = miss ? drtc_format(arena, "its builtins are unusable (%s)", miss)
                       : drtc_format(arena, "its builtins are missing; put %s beside it", name);
    return found;
}

static int ask_first_driver(struct search *search, struct list files)
{
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        void *driver = NULL;
        if (file->kind != KIND_DRIVER || drtc_examine(search, file) || search->arena.exhausted ||
            drtc_os_load(&search->arena, file->path, false, &driver))
            continue;
        /* It answers without cuInit, which would cost much and leave a forked child without CUDA. */
        int (*get_version)(int *) = (int (*)(int *))drtc_os_symbol(driver, "cuDriverGetVersion");
        int version = 0;
        if (get_version && get_version(&version) == 0 && version > 0)
            return version;
    }
    return 0;
}

int drtc_ask_driver(struct search *search)
{
    const int version = ask_first_driver(search, search->resident);
    return version ? version : ask_first_driver(search, look_up(search, DRIVER_NAME, DRIVER_IN_SYSTEM_ONLY));
}
