/* One search: from places to the files that might be loaded. It lives for one load, on one thread, and reads each
 * folder and each file at most once, and only when asked.
 */
#ifndef DRTC_SEARCH_H
#define DRTC_SEARCH_H

#include "../inspect/inspect.h"

#define MAX_LIST_ENTRIES 4096U
#define MAX_CANDIDATES 4096U

struct candidate {
    const char *path;
    const char *place; /* the first that holds it, or NULL */
    enum kind kind;
    struct file_id id;
    const char *unusable; /* the reason why nobody can use it */
    bool inspected;       /* facts and unusable are final */
    struct facts facts;

    /* For the floors above. */
    struct candidate *builtins;
    const char *rejected;
    unsigned judged_in; /* the round in which `rejected` was set, or 0 */
    bool standing;      /* a choice from an earlier search */
    bool shown;
};

struct search;

struct place {
    const char *name;
    const char *where; /* a path, or words for a person; NULL: a variable that is not set */
    void (*fill)(struct search *, struct place *);
    bool visited;
    struct list candidates;
    struct list notes; /* lines about what could not be read */
};

struct search {
    struct arena arena;
    const char *refusal; /* why the search as a whole is void */
    struct process process;
    struct system system;
    bool has_system;
    struct list resident; /* candidates: NVIDIA's files in the process */
    struct list places;
    struct folder *folders[256]; /* a hash table of those read so far */
    struct lookup *lookups;
    size_t candidate_count;
};

/* ---- folders.c ---- */

/* The kind that a file's name suggests. */
INTERNAL enum kind drtc_kind_by_name(const char *path);

/* A new candidate, not yet inspected. NULL only when the search is void. */
INTERNAL struct candidate *drtc_candidate(struct search *search, const char *path, enum kind kind);

/* Inspects it, once. Returns the reason why it is unusable, or NULL. */
INTERNAL const char *drtc_examine(struct search *search, struct candidate *candidate);

/* The candidates in a folder, in an order that does not depend on the file system. What cannot be read is added to
 * the notes, if there are any. */
INTERNAL struct list drtc_folder(struct search *search, const char *path, struct list *notes);

/* Whether two paths name one entry of one folder, which a search may reach in several ways. */
INTERNAL bool drtc_same_entry(struct search *search, const char *a, const char *b);

/* The paths below a folder that a list of layouts.h stands for. They need not exist. */
INTERNAL struct list drtc_expand(struct search *search, const char *folder, const char *patterns, struct list *notes);

/* ---- loader.c ---- */

/* Looks at the process; the first step of any search. */
INTERNAL void drtc_survey(struct search *search);
INTERNAL const struct system *drtc_system(struct search *search);

/* The builtins that NVRTC would work with. If there are none, NULL and a reason; NULL alone if it needs none. */
INTERNAL struct candidate *drtc_find_builtins(struct search *search, const struct candidate *nvrtc,
                                              const char **reason);

/* Loads the driver and asks it; 0 if there is none. */
INTERNAL int drtc_ask_driver(struct search *search);

/* ---- install.c ---- */

/* The candidates in the install that holds a library file, and in the one that holds a folder of libraries. */
INTERNAL struct list drtc_install_of_file(struct search *search, const char *path);
INTERNAL struct list drtc_install_of_folder(struct search *search, const char *folder);

/* The header folders of the install that holds this NVRTC. */
INTERNAL struct list drtc_header_folders(struct search *search, const char *path, int version);

/* ---- places.c ---- */

/* A variable's value without spaces and quotes at its ends; NULL if nothing is left. */
INTERNAL const char *drtc_typed_variable(struct arena *arena, const char *name);

/* Lists the places: the entries of a path that `path_name` names in messages, or else, with NULL, the usual ones. */
INTERNAL void drtc_plan(struct search *search, const char *path, const char *path_name);

/* A place with its candidates; NULL past the last, or when the search is void. */
INTERNAL struct place *drtc_visit(struct search *search, size_t index);

#endif
