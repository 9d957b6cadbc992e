/* Undoes what old releases of NVRTC do to the locale. */
#include "locale_guard.h"

#ifdef __linux__

#include "platform.h"

#include <locale.h>
#include <string.h>

/* Compiles overlap, so the first to begin saves the process's locale, and the last to end restores it. */
static size_t guard_count;
static char saved_numeric[128];

static const char *numeric_locale(void)
{
    const char *name = setlocale(LC_NUMERIC, NULL);
    return name ? name : "C";
}

struct locale_guard drtc_save_locale(int version)
{
    const struct locale_guard guard = {version < DYNRTC_CUDA(12, 6) ? uselocale((locale_t)0) : NULL,
                                       version < DYNRTC_CUDA(12, 2)};
    drtc_os_lock();
    if (guard.guards_process && guard_count++ == 0)
        snprintf(saved_numeric, sizeof saved_numeric, "%s", numeric_locale());
    drtc_os_unlock();
    return guard;
}

void drtc_restore_locale(struct locale_guard guard)
{
    if (guard.thread_locale)
        uselocale(guard.thread_locale);
    if (!guard.guards_process)
        return;
    drtc_os_lock();
    /* setlocale is not thread-safe, so call it only to undo that one change. */
    if (--guard_count == 0 && strcmp(saved_numeric, "C") != 0 && strcmp(numeric_locale(), "C") == 0)
        setlocale(LC_NUMERIC, saved_numeric);
    drtc_os_unlock();
}

#else

struct locale_guard drtc_save_locale(int version)
{
    (void)version;
    return (struct locale_guard){NULL, false};
}

void drtc_restore_locale(struct locale_guard guard)
{
    (void)guard;
}

#endif
