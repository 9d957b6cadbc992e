/* The place `system`: the loader's cache and default folders, and the toolkits in the standard folders. */
#include "internal.h"

#include <string.h>

static void add_toolkits_of_nvcc(struct search *search, struct place *place)
{
    struct arena *arena = &search->arena;
    const struct list folders = drtc_entries(search, drtc_os_getenv(arena, "PATH"), "PATH");
    for (size_t i = 0; i < folders.count; i++) {
        const char *nvcc = drtc_join(arena, folders.items[i], DRTC_NVCC_NAME);
        struct file_status status;
        if (!drtc_os_is_absolute(nvcc) || drtc_os_status(&search->io, nvcc, &status) != NULL)
            continue;
        /* Nix joins the parts of a toolkit by links, so the link's own prefix counts too. */
        drtc_add_prefix(search, place, drtc_parent(arena, drtc_parent(arena, drtc_os_real_path(&search->io, nvcc))));
        drtc_add_prefix(search, place, drtc_parent(arena, drtc_os_real_path(&search->io, folders.items[i])));
    }
}

static void mark_system_default(struct search *search, const struct place *place, const char *base,
                                const char *toolkits)
{
    const struct list prefixes = toolkits ? drtc_expand(search, base, toolkits, NULL) : (struct list){0};
    for (size_t i = 0; i < prefixes.count; i++) {
        const struct list folders = drtc_expand(search, prefixes.items[i], DRTC_PREFIX_FOLDERS, NULL);
        for (size_t k = 0; k < folders.count; k++) {
            struct file_status folder;
            for (size_t n = drtc_os_status(&search->io, folders.items[k], &folder) ? 0 : place->candidates.count;
                 n--;) {
                struct candidate *file = place->candidates.items[n];
                file->is_system_default |= same_file(file->identity.folder, folder.id);
            }
        }
    }
}

void drtc_fill_from_system(struct search *search, struct place *place)
{
    struct arena *arena = &search->arena;
    const struct system *system = drtc_system(search);
    if (!system->base) {
        drtc_add_note(search, place, "NVIDIA has no libraries for this operating system");
        return;
    }
    struct text where = {0};
    drtc_append(arena, &where, "%s", system->records);
    for (size_t i = 0; i < system->cached.count; i++)
        if (is_in_toolkit(drtc_library_by_file(system->cached.items[i])))
            drtc_add_files(search, place, drtc_parent(arena, system->cached.items[i]));
    for (size_t i = 0; i < system->roots.count; i++)
        drtc_add_prefix(search, place, system->roots.items[i]);
    for (size_t i = 0; i < system->folders.count; i++) {
        drtc_append(arena, &where, ", %s", (const char *)system->folders.items[i]);
        drtc_add_files(search, place, system->folders.items[i]);
    }
    const struct list prefixes = drtc_split(arena, DRTC_SYSTEM_PREFIXES, "|");
    for (size_t i = 0; i < prefixes.count; i++) {
        char *shown = drtc_join(arena, system->base, prefixes.items[i]), *number = strrchr(shown, '#');
        if (number && !number[1])
            *number = '*';
        drtc_append(arena, &where, ", %s", shown);
        drtc_add_below(search, place, system->base, prefixes.items[i], drtc_add_prefix);
    }
    drtc_append(arena, &where, ", the CUDA Toolkit of an nvcc on PATH");
    add_toolkits_of_nvcc(search, place);
    mark_system_default(search, place, system->base, DRTC_DEFAULT_TOOLKITS);
    place->where = where.data;
}
