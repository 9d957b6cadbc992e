/* The thin edition's back end: it asks the system's loader for each soname, and does nothing else. It has no lock.
 * Threads that race each load the library, and the first to finish publishes the outcome. */
#include "../binding/backend.h"
#include "../binding/libraries.h"
#include "../binding/wrappers.h"

#include <stdlib.h>
#include <string.h>

#ifndef DYNRTC_MAJORS
#define DYNRTC_MAJORS 13, 12, 11
#endif

/* These make a link with the full library fail, static or shared: the wrappers would ignore its options. */
DRTC_NOT_EXPORTED(drtc_link_either_the_thin_edition_or_the_full_library)
DRTC_HIDDEN const char drtc_link_either_the_thin_edition_or_the_full_library = 0;
#ifdef __ELF__
DRTC_DEFINED dynrtc_status
dynrtc_configure(const dynrtc_options *options); /* hidden: no shared library can supply it */
__attribute__((used)) static dynrtc_status (*const refused)(const dynrtc_options *) = dynrtc_configure;
#endif

/* Made once for each library, and never changed or freed. */
struct outcome {
    void *handle; /* NULL if the load failed */
    int version;
    char text[4096]; /* the library's path, or the error */
};

static const int majors[] = {DYNRTC_MAJORS};
static void *volatile fixed_major;                 /* in majors: that of the first compiler library that was loaded */
static void *volatile outcomes[DYNRTC_DRIVER + 1]; /* by dynrtc_library */

static void append_error(struct outcome *outcome, const char *name, const char *message)
{
    const size_t length = strlen(outcome->text);
    snprintf(outcome->text + length, sizeof outcome->text - length, "\n  %s: %s", name, message);
}

#ifdef _WIN32
#define DRTC_SET_IF_NULL(pointer, value) (InterlockedCompareExchangePointer(&(pointer), value, NULL) == NULL)
#define DRTC_CLOSE(handle) FreeLibrary(handle)

static void *open_library(struct outcome *outcome, dynrtc_library library, const char *name)
{
    /* From CUDA 13, NVIDIA's cuda.lib takes the driver only from System32. */
    const DWORD flags = library == DYNRTC_DRIVER && majors[0] >= 13 ? LOAD_LIBRARY_SEARCH_SYSTEM32 : 0;
    DWORD mode = 0;
    char message[64];
    SetThreadErrorMode(GetThreadErrorMode() | SEM_FAILCRITICALERRORS, &mode); /* no dialog for a bad DLL */
    HMODULE handle = LoadLibraryExA(name, NULL, flags);
    const unsigned long error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    snprintf(message, sizeof message, "%sWindows error %lu", error == ERROR_MOD_NOT_FOUND ? "not found: " : "", error);
    if (!handle)
        append_error(outcome, name, message);
    return handle;
}

static void copy_path(struct outcome *outcome)
{
    wchar_t path[sizeof outcome->text / 3] = L""; /* each unit takes up to 3 bytes of UTF-8 */
    GetModuleFileNameW(outcome->handle, path, (DWORD)DRTC_COUNT(path));
    WideCharToMultiByte(CP_UTF8, 0, path, -1, outcome->text, (int)sizeof outcome->text, NULL, NULL);
}
#elif defined(__linux__)
#include <link.h>

#define DRTC_SET_IF_NULL(pointer, value) __sync_bool_compare_and_swap(&(pointer), NULL, value)
#define DRTC_CLOSE(handle) dlclose(handle)

static void *open_library(struct outcome *outcome, dynrtc_library library, const char *name)
{
    (void)library;
    void *handle = drtc_open_from_module(name, RTLD_LAZY | RTLD_GLOBAL);
    if (!handle)
        append_error(outcome, name, dlerror());
    return handle;
}

/* ThreadSanitizer cannot see the loader's lock, and would report a race in a plain copy of the loader's string. */
__attribute__((no_sanitize_thread)) static void copy_path(struct outcome *outcome)
{
    struct link_map *map = NULL;
    const volatile char *path = dlinfo(outcome->handle, RTLD_DI_LINKMAP, (void *)&map) == 0 ? map->l_name : "";
    for (size_t i = 0; i < sizeof outcome->text; i++)
        outcome->text[i] = (char)(*path && i + 1 < sizeof outcome->text ? *path++ : '\0');
    char *full = *outcome->text == '/' ? NULL : realpath(outcome->text, NULL);
    if (full)
        snprintf(outcome->text, sizeof outcome->text, "%s", full);
    free(full);
}
#else
#error "The thin edition is for Linux and Windows, where NVIDIA has libraries. The full dynrtc builds anywhere."
#endif

