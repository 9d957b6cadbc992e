/* NVIDIA's four libraries. */
#ifndef DRTC_VENDOR_H
#define DRTC_VENDOR_H

#include "../base/host.h"

struct vendor_library {
    dynrtc_library id;
    char title[18];
    char prefix[10]; /* of its functions */
    char stem[10];   /* of its file */
    char version_function[19], error_string_function[23];
    unsigned char no_library, no_memory; /* its own statuses, in place of 1001, 1005 and 1002 */
    unsigned short no_function;
};

/* clang-format off */
static const struct vendor_library vendor_libraries[] = {
    {DYNRTC_NVRTC,     "NVRTC",             "nvrtc",     DRTC_BY_SYSTEM("nvrtc", "nvrtc64"),
                       "nvrtcVersion",       "nvrtcGetErrorString",    11,  1, 11},
    {DYNRTC_NVJITLINK, "nvJitLink",         "nvJitLink", "nvJitLink",
                       "nvJitLinkVersion",   "",                       6,   6, 6},
    {DYNRTC_NVFATBIN,  "nvFatbin",          "nvFatbin",  "nvfatbin",
                       "nvFatbinVersion",    "nvFatbinGetErrorString", 1,   1, 1},
    {DYNRTC_DRIVER,    "the NVIDIA driver", "cu",        DRTC_BY_SYSTEM("cuda", "nvcuda"),
                       "cuDriverGetVersion", "",                       100, 2, 801},
};
/* clang-format on */

/* NULL unless the argument is one library. */
static inline const struct vendor_library *vendor_library(dynrtc_library id)
{
    for (size_t i = 0; i < DRTC_COUNT(vendor_libraries); i++)
        if (vendor_libraries[i].id == id)
            return &vendor_libraries[i];
    return NULL;
}

#endif
