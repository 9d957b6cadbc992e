/* The full library's form of the function through which a first call loads its library. */
#ifndef DRTC_LOAD_ONCE_H
#define DRTC_LOAD_ONCE_H

#include "backend.h"

static dynrtc_status load_once(dynrtc_library library)
{
    return dynrtc_backend_load(library, DRTC_OPENER);
}

#endif
