/* What the files of the platform layer share on Windows. Every call that they make is a wide one. */
#ifndef DRTC_WIN32_H
#define DRTC_WIN32_H

#include "platform.h"

#ifdef _WIN32

DRTC_INTERNAL wchar_t *drtc_to_wide(struct arena *arena, const char *text);
DRTC_INTERNAL char *drtc_to_utf8(struct arena *arena, const wchar_t *wide);

/* Without the prefix that the system puts before a long path. */
DRTC_INTERNAL char *drtc_from_system_path(struct arena *arena, const wchar_t *wide);

/* Opens a file or a folder, and fills the status. Returns a reason. */
DRTC_INTERNAL const char *drtc_open_handle(struct io *io, const char *path, DWORD access, HANDLE *handle,
                                           struct file_status *status);

#endif

#endif
