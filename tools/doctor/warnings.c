/* What works, or seems to, but will trouble a program. */
#include "doctor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void warn(struct report *report, const char *text)
{
    size_t count = 0;
    while (report->warnings[count])
        count++;
    report->warnings = resize(report->warnings, (count + 2) * sizeof text);
    report->warnings[count] = text;
    report->warnings[count + 1] = NULL;
}

static void check_driver(struct report *report)
{
    const struct library_report *nvrtc = &report->libraries[NVRTC];
    if (!report->driver || nvrtc->version <= report->driver)
        return;
    struct targets gpus = {0};
    for (int i = 0; i < report->gpu_count; i++)
        add_target(&gpus, report->gpus[i].arch);
    const int release = drtc_release_to_install(0, report->driver, &gpus, report->driver);
    const struct release_name driver = name_release(report->driver);
    const bool same_major = DRTC_MAJOR_OF(nvrtc->version) == DRTC_MAJOR_OF(report->driver);
    warn(report,
         format("NVRTC %s is newer than the driver, which supports CUDA %s and cannot load its %s. Update the "
                "driver%s.",
                name_release(nvrtc->version).text, driver.text, same_major ? "PTX (its cubins do load)" : "output",
                release ? format(", or run pip install %s and set DYNRTC_CUDA_VERSION=\"<=%s\"",
                                 drtc_requirement(nvrtc->wheel, release).text, driver.text)
                        : ""));
}

static void check_linker(struct report *report)
{
    const int nvrtc = report->libraries[NVRTC].version, linker = report->libraries[NVJITLINK].version;
    const struct release_name release = name_release(nvrtc);
    if (nvrtc && linker && nvrtc < DYNRTC_CUDA(12, 0))
        warn(report, format("No nvJitLink fits NVRTC %s. To link, install NVRTC 12.0 or newer and set "
                            "DYNRTC_CUDA_VERSION=\">=12\".",
                            release.text));
    else if (linker && linker < nvrtc)
        warn(report, format("nvJitLink %s does not fit NVRTC %s: it refuses input from a newer release. Install "
                            "nvJitLink %s or newer.",
                            name_release(linker).text, release.text, release.text));
}

/* dynrtc passes over a stub, but the loader gives it to every program that links the driver directly. */
static void check_stub(struct report *report)
{
    const long largest_stub = 256 << 10;
    for (const char *entry = getenv("LD_LIBRARY_PATH"); entry && *entry; entry += *entry != '\0') {
        const size_t length = strcspn(entry, ":;");
        const char *path = format("%.*s/libcuda.so.1", (int)length, entry);
        FILE *file = length ? fopen(path, "rb") : NULL;
        entry += length;
        if (!file)
            continue;
        const bool is_small = fseek(file, 0, SEEK_END) == 0 && ftell(file) < largest_stub;
        fclose(file);
        if (is_small && !(report->driver_path && strcmp(path, report->driver_path) == 0))
            warn(report, format("%s is a link stub or damaged, and hides the driver from programs that link it "
                                "directly. Take its folder off LD_LIBRARY_PATH.",
                                path));
        return;
    }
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
    warn(report, format("Kernels cannot include %s headers. To get them: pip install %s %s%s",
                        has_cuda   ? "the CCCL"
                        : has_cccl ? "the CUDA"
                                   : "the CUDA or CCCL",
                        drtc_header_requirement(HEADERS_CUDA, version).text,
                        drtc_header_requirement(HEADERS_CCCL, version).text,
                        drtc_bundles_headers(version) ? "\nOr let NVRTC unpack its own: see --header-cache." : ""));
}

void find_warnings(struct report *report)
{
    check_driver(report);
    check_linker(report);
    check_stub(report);
    check_headers(report);
}
