/* The rules that compare releases. */
#include "rank.h"

#include "../generated/releases.h"

struct release {
    uint16_t version, targets[24];
};

/* These tell their targets neither in a file nor through a function. They are the ones that -arch accepts. */
static const struct release unpublished[] = {
    {DYNRTC_CUDA(10, 2), {30, 32, 35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75}},
    {DYNRTC_CUDA(11, 0), {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80}},
    {DYNRTC_CUDA(11, 1), {35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86}},
};

#define ROW(major, minor, ...) {DYNRTC_CUDA(major, minor), {__VA_ARGS__}},
static const struct release published[] = {DRTC_RELEASES(ROW)};
#undef ROW

bool drtc_in_range(const struct facts *facts, int min, int max)
{
    const int latest = facts->has_minor ? facts->version : facts->version + DYNRTC_CUDA(0, 99);
    return !facts->version || (latest >= min && (!max || facts->version <= max));
}

bool drtc_fits(const struct facts *companion, int nvrtc_version)
{
    /* nvJitLink refuses input that is newer by even a minor, and nothing links the LTO-IR of CUDA 11. */
    if (companion->kind == KIND_NVJITLINK)
        return nvrtc_version >= DYNRTC_CUDA(12, 0) && drtc_in_range(companion, nvrtc_version, 0);
    return drtc_in_range(companion, DYNRTC_CUDA(MAJOR_OF(nvrtc_version), 0), 0);
}

static void add_targets_from(const struct release *table, size_t count, int version, struct targets *targets)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; table[i].version == version && k < COUNT(table[i].targets) && table[i].targets[k]; k++)
            add_target(targets, table[i].targets[k]);
}

struct targets drtc_targets_of_release(int version)
{
    struct targets targets = {0};
    add_targets_from(unpublished, COUNT(unpublished), version, &targets);
    add_targets_from(published, COUNT(published), version, &targets);
    return targets;
}

int drtc_newest_published(int min, int max, int arch)
{
    for (size_t i = COUNT(published); i--;) {
        const struct facts facts = {.version = published[i].version, .has_minor = true};
        const struct targets targets = drtc_targets_of_release(facts.version);
        if (drtc_in_range(&facts, min, max) && (!arch || has_target(&targets, arch)))
            return facts.version;
    }
    return 0;
}

static int version_at(struct list candidates, size_t index)
{
    return ((const struct candidate *)candidates.items[index])->facts.version;
}

bool drtc_several_releases(struct list candidates)
{
    for (size_t i = 1; i < candidates.count; i++)
        if (version_at(candidates, i) != version_at(candidates, 0))
            return true;
    return false;
}

struct candidate *drtc_best_for_driver(struct list candidates, int driver)
{
    size_t best = 0;
    for (size_t i = 1; i < candidates.count; i++) {
        const int version = version_at(candidates, i), leader = version_at(candidates, best);
        const bool leader_too_new = driver && leader > driver, too_new = driver && version > driver;
        if (leader_too_new ? version < leader : !too_new && version > leader)
            best = i;
    }
    return candidates.count ? candidates.items[best] : NULL;
}

struct candidate *drtc_closest(struct list candidates)
{
    size_t best = 0;
    for (size_t i = 1; i < candidates.count; i++) {
        const int version = version_at(candidates, i), leader = version_at(candidates, best);
        if (MAJOR_OF(version) == MAJOR_OF(leader) ? version > leader : version < leader)
            best = i;
    }
    return candidates.count ? candidates.items[best] : NULL;
}
