/* Reads glibc's ld.so.cache. */
#ifndef DRTC_LD_CACHE_H
#define DRTC_LD_CACHE_H

#include "../base/arena.h"

#ifdef __linux__
/* Adds the paths of the entries whose names begin with libnv or libcuda. They point into the cache, which must
 * be followed by a NUL. A damaged cache gives fewer entries or none. */
DRTC_INTERNAL void drtc_parse_ld_cache(struct arena *arena, char *cache, size_t size, struct list *paths);
#endif

#endif
