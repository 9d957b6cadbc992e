/* Where Linux's loader looks for a library. */
#include "linux.h"

#ifdef __linux__

#include "../base/parse.h"
#include "ld_cache.h"
#include "processor.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Each distribution's loader has some of these as its default folders, and in this order. */
#define DRTC_DEFAULT_FOLDERS "/lib/" DRTC_TRIPLET ":/usr/lib/" DRTC_TRIPLET ":/lib64:/usr/lib64:/lib:/usr/lib"
#define DRTC_MAX_CACHE_SIZE (64U << 20)

/* The loader's own list for the object at an address: its RPATHs and those that it inherits, LD_LIBRARY_PATH as it was
 * at start-up, its RUNPATH, and the default folders. The loader does not say where one part ends. */
static struct list ask_loader(struct arena *arena, uintptr_t address)
{
    struct list folders = {0};
#ifdef __GLIBC__
    Dl_info unused;
    Dl_serinfo size, *list = NULL;
    void *handle = NULL;
    if (!address)
        handle = dlopen(NULL, RTLD_LAZY);
    else if (!dladdr1((void *)address, &unused, &handle, RTLD_DL_LINKMAP))
        return folders;
    /* dlinfo fills the loader's caches, and takes no lock of its own. */
    drtc_os_lock();
    const bool answered = handle && dlinfo(handle, RTLD_DI_SERINFOSIZE, &size) == 0 &&
                          (list = drtc_alloc(arena, size.dls_size + sizeof size)) != NULL &&
                          dlinfo(handle, RTLD_DI_SERINFO, memcpy(list, &size, sizeof size)) == 0;
    drtc_os_unlock();
    arena->exhausted |= !answered;
    const Dl_serpath *entries =
        answered ? (const Dl_serpath *)((char *)list + offsetof(Dl_serinfo, dls_serpath)) : NULL;
    for (size_t i = 0; entries && i < list->dls_cnt && entries[i].dls_name; i++)
        drtc_push(arena, &folders, entries[i].dls_name);
#else
    (void)arena;
    (void)address;
#endif
    return folders;
}

/* The entries of a list as the loader spells them. */
static struct list spelled_entries(struct arena *arena, const char *list, const char *separators)
{
    const struct list entries = list ? drtc_split(arena, list, separators) : (struct list){0};
    for (size_t i = 0; i < entries.count; i++)
        for (char *entry = entries.items[i], *end = entry + strlen(entry); end > entry + 1 && end[-1] == '/';)
            *--end = '\0';
    return entries;
}

/* How many folders at the end of the loader's list are its default ones. */
static size_t count_defaults(struct arena *arena, struct list folders)
{
    const struct list known = drtc_split(arena, DRTC_DEFAULT_FOLDERS, ":");
    size_t count = 0;
    for (size_t i = known.count; i-- && count < folders.count;)
        count += strcmp(known.items[i], folders.items[folders.count - 1 - count]) == 0;
    return count;
}

