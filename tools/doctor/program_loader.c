/* Predicts what the loader would find for another program. */
#include "program.h"

#include "../../src/platform/path.h"

#include <string.h>

static struct arena arena;
static struct io io = {.arena = &arena};
static bool met_truncated_file; /* in the current search; dlopen would die of it */

/* The loader passes over a library for another machine, and a damaged one does not load. */
static const char *if_usable(const char *path)
{
    struct image image = {.as_program = true};
    const char *reason = read_image(&io, path, &image);
    met_truncated_file |= reason && strcmp(reason, DRTC_IMAGE_TRUNCATED) == 0;
    return reason ? NULL : path;
}

static const char *expand_origin(const char *folder, const char *origin)
{
    static const char *const forms[] = {"$ORIGIN", "${ORIGIN}"};
    for (size_t i = 0; i < DRTC_COUNT(forms); i++)
        if (strncmp(folder, forms[i], strlen(forms[i])) == 0)
            return drtc_format(&arena, "%s%s", origin, folder + strlen(forms[i]));
    return folder;
}

/* An empty entry, which stands for the current directory, is skipped. */
static const char *find_in_list(const char *list, const char *origin, const char *name)
{
    const char *found = NULL;
    while (!found && list && *list) {
        const size_t length = strcspn(list, DRTC_LIST_SEPARATOR);
        const char *folder = expand_origin(drtc_copy_part(&arena, list, length), origin);
        found = length ? if_usable(drtc_join(&arena, drtc_os_absolute(&io, folder), name)) : NULL;
        list += length + (list[length] != '\0');
    }
    return found;
}

static const char *find_in_system(const char *name)
{
    struct system system = {0};
    const char *found = NULL;
    drtc_os_system(&io, &system);
    for (size_t i = 0; !found && i < system.cached.count; i++)
        if (strcmp(drtc_base_name(system.cached.items[i]), name) == 0)
            found = if_usable(system.cached.items[i]);
    for (size_t i = 0; !found && i < system.folders.count; i++)
        found = if_usable(drtc_join(&arena, system.folders.items[i], name));
    if (found)
        return found;
    /* That list has only the libraries that dynrtc loads. The loader itself knows the rest, such as cuBLAS. */
    void *handle = NULL;
    if (met_truncated_file || strpbrk(name, "/\\") || drtc_os_load(&io, name, LOAD_LAZY, &handle))
        return NULL;
    found = drtc_os_path_of(&io, handle);
    drtc_os_unload(handle);
    return found;
}

const char *find_for_program(const struct program_report *program, const char *name, bool *is_shipped)
{
    const char *origin = drtc_parent(&arena, program->path);
    met_truncated_file = false;
#ifdef _WIN32
    const char *own = if_usable(drtc_join(&arena, origin, name)), *variable = "PATH";
#else
    const char *own = find_in_list(program->image.runpath, origin, name), *variable = "LD_LIBRARY_PATH";
#endif
    const char *listed = find_in_list(drtc_os_getenv(&arena, variable), origin, name);
    /* The variable comes after an RPATH, and before a RUNPATH. */
    *is_shipped = own && !(listed && program->image.has_runpath);
    return *is_shipped ? own : listed ? listed : find_in_system(name);
}

static void load_if_shipped(const struct program_report *program, const char *name)
{
    bool is_shipped;
    void *handle = NULL;
    const char *origin = drtc_parent(&arena, program->path);
    if (!find_in_list(DRTC_NAMES_IGNORE_CASE ? origin : program->image.runpath, origin, name))
        return;
    const char *path = find_for_program(program, name, &is_shipped);
    if (is_shipped)
        drtc_os_load(&io, path, LOAD_LAZY, &handle);
}

void load_shipped_libraries(const struct program_report *program, bool has_path_option)
{
    const int major = program->major;
#ifdef _WIN32
    const char *driver = "nvcuda.dll";
    const char *names[] = {format("nvrtc64_%d_0.dll", major == 11 ? 112 : major * 10),
                           format("nvJitLink_%d0_0.dll", major), format("nvfatbin_%d0_0.dll", major)};
#else
    const char *driver = "libcuda.so.1";
    const char *names[] = {drtc_format(&arena, "libnvrtc.so.%d%s", major, major == 11 ? ".2" : ""),
                           drtc_format(&arena, "libnvJitLink.so.%d", major),
                           drtc_format(&arena, "libnvfatbin.so.%d", major)};
#endif
    load_if_shipped(program, driver);
    if (has_path_option || drtc_os_getenv(&arena, "DYNRTC_PATH"))
        return;
    for (size_t i = 0; i < DRTC_COUNT(names); i++)
        load_if_shipped(program, names[i]);
}
