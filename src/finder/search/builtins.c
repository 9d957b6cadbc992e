/* Finds the builtins that an NVRTC would work with. */
#include "internal.h"

struct builtins_search {
    struct search *search;
    const char *name;   /* that NVRTC asks for, as a pattern */
    const char *soname; /* of the builtins of its release, perhaps with a hash; a pattern */
    const char *miss;   /* the first near miss */
};

/* The first usable builtins whose soname is the name. Once loaded, they answer for it wherever they lie. */
static struct candidate *builtins_among(struct builtins_search *wanted, struct list files)
{
    struct arena *arena = &wanted->search->arena;
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        if (file->library != drtc_builtins())
            continue;
        const char *reason = drtc_inspect_candidate(wanted->search, file);
        if (!reason && drtc_is_named(file->facts.name, wanted->name))
            return file;
        if (!reason)
            reason = drtc_is_named(file->facts.name, wanted->soname)
                         ? "its soname has a hash, so NVRTC must find it by itself; add its folder to the loader's path"
                         : "another release's";
        if (!wanted->miss && drtc_is_named(file->path, drtc_format(arena, "%s*", wanted->name)))
            wanted->miss = drtc_format(arena, "%s: %s", file->path, reason);
    }
    return NULL;
}

static struct candidate *builtins_beside(struct builtins_search *wanted, const char *path)
{
    return builtins_among(wanted, drtc_folder(wanted->search, drtc_parent(&wanted->search->arena, path), NULL));
}

/* Takes what NVRTC's own dlopen would find. */
static struct candidate *accept_if_soname_matches(struct builtins_search *wanted, struct candidate *file)
{
    return file && drtc_os_is_absolute(file->path) && !drtc_inspect_candidate(wanted->search, file) &&
                   drtc_is_named(file->facts.name, wanted->soname)
               ? file
               : NULL;
}

static struct candidate *find_versioned(struct builtins_search *wanted, const struct candidate *nvrtc)
{
    struct search *search = wanted->search;
    struct candidate *found = builtins_among(wanted, search->already_loaded);
    if (found && found->loaded_by == BY_PROGRAM)
        return found;
    found = nvrtc->origin.is_from_loader
                ? accept_if_soname_matches(wanted, drtc_find_as_library(search, wanted->name, nvrtc))
                : NULL;
    if (!found)
        found = builtins_beside(wanted, nvrtc->path);
    if (!found)
        found = builtins_beside(wanted, drtc_os_real_path(&search->io, nvrtc->path));
    if (found || !nvrtc->facts.has_minor)
        return found;
    const struct list elsewhere = drtc_find_anywhere(search, wanted->name);
    found = builtins_among(wanted, elsewhere);
    return found || !wanted->miss ? found
                                  : accept_if_soname_matches(wanted, drtc_find_as_library(search, wanted->name, nvrtc));
}

void drtc_find_builtins(struct search *search, struct candidate *nvrtc)
{
    struct arena *arena = &search->arena;
    const int major = DRTC_MAJOR_OF(nvrtc->facts.version);
    const int minor = nvrtc->facts.has_minor ? DRTC_MINOR_OF(nvrtc->facts.version) : -1;
    struct builtins_search wanted = {search, drtc_builtins_name(arena, "", major, minor),
                                     drtc_builtins_name(arena, "*", major, minor), NULL};
    const char *unversioned = minor < 0 ? NULL : drtc_unversioned_builtins_name(nvrtc->facts.version);
    if (unversioned) {
        /* No preload can supply this name, so the first file that the loader finds must be the right one. */
        struct candidate *first = drtc_find_as_library(search, unversioned, nvrtc);
        if ((nvrtc->builtins = accept_if_soname_matches(&wanted, first)) == NULL)
            nvrtc->builtins_reason =
                drtc_format(arena, "needs its own %s first on " DRTC_LOADER_VARIABLE ", but the loader would find %s",
                            unversioned, first ? first->path : "none");
        return;
    }
    nvrtc->builtins = find_versioned(&wanted, nvrtc);
    /* An NVRTC that does not tell its minor is of a kind that is yet to come, and may need no builtins. */
    if (!nvrtc->builtins && minor >= 0)
        nvrtc->builtins_reason = wanted.miss
                                     ? drtc_format(arena, "its builtins are unusable (%s)", wanted.miss)
                                     : drtc_format(arena, "its builtins are missing; put %s beside it", wanted.name);
}
