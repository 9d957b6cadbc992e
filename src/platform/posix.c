/* Files, the environment and dlopen, on any POSIX system. */
#include "platform.h"

#ifndef _WIN32

#include "../base/parse.h"
#include "path.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void drtc_check_errno(struct io *io)
{
    io->had_shortage |= errno == ENOMEM || errno == EMFILE || errno == ENFILE;
}

const char *drtc_errno_reason(struct io *io)
{
    drtc_check_errno(io);
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return "does not exist";
    case EACCES:
        return "permission denied";
    case EROFS:
        return "the file system is read-only";
    case ENOSPC:
        return "the file system is full";
    case ELOOP:
        return "a loop of symbolic links";
    case ENAMETOOLONG:
        return "the path is too long";
    default:
        return drtc_format(io->arena, "cannot be read (errno %d)", errno);
    }
}

#ifdef __APPLE__
#define DRTC_TIME_OF(status, kind) nanoseconds((status).st_##kind##timespec)
#else
#define DRTC_TIME_OF(status, kind) nanoseconds((status).st_##kind##tim)
#endif

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

const char *drtc_os_status(struct io *io, const char *path, struct file_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0) {
        *status = (struct file_status){.type = errno == ENOENT || errno == ENOTDIR ? ENTRY_ABSENT : ENTRY_UNKNOWN};
        return drtc_errno_reason(io);
    }
    status->type = S_ISREG(found.st_mode) ? ENTRY_REGULAR : S_ISDIR(found.st_mode) ? ENTRY_FOLDER : ENTRY_SPECIAL;
    status->id = (struct file_id){(uint64_t)found.st_dev, (uint64_t)found.st_ino};
    status->size = (uint64_t)found.st_size;
    status->modified = DRTC_TIME_OF(found, m);
    status->changed = DRTC_TIME_OF(found, c);
    return NULL;
}

const char *drtc_os_open(struct io *io, const char *path, struct file *file)
{
    *file = (struct file){-1, 0, io};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return drtc_errno_reason(io);
    struct stat found;
    const char *reason = fstat(descriptor, &found) != 0 ? drtc_errno_reason(io) : NULL;
    if (reason || !S_ISREG(found.st_mode)) {
        close(descriptor);
        return reason ? reason : "not a regular file";
    }
    *file = (struct file){descriptor, (uint64_t)found.st_size, io};
    return NULL;
}

