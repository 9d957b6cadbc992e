/* Everything that standard C cannot say. It comes before any other header. */
#ifndef DRTC_COMPILER_H
#define DRTC_COMPILER_H

#include "../generated/thin/compilers.h"

#include "../generated/thin/checks.h"

#if !defined(__cplusplus) && defined(_MSC_VER) && (!defined(__STDC_VERSION__) || __STDC_VERSION__ < 201112L)
#error "The full library is C11. Compile it with /std:c11, which needs Visual Studio 2019 16.8 or newer."
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* DRTC_CALLS_VENDOR for each function between them. */
#ifdef __clang__
#define DRTC_BEGIN_VENDOR_CALLS _Pragma("clang attribute push(DRTC_CALLS_VENDOR, apply_to = function)")
#define DRTC_END_VENDOR_CALLS _Pragma("clang attribute pop")
#else
#define DRTC_BEGIN_VENDOR_CALLS
#define DRTC_END_VENDOR_CALLS
#endif

#if defined(DRTC_BUILDING_SHARED) && defined(_WIN32)
#define DYNRTC_API __declspec(dllexport)
#elif defined(DRTC_BUILDING_SHARED)
#define DYNRTC_API __attribute__((visibility("default")))
#elif defined(DRTC_WEAK_API) && defined(__ELF__) /* see cmake/StandIns.cmake */
#define DYNRTC_API DRTC_HIDDEN __attribute__((weak))
#elif defined(DRTC_SINGLE_FILE) || !defined(DRTC_API_ELSEWHERE)
#define DYNRTC_API DRTC_HIDDEN
#endif

/* A function that dynrtc's files share. */
#ifdef DRTC_SINGLE_FILE
#define DRTC_INTERNAL static
#else
#define DRTC_INTERNAL DRTC_HIDDEN
#endif

#endif
