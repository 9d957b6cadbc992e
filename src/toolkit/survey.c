/* Questions about the machine that a load does not answer: the other candidates, the headers, the driver. */
#include "toolkit.h"

#include "../choose/report.h"
#include "settings.h"

struct listing {
    struct selection selection;
    struct candidate *choices[LIBRARY_COUNT];
    struct list rows; /* dynrtc_candidate */
};

static void list_candidate(struct listing *listing, struct candidate *candidate)
{
    if (candidate->kind >= LIBRARY_COUNT || candidate->shown)
        return;
    /* A standing choice is a candidate of its own, which knows more than the file does. */
    struct candidate *choice = listing->choices[candidate->kind];
    const bool chosen =
        choice && !choice->shown && drtc_same_entry(&listing->selection.search, choice->path, candidate->path);
    candidate->shown = true;
    if (chosen) {
        candidate = choice;
        choice->shown = true;
    }
    const char *rejected = chosen ? NULL : drtc_judge(&listing->selection, candidate);
    struct arena *arena = &listing->selection.search.arena;
    dynrtc_candidate *row = drtc_alloc(arena, sizeof *row);
    if (row)
        *row = (dynrtc_candidate){(dynrtc_library)LIBRARY_BIT(candidate->kind),
                                  candidate->facts.version,
                                  chosen,
                                  candidate->path,
                                  candidate->place,
                                  rejected};
    drtc_push(arena, &listing->rows, row);
}

static void list_candidates(struct listing *listing)
{
    struct selection *selection = &listing->selection;
    /* All places first, so that each file is listed under the one that holds it. */
    for (size_t i = 0; drtc_visit(&selection->search, i); i++)
        ;
    for (enum kind kind = 0; kind < LIBRARY_COUNT; kind++)
        listing->choices[kind] = drtc_select(selection, kind);
    const struct place *place = NULL;
    for (size_t i = 0; (place = drtc_visit(&selection->search, i)) != NULL; i++)
        for (size_t k = 0; k < place->candidates.count; k++)
            list_candidate(listing, place->candidates.items[k]);
    for (size_t i = 0; selection->nvrtc && i < selection->install.candidates.count; i++) {
        struct candidate *candidate = selection->install.candidates.items[i];
        if (!candidate->place)
            candidate->place = selection->nvrtc->place;
        if (candidate->kind != KIND_NVRTC)
            list_candidate(listing, candidate);
    }
    for (enum kind kind = 0; kind < LIBRARY_COUNT; kind++)
        if (listing->choices[kind])
            list_candidate(listing, listing->choices[kind]);
}

DYNRTC_API dynrtc_status dynrtc_each_candidate(dynrtc_toolkit *toolkit,
                                               void (*visit)(const dynrtc_candidate *candidate, void *user), void *user)
{
    if (!visit || drtc_is_void(toolkit))
        return DYNRTC_ERROR_INVALID_ARGUMENT;
    struct listing listing = {.rows = {0}};
    struct search *search = &listing.selection.search;
    drtc_os_lock();
    drtc_prepare(drtc_toolkit(toolkit), KIND_NONE, &listing.selection);
    drtc_os_unlock();
    if (drtc_begin(&listing.selection))
        list_candidates(&listing);
    if (search->refusal)
        drtc_trace(&listing.selection, search->refusal);
    const dynrtc_status status = search->arena.exhausted ? DYNRTC_ERROR_OUT_OF_MEMORY
                                 : search->refusal       ? DYNRTC_ERROR_INVALID_ARGUMENT
                                                         : DYNRTC_SUCCESS;
    for (size_t i = 0; status == DYNRTC_SUCCESS && i < listing.rows.count; i++)
        visit(listing.rows.items[i], user);
    drtc_release(&search->arena);
    return status;
}

/* Hold the mutex. */
static void publish_include_dirs(dynrtc_toolkit *toolkit, struct list folders)
{
    const char **kept = drtc_alloc(&toolkit->arena, (folders.count + 1) * sizeof *kept);
    for (size_t i = 0; kept && i < folders.count; i++)
        kept[i] = drtc_keep(toolkit, folders.items[i]);
    if (drtc_kept(toolkit))
        RELEASE(toolkit->include_dirs, kept);
}

DYNRTC_API const char *const *dynrtc_include_dirs(dynrtc_toolkit *toolkit)
{
    static const char *const none[] = {NULL};
    const char *path = dynrtc_library_path(toolkit, DYNRTC_NVRTC);
    toolkit = drtc_toolkit(toolkit);
    if (path && !ACQUIRE(toolkit->include_dirs)) {
        struct search search = {.refusal = NULL};
        const struct list folders = drtc_header_folders(&search, path, toolkit->libraries[KIND_NVRTC].binding.version);
        drtc_os_lock();
        if (!search.arena.exhausted && !toolkit->include_dirs)
            publish_include_dirs(toolkit, folders);
        drtc_os_unlock();
        drtc_release(&search.arena);
    }
    const char *const *dirs = ACQUIRE(toolkit->include_dirs);
    return dirs ? dirs : none;
}

DYNRTC_API int dynrtc_driver_version(void)
{
    struct search search = {.refusal = NULL};
    drtc_survey(&search);
    const int version = drtc_ask_driver(&search);
    drtc_release(&search.arena);
    return version;
}
