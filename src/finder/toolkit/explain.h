/* All that the one-call helpers ask of a toolkit beyond the public API: what to say when they fail. */
#ifndef DRTC_EXPLAIN_H
#define DRTC_EXPLAIN_H

#include "../libraries/library.h"

/* Loads the driver for dynrtc's own use, so without making its symbols global. */
DRTC_INTERNAL dynrtc_status drtc_use_driver(void);

/* The architecture of the current context's device, or 0. */
DRTC_INTERNAL int drtc_current_gpu(void);

/* These need the library loaded. Each gives lines for a log, or NULL if it has nothing to add. */

/* With `for_gpu`, why dynrtc_target has no answer; else why the library refuses this architecture. */
DRTC_INTERNAL const char *drtc_explain_target(struct arena *arena, dynrtc_toolkit *toolkit,
                                              const struct library *library, int arch, bool for_gpu);

/* How to get a header that NVRTC could not open. */
DRTC_INTERNAL const char *drtc_explain_header(struct arena *arena, dynrtc_toolkit *toolkit, const char *name);

#endif
