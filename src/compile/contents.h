/* Looks into code: the symbols of PTX and cubins, and the entries of a fatbin. Any bytes are safe to pass. */
#ifndef DRTC_CONTENTS_H
#define DRTC_CONTENTS_H

#include "../base/arena.h"

#include <dynrtc/compile.h>

/* Where the text first occurs in the code, or NULL. */
DRTC_INTERNAL const char *drtc_find_text(dynrtc_code code, const char *text);

/* Whether it is a cubin that was compiled without -rdc=true, or was linked. */
DRTC_INTERNAL bool drtc_is_executable(dynrtc_code code);

struct symbols {
    bool are_known;      /* the code is PTX or a cubin */
    bool has_any;        /* it defines a kernel, or a function or variable that other code can name */
    struct list kernels; /* but for those of an unnamed namespace, whose names change with each compile */
};

/* PTX must end in a NUL. */
DRTC_INTERNAL struct symbols drtc_symbols(struct arena *arena, dynrtc_code code);

/* Each name that stands between the words and a single quote. The log may be NULL. */
DRTC_INTERNAL struct symbols drtc_kernels_in_log(struct arena *arena, const char *log, const char *words);

DRTC_INTERNAL size_t drtc_count_shared_kernels(struct symbols a, struct symbols b);

/* A fatbin holds one module, in several formats and for several GPUs. Each of those is an entry. */
struct fatbin_entry {
    dynrtc_code code; /* its name is NULL, except that of LTO-IR, which is its options */
    int arch;         /* without the suffix that the code's has */
    bool is_compressed;
    uint64_t lz4_size; /* the code's size before it was compressed, if that was by LZ4 */
    const char *name;  /* may be empty */
    dynrtc_code alone; /* a fatbin with only this entry */
};

/* Adds the entries that are PTX, cubins or LTO-IR. Returns why nvJitLink would misread the fatbin, or NULL. */
DRTC_INTERNAL const char *drtc_read_fatbin(struct arena *arena, dynrtc_code fatbin, struct list *entries);

/* The entry's code, decompressed. Its size is 0 if it is damaged, or compressed by Zstandard and not by LZ4. */
DRTC_INTERNAL dynrtc_code drtc_plain_code(struct arena *arena, const struct fatbin_entry *entry);

/* For each member of an archive that has device code, the struct list of its fatbin's entries. */
DRTC_INTERNAL struct list drtc_read_archive(struct arena *arena, dynrtc_code archive);

/* The architecture that terminated PTX names, such as "90a"; or NULL. */
DRTC_INTERNAL const char *drtc_arch_of_ptx(struct arena *arena, const char *ptx);

/* "90a" from "sm_90a" or "compute_90a"; or NULL. */
DRTC_INTERNAL const char *drtc_arch_in(struct arena *arena, const char *text);

#endif
