/* Files, the environment and LoadLibrary, on Windows. */
#include "win32.h"

#ifdef _WIN32

#include "../base/parse.h"
#include "path.h"

#include <string.h>

wchar_t *drtc_to_wide(struct arena *arena, const char *text)
{
    static wchar_t nothing[1];
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = drtc_alloc(arena, (size_t)length * sizeof *wide);
    return wide && MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length) ? wide : nothing;
}

char *drtc_to_utf8(struct arena *arena, const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = drtc_alloc(arena, (size_t)size);
    return text && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) ? text : drtc_copy(arena, "");
}

/* Past MAX_PATH, the system takes a path only with this prefix. The paths that dynrtc gives out never have it. */
wchar_t *drtc_to_system_path(struct io *io, const char *path)
{
    if (strlen(path) < MAX_PATH - 12)
        return drtc_to_wide(io->arena, path);
    path = drtc_os_absolute(io, path);
    const char *share = drtc_after(path, "\\\\");
    return drtc_to_wide(io->arena, drtc_format(io->arena, "\\\\?\\%s%s", share ? "UNC\\" : "", share ? share : path));
}

char *drtc_from_system_path(struct arena *arena, const wchar_t *wide)
{
    char *path = drtc_to_utf8(arena, wide);
    if (drtc_after(path, "\\\\?\\UNC\\"))
        return drtc_format(arena, "\\%s", path + strlen("\\\\?\\UNC"));
    return drtc_after(path, "\\\\?\\") ? path + strlen("\\\\?\\") : path;
}

/* A bad DLL or an empty drive would open a dialog. */
static DWORD silence_dialogs(void)
{
    DWORD old = 0;
    SetThreadErrorMode(GetThreadErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX, &old);
    return old;
}

/* Returns the last error. */
static DWORD restore_dialogs(DWORD old)
{
    const DWORD error = GetLastError();
    SetThreadErrorMode(old, NULL);
    return error;
}

static bool means_absent(DWORD error)
{
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND || error == ERROR_INVALID_NAME ||
           error == ERROR_DIRECTORY;
}

const char *drtc_windows_reason(struct io *io, DWORD error)
{
    switch (error) {
    case ERROR_ACCESS_DENIED:
        return "permission denied";
    case ERROR_WRITE_PROTECT:
        return "the file system is read-only";
    case ERROR_DISK_FULL:
        return "the file system is full";
    case ERROR_CANT_RESOLVE_FILENAME:
        return "a loop of symbolic links";
    case ERROR_FILENAME_EXCED_RANGE:
        return "the path is too long";
    case ERROR_MOD_NOT_FOUND:
        return "a DLL that it needs is missing";
    case ERROR_DLL_INIT_FAILED:
        return "its initialisation failed";
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_NO_SYSTEM_RESOURCES:
    case ERROR_COMMITMENT_LIMIT:
        io->had_shortage = true;
        return "out of memory";
    default:
        return means_absent(error) ? "does not exist"
                                   : drtc_format(io->arena, "Windows error %lu", (unsigned long)error);
    }
}