/* Tries the sonames in order of preference. The driver has only one. */
static void *open_preferred(struct outcome *outcome, dynrtc_library library)
{
    if (library == DYNRTC_DRIVER)
        return open_library(outcome, library, drtc_soname(library, 0).text);
    for (const int *major = majors; !DRTC_ATOMIC_LOAD(fixed_major) && major < majors + DRTC_COUNT(majors); major++) {
        void *handle = open_library(outcome, library, drtc_soname(library, *major).text);
        if (handle && (DRTC_SET_IF_NULL(fixed_major, (void *)major) || DRTC_ATOMIC_LOAD(fixed_major) == major))
            return handle;
        if (handle) /* another thread has just fixed another major */
            DRTC_CLOSE(handle);
    }
    const int *major = DRTC_ATOMIC_LOAD(fixed_major);
    return major ? open_library(outcome, library, drtc_soname(library, *major).text) : NULL;
}

/* NULL if memory ran out. */
static struct outcome *load(dynrtc_library library)
{
    static const char *const titles[] = {[DYNRTC_NVRTC] = "NVRTC",
                                         [DYNRTC_NVJITLINK] = "nvJitLink",
                                         [DYNRTC_NVFATBIN] = "nvFatbin",
                                         [DYNRTC_DRIVER] = "the NVIDIA driver"};
    struct outcome *made = calloc(1, sizeof *made);
    if (!made)
        return NULL;
    snprintf(made->text, sizeof made->text, "The system's loader could not load %s.", titles[library]);
    if ((made->handle = open_preferred(made, library)) != NULL) {
        copy_path(made);
        made->version = library == DYNRTC_DRIVER ? 0 : drtc_query_version(library, made->handle);
        drtc_use_error_strings(library, drtc_find_error_strings(library, made->handle));
    }
    return made;
}

/* NULL for a bad argument, or if memory ran out. */
static const struct outcome *outcome_of(const dynrtc_toolkit *toolkit, dynrtc_library library, dynrtc_status *status)
{
    *status = DYNRTC_ERROR_INVALID_ARGUMENT;
    if (toolkit || !library || (unsigned)library > DYNRTC_DRIVER || (library & (library - 1)))
        return NULL;
    if (!DRTC_ATOMIC_LOAD(outcomes[library])) {
        const struct thread_state state = save_state_for_load();
        struct outcome *made = load(library);
        if (!DRTC_SET_IF_NULL(outcomes[library], made))
            free(made);
        restore_thread_state(state);
    }
    const struct outcome *outcome = DRTC_ATOMIC_LOAD(outcomes[library]);
    *status = !outcome ? DYNRTC_ERROR_OUT_OF_MEMORY : outcome->handle ? DYNRTC_SUCCESS : DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    return outcome;
}

/* NULL unless the library is loaded. */
static const struct outcome *loaded(const dynrtc_toolkit *toolkit, dynrtc_library library)
{
    dynrtc_status status;
    const struct outcome *outcome = outcome_of(toolkit, library, &status);
    return status == DYNRTC_SUCCESS ? outcome : NULL;
}

DYNRTC_API dynrtc_status dynrtc_load(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    dynrtc_status status;
    outcome_of(toolkit, library, &status);
    return status;
}

DYNRTC_API dynrtc_status dynrtc_backend_load(dynrtc_library library, drtc_opener *open)
{
    (void)open; /* this back end always lies in the binding's own module */
    return dynrtc_load(NULL, library);
}

DYNRTC_API dynrtc_function dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name)
{
    const struct outcome *outcome = loaded(toolkit, drtc_library_of_function(name));
    const struct thread_state state = save_thread_state();
    const dynrtc_function function = outcome ? drtc_resolve(outcome->handle, outcome->version, name) : NULL;
    restore_thread_state(state);
    return function;
}

DYNRTC_API int dynrtc_library_version(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct outcome *outcome = loaded(toolkit, library);
    return !outcome ? 0 : outcome->version ? outcome->version : drtc_query_version(library, outcome->handle);
}

DYNRTC_API const char *dynrtc_library_path(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    const struct outcome *outcome = loaded(toolkit, library);
    return outcome ? outcome->text : NULL;
}

DYNRTC_API const char *dynrtc_library_error(dynrtc_toolkit *toolkit, dynrtc_library library)
{
    dynrtc_status status;
    const struct outcome *outcome = outcome_of(toolkit, library, &status);
    return status == DYNRTC_SUCCESS ? NULL : outcome ? outcome->text : dynrtc_status_string(status);
}
