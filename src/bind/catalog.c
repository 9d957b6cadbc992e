/* The names of the functions, and their not-found stubs, from the generated lists. */
#include "catalog.h"

#include "../generated/nvfatbin_functions.h"
#include "../generated/nvjitlink_functions.h"
#include "../generated/nvrtc_functions.h"

#include <string.h>

/* A stub has the signature of NVIDIA's function, and uses only its outputs. */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

#define NEWER(type) void
#define ZERO(pointer, type) \
    if (pointer)            \
        memset(pointer, 0, sizeof(type));
#define STUBS(name, result, parameters, arguments, outputs)     \
    static result no_library_##name parameters                  \
    {                                                           \
        outputs return (result)DYNRTC_ERROR_LIBRARY_NOT_FOUND;  \
    }                                                           \
    static result no_function_##name parameters                 \
    {                                                           \
        outputs return (result)DYNRTC_ERROR_FUNCTION_NOT_FOUND; \
    }
#define STRING_STUB(name, result)                                 \
    static const char *own_##name(result status)                  \
    {                                                             \
        return dynrtc_vendor_status_string(LIBRARY, (int)status); \
    }

#define LIBRARY DYNRTC_NVRTC
DRTC_NVRTC_FUNCTIONS(STUBS, STRING_STUB)
#undef LIBRARY
#define LIBRARY DYNRTC_NVJITLINK
DRTC_NVJITLINK_FUNCTIONS(STUBS, STRING_STUB)
#undef LIBRARY
#define LIBRARY DYNRTC_NVFATBIN
DRTC_NVFATBIN_FUNCTIONS(STUBS, STRING_STUB)
#undef LIBRARY
#undef NEWER

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

const union table *drtc_library_not_found(enum kind kind)
{
#define NO_LIBRARY(name, ...) no_library_##name,
#define OWN(name, result) own_##name,
    static const union table tables[LIBRARY_COUNT] = {
        {.nvrtc = {DRTC_NVRTC_FUNCTIONS(NO_LIBRARY, OWN)}},
        {.nvjitlink = {DRTC_NVJITLINK_FUNCTIONS(NO_LIBRARY, OWN)}},
        {.nvfatbin = {DRTC_NVFATBIN_FUNCTIONS(NO_LIBRARY, OWN)}},
    };
    return &tables[kind];
}

void drtc_fill_not_found(enum kind kind, union table *table)
{
#define SET_NO_FUNCTION(name, ...) *slot++ = (dynrtc_function)no_function_##name;
#define SET_OWN(name, result) *slot++ = (dynrtc_function)own_##name;
    dynrtc_function *slot = table->slots;
    if (kind == KIND_NVRTC) {
        DRTC_NVRTC_FUNCTIONS(SET_NO_FUNCTION, SET_OWN)
    } else if (kind == KIND_NVJITLINK) {
        DRTC_NVJITLINK_FUNCTIONS(SET_NO_FUNCTION, SET_OWN)
    } else {
        DRTC_NVFATBIN_FUNCTIONS(SET_NO_FUNCTION, SET_OWN)
    }
}

DYNRTC_API const char *dynrtc_function_name(dynrtc_library library, size_t index)
{
    /* One string for each library, ended by an empty name: an array of pointers would need a relocation for each. */
#define NAME(name, ...) #name "\0"
    static const char *const names[LIBRARY_COUNT] = {
        DRTC_NVRTC_FUNCTIONS(NAME, NAME), DRTC_NVJITLINK_FUNCTIONS(NAME, NAME), DRTC_NVFATBIN_FUNCTIONS(NAME, NAME)};
#undef NAME
    const enum kind kind = kind_of_library(library);
    const char *name = kind == KIND_NONE ? "" : names[kind];
    for (; *name && index; index--)
        name += strlen(name) + 1;
    return *name ? name : NULL;
}
