/* The usual places, in their order. */
#include "internal.h"

#include <string.h>

/* Adds the folder of a place, or a note on why it cannot be searched. Only the loader's may be relative. */
static void add_named_folder(struct search *search, struct place *place, add_function *add)
{
    struct file_status status = {.type = ENTRY_UNKNOWN};
    const char *reason = "skipped, since it is not a full path";
    if (place->kind || drtc_os_is_absolute(place->where))
        reason = drtc_os_status(&search->io, place->where, &status);
    if (reason || status.type != ENTRY_FOLDER)
        drtc_add_note(search, place, reason ? reason : "not a folder");
    else
        add(search, place, drtc_os_absolute(&search->io, place->where));
}

static void fill_from_loader(struct search *search, struct place *place)
{
    for (size_t i = 0; i < DRTC_TOOLKIT_LIBRARIES; i++) {
        struct candidate *file = drtc_loaders_file(search, drtc_toolkit_library(i));
        if (file)
            drtc_push(&search->arena, &place->candidates, file);
    }
}

static void fill_from_process(struct search *search, struct place *place)
{
    for (size_t i = 0; i < search->already_loaded.count; i++) {
        struct candidate *candidate = search->already_loaded.items[i];
        if (candidate->loaded_by == BY_PROGRAM)
            drtc_add_candidate(search, place, candidate);
    }
}

static void fill_from_loader_folder(struct search *search, struct place *place)
{
    add_named_folder(search, place, drtc_add_library_folder);
}

static void fill_from_variable(struct search *search, struct place *place)
{
    add_named_folder(search, place, drtc_add_any_folder);
}

/* The program's RPATH is listed twice for a module that inherits it. */
static bool is_repeated(struct list folders, size_t index)
{
    const struct loader_folder *folder = folders.items[index];
    for (size_t i = 0; folder->kind == FOLDER_OWN && i < index; i++)
        if (strcmp(((const struct loader_folder *)folders.items[i])->path, folder->path) == 0)
            return true;
    return false;
}

static void plan_loader_folders(struct search *search, bool late)
{
    const struct list folders = search->process.folders;
    for (size_t i = 0; i < folders.count; i++) {
        const struct loader_folder *folder = folders.items[i];
        if (folder->is_skipped || folder->kind == FOLDER_DEFAULT || (folder->kind == FOLDER_LATE) != late ||
            is_repeated(folders, i))
            continue;
        struct place *place = drtc_add_place(search, folder->place, folder->path, fill_from_loader_folder);
        if (place)
            place->kind = folder->kind;
    }
}

/* People write such a variable as they write PATH, as in CUDA_HOME=$CUDA_HOME:/usr/local/cuda. */
static void plan_variable(struct search *search, const char *name)
{
    const char *value = drtc_typed_variable(&search->arena, name);
    const bool is_list = value && strstr(value, DRTC_LIST_SEPARATOR) && !drtc_holds_any(search, value, "");
    const struct list entries = drtc_entries(search, is_list ? value : NULL, name);
    if (!entries.count)
        drtc_add_place(search, name, is_list ? NULL : value, fill_from_variable);
    for (size_t i = 0; i < entries.count; i++)
        drtc_add_place(search, name, entries.items[i], fill_from_variable);
}

/* The user did not configure these folders, so a setuid program has none. */
static void plan_implicit(struct search *search, const char *name, const char *if_none, void (*plan)(struct search *))
{
    struct place *place = search->process.is_setuid ? NULL : drtc_add_place(search, name, if_none, NULL);
    if (place)
        place->plan = plan;
}

void drtc_plan_places(struct search *search)
{
    struct arena *arena = &search->arena;
    const int preferred_major = search->request.preferred_major;
    if (search->request.options.path) {
        drtc_plan_entries(search);
        return;
    }
    if (preferred_major)
        drtc_add_place(search, "loader",
                       drtc_format(arena, "what direct linking with CUDA %d would load", preferred_major),
                       fill_from_loader);
    drtc_add_place(search, "process", "the libraries that are already loaded", fill_from_process);
    const char *site_packages = drtc_site_packages_above(arena, search->process.module_folder);
    if (site_packages)
        drtc_add_implicit_place(search, "caller", site_packages, drtc_fill_from_site_packages);
    plan_loader_folders(search, false);
    if (!drtc_os_getenv(arena, DRTC_LOADER_VARIABLE))
        drtc_add_place(search, DRTC_LOADER_VARIABLE, NULL, NULL);
    plan_variable(search, "VIRTUAL_ENV");
    plan_variable(search, "CONDA_PREFIX");
    plan_implicit(search, "python", "the program lies in no Python environment", drtc_plan_python);
    plan_variable(search, "CUDA_PATH");
    plan_variable(search, "CUDA_HOME");
    drtc_add_place(search, "system", "the standard folders", drtc_fill_from_system);
    plan_loader_folders(search, true);
    plan_implicit(search, "bundle", "the program's folder is not known", drtc_plan_bundle);
    plan_implicit(search, "pip", "neither the user nor the system has a site-packages", drtc_plan_pip);
}
