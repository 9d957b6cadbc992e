/* CUDA's releases: what each can target, and what pip calls its wheels. dynrtc-doctor shares this. */
#ifndef DRTC_LIBRARIES_RELEASES_H
#define DRTC_LIBRARIES_RELEASES_H

#include "../base/release.h"

struct wheel {
    const char *name;
    int first_release;
};

struct requirement {
    char text[80];
};

/* Unknown for a release that dynrtc has not heard of. */
DRTC_INTERNAL struct targets drtc_targets_of_release(int version);

/* The newest release on PyPI within the bounds that can target the arch, or 0. An argument of 0 asks for nothing. */
DRTC_INTERNAL int drtc_newest_published(int min, int max, int arch);

/* What to give pip, in quotes, for the wheel of this release, or for its first if that is later. */
DRTC_INTERNAL struct requirement drtc_requirement(struct wheel wheel, int version);

#endif
