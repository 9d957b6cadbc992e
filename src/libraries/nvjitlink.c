/* nvJitLink, the linker. */
#include "stubs.h"

#include "../base/parse.h"
#include "../generated/nvjitlink_functions.h"

#include <dynrtc/nvjitlink_table.h>

DRTC_BEGIN_VENDOR_CALLS

/* NOLINTNEXTLINE(readability-non-const-parameter): the signatures are NVIDIA's */
DRTC_DEFINE_LISTS(nvjitlink, DRTC_NVJITLINK_FUNCTIONS, DRTC_NVJITLINK_STATUSES);

typedef nvJitLinkResult (*linker_version_function)(unsigned *major, unsigned *minor);

/* 12.0 to 12.2 lack nvJitLinkVersion. */
#define DRTC_VERSION_BRIDGE(number)                                              \
    static nvJitLinkResult version_12_##number(unsigned *major, unsigned *minor) \
    {                                                                            \
        if (!major || !minor)                                                    \
            return NVJITLINK_ERROR_INVALID_INPUT;                                \
        *major = 12;                                                             \
        *minor = number;                                                         \
        return NVJITLINK_SUCCESS;                                                \
    }
DRTC_VERSION_BRIDGE(0)
DRTC_VERSION_BRIDGE(1)
DRTC_VERSION_BRIDGE(2)
static const linker_version_function version_bridges[] = {version_12_0, version_12_1, version_12_2};

/* A function is the same under its plain name and under every suffix, such as __nvJitLinkCreate_12_4. A release
 * exports only the suffixes of its own major, and 12.0 to 12.2 have no plain names. */
static dynrtc_function resolve_nvjitlink(void *handle, int version, const char *name)
{
    char plain[96], suffixed[128];
    const char *stem = drtc_after(name, "__");
    const int major = DRTC_MAJOR_OF(version), minor = DRTC_MINOR_OF(version);
    if (strlen(name) >= sizeof plain)
        return NULL;
    snprintf(plain, sizeof plain, "%.*s", (int)(stem ? strcspn(stem, "_") : strlen(name)), stem ? stem : name);
    snprintf(suffixed, sizeof suffixed, "__%s_%d_%d", plain, major, minor);
    dynrtc_function function = drtc_os_symbol(handle, plain);
    if (!function)
        function = drtc_os_symbol(handle, suffixed);
    if (!function && strcmp(plain, "nvJitLinkVersion") == 0 && major == 12 && minor < (int)DRTC_COUNT(version_bridges))
        function = (dynrtc_function)version_bridges[minor];
    return function;
}

static int ask_nvjitlink_release(void *handle)
{
    const linker_version_function get = (linker_version_function)drtc_os_symbol(handle, "nvJitLinkVersion");
    unsigned major = 0, minor = 0;
    for (int each = (int)DRTC_COUNT(version_bridges); !get && each--;)
        if (resolve_nvjitlink(handle, DYNRTC_CUDA(12, each), "nvJitLinkCreate") &&
            !drtc_os_symbol(handle, "nvJitLinkCreate"))
            return DYNRTC_CUDA(12, each);
    return get && get(&major, &minor) == NVJITLINK_SUCCESS ? (int)DYNRTC_CUDA(major, minor) : 0;
}

/* It refuses input that is newer by even a minor, and nothing links the LTO-IR of CUDA 11. */
static int oldest_fitting_nvjitlink(int nvrtc_version)
{
    return nvrtc_version >= DYNRTC_CUDA(12, 0) ? nvrtc_version : 0;
}

static const char *nvjitlink_soname(struct arena *arena, int major)
{
    return drtc_format(arena, DRTC_BY_SYSTEM("libnvJitLink.so.%d", "nvJitLink_%d0_0.dll"), major);
}

const struct library *drtc_nvjitlink(void)
{
    static const struct library library = {
        .title = "nvJitLink",
        .id = DYNRTC_NVJITLINK,
        .index = 1,
        .wheel = DRTC_NVJITLINK_WHEEL,
        .file_names = DRTC_BY_SYSTEM("libnvJitLink*.so|libnvJitLink*.so.#", "nvJitLink_*.dll"),
        .soname = nvjitlink_soname,
        .exports = "nvJitLink*|__nvJitLink*_#_#",
        .release_export = "__nvJitLinkCreate_", /* one for each minor up to its own */
        .functions = nvjitlink_functions,
        .statuses = nvjitlink_statuses,
        .resolve = resolve_nvjitlink,
        .ask_release = ask_nvjitlink_release,
        .oldest_fitting = oldest_fitting_nvjitlink,
        .has_targets = true,
    };
    return &library;
}

DRTC_END_VENDOR_CALLS
