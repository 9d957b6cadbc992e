/* The header folders of a toolkit: those that are installed, or else those that its NVRTC can unpack. */
#include "toolkit.h"

#include "../../platform/path.h"

#define DRTC_OWNER_MARKER "made-by-dynrtc"

/* NVRTC overwrites what it finds. So dynrtc marks a folder as its own before anything is in it, and leaves any other
 * alone. Returns a reason. */
static const char *take_folder(struct search *search, const char *folder)
{
    struct arena *arena = &search->arena;
    const char *marker = drtc_join(arena, folder, DRTC_OWNER_MARKER), *reason = NULL;
    struct list names = {0};
    struct file_status status;
    if ((reason = drtc_os_list(&search->io, folder, "", &names)) != NULL ||
        (reason = drtc_os_list(&search->io, folder, ".", &names)) != NULL)
        return reason;
    if (status_of(search) == DYNRTC_ERROR_OUT_OF_MEMORY)
        return "out of memory";
    if (names.count && drtc_os_status(&search->io, marker, &status) != NULL)
        return "dynrtc did not make that folder, and leaves it alone; move it, or name another";
    return drtc_os_make_folder(&search->io, marker);
}

/* NVRTC writes this file last. A folder that has it is only read, so it may be a copy, or read-only. */
static bool is_unpacked(struct io *io, const char *folder)
{
    struct file_status status;
    return drtc_os_status(io, drtc_join(io->arena, folder, ".nvrtc_headers_version"), &status) == NULL;
}

/* Returns a reason. */
static const char *unpack(struct search *search, void *handle, const char *folder)
{
    const char *reason =
        status_of(search) == DYNRTC_ERROR_OUT_OF_MEMORY ? "out of memory" : take_folder(search, folder);
    const char *for_nvrtc = drtc_os_path_for_nvrtc(&search->io, folder);
    if (reason || status_of(search) == DYNRTC_ERROR_OUT_OF_MEMORY)
        return reason ? reason : "out of memory";
    return drtc_unpack_headers(&search->arena, handle, for_nvrtc);
}

/* Returns a reason. */
static const char *provide(struct search *search, void *handle, const char *folder)
{
    const char *reason = drtc_make_private_folder(&search->io, folder);
    if (reason || is_unpacked(&search->io, folder))
        return reason;
    return handle ? unpack(search, handle, folder) : "NVRTC is not loaded";
}

/* Returns a reason. */
static const char *add_bundled(struct search *search, int version, void *handle, const char *cache,
                               struct headers *headers)
{
    struct arena *arena = &search->arena;
    const char *name = drtc_format(arena, "nvrtc-%s", drtc_release_text(arena, version, true));
    const char *folder = drtc_join(arena, cache, name), *reason = provide(search, handle, folder);
    struct headers with = *headers;
    with.folders.capacity = with.folders.count; /* so that it grows into a copy */
    if (!reason) {
        drtc_add_header_folder(search, &with, folder);
        drtc_add_header_folder(search, &with, drtc_join(arena, folder, "cccl"));
        reason = is_complete(&with) ? NULL : "files are missing from it; delete it, and it is made again";
    }
    if (reason)
        return drtc_format(arena, "the bundled headers could not be unpacked into %s: %s", folder, reason);
    *headers = with;
    headers->bundled = folder;
    return NULL;
}

const char *drtc_gather_headers(struct search *search, const struct candidate *nvrtc, void *handle,
                                struct headers *headers)
{
    const char *cache = search->request.header_folder;
    *headers = drtc_find_headers(search, nvrtc);
    const bool unpacks = !is_complete(headers) && cache && drtc_bundles_headers(nvrtc->facts.version);
    const char *reason = unpacks ? add_bundled(search, nvrtc->facts.version, handle, cache, headers) : NULL;
    drtc_add_nearest_headers(search, nvrtc, headers);
    return reason;
}

