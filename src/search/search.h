/* One search: from places to candidates. It lives for one load, on one thread, and lists each folder at most once. */
#ifndef DRTC_SEARCH_H
#define DRTC_SEARCH_H

#include "../inspect/inspect.h"

#define DRTC_MAX_LIST_ENTRIES 4096U
#define DRTC_MAX_CANDIDATES 4096U
#define DRTC_MAX_CLAIMS 64U

/* A file with one of NVIDIA's names. */
struct candidate {
    size_t number; /* counts the candidates of a search from 0 */
    const char *path;
    const char *place;             /* the name of the first that holds it, or NULL */
    const struct library *library; /* by its name */
    struct file_id id, folder;
    bool precedes_caller; /* it is loaded, and was before the caller */
    bool is_loaders_own;  /* the loader would have given it to the caller, had that been linked directly */
    bool is_selected;     /* it lies in the machine's selected toolkit */
    bool is_unnamed;      /* as its place is */
    bool is_inspected;
    const char *reason; /* why nobody can use it, or NULL */
    struct facts facts;

    /* Of an NVRTC that was examined. */
    struct candidate *builtins;  /* NULL if it needs none, or lacks them */
    const char *builtins_reason; /* why it lacks them */
    struct list install;         /* candidates: its companions in its own install */
    bool has_headers;            /* CUDA's and CCCL's are installed; known only if they are required */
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
    bool is_unnamed; /* as its place is */
};

struct search;

struct place {
    const char *name;
    const char *where;     /* a path, or words for a person; NULL: a variable that is not set */
    enum folder_kind kind; /* if it is one of the loader's folders */
    bool is_unnamed;       /* nobody named its folder, so it must be one that strangers cannot write to */
    void (*fill)(struct search *, struct place *); /* or NULL, if it has no folder */
    void (*plan)(struct search *); /* if set, it stands for the places that this adds when its turn comes */
    struct list candidates;
    struct list notes; /* lines about what could not be read */
};

struct search {
    struct arena arena;
    const char *refusal; /* why the search as a whole is void */
    struct process process;
    struct list resident; /* candidates: NVIDIA's files in the process */
    int preferred_major;  /* or 0 */
    struct list places;
    size_t places_read;
    struct list candidates;      /* all, by their number */
    struct list library_folders; /* those that the places have tried, whether or not they exist */
    struct list python_sites;    /* the folders that the place `python` takes for site-packages */

    /* What has been read, so that it is not read again. */
    struct system system;
    bool has_system;
    struct folder *folders[256]; /* a hash table */
    struct lookup *lookups;
    struct list all_headers;
    bool has_all_headers;
};

/* One file may work from one folder and fail from another, so both count. */
static inline bool same_candidate(const struct candidate *a, const struct candidate *b)
{
    return a == b || (a->id.number && same_file(a->id, b->id) && same_file(a->folder, b->folder));
}

/* ---- For the floors above ---- */

/* The first step of any search. */
DRTC_INTERNAL void drtc_read_process(struct search *search);

/* Lists the usual places, of which the first has the loader's own files if a major is preferred; or the entries of a
 * path, which has this name in messages. */
DRTC_INTERNAL void drtc_plan_places(struct search *search, int preferred_major);
DRTC_INTERNAL void drtc_plan_entries(struct search *search, const char *path, const char *name);

/* Finds and examines the candidates of the next place. Returns false past the last, or when the search is void. */
DRTC_INTERNAL bool drtc_read_place(struct search *search);

/* A new candidate, not yet inspected. NULL only when the search is void. */
DRTC_INTERNAL struct candidate *drtc_candidate(struct search *search, const char *path, const struct library *library);

/* Inspects it, once. Returns a reason. */
DRTC_INTERNAL const char *drtc_inspect_candidate(struct search *search, struct candidate *candidate);

/* Call it once. Inspects it, and for an NVRTC also finds its builtins, its targets and its install. */
DRTC_INTERNAL void drtc_examine(struct search *search, struct candidate *candidate);

/* The candidates of the driver's name that the loader would find, in its order. */
DRTC_INTERNAL struct list drtc_find_drivers(struct search *search);

/* The headers of the install that holds this NVRTC, and where it lacks some, those of others of its release. */
DRTC_INTERNAL struct headers drtc_find_headers(struct search *search, const struct candidate *nvrtc);

/* Adds a folder, if it holds any. */
DRTC_INTERNAL void drtc_add_header_folder(struct search *search, struct headers *headers, const char *folder);

/* A claim says that this copy of dynrtc loaded a file, so that no search takes it for the host's own choice. Claim
 * before the load, so that no thread sees the file loaded but unclaimed. Returns false past the limit. */
DRTC_INTERNAL bool drtc_claim(struct file_id id);
DRTC_INTERNAL bool drtc_is_claimed(struct file_id id);

/* A variable's value without spaces and quotes at its ends; NULL if nothing is left. */
DRTC_INTERNAL const char *drtc_typed_variable(struct arena *arena, const char *name);

#endif
