/* Everything that standard C cannot say. It comes before any other header. */
#ifndef DRTC_COMPILER_H
#define DRTC_COMPILER_H

#ifdef __cplusplus
#error "dynrtc's sources are C. Compile them with a C compiler; its headers serve C++ too."
#elif defined(_MSC_VER) && (!defined(__STDC_VERSION__) || __STDC_VERSION__ < 201112L)
#error "dynrtc's sources are C11. Compile them with /std:c11, which needs Visual Studio 2019 16.8 or newer."
#elif !defined(__STDC_VERSION__) || __STDC_VERSION__ < 199901L
#error "dynrtc's sources are C11. Compile them with -std=c11."
#elif defined(_ISO_VOLATILE) && !defined(__clang__)
#error "dynrtc's sources need volatile to order memory. Compile them with /volatile:ms."
#elif defined(_FEATURES_H) && !defined(_GNU_SOURCE)
#error "dynrtc's sources need _GNU_SOURCE before any system header. Compile this file on its own, not in a unity build."
#endif

#if !defined(_WIN32) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Symbols are hidden in the source, not by a flag, so that it holds in any build system. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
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

/* For a volatile variable that one thread sets while others read it. To MSVC, volatile alone means that. */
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

/* MinGW has no hidden symbols, and exports everything from a DLL that names no exports. */
#if defined(_WIN32) && defined(__GNUC__)
#define DRTC_NOT_EXPORTED(name) __asm__(".section .drectve\n.ascii \" -exclude-symbols:" #name "\"\n.text");
#else
#define DRTC_NOT_EXPORTED(name)
#endif

#define DRTC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#include "edition.h"

#endif
