/* Fills a place with the candidates of each kind of folder. */
#include "folders.h"

void drtc_add_candidate(struct search *search, struct place *place, struct candidate *candidate)
{
    if (is_in_toolkit(candidate->library) && !candidate->place) {
        candidate->place = place->name;
        candidate->is_unnamed = place->is_unnamed;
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
    if (files.count && place->is_unnamed && drtc_os_is_open_to_strangers(arena, folder)) {
        drtc_add_note(search, place, drtc_format(arena, "%s: skipped, since strangers can write to it", folder));
        return;
    }
    const struct library_folder tried = {folder, place->is_unnamed};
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
