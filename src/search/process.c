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

/* Its file was deleted or replaced, so the facts come from the loaded library. */
static void ask_resident(struct search *search, struct candidate *file, const char *name)
{
    const struct library *library = file->library;
    void *handle = NULL;
    file->is_inspected = true;
    file->facts = (struct facts){.library = library, .name = name};
    file->reason = drtc_os_load(&search->arena, file->path, LOAD_RESIDENT, &handle);
    if (file->reason)
        return;
    file->facts.version = library->ask_release ? library->ask_release(handle) : 0;
    file->facts.has_minor = file->facts.version != 0;
    drtc_os_unload(handle);
}

static void add_resident(struct search *search, struct module *module, const struct library *library)
{
    struct file_status status;
    struct file_id deleted = {0};
    /* A path that still leads to a file that dynrtc loaded needs no second look. */
    const bool is_claimed = !drtc_os_status(&search->arena, module->path, &status) && drtc_is_claimed(status.id) &&
                            drtc_os_is_absolute(module->path);
    const bool has_file = is_claimed || drtc_os_locate(&search->arena, module, &deleted);
    struct candidate *file =
        !has_file || drtc_os_is_absolute(module->path) ? drtc_candidate(search, module->path, library) : NULL;
    if (!file)
        return;
    file->precedes_caller = module->precedes_caller;
    if (!has_file) {
        file->id = deleted;
        ask_resident(search, file, module->name);
    }
    drtc_push(&search->arena, &search->resident, file);
}

void drtc_read_process(struct search *search)
{
    struct arena *arena = &search->arena;
    drtc_os_process(arena, &search->process);
    for (size_t i = 0; i < search->process.modules.count; i++) {
        struct module *module = search->process.modules.items[i];
        const struct library *library = drtc_library_by_file(module->name);
        if (library)
            add_resident(search, module, library);
    }
    /* dlopen succeeds in such a program, and NVRTC then crashes. */
    if (search->process.is_static)
        search->refusal =
            "NVIDIA's libraries cannot work in a program that was linked with -static. Link libc dynamically.";
    drtc_entries(search, drtc_os_getenv(arena, DRTC_LOADER_VARIABLE), "The loader's path (" DRTC_LOADER_VARIABLE ")");
}
