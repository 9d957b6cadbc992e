/* Where Linux's loader looks for a library. */
#include "linux.h"

#ifdef __linux__

#include "../base/parse.h"
#include "ld_cache.h"
#include "processor.h"

#include <stdlib.h>
#include <string.h>

/* The search reads these whatever the loader's own default folders are. */
#define DRTC_STANDARD_FOLDERS "/lib/" DRTC_TRIPLET ":/usr/lib/" DRTC_TRIPLET ":/lib64:/usr/lib64:/lib:/usr/lib"
#define DRTC_MAX_CACHE_SIZE (64U << 20)

/* The loader's own list for the object at an address: its RPATHs and those that it inherits, LD_LIBRARY_PATH as it was
 * at start-up, its RUNPATH, and the default folders. The loader does not say where one part ends. */
static struct list query_loader_folders(struct io *io, uintptr_t address)
{
    struct list folders = {0};
#ifdef __GLIBC__
    Dl_info unused;
    Dl_serinfo size, *list = NULL;
    void *handle = NULL;
    errno = 0;
    drtc_count_loader_calls(1);
    if (!address)
        handle = dlopen(NULL, RTLD_LAZY);
    else
        dladdr1((void *)address, &unused, &handle, RTLD_DL_LINKMAP);
    /* dlinfo fills the loader's caches, and takes no lock of its own. */
    drtc_os_lock();
    const bool answered = handle && dlinfo(handle, RTLD_DI_SERINFOSIZE, &size) == 0 &&
                          (list = drtc_alloc(io->arena, size.dls_size + sizeof size)) != NULL &&
                          dlinfo(handle, RTLD_DI_SERINFO, memcpy(list, &size, sizeof size)) == 0;
    drtc_os_unlock();
    drtc_count_loader_calls(-1);
    if (!answered)
        drtc_check_errno(io);
    const Dl_serpath *entries =
        answered ? (const Dl_serpath *)((char *)list + offsetof(Dl_serinfo, dls_serpath)) : NULL;
    for (size_t i = 0; entries && i < list->dls_cnt && entries[i].dls_name; i++)
        drtc_push(io->arena, &folders, entries[i].dls_name);
#else
    (void)io;
    (void)address;
#endif
    return folders;
}

/* The entries of a list as the loader lists them, without a final slash. */
static struct list normalised_entries(struct io *io, const char *list, const char *separators)
{
    const struct list entries = list ? drtc_split(io->arena, list, separators) : (struct list){0};
    for (size_t i = 0; i < entries.count; i++)
        for (char *entry = entries.items[i], *end = entry + strlen(entry); end > entry + 1 && end[-1] == '/';)
            *--end = '\0';
    return entries;
}

static bool loader_holds(struct list objects, const char *bytes, size_t size)
{
    for (size_t i = 0; i < objects.count; i++) {
        const struct object *object = objects.items[i];
        const bool is_loader = object->module.name && drtc_match("ld-linux*|ld64.so.#", object->module.name, false);
        for (size_t k = 0; is_loader && k < object->segment_count; k++) {
            const ElfW(Phdr) *segment = &object->segments[k];
            if (segment->p_type == PT_LOAD && (segment->p_flags & (PF_R | PF_W)) == PF_R &&
                memmem((const void *)(object->base + segment->p_vaddr), segment->p_filesz, bytes, size))
                return true;
        }
    }
    return false;
}

/* How many folders at the end of the loader's list are its default ones. They differ between distributions, and no
 * function tells them. But the loader has them in its read-only data, one after the other, as "/lib/\0/usr/lib/\0". */
static size_t count_defaults(struct io *io, struct list objects, struct list folders)
{
    for (size_t count = 0; count < folders.count; count++) {
        struct text last = {0};
        for (size_t i = folders.count - count - 1; i < folders.count; i++)
            drtc_append(io->arena, &last, "%s/%c", (const char *)folders.items[i], '\0');
        if (!last.data || !loader_holds(objects, last.data, last.length))
            return count;
    }
    return folders.count;
}

/* The entries of the program's RPATH or RUNPATH as the loader has them, but for $LIB and $PLATFORM. */
static struct list entries_of_program(struct io *io, const char *written, const char *origin)
{
    const struct list entries = normalised_entries(io, written, ":");
    struct list distinct = {0};
    for (size_t i = 0; i < entries.count; i++) {
        char *entry = entries.items[i];
        const char *rest = drtc_after(entry, "$ORIGIN") ? drtc_after(entry, "$ORIGIN") : drtc_after(entry, "${ORIGIN}");
        if (rest && origin)
            entry = drtc_format(io->arena, "%s%s", strcmp(origin, "/") == 0 && *rest ? "" : origin, rest);
        if (!drtc_has_text(distinct, entry))
            drtc_push(io->arena, &distinct, entry);
    }
    return distinct;
}

/* How many folders from this one on are the entries: all, or none, since the loader forgets a list of which no folder
 * exists. */
static size_t count_matching(struct list entries, struct list folders, size_t from)
{
    if (!folders.items || from > folders.count || entries.count > folders.count - from)
        return 0;
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = *(const char *)entries.items[i] ? entries.items[i] : ".";
        const size_t literal = strcspn(entry, "$");
        if (strncmp(entry, folders.items[from + i], literal + !entry[literal]) != 0)
            return 0;
    }
    return entries.count;
}

