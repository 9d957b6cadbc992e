/* What is particular to NVRTC: its targets, its headers and its builtins. */
#include "library.h"

#include "../../base/parse.h"

#include <dynrtc/compat/nvrtc.h>

#include <string.h>

DRTC_BEGIN_VENDOR_CALLS

void drtc_query_targets(struct arena *arena, void *handle, struct targets *targets)
{
    nvrtcResult (*get_count)(int *) = (nvrtcResult(*)(int *))find_export(handle, "nvrtcGetNumSupportedArchs");
    nvrtcResult (*get)(int *) = (nvrtcResult(*)(int *))find_export(handle, "nvrtcGetSupportedArchs");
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
        (nvrtcResult(*)(const char *, unsigned, const char **))find_export(handle, "nvrtcInstallBundledHeaders");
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
    if (drtc_match("curand*.h", name, false))
        return HEADERS_CURAND;
    const char *const cuda = "cuda*.h|cuComplex.h|cooperative_groups*|mma.h|vector_*.h|device_*.h|math_constants.h";
    return drtc_match(cuda, name, false) ? HEADERS_CUDA : HEADERS_NONE;
}

const char *drtc_builtins_name(struct arena *arena, const char *hash, int major, int minor)
{
    return drtc_format(arena, DRTC_BY_SYSTEM("libnvrtc-builtins%s.so.%d.%s", "nvrtc-builtins%s64_%d%s.dll"), hash,
                       major, minor < 0 ? "#" : drtc_format(arena, "%d", minor));
}

const char *drtc_unversioned_builtins_name(int version)
{
    return version < DRTC_BY_SYSTEM(DYNRTC_CUDA(11, 1), 0) ? "libnvrtc-builtins.so" : NULL;
}

DRTC_END_VENDOR_CALLS
