/* Reads the option lists of NVIDIA's libraries. NULL ends a list, and a NULL list is empty. */
#ifndef DRTC_OPTIONS_H
#define DRTC_OPTIONS_H

#include "arena.h"

DRTC_INTERNAL size_t drtc_count_strings(const char *const *strings);

/* Whether one of the options matches a pattern of drtc_match. */
DRTC_INTERNAL bool drtc_has_option(const char *const *options, const char *pattern);

/* Each value of the option with these names, as in "-I|--include-path", without the spaces around it. A value follows
 * an equals sign, a space or a name of one letter; or it is the next option. */
DRTC_INTERNAL struct list drtc_option_values(struct arena *arena, const char *const *options, const char *names);

/* The last of them, or NULL. */
DRTC_INTERNAL const char *drtc_option_value(struct arena *arena, const char *const *options, const char *names);

#endif
