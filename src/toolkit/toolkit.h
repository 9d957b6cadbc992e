/* A toolkit's state, which the one mutex guards, and what the files of toolkit/ share. */
#ifndef DRTC_TOOLKIT_H
#define DRTC_TOOLKIT_H

#include "../bind/bind.h"
#include "../report/report.h"
#include "explain.h"

/* One library of a toolkit, or the driver. Once `loaded` is set, nothing in it changes, and it is read without the
 * mutex. */
struct member {
    const struct binding *volatile loaded; /* NULL, or the binding below */
    struct binding binding;
    const char *path;
    const char *error;   /* of a load that failed */
    struct table absent; /* handed out until a load succeeds; filled at its first use */
};

struct dynrtc_toolkit {
    struct member members[DRTC_TOOLKIT_LIBRARIES];
    dynrtc_options options;
    struct history history;
    const char *const *volatile include_dirs;
    struct header_supply header_supply; /* is set with them */
    unsigned generation;                /* counts the changes that a search in progress would have missed */
    struct arena arena;                 /* holds all that was handed out */
    struct list strings;                /* in the arena */
};

/* ---- toolkit.c ---- */

/* The toolkit itself, or the default one for NULL. */
DRTC_INTERNAL dynrtc_toolkit *drtc_toolkit(dynrtc_toolkit *toolkit);

/* Whether it is what a failed dynrtc_open gave. */
DRTC_INTERNAL bool drtc_is_void(const dynrtc_toolkit *toolkit);

/* A copy of the string (or NULL) that lives as long as the toolkit. Hold the mutex, and end with drtc_kept_all. */
DRTC_INTERNAL const char *drtc_keep(dynrtc_toolkit *toolkit, const char *text);

/* Whether there was memory for all that was kept since the last call. */
DRTC_INTERNAL bool drtc_kept_all(dynrtc_toolkit *toolkit);

/* Takes a binding and its kept path, or NULL and a kept error. Hold the mutex. */
DRTC_INTERNAL void drtc_publish_member(struct member *member, const struct binding *binding, const char *text);

/* ---- options.c ---- */

/* Checks the caller's options, of whatever size, and copies them into a struct of ours. Its strings are not copied. */
DRTC_INTERNAL bool drtc_read_options(const dynrtc_options *given, dynrtc_options *options);

/* These read the environment, the second after drtc_read_process. A value that cannot be understood becomes the
 * search's refusal.
 */
DRTC_INTERNAL bool drtc_wants_trace(struct search *search);
DRTC_INTERNAL struct wish drtc_read_wish(struct search *search, dynrtc_options options, bool is_default);

/* ---- inquiry.c ---- */

/* A search on behalf of a toolkit. It works on a copy of the toolkit's state, without the mutex. */
struct inquiry {
    struct search search;
    struct wish wish;
    struct machine machine;
    struct history history;
    unsigned generation; /* the toolkit's, when it was copied */
    bool is_loading, trace;
    struct host_state host;
};

/* `loading` is the library that is about to be loaded, or NULL. Always close an inquiry that was opened. */
DRTC_INTERNAL void drtc_open_inquiry(struct inquiry *inquiry, dynrtc_toolkit *toolkit, const struct library *loading);
DRTC_INTERNAL void drtc_close_inquiry(struct inquiry *inquiry);

/* Reads places, and asks the driver, until the rules need no more. Returns false if the search is void. */
DRTC_INTERNAL bool drtc_decide(struct inquiry *inquiry, const struct library *library, struct record *record);

/* ---- include_dirs.c ---- */

/* Finds the headers of a loaded NVRTC. Returns why its bundled ones could not be unpacked, if they were to be. */
DRTC_INTERNAL const char *drtc_gather_headers(struct inquiry *inquiry, const struct candidate *file,
                                              const struct binding *nvrtc, struct headers *headers);

/* ---- load.c, driver.c ---- */

/* Afterwards the member is loaded or has an error, unless the toolkit changed. Returns false if memory ran out. */
DRTC_INTERNAL bool drtc_attempt_load(dynrtc_toolkit *toolkit, const struct library *library);
DRTC_INTERNAL bool drtc_attempt_driver(void);
DRTC_INTERNAL struct member *drtc_driver_member(void);

/* 0 if there is no driver, and negative if memory ran out. */
DRTC_INTERNAL int drtc_driver_release(void);

/* The first loads nothing. */
DRTC_INTERNAL struct machine drtc_glance_at_machine(struct search *search);
DRTC_INTERNAL void drtc_ask_machine(struct search *search, struct machine *machine);

#endif
