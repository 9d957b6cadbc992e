/* Tells a person what a selection found. */
#ifndef DRTC_REPORT_H
#define DRTC_REPORT_H

#include "select.h"

/* Why there is no usable library of this kind, and what to do about it. */
INTERNAL const char *drtc_explain_failure(struct selection *selection, enum kind kind);

/* These write to stderr, and only if a trace was asked for. */
INTERNAL void drtc_trace(const struct selection *selection, const char *lines);
INTERNAL void drtc_trace_choice(struct selection *selection, const struct candidate *choice);

#endif
