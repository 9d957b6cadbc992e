/* NVRTC's builtins, a library of data that NVRTC opens by bare name at its first compile. */
#include "library.h"

const char *drtc_builtins_name(struct arena *arena, const char *hash, int major, int minor)
{
    return drtc_format(arena, DRTC_BY_SYSTEM("libnvrtc-builtins%s.so.%d.%s", "nvrtc-builtins%s64_%d%s.dll"), hash,
                       major, minor < 0 ? "#" : drtc_format(arena, "%d", minor));
}

const char *drtc_unversioned_builtins_name(int version)
{
    return version < DRTC_BY_SYSTEM(DYNRTC_CUDA(11, 1), 0) ? "libnvrtc-builtins.so" : NULL;
}

const struct library *drtc_builtins(void)
{
    static const struct library library = {
        .title = "NVRTC's builtins",
        .file_names = DRTC_BY_SYSTEM("libnvrtc-builtins*", "nvrtc-builtins*.dll"),
        .exports = "getArchBuiltins*",
        .target_export = "_getArchBuiltins", /* one for each target, on Linux from 11.7 */
        .has_no_dependencies = true,
    };
    return &library;
}