/* The entries of the program's RPATH or RUNPATH as the loader has them, but for $LIB and $PLATFORM. */
static struct list programs_entries(struct arena *arena, const char *written, const char *origin)
{
    const struct list entries = spelled_entries(arena, written, ":");
    struct list distinct = {0};
    for (size_t i = 0; i < entries.count; i++) {
        char *entry = entries.items[i];
        const char *rest = drtc_after(entry, "$ORIGIN") ? drtc_after(entry, "$ORIGIN") : drtc_after(entry, "${ORIGIN}");
        if (rest && origin)
            entry = drtc_format(arena, "%s%s", strcmp(origin, "/") == 0 && *rest ? "" : origin, rest);
        if (!drtc_has_text(distinct, entry))
            drtc_push(arena, &distinct, entry);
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
static const char *start_up_string(struct arena *arena, const char *file, const char *key, bool next)
{
    const char *found = NULL;
    char *item = NULL;
    size_t capacity = 0;
    errno = 0;
    FILE *stream = fopen(file, "re");
    while (stream && !found && getdelim(&item, &capacity, '\0', stream) > 0)
        if (drtc_after(item, key) && (!next || getdelim(&item, &capacity, '\0', stream) > 0))
            found = drtc_copy(arena, next ? item : item + strlen(key));
    arena->exhausted |= errno == ENOMEM || errno == EMFILE;
    free(item);
    if (stream)
        fclose(stream);
    return found;
}

static bool names_dot(struct arena *arena, const char *list)
{
    return drtc_has_text(spelled_entries(arena, list, ":;"), ".");
}

/* The loader gives an empty entry as ".", so only the texts tell whether someone meant the current directory. */
static bool is_dot_written(struct arena *arena, enum folder_kind kind, struct list objects)
{
    if (kind == FOLDER_VARIABLE)
        return names_dot(arena, start_up_string(arena, "/proc/self/environ", "LD_LIBRARY_PATH=", false)) ||
               names_dot(arena, start_up_string(arena, "/proc/self/cmdline", "--library-path", true));
    for (size_t i = 0; i < objects.count; i++) {
        const struct object *object = objects.items[i];
        if (names_dot(arena, kind == FOLDER_RUNPATH ? object->runpath : object->rpath))
            return true;
    }
    return false;
}

struct reading {
    struct arena *arena;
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
        model.is_skipped =
            (reading->process->is_setuid && *model.path != '/') ||
            (strcmp(model.path, ".") == 0 && !is_dot_written(reading->arena, model.kind, reading->objects));
        drtc_push_copy(reading->arena, &reading->process->folders, &model, sizeof model);
    }
}

/* The entries of LD_LIBRARY_PATH that the loader does not know, as the program set them after its start. */
static void add_late_folders(const struct reading *reading, struct list known)
{
    const struct list entries =
        spelled_entries(reading->arena, drtc_os_getenv(reading->arena, "LD_LIBRARY_PATH"), ":;");
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (*entry == '/' && !strchr(entry, '$') && !drtc_has_text(known, entry))
            add_folders(reading, entries, i, i + 1, (struct loader_folder){.kind = FOLDER_LATE});
    }
}

void drtc_read_loader_folders(struct arena *arena, struct process *process, const struct object *program,
                              const struct object *caller, struct list objects)
{
    const struct reading reading = {arena, process, objects};
    const struct list programs = ask_loader(arena, 0);
    const struct list callers = caller == program ? programs : ask_loader(arena, caller->module.address);

    /* The program inherits nothing, so its list can be parted by its own texts. */
    const size_t end = programs.count - count_defaults(arena, programs);
    const struct list named = {programs.items, end, 0};
    const struct list runpath_entries = programs_entries(arena, program->runpath, process->program);
    const size_t rpath = count_matching(programs_entries(arena, program->rpath, process->program), named, 0);
    const size_t runpath = count_matching(runpath_entries, named, end - runpath_entries.count);
    const size_t variable = end - rpath - runpath, callers_end = callers.count - count_defaults(arena, callers);
    const size_t own = callers_end > variable ? callers_end - variable : 0;

    if (!caller->runpath)
        add_folders(&reading, callers, 0, own, (struct loader_folder){.kind = FOLDER_OWN, .serves_caller = true});
    add_folders(&reading, programs, rpath, rpath + variable,
                (struct loader_folder){.kind = FOLDER_VARIABLE, .serves_caller = true, .serves_all = true});
    if (caller->runpath)
        add_folders(&reading, callers, variable, callers_end,
                    (struct loader_folder){.kind = FOLDER_RUNPATH, .serves_caller = true});
    /* A program may ship NVRTC for its plugins, or for a shared dynrtc, where the loader would not look for them. */
    add_folders(&reading, programs, 0, rpath, (struct loader_folder){.kind = FOLDER_OWN, .serves_all = true});
    if (caller != program)
        add_folders(&reading, programs, end - runpath, end, (struct loader_folder){.kind = FOLDER_RUNPATH});
    add_folders(&reading, programs, end, programs.count,
                (struct loader_folder){.kind = FOLDER_DEFAULT, .serves_caller = true, .serves_all = true});
    add_late_folders(&reading, programs);
}

void drtc_os_system(struct arena *arena, struct system *system)
{
    system->folders = drtc_split(arena, DRTC_DEFAULT_FOLDERS ":/usr/local/lib", ":");
    system->base = "/";
    system->records = "/etc/ld.so.cache";
    struct file file;
    if (drtc_os_open(arena, system->records, &file) != NULL)
        return;
    char *cache = file.size <= DRTC_MAX_CACHE_SIZE ? drtc_alloc(arena, (size_t)file.size + 1) : NULL;
    if (cache && drtc_os_read(&file, 0, cache, (size_t)file.size))
        drtc_parse_ld_cache(arena, cache, (size_t)file.size, &system->cached);
    drtc_os_close(&file);
}

#endif
