/* Reads the option lists of NVIDIA's libraries. */
#include "options.h"

#include "parse.h"

#include <string.h>

#define DRTC_BLANKS " \t"

size_t drtc_count_strings(const char *const *strings)
{
    size_t count = 0;
    while (strings && strings[count])
        count++;
    return count;
}

/* NVRTC ignores blanks at both ends. */
static void copy_without_blanks(char *to, size_t size, const char *option)
{
    snprintf(to, size, "%s", option + strspn(option, DRTC_BLANKS));
    drtc_strip(to, DRTC_BLANKS);
}

bool drtc_has_option(const char *const *options, const char *pattern)
{
    for (char start[128]; options && *options; options++) {
        copy_without_blanks(start, sizeof start, *options);
        if (drtc_match(pattern, start, false))
            return true;
    }
    return false;
}

/* What follows one of the names, or NULL. */
static const char *after_name(const char *option, const char *names)
{
    for (size_t length = 0; *names; names += length + (names[length] == '|')) {
        length = strcspn(names, "|");
        if (strncmp(option, names, length) == 0 && (length == strlen("-I") || strchr("=" DRTC_BLANKS, option[length])))
            return option + length;
    }
    return NULL;
}

struct list drtc_option_values(struct arena *arena, const char *const *options, const char *names)
{
    struct list values = {0};
    for (; options && *options; options++) {
        const char *value = after_name(*options + strspn(*options, DRTC_BLANKS), names);
        if (value && !value[strspn(value, DRTC_BLANKS)] && options[1])
            value = *++options;
        if (value)
            drtc_push(arena, &values, drtc_strip(drtc_copy(arena, value + (*value == '=')), DRTC_BLANKS));
    }
    return values;
}

const char *drtc_option_value(struct arena *arena, const char *const *options, const char *names)
{
    const struct list values = drtc_option_values(arena, options, names);
    return values.count ? values.items[values.count - 1] : NULL;
}
