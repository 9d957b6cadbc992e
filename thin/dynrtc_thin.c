/* dynrtc 0.5.0, the thin edition.
 *
 * This file defines the functions of NVRTC, nvJitLink and nvFatbin, and loads each library at its first call. So a
 * program starts without CUDA. There, each function returns an error of NVIDIA's own enum, whose string names the
 * missing library. Compile it in place of -lnvrtc, -lnvJitLink and -lnvfatbin, and add dynrtc_cuda.c for -lcuda:
 *
 *     cc app.c dynrtc_thin.c       (before glibc 2.34, add -ldl -pthread)
 *
 *     -DDYNRTC_MAJORS=12,13        the CUDA majors to try, in order, but last those that are too new for the driver
 *     -DDYNRTC_VENDOR_STATUSES     a function that the loaded release lacks returns one of NVIDIA's errors, not 1002
 *
 * Each part uses only those above it. A script fills the regions that are marked GENERATED.
 * SPDX-License-Identifier: MIT
 */

/* ======== Compilers ======== */
#ifdef __cplusplus
#error "dynrtc's sources are C. Compile them with a C compiler; its headers serve C++ too."
#elif defined(_ISO_VOLATILE) && !defined(__clang__)
#error "dynrtc's sources need volatile to order memory. Compile them with /volatile:ms."
#endif

/* Exported, a wrapper would capture the calls of other code that links NVIDIA's library. It is also weak, so that a
 * program can define one of NVIDIA's functions itself, as it can beside a shared library. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define DRTC_HIDDEN __attribute__((visibility("hidden")))
#define DRTC_PRIVATE(name) DRTC_HIDDEN __attribute__((weak))
#elif defined(__GNUC__) /* MinGW has neither, and exports everything from a DLL that names no exports */
#define DRTC_HIDDEN
#define DRTC_PRIVATE(name) __asm__(".section .drectve\n.ascii \" -exclude-symbols:" #name "\"\n.text");
#else
#define DRTC_HIDDEN
#define DRTC_PRIVATE(name)
#endif

/* The atomics take a volatile variable, which to MSVC is enough. Cold code is optimised for size. */
#if defined(__GNUC__) || defined(__clang__)
#define DRTC_ATOMIC_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define DRTC_ATOMIC_STORE(variable, value) __atomic_store_n(&(variable), (value), __ATOMIC_RELEASE)
#define DRTC_COLD __attribute__((cold))
#else
#define DRTC_ATOMIC_LOAD(variable) (variable)
#define DRTC_ATOMIC_STORE(variable, value) ((variable) = (value))
#define DRTC_COLD
#endif

/* For a function that calls NVIDIA's through a pointer, which Clang's sanitizers cannot check. */
#ifdef __clang__
#define DRTC_CALLS_VENDOR __attribute__((no_sanitize("cfi-icall", "function")))
#else
#define DRTC_CALLS_VENDOR
#endif

#define DRTC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DRTC_APPLY(macro, arguments) macro arguments /* after the macros in `arguments` are expanded */
/* dynrtc-doctor finds this in a program's data. A dynrtc_library follows it; or an edition, its majors and a 0. */
#define DRTC_STAMP 0x6e79647f, 0x01637472 /* "\177dynrtc\1" */

/* ======== Checks of the build ======== */
#define DRTC_IS_MAJOR(number) (number + 0 >= 10 && number + 0 <= 99)
#define DRTC_ARE_MAJORS(first, second, third, fourth, ...) \
    (DRTC_IS_MAJOR(first) && DRTC_IS_MAJOR(second) && DRTC_IS_MAJOR(third) && DRTC_IS_MAJOR(fourth))
#if defined(DYNRTC_MAJORS) && !DRTC_APPLY(DRTC_ARE_MAJORS, (DYNRTC_MAJORS, 10, 10, 10, 10))
#error "DYNRTC_MAJORS takes CUDA majors in order of preference, such as 12 or 13,12."
#elif defined(_FEATURES_H) && !defined(_GNU_SOURCE)
#error "A system header was included before this file. Put this file first, or compile with -D_GNU_SOURCE."
#elif !defined(_GNU_SOURCE) && !defined(_WIN32)
#define _GNU_SOURCE
#endif

/* ======== dynrtc's API, which <dynrtc/dynrtc.h> documents ======== */
#define DYNRTC_API DRTC_HIDDEN DRTC_COLD
/* BEGIN GENERATED api */
#define DYNRTC_H
#define DYNRTC_VERSION_MAJOR 0
#define DYNRTC_VERSION_MINOR 5
#define DYNRTC_VERSION_PATCH 0
#define DYNRTC_CUDA(major, minor) ((major)*1000 + (minor)*10)
#define DYNRTC_HAS(function) (!!dynrtc_symbol(NULL, DYNRTC_QUOTE_(function)))
#define DYNRTC_QUOTE_(name) #name
typedef struct dynrtc_toolkit dynrtc_toolkit;
typedef void (*dynrtc_function)(void);
typedef enum dynrtc_library { DYNRTC_NVRTC = 1, DYNRTC_NVJITLINK = 2, DYNRTC_NVFATBIN = 4, DYNRTC_DRIVER = 8
    } dynrtc_library;
typedef enum dynrtc_status { DYNRTC_SUCCESS = 0, DYNRTC_ERROR_LIBRARY_NOT_FOUND = 1001,
    DYNRTC_ERROR_FUNCTION_NOT_FOUND = 1002, DYNRTC_ERROR_INVALID_ARGUMENT = 1003, DYNRTC_ERROR_ALREADY_LOADED = 1004,
    DYNRTC_ERROR_OUT_OF_MEMORY = 1005, DYNRTC_ERROR_VENDOR = 1006 } dynrtc_status;
DYNRTC_API dynrtc_status dynrtc_load(dynrtc_toolkit *toolkit, dynrtc_library library);
DYNRTC_API int dynrtc_library_version(dynrtc_toolkit *toolkit, dynrtc_library library);
DYNRTC_API const char *dynrtc_library_path(dynrtc_toolkit *toolkit, dynrtc_library library);
DYNRTC_API const char *dynrtc_library_error(dynrtc_toolkit *toolkit, dynrtc_library library);
DYNRTC_API dynrtc_function dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name);
DYNRTC_API const char *dynrtc_status_string(dynrtc_status status);
DYNRTC_API const char *dynrtc_vendor_status_string(dynrtc_library library, int status);
DYNRTC_API const char *dynrtc_version(void);
/* END GENERATED */

/* ======== Operating systems ======== */
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a call into dynrtc must leave as the program had it. */
struct thread_state {
    int error_number;
    int other; /* whether the thread can be cancelled; on Windows, its last error */
};

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>
#define DRTC_BY_SYSTEM(on_linux, on_windows) on_windows

static inline struct thread_state save_thread_state(void) {
    const DWORD last_error = GetLastError();
    return (struct thread_state){errno, (int)last_error};
}

static inline void restore_thread_state(struct thread_state state) {
    errno = state.error_number;
    SetLastError((DWORD)state.other);
}

