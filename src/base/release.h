/* The number of a CUDA release, as DYNRTC_CUDA makes it, and sets of GPU architectures. */
#ifndef DRTC_RELEASE_H
#define DRTC_RELEASE_H

#include "compiler.h"

#include <dynrtc/dynrtc.h>

#define DRTC_MAJOR_OF(version) ((version) / 1000)
#define DRTC_MINOR_OF(version) ((version) % 1000 / 10)

/* A set of architectures: 70 for sm_70. */
struct targets {
    bool known;
    unsigned char bits[1000 / 8];
};

static inline void add_target(struct targets *targets, int arch)
{
    targets->known = true;
    if ((size_t)arch / 8 < sizeof targets->bits)
        targets->bits[arch / 8] |= (unsigned char)(1U << arch % 8);
}

static inline bool has_target(const struct targets *targets, int arch)
{
    return (size_t)arch / 8 < sizeof targets->bits && (targets->bits[arch / 8] >> arch % 8 & 1);
}

#endif
