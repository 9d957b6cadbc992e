/* CUDA's releases. */
#include "releases.h"

#include "../generated/releases.h"

#define DRTC_PUBLISHED(major, minor, ...) {DYNRTC_CUDA(major, minor), true, {__VA_ARGS__}},

static const struct release {
    uint16_t version;
    bool is_published;
    uint16_t targets[24];
} releases[] = {
    /* These tell their targets neither in a file nor through a function. They are the ones that -arch accepts. */
    {DYNRTC_CUDA(10, 2), false, {30, 32, 35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75}},
    {DYNRTC_CUDA(11, 0), false, {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80}},
    {DYNRTC_CUDA(11, 1), false, {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86}},
    DRTC_RELEASES(DRTC_PUBLISHED)};

struct targets drtc_targets_of_release(int version)
{
    struct targets targets = {0};
    for (const struct release *each = releases; each < releases + DRTC_COUNT(releases); each++)
        for (size_t i = 0; each->version == version && i < DRTC_COUNT(each->targets) && each->targets[i]; i++)
            add_target(&targets, each->targets[i]);
    return targets;
}

int drtc_newest_published(int min, int max, int arch)
{
    for (size_t i = DRTC_COUNT(releases); i-- && releases[i].is_published;) {
        const int version = releases[i].version;
        const struct targets targets = drtc_targets_of_release(version);
        if (version >= min && (!max || version <= max) && (!arch || has_target(&targets, arch)))
            return version;
    }
    return 0;
}

struct requirement drtc_requirement(struct wheel wheel, int version)
{
    struct requirement requirement;
    char suffix[16] = "";
    version = version > wheel.first_release ? version : wheel.first_release;
    if (version < DYNRTC_CUDA(13, 0))
        snprintf(suffix, sizeof suffix, "-cu%d", DRTC_MAJOR_OF(version));
    snprintf(requirement.text, sizeof requirement.text, "\"%s%s==%d.%d.*\"", wheel.name, suffix, DRTC_MAJOR_OF(version),
             DRTC_MINOR_OF(version));
    return requirement;
}
