/* dynrtc: loads NVRTC, nvJitLink, nvFatbin and the CUDA driver at first use.
 *
 * A program that only calls NVIDIA's functions does not need this header. The thin edition has its first part, where
 * `toolkit` must be NULL. Every function is thread-safe. Strings are UTF-8, and never change.
 *
 * Copyright (c) 2026 The dynrtc authors
 * SPDX-License-Identifier: MIT
 */
#ifndef DYNRTC_H
#define DYNRTC_H

#include <stddef.h>

#define DYNRTC_VERSION_MAJOR 0
#define DYNRTC_VERSION_MINOR 5
#define DYNRTC_VERSION_PATCH 0

/* A CUDA release, encoded as CUDA_VERSION is. */
#define DYNRTC_CUDA(major, minor) ((major)*1000 + (minor)*10)

/* Whether the library can be loaded and has this function. It expands macros: DYNRTC_HAS(cuMemAlloc) asks for
 * cuMemAlloc_v2. The address of a wrapper is never NULL, so this replaces `if (cuFoo)`. Each use asks the loader, so
 * keep the answer if you need it often. */
#define DYNRTC_HAS(function) (!!dynrtc_symbol(NULL, DYNRTC_QUOTE_(function)))
#define DYNRTC_QUOTE_(name) #name

/* Set only while dynrtc itself is compiled. */
#ifndef DYNRTC_API
#define DYNRTC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dynrtc_toolkit dynrtc_toolkit;

/* Cast it to the function's own type before a call. */
typedef void (*dynrtc_function)(void);

typedef enum dynrtc_library {
    DYNRTC_NVRTC = 1,
    DYNRTC_NVJITLINK = 2,
    DYNRTC_NVFATBIN = 4,
    DYNRTC_DRIVER = 8
} dynrtc_library;

/* What dynrtc's own functions return. A drop-in function returns only FUNCTION_NOT_FOUND of these, if the loaded
 * release lacks it. Otherwise it keeps to NVIDIA's enums:
 *
 *                         no usable library            the load ran out of memory or file descriptors
 *   the driver            CUDA_ERROR_NO_DEVICE         CUDA_ERROR_OUT_OF_MEMORY
 *   NVRTC                 NVRTC_ERROR_INTERNAL_ERROR   NVRTC_ERROR_OUT_OF_MEMORY
 *   nvJitLink, nvFatbin   its _ERROR_INTERNAL          the same
 *
 * The error string then names the missing library. To ask whether one is there, call dynrtc_load. */
typedef enum dynrtc_status {
    DYNRTC_SUCCESS = 0,
    DYNRTC_ERROR_LIBRARY_NOT_FOUND = 1001,
    DYNRTC_ERROR_FUNCTION_NOT_FOUND = 1002,
    DYNRTC_ERROR_INVALID_ARGUMENT = 1003,
    DYNRTC_ERROR_ALREADY_LOADED = 1004,
    DYNRTC_ERROR_OUT_OF_MEMORY = 1005,
    DYNRTC_ERROR_VENDOR = 1006 /* of the one-call helpers: NVIDIA's library refused the work */
} dynrtc_status;

/* From now on, a drop-in function that the loaded release lacks returns CUDA_ERROR_NOT_SUPPORTED, or its library's
 * internal error, and not DYNRTC_ERROR_FUNCTION_NOT_FOUND. It affects only the calling program or library. */
void dynrtc_use_vendor_statuses(void);

/* A program that links the stand-ins adds NVIDIA's libraries to the global symbol scope, as direct linking does. To
 * keep them local, as all other modules do, call this before the first use. It does nothing on Windows. */
void dynrtc_use_local_scope(void);

/* ---- These load the library that they ask about. ---- */

/* Loads one library. dynrtc remembers DYNRTC_ERROR_LIBRARY_NOT_FOUND. After DYNRTC_ERROR_OUT_OF_MEMORY, which also
 * stands for a lack of file descriptors, the next call tries again. */
