/* Gathers what the advice on a failed compile or link needs. */
#include "toolkit.h"

#include "../../platform/path.h"

/* The first installed file that the driver can serve, and that has the target or can otherwise serve the GPU. */
static const struct candidate *copy_that_would_work(struct search *search, const struct library *library, int arch,
                                                    int driver, bool for_gpu)
{
    drtc_read_all_places(search);
    for (size_t i = 0; i < search->candidates.count; i++) {
        const struct candidate *file = search->candidates.items[i];
        const struct target target = drtc_choose_target(&file->facts, arch, driver);
        if (file->library == library && file->is_in_a_place && !file->reason && !file->builtins_reason && target.arch &&
            (for_gpu || target.arch == arch))
            return file;
    }
    return NULL;
}

const char *drtc_explain_target(struct arena *arena, dynrtc_toolkit *toolkit, const struct library *library, int arch,
                                bool for_gpu)
{
    struct search *search = drtc_begin_search(drtc_toolkit(toolkit), NULL, NULL);
    arena->out_of_memory |= !search;
    if (!search)
        return NULL;
    const struct candidate *loaded = search->selected[library->index];
    const char *text = NULL;
    const bool lacks_it = loaded && loaded->facts.targets.known && !has_target(&loaded->facts.targets, arch);
    const int driver = lacks_it || for_gpu ? machine_of(search)->driver : 0;
    if (for_gpu ? loaded && !drtc_choose_target(&loaded->facts, arch, driver).arch : lacks_it && is_arch(arch)) {
        const struct candidate *other = copy_that_would_work(search, library, arch, driver, for_gpu);
        text = drtc_target_advice(arena, &search->request, loaded, other, arch, driver);
    }
    arena->out_of_memory |= drtc_end_search(search) == DYNRTC_ERROR_OUT_OF_MEMORY;
    return text;
}

const char *drtc_explain_header(struct arena *arena, dynrtc_toolkit *toolkit, const char *name)
{
    const char *const *dirs = dynrtc_include_dirs(toolkit);
    struct file_status status;
    while (*dirs && drtc_os_status(&(struct io){.arena = arena}, drtc_join(arena, *dirs, name), &status) != NULL)
        dirs++;
    toolkit = drtc_toolkit(toolkit);
    drtc_os_lock();
    const struct header_supply supply = toolkit->header_supply;
    drtc_os_unlock();
    return drtc_header_advice(arena, name, dynrtc_library_version(toolkit, DYNRTC_NVRTC), *dirs, &supply);
}
