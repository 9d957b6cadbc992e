/* The drop-in functions of nvFatbin. */
#include "wrappers.h"

#include "../generated/nvfatbin_functions.h"

DRTC_BEGIN_VENDOR_CALLS
#define DRTC_BINDING nvfatbin_binding
DRTC_DEFINE_WRAPPERS(nvfatbin, DYNRTC_NVFATBIN, DRTC_NVFATBIN_FUNCTIONS, DRTC_ERROR_STRING)
#undef DRTC_BINDING
DRTC_END_VENDOR_CALLS
