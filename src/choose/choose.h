/* The rules of choice. They are pure: nothing here reads a file, asks the system or changes its arguments. */
#ifndef DRTC_CHOOSE_H
#define DRTC_CHOOSE_H

#include "../search/search.h"

/* What the program and the environment ask for. */
struct wish {
    dynrtc_options options;
    int preferred_major;                /* from the options or the link; 0 if there is none, or a path */
    const char *path_name, *range_name; /* where the path and the range came from, for a person */
    bool is_default;                    /* it is for the default toolkit */
};

static inline bool has_second_thoughts(const struct wish *wish)
{
    return wish->is_default && !wish->options.path;
}

static inline bool lacks_required_headers(const struct wish *wish, const struct candidate *file)
{
    return wish->options.require & DYNRTC_REQUIRE_HEADERS && file->library == drtc_nvrtc() && !file->has_headers;
}

struct machine {
    bool has_driver, is_driver_loaded; /* known without loading it */
    bool is_known;                     /* the driver has been asked for the rest */
    int driver;                        /* its release; 0: there is none */
    bool is_initialised;               /* the program has called cuInit */
    struct targets gpus;               /* known only then */
};

/* A file that seemed usable, and was not once it was loaded. */
struct failure {
    const struct failure *next;
    const struct candidate *file;
    const char *reason;
};

/* What a toolkit's earlier loads have settled. */
struct history {
    struct candidate *picks[DRTC_TOOLKIT_LIBRARIES]; /* each is loaded, or an NVRTC that a loaded companion follows */
    const struct failure *failures;
};

struct question {
    const struct library *library; /* the one to pick */
    bool is_loading;               /* else the answer is only shown */
    const struct wish *wish;
    struct machine machine;
    struct history history;
    struct list places;
    size_t places_read; /* of the others, only the kind is known */
};

enum need { NEED_NOTHING, NEED_PLACE, NEED_MACHINE };

enum thought { THOUGHT_NEWER_THAN_DRIVER, THOUGHT_TOO_NEW_FOR_GPU, THOUGHT_TOO_OLD_FOR_GPU };

/* The rest counts only when nothing is needed. */
struct choice {
    enum need need;
    struct candidate *pick;           /* NULL: there is no usable file */
    struct candidate *nvrtc;          /* the pick, or the one that it follows, or NULL */
    const struct library *lacking;    /* a required library that there is none of, or NULL */
    const struct candidate *gave_way; /* the first pick, if second thoughts changed it */
    enum thought thought;             /* why they did */
};

struct reason {
    enum {
        REASON_NONE,
        REASON_TEXT, /* one that a lower floor or a failure has worded */
        REASON_RANGE,
        REASON_ARCH,
        REASON_NO_HEADERS,
        REASON_NO_COMPANION,
        REASON_DOES_NOT_FIT
    } kind;
    const char *text; /* or the companion's title */
};

DRTC_INTERNAL struct choice drtc_choose(const struct question *question);

/* Gives each of the candidates its reason, at the same index. */
DRTC_INTERNAL void drtc_judge(const struct question *question, const struct choice *choice, struct list candidates,
                              struct reason *reasons);

struct target {
    int arch; /* 0: nothing that this NVRTC makes would load */
    bool is_ptx;
};

/* A driver of 0 is none, which is taken to load anything. */
DRTC_INTERNAL struct target drtc_choose_target(const struct facts *nvrtc, int gpu, int driver);

#endif
