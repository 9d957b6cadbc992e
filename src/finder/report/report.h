/* Tells a person or a program what a search found. */
#ifndef DRTC_REPORT_H
#define DRTC_REPORT_H

#include "../choose/choose.h"

/* ---- report.c, advice.c, driver.c ---- */

/* Why there is no usable file, and what to do about it. */
DRTC_INTERNAL const char *drtc_error_text(struct choice *choice);
DRTC_INTERNAL void drtc_append_advice(struct text *text, const struct choice *choice);

/* How the selected file was found. */
DRTC_INTERNAL const char *drtc_choice_text(struct choice *choice);

/* Either of those, for the driver. */
DRTC_INTERNAL const char *drtc_driver_text(struct choice *choice);

struct driver_file {
    struct candidate *file;
    const char *reason, *cure; /* why it cannot be used, and what to do; either may be NULL */
};

/* A driver_file for each driver: those that the loader finds, and then those that it cannot. */
DRTC_INTERNAL struct list drtc_driver_files(struct choice *choice);

/* Writes to stderr. */
DRTC_INTERNAL void drtc_trace(const char *lines);

/* ---- compile_advice.c ---- */

struct wanted_target {
    int arch;
    char suffix;       /* 'a', 'f' or 0 */
    int first_release; /* that has the suffix, or 0 */
    bool is_option;    /* the caller's -arch names it, and not a GPU */
};

static inline bool lacks_target(const struct facts *facts, struct wanted_target wanted)
{
    return (facts->targets.known && !has_target(&facts->targets, wanted.arch)) || facts->version < wanted.first_release;
}

/* Why the loaded file does not serve a target, and what would: another that is installed, or NULL. */
DRTC_INTERNAL const char *drtc_target_advice(struct arena *arena, struct search *search, const struct candidate *loaded,
                                             const struct candidate *other, struct wanted_target wanted);

/* Where a new install would be found. */
struct search_scope {
    const char *path_name; /* of the path that the search is limited to, or NULL */
    bool is_setuid;
};

static inline struct search_scope scope_of(const struct search *search)
{
    return (struct search_scope){search->request.options.path ? search->request.path_name : NULL,
                                 search->process.is_setuid};
}

/* What a toolkit's include folders have. */
struct header_supply {
    bool has_cuda, has_cccl;
    int version;              /* NVRTC's own, unless some are of another release */
    const char *bundled;      /* the folder of header_cache that is among them, or NULL */
    const char *cache_reason; /* why that could not be filled, or NULL */
    struct search_scope scope;
};

/* For a header that only host code can use, or one that such a header includes; else NULL. */
DRTC_INTERNAL const char *drtc_host_header_advice(struct arena *arena, const char *name, const char *includer);

/* For an nvJitLink that is older than the release which made its input. */
DRTC_INTERNAL const char *drtc_linker_advice(struct arena *arena, struct search *search, const struct candidate *linker,
                                             int release);

/* `folder` holds the header, or is NULL. Returns NULL for a header of the program's own. */
DRTC_INTERNAL const char *drtc_header_advice(struct arena *arena, const char *name, int version, const char *folder,
                                             const struct header_supply *supply);

/* For a compile that failed with the headers of another release; else NULL. */
DRTC_INTERNAL const char *drtc_mismatch_advice(struct arena *arena, int version, const struct header_supply *supply);

/* ---- listing.c ---- */

/* A dynrtc_candidate for each file, from one choice for each library of a toolkit. */
DRTC_INTERNAL struct list drtc_listing(struct choice *choices);

/* A companion that no place holds, but NVRTC's install, counts as from NVRTC's place. */
static inline const char *place_name(const struct choice *choice, const struct candidate *file)
{
    return file->origin.place || !choice->nvrtc ? file->origin.place : choice->nvrtc->origin.place;
}

/* "sm_75, 80", or "unknown". */
DRTC_INTERNAL const char *drtc_targets_text(struct arena *arena, const struct targets *targets);

#endif
