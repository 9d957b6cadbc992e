/* Paths as text. */
#include "path.h"

#include "../base/parse.h"

#include <string.h>

char *drtc_join(struct arena *arena, const char *folder, const char *tail)
{
    size_t length = strlen(folder);
    char *path = drtc_alloc(arena, length + strlen(tail) + 2);
    if (!path)
        return drtc_copy(arena, "");
    memcpy(path, folder, length + 1);
    if (*tail && length && folder[length - 1] != DRTC_SEPARATOR)
        path[length++] = DRTC_SEPARATOR;
    for (; *tail; tail++)
        path[length++] = (char)(*tail == '/' ? DRTC_SEPARATOR : *tail);
    return path;
}

const char *drtc_base_name(const char *path)
{
    const char *last = strrchr(path, DRTC_SEPARATOR);
    return last ? last + 1 : path;
}

char *drtc_parent(struct arena *arena, const char *path)
{
    const size_t length = (size_t)(drtc_base_name(path) - path);
    const bool is_root = !length || strchr(path, DRTC_SEPARATOR) == path + length - 1;
    return drtc_copy_part(arena, path, is_root ? length : length - 1);
}

bool drtc_is_named(const char *path, const char *pattern)
{
    return drtc_match(pattern, drtc_base_name(path), DRTC_NAMES_IGNORE_CASE);
}

bool drtc_is_listed(const char *name, const char *prefix)
{
    return *name != '.' || (*prefix == '.' && !drtc_match(".|..", name, false));
}
