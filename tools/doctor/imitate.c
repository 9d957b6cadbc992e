/* Makes the doctor's own dynrtc load what another program would. */
#include "doctor.h"

#include "../../src/generated/thin/machine.h"

static const struct program *imitated;

#ifdef __linux__
static void *open_as_program(const char *name, int flags)
{
    void *handle = strchr(name, '/') ? dlopen(name, flags & ~RTLD_GLOBAL) : NULL;
    if (!strchr(name, '/'))
        load_as_program(imitated, name, &handle);
    return handle;
}
#endif

/* The full library runs its own search, on the program's folders in place of the doctor's. */
static void adapt(struct search *search)
{
    struct process *process = &search->process;
    const struct list own = process->folders;
    process->folders = (struct list){0};
    for (enum folder_kind kind = FOLDER_OWN; kind <= FOLDER_DEFAULT; kind++) {
        add_own_folders(imitated, kind, &process->folders);
        const bool is_shared = kind == FOLDER_DEFAULT || (kind == FOLDER_VARIABLE && !imitated->is_setuid);
        for (size_t i = 0; is_shared && i < own.count; i++)
            if (((const struct loader_folder *)own.items[i])->kind == kind)
                drtc_push(&memory, &process->folders, own.items[i]);
    }
    process->linked_major = imitated->majors[0];
    process->is_setuid = imitated->is_setuid;
    process->is_dlopen_wrapped = false;
    process->program_file = imitated->is_setuid ? NULL : imitated->path;
    process->program_folder = process->module_folder =
        imitated->is_setuid ? NULL : drtc_parent(&memory, imitated->path);
#ifdef __linux__
    search->io.open = open_as_program;
#endif
}

/* Makes a loaded file the default toolkit's, as the end of a search does. */
static void adopt(const struct library *library, void *handle)
{
    static struct record records[DRTC_PUBLIC_LIBRARIES];
    struct record *record = &records[library->index];
    struct member *member = &drtc_toolkit(NULL)->members[library->index];
    *record = (struct record){.path = drtc_os_path_of(&system_calls, handle), .origin.place = "loader"};
    drtc_inspect(&system_calls, record->path, &record->facts);
    record->facts.library = library;
    record->facts.version = drtc_query_version(library->id, handle);
    if (library == drtc_nvrtc()) {
        load_builtins(imitated, record->path, &record->facts);
        drtc_query_targets(&memory, handle, &record->facts.targets);
    } else if (library->has_targets) {
        record->facts.targets = drtc_targets_of_release(record->facts.version);
    }
    if (is_in_toolkit(library))
        drtc_fill_table(library, handle, record->facts.version, &member->table);
    member->selected = record;
    member->handle = handle;
}

/* As the thin edition does, it moves those that are too new for the machine to the end. */
static void order_majors(int *ordered)
{
    void *driver = drtc_driver_handle();
    if (driver && imitated->libraries & DYNRTC_DRIVER)
        drtc_init_driver(driver);
    const int newest = driver ? newest_usable_major(driver, drtc_driver_release()) : 99;
    for (int is_too_new = 0; is_too_new <= 1; is_too_new++)
        for (const int *major = imitated->majors; *major; major++)
            if ((*major > newest) == is_too_new)
                *ordered++ = *major;
}

/* The thin edition's rule, and that of direct linking. The first library that loads fixes the major. */
static void ask_loader(const struct library *library)
{
    static int fixed[2];
    int ordered[DRTC_COUNT(imitated->majors)] = {0};
    order_majors(ordered);
    const int *majors = *fixed ? fixed : ordered;
    const char *error =
        format("The system's loader could not load %s, and this program looks nowhere else.", library->title);
    do {
        void *handle = NULL;
        const struct soname name = drtc_soname(library->id, *majors);
        const bool is_system_only =
            library == drtc_driver() && DRTC_BY_SYSTEM(false, *majors >= 13 && imitated->edition);
        if (is_system_only) /* as in the full library */
            return;
        const char *reason = load_as_program(imitated, name.text, &handle);
        if (handle) {
            if (library != drtc_driver() && imitated->libraries & library->id)
                *fixed = *majors;
            adopt(library, handle);
            return;
        }
        error = format("%s\n  %s: %s", error, name.text, reason);
    } while (library != drtc_driver() && *majors && *++majors);
    drtc_toolkit(NULL)->members[library->index].error =
        format("%s\nInstall it, or put its folder on " DRTC_LOADER_VARIABLE ".", error);
}

void imitate(const struct program *program, const char *path)
{
    imitated = program;
    drtc_toolkit(NULL)->adapt = program->unknown ? NULL : adapt;
#ifdef __linux__
    program_invocation_name = drtc_os_absolute(&system_calls, path); /* in a venv, a link to the program */
#else
    (void)path;
#endif
    for (size_t i = 0; i < program->needs.count; i++) {
        const struct pair *need = program->needs.items[i];
        const struct library *library = need->value ? drtc_library_by_file(need->name) : NULL;
        void *handle = NULL;
        const bool is_nvidias = library && !drtc_inspect(&system_calls, need->value, &(struct facts){0});
        if (is_nvidias && !drtc_os_load(&system_calls, need->value, LOAD_LAZY, &handle) && library->id &&
            !program->edition)
            adopt(library, handle);
    }
    for (size_t i = 0; i < DRTC_PUBLIC_LIBRARIES; i++) {
        const struct library *library = i ? drtc_toolkit_library(i - 1) : drtc_driver();
        if (program->is_static)
            drtc_toolkit(NULL)->members[library->index].error =
                "NVIDIA's libraries cannot work in a program that was linked with -static.";
        else if (has_no_finder(program) && !drtc_toolkit(NULL)->members[library->index].handle)
            ask_loader(library);
    }
}
