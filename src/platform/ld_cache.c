/* Reads glibc's ld.so.cache. */
#include "ld_cache.h"

#ifdef __linux__

#include "../base/parse.h"

#include <string.h>

struct cache_header {
    char magic[20];
    uint32_t count, unused[6];
};

struct cache_entry {
    uint32_t flags, name, path, unused[3]; /* name and path are offsets from the header */
};

/* Before glibc 2.32, a table in an older format comes first. Returns its size. */
static uint64_t old_table_size(const char *cache, size_t size)
{
    const uint64_t header_size = 16, entry_size = 12;
    uint32_t count = 0;
    if (size < header_size || !drtc_after(cache, "ld.so-1.7.0"))
        return 0;
    memcpy(&count, cache + header_size - sizeof count, sizeof count);
    return (header_size + count * entry_size + 7) / 8 * 8;
}

void drtc_parse_ld_cache(struct arena *arena, char *cache, size_t size, struct list *paths)
{
    struct cache_header header;
    const uint64_t start = old_table_size(cache, size);
    if (start + sizeof header > size)
        return;
    cache += start;
    size -= (size_t)start;
    memcpy(&header, cache, sizeof header);
    if (!drtc_after(cache, "glibc-ld.so.cache1.1") ||
        header.count > (size - sizeof header) / sizeof(struct cache_entry))
        return;
    for (size_t i = 0; i < header.count; i++) {
        struct cache_entry entry;
        memcpy(&entry, cache + sizeof header + i * sizeof entry, sizeof entry);
        if (entry.name >= size || entry.path >= size || cache[entry.path] != '/')
            continue;
        const char *name = cache + entry.name;
        if (drtc_after(name, "libnv") || drtc_after(name, "libcuda"))
            drtc_push(arena, paths, cache + entry.path);
    }
}

#endif
