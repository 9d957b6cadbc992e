/* Paths as text. Nothing here touches a file. */
#ifndef DRTC_PATH_H
#define DRTC_PATH_H

#include "platform.h"

/* The tail is written with /. An empty tail gives the folder. */
DRTC_INTERNAL char *drtc_join(struct arena *arena, const char *folder, const char *tail);
DRTC_INTERNAL const char *drtc_base_name(const char *path);

/* The path without its last part. The parent of a root is that root. */
DRTC_INTERNAL char *drtc_parent(struct arena *arena, const char *path);

/* Whether the last part matches a pattern of drtc_match, as the system compares names. */
DRTC_INTERNAL bool drtc_is_named(const char *path, const char *pattern);

/* Whether drtc_os_list gives a name that begins with the prefix. */
DRTC_INTERNAL bool drtc_is_listed(const char *name, const char *prefix);

#endif
