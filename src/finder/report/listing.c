/* The rows of dynrtc_each_candidate. */
#include "report.h"

struct listing {
    struct choice *choices;
    bool has_selected[DRTC_TOOLKIT_LIBRARIES];
    struct list rows;
};

/* The loader's own files come first, and lie in a later place too. */
static bool is_listed_as_loaders(struct choice *choice, const struct candidate *file)
{
    const struct place *first = choice->search->places.items[0];
    for (size_t i = 0; choice->search->request.preferred_major && i < first->candidates.count; i++)
        if (first->candidates.items[i] != file && same_candidate(first->candidates.items[i], file))
            return true;
    return false;
}

static void list_file(struct listing *listing, struct candidate *file)
{
    struct choice *choice = &listing->choices[file->library->index];
    struct candidate *selected = choice->selected;
    bool *has_selected = &listing->has_selected[file->library->index];
    const bool is_selected = selected && same_candidate(selected, file);
    if (is_selected ? *has_selected : is_listed_as_loaders(choice, file))
        return;
    *has_selected |= is_selected;
    /* The file of an earlier load knows more than its file tells. */
    if (is_selected)
        file = selected;
    const dynrtc_candidate row = {.library = file->library->id,
                                  .version = file->facts.version,
                                  .chosen = is_selected,
                                  .path = file->path,
                                  .place = place_name(choice, file),
                                  .rejected = is_selected ? NULL : drtc_rejection(choice, file)};
    drtc_push_copy(&choice->search->arena, &listing->rows, &row, sizeof row);
}

struct list drtc_listing(struct choice *choices)
{
    struct listing listing = {.choices = choices};
    for (size_t i = 0; i < choices->search->places.count; i++) {
        const struct place *place = choices->search->places.items[i];
        for (size_t k = 0; k < place->candidates.count; k++)
            list_file(&listing, place->candidates.items[k]);
    }
    const struct list install = choices->nvrtc ? drtc_install(choices->search, choices->nvrtc) : (struct list){0};
    for (size_t i = 0; i < install.count; i++)
        if (!((const struct candidate *)install.items[i])->is_in_a_place)
            list_file(&listing, install.items[i]);
    for (size_t i = 0; i < DRTC_TOOLKIT_LIBRARIES; i++)
        if (choices[i].selected)
            list_file(&listing, choices[i].selected);
    return listing.rows;
}
