/* Making, configuring and closing toolkits. */
#include "toolkit.h"

#include <string.h>

struct kept_string {
    const struct kept_string *next;
    const char *text; /* just after this struct */
};

static dynrtc_toolkit failed_toolkit = {.failed_to_open = true};

const char *drtc_keep(dynrtc_toolkit *toolkit, const char *text)
{
    if (!text)
        return NULL;
    /* Shared, so that a program which configures and fails in a loop does not grow. */
    for (const struct kept_string *kept = toolkit->strings; kept; kept = kept->next)
        if (strcmp(kept->text, text) == 0)
            return kept->text;
    const size_t size = strlen(text) + 1;
    struct kept_string *kept = drtc_alloc(&toolkit->arena, sizeof *kept + size);
    if (!kept)
        return NULL;
    kept->next = toolkit->strings;
    kept->text = memcpy(kept + 1, text, size);
    DRTC_ATOMIC_STORE(toolkit->strings, kept);
    return kept->text;
}

bool drtc_kept_all(dynrtc_toolkit *toolkit)
{
    const bool whole = !toolkit->arena.out_of_memory;
    toolkit->arena.out_of_memory = false;
    return whole;
}

static dynrtc_status set_options(dynrtc_toolkit *toolkit, dynrtc_options options)
{
    for (size_t i = 0; i < DRTC_TOOLKIT_LIBRARIES; i++)
        if (toolkit->members[i].selected)
            return DYNRTC_ERROR_ALREADY_LOADED;
    options.path = drtc_keep(toolkit, options.path);
    options.header_cache = drtc_keep(toolkit, options.header_cache);
    options.cache = drtc_keep(toolkit, options.cache);
    if (!drtc_kept_all(toolkit))
        return DYNRTC_ERROR_OUT_OF_MEMORY;
    toolkit->options = options;
    toolkit->failures = NULL;
    toolkit->generation++;
    for (size_t i = 0; i < DRTC_COUNT(toolkit->members); i++)
        DRTC_ATOMIC_STORE(toolkit->members[i].error, NULL);
    return DYNRTC_SUCCESS;
}

DYNRTC_API dynrtc_status dynrtc_configure(const dynrtc_options *options)
{
    dynrtc_options checked;
    const bool is_valid = drtc_read_options(options, &checked);
    drtc_os_lock();
    const dynrtc_status status = is_valid ? set_options(drtc_toolkit(NULL), checked) : DYNRTC_ERROR_INVALID_ARGUMENT;
    DRTC_ATOMIC_STORE(drtc_toolkit(NULL)->members[drtc_driver()->index].error, NULL); /* whatever the status */
    drtc_os_unlock();
    return status;
}

DYNRTC_API dynrtc_status dynrtc_open(const dynrtc_options *options, dynrtc_toolkit **toolkit)
{
    if (!toolkit)
        return DYNRTC_ERROR_INVALID_ARGUMENT;
    *toolkit = &failed_toolkit;
    dynrtc_options checked;
    if (!drtc_read_options(options, &checked))
        return DYNRTC_ERROR_INVALID_ARGUMENT;
    struct arena arena = {0};
    dynrtc_toolkit *made = drtc_alloc(&arena, sizeof *made);
    if (!made)
        return DYNRTC_ERROR_OUT_OF_MEMORY;
    made->arena = arena;
    const dynrtc_status status = set_options(made, checked);
    if (status == DYNRTC_SUCCESS)
        *toolkit = made;
    else
        dynrtc_close(made);
    return status;
}

DYNRTC_API void dynrtc_close(dynrtc_toolkit *toolkit)
{
    if (toolkit && !toolkit->failed_to_open)
        drtc_free_arena(&toolkit->arena);
}
