/* The drop-in functions of NVRTC. */
#include "wrappers.h"

#include "../generated/nvrtc_functions.h"

#include <dynrtc/nvrtc_table.h>

#define LIBRARY DYNRTC_NVRTC
#define TABLE dynrtc_nvrtc
#define TABLE_TYPE dynrtc_nvrtc_table
#define SLOTS nvrtc_slots
#define FUNCTIONS DRTC_NVRTC_FUNCTIONS
#include "define.inc"
