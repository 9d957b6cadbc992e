/* The public functions that need a library loaded. */
#include "toolkit.h"

#include <dynrtc/nvfatbin_table.h>
#include <dynrtc/nvjitlink_table.h>
#include <dynrtc/nvrtc_table.h>

struct outcome {
    dynrtc_status status;
    const struct member *member; /* NULL unless it is loaded */
    const char *error;
};

static struct outcome use_library(dynrtc_toolkit *toolkit, const struct library *library)
{
    if (!library)
        return (struct outcome){
            DYNRTC_ERROR_INVALID_ARGUMENT, NULL,
            "The library must be one of DYNRTC_NVRTC, DYNRTC_NVJITLINK, DYNRTC_NVFATBIN and DYNRTC_DRIVER."};
    const bool is_toolkits = is_in_toolkit(library);
    if (is_toolkits && drtc_is_void(toolkit))
        return (struct outcome){
            DYNRTC_ERROR_LIBRARY_NOT_FOUND, NULL,
            "This toolkit comes from a dynrtc_open that failed. Check the status that it returned."};
    toolkit = drtc_toolkit(toolkit);
    const struct member *member = is_toolkits ? &toolkit->members[library->index] : drtc_driver_member();
    while (!DRTC_ATOMIC_LOAD(member->loaded)) {
        drtc_os_lock();
        const char *error = member->error;
        drtc_os_unlock();
        if (error)
            return (struct outcome){DYNRTC_ERROR_LIBRARY_NOT_FOUND, NULL, error};
        if (!(is_toolkits ? drtc_attempt_load(toolkit, library) : drtc_attempt_driver()))
            return (struct outcome){
                DYNRTC_ERROR_OUT_OF_MEMORY, NULL,
                "Ran out of memory or of file descriptors while searching. The next use tries again."};
    }
    return (struct outcome){DYNRTC_SUCCESS, member, NULL};
}

DYNRTC_API dynrtc_status dynrtc_load(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    return use_library(toolkit, drtc_library_by_id(library)).status;
}

DYNRTC_API int dynrtc_library_version(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct member *member = use_library(toolkit, drtc_library_by_id(library)).member;
    return member ? member->binding.version : 0;
}

DYNRTC_API const char *dynrtc_library_path(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct member *member = use_library(toolkit, drtc_library_by_id(library)).member;
    return member ? member->path : NULL;
}

DYNRTC_API const char *dynrtc_library_error(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    return use_library(toolkit, drtc_library_by_id(library)).error;
}

DYNRTC_API dynrtc_function dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name)
{
    const struct member *member = name ? use_library(toolkit, drtc_library_by_function(name)).member : NULL;
    const struct host_state host = drtc_os_enter();
    const dynrtc_function function = member ? drtc_resolve(&member->binding, name) : NULL;
    drtc_os_leave(host);
    return function;
}

static const void *table_of(dynrtc_toolkit *toolkit, const struct library *library)
{
    const struct member *member = use_library(toolkit, library).member;
    if (member)
        return &member->binding.table;
    struct table *absent = &drtc_toolkit(toolkit)->members[library->index].absent;
    drtc_os_lock();
    if (!absent->slots[0])
        drtc_fill_with_stubs(library, DYNRTC_ERROR_LIBRARY_NOT_FOUND, absent);
    drtc_os_unlock();
    return absent;
}

/* Defines dynrtc_nvrtc and its like. */
#define DRTC_TABLE_FUNCTION(key)                                                 \
    DYNRTC_API const dynrtc_##key##_table *dynrtc_##key(dynrtc_toolkit *toolkit) \
    {                                                                            \
        return table_of(toolkit, drtc_##key());                                  \
    }
DRTC_EACH_TOOLKIT_LIBRARY(DRTC_TABLE_FUNCTION)
