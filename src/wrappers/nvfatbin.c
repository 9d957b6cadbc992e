/* The drop-in functions of nvFatbin. */
#include "wrappers.h"

#include "../generated/nvfatbin_functions.h"

#include <dynrtc/nvfatbin_table.h>

#define LIBRARY DYNRTC_NVFATBIN
#define TABLE dynrtc_nvfatbin
#define TABLE_TYPE dynrtc_nvfatbin_table
#define SLOTS nvfatbin_slots
#define FUNCTIONS DRTC_NVFATBIN_FUNCTIONS
#include "define.inc"
