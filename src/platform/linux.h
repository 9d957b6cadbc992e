/* What linux_modules.c tells linux_folders.c. */
#ifndef DRTC_LINUX_H
#define DRTC_LINUX_H

#include "platform.h"

#ifdef __linux__

/* A loaded program or library. Its strings are copies, since another thread may unload it. */
struct object {
    struct module module;
    const char *rpath, *runpath; /* as written; the loader ignores an RPATH beside a RUNPATH */
    int linked_major;
    bool holds_dynrtc;
};

/* Adds the folders of a process. `objects` are all that are loaded. */
DRTC_INTERNAL void drtc_read_loader_folders(struct io *io, struct process *process, const struct object *program,
                                            const struct object *module, struct list objects);

#endif

#endif
