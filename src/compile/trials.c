/* Gives nvJitLink one input that only it can read in a trial link, and reads what it makes or logs. Up to 12.8 it
 * prints a symbol that has no definition, and a cubin that it rejects can block other threads' links. So a trial
 * completes as few links as it can, and a cubin that is compressed as CUDA 12 does by default gets none. */
#include "link.h"

/* End it with end_trial. */
static bool run_trial(struct job *job, struct job *trial, dynrtc_code code, const char *arch, const char *option,
                      const char *other, dynrtc_format format)
{
    drtc_open_job(trial, job->toolkit, DYNRTC_NVJITLINK);
    const char *const options[] = {drtc_format(&job->arena, "-arch=sm_%s", arch ? arch : ""), option, other, NULL};
    return !job->arena.out_of_memory && drtc_run_linker(trial, &code, 1, options, format);
}

static void end_trial(struct job *job, struct job *trial)
{
    job->arena.out_of_memory |= trial->arena.out_of_memory;
    dynrtc_result_free(drtc_close_job(trial));
}

static const char *from_release(struct job *job, int release, const char *option)
{
    return dynrtc_library_version(job->toolkit, DYNRTC_NVJITLINK) >= release ? option : NULL;
}

struct symbols drtc_read_lto(struct job *job, dynrtc_code code, const char *arch)
{
    struct job trial;
    const bool is_linked = run_trial(job, &trial, code, arch, "-lto", "-ptx", DYNRTC_PTX);
    const struct symbols symbols = is_linked ? drtc_symbols(&job->arena, trial.result.code) : (struct symbols){0};
    end_trial(job, &trial);
    return symbols;
}

/* nvJitLink assembles PTX as it is added, unless its own cache has it. */
static struct symbols read_ptx(struct job *job, dynrtc_code code, const char *arch)
{
    struct job trial;
    run_trial(job, &trial, code, arch, "-Xptxas=-v", from_release(job, DYNRTC_CUDA(12, 5), "-no-cache"), 0);
    const struct symbols symbols = drtc_kernels_in_log(&job->arena, trial.log.data, "entry function '");
    end_trial(job, &trial);
    return symbols;
}

static struct trial read_cubin(struct job *job, const struct fatbin_entry *entry)
{
    struct job trial;
    const char *verbose = from_release(job, DYNRTC_CUDA(12, 9), "-verbose"); /* older ones print that too */
    struct trial read = {.is_hidden = false};
    if (run_trial(job, &trial, entry->alone, entry->code.arch, verbose, NULL, DYNRTC_CUBIN))
        read.symbols = drtc_symbols(&job->arena, trial.result.code);
    else if (verbose)
        read.symbols = drtc_kernels_in_log(&job->arena, trial.log.data, "Function properties for '");
    else
        read.is_hidden = trial.log.data && strstr(trial.log.data, "nvJitLinkComplete");
    end_trial(job, &trial);
    return read;
}

struct trial drtc_read_entry(struct job *job, const struct fatbin_entry *entry, int arch)
{
    if (entry->code.format == DYNRTC_CUBIN) {
        const dynrtc_code cubin = drtc_plain_code(&job->arena, entry);
        return cubin.size ? (struct trial){.symbols = drtc_symbols(&job->arena, cubin)} : read_cubin(job, entry);
    }
    /* nvJitLink may have dropped an older GPU, but still reads its code for a newer one. */
    const bool keeps_arch = entry->arch >= arch || strpbrk(entry->code.arch, "af");
    const char *target = keeps_arch ? entry->code.arch : drtc_format(&job->arena, "%d", arch);
    return (struct trial){.symbols =
                              (entry->code.format == DYNRTC_PTX ? read_ptx : drtc_read_lto)(job, entry->alone, target)};
}

bool drtc_is_executable_entry(struct job *job, const struct fatbin_entry *entry)
{
    const dynrtc_code code = entry->code.format == DYNRTC_CUBIN ? drtc_plain_code(&job->arena, entry) : entry->code;
    if (code.size)
        return drtc_is_executable(code);
    /* Without its kernels it needs no other input. Even an empty module brings that section along. */
    struct job trial;
    const bool is_dropped =
        run_trial(job, &trial, entry->alone, entry->code.arch, "-kernels-used=dynrtc_none", NULL, DYNRTC_CUBIN) &&
        !drtc_symbols(&job->arena, trial.result.code).has_any && !drtc_find_text(trial.result.code, ".debug_frame");
    end_trial(job, &trial);
    return is_dropped;
}
