/* Which nvJitLink or nvFatbin goes with an NVRTC. */
#include "choose.h"

const char *drtc_companion_rejection(struct search *search, const struct candidate *file)
{
    const int arch = search->request.options.arch;
    const struct targets *targets = &file->facts.targets;
    if (arch && is_required(search, file->library) && targets->known && !has_target(targets, arch))
        return drtc_format(&search->arena, "cannot target sm_%d", arch);
    if (needs_newer_driver(file->facts.version, required_driver(search)))
        return drtc_format(&search->arena, "of a newer major than the driver, which supports CUDA %s",
                           drtc_release_text(&search->arena, search->machine.driver, true));
    return NULL;
}

static bool serves(struct search *search, const struct candidate *file, int nvrtc_version)
{
    return !defect_of(search, file) && fits_nvrtc(&file->facts, nvrtc_version) &&
           !drtc_companion_rejection(search, file);
}

/* Within one place the newest of the lowest major counts, since its output loads most widely. */
static void rank_companions(struct search *search, struct list files, struct companions *best)
{
    struct candidate *closest = NULL;
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        if (file->library != best->library || defect_of(search, file) || drtc_companion_rejection(search, file))
            continue;
        const int version = file->facts.version, leader = closest ? closest->facts.version : 0;
        const bool is_closer = DRTC_MAJOR_OF(version) == DRTC_MAJOR_OF(leader) ? version > leader : version < leader;
        if ((!closest || is_closer) && serves(search, file, best->nvrtc_version))
            closest = file;
        if (!best->newest || version > best->newest->facts.version)
            best->newest = file;
    }
    if (!best->fitting)
        best->fitting = closest;
    if (closest && DRTC_MAJOR_OF(closest->facts.version) <= DRTC_MAJOR_OF(best->nvrtc_version))
        best->same_major = closest;
}

static struct companions rank_places(struct choice *choice, const struct library *library, int nvrtc_version)
{
    struct companions *last = &choice->cache[library->index];
    if (!last->library || last->nvrtc_version != nvrtc_version) {
        *last = (struct companions){.library = library, .nvrtc_version = nvrtc_version};
        const struct place *place = NULL;
        for (size_t i = 0; !last->same_major && (place = drtc_place(choice->search, i)) != NULL; i++)
            rank_companions(choice->search, place->candidates, last);
    }
    return *last;
}

struct candidate *drtc_companion(struct choice *choice, const struct library *library, struct candidate *nvrtc)
{
    struct search *search = choice->search;
    const int version = nvrtc->facts.version;
    struct candidate *found = search->selected[library->index];
    if (found && !defect_of(search, found))
        return !is_required(search, library) || serves(search, found, version) ? found : NULL;
    const int preferred = search->request.preferred_major;
    found = preferred && preferred == DRTC_MAJOR_OF(version) ? drtc_loaders_file(search, library) : NULL;
    if (found && serves(search, found, version))
        return found;

    struct companions own = {.library = library, .nvrtc_version = version};
    rank_companions(search, drtc_install(search, nvrtc), &own);
    if (own.same_major)
        return own.same_major;
    const struct companions others = rank_places(choice, library, version);
    found = others.same_major ? others.same_major : own.fitting ? own.fitting : others.fitting;
    if (found || is_required(search, library))
        return found;
    return !own.newest || (others.newest && others.newest->facts.version > own.newest->facts.version) ? others.newest
                                                                                                      : own.newest;
}
