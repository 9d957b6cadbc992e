/* Writes and removes files, on any POSIX system. */
#include "platform.h"

#ifndef _WIN32

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static bool write_all(int descriptor, const char *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, data + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

const char *drtc_os_publish(struct io *io, const char *temporary, const char *path, const void *data, size_t size)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur) /* the write would end the process */
        return "it would pass the limit on the size of a file";
    const int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return drtc_errno_reason(io);
    const char *reason = write_all(descriptor, data, size) ? NULL : drtc_errno_reason(io);
    if (close(descriptor) != 0 || (!reason && rename(temporary, path) != 0))
        reason = drtc_errno_reason(io);
    if (reason)
        drtc_os_remove(io, temporary);
    return reason;
}

void drtc_os_remove(struct io *io, const char *path)
{
    (void)io;
    unlink(path);
}

void drtc_os_touch(struct io *io, const char *path)
{
    (void)io;
    utimes(path, NULL);
}

uint64_t drtc_os_now(void)
{
    struct timeval now = {0};
    gettimeofday(&now, NULL);
    return ((uint64_t)now.tv_sec * 1000000U + (uint64_t)now.tv_usec) * 1000U;
}

#endif
