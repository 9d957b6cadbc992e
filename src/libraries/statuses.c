/* The names of statuses, and dynrtc's own version. */
#include "library.h"

#define DRTC_DOTTED(major, minor, patch) #major "." #minor "." #patch
#define DRTC_EXPAND_DOTTED(major, minor, patch) DRTC_DOTTED(major, minor, patch)

/* No text has a %, since some programs use them as formats. */
static const struct status_name own_statuses[] = {
    {DYNRTC_SUCCESS, "DYNRTC_SUCCESS"},
    {DYNRTC_ERROR_LIBRARY_NOT_FOUND,
     "DYNRTC_ERROR_LIBRARY_NOT_FOUND: no usable CUDA library was found (run with DYNRTC_DEBUG=1 to see why)"},
    {DYNRTC_ERROR_FUNCTION_NOT_FOUND, "DYNRTC_ERROR_FUNCTION_NOT_FOUND: the loaded CUDA release lacks this function "
                                      "(run with DYNRTC_DEBUG=1 to see which it is)"},
    {DYNRTC_ERROR_INVALID_ARGUMENT, "DYNRTC_ERROR_INVALID_ARGUMENT"},
    {DYNRTC_ERROR_ALREADY_LOADED, "DYNRTC_ERROR_ALREADY_LOADED"},
    {DYNRTC_ERROR_OUT_OF_MEMORY, "DYNRTC_ERROR_OUT_OF_MEMORY"},
    {DYNRTC_ERROR_VENDOR, "DYNRTC_ERROR_VENDOR"},
    {0},
};

/* A table's member cannot know its toolkit. Statuses are only ever added, so the newest release names them all. */
static struct {
    int version;
    dynrtc_function error_string;
} newest_loaded[DRTC_TOOLKIT_LIBRARIES];

void drtc_offer_error_strings(const struct library *library, void *handle, int version)
{
    const dynrtc_function error_string = library->error_string ? drtc_os_symbol(handle, library->error_string) : NULL;
    drtc_os_lock();
    if (error_string && version > newest_loaded[library->index].version) {
        newest_loaded[library->index].version = version;
        newest_loaded[library->index].error_string = error_string;
    }
    drtc_os_unlock();
}

static const char *name_of_status(const struct status_name *names, int status)
{
    for (; names && names->name; names++)
        if (names->status == status)
            return names->name;
    return "unknown status";
}

DYNRTC_API const char *dynrtc_status_string(dynrtc_status status)
{
    return name_of_status(own_statuses, (int)status);
}

DYNRTC_API const char *dynrtc_vendor_status_string(dynrtc_library library, int status)
{
    const struct library *known = drtc_library_by_id(library);
    if (DYNRTC_IS_MISSING(status) || status == DYNRTC_ERROR_OUT_OF_MEMORY)
        return name_of_status(own_statuses, status);
    if (!is_in_toolkit(known))
        return name_of_status(NULL, status);
    drtc_os_lock();
    const dynrtc_function error_string = newest_loaded[known->index].error_string;
    drtc_os_unlock();
    return error_string ? known->ask_error_string(error_string, status) : name_of_status(known->statuses, status);
}

DYNRTC_API const char *dynrtc_version(void)
{
    return DRTC_EXPAND_DOTTED(DYNRTC_VERSION_MAJOR, DYNRTC_VERSION_MINOR, DYNRTC_VERSION_PATCH);
}