static inline dynrtc_function find_export(void *handle, const char *name) {
    return (dynrtc_function)GetProcAddress(handle, name);
}
#else
#include <dlfcn.h>
#include <pthread.h>
#define DRTC_BY_SYSTEM(on_linux, on_windows) on_linux

/* Until restore_thread_state, the thread cannot be cancelled. */
static inline struct thread_state save_thread_state(void) {
    struct thread_state state = {errno, 0};
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state.other);
    return state;
}

static inline void restore_thread_state(struct thread_state state) {
    pthread_setcancelstate(state.other, &state.other);
    errno = state.error_number;
}

static inline dynrtc_function find_export(void *handle, const char *name) {
    void *address = dlsym(handle, name);
    if (!address)
        dlerror(); /* leave no error for the program's next dlerror */
    return (dynrtc_function)(uintptr_t)address;
}
#endif

/* ======== NVIDIA's libraries ======== */
struct vendor_library {
    dynrtc_library id;
    short no_library, no_memory, no_function; /* its own statuses, for dynrtc's 1001, 1005 and 1002 */
    char prefix[10], stem[10];                /* of its functions, and of its file */
    char version_function[19], text_function[23], not_found[35];
};

static const struct vendor_library vendor_libraries[] = {
    {DYNRTC_NVRTC, 11, 1, 11, "nvrtc", DRTC_BY_SYSTEM("nvrtc", "nvrtc64"), "nvrtcVersion", "nvrtcGetErrorString",
     "No usable NVRTC was found."},
    {DYNRTC_NVJITLINK, 6, 6, 6, "nvJitLink", "nvJitLink", "nvJitLinkVersion", "", "No usable nvJitLink was found."},
    {DYNRTC_NVFATBIN, 1, 1, 1, "nvFatbin", "nvfatbin", "nvFatbinVersion", "nvFatbinGetErrorString",
     "No usable nvFatbin was found."},
    {DYNRTC_DRIVER, 100, 2, 801, "cu", DRTC_BY_SYSTEM("cuda", "nvcuda"), "cuDriverGetVersion", "",
     "No usable NVIDIA driver was found."},
};

/* NULL unless the argument is one library. */
static inline const struct vendor_library *vendor_library(dynrtc_library id) {
    for (size_t i = 0; i < DRTC_COUNT(vendor_libraries); i++)
        if (vendor_libraries[i].id == id)
            return &vendor_libraries[i];
    return NULL;
}

/* ======== Strings of statuses ======== */
/* No string has a percent sign, since some programs use them as formats. */
DYNRTC_API const char *dynrtc_status_string(dynrtc_status status) {
    static const char *const errors[] = {"DYNRTC_ERROR_LIBRARY_NOT_FOUND: no usable CUDA library was found",
                                         "DYNRTC_ERROR_FUNCTION_NOT_FOUND: the loaded CUDA release lacks this function",
                                         "DYNRTC_ERROR_INVALID_ARGUMENT",
                                         "DYNRTC_ERROR_ALREADY_LOADED",
                                         "DYNRTC_ERROR_OUT_OF_MEMORY",
                                         "DYNRTC_ERROR_VENDOR"};
    const size_t index = (size_t)status - DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    return index < DRTC_COUNT(errors) ? errors[index] : status == DYNRTC_SUCCESS ? "DYNRTC_SUCCESS" : "unknown status";
}

/* The string of a library's status. `text_function` is the library's own, or NULL; `name` is the enumerator's. */
static DRTC_CALLS_VENDOR const char *describe_status(dynrtc_library library, int status, bool is_missing,
                                                     dynrtc_function text_function, const char *name) {
    const struct vendor_library *vendor = vendor_library(library);
    if (vendor && (status == DYNRTC_ERROR_LIBRARY_NOT_FOUND || (is_missing && status == vendor->no_library)))
        return vendor->not_found;
    if (status >= DYNRTC_ERROR_LIBRARY_NOT_FOUND && status <= DYNRTC_ERROR_VENDOR)
        return dynrtc_status_string((dynrtc_status)status);
    return text_function ? ((const char *(*)(int))text_function)(status) : name;
}

#define DRTC_DOTTED(major, minor, patch) #major "." #minor "." #patch
DYNRTC_API const char *dynrtc_version(void) {
    return DRTC_APPLY(DRTC_DOTTED, (DYNRTC_VERSION_MAJOR, DYNRTC_VERSION_MINOR, DYNRTC_VERSION_PATCH));
}

/* ======== Names of files and functions ======== */
/* The name that a program linked with this CUDA major asks the loader for. */
static void format_soname(char *name, size_t size, dynrtc_library library, int major) {
    const char *stem = vendor_library(library)->stem;
    if (library == DYNRTC_DRIVER)
        snprintf(name, size, DRTC_BY_SYSTEM("lib%s.so.1", "%s.dll"), stem);
    else if (library == DYNRTC_NVRTC && major == 11) /* from 11.2, all of CUDA 11 shares one name */
        snprintf(name, size, DRTC_BY_SYSTEM("lib%s.so.11.2", "%s_112_0.dll"), stem);
    else
        snprintf(name, size, DRTC_BY_SYSTEM("lib%s.so.%d", "%s_%d0_0.dll"), stem, major);
}

/* NVIDIA's header turns a call of nvJitLinkCreate into one of __nvJitLinkCreate_12_4, say. */
static const char *without_underscores(const char *name) {
    return strncmp(name, "__nvJitLink", strlen("__nvJitLink")) == 0 ? name + 2 : name;
}

/* The library that a function belongs to; or 0. */
static dynrtc_library library_of_function(const char *name) {
    for (size_t i = 0; name && i < DRTC_COUNT(vendor_libraries); i++)
        if (strncmp(without_underscores(name), vendor_libraries[i].prefix, strlen(vendor_libraries[i].prefix)) == 0)
            return vendor_libraries[i].id;
    return (dynrtc_library)0;
}

/* nvJitLink 12.0 to 12.2 lack nvJitLinkVersion. 3 is NVJITLINK_ERROR_INVALID_INPUT. */
#define DRTC_VERSION_BRIDGE(number)                                    \
    static int version_12_##number(unsigned *major, unsigned *minor) { \
        if (!major || !minor)                                          \
            return 3;                                                  \
        *major = 12;                                                   \
        *minor = (number);                                             \
        return 0;                                                      \
    }
DRTC_VERSION_BRIDGE(0)
DRTC_VERSION_BRIDGE(1)
DRTC_VERSION_BRIDGE(2)
static int (*const version_bridges[])(unsigned *, unsigned *) = {version_12_0, version_12_1, version_12_2};

/* A function is the same under its plain name and under every suffix. A release exports only the suffixes of its own
 * major, and 12.0 to 12.2 have no plain names. */
static DRTC_COLD dynrtc_function resolve_nvjitlink(void *handle, int version, const char *name) {
    char plain[96], suffixed[128];
    const int major = version / 1000, minor = version % 1000 / 10;
    const char *start = without_underscores(name);
    const size_t length = start == name ? strlen(name) : strcspn(start, "_");
    snprintf(plain, sizeof plain, "%.*s", (int)length, start);
    snprintf(suffixed, sizeof suffixed, "__%s_%d_%d", plain, major, minor);
    dynrtc_function function = find_export(handle, plain);
    if (!function && strcmp(plain, "nvJitLinkVersion") == 0 && major == 12 && minor < (int)DRTC_COUNT(version_bridges))
        function = (dynrtc_function)version_bridges[minor];
    return function ? function : find_export(handle, suffixed);
}

