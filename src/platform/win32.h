/* What the files of the platform layer share on Windows. Every call that they make is a wide one. */
#ifndef DRTC_WIN32_H
#define DRTC_WIN32_H

#include "platform.h"

#ifdef _WIN32

DRTC_INTERNAL wchar_t *drtc_to_wide(struct arena *arena, const char *text);
DRTC_INTERNAL char *drtc_to_utf8(struct arena *arena, const wchar_t *wide);

/* With the prefix that a long path needs. */
DRTC_INTERNAL wchar_t *drtc_to_system_path(struct io *io, const char *path);

/* Without the prefix that the system puts before a long path. */
DRTC_INTERNAL char *drtc_from_system_path(struct arena *arena, const wchar_t *wide);

/* For a code of GetLastError. It records a shortage. */
DRTC_INTERNAL const char *drtc_windows_reason(struct io *io, DWORD error);

/* From the system's steps of 100 ns since 1601, to nanoseconds. */
static inline uint64_t since_1970(uint64_t time)
{
    return (time - 116444736000000000U) * 100;
}

/* Opens a file or a folder, and fills the status. Returns a reason. */
DRTC_INTERNAL const char *drtc_open_handle(struct io *io, const char *path, DWORD access, HANDLE *handle,
                                           struct file_status *status);

#endif

#endif
