/* What the files of choose/ share. */
#ifndef DRTC_RULES_H
#define DRTC_RULES_H

#include "choose.h"

/* The best companions so far, for one release of NVRTC. */
struct companions {
    const struct library *library;
    int nvrtc_version;
    struct candidate *same_major; /* the first that fits, of NVRTC's major */
    struct candidate *fitting;    /* the first that fits */
    struct candidate *newest;     /* of all that are usable */
};

/* One pass of the rules. A rule that lacks something notes the need and runs on; the outcome is then dropped. */
struct pass {
    const struct question *question;
    enum need need;
    struct companions last_weighed[DRTC_TOOLKIT_LIBRARIES]; /* saves a walk of all places for each NVRTC */
};

/* NULL past the last that has been read, or once anything is needed. */
static inline const struct place *place_at(struct pass *pass, size_t index)
{
    const struct question *question = pass->question;
    if (!pass->need && index >= question->places_read && index < question->places.count)
        pass->need = NEED_PLACE;
    return !pass->need && index < question->places.count ? question->places.items[index] : NULL;
}

static inline bool is_required(const struct pass *pass, const struct library *library)
{
    return pass->question->wish->options.require & library->id;
}

/* Where the facts lack the minor, these give the benefit of the doubt. A bound of 0 is none. */
static inline bool is_in_range(const struct facts *facts, int min, int max)
{
    const int latest = facts->has_minor ? facts->version : facts->version + DYNRTC_CUDA(0, 99);
    return !facts->version || (latest >= min && (!max || facts->version <= max));
}

static inline bool fits_nvrtc(const struct facts *companion, int nvrtc_version)
{
    const int oldest = companion->library->oldest_fitting(nvrtc_version);
    return oldest && is_in_range(companion, oldest, 0);
}

/* Only a required companion must. */
static inline bool handles_arch(const struct pass *pass, const struct candidate *companion)
{
    const int arch = pass->question->wish->options.arch;
    const struct targets *targets = &companion->facts.targets;
    return !arch || !is_required(pass, companion->library) || !targets->known || has_target(targets, arch);
}

/* Why no toolkit can use the file, whatever its wish; or NULL. */
DRTC_INTERNAL const char *drtc_own_reason(const struct pass *pass, const struct candidate *file);

/* Why this toolkit cannot. A companion is judged beside the NVRTC that it would follow, if there is one. */
DRTC_INTERNAL struct reason drtc_reason(struct pass *pass, const struct candidate *file, const struct candidate *nvrtc);

/* The file of this library that goes with the NVRTC, or NULL. */
DRTC_INTERNAL struct candidate *drtc_companion(struct pass *pass, const struct library *library,
                                               const struct candidate *nvrtc);

#endif
