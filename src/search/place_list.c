/* The list of places: adding to it, and reading the next. */
#include "folders.h"

struct place *drtc_add_place(struct search *search, const char *name, const char *where,
                             void (*fill)(struct search *, struct place *))
{
    struct place *place = drtc_alloc(&search->arena, sizeof *place);
    if (place)
        *place = (struct place){.name = name, .where = where, .fill = fill};
    drtc_push(&search->arena, &search->places, place);
    return place;
}

void drtc_add_unnamed_place(struct search *search, const char *name, const char *where,
                            void (*fill)(struct search *, struct place *))
{
    struct place *place = drtc_add_place(search, name, where, fill);
    if (place)
        place->is_unnamed = true;
}

/* Puts the places that the next one stands for in its stead. If there are none, it stays, to say so. */
static void unfold_next_place(struct search *search)
{
    const struct list all = search->places;
    struct place *next = all.items[search->places_read];
    search->places = (struct list){all.items, search->places_read, search->places_read};
    next->plan(search);
    const size_t added = search->places.count - search->places_read;
    for (size_t i = search->places_read + (added != 0); i < all.count; i++)
        drtc_push(&search->arena, &search->places, all.items[i]);
    if (search->arena.exhausted)
        search->places = all;
}

bool drtc_read_place(struct search *search)
{
    if (search->places_read == search->places.count)
        return false;
    if (((const struct place *)search->places.items[search->places_read])->plan)
        unfold_next_place(search);
    struct place *place = search->places.items[search->places_read++];
    if (place->where && place->fill)
        place->fill(search, place);
    for (size_t i = 0; i < place->candidates.count; i++)
        drtc_examine(search, place->candidates.items[i]);
    return !search->refusal && !search->arena.exhausted;
}

const char *drtc_typed_variable(struct arena *arena, const char *name)
{
    char *value = drtc_os_getenv(arena, name);
    return value && *(value = drtc_trim(value)) ? value : NULL;
}

struct list drtc_entries(struct search *search, const char *list, const char *name)
{
    const struct list entries = drtc_typed_list(&search->arena, list ? list : "", DRTC_LIST_SEPARATOR);
    if (entries.count <= DRTC_MAX_LIST_ENTRIES)
        return entries;
    search->refusal =
        drtc_format(&search->arena, "%s has more than %u entries. Shorten it.", name, DRTC_MAX_LIST_ENTRIES);
    return (struct list){0};
}
