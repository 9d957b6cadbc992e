/* Which file is selected. docs/search.md states these rules. */
#include "choose.h"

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

/* The best is the system default's, and then the newest, of those that are not newer than the driver; or else the
 * oldest. Among equals the first stays. */
static bool is_better(struct search *search, const struct candidate *file, const struct candidate *leader)
{
    const int version = file->facts.version, leading = leader->facts.version;
    if (version == leading)
        return file->is_system_default && !leader->is_system_default;
    const int driver = machine_of(search)->driver;
    if (driver && (version > driver || leading > driver))
        return version < leading;
    return file->is_system_default == leader->is_system_default ? version > leading : file->is_system_default;
}

static struct candidate *best_in_place(struct choice *choice, const struct place *place, struct filter filter)
{
    struct candidate *best = NULL;
    for (size_t i = 0; place && i < place->candidates.count; i++) {
        struct candidate *file = place->candidates.items[i];
        if (file->library == filter.library && is_in_range(&file->facts, filter.min, filter.max) &&
            (!filter.targets || has_all_targets(&file->facts.targets, filter.targets)) &&
            !drtc_rejection(choice, file) && (!best || is_better(choice->search, file, best)))
            best = file;
    }
    return best;
}

/* The best of the first place that has any. Gives that place too, if asked. */
static struct candidate *first_match(struct choice *choice, struct filter filter, const struct place **from)
{
    const struct place *place = NULL;
    struct candidate *match = NULL;
    for (size_t i = 0; !match && (place = drtc_place(choice->search, i)) != NULL; i++)
        match = best_in_place(choice, place, filter);
    if (from)
        *from = place;
    return match;
}

/* What the program ships, in its RUNPATH; or NULL. */
static struct candidate *shipped(struct choice *choice, const struct library *library)
{
    const struct list *places = &choice->search->places;
    struct candidate *match = NULL;
    for (size_t i = 0; !match && i < places->count; i++)
        if (((const struct place *)places->items[i])->kind == FOLDER_RUNPATH)
            match = best_in_place(choice, drtc_place(choice->search, i), (struct filter){.library = library});
    return match;
}

static struct candidate *first_usable(struct choice *choice, const struct library *library)
{
    const int preferred = choice->search->request.preferred_major;
    struct candidate *file = preferred ? drtc_loaders_file(choice->search, library) : NULL;
    if (file && !drtc_rejection(choice, file))
        return file;
    if (preferred && (file = first_match(choice, of_major(library, preferred), NULL)) != NULL)
        return file;
    const struct place *place = NULL;
    file = first_match(choice, (struct filter){.library = library}, &place);
    /* The soname would have led the loader past another major on LD_LIBRARY_PATH. */
    const struct candidate *own = file && place->kind == FOLDER_VARIABLE ? shipped(choice, library) : NULL;
    return own ? first_match(choice, of_major(library, DRTC_MAJOR_OF(own->facts.version)), NULL) : file;
}

/* Replaces the choice's NVRTC with the first that passes the filter, if there is one. */
static void override(struct choice *choice, struct filter filter, const char *why)
{
    struct candidate *better = first_match(choice, filter, NULL);
    if (better && !choice->replaced) {
        choice->replaced = choice->nvrtc;
        choice->override = why;
    }
    choice->nvrtc = better ? better : choice->nvrtc;
}

static void override_for_gpus(struct choice *choice, const struct machine *machine)
{
    const struct facts *nvrtc = &choice->nvrtc->facts;
    if (!nvrtc->targets.known || has_all_targets(&nvrtc->targets, &machine->gpus))
        return;
    /* An NVRTC that is too old can still make PTX, so it is replaced only by one that cannot do worse. */
    const bool is_too_new = lowest_target(&machine->gpus) < lowest_target(&nvrtc->targets);
    struct filter filter = is_too_new ? up_to_major(drtc_nvrtc(), DRTC_MAJOR_OF(machine->driver))
                                      : of_major(drtc_nvrtc(), DRTC_MAJOR_OF(nvrtc->version));
    filter.max = !is_too_new && machine->driver < filter.max ? machine->driver : filter.max;
    filter.targets = &machine->gpus;
    override(choice, filter, is_too_new ? "too new for one of the GPUs" : "too old for one of the GPUs");
}

/* The NVRTC stays, unless the machine shows that it cannot work, and that another can. */
static void apply_overrides(struct choice *choice)
{
    struct search *search = choice->search;
    const struct candidate *nvrtc = choice->nvrtc;
    const struct filter older = up_to_major(drtc_nvrtc(), DRTC_MAJOR_OF(nvrtc->facts.version) - 1);
    /* The driver is not loaded when its answer could change nothing. */
    if (!drtc_already_loaded(search, drtc_driver()) &&
        (nvrtc->origin.is_from_loader || !drtc_find_drivers(search).count || !first_match(choice, older, NULL)))
        return;
    const struct machine *machine = machine_of(search);
    if (needs_newer_driver(nvrtc->facts.version, machine->driver) &&
        (!nvrtc->origin.is_from_loader || machine->is_initialised))
        override(choice, up_to_major(drtc_nvrtc(), DRTC_MAJOR_OF(machine->driver)), "of a newer major than the driver");
    override_for_gpus(choice, machine);
}

/* What an earlier load has settled, or NULL. */
static struct candidate *selected_earlier(struct choice *choice, const struct library *library)
{
    struct candidate *file = choice->search->selected[library->index];
    /* An NVRTC that a companion has followed is not loaded yet, so it can still turn out to be unusable. */
    return file && (library != choice->search->loading || !drtc_rejection(choice, file)) ? file : NULL;
}

static void select_nvrtc(struct choice *choice)
{
    const struct request *request = &choice->search->request;
    if ((choice->nvrtc = selected_earlier(choice, drtc_nvrtc())) != NULL)
        return;
    choice->nvrtc = first_usable(choice, drtc_nvrtc());
    if (choice->nvrtc && request->is_default && !request->options.path)
        apply_overrides(choice);
}

/* For a companion that has no NVRTC to follow. */
static struct candidate *select_alone(struct choice *choice, const struct library *library)
{
    struct candidate *file = selected_earlier(choice, library);
    return file ? file : first_usable(choice, library);
}

static const struct library *lacking_library(struct choice *choice)
{
    const struct library *library = NULL;
    for (size_t i = 0; (library = drtc_toolkit_library(i)) != NULL; i++)
        if (library != choice->library && is_required(choice->search, library) && !select_alone(choice, library))
            return library;
    return NULL;
}

static struct candidate *select_driver(struct search *search)
{
    struct candidate *first = drtc_loaders_file(search, drtc_driver());
    if (first && !defect_of(search, first))
        return first;
    const struct list files = drtc_find_drivers(search);
    for (size_t i = 0; i < files.count; i++)
        if (!drtc_inspect_candidate(search, files.items[i]) && !defect_of(search, files.items[i]))
            return files.items[i];
    return NULL;
}

void drtc_choose(struct search *search, const struct library *library, struct choice *choice)
{
    *choice = (struct choice){.search = search, .library = library};
    if (library == drtc_driver()) {
        choice->selected = select_driver(search);
        return;
    }
    select_nvrtc(choice);
    if (library == drtc_nvrtc())
        choice->selected = choice->nvrtc;
    else if (choice->nvrtc)
        choice->selected = drtc_companion(choice, library, choice->nvrtc);
    else if ((choice->lacking = lacking_library(choice)) == NULL)
        choice->selected = select_alone(choice, library);
}
