/* Which file is picked. docs/search.md states these rules. */
#include "rules.h"

/* Narrows the usable files of a library. A bound of 0 is none. */
struct filter {
    const struct library *library;
    int min, max;
    const struct targets *targets; /* that it must have, or NULL */
};

static struct filter of_major(const struct library *library, int major)
{
    return (struct filter){.library = library, .min = DYNRTC_CUDA(major, 0), .max = DYNRTC_CUDA(major, 99)};
}

static struct filter up_to_major(const struct library *library, int major)
{
    return (struct filter){.library = library, .max = DYNRTC_CUDA(major, 99)};
}

/* The driver's release, or 0. */
static int driver_release(struct pass *pass)
{
    if (!pass->need && !pass->question->machine.is_known)
        pass->need = NEED_MACHINE;
    return pass->question->machine.driver;
}

/* The best is the selected toolkit's, and then the newest, of those that are not newer than the driver; or else the
 * oldest. Among equals the first stays. */
static bool is_better(struct pass *pass, const struct candidate *file, const struct candidate *leader)
{
    const int version = file->facts.version, leading = leader->facts.version;
    if (version == leading)
        return file->is_selected && !leader->is_selected;
    const int driver = driver_release(pass);
    if (driver && (version > driver || leading > driver))
        return version < leading;
    return file->is_selected == leader->is_selected ? version > leading : file->is_selected;
}

static struct candidate *best_in_place(struct pass *pass, const struct place *place, struct filter filter)
{
    struct candidate *best = NULL;
    for (size_t i = 0; place && i < place->candidates.count; i++) {
        struct candidate *file = place->candidates.items[i];
        if (file->library == filter.library && is_in_range(&file->facts, filter.min, filter.max) &&
            (!filter.targets || has_all_targets(&file->facts.targets, filter.targets)) &&
            !drtc_reason(pass, file, NULL).kind && (!best || is_better(pass, file, best)))
            best = file;
    }
    return best;
}

/* The best of the first place that has any. Gives that place too, if asked. */
static struct candidate *first_match(struct pass *pass, struct filter filter, const struct place **from)
{
    const struct place *place = NULL;
    struct candidate *match = NULL;
    for (size_t i = 0; !match && (place = place_at(pass, i)) != NULL; i++)
        match = best_in_place(pass, place, filter);
    if (from)
        *from = place;
    return match;
}

/* What the program ships, in its RUNPATH; or NULL. */
static struct candidate *shipped(struct pass *pass, const struct library *library)
{
    const struct list places = pass->question->places;
    struct candidate *match = NULL;
    for (size_t i = 0; !match && i < places.count; i++)
        if (((const struct place *)places.items[i])->kind == FOLDER_RUNPATH)
            match = best_in_place(pass, place_at(pass, i), (struct filter){.library = library});
    return match;
}

static struct candidate *first_pick(struct pass *pass, const struct library *library)
{
    /* With a preferred major, the first place holds the loader's own files. */
    const int preferred = pass->question->wish->preferred_major;
    struct candidate *pick = preferred ? first_match(pass, of_major(library, preferred), NULL) : NULL;
    if (pick)
        return pick;
    const struct place *place = NULL;
    pick = first_match(pass, (struct filter){.library = library}, &place);
    /* The soname would have led the loader past another major on LD_LIBRARY_PATH. */
    const struct candidate *own = pick && place->kind == FOLDER_VARIABLE ? shipped(pass, library) : NULL;
    return own ? first_match(pass, of_major(library, DRTC_MAJOR_OF(own->facts.version)), NULL) : pick;
}

static void give_way(struct pass *pass, struct choice *choice, struct filter filter, enum thought thought)
{
    struct candidate *better = first_match(pass, filter, NULL);
    if (better && !choice->gave_way) {
        choice->gave_way = choice->nvrtc;
        choice->thought = thought;
    }
    choice->nvrtc = better ? better : choice->nvrtc;
}

