/* The platform floor on Windows. Every call is a wide one. */
#include "platform.h"

#ifdef _WIN32

#include "../base/parse.h"
#include "path.h"

#include <string.h>
#include <wchar.h>

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#ifndef PSAPI_VERSION
#define PSAPI_VERSION 2 /* in kernel32 */
#endif
#include <psapi.h>

#define DRTC_LONGEST_PATH 32768

static SRWLOCK the_mutex = SRWLOCK_INIT;

static wchar_t *to_wide(struct arena *arena, const char *text)
{
    static wchar_t nothing[1];
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = drtc_alloc(arena, (size_t)length * sizeof *wide);
    return wide && MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length) ? wide : nothing;
}

static char *to_utf8(struct arena *arena, const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = drtc_alloc(arena, (size_t)size);
    return text && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) ? text : drtc_copy(arena, "");
}

/* Past MAX_PATH, the system takes a path only with this prefix. The paths that dynrtc gives out never have it. */
static wchar_t *to_system_path(struct arena *arena, const char *path)
{
    if (strlen(path) < MAX_PATH - 12)
        return to_wide(arena, path);
    path = drtc_os_absolute(arena, path);
    const char *share = drtc_after(path, "\\\\");
    return to_wide(arena, drtc_format(arena, "\\\\?\\%s%s", share ? "UNC\\" : "", share ? share : path));
}

