/* The one pip command of a report, all of one release. */
#include "doctor.h"

/* A GPU that no wheel can target must not rule out the wheel that the others need. */
static struct targets targets_in_wheels(const struct report *report)
{
    struct targets gpus = {0};
    for (size_t i = 0; i < report->gpus.count; i++) {
        const int arch = ((const struct gpu_report *)report->gpus.items[i])->arch;
        struct targets one = {0};
        add_target(&one, arch);
        if (drtc_release_to_install(0, 0, &one, 0))
            add_target(&gpus, arch);
    }
    return gpus;
}

static bool suits_machine(const struct report *report, int release, struct targets gpus)
{
    const struct targets targets =
        release == report->libraries[NVRTC].version ? report->targets : drtc_targets_of_release(release);
    const bool is_newer_than_dynrtc = !targets.known && release > DYNRTC_CUDA(12, 0);
    return (!report->driver || release <= report->driver) && (is_newer_than_dynrtc || has_all_targets(&targets, &gpus));
}

/* Whether the release keeps what works today: PTX that the driver takes, and each GPU's target. */
static bool loses_nothing(const struct report *report, int release)
{
    const int current = report->libraries[NVRTC].version;
    const struct targets gpus = gpu_targets(report), targets = drtc_targets_of_release(release);
    if (needs_newer_driver(current, report->driver))
        return true;
    for (int arch = 1; is_arch(arch); arch++)
        if (has_target(&gpus, arch) && has_target(&report->targets, arch) && !has_target(&targets, arch))
            return false;
    return !report->driver || release <= report->driver || current > report->driver;
}

void advise_install(const dynrtc_options *options, struct report *report)
{
    const int current = report->libraries[NVRTC].version;
    /* An error has its own command, and a setuid program ignores virtual environments. */
    if (!current || (report->program && report->program->is_setuid))
        return;
    struct targets needed = targets_in_wheels(report);
    const bool suits = suits_machine(report, current, needed);
    if (options->arch)
        add_target(&needed, options->arch);
    int release = suits ? drtc_release_to_install(current, current, &needed, report->driver) : 0;
    if (!release)
        release = drtc_release_to_install(options->min_version, options->max_version, &needed, report->driver);
    if (!release || needs_newer_driver(release, report->driver) || !loses_nothing(report, release)) {
        report->advice = suits ? NULL : "No wheel that dynrtc knows of suits both the driver and every GPU.";
        return;
    }
    const bool changes = release != current;
    const char *wheels = "";
    bool is_needed = !suits && changes;
    for (int i = 0; i < LIBRARIES; i++) {
        const struct library_report *library = &report->libraries[i];
        const bool misfits =
            i == NVJITLINK && (library->version < current || needs_newer_driver(library->version, report->driver));
        const bool lacks = !library->path || misfits;
        if (release >= library->library->wheel.first_release && (changes || lacks)) {
            wheels = format("%s %s", wheels, drtc_requirement(library->library->wheel, release).text);
            is_needed |= lacks;
        }
    }
    if (changes || report->lacks_headers)
        wheels = format("%s %s %s", wheels, drtc_header_requirement(HEADERS_CUDA, release).text,
                        drtc_header_requirement(HEADERS_CCCL, release).text);
    if (is_needed || report->lacks_headers)
        report->advice = format("In an active virtual environment run\n  pip install%s%s%s", wheels,
                                options->path || report->settings[0].value
                                    ? "\nPut that environment first in the path that you have set."
                                    : "",
                                changes ? format("\nThen set DYNRTC_CUDA_VERSION=%s", name_release(release)) : "");
}
