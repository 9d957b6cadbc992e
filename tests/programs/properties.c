/* Properties of the ranking, on seeded random sets of releases. */
#include "support.h"

#include "../../src/choose/rank.h"

#define MOST 8

static unsigned random_below(unsigned bound)
{
    static uint64_t state = 20261225;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(state >> 33) % bound;
}

static int random_release(void)
{
    const int major = 11 + (int)random_below(4);
    return DYNRTC_CUDA(major, (int)random_below(5));
}

static void shuffle(struct list list)
{
    for (size_t i = list.count; i > 1; i--) {
        const size_t other = random_below((unsigned)i);
        void *item = list.items[other];
        list.items[other] = list.items[i - 1];
        list.items[i - 1] = item;
    }
}

static void check_ranking(struct list list, int driver)
{
    const struct candidate *best = drtc_best_for_driver(list, driver), *closest = drtc_closest(list);
    const int chosen = best->facts.version;
    bool met = false, mixed = false;
    for (size_t i = 0; i < list.count; i++) {
        const struct candidate *each = list.items[i];
        const int version = each->facts.version;
        if (!driver || version <= driver)
            CHECK(version <= chosen && (!driver || chosen <= driver)); /* the newest that the driver can run */
        if (driver && chosen > driver)
            CHECK(chosen <= version); /* else the oldest */
        met |= each == best;
        CHECK(met || version != chosen); /* among equals, the first */
        mixed |= version != chosen;
        CHECK(MAJOR_OF(version) > MAJOR_OF(closest->facts.version) ||
              (MAJOR_OF(version) == MAJOR_OF(closest->facts.version) && version <= closest->facts.version));
    }
    CHECK(met && mixed == drtc_several_releases(list));
    shuffle(list);
    CHECK(drtc_best_for_driver(list, driver)->facts.version == chosen);
    CHECK(drtc_closest(list)->facts.version == closest->facts.version);
}

static void check_range_and_fit(int version, int min, int max)
{
    const struct facts exact = {.kind = KIND_NVJITLINK, .version = version, .has_minor = true};
    const struct facts vague = {.kind = KIND_NVFATBIN, .version = version / 1000 * 1000};
    CHECK(drtc_in_range(&exact, min, max) == (min <= version && version <= max));
    CHECK(drtc_in_range(&exact, 0, 0));
    CHECK(!drtc_in_range(&exact, min, max) || drtc_in_range(&vague, min, max)); /* knowing less rejects no more */
    CHECK(drtc_fits(&exact, min) == (min >= 12000 && min <= version));
    CHECK(drtc_fits(&vague, min) == (min / 1000 <= version / 1000));
}

int main(void)
{
    CHECK(!drtc_best_for_driver((struct list){0}, 0) && !drtc_closest((struct list){0}));
    for (int round = 0; round < 50000; round++) {
        static struct candidate candidates[MOST];
        void *items[MOST];
        for (size_t i = 0; i < MOST; i++) {
            candidates[i].facts.version = random_release();
            items[i] = &candidates[i];
        }
        const struct list list = {items, 1 + random_below(MOST), MOST};
        check_ranking(list, round % 4 ? random_release() : 0);
        check_range_and_fit(candidates[0].facts.version, candidates[1].facts.version, candidates[2].facts.version);
    }
    return 0;
}
