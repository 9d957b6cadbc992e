/* nvJitLink's suffixed names, such as __nvJitLinkCreate_12_4. There are hundreds, so where the compiler can, those of
 * one major share a body. */
#ifndef DRTC_SUFFIXES_H
#define DRTC_SUFFIXES_H

#include "wrappers.h"

#if defined(__GNUC__) && !defined(__APPLE__)
#define DRTC_ONE_SUFFIX(minor, name, major, result, parameters, arguments) \
    DRTC_NOT_EXPORTED(__##name##_##major##_##minor)                        \
    DRTC_DEFINED result __##name##_##major##_##minor parameters __attribute__((alias(#name "_" #major)));
#else
#define DRTC_ONE_SUFFIX(minor, name, major, result, parameters, arguments) \
    DRTC_DEFINED result __##name##_##major##_##minor parameters;           \
    DRTC_DEFINED result __##name##_##major##_##minor parameters            \
    {                                                                      \
        return name##_##major arguments;                                   \
    }
#endif
#define DRTC_ALL_SUFFIXES(name, major, result, parameters, arguments) \
    static result name##_##major parameters                           \
    {                                                                 \
        return DRTC_ATOMIC_LOAD(slot_##name) arguments;               \
    }                                                                 \
    DRTC_NVJITLINK_MINORS(DRTC_ONE_SUFFIX, name, major, result, parameters, arguments)

#endif
