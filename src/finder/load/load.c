/* Loads one candidate, with its builtins. */
#include "load.h"

static const char *load_file(struct search *search, const struct candidate *file, void **handle)
{
    /* The driver belongs to no toolkit, so it does not matter who loaded it. */
    bool needs_tracking = file->library != drtc_driver();
    for (size_t i = 0; i < search->already_loaded.count; i++) {
        const struct candidate *loaded = search->already_loaded.items[i];
        needs_tracking &= !same_file(loaded->identity.file, file->identity.file);
    }
    if (needs_tracking && !drtc_track_file(file->identity.file))
        return drtc_format(&search->arena, "dynrtc has already loaded or tried %u files, its limit",
                           DRTC_MAX_TRACKED_FILES);
    /* The builtins call nothing, but bring libstdc++ along, which is slow to bind in full. */
    const char *reason =
        drtc_os_load(&search->io, file->path, file->library == drtc_builtins() ? LOAD_LAZY : LOAD_NOW, handle);
    return reason ? drtc_format(&search->arena, "failed to load: %s", reason) : NULL;
}

const char *drtc_load_candidate(struct search *search, struct candidate *file, struct handles *handles)
{
    *handles = (struct handles){NULL, NULL};
    /* NVRTC opens its builtins by bare name at its first compile, and then gets the copy that is loaded. */
    const char *reason = file->builtins ? load_file(search, file->builtins, &handles->builtins) : NULL;
    if (reason)
        return drtc_format(&search->arena, "its builtins are unusable (%s: %s)", file->builtins->path, reason);
    reason = load_file(search, file, &handles->library);
    return reason ? reason : drtc_query_facts(search, file, handles->library);
}

void drtc_close_handles(const struct handles *handles)
{
    if (handles->library)
        drtc_os_unload(handles->library);
    if (handles->builtins)
        drtc_os_unload(handles->builtins);
}
