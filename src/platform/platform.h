/* All that dynrtc asks of the operating system. Paths are UTF-8 on Windows, and bytes elsewhere.
 *
 * Here and above, a function that returns a reason gives NULL on success, and else a few words for a person.
 */
#ifndef DRTC_PLATFORM_H
#define DRTC_PLATFORM_H

#include "../base/arena.h"

#include <dynrtc/dynrtc.h>

#ifdef _WIN32
#define DRTC_SEPARATOR '\\'
#define DRTC_LIST_SEPARATOR ";"
#define DRTC_NAMES_IGNORE_CASE true
#else
#define DRTC_SEPARATOR '/'
#define DRTC_LIST_SEPARATOR ":"
#define DRTC_NAMES_IGNORE_CASE false
#endif

/* ---- Files ---- */

struct file_id {
    uint64_t device, number;
};

enum file_type { ENTRY_ABSENT, ENTRY_UNKNOWN, ENTRY_REGULAR, ENTRY_FOLDER, ENTRY_SPECIAL };

struct file_status {
    enum file_type type; /* with a reason, ENTRY_ABSENT or ENTRY_UNKNOWN */
    struct file_id id;
    uint64_t size;
};

struct file {
    intptr_t handle;
    uint64_t size;
};

static inline bool same_file(struct file_id a, struct file_id b)
{
    return a.device == b.device && a.number == b.number;
}

static inline bool lies_in_file(const struct file *file, uint64_t offset, uint64_t size)
{
    return offset <= file->size && size <= file->size - offset;
}

/* Follows symbolic links. Returns a reason. */
DRTC_INTERNAL const char *drtc_os_status(struct arena *arena, const char *path, struct file_status *status);

/* Opens a regular file for reading, and never blocks on another kind. Returns a reason. */
DRTC_INTERNAL const char *drtc_os_open(struct arena *arena, const char *path, struct file *file);
DRTC_INTERNAL bool drtc_os_read(const struct file *file, uint64_t offset, void *buffer, size_t size);
DRTC_INTERNAL void drtc_os_close(const struct file *file);

/* Adds the names in a folder that begin with the prefix, in any order. Returns a reason. */
DRTC_INTERNAL const char *drtc_os_list(struct arena *arena, const char *folder, const char *prefix, struct list *names);

DRTC_INTERNAL bool drtc_os_is_absolute(const char *path);

/* The path made absolute, with the system's separator, and none at its end. Links stay as they are. */
DRTC_INTERNAL char *drtc_os_absolute(struct arena *arena, const char *path);

/* The path with all links resolved, or a copy of it if that fails. */
DRTC_INTERNAL char *drtc_os_real_path(struct arena *arena, const char *path);

/* ---- The process ---- */

/* A copy of a variable's value; NULL if it is unset or empty, or if the program is setuid. */
DRTC_INTERNAL char *drtc_os_getenv(struct arena *arena, const char *name);

/* The one mutex. Never hold it across a call into the loader: a plugin's constructor takes the two the other way. */
DRTC_INTERNAL void drtc_os_lock(void);
DRTC_INTERNAL void drtc_os_unlock(void);

/* ---- The loader ---- */

/* Loads by full path, with local symbols. Unless it is lazy, a function that libc lacks fails the load, and does not
 * end the process at some later call. Returns a reason. */
DRTC_INTERNAL const char *drtc_os_load(struct arena *arena, const char *path, bool lazy, void **handle);
DRTC_INTERNAL dynrtc_function drtc_os_symbol(void *handle, const char *name);
DRTC_INTERNAL void drtc_os_unload(void *handle);

struct module {
    char *path;
    const char *name; /* that the loader knows it by */
};

struct loader_folder {
    const char *path;  /* may be empty or relative */
    const char *place; /* where it was named */
    bool shared;       /* the loader uses it on behalf of any library, not only of the one that names it */
};

struct process {
    struct list modules; /* struct module: the loaded libraries */
    char *caller;        /* the folder of the module that holds dynrtc, or NULL */
    struct list folders; /* struct loader_folder: those that come before the system's, in order */
    bool is_setuid, is_static;
};

struct system {
    struct list cached;  /* paths of the libraries in the loader's cache whose names begin as NVIDIA's do */
    struct list folders; /* the loader's default folders */
    struct list roots;   /* toolkits that an installer has recorded */
    const char *records; /* what `cached` or `roots` were read from, for a person */
    const char *base;    /* the folder below which toolkits are installed, or NULL */
};

/* Both fill a zeroed struct. */
DRTC_INTERNAL void drtc_os_process(struct arena *arena, struct process *process);
DRTC_INTERNAL void drtc_os_system(struct arena *arena, struct system *system);

#endif
