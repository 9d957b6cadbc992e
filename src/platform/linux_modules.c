/* What Linux's loader has loaded. */
#include "linux.h"

#ifdef __linux__

#include "../base/parse.h"
#include "mark.h"
#include "path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#ifdef __GNUC__
#define DRTC_UNSANITIZED __attribute__((no_sanitize_thread, no_sanitize_address, noinline))
#else
#define DRTC_UNSANITIZED
#endif

struct survey {
    struct io *io;
    struct list objects; /* the program, and then the libraries in the order of their loads */
    uintptr_t dlopen_address, dlinfo_address;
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

static const char *dynamic_string(struct io *io, const struct dl_phdr_info *info, uintptr_t dynamic, int tag)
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
    return offset && object_holds(info, strings + offset) ? drtc_copy(io->arena, (const char *)(strings + offset))
                                                          : NULL;
}

/* ThreadSanitizer cannot see the loader's lock, and would report a race in a plain copy of the loader's string. */
DRTC_UNSANITIZED static char *copy_loaders_name(struct io *io, const volatile char *name)
{
    size_t length = 0;
    while (name && name[length])
        length++;
    char *copy = drtc_alloc(io->arena, length + 1);
    while (copy && length--)
        copy[length] = name[length];
    return copy;
}

DRTC_UNSANITIZED const char *drtc_os_path_of(struct io *io, void *handle)
{
    const volatile struct link_map *map = NULL;
    const char *name = dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map) == 0 ? copy_loaders_name(io, map->l_name) : NULL;
    return drtc_os_absolute(io, name ? name : "");
}

/* AddressSanitizer puts gaps around a note that is written in C, and would report a plain read of the segment. */
DRTC_UNSANITIZED static int major_of_notes(struct io *io, const volatile char *notes, size_t size)
{
    char *copy = drtc_alloc(io->arena, size + 1);
    for (size_t i = 0; copy && i < size; i++)
        copy[i] = notes[i];
    return copy ? major_of_mark(copy, size) : 0;
}

static int survey_object(struct dl_phdr_info *info, size_t size, void *user)
{
    struct survey *survey = user;
    struct object object = {.holds_dynrtc = object_holds(info, (uintptr_t)&own_anchor),
                            .base = info->dlpi_addr,
                            .segments = info->dlpi_phdr,
                            .segment_count = info->dlpi_phnum};
    (void)size;
    object.wraps_dlopen = object_holds(info, survey->dlopen_address) && !object_holds(info, survey->dlinfo_address);
    /* The program comes first, and a namespace of dlmopen does not list it. */
    if (survey->objects.count && (uintptr_t)info->dlpi_phdr == getauxval(AT_PHDR))
        return 0;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        const uintptr_t address = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_DYNAMIC)
            object.module.address = address;
        if (segment->p_type == PT_NOTE && !object.linked_major && object.holds_dynrtc && object_holds(info, address))
            object.linked_major = major_of_notes(survey->io, (const char *)address, segment->p_memsz);
    }
    object.module.path = copy_loaders_name(survey->io, info->dlpi_name);
    object.module.name = dynamic_string(survey->io, info, object.module.address, DT_SONAME);
    object.runpath = dynamic_string(survey->io, info, object.module.address, DT_RUNPATH);
    if (!object.runpath)
        object.rpath = dynamic_string(survey->io, info, object.module.address, DT_RPATH);
    drtc_push_copy(survey->io->arena, &survey->objects, &object, sizeof object);
    return survey->io->arena->out_of_memory;
}

static int visit_objects(int (*visit)(struct dl_phdr_info *, size_t, void *), void *user)
{
    drtc_count_loader_calls(1);
    const int result = dl_iterate_phdr(visit, user);
    drtc_count_loader_calls(-1);
    return result;
}

#ifdef __GLIBC__
/* The program comes first, except in a namespace of dlmopen. What precedes the loader was loaded at the start. */
static int find_permanent(struct dl_phdr_info *info, size_t size, void *is_first)
{
    (void)size;
    if (*(bool *)is_first ? (uintptr_t)info->dlpi_phdr != getauxval(AT_PHDR)
                          : !getauxval(AT_BASE) || info->dlpi_addr == getauxval(AT_BASE))
        return -1;
    *(bool *)is_first = false;
    return object_holds(info, (uintptr_t)&own_anchor);
}
#endif

bool drtc_can_have_fork_handlers(void)
{
#ifdef __GLIBC__
    return strverscmp(gnu_get_libc_version(), "2.36") >= 0 && visit_objects(find_permanent, &(bool){true}) > 0;
#else
    return false;
#endif
}

/* Returns false for a program that has no loader. */
static bool survey_program(struct survey *survey)
{
    struct dl_phdr_info info = {.dlpi_name = "",
                                .dlpi_phdr = (const ElfW(Phdr) *)getauxval(AT_PHDR),
                                .dlpi_phnum = (ElfW(Half))getauxval(AT_PHNUM)};
    bool names_loader = false;
    for (size_t i = 0; i < info.dlpi_phnum; i++) {
        names_loader |= info.dlpi_phdr[i].p_type == PT_INTERP;
        if (info.dlpi_phdr[i].p_type == PT_PHDR)
            info.dlpi_addr = (uintptr_t)info.dlpi_phdr - info.dlpi_phdr[i].p_vaddr;
    }
    if (!names_loader)
        return false;
    /* Not by `&dlopen`, which without PIE is an address in the program. */
    drtc_count_loader_calls(1);
    survey->dlopen_address = (uintptr_t)find_export(RTLD_DEFAULT, "dlopen");
    survey->dlinfo_address = (uintptr_t)find_export(RTLD_DEFAULT, "dlinfo");
    drtc_count_loader_calls(-1);
    survey_object(&info, sizeof info, survey);
    return true;
}

