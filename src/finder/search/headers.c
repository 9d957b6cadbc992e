/* Finds the CUDA and CCCL headers that go with an NVRTC. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

/* The CUDA_VERSION of the cuda.h in a folder, or 0. */
static int version_of_headers(struct search *search, const char *folder)
{
    struct arena *arena = &search->arena;
    const uint64_t head_size = 32U << 10;
    struct file file;
    if (drtc_os_open(&search->io, drtc_join(arena, folder, "cuda.h"), &file) != NULL)
        return 0;
    const char *head = read_table(arena, &file, 0, file.size < head_size ? file.size : head_size);
    drtc_os_close(&file);
    const char *line = head ? strstr(head, "#define CUDA_VERSION ") : NULL;
    return line ? (int)strtol(line + strlen("#define CUDA_VERSION "), NULL, 10) : 0;
}

void drtc_add_header_folder(struct search *search, struct headers *headers, const char *folder)
{
    const bool has_cuda = drtc_holds_any(search, folder, DRTC_CUDA_HEADER),
               has_cccl = drtc_holds_any(search, folder, DRTC_CCCL_HEADER);
    if (drtc_has_text(headers->folders, folder))
        return;
    if (has_cuda || has_cccl || drtc_holds_any(search, folder, DRTC_OTHER_HEADERS))
        drtc_push(&search->arena, &headers->folders, drtc_copy(&search->arena, folder));
    headers->has_cuda |= has_cuda;
    headers->has_cccl |= has_cccl;
}

/* Installs share folders: /usr/include, or the wheels of CUDA 11 and 12. Only the release tells whose they are. With
 * a version of 0, any that tell theirs will do. */
static struct headers headers_around(struct search *search, struct library_folder around, int version)
{
    struct headers found = {.version = 0};
    const struct layout *layout = NULL;
    const char *root = NULL;
    while (!found.folders.count && (layout = drtc_layout_of(&search->arena, around.path, layout, &root)) != NULL) {
        const struct list folders = drtc_expand(search, root, layout->headers, NULL);
        const int theirs = folders.count ? version_of_headers(search, folders.items[0]) : 0;
        const bool is_near = layout->is_wheels && (!theirs || DRTC_MAJOR_OF(theirs) == DRTC_MAJOR_OF(version));
        for (size_t i = 0; (version ? theirs == version || is_near : theirs) && i < folders.count; i++)
            if (!around.is_implicit || !drtc_is_untrusted(search, folders.items[i]))
                drtc_add_header_folder(search, &found, folders.items[i]);
        found.version = theirs;
    }
    return found;
}

static struct headers own_headers(struct search *search, const struct candidate *nvrtc)
{
    /* Behind a link is the true install, unless, as in Nix, the folder of links is what joins its parts. */
    const char *const paths[] = {drtc_os_real_path(&search->io, nvrtc->path), nvrtc->path};
    struct headers found = {.version = 0};
    for (size_t i = 0; nvrtc->facts.version && !found.folders.count && i < DRTC_COUNT(paths); i++) {
        const struct library_folder around = {drtc_parent(&search->arena, paths[i]), nvrtc->origin.is_implicit};
        found = headers_around(search, around, nvrtc->facts.version);
    }
    return found;
}

/* Those of every place, with or without an NVRTC. */
static struct list all_headers(struct search *search)
{
    if (search->has_all_headers)
        return search->all_headers;
    search->has_all_headers = true;
    drtc_read_all_places(search);
    for (size_t i = 0; i < search->library_folders.count; i++) {
        const struct headers found =
            headers_around(search, *(const struct library_folder *)search->library_folders.items[i], 0);
        if (found.folders.count)
            drtc_push_copy(&search->arena, &search->all_headers, &found, sizeof found);
    }
    return search->all_headers;
}

static bool completes(const struct headers *other, const struct headers *found)
{
    return (other->has_cuda && !found->has_cuda) || (other->has_cccl && !found->has_cccl);
}

static void merge_headers(struct search *search, struct headers *found, const struct headers *other)
{
    for (size_t i = 0; i < other->folders.count; i++)
        drtc_add_header_folder(search, found, other->folders.items[i]);
}

struct headers drtc_find_headers(struct search *search, const struct candidate *nvrtc)
{
    struct headers found = own_headers(search, nvrtc);
    if (found.version && found.version != nvrtc->facts.version) /* wheels of another minor */
        found = (struct headers){.version = 0};
    const struct list others = is_complete(&found) ? (struct list){0} : all_headers(search);
    for (size_t i = 0; i < others.count; i++) {
        const struct headers *other = others.items[i];
        if (other->version == nvrtc->facts.version && completes(other, &found))
            merge_headers(search, &found, other);
    }
    found.version = nvrtc->facts.version;
    return found;
}

void drtc_add_nearest_headers(struct search *search, const struct candidate *nvrtc, struct headers *headers)
{
    const int version = nvrtc->facts.version;
    const struct headers own = own_headers(search, nvrtc);
    const struct list others = is_complete(headers) ? (struct list){0} : all_headers(search);
    for (int distance = 1; distance < 100 && !is_complete(headers); distance++) {
        for (size_t i = 0; i <= others.count; i++) {
            const struct headers *other = i ? others.items[i - 1] : &own;
            if (DRTC_MAJOR_OF(other->version) != DRTC_MAJOR_OF(version) ||
                abs(DRTC_MINOR_OF(other->version) - DRTC_MINOR_OF(version)) != distance || !completes(other, headers))
                continue;
            merge_headers(search, headers, other);
            headers->version = other->version;
        }
    }
    merge_headers(search, headers, &own); /* last, for what the others lack: cuRAND's, or cuda_runtime.h */
}

enum header_fit drtc_header_fit(struct search *search, struct candidate *nvrtc)
{
    if (!search->request.first_call.needs_headers || nvrtc->library != drtc_nvrtc())
        return OWN_HEADERS;
    if (nvrtc->header_fit)
        return nvrtc->header_fit;
    if (search->request.header_folder && drtc_bundles_headers(nvrtc->facts.version))
        return nvrtc->header_fit = OWN_HEADERS;
    struct headers headers = drtc_find_headers(search, nvrtc);
    if (is_complete(&headers))
        return nvrtc->header_fit = OWN_HEADERS;
    drtc_add_nearest_headers(search, nvrtc, &headers);
    return nvrtc->header_fit = is_complete(&headers) ? HEADERS_OF_ITS_MAJOR : NO_HEADERS;
}

void drtc_check_headers(struct search *search)
{
    drtc_read_all_places(search);
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct candidate *file = search->candidates.items[i];
        if (file->library == drtc_nvrtc() && file->is_inspected && !file->reason) {
            const struct headers headers = drtc_find_headers(search, file), own = own_headers(search, file);
            file->has_headers = is_complete(&headers) || is_complete(&own);
        }
    }
}