DYNRTC_API dynrtc_status dynrtc_load(dynrtc_toolkit *toolkit, dynrtc_library library);

/* The release, as DYNRTC_CUDA gives it; 0 if the library is not there. */
DYNRTC_API int dynrtc_library_version(dynrtc_toolkit *toolkit, dynrtc_library library);

/* The full path of the loaded file; NULL if the library is not there. */
DYNRTC_API const char *dynrtc_library_path(dynrtc_toolkit *toolkit, dynrtc_library library);

/* Why the library is not there, for a person; NULL if it is loaded. The first line gives the cause, and suits a dialog.
 * The rest says where dynrtc looked, and what to do. It holds file names, so never use it as a format string. */
DYNRTC_API const char *dynrtc_library_error(dynrtc_toolkit *toolkit, dynrtc_library library);

/* A function of any of the libraries by the name that it is exported under, such as cuMemAlloc_v2, even one that is
 * newer than dynrtc; NULL if missing. */
DYNRTC_API dynrtc_function dynrtc_symbol(dynrtc_toolkit *toolkit, const char *name);

/* ---- These load nothing. ---- */

/* A static string, never NULL, that begins with the name of the status. */
DYNRTC_API const char *dynrtc_status_string(dynrtc_status status);

/* A static string for a status that one of the library's functions returned. It is what the drop-in
 * nvrtcGetErrorString and nvFatbinGetErrorString give, and serves nvJitLink, which has no such function. Like
 * NVIDIA's own, it is NULL for the success of a loaded nvFatbin. */
DYNRTC_API const char *dynrtc_vendor_status_string(dynrtc_library library, int status);

/* dynrtc's own release, such as "0.5.0". The string is static. */
DYNRTC_API const char *dynrtc_version(void);

/* ======== Only the full library has the rest. ======== */

/* A dynrtc_toolkit is a handle for one choice of NVRTC, nvJitLink and nvFatbin; it is not NVIDIA's CUDA Toolkit. NULL
 * is the default handle, which the drop-in functions use, and which is never closed. dynrtc_close must not race with
 * other use of its handle. Strings, lists and tables live until then, except the driver's: a process has one driver, so
 * for DYNRTC_DRIVER the handle is ignored. DYNRTC_DRIVER is not allowed in `require`. */

/* A bit of `require`: only an NVRTC for which the CUDA and CCCL headers can be had. */
#define DYNRTC_REQUIRE_HEADERS 0x100U

/* A bit of `require`: only an NVRTC that is no newer than the driver and can target every GPU, with an nvJitLink and
 * nvFatbin of no newer major than the driver. To learn the GPUs, dynrtc calls cuInit. With no driver it rules nothing
 * out. DYNRTC_CUDA_VERSION=compatible sets it for the default handle. */
#define DYNRTC_REQUIRE_COMPATIBLE 0x200U

/* As `cache`: the folder dynrtc in the user's own cache folder, which is XDG_CACHE_HOME, ~/.cache or LOCALAPPDATA. A
 * setuid program has none. */
#define DYNRTC_USER_CACHE "<user cache>"

/* Start from DYNRTC_OPTIONS_INIT. In another language, fill the struct with zeroes, and set its size.
 * The range and arch select NVRTC; the other two libraries follow it. */
typedef struct dynrtc_options {
    size_t size;              /* sizeof(dynrtc_options), so that the struct can grow */
    const char *path;         /* search only here; a list, separated as PATH is. NULL or empty: the usual places */
    int min_version;          /* inclusive; 0: no bound */
    int max_version;          /* inclusive; 0: no bound. Any 12.x: DYNRTC_CUDA(12, 99) */
    int arch;                 /* 70: only an NVRTC that can target sm_70; 0: any */
    unsigned require;         /* dynrtc_library bits that must be there, and DYNRTC_REQUIRE_ bits */
    int preferred_version;    /* the release that the program was built with, of which the major counts; 0: none */
    int reserved;             /* must be 0 */
    const char *header_cache; /* a folder where NVRTC 13.3+ may unpack its bundled headers; NULL: as `cache` */
    const char *cache;        /* a folder for the results of compile.h's helpers; NULL: nothing is written */
} dynrtc_options;

