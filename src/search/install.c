/* From one library to the rest of its install: the other libraries, and the headers. */
#include "search.h"

#include "../base/parse.h"
#include "../platform/path.h"
#include "layouts.h"

#include <stdlib.h>
#include <string.h>

#define ROW(...) {__VA_ARGS__},
static const struct install {
    const char *end;
    int depth;
    const char *libraries, *headers;
    bool wheels;
} installs[] = {ALL_INSTALLS(ROW)};
#undef ROW

static bool ends_as(struct arena *arena, const char *folder, const char *pattern)
{
    const struct list parts = drtc_split(arena, pattern, "/");
    for (size_t i = parts.count; i--; folder = drtc_parent(arena, folder))
        if (!drtc_is_named(folder, parts.items[i]))
            return false;
    return true;
}

/* The layout that a library folder belongs to, and the install's root; or NULL. */
static const struct install *recognize(struct arena *arena, const char *folder, const char **root)
{
    for (size_t i = 0; i < COUNT(installs); i++) {
        if (!ends_as(arena, folder, installs[i].end))
            continue;
        *root = folder;
        for (int up = 0; up < installs[i].depth; up++)
            *root = drtc_parent(arena, *root);
        return &installs[i];
    }
    return NULL;
}

struct list drtc_install_of_folder(struct search *search, const char *folder)
{
    struct list found = {0};
    const char *root = NULL;
    const struct install *install = recognize(&search->arena, folder, &root);
    const struct list folders = install && *install->libraries ? drtc_expand(search, root, install->libraries, NULL)
                                                               : drtc_expand(search, folder, "", NULL);
    for (size_t i = 0; i < folders.count; i++) {
        const struct list files = drtc_folder(search, folders.items[i], NULL);
        for (size_t k = 0; k < files.count; k++)
            drtc_push(&search->arena, &found, files.items[k]);
    }
    return found;
}

struct list drtc_install_of_file(struct search *search, const char *path)
{
    struct arena *arena = &search->arena;
    /* Behind a link is the true install, so that comes first. A folder keeps the name by which it was first read. */
    const struct list beside = drtc_install_of_folder(search, drtc_parent(arena, path));
    struct list found = drtc_install_of_folder(search, drtc_parent(arena, drtc_os_real_path(arena, path)));
    if (found.count && beside.count && found.items[0] == beside.items[0])
        return found;
    for (size_t i = 0; i < beside.count; i++)
        drtc_push(arena, &found, beside.items[i]);
    return found;
}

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
    const struct list marks = drtc_expand(search, folder, HEADER_MARKS, NULL);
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
    const struct install *install = recognize(&search->arena, drtc_parent(&search->arena, path), &root);
    const struct list folders = install ? drtc_expand(search, root, install->headers, NULL) : found;
    if (!folders.count)
        return found;
    /* Installs share folders: /usr/include, or the wheels of CUDA 11 and 12. Only the release tells whose they are. */
    const int theirs = version_of_headers(&search->arena, folders.items[0]);
    if (install->wheels ? theirs && MAJOR_OF(theirs) != MAJOR_OF(version) : theirs != version)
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
