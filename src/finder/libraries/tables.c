/* The public tables of functions, and the stubs that stand for what is missing from one. */
#include "library.h"

#include "../../generated/nvfatbin_functions.h"
#include "../../generated/nvjitlink_functions.h"
#include "../../generated/nvrtc_functions.h"

enum absence { NO_LIBRARY, NO_MEMORY, NO_FUNCTION };

struct table_member {
    const char *name;                       /* NULL ends a list */
    bool is_text;                           /* a GetErrorString, which is always dynrtc's, so that it names 1002 too */
    dynrtc_function stubs[NO_FUNCTION + 1]; /* by absence */
};

#define DRTC_STUB(stub, status, result, parameters, set_outputs) \
    static result stub parameters                                \
    {                                                            \
        set_outputs return (result)(status);                     \
    }
#define DRTC_STUBS(result, name, parameters, arguments, set_outputs)                                               \
    DRTC_STUB(no_library_##name, vendor_library(library_of_##result)->no_library, result, parameters, set_outputs) \
    DRTC_STUB(no_memory_##name, vendor_library(library_of_##result)->no_memory, result, parameters, set_outputs)   \
    DRTC_STUB(no_function_##name, DYNRTC_ERROR_FUNCTION_NOT_FOUND, result, parameters, set_outputs)
#define DRTC_MEMBER(result, name, ...) \
    {#name,                            \
     false,                            \
     {(dynrtc_function)no_library_##name, (dynrtc_function)no_memory_##name, (dynrtc_function)no_function_##name}},

#define DRTC_TEXT_STUB(stub, is_missing, result)                                   \
    static const char *stub(result status)                                         \
    {                                                                              \
        return drtc_describe_status(library_of_##result, (int)status, is_missing); \
    }
#define DRTC_TEXT_STUBS(result, name, ...) \
    DRTC_TEXT_STUB(missing_##name, true, result) DRTC_TEXT_STUB(own_##name, false, result)
#define DRTC_TEXT_MEMBER(result, name, ...) \
    {#name, true, {(dynrtc_function)missing_##name, (dynrtc_function)own_##name, (dynrtc_function)own_##name}},

#define DRTC_DEFINE_MEMBERS(list, id, result, FUNCTIONS)                                     \
    static const dynrtc_library library_of_##result = id;                                    \
    FUNCTIONS(DRTC_STUBS, DRTC_TEXT_STUBS)                                                   \
    static const struct table_member list[] = {FUNCTIONS(DRTC_MEMBER, DRTC_TEXT_MEMBER){0}}; \
    _Static_assert((DRTC_COUNT(list) - 1) * sizeof(dynrtc_function) <= sizeof(struct table), \
                   "struct table must hold the longest table")

/* A stub uses only the parameters that it sets. */
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#elif defined(_MSC_VER)
#pragma warning(push)
#pragma warning(disable : 4100)
#endif
/* NOLINTBEGIN(readability-non-const-parameter): the signatures are NVIDIA's */
DRTC_DEFINE_MEMBERS(nvrtc_members, DYNRTC_NVRTC, nvrtcResult, DRTC_NVRTC_FUNCTIONS);
DRTC_DEFINE_MEMBERS(nvjitlink_members, DYNRTC_NVJITLINK, nvJitLinkResult, DRTC_NVJITLINK_FUNCTIONS);
DRTC_DEFINE_MEMBERS(nvfatbin_members, DYNRTC_NVFATBIN, nvFatbinResult, DRTC_NVFATBIN_FUNCTIONS);
/* NOLINTEND(readability-non-const-parameter) */
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma warning(pop)
#endif

static const struct table_member *const members_of[] = {nvrtc_members, nvjitlink_members, nvfatbin_members};

static void fill_with_stubs(const struct library *library, enum absence absence, struct table *table)
{
    size_t i = 0;
    for (const struct table_member *member = members_of[library->index]; member->name; member++)
        table->slots[i++] = member->stubs[absence];
}

void drtc_fill_table(const struct library *library, void *handle, int version, struct table *table)
{
    const struct table_member *members = members_of[library->index];
    fill_with_stubs(library, NO_FUNCTION, table);
    for (size_t i = 0; members[i].name; i++) {
        const dynrtc_function function = members[i].is_text ? NULL : drtc_resolve(handle, version, members[i].name);
        table->slots[i] = function ? function : table->slots[i];
    }
}

const struct table *drtc_absent_table(const struct library *library, dynrtc_status why)
{
    static struct table tables[DRTC_TOOLKIT_LIBRARIES][NO_MEMORY + 1];
    static bool is_filled[DRTC_TOOLKIT_LIBRARIES][NO_MEMORY + 1];
    const enum absence absence = why == DYNRTC_ERROR_OUT_OF_MEMORY ? NO_MEMORY : NO_LIBRARY;
    struct table *table = &tables[library->index][absence];
    drtc_os_lock();
    if (!is_filled[library->index][absence])
        fill_with_stubs(library, absence, table);
    is_filled[library->index][absence] = true;
    drtc_os_unlock();
    return table;
}

DYNRTC_API const char *dynrtc_function_name(dynrtc_library library, size_t index)
{
    const struct library *known = drtc_library_by_id(library);
    for (size_t i = 0; is_in_toolkit(known) && members_of[known->index][i].name; i++)
        if (i == index)
            return members_of[known->index][i].name;
    return NULL;
}
