/* What dynrtc_compile_for and dynrtc_link_for share: from a GPU to an -arch option. */
#include "job.h"

/* Returns false if memory ran out. Otherwise the driver is loaded, or is known to be missing. */
static bool settle_driver(struct job *job)
{
    return drtc_use_driver() != DYNRTC_ERROR_OUT_OF_MEMORY ||
           drtc_fail(job, DYNRTC_ERROR_OUT_OF_MEMORY, "out of memory");
}

static bool find_current_gpu(struct job *job, int *gpu)
{
    if (!settle_driver(job))
        return false;
    if (drtc_use_driver() != DYNRTC_SUCCESS)
        return drtc_fail(job, DYNRTC_ERROR_LIBRARY_NOT_FOUND, dynrtc_library_error(NULL, DYNRTC_DRIVER));
    const int current = drtc_current_gpu();
    *gpu |= current;
    return current ||
           drtc_refuse(job,
                       drtc_has_gpu()
                           ? "the gpu is 0, but this thread has no current context; make one, or name the GPU, as 90"
                           : "the NVIDIA driver reports no usable GPU; dynrtc-doctor can tell why");
}

bool drtc_check_gpu(struct job *job, const char *const *options, int *gpu)
{
    const char *function = job->library == drtc_nvrtc() ? "dynrtc_compile" : "dynrtc_link";
    const int arch = *gpu & ~DYNRTC_GPU_SPECIFIC;
    if (drtc_arch_option(options))
        return drtc_refuse(
            job,
            drtc_format(
                &job->arena,
                "%s_for chooses -arch itself; leave it out, or call %s. For sm_90a, pass 90 | DYNRTC_GPU_SPECIFIC.",
                function, function));
    if (arch && (arch < 10 || !is_arch(arch)))
        return drtc_refuse(job, "the gpu must be a compute capability such as 90, or 0");
    if (!arch && !find_current_gpu(job, gpu))
        return false;
    job->call.gpu = *gpu & ~DYNRTC_GPU_SPECIFIC;
    job->call.chooses_target = true;
    return settle_driver(job) && drtc_check_library(job);
}

struct list drtc_with_target(struct job *job, const char *const *options, int gpu, bool *is_ptx)
{
    struct list all = {0};
    const struct target_name target = drtc_target_name(job->toolkit, job->library, gpu, *is_ptx);
    if (!*target.text) {
        const char *why =
            drtc_explain_target(&job->arena, job->toolkit, job->library, gpu & ~DYNRTC_GPU_SPECIFIC, 0, true);
        drtc_fail(job, why ? DYNRTC_ERROR_LIBRARY_NOT_FOUND : DYNRTC_ERROR_OUT_OF_MEMORY, why ? why : "out of memory");
    }
    *is_ptx = target.is_ptx;
    for (; options && *options; options++)
        drtc_push(&job->arena, &all, drtc_copy(&job->arena, *options));
    drtc_push(&job->arena, &all, drtc_format(&job->arena, "-arch=%s", target.text));
    return all;
}

const char *const *drtc_end_options(struct job *job, struct list *options)
{
    drtc_push(&job->arena, options, NULL);
    const char **strings = drtc_alloc(&job->arena, options->count * sizeof *strings);
    for (size_t i = 0; strings && i < options->count; i++)
        strings[i] = options->items[i];
    return job->result.status == DYNRTC_SUCCESS ? strings : NULL;
}
