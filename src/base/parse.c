/* Small parsers, for names and for what people type. */
#include "parse.h"

#include <dynrtc/dynrtc.h>

#include <limits.h>
#include <string.h>

#define DRTC_PADDING " \t\r\n\"'"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

const char *drtc_after(const char *text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

int drtc_read_number(const char **text)
{
    int value = is_digit(**text) ? 0 : -1;
    for (; is_digit(**text); ++*text)
        if (value >= 0)
            value = value < 100 ? 10 * value + (**text - '0') : -1;
    return value;
}

/* Against the pattern up to its first |. */
static bool match_one(const char *pattern, const char *text, bool fold)
{
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern == '#' && is_digit(*text)) {
            pattern++;
            while (is_digit(*text) || (*text == '.' && is_digit(text[1])))
                text++;
        } else if (*pattern != '#' && *pattern != '|' && (fold ? lower(*pattern) == lower(*text) : *pattern == *text)) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    pattern += strspn(pattern, "*");
    return *pattern == '\0' || *pattern == '|';
}

bool drtc_match(const char *pattern, const char *text, bool fold)
{
    for (; !match_one(pattern, text, fold); pattern++)
        if ((pattern = strchr(pattern, '|')) == NULL)
            return false;
    return true;
}

struct list drtc_split(struct arena *arena, const char *text, const char *separators)
{
    struct list parts = {0};
    for (char *part = drtc_copy(arena, text);; *part++ = '\0') {
        drtc_push(arena, &parts, part);
        part += strcspn(part, separators);
        if (!*part)
            return parts;
    }
}

char *drtc_strip(char *text, const char *padding)
{
    text += strspn(text, padding);
    for (size_t length = strlen(text); length && strchr(padding, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

char *drtc_trim(char *text)
{
    return drtc_strip(text, DRTC_PADDING);
}

struct list drtc_typed_list(struct arena *arena, const char *text, const char *separators)
{
    struct list entries = drtc_split(arena, text, separators);
    size_t kept = 0;
    for (size_t i = 0; i < entries.count; i++) {
        char *entry = drtc_trim(entries.items[i]);
        if (*entry)
            entries.items[kept++] = entry;
    }
    entries.count = kept;
    return entries;
}

/* Reads 12, 12.x, 12.4 or 12.4.127 as the first and the last release that it covers. The patch level is ignored. */
static bool read_releases(const char **text, int *first, int *last)
{
    *text += lower(**text) == 'v';
    const int major = drtc_read_number(text);
    int minor = -1;
    for (int part = 1; part <= 2 && **text == '.'; part++) {
        ++*text;
        if (**text == '*' || lower(**text) == 'x') {
            ++*text;
            break;
        }
        const int number = drtc_read_number(text);
        if (number < 0)
            return false;
        if (part == 1)
            minor = number;
    }
    *first = DYNRTC_CUDA(major, minor < 0 ? 0 : minor);
    *last = DYNRTC_CUDA(major, minor < 0 ? 99 : minor);
    return major >= 1 && major <= 99 && minor <= 99;
}

bool drtc_parse_range(const char *text, int *min, int *max)
{
    const int step = DYNRTC_CUDA(0, 1);
    int low = 0, high = INT_MAX;
    text += strspn(text, DRTC_PADDING);
    do {
        const bool above = *text == '>', below = *text == '<';
        text += above || below;
        const size_t equals = strspn(text, "=");
        text += equals;
        text += strspn(text, DRTC_PADDING);
        int first = 0, last = 0;
        if (equals > 2 || !read_releases(&text, &first, &last))
            return false;
        const int from = above && !equals ? last + step : first;
        const int to = below && !equals ? first - step : last;
        if (!below && from > low)
            low = from;
        if (!above && to < high)
            high = to;
        const size_t gap = strspn(text, DRTC_PADDING ",");
        if (*text && !gap && *text != '<' && *text != '>')
            return false;
        text += gap;
    } while (*text);
    *min = low;
    *max = high == INT_MAX ? 0 : high;
    return low <= high;
}
