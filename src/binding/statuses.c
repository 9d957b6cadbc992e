/* The strings of statuses: the thin edition's code, with what the finder has loaded. */
#include "libraries.h"

#include "../generated/status_names.h"
#include "../generated/thin/strings.h"

/* By dynrtc_library. */
static volatile dynrtc_function text_functions[DYNRTC_DRIVER + 1];
static volatile int missing_libraries[DYNRTC_DRIVER + 1];

void drtc_set_text_function(dynrtc_library library, dynrtc_function function)
{
    DRTC_ATOMIC_STORE(text_functions[library], function);
}

void drtc_set_missing(dynrtc_library library, bool is_missing)
{
    DRTC_ATOMIC_STORE(missing_libraries[library], is_missing);
}

const char *drtc_describe_status(dynrtc_library library, int status, bool is_missing)
{
    const dynrtc_function function = vendor_library(library) ? DRTC_ATOMIC_LOAD(text_functions[library]) : NULL;
    return describe_status(library, status, is_missing, function, status_name(library, status));
}

DYNRTC_API const char *dynrtc_vendor_status_string(dynrtc_library library, int status)
{
    const bool is_missing = vendor_library(library) && DRTC_ATOMIC_LOAD(missing_libraries[library]);
    return drtc_describe_status(library, status, is_missing);
}
