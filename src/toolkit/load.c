/* The first use of a library, and the questions that need it loaded.
 *
 * The mutex cannot be held while a library loads, so threads that race each search and load on their own. The first
 * to finish publishes its result. The others take that, or start again if the toolkit has changed in another way.
 */
#include "toolkit.h"

#include "../choose/report.h"
#include "settings.h"

/* Copies the verdicts that the selection has added. Their order among themselves does not matter. */
static const struct verdict *keep_verdicts(dynrtc_toolkit *toolkit, const struct selection *selection)
{
    const struct verdict *kept = toolkit->verdicts;
    for (const struct verdict *each = selection->verdicts; each != toolkit->verdicts; each = each->next) {
        struct verdict *copy = drtc_alloc(&toolkit->arena, sizeof *copy);
        if (!copy)
            break;
        *copy = (struct verdict){kept,          each->kind,
                                 each->version, drtc_keep(toolkit, each->path),
                                 each->place,   drtc_keep(toolkit, each->rejected)};
        kept = copy;
    }
    return kept;
}

/* Takes a path with a binding, or an error. Hold the mutex. Returns false if memory ran out. */
static bool publish(dynrtc_toolkit *toolkit, const struct selection *selection, const char *path,
                    const struct binding *binding, const char *error)
{
    struct library *library = &toolkit->libraries[selection->loading];
    const struct verdict *verdicts = keep_verdicts(toolkit, selection);
    path = drtc_keep(toolkit, path);
    error = drtc_keep(toolkit, error);
    if (!drtc_kept(toolkit))
        return false;
    toolkit->verdicts = verdicts;
    toolkit->generation++;
    library->error = error;
    if (path) {
        library->path = path;
        library->binding = *binding;
        RELEASE(library->loaded, &library->binding);
    }
    return true;
}

/* Called and left with the mutex held, but works without it. Returns false if memory ran out. */
static bool attempt_load(dynrtc_toolkit *toolkit, enum kind kind)
{
    const unsigned generation = toolkit->generation;
    struct selection selection;
    drtc_prepare(toolkit, kind, &selection);
    drtc_os_unlock();

    struct binding binding;
    const struct candidate *loaded = drtc_begin(&selection) ? drtc_bind(&selection, &binding) : NULL;
    const char *error = NULL;
    if (!loaded) {
        error = selection.search.refusal ? selection.search.refusal : drtc_explain_failure(&selection, kind);
        drtc_trace(&selection, error);
    } else if (kind != KIND_NVRTC && selection.nvrtc) {
        drtc_remember(&selection, selection.nvrtc, NULL); /* it was followed, so it stays the choice */
    }

    drtc_os_lock();
    bool whole = !selection.search.arena.exhausted;
    if (whole && generation == toolkit->generation)
        whole = publish(toolkit, &selection, loaded ? loaded->path : NULL, &binding, error);
    drtc_release(&selection.search.arena);
    return whole;
}

struct outcome {
    dynrtc_status status;
    const struct library *library; /* NULL unless it is loaded */
    const char *error;
};

static struct outcome use_library(dynrtc_toolkit *toolkit, enum kind kind)
{
    if (kind == KIND_NONE)
        return (struct outcome){DYNRTC_ERROR_INVALID_ARGUMENT, NULL,
                                "The library must be one of DYNRTC_NVRTC, DYNRTC_NVJITLINK and DYNRTC_NVFATBIN."};
    toolkit = drtc_toolkit(toolkit);
    const struct library *library = &toolkit->libraries[kind];
    if (ACQUIRE(library->loaded))
        return (struct outcome){DYNRTC_SUCCESS, library, NULL};

    drtc_os_lock();
    while (!library->loaded && !library->error && attempt_load(toolkit, kind))
        ;
    struct outcome outcome = {DYNRTC_ERROR_OUT_OF_MEMORY, NULL,
                              "Ran out of memory or of file descriptors while searching. The next use tries again."};
    if (library->loaded)
        outcome = (struct outcome){DYNRTC_SUCCESS, library, NULL};
    else if (library->error)
        outcome = (struct outcome){DYNRTC_ERROR_LIBRARY_NOT_FOUND, NULL, library->error};
    drtc_os_unlock();
    return outcome;
}

DYNRTC_API dynrtc_status dynrtc_load(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    return use_library(toolkit, kind_of_library(library)).status;
}

DYNRTC_API int dynrtc_library_version(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct library *loaded = use_library(toolkit, kind_of_library(library)).library;
    return loaded ? loaded->binding.version : 0;
}

DYNRTC_API const char *dynrtc_library_path(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct library *loaded = use_library(toolkit, kind_of_library(library)).library;
    return loaded ? loaded->path : NULL;
}

DYNRTC_API const char *dynrtc_library_error(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    return use_library(toolkit, kind_of_library(library)).error;
}

DYNRTC_API dynrtc_function dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name)
{
    const struct library *loaded = name ? use_library(toolkit, drtc_kind_of_symbol(name)).library : NULL;
    return loaded ? drtc_resolve(&loaded->binding, name) : NULL;
}

static const union table *table_of(dynrtc_toolkit *toolkit, enum kind kind)
{
    const struct library *loaded = use_library(toolkit, kind).library;
    return loaded ? &loaded->binding.table : drtc_library_not_found(kind);
}

DYNRTC_API const dynrtc_nvrtc_table *dynrtc_nvrtc(dynrtc_toolkit *toolkit)
{
    return &table_of(toolkit, KIND_NVRTC)->nvrtc;
}

DYNRTC_API const dynrtc_nvjitlink_table *dynrtc_nvjitlink(dynrtc_toolkit *toolkit)
{
    return &table_of(toolkit, KIND_NVJITLINK)->nvjitlink;
}

DYNRTC_API const dynrtc_nvfatbin_table *dynrtc_nvfatbin(dynrtc_toolkit *toolkit)
{
    return &table_of(toolkit, KIND_NVFATBIN)->nvfatbin;
}
