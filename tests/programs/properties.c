/* Properties of the ranking, on seeded random sets of releases. */
#include "support.h"

#include "../../src/finder/choose/choose.h"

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

static int driver_release;
static bool was_queried;

static void query_driver(struct search *search)
{
    search->machine = (struct machine){.is_known = true, .driver = driver_release};
    was_queried = true;
}

/* What the rules make of one place with these files. A companion follows an NVRTC that all of them fit. */
static const struct candidate *choose_among(struct list list, dynrtc_library id, int driver)
{
    const struct library *library = drtc_library_by_id(id);
    struct candidate nvrtc = {
        .library = drtc_nvrtc(), .facts = {.version = DYNRTC_CUDA(11, 0), .has_minor = true}, .has_install = true};
    struct place place = {.name = "", .candidates = list};
    void *places[] = {&place};
    struct search search = {
        .places = {places, 1, 1}, .places_read = 1, .candidates = list, .query_driver = query_driver};
    search.drivers = list; /* any list that is not empty */
    search.has_drivers = true;
    struct choice choice;
    search.selected[0] = id == DYNRTC_NVRTC ? NULL : &nvrtc;
    for (size_t i = 0; i < list.count; i++) {
        struct candidate *each = list.items[i];
        each->library = each->facts.library = library;
        each->is_in_a_place = true;
    }
    driver_release = driver;
    was_queried = false;
    drtc_choose(&search, library, &choice);
    return choice.selected;
}

static const struct candidate *best_for_driver(struct list list, int driver)
{
    return choose_among(list, DYNRTC_NVRTC, driver);
}

static const struct candidate *closest_of(struct list list)
{
    return choose_among(list, DYNRTC_NVFATBIN, 0);
}

static bool asks_the_driver(struct list list)
{
    best_for_driver(list, 0);
    return was_queried;
}

static void check_ranking(struct list list, int driver)
{
    const struct candidate *best = best_for_driver(list, driver), *closest = closest_of(list);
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
        CHECK(DRTC_MAJOR_OF(version) > DRTC_MAJOR_OF(closest->facts.version) ||
              (DRTC_MAJOR_OF(version) == DRTC_MAJOR_OF(closest->facts.version) && version <= closest->facts.version));
    }
    CHECK(met && mixed == asks_the_driver(list));
    shuffle(list);
    CHECK(best_for_driver(list, driver)->facts.version == chosen);
    CHECK(closest_of(list)->facts.version == closest->facts.version);
}

static void check_range_and_fit(int version, int min, int max)
{
    const struct facts exact = {.library = drtc_library_by_id(DYNRTC_NVJITLINK), .version = version, .has_minor = true};
    const struct facts vague = {.library = drtc_library_by_id(DYNRTC_NVFATBIN), .version = version / 1000 * 1000};
    CHECK(is_in_range(&exact, min, max) == (min <= version && version <= max));
    CHECK(is_in_range(&exact, 0, 0));
    CHECK(!is_in_range(&exact, min, max) || is_in_range(&vague, min, max)); /* knowing less rejects no more */
    CHECK(fits_nvrtc(&exact, min) == (min >= 12000 && min <= version));
    CHECK(fits_nvrtc(&vague, min) == (min / 1000 <= version / 1000));
}

int main(void)
{
    CHECK(!best_for_driver((struct list){0}, 0) && !closest_of((struct list){0}));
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
