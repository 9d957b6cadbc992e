/* Lets the system's loader decide. The prediction of loader.c only guards the question, and stands where the loader
 * cannot be asked. */
#include "internal.h"

static struct candidate *take_as_loaders(struct search *search, const struct library *library, struct candidate *file)
{
    search->has_prediction[library->index] = true;
    if (file)
        file->origin.is_from_loader = file->is_in_a_place = true;
    return search->loaders_files[library->index] = file;
}

static struct candidate *predicted(struct search *search, const struct library *library)
{
    return search->has_prediction[library->index] ? search->loaders_files[library->index]
                                                  : take_as_loaders(search, library, drtc_predict(search, library));
}

struct candidate *drtc_loaders_file(struct search *search, const struct library *library)
{
    struct candidate *file = predicted(search, library);
    if (file)
        drtc_examine(search, file);
    return file;
}

/* The file that the loader gives for the name, with its handle; or NULL. */
static struct candidate *open_by_name(struct search *search, const struct library *library, const char *name,
                                      struct candidate *expected)
{
    void *handle = NULL;
    if (status_of(search) || (expected && !drtc_track_file(search, expected, BY_DYNRTC_WITH_SONAME)) ||
        drtc_os_load(&search->io, name, library == drtc_builtins() ? LOAD_LAZY : LOAD_AS_LINKED, &handle) != NULL)
        return NULL;
    struct candidate *file = drtc_candidate(search, drtc_os_path_of(&search->io, handle), library);
    if (file && expected && same_candidate(file, expected))
        file = expected;
    /* It has loaded, so whatever else its file suggests, it is what a directly linked program would call. */
    if (file && drtc_inspect_candidate(search, file) && !file->facts.is_link_stub) {
        file->reason = NULL;
        file->facts = (struct facts){.library = library, .name = ""};
    }
    if (!file || file->reason || !drtc_track_file(search, file, BY_DYNRTC_WITH_SONAME)) {
        drtc_os_unload(handle);
        return NULL;
    }
    file->origin.place = file->origin.place ? file->origin.place : "loader";
    file->handle = handle;
    return file;
}

/* dynrtc cannot call dlopen in NVRTC's name. But where the module's own search would do the same, it asks that way. */
static void ask_for_builtins(struct search *search, struct candidate *nvrtc)
{
    const int version = nvrtc->facts.version;
    if (!nvrtc->facts.has_minor || drtc_unversioned_builtins_name(version) ||
        drtc_already_loaded(search, drtc_builtins()))
        return;
    const char *name = drtc_builtins_name(&search->arena, "", DRTC_MAJOR_OF(version), DRTC_MINOR_OF(version));
    const struct list modules = drtc_find_as_module(search, name);
    struct candidate *own = drtc_find_as_library(search, name, nvrtc);
    if (own ? !modules.count || !same_candidate(own, modules.items[0]) || drtc_inspect_candidate(search, own)
            : modules.count)
        return;
    struct candidate *file = open_by_name(search, drtc_builtins(), name, own);
    if (file && drtc_is_named(file->facts.name, name))
        nvrtc->builtins = file;
    else if (file) /* the usual search accepts a hash in the soname, and explains the rest */
        drtc_os_unload(drtc_take_handle(file));
}

/* Loading NVRTC leaks about 70 KB, even if it is unloaded at once. So one that could not be used is left alone. */
static bool lacks_builtins(struct search *search, struct candidate *nvrtc)
{
    struct candidate trial = *nvrtc;
    if (!trial.is_examined)
        drtc_find_builtins(search, &trial);
    if (trial.builtins_reason && !trial.is_examined)
        ask_for_builtins(search, nvrtc);
    return trial.builtins_reason && !nvrtc->builtins;
}

static struct candidate *ask(struct search *search, const struct library *library)
{
    struct candidate *expected = predicted(search, library);
    if (search->must_not_ask[library->index] ||
        (expected && library == drtc_nvrtc() && lacks_builtins(search, expected)))
        return expected;
    const struct soname soname = drtc_soname(library->id, search->request.preferred_major);
    struct candidate *file = open_by_name(search, library, soname.text, expected);
    if (!file)
        return expected;
    take_as_loaders(search, library, file);
    if (library == drtc_nvrtc() && !file->is_examined && !file->builtins)
        ask_for_builtins(search, file);
    return file;
}

/* An NVRTC that a companion has followed may have been only a prediction, which the loader's answer then replaces. */
static void ask_for_nvrtc(struct search *search)
{
    struct candidate **selected = &search->selected[drtc_nvrtc()->index];
    if ((!*selected || (*selected)->origin.is_from_loader) && ask(search, drtc_nvrtc()) && *selected)
        *selected = drtc_loaders_file(search, drtc_nvrtc());
}

/* A companion follows NVRTC, which is not loaded for that unless its prediction would rule the companion out. */
static void ask_for_companion(struct search *search, const struct library *library)
{
    const struct candidate *nvrtc = search->selected[drtc_nvrtc()->index];
    if (nvrtc && DRTC_MAJOR_OF(nvrtc->facts.version) != search->request.preferred_major)
        return;
    const struct candidate *file = ask(search, library);
    if (!nvrtc)
        nvrtc = drtc_loaders_file(search, drtc_nvrtc());
    if (!nvrtc || nvrtc->builtins_reason || (file && !fits_nvrtc(&file->facts, nvrtc->facts.version)))
        ask_for_nvrtc(search);
}

void drtc_ask_loader(struct search *search)
{
    const struct library *library = search->loading;
    const struct request *request = &search->request;
    const struct facts major = {.version = DYNRTC_CUDA(request->preferred_major, 0)};
    const bool wants_major =
        major.version && is_in_range(&major, request->options.min_version, request->options.max_version);
    if (library == drtc_driver())
        ask(search, library);
    else if (wants_major && library == drtc_nvrtc())
        ask_for_nvrtc(search);
    else if (wants_major)
        ask_for_companion(search, library);
}

void *drtc_take_handle(struct candidate *file)
{
    void *handle = file->handle;
    file->handle = NULL;
    return handle;
}

void drtc_close_unselected(struct search *search, const struct candidate *selected)
{
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct candidate *file = search->candidates.items[i];
        if (file->handle && (!selected || (file != selected && file != selected->builtins)))
            drtc_os_unload(drtc_take_handle(file));
    }
}
