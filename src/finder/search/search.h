/* One search: from places to candidates. It lives for one load, on one thread, and lists each folder at most once. */
#ifndef DRTC_SEARCH_H
#define DRTC_SEARCH_H

#include "../inspect/inspect.h"

#define DRTC_MAX_LIST_ENTRIES 4096U
#define DRTC_MAX_CANDIDATES 4096U
#define DRTC_MAX_TRACKED_FILES 64U

/* One file may work from one folder and fail from another, so both count. */
struct identity {
    struct file_id file, folder;
};

/* How a file was found. */
struct origin {
    const char *place;    /* the name of the first place that holds it, or NULL */
    bool precedes_module; /* it was already loaded when the module was */
    bool is_from_loader;  /* the loader gave it, or is predicted to, as it would with direct linking */
    bool is_implicit;     /* as its place is */
};

enum loaded_by { BY_PROGRAM, BY_DYNRTC_WITH_PATH, BY_DYNRTC_WITH_SONAME };

/* Which CUDA and CCCL headers an NVRTC can get. A higher value is better. */
enum header_fit { HEADERS_NOT_SEARCHED, NO_HEADERS, HEADERS_OF_ITS_MAJOR, OWN_HEADERS };

/* A file with one of NVIDIA's names. Only the files of search/ write to it. */
struct candidate {
    const struct library *library; /* by its name */
    const char *path;
    struct identity identity;
    struct file_status status; /* of what the path led to */
    struct origin origin;
    struct facts facts;
    const char *reason;       /* why no toolkit can use it, or NULL */
    bool is_inspected;        /* the facts and the reason are known */
    bool is_examined;         /* and so is what follows below */
    bool is_in_a_place;       /* else it is only part of another file's install */
    bool is_system_default;   /* it lies in the toolkit that /usr/local/cuda names */
    enum loaded_by loaded_by; /* of a file that was loaded when the search began */
    void *handle;             /* if the loader was asked for it, and nothing has taken the handle over */

    /* Of an NVRTC that was examined. */
    struct candidate *builtins;  /* NULL if it needs none, or lacks them */
    const char *builtins_reason; /* why it lacks them */
    struct list install;         /* for drtc_install */
    bool has_install;
    bool has_headers;           /* CUDA's and CCCL's are installed; known only if they are required */
    enum header_fit header_fit; /* for drtc_header_fit */
};

/* What a toolkit keeps of a file after the search: one that it selected, or one that failed when it was loaded. */
struct record {
    const char *path;
    struct identity identity;
    struct origin origin;
    struct facts facts;
    const char *failure;                 /* or NULL */
    const struct record *earlier;        /* in a list of failures */
    struct file_status status, builtins; /* which tell the cache this file from a later one */
};

/* What the program and the environment ask for. */
struct request {
    dynrtc_options options;
    const char *header_folder; /* the full path of header_cache, or else of cache; or NULL */
    struct first_call first_call;
    int preferred_major;                /* from the options or the link; 0 if there is none, or a path */
    const char *path_name, *range_name; /* where the path and the range came from, for messages */
    bool is_default;                    /* it is for the default toolkit */
    bool wants_trace;
};

/* What the driver reports. */
struct machine {
    bool is_known;
    int driver;          /* its release; 0: there is none */
    bool is_initialised; /* cuInit has been called */
    struct targets gpus; /* known only then */
};

struct headers {
    struct list folders;
    int version; /* that their cuda.h tells, or 0 */
    bool has_cuda, has_cccl;
    const char *bundled; /* the folder of header_cache that is among them, or NULL */
};

static inline bool is_complete(const struct headers *headers)
{
    return headers->has_cuda && headers->has_cccl;
}

struct library_folder {
    const char *path;
    bool is_implicit; /* as its place is */
};

struct search;

struct place {
    const char *name;
    const char *where;     /* a path, or words for a person; NULL: a variable that is not set */
    enum folder_kind kind; /* if it is one of the loader's folders */
    bool is_implicit;      /* the user did not configure its folder, so that must not be world-writable */
    void (*fill)(struct search *, struct place *); /* or NULL, if it has no folder */
    void (*plan)(struct search *); /* if set, it stands for the places that this adds when its turn comes */
    struct list candidates;
    struct list notes; /* lines about what could not be read */
};

struct search {
    struct arena arena;
    struct io io;
    const char *error; /* a setting that is not understood, or a limit that was passed. It ends the search. */
    struct thread_state thread;

    /* The input. The toolkit's part is a copy, so the search needs no lock. */
    const struct library *loading; /* or NULL, if the result is only shown */
    struct request request;
    struct candidate *selected[DRTC_PUBLIC_LIBRARIES]; /* by earlier loads; NVRTC also by that of a companion */
    const struct record *failures;
    unsigned generation; /* the toolkit's, when it was copied */
    struct process process;
    struct list already_loaded; /* candidates: NVIDIA's files in the process */
    struct machine machine;
    void (*query_driver)(struct search *); /* fills the machine */

    struct list places;
    size_t places_read;
    bool is_finished;            /* no more places are read */
    struct list candidates;      /* all of them */
    struct list library_folders; /* those that the places have tried, whether or not they exist */
    struct list python_sites;    /* the folders that the place `python` takes for site-packages */

