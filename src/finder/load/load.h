/* Loads one candidate, with its builtins. */
#ifndef DRTC_LOAD_H
#define DRTC_LOAD_H

#include "../search/search.h"

struct handles {
    void *library, *builtins;
};

/* Whether a file is bound as with direct linking: see LOAD_AS_LINKED. */
static inline bool is_as_linked(const struct library *library, struct origin origin)
{
    return origin.is_from_loader || library == drtc_driver();
}

/* Loads the file, and completes its facts by asking it. Returns a reason; the handles must then be closed. */
DRTC_INTERNAL const char *drtc_load_candidate(struct search *search, struct candidate *file, struct handles *handles);

/* Only for files that the program has not seen. While they are loaded, they hold their sonames for the process. */
DRTC_INTERNAL void drtc_close_handles(const struct handles *handles);

#endif
