/* dynrtc_target. */
#include "toolkit.h"

#include <dynrtc/compile.h>

int drtc_current_gpu(void)
{
    const struct binding *driver = dynrtc_driver_version() ? DRTC_ATOMIC_LOAD(drtc_driver_member()->loaded) : NULL;
    const struct host_state host = drtc_os_enter();
    const int gpu = driver ? drtc_ask_current_gpu(driver->handle) : 0;
    drtc_os_leave(host);
    return gpu;
}

DYNRTC_API const char *dynrtc_target(dynrtc_toolkit *toolkit, int gpu)
{
    gpu = gpu ? gpu : drtc_current_gpu();
    if (!gpu || dynrtc_load(toolkit, DYNRTC_NVRTC) != DYNRTC_SUCCESS)
        return NULL;
    toolkit = drtc_toolkit(toolkit);
    const int driver = drtc_driver_release();
    if (driver < 0)
        return NULL;
    char name[24];
    drtc_os_lock();
    const struct target target = drtc_choose_target(&toolkit->history.picks[drtc_nvrtc()->index]->facts, gpu, driver);
    snprintf(name, sizeof name, "%s_%d", target.is_ptx ? "compute" : "sm", target.arch);
    const char *kept = drtc_keep(toolkit, target.arch ? name : NULL);
    const bool had_memory = drtc_kept_all(toolkit);
    drtc_os_unlock();
    return had_memory ? kept : NULL;
}
