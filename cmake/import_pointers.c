/* The __imp_ pointers of an import library, through which a call goes if its function is declared dllimport, as rustc
 * declares all of them. In a stand-in this is a member of its own, so only such a program links it. */
#include "../src/generated/cuda_functions.h"
#include "../src/generated/nvfatbin_functions.h"
#include "../src/generated/nvjitlink_functions.h"
#include "../src/generated/nvrtc_functions.h"

#define POINTER(result, name, parameters, ...) \
    result name parameters;                    \
    result(*const __imp_##name) parameters = name;
#define TEXT_POINTER(result, name, parameters, ...) POINTER(const char *, name, parameters, )
#define DRTC_ALIAS(result, other, name, parameters, arguments) POINTER(result, other, parameters, )

#ifdef OF_DRIVER
DRTC_CUDA_FUNCTIONS(POINTER, POINTER)
#else
DRTC_NVRTC_FUNCTIONS(POINTER, TEXT_POINTER)
DRTC_NVJITLINK_FUNCTIONS(POINTER, TEXT_POINTER)
DRTC_NVJITLINK_FUNCTIONS(DRTC_SUFFIXES, DRTC_SUFFIXES)
DRTC_NVFATBIN_FUNCTIONS(POINTER, TEXT_POINTER)
#endif
