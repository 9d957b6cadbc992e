/* Makes a library's stubs, and its lists of functions and statuses, from its generated macros. */
#ifndef DRTC_STUBS_H
#define DRTC_STUBS_H

#include "library.h"

#include <string.h>

#define DRTC_UNUSED(parameter) (void)(parameter);
#define DRTC_ZERO(pointer, type) \
    if (pointer)                 \
        memset(pointer, 0, sizeof(type));

#define DRTC_STUBS(name, result, parameters, arguments, effects) \
    static result no_library_##name parameters                   \
    {                                                            \
        effects return (result)DYNRTC_ERROR_LIBRARY_NOT_FOUND;   \
    }                                                            \
    static result no_function_##name parameters                  \
    {                                                            \
        effects return (result)DYNRTC_ERROR_FUNCTION_NOT_FOUND;  \
    }
#define DRTC_FUNCTION_ROW(name, ...) {#name, (dynrtc_function)no_library_##name, (dynrtc_function)no_function_##name},

/* A table always has dynrtc's own GetErrorString, which also names 1001 and 1002. */
#define DRTC_STRING_STUBS(name, result, library)                            \
    static const char *own_##name(result status)                            \
    {                                                                       \
        return dynrtc_vendor_status_string(library, (int)status);           \
    }                                                                       \
    static const char *ask_##name(dynrtc_function error_string, int status) \
    {                                                                       \
        return ((const char *(*)(result))error_string)((result)status);     \
    }
#define DRTC_STRING_ROW(name, ...) {#name, (dynrtc_function)own_##name, (dynrtc_function)own_##name},
#define DRTC_STATUS_ROW(enumerator) {enumerator, #enumerator},

/* Defines key_functions and key_statuses. */
#define DRTC_DEFINE_LISTS(key, FUNCTIONS, STATUSES)                                                                    \
    FUNCTIONS(DRTC_STUBS, DRTC_STRING_STUBS, DRTC_AS_VOID)                                                             \
    static const struct function key##_functions[] = {FUNCTIONS(DRTC_FUNCTION_ROW, DRTC_STRING_ROW, DRTC_AS_VOID){0}}; \
    static const struct status_name key##_statuses[] = {STATUSES(DRTC_STATUS_ROW){0}};                                 \
    _Static_assert(sizeof(dynrtc_##key##_table) <= sizeof(struct table), "a longer table needs a new soname")

#endif
