/* Reads a virtual environment's pyvenv.cfg, as Python's site module does. */
#ifndef DRTC_PYVENV_H
#define DRTC_PYVENV_H

#include "image.h"

struct pyvenv {
    const char *home; /* the folder of the base interpreter, or NULL */
    int minor;        /* of Python 3; -1 if it does not say */
    bool has_system_sites;
};

/* Returns a reason. */
DRTC_INTERNAL const char *drtc_read_pyvenv(struct io *io, const char *path, struct pyvenv *venv);

#endif
