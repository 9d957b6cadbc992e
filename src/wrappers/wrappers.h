/* How the functions with NVIDIA's names are made. They use only dynrtc's public API, and are always linked into the
 * caller with hidden symbols: exported, they would capture the calls of other code that links the real libraries.
 *
 * Each one jumps through a slot. The slot starts at a first-use function, which loads the library and then points the
 * slot at the table's member. After a failed load it stays, since dynrtc_configure may yet make a load succeed.
 */
#ifndef DRTC_WRAPPERS_H
#define DRTC_WRAPPERS_H

#include "../base/compiler.h"

/* MinGW has no hidden symbols, and exports everything from a DLL that names no exports. */
#if defined(_WIN32) && defined(__GNUC__)
#define DRTC_NOT_EXPORTED(name) __asm__(".section .drectve\n.ascii \" -exclude-symbols:" #name "\"\n.text");
#else
#define DRTC_NOT_EXPORTED(name)
#endif

/* define.inc expands these. */
#define DRTC_FIRST_USE(name, result, parameters, arguments, effects)                                                  \
    static result first_##name parameters                                                                             \
    {                                                                                                                 \
        const dynrtc_status drtc_loaded = dynrtc_load(NULL, DRTC_LIBRARY);                                            \
        if (drtc_loaded == DYNRTC_SUCCESS)                                                                            \
            DRTC_ATOMIC_STORE(DRTC_SLOTS.name, DRTC_TABLE(NULL)->name);                                               \
        const result drtc_status = DRTC_TABLE(NULL)->name arguments;                                                  \
        /* A shortage is not an absence. */                                                                           \
        return (int)drtc_status == DYNRTC_ERROR_LIBRARY_NOT_FOUND && drtc_loaded ? (result)drtc_loaded : drtc_status; \
    }
#define DRTC_FIRST_SLOT(name, ...) .name = first_##name,
#define DRTC_NO_SLOT(...)

#define DRTC_WRAPPER(name, result, parameters, arguments, effects) \
    DRTC_NOT_EXPORTED(name)                                        \
    DRTC_DEFINED result name parameters                            \
    {                                                              \
        return DRTC_ATOMIC_LOAD(DRTC_SLOTS.name) arguments;        \
    }
#define DRTC_STRING_WRAPPER(name, result, library)                \
    DRTC_NOT_EXPORTED(name)                                       \
    DRTC_DEFINED const char *name(result status)                  \
    {                                                             \
        return dynrtc_vendor_status_string(library, (int)status); \
    }

#endif
