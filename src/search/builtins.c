/* Finds the builtins that an NVRTC would work with. */
#include "folders.h"

struct hunt {
    struct search *search;
    const char *name;   /* that NVRTC asks for, as a pattern */
    const char *soname; /* of the builtins of its release, perhaps with a hash; a pattern */
    const char *miss;   /* the first near miss */
};

/* The first usable builtins whose soname is the name. Once loaded, they answer for it wherever they lie. */
static struct candidate *builtins_among(struct hunt *hunt, struct list files)
{
    struct arena *arena = &hunt->search->arena;
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        if (file->library != drtc_builtins())
            continue;
        const char *reason = drtc_inspect_candidate(hunt->search, file);
        if (!reason && drtc_is_named(file->facts.name, hunt->name))
            return file;
        if (!reason)
            reason = drtc_is_named(file->facts.name, hunt->soname)
                         ? "its soname has a hash, so NVRTC must find it by itself; add its folder to the loader's path"
                         : "another release's";
        if (!hunt->miss && drtc_is_named(file->path, drtc_format(arena, "%s*", hunt->name)))
            hunt->miss = drtc_format(arena, "%s: %s", file->path, reason);
    }
    return NULL;
}

static struct candidate *builtins_beside(struct hunt *hunt, const char *path)
{
    return builtins_among(hunt, drtc_folder(hunt->search, drtc_parent(&hunt->search->arena, path), NULL));
}

/* Takes what NVRTC's own dlopen would find. */
static struct candidate *if_right(struct hunt *hunt, struct candidate *file)
{
    return file && drtc_os_is_absolute(file->path) && !drtc_inspect_candidate(hunt->search, file) &&
                   drtc_is_named(file->facts.name, hunt->soname)
               ? file
               : NULL;
}

static struct candidate *find_versioned(struct hunt *hunt, const struct candidate *nvrtc)
{
    struct search *search = hunt->search;
    struct candidate *found = builtins_among(hunt, search->resident);
    if (found && !drtc_is_claimed(found->id))
        return found;
    found = nvrtc->is_loaders_own ? if_right(hunt, drtc_look_up_for(search, hunt->name, nvrtc)) : NULL;
    if (!found)
        found = builtins_beside(hunt, nvrtc->path);
    if (!found)
        found = builtins_beside(hunt, drtc_os_real_path(&search->arena, nvrtc->path));
    if (found || !nvrtc->facts.has_minor)
        return found;
    const struct list elsewhere = drtc_look_widely(search, hunt->name);
    found = builtins_among(hunt, elsewhere);
    return found || !hunt->miss ? found : if_right(hunt, drtc_look_up_for(search, hunt->name, nvrtc));
}

void drtc_find_builtins(struct search *search, struct candidate *nvrtc)
{
    struct arena *arena = &search->arena;
    const int major = DRTC_MAJOR_OF(nvrtc->facts.version);
    const int minor = nvrtc->facts.has_minor ? DRTC_MINOR_OF(nvrtc->facts.version) : -1;
    struct hunt hunt = {search, drtc_builtins_name(arena, "", major, minor),
                        drtc_builtins_name(arena, "*", major, minor), NULL};
    const char *unversioned = minor < 0 ? NULL : drtc_unversioned_builtins_name(nvrtc->facts.version);
    if (unversioned) {
        /* No preload can supply this name, so the first file that the loader finds must be the right one. */
        struct candidate *first = drtc_look_up_for(search, unversioned, nvrtc);
        if ((nvrtc->builtins = if_right(&hunt, first)) == NULL)
            nvrtc->builtins_reason =
                drtc_format(arena, "needs its own %s first on " DRTC_LOADER_VARIABLE ", but the loader would find %s",
                            unversioned, first ? first->path : "none");
        return;
    }
    nvrtc->builtins = find_versioned(&hunt, nvrtc);
    /* An NVRTC that does not tell its minor is of a kind that is yet to come, and may need no builtins. */
    if (!nvrtc->builtins && minor >= 0)
        nvrtc->builtins_reason = hunt.miss
                                     ? drtc_format(arena, "its builtins are unusable (%s)", hunt.miss)
                                     : drtc_format(arena, "its builtins are missing; put %s beside it", hunt.name);
}
