/* Linked into a program, it makes every other pread fail as if a signal had come, and cuts the rest short. */
#include "support.h"

#include <errno.h>
#include <sys/syscall.h>

static unsigned long calls;

TEST_EXPORT ssize_t pread64(int descriptor, void *buffer, size_t size, off64_t offset)
{
    if (calls++ % 2 == 0) {
        errno = EINTR;
        return -1;
    }
    return syscall(SYS_pread64, descriptor, buffer, (size + 1) / 2, offset);
}

TEST_EXPORT ssize_t pread(int descriptor, void *buffer, size_t size, off_t offset)
{
    return pread64(descriptor, buffer, size, offset);
}

__attribute__((destructor)) static void report(void)
{
    printf("interruptions %lu\n", (calls + 1) / 2);
}
