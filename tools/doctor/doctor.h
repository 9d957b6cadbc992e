/* dynrtc-doctor: says what dynrtc finds on this machine, and whether it works. Each file calls only those above it
 * here. Everything lives in one arena, until the program ends. */
#ifndef DOCTOR_H
#define DOCTOR_H

#include "../../src/base/parse.h"
#include "../../src/finder/search/internal.h"
#include "../../src/finder/toolkit/toolkit.h"

#include <dynrtc/compile.h>

#include <string.h>

enum { NVRTC, NVJITLINK, NVFATBIN, LIBRARIES, COMPILER_LIBRARIES = DYNRTC_NVRTC | DYNRTC_NVJITLINK | DYNRTC_NVFATBIN };
enum exit_status { WORKING, NOT_WORKING, BAD_USAGE, CANNOT_TELL };

struct trial {
    enum { TRIAL_SKIPPED, TRIAL_PASSED, TRIAL_FAILED } state;
    const char *detail;
};

struct library_report {
    const struct library *library;
    bool required;
    int version;
    const char *path, *place, *error; /* the first two, or the third, are NULL */
    struct list missing;              /* names of functions */
    struct trial trial;
};

struct gpu_report {
    int device, arch;
    const char *name, *target; /* the second may be NULL */
    struct trial trial;
};

/* A name and its value, which may be NULL. */
struct pair {
    const char *name, *value;
};

/* What the file of a program or a plugin tells. */
struct program {
    const char *path;
    struct image image;
    const char *edition; /* of dynrtc: "static", "shared" or "thin"; NULL if none is seen */
    int majors[16];      /* 0 ends them */
    unsigned libraries;  /* the dynrtc_library bits that it uses */
    unsigned uncertain;  /* those of them whose functions are linked even if it calls none */
    const char *unknown; /* why the doctor cannot judge it, or NULL */
    struct list needs;   /* pairs: a library that must be there at the start, and its path if it is */
    bool knows_needs;    /* and so the next two */
    bool needs_cuda, can_start, links_directly, is_static, is_setuid;
};

struct report {
    enum exit_status status;
    const char *result;            /* the last line */
    const struct program *program; /* or NULL */
    int driver;
    const char *driver_path, *driver_error;        /* one is NULL */
    const char *driver_file, *driver_file_version; /* with links resolved, and "575.57.08"; or NULL */
    struct list drivers;                           /* pairs: a path, and why it is not the loaded one */
    const char *system, *processor;                /* or NULL */
    struct pair settings[3];
    struct list gpus;   /* struct gpu_report */
    const char *no_gpu; /* why a driver has none, or NULL */
    struct library_report libraries[LIBRARIES];
    struct list candidates; /* dynrtc_candidate */
    struct targets targets; /* of NVRTC */
    const char *const *include_dirs;
    bool lacks_headers;
    struct list warnings;
    const char *caveat; /* the warning that the last line repeats, or NULL */
    const char *advice; /* what to install or set, or NULL */
};

/* ---- support.c ---- */

extern struct arena memory;
extern struct io system_calls;
#define format(...) drtc_format(&memory, __VA_ARGS__)
const char *copy(const char *text); /* keeps NULL */
void add_pair(struct list *list, const char *name, const char *value);

/* "12.4", or NULL for 0. For an nvFatbin that is not loaded, whose minor is unknown, "12". */
const char *name_release(int version);
const char *name_candidate_release(const dynrtc_candidate *candidate);
struct targets gpu_targets(const struct report *report);

bool is_cuda_name(const char *name), is_dynrtc_name(const char *name); /* of a shared library */

/* Reads a program or library in this system's format. Returns a reason. */
const char *read_image(const char *path, struct image *image);

/* ---- loader.c ---- */

/* Adds a pair for each library that the program loads at its start. Returns why it cannot, or NULL. */
const char *list_dependencies(struct program *program, struct list *found);

/* Loads what the program's own dlopen or LoadLibrary would for a bare name. Returns a reason. */
const char *load_as_program(const struct program *program, const char *name, void **handle);

/* Loads the builtins that this NVRTC would find only through the program. */
void load_builtins(const struct program *program, const char *nvrtc, const struct facts *facts);

/* Adds the folders that the loader searches for this program alone, if they are of this kind. */
void add_own_folders(const struct program *program, enum folder_kind kind, struct list *folders);

/* ---- program.c ---- */

/* Fills a zeroed struct. Returns the reason why the file cannot be read, or NULL. */
const char *read_program(const char *path, struct program *program);

/* ---- imitate.c ---- */

/* From now on, the default toolkit loads what the program would. `path` is as the user gave it. */
void imitate(const struct program *program, const char *path);

/* Whether it gets only what the system's loader gives. */
static inline bool has_no_finder(const struct program *program)
{
    return program && !program->unknown && (!program->edition || strcmp(program->edition, "thin") == 0);
}

/* ---- drivers.c, gpus.c, warnings.c, install.c and examine.c ---- */

void list_drivers(struct report *report);
const char *explain_status(const struct report *report, int status); /* its cause and cure, or NULL */
void list_gpus(struct report *report);                               /* calls cuInit */
void try_gpu(struct report *report, struct gpu_report *gpu);
void find_warnings(struct report *report);
void advise_install(const dynrtc_options *options, struct report *report);
void describe_system(struct report *report);
void examine(const dynrtc_options *options, struct report *report); /* the default toolkit, which has these options */

/* ---- text.c and json.c ---- */

void print_text(const struct report *report);
void print_json(const struct report *report);

#endif
