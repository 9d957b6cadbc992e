/* The names of NVIDIA's files, and the bridges: functions that one release has under another name, or lacks. */
#include "libraries.h"

#include "vendor.h"

#include <string.h>

DRTC_BEGIN_VENDOR_CALLS

struct soname drtc_soname(dynrtc_library library, int major)
{
    const char *stem = vendor_library(library)->stem;
    struct soname name;
    if (library == DYNRTC_DRIVER)
        snprintf(name.text, sizeof name.text, DRTC_BY_SYSTEM("lib%s.so.1", "%s.dll"), stem);
    else if (library == DYNRTC_NVRTC && major == 11) /* from 11.2, all of CUDA 11 shares one name */
        snprintf(name.text, sizeof name.text, DRTC_BY_SYSTEM("lib%s.so.11.2", "%s_112_0.dll"), stem);
    else
        snprintf(name.text, sizeof name.text, DRTC_BY_SYSTEM("lib%s.so.%d", "%s_%d0_0.dll"), stem, major);
    return name;
}

/* NVIDIA's header turns a call of nvJitLinkCreate into one of __nvJitLinkCreate_12_4, say. */
static const char *without_underscores(const char *name)
{
    return strncmp(name, "__nvJitLink", strlen("__nvJitLink")) == 0 ? name + 2 : name;
}

dynrtc_library drtc_library_of_function(const char *name)
{
    for (size_t i = 0; name && i < DRTC_COUNT(vendor_libraries); i++)
        if (strncmp(without_underscores(name), vendor_libraries[i].prefix, strlen(vendor_libraries[i].prefix)) == 0)
            return vendor_libraries[i].id;
    return (dynrtc_library)0;
}

/* nvJitLink 12.0 to 12.2 lack nvJitLinkVersion. 3 is NVJITLINK_ERROR_INVALID_INPUT. */
#define DRTC_VERSION_BRIDGE(number)                                  \
    static int version_12_##number(unsigned *major, unsigned *minor) \
    {                                                                \
        if (!major || !minor)                                        \
            return 3;                                                \
        *major = 12;                                                 \
        *minor = (number);                                           \
        return 0;                                                    \
    }
DRTC_VERSION_BRIDGE(0)
DRTC_VERSION_BRIDGE(1)
DRTC_VERSION_BRIDGE(2)
static int (*const version_bridges[])(unsigned *, unsigned *) = {version_12_0, version_12_1, version_12_2};

/* A function is the same under its plain name and under every suffix. A release exports only the suffixes of its own
 * major, and 12.0 to 12.2 have no plain names. */
static dynrtc_function resolve_nvjitlink(void *handle, int version, const char *name)
{
    char plain[96], suffixed[128];
    const int major = version / 1000, minor = version % 1000 / 10;
    const char *start = without_underscores(name);
    const size_t length = start == name ? strlen(name) : strcspn(start, "_");
    if (length >= sizeof plain)
        return NULL;
    snprintf(plain, sizeof plain, "%.*s", (int)length, start);
    snprintf(suffixed, sizeof suffixed, "__%s_%d_%d", plain, major, minor);
    dynrtc_function function = find_export(handle, plain);
    if (!function && strcmp(plain, "nvJitLinkVersion") == 0 && major == 12 && minor < (int)DRTC_COUNT(version_bridges))
        function = (dynrtc_function)version_bridges[minor];
    return function ? function : find_export(handle, suffixed);
}

dynrtc_function drtc_resolve(void *handle, int version, const char *name)
{
    /* Each pair returns the same bytes. NVVM is the name up to 12.9, and LTOIR from 12.0. */
    static const struct {
        char nvvm[17], ltoir[18];
    } pairs[] = {{"nvrtcGetNVVM", "nvrtcGetLTOIR"}, {"nvrtcGetNVVMSize", "nvrtcGetLTOIRSize"}};
    if (drtc_library_of_function(name) == DYNRTC_NVJITLINK)
        return resolve_nvjitlink(handle, version, name);
    /* With per-thread streams, cuda.h makes cuGetProcAddress an inline function of this name. */
    if (strcmp(name, "cuGetProcAddress_v2_ptsz") == 0)
        name = "cuGetProcAddress_v2";
    const dynrtc_function function = find_export(handle, name);
    for (size_t i = 0; !function && i < DRTC_COUNT(pairs); i++) {
        if (strcmp(name, pairs[i].nvvm) == 0)
            return find_export(handle, pairs[i].ltoir);
        if (strcmp(name, pairs[i].ltoir) == 0)
            return find_export(handle, pairs[i].nvvm);
    }
    return function;
}

int drtc_query_version(dynrtc_library library, void *handle)
{
    int major = 0, minor = 0;
    const dynrtc_function query = find_export(handle, vendor_library(library)->version_function);
    if (query && library == DYNRTC_DRIVER)
        return ((int (*)(int *))query)(&major) == 0 && major > 0 ? major : 0;
    if (query)
        return ((int (*)(int *, int *))query)(&major, &minor) == 0 ? DYNRTC_CUDA(major, minor) : 0;
    if (library != DYNRTC_NVJITLINK || find_export(handle, "nvJitLinkCreate"))
        return 0;
    /* The highest suffix tells the release of an nvJitLink that has no plain names. */
    for (minor = (int)DRTC_COUNT(version_bridges) - 1; minor >= 0; minor--)
        if (resolve_nvjitlink(handle, DYNRTC_CUDA(12, minor), "nvJitLinkCreate"))
            return DYNRTC_CUDA(12, minor);
    return 0;
}

DRTC_END_VENDOR_CALLS
