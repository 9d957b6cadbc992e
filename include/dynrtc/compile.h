/* One call from input to output: compile, link or pack.
 *
 * NULL ends each list of strings, and a NULL list is empty. Options are NVIDIA's own, and reach its libraries
 * unchanged. Text is UTF-8. No call keeps a pointer to its arguments, and each leaves the locale as it found it.
 *
 * Copyright (c) 2026 The dynrtc authors
 * SPDX-License-Identifier: MIT
 */
#ifndef DYNRTC_COMPILE_H
#define DYNRTC_COMPILE_H

#include "dynrtc.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum dynrtc_format {
    DYNRTC_PTX = 1,
    DYNRTC_CUBIN,
    DYNRTC_LTOIR,
    DYNRTC_OPTIXIR,
    DYNRTC_TILEIR,
    DYNRTC_FATBIN,
    DYNRTC_ARCHIVE /* only an input to a link, such as the bytes of libcudadevrt.a */
} dynrtc_format;

/* Pass 90 | DYNRTC_GPU_SPECIFIC as `gpu` to get sm_90a. It has no effect where NVRTC has no such target. */
#define DYNRTC_GPU_SPECIFIC 0x10000

/* Callers allocate dynrtc_source and dynrtc_code, so both are frozen: no release adds or changes a member. */
typedef struct dynrtc_source {
    const char *text;
    const char *name;                    /* for messages; may be NULL */
    const char *const *headers;          /* the texts of in-memory headers */
    const char *const *include_names;    /* their names; as many */
    const char *const *name_expressions; /* such as "scale<float>" */
} dynrtc_source;

typedef struct dynrtc_code {
    dynrtc_format format;
    const void *data;
    size_t size;      /* of PTX, with or without its final NUL; in a result, with it */
    const char *name; /* may be NULL. That of LTO-IR ends in its floating-point options, so keep it with the bytes. */
    const char *arch; /* "90", as nvFatbin wants it; filled in from the options, or the PTX; else NULL */
} dynrtc_code;

/* Made by the library, so it can grow. It owns all that it points to, and stays valid after dynrtc_close. */
typedef struct dynrtc_result {
    dynrtc_status status;
    int vendor_status;                /* NVIDIA's, with DYNRTC_ERROR_VENDOR; else 0 */
    dynrtc_code code;                 /* ready to be the next call's input; all zero on failure */
    const char *log;                  /* never NULL; on failure it says why */
    const char *const *lowered_names; /* never NULL; in the order of name_expressions; empty on failure */
    int is_cached;                    /* nonzero if it came from dynrtc_options.cache */
} dynrtc_result;

/* These never return NULL, even out of memory. Free the result with dynrtc_result_free.
 *
 * DYNRTC_ERROR_INVALID_ARGUMENT is for a NULL or mismatched argument, which includes a format that the options did
 * not produce, such as a cubin from -arch=compute_90. */

/* To any format but DYNRTC_FATBIN and DYNRTC_ARCHIVE. */
DYNRTC_API const dynrtc_result *dynrtc_compile(dynrtc_toolkit *toolkit, const dynrtc_source *source,
                                               const char *const *options, dynrtc_format format);

/* dynrtc_compile, with the target of dynrtc_target and the folders of dynrtc_include_dirs added, so that code.data is
 * ready for cuModuleLoadData. Under -dlto it is LTO-IR, and under -rdc=true relocatable code, for dynrtc_link_for.
 * An -arch among the options is DYNRTC_ERROR_INVALID_ARGUMENT, and so is a gpu of 0 that names no single kind of GPU.
 * With no driver for a gpu of 0, or no target, the status is DYNRTC_ERROR_LIBRARY_NOT_FOUND. */
DYNRTC_API const dynrtc_result *dynrtc_compile_for(dynrtc_toolkit *toolkit, const dynrtc_source *source,
                                                   const char *const *options, int gpu);

/* From PTX, cubins, LTO-IR, fatbins and archives, to a cubin, PTX (-lto -ptx) or LTO-IR (-lto, from 13.4). It adds the
 * floating-point options of the LTO-IR, unless they are given. A link that would lose an input, such as a cubin that
 * was compiled without -rdc=true, is DYNRTC_ERROR_INVALID_ARGUMENT. */
DYNRTC_API const dynrtc_result *dynrtc_link(dynrtc_toolkit *toolkit, const dynrtc_code *inputs, size_t count,
                                            const char *const *options, dynrtc_format format);

/* dynrtc_link, with the target added, and -lto if an input needs it, so that code.data is ready for cuModuleLoadData.
 * Make its inputs with dynrtc_compile_for, for the same `gpu`. It fails for the same reasons as that function. */
DYNRTC_API const dynrtc_result *dynrtc_link_for(dynrtc_toolkit *toolkit, const dynrtc_code *inputs, size_t count,
                                                const char *const *options, int gpu);

/* From PTX, cubins, LTO-IR and Tile IR, to a fatbin. They are forms of one module, and all but PTX and Tile IR must
 * have their arch. */
DYNRTC_API const dynrtc_result *dynrtc_pack(dynrtc_toolkit *toolkit, const dynrtc_code *inputs, size_t count,
                                            const char *const *options);

/* Does nothing with NULL. */
DYNRTC_API void dynrtc_result_free(const dynrtc_result *result);

/* What to pass as -arch so that the output loads on a GPU under this machine's driver: "sm_90", for which take the
 * cubin, or "compute_86", for which take the PTX. NULL if nothing that this NVRTC makes would load, if there is none,
 * or if memory ran out.
 * `gpu` is a compute capability, 90; or 0 for the device of the current context. With no context, 0 calls cuInit, and
 * serves if all GPUs are of one kind. With DYNRTC_GPU_SPECIFIC the answer may be "sm_90a". The string lives until
 * dynrtc_close. */
DYNRTC_API const char *dynrtc_target(dynrtc_toolkit *toolkit, int gpu);

/* A text that changes whenever this handle's compiler, builtins, linker or CUDA headers do, for the key of a cache of
 * your own. It settles which libraries the handle uses, but need not load them. NULL if there is no NVRTC, or if memory
 * ran out. The string lives until dynrtc_close. */
DYNRTC_API const char *dynrtc_fingerprint(dynrtc_toolkit *toolkit);

#ifdef __cplusplus
}
#endif

#endif
