/* What the files of search/ share. */
#ifndef DRTC_FOLDERS_H
#define DRTC_FOLDERS_H

#include "../base/parse.h"
#include "../platform/path.h"
#include "layouts.h"
#include "search.h"

/* ---- folders.c. What cannot be read is added to the notes, unless they are NULL. ---- */

/* The candidates in a folder, in an order that does not depend on the file system. */
DRTC_INTERNAL struct list drtc_folder(struct search *search, const char *path, struct list *notes);

/* The paths below a folder that a list of layouts.h stands for. They need not exist. */
DRTC_INTERNAL struct list drtc_expand(struct search *search, const char *folder, const char *patterns,
                                      struct list *notes);

/* Whether any of those exists. An empty pattern is the folder itself. */
DRTC_INTERNAL bool drtc_holds_any(struct search *search, const char *folder, const char *patterns);

/* ---- fill.c. Each adds the candidates of one kind of folder to a place. ---- */

typedef void add_function(struct search *search, struct place *place, const char *folder);
DRTC_INTERNAL add_function drtc_add_files, drtc_add_library_folder, drtc_add_prefix, drtc_add_site_packages,
    drtc_add_any_folder;
DRTC_INTERNAL void drtc_add_below(struct search *search, struct place *place, const char *folder, const char *patterns,
                                  add_function *add);
DRTC_INTERNAL void drtc_add_candidate(struct search *search, struct place *place, struct candidate *candidate);
DRTC_INTERNAL void drtc_add_note(struct search *search, struct place *place, const char *note);

/* ---- place_list.c, places.c, system.c ---- */

DRTC_INTERNAL struct place *drtc_add_place(struct search *search, const char *name, const char *where,
                                           void (*fill)(struct search *, struct place *));

DRTC_INTERNAL void drtc_add_unnamed_place(struct search *search, const char *name, const char *where,
                                          void (*fill)(struct search *, struct place *));
DRTC_INTERNAL void drtc_fill_from_site_packages(struct search *search, struct place *place);

/* The nearest folder at or above this one that is named as Python's are; or NULL. */
DRTC_INTERNAL const char *drtc_site_packages_above(struct arena *arena, const char *folder);

/* The entries of a list, separated as PATH is. Past the limit: none, and a refusal that has the name. */
DRTC_INTERNAL struct list drtc_entries(struct search *search, const char *list, const char *name);

DRTC_INTERNAL const struct system *drtc_system(struct search *search);
DRTC_INTERNAL void drtc_fill_from_system(struct search *search, struct place *place);

/* ---- python.c, bundle.c. Each plan adds the places of one name. ---- */

DRTC_INTERNAL void drtc_plan_python(struct search *search);
DRTC_INTERNAL void drtc_plan_bundle(struct search *search);
DRTC_INTERNAL void drtc_plan_pip(struct search *search);

/* The file of the libpython that is loaded, or NULL. */
DRTC_INTERNAL const char *drtc_python_library(struct search *search);

/* ---- loader.c. Each takes a bare name. ---- */

/* What the loader would find for the caller, in its order. */
DRTC_INTERNAL struct list drtc_look_up(struct search *search, const char *name);

/* The same, followed by what is in the folders that it uses for others, or on other distributions. */
DRTC_INTERNAL struct list drtc_look_widely(struct search *search, const char *name);

/* The first that it would find for one of NVIDIA's libraries that calls dlopen itself; or NULL. */
DRTC_INTERNAL struct candidate *drtc_look_up_for(struct search *search, const char *name,
                                                 const struct candidate *library);

DRTC_INTERNAL void drtc_fill_as_linked(struct search *search, struct place *place);

/* ---- builtins.c, install.c ---- */

DRTC_INTERNAL void drtc_find_builtins(struct search *search, struct candidate *nvrtc);

/* The candidates in the install that holds a library file, and in the one that holds a folder of libraries. */
DRTC_INTERNAL struct list drtc_install_of_file(struct search *search, const char *path);
DRTC_INTERNAL struct list drtc_install_of_folder(struct search *search, const char *folder);

/* The next layout, after one or NULL, that a library folder belongs to, and the root of its install; or NULL. */
DRTC_INTERNAL const struct layout *drtc_layout_of(struct arena *arena, const char *folder, const struct layout *after,
                                                  const char **root);

#endif
