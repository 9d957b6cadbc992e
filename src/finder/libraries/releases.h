/* CUDA's releases: what each can target, and what pip calls its wheels. dynrtc-doctor shares this. */
#ifndef DRTC_LIBRARIES_RELEASES_H
#define DRTC_LIBRARIES_RELEASES_H

#include "../../base/release.h"

struct wheel {
    const char *name;
    int first_release;
};

struct requirement {
    char text[80];
};

/* Unknown for a release that dynrtc has not heard of. */
DRTC_INTERNAL struct targets drtc_targets_of_release(int version);

/* The release to advise, among those that PyPI has for this processor: the newest within the bounds that has the
 * targets, and if possible that the driver can serve. 0 if there is none. An argument of 0 asks for nothing. */
DRTC_INTERNAL int drtc_release_to_install(int min, int max, const struct targets *needed, int driver);

static inline bool needs_newer_driver(int version, int driver)
{
    return driver && DRTC_MAJOR_OF(version) > DRTC_MAJOR_OF(driver);
}

/* A sentence to add where no wheel has a target. */
static inline const char *drtc_older_than_wheels(int arch)
{
    return arch == 30 || arch == 32
               ? " NVRTC 10.2 can: install conda-forge's cudatoolkit=10.2, and put its lib folder on the loader's path."
               : "";
}

/* What NVRTC can do from which release. */
static inline bool drtc_makes_cubins(int version)
{
    return version >= DYNRTC_CUDA(11, 1);
}

static inline bool drtc_bundles_headers(int version)
{
    return version >= DYNRTC_CUDA(13, 3);
}

/* The first release that has the architecture-specific (sm_90a) or the family (sm_100f) form of a target, given that it
 * has the target. 0 if there is no such form. */
static inline int drtc_first_release_with_suffix(int arch, char suffix)
{
    if (suffix == 'a')
        return arch >= 90 ? DYNRTC_CUDA(12, 0) : 0;
    return suffix == 'f' && arch >= 100 ? DYNRTC_CUDA(12, 9) : 0;
}

/* What to give pip, in quotes, for the wheel of this release, or for its first if that is later. */
DRTC_INTERNAL struct requirement drtc_requirement(struct wheel wheel, int version);

/* The headers for kernels come in wheels of their own. */
enum header_family { HEADERS_NONE, HEADERS_CUDA, HEADERS_CCCL, HEADERS_CRT, HEADERS_CURAND };
DRTC_INTERNAL struct requirement drtc_header_requirement(enum header_family family, int version);

#endif
