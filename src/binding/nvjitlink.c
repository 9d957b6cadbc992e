/* The drop-in functions of nvJitLink. */
#include "suffixes.h"

#include "../generated/nvjitlink_functions.h"

DRTC_BEGIN_VENDOR_CALLS
#define DRTC_BINDING nvjitlink_binding
DRTC_DEFINE_WRAPPERS(nvjitlink, DYNRTC_NVJITLINK, DRTC_NVJITLINK_FUNCTIONS, DRTC_ERROR_STRING)
#undef DRTC_BINDING
DRTC_NVJITLINK_SUFFIXED(DRTC_ALL_SUFFIXES)
DRTC_END_VENDOR_CALLS
