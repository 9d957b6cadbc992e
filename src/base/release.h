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

static inline bool is_arch(int arch)
{
    return arch > 0 && arch < 1000;
}

/* Whether a caller can mean it as a compute capability. From 200 on it is one as __CUDA_ARCH__ spells it. */
static inline bool is_gpu(int arch)
{
    return arch >= 10 && arch < 200;
}

static inline void add_target(struct targets *targets, int arch)
{
    targets->known = true;
    if (is_arch(arch))
        targets->bits[arch / 8] |= (unsigned char)(1U << arch % 8);
}

static inline bool has_target(const struct targets *targets, int arch)
{
    return is_arch(arch) && (targets->bits[arch / 8] >> arch % 8 & 1);
}

static inline bool has_all_targets(const struct targets *targets, const struct targets *needed)
{
    for (size_t i = 0; i < sizeof targets->bits; i++)
        if (needed->bits[i] & ~targets->bits[i])
            return false;
    return true;
}

/* 0 if there is none. */
static inline int lowest_target(const struct targets *targets)
{
    for (int arch = 1; is_arch(arch); arch++)
        if (has_target(targets, arch))
            return arch;
    return 0;
}

#endif
