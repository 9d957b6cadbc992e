/* The system's headers, and the state of the calling thread that dynrtc must leave as the program had it. */
#ifndef DRTC_HOST_H
#define DRTC_HOST_H

#include "compiler.h"

#include <dynrtc/dynrtc.h>

#include <errno.h>

struct thread_state {
    int error_number;
    long other;     /* whether the thread can be cancelled; on Windows, its last error */
    char *dl_error; /* that the program had not yet read, or NULL */
};

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#define DRTC_BY_SYSTEM(on_linux, on_windows) on_windows

static inline struct thread_state save_thread_state(void)
{
    const DWORD last_error = GetLastError();
    return (struct thread_state){errno, (long)last_error, NULL};
}

static inline struct thread_state save_state_for_load(void)
{
    return save_thread_state();
}

static inline void restore_thread_state(struct thread_state state)
{
    errno = state.error_number;
    SetLastError((DWORD)state.other);
}

static inline dynrtc_function find_export(void *handle, const char *name)
{
    return (dynrtc_function)GetProcAddress(handle, name);
}

#else
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define DRTC_BY_SYSTEM(on_linux, on_windows) on_linux

/* Until restore_thread_state, the thread cannot be cancelled. */
static inline struct thread_state save_thread_state(void)
{
    int cancel_state = 0, error_number = errno;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    return (struct thread_state){error_number, cancel_state, NULL};
}

/* Also saves a pending dlerror. Each restore gives that a prefix, so only the end of a long one is kept. */
static inline struct thread_state save_state_for_load(void)
{
    const size_t longest = 4096;
    struct thread_state state = save_thread_state();
    const char *pending = dlerror();
    if (pending)
        state.dl_error = strdup(strlen(pending) > longest ? strchr(pending, '\0') - longest : pending);
    return state;
}

static inline void restore_thread_state(struct thread_state state)
{
    /* Each call of the loader clears dlerror, and nothing sets it. A failed dlsym at least quotes the old text. */
    if (state.dl_error)
        (void)!dlsym(RTLD_DEFAULT, state.dl_error);
    free(state.dl_error);
    pthread_setcancelstate((int)state.other, &(int){0});
    errno = state.error_number;
}

static inline dynrtc_function find_export(void *handle, const char *name)
{
    void *address = dlsym(handle, name);
    if (!address)
        dlerror(); /* leave no error for the program's next dlerror */
    return (dynrtc_function)(uintptr_t)address;
}
#endif

#endif
