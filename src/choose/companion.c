/* Which nvJitLink or nvFatbin goes with an NVRTC. */
#include "rules.h"

static bool serves(const struct pass *pass, const struct candidate *file, int nvrtc_version)
{
    return !drtc_own_reason(pass, file) && fits_nvrtc(&file->facts, nvrtc_version) && handles_arch(pass, file);
}

/* Within one place the newest of the lowest major counts, since its output loads most widely. */
static void weigh_companions(const struct pass *pass, struct list files, struct companions *best)
{
    struct candidate *closest = NULL;
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        if (file->library != best->library || drtc_own_reason(pass, file))
            continue;
        const int version = file->facts.version, leader = closest ? closest->facts.version : 0;
        const bool is_closer = DRTC_MAJOR_OF(version) == DRTC_MAJOR_OF(leader) ? version > leader : version < leader;
        if ((!closest || is_closer) && serves(pass, file, best->nvrtc_version))
            closest = file;
        if (!best->newest || version > best->newest->facts.version)
            best->newest = file;
    }
    if (!best->fitting)
        best->fitting = closest;
    if (closest && DRTC_MAJOR_OF(closest->facts.version) <= DRTC_MAJOR_OF(best->nvrtc_version))
        best->same_major = closest;
}

static struct companions weigh_places(struct pass *pass, const struct library *library, int nvrtc_version)
{
    struct companions *last = &pass->last_weighed[library->index];
    if (!last->library || last->nvrtc_version != nvrtc_version) {
        *last = (struct companions){.library = library, .nvrtc_version = nvrtc_version};
        const struct place *place = NULL;
        for (size_t i = 0; !last->same_major && (place = place_at(pass, i)) != NULL; i++)
            weigh_companions(pass, place->candidates, last);
    }
    return *last;
}

static struct candidate *loaders_companion(struct pass *pass, const struct library *library, int nvrtc_version)
{
    const int preferred = pass->question->wish->preferred_major;
    const struct place *place = preferred && preferred == DRTC_MAJOR_OF(nvrtc_version) ? place_at(pass, 0) : NULL;
    for (size_t i = 0; place && i < place->candidates.count; i++) {
        struct candidate *file = place->candidates.items[i];
        if (file->library == library && serves(pass, file, nvrtc_version))
            return file;
    }
    return NULL;
}

struct candidate *drtc_companion(struct pass *pass, const struct library *library, const struct candidate *nvrtc)
{
    const int version = nvrtc->facts.version;
    struct candidate *found = pass->question->history.picks[library->index];
    if (found)
        return !is_required(pass, library) || serves(pass, found, version) ? found : NULL;
    if ((found = loaders_companion(pass, library, version)) != NULL)
        return found;

    struct companions own = {.library = library, .nvrtc_version = version};
    weigh_companions(pass, nvrtc->install, &own);
    if (own.same_major)
        return own.same_major;
    const struct companions others = weigh_places(pass, library, version);
    found = others.same_major ? others.same_major : own.fitting ? own.fitting : others.fitting;
    if (found || is_required(pass, library))
        return found;
    return !own.newest || (others.newest && others.newest->facts.version > own.newest->facts.version) ? others.newest
                                                                                                      : own.newest;
}
