/* What only Linux needs, or only Linux and Windows have. */
#include "platform.h"

#ifndef __linux__
const char *drtc_os_launch_path(struct io *io, const struct process *process)
{
    (void)io;
    return process->program_file;
}

/* On Windows, a file that is loaded cannot be deleted. */
bool drtc_os_locate(struct io *io, struct module *module, struct file_id *deleted)
{
    (void)io;
    (void)module;
    (void)deleted;
    return true;
}
#endif

/* NVIDIA has no libraries for other systems, so there is nowhere to look. */
#if !defined(__linux__) && !defined(_WIN32)
void drtc_os_process(struct io *io, struct process *process)
{
    (void)io;
    (void)process;
}

const char *drtc_os_path_of(struct io *io, void *handle)
{
    (void)handle;
    return drtc_copy(io->arena, "");
}

void drtc_os_system(struct io *io, struct system *system)
{
    (void)io;
    (void)system;
}
#endif
