/* The names of statuses, and dynrtc's own version. */
#include "catalog.h"

#include "../generated/nvfatbin_functions.h"
#include "../generated/nvjitlink_functions.h"
#include "../generated/nvrtc_functions.h"
#include "../platform/platform.h"

#define NAME_IF_EQUAL(enumerator) \
    if (status == (enumerator))   \
        return #enumerator;
#define DOTTED(major, minor, patch) #major "." #minor "." #patch
#define EXPAND_DOTTED(major, minor, patch) DOTTED(major, minor, patch)

/* A table's member cannot know its toolkit. Statuses are only ever added, so the newest release names them all. */
static struct {
    int version;
    dynrtc_function get_error_string;
} newest_loaded[LIBRARY_COUNT];

void drtc_offer_status_strings(enum kind kind, int version, dynrtc_function get_error_string)
{
    drtc_os_lock();
    if (version > newest_loaded[kind].version) {
        newest_loaded[kind].version = version;
        newest_loaded[kind].get_error_string = get_error_string;
    }
    drtc_os_unlock();
}

/* No string has a %, since some programs use them as formats. */
DYNRTC_API const char *dynrtc_status_string(dynrtc_status status)
{
    if (status == DYNRTC_ERROR_LIBRARY_NOT_FOUND)
        return "DYNRTC_ERROR_LIBRARY_NOT_FOUND: no usable CUDA library was found (run with DYNRTC_DEBUG=1 to see why)";
    if (status == DYNRTC_ERROR_FUNCTION_NOT_FOUND)
        return "DYNRTC_ERROR_FUNCTION_NOT_FOUND: the loaded CUDA release lacks this function (run with DYNRTC_DEBUG=1 "
               "to see which it is)";
    NAME_IF_EQUAL(DYNRTC_SUCCESS)
    NAME_IF_EQUAL(DYNRTC_ERROR_INVALID_ARGUMENT)
    NAME_IF_EQUAL(DYNRTC_ERROR_ALREADY_LOADED)
    NAME_IF_EQUAL(DYNRTC_ERROR_OUT_OF_MEMORY)
    NAME_IF_EQUAL(DYNRTC_ERROR_VENDOR)
    return "unknown status";
}

static const char *enumerator_name(enum kind kind, int status)
{
    if (kind == KIND_NVRTC) {
        DRTC_NVRTC_STATUSES(NAME_IF_EQUAL)
    }
    if (kind == KIND_NVJITLINK) {
        DRTC_NVJITLINK_STATUSES(NAME_IF_EQUAL)
    }
    if (kind == KIND_NVFATBIN) {
        DRTC_NVFATBIN_STATUSES(NAME_IF_EQUAL)
    }
    return "unknown status";
}

DYNRTC_API const char *dynrtc_vendor_status_string(dynrtc_library library, int status)
{
    if (DYNRTC_IS_MISSING(status))
        return dynrtc_status_string((dynrtc_status)status);
    const enum kind kind = kind_of_library(library);
    drtc_os_lock();
    const dynrtc_function vendor = kind == KIND_NONE ? NULL : newest_loaded[kind].get_error_string;
    drtc_os_unlock();
    if (vendor && kind == KIND_NVRTC)
        return ((const char *(*)(nvrtcResult))vendor)((nvrtcResult)status);
    if (vendor && kind == KIND_NVFATBIN)
        return ((const char *(*)(nvFatbinResult))vendor)((nvFatbinResult)status);
    return enumerator_name(kind, status);
}

DYNRTC_API const char *dynrtc_version(void)
{
    return EXPAND_DOTTED(DYNRTC_VERSION_MAJOR, DYNRTC_VERSION_MINOR, DYNRTC_VERSION_PATCH);
}
