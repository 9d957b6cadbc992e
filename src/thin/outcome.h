/* The outcome of loading one library. */
#ifndef DRTC_OUTCOME_H
#define DRTC_OUTCOME_H

#include "../binding/backend.h"

#include <stdlib.h>
#include <string.h>

/* Made once for each library, and never changed or freed. */
struct outcome {
    void *handle;      /* NULL if the load failed */
    bool had_shortage; /* of memory or file descriptors, so the failure says nothing about the library */
    int version;
    char text[4096]; /* the library's path, or the error */
};

static inline void append_error(struct outcome *outcome, const char *name, const char *message)
{
    const size_t length = strlen(outcome->text);
    snprintf(outcome->text + length, sizeof outcome->text - length, "\n  %s: %s", name, message);
}

#endif
