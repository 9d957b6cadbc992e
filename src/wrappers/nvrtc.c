/* The drop-in functions of NVRTC. */
#include "wrappers.h"

#include "../generated/nvrtc_functions.h"

#include <dynrtc/nvrtc_table.h>

DRTC_BEGIN_VENDOR_CALLS

#define DRTC_LIBRARY DYNRTC_NVRTC
#define DRTC_TABLE dynrtc_nvrtc
#define DRTC_TABLE_TYPE dynrtc_nvrtc_table
#define DRTC_SLOTS nvrtc_slots
#define DRTC_FUNCTIONS DRTC_NVRTC_FUNCTIONS
#include "define.inc"

DRTC_END_VENDOR_CALLS
