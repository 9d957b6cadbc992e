/* Gathers the report, and judges it. */
#include "doctor.h"

#ifndef _WIN32
#include <sys/utsname.h>
#endif

void describe_system(struct report *report)
{
    static const char *const names[] = {"DYNRTC_PATH", "DYNRTC_CUDA_VERSION", "DYNRTC_DEBUG"};
#ifdef _WIN32
    report->system = "Windows";
    report->processor = drtc_os_getenv(&memory, "PROCESSOR_ARCHITECTURE");
#else
    struct utsname system;
    if (uname(&system) >= 0) {
        report->system = format("%s %s", system.sysname, system.release);
        report->processor = copy(system.machine);
    }
#endif
    for (size_t i = 0; i < DRTC_COUNT(names); i++)
        report->settings[i] = (struct pair){names[i], drtc_os_getenv(&memory, names[i])};
}

static void note_candidate(const dynrtc_candidate *candidate, void *user)
{
    struct report *report = user;
    struct library_report *found = &report->libraries[drtc_library_by_id(candidate->library)->index];
    const dynrtc_candidate kept = {candidate->library,    candidate->version,     candidate->chosen && found->path,
                                   copy(candidate->path), copy(candidate->place), copy(candidate->rejected)};
    drtc_push_copy(&memory, &report->candidates, &kept, sizeof kept);
    if (kept.chosen)
        found->place = kept.place;
}

static void load_library(struct library_report *found, const struct library *library)
{
    found->library = library;
    found->version = dynrtc_library_version(NULL, library->id);
    found->path = dynrtc_library_path(NULL, library->id);
    found->error = dynrtc_library_error(NULL, library->id);
    found->trial.detail = found->path ? "nothing was compiled" : "the library was not found";
    const char *name = NULL;
    for (size_t i = 0; found->path && (name = dynrtc_function_name(library->id, i)) != NULL; i++)
        if (!dynrtc_symbol(NULL, name))
            drtc_push(&memory, &found->missing, format("%s", name));
}

static bool note_trial(struct library_report *library, const char *what, int arch, const dynrtc_result *result)
{
    const char *text = format("%lu bytes of %s for sm_%d", (unsigned long)result->code.size, what, arch);
    library->trial =
        result->status ? (struct trial){TRIAL_FAILED, copy(result->log)} : (struct trial){TRIAL_PASSED, text};
    return result->status == DYNRTC_SUCCESS;
}

static void run_trials(struct report *report, int wanted_arch)
{
    struct library_report *libraries = report->libraries;
    /* Every release from 10.2 to 13 can target sm_75; later ones may start higher. */
    const int lowest = lowest_target(&report->targets), arch = wanted_arch ? wanted_arch : lowest > 75 ? lowest : 75;
    const char *const real_arch = format("-arch=sm_%d", arch), *const link[] = {real_arch, "-lto", NULL};
    const char *const to_ptx[] = {format("-arch=compute_%d", arch), NULL}, *const to_lto[] = {real_arch, "-dlto",
                                                                                              "-rdc=true", NULL};
    const dynrtc_source source = {.name = "doctor.cu",
                                  .text = "__global__ void twice(float *x) { x[threadIdx.x] *= 2; }"};

    const dynrtc_result *ptx = dynrtc_compile(NULL, &source, to_ptx, DYNRTC_PTX), *lto = NULL, *cubin = NULL,
                        *fatbin = NULL;
    const bool compiled = note_trial(&libraries[NVRTC], "PTX", arch, ptx);
    if (libraries[NVJITLINK].path && libraries[NVRTC].version < DYNRTC_CUDA(11, 4)) {
        libraries[NVJITLINK].trial.detail = "this NVRTC makes no LTO code to link";
    } else if (compiled && libraries[NVJITLINK].path) {
        lto = dynrtc_compile(NULL, &source, to_lto, DYNRTC_LTOIR);
        cubin = lto->status == DYNRTC_SUCCESS ? dynrtc_link(NULL, &lto->code, 1, link, DYNRTC_CUBIN) : NULL;
        note_trial(&libraries[NVJITLINK], "cubin", arch, cubin ? cubin : lto);
    }
    if (compiled && libraries[NVFATBIN].path)
        note_trial(&libraries[NVFATBIN], "fatbin", arch, fatbin = dynrtc_pack(NULL, &ptx->code, 1, NULL));
    dynrtc_result_free(fatbin);
    dynrtc_result_free(cubin);
    dynrtc_result_free(lto);
    dynrtc_result_free(ptx);
}

