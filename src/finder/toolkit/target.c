/* dynrtc_target, and what the helpers need to know of the GPU. */
#include "toolkit.h"

#include <dynrtc/compile.h>

int drtc_gpu_at_hand(struct targets *gpus)
{
    void *driver = drtc_use_driver() == DYNRTC_SUCCESS ? drtc_driver_handle() : NULL;
    const struct thread_state thread = save_thread_state();
    int gpu = driver ? drtc_query_current_gpu(driver) : 0;
    if (driver && !gpu && drtc_init_driver(driver) && drtc_query_gpus(driver, gpus)) {
        struct targets lowest = {0};
        add_target(&lowest, lowest_target(gpus));
        gpu = has_all_targets(&lowest, gpus) ? lowest_target(gpus) : 0;
    }
    restore_thread_state(thread);
    return gpu;
}

struct target_name drtc_target_name(dynrtc_toolkit *toolkit, const struct library *library, int gpu, bool can_make_ptx)
{
    struct target_name name = {"", false};
    const int arch = gpu & ~DYNRTC_GPU_SPECIFIC;
    const struct record *selected = selected_file(toolkit, library);
    if (!selected || drtc_use_driver() == DYNRTC_ERROR_OUT_OF_MEMORY)
        return name;
    const struct facts *facts = &selected->facts;
    const struct target target = drtc_choose_target(facts, arch, drtc_driver_release(), can_make_ptx);
    const int first_specific = gpu & DYNRTC_GPU_SPECIFIC ? drtc_first_release_with_suffix(arch, 'a') : 0;
    const bool is_specific = first_specific && facts->version >= first_specific && target.arch == arch;
    name.is_ptx = target.is_ptx;
    /* nvJitLink takes only sm_, and makes PTX under -ptx. */
    if (target.arch)
        snprintf(name.text, sizeof name.text, "%s_%d%s", target.is_ptx && library == drtc_nvrtc() ? "compute" : "sm",
                 target.arch, is_specific ? "a" : "");
    return name;
}

DYNRTC_API const char *dynrtc_target(dynrtc_toolkit *toolkit, int gpu)
{
    if (!(gpu & ~DYNRTC_GPU_SPECIFIC))
        gpu |= drtc_gpu_at_hand(&(struct targets){0});
    const struct first_call call = {.gpu = gpu & ~DYNRTC_GPU_SPECIFIC};
    if (!is_gpu(call.gpu) || drtc_load_for(toolkit, DYNRTC_NVRTC, call) != DYNRTC_SUCCESS)
        return NULL;
    const struct target_name name = drtc_target_name(toolkit, drtc_nvrtc(), gpu, true);
    toolkit = drtc_toolkit(toolkit);
    drtc_os_lock();
    const char *kept = drtc_keep(toolkit, *name.text ? name.text : NULL);
    const bool had_memory = drtc_kept_all(toolkit);
    drtc_os_unlock();
    return had_memory ? kept : NULL;
}