bool drtc_os_read(const struct file *file, uint64_t offset, void *buffer, size_t size)
{
    if (!lies_in_file(file, offset, size))
        return false;
    for (size_t done = 0; done < size;) {
        const ssize_t got = pread((int)file->handle, (char *)buffer + done, size - done, (off_t)(offset + done));
        if (got < 0)
            drtc_check_errno(file->io);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

void drtc_os_close(const struct file *file)
{
    close((int)file->handle);
}

const char *drtc_os_list(struct io *io, const char *folder, const char *prefix, struct list *names)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return drtc_errno_reason(io);
    for (const struct dirent *entry; errno = 0, (entry = readdir(listing));)
        if (drtc_is_listed(entry->d_name, prefix) && drtc_after(entry->d_name, prefix))
            drtc_push(io->arena, names, drtc_copy(io->arena, entry->d_name));
    const char *reason = errno ? drtc_errno_reason(io) : NULL;
    closedir(listing);
    return reason;
}

/* In a sticky folder such as /tmp, anyone can make a name, but only its owner can replace it. */
static bool has_world_writable_parent(struct io *io, const char *path)
{
    for (const char *parent = NULL; *drtc_base_name(path); path = parent) {
        struct stat entry, above;
        parent = drtc_parent(io->arena, path);
        if (lstat(path, &entry) != 0 || stat(parent, &above) != 0) {
            drtc_check_errno(io);
            return true;
        }
        if (above.st_mode & S_IWOTH && (!(above.st_mode & S_ISVTX) || (entry.st_uid != 0 && entry.st_uid != geteuid())))
            return true;
    }
    return false;
}

bool drtc_os_is_world_writable(struct io *io, const char *folder)
{
    struct stat found;
    return (stat(folder, &found) == 0 && found.st_mode & S_IWOTH) || has_world_writable_parent(io, folder) ||
           has_world_writable_parent(io, drtc_os_real_path(io, folder));
}

/* Many systems give each user a group with the user's number, and by default let that group write. */
static bool is_own_folder(const char *folder, bool may_be_sticky)
{
    struct stat found;
    if (stat(folder, &found) != 0 || (found.st_uid != 0 && found.st_uid != geteuid()))
        return false;
    const bool others_write = found.st_mode & S_IWOTH || (found.st_mode & S_IWGRP && found.st_gid != found.st_uid);
    return !others_write || (may_be_sticky && found.st_mode & S_ISVTX);
}

bool drtc_os_is_private(struct io *io, const char *folder)
{
    return is_own_folder(folder, false) && is_own_folder(drtc_parent(io->arena, folder), true) &&
           !drtc_os_is_world_writable(io, folder);
}

bool drtc_os_exposes_programs(struct io *io, const char *folder)
{
    struct stat found;
    (void)io;
    return stat(folder, &found) == 0 && (found.st_mode & (S_IWOTH | S_ISVTX)) == S_IWOTH;
}

const char *drtc_os_make_folder(struct io *io, const char *path)
{
    return mkdir(path, 0700) == 0 || errno == EEXIST ? NULL : drtc_errno_reason(io);
}

char *drtc_os_path_for_nvrtc(struct io *io, const char *path)
{
    return drtc_copy(io->arena, path);
}

bool drtc_os_is_absolute(const char *path)
{
    return *path == '/';
}

char *drtc_os_absolute(struct io *io, const char *path)
{
    char *whole =
        drtc_os_is_absolute(path) ? drtc_copy(io->arena, path) : drtc_join(io->arena, drtc_os_real_path(io, "."), path);
    if (!*whole)
        return whole;
    char *end = whole + 1;
    for (const char *from = end; *from; from++) {
        const bool is_dot = from[0] == '.' && (from[1] == '/' || !from[1]);
        if (end[-1] != '/' || (*from != '/' && !is_dot))
            *end++ = *from;
    }
    end -= end > whole + 1 && end[-1] == '/';
    *end = '\0';
    return whole;
}

char *drtc_os_real_path(struct io *io, const char *path)
{
    char *resolved = realpath(path, NULL);
    if (!resolved)
        drtc_check_errno(io);
    char *copy = drtc_copy(io->arena, resolved ? resolved : path);
    free(resolved);
    return copy;
}

char *drtc_os_getenv(struct arena *arena, const char *name)
{
#ifdef __linux__
    const char *value = secure_getenv(name);
#else
    const char *value = getuid() == geteuid() && getgid() == getegid() ? getenv(name) : NULL;
#endif
    return value && *value ? drtc_copy(arena, value) : NULL;
}

/* glibc gives no errno when it cannot map a library, so this tries a mapping of the same size, with room for what the
 * library brings along. */
static void check_for_lack_of_address_space(struct io *io, const char *path)
{
    struct file_status status;
    const size_t size = drtc_os_status(io, path, &status) ? 0 : (size_t)status.size + (32U << 20);
    void *memory = size ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0) : NULL;
    if (memory == MAP_FAILED)
        drtc_check_errno(io);
    else if (memory)
        munmap(memory, size);
}

DRTC_BEGIN_VENDOR_CALLS /* io->open may lie in another module */

const char *drtc_os_load(struct io *io, const char *path, enum load_mode mode, void **handle)
{
    static const int modes[] = {[LOAD_NOW] = RTLD_NOW,
                                [LOAD_LAZY] = RTLD_LAZY,
                                [LOAD_AS_LINKED] = RTLD_LAZY | RTLD_GLOBAL,
                                [LOAD_IF_LOADED] = RTLD_LAZY | RTLD_NOLOAD,
                                [LOAD_AS_LINKED_IF_LOADED] = RTLD_LAZY | RTLD_GLOBAL | RTLD_NOLOAD};
    drtc_count_loader_calls(1);
    errno = 0;
    const int local = (modes[mode] & ~RTLD_GLOBAL) | RTLD_LOCAL;
    *handle = io->open ? io->open(path, io->may_be_global ? modes[mode] : local) : dlopen(path, local);
    drtc_count_loader_calls(-1);
    if (*handle)
        return NULL;
    drtc_check_errno(io);
    const char *message = dlerror();
    drtc_check_errno(io); /* glibc sets errno only now */
    const char *reason = drtc_copy(io->arena, message ? message : "dlopen failed");
    if (drtc_os_is_absolute(path))
        check_for_lack_of_address_space(io, path);
    return reason;
}

DRTC_END_VENDOR_CALLS

void drtc_os_unload(void *handle)
{
    drtc_count_loader_calls(1);
    dlclose(handle);
    drtc_count_loader_calls(-1);
}

#endif
