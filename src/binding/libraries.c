/* The names of NVIDIA's libraries, and the bridges: functions that one release has under another name, or lacks. */
#include "libraries.h"

#include <string.h>

DRTC_BEGIN_VENDOR_CALLS

dynrtc_library drtc_library_of_function(const char *name)
{
    static const struct {
        char prefix[12];
        dynrtc_library library;
    } owners[] = {{"cu", DYNRTC_DRIVER},
                  {"nvrtc", DYNRTC_NVRTC},
                  {"nvJitLink", DYNRTC_NVJITLINK},
                  {"__nvJitLink", DYNRTC_NVJITLINK},
                  {"nvFatbin", DYNRTC_NVFATBIN}};
    for (size_t i = 0; name && i < DRTC_COUNT(owners); i++)
        if (strncmp(name, owners[i].prefix, strlen(owners[i].prefix)) == 0)
            return owners[i].library;
    return (dynrtc_library)0;
}

struct soname drtc_soname(dynrtc_library library, int major)
{
    struct soname name = {DRTC_BY_SYSTEM("libcuda.so.1", "nvcuda.dll")};
    const char *stem = library == DYNRTC_NVJITLINK  ? "nvJitLink"
                       : library == DYNRTC_NVFATBIN ? "nvfatbin"
                                                    : DRTC_BY_SYSTEM("nvrtc", "nvrtc64");
    if (library == DYNRTC_NVRTC && major == 11) /* from 11.2, all of CUDA 11 shares one name */
        name = (struct soname){DRTC_BY_SYSTEM("libnvrtc.so.11.2", "nvrtc64_112_0.dll")};
    else if (library != DYNRTC_DRIVER)
        snprintf(name.text, sizeof name.text, DRTC_BY_SYSTEM("lib%s.so.%d", "%s_%d0_0.dll"), stem, major);
    return name;
}

/* nvJitLink 12.0 to 12.2 lack nvJitLinkVersion. 3 is NVJITLINK_ERROR_INVALID_INPUT. */
#define DRTC_VERSION_BRIDGE(number)                                      \
    static int version_12_##number(unsigned *major, unsigned *minor)     \
    {                                                                    \
        return major && minor ? (*major = 12, *minor = (number), 0) : 3; \
    }
DRTC_VERSION_BRIDGE(0)
DRTC_VERSION_BRIDGE(1)
DRTC_VERSION_BRIDGE(2)
static int (*const version_bridges[])(unsigned *, unsigned *) = {version_12_0, version_12_1, version_12_2};

/* A function is the same under its plain name and under every suffix, such as __nvJitLinkCreate_12_4. A release
 * exports only the suffixes of its own major, and 12.0 to 12.2 have no plain names. */
static dynrtc_function resolve_nvjitlink(void *handle, int version, const char *name)
{
    char plain[96], suffixed[128];
    const int major = version / 1000, minor = version % 1000 / 10;
    const size_t length = *name == '_' ? strcspn(name += 2, "_") : strlen(name);
    if (length >= sizeof plain)
        return NULL;
    snprintf(plain, sizeof plain, "%.*s", (int)length, name);
    snprintf(suffixed, sizeof suffixed, "__%s_%d_%d", plain, major, minor);
    dynrtc_function function = find_export(handle, plain);
    if (!function && strcmp(plain, "nvJitLinkVersion") == 0 && major == 12 && minor < (int)DRTC_COUNT(version_bridges))
        function = (dynrtc_function)version_bridges[minor];
    return function ? function : find_export(handle, suffixed);
}

dynrtc_function drtc_resolve(void *handle, int version, const char *name)
{
    /* Each pair returns the same bytes. NVVM is the name up to 12.9, and LTOIR from 12.0. */
    static const char synonyms[][20] = {"nvrtcGetNVVM", "nvrtcGetLTOIR", "nvrtcGetNVVMSize", "nvrtcGetLTOIRSize"};
    if (drtc_library_of_function(name) == DYNRTC_NVJITLINK)
        return resolve_nvjitlink(handle, version, name);
    dynrtc_function function = find_export(handle, name);
    for (size_t i = 0; !function && i < DRTC_COUNT(synonyms); i++)
        if (strcmp(name, synonyms[i]) == 0)
            function = find_export(handle, synonyms[i ^ 1]);
    return function;
}

int drtc_query_version(dynrtc_library library, void *handle)
{
    int major = 0, minor = 0;
    const dynrtc_function query = find_export(handle, library == DYNRTC_DRIVER      ? "cuDriverGetVersion"
                                                      : library == DYNRTC_NVRTC     ? "nvrtcVersion"
                                                      : library == DYNRTC_NVJITLINK ? "nvJitLinkVersion"
                                                                                    : "nvFatbinVersion");
    if (query && library == DYNRTC_DRIVER)
        return ((int (*)(int *))query)(&major) == 0 && major > 0 ? major : 0;
    if (query)
        return ((int (*)(int *, int *))query)(&major, &minor) == 0 ? DYNRTC_CUDA(major, minor) : 0;
    /* The highest suffix tells the release of an nvJitLink that has no plain names. */
    for (minor = (int)DRTC_COUNT(version_bridges); library == DYNRTC_NVJITLINK && minor--;)
        if (!find_export(handle, "nvJitLinkCreate") &&
            resolve_nvjitlink(handle, DYNRTC_CUDA(12, minor), "nvJitLinkCreate"))
            return DYNRTC_CUDA(12, minor);
    return 0;
}

DRTC_END_VENDOR_CALLS
