/* Reads options and PTX. */
#include "job.h"

#include "../base/parse.h"

#include <string.h>

dynrtc_code drtc_terminated(struct job *job, dynrtc_code input)
{
    if (input.format == DYNRTC_PTX && ((const char *)input.data)[input.size - 1] != '\0') {
        input.data = drtc_copy_part(&job->arena, input.data, input.size);
        input.size = job->arena.exhausted ? 1 : input.size + 1;
    }
    return input;
}

/* "90a" from " sm_90a, debug"; or NULL. */
static const char *arch_in(struct arena *arena, const char *text)
{
    text += strspn(text, "= \t");
    text += strspn(text, "abcdefghijklmnopqrstuvwxyz");
    const size_t length = *text == '_' ? strspn(++text, "0123456789") : 0;
    return length ? drtc_copy_part(arena, text, length + strspn(text + length, "af")) : NULL;
}

const char *drtc_find_arch(struct job *job, const char *const *options, const dynrtc_code *code)
{
    const char *arch = NULL;
    for (; options && *options; options++) {
        const char *option = *options + strspn(*options, " "), *value = drtc_after(option, "-arch");
        if (!value)
            value = drtc_after(option, "--gpu-architecture");
        if (value && strchr("= \t", *value)) /* or at its end, with the value in the next option */
            arch = arch_in(&job->arena, *value || !options[1] ? value : options[1]);
    }
    for (const char *line = code->format == DYNRTC_PTX ? code->data : NULL; line && !arch; line = strchr(line, '\n')) {
        line += strspn(line, " \t\r\n");
        if (drtc_after(line, ".target"))
            arch = arch_in(&job->arena, line + strlen(".target"));
    }
    return arch;
}

size_t drtc_count_strings(const char *const *strings)
{
    size_t count = 0;
    while (strings && strings[count])
        count++;
    return count;
}
