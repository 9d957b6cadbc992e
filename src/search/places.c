/* The places that are searched, in their order, and the folders that each stands for. */
#include "search.h"

#include "../base/parse.h"
#include "../platform/path.h"
#include "claims.h"
#include "layouts.h"

#include <string.h>

typedef void add_function(struct search *search, struct place *place, const char *path);

static void add_candidate(struct search *search, struct place *place, struct candidate *candidate)
{
    if (candidate->kind < LIBRARY_COUNT && !candidate->place) {
        candidate->place = place->name;
        drtc_push(&search->arena, &place->candidates, candidate);
    }
}

static void add_below(struct search *search, struct place *place, const char *folder, const char *patterns,
                      add_function *add)
{
    const struct list paths = drtc_expand(search, folder, patterns, &place->notes);
    for (size_t i = 0; i < paths.count; i++)
        add(search, place, paths.items[i]);
}

static void add_files(struct search *search, struct place *place, const char *folder)
{
    const struct list files = drtc_folder(search, folder, &place->notes);
    for (size_t i = 0; i < files.count; i++)
        add_candidate(search, place, files.items[i]);
}

static void add_library_folder(struct search *search, struct place *place, const char *folder)
{
    add_below(search, place, folder, LIBRARY_SUBFOLDERS, add_files);
}

static void add_prefix(struct search *search, struct place *place, const char *prefix)
{
    add_below(search, place, prefix, PREFIX_FOLDERS, add_library_folder);
}

static void add_wheels(struct search *search, struct place *place, const char *nvidia)
{
    add_below(search, place, nvidia, WHEEL_FOLDERS, add_library_folder);
}

static void add_site_packages(struct search *search, struct place *place, const char *folder)
{
    add_wheels(search, place, drtc_join(&search->arena, folder, "nvidia"));
}

/* A folder that a person has named may be any of these. */
static void add_any_folder(struct search *search, struct place *place, const char *folder)
{
    add_library_folder(search, place, folder);
    add_prefix(search, place, folder);
    add_site_packages(search, place, folder);
    add_below(search, place, folder, PREFIX_SITE_PACKAGES, add_site_packages);
    if (drtc_is_named(folder, "nvidia"))
        add_wheels(search, place, folder);
}

static void add_note(struct search *search, struct place *place, const char *note)
{
    drtc_push(&search->arena, &place->notes, drtc_copy(&search->arena, note));
}

/* The folder of a place that the system or a variable gives; NULL, with a note, if it cannot be searched. */
static const char *folder_of(struct search *search, struct place *place)
{
    struct file_status status;
    const char *problem = "skipped, since it is not a full path";
    if (drtc_os_is_absolute(place->where))
        problem = drtc_os_status(&search->arena, place->where, &status);
    if (!problem && status.type != ENTRY_FOLDER)
        problem = "not a folder";
    if (problem)
        add_note(search, place, problem);
    return problem ? NULL : drtc_os_absolute(&search->arena, place->where);
}

static void fill_from_process(struct search *search, struct place *place)
{
    for (size_t i = 0; i < search->resident.count; i++) {
        struct candidate *candidate = search->resident.items[i];
        if (!drtc_is_claimed(candidate->id))
            add_candidate(search, place, candidate);
    }
}

static void fill_from_site_packages(struct search *search, struct place *place)
{
    add_site_packages(search, place, place->where);
}

static void fill_from_loader_folder(struct search *search, struct place *place)
{
    const char *folder = folder_of(search, place);
    if (folder)
        add_library_folder(search, place, folder);
}

static void fill_from_variable(struct search *search, struct place *place)
{
    const char *folder = folder_of(search, place);
    if (folder)
        add_any_folder(search, place, folder);
}

static void add_toolkits_of_nvcc(struct search *search, struct place *place)
{
    struct arena *arena = &search->arena;
    const char *path = drtc_os_getenv(arena, "PATH");
    const struct list folders = drtc_typed_list(arena, path ? path : "", LIST_SEPARATOR);
    if (folders.count > MAX_LIST_ENTRIES)
        search->refusal = drtc_format(arena, "PATH has more than %u entries. Shorten it.", MAX_LIST_ENTRIES);
    for (size_t i = 0; i < folders.count && !search->refusal; i++) {
        const char *nvcc = drtc_join(arena, folders.items[i], NVCC_NAME);
        struct file_status status;
        if (!drtc_os_is_absolute(nvcc) || drtc_os_status(arena, nvcc, &status) != NULL)
            continue;
        /* Nix joins the parts of a toolkit by links, so the link's own prefix counts too. */
        add_prefix(search, place, drtc_parent(arena, drtc_parent(arena, drtc_os_real_path(arena, nvcc))));
        add_prefix(search, place, drtc_parent(arena, drtc_os_real_path(arena, folders.items[i])));
    }
}

/* The main one can hold thousands of files, and take longer to read than all else. An up-to-date cache has already
 * named whatever in it could be loaded. It is still read if the cache has no CUDA, so as to name a damaged file. */
static void add_default_folder(struct search *search, struct place *place, const char *folder, bool cache_has_cuda)
{
    struct file_status status;
    if (!cache_has_cuda || drtc_os_status(&search->arena, folder, &status) ||
        !same_file(status.id, search->system.indexed))
        add_files(search, place, folder);
}

