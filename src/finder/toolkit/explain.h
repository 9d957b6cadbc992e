/* All that the one-call helpers ask of a toolkit beyond the public API: the target, and what to say when they fail. */
#ifndef DRTC_EXPLAIN_H
#define DRTC_EXPLAIN_H

#include "../libraries/library.h"

/* dynrtc_load, by a caller that knows what the library is wanted for. */
DRTC_INTERNAL dynrtc_status drtc_load_for(dynrtc_toolkit *toolkit, dynrtc_library library, struct first_call call);

/* Loads the driver for dynrtc's own use, so without making its symbols global. */
DRTC_INTERNAL dynrtc_status drtc_use_driver(void);

/* The architecture of the current context's device; or else, after cuInit, the one that all GPUs share; or else 0, with
 * those of the GPUs added to `gpus`. */
DRTC_INTERNAL int drtc_gpu_at_hand(struct targets *gpus);

/* The release that the handle has settled on, or 0. It loads nothing. */
DRTC_INTERNAL int drtc_selected_version(dynrtc_toolkit *toolkit, const struct library *library);

/* If the bundled headers are in use and have been deleted, unpacks them again. Returns whether it did. */
DRTC_INTERNAL bool drtc_restore_headers(struct arena *arena, dynrtc_toolkit *toolkit);

/* The rest need the library selected. */

/* As dynrtc_include_dirs, but it loads NVRTC only to unpack its headers. */
DRTC_INTERNAL const char *const *drtc_include_dirs(dynrtc_toolkit *toolkit);

struct target_name {
    char text[24]; /* the value for -arch; empty if there is none, or if memory ran out */
    bool is_ptx;
};

/* As dynrtc_target, for NVRTC or nvJitLink, and for a gpu that is not 0. */
DRTC_INTERNAL struct target_name drtc_target_name(dynrtc_toolkit *toolkit, const struct library *library, int gpu,
                                                  bool can_make_ptx);

/* Each of these gives lines for a log, or NULL if it has nothing to add. */

/* With `for_gpu`, why there is no target for that GPU; else why the library refuses a target, such as 120 and 'f'. */
DRTC_INTERNAL const char *drtc_explain_target(struct arena *arena, dynrtc_toolkit *toolkit,
                                              const struct library *library, int arch, char suffix, bool for_gpu);

/* What to do about a header that NVRTC could not open for a file of this name. */
DRTC_INTERNAL const char *drtc_explain_header(struct arena *arena, dynrtc_toolkit *toolkit, const char *name,
                                              const char *includer);

/* That nvJitLink is older than the release that made its input. */
DRTC_INTERNAL const char *drtc_explain_old_linker(struct arena *arena, dynrtc_toolkit *toolkit, int release);

/* That the include folders, if they were asked for, are of another release than NVRTC. */
DRTC_INTERNAL const char *drtc_explain_mismatch(struct arena *arena, dynrtc_toolkit *toolkit);

#endif
