/* The table of the libraries. */
#include "library.h"

#include "../../base/dlopen_note.h"
#include "../../base/parse.h"
#include "../../generated/releases.h"
#include "../../platform/path.h"

/* It lies here, since every program links this file. */
/* clang-format off */
DRTC_DLOPEN_NOTE(toolkit_note, "["
    DRTC_NOTE_ENTRY("nvrtc", "Compile CUDA at run time", DRTC_NVRTC_SONAMES) ","
    DRTC_NOTE_ENTRY("nvjitlink", "Link CUDA at run time", DRTC_NVJITLINK_SONAMES) ","
    DRTC_NOTE_ENTRY("nvfatbin", "Pack CUDA fatbins at run time", DRTC_NVFATBIN_SONAMES) "]")
/* clang-format on */

/* It refuses input that is newer by even a minor, and nothing links the LTO-IR of CUDA 11. */
static int oldest_fitting_nvjitlink(int nvrtc_version)
{
    return nvrtc_version >= DYNRTC_CUDA(12, 0) ? nvrtc_version : 0;
}

static int oldest_fitting_nvfatbin(int nvrtc_version)
{
    return DYNRTC_CUDA(nvrtc_version ? DRTC_MAJOR_OF(nvrtc_version) : 1, 0);
}

static const struct library all_libraries[] = {
    {.title = "NVRTC",
     .id = DYNRTC_NVRTC,
     .index = 0,
     .wheel = DRTC_NVRTC_WHEEL,
     .file_names = DRTC_BY_SYSTEM("libnvrtc*.so|libnvrtc*.so.#", "nvrtc64_*.dll"), /* bundles add a hash */
     .exports = "nvrtc*",
     .release_import = "__nvrtc_builtins__", /* weak references, on Linux from 11.1 */
     .release_in_description = true},
    {.title = "nvJitLink",
     .id = DYNRTC_NVJITLINK,
     .index = 1,
     .wheel = DRTC_NVJITLINK_WHEEL,
     .file_names = DRTC_BY_SYSTEM("libnvJitLink*.so|libnvJitLink*.so.#", "nvJitLink_*.dll"),
     .exports = "nvJitLink*|__nvJitLink*_#_#",
     .release_export = "__nvJitLinkCreate_", /* one for each minor up to its own */
     .oldest_fitting = oldest_fitting_nvjitlink,
     .has_targets = true},
    {.title = "nvFatbin", /* its file tells only its major: its description on Windows has a driver's number */
     .id = DYNRTC_NVFATBIN,
     .index = 2,
     .wheel = DRTC_NVFATBIN_WHEEL,
     .file_names = DRTC_BY_SYSTEM("libnvfatbin*.so|libnvfatbin*.so.#", "nvfatbin_*.dll"),
     .exports = "nvFatbin*",
     .oldest_fitting = oldest_fitting_nvfatbin},
    {.title = "the CUDA driver",
     .id = DYNRTC_DRIVER,
     .index = 3,
     .file_names = DRTC_BY_SYSTEM("libcuda.so.1", "nvcuda.dll"),
     .exports = "cuDriverGetVersion",
     .has_no_dependencies = true /* a mock may have none, so only a call tells it from the stub */},
    {.title = "NVRTC's builtins", /* a library of data, which NVRTC opens by bare name at its first compile */
     .index = 4,
     .file_names = DRTC_BY_SYSTEM("libnvrtc-builtins*", "nvrtc-builtins*.dll"),
     .exports = "getArchBuiltins*",
     .target_export = "_getArchBuiltins", /* one for each target, on Linux from 11.7 */
     .has_no_dependencies = true},
};

const struct library *drtc_nvrtc(void)
{
    return &all_libraries[0];
}

const struct library *drtc_driver(void)
{
    return &all_libraries[3];
}

const struct library *drtc_builtins(void)
{
    return &all_libraries[4];
}

const struct library *drtc_toolkit_library(size_t index)
{
    return index < DRTC_TOOLKIT_LIBRARIES ? &all_libraries[index] : NULL;
}

const struct library *drtc_library_by_id(dynrtc_library id)
{
    for (size_t i = 0; i < DRTC_PUBLIC_LIBRARIES; i++)
        if (all_libraries[i].id == id)
            return &all_libraries[i];
    return NULL;
}

const struct library *drtc_library_by_file(const char *path)
{
    /* Backwards, since the name of the builtins matches NVRTC's pattern too. */
    for (size_t i = DRTC_COUNT(all_libraries); i--;)
        if (drtc_is_named(path, all_libraries[i].file_names))
            return &all_libraries[i];
    return NULL;
}

const struct library *drtc_library_by_export(const char *symbol)
{
    for (size_t i = 0; i < DRTC_COUNT(all_libraries); i++)
        if (drtc_match(all_libraries[i].exports, symbol, false))
            return &all_libraries[i];
    return NULL;
}
