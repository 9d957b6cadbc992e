/* Memory that is freed all at once. */
#include "arena.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

union arena_block {
    union arena_block *next;
    uint64_t alignment;
};

/* Never written: whoever edits a string in place stays before its end. */
static char no_text[1];

void *drtc_alloc(struct arena *arena, size_t size)
{
    const size_t unit = sizeof(union arena_block);
    if (arena->out_of_memory || size > SIZE_MAX / 2) {
        arena->out_of_memory = true;
        return NULL;
    }
    size = (size / unit + 1) * unit;
    if (size <= arena->spare_size) {
        arena->spare_size -= size;
        return arena->spare + arena->spare_size;
    }
    union arena_block *block = calloc(1, unit + size);
    if (!block) {
        arena->out_of_memory = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block + 1;
}

void drtc_free_arena(struct arena *arena)
{
    union arena_block *block = arena->blocks; /* the arena may lie in one of its own blocks */
    arena->blocks = NULL;
    while (block) {
        union arena_block *next = block->next;
        free(block);
        block = next;
    }
}

char *drtc_copy_part(struct arena *arena, const char *text, size_t length)
{
    char *copy = drtc_alloc(arena, length + 1);
    return copy ? memcpy(copy, text, length) : no_text;
}

char *drtc_copy(struct arena *arena, const char *text)
{
    return drtc_copy_part(arena, text, strlen(text));
}

static void append_formatted(struct arena *arena, struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int added = vsnprintf(NULL, 0, format, again);
    va_end(again);
    const size_t needed = added < 0 ? SIZE_MAX / 2 + 1 : text->length + (size_t)added + 1;
    if (needed > text->capacity) {
        char *larger = drtc_alloc(arena, needed + text->length);
        if (!larger)
            return;
        if (text->data)
            memcpy(larger, text->data, text->length);
        text->data = larger;
        text->capacity = needed + text->length;
    }
    vsnprintf(text->data + text->length, text->capacity - text->length, format, arguments);
    text->length = needed - 1;
}

void drtc_append(struct arena *arena, struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_formatted(arena, text, format, arguments);
    va_end(arguments);
}

char *drtc_format(struct arena *arena, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(arena, &text, format, arguments);
    va_end(arguments);
    return text.data ? text.data : no_text;
}

void drtc_push(struct arena *arena, struct list *list, void *item)
{
    if (arena->out_of_memory)
        return;
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 8;
        void **larger = drtc_alloc(arena, capacity * sizeof *larger);
        if (!larger)
            return;
        if (list->count)
            memcpy(larger, list->items, list->count * sizeof *larger);
        list->items = larger;
        list->capacity = capacity;
    }
    list->items[list->count++] = item;
}

void drtc_push_copy(struct arena *arena, struct list *list, const void *item, size_t size)
{
    void *copy = drtc_alloc(arena, size);
    if (copy)
        drtc_push(arena, list, memcpy(copy, item, size));
}

bool drtc_has_text(struct list texts, const char *text)
{
    for (size_t i = 0; i < texts.count; i++)
        if (strcmp(texts.items[i], text) == 0)
            return true;
    return false;
}
