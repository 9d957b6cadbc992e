/* The drop-in functions of nvJitLink. */
#include "wrappers.h"

#include "../generated/nvjitlink_functions.h"

DRTC_BINDING(DYNRTC_NVJITLINK, nvJitLinkResult, DRTC_NVJITLINK_FUNCTIONS)
DRTC_NVJITLINK_FUNCTIONS(DRTC_WRAPPER, DRTC_TEXT_WRAPPER)
DRTC_NVJITLINK_FUNCTIONS(DRTC_SUFFIXES, DRTC_SUFFIXES)
