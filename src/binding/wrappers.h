/* How the functions with NVIDIA's names are made. They are always linked into the module that calls them, with hidden
 * symbols: exported, they would capture the calls of other code that links the real libraries.
 *
 * A wrapper is one jump through its slot. The slot starts at a first-call function, which has drtc_bind load the
 * library, and then points the slot at NVIDIA's function. Each slot is a variable of its own, and no table refers to
 * it, so the linker can drop the wrappers that a program never calls.
 */
#ifndef DRTC_WRAPPERS_H
#define DRTC_WRAPPERS_H

#include "../base/compiler.h"

#include "../base/stamp.h"

#include <dynrtc/dynrtc.h>

#include <string.h>

struct binding {
    dynrtc_library library;
    const char *names; /* of its functions, one after the other; an empty name ends them */
    volatile dynrtc_function *functions;
    volatile int is_resolved, was_missing;
};

/* Loads the library and resolves all of its functions, unless that is done. Returns 0 with the function of that index,
 * or the status that its wrapper must return. */
DRTC_HIDDEN int drtc_bind(struct binding *binding, int index, dynrtc_function *function);

/* 1001 for the vendor status that stands for a missing library; else the status itself. */
DRTC_HIDDEN int drtc_own_status(const struct binding *binding, int status);

/* The generated lists expand these. DRTC_BINDING names the variable of the library at hand. */
#define DRTC_INDEX(name, ...) index_##name,
#define DRTC_NAME_MEMBER(name, ...) char name[sizeof #name];
#define DRTC_NAME(name, ...) #name,
#define DRTC_NOTHING(...)
#define DRTC_AS_ITSELF(type) type

#define DRTC_SLOT(name, result, parameters, arguments, zero_outputs)                    \
    static result first_##name parameters;                                              \
    static result(*volatile slot_##name) parameters = first_##name;                     \
    static result first_##name parameters                                               \
    {                                                                                   \
        dynrtc_function drtc_function = NULL;                                           \
        const int drtc_status = drtc_bind(&DRTC_BINDING, index_##name, &drtc_function); \
        if (drtc_status) {                                                              \
            zero_outputs return (result)drtc_status;                                    \
        }                                                                               \
        DRTC_ATOMIC_STORE(slot_##name, (result(*) parameters)drtc_function);            \
        return ((result(*) parameters)drtc_function)arguments;                          \
    }

#define DRTC_WRAPPER(name, result, parameters, arguments, zero_outputs) \
    DRTC_SLOT(name, result, parameters, arguments, zero_outputs)        \
    DRTC_NOT_EXPORTED(name)                                             \
    DRTC_DEFINED result name parameters;                                \
    DRTC_DEFINED result name parameters                                 \
    {                                                                   \
        return DRTC_ATOMIC_LOAD(slot_##name) arguments;                 \
    }

/* A GetErrorString never starts a load. */
#define DRTC_ERROR_STRING(name, result, library)                                                  \
    DRTC_NOT_EXPORTED(name)                                                                       \
    DRTC_DEFINED const char *name(result status);                                                 \
    DRTC_DEFINED const char *name(result status)                                                  \
    {                                                                                             \
        return dynrtc_vendor_status_string(library, drtc_own_status(&DRTC_BINDING, (int)status)); \
    }

/* Defines DRTC_BINDING and the wrappers of one list. SPECIAL is for the list's functions that return texts. The names
 * are a struct of arrays, since C does not promise a string literal of that length. */
#define DRTC_DEFINE_WRAPPERS(key, id, FUNCTIONS, SPECIAL)                                                            \
    enum { FUNCTIONS(DRTC_INDEX, DRTC_INDEX, DRTC_NOTHING) key##_function_count };                                   \
    static const struct {                                                                                            \
        int stamp[DRTC_STAMP_LENGTH];                                                                                \
        FUNCTIONS(DRTC_NAME_MEMBER, DRTC_NAME_MEMBER, DRTC_NOTHING) char end;                                        \
    } key##_names = {{DRTC_STAMP, id}, FUNCTIONS(DRTC_NAME, DRTC_NAME, DRTC_NOTHING) 0};                             \
    static volatile dynrtc_function key##_resolved[key##_function_count];                                            \
    static struct binding DRTC_BINDING = {id, (const char *)&key##_names + sizeof key##_names.stamp, key##_resolved, \
                                          0, 0};                                                                     \
    FUNCTIONS(DRTC_WRAPPER, SPECIAL, DRTC_AS_ITSELF)

#endif
