/* Which nvJitLink or nvFatbin goes with an NVRTC. */
#include "rules.h"

struct companions {
    const struct library *library;
    int nvrtc_version;
    struct candidate *closest; /* of those that fit: the newest of the lowest major, whose output loads most widely */
    struct candidate *newest;  /* of all that are usable */
};

static void weigh_companions(const struct pass *pass, struct list files, struct companions *best)
{
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        if (file->library != best->library || drtc_own_reason(pass, file))
            continue;
        const int version = file->facts.version, leader = best->closest ? best->closest->facts.version : 0;
        const bool is_closer = DRTC_MAJOR_OF(version) == DRTC_MAJOR_OF(leader) ? version > leader : version < leader;
        if (fits_nvrtc(&file->facts, best->nvrtc_version) && (!best->closest || is_closer))
            best->closest = file;
        if (!best->newest || version > best->newest->facts.version)
            best->newest = file;
    }
}

static void weigh_places(struct pass *pass, struct companions *best)
{
    const struct place *place = NULL;
    for (size_t i = 0; !best->closest && (place = place_at(pass, i)) != NULL; i++)
        weigh_companions(pass, place->candidates, best);
}

struct candidate *drtc_companion(struct pass *pass, const struct library *library, const struct candidate *nvrtc)
{
    const int version = nvrtc->facts.version;
    struct candidate *loaded = pass->question->history.picks[library->index];
    if (loaded)
        return !is_required(pass, library) || fits_nvrtc(&loaded->facts, version) ? loaded : NULL;

    struct companions best = {library, version, NULL, NULL};
    weigh_companions(pass, nvrtc->install, &best);
    if (best.closest || !is_required(pass, library)) {
        weigh_places(pass, &best);
        return best.closest ? best.closest : best.newest;
    }
    if (!version || pass->last_required[library->index].nvrtc_version != version) {
        weigh_places(pass, &best);
        pass->last_required[library->index].nvrtc_version = version;
        pass->last_required[library->index].companion = best.closest;
    }
    return pass->last_required[library->index].companion;
}
