/* The CUDA driver. */
#include "library.h"

/* It answers without cuInit, which would cost much and leave a forked child without CUDA. */
static int ask_driver_release(void *handle)
{
    int (*get)(int *) = (int (*)(int *))drtc_os_symbol(handle, "cuDriverGetVersion");
    int version = 0;
    return get && get(&version) == 0 && version > 0 ? version : 0;
}

const struct library *drtc_driver(void)
{
    static const struct library library = {
        .title = "the CUDA driver",
        .file_names = DRTC_BY_SYSTEM("libcuda.so.1", "nvcuda.dll"),
        .exports = "cuDriverGetVersion",
        .ask_release = ask_driver_release,
    };
    return &library;
}
