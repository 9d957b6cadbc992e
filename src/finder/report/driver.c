/* The text of the driver's error, and of its trace. */
#include "report.h"

#define DRTC_DRIVER_FOLDERS DRTC_BY_SYSTEM("the loader's folders and cache", "System32")

const char *drtc_driver_text(struct choice *choice)
{
    struct arena *arena = &choice->search->arena;
    struct candidate *first = drtc_loaders_file(choice->search, drtc_driver());
    const struct list others = drtc_find_drivers(choice->search);
    struct list files = {0};
    if (first)
        drtc_push(arena, &files, first);
    for (size_t i = 0; i < others.count; i++)
        drtc_push(arena, &files, others.items[i]);
    const struct candidate *loaded = choice->selected;
    struct text passed = {0};
    size_t count = 0, stubs = 0;
    for (size_t i = 0; i < files.count && files.items[i] != loaded; i++) {
        struct candidate *file = files.items[i];
        bool is_repeated = false;
        for (size_t k = 0; k < i; k++)
            is_repeated |= same_candidate(files.items[k], file);
        const char *reason = drtc_rejection(choice, file);
        if (is_repeated || !reason)
            continue;
        drtc_append(arena, &passed, "  %s: %s\n", file->path, reason);
        count++;
        stubs += file->facts.is_link_stub;
    }
    const char *lines = passed.data ? passed.data : "";
    if (loaded)
        return drtc_format(arena, "Looking for the CUDA driver.\n%sLoading %s", lines, loaded->path);
    if (!count)
        return drtc_format(arena,
                           "No CUDA driver was found: there is no %s in " DRTC_DRIVER_FOLDERS ".\n"
                           "Install NVIDIA's driver; no toolkit or wheel has it. Start a container with --gpus all.",
                           drtc_driver()->file_names);
    if (stubs == count)
        return drtc_format(arena,
                           "Only a link stub of the CUDA driver was found.\n%sA stub serves only the linker. Take it "
                           "off the loader's path, and install NVIDIA's driver; start a container with --gpus all.",
                           lines);
    return drtc_format(arena, "No usable CUDA driver was found.\n%sInstall NVIDIA's driver again.", lines);
}
