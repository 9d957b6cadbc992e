/* Reads options, PTX and logs. */
#include "job.h"

#include "../base/parse.h"

#include <string.h>

#define DRTC_SPACE " \t\r\n\f\v"

dynrtc_code drtc_terminated(struct job *job, dynrtc_code input)
{
    if (input.format == DYNRTC_PTX && ((const char *)input.data)[input.size - 1] != '\0') {
        input.data = drtc_copy_part(&job->arena, input.data, input.size);
        input.size = job->arena.out_of_memory ? 1 : input.size + 1;
    }
    return input;
}

/* "90a" from "sm_90a" or "compute_90a"; or NULL. */
static const char *arch_in(struct arena *arena, const char *text)
{
    text += strspn(text, "abcdefghijklmnopqrstuvwxyz");
    const size_t length = *text == '_' ? strspn(++text, "0123456789") : 0;
    return length ? drtc_copy_part(arena, text, length + strspn(text + length, "af")) : NULL;
}

const char *drtc_arch_option(const char *const *options)
{
    const char *last = NULL;
    for (; options && *options; options++) {
        const char *option = *options + strspn(*options, " "), *value = drtc_after(option, "-arch");
        if (!value)
            value = drtc_after(option, "--gpu-architecture");
        if (value && strchr("= \t", *value)) /* or at its end, with the value in the next option */
            last = *value || !options[1] ? value : options[1];
    }
    return last ? last + strspn(last, "= \t") : NULL;
}

bool drtc_has_option(const char *const *options, const char *pattern)
{
    while (options && *options && !drtc_match(pattern, *options + strspn(*options, " "), false))
        options++;
    return options && *options;
}

static const char *skip_space_and_comments(const char *ptx)
{
    for (;;) {
        ptx += strspn(ptx, DRTC_SPACE);
        const char *end = drtc_after(ptx, "/*") ? strstr(ptx + 2, "*/") : NULL;
        if (drtc_after(ptx, "//"))
            ptx += strcspn(ptx, "\n");
        else if (end)
            ptx = end + 2;
        else
            return ptx;
    }
}

/* PTX begins with .version and .target, whose list has the architecture among other words, in any layout. */
static const char *arch_of_ptx(struct arena *arena, const char *ptx)
{
    const char *arch = NULL, *list = NULL;
    while (*(ptx = skip_space_and_comments(ptx)) && (list = drtc_after(ptx, ".target")) == NULL)
        ptx += 1 + strcspn(ptx + 1, DRTC_SPACE "/.");
    while (list && (arch = arch_in(arena, list = skip_space_and_comments(list))) == NULL)
        list = drtc_after(skip_space_and_comments(list + strcspn(list, DRTC_SPACE ",/")), ",");
    return arch;
}

const char *drtc_find_arch(struct job *job, const char *const *options, const dynrtc_code *code)
{
    const char *option = drtc_arch_option(options), *arch = option ? arch_in(&job->arena, option) : NULL;
    return !arch && code && code->format == DYNRTC_PTX ? arch_of_ptx(&job->arena, code->data) : arch;
}

const char *drtc_missing_header(struct job *job)
{
    /* After "cannot" or "could not". */
    const char *const words = " open source file \"", *found = job->log.data ? strstr(job->log.data, words) : NULL;
    return found ? drtc_copy_part(&job->arena, found + strlen(words), strcspn(found + strlen(words), "\"\n")) : NULL;
}

size_t drtc_count_strings(const char *const *strings)
{
    size_t count = 0;
    while (strings && strings[count])
        count++;
    return count;
}
