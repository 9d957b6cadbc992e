/* dynrtc_each_candidate. */
#include "toolkit.h"

DYNRTC_API dynrtc_status dynrtc_each_candidate(dynrtc_toolkit *toolkit,
                                               void (*visit)(const dynrtc_candidate *candidate, void *user), void *user)
{
    if (!visit || drtc_toolkit(toolkit)->failed_to_open)
        return DYNRTC_ERROR_INVALID_ARGUMENT;
    struct search *search = drtc_begin_search(drtc_toolkit(toolkit), NULL, NULL);
    if (!search)
        return DYNRTC_ERROR_OUT_OF_MEMORY;
    struct choice choices[DRTC_TOOLKIT_LIBRARIES];
    drtc_read_all_places(search);
    for (size_t i = 0; i < DRTC_COUNT(choices); i++)
        drtc_choose(search, drtc_toolkit_library(i), &choices[i]);
    const struct list rows = status_of(search) ? (struct list){0} : drtc_listing(choices);
    if (search->error && search->request.wants_trace)
        drtc_trace(search->error);
    /* The callback is the program's own code, and may fork or throw. So the search ends first, without its memory. */
    struct arena arena = search->arena;
    search->arena.blocks = NULL;
    const dynrtc_status status = drtc_end_search(search);
    for (size_t i = 0; status == DYNRTC_SUCCESS && i < rows.count; i++)
        visit(rows.items[i], user);
    drtc_free_arena(&arena);
    return status;
}
