/* What works, or seems to, but will trouble a program. */
#include "doctor.h"

/* The last line of the report repeats a caveat, since the doctor's own kernel runs in spite of it. */
static void warn(struct report *report, char *text, const char *caveat)
{
    drtc_push(&memory, &report->warnings, text);
    if (caveat && report->libraries[NVRTC].required)
        report->caveat = report->caveat ? format("%s, and %s", report->caveat, caveat) : caveat;
}

static void check_driver(struct report *report)
{
    const struct library_report *nvrtc = &report->libraries[NVRTC];
    if (!report->driver || nvrtc->version <= report->driver)
        return;
    const bool same_major = DRTC_MAJOR_OF(nvrtc->version) == DRTC_MAJOR_OF(report->driver);
    warn(report,
         format("NVRTC %s is newer than the driver, which supports CUDA %s and cannot load its %s. Update the "
                "driver, or use an older NVRTC.",
                name_release(nvrtc->version), name_release(report->driver),
                same_major ? "PTX (its cubins do load)" : "output"),
         "the driver will refuse this NVRTC's PTX");
}

static void check_targets(struct report *report)
{
    const int version = report->libraries[NVRTC].version;
    const struct targets gpus = gpu_targets(report);
    for (int arch = 1; report->targets.known && is_arch(arch); arch++)
        if (has_target(&gpus, arch) && !has_target(&report->targets, arch))
            warn(report,
                 format("NVRTC %s lacks sm_%d, the target of a GPU here.%s", name_release(version), arch,
                        drtc_older_than_wheels(arch)),
                 format("this NVRTC cannot target sm_%d", arch));
}

static void check_linker(struct report *report)
{
    const int nvrtc = report->libraries[NVRTC].version, linker = report->libraries[NVJITLINK].version;
    const char *release = name_release(nvrtc);
    if (needs_newer_driver(linker, report->driver))
        warn(report,
             format("nvJitLink %s is of a newer major than the driver, which supports CUDA %s and cannot load "
                    "what it links.",
                    name_release(linker), name_release(report->driver)),
             NULL);
    if (nvrtc && linker && nvrtc < DYNRTC_CUDA(12, 0))
        warn(report, format("No nvJitLink fits NVRTC %s. Linking came with CUDA 12.", release), NULL);
    else if (linker && linker < nvrtc)
        warn(report,
             format("nvJitLink %s does not fit NVRTC %s: it refuses input from a newer release. Install "
                    "nvJitLink %s or newer.",
                    name_release(linker), release, release),
             NULL);
}

static bool can_include(const struct report *report, const char *header)
{
    const char *options[16] = {NULL};
    for (size_t i = 0; report->include_dirs[i] && i + 1 < DRTC_COUNT(options); i++)
        options[i] = format("-I%s", report->include_dirs[i]);
    const dynrtc_source source = {.text = format("#include <%s>\n", header)};
    const dynrtc_result *result = *options ? dynrtc_compile(NULL, &source, options, DYNRTC_PTX) : NULL;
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
    warn(report,
         format("Kernels cannot include %s headers.%s",
                has_cuda   ? "the CCCL"
                : has_cccl ? "the CUDA"
                           : "the CUDA or CCCL",
                drtc_bundles_headers(version) ? " NVRTC can unpack its own: see --header-cache." : ""),
         NULL);
}

void find_warnings(struct report *report)
{
    if (report->program && report->program->is_setuid)
        warn(
            report,
            format("The program is setuid or has a capability, so it ignores LD_LIBRARY_PATH and all other variables."),
            NULL);
    check_driver(report);
    check_linker(report);
    check_targets(report);
    check_headers(report);
}
