/* Loads one file, and fills one table from it. */
#ifndef DRTC_BIND_H
#define DRTC_BIND_H

#include "../search/search.h"

struct binding {
    const struct library *library;
    void *handle, *builtins;
    int version;
    struct table table;
};

/* Loads the file, and completes its facts by asking it. Returns a reason; the binding must then be undone. */
DRTC_INTERNAL const char *drtc_bind(struct search *search, struct candidate *file, struct binding *binding);

/* The driver has no table, and is no toolkit's, so it needs no claim. Returns a reason, and then holds nothing. */
DRTC_INTERNAL const char *drtc_bind_driver(struct search *search, struct candidate *file, struct binding *binding);

/* For a binding that nobody has seen. While its files are loaded, they hold their sonames for the whole process. */
DRTC_INTERNAL void drtc_unbind(const struct binding *binding);

/* The function, under this name or through a bridge; or NULL. */
DRTC_INTERNAL dynrtc_function drtc_resolve(const struct binding *binding, const char *name);

#endif
