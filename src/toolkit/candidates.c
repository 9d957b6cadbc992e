/* dynrtc_each_candidate. */
#include "toolkit.h"

DYNRTC_API dynrtc_status dynrtc_each_candidate(dynrtc_toolkit *toolkit,
                                               void (*visit)(const dynrtc_candidate *candidate, void *user), void *user)
{
    if (!visit || drtc_is_void(toolkit))
        return DYNRTC_ERROR_INVALID_ARGUMENT;
    struct inquiry inquiry;
    struct search *search = &inquiry.search;
    struct record records[DRTC_TOOLKIT_LIBRARIES];
    drtc_open_inquiry(&inquiry, drtc_toolkit(toolkit), NULL);
    while (drtc_read_place(search))
        ;
    size_t decided = 0;
    while (decided < DRTC_COUNT(records) && drtc_decide(&inquiry, drtc_toolkit_library(decided), &records[decided]))
        decided++;
    const struct list rows = decided == DRTC_COUNT(records) ? drtc_listing(&search->arena, records) : (struct list){0};
    if (search->refusal && inquiry.trace)
        drtc_trace(search->refusal);
    const dynrtc_status status = search->arena.exhausted ? DYNRTC_ERROR_OUT_OF_MEMORY
                                 : search->refusal       ? DYNRTC_ERROR_INVALID_ARGUMENT
                                                         : DYNRTC_SUCCESS;
    /* The callback is the host's own code, and may fork or throw, so the inquiry ends first. */
    struct arena arena = search->arena;
    search->arena = (struct arena){0};
    drtc_close_inquiry(&inquiry);
    for (size_t i = 0; status == DYNRTC_SUCCESS && i < rows.count; i++)
        visit(rows.items[i], user);
    drtc_free_arena(&arena);
    return status;
}
