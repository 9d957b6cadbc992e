/* Releases and ranges, in words. */
#include "choose.h"

const char *drtc_release_text(struct arena *arena, int version, bool has_minor)
{
    return has_minor ? drtc_format(arena, "%d.%d", DRTC_MAJOR_OF(version), DRTC_MINOR_OF(version))
                     : drtc_format(arena, "%d", DRTC_MAJOR_OF(version));
}

const char *drtc_range_text(struct arena *arena, const dynrtc_options *options)
{
    const int min = options->min_version, max = options->max_version;
    const char *from = drtc_release_text(arena, min, true);
    const char *to =
        DRTC_MINOR_OF(max) == 99 ? drtc_format(arena, "%d.x", DRTC_MAJOR_OF(max)) : drtc_release_text(arena, max, true);
    if (!min || !max)
        return min || max ? drtc_format(arena, "%s or %s", min ? from : to, min ? "newer" : "older") : "any release";
    return min == max ? from : drtc_format(arena, "%s to %s", from, to);
}
