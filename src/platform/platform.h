/* All that dynrtc asks of the operating system. Paths are UTF-8 on Windows, and bytes elsewhere.
 *
 * In every layer, a function that returns a reason gives NULL on success, and else a few words for a person.
 */
#ifndef DRTC_PLATFORM_H
#define DRTC_PLATFORM_H

#include "../base/arena.h"
#include "../binding/backend.h"

#ifdef _WIN32
#define DRTC_SEPARATOR '\\'
#define DRTC_LIST_SEPARATOR ";"
#define DRTC_NAMES_IGNORE_CASE true
#else
#define DRTC_SEPARATOR '/'
#define DRTC_LIST_SEPARATOR ":"
#define DRTC_NAMES_IGNORE_CASE false
#endif

/* Passed to each function that asks the system for something. A shortage of memory or of file descriptors says nothing
 * about the file at hand, and must not decide a choice. So it is recorded here, and the whole search fails. */
struct io {
    struct arena *arena; /* holds what the functions return */
    bool had_shortage;
    drtc_opener *open;  /* loads libraries in place of dynrtc's own dlopen; or NULL */
    bool may_be_global; /* the program has a marker, so `open` is offered RTLD_GLOBAL */
};

#ifndef _WIN32
/* Call it after a system call has failed. It records a shortage. */
DRTC_INTERNAL void drtc_check_errno(struct io *io);

/* The same, and gives the reason. */
DRTC_INTERNAL const char *drtc_errno_reason(struct io *io);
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
    uint64_t modified, changed; /* in nanoseconds since 1970. A program can set the first, but not the second. */
};

