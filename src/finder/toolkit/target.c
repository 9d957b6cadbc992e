/* dynrtc_target. */
#include "toolkit.h"

#include <dynrtc/compile.h>

int drtc_current_gpu(void)
{
    void *driver = drtc_use_driver() == DYNRTC_SUCCESS ? drtc_driver_handle() : NULL;
    const struct thread_state thread = save_thread_state();
    const int gpu = driver ? drtc_query_current_gpu(driver) : 0;
    restore_thread_state(thread);
    return gpu;
}

DYNRTC_API const char *dynrtc_target(dynrtc_toolkit *toolkit, int gpu)
{
    gpu = gpu ? gpu : drtc_current_gpu();
    if (!gpu || dynrtc_load(toolkit, DYNRTC_NVRTC) != DYNRTC_SUCCESS)
        return NULL;
    toolkit = drtc_toolkit(toolkit);
    if (drtc_use_driver() == DYNRTC_ERROR_OUT_OF_MEMORY)
        return NULL;
    const int driver = drtc_driver_release();
    char name[24];
    drtc_os_lock();
    const struct target target =
        drtc_choose_target(&toolkit->members[drtc_nvrtc()->index].selected->facts, gpu, driver);
    snprintf(name, sizeof name, "%s_%d", target.is_ptx ? "compute" : "sm", target.arch);
    const char *kept = drtc_keep(toolkit, target.arch ? name : NULL);
    const bool had_memory = drtc_kept_all(toolkit);
    drtc_os_unlock();
    return had_memory ? kept : NULL;
}
