/* Making, configuring and closing toolkits. */
#include "toolkit.h"

#include <string.h>

/* The default toolkit is never freed, as its strings must outlive all destructors. It uses this before the heap, so
 * that a plugin which holds dynrtc leaves nothing behind when it is unloaded. */
static uint64_t default_storage[8192 / sizeof(uint64_t)];

static dynrtc_toolkit default_toolkit = {
    .arena = {.spare = (unsigned char *)default_storage, .spare_size = sizeof default_storage}};
static dynrtc_toolkit void_toolkit;

dynrtc_toolkit *drtc_toolkit(dynrtc_toolkit *toolkit)
{
    return toolkit ? toolkit : &default_toolkit;
}

bool drtc_is_void(const dynrtc_toolkit *toolkit)
{
    return toolkit == &void_toolkit;
}

const char *drtc_keep(dynrtc_toolkit *toolkit, const char *text)
{
    if (!text)
        return NULL;
    /* Shared, so that a program which configures and fails in a loop does not grow. */
    for (size_t i = 0; i < toolkit->strings.count; i++)
        if (strcmp(toolkit->strings.items[i], text) == 0)
            return toolkit->strings.items[i];
    char *copy = drtc_copy(&toolkit->arena, text);
    drtc_push(&toolkit->arena, &toolkit->strings, copy);
    return copy;
}

bool drtc_kept_all(dynrtc_toolkit *toolkit)
{
    const bool whole = !toolkit->arena.exhausted;
    toolkit->arena.exhausted = false;
    return whole;
}

void drtc_publish_member(struct member *member, const struct binding *binding, const char *text)
{
    member->error = binding ? NULL : text;
    if (binding) {
        member->path = text;
        member->binding = *binding;
        DRTC_ATOMIC_STORE(member->loaded, &member->binding);
    }
}

static dynrtc_status set_options(dynrtc_toolkit *toolkit, dynrtc_options options)
{
    for (size_t i = 0; i < DRTC_COUNT(toolkit->members); i++)
        if (toolkit->members[i].loaded)
            return DYNRTC_ERROR_ALREADY_LOADED;
    options.path = drtc_keep(toolkit, options.path);
    if (!drtc_kept_all(toolkit))
        return DYNRTC_ERROR_OUT_OF_MEMORY;
    toolkit->options = options;
    toolkit->history = (struct history){.failures = NULL};
    toolkit->generation++;
    for (size_t i = 0; i < DRTC_COUNT(toolkit->members); i++)
        toolkit->members[i].error = NULL;
    return DYNRTC_SUCCESS;
}

DYNRTC_API dynrtc_status dynrtc_configure(const dynrtc_options *options)
{
    dynrtc_options checked;
    if (!drtc_read_options(options, &checked))
        return DYNRTC_ERROR_INVALID_ARGUMENT;
    drtc_os_lock();
    const dynrtc_status status = set_options(&default_toolkit, checked);
    if (status == DYNRTC_SUCCESS)
        drtc_driver_member()->error = NULL;
    drtc_os_unlock();
    return status;
}

DYNRTC_API dynrtc_status dynrtc_open(const dynrtc_options *options, dynrtc_toolkit **toolkit)
{
    if (!toolkit)
        return DYNRTC_ERROR_INVALID_ARGUMENT;
    *toolkit = &void_toolkit;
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
    if (toolkit && !drtc_is_void(toolkit))
        drtc_free_arena(&toolkit->arena);
}