struct file {
    intptr_t handle;
    uint64_t size;
    struct io *io;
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
DRTC_INTERNAL const char *drtc_os_status(struct io *io, const char *path, struct file_status *status);

/* Opens a regular file for reading, and never blocks on another kind. Returns a reason. */
DRTC_INTERNAL const char *drtc_os_open(struct io *io, const char *path, struct file *file);
DRTC_INTERNAL bool drtc_os_read(const struct file *file, uint64_t offset, void *buffer, size_t size);
DRTC_INTERNAL void drtc_os_close(const struct file *file);

/* Adds the names in a folder that begin with the prefix, in any order; hidden ones only if the prefix is. Returns a
 * reason. */
DRTC_INTERNAL const char *drtc_os_list(struct io *io, const char *folder, const char *prefix, struct list *names);

/* Whether any user of the machine could put a file into it, or has put the folder there. A group is trusted. */
DRTC_INTERNAL bool drtc_os_is_world_writable(struct io *io, const char *folder);

/* Whether any user of the machine could take over a program that lies in it. */
DRTC_INTERNAL bool drtc_os_exposes_programs(struct io *io, const char *folder);

/* Makes one folder, which only this user can enter, unless something has its name. Returns a reason. */
DRTC_INTERNAL const char *drtc_os_make_folder(struct io *io, const char *path);

/* Whether no user but this one and the administrator could put a file into it, or have put it there. */
DRTC_INTERNAL bool drtc_os_is_private(struct io *io, const char *folder);

/* The path of a folder that exists, in a form that NVRTC can read. On Windows, it reads only ASCII. */
DRTC_INTERNAL char *drtc_os_path_for_nvrtc(struct io *io, const char *path);

DRTC_INTERNAL bool drtc_os_is_absolute(const char *path);

/* The path made absolute, with the system's separator, and none at its end. Links stay as they are. */
DRTC_INTERNAL char *drtc_os_absolute(struct io *io, const char *path);

/* The path with all links resolved, or a copy of it if that fails. */
DRTC_INTERNAL char *drtc_os_real_path(struct io *io, const char *path);

/* ---- Writing, which only the cache does ---- */

/* Writes a new file, and then gives it the other name, in one step that replaces any file there. Returns a reason. */
DRTC_INTERNAL const char *drtc_os_publish(struct io *io, const char *temporary, const char *path, const void *data,
                                          size_t size);
DRTC_INTERNAL void drtc_os_remove(struct io *io, const char *path);

/* Sets the time at which it was modified to now. */
DRTC_INTERNAL void drtc_os_touch(struct io *io, const char *path);

/* As the times of file_status. */
DRTC_INTERNAL uint64_t drtc_os_now(void);

/* ---- The process ---- */

/* A copy of a variable's value; NULL if it is unset or empty, or if the program is setuid. */
DRTC_INTERNAL char *drtc_os_getenv(struct arena *arena, const char *name);

/* The one lock. Never hold it across a call that takes the loader's lock: a plugin's constructor takes the two the
 * other way. A forked child may take it over from a thread that is gone, so what it guards must be valid at each step.
 */
DRTC_INTERNAL void drtc_os_lock(void);
DRTC_INTERNAL void drtc_os_unlock(void);

/* Every search and every load lies between these. They save and restore the thread's state. Where that is safe, a fork
 * in another thread waits meanwhile. */
DRTC_INTERNAL struct thread_state drtc_os_enter(void);
DRTC_INTERNAL void drtc_os_leave(struct thread_state state);

/* Whether this process was forked while dynrtc was calling the loader, which then cannot be trusted. */
DRTC_INTERNAL bool drtc_os_was_forked_in_loader(void);

#ifndef _WIN32
/* Call it with 1 before using the loader, and with -1 after. */
DRTC_INTERNAL void drtc_count_loader_calls(int change);
#endif

/* ---- The loader ---- */

enum load_mode {
    LOAD_NOW, /* a function that libc lacks fails the load, and does not end the process at some later call */
    LOAD_LAZY,
    LOAD_AS_LINKED, /* lazily, and into the global scope if io->may_be_global, and io->open agrees */
    LOAD_IF_LOADED,
    LOAD_AS_LINKED_IF_LOADED
};

/* Loads a file by its full path, or has the loader search for a bare name. Returns a reason. */
DRTC_INTERNAL const char *drtc_os_load(struct io *io, const char *path, enum load_mode mode, void **handle);

/* The full path of a loaded library. */
DRTC_INTERNAL const char *drtc_os_path_of(struct io *io, void *handle);
DRTC_INTERNAL void drtc_os_unload(void *handle);

struct module {
    char *path;       /* as it was loaded: perhaps relative, and perhaps another file's by now */
    const char *name; /* that the loader knows it by */
    uintptr_t address;
    bool precedes_module; /* it was loaded before direct linking would have loaded NVIDIA's libraries */
};

/* Makes the path that of the file that is mapped. If that was deleted, returns false and gives what it was. */
DRTC_INTERNAL bool drtc_os_locate(struct io *io, struct module *module, struct file_id *deleted);

enum folder_kind {
    FOLDER_NONE,
    FOLDER_OWN, /* an RPATH; on Windows, a module's own folder */
    FOLDER_VARIABLE,
    FOLDER_RUNPATH,
    FOLDER_DEFAULT,
    FOLDER_LATE /* named by the variable only since the start, so that the loader does not know it */
};

struct loader_folder {
    const char *path; /* may be relative */
    const char *place;
    enum folder_kind kind;
    bool serves_module; /* the loader uses it for the module that links dynrtc */
    bool serves_all;    /* and for any library that was loaded at run time */
    bool is_skipped;    /* by the search, but not by the loader: the current directory, from an empty entry */
};

/* Here and in the finder, "the module" is the program or shared library that links dynrtc. */
struct process {
    struct list modules;      /* struct module: the loaded libraries */
    char *module_folder;      /* or NULL */
    const char *program_file; /* with links resolved, or NULL */
    char *program_folder;     /* or NULL */
    int linked_major;         /* from the module's marker, or 0 */
    struct list folders;      /* struct loader_folder, in the order of their places */
    bool is_setuid, is_static;
    bool program_has_marker;
    bool is_dlopen_wrapped; /* as by a sanitizer, which becomes its caller and hides the module's RUNPATH */
};

struct system {
    struct list cached;  /* paths of the libraries in the loader's cache whose names begin as NVIDIA's do */
    struct list folders; /* the loader's default folders */
    struct list roots;   /* toolkits that an installer has recorded */
    const char *records; /* what `cached` or `roots` were read from, for a person */
    const char *base;    /* the folder below which toolkits are installed, or NULL */
};

/* The full path by which the program was started, which in a venv is a link to another file; or NULL. */
DRTC_INTERNAL const char *drtc_os_launch_path(struct io *io, const struct process *process);

/* Both fill a zeroed struct. */
DRTC_INTERNAL void drtc_os_process(struct io *io, struct process *process);
DRTC_INTERNAL void drtc_os_system(struct io *io, struct system *system);

#endif
