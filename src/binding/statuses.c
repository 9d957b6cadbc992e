/* The texts of statuses, and dynrtc's own version. No text has a %, since some programs use them as formats. */
#include "libraries.h"

#include "vendor.h"

#define DRTC_DOTTED(major, minor, patch) #major "." #minor "." #patch
#define DRTC_EXPAND_DOTTED(major, minor, patch) DRTC_DOTTED(major, minor, patch)
#define DRTC_NOT_FOUND(what) "DYNRTC_ERROR_LIBRARY_NOT_FOUND: no usable " what " was found; " DRTC_HOW_TO_SEE_WHY

DRTC_BEGIN_VENDOR_CALLS

static volatile dynrtc_function error_strings[DYNRTC_DRIVER + 1]; /* by dynrtc_library */

dynrtc_function drtc_find_error_strings(dynrtc_library library, void *handle)
{
    const char *name = vendor_library(library)->error_string_function;
    return *name ? find_export(handle, name) : NULL;
}

void drtc_use_error_strings(dynrtc_library library, dynrtc_function function)
{
    DRTC_ATOMIC_STORE(error_strings[library], function);
}

DYNRTC_API const char *dynrtc_status_string(dynrtc_status status)
{
    switch (status) {
    case DYNRTC_ERROR_LIBRARY_NOT_FOUND:
        return DRTC_NOT_FOUND("CUDA library");
    case DYNRTC_ERROR_FUNCTION_NOT_FOUND:
        return "DYNRTC_ERROR_FUNCTION_NOT_FOUND: the loaded CUDA release lacks this function; " DRTC_HOW_TO_SEE_WHICH;
        DRTC_NAME_CASE(DYNRTC_SUCCESS)
        DRTC_NAME_CASE(DYNRTC_ERROR_INVALID_ARGUMENT)
        DRTC_NAME_CASE(DYNRTC_ERROR_ALREADY_LOADED)
        DRTC_NAME_CASE(DYNRTC_ERROR_OUT_OF_MEMORY)
        DRTC_NAME_CASE(DYNRTC_ERROR_VENDOR)
    }
    return "unknown status";
}

DYNRTC_API const char *dynrtc_vendor_status_string(dynrtc_library library, int status)
{
    static const char *const not_found[] = {[DYNRTC_NVRTC] = DRTC_NOT_FOUND("NVRTC"),
                                            [DYNRTC_NVJITLINK] = DRTC_NOT_FOUND("nvJitLink"),
                                            [DYNRTC_NVFATBIN] = DRTC_NOT_FOUND("nvFatbin"),
                                            [DYNRTC_DRIVER] = DRTC_NOT_FOUND("NVIDIA driver")};
    if (status == DYNRTC_ERROR_LIBRARY_NOT_FOUND && (unsigned)library < DRTC_COUNT(not_found) && not_found[library])
        return not_found[library];
    if (status == DYNRTC_ERROR_FUNCTION_NOT_FOUND && library == DYNRTC_DRIVER)
        return "the NVIDIA driver is too old to have this function";
    if (DYNRTC_IS_MISSING(status) || status == DYNRTC_ERROR_OUT_OF_MEMORY)
        return dynrtc_status_string((dynrtc_status)status);
    const dynrtc_function loaded =
        (unsigned)library < DRTC_COUNT(error_strings) ? DRTC_ATOMIC_LOAD(error_strings[library]) : NULL;
    return loaded ? ((const char *(*)(int))loaded)(status) : drtc_status_name(library, status);
}

DYNRTC_API const char *dynrtc_version(void)
{
    return DRTC_EXPAND_DOTTED(DYNRTC_VERSION_MAJOR, DYNRTC_VERSION_MINOR, DYNRTC_VERSION_PATCH);
}

DRTC_END_VENDOR_CALLS
