/* What works, or seems to, but will trouble a program. */
#include "doctor.h"

void warn(struct report *report, const char *text)
{
    size_t count = 0;
    while (report->warnings[count])
        count++;
    report->warnings = resize((void *)report->warnings, (count + 2) * sizeof text);
    report->warnings[count] = text;
    report->warnings[count + 1] = NULL;
}

static void check_driver(struct report *report)
{
    const struct library_report *nvrtc = &report->libraries[NVRTC];
    if (!report->driver || nvrtc->version <= report->driver)
        return;
    const bool same_major = DRTC_MAJOR_OF(nvrtc->version) == DRTC_MAJOR_OF(report->driver);
    warn(report, format("NVRTC %s is newer than the driver, which supports CUDA %s and cannot load its %s. Update the "
                        "driver, or use an older NVRTC.",
                        name_release(nvrtc->version).text, name_release(report->driver).text,
                        same_major ? "PTX (its cubins do load)" : "output"));
}

static void check_targets(struct report *report)
{
    const int version = report->libraries[NVRTC].version;
    const struct targets gpus = gpu_targets(report), targets = drtc_targets_of_release(version);
    for (int arch = 1; targets.known && is_arch(arch); arch++)
        if (has_target(&gpus, arch) && !has_target(&targets, arch))
            warn(report, format("NVRTC %s lacks sm_%d, the target of a GPU here.", name_release(version).text, arch));
}

static void check_linker(struct report *report)
{
    const int nvrtc = report->libraries[NVRTC].version, linker = report->libraries[NVJITLINK].version;
    const struct release_name release = name_release(nvrtc);
    if (needs_newer_driver(linker, report->driver))
        warn(report, format("nvJitLink %s is of a newer major than the driver, which supports CUDA %s and cannot load "
                            "what it links.",
                            name_release(linker).text, name_release(report->driver).text));
    if (nvrtc && linker && nvrtc < DYNRTC_CUDA(12, 0))
        warn(report, format("No nvJitLink fits NVRTC %s. To link, install NVRTC 12.0 or newer and set "
                            "DYNRTC_CUDA_VERSION=\">=12\".",
                            release.text));
    else if (linker && linker < nvrtc)
        warn(report, format("nvJitLink %s does not fit NVRTC %s: it refuses input from a newer release. Install "
                            "nvJitLink %s or newer.",
                            name_release(linker).text, release.text, release.text));
}

static bool can_include(const struct report *report, const char *header)
{
    size_t count = 0;
    while (report->include_dirs[count])
        count++;
    const char **options = resize(NULL, (count + 1) * sizeof *options);
    for (size_t i = 0; i <= count; i++)
        options[i] = i < count ? format("-I%s", report->include_dirs[i]) : NULL;
    const dynrtc_source source = {.text = format("#include <%s>\n", header)};
    const dynrtc_result *result = count ? dynrtc_compile(NULL, &source, options, DYNRTC_PTX) : NULL;
    const bool compiled = result && result->status == DYNRTC_SUCCESS;
    dynrtc_result_free(result);
    return compiled;
}

static void check_headers(struct report *report)
{
    const int version = report->libraries[NVRTC].version;
    const bool has_cuda = !version || can_include(report, "cuda_fp16.h");
    const bool has_cccl = !version || can_include(report, "cuda/std/cstdint");
    if (has_cuda && has_cccl)
        return;
    report->lacks_headers = true;
    warn(report, format("Kernels cannot include %s headers.%s",
                        has_cuda   ? "the CCCL"
                        : has_cccl ? "the CUDA"
                                   : "the CUDA or CCCL",
                        drtc_bundles_headers(version) ? " NVRTC can unpack its own: see --header-cache." : ""));
}

void find_warnings(struct report *report)
{
    check_driver(report);
    check_linker(report);
    check_targets(report);
    check_headers(report);
}
