/* The names of one library, without code. StandIns.cmake links them into a stub that only the linker reads. */
#include "../src/generated/cuda_functions.h"
#include "../src/generated/nvfatbin_functions.h"
#include "../src/generated/nvjitlink_functions.h"
#include "../src/generated/nvrtc_functions.h"

/* Weak, since mold would prefer a strong one to the weak wrapper in an archive. */
#define NAME(result, name, ...) __asm__(".text\n.weak " #name "\n.type " #name ", %function\n" #name ": .long 0");
#define DRTC_ALIAS NAME

#if defined(STUB_OF_cuda)
DRTC_CUDA_FUNCTIONS(NAME, NAME)
#elif defined(STUB_OF_nvrtc)
DRTC_NVRTC_FUNCTIONS(NAME, NAME)
#elif defined(STUB_OF_nvfatbin)
DRTC_NVFATBIN_FUNCTIONS(NAME, NAME)
#else
DRTC_NVJITLINK_FUNCTIONS(NAME, NAME)
DRTC_NVJITLINK_FUNCTIONS(DRTC_SUFFIXES, DRTC_SUFFIXES)
#endif
