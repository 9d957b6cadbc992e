/* The drop-in functions of NVRTC. */
#include "wrappers.h"

#include "../generated/nvrtc_functions.h"

DRTC_BEGIN_VENDOR_CALLS
#define DRTC_BINDING nvrtc_binding
DRTC_DEFINE_WRAPPERS(nvrtc, DYNRTC_NVRTC, DRTC_NVRTC_FUNCTIONS, DRTC_ERROR_STRING)
#undef DRTC_BINDING
DRTC_END_VENDOR_CALLS
