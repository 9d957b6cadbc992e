/* The drop-in functions of nvFatbin. */
#include "wrappers.h"

#include "../generated/nvfatbin_functions.h"

DRTC_BINDING(DYNRTC_NVFATBIN, nvFatbinResult, DRTC_NVFATBIN_FUNCTIONS)
DRTC_NVFATBIN_FUNCTIONS(DRTC_WRAPPER, DRTC_TEXT_WRAPPER)
