/* An ELF note that tells packaging tools which libraries may be opened at run time. It must lie in an object that
 * every program links, so library.c includes it.
 */
#ifndef DRTC_DLOPEN_NOTE_H
#define DRTC_DLOPEN_NOTE_H

#if defined(__GNUC__) && defined(__linux__)

#include "../generated/nvfatbin_functions.h"
#include "../generated/nvjitlink_functions.h"
#include "../generated/nvrtc_functions.h"

#include <stdint.h>

#define DRTC_NOTE_ENTRY(feature, description, sonames)                                                                \
    "{\"feature\":\"" feature "\",\"description\":\"" description "\",\"priority\":\"suggested\",\"soname\":" sonames \
    "}"
/* clang-format off */
#define DRTC_NOTE_JSON "[" \
    DRTC_NOTE_ENTRY("nvrtc", "Compile CUDA at run time", DRTC_NVRTC_SONAMES) "," \
    DRTC_NOTE_ENTRY("nvjitlink", "Link CUDA at run time", DRTC_NVJITLINK_SONAMES) "," \
    DRTC_NOTE_ENTRY("nvfatbin", "Pack CUDA fatbins at run time", DRTC_NVFATBIN_SONAMES) "]"
/* clang-format on */

__attribute__((section(".note.dlopen"), used, aligned(4))) static const struct {
    uint32_t owner_size, json_size, type;
    char owner[4], json[(sizeof DRTC_NOTE_JSON + 3) / 4 * 4];
} dlopen_note = {sizeof "FDO", sizeof DRTC_NOTE_JSON, 0x407c0c0a, "FDO", DRTC_NOTE_JSON};

#endif

#endif
