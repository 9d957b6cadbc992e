/* What the finder asks of a loaded driver. */
#include "library.h"

DRTC_BEGIN_VENDOR_CALLS

/* The stub returns CUDA_ERROR_STUB_LIBRARY from every function. Old ones return -1. */
bool drtc_is_stub_driver(void *handle)
{
    int (*get)(int *) = (int (*)(int *))find_export(handle, "cuDriverGetVersion");
    const int status = get ? get(&(int){0}) : 0;
    return status == 34 || status == -1;
}

bool drtc_init_driver(void *handle)
{
    int (*init)(unsigned) = (int (*)(unsigned))find_export(handle, "cuInit");
    int (*get_count)(int *) = (int (*)(int *))find_export(handle, "cuDeviceGetCount");
    int count = 0;
    return init && init(0) == 0 && get_count && get_count(&count) == 0 && count > 0;
}

/* 0 if it does not say. */
static int query_arch(void *handle, int device)
{
    enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };
    int (*get)(int *, int, int) = (int (*)(int *, int, int))find_export(handle, "cuDeviceGetAttribute");
    int major = 0, minor = 0;
    return get && get(&major, CAPABILITY_MAJOR, device) == 0 && get(&minor, CAPABILITY_MINOR, device) == 0
               ? 10 * major + minor
               : 0;
}

bool drtc_query_gpus(void *handle, struct targets *gpus)
{
    int (*get_count)(int *) = (int (*)(int *))find_export(handle, "cuDeviceGetCount");
    int (*get_device)(int *, int) = (int (*)(int *, int))find_export(handle, "cuDeviceGet");
    int count = 0;
    /* Before cuInit this fails at once, and starts nothing. */
    if (!get_count || get_count(&count) != 0)
        return false;
    for (int i = 0, device = 0; get_device && i < count; i++)
        if (get_device(&device, i) == 0)
            add_target(gpus, query_arch(handle, device));
    return true;
}

int drtc_query_current_gpu(void *handle)
{
    int (*get_device)(int *) = (int (*)(int *))find_export(handle, "cuCtxGetDevice");
    int device = 0;
    return get_device && get_device(&device) == 0 ? query_arch(handle, device) : 0;
}

DRTC_END_VENDOR_CALLS
