/* Tells from a file alone, without loading it, whether it is usable and which release it is. */
#ifndef DRTC_INSPECT_H
#define DRTC_INSPECT_H

#include "../libraries/library.h"
#include "image.h"

struct facts {
    const struct library *library; /* by its exports, or NULL */
    int version;                   /* 0: unknown */
    bool has_minor;                /* else the version is that of the major's first release */
    bool is_link_stub;
    enum { IMAGE_UNREAD, IMAGE_DAMAGED, IMAGE_OTHER_MACHINE, IMAGE_SOUND } image;
    bool searches_origin; /* the loader looks beside it on its behalf */
    bool has_runpath;     /* which it does after LD_LIBRARY_PATH, and in place of any RPATH */
    const char *name;     /* the bare name by which the loader would know it */
    struct targets targets;
};

/* Facts that lack the minor pass if any minor would. A bound of 0 is none. */
static inline bool is_in_range(const struct facts *facts, int min, int max)
{
    const int latest = facts->has_minor ? facts->version : facts->version + DYNRTC_CUDA(0, 99);
    return !facts->version || (latest >= min && (!max || facts->version <= max));
}

static inline bool fits_nvrtc(const struct facts *companion, int nvrtc_version)
{
    const int oldest = companion->library->oldest_fitting(nvrtc_version);
    return oldest && is_in_range(companion, oldest, 0);
}

/* With the reader of this system's format. Returns a reason. */
DRTC_INTERNAL const char *drtc_read_format(struct arena *arena, const struct file *file, struct image *image);

/* Fills the facts as far as the file tells them. Returns a reason. */
DRTC_INTERNAL const char *drtc_inspect(struct io *io, const char *path, struct facts *facts);

#endif
