/* What the one-call helpers share. They reach NVIDIA's functions through the public API alone. */
#ifndef DRTC_JOB_H
#define DRTC_JOB_H

#include "../base/stamp.h"
#include "../finder/toolkit/explain.h"
#include "../platform/locale_guard.h"

#include <dynrtc/compile.h>

#define DRTC_FORMAT_BIT(format) (1U << (format))

/* A result in the making. Only the first failure sets its status. */
struct job {
    dynrtc_result result;
    struct arena arena;
    struct text log;
    dynrtc_toolkit *toolkit;
    const struct library *library;
    struct first_call call; /* in case this job loads the library */
    struct thread_state thread;
    struct locale_guard locale;
};

DRTC_INTERNAL void drtc_open_job(struct job *job, dynrtc_toolkit *toolkit, dynrtc_library library);
DRTC_INTERNAL const dynrtc_result *drtc_close_job(struct job *job);

/* These return whether the job can go on. If not, they have said why in the log. */
DRTC_INTERNAL bool drtc_fail(struct job *job, dynrtc_status status, const char *why);
DRTC_INTERNAL bool drtc_refuse(struct job *job, const char *why);
DRTC_INTERNAL bool drtc_check(struct job *job, const char *function, int64_t result);

/* nvJitLink and nvFatbin do not write to their options, but do not say so. */
static inline const char **without_const(const char *const *options)
{
    return (const char **)(uintptr_t)options;
}
DRTC_INTERNAL bool drtc_check_library(struct job *job);
DRTC_INTERNAL bool drtc_check_format(struct job *job, const char *what, dynrtc_format format, unsigned allowed);
DRTC_INTERNAL bool drtc_check_inputs(struct job *job, const dynrtc_code *inputs, size_t count, unsigned allowed);

/* For the helpers that choose -arch themselves. Makes a gpu of 0 that of the current context, and loads the library. */
DRTC_INTERNAL bool drtc_check_gpu(struct job *job, const char *const *options, int *gpu);

/* The options, and -arch with the target. `is_ptx` says whether PTX can be made, and then whether it must be. */
DRTC_INTERNAL struct list drtc_with_target(struct job *job, const char *const *options, int gpu, bool *is_ptx);

/* The list as options; NULL if the job has failed. */
DRTC_INTERNAL const char *const *drtc_end_options(struct job *job, struct list *options);

/* After NVIDIA's library has refused the work: adds to the log what would cure a wrong target, a missing header
 * or a missing device runtime. */
DRTC_INTERNAL void drtc_advise(struct job *job, const char *const *options);

/* Room for the output, with a NUL after it. If there is no output: NULL, and an error that gives the hint. */
DRTC_INTERNAL void *drtc_output(struct job *job, dynrtc_format format, size_t size, const char *hint);

/* The input with the final NUL that NVIDIA's libraries need in PTX. */
DRTC_INTERNAL dynrtc_code drtc_terminated(struct job *job, dynrtc_code input);

/* The architecture that the options name, or else the code if it is terminated PTX; or NULL. */
DRTC_INTERNAL const char *drtc_find_arch(struct job *job, const char *const *options, const dynrtc_code *code);

/* Whether one of the options matches a pattern of drtc_match. */
DRTC_INTERNAL bool drtc_has_option(const char *const *options, const char *pattern);

/* The value of the last -arch, or NULL. */
DRTC_INTERNAL const char *drtc_arch_option(const char *const *options);

/* The header that the log says could not be opened, or NULL. */
DRTC_INTERNAL const char *drtc_missing_header(struct job *job);

DRTC_INTERNAL size_t drtc_count_strings(const char *const *strings);

/* Tells dynrtc-doctor that the module uses a library. Where all of dynrtc is one object file, that would be a guess. */
#ifdef DRTC_SINGLE_FILE
#define DRTC_STAMP_USE_OF(library) (void)0
#else
#define DRTC_STAMP_USE_OF(library)                             \
    static const volatile int stamp[] = {DRTC_STAMP, library}; \
    (void)!stamp[0]
#endif

#endif
