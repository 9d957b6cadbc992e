/* Memory that is freed all at once, and the strings and lists that live in it.
 *
 * After the first failed allocation, new strings are empty and lists stop growing. So code runs on without checks, and
 * whoever acts on the result checks `out_of_memory` once.
 */
#ifndef DRTC_ARENA_H
#define DRTC_ARENA_H

#include "compiler.h"

#ifdef __GNUC__
#define DRTC_PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define DRTC_PRINTF_LIKE(position)
#endif

struct arena {
    union arena_block *blocks;
    unsigned char *spare; /* optional: aligned, zeroed memory to use before the heap */
    size_t spare_size;
    bool out_of_memory;
};

struct list {
    void **items;
    size_t count, capacity;
};

struct text {
    char *data; /* NULL until something is appended */
    size_t length, capacity;
};

/* Zeroed memory, or NULL. */
DRTC_INTERNAL void *drtc_alloc(struct arena *arena, size_t size);
DRTC_INTERNAL void drtc_free_arena(struct arena *arena);

DRTC_INTERNAL char *drtc_copy(struct arena *arena, const char *text);
DRTC_INTERNAL char *drtc_copy_part(struct arena *arena, const char *text, size_t length);
DRTC_INTERNAL char *drtc_format(struct arena *arena, const char *format, ...) DRTC_PRINTF_LIKE(2);
DRTC_INTERNAL void drtc_append(struct arena *arena, struct text *text, const char *format, ...) DRTC_PRINTF_LIKE(3);
DRTC_INTERNAL void drtc_push(struct arena *arena, struct list *list, void *item);
DRTC_INTERNAL bool drtc_has_text(struct list texts, const char *text);
DRTC_INTERNAL void drtc_push_copy(struct arena *arena, struct list *list, const void *item, size_t size);

#endif
