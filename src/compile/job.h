/* What the one-call helpers share. They reach NVIDIA's functions through the public API alone. */
#ifndef DRTC_JOB_H
#define DRTC_JOB_H

#include "../base/options.h"
#include "../base/parse.h"
#include "../base/stamp.h"
#include "../cache/cache.h"
#include "../platform/locale_guard.h"
#include "contents.h"

#include <string.h>

#define DRTC_FORMAT_BIT(format) (1U << (format))

/* A result in the making. Only the first failure sets its status. */
struct job {
    dynrtc_result result;
    struct arena arena;
    struct text log;
    dynrtc_toolkit *toolkit;
    const struct library *library;
    struct first_call call; /* in case this job loads the library */
    struct cache_query query;
    struct thread_state thread;
    bool has_library; /* it is loaded, and the locale is saved */
    struct locale_guard locale;
};

/* ---- job.c ---- */

DRTC_INTERNAL void drtc_open_job(struct job *job, dynrtc_toolkit *toolkit, dynrtc_library library);
DRTC_INTERNAL const dynrtc_result *drtc_close_job(struct job *job);

/* Here and below, a bool tells whether the job can go on. If not, the log says why. */
DRTC_INTERNAL bool drtc_fail(struct job *job, dynrtc_status status, const char *why);
DRTC_INTERNAL bool drtc_refuse(struct job *job, const char *why);
DRTC_INTERNAL bool drtc_check(struct job *job, const char *function, int64_t result);
DRTC_INTERNAL bool drtc_check_library(struct job *job);

/* A compile or link takes these steps, so that a result from the cache needs no load:
 *
 *   do {
 *       unless drtc_choose_library, and job->query can be filled: give up
 *       if drtc_recall_result: it is done
 *   } while (!drtc_load_chosen);
 *   do the work, and drtc_keep_result
 *
 * drtc_load_chosen is false if the chosen file failed to load. Another, or none, has then taken its place. */
DRTC_INTERNAL bool drtc_choose_library(struct job *job);
DRTC_INTERNAL bool drtc_recall_result(struct job *job);
DRTC_INTERNAL bool drtc_load_chosen(struct job *job);
DRTC_INTERNAL void drtc_keep_result(struct job *job);

/* From options to a list that can grow, and back. The way back gives NULL if the job has failed. */
DRTC_INTERNAL struct list drtc_copy_options(struct job *job, const char *const *options);
DRTC_INTERNAL const char *const *drtc_end_options(struct job *job, struct list options);

/* nvJitLink and nvFatbin do not write to their options, but do not say so. */
static inline const char **without_const(const char *const *options)
{
    return (const char **)(uintptr_t)options;
}

/* ---- formats.c ---- */

DRTC_INTERNAL const char *drtc_format_title(dynrtc_format format);
DRTC_INTERNAL bool drtc_check_format(struct job *job, const char *what, dynrtc_format format, unsigned allowed);

/* Moves past the byte-order mark of UTF-8, and refuses that of UTF-16. */
DRTC_INTERNAL bool drtc_check_text(struct job *job, const char *what, const char **text);

/* A checked copy of the inputs, in which PTX has no byte-order mark and ends in a NUL; or NULL. */
DRTC_INTERNAL dynrtc_code *drtc_take_inputs(struct job *job, const dynrtc_code *inputs, size_t count, unsigned allowed);

/* Refuses, with "inputs[index]" before the words. */
DRTC_INTERNAL bool drtc_refuse_input(struct job *job, size_t index, const char *words);

/* Room for the output, with a NUL after it. If there is no output: NULL, and an error that gives the hint. */
DRTC_INTERNAL void *drtc_output(struct job *job, dynrtc_format format, size_t size, const char *hint);

/* The architecture that the options name, or else the code if it is terminated PTX; or NULL. */
DRTC_INTERNAL const char *drtc_find_arch(struct job *job, const char *const *options, const dynrtc_code *code);

/* ---- gpu.c, for the helpers that choose -arch themselves ---- */

#define DRTC_ARCH_OPTION "-arch|--gpu-architecture"

/* Makes a gpu of 0 the one at hand. */
DRTC_INTERNAL bool drtc_check_gpu(struct job *job, const char *const *options, int *gpu);

/* Adds -arch. Returns whether the target is PTX. */
DRTC_INTERNAL bool drtc_add_target(struct job *job, struct list *options, int gpu, bool can_make_ptx);

/* ---- math.c ---- */

/* The name (or NULL) for the LTO-IR that the job has made with these options. */
DRTC_INTERNAL const char *drtc_name_with_math(struct job *job, const char *name, const char *const *options);

/* The floating-point options in such a name, and the rest of it. */
DRTC_INTERNAL const char *drtc_math_words(struct job *job, const char *name);
DRTC_INTERNAL const char *drtc_name_without_math(struct job *job, const char *name);

/* Adds nvJitLink's options for those of the dynrtc_codes, but for any that the link was given. */
DRTC_INTERNAL void drtc_add_math_options(struct job *job, struct list codes, const char *const *given,
                                         struct list *options);

/* ---- advice.c. Each does nothing unless NVIDIA's library has refused the work. ---- */

DRTC_INTERNAL void drtc_advise(struct job *job, const char *const *options);
DRTC_INTERNAL void drtc_advise_on_releases(struct job *job, const dynrtc_code *inputs, size_t count);

/* Tells dynrtc-doctor that the module uses a library. */
#define DRTC_STAMP_USE_OF(library)                             \
    static const volatile int stamp[] = {DRTC_STAMP, library}; \
    (void)!stamp[0]

#endif
