/* Undoes what old releases of NVRTC do to the locale. Up to 12.4 a compile leaves the thread with a locale of NVRTC's
 * own, and 12.1 and older also set the process's LC_NUMERIC to "C". On Windows NVRTC has a C library of its own.
 */
#ifndef DRTC_LOCALE_GUARD_H
#define DRTC_LOCALE_GUARD_H

#include "../base/compiler.h"

/* Pass what the first returns to the second, on the same thread. */
DRTC_INTERNAL void *drtc_save_locale(void);
DRTC_INTERNAL void drtc_restore_locale(void *saved);

#endif
