/* From folders and patterns to candidate files. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

struct folder {
    struct folder *next;
    struct file_id id;
    struct list candidates;
};

static int descending(const void *a, const void *b)
{
    return strcmp(*(void *const *)b, *(void *const *)a);
}

/* A folder that does not exist is the usual case, and gets no note. */
static bool is_folder(struct search *search, const char *path, struct file_status *status, struct list *notes)
{
    const char *reason = drtc_os_status(&search->io, path, status);
    if (notes && status->type == ENTRY_UNKNOWN)
        drtc_push(&search->arena, notes, drtc_format(&search->arena, "%s: %s", path, reason));
    return status->type == ENTRY_FOLDER;
}

/* Descending, so that libnvrtc.so.12 comes before its alias libnvrtc.so. */
static struct list sorted_names(struct search *search, const char *folder, const char *prefix, struct list *notes)
{
    struct list names = {0};
    const char *reason = drtc_os_list(&search->io, folder, prefix, &names);
    if (notes && reason)
        drtc_push(&search->arena, notes, drtc_format(&search->arena, "%s: %s", folder, reason));
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, descending);
    return names;
}

static bool is_alias(const struct list *earlier, const struct candidate *candidate)
{
    for (size_t i = 0; !candidate->reason && i < earlier->count; i++) {
        const struct candidate *other = earlier->items[i];
        if (other->library == candidate->library && same_file(other->identity.file, candidate->identity.file))
            return true;
    }
    return false;
}

struct list drtc_folder(struct search *search, const char *path, struct list *notes)
{
    struct file_status status;
    if (search->error || !is_folder(search, path, &status, notes))
        return (struct list){0};
    struct folder **bucket = &search->folders[status.id.number % DRTC_COUNT(search->folders)], *folder = *bucket;
    while (folder && !same_file(folder->id, status.id))
        folder = folder->next;
    if (folder)
        return folder->candidates;

    struct list candidates = {0};
    const struct list names = sorted_names(search, path, DRTC_FILE_PREFIX, notes);
    for (size_t i = 0; i < names.count && !search->error; i++) {
        const struct library *library = drtc_library_by_file(names.items[i]);
        struct candidate *candidate =
            library ? drtc_candidate(search, drtc_join(&search->arena, path, names.items[i]), library) : NULL;
        if (candidate && !is_alias(&candidates, candidate))
            drtc_push(&search->arena, &candidates, candidate);
    }
    if ((folder = drtc_alloc(&search->arena, sizeof *folder)) != NULL) {
        *folder = (struct folder){*bucket, status.id, candidates};
        *bucket = folder;
    }
    return candidates;
}

static void expand_one(struct search *search, const char *folder, const char *pattern, struct list *found,
                       struct list *notes)
{
    struct arena *arena = &search->arena;
    const size_t literal = strcspn(pattern, "*#");
    if (!pattern[literal]) {
        drtc_push(arena, found, drtc_join(arena, folder, pattern));
        return;
    }
    size_t start = literal; /* of the first part with a wildcard */
    while (start && pattern[start - 1] != '/')
        start--;
    const size_t end = literal + strcspn(pattern + literal, "/");
    const char *parent = drtc_join(arena, folder, drtc_copy_part(arena, pattern, start ? start - 1 : 0));
    struct file_status status;
    if (!is_folder(search, parent, &status, notes))
        return;
    const char *part = drtc_copy_part(arena, pattern + start, end - start);
    const struct list names =
        sorted_names(search, parent, drtc_copy_part(arena, pattern + start, literal - start), notes);
    for (size_t i = 0; i < names.count; i++)
        if (drtc_is_named(names.items[i], part))
            expand_one(search, drtc_join(arena, parent, names.items[i]), pattern + end + (pattern[end] == '/'), found,
                       notes);
}

struct list drtc_expand(struct search *search, const char *folder, const char *patterns, struct list *notes)
{
    struct list found = {0};
    const struct list each = drtc_split(&search->arena, patterns, "|");
    for (size_t i = 0; i < each.count; i++)
        expand_one(search, folder, each.items[i], &found, notes);
    return found;
}

bool drtc_holds_any(struct search *search, const char *folder, const char *patterns)
{
    const struct list paths = drtc_expand(search, folder, patterns, NULL);
    struct file_status status;
    for (size_t i = 0; i < paths.count; i++)
        if (drtc_os_status(&search->io, paths.items[i], &status) == NULL)
            return true;
    return false;
}
