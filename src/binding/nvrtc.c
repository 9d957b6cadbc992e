/* The drop-in functions of NVRTC. */
#include "wrappers.h"

#include "../generated/nvrtc_functions.h"

DRTC_BINDING(DYNRTC_NVRTC, nvrtcResult, DRTC_NVRTC_FUNCTIONS)
DRTC_NVRTC_FUNCTIONS(DRTC_WRAPPER, DRTC_TEXT_WRAPPER)
