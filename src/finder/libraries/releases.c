/* CUDA's releases. */
#include "releases.h"

#include "../../generated/releases.h"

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
    /* These tell them only once they are loaded. */
    {DYNRTC_CUDA(11, 2), false, {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86}},
    {DYNRTC_CUDA(11, 3), false, {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86}},
    {DYNRTC_CUDA(11, 4), false, {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87}},
    {DYNRTC_CUDA(11, 5), false, {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87}},
    {DYNRTC_CUDA(11, 6), false, {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87}},
    DRTC_RELEASES(DRTC_PUBLISHED)};

struct targets drtc_targets_of_release(int version)
{
    struct targets targets = {0};
    for (const struct release *each = releases; each < releases + DRTC_COUNT(releases); each++)
        for (size_t i = 0; each->version == version && i < DRTC_COUNT(each->targets) && each->targets[i]; i++)
            add_target(&targets, each->targets[i]);
    return targets;
}

static bool has_wheels_for_this_processor(int version)
{
#if defined(__aarch64__) && defined(__linux__)
    return version == DYNRTC_CUDA(11, 8) || version >= DYNRTC_CUDA(12, 3);
#else
    return version != 0;
#endif
}

static int newest_published(int min, int max, const struct targets *needed)
{
    for (size_t i = DRTC_COUNT(releases); i-- && releases[i].is_published;) {
        const int version = releases[i].version;
        const struct targets targets = drtc_targets_of_release(version);
        if (version >= min && (!max || version <= max) && has_all_targets(&targets, needed) &&
            has_wheels_for_this_processor(version))
            return version;
    }
    return 0;
}

int drtc_release_to_install(int min, int max, const struct targets *needed, int driver)
{
    /* A driver loads all from its own release, and the cubins of its own major. */
    const int bounds[] = {driver, driver ? DYNRTC_CUDA(DRTC_MAJOR_OF(driver), 99) : 0, 0};
    int release = 0;
    for (size_t i = 0; !release && i < DRTC_COUNT(bounds); i++)
        release = newest_published(min, bounds[i] && (!max || bounds[i] < max) ? bounds[i] : max, needed);
    return release;
}

static struct requirement format_requirement(const char *name, int version, bool with_minor)
{
    struct requirement requirement;
    char suffix[16] = "", minor[16] = "";
    if (!has_wheels_for_this_processor(version))
        version = version < DYNRTC_CUDA(12, 0) ? DYNRTC_CUDA(11, 8) : DYNRTC_CUDA(12, 3);
    if (version < DYNRTC_CUDA(13, 0))
        snprintf(suffix, sizeof suffix, "-cu%d", DRTC_MAJOR_OF(version));
    if (with_minor)
        snprintf(minor, sizeof minor, ".%d", DRTC_MINOR_OF(version));
    snprintf(requirement.text, sizeof requirement.text, "\"%s%s==%d%s.*\"", name, suffix, DRTC_MAJOR_OF(version),
             minor);
    return requirement;
}

struct requirement drtc_requirement(struct wheel wheel, int version)
{
    return format_requirement(wheel.name, version > wheel.first_release ? version : wheel.first_release, true);
}

struct requirement drtc_header_requirement(enum header_family family, int version)
{
    /* CCCL's wheels are numbered by CUDA's releases only from 12.0 to 13.2. */
    if (family == HEADERS_CCCL)
        return format_requirement("nvidia-cuda-cccl", version,
                                  version >= DYNRTC_CUDA(12, 0) && version <= DYNRTC_CUDA(13, 2));
    if (family == HEADERS_CURAND) /* its wheels have numbers of their own */
        return version < DYNRTC_CUDA(12, 0)   ? (struct requirement){"nvidia-curand-cu11"}
               : version < DYNRTC_CUDA(13, 0) ? (struct requirement){"nvidia-curand-cu12"}
                                              : (struct requirement){"nvidia-curand"};
    const char *crt = version < DYNRTC_CUDA(13, 0) ? "nvidia-cuda-nvcc" : "nvidia-cuda-crt";
    return format_requirement(family == HEADERS_CRT ? crt : "nvidia-cuda-runtime", version, true);
}
