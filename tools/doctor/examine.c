/* Gathers the report. */
#include "doctor.h"

#include "../../src/generated/releases.h"

#include <dynrtc/nvrtc_table.h>

#include <stdio.h>
#include <string.h>

const char *library_title(dynrtc_library library)
{
    return library == DYNRTC_NVRTC ? "NVRTC" : library == DYNRTC_NVJITLINK ? "nvJitLink" : "nvFatbin";
}

struct release_name name_release(int version)
{
    struct release_name name;
    snprintf(name.text, sizeof name.text, "%d.%d", version / 1000, version % 1000 / 10);
    return name;
}

struct release_name name_candidate_release(const dynrtc_candidate *candidate)
{
    struct release_name name = name_release(candidate->version);
    if (candidate->library == DYNRTC_NVFATBIN && !candidate->chosen)
        name.text[strcspn(name.text, ".")] = '\0';
    return name;
}

static void note_candidate(const dynrtc_candidate *candidate, void *user)
{
    struct report *report = user;
    report->candidates = resize(report->candidates, (report->candidate_count + 1) * sizeof *candidate);
    dynrtc_candidate *kept = &report->candidates[report->candidate_count++];
    *kept = (dynrtc_candidate){candidate->library,    candidate->version,     candidate->chosen,
                               copy(candidate->path), copy(candidate->place), copy(candidate->rejected)};
    for (int i = 0; i < LIBRARIES; i++)
        if (kept->chosen && report->libraries[i].library == kept->library && report->libraries[i].path)
            report->libraries[i].place = kept->place;
}

static void load_library(struct library_report *found)
{
    found->title = library_title(found->library);
    found->version = dynrtc_library_version(NULL, found->library);
    found->path = dynrtc_library_path(NULL, found->library);
    found->error = dynrtc_library_error(NULL, found->library);
    size_t count = 0;
    const char *name = NULL;
    for (size_t i = 0; found->path && (name = dynrtc_function_name(found->library, i)) != NULL; i++) {
        if (!dynrtc_symbol(NULL, name)) {
            found->missing = resize((void *)found->missing, (count + 1) * sizeof name);
            found->missing[count++] = name;
        }
    }
    found->missing = resize((void *)found->missing, (count + 1) * sizeof name);
    found->missing[count] = NULL;
}

/* Returns the code, or NULL if the trial failed. */
static const dynrtc_code *note_trial(struct library_report *library, const char *what, const char *arch,
                                     const dynrtc_result *result)
{
    char text[96];
    snprintf(text, sizeof text, "%lu bytes of %s for %s", (unsigned long)result->code.size, what, arch);
    library->trial = result->status == DYNRTC_SUCCESS ? TRIAL_PASSED : TRIAL_FAILED;
    library->trial_detail = copy(result->status == DYNRTC_SUCCESS ? text : result->log);
    return result->status == DYNRTC_SUCCESS ? &result->code : NULL;
}

static void run_trials(struct report *report, int wanted_arch)
{
    struct library_report *libraries = report->libraries;
    /* Every release from 10.2 to 13 can target sm_75; later ones may start higher. */
    const int lowest = report->target_count && report->targets[0] > 75 ? report->targets[0] : 75;
    char virtual_arch[32], real_arch[32];
    snprintf(virtual_arch, sizeof virtual_arch, "-arch=compute_%d", wanted_arch ? wanted_arch : lowest);
    snprintf(real_arch, sizeof real_arch, "-arch=sm_%d", wanted_arch ? wanted_arch : lowest);
    const char *const target = real_arch + strlen("-arch=");
    const char *const to_ptx[] = {virtual_arch, NULL}, *const to_lto[] = {real_arch, "-dlto", "-rdc=true", NULL};
    const char *const link[] = {real_arch, "-lto", NULL};
    const dynrtc_source source = {.name = "doctor.cu",
                                  .text = "__global__ void twice(float *x) { x[threadIdx.x] *= 2; }"};

    const dynrtc_result *ptx = dynrtc_compile(NULL, &source, to_ptx, DYNRTC_PTX), *lto = NULL, *cubin = NULL,
                        *fatbin = NULL;
    const dynrtc_code *code = note_trial(&libraries[NVRTC], "PTX", target, ptx);
    if (code && libraries[NVJITLINK].path) {
        lto = dynrtc_compile(NULL, &source, to_lto, DYNRTC_LTOIR);
        cubin = lto->status == DYNRTC_SUCCESS ? dynrtc_link(NULL, &lto->code, 1, link, DYNRTC_CUBIN) : NULL;
        note_trial(&libraries[NVJITLINK], "cubin", target, cubin ? cubin : lto);
    }
    if (code && libraries[NVFATBIN].path)
        note_trial(&libraries[NVFATBIN], "fatbin", target, fatbin = dynrtc_pack(NULL, code, 1, NULL));
    dynrtc_result_free(fatbin);
    dynrtc_result_free(cubin);
    dynrtc_result_free(lto);
    dynrtc_result_free(ptx);
}

void examine(const dynrtc_options *options, struct report *report)
{
    *report = (struct report){.libraries = {{.library = DYNRTC_NVRTC, .job = "compile", .wheel = DRTC_NVRTC_WHEEL},
                                            {.library = DYNRTC_NVJITLINK, .job = "link", .wheel = DRTC_NVJITLINK_WHEEL},
                                            {.library = DYNRTC_NVFATBIN, .job = "pack", .wheel = DRTC_NVFATBIN_WHEEL}}};
    report->warnings = resize(NULL, sizeof *report->warnings);
    *report->warnings = NULL;
    /* As in most programs, the driver starts first, so that the GPUs take part in the choice. */
    report->driver = dynrtc_library_version(NULL, DYNRTC_DRIVER);
    report->driver_path = dynrtc_library_path(NULL, DYNRTC_DRIVER);
    report->driver_error = dynrtc_library_error(NULL, DYNRTC_DRIVER);
    describe_system(report);
    list_drivers(report);
    if (report->driver_path)
        list_gpus(report);
    for (int i = 0; i < LIBRARIES; i++) {
        struct library_report *library = &report->libraries[i];
        load_library(library);
        library->required = i == NVRTC || options->require & library->library;
        library->trial_detail = library->path ? "nothing was compiled" : "the library was not found";
    }
    /* After the loads, so that it knows of files that fail only then. */
    if (dynrtc_each_candidate(NULL, note_candidate, report) != DYNRTC_SUCCESS && !report->libraries[NVRTC].error)
        warn(report, "The other files could not be listed. Run with DYNRTC_DEBUG=1 to see why.");
    report->include_dirs = dynrtc_include_dirs(NULL);

    const dynrtc_nvrtc_table *nvrtc = dynrtc_nvrtc(NULL);
    nvrtc->nvrtcGetNumSupportedArchs(&report->target_count);
    report->targets = resize(NULL, ((size_t)report->target_count + 1) * sizeof *report->targets);
    if (nvrtc->nvrtcGetSupportedArchs(report->targets) != NVRTC_SUCCESS)
        report->target_count = 0;

    find_warnings(report);
    advise_install(options, report);
    if (report->libraries[NVRTC].path)
        run_trials(report, options->arch);
    report->healthy = !report->no_gpu;
    for (int i = 0; i < report->gpu_count; i++) {
        if (report->libraries[NVRTC].path)
            try_gpu(report, &report->gpus[i]);
        report->healthy &= report->gpus[i].trial == TRIAL_PASSED;
    }
    for (int i = 0; i < LIBRARIES; i++)
        if (report->libraries[i].path || report->libraries[i].required)
            report->healthy &= report->libraries[i].trial == TRIAL_PASSED;
}
