/* Loads the chosen file, and fills a table from it. */
#ifndef DRTC_BIND_H
#define DRTC_BIND_H

#include "../choose/select.h"
#include "catalog.h"

struct binding {
    void *library;
    int version;
    union table table;
};

/* Loads the best candidate that will load, and returns it, or NULL. Those that fail are remembered in the
 * selection. */
INTERNAL const struct candidate *drtc_bind(struct selection *selection, struct binding *binding);

/* The library that a function's name belongs to, or KIND_NONE. */
INTERNAL enum kind drtc_kind_of_symbol(const char *name);

/* The function, under this name or through a bridge; or NULL. */
INTERNAL dynrtc_function drtc_resolve(const struct binding *binding, const char *name);

#endif
