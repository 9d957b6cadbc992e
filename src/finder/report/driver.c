/* The text of the driver's error, and of its trace. */
#include "report.h"

#include "../search/internal.h"

#include <string.h>

#define DRTC_DRIVER_FOLDERS DRTC_BY_SYSTEM("the loader's folders and cache", "System32")

static void add_driver_file(struct arena *arena, struct list *files, struct driver_file row)
{
    for (size_t i = 0; row.file && i < files->count; i++)
        if (same_file(((const struct driver_file *)files->items[i])->file->identity.file, row.file->identity.file) &&
            row.file->identity.file.number)
            return;
    if (row.file)
        drtc_push_copy(arena, files, &row, sizeof row);
}

static const char *add_to_path(struct search *search, const char *folder)
{
    return drtc_format(&search->arena,
                       search->process.is_setuid
                           ? "Add %s to /etc/ld.so.conf and run ldconfig: this program ignores LD_LIBRARY_PATH."
                           : "Add %s to LD_LIBRARY_PATH.",
                       folder);
}

/* The cure for a driver that needs a library which lies beside it, or NULL. The loader's message begins with its name.
 */
static const char *cure_for_dependency(struct search *search, const char *path, const char *reason)
{
    const char *message = drtc_after(reason, "failed to load: ");
    const char *name = message ? drtc_copy_part(&search->arena, message, strcspn(message, ":")) : "/";
    const char *folder = drtc_parent(&search->arena, drtc_os_real_path(&search->io, path));
    return !strchr(name, '/') && drtc_holds_any(search, folder, name) ? add_to_path(search, folder) : NULL;
}

static void add_candidate_driver(struct choice *choice, struct list *files, struct candidate *file)
{
    struct driver_file row = {.file = file, .reason = drtc_rejection(choice, file)};
    struct file_status status;
    row.cure = row.reason ? cure_for_dependency(choice->search, file->path, row.reason) : NULL;
    if (row.reason && !drtc_os_status(&choice->search->io, file->path, &status) && status.type == ENTRY_REGULAR &&
        !status.size) {
        row.reason = "an empty file, as in a container that was started without the GPU";
        row.cure = "Start the container with --gpus all, or its equivalent.";
    }
    add_driver_file(&choice->search->arena, files, row);
}

/* Drivers that the loader cannot find. They are named, and never loaded. */
static void add_unreachable_drivers(struct search *search, struct list *files, const char *folder, bool is_searched)
{
    struct arena *arena = &search->arena;
    const char *name = drtc_driver()->file_names;
    const bool has_link = drtc_holds_any(search, folder, name);
    const struct list paths = drtc_expand(search, folder, has_link ? name : DRTC_VERSIONED_DRIVER, NULL);
    const char *add_folder = is_searched ? "" : add_to_path(search, folder);
    for (size_t i = 0; !(has_link && is_searched) && i < paths.count; i++) {
        struct driver_file row = {drtc_candidate(search, paths.items[i], drtc_driver()),
                                  "the loader does not search its folder", add_folder};
        if (!has_link) {
            row.reason = "nothing made the link libcuda.so.1 to it";
            row.cure = drtc_format(arena, "%s%sTo make the link, run as root\n  ldconfig %s", add_folder,
                                   is_searched ? "" : " ", folder);
        }
        if (row.file && !drtc_inspect_candidate(search, row.file))
            add_driver_file(arena, files, row);
    }
}

struct list drtc_driver_files(struct choice *choice)
{
    struct search *search = choice->search;
    struct candidate *first = drtc_loaders_file(search, drtc_driver());
    const struct list others = drtc_find_drivers(search);
    struct list files = {0};
    if (first)
        add_candidate_driver(choice, &files, first);
    for (size_t i = 0; i < others.count; i++)
        add_candidate_driver(choice, &files, others.items[i]);
    const struct system *system = drtc_system(search);
    const bool is_linux = DRTC_BY_SYSTEM(system->base != NULL, false);
    if (!is_linux)
        return files;
    for (size_t i = 0; i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (!folder->is_skipped)
            add_unreachable_drivers(search, &files, folder->path, true);
    }
    for (size_t i = 0; i < system->folders.count; i++)
        add_unreachable_drivers(search, &files, system->folders.items[i], true);
    const struct list unsearched = drtc_expand(search, system->base, DRTC_UNSEARCHED_DRIVER_FOLDERS, NULL);
    for (size_t i = 0; i < unsearched.count; i++)
        add_unreachable_drivers(search, &files, unsearched.items[i], false);
    return files;
}

const char *drtc_driver_text(struct choice *choice)
{
    struct arena *arena = &choice->search->arena;
    const struct list files = drtc_driver_files(choice);
    const struct candidate *loaded = choice->selected;
    const struct driver_file *cause = NULL;
    struct text passed = {0};
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++) {
        const struct driver_file *row = files.items[i];
        if (loaded && same_file(row->file->identity.file, loaded->identity.file))
            break;
        if (!row->reason)
            continue;
        drtc_append(arena, &passed, "  %s: %s\n", row->file->path, row->reason);
        count++;
        if (!row->file->facts.is_link_stub && (!cause || (row->cure && (!cause->cure || !row->file->reason))))
            cause = row;
    }
    const char *lines = passed.data ? passed.data : "";
    if (loaded)
        return drtc_format(arena, "Looking for the CUDA driver.\n%sLoading %s", lines, loaded->path);
    if (!count)
        return drtc_format(
            arena,
            "No CUDA driver was found: there is no %s in " DRTC_DRIVER_FOLDERS ".\n"
            "Install NVIDIA's driver; no CUDA Toolkit or wheel has it. Start a container with --gpus all.",
            drtc_driver()->file_names);
    if (!cause)
        return drtc_format(arena,
                           "Only a link stub of the CUDA driver was found.\n%sA stub serves only the linker. Take it "
                           "off the loader's path, and install NVIDIA's driver; start a container with --gpus all.",
                           lines);
    return drtc_format(arena, "No usable CUDA driver was found (%s: %s).\n%s%s", cause->file->path, cause->reason,
                       count > 1 ? lines : "", cause->cure ? cause->cure : "Install NVIDIA's driver again.");
}
