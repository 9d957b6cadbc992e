/* The drop-in functions of nvJitLink. */
#include "wrappers.h"

#include "../generated/nvjitlink_functions.h"

#include <dynrtc/nvjitlink_table.h>

#define LIBRARY DYNRTC_NVJITLINK
#define TABLE dynrtc_nvjitlink
#define TABLE_TYPE dynrtc_nvjitlink_table
#define SLOTS nvjitlink_slots
#define FUNCTIONS DRTC_NVJITLINK_FUNCTIONS
#include "define.inc"

/* NVIDIA's header turns a call to nvJitLinkCreate into one to __nvJitLinkCreate_12_4, say. There are hundreds of such
 * names, so where the compiler can, those of one major share a body. */
#if defined(__GNUC__) && !defined(__APPLE__)
#define ONE_SUFFIX(minor, name, major, result, parameters, arguments) \
    NOT_EXPORTED(__##name##_##major##_##minor)                        \
    HIDDEN result __##name##_##major##_##minor parameters __attribute__((alias(#name "_" #major)));
#else
#define ONE_SUFFIX(minor, name, major, result, parameters, arguments) \
    HIDDEN result __##name##_##major##_##minor parameters             \
    {                                                                 \
        return name##_##major arguments;                              \
    }
#endif
#define ALL_SUFFIXES(name, major, result, parameters, arguments) \
    static result name##_##major parameters                      \
    {                                                            \
        return ACQUIRE(nvjitlink_slots.name) arguments;          \
    }                                                            \
    DRTC_NVJITLINK_MINORS(ONE_SUFFIX, name, major, result, parameters, arguments)

DRTC_NVJITLINK_SUFFIXED(ALL_SUFFIXES)
