/* The public tables of functions, and the stubs that stand for what is missing from one. */
#include "library.h"

#include "../../generated/nvfatbin_functions.h"
#include "../../generated/nvjitlink_functions.h"
#include "../../generated/nvrtc_functions.h"

#include <string.h>

struct table_member {
    const char *name;                        /* NULL ends a list */
    dynrtc_function no_library, no_function; /* stubs that zero the outputs, and return 1001 and 1002 */
};

#define DRTC_AS_VOID(type) void
#define DRTC_STUB(stub, status, result, parameters, zero_outputs) \
    static result stub parameters                                 \
    {                                                             \
        zero_outputs return (result)(status);                     \
    }
#define DRTC_STUBS(name, result, parameters, arguments, zero_outputs)                              \
    DRTC_STUB(no_library_##name, DYNRTC_ERROR_LIBRARY_NOT_FOUND, result, parameters, zero_outputs) \
    DRTC_STUB(no_function_##name, DYNRTC_ERROR_FUNCTION_NOT_FOUND, result, parameters, zero_outputs)
#define DRTC_MEMBER(name, ...) {#name, (dynrtc_function)no_library_##name, (dynrtc_function)no_function_##name},

/* A table always has dynrtc's own GetErrorString, which also names 1001 and 1002. It is the stub of both kinds. */
#define DRTC_OWN_STRING(name, result, library)                    \
    static const char *own_##name(result status)                  \
    {                                                             \
        return dynrtc_vendor_status_string(library, (int)status); \
    }
#define DRTC_STRING_MEMBER(name, ...) {#name, (dynrtc_function)own_##name, (dynrtc_function)own_##name},

#define DRTC_DEFINE_MEMBERS(list, FUNCTIONS)                                                                 \
    FUNCTIONS(DRTC_STUBS, DRTC_OWN_STRING, DRTC_AS_VOID)                                                     \
    static const struct table_member list[] = {FUNCTIONS(DRTC_MEMBER, DRTC_STRING_MEMBER, DRTC_AS_VOID){0}}; \
    _Static_assert((DRTC_COUNT(list) - 1) * sizeof(dynrtc_function) <= sizeof(struct table),                 \
                   "a longer table needs a new soname")

/* A stub uses only the parameters that it zeroes. */
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#elif defined(_MSC_VER)
#pragma warning(push)
#pragma warning(disable : 4100)
#endif
/* NOLINTBEGIN(readability-non-const-parameter): the signatures are NVIDIA's */
DRTC_DEFINE_MEMBERS(nvrtc_members, DRTC_NVRTC_FUNCTIONS);
DRTC_DEFINE_MEMBERS(nvjitlink_members, DRTC_NVJITLINK_FUNCTIONS);
DRTC_DEFINE_MEMBERS(nvfatbin_members, DRTC_NVFATBIN_FUNCTIONS);
/* NOLINTEND(readability-non-const-parameter) */
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma warning(pop)
#endif

static const struct table_member *const members_of[] = {nvrtc_members, nvjitlink_members, nvfatbin_members};

/* For the functions that a later dynrtc adds. Each returns a status, and on every ABI that NVIDIA serves the caller
 * removes the arguments. */
DRTC_STUB(unknown_without_library, DYNRTC_ERROR_LIBRARY_NOT_FOUND, int, (void), )
DRTC_STUB(unknown_function, DYNRTC_ERROR_FUNCTION_NOT_FOUND, int, (void), )

void drtc_fill_table(const struct library *library, void *handle, int version, struct table *table)
{
    size_t i = 0;
    for (const struct table_member *member = members_of[library->index]; member->name; member++) {
        const bool is_own = member->no_library == member->no_function;
        const dynrtc_function function = handle && !is_own ? drtc_resolve(handle, version, member->name) : NULL;
        table->slots[i++] = function ? function : handle ? member->no_function : member->no_library;
    }
    while (i < DRTC_COUNT(table->slots))
        table->slots[i++] = (dynrtc_function)(handle ? unknown_function : unknown_without_library);
}

DYNRTC_API const char *dynrtc_function_name(dynrtc_library library, size_t index)
{
    const struct library *known = drtc_library_by_id(library);
    for (size_t i = 0; is_in_toolkit(known) && members_of[known->index][i].name; i++)
        if (i == index)
            return members_of[known->index][i].name;
    return NULL;
}
