/* What the readers of the file formats find in a library. They read its headers and symbol tables, and no more. */
#ifndef DRTC_IMAGE_H
#define DRTC_IMAGE_H

#include "../../platform/platform.h"

/* NVIDIA's tables are under 100 KB. */
#define DRTC_MAX_TABLE_SIZE (4U << 20)

#define DRTC_IMAGE_FOREIGN "not a shared library of this system"
#define DRTC_IMAGE_OTHER_MACHINE "built for another machine"
#define DRTC_IMAGE_TRUNCATED "truncated; install it again"
#define DRTC_IMAGE_DAMAGED "damaged; install it again"

struct image {
    const char *name;        /* the soname, or the name that the DLL was linked under; may be empty */
    struct list exports;     /* names */
    struct list imports;     /* names; ELF only */
    const char *runpath;     /* ELF only; may be empty */
    const char *description; /* the version text of its resources; PE only; may be empty */
    bool has_runpath;        /* else that is an RPATH */
    bool has_dependencies, is_for_other_machine;
    bool known_by_file_name; /* the loader matches a bare name with the file's name, not with `name` */

    /* For dynrtc-doctor, which sets `as_program`: a program is accepted too, and these are read in place of symbols. */
    bool as_program;
    struct list needed;      /* names of the libraries that must be there at the start */
    int marked_major;        /* or 0 */
    const char *interpreter; /* the loader that an ELF program names, or NULL */
    bool names_auditor;      /* a library that the loader runs even when it only lists the needed ones */
};

/* Each fills an image whose strings are empty, and returns the reason why the file is unusable, or NULL. */
#ifdef __linux__
DRTC_INTERNAL const char *drtc_read_elf(struct arena *arena, const struct file *file, struct image *image);
#endif
#if defined(_WIN32) || defined(DRTC_FUZZING_PE)
DRTC_INTERNAL const char *drtc_read_pe(struct arena *arena, const struct file *file, struct image *image);
#endif

/* A part of the file, followed by a NUL; NULL if it is too large or not all there. */
static inline void *read_table(struct arena *arena, const struct file *file, uint64_t offset, uint64_t size)
{
    void *table = size <= DRTC_MAX_TABLE_SIZE ? drtc_alloc(arena, (size_t)size + 1) : NULL;
    return table && drtc_os_read(file, offset, table, (size_t)size) ? table : NULL;
}

#endif
