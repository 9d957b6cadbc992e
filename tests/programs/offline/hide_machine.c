/* Preloaded where a test cannot have a root folder of its own: no file can be opened or loaded, and no folder listed,
 * outside those that VISIBLE names. So this machine's own CUDA takes no part. */
#undef _FORTIFY_SOURCE
#include "../support.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdarg.h>
#include <sys/syscall.h>

static bool is_hidden(const char *path)
{
    for (const char *each = getenv("VISIBLE"); *path == '/' && each && *each; each += *each == ':') {
        const size_t length = strcspn(each, ":");
        if (strncmp(path, each, length) == 0)
            return false;
        each += length;
    }
    if (*path == '/')
        errno = ENOENT;
    return *path == '/';
}

int open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    const unsigned mode = flags & O_CREAT ? va_arg(arguments, unsigned) : 0;
    va_end(arguments);
    return is_hidden(path) ? -1 : (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

DIR *opendir(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopendir(descriptor);
}

/* The loader opens its files past the functions above. */
void *dlopen(const char *name, int flags)
{
    void *(*real)(const char *, int) = (void *(*)(const char *, int))(uintptr_t)dlsym(RTLD_NEXT, "dlopen");
    void *handle = real(name, flags);
    struct link_map *map = NULL;
    if (!handle || !name || dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map) != 0 || !is_hidden(map->l_name))
        return handle;
    dlclose(handle);
    return real("/hidden/by/the/test", flags);
}
