/* What linux_modules.c tells the other files of the platform layer. */
#ifndef DRTC_LINUX_H
#define DRTC_LINUX_H

#include "platform.h"

#ifdef __linux__

#include <link.h>

/* A loaded program or library. Its strings are copies, since another thread may unload it. */
struct object {
    struct module module;
    const char *rpath, *runpath; /* as written; the loader ignores an RPATH beside a RUNPATH */
    int linked_major;
    bool holds_dynrtc;
    bool wraps_dlopen; /* it defines dlopen, and is not the C library */
    uintptr_t base;
    const ElfW(Phdr) * segments; /* no copy: read them only for an object that cannot be unloaded */
    size_t segment_count;
};

/* Adds the folders of a process. `objects` are all that are loaded. */
DRTC_INTERNAL void drtc_read_loader_folders(struct io *io, struct process *process, const struct object *program,
                                            const struct object *module, struct list objects);

/* A fork handler crashes if its module is unloaded while it runs. And before glibc 2.36, pthread_atfork waits for a
 * fork in progress, whose handlers may wait for a lock that this thread holds. */
DRTC_INTERNAL bool drtc_can_have_fork_handlers(void);

#elif !defined(_WIN32)
static inline bool drtc_can_have_fork_handlers(void)
{
    return false;
}
#endif

#endif
