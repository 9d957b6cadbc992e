/* Loads one file, and fills one table from it. */
#include "bind.h"

#include <string.h>

static const char *load_file(struct search *search, const struct candidate *file, void **handle)
{
    bool is_resident = false;
    for (size_t i = 0; i < search->resident.count; i++)
        is_resident |= same_file(((const struct candidate *)search->resident.items[i])->id, file->id);
    if (!is_resident && !drtc_claim(file->id))
        return drtc_format(&search->arena, "dynrtc has already loaded or tried %u files, its limit", DRTC_MAX_CLAIMS);
    /* The builtins call nothing, but bring libstdc++ along, which is slow to bind in full. */
    const char *reason =
        drtc_os_load(&search->arena, file->path, file->library == drtc_builtins() ? LOAD_LAZY : LOAD_NOW, handle);
    return reason ? drtc_format(&search->arena, "failed to load: %s", reason) : NULL;
}

dynrtc_function drtc_resolve(const struct binding *binding, const char *name)
{
    const struct library *library = binding->library;
    return library->resolve ? library->resolve(binding->handle, binding->version, name)
                            : drtc_os_symbol(binding->handle, name);
}

static void fill_table(struct binding *binding)
{
    const struct library *library = binding->library;
    drtc_fill_with_stubs(library, DYNRTC_ERROR_FUNCTION_NOT_FOUND, &binding->table);
    for (size_t i = 0; library->functions[i].name; i++) {
        const char *name = library->functions[i].name;
        const bool is_own = library->error_string && strcmp(name, library->error_string) == 0;
        const dynrtc_function function = is_own ? NULL : drtc_resolve(binding, name);
        if (function)
            binding->table.slots[i] = function;
    }
}

const char *drtc_bind(struct search *search, struct candidate *file, struct binding *binding)
{
    const struct library *library = file->library;
    struct facts *facts = &file->facts;
    *binding = (struct binding){.library = library};
    /* NVRTC opens its builtins by bare name at its first compile, and then gets the copy that is loaded. */
    const char *reason = file->builtins ? load_file(search, file->builtins, &binding->builtins) : NULL;
    if (reason)
        return drtc_format(&search->arena, "its builtins are unusable (%s: %s)", file->builtins->path, reason);
    reason = load_file(search, file, &binding->handle);
    if (reason)
        return reason;

    const int release = library->ask_release(binding->handle);
    /* The loader knows a library by its path, and keeps giving the old one after an upgrade. */
    if (release && facts->has_minor && release != facts->version)
        return "it was replaced after this process had loaded it; restart the program";
    binding->version = facts->version = release ? release : facts->version;
    facts->has_minor = true;
    if (library->ask_targets && !facts->targets.known)
        library->ask_targets(&search->arena, binding->handle, &facts->targets);
    fill_table(binding);
    return NULL;
}

const char *drtc_bind_driver(struct search *search, struct candidate *file, struct binding *binding)
{
    *binding = (struct binding){.library = file->library};
    const char *reason = drtc_os_load(&search->arena, file->path, LOAD_NOW, &binding->handle);
    if (reason)
        return drtc_format(&search->arena, "failed to load: %s", reason);
    if ((binding->version = file->library->ask_release(binding->handle)) != 0)
        return NULL;
    drtc_unbind(binding);
    file->facts.is_link_stub = true;
    return "a link stub, or as little use: it does not tell its release";
}

void drtc_unbind(const struct binding *binding)
{
    if (binding->handle)
        drtc_os_unload(binding->handle);
    if (binding->builtins)
        drtc_os_unload(binding->builtins);
}
