/* dynrtc-doctor: says what dynrtc finds on this machine, and whether it works. */
#ifndef DOCTOR_H
#define DOCTOR_H

#include "../../src/base/arena.h"
#include "../../src/finder/libraries/releases.h"

#include <dynrtc/compile.h>

enum { NVRTC, NVJITLINK, NVFATBIN, LIBRARIES };

enum trial_state { TRIAL_SKIPPED, TRIAL_PASSED, TRIAL_FAILED };

struct library_report {
    const char *title, *job; /* "NVRTC", "compile" */
    dynrtc_library library;
    struct wheel wheel;
    bool required;
    int version;
    const char *path, *place; /* NULL if it is not there */
    const char *error;        /* NULL if it is */
    const char **missing;     /* functions; NULL ends it */
    enum trial_state trial;
    const char *trial_detail;
};

struct gpu_report {
    int device, arch;
    const char *name, *target; /* the second may be NULL */
    enum trial_state trial;
    const char *trial_detail;
};

struct driver_report {
    const char *path, *rejected; /* the second is NULL for the loaded one */
};

enum { SETTINGS = 3 };

struct setting {
    const char *name, *value; /* the second is NULL if it is not set */
};

/* It and its strings live until the program ends. */
struct report {
    bool healthy;
    const struct program_report *program; /* or NULL; see program.h */
    int driver;
    const char *driver_path, *driver_error;        /* one is NULL */
    const char *driver_file, *driver_file_version; /* with links resolved, and "575.57.08"; or NULL */
    struct driver_report *drivers;
    size_t driver_count;
    const char *system, *processor; /* or NULL */
    struct setting settings[SETTINGS];
    bool lacks_headers;
    const char *advice; /* what to install or set, or NULL */
    struct gpu_report *gpus;
    int gpu_count;
    const char *no_gpu; /* why a driver has none, or NULL */
    struct library_report libraries[LIBRARIES];
    dynrtc_candidate *candidates;
    size_t candidate_count;
    int *targets, target_count;
    const char *const *include_dirs;
    const char **warnings; /* NULL ends it */
};

/* Looks at the default toolkit, which has these options. */
void examine(const dynrtc_options *options, struct report *report);

/* The first initialises the driver, which dynrtc itself never does. */
void list_gpus(struct report *report);
void try_gpu(struct report *report, struct gpu_report *gpu);

void describe_system(struct report *report);
void list_drivers(struct report *report);

/* The cause and the cure of a status of the loaded driver, or NULL. */
const char *explain_status(const struct report *report, int status);

struct targets gpu_targets(const struct report *report);

/* Call it after find_warnings. */
void advise_install(const dynrtc_options *options, struct report *report);

void find_warnings(struct report *report);
void warn(struct report *report, const char *text);

/* These end the program if memory runs out. What they return is never freed. */
void *resize(void *memory, size_t size);
const char *format(const char *pattern, ...) DRTC_PRINTF_LIKE(1);
const char *copy(const char *text);

void print_text(const struct report *report);
void print_json(const struct report *report);

/* A labelled line of the text; and a JSON string, or null. */
void put_line(const char *label, const char *text);
void put_string(const char *text);

/* "12.4"; for an nvFatbin that is not loaded, whose minor is unknown, "12". */
struct release_name {
    char text[24];
};
struct release_name name_release(int version);
struct release_name name_candidate_release(const dynrtc_candidate *candidate);

const char *library_title(dynrtc_library library);

#endif
