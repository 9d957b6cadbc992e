/* The kinds of file that dynrtc loads, and the numbers of releases. */
#ifndef DRTC_KIND_H
#define DRTC_KIND_H

#include "compiler.h"

#include <dynrtc/dynrtc.h>

/* The public libraries come first, in the order of their dynrtc_library bits. */
enum kind { KIND_NVRTC, KIND_NVJITLINK, KIND_NVFATBIN, KIND_BUILTINS, KIND_DRIVER, KIND_NONE };

#define LIBRARY_COUNT 3U
#define LIBRARY_BIT(kind) (1U << (kind))

#define MAJOR_OF(version) ((version) / 1000)
#define MINOR_OF(version) ((version) % 1000 / 10)

static inline enum kind kind_of_library(dynrtc_library library)
{
    for (enum kind kind = 0; kind < LIBRARY_COUNT; kind++)
        if ((unsigned)library == LIBRARY_BIT(kind))
            return kind;
    return KIND_NONE;
}

static inline const char *kind_title(enum kind kind)
{
    static const char *const titles[] = {"NVRTC", "nvJitLink", "nvFatbin", "NVRTC's builtins", "the CUDA driver"};
    return kind < KIND_NONE ? titles[kind] : "unknown";
}

#endif
