/* Which file is picked. */
#include "rules.h"

/* The driver's release, or 0. */
static int driver_release(struct pass *pass)
{
    if (!pass->need && !pass->question->machine.is_known)
        pass->need = NEED_MACHINE;
    return pass->question->machine.driver;
}

/* The best is the newest that is not newer than the driver, or else the oldest. Among equals the first stays. */
static bool is_better(struct pass *pass, int version, int leader)
{
    const int driver = version == leader ? 0 : driver_release(pass);
    return driver && leader > driver ? version < leader : version > leader && (!driver || version <= driver);
}

static struct candidate *best_in_place(struct pass *pass, const struct place *place, const struct library *library)
{
    struct candidate *best = NULL;
    for (size_t i = 0; i < place->candidates.count; i++) {
        struct candidate *file = place->candidates.items[i];
        if (file->library == library && !drtc_reason(pass, file, NULL).kind &&
            (!best || is_better(pass, file->facts.version, best->facts.version)))
            best = file;
    }
    return best;
}

/* For NVRTC, and for a companion that has no NVRTC to follow. */
static struct candidate *pick_alone(struct pass *pass, const struct library *library)
{
    struct candidate *pick = pass->question->history.picks[library->index];
    /* An NVRTC that a companion has followed is not loaded yet, so it can still turn out to be unusable. */
    if (pick && (library != pass->question->library || !drtc_reason(pass, pick, NULL).kind))
        return pick;
    pick = NULL;
    const struct place *place = NULL;
    for (size_t i = 0; !pick && (place = place_at(pass, i)) != NULL; i++)
        pick = best_in_place(pass, place, library);
    return pick;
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
    struct choice choice = {.nvrtc = pick_alone(&pass, drtc_nvrtc())};
    if (question->library == drtc_nvrtc())
        choice.pick = choice.nvrtc;
    else if (choice.nvrtc)
        choice.pick = drtc_companion(&pass, question->library, choice.nvrtc);
    else if ((choice.lacking = lacking_library(&pass)) == NULL)
        choice.pick = pick_alone(&pass, question->library);
    choice.need = pass.need;
    return choice;
}
