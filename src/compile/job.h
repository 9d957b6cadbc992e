/* What dynrtc_compile, dynrtc_link and dynrtc_pack share. They reach the libraries through the public API alone. */
#ifndef DRTC_JOB_H
#define DRTC_JOB_H

#include "../base/arena.h"

#include <dynrtc/compile.h>

#define FORMAT_BIT(format) (1U << (format))

/* A result in the making. Only the first failure sets its status. */
struct job {
    dynrtc_result result;
    struct arena arena;
    struct text log;
    dynrtc_toolkit *toolkit;
    dynrtc_library library;
    void *locale; /* to restore */
};

INTERNAL void drtc_start(struct job *job, dynrtc_toolkit *toolkit, dynrtc_library library);
INTERNAL const dynrtc_result *drtc_finish(struct job *job);

/* These return whether the job can go on. If not, they have said why in the log. */
INTERNAL bool drtc_refuse(struct job *job, const char *why);
INTERNAL bool drtc_check(struct job *job, const char *function, int status);
INTERNAL bool drtc_check_library(struct job *job);
INTERNAL bool drtc_check_format(struct job *job, const char *what, dynrtc_format format, unsigned allowed);
INTERNAL bool drtc_check_inputs(struct job *job, const dynrtc_code *inputs, size_t count, unsigned allowed);

/* Room for the output, with a NUL after it. If there is no output: NULL, and a refusal that gives the hint. */
INTERNAL void *drtc_output(struct job *job, dynrtc_format format, size_t size, const char *hint);

/* The input with the final NUL that NVIDIA's libraries need in PTX. */
INTERNAL dynrtc_code drtc_terminated(struct job *job, dynrtc_code input);

/* The architecture that the options name, or else the code if it is terminated PTX; or NULL. */
INTERNAL const char *drtc_find_arch(struct job *job, const char *const *options, const dynrtc_code *code);

INTERNAL size_t drtc_count_strings(const char *const *strings);

#endif
