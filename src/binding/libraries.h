/* The names of NVIDIA's files and functions. */
#ifndef DRTC_LIBRARIES_H
#define DRTC_LIBRARIES_H

#include "../base/host.h"

#include "../generated/thin/libraries.h"

/* The library that a function belongs to, by the prefix of its name; or 0. */
DRTC_INTERNAL dynrtc_library drtc_library_of_function(const char *name);

/* The name that a program linked with this CUDA major asks the loader for. */
struct soname {
    char text[40];
};
DRTC_INTERNAL struct soname drtc_soname(dynrtc_library library, int major);

/* The release that a loaded library reports, or 0. The driver answers without cuInit. */
DRTC_INTERNAL int drtc_query_version(dynrtc_library library, void *handle);

/* A loaded library's function, under this name or through a bridge; or NULL. */
DRTC_INTERNAL dynrtc_function drtc_resolve(void *handle, int version, const char *name);

/* ---- statuses.c ---- */

/* What dynrtc_vendor_status_string goes by from now on: a loaded library's GetErrorString, and whether it is missing.
 */
DRTC_INTERNAL void drtc_set_text_function(dynrtc_library library, dynrtc_function function);
DRTC_INTERNAL void drtc_set_missing(dynrtc_library library, bool is_missing);

/* dynrtc_vendor_status_string, for a caller who knows whether its own library is missing. */
DRTC_INTERNAL const char *drtc_describe_status(dynrtc_library library, int status, bool is_missing);

#endif
