/* The rules that select a file. They read places, and query the driver, only as far as they need to. */
#ifndef DRTC_CHOOSE_H
#define DRTC_CHOOSE_H

#include "../search/search.h"

/* The best companions among some places, for one release of NVRTC. */
struct companions {
    const struct library *library;
    int nvrtc_version;
    struct candidate *same_major; /* the first that fits, of NVRTC's major */
    struct candidate *fitting;    /* the first that fits */
    struct candidate *newest;     /* of all that are usable */
};

/* One run of the rules, and its result. */
struct choice {
    struct search *search;
    const struct library *library;
    struct candidate *selected;                      /* NULL: there is no usable file */
    struct candidate *nvrtc;                         /* the selected file, or the one that it follows, or NULL */
    const struct library *lacking;                   /* a required library that there is none of, or NULL */
    struct companions cache[DRTC_TOOLKIT_LIBRARIES]; /* saves a walk of all places for each NVRTC */
};

/* The result counts only if the search has not ended meanwhile. */
DRTC_INTERNAL void drtc_choose(struct search *search, const struct library *library, struct choice *choice);

/* Each outweighs all before it together. OTHER_MAJOR counts up to 100 times, and the more the older that major is.
 * CANNOT_LINK is NO_LINKER for a helper that chooses the target, which can work around the two between them. */
enum drawback {
    NEWER_THAN_DRIVER = 1,
    NO_LINKER = 2,
    OTHER_MAJOR = 4,
    TOO_OLD = 512,
    CANNOT_LINK = 1024,
    TOO_NEW = 2048
};

/* Their sum, by what is known of the machine so far. The file with the lowest is the best. */
DRTC_INTERNAL unsigned drtc_drawbacks(struct choice *choice, struct candidate *file);

/* ---- conditions.c ---- */

static inline bool is_required(const struct search *search, const struct library *library)
{
    return search->request.options.require & library->id;
}

static inline bool lacks_required_headers(const struct search *search, const struct candidate *file)
{
    return search->request.options.require & DYNRTC_REQUIRE_HEADERS && file->library == drtc_nvrtc() &&
           !file->has_headers;
}

/* Why the request rules the file out, or NULL. A companion is judged beside the choice's NVRTC, if there is one. */
DRTC_INTERNAL const char *drtc_rejection(struct choice *choice, struct candidate *file);

/* ---- companion.c ---- */

/* Why no request can use the file: what inspecting it showed, or an earlier load. Or NULL. */
static inline const char *defect_of(const struct search *search, const struct candidate *file)
{
    for (const struct record *failed = search->failures; failed; failed = failed->earlier)
        if (same_identity(failed->identity, file->identity) || failed->path == file->path)
            return failed->failure;
    return file->reason;
}

/* Why the request rules a companion out, whatever the NVRTC; or NULL. */
DRTC_INTERNAL const char *drtc_companion_rejection(struct search *search, const struct candidate *file);

/* The file of this library that goes with the NVRTC, or NULL. */
DRTC_INTERNAL struct candidate *drtc_companion(struct choice *choice, const struct library *library,
                                               struct candidate *nvrtc);

/* ---- target.c ---- */

struct target {
    int arch; /* 0: nothing that this NVRTC makes would load */
    bool is_ptx;
};

/* A driver of 0 is none, which is taken to load anything. */
DRTC_INTERNAL struct target drtc_choose_target(const struct facts *compiler, int gpu, int driver, bool can_make_ptx);

/* ---- words.c ---- */

/* "12.4", or "12" where the minor is not known. */
DRTC_INTERNAL const char *drtc_release_text(struct arena *arena, int version, bool has_minor);
DRTC_INTERNAL const char *drtc_range_text(struct arena *arena, const dynrtc_options *options);

#endif
