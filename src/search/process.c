/* NVIDIA's files in this process, and which of them this copy of dynrtc loaded. */
#include "folders.h"

static struct file_id claims[DRTC_MAX_CLAIMS];
static size_t claim_count;

static bool find_claim(struct file_id id, bool add)
{
    drtc_os_lock();
    size_t i = 0;
    while (i < claim_count && !same_file(claims[i], id))
        i++;
    if (add && i == claim_count && i < DRTC_MAX_CLAIMS)
        claims[claim_count++] = id;
    const bool found = i < claim_count;
    drtc_os_unlock();
    return found;
}

bool drtc_claim(struct file_id id)
{
    return find_claim(id, true);
}

bool drtc_is_claimed(struct file_id id)
{
    return find_claim(id, false);
}

void drtc_read_process(struct search *search)
{
    drtc_os_process(&search->arena, &search->process);
    for (size_t i = 0; i < search->process.modules.count; i++) {
        const struct module *module = search->process.modules.items[i];
        const struct library *library = drtc_library_by_file(module->name);
        struct candidate *candidate = library ? drtc_candidate(search, module->path, library) : NULL;
        if (candidate)
            drtc_push(&search->arena, &search->resident, candidate);
    }
    /* dlopen succeeds in such a program, and NVRTC then crashes. */
    if (search->process.is_static)
        search->refusal =
            "NVIDIA's libraries cannot work in a program that was linked with -static. Link libc dynamically.";
    if (search->process.folders.count > DRTC_MAX_LIST_ENTRIES)
        search->refusal = drtc_format(
            &search->arena, "The loader's path (" DRTC_LOADER_VARIABLE ") has more than %u entries. Shorten it.",
            DRTC_MAX_LIST_ENTRIES);
}