/* A loaded library's function, under this name or another that does the same; or NULL. */
static DRTC_COLD dynrtc_function resolve(void *handle, int version, const char *name) {
    static const struct {
        char missing[25], substitute[20];
    } synonyms[] = {
        {"nvrtcGetNVVM", "nvrtcGetLTOIR"}, /* NVVM is the name up to 12.9, and LTOIR from 12.0 */
        {"nvrtcGetLTOIR", "nvrtcGetNVVM"},
        {"nvrtcGetNVVMSize", "nvrtcGetLTOIRSize"},
        {"nvrtcGetLTOIRSize", "nvrtcGetNVVMSize"},
        {"cuGetProcAddress_v2_ptsz", "cuGetProcAddress_v2"}, /* an inline function of cuda.h */
    };
    if (library_of_function(name) == DYNRTC_NVJITLINK)
        return resolve_nvjitlink(handle, version, name);
    const dynrtc_function function = find_export(handle, name);
    for (size_t i = 0; !function && i < DRTC_COUNT(synonyms); i++)
        if (strcmp(name, synonyms[i].missing) == 0)
            return find_export(handle, synonyms[i].substitute);
    return function;
}

/* The release that a loaded library reports, or 0. The driver answers without cuInit. */
static DRTC_COLD DRTC_CALLS_VENDOR int query_version(dynrtc_library library, void *handle) {
    int major = 0, minor = 0;
    const dynrtc_function query = find_export(handle, vendor_library(library)->version_function);
    if (query && library == DYNRTC_DRIVER)
        return ((int (*)(int *))query)(&major) == 0 && major > 0 ? major : 0;
    if (query)
        return ((int (*)(int *, int *))query)(&major, &minor) == 0 ? DYNRTC_CUDA(major, minor) : 0;
    if (library != DYNRTC_NVJITLINK || find_export(handle, "nvJitLinkCreate"))
        return 0;
    /* The highest suffix tells the release of an nvJitLink that has no plain names. */
    for (minor = (int)DRTC_COUNT(version_bridges) - 1; minor >= 0; minor--)
        if (resolve_nvjitlink(handle, DYNRTC_CUDA(12, minor), "nvJitLinkCreate"))
            return DYNRTC_CUDA(12, minor);
    return 0;
}

/* ======== The system's loader ======== */
/* What came of loading one library. */
struct outcome {
    dynrtc_library library;
    dynrtc_status status; /* OUT_OF_MEMORY also stands for file descriptors, and says nothing about the library */
    void *handle;
    int major, version; /* the major that was asked for, and the release that answered */
    dynrtc_function text_function;
    const char *long_path;                /* the loader's own string, if it does not fit in `text` */
    char text[DRTC_BY_SYSTEM(512, 4096)]; /* the library's path, or the error */
};

static void add_error(struct outcome *outcome, const char *name, const char *message) {
    const size_t length = strlen(outcome->text);
    snprintf(outcome->text + length, sizeof outcome->text - length, "\n  %s: %s", name, message);
}

/* For each system, open_library sets the outcome's handle and path, or adds to its error. */
#ifdef __linux__
#include <link.h>
#include <sys/auxv.h>
#include <sys/resource.h>

/* dlopen succeeds in such a program, and NVIDIA's library then crashes. */
static bool is_linked_statically(void) {
    const ElfW(Phdr) *segments = (const void *)getauxval(AT_PHDR);
    for (size_t i = 0; i < getauxval(AT_PHNUM); i++)
        if (segments[i].p_type == PT_INTERP)
            return false;
    return true;
}

/* glibc gives no cause when it cannot map a file. Under a limit on the address space, that is the likely one. */
static bool tells_of_shortage(const char *message) {
    struct rlimit limit;
    if (strstr(message, "failed to map") || strstr(message, "cannot map"))
        return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return strstr(message, strerror(ENOMEM)) || strstr(message, strerror(EMFILE)) || strstr(message, strerror(ENFILE));
}

/* ThreadSanitizer cannot see the loader's lock, and would report a race in a plain copy of the loader's string. */
__attribute__((no_sanitize_thread)) static void copy_path(struct outcome *outcome) {
    struct link_map *map = NULL;
    const char *path = dlinfo(outcome->handle, RTLD_DI_LINKMAP, (void *)&map) == 0 ? map->l_name : "";
    char *absolute = *path == '/' ? NULL : realpath(path, NULL);
    const volatile char *source = absolute ? absolute : path;
    size_t length = 0;
    for (; source[length] && length + 1 < sizeof outcome->text; length++)
        outcome->text[length] = source[length];
    outcome->text[length] = '\0';
    outcome->long_path = source[length] ? path : NULL;
    free(absolute);
}

static void open_library(struct outcome *outcome, const char *name) {
    if (is_linked_statically()) {
        add_error(outcome, name, "the program was linked with -static");
        return;
    }
    errno = 0;
    outcome->handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (outcome->handle) {
        copy_path(outcome);
        return;
    }
    const bool lacked_memory = errno == ENOMEM;
    const char *message = dlerror(); /* NULL under a library that wraps dlopen */
    add_error(outcome, name, message ? message : "dlopen failed");
    if (lacked_memory || (message && tells_of_shortage(message)))
        outcome->status = DYNRTC_ERROR_OUT_OF_MEMORY;
}
#elif defined(_WIN32)
#include <wchar.h>

static HMODULE load_from_folder(const wchar_t *folder, size_t length, const char *name) {
    wchar_t path[1024];
    if (length + strlen(name) + 2 > DRTC_COUNT(path))
        return NULL;
    memcpy(path, folder, length * sizeof *path);
    path[length] = L'\\';
    MultiByteToWideChar(CP_UTF8, 0, name, -1, path + length + 1, (int)strlen(name) + 1);
    return LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
}

static HMODULE load_beside(HMODULE module, const char *name) {
    wchar_t path[1024] = L"";
    GetModuleFileNameW(module, path, (DWORD)DRTC_COUNT(path));
    const wchar_t *separator = wcsrchr(path, L'\\');
    return separator ? load_from_folder(path, (size_t)(separator - path), name) : NULL;
}

static HMODULE load_from_path_variable(const char *name) {
    const DWORD size = GetEnvironmentVariableW(L"PATH", NULL, 0) + 1;
    wchar_t *folders = calloc(size, sizeof *folders);
    HMODULE handle = NULL;
    GetEnvironmentVariableW(L"PATH", folders, folders ? size : 0);
    for (const wchar_t *folder = folders; folder && *folder && !handle; folder += wcscspn(folder, L";")) {
        folder += wcsspn(folder, L";");
        handle = *folder ? load_from_folder(folder, wcscspn(folder, L";"), name) : NULL;
    }
    free(folders);
    SetLastError(folders ? ERROR_MOD_NOT_FOUND : ERROR_OUTOFMEMORY);
    return handle;
}

