/* The names of one library, without code. StandIns.cmake links them into a stub that only the linker reads. */
#include "../src/generated/cuda_functions.h"
#include "../src/generated/nvfatbin_functions.h"
#include "../src/generated/nvjitlink_functions.h"
#include "../src/generated/nvrtc_functions.h"

/* Weak, since mold would prefer a strong one to the weak wrapper in an archive. */
#define NAME(name, ...) __asm__(".text\n.weak " #name "\n.type " #name ", %function\n" #name ": .long 0");
#define ONE_SUFFIX(minor, name, major) NAME(__##name##_##major##_##minor, )
#define ALL_SUFFIXES(name, major, ...) DRTC_NVJITLINK_MINORS(ONE_SUFFIX, name, major)
#define NOTHING(...)

#if defined(STUB_OF_cuda)
DRTC_CUDA_FUNCTIONS(NAME, NAME, NOTHING)
#elif defined(STUB_OF_nvrtc)
DRTC_NVRTC_FUNCTIONS(NAME, NAME, NOTHING)
#elif defined(STUB_OF_nvfatbin)
DRTC_NVFATBIN_FUNCTIONS(NAME, NAME, NOTHING)
#else
DRTC_NVJITLINK_FUNCTIONS(NAME, NAME, NOTHING)
DRTC_NVJITLINK_SUFFIXED(ALL_SUFFIXES)
#endif
