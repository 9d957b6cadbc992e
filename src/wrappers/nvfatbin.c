/* The drop-in functions of nvFatbin. */
#include "wrappers.h"

#include "../generated/nvfatbin_functions.h"

#include <dynrtc/nvfatbin_table.h>

DRTC_BEGIN_VENDOR_CALLS

#define DRTC_LIBRARY DYNRTC_NVFATBIN
#define DRTC_TABLE dynrtc_nvfatbin
#define DRTC_TABLE_TYPE dynrtc_nvfatbin_table
#define DRTC_SLOTS nvfatbin_slots
#define DRTC_FUNCTIONS DRTC_NVFATBIN_FUNCTIONS
#include "define.inc"

DRTC_END_VENDOR_CALLS