/* Searches this DLL's folder, the program's, those of AddDllDirectory, System32 and PATH. A plain LoadLibrary would
 * take a file from the current directory before PATH, and anyone may have put it there. */
static HMODULE search_and_load(const char *name) {
    const DWORD by_address = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE own = NULL;
    GetModuleHandleExA(by_address, vendor_libraries[0].prefix, &own);
    HMODULE handle = own == GetModuleHandleW(NULL) ? NULL : load_beside(own, name);
    if (!handle)
        handle = LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (handle || GetLastError() != ERROR_MOD_NOT_FOUND)
        return handle;
    return GetFileAttributesA(name) == INVALID_FILE_ATTRIBUTES ? LoadLibraryA(name) : load_from_path_variable(name);
}

/* NVRTC opens its builtins with a plain LoadLibrary, which misses its own folder, but takes a DLL that is loaded. */
static void load_builtins(HMODULE nvrtc) {
    char name[48];
    const int version = query_version(DYNRTC_NVRTC, nvrtc);
    snprintf(name, sizeof name, "nvrtc-builtins64_%d%d.dll", version / 1000, version % 1000 / 10);
    if (!load_beside(nvrtc, name))
        search_and_load(name);
}

static void open_library(struct outcome *outcome, const char *name) {
    /* From CUDA 13, NVIDIA's cuda.lib takes the driver only from System32. */
    const bool is_system_only = outcome->library == DYNRTC_DRIVER && outcome->major >= 13;
    DWORD mode = 0;
    SetThreadErrorMode(GetThreadErrorMode() | SEM_FAILCRITICALERRORS, &mode); /* no dialog for a bad DLL */
    outcome->handle = is_system_only ? LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32) : search_and_load(name);
    const unsigned long error = GetLastError();
    if (outcome->handle && outcome->library == DYNRTC_NVRTC)
        load_builtins(outcome->handle);
    SetThreadErrorMode(mode, NULL);
    if (outcome->handle) {
        wchar_t path[sizeof outcome->text / 3] = L""; /* each unit takes up to 3 bytes of UTF-8 */
        GetModuleFileNameW(outcome->handle, path, (DWORD)DRTC_COUNT(path));
        WideCharToMultiByte(CP_UTF8, 0, path, -1, outcome->text, (int)sizeof outcome->text, NULL, NULL);
        return;
    }
    char message[64];
    snprintf(message, sizeof message, "%sWindows error %lu", error == ERROR_MOD_NOT_FOUND ? "not found: " : "", error);
    add_error(outcome, name, message);
    if (error == ERROR_NOT_ENOUGH_MEMORY || error == ERROR_OUTOFMEMORY || error == ERROR_COMMITMENT_LIMIT ||
        error == ERROR_TOO_MANY_OPEN_FILES)
        outcome->status = DYNRTC_ERROR_OUT_OF_MEMORY;
}
#else
static void open_library(struct outcome *outcome, const char *name) {
    add_error(outcome, name, "NVIDIA has no libraries for this operating system");
}
#endif

/* ======== The machine ======== */
/* BEGIN GENERATED majors */
#ifndef DYNRTC_MAJORS
#define DYNRTC_MAJORS 13, 12, 11
#endif
#define DRTC_LAST_MAJOR_FOR(arch) ((arch) < 50 ? 11 : (arch) < 75 ? 12 : 99) /* that can target it */
/* END GENERATED */

/* The newest major that a driver and its GPUs can use. It tells of GPUs only once the program has called cuInit. */
static DRTC_CALLS_VENDOR int newest_usable_major(void *driver, int version) {
    enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76, MOST_GPUS = 256 };
    int (*get)(int *, int, int) = (int (*)(int *, int, int))find_export(driver, "cuDeviceGetAttribute");
    int newest = version ? version / 1000 : 99, major = 0, minor = 0;
    for (int gpu = 0; get && gpu < MOST_GPUS && get(&major, CAPABILITY_MAJOR, gpu) == 0; gpu++)
        if (get(&minor, CAPABILITY_MINOR, gpu) == 0 && DRTC_LAST_MAJOR_FOR(10 * major + minor) < newest)
            newest = DRTC_LAST_MAJOR_FOR(10 * major + minor);
    return newest;
}

/* ======== Loading each library once ======== */
/* The majors, in a stamp. 16 stands for the thin edition. */
static const volatile struct {
    int stamp[3], majors[sizeof((int[]){DYNRTC_MAJORS}) / sizeof(int) + 1];
} settings = {{DRTC_STAMP, 16}, {DYNRTC_MAJORS, 0}};

static const struct outcome *volatile outcomes[DYNRTC_DRIVER + 1]; /* by dynrtc_library; once set, it never changes */
static volatile int fixed_major;                                   /* that of the first compiler library that loaded */

static void *try_major(struct outcome *outcome, int major) {
    char name[40];
    format_soname(name, sizeof name, outcome->library, major);
    outcome->major = major;
    const bool is_32_bit = sizeof(void *) < 8; /* the driver's wrappers have the types of 64-bit programs */
    if (is_32_bit && outcome->library == DYNRTC_DRIVER)
        add_error(outcome, name, "a 32-bit program cannot use the driver through dynrtc");
    else
        open_library(outcome, name);
    outcome->status = outcome->handle ? DYNRTC_SUCCESS : outcome->status;
    return outcome->handle;
}

/* Those that are too new for the machine come last. The driver's outcome is not kept, as the program has not asked. */
static void try_majors(struct outcome *outcome) {
    struct outcome driver = {.library = DYNRTC_DRIVER};
    const bool has_choice = DRTC_COUNT(settings.majors) > 2;
    void *handle = has_choice ? try_major(&driver, settings.majors[0]) : NULL;
    const int newest = handle ? newest_usable_major(handle, query_version(DYNRTC_DRIVER, handle)) : 99;
    for (int is_too_new = 0; is_too_new <= 1; is_too_new++)
        for (size_t i = 0; settings.majors[i] && outcome->status == DYNRTC_ERROR_LIBRARY_NOT_FOUND; i++)
            if ((settings.majors[i] > newest) == is_too_new)
                try_major(outcome, settings.majors[i]);
}

static void attempt_load(struct outcome *outcome, const struct vendor_library *vendor) {
    const int only_major = vendor->id == DYNRTC_DRIVER ? settings.majors[0] : DRTC_ATOMIC_LOAD(fixed_major);
    snprintf(outcome->text, sizeof outcome->text, "%s", vendor->not_found);
    if (only_major)
        try_major(outcome, only_major);
    else
        try_majors(outcome);
    if (outcome->handle && vendor->id != DYNRTC_DRIVER) {
        outcome->version = query_version(vendor->id, outcome->handle);
        outcome->text_function = find_export(outcome->handle, vendor->text_function);
    }
}

/* Of threads that race, the first to finish wins. An attempt is also dropped if another library has meanwhile fixed
 * another major. The lock is never held over the loader, under whose own lock a constructor may call a wrapper. */
