/* A toolkit's state, which the one lock guards, and what the files of toolkit/ share. */
#ifndef DRTC_TOOLKIT_H
#define DRTC_TOOLKIT_H

#include "../load/load.h"
#include "../report/report.h"
#include "explain.h"

/* One library of a toolkit. Once `handle` is set nothing in it changes, so it is read without the lock. */
struct member {
    void *volatile handle;
    const char *volatile error; /* of a load that failed; it is read without the lock too */
    const struct record
        *volatile selected; /* the loaded file; or one that the cache or a loaded companion counts on; or NULL */
    bool may_be_global;     /* the loaded file joins the global scope once a wrapper uses it */
    struct table table;
};

struct dynrtc_toolkit {
    struct member members[DRTC_PUBLIC_LIBRARIES]; /* only the default toolkit holds the driver */
    dynrtc_options options;
    const struct record *failures;
    const char *const *volatile include_dirs;
    struct header_supply header_supply; /* is set with them */
    unsigned generation;                /* counts the changes that a search in progress would have missed */
    struct arena arena;                 /* holds all that was handed out */
    const struct kept_string *strings;  /* in the arena */
    void (*adapt)(struct search *);     /* dynrtc-doctor's, which makes each search that of another program */
    bool failed_to_open;                /* its address cannot tell, since each module may have a copy of dynrtc */
};

/* Whether both are the same file, unchanged. The second may be NULL. */
static inline bool is_unchanged(const struct record *a, const struct record *b)
{
    return b && a->path == b->path && same_file(a->status.id, b->status.id) && a->status.changed == b->status.changed;
}

/* ---- use.c ---- */

/* The toolkit itself, or the default one for NULL. */
DRTC_INTERNAL dynrtc_toolkit *drtc_toolkit(dynrtc_toolkit *toolkit);

/* The library's file, which is loaded only if that alone tells enough of it. NULL if there is none. */
DRTC_INTERNAL const struct record *drtc_select(dynrtc_toolkit *toolkit, const struct library *library,
                                               struct first_call call);

static inline const struct record *selected_file(dynrtc_toolkit *toolkit, const struct library *library)
{
    return DRTC_ATOMIC_LOAD(drtc_toolkit(toolkit)->members[library->index].selected);
}

/* ---- toolkit.c ---- */

/* A copy of the string (or NULL) that lives as long as the toolkit. Hold the lock, and end with drtc_kept_all. */
DRTC_INTERNAL const char *drtc_keep(dynrtc_toolkit *toolkit, const char *text);

/* Whether there was memory for all that was kept since the last call. */
DRTC_INTERNAL bool drtc_kept_all(dynrtc_toolkit *toolkit);

/* ---- options.c ---- */

/* Checks the caller's options, of whatever size, and copies them into a struct of ours. Its strings are not copied. */
DRTC_INTERNAL bool drtc_read_options(const dynrtc_options *given, dynrtc_options *options);

DRTC_INTERNAL bool drtc_wants_trace(struct arena *arena);

/* Completes the search's request from the environment. A value that is not understood becomes the search's error. */
DRTC_INTERNAL void drtc_read_environment(struct search *search);

/* ---- begin_search.c ---- */

/* A search on a copy of the toolkit's state, for loading a library or, with NULL, for a report. NULL if memory ran
 * out. drtc_end_search frees it, and returns its status. */
DRTC_INTERNAL struct search *drtc_begin_search(dynrtc_toolkit *toolkit, const struct library *loading,
                                               drtc_opener *open);
DRTC_INTERNAL dynrtc_status drtc_end_search(struct search *search);

/* ---- cache_folder.c ---- */

/* The full path for the option `cache` or `header_cache`; NULL if that is, or if the user has no cache folder. */
DRTC_INTERNAL const char *drtc_cache_folder(struct io *io, const char *option);

/* What a cache holds is run on the GPU. Returns why the folder cannot be made or trusted, or NULL. */
DRTC_INTERNAL const char *drtc_make_private_folder(struct io *io, const char *folder);

/* ---- include_dirs.c ---- */

/* Finds the headers of a loaded NVRTC. Returns why its bundled ones could not be unpacked, if they were to be. */
DRTC_INTERNAL const char *drtc_gather_headers(struct search *search, const struct candidate *nvrtc, void *handle,
                                              struct headers *headers);

/* ---- attempt.c ---- */

/* Searches, loads and publishes. Afterwards the member is loaded or has an error, unless the toolkit changed meanwhile.
 * A probe is for dynrtc's own use: it prints no trace, and publishes no error. Returns false if memory ran out. */
DRTC_INTERNAL bool drtc_attempt_load(dynrtc_toolkit *toolkit, const struct library *library, drtc_opener *open,
                                     struct first_call call, bool is_probe);

/* Chooses the file that a load would try first, and keeps to it, without loading it. */
DRTC_INTERNAL void drtc_attempt_selection(dynrtc_toolkit *toolkit, const struct library *library,
                                          struct first_call call);

/* ---- machine.c ---- */

/* The loaded driver's handle, or NULL. */
DRTC_INTERNAL void *drtc_driver_handle(void);

/* The loaded driver's release, or 0. */
DRTC_INTERNAL int drtc_driver_release(void);
DRTC_INTERNAL void drtc_query_driver(struct search *search);

#endif
