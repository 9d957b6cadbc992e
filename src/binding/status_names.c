/* The names of NVIDIA's statuses, for when their library is not loaded. */
#include "libraries.h"

#include "../generated/nvfatbin_functions.h"
#include "../generated/nvjitlink_functions.h"
#include "../generated/nvrtc_functions.h"

const char *drtc_status_name(dynrtc_library library, int status)
{
    switch (library == DYNRTC_NVRTC ? status : -1) {
        DRTC_NVRTC_STATUSES(DRTC_NAME_CASE)
    }
    switch (library == DYNRTC_NVJITLINK ? status : -1) {
        DRTC_NVJITLINK_STATUSES(DRTC_NAME_CASE)
    }
    switch (library == DYNRTC_NVFATBIN ? status : -1) {
        DRTC_NVFATBIN_STATUSES(DRTC_NAME_CASE)
    }
    return "unknown status";
}
