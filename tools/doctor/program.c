/* Reads a program or a plugin, and never runs it. */
#include "doctor.h"

#include "../../src/base/stamp.h"

#ifdef __linux__
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Whether it gains privileges when this user starts it, so that the loader and dynrtc ignore the environment. */
static bool gains_privileges(const char *path)
{
    struct stat file;
    struct statvfs mount;
    return stat(path, &file) == 0 && statvfs(path, &mount) == 0 && !(mount.f_flag & ST_NOSUID) &&
           ((file.st_mode & S_ISUID && file.st_uid != getuid()) ||
            (file.st_mode & S_ISGID && file.st_gid != getgid()) ||
            (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0));
}
#endif

/* Returns the kind of the stamp that begins here, or 0. */
static unsigned read_stamp(const char *at, struct program *program)
{
    static const int magic[] = {DRTC_STAMP};
    int stamp[DRTC_STAMP_LENGTH + DRTC_COUNT(program->majors) - 1];
    if (*at != *(const char *)magic || memcmp(at, magic, sizeof magic) != 0)
        return 0;
    memcpy(stamp, at, sizeof stamp);
    const int kind = stamp[DRTC_STAMP_LENGTH - 1], *majors = stamp + DRTC_STAMP_LENGTH;
    for (size_t i = 0; kind >= DRTC_THIN && i + 1 < DRTC_COUNT(program->majors) && majors[i] > 0 && majors[i] < 100;
         i++)
        program->majors[i] = majors[i];
    return kind > 0 && kind <= DRTC_FULL_AS_ONE_FILE ? (unsigned)kind : 0;
}

/* Returns the kinds of all its stamps. `imported` gets the libraries of the helpers of compile.h that it names. */
static unsigned read_stamps(struct program *program, unsigned *imported)
{
    static const char *const helpers[LIBRARIES] = {"dynrtc_compile", "dynrtc_link", "dynrtc_pack"};
    static char block[1 << 16];
    const size_t step = sizeof block - 2 * sizeof program->majors; /* blocks overlap by more than a stamp */
    unsigned kinds = 0;
    struct file file;
    if (drtc_os_open(&system_calls, program->path, &file))
        return 0;
    for (uint64_t offset = 0; offset < file.size; offset += step) {
        const uint64_t rest = file.size - offset;
        memset(block, 0, sizeof block);
        drtc_os_read(&file, offset, block, rest < sizeof block ? (size_t)rest : sizeof block);
        for (const char *at = block; at < block + step; at++) {
            kinds |= read_stamp(at, program);
            for (size_t i = 0; *at == 'd' && i < LIBRARIES; i++)
                *imported |= drtc_after(at, helpers[i]) ? (unsigned)drtc_toolkit_library(i)->id : 0;
        }
    }
    drtc_os_close(&file);
    return kinds;
}

/* The library of a name such as libnvrtc.so.12, which dynrtc could stand in for; or 0. */
static unsigned replaceable(const char *name, int *major)
{
    for (int each = 11; each < 100; each++) {
        for (unsigned id = DYNRTC_NVRTC; id <= DYNRTC_DRIVER; id *= 2) {
            if (drtc_match(drtc_soname((dynrtc_library)id, each).text, name, DRTC_NAMES_IGNORE_CASE)) {
                *major = *major || id == DYNRTC_DRIVER ? *major : each;
                return id;
            }
        }
    }
    const struct library *library = is_cuda_name(name) ? drtc_library_by_file(name) : NULL; /* such as NVRTC 11.0 */
    return library ? (unsigned)library->id : 0;
}

static void find_needs(struct program *program)
{
    struct list found = {0};
    const char *unknown = program->is_static ? NULL : list_dependencies(program, &found);
    const bool knows_needs = !unknown, has_list = knows_needs && program->can_start;
    const bool is_linux_plugin = DRTC_BY_SYSTEM(!program->image.interpreter, false);
    for (size_t i = 0; i < program->image.needed.count; i++) {
        const char *name = program->image.needed.items[i];
        const unsigned library = replaceable(name, &program->majors[0]);
        program->libraries |= library;
        program->links_directly |= library != 0;
        if (is_dynrtc_name(name) && !program->image.marked_major) /* with a major, it has a static copy */
            program->edition = "shared";
        if (!has_list && is_cuda_name(name))
            add_pair(&found, name, NULL);
    }
    program->can_start |= unknown || program->is_static;
    for (size_t i = 0; i < found.count; i++) {
        const struct pair *need = found.items[i];
        const bool is_cuda = is_cuda_name(need->name);
        if (is_cuda || !need->value || is_dynrtc_name(need->name))
            add_pair(&program->needs, need->name, need->value);
        else if (read_stamps(&(struct program){.path = need->value}, &(unsigned){0}))
            unknown = format("its library %s uses dynrtc by itself; name that file", need->value);
        program->needs_cuda |= is_cuda;
        if (!need->value && !is_cuda && has_list && is_linux_plugin)
            unknown = format("it is a plugin, and needs %s from its host", need->name);
        else if (!need->value && knows_needs)
            program->can_start = false;
    }
    program->unknown = unknown;
    program->knows_needs = knows_needs;
}

const char *read_program(const char *path, struct program *program)
{
    const char *reason = read_image(path, &program->image);
    if (reason)
        return strcmp(reason, DRTC_IMAGE_FOREIGN) == 0 ? "not a program or a plugin of this system" : reason;
    if (program->image.marked_major < 0 || program->image.marked_major > 99)
        return DRTC_IMAGE_DAMAGED;
    /* $ORIGIN is the real folder of a program, and of a plugin the one that it is opened in. */
    program->path = (program->image.interpreter ? drtc_os_real_path : drtc_os_absolute)(&system_calls, path);
#ifdef __linux__
    program->is_static = !program->image.needed.count;
    program->is_setuid = program->image.interpreter && gains_privileges(path);
    if (program->is_setuid) {
        const char *devices = drtc_os_getenv(&memory, "CUDA_VISIBLE_DEVICES");
        clearenv();
        if (devices)
            setenv("CUDA_VISIBLE_DEVICES", devices, 1);
    }
#endif
    unsigned imported = 0;
    program->majors[0] = program->image.marked_major;
    const unsigned stamps = read_stamps(program, &imported);
    program->libraries = stamps & ((unsigned)COMPILER_LIBRARIES | (unsigned)DYNRTC_DRIVER);
    program->edition = stamps & DRTC_THIN                                   ? "thin"
                       : stamps >= DRTC_FULL || program->image.marked_major ? "static"
                                                                            : NULL;
    if (stamps & (DRTC_THIN | DRTC_FULL_AS_ONE_FILE) && (stamps & COMPILER_LIBRARIES) == COMPILER_LIBRARIES)
        program->uncertain = COMPILER_LIBRARIES;
    find_needs(program);
    if (stamps && stamps < DRTC_THIN) /* only wrappers, of a shared build */
        program->libraries |= imported;
    if (stamps && !program->libraries)
        program->libraries = program->uncertain = COMPILER_LIBRARIES;
    if (!stamps && (program->edition || (!program->links_directly && !program->unknown)))
        program->unknown = "it shows neither dynrtc 0.4 or later, nor NVRTC or the driver";
    return NULL;
}
