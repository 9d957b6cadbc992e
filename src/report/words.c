/* Releases, ranges and reasons, in words. */
#include "report.h"

const char *drtc_release_text(struct arena *arena, int version, bool has_minor)
{
    return has_minor ? drtc_format(arena, "%d.%d", DRTC_MAJOR_OF(version), DRTC_MINOR_OF(version))
                     : drtc_format(arena, "%d", DRTC_MAJOR_OF(version));
}

const char *drtc_range_text(struct arena *arena, const struct wish *wish)
{
    const int min = wish->options.min_version, max = wish->options.max_version;
    const char *from = drtc_release_text(arena, min, true);
    const char *to =
        DRTC_MINOR_OF(max) == 99 ? drtc_format(arena, "%d.x", DRTC_MAJOR_OF(max)) : drtc_release_text(arena, max, true);
    if (!min || !max)
        return min || max ? drtc_format(arena, "%s or %s", min ? from : to, min ? "newer" : "older") : "any release";
    return min == max ? from : drtc_format(arena, "%s to %s", from, to);
}

const char *drtc_reason_text(struct arena *arena, const struct record *record, const struct candidate *file)
{
    const struct reason reason = record->reasons[file->number];
    const struct candidate *nvrtc = record->choice.nvrtc;
    switch (reason.kind) {
    case REASON_RANGE:
        return drtc_format(arena, "outside the range (%s)", drtc_range_text(arena, record->question.wish));
    case REASON_ARCH:
        return drtc_format(arena, "cannot target sm_%d", record->question.wish->options.arch);
    case REASON_NO_HEADERS:
        return drtc_bundles_headers(file->facts.version)
                   ? "the CUDA and CCCL headers are required, and not both installed; header_cache would unpack them"
                   : "the CUDA and CCCL headers are required, and not both installed";
    case REASON_NO_COMPANION:
        return drtc_format(arena, "there is no %s that fits it, and one is required", reason.text);
    case REASON_DOES_NOT_FIT:
        return drtc_format(arena, "does not fit NVRTC %s",
                           drtc_release_text(arena, nvrtc->facts.version, nvrtc->facts.has_minor));
    default:
        return reason.text;
    }
}
