/* What the test programs share: checks, named cases, threads and plugins, on POSIX and on Windows. */
#ifndef SUPPORT_H
#define SUPPORT_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))

_Noreturn static inline void check_failed(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    fflush(NULL);
    _Exit(EXIT_FAILURE);
}

static inline bool same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* For lines of `key value...`, with the values percent-encoded. */
static inline void put_value(const char *text)
{
    putchar(' ');
    for (const unsigned char *c = (const unsigned char *)(text ? text : ""); *c; c++)
        printf(*c <= ' ' || *c == '%' || *c > '~' ? "%%%02X" : "%c", *c);
}

static inline void put(const char *subject, const char *key, const char *text)
{
    printf("%s%s", subject, key);
    put_value(text);
    putchar('\n');
}

struct test_case {
    const char *name;
    void (*run)(char **arguments);
};

/* clang-format off */
#define CASE(name) {#name, name}
/* clang-format on */

/* A main that runs the case that its first argument names. */
#define MAIN(...)                                                                      \
    int main(int count, char **arguments)                                              \
    {                                                                                  \
        static const struct test_case cases[] = {__VA_ARGS__};                         \
        size_t i = 0;                                                                  \
        while (count > 1 && i < COUNT_OF(cases) && !same(cases[i].name, arguments[1])) \
            i++;                                                                       \
        CHECK(count > 1 && i < COUNT_OF(cases));                                       \
        cases[i].run(arguments + 2);                                                   \
        return 0;                                                                      \
    }

typedef void (*any_function)(void);

#ifdef _WIN32
#include <windows.h>

#define TEST_EXPORT __declspec(dllexport)

static inline wchar_t *widen(const char *text)
{
    static wchar_t buffers[2][32768];
    static int turn;
    turn = !turn;
    CHECK(MultiByteToWideChar(CP_UTF8, 0, text, -1, buffers[turn], (int)COUNT_OF(buffers[turn])));
    return buffers[turn];
}

#define open_plugin(path) (void *)LoadLibraryExW(widen(path), NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
#define plugin_function(plugin, name) (any_function) GetProcAddress(plugin, name)
#define set_variable(name, value) SetEnvironmentVariableW(widen(name), widen(value))
#define change_folder(path) SetCurrentDirectoryW(widen(path))
#define pause_ms Sleep

typedef HANDLE test_thread;
#define THREAD_FUNCTION(name, argument) static DWORD WINAPI name(void *argument)
#define start_thread(thread, function, argument) CHECK((*(thread) = CreateThread(NULL, 0, function, argument, 0, NULL)))
#define join_thread(thread) WaitForSingleObject(thread, INFINITE)

/* A main that gets its arguments as UTF-8. */
#define UTF8_MAIN(function)                                                                                            \
    int wmain(int count, wchar_t **wide)                                                                               \
    {                                                                                                                  \
        static char texts[256][8192], *arguments[257];                                                                 \
        for (int i = 0; i < count && i < 256; i++)                                                                     \
            CHECK(WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i] = texts[i], sizeof texts[i], NULL, NULL)); \
        return function(arguments + 1);                                                                                \
    }

#else
#include <dlfcn.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

#define TEST_EXPORT __attribute__((visibility("default")))

#define open_plugin(path) dlopen(path, RTLD_NOW | RTLD_LOCAL)
#define plugin_function(plugin, name) (any_function)(uintptr_t) dlsym(plugin, name)
#define set_variable(name, value) (setenv(name, value, 1) == 0)
#define change_folder(path) (chdir(path) == 0)
#define pause_ms(ms) usleep((ms)*1000)

static inline double now_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

typedef pthread_t test_thread;
#define THREAD_FUNCTION(name, argument) static void *name(void *argument)
#define start_thread(thread, function, argument) CHECK(pthread_create(thread, NULL, function, argument) == 0)
#define join_thread(thread) pthread_join(thread, NULL)

#define UTF8_MAIN(function)                       \
    int main(int count, char **arguments)         \
    {                                             \
        return function(arguments + (count > 0)); \
    }

#endif

/* Enough to tell outputs apart. */
static inline unsigned long long hash_bytes(const void *data, size_t size)
{
    unsigned long long hash = size;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3ULL;
    return hash;
}

#endif
