/* NVIDIA's files in this process, and which of them this copy of dynrtc loaded. */
#include "internal.h"

#include "../../base/stamp.h"

#if defined(DYNRTC_MAJORS)
static const volatile int stamp[] = {DRTC_STAMP, DRTC_FULL_AS_ONE_FILE, DYNRTC_MAJORS, 0};
#elif defined(DRTC_SINGLE_FILE)
static const volatile int stamp[] = {DRTC_STAMP, DRTC_FULL_AS_ONE_FILE, 0};
#else
static const volatile int stamp[] = {DRTC_STAMP, DRTC_FULL, 0};
#endif

static struct tracked_file {
    struct file_id id;
    enum loaded_by how;
} tracked_files[DRTC_MAX_TRACKED_FILES];
static size_t tracked_count;

/* With BY_PROGRAM it only looks, and else it adds the file if there is room. Returns who loaded it. */
static enum loaded_by find_tracked(struct file_id id, enum loaded_by how)
{
    drtc_os_lock();
    size_t i = 0;
    while (i < tracked_count && !same_file(tracked_files[i].id, id))
        i++;
    if (how && i == tracked_count && i < DRTC_MAX_TRACKED_FILES) {
        tracked_files[i] = (struct tracked_file){id, how};
        DRTC_ATOMIC_STORE(tracked_count, i + 1);
    }
    if (i < tracked_count && how == BY_DYNRTC_WITH_SONAME)
        tracked_files[i].how = how;
    how = i < tracked_count ? tracked_files[i].how : BY_PROGRAM;
    drtc_os_unlock();
    return how;
}

bool drtc_track_file(struct search *search, const struct candidate *file, enum loaded_by how)
{
    for (size_t i = 0; i < search->already_loaded.count; i++)
        if (same_file(((const struct candidate *)search->already_loaded.items[i])->identity.file, file->identity.file))
            return true;
    /* The driver belongs to no toolkit, so it does not matter who loaded it. */
    return file->library == drtc_driver() || find_tracked(file->identity.file, how) != BY_PROGRAM;
}

/* Its file was deleted or replaced, so the facts come from the loaded library. */
static void query_deleted(struct search *search, struct candidate *file, const char *name)
{
    void *handle = NULL;
    file->is_inspected = true;
    file->facts = (struct facts){.library = file->library, .name = name};
    file->reason = drtc_os_load(&search->io, file->path, LOAD_IF_LOADED, &handle);
    if (file->reason)
        return;
    file->facts.version = file->library->id ? drtc_query_version(file->library->id, handle) : 0;
    file->facts.has_minor = file->facts.version != 0;
    drtc_os_unload(handle);
}

static void add_loaded(struct search *search, struct module *module, const struct library *library)
{
    struct file_status status;
    struct file_id deleted = {0};
    /* A path that still leads to a file that dynrtc loaded needs no second look. */
    const bool is_tracked = !drtc_os_status(&search->io, module->path, &status) &&
                            find_tracked(status.id, BY_PROGRAM) && drtc_os_is_absolute(module->path);
    const bool has_file = is_tracked || drtc_os_locate(&search->io, module, &deleted);
    struct candidate *file =
        !has_file || drtc_os_is_absolute(module->path) ? drtc_candidate(search, module->path, library) : NULL;
    if (!file)
        return;
    file->origin.precedes_module = module->precedes_module;
    if (!has_file) {
        file->identity.file = deleted;
        file->status = (struct file_status){.type = ENTRY_ABSENT, .id = deleted};
        query_deleted(search, file, module->name);
    }
    file->loaded_by = find_tracked(file->identity.file, BY_PROGRAM);
    drtc_push(&search->arena, &search->already_loaded, file);
}

void drtc_read_process(struct search *search)
{
    struct arena *arena = &search->arena;
    if (drtc_os_was_forked_in_loader()) {
        search->error =
            "This process was forked while another thread was loading a CUDA library, so it cannot load one.\n"
            "Start the program again.";
        return;
    }
    drtc_os_process(&search->io, &search->process);
    if (stamp[DRTC_STAMP_LENGTH]) /* DYNRTC_MAJORS serves as a marker */
        search->process.linked_major = stamp[DRTC_STAMP_LENGTH];
    for (size_t i = 0; i < search->process.modules.count; i++) {
        struct module *module = search->process.modules.items[i];
        const struct library *library = drtc_library_by_file(module->name);
        if (library)
            add_loaded(search, module, library);
    }
    /* dlopen succeeds in such a program, and NVRTC then crashes. */
    if (search->process.is_static)
        search->error =
            "NVIDIA's libraries cannot work in a program that was linked with -static. Link libc dynamically.";
    drtc_entries(search, drtc_os_getenv(arena, DRTC_LOADER_VARIABLE), "The loader's path (" DRTC_LOADER_VARIABLE ")");
}

const struct candidate *drtc_already_loaded(const struct search *search, const struct library *library)
{
    for (size_t i = 0; i < search->already_loaded.count; i++)
        if (((const struct candidate *)search->already_loaded.items[i])->library == library)
            return search->already_loaded.items[i];
    return NULL;
}

const struct system *drtc_system(struct search *search)
{
    if (search->has_system)
        return &search->system;
    search->has_system = true;
    drtc_os_system(&search->io, &search->system);
    /* NixOS and Guix have default folders of their own. */
    for (size_t i = 0; i < search->process.folders.count; i++) {
        const struct loader_folder *folder = search->process.folders.items[i];
        if (folder->kind == FOLDER_DEFAULT && !drtc_has_text(search->system.folders, folder->path))
            drtc_push(&search->arena, &search->system.folders, drtc_copy(&search->arena, folder->path));
    }
    return &search->system;
}

/* Where the running code lies just as open, skipping the folder would protect nothing. Every file under WSL's /mnt/c
 * looks like that, and so does a folder below C:\ on Windows Server. */
bool drtc_is_untrusted(struct search *search, const char *folder)
{
    if (!drtc_os_is_world_writable(&search->io, folder))
        return false;
    const char *program = drtc_os_launch_path(&search->io, &search->process), *module = search->process.module_folder;
    return !(program && drtc_os_exposes_programs(&search->io, drtc_parent(&search->arena, program))) &&
           !(module && drtc_os_exposes_programs(&search->io, module));
}
