/* Asks the system's loader for each soname, and does nothing else. It has no lock: threads that race each load the
 * library, and the first to finish publishes the outcome. */
#include "../base/stamp.h"
#include "../binding/libraries.h"
#include "../binding/vendor.h"
#include "../generated/majors.h"
#include "loader.h"

static int stamp[] = {DRTC_STAMP, DRTC_THIN, DYNRTC_MAJORS, 0};
static int *const majors = stamp + DRTC_STAMP_LENGTH;
static void *volatile fixed_major;                 /* in majors: that of the first compiler library that was loaded */
static void *volatile outcomes[DYNRTC_DRIVER + 1]; /* by dynrtc_library */

/* Tries the majors in order of preference, until one of them is fixed. */
static void open_preferred(struct outcome *outcome, dynrtc_library library)
{
    for (size_t i = 0; majors[i] && !DRTC_ATOMIC_LOAD(fixed_major); i++) {
        open_library(outcome, drtc_soname(library, majors[i]).text, false);
        if (outcome->had_shortage)
            return;
        if (!outcome->handle)
            continue;
        if (DRTC_SET_IF_NULL(fixed_major, &majors[i]) || DRTC_ATOMIC_LOAD(fixed_major) == &majors[i])
            return;
        DRTC_BY_SYSTEM(dlclose, FreeLibrary)(outcome->handle); /* another thread has just fixed another major */
        outcome->handle = NULL;
    }
    const int *major = DRTC_ATOMIC_LOAD(fixed_major);
    if (major)
        open_library(outcome, drtc_soname(library, *major).text, false);
}

/* NULL after a shortage. */
static struct outcome *load(dynrtc_library library)
{
    struct outcome *made = calloc(1, sizeof *made);
    if (!made)
        return NULL;
    snprintf(made->text, sizeof made->text, "The system's loader could not load %s.", vendor_library(library)->title);
    if (library == DYNRTC_DRIVER) /* on Windows, NVIDIA's cuda.lib takes it only from System32 from CUDA 13 */
        open_library(made, drtc_soname(library, 0).text, majors[0] >= 13);
    else
        open_preferred(made, library);
    if (made->had_shortage) {
        free(made);
        return NULL;
    }
    if (made->handle)
        copy_path(made);
    if (made->handle && library != DYNRTC_DRIVER) {
        made->version = drtc_query_version(library, made->handle);
        drtc_use_error_strings(library, drtc_find_error_strings(library, made->handle));
    }
    return made;
}

/* NULL for a bad argument, or after a shortage. */
static const struct outcome *outcome_of(const dynrtc_toolkit *toolkit, dynrtc_library library, dynrtc_status *status)
{
    *status = DYNRTC_ERROR_INVALID_ARGUMENT;
    if (toolkit || !vendor_library(library))
        return NULL;
    if (!DRTC_ATOMIC_LOAD(outcomes[library])) {
        const struct thread_state state = save_state_for_load();
        struct outcome *made = load(library);
        if (!DRTC_SET_IF_NULL(outcomes[library], made))
            free(made);
        restore_thread_state(state);
    }
    const struct outcome *outcome = DRTC_ATOMIC_LOAD(outcomes[library]);
    *status = !outcome ? DYNRTC_ERROR_OUT_OF_MEMORY : outcome->handle ? DYNRTC_SUCCESS : DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    return outcome;
}

/* NULL unless the library is loaded. */
static const struct outcome *loaded(const dynrtc_toolkit *toolkit, dynrtc_library library)
{
    dynrtc_status status;
    const struct outcome *outcome = outcome_of(toolkit, library, &status);
    return status == DYNRTC_SUCCESS ? outcome : NULL;
}

DYNRTC_API dynrtc_status dynrtc_load(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    dynrtc_status status;
    outcome_of(toolkit, library, &status);
    return status;
}

DYNRTC_API dynrtc_status dynrtc_backend_load(dynrtc_library library, drtc_opener *open)
{
    (void)open; /* it is this module's own */
    return dynrtc_load(NULL, library);
}

DYNRTC_API dynrtc_function dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name)
{
    const struct outcome *outcome = loaded(toolkit, drtc_library_of_function(name));
    const struct thread_state state = save_thread_state();
    const dynrtc_function function = outcome ? drtc_resolve(outcome->handle, outcome->version, name) : NULL;
    restore_thread_state(state);
    return function;
}

DYNRTC_API int dynrtc_library_version(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct outcome *outcome = loaded(toolkit, library);
    return !outcome ? 0 : outcome->version ? outcome->version : drtc_query_version(library, outcome->handle);
}

DYNRTC_API const char *dynrtc_library_path(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct outcome *outcome = loaded(toolkit, library);
    return outcome ? outcome->text : NULL;
}

DYNRTC_API const char *dynrtc_library_error(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    dynrtc_status status;
    const struct outcome *outcome = outcome_of(toolkit, library, &status);
    return status == DYNRTC_SUCCESS ? NULL : outcome ? outcome->text : dynrtc_status_string(status);
}

/* These make a link with the full library fail, since these wrappers would ignore its options. A static one defines
 * the first name too, and a shared one cannot supply a hidden dynrtc_configure. */
DRTC_NOT_EXPORTED(drtc_link_either_the_thin_edition_or_the_full_library)
DRTC_HIDDEN const char drtc_link_either_the_thin_edition_or_the_full_library = 0;
#ifdef __ELF__
struct dynrtc_options;
/* NOLINTNEXTLINE(readability-redundant-declaration): this one is weak and hidden */
DRTC_DEFINED dynrtc_status dynrtc_configure(const struct dynrtc_options *options);
__attribute__((used)) static dynrtc_status (*const refused)(const struct dynrtc_options *) = dynrtc_configure;
#endif