const char *drtc_open_handle(struct io *io, const char *path, DWORD access, HANDLE *handle, struct file_status *status)
{
    const wchar_t *wide = drtc_to_system_path(io, path);
    const DWORD mode = silence_dialogs(), sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    *handle = CreateFileW(wide, access, sharing, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const DWORD error = restore_dialogs(mode);
    if (*handle == INVALID_HANDLE_VALUE) {
        *status = (struct file_status){.type = means_absent(error) ? ENTRY_ABSENT : ENTRY_UNKNOWN};
        return drtc_windows_reason(io, error);
    }
    BY_HANDLE_FILE_INFORMATION info;
    *status = (struct file_status){.type = ENTRY_SPECIAL};
    if (GetFileType(*handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(*handle, &info))
        return NULL;
    status->type = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? ENTRY_FOLDER : ENTRY_REGULAR;
    status->size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    status->id = (struct file_id){info.dwVolumeSerialNumber, (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
    FILE_BASIC_INFO times;
    if (GetFileInformationByHandleEx(*handle, FileBasicInfo, &times, sizeof times)) {
        status->modified = since_1970((uint64_t)times.LastWriteTime.QuadPart);
        status->changed =
            times.ChangeTime.QuadPart ? since_1970((uint64_t)times.ChangeTime.QuadPart) : status->modified;
    }
    /* Some network drives number no file. A hash of the path keeps their folders apart. */
    if (!status->id.number || status->id.number == UINT64_MAX)
        for (; *wide; wide++)
            status->id.number = status->id.number * 1000003 + *wide;
    return NULL;
}

const char *drtc_os_status(struct io *io, const char *path, struct file_status *status)
{
    HANDLE handle = NULL;
    const char *reason = drtc_open_handle(io, path, FILE_READ_ATTRIBUTES, &handle, status);
    if (!reason)
        CloseHandle(handle);
    return reason;
}

const char *drtc_os_open(struct io *io, const char *path, struct file *file)
{
    HANDLE handle = NULL;
    struct file_status status;
    const char *reason = drtc_open_handle(io, path, GENERIC_READ, &handle, &status);
    *file = (struct file){(intptr_t)handle, status.size, io};
    if (reason || status.type == ENTRY_REGULAR)
        return reason;
    CloseHandle(handle);
    return "not a regular file";
}

bool drtc_os_read(const struct file *file, uint64_t offset, void *buffer, size_t size)
{
    OVERLAPPED position = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD got = 0;
    if (!size || !lies_in_file(file, offset, size))
        return lies_in_file(file, offset, size);
    if (!ReadFile((HANDLE)file->handle, buffer, (DWORD)size, &got, &position))
        drtc_windows_reason(file->io, GetLastError());
    return got == size;
}

void drtc_os_close(const struct file *file)
{
    CloseHandle((HANDLE)file->handle);
}

const char *drtc_os_list(struct io *io, const char *folder, const char *prefix, struct list *names)
{
    const wchar_t *pattern =
        drtc_to_system_path(io, drtc_join(io->arena, folder, drtc_format(io->arena, "%s*", prefix)));
    WIN32_FIND_DATAW entry;
    const DWORD mode = silence_dialogs();
    HANDLE listing = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    const DWORD error = restore_dialogs(mode);
    if (listing == INVALID_HANDLE_VALUE)
        return means_absent(error) ? NULL : drtc_windows_reason(io, error);
    do {
        char *name = drtc_to_utf8(io->arena, entry.cFileName);
        if (drtc_is_listed(name, prefix))
            drtc_push(io->arena, names, name);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return NULL;
}

char *drtc_os_path_for_nvrtc(struct io *io, const char *path)
{
    const char *each = path;
    while (*each && (unsigned char)*each < 0x80)
        each++;
    const wchar_t *wide = drtc_to_system_path(io, path);
    const DWORD length = *each ? GetShortPathNameW(wide, NULL, 0) : 0;
    wchar_t *short_path = length ? drtc_alloc(io->arena, length * sizeof *short_path) : NULL;
    const DWORD got = short_path ? GetShortPathNameW(wide, short_path, length) : 0;
    return got && got < length ? drtc_from_system_path(io->arena, short_path) : drtc_copy(io->arena, path);
}

bool drtc_os_is_absolute(const char *path)
{
    /* C:folder and \folder depend on the current directory. */
    return *path && (strspn(path, "\\/") >= 2 || (path[1] == ':' && strspn(path + 2, "\\/")));
}

char *drtc_os_absolute(struct io *io, const char *path)
{
    const wchar_t *wide = drtc_to_wide(io->arena, path);
    const DWORD length = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = length ? drtc_alloc(io->arena, length * sizeof *full) : NULL;
    if (!full || GetFullPathNameW(wide, length, full, NULL) >= length)
        return drtc_copy(io->arena, path);
    char *whole = drtc_from_system_path(io->arena, full);
    return *drtc_base_name(whole) ? whole : drtc_parent(io->arena, whole);
}

char *drtc_os_real_path(struct io *io, const char *path)
{
    HANDLE handle = NULL;
    struct file_status status;
    if (drtc_open_handle(io, path, FILE_READ_ATTRIBUTES, &handle, &status) != NULL)
        return drtc_copy(io->arena, path);
    const DWORD length = GetFinalPathNameByHandleW(handle, NULL, 0, 0) + 1;
    wchar_t *real = drtc_alloc(io->arena, length * sizeof *real);
    const DWORD got = real ? GetFinalPathNameByHandleW(handle, real, length, 0) : 0;
    CloseHandle(handle);
    return got && got < length ? drtc_from_system_path(io->arena, real) : drtc_copy(io->arena, path);
}

char *drtc_os_getenv(struct arena *arena, const char *name)
{
    const wchar_t *wide = drtc_to_wide(arena, name);
    const DWORD length = GetEnvironmentVariableW(wide, NULL, 0);
    wchar_t *value = length ? drtc_alloc(arena, length * sizeof *value) : NULL;
    return value && GetEnvironmentVariableW(wide, value, length) < length && *value ? drtc_to_utf8(arena, value) : NULL;
}

const char *drtc_os_load(struct io *io, const char *path, enum load_mode mode, void **handle)
{
    (void)mode;
    /* A final dot keeps the loader from adding .dll to a name that has no extension. */
    const wchar_t *wide =
        drtc_to_system_path(io, strchr(drtc_base_name(path), '.') ? path : drtc_format(io->arena, "%s.", path));
    *handle = NULL;
    if (!drtc_os_is_absolute(path) && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES)
        return "dynrtc ignores the current directory";
    const DWORD dialogs = silence_dialogs();
    const DWORD flags = LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32;
    *handle = LoadLibraryExW(wide, NULL, drtc_os_is_absolute(path) ? flags : 0);
    const DWORD error = restore_dialogs(dialogs);
    return *handle ? NULL : drtc_windows_reason(io, error);
}

void drtc_os_unload(void *handle)
{
    FreeLibrary(handle);
}

#endif
