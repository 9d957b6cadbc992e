/* NVRTC, the compiler. */
#include "stubs.h"

#include "../base/parse.h"
#include "../generated/nvrtc_functions.h"

#include <dynrtc/nvrtc_table.h>

DRTC_BEGIN_VENDOR_CALLS

/* NOLINTNEXTLINE(readability-non-const-parameter): the signatures are NVIDIA's */
DRTC_DEFINE_LISTS(nvrtc, DRTC_NVRTC_FUNCTIONS, DRTC_NVRTC_STATUSES);

static dynrtc_function resolve_nvrtc(void *handle, int version, const char *name)
{
    /* Each pair returns the same bytes. NVVM is the name up to 12.9, and LTOIR from 12.0. */
    static const char *const bridges[][2] = {{"nvrtcGetNVVM", "nvrtcGetLTOIR"},
                                             {"nvrtcGetNVVMSize", "nvrtcGetLTOIRSize"}};
    const dynrtc_function function = drtc_os_symbol(handle, name);
    (void)version;
    for (size_t i = 0; !function && i < DRTC_COUNT(bridges); i++)
        for (size_t side = 0; side < 2; side++)
            if (strcmp(name, bridges[i][side]) == 0)
                return drtc_os_symbol(handle, bridges[i][1 - side]);
    return function;
}

static int ask_nvrtc_release(void *handle)
{
    nvrtcResult (*get)(int *, int *) = (nvrtcResult(*)(int *, int *))drtc_os_symbol(handle, "nvrtcVersion");
    int major = 0, minor = 0;
    return get && get(&major, &minor) == NVRTC_SUCCESS ? DYNRTC_CUDA(major, minor) : 0;
}

static void ask_nvrtc_targets(struct arena *arena, void *handle, struct targets *targets)
{
    nvrtcResult (*get_count)(int *) = (nvrtcResult(*)(int *))drtc_os_symbol(handle, "nvrtcGetNumSupportedArchs");
    nvrtcResult (*get)(int *) = (nvrtcResult(*)(int *))drtc_os_symbol(handle, "nvrtcGetSupportedArchs");
    int count = 0;
    if (!get_count || !get || get_count(&count) != NVRTC_SUCCESS || count <= 0)
        return;
    int *archs = drtc_alloc(arena, (size_t)count * sizeof *archs);
    if (archs && get(archs) == NVRTC_SUCCESS)
        for (int i = 0; i < count; i++)
            add_target(targets, archs[i]);
}

/* It takes a file lock, and notes its release last, so it also finishes what another process has left half done. */
const char *drtc_unpack_headers(struct arena *arena, void *handle, const char *folder)
{
    nvrtcResult (*install)(const char *, unsigned, const char **) =
        (nvrtcResult(*)(const char *, unsigned, const char **))drtc_os_symbol(handle, "nvrtcInstallBundledHeaders");
    const char *log = NULL;
    if (install && install(folder, NVRTC_INSTALL_HEADERS_SKIP_IF_EXISTS, &log) == NVRTC_SUCCESS)
        return NULL;
    return log ? drtc_copy_part(arena, log, strcspn(log, "\n")) : "this NVRTC has none";
}

enum header_family drtc_family_of_header(const char *name)
{
    if (drtc_match("cuda/*|cub/*|thrust/*|nv/*", name, false))
        return HEADERS_CCCL;
    if (drtc_match("crt/*", name, false))
        return HEADERS_CRT;
    const char *const cuda = "cuda*.h|cuComplex.h|cooperative_groups*|mma.h|vector_*.h|device_*.h|math_constants.h";
    return drtc_match(cuda, name, false) ? HEADERS_CUDA : HEADERS_NONE;
}

static const char *nvrtc_soname(struct arena *arena, int major)
{
    /* From 11.2, all of CUDA 11 shares one name. */
    return major == 11 ? DRTC_BY_SYSTEM("libnvrtc.so.11.2", "nvrtc64_112_0.dll")
                       : drtc_format(arena, DRTC_BY_SYSTEM("libnvrtc.so.%d", "nvrtc64_%d0_0.dll"), major);
}

const struct library *drtc_nvrtc(void)
{
    static const struct library library = {
        .title = "NVRTC",
        .id = DYNRTC_NVRTC,
        .index = 0,
        .wheel = DRTC_NVRTC_WHEEL,
        /* Some bundles put a hash after the stem. */
        .file_names = DRTC_BY_SYSTEM("libnvrtc*.so|libnvrtc*.so.#", "nvrtc64_*.dll"),
        .soname = nvrtc_soname,
        .exports = "nvrtc*",
        .release_import = "__nvrtc_builtins__", /* weak references, on Linux from 11.1 */
        .release_in_description = true,
        .functions = nvrtc_functions,
        .statuses = nvrtc_statuses,
        .error_string = "nvrtcGetErrorString",
        .resolve = resolve_nvrtc,
        .ask_release = ask_nvrtc_release,
        .ask_targets = ask_nvrtc_targets,
        .ask_error_string = ask_nvrtcGetErrorString,
    };
    return &library;
}

DRTC_END_VENDOR_CALLS
