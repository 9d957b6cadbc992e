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

/* ---- listing.c ---- */

/* A dynrtc_candidate for each file, from one record for each library of a toolkit. */
DRTC_INTERNAL struct list drtc_listing(struct arena *arena, const struct record *records);

/* A companion that no place holds, but NVRTC's install, counts as from NVRTC's place. */
static inline const char *place_name(const struct record *record, const struct candidate *file)
{
    return file->place || !record->choice.nvrtc ? file->place : record->choice.nvrtc->place;
}

#endif
