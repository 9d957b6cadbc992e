/* Finds a function in a loaded library, also where another release has it under another name. */
#include "bind.h"

#include "../base/parse.h"

#include <string.h>

/* Each pair returns the same bytes. NVVM is the name up to 12.9, and LTOIR from 12.0. */
static const char renamed[][2][20] = {{"nvrtcGetNVVM", "nvrtcGetLTOIR"}, {"nvrtcGetNVVMSize", "nvrtcGetLTOIRSize"}};

/* nvJitLink 12.0 to 12.2 lack nvJitLinkVersion. */
#define VERSION_BRIDGE(number)                                                   \
    static nvJitLinkResult version_12_##number(unsigned *major, unsigned *minor) \
    {                                                                            \
        if (!major || !minor)                                                    \
            return NVJITLINK_ERROR_INVALID_INPUT;                                \
        *major = 12;                                                             \
        *minor = number;                                                         \
        return NVJITLINK_SUCCESS;                                                \
    }
VERSION_BRIDGE(0)
VERSION_BRIDGE(1)
VERSION_BRIDGE(2)

enum kind drtc_kind_of_symbol(const char *name)
{
    if (drtc_after(name, "nvJitLink") || drtc_match("__nvJitLink*_#_#", name, false))
        return KIND_NVJITLINK;
    return drtc_after(name, "nvrtc") ? KIND_NVRTC : drtc_after(name, "nvFatbin") ? KIND_NVFATBIN : KIND_NONE;
}

/* All of a function's suffixes share one body. 12.0 to 12.2 have no plain names, and no major has another's suffixes.
 */
static dynrtc_function resolve_nvjitlink(const struct binding *binding, const char *name)
{
    char plain[96], suffixed[128];
    const char *stem = drtc_after(name, "__");
    if (strlen(name) >= sizeof plain)
        return NULL;
    snprintf(plain, sizeof plain, "%.*s", (int)(stem ? strcspn(stem, "_") : strlen(name)), stem ? stem : name);
    snprintf(suffixed, sizeof suffixed, "__%s_%d_%d", plain, MAJOR_OF(binding->version), MINOR_OF(binding->version));
    dynrtc_function function = drtc_os_symbol(binding->library, plain);
    if (!function)
        function = drtc_os_symbol(binding->library, suffixed);
    if (function || strcmp(plain, "nvJitLinkVersion") != 0)
        return function;
    switch (binding->version) {
    case DYNRTC_CUDA(12, 0):
        return (dynrtc_function)version_12_0;
    case DYNRTC_CUDA(12, 1):
        return (dynrtc_function)version_12_1;
    case DYNRTC_CUDA(12, 2):
        return (dynrtc_function)version_12_2;
    default:
        return NULL;
    }
}

dynrtc_function drtc_resolve(const struct binding *binding, const char *name)
{
    if (drtc_kind_of_symbol(name) == KIND_NVJITLINK)
        return resolve_nvjitlink(binding, name);
    const dynrtc_function function = drtc_os_symbol(binding->library, name);
    for (size_t i = 0; !function && i < COUNT(renamed); i++)
        for (size_t side = 0; side < 2; side++)
            if (strcmp(name, renamed[i][side]) == 0)
                return drtc_os_symbol(binding->library, renamed[i][1 - side]);
    return function;
}