static char *from_system_path(struct arena *arena, const wchar_t *wide)
{
    char *path = to_utf8(arena, wide);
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

static const char *windows_reason(struct arena *arena, DWORD error)
{
    switch (error) {
    case ERROR_ACCESS_DENIED:
        return "permission denied";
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
        arena->exhausted = true;
        return "out of memory";
    default:
        return means_absent(error) ? "does not exist" : drtc_format(arena, "Windows error %lu", (unsigned long)error);
    }
}

/* Opens a file or a folder, and fills the status. Returns a reason. */
static const char *open_handle(struct arena *arena, const char *path, DWORD access, HANDLE *handle,
                               struct file_status *status)
{
    const wchar_t *wide = to_system_path(arena, path);
    const DWORD mode = silence_dialogs(), sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    *handle = CreateFileW(wide, access, sharing, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const DWORD error = restore_dialogs(mode);
    if (*handle == INVALID_HANDLE_VALUE) {
        *status = (struct file_status){.type = means_absent(error) ? ENTRY_ABSENT : ENTRY_UNKNOWN};
        return windows_reason(arena, error);
    }
    BY_HANDLE_FILE_INFORMATION info;
    *status = (struct file_status){.type = ENTRY_SPECIAL};
    if (GetFileType(*handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(*handle, &info))
        return NULL;
    status->type = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? ENTRY_FOLDER : ENTRY_REGULAR;
    status->size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    status->id = (struct file_id){info.dwVolumeSerialNumber, (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
    /* Some network drives number no file. A hash of the path keeps their folders apart. */
    if (!status->id.number || status->id.number == UINT64_MAX)
        for (; *wide; wide++)
            status->id.number = status->id.number * 1000003 + *wide;
    return NULL;
}

const char *drtc_os_status(struct arena *arena, const char *path, struct file_status *status)
{
    HANDLE handle = NULL;
    const char *reason = open_handle(arena, path, FILE_READ_ATTRIBUTES, &handle, status);
    if (!reason)
        CloseHandle(handle);
    return reason;
}

const char *drtc_os_open(struct arena *arena, const char *path, struct file *file)
{
    HANDLE handle = NULL;
    struct file_status status;
    const char *reason = open_handle(arena, path, GENERIC_READ, &handle, &status);
    *file = (struct file){(intptr_t)handle, status.size};
    if (reason || status.type == ENTRY_REGULAR)
        return reason;
    CloseHandle(handle);
    return "not a regular file";
}

bool drtc_os_read(const struct file *file, uint64_t offset, void *buffer, size_t size)
{
    OVERLAPPED position = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD got = 0;
    return lies_in_file(file, offset, size) &&
           (!size || (ReadFile((HANDLE)file->handle, buffer, (DWORD)size, &got, &position) && got == size));
}

void drtc_os_close(const struct file *file)
{
    CloseHandle((HANDLE)file->handle);
}

const char *drtc_os_list(struct arena *arena, const char *folder, const char *prefix, struct list *names)
{
    const wchar_t *pattern = to_system_path(arena, drtc_join(arena, folder, drtc_format(arena, "%s*", prefix)));
    WIN32_FIND_DATAW entry;
    const DWORD mode = silence_dialogs();
    HANDLE listing = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    const DWORD error = restore_dialogs(mode);
    if (listing == INVALID_HANDLE_VALUE)
        return means_absent(error) ? NULL : windows_reason(arena, error);
    do {
        if (entry.cFileName[0] != L'.')
            drtc_push(arena, names, to_utf8(arena, entry.cFileName));
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return NULL;
}

bool drtc_os_is_absolute(const char *path)
{
    /* C:folder and \folder depend on the current directory. */
    return *path && (strspn(path, "\\/") >= 2 || (path[1] == ':' && strspn(path + 2, "\\/")));
}

char *drtc_os_absolute(struct arena *arena, const char *path)
{
    const wchar_t *wide = to_wide(arena, path);
    const DWORD length = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = length ? drtc_alloc(arena, length * sizeof *full) : NULL;
    if (!full || GetFullPathNameW(wide, length, full, NULL) >= length)
        return drtc_copy(arena, path);
    char *whole = from_system_path(arena, full);
    return *drtc_base_name(whole) ? whole : drtc_parent(arena, whole);
}

char *drtc_os_real_path(struct arena *arena, const char *path)
{
    HANDLE handle = NULL;
    struct file_status status;
    if (open_handle(arena, path, FILE_READ_ATTRIBUTES, &handle, &status) != NULL)
        return drtc_copy(arena, path);
    const DWORD length = GetFinalPathNameByHandleW(handle, NULL, 0, 0) + 1;
    wchar_t *real = drtc_alloc(arena, length * sizeof *real);
    const DWORD got = real ? GetFinalPathNameByHandleW(handle, real, length, 0) : 0;
    CloseHandle(handle);
    return got && got < length ? from_system_path(arena, real) : drtc_copy(arena, path);
}

char *drtc_os_getenv(struct arena *arena, const char *name)
{
    const wchar_t *wide = to_wide(arena, name);
    const DWORD length = GetEnvironmentVariableW(wide, NULL, 0);
    wchar_t *value = length ? drtc_alloc(arena, length * sizeof *value) : NULL;
    return value && GetEnvironmentVariableW(wide, value, length) < length && *value ? to_utf8(arena, value) : NULL;
}

void drtc_os_lock(void)
{
    AcquireSRWLockExclusive(&the_mutex);
}

void drtc_os_unlock(void)
{
    ReleaseSRWLockExclusive(&the_mutex);
}

const char *drtc_os_load(struct arena *arena, const char *path, bool lazy, void **handle)
{
    (void)lazy;
    /* A final dot keeps the loader from adding .dll to a name that has no extension. */
    const wchar_t *wide =
        to_system_path(arena, strchr(drtc_base_name(path), '.') ? path : drtc_format(arena, "%s.", path));
    const DWORD mode = silence_dialogs();
    *handle = LoadLibraryExW(wide, NULL, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
    const DWORD error = restore_dialogs(mode);
    return *handle ? NULL : windows_reason(arena, error);
}

dynrtc_function drtc_os_symbol(void *handle, const char *name)
{
    return (dynrtc_function)GetProcAddress(handle, name);
}

void drtc_os_unload(void *handle)
{
    FreeLibrary(handle);
}

static char *module_path(struct arena *arena, HMODULE module, wchar_t *buffer)
{
    return GetModuleFileNameW(module, buffer, DRTC_LONGEST_PATH) ? from_system_path(arena, buffer) : NULL;
}

static void add_dll_folder(struct arena *arena, struct process *process, const char *place, const char *path)
{
    struct loader_folder *folder = drtc_alloc(arena, sizeof *folder);
    if (folder)
        *folder = (struct loader_folder){path, place, true};
    drtc_push(arena, &process->folders, folder);
}

void drtc_os_process(struct arena *arena, struct process *process)
{
    wchar_t *buffer = drtc_alloc(arena, DRTC_LONGEST_PATH * sizeof *buffer);
    HMODULE *modules = NULL;
    DWORD size = 0, needed = 64 * sizeof(HMODULE);
    while (needed > size) {
        size = 2 * needed;
        modules = drtc_alloc(arena, size);
        if (!modules || !EnumProcessModules(GetCurrentProcess(), modules, size, &needed))
            needed = 0;
    }
    for (size_t i = 0; buffer && i < needed / sizeof(HMODULE); i++) {
        struct module *module = drtc_alloc(arena, sizeof *module);
        if (module && (module->path = module_path(arena, modules[i], buffer)) != NULL) {
            module->name = drtc_base_name(module->path);
            drtc_push(arena, &process->modules, module);
        }
    }

    HMODULE own = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       (const wchar_t *)&the_mutex, &own);
    const char *caller = buffer ? module_path(arena, own, buffer) : NULL;
    const char *program = buffer ? module_path(arena, NULL, buffer) : NULL;
    if (caller) {
        process->caller = drtc_parent(arena, caller);
        add_dll_folder(arena, process, "caller", process->caller);
    }
    if (program && own != GetModuleHandleW(NULL))
        add_dll_folder(arena, process, "program", drtc_parent(arena, program));
    const char *variable = drtc_os_getenv(arena, "PATH");
    const struct list entries = drtc_typed_list(arena, variable ? variable : "", DRTC_LIST_SEPARATOR);
    for (size_t i = 0; i < entries.count; i++)
        add_dll_folder(arena, process, "PATH", entries.items[i]);
}

void drtc_os_system(struct arena *arena, struct system *system)
{
    wchar_t folder[MAX_PATH];
    const UINT length = GetSystemDirectoryW(folder, MAX_PATH);
    if (length && length < MAX_PATH)
        drtc_push(arena, &system->folders, to_utf8(arena, folder));
    const char *programs = drtc_os_getenv(arena, "ProgramFiles");
    system->base = programs && drtc_os_is_absolute(programs) ? programs : "C:\\Program Files";

    system->records = "CUDA_PATH_V*";
    wchar_t *variables = GetEnvironmentStringsW();
    for (const wchar_t *each = variables; each && *each; each += wcslen(each) + 1) {
        char *value =
            _wcsnicmp(each, L"CUDA_PATH_V", wcslen(L"CUDA_PATH_V")) == 0 ? strchr(to_utf8(arena, each), '=') : NULL;
        if (value && drtc_os_is_absolute(value = drtc_trim(value + 1)))
            drtc_push(arena, &system->roots, drtc_os_absolute(arena, value));
    }
    if (variables)
        FreeEnvironmentStringsW(variables);
}

#endif