static void think_of_gpus(struct pass *pass, struct choice *choice)
{
    const struct machine *machine = &pass->question->machine;
    const struct facts *pick = &choice->nvrtc->facts;
    if (!pick->targets.known || has_all_targets(&pick->targets, &machine->gpus))
        return;
    /* An NVRTC that is too old can still make PTX, so it gives way only to one that cannot do worse. */
    const bool is_too_new = lowest_target(&machine->gpus) < lowest_target(&pick->targets);
    struct filter filter = is_too_new ? up_to_major(drtc_nvrtc(), DRTC_MAJOR_OF(machine->driver))
                                      : of_major(drtc_nvrtc(), DRTC_MAJOR_OF(pick->version));
    filter.max = !is_too_new && machine->driver < filter.max ? machine->driver : filter.max;
    filter.targets = &machine->gpus;
    give_way(pass, choice, filter, is_too_new ? THOUGHT_TOO_NEW_FOR_GPU : THOUGHT_TOO_OLD_FOR_GPU);
}

/* The pick stays unless the machine shows that it cannot serve, and another can. */
static void second_thoughts(struct pass *pass, struct choice *choice)
{
    const struct machine *machine = &pass->question->machine;
    const struct candidate *pick = choice->nvrtc;
    const struct filter older = up_to_major(drtc_nvrtc(), DRTC_MAJOR_OF(pick->facts.version) - 1);
    /* The driver is not loaded for a question whose answer could change nothing. */
    if (!machine->is_driver_loaded && (pick->is_loaders_own || !first_match(pass, older, NULL)))
        return;
    const int driver = driver_release(pass);
    if (needs_newer_driver(pick->facts.version, driver) && (!pick->is_loaders_own || machine->is_initialised))
        give_way(pass, choice, up_to_major(drtc_nvrtc(), DRTC_MAJOR_OF(driver)), THOUGHT_NEWER_THAN_DRIVER);
    think_of_gpus(pass, choice);
}

/* What an earlier load has settled, or NULL. */
static struct candidate *earlier_pick(struct pass *pass, const struct library *library)
{
    struct candidate *pick = pass->question->history.picks[library->index];
    /* An NVRTC that a companion has followed is not loaded yet, so it can still turn out to be unusable. */
    const bool is_loading = pass->question->is_loading && library == pass->question->library;
    return pick && (!is_loading || !drtc_reason(pass, pick, NULL).kind) ? pick : NULL;
}

static void pick_nvrtc(struct pass *pass, struct choice *choice)
{
    if ((choice->nvrtc = earlier_pick(pass, drtc_nvrtc())) != NULL)
        return;
    choice->nvrtc = first_pick(pass, drtc_nvrtc());
    if (choice->nvrtc && has_second_thoughts(pass->question->wish) && pass->question->machine.has_driver)
        second_thoughts(pass, choice);
}

/* For a companion that has no NVRTC to follow. */
static struct candidate *pick_alone(struct pass *pass, const struct library *library)
{
    struct candidate *pick = earlier_pick(pass, library);
    return pick ? pick : first_pick(pass, library);
}

static const struct library *lacking_library(struct pass *pass)
{
    const struct library *library = NULL;
    for (size_t i = 0; (library = drtc_toolkit_library(i)) != NULL; i++)
        if (library != pass->question->library && is_required(pass, library) && !pick_alone(pass, library))
            return library;
    return NULL;
}

struct choice drtc_choose(const struct question *question)
{
    struct pass pass = {.question = question};
    struct choice choice = {.pick = NULL};
    pick_nvrtc(&pass, &choice);
    if (question->library == drtc_nvrtc())
        choice.pick = choice.nvrtc;
    else if (choice.nvrtc)
        choice.pick = drtc_companion(&pass, question->library, choice.nvrtc);
    else if ((choice.lacking = lacking_library(&pass)) == NULL)
        choice.pick = pick_alone(&pass, question->library);
    choice.need = pass.need;
    return choice;
}
