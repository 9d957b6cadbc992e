/* Starts a search for a toolkit, and ends it. */
#include "toolkit.h"

/* The driver is the process's, so no setting and no earlier choice applies to it. */
static void copy_toolkit(struct search *search, const dynrtc_toolkit *toolkit)
{
    const struct record *selected[DRTC_TOOLKIT_LIBRARIES];
    drtc_os_lock();
    search->request.options = toolkit->options;
    search->failures = toolkit->failures;
    search->generation = toolkit->generation;
    for (size_t i = 0; i < DRTC_COUNT(selected); i++)
        selected[i] = toolkit->members[i].selected;
    drtc_os_unlock();

    search->request.is_default = toolkit == drtc_toolkit(NULL);
    drtc_read_environment(search);
    for (size_t i = 0; i < DRTC_COUNT(selected); i++)
        search->selected[i] = selected[i] ? drtc_recall(search, selected[i], drtc_toolkit_library(i)) : NULL;
    if (search->request.options.require & DYNRTC_REQUIRE_HEADERS)
        drtc_check_headers(search);
}

struct search *drtc_begin_search(dynrtc_toolkit *toolkit, const struct library *loading, drtc_opener *open)
{
    const struct thread_state thread = drtc_os_enter();
    struct arena arena = {0};
    struct search *search = drtc_alloc(&arena, sizeof *search); /* too large for a small thread's stack */
    if (!search) {
        drtc_os_leave(thread);
        return NULL;
    }
    search->arena = arena;
    search->io.arena = &search->arena;
    search->io.open = open;
    search->thread = thread;
    search->loading = loading;
    search->query_driver = drtc_query_driver;
    search->request.wants_trace = drtc_wants_trace(&search->arena);
    drtc_read_process(search);
    if (toolkit->adapt)
        toolkit->adapt(search);
    search->io.may_be_global = search->process.program_has_marker;
    const bool is_32_bit = sizeof(void *) < 8; /* the driver's wrappers have the types of 64-bit programs */
    if (loading != drtc_driver())
        copy_toolkit(search, toolkit);
    else if (is_32_bit)
        search->error = "A 32-bit program cannot use the NVIDIA driver through dynrtc.";
    return search;
}

dynrtc_status drtc_end_search(struct search *search)
{
    const dynrtc_status status = status_of(search);
    const struct thread_state thread = search->thread;
    drtc_free_arena(&search->arena);
    drtc_os_leave(thread);
    return status;
}
