/* What the finder knows of NVIDIA's libraries: how to recognise their files, and what to ask of a loaded one. */
#ifndef DRTC_LIBRARY_H
#define DRTC_LIBRARY_H

#include "../../binding/libraries.h"
#include "../../platform/platform.h"
#include "releases.h"

#include <dynrtc/nvrtc_table.h>

/* The libraries of a toolkit are NVRTC and its companions, nvJitLink and nvFatbin. The driver follows them. */
#define DRTC_TOOLKIT_LIBRARIES 3U
#define DRTC_PUBLIC_LIBRARIES 4U

/* A public table, as an array. NVRTC's is the longest. */
struct table {
    dynrtc_function slots[sizeof(dynrtc_nvrtc_table) / sizeof(dynrtc_function)];
};

/* Names are patterns of drtc_match. What a library lacks is zero. */
struct library {
    const char *title;
    dynrtc_library id;
    size_t index; /* in arrays that have an element for each library */
    struct wheel wheel;

    /* How to know its file, and how the file tells its release. */
    const char *file_names, *exports;
    const char *release_export, *release_import; /* prefixes of symbols that go on with "12_4" */
    const char *target_export;                   /* part of a symbol that goes on with "90" */
    bool release_in_description, has_no_dependencies;

    /* Of a companion: the oldest of its releases that works with this release of NVRTC; 0 if none does. */
    int (*oldest_fitting)(int nvrtc_version);
    bool has_targets; /* it handles only the architectures that its release's NVRTC can target */
};

/* What the call that loads a library tells of the program's job. All zero: no more than a drop-in function does. */
struct first_call {
    int gpu;             /* the architecture that it names, or 0 */
    bool chooses_target; /* so it can serve a GPU that NVRTC is too old for */
    bool avoids_ptx;     /* so an NVRTC that is newer than the driver will do */
    bool needs_headers, needs_linker;
};

DRTC_INTERNAL const struct library *drtc_nvrtc(void);
DRTC_INTERNAL const struct library *drtc_builtins(void);
DRTC_INTERNAL const struct library *drtc_driver(void);

/* Each gives NULL if there is none. */
DRTC_INTERNAL const struct library *drtc_toolkit_library(size_t index);
DRTC_INTERNAL const struct library *drtc_library_by_id(dynrtc_library id);
DRTC_INTERNAL const struct library *drtc_library_by_file(const char *path);
DRTC_INTERNAL const struct library *drtc_library_by_export(const char *symbol);

static inline bool is_in_toolkit(const struct library *library)
{
    return library && library->index < DRTC_TOOLKIT_LIBRARIES;
}

/* Fills a table from a loaded library. What is missing gets a stub that returns 1002. */
DRTC_INTERNAL void drtc_fill_table(const struct library *library, void *handle, int version, struct table *table);

/* The static table of a library whose load failed with this status. */
DRTC_INTERNAL const struct table *drtc_absent_table(const struct library *library, dynrtc_status why);

/* Asks a loaded NVRTC for the architectures that it can target. */
DRTC_INTERNAL void drtc_query_targets(struct arena *arena, void *handle, struct targets *targets);

/* Whether a loaded driver is NVIDIA's link stub. */
DRTC_INTERNAL bool drtc_is_stub_driver(void *handle);

/* Calls cuInit. Returns false if the driver then reports no GPU. */
DRTC_INTERNAL bool drtc_init_driver(void *handle);

/* Asks a loaded driver for the architectures of its GPUs. Returns false until cuInit has been called. */
DRTC_INTERNAL bool drtc_query_gpus(void *handle, struct targets *gpus);

/* The architecture of the current context's device, or 0. */
DRTC_INTERNAL int drtc_query_current_gpu(void *handle);

/* Has a loaded NVRTC unpack its bundled headers, unless they are there. Returns a reason. */
DRTC_INTERNAL const char *drtc_unpack_headers(struct arena *arena, void *handle, const char *folder);

/* The wheel that has a header, by the name that a kernel includes. */
DRTC_INTERNAL enum header_family drtc_family_of_header(const char *name);

/* The name, as a pattern, by which an NVRTC asks the loader for its builtins. A minor below 0 is unknown.
 * `hash` goes where auditwheel puts one. */
DRTC_INTERNAL const char *drtc_builtins_name(struct arena *arena, const char *hash, int major, int minor);

/* The name that this NVRTC asks for instead, which is the same for all releases that do so; or NULL. */
DRTC_INTERNAL const char *drtc_unversioned_builtins_name(int version);

#endif
