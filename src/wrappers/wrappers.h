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
#define NOT_EXPORTED(name) __asm__(".section .drectve\n.ascii \" -exclude-symbols:" #name "\"\n.text");
#else
#define NOT_EXPORTED(name)
#endif

/* define.inc expands these. */
#define FIRST_USE(name, result, parameters, arguments, outputs) \
    static result first_##name parameters                       \
    {                                                           \
        if (dynrtc_load(NULL, LIBRARY) == DYNRTC_SUCCESS)       \
            RELEASE(SLOTS.name, TABLE(NULL)->name);             \
        return TABLE(NULL)->name arguments;                     \
    }
#define FIRST_SLOT(name, ...) .name = first_##name,
#define NO_SLOT(name, result)

#define WRAPPER(name, result, parameters, arguments, outputs) \
    NOT_EXPORTED(name)                                        \
    HIDDEN result name parameters                             \
    {                                                         \
        return ACQUIRE(SLOTS.name) arguments;                 \
    }
#define STRING_WRAPPER(name, result)                              \
    NOT_EXPORTED(name)                                            \
    HIDDEN const char *name(result status)                        \
    {                                                             \
        return dynrtc_vendor_status_string(LIBRARY, (int)status); \
    }

#endif
