/* Undoes what old releases do to the locale. Up to 12.5 a compile leaves the thread with a locale of NVRTC's own, and
 * 12.1 and older also set the process's LC_NUMERIC to "C". On Windows NVRTC has a C library of its own.
 */
#ifndef DRTC_LOCALE_GUARD_H
#define DRTC_LOCALE_GUARD_H

#include "../base/release.h"

/* A zeroed one restores nothing. */
struct locale_guard {
    void *thread_locale;
    bool guards_process;
};

/* Guards only what this release would change. Pass the result to the second function, on the same thread. */
DRTC_INTERNAL struct locale_guard drtc_save_locale(int version);
DRTC_INTERNAL void drtc_restore_locale(struct locale_guard guard);

#endif
