/* Finds the CUDA and CCCL headers that go with an NVRTC. */
#include "folders.h"

#include <stdlib.h>
#include <string.h>

/* The CUDA_VERSION of the cuda.h in a folder, or 0. */
static int version_of_headers(struct arena *arena, const char *folder)
{
    const uint64_t head_size = 32U << 10;
    struct file file;
    if (drtc_os_open(arena, drtc_join(arena, folder, "cuda.h"), &file) != NULL)
        return 0;
    const char *head = read_table(arena, &file, 0, file.size < head_size ? file.size : head_size);
    drtc_os_close(&file);
    const char *line = head ? strstr(head, "#define CUDA_VERSION ") : NULL;
    return line ? (int)strtol(line + strlen("#define CUDA_VERSION "), NULL, 10) : 0;
}

static bool holds_headers(struct search *search, const char *folder)
{
    const struct list marks = drtc_expand(search, folder, DRTC_HEADER_MARKS, NULL);
    struct file_status status;
    for (size_t i = 0; i < marks.count; i++)
        if (drtc_os_status(&search->arena, marks.items[i], &status) == NULL)
            return true;
    return false;
}

static struct list headers_beside(struct search *search, const char *path, int version)
{
    struct list found = {0};
    const char *root = NULL;
    const struct layout *layout = drtc_layout_of(&search->arena, drtc_parent(&search->arena, path), &root);
    const struct list folders = layout ? drtc_expand(search, root, layout->headers, NULL) : found;
    if (!folders.count)
        return found;
    /* Installs share folders: /usr/include, or the wheels of CUDA 11 and 12. Only the release tells whose they are. */
    const int theirs = version_of_headers(&search->arena, folders.items[0]);
    if (layout->is_wheels ? theirs && DRTC_MAJOR_OF(theirs) != DRTC_MAJOR_OF(version) : theirs != version)
        return found;
    for (size_t i = 0; i < folders.count; i++)
        if (holds_headers(search, folders.items[i]))
            drtc_push(&search->arena, &found, folders.items[i]);
    return found;
}

struct list drtc_header_folders(struct search *search, const char *path, int version)
{
    /* Behind a link is the true install, unless, as in Nix, the folder of links is what joins its parts. */
    const char *real = drtc_os_real_path(&search->arena, path);
    const struct list found = headers_beside(search, real, version);
    return found.count || strcmp(real, path) == 0 ? found : headers_beside(search, path, version);
}
