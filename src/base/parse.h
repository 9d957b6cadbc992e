/* Small parsers, for names and for what people type. None of them depends on the locale. */
#ifndef DRTC_PARSE_H
#define DRTC_PARSE_H

#include "arena.h"

/* What follows the prefix, or NULL if the text does not begin with it. */
DRTC_INTERNAL const char *drtc_after(const char *text, const char *prefix);

/* Reads a decimal number below 1000, and moves past it. Returns -1 if there is none. */
DRTC_INTERNAL int drtc_read_number(const char **text);

/* Whether the whole text matches. In the pattern, * stands for any characters, and # for a digit with any further
 * digits and dots, and | parts alternatives. With `fold`, the case of ASCII letters is ignored. */
DRTC_INTERNAL bool drtc_match(const char *pattern, const char *text, bool fold);

/* The parts between any of the separators, empty ones too. */
DRTC_INTERNAL struct list drtc_split(struct arena *arena, const char *text, const char *separators);

/* These remove characters from both ends, in place: the given ones, or white space and quotes. */
DRTC_INTERNAL char *drtc_strip(char *text, const char *padding);
DRTC_INTERNAL char *drtc_trim(char *text);

/* The trimmed entries of a typed list that are not empty. */
DRTC_INTERNAL struct list drtc_typed_list(struct arena *arena, const char *text, const char *separators);

/* Reads a range such as 12, v12.4, 12.x or >=11.8,<13 into inclusive bounds, 0 standing for none. Returns false if
 * it is not understood, or holds no release. */
DRTC_INTERNAL bool drtc_parse_range(const char *text, int *min, int *max);

#endif
