/* Walks the places of a search, and applies the rules to pick the file to load. It loads none of the libraries. */
#ifndef DRTC_SELECT_H
#define DRTC_SELECT_H

#include "../search/search.h"

/* What a toolkit has learnt of a file: that it is its choice, or that it failed once loaded. Never changed. */
struct verdict {
    const struct verdict *next; /* older */
    enum kind kind;
    int version;
    const char *path, *place;
    const char *rejected; /* NULL: chosen */
};

struct selection {
    struct search search;

    /* Set before drtc_plan. */
    dynrtc_options wanted;
    const char *path_name, *range_name; /* where the path and the range came from, for a person */
    bool reads_environment, trace;
    const struct verdict *verdicts;
    enum kind loading; /* the library that is about to be loaded, or KIND_NONE */

    /* Set by drtc_select. */
    struct candidate *nvrtc; /* which the other two follow, or NULL */
    struct place install;    /* NVRTC's own */
    enum kind lacking;       /* a required library that there is none of, or KIND_NONE */
    unsigned round;          /* from 1; each new verdict begins another */
    const struct pairing *pairings;
    int driver; /* negative until it is asked */
};

/* The file to load, or NULL. */
INTERNAL struct candidate *drtc_select(struct selection *selection, enum kind kind);

/* Why the candidate is passed over, or NULL. Call drtc_select first. */
INTERNAL const char *drtc_judge(struct selection *selection, struct candidate *candidate);

/* Adds a verdict, which later calls respect. */
INTERNAL void drtc_remember(struct selection *selection, const struct candidate *candidate, const char *rejected);

/* The range in words. */
INTERNAL const char *drtc_describe_range(struct selection *selection);

/* "12.4", or "12" where the minor is not known. */
INTERNAL const char *drtc_describe_release(struct arena *arena, int version, bool has_minor);

#endif
