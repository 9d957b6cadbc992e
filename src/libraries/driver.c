/* The CUDA driver. */
#include "library.h"

DRTC_BEGIN_VENDOR_CALLS

/* It answers without cuInit, which would cost much and leave a forked child without CUDA. */
static int ask_driver_release(void *handle)
{
    int (*get)(int *) = (int (*)(int *))drtc_os_symbol(handle, "cuDriverGetVersion");
    int version = 0;
    return get && get(&version) == 0 && version > 0 ? version : 0;
}

bool drtc_ask_gpus(void *handle, struct targets *gpus)
{
    enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };
    int (*get_count)(int *) = (int (*)(int *))drtc_os_symbol(handle, "cuDeviceGetCount");
    int (*get_device)(int *, int) = (int (*)(int *, int))drtc_os_symbol(handle, "cuDeviceGet");
    int (*get)(int *, int, int) = (int (*)(int *, int, int))drtc_os_symbol(handle, "cuDeviceGetAttribute");
    int count = 0;
    /* Before cuInit this fails at once, and starts nothing. */
    if (!get_count || get_count(&count) != 0)
        return false;
    for (int i = 0; get && i < count; i++) {
        int device = i, major = 0, minor = 0;
        if ((!get_device || get_device(&device, i) == 0) && get(&major, CAPABILITY_MAJOR, device) == 0 &&
            get(&minor, CAPABILITY_MINOR, device) == 0)
            add_target(gpus, 10 * major + minor);
    }
    return true;
}

const struct library *drtc_driver(void)
{
    static const struct library library = {
        .title = "the CUDA driver",
        .id = DYNRTC_DRIVER,
        .file_names = DRTC_BY_SYSTEM("libcuda.so.1", "nvcuda.dll"),
        .exports = "cuDriverGetVersion",
        .function_names = "cu*",
        .ask_release = ask_driver_release,
    };
    return &library;
}

DRTC_END_VENDOR_CALLS
