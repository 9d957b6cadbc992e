/* Everything that standard C cannot say. Every source includes this before any other header. */
#ifndef DRTC_COMPILER_H
#define DRTC_COMPILER_H

#ifdef __cplusplus
#error "dynrtc's sources are C. Compile them with a C compiler; its headers serve C++ too."
#elif defined(_MSC_VER) && (!defined(__STDC_VERSION__) || __STDC_VERSION__ < 201112L)
#error "dynrtc's sources are C11. Compile them with /std:c11, which needs Visual Studio 2019 16.8 or newer."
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
#define DRTC_HIDDEN __attribute__((visibility("hidden")))
#else
#define DRTC_HIDDEN
#endif

/* Weak, so that a program can define one of NVIDIA's functions itself, as it can beside a shared library. For
 * definitions only: a weak declaration would make weak references too. */
#if defined(__GNUC__) && defined(__ELF__)
#define DRTC_DEFINED DRTC_HIDDEN __attribute__((weak))
#else
#define DRTC_DEFINED DRTC_HIDDEN
#endif

#if defined(DRTC_BUILDING_SHARED) && defined(_WIN32)
#define DYNRTC_API __declspec(dllexport)
#elif defined(DRTC_BUILDING_SHARED)
#define DYNRTC_API __attribute__((visibility("default")))
#elif defined(DRTC_WEAK_API) /* see cmake/StandIns.cmake */
#define DYNRTC_API DRTC_DEFINED
#elif defined(DRTC_SINGLE_FILE) || !defined(DRTC_API_ELSEWHERE)
#define DYNRTC_API DRTC_HIDDEN
#endif

/* A function that dynrtc's files share. */
#ifdef DRTC_SINGLE_FILE
#define DRTC_INTERNAL static
#else
#define DRTC_INTERNAL DRTC_HIDDEN
#endif

/* For a volatile variable that one thread sets while others read it. MSVC gives volatile this meaning under
 * /volatile:ms, its default except on Arm. clang-cl does not define __GNUC__. */
#if defined(__GNUC__) || defined(__clang__)
#define DRTC_ATOMIC_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define DRTC_ATOMIC_STORE(variable, value) __atomic_store_n(&(variable), (value), __ATOMIC_RELEASE)
#else
#define DRTC_ATOMIC_LOAD(variable) (variable)
#define DRTC_ATOMIC_STORE(variable, value) ((variable) = (value))
#endif

/* Around code that calls NVIDIA's functions through pointers, which Clang's -fsanitize=cfi cannot know. */
#ifdef __clang__
#define DRTC_BEGIN_VENDOR_CALLS \
    _Pragma("clang attribute push(__attribute__((no_sanitize(\"cfi-icall\"))), apply_to = function)")
#define DRTC_END_VENDOR_CALLS _Pragma("clang attribute pop")
#else
#define DRTC_BEGIN_VENDOR_CALLS
#define DRTC_END_VENDOR_CALLS
#endif

#define DRTC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
