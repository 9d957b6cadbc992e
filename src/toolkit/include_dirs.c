/* The header folders of a toolkit: those that are installed, or else those that its NVRTC can unpack. */
#include "toolkit.h"

#include "../platform/path.h"

#define DRTC_SIGN "made-by-dynrtc"

/* With those above it. Returns a reason. */
static const char *make_folders(struct arena *arena, const char *folder)
{
    struct file_status status;
    drtc_os_status(arena, folder, &status);
    if (status.type != ENTRY_ABSENT || !*drtc_base_name(folder))
        return status.type == ENTRY_REGULAR ? drtc_format(arena, "%s is not a folder", folder) : NULL;
    const char *reason = make_folders(arena, drtc_parent(arena, folder));
    return reason ? reason : drtc_os_make_folder(arena, folder);
}

/* NVRTC overwrites what it finds. So dynrtc marks a folder as its own before anything is in it, and leaves any other
 * alone. Returns a reason. */
static const char *claim_folder(struct arena *arena, const char *folder)
{
    const char *sign = drtc_join(arena, folder, DRTC_SIGN), *reason = make_folders(arena, folder);
    struct list names = {0};
    struct file_status status;
    if (reason || (reason = drtc_os_list(arena, folder, "", &names)) != NULL ||
        (reason = drtc_os_list(arena, folder, ".", &names)) != NULL)
        return reason;
    if (arena->exhausted)
        return "out of memory";
    if (names.count && drtc_os_status(arena, sign, &status) != NULL)
        return "dynrtc did not make that folder, and leaves it alone; move it, or name another header_cache";
    return drtc_os_make_folder(arena, sign);
}

/* NVRTC must write its lock even to find that all is there. So that a read-only cache serves, dynrtc notes that too. */
static const char *unpack(struct arena *arena, const struct binding *nvrtc, const char *folder)
{
    const char *finished = drtc_join(arena, folder, DRTC_SIGN "/finished");
    const char *spelled = drtc_os_path_for_nvrtc(arena, folder);
    const char *reason = arena->exhausted ? "out of memory" : drtc_unpack_headers(arena, nvrtc->handle, spelled);
    struct file_status status;
    if (!reason)
        drtc_os_make_folder(arena, finished);
    return drtc_os_status(arena, finished, &status) ? reason : NULL;
}

/* Returns a reason. */
static const char *add_bundled(struct search *search, const struct binding *nvrtc, const char *cache,
                               struct headers *headers)
{
    struct arena *arena = &search->arena;
    const char *name = drtc_format(arena, "nvrtc-%s", drtc_release_text(arena, nvrtc->version, true));
    const char *folder = drtc_join(arena, drtc_os_absolute(arena, cache), name);
    const char *reason = arena->exhausted ? "out of memory" : claim_folder(arena, folder);
    if (!reason)
        reason = unpack(arena, nvrtc, folder);
    struct headers with = *headers;
    with.folders.capacity = with.folders.count; /* so that it grows into a copy */
    if (!reason) {
        drtc_add_header_folder(search, &with, folder);
        drtc_add_header_folder(search, &with, drtc_join(arena, folder, "cccl"));
        reason = is_complete(&with) ? NULL : "files are missing from it; delete it, and it is made anew";
    }
    if (reason)
        return drtc_format(arena, "the bundled headers could not be unpacked into %s: %s", folder, reason);
    *headers = with;
    headers->bundled = folder;
    return NULL;
}

const char *drtc_gather_headers(struct inquiry *inquiry, const struct candidate *file, const struct binding *nvrtc,
                                struct headers *headers)
{
    const char *cache = inquiry->wish.options.header_cache;
    *headers = drtc_find_headers(&inquiry->search, file);
    if (is_complete(headers) || !cache || !drtc_bundles_headers(nvrtc->version))
        return NULL;
    return add_bundled(&inquiry->search, nvrtc, cache, headers);
}

static void publish_include_dirs(dynrtc_toolkit *toolkit, struct list folders, struct header_supply supply)
{
    drtc_os_lock();
    const char **kept = toolkit->include_dirs ? NULL : drtc_alloc(&toolkit->arena, (folders.count + 1) * sizeof *kept);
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

static void find_include_dirs(dynrtc_toolkit *toolkit, const struct member *nvrtc)
{
    struct inquiry inquiry;
    struct arena *arena = &inquiry.search.arena;
    struct headers headers;
    drtc_open_inquiry(&inquiry, toolkit, NULL);
    drtc_os_lock();
    const struct candidate *file = toolkit->history.picks[drtc_nvrtc()->index];
    drtc_os_unlock();
    const char *reason = drtc_gather_headers(&inquiry, file, &nvrtc->binding, &headers);
    const struct header_supply supply = {headers.has_cuda, headers.has_cccl, headers.bundled, reason,
                                         inquiry.wish.options.path ? inquiry.wish.path_name : NULL};
    for (size_t i = 0; i < headers.folders.count; i++)
        headers.folders.items[i] = drtc_os_path_for_nvrtc(arena, headers.folders.items[i]);
    if (!arena->exhausted)
        publish_include_dirs(toolkit, headers.folders, supply);
    drtc_close_inquiry(&inquiry);
}

DYNRTC_API const char *const *dynrtc_include_dirs(dynrtc_toolkit *toolkit)
{
    static const char *const none[] = {NULL};
    toolkit = drtc_toolkit(toolkit);
    if (dynrtc_load(toolkit, DYNRTC_NVRTC) == DYNRTC_SUCCESS && !DRTC_ATOMIC_LOAD(toolkit->include_dirs))
        find_include_dirs(toolkit, &toolkit->members[drtc_nvrtc()->index]);
    const char *const *dirs = DRTC_ATOMIC_LOAD(toolkit->include_dirs);
    return dirs ? dirs : none;
}
