/* What the files of search/ share. Each file calls only those that are listed before it. */
#ifndef DRTC_SEARCH_INTERNAL_H
#define DRTC_SEARCH_INTERNAL_H

#include "../../base/parse.h"
#include "../../platform/path.h"
#include "layouts.h"
#include "search.h"

/* ---- settings.c, candidate.c, process.c ---- */

/* The entries of a list, separated as PATH is. Past the limit: none, and an error that has the name. */
DRTC_INTERNAL struct list drtc_entries(struct search *search, const char *list, const char *name);

/* A new candidate, not yet inspected. NULL only when the search has ended. */
DRTC_INTERNAL struct candidate *drtc_candidate(struct search *search, const char *path, const struct library *library);

/* Whether a folder that the user did not configure must be skipped, as world-writable. */
DRTC_INTERNAL bool drtc_is_untrusted(struct search *search, const char *folder);

DRTC_INTERNAL const struct system *drtc_system(struct search *search);

/* ---- folders.c. What cannot be read is added to the notes, unless they are NULL. ---- */

/* The candidates in a folder, in an order that does not depend on the file system. */
DRTC_INTERNAL struct list drtc_folder(struct search *search, const char *path, struct list *notes);

/* The paths below a folder that a list of layouts.h stands for. They need not exist. */
DRTC_INTERNAL struct list drtc_expand(struct search *search, const char *folder, const char *patterns,
                                      struct list *notes);

/* Whether any of those exists. An empty pattern is the folder itself. */
DRTC_INTERNAL bool drtc_holds_any(struct search *search, const char *folder, const char *patterns);

/* ---- place.c. Each add_function adds the candidates of one kind of folder to a place. ---- */

typedef void add_function(struct search *search, struct place *place, const char *folder);
DRTC_INTERNAL add_function drtc_add_files, drtc_add_library_folder, drtc_add_prefix, drtc_add_site_packages,
    drtc_add_any_folder;
DRTC_INTERNAL void drtc_add_below(struct search *search, struct place *place, const char *folder, const char *patterns,
                                  add_function *add);
DRTC_INTERNAL void drtc_add_candidate(struct search *search, struct place *place, struct candidate *candidate);
DRTC_INTERNAL void drtc_add_note(struct search *search, struct place *place, const char *note);

DRTC_INTERNAL struct place *drtc_add_place(struct search *search, const char *name, const char *where,
                                           void (*fill)(struct search *, struct place *));

DRTC_INTERNAL void drtc_add_implicit_place(struct search *search, const char *name, const char *where,
                                           void (*fill)(struct search *, struct place *));
DRTC_INTERNAL void drtc_fill_from_site_packages(struct search *search, struct place *place);

/* ---- loader.c. Each takes a bare name. ---- */

/* What the loader would find for the module, in its order. */
DRTC_INTERNAL struct list drtc_find_as_module(struct search *search, const char *name);

/* The same without the current directory, followed by what is in the folders that it uses for others, or on other
 * distributions. */
DRTC_INTERNAL struct list drtc_find_anywhere(struct search *search, const char *name);

/* The first that it would find for one of NVIDIA's libraries that calls dlopen itself; or NULL. */
DRTC_INTERNAL struct candidate *drtc_find_as_library(struct search *search, const char *name,
                                                     const struct candidate *library);

/* The first sound file that the loader would find for a library's soname, or NULL. It sets must_not_ask. */
DRTC_INTERNAL struct candidate *drtc_predict(struct search *search, const struct library *library);

/* ---- builtins.c, install.c, examine.c; then ask_loader.c ---- */

DRTC_INTERNAL void drtc_find_builtins(struct search *search, struct candidate *nvrtc);

/* The candidates in the install that holds a library file, and in the one that holds a folder of libraries. */
DRTC_INTERNAL struct list drtc_install_of_file(struct search *search, const char *path);
DRTC_INTERNAL struct list drtc_install_of_folder(struct search *search, const char *folder);

/* The next layout, after one or NULL, that a library folder belongs to, and the root of its install; or NULL. */
DRTC_INTERNAL const struct layout *drtc_layout_of(struct arena *arena, const char *folder, const struct layout *after,
                                                  const char **root);

/* Inspects the file, and for an NVRTC also finds its builtins and its targets. */
DRTC_INTERNAL void drtc_examine(struct search *search, struct candidate *candidate);

/* ---- system.c, python.c, bundle.c, entries.c; then plan.c, read_place.c and headers.c ---- */

DRTC_INTERNAL void drtc_fill_from_system(struct search *search, struct place *place);

/* The nearest folder at or above this one that is named as Python's are; or NULL. */
DRTC_INTERNAL const char *drtc_site_packages_above(struct arena *arena, const char *folder);

/* The file of the libpython that is loaded, or NULL. */
DRTC_INTERNAL const char *drtc_python_library(struct search *search);

/* Each adds the places of one name. The last is for the entries of the request's path. */
DRTC_INTERNAL void drtc_plan_python(struct search *search);
DRTC_INTERNAL void drtc_plan_pip(struct search *search);
DRTC_INTERNAL void drtc_plan_bundle(struct search *search);
DRTC_INTERNAL void drtc_plan_entries(struct search *search);

/* Lists the places for the request, without reading any. With a preferred major, the first has the loader's files. */
DRTC_INTERNAL void drtc_plan_places(struct search *search);

#endif