/* In a file of /proc whose strings end in NULs: the rest of the one that begins with the key, or the next one. */
static const char *start_up_string(struct io *io, const char *file, const char *key, bool next)
{
    const char *found = NULL;
    char *item = NULL;
    size_t capacity = 0;
    errno = 0;
    FILE *stream = fopen(file, "re");
    while (stream && !found && getdelim(&item, &capacity, '\0', stream) > 0)
        if (drtc_after(item, key) && (!next || getdelim(&item, &capacity, '\0', stream) > 0))
            found = drtc_copy(io->arena, next ? item : item + strlen(key));
    drtc_check_errno(io);
    free(item);
    if (stream)
        fclose(stream);
    return found;
}

static bool names_dot(struct io *io, const char *list)
{
    return drtc_has_text(normalised_entries(io, list, ":;"), ".");
}

/* The loader gives an empty entry as ".", so only the texts tell whether someone meant the current directory. */
static bool is_dot_written(struct io *io, enum folder_kind kind, struct list objects)
{
    if (kind == FOLDER_VARIABLE)
        return names_dot(io, drtc_os_getenv(io->arena, "LD_LIBRARY_PATH")) ||
               names_dot(io, start_up_string(io, "/proc/self/environ", "LD_LIBRARY_PATH=", false)) ||
               names_dot(io, start_up_string(io, "/proc/self/cmdline", "--library-path", true));
    for (size_t i = 0; i < objects.count; i++) {
        const struct object *object = objects.items[i];
        if (names_dot(io, kind == FOLDER_RUNPATH ? object->runpath : object->rpath))
            return true;
    }
    return false;
}

struct reading {
    struct io *io;
    struct process *process;
    struct list objects;
};

static void add_folders(const struct reading *reading, struct list paths, size_t from, size_t to,
                        struct loader_folder model)
{
    static const char *const places[] = {[FOLDER_OWN] = "RPATH",
                                         [FOLDER_VARIABLE] = "LD_LIBRARY_PATH",
                                         [FOLDER_RUNPATH] = "RUNPATH",
                                         [FOLDER_DEFAULT] = "system",
                                         [FOLDER_LATE] = "LD_LIBRARY_PATH"};
    model.place = places[model.kind];
    for (size_t i = from; i < to && i < paths.count; i++) {
        model.path = paths.items[i];
        /* Whoever starts a setuid program chooses its current directory. */
        model.is_skipped = (reading->process->is_setuid && *model.path != '/') ||
                           (strcmp(model.path, ".") == 0 && !is_dot_written(reading->io, model.kind, reading->objects));
        drtc_push_copy(reading->io->arena, &reading->process->folders, &model, sizeof model);
    }
}

/* The entries of LD_LIBRARY_PATH that the loader does not know, as the program set them after its start. */
static void add_late_folders(const struct reading *reading, struct list known)
{
    const struct list entries =
        normalised_entries(reading->io, drtc_os_getenv(reading->io->arena, "LD_LIBRARY_PATH"), ":;");
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (*entry == '/' && !strchr(entry, '$') && !drtc_has_text(known, entry))
            add_folders(reading, entries, i, i + 1, (struct loader_folder){.kind = FOLDER_LATE});
    }
}

void drtc_read_loader_folders(struct io *io, struct process *process, const struct object *program,
                              const struct object *module, struct list objects)
{
    const struct reading reading = {io, process, objects};
    const struct list of_program = query_loader_folders(io, 0);
    const struct list of_module = module == program ? of_program : query_loader_folders(io, module->module.address);

    /* The program inherits nothing, so its list can be parted by its own texts. */
    const size_t end = of_program.count - count_defaults(io, objects, of_program);
    const struct list named = {of_program.items, end, 0};
    const struct list runpath_entries = entries_of_program(io, program->runpath, process->program_folder);
    const size_t rpath = count_matching(entries_of_program(io, program->rpath, process->program_folder), named, 0);
    const size_t runpath = count_matching(runpath_entries, named, end - runpath_entries.count);
    const size_t variable = end - rpath - runpath,
                 of_module_end = module == program ? end : of_module.count - count_defaults(io, objects, of_module);
    const size_t own = of_module_end > variable ? of_module_end - variable : 0;

    if (!module->runpath)
        add_folders(&reading, of_module, 0, own, (struct loader_folder){.kind = FOLDER_OWN, .serves_module = true});
    add_folders(&reading, of_program, rpath, rpath + variable,
                (struct loader_folder){.kind = FOLDER_VARIABLE, .serves_module = true, .serves_all = true});
    if (module->runpath)
        add_folders(&reading, of_module, variable, of_module_end,
                    (struct loader_folder){.kind = FOLDER_RUNPATH, .serves_module = true});
    /* A program may ship NVRTC for its plugins, or for a shared dynrtc, where the loader would not look for them. */
    add_folders(&reading, of_program, 0, rpath, (struct loader_folder){.kind = FOLDER_OWN, .serves_all = true});
    if (module != program)
        add_folders(&reading, of_program, end - runpath, end, (struct loader_folder){.kind = FOLDER_RUNPATH});
    add_folders(&reading, of_program, end, of_program.count,
                (struct loader_folder){.kind = FOLDER_DEFAULT, .serves_module = true, .serves_all = true});
    add_late_folders(&reading, of_program);
}

void drtc_os_system(struct io *io, struct system *system)
{
    system->folders = drtc_split(io->arena, DRTC_STANDARD_FOLDERS ":/usr/local/lib", ":");
    system->base = "/";
    system->records = "/etc/ld.so.cache";
    struct file file;
    if (drtc_os_open(io, system->records, &file) != NULL)
        return;
    char *cache = file.size <= DRTC_MAX_CACHE_SIZE ? drtc_alloc(io->arena, (size_t)file.size + 1) : NULL;
    if (cache && drtc_os_read(&file, 0, cache, (size_t)file.size))
        drtc_parse_ld_cache(io->arena, cache, (size_t)file.size, &system->cached);
    drtc_os_close(&file);
}

#endif
