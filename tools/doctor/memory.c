/* Memory and strings that live until the program ends. */
#include "doctor.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Every block stays reachable from here, so that a leak checker can tell them from dynrtc's. */
static void **blocks;
static size_t block_count;

static void *checked(void *memory)
{
    if (!memory) {
        fputs("dynrtc-doctor: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *resize(void *memory, size_t size)
{
    size_t i = memory ? 0 : block_count;
    while (i < block_count && blocks[i] != memory)
        i++;
    if (i == block_count)
        blocks = checked(realloc(blocks, ++block_count * sizeof *blocks));
    blocks[i] = checked(realloc(memory, size));
    return blocks[i];
}

const char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = resize(NULL, size);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

const char *copy(const char *text)
{
    return text ? format("%s", text) : NULL;
}
