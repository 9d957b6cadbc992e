/* Loads one candidate, with its builtins. */
#include "load.h"

static const char *load_file(struct search *search, struct candidate *file, void **handle)
{
    if ((*handle = drtc_take_handle(file)) != NULL)
        return NULL;
    if (!drtc_track_file(search, file, BY_DYNRTC_WITH_PATH))
        return drtc_format(&search->arena, "dynrtc has already loaded or tried %u files, its limit",
                           DRTC_MAX_TRACKED_FILES);
    /* The builtins call nothing, but bring libstdc++ along, which is slow to bind in full. */
    const enum load_mode mode = file->library == drtc_builtins()            ? LOAD_LAZY
                                : is_as_linked(file->library, file->origin) ? LOAD_AS_LINKED
                                                                            : LOAD_NOW;
    const char *reason = drtc_os_load(&search->io, file->path, mode, handle);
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
