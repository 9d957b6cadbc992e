/* The place `bundle`: libraries that were shipped with the module, where the loader does not look. */
#include "internal.h"

static void fill_from_packages(struct search *search, struct place *place)
{
    drtc_add_below(search, place, place->where, DRTC_PACKAGE_LIBRARIES, drtc_add_library_folder);
}

/* A frozen application's folder is laid out as site-packages is. */
static void fill_from_own_folder(struct search *search, struct place *place)
{
    drtc_add_library_folder(search, place, place->where);
    drtc_add_site_packages(search, place, place->where);
    fill_from_packages(search, place);
}

static void add_once(struct search *search, struct list *added, const char *folder,
                     void (*fill)(struct search *, struct place *))
{
    if (!folder || drtc_has_text(*added, folder) || !drtc_holds_any(search, folder, ""))
        return;
    drtc_push(&search->arena, added, drtc_copy(&search->arena, folder));
    drtc_add_implicit_place(search, "bundle", folder, fill);
}

void drtc_plan_bundle(struct search *search)
{
    struct arena *arena = &search->arena;
    const struct process *process = &search->process;
    const char *python = drtc_python_library(search), *frozen = python ? drtc_parent(arena, python) : NULL;
    struct list added = {0};
    add_once(search, &added, process->module_folder, fill_from_own_folder);
    add_once(search, &added, drtc_site_packages_above(arena, process->module_folder), fill_from_packages);
    add_once(search, &added, process->program_folder, fill_from_own_folder);
    add_once(search, &added, process->program_folder ? drtc_join(arena, process->program_folder, "_internal") : NULL,
             fill_from_own_folder);
    if (frozen && drtc_holds_any(search, frozen, "base_library.zip"))
        add_once(search, &added, frozen, fill_from_own_folder);
    for (size_t i = 0; i < search->python_sites.count; i++)
        add_once(search, &added, search->python_sites.items[i], fill_from_packages);
}
