/* The hard conditions: why a request rules a file out. */
#include "choose.h"

static const char *range_rejection(struct search *search, const struct candidate *file)
{
    const dynrtc_options *options = &search->request.options;
    if (is_in_range(&file->facts, options->min_version, options->max_version))
        return NULL;
    return drtc_format(&search->arena, "outside the range (%s)", drtc_range_text(&search->arena, options));
}

static const char *incompatibility(struct search *search, const struct facts *nvrtc)
{
    const int driver = required_driver(search);
    if (driver && nvrtc->version > driver)
        return drtc_format(&search->arena, "newer than the driver, which supports CUDA %s",
                           drtc_release_text(&search->arena, driver, true));
    for (int arch = 1; driver && nvrtc->targets.known && is_arch(arch); arch++)
        if (has_target(&search->machine.gpus, arch) && !has_target(&nvrtc->targets, arch))
            return drtc_format(&search->arena, "cannot target this machine's sm_%d", arch);
    return NULL;
}

static const char *nvrtc_rejection(struct choice *choice, struct candidate *nvrtc)
{
    struct search *search = choice->search;
    const dynrtc_options *options = &search->request.options;
    const char *reason = range_rejection(search, nvrtc);
    if (reason || nvrtc->builtins_reason)
        return reason ? reason : nvrtc->builtins_reason;
    if (options->arch && nvrtc->facts.targets.known && !has_target(&nvrtc->facts.targets, options->arch))
        return drtc_format(&search->arena, "cannot target sm_%d", options->arch);
    if ((reason = incompatibility(search, &nvrtc->facts)) != NULL)
        return reason;
    const bool has_bundled = drtc_bundles_headers(nvrtc->facts.version);
    if (lacks_required_headers(search, nvrtc) && !(search->request.header_folder && has_bundled))
        return drtc_format(&search->arena, "the CUDA and CCCL headers are required, and not both installed%s",
                           has_bundled ? "; a cache would unpack them" : "");
    const struct library *library = NULL;
    for (size_t i = 0; (library = drtc_toolkit_library(i)) != NULL; i++)
        if (library != nvrtc->library && is_required(search, library) && !drtc_companion(choice, library, nvrtc))
            return drtc_format(&search->arena, "there is no %s that fits it, and one is required", library->title);
    return NULL;
}

const char *drtc_rejection(struct choice *choice, struct candidate *file)
{
    struct search *search = choice->search;
    const struct candidate *nvrtc = choice->nvrtc;
    const char *reason = defect_of(search, file);
    if (reason || file->library == drtc_driver())
        return reason;
    if (file->library == drtc_nvrtc())
        return nvrtc_rejection(choice, file);
    if (nvrtc && is_required(search, file->library) && !fits_nvrtc(&file->facts, nvrtc->facts.version))
        return drtc_format(&search->arena, "does not fit NVRTC %s",
                           drtc_release_text(&search->arena, nvrtc->facts.version, nvrtc->facts.has_minor));
    reason = drtc_companion_rejection(search, file);
    /* The range is NVRTC's, and selects a companion only where that has no NVRTC to follow. */
    return reason || nvrtc || choice->library == drtc_nvrtc() ? reason : range_rejection(search, file);
}
