/* How NVIDIA's files are named, and where installs keep them. Data only.
 *
 * A list is separated by |. Paths are written with /, and their parts are patterns of drtc_match: * is anything, and
 * # is a number such as 12 or 12.4.127.
 */
#ifndef DRTC_LAYOUTS_H
#define DRTC_LAYOUTS_H

#include "../platform/machine.h"

#ifdef _WIN32

#define FILE_PREFIX "nv"
#define FILE_NAMES(X)                       \
    X("nvrtc-builtins*.dll", KIND_BUILTINS) \
    X("nvrtc64_*.dll", KIND_NVRTC)          \
    X("nvJitLink_*.dll", KIND_NVJITLINK)    \
    X("nvfatbin_*.dll", KIND_NVFATBIN)      \
    X(DRIVER_NAME, KIND_DRIVER)
#define BUILTINS_NAME "nvrtc-builtins64_%d%s.dll"
#define DRIVER_NAME "nvcuda.dll"
#define DRIVER_IN_SYSTEM_ONLY true
#define NVCC_NAME "nvcc.exe"
#define LOADER_VARIABLE "PATH"

/* From CUDA 13 the DLLs lie one folder deeper, while PATH often names only bin. */
#define LIBRARY_SUBFOLDERS "|x64|x86_64|arm64"
#define PREFIX_FOLDERS "bin|Library/bin"
#define PREFIX_SITE_PACKAGES "Lib/site-packages"
#define WHEEL_LIB "bin"
#define SYSTEM_PREFIXES "NVIDIA GPU Computing Toolkit/CUDA/v#"
#define INSTALLS(X)                                                        \
    X("nvidia/cu#/bin/*", 2, "", "include|include/cccl", true)             \
    X("bin/*64", 2, "", "include|include/cccl|include/targets/*64", false) \
    X("bin", 1, "", "include|include/cccl|include/targets/*64", false)

#else

/* The first match counts. Some bundles put a hash after the stem. */
#define FILE_PREFIX "libnv"
#define FILE_NAMES(X)                       \
    X("libnvrtc-builtins*", KIND_BUILTINS)  \
    X("libnvrtc*.so", KIND_NVRTC)           \
    X("libnvrtc*.so.#", KIND_NVRTC)         \
    X("libnvJitLink*.so", KIND_NVJITLINK)   \
    X("libnvJitLink*.so.#", KIND_NVJITLINK) \
    X("libnvfatbin*.so", KIND_NVFATBIN)     \
    X("libnvfatbin*.so.#", KIND_NVFATBIN)   \
    X(DRIVER_NAME, KIND_DRIVER)
#define BUILTINS_NAME "libnvrtc-builtins.so.%d.%s"
#define UNVERSIONED_BUILTINS_NAME "libnvrtc-builtins.so" /* what NVRTC asks for before 11.1 */
#define DRIVER_NAME "libcuda.so.1"
#define DRIVER_IN_SYSTEM_ONLY false
#define NVCC_NAME "nvcc"
#define LOADER_VARIABLE "LD_LIBRARY_PATH"

#define LIBRARY_SUBFOLDERS ""
/* The last two are the HPC SDK's, below its release folder and below the cuda folder in that. */
#define PREFIX_FOLDERS "lib64|lib|lib/" TRIPLET "|targets/*/lib|cuda/#/lib64|#/lib64"
#define PREFIX_SITE_PACKAGES "lib/py*/*-packages|lib64/py*/*-packages"
#define WHEEL_LIB "lib"
#define SYSTEM_PREFIXES "usr/local/cuda*|opt/cuda|opt/nvidia/hpc_sdk/Linux_*/#"
#define INSTALLS(X)                                          \
    X("nvidia/cu#/lib", 1, "", "include|include/cccl", true) \
    X("lib/" TRIPLET, 2, "", "include|include/cccl", false)  \
    X("lib*", 1, "", "include|include/cccl", false)

#endif

/* Up to CUDA 12 each wheel has a folder of its own. From 13 they share one. */
#define SPLIT_WHEELS "cuda_nvrtc/" WHEEL_LIB "|nvjitlink/" WHEEL_LIB "|nvfatbin/" WHEEL_LIB
#define SPLIT_WHEEL_HEADERS "cuda_runtime/include|cuda_cccl/include|cuda_nvcc/include"
#define WHEEL_FOLDERS "cu#/" WHEEL_LIB "|" SPLIT_WHEELS /* below site-packages/nvidia */

/* X(end, depth, libraries, headers, wheels): a library folder whose path has this end lies `depth` below the root of
 * its install, which has further library folders and header folders, CUDA's own first. Among wheels, minor releases
 * are often mixed. The first match counts. */
#define ALL_INSTALLS(X)                                                           \
    X("nvidia/cuda_nvrtc/" WHEEL_LIB, 2, SPLIT_WHEELS, SPLIT_WHEEL_HEADERS, true) \
    X("nvidia/nv*/" WHEEL_LIB, 2, SPLIT_WHEELS, SPLIT_WHEEL_HEADERS, true)        \
    INSTALLS(X)

/* A folder of headers is worth naming if it holds one of these. */
#define HEADER_MARKS "cuda_fp16.h|cuda/std|crt"

#endif