    /* What has been read, so that it is not read again. */
    struct system system;
    bool has_system, has_drivers;
    struct list drivers;
    struct candidate *loaders_files[DRTC_PUBLIC_LIBRARIES];
    bool has_prediction[DRTC_PUBLIC_LIBRARIES], must_not_ask[DRTC_PUBLIC_LIBRARIES];
    struct folder *folders[256]; /* a hash table */
    struct lookup *lookups;
    struct list all_headers;
    bool has_all_headers;
};

/* DYNRTC_SUCCESS while the search can go on. */
static inline dynrtc_status status_of(const struct search *search)
{
    if (search->arena.out_of_memory || search->io.had_shortage)
        return DYNRTC_ERROR_OUT_OF_MEMORY;
    return search->error ? DYNRTC_ERROR_INVALID_ARGUMENT : DYNRTC_SUCCESS;
}

static inline const struct machine *machine_of(struct search *search)
{
    if (!search->machine.is_known)
        search->query_driver(search);
    return &search->machine;
}

/* The release of the driver that the libraries must be compatible with; 0 if that is not required, or there is none. */
static inline int required_driver(struct search *search)
{
    return search->request.options.require & DYNRTC_REQUIRE_COMPATIBLE ? machine_of(search)->driver : 0;
}

static inline bool same_identity(struct identity a, struct identity b)
{
    return a.file.number && same_file(a.file, b.file) && same_file(a.folder, b.folder);
}

static inline bool same_candidate(const struct candidate *a, const struct candidate *b)
{
    return a == b || same_identity(a->identity, b->identity);
}

static inline struct record record_of(const struct candidate *file)
{
    return (struct record){
        file->path, file->identity, file->origin, file->facts,
        NULL,       NULL,           file->status, file->builtins ? file->builtins->status : (struct file_status){0}};
}

/* The first step of any search. */
DRTC_INTERNAL void drtc_read_process(struct search *search);

/* Asks the loader for the library that is to be loaded, where direct linking is the model: for the driver, and with a
 * preferred major. Call it before the rules run, and once they have, close what they did not select. */
DRTC_INTERNAL void drtc_ask_loader(struct search *search);
DRTC_INTERNAL void drtc_close_unselected(struct search *search, const struct candidate *selected);

/* What the loader gave, or else what it is predicted to give; or NULL. */
DRTC_INTERNAL struct candidate *drtc_loaders_file(struct search *search, const struct library *library);

/* The handle of a file that the loader gave, which is then the taker's to close; or NULL. */
DRTC_INTERNAL void *drtc_take_handle(struct candidate *file);

/* The companions in an NVRTC's own install. */
DRTC_INTERNAL struct list drtc_install(struct search *search, struct candidate *nvrtc);

/* Reads the places up to this one, and examines their candidates. NULL past the last, or once the search has ended. */
DRTC_INTERNAL const struct place *drtc_place(struct search *search, size_t index);
DRTC_INTERNAL void drtc_read_all_places(struct search *search);

/* A recorded file as a candidate of this search. It is inspected again only if it is about to be loaded. */
DRTC_INTERNAL struct candidate *drtc_recall(struct search *search, const struct record *record,
                                            const struct library *library);

/* Inspects it, once. Returns a reason. */
DRTC_INTERNAL const char *drtc_inspect_candidate(struct search *search, struct candidate *candidate);

/* Completes the facts by asking the loaded file. Returns a reason. */
DRTC_INTERNAL const char *drtc_query_facts(struct search *search, struct candidate *candidate, void *handle);

/* The candidates for the driver: those that are loaded, then those that the loader would find, in its order. */
DRTC_INTERNAL struct list drtc_find_drivers(struct search *search);

/* The first file of this library that was loaded when the search began, or NULL. */
DRTC_INTERNAL const struct candidate *drtc_already_loaded(const struct search *search, const struct library *library);

/* Sets has_headers of every NVRTC. Another install may supply them, so this reads every place. */
DRTC_INTERNAL void drtc_check_headers(struct search *search);

/* The headers of exactly this NVRTC's release: those of its own install, and where that lacks some, of others. */
DRTC_INTERNAL struct headers drtc_find_headers(struct search *search, const struct candidate *nvrtc);

/* Adds what they lack from the nearest releases of NVRTC's major, and sets their version to that release. */
DRTC_INTERNAL void drtc_add_nearest_headers(struct search *search, const struct candidate *nvrtc,
                                            struct headers *headers);

/* Those that it would unpack count as its own. So do none at all, unless the first call needs headers. */
DRTC_INTERNAL enum header_fit drtc_header_fit(struct search *search, struct candidate *nvrtc);

/* Adds a folder, if it holds any. */
DRTC_INTERNAL void drtc_add_header_folder(struct search *search, struct headers *headers, const char *folder);

/* The files that this copy of dynrtc loaded are tracked, so that no search takes one for the program's own choice.
 * Track a file before loading it, so that no thread sees it loaded but untracked. Returns false past the limit. */
DRTC_INTERNAL bool drtc_track_file(struct search *search, const struct candidate *file, enum loaded_by how);

/* A variable's value without spaces and quotes at its ends; NULL if nothing is left. */
DRTC_INTERNAL const char *drtc_typed_variable(struct arena *arena, const char *name);

/* The full path for one that may be relative, or begin with ~/. */
DRTC_INTERNAL char *drtc_typed_path(struct io *io, const char *path);

#endif
