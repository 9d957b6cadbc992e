/* From folders and patterns to candidate files. */
#include "search.h"

#include "../base/parse.h"
#include "../platform/path.h"
#include "layouts.h"

#include <stdlib.h>
#include <string.h>

struct folder {
    struct folder *next;
    struct file_id id;
    struct list candidates;
};

enum kind drtc_kind_by_name(const char *path)
{
#define ROW(pattern, kind) {pattern, kind},
    static const struct {
        char pattern[20];
        enum kind kind;
    } names[] = {FILE_NAMES(ROW)};
#undef ROW
    for (size_t i = 0; i < COUNT(names); i++)
        if (drtc_is_named(path, names[i].pattern))
            return names[i].kind;
    return KIND_NONE;
}

struct candidate *drtc_candidate(struct search *search, const char *path, enum kind kind)
{
    struct file_status status;
    const char *problem = drtc_os_status(&search->arena, path, &status);
    if (++search->candidate_count > MAX_CANDIDATES && !search->refusal)
        search->refusal = drtc_format(&search->arena,
                                      "The search met more than %u files with NVIDIA's names, the last being %s. Set "
                                      "DYNRTC_PATH to the one install to use.",
                                      MAX_CANDIDATES, path);
    struct candidate *candidate = search->refusal ? NULL : drtc_alloc(&search->arena, sizeof *candidate);
    if (!candidate)
        return NULL;
    if (!problem && status.type != ENTRY_REGULAR)
        problem = "not a regular file";
    *candidate = (struct candidate){
        .path = path, .kind = kind, .id = status.id, .unusable = problem, .inspected = problem != NULL};
    return candidate;
}

const char *drtc_examine(struct search *search, struct candidate *candidate)
{
    if (!candidate->inspected) {
        candidate->inspected = true;
        candidate->unusable = drtc_inspect(&search->arena, candidate->path, &candidate->facts);
        if (candidate->kind == KIND_NONE)
            candidate->kind = candidate->facts.kind;
        if (!candidate->unusable && candidate->kind != candidate->facts.kind)
            candidate->unusable = drtc_format(&search->arena, "misnamed: it is %s", kind_title(candidate->facts.kind));
    }
    return candidate->unusable;
}

static int descending(const void *a, const void *b)
{
    return strcmp(*(void *const *)b, *(void *const *)a);
}

/* Absence is the usual case, and no news. */
static bool is_folder(struct search *search, const char *path, struct file_status *status, struct list *notes)
{
    const char *problem = drtc_os_status(&search->arena, path, status);
    if (notes && status->type == ENTRY_UNKNOWN)
        drtc_push(&search->arena, notes, drtc_format(&search->arena, "%s: %s", path, problem));
    return status->type == ENTRY_FOLDER;
}

/* Descending, so that libnvrtc.so.12 comes before its alias libnvrtc.so. */
static struct list sorted_names(struct search *search, const char *folder, const char *prefix, struct list *notes)
{
    struct list names = {0};
    const char *problem = drtc_os_list(&search->arena, folder, prefix, &names);
    if (notes && problem)
        drtc_push(&search->arena, notes, drtc_format(&search->arena, "%s: %s", folder, problem));
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, descending);
    return names;
}

static bool is_alias(const struct list *earlier, const struct candidate *candidate)
{
    for (size_t i = 0; !candidate->unusable && i < earlier->count; i++) {
        const struct candidate *other = earlier->items[i];
        if (other->kind == candidate->kind && same_file(other->id, candidate->id))
            return true;
    }
    return false;
}

struct list drtc_folder(struct search *search, const char *path, struct list *notes)
{
    struct file_status status;
    if (search->refusal || !is_folder(search, path, &status, notes))
        return (struct list){0};
    struct folder **bucket = &search->folders[status.id.number % COUNT(search->folders)], *folder = *bucket;
    while (folder && !same_file(folder->id, status.id))
        folder = folder->next;
    if (folder)
        return folder->candidates;

    struct list candidates = {0};
    const struct list names = sorted_names(search, path, FILE_PREFIX, notes);
    for (size_t i = 0; i < names.count && !search->refusal; i++) {
        const enum kind kind = drtc_kind_by_name(names.items[i]);
        struct candidate *candidate =
            kind == KIND_NONE ? NULL : drtc_candidate(search, drtc_join(&search->arena, path, names.items[i]), kind);
        if (candidate && !is_alias(&candidates, candidate))
            drtc_push(&search->arena, &candidates, candidate);
    }
    if ((folder = drtc_alloc(&search->arena, sizeof *folder)) != NULL) {
        *folder = (struct folder){*bucket, status.id, candidates};
        *bucket = folder;
    }
    return candidates;
}

bool drtc_same_entry(struct search *search, const char *a, const char *b)
{
    struct file_status first, second;
    return strcmp(a, b) == 0 ||
           (strcmp(drtc_base_name(a), drtc_base_name(b)) == 0 &&
            is_folder(search, drtc_parent(&search->arena, a), &first, NULL) &&
            is_folder(search, drtc_parent(&search->arena, b), &second, NULL) && same_file(first.id, second.id));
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
