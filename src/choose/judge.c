/* The hard conditions: why a file cannot be used. */
#include "rules.h"

const char *drtc_own_reason(const struct pass *pass, const struct candidate *file)
{
    for (const struct failure *failure = pass->question->history.failures; failure; failure = failure->next)
        if (same_candidate(failure->file, file))
            return failure->reason;
    return file->reason;
}

static struct reason nvrtc_reason(struct pass *pass, const struct candidate *nvrtc)
{
    const dynrtc_options *options = &pass->question->wish->options;
    if (!is_in_range(&nvrtc->facts, options->min_version, options->max_version))
        return (struct reason){REASON_RANGE, NULL};
    if (nvrtc->builtins_reason)
        return (struct reason){REASON_TEXT, nvrtc->builtins_reason};
    if (options->arch && nvrtc->facts.targets.known && !has_target(&nvrtc->facts.targets, options->arch))
        return (struct reason){REASON_ARCH, NULL};
    if (lacks_required_headers(pass->question->wish, nvrtc) &&
        !(options->header_cache && drtc_bundles_headers(nvrtc->facts.version)))
        return (struct reason){REASON_NO_HEADERS, NULL};
    const struct library *library = NULL;
    for (size_t i = 0; (library = drtc_toolkit_library(i)) != NULL; i++)
        if (library != nvrtc->library && is_required(pass, library) && !drtc_companion(pass, library, nvrtc))
            return (struct reason){REASON_NO_COMPANION, library->title};
    return (struct reason){REASON_NONE, NULL};
}

struct reason drtc_reason(struct pass *pass, const struct candidate *file, const struct candidate *nvrtc)
{
    const dynrtc_options *options = &pass->question->wish->options;
    const char *own = drtc_own_reason(pass, file);
    if (own)
        return (struct reason){REASON_TEXT, own};
    if (file->library == drtc_nvrtc())
        return nvrtc_reason(pass, file);
    if (nvrtc && is_required(pass, file->library) && !fits_nvrtc(&file->facts, nvrtc->facts.version))
        return (struct reason){REASON_DOES_NOT_FIT, NULL};
    if (!handles_arch(pass, file))
        return (struct reason){REASON_ARCH, NULL};
    /* The range is NVRTC's, and selects a companion only where that has no NVRTC to follow. */
    const bool is_alone = !nvrtc && pass->question->library != drtc_nvrtc();
    if (is_alone && !is_in_range(&file->facts, options->min_version, options->max_version))
        return (struct reason){REASON_RANGE, NULL};
    return (struct reason){REASON_NONE, NULL};
}

void drtc_judge(const struct question *question, const struct choice *choice, struct list candidates,
                struct reason *reasons)
{
    struct question so_far = *question;
    so_far.places.count = so_far.places_read;
    struct pass pass = {.question = &so_far};
    for (size_t i = 0; i < candidates.count; i++) {
        const struct candidate *file = candidates.items[i];
        if (file->is_inspected && is_in_toolkit(file->library))
            reasons[i] = drtc_reason(&pass, file, choice->nvrtc);
    }
}
