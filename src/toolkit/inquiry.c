/* The one loop: ask choose/, and read whatever it needs, until it has an answer. */
#include "toolkit.h"

/* An earlier pick, as a candidate of this search. Its file is inspected anew only if it is about to be loaded. */
static struct candidate *recall_pick(struct search *search, const struct candidate *kept, bool is_loading)
{
    struct candidate *pick = drtc_candidate(search, kept->path, kept->library);
    if (!pick)
        return NULL;
    pick->place = kept->place;
    pick->is_unnamed = kept->is_unnamed;
    if (!is_loading) {
        pick->is_inspected = true;
        pick->reason = NULL;
        pick->facts = kept->facts;
    }
    drtc_examine(search, pick);
    return pick;
}

/* Another install may supply an NVRTC's headers, so every place is read. */
static void note_headers(struct search *search)
{
    while (drtc_read_place(search))
        ;
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct candidate *file = search->candidates.items[i];
        if (file->library == drtc_nvrtc() && file->is_inspected && !file->reason) {
            const struct headers headers = drtc_find_headers(search, file);
            file->has_headers = is_complete(&headers);
        }
    }
}

void drtc_open_inquiry(struct inquiry *inquiry, dynrtc_toolkit *toolkit, const struct library *loading)
{
    struct search *search = &inquiry->search;
    const struct host_state host = drtc_os_enter();
    drtc_os_lock();
    *inquiry = (struct inquiry){
        .history = toolkit->history, .generation = toolkit->generation, .is_loading = loading != NULL, .host = host};
    const dynrtc_options options = toolkit->options;
    drtc_os_unlock();

    drtc_read_process(search);
    inquiry->trace = drtc_wants_trace(search);
    inquiry->wish = drtc_read_wish(search, options, toolkit == drtc_toolkit(NULL));
    if (inquiry->wish.options.path)
        drtc_plan_entries(search, inquiry->wish.options.path, inquiry->wish.path_name);
    else
        drtc_plan_places(search, inquiry->wish.preferred_major);
    if (has_second_thoughts(&inquiry->wish))
        inquiry->machine = drtc_glance_at_machine(search);
    for (size_t i = 0; i < DRTC_TOOLKIT_LIBRARIES; i++) {
        const struct candidate *kept = inquiry->history.picks[i];
        inquiry->history.picks[i] = kept ? recall_pick(search, kept, kept->library == loading) : NULL;
    }
    if (options.require & DYNRTC_REQUIRE_HEADERS)
        note_headers(search);
}

void drtc_close_inquiry(struct inquiry *inquiry)
{
    drtc_free_arena(&inquiry->search.arena);
    drtc_os_leave(inquiry->host);
}

bool drtc_decide(struct inquiry *inquiry, const struct library *library, struct record *record)
{
    struct search *search = &inquiry->search;
    *record = (struct record){.is_setuid = search->process.is_setuid};
    do {
        if (search->refusal || search->arena.exhausted)
            return false;
        record->question = (struct question){.library = library,
                                             .is_loading = inquiry->is_loading,
                                             .wish = &inquiry->wish,
                                             .machine = inquiry->machine,
                                             .history = inquiry->history,
                                             .places = search->places,
                                             .places_read = search->places_read};
        record->choice = drtc_choose(&record->question);
        if (record->choice.need == NEED_PLACE)
            drtc_read_place(search);
        else if (record->choice.need == NEED_MACHINE)
            drtc_ask_machine(search, &inquiry->machine);
    } while (record->choice.need);

    struct reason *reasons = drtc_alloc(&search->arena, search->candidates.count * sizeof *reasons);
    if (reasons)
        drtc_judge(&record->question, &record->choice, search->candidates, reasons);
    record->reasons = reasons;
    return reasons != NULL;
}
