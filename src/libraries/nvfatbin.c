/* nvFatbin, the packer. Its file tells only its major: its description on Windows has a driver's number. */
#include "stubs.h"

#include "../generated/nvfatbin_functions.h"

#include <dynrtc/nvfatbin_table.h>

DRTC_BEGIN_VENDOR_CALLS

DRTC_DEFINE_LISTS(nvfatbin, DRTC_NVFATBIN_FUNCTIONS, DRTC_NVFATBIN_STATUSES);

static int ask_nvfatbin_release(void *handle)
{
    nvFatbinResult (*get)(unsigned *, unsigned *) =
        (nvFatbinResult(*)(unsigned *, unsigned *))drtc_os_symbol(handle, "nvFatbinVersion");
    unsigned major = 0, minor = 0;
    return get && get(&major, &minor) == NVFATBIN_SUCCESS ? (int)DYNRTC_CUDA(major, minor) : 0;
}

static int oldest_fitting_nvfatbin(int nvrtc_version)
{
    return DYNRTC_CUDA(nvrtc_version ? DRTC_MAJOR_OF(nvrtc_version) : 1, 0);
}

static const char *nvfatbin_soname(struct arena *arena, int major)
{
    return drtc_format(arena, DRTC_BY_SYSTEM("libnvfatbin.so.%d", "nvfatbin_%d0_0.dll"), major);
}

const struct library *drtc_nvfatbin(void)
{
    static const struct library library = {
        .title = "nvFatbin",
        .id = DYNRTC_NVFATBIN,
        .index = 2,
        .wheel = DRTC_NVFATBIN_WHEEL,
        .file_names = DRTC_BY_SYSTEM("libnvfatbin*.so|libnvfatbin*.so.#", "nvfatbin_*.dll"),
        .soname = nvfatbin_soname,
        .exports = "nvFatbin*",
        .functions = nvfatbin_functions,
        .statuses = nvfatbin_statuses,
        .error_string = "nvFatbinGetErrorString",
        .ask_release = ask_nvfatbin_release,
        .ask_error_string = ask_nvFatbinGetErrorString,
        .oldest_fitting = oldest_fitting_nvfatbin,
    };
    return &library;
}

DRTC_END_VENDOR_CALLS
