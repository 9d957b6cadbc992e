/* Where installs keep NVIDIA's files. Data only.
 *
 * A list is separated by |. Paths are written with /, and their parts are patterns of drtc_match: * is anything, and
 * # is a number such as 12 or 12.4.127.
 */
#ifndef DRTC_LAYOUTS_H
#define DRTC_LAYOUTS_H

#include "../../base/compiler.h"
#include "../../platform/processor.h"

#ifdef _WIN32

#define DRTC_FILE_PREFIX "nv"
#define DRTC_NVCC_NAME "nvcc.exe"
#define DRTC_LOADER_VARIABLE "PATH"
#define DRTC_LOADER_ORDER FOLDER_OWN, FOLDER_DEFAULT, FOLDER_VARIABLE

/* From CUDA 13 the DLLs lie one folder deeper, while PATH often names only bin. */
#define DRTC_LIBRARY_SUBFOLDERS "|x64|x86_64|arm64"
#define DRTC_PREFIX_FOLDERS "bin|Library/bin"
#define DRTC_PREFIX_SITE_PACKAGES "Lib/site-packages"
#define DRTC_WHEEL_LIB "bin"
#define DRTC_SYSTEM_PREFIXES "NVIDIA GPU Computing Toolkit/CUDA/v#"
#define DRTC_DEFAULT_TOOLKITS NULL /* CUDA_PATH names it */

/* In the sites, @ is Python's minor, with a t if it is free-threaded. */
#define DRTC_PYTHON_PROGRAM "python.exe|pythonw.exe|python3*.exe"
#define DRTC_PYTHON_LIBRARY "python3#.dll|python3#t.dll"
#define DRTC_BELOW_PYTHON_PREFIX "Scripts"
#define DRTC_PYTHON_SITES "Lib/site-packages"
#define DRTC_USER_VARIABLE "APPDATA"
#define DRTC_USER_BASE "Python"
#define DRTC_USER_SITES "Python3@/site-packages"
#define DRTC_STORE_USER_SITES /* below LOCALAPPDATA */ \
    "Packages/PythonSoftwareFoundation.Python.3.*/LocalCache/local-packages/Python3@/site-packages"
/* clang-format off */
#define DRTC_SYSTEM_PYTHONS \
    {"LOCALAPPDATA", "Programs/Python/Python3*|Python/pythoncore-3*"}, {"ProgramFiles", "Python3*"}
/* clang-format on */

/* clang-format off */
#define DRTC_SYSTEM_LAYOUTS \
    {"nvidia/cu#/bin/*", 2, "", "include|include/cccl", true}, \
    {"bin/*64", 2, "", "include|include/cccl|include/targets/*64|include/targets/*64/cccl", false}, \
    {"bin", 1, "", "include|include/cccl|include/targets/*64|include/targets/*64/cccl", false}
/* clang-format on */

#else

#define DRTC_FILE_PREFIX "libnv"
#define DRTC_NVCC_NAME "nvcc"
#define DRTC_LOADER_VARIABLE "LD_LIBRARY_PATH"
#define DRTC_LOADER_ORDER FOLDER_OWN, FOLDER_VARIABLE, FOLDER_RUNPATH, FOLDER_DEFAULT

#define DRTC_LIBRARY_SUBFOLDERS ""
/* The last two are the HPC SDK's, below its release folder and below the cuda folder in that. */
#define DRTC_PREFIX_FOLDERS "lib64|lib|lib/" DRTC_TRIPLET "|targets/*/lib|cuda/#/lib64|#/lib64"
#define DRTC_PREFIX_SITE_PACKAGES "lib/py*/*-packages|lib64/py*/*-packages"
#define DRTC_WHEEL_LIB "lib"
#define DRTC_SYSTEM_PREFIXES "usr/local/cuda*|opt/cuda|opt/nvidia/hpc_sdk/Linux_*/#"
#define DRTC_DEFAULT_TOOLKITS "usr/local/cuda|opt/cuda"

