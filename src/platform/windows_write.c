/* Writes and removes files, on Windows. */
#include "win32.h"

#ifdef _WIN32

const char *drtc_os_publish(struct io *io, const char *temporary, const char *path, const void *data, size_t size)
{
    const wchar_t *from = drtc_to_system_path(io, temporary), *to = drtc_to_system_path(io, path);
    HANDLE file = CreateFileW(from, GENERIC_WRITE, FILE_SHARE_DELETE, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return drtc_windows_reason(io, GetLastError());
    DWORD written = 0;
    const bool is_whole = WriteFile(file, data, (DWORD)size, &written, NULL) && written == size;
    const char *reason = is_whole ? NULL : drtc_windows_reason(io, GetLastError());
    CloseHandle(file);
    if (!reason && !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING))
        reason = drtc_windows_reason(io, GetLastError());
    if (reason)
        drtc_os_remove(io, temporary);
    return reason;
}

void drtc_os_remove(struct io *io, const char *path)
{
    DeleteFileW(drtc_to_system_path(io, path));
}

void drtc_os_touch(struct io *io, const char *path)
{
    HANDLE file = NULL;
    struct file_status status;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    if (drtc_open_handle(io, path, FILE_READ_ATTRIBUTES | FILE_WRITE_ATTRIBUTES, &file, &status) != NULL)
        return;
    SetFileTime(file, NULL, NULL, &now);
    CloseHandle(file);
}

uint64_t drtc_os_now(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return since_1970((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

#endif
