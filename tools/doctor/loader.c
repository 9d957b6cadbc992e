/* What the system's loader would do for another program. */
#include "doctor.h"

#ifdef __linux__
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

static char *own_loader(void)
{
    Dl_info loader;
    return drtc_copy(&memory, dladdr((void *)getauxval(AT_BASE), &loader) ? loader.dli_fname : "");
}

/* Has the doctor's own loader list a file's libraries, as ldd does: it maps them, and runs none of their code. It gets
 * one more variable, and `folders` as LD_LIBRARY_PATH if given. Returns its lines, or none if it did not start. */
static struct list trace(const char *file, const char *variable, const char *folders, bool ignores_rpath, int *status)
{
    struct list variables = {0};
    for (char **each = environ; each && *each; each++)
        if (!drtc_match("LD_WARN=*|LD_DEBUG*", *each, false)) /* with these it would relocate, and so run code */
            drtc_push(&memory, &variables, *each);
    drtc_push(&memory, &variables, format("LD_TRACE_LOADED_OBJECTS=1"));
    drtc_push(&memory, &variables, format("%s", variable));
    drtc_push(&memory, &variables, folders ? format("LD_LIBRARY_PATH=%s", folders) : NULL);
    drtc_push(&memory, &variables, NULL);
    char *path = format("%s", file), *plain[] = {own_loader(), path, NULL};
    char *without_rpath[] = {own_loader(), format("--inhibit-rpath"), format("%s", ""), path, NULL};
    char **arguments = ignores_rpath ? without_rpath : plain;

    int ends[2];
    pid_t child = 0;
    posix_spawn_file_actions_t actions;
    if (memory.out_of_memory || pipe(ends) != 0 || posix_spawn_file_actions_init(&actions) != 0)
        return (struct list){0};
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    const int failed = posix_spawn(&child, arguments[0], &actions, NULL, arguments, (char **)variables.items);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    struct text output = {0};
    char block[4096];
    for (ssize_t size; (size = read(ends[0], block, sizeof block)) > 0;)
        drtc_append(&memory, &output, "%.*s", (int)size, block);
    close(ends[0]);
    return failed || waitpid(child, status, 0) != child ? (struct list){0}
                                                        : drtc_split(&memory, output.data ? output.data : "", "\n");
}

/* The RPATH or RUNPATH with $ORIGIN filled in. For a setuid program, only the full paths count. */
static struct list own_entries(const struct program *program)
{
    const struct list written =
        *program->image.runpath ? drtc_split(&memory, program->image.runpath, ":") : (struct list){0};
    struct list entries = {0};
    for (size_t i = 0; i < written.count; i++) {
        const char *entry = written.items[i];
        const char *rest = drtc_after(entry, "$ORIGIN") ? drtc_after(entry, "$ORIGIN") : drtc_after(entry, "${ORIGIN}");
        if (*entry == '/' || !program->is_setuid)
            drtc_push(&memory, &entries,
                      format("%s%s", rest ? drtc_parent(&memory, program->path) : "", rest ? rest : entry));
    }
    return entries;
}

/* Those entries, and then LD_LIBRARY_PATH, as one list. */
static const char *own_list(const struct program *program)
{
    const struct list entries = own_entries(program);
    const char *list = drtc_os_getenv(&memory, "LD_LIBRARY_PATH");
    for (size_t i = entries.count; i--;)
        list = format("%s%s%s", *(const char *)entries.items[i] ? (const char *)entries.items[i] : ".", list ? ":" : "",
                      list ? list : "");
    return list ? list : "";
}

static struct list trace_program(const struct program *program, const char *variable, int *status)
{
    return trace(program->path, variable, program->is_setuid ? own_list(program) : NULL, program->is_setuid, status);
}

/* A library's line is "\tNAME => PATH (ADDRESS)", "\tPATH (ADDRESS)" or "\tNAME => not found". */
static struct pair read_line(char *line)
{
    char *arrow = strstr(line, " => "), *address = strrchr(line, '(');
    if (*line != '\t')
        return (struct pair){line, NULL};
    if (address && address[1] == '0')
        address[-1] = '\0';
    if (arrow)
        *arrow = '\0';
    const char *path = arrow ? arrow + strlen(" => ") : line + 1;
    return (struct pair){drtc_base_name(line + 1),
                         strcmp(path, "not found") ? drtc_os_absolute(&system_calls, path) : NULL};
}

const char *list_dependencies(struct program *program, struct list *found)
{
    struct file_status own, named;
    const char *interpreter = program->image.interpreter;
    if (interpreter && (drtc_os_status(&system_calls, interpreter, &named) ||
                        drtc_os_status(&system_calls, own_loader(), &own) || !same_file(own.id, named.id)))
        return format("it names another loader than the doctor's, %s", interpreter);
    if (program->image.names_auditor)
        return "it names an audit library, which the loader would run";
    const char *variable = drtc_os_getenv(&memory, "LD_LIBRARY_PATH");
    if (variable && drtc_match("*$ORIGIN*|*${ORIGIN}*", variable, false))
        return "LD_LIBRARY_PATH has $ORIGIN, which is another folder for the doctor";
    int status = 0;
    const struct list lines = trace_program(program, "LD_VERBOSE=", &status);
    for (size_t i = 0; i < lines.count; i++) {
        const struct pair library = read_line(lines.items[i]);
        if (*(char *)lines.items[i] == '\t' ||
            drtc_match("*version*not found*|*error while loading*", library.name, false))
            add_pair(found, library.name, library.value);
    }
    program->can_start = status == 0;
    return lines.count ? NULL : "the system's loader could not be started";
}