/* In the sites, @ is Python's minor, with a t if it is free-threaded. Debian and Fedora put what pip installs for
 * /usr's Python below /usr/local. */
#define DRTC_PYTHON_PROGRAM "python|python#|python#t|python#d"
#define DRTC_PYTHON_LIBRARY "libpython3.#*.so*"
#define DRTC_BELOW_PYTHON_PREFIX "bin|lib|lib64|" DRTC_TRIPLET
#define DRTC_PYTHON_SITES                                                                          \
    "local/lib/python3.@/*-packages|local/lib64/python3.@/site-packages|lib/python3.@/*-packages|" \
    "lib64/python3.@/site-packages|lib/python3/dist-packages"
#define DRTC_USER_VARIABLE "HOME"
#define DRTC_USER_BASE ".local"
#define DRTC_USER_SITES "lib/python3.@/site-packages"
/* clang-format off */
#define DRTC_SYSTEM_PYTHONS {NULL, "usr"}
/* clang-format on */

/* clang-format off */
#define DRTC_SYSTEM_LAYOUTS \
    {"nvidia/cu#/lib", 1, "", "include|include/cccl", true}, \
    {"lib/" DRTC_TRIPLET, 2, "", "include|include/cccl", false}, \
    {"lib*", 1, "", "include|include/cccl", false}, \
    {"lib*", 1, "", "include/cuda|include/cuda/cccl", false} /* Fedora */
/* clang-format on */

#endif

/* Up to CUDA 12 each wheel has a folder of its own. From 13 they share one. */
#define DRTC_SPLIT_WHEELS "cuda_nvrtc/" DRTC_WHEEL_LIB "|nvjitlink/" DRTC_WHEEL_LIB "|nvfatbin/" DRTC_WHEEL_LIB
#define DRTC_SPLIT_WHEEL_HEADERS                                                                            \
    "cuda_runtime/include|cuda_cccl/include|cuda_nvcc/include|curand/include|cublas/include|cufft/include|" \
    "cusolver/include|cusparse/include"
#define DRTC_WHEEL_FOLDERS "cu#/" DRTC_WHEEL_LIB "|" DRTC_SPLIT_WHEELS /* below site-packages/nvidia */

/* Where GKE, NixOS and WSL keep the driver, and its name there or elsewhere without the link. Only for messages. */
#define DRTC_UNSEARCHED_DRIVER_FOLDERS \
    "usr/local/nvidia/lib64|run/opengl-driver/lib|usr/lib/wsl/lib|usr/lib/" DRTC_TRIPLET "/tegra"
#define DRTC_VERSIONED_DRIVER "libcuda.so.#"

/* Libraries that a package ships, below site-packages. */
#define DRTC_PACKAGE_LIBRARIES "*.libs|torch/lib"

/* How the parts of an install lie around one of its library folders. */
struct layout {
    const char *end;       /* of the folder's path */
    int depth;             /* of the folder below the install's root */
    const char *libraries; /* its other library folders, below the root */
    const char *headers;   /* its header folders, CUDA's own first */
    bool is_wheels;        /* among wheels, minor releases are often mixed */
};

/* For the libraries the first match counts, and for the headers the first that has any. */
/* clang-format off */
#define DRTC_LAYOUTS \
    {"nvidia/cuda_nvrtc/" DRTC_WHEEL_LIB, 2, DRTC_SPLIT_WHEELS, DRTC_SPLIT_WHEEL_HEADERS, true}, \
    {"nvidia/nv*/" DRTC_WHEEL_LIB, 2, DRTC_SPLIT_WHEELS, DRTC_SPLIT_WHEEL_HEADERS, true}, \
    DRTC_SYSTEM_LAYOUTS
/* clang-format on */

/* A folder of headers is worth naming if it holds one of these. */
#define DRTC_CUDA_HEADER "cuda_fp16.h"
#define DRTC_CCCL_HEADER "cuda/std"
#define DRTC_OTHER_HEADERS "crt|curand_kernel.h|cublas_api.h|cufft.h|cusolver_common.h|cusparse.h"

#endif
