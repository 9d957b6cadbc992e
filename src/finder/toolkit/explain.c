/* Gathers what the advice on a failed compile or link needs. */
#include "toolkit.h"

#include "../../platform/path.h"

/* The first installed file that the driver can serve, and that has the target or can otherwise serve the GPU. */
static const struct candidate *copy_that_would_work(struct search *search, const struct library *library,
                                                    struct wanted_target wanted, bool for_gpu)
{
    drtc_read_all_places(search);
    for (size_t i = 0; i < search->candidates.count; i++) {
        const struct candidate *file = search->candidates.items[i];
        if (file->library != library || !file->is_in_a_place || file->reason || file->builtins_reason ||
            file->facts.version < wanted.first_release)
            continue;
        const int arch =
            drtc_choose_target(&file->facts, wanted.arch, machine_of(search)->driver, library == drtc_nvrtc()).arch;
        if (for_gpu ? arch : arch == wanted.arch)
            return file;
    }
    return NULL;
}

const char *drtc_explain_target(struct arena *arena, dynrtc_toolkit *toolkit, const struct library *library, int arch,
                                char suffix, bool for_gpu)
{
    struct search *search = drtc_begin_search(drtc_toolkit(toolkit), NULL, NULL);
    arena->out_of_memory |= !search;
    if (!search)
        return NULL;
    const struct candidate *loaded = search->selected[library->index];
    const char *text = NULL;
    const struct wanted_target wanted = {arch, suffix, drtc_first_release_with_suffix(arch, suffix), !for_gpu};
    if (suffix && !wanted.first_release && is_arch(arch))
        text = drtc_format(arena,
                           "There is no target sm_%d%c. The a targets begin at sm_90a, and the f targets at sm_100f.",
                           arch, suffix);
    else if (loaded && (for_gpu || (is_arch(arch) && lacks_target(&loaded->facts, wanted))))
        text =
            drtc_target_advice(arena, search, loaded, copy_that_would_work(search, library, wanted, for_gpu), wanted);
    arena->out_of_memory |= drtc_end_search(search) == DYNRTC_ERROR_OUT_OF_MEMORY;
    return text;
}

static struct header_supply supply_of(dynrtc_toolkit *toolkit)
{
    drtc_os_lock();
    const struct header_supply supply = drtc_toolkit(toolkit)->header_supply;
    drtc_os_unlock();
    return supply;
}

const char *drtc_explain_mismatch(struct arena *arena, dynrtc_toolkit *toolkit)
{
    const struct header_supply supply = supply_of(toolkit);
    return drtc_mismatch_advice(arena, dynrtc_library_version(toolkit, DYNRTC_NVRTC), &supply);
}

const char *drtc_explain_header(struct arena *arena, dynrtc_toolkit *toolkit, const char *name, const char *includer)
{
    const char *advice = drtc_host_header_advice(arena, name, includer);
    if (advice)
        return advice;
    const char *const *dirs = dynrtc_include_dirs(toolkit);
    struct file_status status;
    while (*dirs && drtc_os_status(&(struct io){.arena = arena}, drtc_join(arena, *dirs, name), &status) != NULL)
        dirs++;
    const struct header_supply supply = supply_of(toolkit);
    return drtc_header_advice(arena, name, dynrtc_library_version(toolkit, DYNRTC_NVRTC), *dirs, &supply);
}

int drtc_selected_version(dynrtc_toolkit *toolkit, const struct library *library)
{
    const struct record *selected = selected_file(toolkit, library);
    return selected ? selected->facts.version : 0;
}

const char *drtc_explain_old_linker(struct arena *arena, dynrtc_toolkit *toolkit, int release)
{
    struct search *search = drtc_begin_search(drtc_toolkit(toolkit), NULL, NULL);
    arena->out_of_memory |= !search;
    if (!search)
        return NULL;
    const struct candidate *linker = search->selected[drtc_library_by_id(DYNRTC_NVJITLINK)->index];
    const char *text =
        linker && linker->facts.version < release ? drtc_linker_advice(arena, search, linker, release) : NULL;
    arena->out_of_memory |= drtc_end_search(search) == DYNRTC_ERROR_OUT_OF_MEMORY;
    return text;
}
