/* Reads the places, in order, and only as far as they are asked for. */
#include "internal.h"

/* Replaces the next place with those that it stands for. If there are none, it stays, to say so. */
static void expand_next_place(struct search *search)
{
    const struct list all = search->places;
    struct place *next = all.items[search->places_read];
    search->places = (struct list){all.items, search->places_read, search->places_read};
    next->plan(search);
    const size_t added = search->places.count - search->places_read;
    for (size_t i = search->places_read + (added != 0); i < all.count; i++)
        drtc_push(&search->arena, &search->places, all.items[i]);
    if (search->arena.out_of_memory)
        search->places = all;
}

const struct place *drtc_place(struct search *search, size_t index)
{
    if (!search->places.count)
        drtc_plan_places(search);
    while (index >= search->places_read) {
        if (search->places_read == search->places.count || search->is_finished || status_of(search))
            return NULL;
        if (((const struct place *)search->places.items[search->places_read])->plan)
            expand_next_place(search);
        struct place *place = search->places.items[search->places_read++];
        if (place->where && place->fill)
            place->fill(search, place);
        for (size_t i = 0; i < place->candidates.count; i++)
            drtc_examine(search, place->candidates.items[i]);
    }
    return search->places.items[index];
}

void drtc_read_all_places(struct search *search)
{
    drtc_place(search, SIZE_MAX);
}
