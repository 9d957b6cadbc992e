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
    struct targets gpus = {0};
    const int found = drtc_gpu_at_hand(&gpus);
    *gpu |= found;
    if (found || !gpus.known)
        return found || drtc_refuse(job, "the NVIDIA driver reports no usable GPU");
    return drtc_refuse(job,
                       drtc_format(&job->arena,
                                   "the gpu is 0, this thread has no current context, and the GPUs differ: %s. Make "
                                   "a context current, or name one of them, as %d.",
                                   drtc_targets_text(&job->arena, &gpus), lowest_target(&gpus)));
}

bool drtc_check_gpu(struct job *job, const char *const *options, int *gpu)
{
    const char *function = job->library == drtc_nvrtc() ? "dynrtc_compile" : "dynrtc_link";
    const int arch = *gpu & ~DYNRTC_GPU_SPECIFIC;
    if (drtc_option_value(&job->arena, options, DRTC_ARCH_OPTION))
        return drtc_refuse(
            job,
            drtc_format(
                &job->arena,
                "%s_for chooses -arch itself; leave it out, or call %s. For sm_90a, pass 90 | DYNRTC_GPU_SPECIFIC.",
                function, function));
    if (!is_gpu(arch) && arch % 10 == 0 && is_gpu(arch / 10))
        return drtc_refuse(
            job, drtc_format(&job->arena, "the gpu is %d, as __CUDA_ARCH__ spells it; write %d", arch, arch / 10));
    if (arch && !is_gpu(arch))
        return drtc_refuse(job, "the gpu must be a compute capability such as 90, or 0");
    if (!arch && !find_current_gpu(job, gpu))
        return false;
    job->call.gpu = *gpu & ~DYNRTC_GPU_SPECIFIC;
    job->call.chooses_target = job->call.avoids_ptx = true;
    return settle_driver(job);
}

bool drtc_add_target(struct job *job, struct list *options, int gpu, bool can_make_ptx)
{
    const struct target_name target = drtc_target_name(job->toolkit, job->library, gpu, can_make_ptx);
    if (!*target.text) {
        const char *why =
            drtc_explain_target(&job->arena, job->toolkit, job->library, gpu & ~DYNRTC_GPU_SPECIFIC, 0, true);
        drtc_fail(job, why ? DYNRTC_ERROR_LIBRARY_NOT_FOUND : DYNRTC_ERROR_OUT_OF_MEMORY, why ? why : "out of memory");
    }
    drtc_push(&job->arena, options, drtc_format(&job->arena, "-arch=%s", target.text));
    return target.is_ptx;
}
