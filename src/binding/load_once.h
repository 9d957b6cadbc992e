/* The full library's form of the function through which a first call loads its library. */
#ifndef DRTC_LOAD_ONCE_H
#define DRTC_LOAD_ONCE_H

#include "backend.h"

/* A pointer, so that a module fails as it is loaded, and not at this call, if the function is not there. */
static dynrtc_status (*const volatile backend_load)(dynrtc_library, drtc_opener *) = dynrtc_backend_load;

static DRTC_CALLS_VENDOR dynrtc_status load_once(dynrtc_library library)
{
    return backend_load(library, DRTC_OPENER);
}

#endif
