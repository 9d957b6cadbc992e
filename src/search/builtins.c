/* Finds the builtins that an NVRTC would work with. */
#include "folders.h"

/* The first usable builtins that the loader would know by this name. Keeps the first near miss. */
static struct candidate *builtins_among(struct search *search, struct list files, const char *name, const char **miss)
{
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        if (file->library != drtc_builtins())
            continue;
        const char *reason = drtc_inspect_candidate(search, file);
        if (!reason && drtc_is_named(file->facts.name, name))
            return file;
        if (!*miss && drtc_is_named(file->path, drtc_format(&search->arena, "%s*", name)))
            *miss = drtc_format(&search->arena, "%s: %s", file->path, reason ? reason : "another release's");
    }
    return NULL;
}

/* No preload can supply an unversioned name, so the first file that the loader finds must be the right one. */
static void find_unversioned(struct search *search, struct candidate *nvrtc, const char *asked, const char *name)
{
    const struct list found = drtc_look_up_for(search, asked, nvrtc);
    struct candidate *first = found.count ? found.items[0] : NULL;
    if (first && drtc_os_is_absolute(first->path) && !drtc_inspect_candidate(search, first) &&
        drtc_is_named(first->facts.name, name))
        nvrtc->builtins = first;
    else
        nvrtc->builtins_reason = drtc_format(
            &search->arena, "needs its own %s first on " DRTC_LOADER_VARIABLE ", but the loader would find %s", asked,
            first ? first->path : "none");
}

void drtc_find_builtins(struct search *search, struct candidate *nvrtc)
{
    struct arena *arena = &search->arena;
    const int version = nvrtc->facts.version, minor = nvrtc->facts.has_minor ? DRTC_MINOR_OF(version) : -1;
    const char *name = drtc_builtins_name(arena, DRTC_MAJOR_OF(version), minor), *miss = NULL;
    if (minor >= 0 && drtc_unversioned_builtins_name(version)) {
        find_unversioned(search, nvrtc, drtc_unversioned_builtins_name(version), name);
        return;
    }
    struct candidate *found = builtins_among(search, search->resident, name, &miss);
    if (!found || drtc_is_claimed(found->id))
        found = builtins_among(search, drtc_folder(search, drtc_parent(arena, nvrtc->path), NULL), name, &miss);
    if (!found)
        found = builtins_among(
            search, drtc_folder(search, drtc_parent(arena, drtc_os_real_path(arena, nvrtc->path)), NULL), name, &miss);
    /* An NVRTC that does not tell its minor is of a kind that is yet to come, and may need no builtins. */
    if (!found && minor >= 0 && (found = builtins_among(search, drtc_look_up(search, name), name, &miss)) == NULL)
        nvrtc->builtins_reason = miss ? drtc_format(arena, "its builtins are unusable (%s)", miss)
                                      : drtc_format(arena, "its builtins are missing; put %s beside it", name);
    nvrtc->builtins = found;
}