/* The path of the file that is mapped at an address, as the kernel has it; or NULL. */
static char *mapped_path(struct io *io, uintptr_t address, struct file_id *id)
{
    char *path = NULL, *line = NULL;
    size_t capacity = 0;
    errno = 0;
    FILE *maps = fopen("/proc/self/maps", "re");
    /* A line is: start-end permissions offset major:minor inode path */
    while (maps && !path && getline(&line, &capacity, maps) > 0) {
        char *rest = NULL, *name = strchr(line, '/'), *colon = strchr(line, ':');
        if (!name || !colon || address < strtoull(line, &rest, 16) || address >= strtoull(rest + 1, NULL, 16))
            continue;
        path = drtc_copy_part(io->arena, name, strcspn(name, "\n"));
        *colon = '\0';
        const unsigned long major = strtoul(strrchr(line, ' '), NULL, 16), minor = strtoul(colon + 1, &rest, 16);
        *id = (struct file_id){makedev((unsigned)major, (unsigned)minor), strtoull(rest, NULL, 10)};
    }
    if (!path)
        drtc_check_errno(io);
    free(line);
    if (maps)
        fclose(maps);
    return path;
}

bool drtc_os_locate(struct io *io, struct module *module, struct file_id *deleted)
{
    struct file_status mapped, named;
    char *path = mapped_path(io, module->address, deleted);
    if (!path || drtc_os_status(io, path, &mapped) != NULL)
        return !path || !drtc_match("* (deleted)", path, false);
    /* The current directory may have changed since the load, or a link been switched. */
    if (!drtc_os_is_absolute(module->path) || drtc_os_status(io, module->path, &named) != NULL ||
        !same_file(named.id, mapped.id))
        module->path = path;
    return true;
}

static const char *program_path(struct io *io, const struct object *program)
{
    struct file_id unused;
    if (!getauxval(AT_BASE)) /* started as `ld.so program`, so the link below names the loader */
        return mapped_path(io, program->module.address, &unused);
    char *path = drtc_alloc(io->arena, PATH_MAX);
    return path && readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? path : NULL;
}

/* The path made full, if it leads to the program. A relative one starts where the shell was, if that still holds. */
static const char *if_program(struct io *io, const struct process *process, const char *path)
{
    const char *start = drtc_os_getenv(io->arena, "PWD");
    struct file_status program, named;
    if (!path || !strchr(path, '/') || drtc_os_status(io, process->program_file, &program) != NULL)
        return NULL;
    const char *const tries[] = {start && *path != '/' ? drtc_join(io->arena, start, path) : path, path};
    for (size_t i = 0; i < DRTC_COUNT(tries); i++)
        if (drtc_os_status(io, tries[i], &named) == NULL && same_file(named.id, program.id))
            return drtc_os_absolute(io, tries[i]);
    return NULL;
}

/* For a script, argv[0] is its interpreter, as its first line names it. Where a server has overwritten argv[0] with a
 * title, the script itself most often lies beside that interpreter. */
const char *drtc_os_launch_path(struct io *io, const struct process *process)
{
    const char *executed = (const char *)getauxval(AT_EXECFN);
    const char *path = process->program_file ? if_program(io, process, program_invocation_name) : NULL;
    if (!path && process->program_file)
        path = executed && *executed == '/' ? executed : if_program(io, process, executed);
    return path ? drtc_os_absolute(io, path) : process->program_file;
}

static char *folder_of_module(struct io *io, const char *path)
{
    return path && drtc_os_is_absolute(path) ? drtc_parent(io->arena, path) : NULL;
}

static size_t index_of_linking_module(struct list objects)
{
    for (size_t i = 0; i < objects.count; i++)
        if (((const struct object *)objects.items[i])->holds_dynrtc)
            return i;
    return 0;
}

static void list_modules(struct io *io, struct process *process, struct list objects, size_t linking_module)
{
    /* Preloaded libraries come before libc, and the loader had them before it looked for any other. */
    bool is_before_libc = true;
    for (size_t i = 1; i < objects.count; i++) {
        struct module *module = &((struct object *)objects.items[i])->module;
        if (!module->name)
            module->name = drtc_base_name(module->path);
        is_before_libc &= !drtc_after(module->name, "libc.so");
        module->precedes_module = i < linking_module || is_before_libc;
        drtc_push(io->arena, &process->modules, module);
    }
}

void drtc_os_process(struct io *io, struct process *process)
{
    struct survey survey = {.io = io};
    process->is_setuid = getauxval(AT_SECURE) != 0;
    process->is_static = !survey_program(&survey);
    if (!survey.objects.count || visit_objects(survey_object, &survey) != 0)
        return;
    const size_t index = index_of_linking_module(survey.objects);
    struct object *program = survey.objects.items[0], *linking = survey.objects.items[index];
    list_modules(io, process, survey.objects, index);
    process->linked_major = linking->linked_major;
    process->program_has_marker = program->linked_major != 0;
    for (size_t i = 0; i < survey.objects.count; i++)
        process->is_dlopen_wrapped |= i != index && ((const struct object *)survey.objects.items[i])->wraps_dlopen;

    struct file_id unused;
    if (linking != program && !drtc_os_is_absolute(linking->module.path))
        drtc_os_locate(io, &linking->module, &unused);
    /* A setuid program's location is not to be trusted: anyone can make a link to it. */
    process->program_file = process->is_setuid ? NULL : program_path(io, program);
    process->program_folder = folder_of_module(io, process->program_file);
    process->module_folder = linking == program ? process->program_folder : folder_of_module(io, linking->module.path);
    drtc_read_loader_folders(io, process, program, linking, survey.objects);
}

#endif
