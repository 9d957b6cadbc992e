/* The names of NVIDIA's files and functions. */
#ifndef DRTC_LIBRARIES_H
#define DRTC_LIBRARIES_H

#include "../base/host.h"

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

/* A loaded library's GetErrorString, or NULL; and which one answers for dynrtc_vendor_status_string from now on. */
DRTC_INTERNAL dynrtc_function drtc_find_error_strings(dynrtc_library library, void *handle);
DRTC_INTERNAL void drtc_use_error_strings(dynrtc_library library, dynrtc_function function);

/* The name of a status of NVRTC, nvJitLink or nvFatbin. */
DRTC_INTERNAL const char *drtc_status_name(dynrtc_library library, int status);

#define DRTC_NAME_CASE(enumerator) \
    case enumerator:               \
        return #enumerator;

#endif
