/* The rules that compare releases. Pure logic: nothing here reads a file. */
#ifndef DRTC_RANK_H
#define DRTC_RANK_H

#include "../search/search.h"

/* Where the facts lack the minor, these give the benefit of the doubt. A bound of 0 is none. */
INTERNAL bool drtc_in_range(const struct facts *facts, int min, int max);
INTERNAL bool drtc_fits(const struct facts *companion, int nvrtc_version);

/* The targets of a release's NVRTC, for files that do not tell them. Not every release is known. */
INTERNAL struct targets drtc_targets_of_release(int version);

/* The newest release on PyPI in the range that can target arch (0: any), or 0. */
INTERNAL int drtc_newest_published(int min, int max, int arch);

/* These take lists of candidates. Among equals the first wins; an empty list gives NULL. */
INTERNAL bool drtc_several_releases(struct list candidates);

/* The newest that is not newer than the driver, else the oldest. With no driver (0), the newest. */
INTERNAL struct candidate *drtc_best_for_driver(struct list candidates, int driver);

/* Of companions that fit: the newest of the lowest major, whose output loads wherever NVRTC's does. */
INTERNAL struct candidate *drtc_closest(struct list candidates);

#endif
