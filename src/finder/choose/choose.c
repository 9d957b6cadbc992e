/* Which file is selected. docs/search.md states these rules. */
#include "choose.h"

/* Whether an nvJitLink takes this NVRTC's output, and makes of it what the driver and the GPU take. */
static bool has_linker(struct choice *choice, struct candidate *nvrtc)
{
    const struct candidate *linker = drtc_companion(choice, drtc_library_by_id(DYNRTC_NVJITLINK), nvrtc);
    const int gpu = choice->search->request.first_call.gpu, driver = choice->search->machine.driver;
    return linker && fits_nvrtc(&linker->facts, nvrtc->facts.version) &&
           (gpu ? drtc_choose_target(&linker->facts, gpu, driver, true).arch != 0
                : !needs_newer_driver(linker->facts.version, driver));
}

unsigned drtc_drawbacks(struct choice *choice, struct candidate *file)
{
    const struct request *request = &choice->search->request;
    const struct machine *machine = &choice->search->machine;
    const struct targets *targets = &file->facts.targets;
    const int version = file->facts.version, major = DRTC_MAJOR_OF(version), gpu = request->first_call.gpu;
    unsigned drawbacks = needs_newer_driver(version, machine->driver) ? TOO_NEW : 0;
    for (int arch = 1; targets->known && (gpu || machine->gpus.known) && is_arch(arch); arch++)
        if ((arch == gpu || has_target(&machine->gpus, arch)) && !has_target(targets, arch))
            drawbacks |= arch < lowest_target(targets) ? TOO_NEW : TOO_OLD;
    if (request->preferred_major && major != request->preferred_major)
        drawbacks |= OTHER_MAJOR * (unsigned)(major < 100 ? 100 - major : 1);
    if (file->library == drtc_nvrtc() && request->first_call.needs_linker && !has_linker(choice, file))
        drawbacks |= request->first_call.chooses_target ? CANNOT_LINK : NO_LINKER;
    if (!request->first_call.avoids_ptx && machine->driver && version > machine->driver)
        drawbacks |= NEWER_THAN_DRIVER;
    return drawbacks;
}

/* Headers are no reason to take an older release: the kernels may include none. */
static bool has_better_headers(struct search *search, struct candidate *a, struct candidate *b)
{
    return a->facts.version >= b->facts.version && drtc_header_fit(search, a) > drtc_header_fit(search, b);
}

/* The best is the system default's, and then the newest, of those that are not newer than the driver; or else the
 * oldest. Among equals the first stays. */
static bool is_better_in_place(struct search *search, const struct candidate *file, const struct candidate *leader)
{
    const int version = file->facts.version, leading = leader->facts.version;
    if (version == leading)
        return file->is_system_default && !leader->is_system_default;
    const int driver = machine_of(search)->driver;
    if (driver && (version > driver || leading > driver))
        return version < leading;
    return file->is_system_default == leader->is_system_default ? version > leading : file->is_system_default;
}

static bool is_better(struct choice *choice, struct candidate *file, struct candidate *leader, bool share_a_place)
{
    const unsigned own = drtc_drawbacks(choice, file), leaders = drtc_drawbacks(choice, leader);
    /* A helper makes PTX with an NVRTC that is too old, so it does not leave that for one with worse headers. */
    if (!share_a_place && own < leaders && (own | TOO_OLD) >= leaders &&
        drtc_header_fit(choice->search, file) < drtc_header_fit(choice->search, leader))
        return false;
    if (own != leaders)
        return own < leaders;
    if (has_better_headers(choice->search, file, leader))
        return true;
    return share_a_place && !has_better_headers(choice->search, leader, file) &&
           is_better_in_place(choice->search, file, leader);
}

/* A file with no drawback ends the search at its place. */
static struct candidate *best_of_places(struct choice *choice, const struct library *library)
{
    struct candidate *best = NULL;
    const struct place *place = NULL, *best_place = NULL;
    for (size_t i = 0; (place = drtc_place(choice->search, i)) != NULL; i++) {
        for (size_t k = 0; k < place->candidates.count; k++) {
            struct candidate *file = place->candidates.items[k];
            if (file->library != library || drtc_rejection(choice, file) ||
                (best && !is_better(choice, file, best, place == best_place)))
                continue;
            best = file;
            best_place = place;
        }
        if (best && !drtc_drawbacks(choice, best) && drtc_header_fit(choice->search, best) == OWN_HEADERS)
            break;
    }
    return best;
}

/* Before cuInit the driver tells only its release, which can favour only an older file. */
static bool can_driver_matter(struct choice *choice, const struct candidate *best)
{
    struct search *search = choice->search;
    if (!drtc_find_drivers(search).count)
        return false;
    drtc_read_all_places(search);
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct candidate *file = search->candidates.items[i];
        if (file->library == best->library && file->is_in_a_place && file->facts.version < best->facts.version &&
            !drtc_rejection(choice, file))
            return true;
    }
    return false;
}

/* The driver is not loaded when its answer could change nothing. */
static struct candidate *best_file(struct choice *choice, const struct library *library)
{
    struct candidate *best = best_of_places(choice, library);
    if (!best || (!choice->search->machine.is_known && !can_driver_matter(choice, best)))
        return best;
    machine_of(choice->search);
    return best_of_places(choice, library);
}

/* With a named major, the loader's file stays as it would with direct linking, unless the GPUs show that it cannot
 * work. The helpers that choose the target have no direct linking to imitate. */
static struct candidate *select_file(struct choice *choice, const struct library *library)
{
    struct search *search = choice->search;
    const struct request *request = &search->request;
    if (drtc_already_loaded(search, drtc_driver()))
        machine_of(search);
    struct candidate *linked =
        request->preferred_major && !request->first_call.chooses_target ? drtc_loaders_file(search, library) : NULL;
    if (!linked || drtc_rejection(choice, linked))
        return best_file(choice, library);
    const bool knows_gpus = search->machine.is_initialised || request->first_call.gpu;
    const unsigned drawbacks = knows_gpus ? drtc_drawbacks(choice, linked) : 0;
    struct candidate *best = drawbacks >= TOO_OLD ? best_file(choice, library) : NULL;
    return best && drtc_drawbacks(choice, best) < (drawbacks >= TOO_NEW ? TOO_NEW : 1U) ? best : linked;
}

/* What an earlier load has settled stays. But an NVRTC that a companion has followed can still turn out unusable. */
static struct candidate *select_alone(struct choice *choice, const struct library *library)
{
    struct candidate *file = choice->search->selected[library->index];
    return file && (library != choice->search->loading || !drtc_rejection(choice, file)) ? file
                                                                                         : select_file(choice, library);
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
    choice->nvrtc = select_alone(choice, drtc_nvrtc());
    if (library == drtc_nvrtc())
        choice->selected = choice->nvrtc;
    else if (choice->nvrtc)
        choice->selected = drtc_companion(choice, library, choice->nvrtc);
    else if ((choice->lacking = lacking_library(choice)) == NULL)
        choice->selected = select_alone(choice, library);
}
