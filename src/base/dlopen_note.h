/* An ELF note that tells packaging tools which libraries may be opened at run time. */
#ifndef DRTC_DLOPEN_NOTE_H
#define DRTC_DLOPEN_NOTE_H

#include <stdint.h>

#define DRTC_NOTE_ENTRY(feature, description, sonames)                                                                \
    "{\"feature\":\"" feature "\",\"description\":\"" description "\",\"priority\":\"suggested\",\"soname\":" sonames \
    "}"

#if defined(__GNUC__) && defined(__linux__)
#define DRTC_DLOPEN_NOTE(name, text)                                                 \
    __attribute__((section(".note.dlopen"), used, aligned(4))) static const struct { \
        uint32_t owner_size, json_size, type;                                        \
        char owner[4], json[(sizeof(text) + 3) / 4 * 4];                             \
    } name = {sizeof "FDO", sizeof(text), 0x407c0c0a, "FDO", text};
#else
#define DRTC_DLOPEN_NOTE(name, text)
#endif

#endif
