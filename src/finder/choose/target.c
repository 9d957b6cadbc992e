/* What to compile for, so that the output loads on a GPU. */
#include "choose.h"

/* No cubin runs on a higher minor to or from one of these, and ptxas refuses some of their PTX for other GPUs. */
static bool is_tegra(int arch)
{
    static const int tegras[] = {32, 53, 62, 72, 87, 88, 101, 110};
    for (size_t i = 0; i < DRTC_COUNT(tegras); i++)
        if (tegras[i] == arch)
            return true;
    return false;
}

struct target drtc_choose_target(const struct facts *compiler, int gpu, int driver, bool can_make_ptx)
{
    const struct targets *targets = &compiler->targets;
    const bool makes_cubins = drtc_makes_cubins(compiler->version);
    /* A driver loads the cubins of its own major, but no PTX that is newer than itself. */
    if (!is_arch(gpu) || needs_newer_driver(compiler->version, driver))
        return (struct target){0, false};
    /* An nvJitLink that is newer than dynrtc does not tell its targets. */
    if (makes_cubins && (has_target(targets, gpu) || (!targets->known && compiler->library != drtc_nvrtc())))
        return (struct target){gpu, false};
    for (int arch = gpu; arch && can_make_ptx && (!driver || compiler->version <= driver); arch--)
        if (has_target(targets, arch) && (is_tegra(gpu) || !is_tegra(arch)))
            return (struct target){arch, true};
    for (int arch = gpu; makes_cubins && !is_tegra(gpu) && arch && arch / 10 == gpu / 10; arch--)
        if (has_target(targets, arch) && !is_tegra(arch))
            return (struct target){arch, false};
    return (struct target){0, false};
}
