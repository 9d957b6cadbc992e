/* What only Linux needs, or only Linux and Windows have. */
#include "platform.h"

#ifndef __linux__
const char *drtc_os_launch_path(struct arena *arena, const struct process *process)
{
    (void)arena;
    return process->program_file;
}

/* Windows lets nobody delete a file that is loaded. */
bool drtc_os_locate(struct arena *arena, struct module *module, struct file_id *deleted)
{
    (void)arena;
    (void)module;
    (void)deleted;
    return true;
}
#endif

/* NVIDIA has no libraries for other systems, so there is nowhere to look. */
#if !defined(__linux__) && !defined(_WIN32)
void drtc_os_process(struct arena *arena, struct process *process)
{
    (void)arena;
    (void)process;
}

void drtc_os_system(struct arena *arena, struct system *system)
{
    (void)arena;
    (void)system;
}
#endif