/* clang-format off */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define DYNRTC_OPTIONS_INIT {sizeof(dynrtc_options), nullptr, 0, 0, 0, 0, 0, 0, nullptr, nullptr}
#else
#define DYNRTC_OPTIONS_INIT {sizeof(dynrtc_options), NULL, 0, 0, 0, 0, 0, 0, NULL, NULL}
#endif
/* clang-format on */

/* Replaces all options of the default handle with a copy of these (NULL: the defaults), and forgets failed loads.
 * Returns DYNRTC_ERROR_ALREADY_LOADED once NVRTC, nvJitLink or nvFatbin is loaded, or the cache has answered for one.
 * Returns DYNRTC_ERROR_INVALID_ARGUMENT for a release that DYNRTC_CUDA did not make, a minimum above the maximum, a
 * negative arch, an unknown require bit, or a size of 0 or with unknown members set. It always forgets a missing
 * driver. */
DYNRTC_API dynrtc_status dynrtc_configure(const dynrtc_options *options);

/* Makes a new handle, with options as for dynrtc_configure. It does no I/O, and the handle ignores
 * DYNRTC_PATH and DYNRTC_CUDA_VERSION. On failure *toolkit is one whose loads all fail, so that an ignored error
 * cannot select the default handle. */
DYNRTC_API dynrtc_status dynrtc_open(const dynrtc_options *options, dynrtc_toolkit **toolkit);

/* Frees a handle. Its libraries stay loaded, so NVIDIA's own objects and function pointers stay valid. Does nothing
 * with NULL or with the handle of a failed dynrtc_open. */
DYNRTC_API void dynrtc_close(dynrtc_toolkit *toolkit);

/* Loads NVRTC, and lists the folders of the CUDA and CCCL headers, for -I options: those of exactly NVRTC's release,
 * wherever they are; else its bundled ones, unpacked below header_cache or cache; else those of the nearest release of
 * its major. NULL ends the list. It is empty if there is no NVRTC, if there are no headers, or for this one call if
 * memory ran out. */
DYNRTC_API const char *const *dynrtc_include_dirs(dynrtc_toolkit *toolkit);

/* ---- These do not load NVRTC, nvJitLink or nvFatbin. ---- */

typedef struct dynrtc_candidate {
    dynrtc_library library;
    int version; /* 0 if the file does not tell; an nvFatbin that is not loaded tells only its major */
    int chosen;  /* nonzero for the file that is loaded, or that a load would try first */
    const char *path;
    const char *place;    /* "CONDA_PREFIX", "system", ... */
    const char *rejected; /* the reason; NULL: usable */
} dynrtc_candidate;

/* Searches every place, and calls visit for each file found, in search order. The candidate and its strings live
 * until visit returns. Returns DYNRTC_ERROR_INVALID_ARGUMENT if a setting cannot be understood or a limit is passed;
 * DYNRTC_DEBUG=1 shows which. */
DYNRTC_API dynrtc_status dynrtc_each_candidate(dynrtc_toolkit *toolkit,
                                               void (*visit)(const dynrtc_candidate *candidate, void *user),
                                               void *user);

/* The name of a function of the library, in the order of its table; NULL past the last. The string is static. */
DYNRTC_API const char *dynrtc_function_name(dynrtc_library library, size_t index);

/* The newest CUDA release that the driver supports; 0 if there is no driver. Loads the driver, without cuInit.
 * Unlike other functions, it looks again for a driver that was missing before. */
DYNRTC_API int dynrtc_driver_version(void);

#ifdef __cplusplus
}
#endif

#endif
