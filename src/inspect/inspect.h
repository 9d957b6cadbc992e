/* Tells from a file alone, without loading it, whether it is usable and which release it is. */
#ifndef DRTC_INSPECT_H
#define DRTC_INSPECT_H

#include "../base/kind.h"
#include "image.h"

/* A set of architectures: 70 for sm_70. */
struct targets {
    bool known;
    unsigned char bits[1000 / 8];
};

struct facts {
    enum kind kind;         /* by its exports */
    int version;            /* 0: unknown */
    bool has_minor;         /* else the version is that of the major's first release */
    bool searches_origin;   /* the loader looks beside it on its behalf */
    const char *name;       /* the bare name by which the loader would know it */
    struct targets targets; /* of builtins */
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

/* Fills the facts as far as the file tells them. Returns the reason why it is unusable, or NULL. */
INTERNAL const char *drtc_inspect(struct arena *arena, const char *path, struct facts *facts);

#endif
