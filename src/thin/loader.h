/* The system's loader. open_library sets the outcome's handle, or adds to its error. */
#ifndef DRTC_LOADER_H
#define DRTC_LOADER_H

#include "outcome.h"

#ifdef __linux__
#include <link.h>
#include <sys/auxv.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

/* Whether the process lacks a file descriptor, or that much address space. */
static bool is_short_of(size_t size)
{
    const int descriptor = eventfd(0, EFD_CLOEXEC);
    if (descriptor >= 0)
        close(descriptor);
    else if (errno == EMFILE || errno == ENFILE)
        return true;
    void *memory = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED || munmap(memory, size) != 0;
}

/* ThreadSanitizer cannot see the loader's lock, and would report a race in a plain copy of the loader's string. */
__attribute__((no_sanitize_thread)) static void copy_path(struct outcome *outcome)
{
    struct link_map *map = NULL;
    const volatile char *path = dlinfo(outcome->handle, RTLD_DI_LINKMAP, (void *)&map) == 0 ? map->l_name : "";
    size_t length = 0;
    for (; path[length] && length + 1 < sizeof outcome->text; length++)
        outcome->text[length] = path[length];
    outcome->text[length] = '\0';
    char *full = *outcome->text == '/' ? NULL : realpath(outcome->text, NULL);
    if (full)
        snprintf(outcome->text, sizeof outcome->text, "%s", full);
    free(full);
}

/* dlopen succeeds in such a program, and NVIDIA's library then crashes. */
static bool is_linked_statically(void)
{
    const ElfW(Phdr) *segments = (const void *)getauxval(AT_PHDR);
    for (size_t i = 0; i < getauxval(AT_PHNUM); i++)
        if (segments[i].p_type == PT_INTERP)
            return false;
    return true;
}

static void open_library(struct outcome *outcome, const char *name, bool is_system_only)
{
    const size_t largest_cache = 1 << 20, largest_library = 256 << 20;
    (void)is_system_only;
    if (is_linked_statically()) {
        append_error(outcome, name, "the program was linked with -static");
        return;
    }
    /* If glibc once fails to read ld.so.cache, it never tries again. */
    outcome->had_shortage = is_short_of(largest_cache);
    if (outcome->had_shortage)
        return;
    errno = 0;
    outcome->handle = drtc_open_from_module(name, RTLD_LAZY | RTLD_GLOBAL);
    if (outcome->handle)
        return;
    /* glibc gives no errno when it cannot map a file. */
    const bool lacked_memory = errno == ENOMEM;
    const char *message = dlerror();
    outcome->had_shortage = lacked_memory || (!strstr(message, strerror(ENOENT)) && is_short_of(largest_library));
    append_error(outcome, name, message);
}

#elif defined(_WIN32)
#include <wchar.h>

/* A DLL searches its own folder, and those of AddDllDirectory. Its host may have ruled the current directory out. */
static HMODULE load_from_dll(HMODULE dll, const char *name)
{
    wchar_t path[1024] = L"";
    GetModuleFileNameW(dll, path, (DWORD)(DRTC_COUNT(path) - strlen(name) - 1));
    wchar_t *last_separator = wcsrchr(path, L'\\');
    HMODULE handle = NULL;
    if (last_separator && MultiByteToWideChar(CP_UTF8, 0, name, -1, last_separator + 1, (int)strlen(name) + 1))
        handle = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!handle)
        handle = LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (handle || GetLastError() != ERROR_MOD_NOT_FOUND)
        return handle;
    if (GetFileAttributesA(name) == INVALID_FILE_ATTRIBUTES)
        return LoadLibraryA(name); /* which adds the current directory, and PATH */
    SetLastError(ERROR_CURRENT_DIRECTORY);
    return NULL;
}

static void open_library(struct outcome *outcome, const char *name, bool is_system_only)
{
    static const wchar_t anchor = 0;
    HMODULE own = NULL;
    DWORD mode = 0;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, &anchor,
                       &own);
    SetThreadErrorMode(GetThreadErrorMode() | SEM_FAILCRITICALERRORS, &mode); /* no dialog for a bad DLL */
    if (is_system_only || own == GetModuleHandleW(NULL))
        outcome->handle = LoadLibraryExA(name, NULL, is_system_only ? LOAD_LIBRARY_SEARCH_SYSTEM32 : 0);
    else
        outcome->handle = load_from_dll(own, name);
    const unsigned long error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    if (outcome->handle)
        return;
    char message[64];
    snprintf(message, sizeof message, "%sWindows error %lu", error == ERROR_MOD_NOT_FOUND ? "not found: " : "", error);
    append_error(outcome, name, error == ERROR_CURRENT_DIRECTORY ? "a DLL ignores the current directory" : message);
    outcome->had_shortage = error == ERROR_NOT_ENOUGH_MEMORY || error == ERROR_OUTOFMEMORY ||
                            error == ERROR_COMMITMENT_LIMIT || error == ERROR_TOO_MANY_OPEN_FILES;
}

static void copy_path(struct outcome *outcome)
{
    wchar_t path[sizeof outcome->text / 3] = L""; /* each unit takes up to 3 bytes of UTF-8 */
    GetModuleFileNameW(outcome->handle, path, (DWORD)DRTC_COUNT(path));
    WideCharToMultiByte(CP_UTF8, 0, path, -1, outcome->text, (int)sizeof outcome->text, NULL, NULL);
}

#else
static void open_library(struct outcome *outcome, const char *name, bool is_system_only)
{
    (void)is_system_only;
    append_error(outcome, name, "NVIDIA has no libraries for this operating system");
}

static void copy_path(struct outcome *outcome)
{
    (void)outcome;
}
#endif

#ifdef _WIN32
#define DRTC_SET_IF_NULL(pointer, value) (InterlockedCompareExchangePointer(&(pointer), value, NULL) == NULL)
#else
#define DRTC_SET_IF_NULL(pointer, value) __sync_bool_compare_and_swap(&(pointer), NULL, value)
#endif

#endif
