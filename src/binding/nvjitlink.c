/* The drop-in functions of nvJitLink. */
#include "wrappers.h"

#include "../generated/nvjitlink_functions.h"

DRTC_BEGIN_VENDOR_CALLS
#define DRTC_BINDING nvjitlink_binding
DRTC_DEFINE_WRAPPERS(nvjitlink, DYNRTC_NVJITLINK, DRTC_NVJITLINK_FUNCTIONS, DRTC_ERROR_STRING)
#undef DRTC_BINDING

/* NVIDIA's header turns a call to nvJitLinkCreate into one to __nvJitLinkCreate_12_4, say. There are hundreds of such
 * names, so where the compiler can, those of one major share a body. */
#if defined(__GNUC__) && !defined(__APPLE__)
#define DRTC_ONE_SUFFIX(minor, name, major, result, parameters, arguments) \
    DRTC_NOT_EXPORTED(__##name##_##major##_##minor)                        \
    DRTC_DEFINED result __##name##_##major##_##minor parameters __attribute__((alias(#name "_" #major)));
#else
#define DRTC_ONE_SUFFIX(minor, name, major, result, parameters, arguments) \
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

DRTC_NVJITLINK_SUFFIXED(DRTC_ALL_SUFFIXES)
DRTC_END_VENDOR_CALLS
