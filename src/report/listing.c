/* The rows of dynrtc_each_candidate. */
#include "report.h"

struct listing {
    struct arena *arena;
    const struct record *records;
    bool has_pick[DRTC_TOOLKIT_LIBRARIES];
    struct list rows;
};

/* The loader's own files come first, and lie in a later place too. */
static bool is_listed_as_loaders(const struct record *record, const struct candidate *file)
{
    const struct place *first = record->question.places.items[0];
    for (size_t i = 0; record->question.wish->preferred_major && i < first->candidates.count; i++)
        if (first->candidates.items[i] != file && same_candidate(first->candidates.items[i], file))
            return true;
    return false;
}

static void list_file(struct listing *listing, const struct candidate *file)
{
    const struct record *record = &listing->records[file->library->index];
    const struct candidate *pick = record->choice.pick;
    bool *has_pick = &listing->has_pick[file->library->index];
    const bool is_pick = pick && same_candidate(pick, file);
    if (is_pick ? *has_pick : is_listed_as_loaders(record, file))
        return;
    *has_pick |= is_pick;
    /* The pick of an earlier load knows more than its file tells. */
    if (is_pick)
        file = pick;
    const dynrtc_candidate row = {.library = file->library->id,
                                  .version = file->facts.version,
                                  .chosen = is_pick,
                                  .path = file->path,
                                  .place = place_name(record, file),
                                  .rejected = is_pick ? NULL : drtc_reason_text(listing->arena, record, file)};
    drtc_push_copy(listing->arena, &listing->rows, &row, sizeof row);
}

struct list drtc_listing(struct arena *arena, const struct record *records)
{
    struct listing listing = {.arena = arena, .records = records};
    for (size_t i = 0; i < records->question.places.count; i++) {
        const struct place *place = records->question.places.items[i];
        for (size_t k = 0; k < place->candidates.count; k++)
            list_file(&listing, place->candidates.items[k]);
    }
    const struct candidate *nvrtc = records->choice.nvrtc;
    for (size_t i = 0; nvrtc && i < nvrtc->install.count; i++)
        if (!((const struct candidate *)nvrtc->install.items[i])->place)
            list_file(&listing, nvrtc->install.items[i]);
    for (size_t i = 0; i < DRTC_TOOLKIT_LIBRARIES; i++)
        if (records[i].choice.pick)
            list_file(&listing, records[i].choice.pick);
    return listing.rows;
}
