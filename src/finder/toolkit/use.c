/* The default toolkit, and the public functions that need a library loaded. */
#include "toolkit.h"

#include <dynrtc/nvfatbin_table.h>
#include <dynrtc/nvjitlink_table.h>
#include <dynrtc/nvrtc_table.h>

/* The default toolkit is never freed, as its strings must outlive all destructors. It uses this before the heap, so
 * that a plugin which holds dynrtc leaves nothing behind when it is unloaded. */
static uint64_t default_storage[8192 / sizeof(uint64_t)];

/* It lies beside dynrtc_backend_load. So if a link takes any of the API from libdynrtc.a, the wrappers of a stand-in
 * that comes later use this copy too, and not the stand-in's own. */
static dynrtc_toolkit default_toolkit = {
    .arena = {.spare = (unsigned char *)default_storage, .spare_size = sizeof default_storage}};

dynrtc_toolkit *drtc_toolkit(dynrtc_toolkit *toolkit)
{
    return toolkit ? toolkit : &default_toolkit;
}

struct outcome {
    dynrtc_status status;
    const struct member *member; /* NULL unless it is loaded */
    const char *error;
};

/* It takes no lock once the library is loaded, or has failed to load. */
static struct outcome use_library_for(dynrtc_toolkit *toolkit, dynrtc_library id, drtc_opener *open,
                                      struct first_call call)
{
    const struct library *library = drtc_library_by_id(id);
    if (!library)
        return (struct outcome){
            DYNRTC_ERROR_INVALID_ARGUMENT, NULL,
            "The library must be one of DYNRTC_NVRTC, DYNRTC_NVJITLINK, DYNRTC_NVFATBIN and DYNRTC_DRIVER."};
    toolkit = drtc_toolkit(is_in_toolkit(library) ? toolkit : NULL);
    if (toolkit->failed_to_open)
        return (struct outcome){
            DYNRTC_ERROR_LIBRARY_NOT_FOUND, NULL,
            "This dynrtc_toolkit comes from a dynrtc_open that failed. Check the status that it returned."};
    const struct member *member = &toolkit->members[library->index];
    while (!DRTC_ATOMIC_LOAD(member->handle)) {
        const char *error = DRTC_ATOMIC_LOAD(member->error);
        if (error)
            return (struct outcome){DYNRTC_ERROR_LIBRARY_NOT_FOUND, NULL, error};
        if (!drtc_attempt_load(toolkit, library, toolkit == drtc_toolkit(NULL) ? open : NULL, call, false))
            return (struct outcome){
                DYNRTC_ERROR_OUT_OF_MEMORY, NULL,
                "Ran out of memory or of file descriptors while searching. The next use tries again."};
    }
    return (struct outcome){DYNRTC_SUCCESS, member, NULL};
}

static struct outcome use_library(dynrtc_toolkit *toolkit, dynrtc_library id, drtc_opener *open)
{
    return use_library_for(toolkit, id, open, (struct first_call){0});
}

dynrtc_status drtc_load_for(dynrtc_toolkit *toolkit, dynrtc_library library, struct first_call call)
{
    /* A shared dynrtc is not the module. And beside a project's own pointers, global symbols could clash with them. */
#if defined(DRTC_BUILDING_SHARED) || defined(DYNRTC_NO_WRAPPERS)
    return use_library_for(toolkit, library, NULL, call).status;
#else
    return use_library_for(toolkit, library, DRTC_OPENER, call).status;
#endif
}

DYNRTC_API dynrtc_status dynrtc_load(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    return drtc_load_for(toolkit, library, (struct first_call){0});
}

const struct record *drtc_select(dynrtc_toolkit *toolkit, const struct library *library, struct first_call call)
{
    toolkit = drtc_toolkit(toolkit);
    if (!selected_file(toolkit, library) && !toolkit->failed_to_open &&
        !DRTC_ATOMIC_LOAD(toolkit->members[library->index].error))
        drtc_attempt_selection(toolkit, library, call);
    const struct record *file = selected_file(toolkit, library);
    if (file && file->facts.targets.known)
        return file;
    return drtc_load_for(toolkit, library->id, call) == DYNRTC_SUCCESS ? selected_file(toolkit, library) : NULL;
}

dynrtc_status drtc_use_driver(void)
{
    return use_library(NULL, DYNRTC_DRIVER, NULL).status;
}

DYNRTC_API dynrtc_status dynrtc_backend_load(dynrtc_library library, drtc_opener *open)
{
    const struct outcome outcome = use_library(NULL, library, open);
    /* Something other than a wrapper may have loaded it, outside the global scope. */
    if (outcome.member && outcome.member->may_be_global && open && !drtc_os_was_forked_in_loader()) {
        const struct thread_state thread = drtc_os_enter();
        struct arena arena = {0};
        struct io io = {.arena = &arena, .open = open, .may_be_global = true};
        drtc_os_load(&io, outcome.member->selected->path, LOAD_AS_LINKED_IF_LOADED, &(void *){NULL});
        drtc_free_arena(&arena);
        drtc_os_leave(thread);
    }
    return outcome.status;
}

DYNRTC_API int dynrtc_library_version(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct member *member = use_library(toolkit, library, NULL).member;
    return !member ? 0 : library == DYNRTC_DRIVER ? drtc_driver_release() : member->selected->facts.version;
}

DYNRTC_API const char *dynrtc_library_path(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct member *member = use_library(toolkit, library, NULL).member;
    return member ? member->selected->path : NULL;
}

DYNRTC_API const char *dynrtc_library_error(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    return use_library(toolkit, library, NULL).error;
}

DYNRTC_API dynrtc_function dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name)
{
    const struct member *member = use_library(toolkit, drtc_library_of_function(name), NULL).member;
    const struct thread_state thread = save_thread_state();
    const dynrtc_function function =
        member ? drtc_resolve(member->handle, member->selected->facts.version, name) : NULL;
    restore_thread_state(thread);
    return function;
}

static const void *table_of(dynrtc_toolkit *toolkit, dynrtc_library id)
{
    const struct outcome outcome = use_library(toolkit, id, NULL);
    return outcome.member ? &outcome.member->table : drtc_absent_table(drtc_library_by_id(id), outcome.status);
}

DYNRTC_API const dynrtc_nvrtc_table *dynrtc_nvrtc(dynrtc_toolkit *toolkit)
{
    return table_of(toolkit, DYNRTC_NVRTC);
}

DYNRTC_API const dynrtc_nvjitlink_table *dynrtc_nvjitlink(dynrtc_toolkit *toolkit)
{
    return table_of(toolkit, DYNRTC_NVJITLINK);
}

DYNRTC_API const dynrtc_nvfatbin_table *dynrtc_nvfatbin(dynrtc_toolkit *toolkit)
{
    return table_of(toolkit, DYNRTC_NVFATBIN);
}
