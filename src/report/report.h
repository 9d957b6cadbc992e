/* Tells a person or a program what a search found. It reads a finished record, and judges nothing. */
#ifndef DRTC_REPORT_H
#define DRTC_REPORT_H

#include "../choose/choose.h"

struct record {
    struct question question;
    struct choice choice;
    const struct reason *reasons; /* by the number of the candidate */
    bool is_setuid;
};

/* ---- words.c ---- */

/* "12.4", or "12" where the minor is not known. */
DRTC_INTERNAL const char *drtc_release_text(struct arena *arena, int version, bool has_minor);
DRTC_INTERNAL const char *drtc_range_text(struct arena *arena, const struct wish *wish);

/* NULL if the file is usable. */
DRTC_INTERNAL const char *drtc_reason_text(struct arena *arena, const struct record *record,
                                           const struct candidate *file);

/* ---- report.c, advice.c, driver.c ---- */

/* Why there is no usable file, and what to do about it. */
DRTC_INTERNAL const char *drtc_error_text(struct arena *arena, const struct record *record);
DRTC_INTERNAL void drtc_append_advice(struct arena *arena, struct text *text, const struct record *record);

/* How the pick was found. */
DRTC_INTERNAL const char *drtc_pick_text(struct arena *arena, const struct record *record);

/* How the driver was found among the files; or with none loaded, why not, and what to do about it. */
DRTC_INTERNAL const char *drtc_driver_text(struct arena *arena, struct list files, const struct candidate *loaded);

/* Writes to stderr. */
DRTC_INTERNAL void drtc_trace(const char *lines);

/* ---- compile_advice.c ---- */

/* Why the loaded file does not serve an architecture, and what would: another that is installed, or NULL. */
DRTC_INTERNAL const char *drtc_target_advice(struct arena *arena, const struct wish *wish,
                                             const struct candidate *loaded, const struct candidate *other, int arch,
                                             int driver);

/* What a toolkit's include folders have. */
struct header_supply {
    bool has_cuda, has_cccl;
    const char *bundled;      /* the folder of header_cache that is among them, or NULL */
    const char *cache_reason; /* why that could not be filled, or NULL */
    const char *path_name;    /* of the path that they were limited to, or NULL */
};

/* `folder` holds the header, or is NULL. Returns NULL for a header of the program's own. */
DRTC_INTERNAL const char *drtc_header_advice(struct arena *arena, const char *name, int version, const char *folder,
                                             const struct header_supply *supply);

/* ---- listing.c ---- */

/* A dynrtc_candidate for each file, from one record for each library of a toolkit. */
DRTC_INTERNAL struct list drtc_listing(struct arena *arena, const struct record *records);

/* A companion that no place holds, but NVRTC's install, counts as from NVRTC's place. */
static inline const char *place_name(const struct record *record, const struct candidate *file)
{
    return file->place || !record->choice.nvrtc ? file->place : record->choice.nvrtc->place;
}

#endif