static void publish(const struct outcome *attempt, struct outcome *storage) {
    static DRTC_BY_SYSTEM(pthread_mutex_t, SRWLOCK) lock = DRTC_BY_SYSTEM(PTHREAD_MUTEX_INITIALIZER, SRWLOCK_INIT);
    const bool has_major = attempt->handle && attempt->library != DYNRTC_DRIVER;
    DRTC_BY_SYSTEM(pthread_mutex_lock, AcquireSRWLockExclusive)(&lock);
    if (has_major && !fixed_major)
        DRTC_ATOMIC_STORE(fixed_major, attempt->major);
    if (!outcomes[attempt->library] && (!has_major || attempt->major == fixed_major)) {
        *storage = *attempt;
        DRTC_ATOMIC_STORE(outcomes[attempt->library], storage);
    }
    DRTC_BY_SYSTEM(pthread_mutex_unlock, ReleaseSRWLockExclusive)(&lock);
}

/* It takes no lock once the library is loaded, or has failed to load. After a shortage, the next call tries again. */
static DRTC_COLD dynrtc_status load_once(dynrtc_library library) {
    static struct outcome storage[DRTC_COUNT(vendor_libraries)]; /* so an unloaded plugin leaves nothing behind */
    const struct vendor_library *vendor = vendor_library(library);
    while (vendor && !DRTC_ATOMIC_LOAD(outcomes[library])) {
        struct outcome attempt = {.library = library, .status = DYNRTC_ERROR_LIBRARY_NOT_FOUND};
        const struct thread_state state = save_thread_state();
        attempt_load(&attempt, vendor);
        restore_thread_state(state);
        if (attempt.status == DYNRTC_ERROR_OUT_OF_MEMORY)
            return attempt.status;
        publish(&attempt, &storage[vendor - vendor_libraries]);
    }
    return vendor ? outcomes[library]->status : DYNRTC_ERROR_INVALID_ARGUMENT;
}

DYNRTC_API dynrtc_status dynrtc_load(dynrtc_toolkit *toolkit, dynrtc_library library) {
    return toolkit ? DYNRTC_ERROR_INVALID_ARGUMENT : load_once(library);
}

DYNRTC_API dynrtc_function dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name) {
    const dynrtc_library library = library_of_function(name);
    if (dynrtc_load(toolkit, library) != DYNRTC_SUCCESS)
        return NULL;
    const struct thread_state state = save_thread_state();
    const dynrtc_function function = resolve(outcomes[library]->handle, outcomes[library]->version, name);
    restore_thread_state(state);
    return function;
}

DYNRTC_API int dynrtc_library_version(dynrtc_toolkit *toolkit, dynrtc_library library) {
    if (dynrtc_load(toolkit, library) != DYNRTC_SUCCESS)
        return 0;
    return library == DYNRTC_DRIVER ? query_version(library, outcomes[library]->handle) : outcomes[library]->version;
}

DYNRTC_API const char *dynrtc_library_path(dynrtc_toolkit *toolkit, dynrtc_library library) {
    if (dynrtc_load(toolkit, library) != DYNRTC_SUCCESS)
        return NULL;
    return outcomes[library]->long_path ? outcomes[library]->long_path : outcomes[library]->text;
}

DYNRTC_API const char *dynrtc_library_error(dynrtc_toolkit *toolkit, dynrtc_library library) {
    const dynrtc_status status = dynrtc_load(toolkit, library);
    if (status == DYNRTC_ERROR_LIBRARY_NOT_FOUND)
        return outcomes[library]->text;
    return status == DYNRTC_SUCCESS ? NULL : dynrtc_status_string(status);
}

/* ======== Wrappers ======== */
#ifndef DRTC_WRAPPER /* a unity build with dynrtc_cuda.c has this part twice */
typedef void (*drtc_function)(void);

/* The functions of one library. */
struct drtc_binding {
    int stamp[2], library;
    volatile int is_resolved;
    const char *names; /* one after the other; an empty name ends them */
    volatile drtc_function *functions;
};

/* Loads the library. Returns 0 and the function of that index, or else the status that the wrapper must return. */
DRTC_HIDDEN DRTC_COLD int drtc_bind(struct drtc_binding *binding, int index, drtc_function *function);

#define DRTC_DEFINE(result, name, parameters)  \
    DRTC_PRIVATE(name) result name parameters; \
    DRTC_CALLS_VENDOR result name parameters

/* A wrapper is one jump through its slot. The slot starts at a function that binds the library, and then points the
 * slot at NVIDIA's function. No table refers to a slot, so the linker can drop the wrappers that are never called. */
