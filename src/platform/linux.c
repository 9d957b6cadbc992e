/* What Linux's loader has loaded, and where it would look. */
#include "platform.h"

#ifdef __linux__

#include "../base/parse.h"
#include "ld_cache.h"
#include "path.h"
#include "processor.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define DRTC_DEFAULT_FOLDERS \
    "/lib/" DRTC_TRIPLET ":/usr/lib/" DRTC_TRIPLET ":/lib64:/usr/lib64:/lib:/usr/lib:/usr/local/lib"
#define DRTC_MAX_CACHE_SIZE (64U << 20)

/* Copied while the loader's list is locked, since another thread may unload the object. */
struct object {
    struct module module;
    uintptr_t address;
    const char *rpath, *runpath;
    bool names_loader;
};

struct survey {
    struct arena *arena;
    struct list objects; /* the program comes first */
    struct object *caller;
};

static const char own_anchor = 0;

static bool object_holds(const struct dl_phdr_info *info, uintptr_t address)
{
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && address - info->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

static const char *dynamic_string(struct arena *arena, const struct dl_phdr_info *info, uintptr_t dynamic, int tag)
{
    uintptr_t strings = 0, offset = 0;
    for (const ElfW(Dyn) *entry = (const void *)dynamic; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_STRTAB)
            strings = entry->d_un.d_ptr;
        else if (entry->d_tag == tag)
            offset = entry->d_un.d_val;
    }
    /* glibc relocates this address in most objects; musl never does. */
    if (!object_holds(info, strings))
        strings += info->dlpi_addr;
    return offset && object_holds(info, strings + offset) ? drtc_copy(arena, (const char *)(strings + offset)) : NULL;
}

/* ThreadSanitizer cannot see the loader's lock, and would report a race in a plain copy of the loader's string. */
DRTC_UNWATCHED static char *copy_loaders_name(struct arena *arena, const volatile char *name)
{
    size_t length = 0;
    while (name && name[length])
        length++;
    char *copy = drtc_alloc(arena, length + 1);
    while (copy && length--)
        copy[length] = name[length];
    return copy;
}

static int survey_object(struct dl_phdr_info *info, size_t size, void *user)
{
    struct survey *survey = user;
    struct object *object = drtc_alloc(survey->arena, sizeof *object);
    (void)size;
    if (!object)
        return 1;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        object->names_loader |= info->dlpi_phdr[i].p_type == PT_INTERP;
        if (info->dlpi_phdr[i].p_type == PT_DYNAMIC)
            object->address = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr;
    }
    object->module.path = copy_loaders_name(survey->arena, info->dlpi_name);
    object->module.name = dynamic_string(survey->arena, info, object->address, DT_SONAME);
    object->runpath = dynamic_string(survey->arena, info, object->address, DT_RUNPATH);
    if (!object->runpath)
        object->rpath = dynamic_string(survey->arena, info, object->address, DT_RPATH);
    if (object_holds(info, (uintptr_t)&own_anchor))
        survey->caller = object;
    drtc_push(survey->arena, &survey->objects, object);
    return 0;
}

/* The file that is mapped at an address, or NULL. It is for objects that the loader has no full path of: the
 * directory that a relative one was loaded from may no longer be the current one. */
static char *mapped_path(struct arena *arena, uintptr_t address)
{
    char *path = NULL, *line = NULL;
    size_t capacity = 0;
    errno = 0;
    FILE *maps = fopen("/proc/self/maps", "re");
    while (maps && !path && getline(&line, &capacity, maps) > 0) {
        char *rest = NULL;
        const uintmax_t start = strtoumax(line, &rest, 16);
        const char *name = strchr(rest, '/');
        if (name && address >= start && address < strtoumax(rest + 1, NULL, 16))
            path = drtc_copy_part(arena, name, strcspn(name, "\n"));
    }
    arena->exhausted |= !path && errno == ENOMEM;
    free(line);
    if (maps)
        fclose(maps);
    return path;
}

static const char *program_path(struct arena *arena, const struct object *program)
{
    if (!getauxval(AT_BASE)) /* started as `ld.so program`, so the link below names the loader */
        return mapped_path(arena, program->address);
    char *path = drtc_alloc(arena, PATH_MAX);
    return path && readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? path : NULL;
}

/* What $ORIGIN stands for in a module, or NULL. */
static char *origin_of(struct arena *arena, const char *path)
{
    return path && drtc_os_is_absolute(path) ? drtc_parent(arena, path) : NULL;
}

static void add_loader_folders(struct arena *arena, struct process *process, struct loader_folder model,
                               const char *list, const char *origin)
{
    const struct list entries =
        list ? drtc_split(arena, list, strcmp(model.place, "LD_LIBRARY_PATH") == 0 ? ":;" : ":") : (struct list){0};
    for (size_t i = 0; i < entries.count; i++) {
        const char *rest = drtc_after(entries.items[i], "$ORIGIN");
        if (!rest)
            rest = drtc_after(entries.items[i], "${ORIGIN}");
        struct loader_folder *folder = drtc_alloc(arena, sizeof *folder);
        if (!folder)
            return;
        *folder = model;
        folder->path = rest && origin ? drtc_format(arena, "%s%s", origin, rest) : entries.items[i];
        drtc_push(arena, &process->folders, folder);
    }
}

void drtc_os_process(struct arena *arena, struct process *process)
{
    struct survey survey = {.arena = arena};
    process->is_setuid = getauxval(AT_SECURE) != 0;
    dl_iterate_phdr(survey_object, &survey);
    if (!survey.objects.count)
        return;
    for (size_t i = 1; i < survey.objects.count; i++) {
        struct object *object = survey.objects.items[i];
        struct module *module = &object->module;
        if (!module->name)
            module->name = drtc_base_name(module->path);
        if (!drtc_os_is_absolute(module->path) && strchr(module->path, '/')) {
            char *path = mapped_path(arena, object->address);
            module->path = path ? path : module->path;
        }
        if (drtc_os_is_absolute(module->path))
            drtc_push(arena, &process->modules, module);
    }

    const struct object *program = survey.objects.items[0], nobody = {0};
    const struct object *caller = survey.caller && survey.caller != program ? survey.caller : &nobody;
    process->is_static = !program->names_loader;
    /* A setuid program's location is not to be trusted: anyone can make a link to it. */
    char *origin = process->is_setuid ? NULL : origin_of(arena, program_path(arena, program));
    process->caller = caller == &nobody ? origin : origin_of(arena, caller->module.path);
    const char *variable = drtc_os_getenv(arena, "LD_LIBRARY_PATH");
    add_loader_folders(arena, process, (struct loader_folder){NULL, "RPATH", false}, caller->rpath, process->caller);
    add_loader_folders(arena, process, (struct loader_folder){NULL, "RPATH", true}, program->rpath, origin);
    add_loader_folders(arena, process, (struct loader_folder){NULL, "LD_LIBRARY_PATH", true}, variable, origin);
    add_loader_folders(arena, process, (struct loader_folder){NULL, "RUNPATH", false}, caller->runpath,
                       process->caller);
    add_loader_folders(arena, process, (struct loader_folder){NULL, "RUNPATH", false}, program->runpath, origin);
}

void drtc_os_system(struct arena *arena, struct system *system)
{
    system->folders = drtc_split(arena, DRTC_DEFAULT_FOLDERS, ":");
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