static void publish_include_dirs(dynrtc_toolkit *toolkit, const struct record *nvrtc, struct list folders,
                                 struct header_supply supply)
{
    drtc_os_lock();
    const bool is_late = toolkit->include_dirs || !is_unchanged(nvrtc, toolkit->members[drtc_nvrtc()->index].selected);
    const char **kept = is_late ? NULL : drtc_alloc(&toolkit->arena, (folders.count + 1) * sizeof *kept);
    for (size_t i = 0; kept && i < folders.count; i++)
        kept[i] = drtc_keep(toolkit, folders.items[i]);
    supply.cache_reason = drtc_keep(toolkit, supply.cache_reason);
    supply.bundled = drtc_keep(toolkit, supply.bundled);
    if (drtc_kept_all(toolkit) && kept) {
        toolkit->header_supply = supply;
        DRTC_ATOMIC_STORE(toolkit->include_dirs, kept);
    }
    drtc_os_unlock();
}

static void find_include_dirs(dynrtc_toolkit *toolkit)
{
    const struct member *nvrtc = &toolkit->members[drtc_nvrtc()->index];
    void *handle = DRTC_ATOMIC_LOAD(nvrtc->handle);
    const struct record *record = DRTC_ATOMIC_LOAD(nvrtc->selected);
    struct search *search =
        record && !DRTC_ATOMIC_LOAD(toolkit->include_dirs) ? drtc_begin_search(toolkit, NULL, NULL) : NULL;
    if (!search)
        return;
    /* A setting that has gone bad since the load ends the search, but does not cost NVRTC its own headers. */
    const struct candidate file = {.path = record->path, .origin = record->origin, .facts = record->facts};
    struct headers headers;
    const char *reason = drtc_gather_headers(search, &file, handle, &headers);
    const struct header_supply supply = {headers.has_cuda, headers.has_cccl, headers.version,
                                         headers.bundled,  reason,           scope_of(search)};
    for (size_t i = 0; i < headers.folders.count; i++)
        headers.folders.items[i] = drtc_os_path_for_nvrtc(&search->io, headers.folders.items[i]);
    if (status_of(search) != DYNRTC_ERROR_OUT_OF_MEMORY && (handle || !reason))
        publish_include_dirs(toolkit, record, headers.folders, supply);
    drtc_end_search(search);
}

DYNRTC_API const char *const *dynrtc_include_dirs(dynrtc_toolkit *toolkit)
{
    static const char *const none[] = {NULL};
    toolkit = drtc_toolkit(toolkit);
    if (dynrtc_load(toolkit, DYNRTC_NVRTC) == DYNRTC_SUCCESS)
        find_include_dirs(toolkit);
    const char *const *dirs = DRTC_ATOMIC_LOAD(toolkit->include_dirs);
    return dirs ? dirs : none;
}

const char *const *drtc_include_dirs(dynrtc_toolkit *toolkit)
{
    toolkit = drtc_toolkit(toolkit);
    find_include_dirs(toolkit);
    const char *const *dirs = DRTC_ATOMIC_LOAD(toolkit->include_dirs);
    return dirs ? dirs : dynrtc_include_dirs(toolkit);
}

bool drtc_restore_headers(struct arena *arena, dynrtc_toolkit *toolkit)
{
    toolkit = drtc_toolkit(toolkit);
    drtc_os_lock();
    const char *folder = toolkit->header_supply.bundled;
    drtc_os_unlock();
    if (!folder || is_unpacked(&(struct io){.arena = arena}, folder) ||
        dynrtc_load(toolkit, DYNRTC_NVRTC) != DYNRTC_SUCCESS)
        return false;
    struct search *search = drtc_begin_search(toolkit, NULL, NULL);
    const bool is_restored = search && !provide(search, toolkit->members[drtc_nvrtc()->index].handle, folder);
    if (search)
        drtc_end_search(search);
    return is_restored;
}