#define DRTC_WRAPPER(result, name, parameters, arguments, set_outputs)                      \
    static result first_##name parameters;                                                  \
    static result(*volatile slot_##name) parameters = first_##name;                         \
    static DRTC_COLD DRTC_CALLS_VENDOR result first_##name parameters {                     \
        drtc_function drtc_bound;                                                           \
        const int drtc_status = drtc_bind(&binding_of_##result, index_##name, &drtc_bound); \
        if (!drtc_bound) {                                                                  \
            set_outputs return (result)drtc_status;                                         \
        }                                                                                   \
        DRTC_ATOMIC_STORE(slot_##name, (result(*) parameters)drtc_bound);                   \
        return ((result(*) parameters)drtc_bound)arguments;                                 \
    }                                                                                       \
    DRTC_DEFINE(result, name, parameters) {                                                 \
        return DRTC_ATOMIC_LOAD(slot_##name) arguments;                                     \
    }

/* The binding of one list. The names are a struct of arrays, since C does not promise a string of that length. */
#define DRTC_INDEX(result, name, ...) index_##name,
#define DRTC_NAME_MEMBER(result, name, ...) char name[sizeof #name];
#define DRTC_NAME(result, name, ...) #name,
#define DRTC_BINDING(id, result, FUNCTIONS)                                 \
    enum { FUNCTIONS(DRTC_INDEX, DRTC_INDEX) count_of_##result };           \
    static const struct {                                                   \
        FUNCTIONS(DRTC_NAME_MEMBER, DRTC_NAME_MEMBER) char end;             \
    } names_of_##result = {FUNCTIONS(DRTC_NAME, DRTC_NAME) 0};              \
    static volatile drtc_function functions_of_##result[count_of_##result]; \
    static struct drtc_binding binding_of_##result = {                      \
        {DRTC_STAMP}, id, 0, (const char *)&names_of_##result, functions_of_##result};
#endif

/* ======== A first call ======== */
#ifdef DYNRTC_VENDOR_STATUSES /* the sum is 0 only for 0, and also compiles for a macro that is empty */
static volatile int uses_vendor_statuses = 1 - DYNRTC_VENDOR_STATUSES - 1 != 0;
#else
static volatile int uses_vendor_statuses;
#endif

DRTC_DEFINE(void, dynrtc_use_vendor_statuses, (void)) {
    DRTC_ATOMIC_STORE(uses_vendor_statuses, true);
}

/* It takes no lock of its own: threads that race store the same values. */
DRTC_PRIVATE(drtc_bind) int drtc_bind(struct drtc_binding *binding, int index, drtc_function *function) {
    const struct vendor_library *vendor = vendor_library((dynrtc_library)binding->library);
    *function = NULL;
    if (!DRTC_ATOMIC_LOAD(binding->is_resolved)) {
        const dynrtc_status status = load_once(vendor->id);
        if (status != DYNRTC_SUCCESS)
            return status == DYNRTC_ERROR_OUT_OF_MEMORY ? vendor->no_memory : vendor->no_library;
        /* All at once, since dlsym takes the loader's lock, and a later call may come with the program's locks held. */
        size_t count = 0;
        for (const char *name = binding->names; *name; name += strlen(name) + 1)
            DRTC_ATOMIC_STORE(binding->functions[count++], dynrtc_symbol(NULL, name));
        DRTC_ATOMIC_STORE(binding->is_resolved, true);
    }
    *function = DRTC_ATOMIC_LOAD(binding->functions[index]);
    if (*function)
        return 0;
    return DRTC_ATOMIC_LOAD(uses_vendor_statuses) ? vendor->no_function : DYNRTC_ERROR_FUNCTION_NOT_FOUND;
}

/* ======== Special wrappers ======== */
/* A GetErrorString never starts a load. */
#define DRTC_TEXT_WRAPPER(result, name, ...)                                                          \
    DRTC_DEFINE(const char *, name, (result status)) {                                                \
        return dynrtc_vendor_status_string((dynrtc_library)binding_of_##result.library, (int)status); \
    }

/* nvJitLink has hundreds of suffixed names. Where the compiler can, they share the plain name's code. */
#if defined(__GNUC__) && !defined(__APPLE__)
#define DRTC_ALIAS(result, other, name, parameters, arguments) \
    DRTC_PRIVATE(other) result other parameters __attribute__((alias(#name)));
#else
#define DRTC_ALIAS(result, other, name, parameters, arguments) \
    DRTC_DEFINE(result, other, parameters) {                   \
        return name arguments;                                 \
    }
#endif

/* ======== NVIDIA's names ======== */
/* BEGIN GENERATED lists */
/* A row is X(result, name, parameters, arguments, set_outputs), or TEXT with the same for a status's string. A
 * missing function still sets its outputs, since programs read them without a look at the status. */
#define DRTC_SET(output, value) if (output) { *(output) = value; }
#define DRTC_ENUMERATOR(name) name,

#define __NVRTC_H__ /* the guard of nvrtc.h, which may follow in a unity build */
#define DRTC_NVRTC_STATUSES(X) \
    X(NVRTC_SUCCESS) X(NVRTC_ERROR_OUT_OF_MEMORY) X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE) X(NVRTC_ERROR_INVALID_INPUT) \
    X(NVRTC_ERROR_INVALID_PROGRAM) X(NVRTC_ERROR_INVALID_OPTION) X(NVRTC_ERROR_COMPILATION) \
    X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE) X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION) \
    X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION) X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID) \
    X(NVRTC_ERROR_INTERNAL_ERROR) X(NVRTC_ERROR_TIME_FILE_WRITE_FAILED) X(NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED) \
    X(NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED) X(NVRTC_ERROR_PCH_CREATE) X(NVRTC_ERROR_CANCELLED) \
    X(NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED) X(NVRTC_ERROR_BUSY)
typedef enum { DRTC_NVRTC_STATUSES(DRTC_ENUMERATOR) } nvrtcResult;
typedef struct _nvrtcProgram *nvrtcProgram;
typedef struct { int available; size_t compressedSize; size_t uncompressedSize; int cudaVersionMajor;
    int cudaVersionMinor; unsigned int numFiles; } nvrtcBundledHeadersInfo;
#define DRTC_NVRTC_FUNCTIONS(X, TEXT) \
    TEXT(nvrtcResult, nvrtcGetErrorString, (nvrtcResult result), (result), ) \
    X(nvrtcResult, nvrtcVersion, (int *major, int *minor), (major, minor), DRTC_SET(major, 0) DRTC_SET(minor, 0)) \
    X(nvrtcResult, nvrtcGetNumSupportedArchs, (int *numArchs), (numArchs), DRTC_SET(numArchs, 0)) \
    X(nvrtcResult, nvrtcGetSupportedArchs, (int *supportedArchs), (supportedArchs), ) \
    X(nvrtcResult, nvrtcCreateProgram, (nvrtcProgram *prog, const char *src, const char *name, int numHeaders, const char *const *headers, const char *const *includeNames), (prog, src, name, numHeaders, headers, includeNames), DRTC_SET(prog, 0)) \
    X(nvrtcResult, nvrtcDestroyProgram, (nvrtcProgram *prog), (prog), DRTC_SET(prog, 0)) \
    X(nvrtcResult, nvrtcCompileProgram, (nvrtcProgram prog, int numOptions, const char *const *options), (prog, numOptions, options), ) \
    X(nvrtcResult, nvrtcGetPTXSize, (nvrtcProgram prog, size_t *ptxSizeRet), (prog, ptxSizeRet), DRTC_SET(ptxSizeRet, 0)) \
    X(nvrtcResult, nvrtcGetPTX, (nvrtcProgram prog, char *ptx), (prog, ptx), ) \
    X(nvrtcResult, nvrtcGetCUBINSize, (nvrtcProgram prog, size_t *cubinSizeRet), (prog, cubinSizeRet), DRTC_SET(cubinSizeRet, 0)) \
    X(nvrtcResult, nvrtcGetCUBIN, (nvrtcProgram prog, char *cubin), (prog, cubin), ) \
    X(nvrtcResult, nvrtcGetNVVMSize, (nvrtcProgram prog, size_t *nvvmSizeRet), (prog, nvvmSizeRet), DRTC_SET(nvvmSizeRet, 0)) \
    X(nvrtcResult, nvrtcGetNVVM, (nvrtcProgram prog, char *nvvm), (prog, nvvm), ) \
    X(nvrtcResult, nvrtcGetProgramLogSize, (nvrtcProgram prog, size_t *logSizeRet), (prog, logSizeRet), DRTC_SET(logSizeRet, 1)) \
    X(nvrtcResult, nvrtcGetProgramLog, (nvrtcProgram prog, char *log), (prog, log), DRTC_SET(log, 0)) \
    X(nvrtcResult, nvrtcAddNameExpression, (nvrtcProgram prog, const char *name_expression), (prog, name_expression), ) \
    X(nvrtcResult, nvrtcGetLoweredName, (nvrtcProgram prog, const char *name_expression, const char **lowered_name), (prog, name_expression, lowered_name), DRTC_SET(lowered_name, 0)) \
    X(nvrtcResult, nvrtcGetLTOIRSize, (nvrtcProgram prog, size_t *LTOIRSizeRet), (prog, LTOIRSizeRet), DRTC_SET(LTOIRSizeRet, 0)) \
    X(nvrtcResult, nvrtcGetLTOIR, (nvrtcProgram prog, char *LTOIR), (prog, LTOIR), ) \
    X(nvrtcResult, nvrtcGetOptiXIRSize, (nvrtcProgram prog, size_t *optixirSizeRet), (prog, optixirSizeRet), DRTC_SET(optixirSizeRet, 0)) \
    X(nvrtcResult, nvrtcGetOptiXIR, (nvrtcProgram prog, char *optixir), (prog, optixir), ) \
    X(nvrtcResult, nvrtcGetPCHHeapSize, (size_t *ret), (ret), DRTC_SET(ret, 0)) \
    X(nvrtcResult, nvrtcSetPCHHeapSize, (size_t size), (size), ) \
    X(nvrtcResult, nvrtcGetPCHCreateStatus, (nvrtcProgram prog), (prog), ) \
    X(nvrtcResult, nvrtcGetPCHHeapSizeRequired, (nvrtcProgram prog, size_t *size), (prog, size), DRTC_SET(size, 0)) \
    X(nvrtcResult, nvrtcSetFlowCallback, (nvrtcProgram prog, int (*callback)(void *, void *), void *payload), (prog, callback, payload), ) \
    X(nvrtcResult, nvrtcGetTileIRSize, (nvrtcProgram prog, size_t *TileIRSizeRet), (prog, TileIRSizeRet), DRTC_SET(TileIRSizeRet, 0)) \
    X(nvrtcResult, nvrtcGetTileIR, (nvrtcProgram prog, char *TileIR), (prog, TileIR), ) \
    X(nvrtcResult, nvrtcInstallBundledHeaders, (const char *installPath, unsigned int flags, const char **errorLog), (installPath, flags, errorLog), DRTC_SET(errorLog, "")) \
    X(nvrtcResult, nvrtcGetBundledHeadersInfo, (nvrtcBundledHeadersInfo *info, const char **errorLog), (info, errorLog), DRTC_SET(info, (nvrtcBundledHeadersInfo){0}) DRTC_SET(errorLog, "")) \
    X(nvrtcResult, nvrtcRemoveBundledHeaders, (const char *installPath, const char **errorLog), (installPath, errorLog), DRTC_SET(errorLog, ""))

#define nvJitLink_INCLUDED /* the guard of nvJitLink.h, which may follow in a unity build */
#define DRTC_NVJITLINK_STATUSES(X) \
    X(NVJITLINK_SUCCESS) X(NVJITLINK_ERROR_UNRECOGNIZED_OPTION) X(NVJITLINK_ERROR_MISSING_ARCH) \
    X(NVJITLINK_ERROR_INVALID_INPUT) X(NVJITLINK_ERROR_PTX_COMPILE) X(NVJITLINK_ERROR_NVVM_COMPILE) \
    X(NVJITLINK_ERROR_INTERNAL) X(NVJITLINK_ERROR_THREADPOOL) X(NVJITLINK_ERROR_UNRECOGNIZED_INPUT) \
    X(NVJITLINK_ERROR_FINALIZE) X(NVJITLINK_ERROR_NULL_INPUT) X(NVJITLINK_ERROR_INCOMPATIBLE_OPTIONS) \
    X(NVJITLINK_ERROR_INCORRECT_INPUT_TYPE) X(NVJITLINK_ERROR_ARCH_MISMATCH) X(NVJITLINK_ERROR_OUTDATED_LIBRARY) \
    X(NVJITLINK_ERROR_MISSING_FATBIN) X(NVJITLINK_ERROR_UNRECOGNIZED_ARCH) X(NVJITLINK_ERROR_UNSUPPORTED_ARCH) \
    X(NVJITLINK_ERROR_LTO_NOT_ENABLED)
typedef enum { DRTC_NVJITLINK_STATUSES(DRTC_ENUMERATOR) } nvJitLinkResult;
typedef enum { NVJITLINK_INPUT_NONE = 0, NVJITLINK_INPUT_CUBIN = 1, NVJITLINK_INPUT_PTX = 2,
    NVJITLINK_INPUT_LTOIR = 3, NVJITLINK_INPUT_FATBIN = 4, NVJITLINK_INPUT_OBJECT = 5, NVJITLINK_INPUT_LIBRARY = 6,
    NVJITLINK_INPUT_INDEX = 7, NVJITLINK_INPUT_ANY = 10, } nvJitLinkInputType;
typedef struct nvJitLink *nvJitLinkHandle;
#define DRTC_NVJITLINK_FUNCTIONS(X, TEXT) \
    X(nvJitLinkResult, nvJitLinkCreate, (nvJitLinkHandle *handle, uint32_t numOptions, const char **options), (handle, numOptions, options), DRTC_SET(handle, 0)) \
    X(nvJitLinkResult, nvJitLinkDestroy, (nvJitLinkHandle *handle), (handle), DRTC_SET(handle, 0)) \
    X(nvJitLinkResult, nvJitLinkAddData, (nvJitLinkHandle handle, nvJitLinkInputType inputType, const void *data, size_t size, const char *name), (handle, inputType, data, size, name), ) \
    X(nvJitLinkResult, nvJitLinkAddFile, (nvJitLinkHandle handle, nvJitLinkInputType inputType, const char *fileName), (handle, inputType, fileName), ) \
    X(nvJitLinkResult, nvJitLinkComplete, (nvJitLinkHandle handle), (handle), ) \
    X(nvJitLinkResult, nvJitLinkGetLinkedCubinSize, (nvJitLinkHandle handle, size_t *size), (handle, size), DRTC_SET(size, 0)) \
    X(nvJitLinkResult, nvJitLinkGetLinkedCubin, (nvJitLinkHandle handle, void *cubin), (handle, cubin), ) \
    X(nvJitLinkResult, nvJitLinkGetLinkedPtxSize, (nvJitLinkHandle handle, size_t *size), (handle, size), DRTC_SET(size, 0)) \
    X(nvJitLinkResult, nvJitLinkGetLinkedPtx, (nvJitLinkHandle handle, char *ptx), (handle, ptx), ) \
    X(nvJitLinkResult, nvJitLinkGetErrorLogSize, (nvJitLinkHandle handle, size_t *size), (handle, size), DRTC_SET(size, 1)) \
    X(nvJitLinkResult, nvJitLinkGetErrorLog, (nvJitLinkHandle handle, char *log), (handle, log), DRTC_SET(log, 0)) \
    X(nvJitLinkResult, nvJitLinkGetInfoLogSize, (nvJitLinkHandle handle, size_t *size), (handle, size), DRTC_SET(size, 1)) \
    X(nvJitLinkResult, nvJitLinkGetInfoLog, (nvJitLinkHandle handle, char *log), (handle, log), DRTC_SET(log, 0)) \
    X(nvJitLinkResult, nvJitLinkVersion, (unsigned int *major, unsigned int *minor), (major, minor), DRTC_SET(major, 0) DRTC_SET(minor, 0)) \
    X(nvJitLinkResult, nvJitLinkGetLinkedLTOIR, (nvJitLinkHandle handle, void *ltoir), (handle, ltoir), ) \
    X(nvJitLinkResult, nvJitLinkGetLinkedLTOIRSize, (nvJitLinkHandle handle, size_t *size), (handle, size), DRTC_SET(size, 0))
#define DRTC_MINORS(result, stem, name, params, args) \
    DRTC_ALIAS(result, stem##_0, name, params, args) DRTC_ALIAS(result, stem##_1, name, params, args) \
    DRTC_ALIAS(result, stem##_2, name, params, args) DRTC_ALIAS(result, stem##_3, name, params, args) \
    DRTC_ALIAS(result, stem##_4, name, params, args) DRTC_ALIAS(result, stem##_5, name, params, args) \
    DRTC_ALIAS(result, stem##_6, name, params, args) DRTC_ALIAS(result, stem##_7, name, params, args) \
    DRTC_ALIAS(result, stem##_8, name, params, args) DRTC_ALIAS(result, stem##_9, name, params, args)
#define DRTC_SUFFIXES(result, name, params, args, set_outputs) \
    DRTC_MINORS(result, __##name##_12, name, params, args) DRTC_MINORS(result, __##name##_13, name, params, args)

#define nvFatbin_INCLUDED /* the guard of nvFatbin.h, which may follow in a unity build */
#define DRTC_NVFATBIN_STATUSES(X) \
    X(NVFATBIN_SUCCESS) X(NVFATBIN_ERROR_INTERNAL) X(NVFATBIN_ERROR_ELF_ARCH_MISMATCH) \
    X(NVFATBIN_ERROR_ELF_SIZE_MISMATCH) X(NVFATBIN_ERROR_MISSING_PTX_VERSION) X(NVFATBIN_ERROR_NULL_POINTER) \
    X(NVFATBIN_ERROR_COMPRESSION_FAILED) X(NVFATBIN_ERROR_COMPRESSED_SIZE_EXCEEDED) \
    X(NVFATBIN_ERROR_UNRECOGNIZED_OPTION) X(NVFATBIN_ERROR_INVALID_ARCH) X(NVFATBIN_ERROR_INVALID_NVVM) \
    X(NVFATBIN_ERROR_EMPTY_INPUT) X(NVFATBIN_ERROR_MISSING_PTX_ARCH) X(NVFATBIN_ERROR_PTX_ARCH_MISMATCH) \
    X(NVFATBIN_ERROR_MISSING_FATBIN) X(NVFATBIN_ERROR_INVALID_INDEX) X(NVFATBIN_ERROR_IDENTIFIER_REUSE) \
    X(NVFATBIN_ERROR_INTERNAL_PTX_OPTION)
typedef enum { DRTC_NVFATBIN_STATUSES(DRTC_ENUMERATOR) } nvFatbinResult;
typedef struct _nvFatbinHandle *nvFatbinHandle;
#define DRTC_NVFATBIN_FUNCTIONS(X, TEXT) \
    TEXT(nvFatbinResult, nvFatbinGetErrorString, (nvFatbinResult result), (result), ) \
    X(nvFatbinResult, nvFatbinCreate, (nvFatbinHandle *handle_indirect, const char **options, size_t optionsCount), (handle_indirect, options, optionsCount), DRTC_SET(handle_indirect, 0)) \
    X(nvFatbinResult, nvFatbinDestroy, (nvFatbinHandle *handle_indirect), (handle_indirect), DRTC_SET(handle_indirect, 0)) \
    X(nvFatbinResult, nvFatbinAddPTX, (nvFatbinHandle handle, const char *code, size_t size, const char *arch, const char *identifier, const char *optionsCmdLine), (handle, code, size, arch, identifier, optionsCmdLine), ) \
    X(nvFatbinResult, nvFatbinAddCubin, (nvFatbinHandle handle, const void *code, size_t size, const char *arch, const char *identifier), (handle, code, size, arch, identifier), ) \
    X(nvFatbinResult, nvFatbinAddLTOIR, (nvFatbinHandle handle, const void *code, size_t size, const char *arch, const char *identifier, const char *optionsCmdLine), (handle, code, size, arch, identifier, optionsCmdLine), ) \
    X(nvFatbinResult, nvFatbinSize, (nvFatbinHandle handle, size_t *size), (handle, size), DRTC_SET(size, 0)) \
    X(nvFatbinResult, nvFatbinGet, (nvFatbinHandle handle, void *buffer), (handle, buffer), ) \
    X(nvFatbinResult, nvFatbinVersion, (unsigned int *major, unsigned int *minor), (major, minor), DRTC_SET(major, 0) DRTC_SET(minor, 0)) \
    X(nvFatbinResult, nvFatbinAddIndex, (nvFatbinHandle handle, const void *code, size_t size, const char *identifier), (handle, code, size, identifier), ) \
    X(nvFatbinResult, nvFatbinAddReloc, (nvFatbinHandle handle, const void *code, size_t size), (handle, code, size), ) \
    X(nvFatbinResult, nvFatbinAddTileIR, (nvFatbinHandle handle, const void *code, size_t size, const char *identifier, const char *optionsCmdLine), (handle, code, size, identifier, optionsCmdLine), )

#define DRTC_STRING(name) #name "\0"
static DRTC_COLD const char *status_name(dynrtc_library library, int status) {
    const char *name = "";
    if (library == DYNRTC_NVRTC) name = DRTC_NVRTC_STATUSES(DRTC_STRING);
    if (library == DYNRTC_NVJITLINK) name = DRTC_NVJITLINK_STATUSES(DRTC_STRING);
    if (library == DYNRTC_NVFATBIN) name = DRTC_NVFATBIN_STATUSES(DRTC_STRING);
    for (int value = 0; *name && value != status; value++) name += strlen(name) + 1;
    return *name ? name : "unknown status";
}
/* END GENERATED */

DRTC_BINDING(DYNRTC_NVRTC, nvrtcResult, DRTC_NVRTC_FUNCTIONS)
DRTC_BINDING(DYNRTC_NVJITLINK, nvJitLinkResult, DRTC_NVJITLINK_FUNCTIONS)
DRTC_BINDING(DYNRTC_NVFATBIN, nvFatbinResult, DRTC_NVFATBIN_FUNCTIONS)
DRTC_NVRTC_FUNCTIONS(DRTC_WRAPPER, DRTC_TEXT_WRAPPER)
DRTC_NVJITLINK_FUNCTIONS(DRTC_WRAPPER, DRTC_TEXT_WRAPPER)
DRTC_NVJITLINK_FUNCTIONS(DRTC_SUFFIXES, DRTC_SUFFIXES)
DRTC_NVFATBIN_FUNCTIONS(DRTC_WRAPPER, DRTC_TEXT_WRAPPER)

DRTC_DEFINE(void, dynrtc_use_local_scope, (void)) { /* the thin edition never uses another */
}

DYNRTC_API const char *dynrtc_vendor_status_string(dynrtc_library library, int status) {
    const struct outcome *outcome = vendor_library(library) ? DRTC_ATOMIC_LOAD(outcomes[library]) : NULL;
    const dynrtc_function text_function = outcome ? outcome->text_function : NULL;
    return describe_status(library, status, outcome && !outcome->handle, text_function, status_name(library, status));
}

/* BEGIN GENERATED licence */
/* MIT License. Copyright (c) 2026 The dynrtc authors. Permission is hereby granted, free of charge, to any person
 * obtaining a copy of this software and associated documentation files (the "Software"), to deal in the Software
 * without restriction, including without limitation the rights to use, copy, modify, merge, publish, distribute,
 * sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is furnished to do so,
 * subject to the following conditions: The above copyright notice and this permission notice shall be included in all
 * copies or substantial portions of the Software. THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
 * EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE
 * AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
 * LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE
 * SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE. */
/* END GENERATED */
