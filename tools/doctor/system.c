/* The system, the processor and dynrtc's settings. */
#include "doctor.h"

#include "../../src/platform/platform.h"

#ifndef _WIN32
#include <sys/utsname.h>
#endif

void describe_system(struct report *report)
{
    static const char *const names[SETTINGS] = {"DYNRTC_PATH", "DYNRTC_CUDA_VERSION", "DYNRTC_DEBUG"};
    struct arena arena = {0};
#ifdef _WIN32
    report->system = "Windows";
    report->processor = copy(drtc_os_getenv(&arena, "PROCESSOR_ARCHITECTURE"));
#else
    struct utsname system;
    if (uname(&system) >= 0) {
        report->system = format("%s %s", system.sysname, system.release);
        report->processor = copy(system.machine);
    }
#endif
    for (int i = 0; i < SETTINGS; i++)
        report->settings[i] = (struct setting){names[i], copy(drtc_os_getenv(&arena, names[i]))};
    drtc_free_arena(&arena);
}
