/* The list of the libraries, and what is the same for all. */
#include "library.h"

#include "../base/parse.h"
#include "../generated/nvfatbin_functions.h"
#include "../generated/nvjitlink_functions.h"
#include "../generated/nvrtc_functions.h"
#include "../platform/path.h"
#include "dlopen_note.h"

/* It lies here, since every program links this file. */
/* clang-format off */
DRTC_DLOPEN_NOTE(toolkit_note, "["
    DRTC_NOTE_ENTRY("nvrtc", "Compile CUDA at run time", DRTC_NVRTC_SONAMES) ","
    DRTC_NOTE_ENTRY("nvjitlink", "Link CUDA at run time", DRTC_NVJITLINK_SONAMES) ","
    DRTC_NOTE_ENTRY("nvfatbin", "Pack CUDA fatbins at run time", DRTC_NVFATBIN_SONAMES) "]")
/* clang-format on */

/* The toolkit's libraries come first. */
static const struct library *(*const all_libraries[])(void) = {drtc_nvrtc, drtc_nvjitlink, drtc_nvfatbin, drtc_builtins,
                                                               drtc_driver};

const struct library *drtc_toolkit_library(size_t index)
{
    return index < DRTC_TOOLKIT_LIBRARIES ? all_libraries[index]() : NULL;
}

const struct library *drtc_library_by_id(dynrtc_library id)
{
    for (size_t i = 0; id && i < DRTC_COUNT(all_libraries); i++)
        if (all_libraries[i]()->id == id)
            return all_libraries[i]();
    return NULL;
}

const struct library *drtc_library_by_file(const char *path)
{
    /* Backwards, since the name of the builtins matches NVRTC's pattern too. */
    for (size_t i = DRTC_COUNT(all_libraries); i--;)
        if (drtc_is_named(path, all_libraries[i]()->file_names))
            return all_libraries[i]();
    return NULL;
}

const struct library *drtc_library_by_export(const char *symbol)
{
    for (size_t i = 0; i < DRTC_COUNT(all_libraries); i++)
        if (drtc_match(all_libraries[i]()->exports, symbol, false))
            return all_libraries[i]();
    return NULL;
}

const struct library *drtc_library_by_function(const char *name)
{
    for (size_t i = 0; i < DRTC_COUNT(all_libraries); i++) {
        const struct library *library = all_libraries[i]();
        if (library->id &&
            drtc_match(library->function_names ? library->function_names : library->exports, name, false))
            return library;
    }
    return NULL;
}

/* For the functions that a later dynrtc adds. Each returns a status, and on every ABI that NVIDIA serves the caller
 * removes the arguments. */
static int unknown_without_library(void)
{
    return DYNRTC_ERROR_LIBRARY_NOT_FOUND;
}

static int unknown_function(void)
{
    return DYNRTC_ERROR_FUNCTION_NOT_FOUND;
}

void drtc_fill_with_stubs(const struct library *library, dynrtc_status status, struct table *table)
{
    const bool is_absent = status == DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    for (size_t i = 0; i < DRTC_COUNT(table->slots); i++)
        table->slots[i] = (dynrtc_function)(is_absent ? unknown_without_library : unknown_function);
    for (size_t i = 0; library->functions[i].name; i++)
        table->slots[i] = is_absent ? library->functions[i].no_library : library->functions[i].no_function;
}

DYNRTC_API const char *dynrtc_function_name(dynrtc_library library, size_t index)
{
    const struct library *known = drtc_library_by_id(library);
    for (size_t i = 0; is_in_toolkit(known) && known->functions[i].name; i++)
        if (i == index)
            return known->functions[i].name;
    return NULL;
}
