/* The cache of compiled code, as the helpers see it. docs/cache.md has its rules and its format. */
#ifndef DRTC_CACHE_H
#define DRTC_CACHE_H

#include "../finder/toolkit/toolkit.h"
#include "sha256.h"

#include <dynrtc/compile.h>

/* One compile or link. Its caller fills the first part. */
struct cache_query {
    const char *folder;           /* the option `cache`; with NULL, nothing is found or stored */
    const struct record *library; /* NVRTC or nvJitLink */
    const dynrtc_source *source;  /* of a compile */
    const dynrtc_code *inputs;    /* of a link */
    size_t count;
    const char *const *options; /* as the library gets them */
    dynrtc_format format;

    const char *path; /* of the entry; NULL if the result is not to be stored */
    struct digest key;
    uint64_t stamps; /* a checksum of the times of the files that the key covers */
};

/* On a hit, fills the result's code, log and names, with memory of the arena. */
DRTC_INTERNAL bool drtc_cache_find(struct arena *arena, struct cache_query *query, dynrtc_result *result);

/* After a miss and a success. It never fails its caller. */
DRTC_INTERNAL void drtc_cache_store(const struct cache_query *query, const dynrtc_result *result);

/* A text that changes whenever a header does that could be precompiled; NULL if that cannot be known. */
DRTC_INTERNAL const char *drtc_hash_of_headers(struct arena *arena, const dynrtc_source *source,
                                               const char *const *options);

#endif