/* The loader searches for a preloaded name as for one that the file opens, and lists it first after the kernel's. */
static const char *load_preloaded(struct list lines, int status, void **handle)
{
    for (size_t i = 0; status == 0 && i < lines.count; i++) {
        const struct pair library = read_line(lines.items[i]);
        const char *cause = strstr(library.name, "cannot be preloaded (");
        if (cause)
            return drtc_copy_part(&memory, strchr(cause, '(') + 1, strcspn(strchr(cause, '(') + 1, ")"));
        if (library.value && !drtc_after(library.name, "linux-"))
            return drtc_os_load(&system_calls, library.value, LOAD_LAZY, handle);
    }
    return "the loader dies on this file or one that it needs, as on a truncated one";
}

const char *load_as_program(const struct program *program, const char *name, void **handle)
{
    int status = 0;
    if (!drtc_os_load(&system_calls, name, LOAD_IF_LOADED, handle))
        return NULL;
    const struct list lines = trace_program(program, format("LD_PRELOAD=%s", name), &status);
    return load_preloaded(lines, status, handle);
}

void load_builtins(const struct program *program, const char *nvrtc, const struct facts *facts)
{
    /* NVRTC inherits the RPATH of the program, and of a plugin that links it directly; but not beside a RUNPATH. */
    const char *name = drtc_builtins_name(&memory, "", DRTC_MAJOR_OF(facts->version), DRTC_MINOR_OF(facts->version));
    int status = 0;
    if (program->image.has_runpath || facts->has_runpath || (!program->image.interpreter && program->edition) ||
        !drtc_os_load(&system_calls, name, LOAD_IF_LOADED, &(void *){NULL}))
        return;
    const struct list lines = trace(nvrtc, format("LD_PRELOAD=%s", name), own_list(program), false, &status);
    load_preloaded(lines, status, &(void *){NULL});
}

/* Only the loader knows $LIB and $PLATFORM. Its trace of a search ends each list with the folder itself. */
static const char *expand(const char *entry)
{
    int status = 0;
    const struct list lines =
        trace(drtc_os_real_path(&system_calls, "/proc/self/exe"), "LD_DEBUG=libs", entry, false, &status);
    for (size_t i = 0; i < lines.count; i++) {
        if (!drtc_match("*search path=*:*\t\t(LD_LIBRARY_PATH)", lines.items[i], false))
            continue;
        const char *last = strrchr(lines.items[i], ':') + 1;
        return drtc_copy_part(&memory, last, strcspn(last, "\t"));
    }
    return entry;
}

void add_own_folders(const struct program *program, enum folder_kind kind, struct list *folders)
{
    const bool is_runpath = program->image.has_runpath;
    const struct list entries = own_entries(program);
    for (size_t i = 0; kind == (is_runpath ? FOLDER_RUNPATH : FOLDER_OWN) && i < entries.count; i++) {
        const char *entry = entries.items[i];
        const char *path = strchr(entry, '$') ? expand(entry) : entry;
        const struct loader_folder folder = {.path = *path ? path : ".",
                                             .place = is_runpath ? "RUNPATH" : "RPATH",
                                             .kind = kind,
                                             .serves_module = true,
                                             .serves_all = !is_runpath && program->image.interpreter,
                                             .is_skipped = !*path && !drtc_has_text(entries, ".")};
        drtc_push_copy(&memory, folders, &folder, sizeof folder);
    }
}

#else /* Windows looks beside the program, and then where it does for the doctor. */

static const char *beside(const struct program *program, const char *name, struct image *image)
{
    const char *path = drtc_join(&memory, drtc_parent(&memory, program->path), name);
    return read_image(path, image) ? NULL : path;
}

const char *load_as_program(const struct program *program, const char *name, void **handle)
{
    const char *path = beside(program, name, &(struct image){0});
    return drtc_os_load(&system_calls, path ? path : name, LOAD_LAZY, handle);
}

/* It follows the imports of the DLLs beside the program, and asks for no other name but NVIDIA's. */
const char *list_dependencies(struct program *program, struct list *found)
{
    struct list names = program->image.needed;
    for (size_t i = 0; i < names.count; i++) {
        struct image image;
        void *handle = NULL;
        const char *name = names.items[i], *path = beside(program, name, &image);
        for (size_t k = 0; path && k < image.needed.count; k++)
            if (!drtc_has_text(names, image.needed.items[k]))
                drtc_push(&memory, &names, image.needed.items[k]);
        if (path || is_cuda_name(name) || is_dynrtc_name(name))
            add_pair(found, name,
                     path || load_as_program(program, name, &handle) ? path : drtc_os_path_of(&system_calls, handle));
    }
    program->can_start = true;
    return NULL;
}

void load_builtins(const struct program *program, const char *nvrtc, const struct facts *facts)
{
    (void)nvrtc;
    load_as_program(program,
                    drtc_builtins_name(&memory, "", DRTC_MAJOR_OF(facts->version), DRTC_MINOR_OF(facts->version)),
                    &(void *){NULL});
}

void add_own_folders(const struct program *program, enum folder_kind kind, struct list *folders)
{
    const struct loader_folder folder = {drtc_parent(&memory, program->path), "caller", kind, true, true, false};
    if (kind == FOLDER_OWN)
        drtc_push_copy(&memory, folders, &folder, sizeof folder);
}
#endif
