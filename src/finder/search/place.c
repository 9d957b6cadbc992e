/* Makes a place, and fills it with the candidates of each kind of folder. */
#include "internal.h"

struct place *drtc_add_place(struct search *search, const char *name, const char *where,
                             void (*fill)(struct search *, struct place *))
{
    struct place *place = drtc_alloc(&search->arena, sizeof *place);
    if (place)
        *place = (struct place){.name = name, .where = where, .fill = fill};
    drtc_push(&search->arena, &search->places, place);
    return place;
}

void drtc_add_implicit_place(struct search *search, const char *name, const char *where,
                             void (*fill)(struct search *, struct place *))
{
    struct place *place = drtc_add_place(search, name, where, fill);
    if (place)
        place->is_implicit = true;
}

void drtc_add_candidate(struct search *search, struct place *place, struct candidate *candidate)
{
    if (is_in_toolkit(candidate->library) && !candidate->is_in_a_place) {
        candidate->is_in_a_place = true;
        candidate->origin.place = place->name;
        candidate->origin.is_implicit = place->is_implicit;
        drtc_push(&search->arena, &place->candidates, candidate);
    }
}

void drtc_add_note(struct search *search, struct place *place, const char *note)
{
    drtc_push(&search->arena, &place->notes, drtc_copy(&search->arena, note));
}

void drtc_add_below(struct search *search, struct place *place, const char *folder, const char *patterns,
                    add_function *add)
{
    const struct list paths = drtc_expand(search, folder, patterns, &place->notes);
    for (size_t i = 0; i < paths.count; i++)
        add(search, place, paths.items[i]);
}

void drtc_add_files(struct search *search, struct place *place, const char *folder)
{
    struct arena *arena = &search->arena;
    const struct list files = drtc_folder(search, folder, &place->notes);
    if (files.count && place->is_implicit && drtc_is_untrusted(search, folder)) {
        drtc_add_note(search, place, drtc_format(arena, "%s: skipped, since it is world-writable", folder));
        return;
    }
    const struct library_folder tried = {folder, place->is_implicit};
    drtc_push_copy(arena, &search->library_folders, &tried, sizeof tried);
    for (size_t i = 0; i < files.count; i++)
        drtc_add_candidate(search, place, files.items[i]);
}

void drtc_add_library_folder(struct search *search, struct place *place, const char *folder)
{
    drtc_add_below(search, place, folder, DRTC_LIBRARY_SUBFOLDERS, drtc_add_files);
}

void drtc_add_prefix(struct search *search, struct place *place, const char *folder)
{
    drtc_add_below(search, place, folder, DRTC_PREFIX_FOLDERS, drtc_add_library_folder);
}

void drtc_add_site_packages(struct search *search, struct place *place, const char *folder)
{
    drtc_add_below(search, place, drtc_join(&search->arena, folder, "nvidia"), DRTC_WHEEL_FOLDERS,
                   drtc_add_library_folder);
}

void drtc_fill_from_site_packages(struct search *search, struct place *place)
{
    drtc_add_site_packages(search, place, place->where);
}

/* A folder that a person has named may be any of these. */
void drtc_add_any_folder(struct search *search, struct place *place, const char *folder)
{
    drtc_add_library_folder(search, place, folder);
    drtc_add_prefix(search, place, folder);
    drtc_add_site_packages(search, place, folder);
    drtc_add_below(search, place, folder, DRTC_PREFIX_SITE_PACKAGES, drtc_add_site_packages);
    if (drtc_is_named(folder, "nvidia"))
        drtc_add_below(search, place, folder, DRTC_WHEEL_FOLDERS, drtc_add_library_folder);
}
