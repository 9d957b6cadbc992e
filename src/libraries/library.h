/* All that dynrtc knows of NVIDIA's libraries. Each has one file here, and the floors above only read these structs. */
#ifndef DRTC_LIBRARY_H
#define DRTC_LIBRARY_H

#include "../platform/platform.h"
#include "releases.h"

/* The libraries of a toolkit: NVRTC and its companions. */
#define DRTC_TOOLKIT_LIBRARIES 3U
#define DRTC_EACH_TOOLKIT_LIBRARY(X) X(nvrtc) X(nvjitlink) X(nvfatbin)

#ifdef _WIN32
#define DRTC_BY_SYSTEM(on_linux, on_windows) on_windows
#else
#define DRTC_BY_SYSTEM(on_linux, on_windows) on_linux
#endif

/* A public table, as an array. It is longer than the public struct, so that a program built against a later dynrtc
 * finds a stub behind each member that it knows. */
struct table {
    dynrtc_function slots[64];
};

struct function {
    const char *name;
    dynrtc_function no_library, no_function; /* stubs that zero the outputs, and return 1001 and 1002 */
};

struct status_name {
    int status;
    const char *name; /* NULL ends a list */
};

/* Names are patterns of drtc_match. What a library lacks is zero. */
struct library {
    const char *title;
    dynrtc_library id;
    size_t index; /* in drtc_toolkit_library, if it is one of those */
    struct wheel wheel;

    /* How to know its file, and how the file tells its release. */
    const char *file_names, *exports;
    const char *(*soname)(struct arena *arena, int major); /* what a program linked with that major asks for */
    const char *release_export, *release_import;           /* prefixes of symbols that go on with "12_4" */
    const char *target_export;                             /* part of a symbol that goes on with "90" */
    bool release_in_description, has_no_dependencies;

    const char *function_names;       /* where they are more than `exports` */
    const struct function *functions; /* in table order; a NULL name ends them */
    const struct status_name *statuses;
    const char *error_string; /* the name of its GetErrorString */

    /* These take the loaded library. */
    dynrtc_function (*resolve)(void *handle, int version, const char *name); /* also through a bridge; or NULL */
    int (*ask_release)(void *handle);                                        /* 0 if it does not say */
    void (*ask_targets)(struct arena *arena, void *handle, struct targets *targets);
    const char *(*ask_error_string)(dynrtc_function error_string, int status);

    /* Of a companion: the oldest of its releases that works with this release of NVRTC; 0 if none does. */
    int (*oldest_fitting)(int nvrtc_version);
    bool has_targets; /* it handles only the architectures that its release's NVRTC can target */
};

DRTC_INTERNAL const struct library *drtc_nvrtc(void);
DRTC_INTERNAL const struct library *drtc_nvjitlink(void);
DRTC_INTERNAL const struct library *drtc_nvfatbin(void);
DRTC_INTERNAL const struct library *drtc_builtins(void);
DRTC_INTERNAL const struct library *drtc_driver(void);

/* Each gives NULL if there is none. */
DRTC_INTERNAL const struct library *drtc_toolkit_library(size_t index);
DRTC_INTERNAL const struct library *drtc_library_by_id(dynrtc_library id);
DRTC_INTERNAL const struct library *drtc_library_by_file(const char *path);
DRTC_INTERNAL const struct library *drtc_library_by_export(const char *symbol);
DRTC_INTERNAL const struct library *drtc_library_by_function(const char *name);

static inline bool is_in_toolkit(const struct library *library)
{
    return library && drtc_toolkit_library(library->index) == library;
}

/* Fills a table with the stubs that return this status, 1001 or 1002. */
DRTC_INTERNAL void drtc_fill_with_stubs(const struct library *library, dynrtc_status status, struct table *table);

/* Makes a loaded library answer for dynrtc_vendor_status_string, unless a newer one does. */
DRTC_INTERNAL void drtc_offer_error_strings(const struct library *library, void *handle, int version);

/* Asks a loaded driver for the architectures of its GPUs. Returns false until the program has called cuInit. */
DRTC_INTERNAL bool drtc_ask_gpus(void *handle, struct targets *gpus);

/* The name, as a pattern, by which an NVRTC asks the loader for its builtins. A minor below 0 is unknown.
 * `hash` goes where auditwheel puts one. */
DRTC_INTERNAL const char *drtc_builtins_name(struct arena *arena, const char *hash, int major, int minor);

/* The name that this NVRTC asks for instead, which is the same for all releases that do so; or NULL. */
DRTC_INTERNAL const char *drtc_unversioned_builtins_name(int version);

#endif