static const char *joined(const char *list, const char *name)
{
    return list ? format("%s or %s", list, name) : name;
}

static const char *optional(const char *before, const char *text)
{
    return text ? format("%s%s", before, text) : "";
}

/* The doctor's kernel counts only where NVRTC does. */
static bool has_working_gpus(const struct report *report)
{
    for (size_t i = 0; report->libraries[NVRTC].required && i < report->gpus.count; i++)
        if (((const struct gpu_report *)report->gpus.items[i])->trial.state == TRIAL_FAILED)
            return false;
    return report->gpus.count > 0;
}

/* A program is judged by the libraries that it links; the machine alone, by those that it has. */
static void judge(struct report *report, const struct program *program)
{
    const bool compiles = report->libraries[NVRTC].required;
    const bool uses_driver = program ? program->libraries & DYNRTC_DRIVER : report->driver_path != NULL;
    const bool runs = !uses_driver || has_working_gpus(report);
    const char *failed = runs ? NULL : "the GPU", *may_fail = NULL;
    for (int i = 0; i < LIBRARIES; i++) {
        const struct library_report *each = &report->libraries[i];
        if (each->trial.state == TRIAL_PASSED || (each->path && i != NVRTC && !compiles))
            continue;
        if (each->required || (!program && each->trial.state == TRIAL_FAILED))
            failed = joined(failed, each->library->title);
        else if (program && (program->uncertain & each->library->id || (i == NVRTC && program->edition)))
            may_fail = joined(may_fail, each->library->title);
    }
    const char *caveat = report->driver_path ? report->caveat : "no kernel can run without a driver";
    report->status = failed ? NOT_WORKING : WORKING;
    if (failed)
        report->result = program && program->edition ? format("NOT working, if it uses %s", failed) : "NOT working";
    else
        report->result = format("working%s%s", optional(", unless it uses ", may_fail), optional("; but ", caveat));
    /* Its one file links NVRTC even if it uses only the driver, and that works. */
    if (program && program->uncertain && uses_driver && runs && !report->libraries[NVRTC].path)
        report->status = CANNOT_TELL;
}

void examine(const dynrtc_options *options, struct report *report)
{
    const struct program *given = report->program, *program = given && !given->unknown ? given : NULL;
    const unsigned used = program ? program->libraries & ~(program->uncertain & ~(unsigned)DYNRTC_NVRTC) : DYNRTC_NVRTC;
    report->driver = dynrtc_library_version(NULL, DYNRTC_DRIVER);
    report->driver_path = dynrtc_library_path(NULL, DYNRTC_DRIVER);
    report->driver_error = dynrtc_library_error(NULL, DYNRTC_DRIVER);
    list_drivers(report);
    /* As in most programs, the driver starts first, so that the GPUs take part in the choice. */
    if (report->driver_path && (!program || used & DYNRTC_DRIVER))
        list_gpus(report);
    for (size_t i = 0; i < LIBRARIES; i++) {
        load_library(&report->libraries[i], drtc_toolkit_library(i));
        report->libraries[i].required = (used | options->require) & drtc_toolkit_library(i)->id;
    }
    /* After the loads, so that it knows of files that fail only then. */
    const bool has_nvrtc = report->libraries[NVRTC].path != NULL;
    if (dynrtc_each_candidate(NULL, note_candidate, report) != DYNRTC_SUCCESS && has_nvrtc)
        drtc_push(&memory, &report->warnings,
                  format("The other files could not be listed. Run with DYNRTC_DEBUG=1 to see why."));
    report->include_dirs = dynrtc_include_dirs(NULL);
    if (has_nvrtc)
        report->targets = drtc_toolkit(NULL)->members[NVRTC].selected->facts.targets;

    find_warnings(report);
    if (!has_no_finder(program))
        advise_install(options, report);
    else if (options->path || options->min_version || options->max_version)
        drtc_push(&memory, &report->warnings,
                  format("This program has no search, so a path or a range does not apply."));
    if (has_nvrtc)
        run_trials(report, options->arch);
    for (size_t i = 0; has_nvrtc && i < report->gpus.count; i++)
        try_gpu(report, report->gpus.items[i]);
    judge(report, program);
    if (given && (given->unknown || !given->can_start)) {
        report->status = given->can_start ? CANNOT_TELL : NOT_WORKING;
        report->result =
            given->can_start ? format("unknown for this program: %s", given->unknown) : "NOT working: it cannot start";
    }
}
