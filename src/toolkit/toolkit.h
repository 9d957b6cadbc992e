/* A toolkit's state. The one mutex guards all of it. */
#ifndef DRTC_TOOLKIT_H
#define DRTC_TOOLKIT_H

#include "../bind/bind.h"

/* One library of a toolkit. Once `loaded` is set, nothing in it changes, and it is read without the mutex. */
struct library {
    const struct binding *volatile loaded; /* NULL, or the binding below */
    struct binding binding;
    const char *path;
    const char *error; /* of a load that failed */
};

struct dynrtc_toolkit {
    struct library libraries[LIBRARY_COUNT];
    dynrtc_options options;
    const struct verdict *verdicts;
    const char *const *volatile include_dirs;
    unsigned generation; /* counts the changes that a search in progress would have missed */
    struct arena arena;  /* holds all that was handed out */
    struct list strings; /* in the arena */
};

/* The toolkit itself, or the default one for NULL. */
INTERNAL dynrtc_toolkit *drtc_toolkit(dynrtc_toolkit *toolkit);

/* Whether it is what a failed dynrtc_open gave. */
INTERNAL bool drtc_is_void(const dynrtc_toolkit *toolkit);

/* A selection with the toolkit's options and verdicts. Hold the mutex. */
INTERNAL void drtc_prepare(const dynrtc_toolkit *toolkit, enum kind loading, struct selection *selection);

/* A copy of the string (or NULL) that lives as long as the toolkit. Hold the mutex, and end with drtc_kept. */
INTERNAL const char *drtc_keep(dynrtc_toolkit *toolkit, const char *text);

/* Whether all that was allocated in the toolkit's arena since the last call is whole. */
INTERNAL bool drtc_kept(dynrtc_toolkit *toolkit);

#endif
