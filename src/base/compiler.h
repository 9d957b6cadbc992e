/* Everything that standard C cannot say. Every source includes this before any other header. */
#ifndef DRTC_COMPILER_H
#define DRTC_COMPILER_H

#ifdef __cplusplus
#error "dynrtc's sources are C. Compile them with a C compiler; its headers serve C++ too."
#endif

#if !defined(_WIN32) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Symbols are hidden in the source, not by a flag, so that it holds in any build system. */
#if defined(__GNUC__) && !defined(_WIN32)
#define HIDDEN __attribute__((visibility("hidden")))
#define EXPORTED __attribute__((visibility("default")))
#elif defined(_WIN32)
#define HIDDEN
#define EXPORTED __declspec(dllexport)
#else
#define HIDDEN
#define EXPORTED
#endif

#if defined(DRTC_BUILDING_SHARED)
#define DYNRTC_API EXPORTED
#elif !defined(DRTC_USING_SHARED)
#define DYNRTC_API HIDDEN
#endif

/* A function that dynrtc's files share. */
#ifdef DRTC_SINGLE_FILE
#define INTERNAL static
#else
#define INTERNAL HIDDEN
#endif

/* For a volatile pointer that one thread sets while others read it. MSVC gives volatile this meaning under
 * /volatile:ms, its default except on Arm. */
#ifdef __GNUC__
#define ACQUIRE(pointer) __atomic_load_n(&(pointer), __ATOMIC_ACQUIRE)
#define RELEASE(pointer, value) __atomic_store_n(&(pointer), (value), __ATOMIC_RELEASE)
#else
#define ACQUIRE(pointer) (pointer)
#define RELEASE(pointer, value) ((pointer) = (value))
#endif

#ifdef __GNUC__
#define UNWATCHED __attribute__((no_sanitize_thread, noinline))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define UNWATCHED
#define PRINTF_LIKE(position)
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
