/* Undoes what old releases of NVRTC do to the locale. Up to 12.4 a compile leaves the thread with a locale of NVRTC's
 * own, and up to 12.1 at least it also sets the process's LC_NUMERIC to "C". On Windows NVRTC has its own C library.
 */
#ifndef DRTC_SAVED_LOCALE_H
#define DRTC_SAVED_LOCALE_H

#include "../base/compiler.h"

#include <locale.h>
#include <string.h>

#ifdef __linux__

struct saved_locale {
    locale_t thread;
    char numeric[128];
};

static inline void save_locale(struct saved_locale *saved)
{
    saved->thread = uselocale((locale_t)0);
    snprintf(saved->numeric, sizeof saved->numeric, "%s", setlocale(LC_NUMERIC, NULL));
}

static inline void restore_locale(const struct saved_locale *saved)
{
    uselocale(saved->thread);
    /* setlocale is not thread-safe, so call it only to undo that one change. */
    if (strcmp(saved->numeric, "C") != 0 && strcmp(setlocale(LC_NUMERIC, NULL), "C") == 0)
        setlocale(LC_NUMERIC, saved->numeric);
}

#else

struct saved_locale {
    char nothing;
};
#define save_locale(saved) (void)(saved)
#define restore_locale(saved) (void)(saved)

#endif

#endif
