/* What the files of the cache share. */
#ifndef DRTC_CACHE_INTERNAL_H
#define DRTC_CACHE_INTERNAL_H

#include "../base/options.h"
#include "../base/parse.h"
#include "../platform/path.h"
#include "cache.h"

#include <string.h>

#define DRTC_ENTRY_FOLDER "kernels-1" /* another format would get another number */

/* A key in the making. */
struct key {
    struct io io;
    struct sha256 hash;
    const char *doubt; /* why it cannot stand for the result, or NULL */
    uint64_t stamps;   /* as in cache_query */
    uint64_t started;  /* the time at which it was begun */
    bool uses_time;    /* the text has __TIME__ or the like */
    bool has_lines;    /* the output will record the full paths, sizes and times of its files */
    bool is_too_early; /* a file that counts only by its times could still change without a change of those */
};

/* ---- key.c ---- */

DRTC_INTERNAL struct key drtc_start_key(struct arena *arena);
DRTC_INTERNAL void drtc_key_bytes(struct key *key, const void *data, size_t size);
DRTC_INTERNAL void drtc_key_text(struct key *key, const char *text);
DRTC_INTERNAL void drtc_key_texts(struct key *key, const char *const *texts);

/* Adds a file by its number, size and times. */
DRTC_INTERNAL void drtc_key_status(struct key *key, const struct file_status *status);

/* Adds each header in and below the folder so, but for the files that the key has by their contents. */
DRTC_INTERNAL void drtc_key_folder(struct key *key, const char *folder, struct list read_files);
DRTC_INTERNAL const char *drtc_hex(struct arena *arena, struct digest digest);

/* ---- includes.c ---- */

/* Past the blanks and block comments of a line. */
DRTC_INTERNAL const char *drtc_skip_blanks(const char *text);

/* Adds the in-memory headers, and every file that the compile could read. If `later` is not NULL, it is the rest of the
 * source, and only the in-memory headers count that the first part could lead to. */
DRTC_INTERNAL void drtc_key_includes(struct key *key, const dynrtc_source *source, const char *const *options,
                                     const char *later);

/* ---- store.c ---- */

/* The file's bytes and a NUL; or NULL. */
DRTC_INTERNAL char *drtc_read_whole(struct io *io, const char *path, size_t *size);

/* Whether the bytes are a sound entry for the key. The result then points into them. */
DRTC_INTERNAL bool drtc_parse_entry(struct arena *arena, const char *bytes, size_t size, struct digest key,
                                    dynrtc_result *result);

/* Also makes room for it. Returns a reason. */
DRTC_INTERNAL const char *drtc_write_entry(struct io *io, const char *path, struct digest key,
                                           const dynrtc_result *result);

#endif