static void fill_from_system(struct search *search, struct place *place)
{
    struct arena *arena = &search->arena;
    const struct system *system = drtc_system(search);
    if (!system->base) {
        add_note(search, place, "NVIDIA has no libraries for this operating system");
        return;
    }
    struct text where = {0};
    drtc_append(arena, &where, "%s", system->records);
    bool cache_has_cuda = false;
    for (size_t i = 0; i < system->cached.count; i++) {
        if (drtc_kind_by_name(system->cached.items[i]) < LIBRARY_COUNT) {
            cache_has_cuda = true;
            add_files(search, place, drtc_parent(arena, system->cached.items[i]));
        }
    }
    for (size_t i = 0; i < system->roots.count; i++)
        add_prefix(search, place, system->roots.items[i]);
    for (size_t i = 0; i < system->folders.count; i++) {
        drtc_append(arena, &where, ", %s", (const char *)system->folders.items[i]);
        add_default_folder(search, place, system->folders.items[i], cache_has_cuda);
    }
    const struct list prefixes = drtc_split(arena, SYSTEM_PREFIXES, "|");
    for (size_t i = 0; i < prefixes.count; i++) {
        char *shown = drtc_join(arena, system->base, prefixes.items[i]), *number = strrchr(shown, '#');
        if (number && !number[1])
            *number = '*';
        drtc_append(arena, &where, ", %s", shown);
        add_below(search, place, system->base, prefixes.items[i], add_prefix);
    }
    drtc_append(arena, &where, ", the toolkit of an nvcc on PATH");
    add_toolkits_of_nvcc(search, place);
    place->where = where.data;
}

/* The rest of an entry's install supplies only the libraries that the entry lacks: it never stands in for one. */
static void fill_from_entry(struct search *search, struct place *place)
{
    struct file_status status;
    struct list rest = {0};
    const char *problem = drtc_os_status(&search->arena, place->where, &status);
    if (status.type == ENTRY_FOLDER) {
        add_any_folder(search, place, place->where);
        rest = drtc_install_of_folder(search, place->where);
    } else if (!problem) {
        struct candidate *file = drtc_candidate(search, place->where, KIND_NONE);
        if (!file)
            return;
        problem = drtc_examine(search, file);
        if (file->kind == KIND_NONE)
            file->kind = drtc_kind_by_name(file->path);
        if (file->kind < LIBRARY_COUNT) {
            problem = NULL;
            add_candidate(search, place, file);
            rest = drtc_install_of_file(search, file->path);
        } else if (!problem) {
            problem = drtc_format(&search->arena, "this is %s; name the compiler library or its folder",
                                  kind_title(file->kind));
        }
    }
    if (problem)
        add_note(search, place, problem);
    unsigned supplied = 0;
    for (size_t i = 0; i < place->candidates.count; i++)
        supplied |= LIBRARY_BIT(((const struct candidate *)place->candidates.items[i])->kind);
    for (size_t i = 0; i < rest.count; i++)
        if (!(supplied & LIBRARY_BIT(((const struct candidate *)rest.items[i])->kind)))
            add_candidate(search, place, rest.items[i]);
}

static void add_place(struct search *search, const char *name, const char *where,
                      void (*fill)(struct search *, struct place *))
{
    struct place *place = drtc_alloc(&search->arena, sizeof *place);
    if (place)
        *place = (struct place){.name = name, .where = where, .fill = where ? fill : NULL};
    drtc_push(&search->arena, &search->places, place);
}

static void plan_entries(struct search *search, const char *path, const char *name)
{
    struct arena *arena = &search->arena;
    const struct list entries = drtc_typed_list(arena, path, LIST_SEPARATOR);
    if (entries.count > MAX_LIST_ENTRIES)
        search->refusal = drtc_format(arena, "%s has more than %u entries. Shorten it.", name, MAX_LIST_ENTRIES);
    for (size_t i = 0; i < entries.count && !search->refusal; i++) {
        const char *entry = entries.items[i];
        const char *home =
            drtc_after(entry, "~/") ? drtc_os_getenv(arena, "HOME") : NULL; /* no shell expands it in quotes */
        add_place(search, name, drtc_os_absolute(arena, home ? drtc_join(arena, home, entry + 2) : entry),
                  fill_from_entry);
    }
}

/* Only a folder of this name: anyone may make a folder called nvidia above a program that lies in /tmp. */
static const char *site_packages_above(struct arena *arena, const char *folder)
{
    for (; folder && *drtc_base_name(folder); folder = drtc_parent(arena, folder))
        if (drtc_is_named(folder, "site-packages") || drtc_is_named(folder, "dist-packages"))
            return folder;
    return NULL;
}

const char *drtc_typed_variable(struct arena *arena, const char *name)
{
    char *value = drtc_os_getenv(arena, name);
    return value && *(value = drtc_trim(value)) ? value : NULL;
}

void drtc_plan(struct search *search, const char *path, const char *path_name)
{
    static const char variables[][16] = {"VIRTUAL_ENV", "CONDA_PREFIX", "CUDA_PATH", "CUDA_HOME"};
    struct arena *arena = &search->arena;
    if (path) {
        plan_entries(search, path, path_name);
        return;
    }
    add_place(search, "process", "the libraries that are already loaded", fill_from_process);
    const char *site_packages = site_packages_above(arena, search->process.caller);
    if (site_packages)
        add_place(search, "caller", site_packages, fill_from_site_packages);
    for (size_t i = 0; i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (*folder->path)
            add_place(search, folder->place, folder->path, fill_from_loader_folder);
    }
    if (!drtc_os_getenv(arena, LOADER_VARIABLE))
        add_place(search, LOADER_VARIABLE, NULL, NULL);
    for (size_t i = 0; i < COUNT(variables); i++)
        add_place(search, variables[i], drtc_typed_variable(arena, variables[i]), fill_from_variable);
    add_place(search, "system", "the standard folders", fill_from_system);
}

struct place *drtc_visit(struct search *search, size_t index)
{
    if (index >= search->places.count)
        return NULL;
    struct place *place = search->places.items[index];
    if (!place->visited && place->fill)
        place->fill(search, place);
    place->visited = true;
    return search->refusal || search->arena.exhausted ? NULL : place;
}
