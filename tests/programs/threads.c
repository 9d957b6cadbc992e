/* Cases with threads. -DTHIN leaves out what the thin edition lacks. */
#include "support.h"

#include <dynrtc/compile.h>
#include <nvFatbin.h>
#include <nvJitLink.h>
#include <nvrtc.h>

#include <stdatomic.h>

#define THREADS 64

static struct racer {
    test_thread thread;
    size_t index;
    int versions[3];
    const char *path;
    unsigned long long hash;
} racers[THREADS];
static char **folders;
static size_t racer_count;
static atomic_size_t arrived;
static void (*hook)(void);

/* A library made by the tests calls this from its constructor. */
TEST_EXPORT void test_hook(void)
{
    hook();
}

static void wait_for_all(void)
{
    for (arrived++; arrived < racer_count;)
        pause_ms(0);
}

static dynrtc_status configure_at(const char *path)
{
#ifdef THIN
    (void)path; /* the test puts it on the loader's path */
    return DYNRTC_SUCCESS;
#else
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.path = path;
    return dynrtc_configure(&options);
#endif
}

static int version_by_wrapper(size_t library)
{
    int major = 0, minor = 0;
    if (library == 0)
        CHECK(nvrtcVersion(&major, &minor) == NVRTC_SUCCESS);
    else if (library == 1)
        CHECK(nvJitLinkVersion((unsigned *)&major, (unsigned *)&minor) == NVJITLINK_SUCCESS);
    else
        CHECK(nvFatbinVersion((unsigned *)&major, (unsigned *)&minor) == NVFATBIN_SUCCESS);
    return DYNRTC_CUDA(major, minor);
}

THREAD_FUNCTION(make_first_calls, argument)
{
    struct racer *racer = argument;
    wait_for_all();
    if (folders[1] && racer->index % 4 == 3) {
        const dynrtc_status status = configure_at(folders[racer->index / 4 % 2]);
        CHECK(status == DYNRTC_SUCCESS || status == DYNRTC_ERROR_ALREADY_LOADED);
    }
    for (size_t i = 0; i < 3; i++)
        racer->versions[(racer->index + i) % 3] = version_by_wrapper((racer->index + i) % 3);
    racer->path = dynrtc_library_path(NULL, DYNRTC_NVRTC);
#ifndef THIN
    racer->hash = (uintptr_t)dynrtc_include_dirs(NULL);
#endif
    CHECK(nvrtcGetErrorString(NVRTC_ERROR_COMPILATION));
    return 0;
}

#define RACE(count, function)                                  \
    for (size_t i = 0; i < (racer_count = (count)); i++)       \
        racers[i].index = i;                                   \
    for (size_t i = 0; i < racer_count; i++)                   \
        start_thread(&racers[i].thread, function, &racers[i]); \
    for (size_t i = 0; i < racer_count; i++)                   \
    join_thread(racers[i].thread)

/* Takes an install, or two, between which a quarter of the threads keep configuring. */
static void first_calls(char **arguments)
{
    folders = arguments;
    CHECK(configure_at(folders[0]) == DYNRTC_SUCCESS);
    RACE(THREADS, make_first_calls);
    for (size_t i = 0; i < THREADS; i++) {
        CHECK(racers[i].path == racers[0].path && racers[i].hash == racers[0].hash);
        for (size_t k = 0; k < 3; k++)
            CHECK(racers[i].versions[k] == dynrtc_library_version(NULL, DYNRTC_NVRTC));
    }
    printf("version %d\n", racers[0].versions[0]);
}

#ifndef THIN
static dynrtc_toolkit *toolkits[THREADS];
static size_t toolkit_count;

THREAD_FUNCTION(compile_and_link, argument)
{
    struct racer *racer = argument;
    dynrtc_toolkit *toolkit = toolkits[racer->index % toolkit_count];
    const dynrtc_source source = {.text = "__global__ void k(float *x) { *x = sinf(*x); }"};
    const char *const options[] = {"-arch=sm_80", NULL};
    wait_for_all();
    const dynrtc_result *ptx = dynrtc_compile(toolkit, &source, options, DYNRTC_PTX);
    const dynrtc_result *cubin = dynrtc_link(toolkit, &ptx->code, 1, options, DYNRTC_CUBIN);
    racer->versions[0] = dynrtc_library_version(toolkit, DYNRTC_NVRTC);
    CHECK(ptx->status == DYNRTC_SUCCESS && (cubin->status == DYNRTC_SUCCESS || racer->versions[0] < 12000));
    racer->hash = hash_bytes(ptx->code.data, ptx->code.size) + hash_bytes(cubin->code.data, cubin->code.size);
    dynrtc_result_free(cubin);
    dynrtc_result_free(ptx);
    return 0;
}

/* Takes installs, and uses each on three threads. */
static void side_by_side(char **arguments)
{
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    for (; (options.path = arguments[toolkit_count]) != NULL; toolkit_count++)
        CHECK(dynrtc_open(&options, &toolkits[toolkit_count]) == DYNRTC_SUCCESS);
    RACE(3 * toolkit_count, compile_and_link);
    for (size_t i = 0; i < racer_count; i++)
        printf("output %d:%llx\n", racers[i].versions[0], racers[i].hash);
    while (toolkit_count)
        dynrtc_close(toolkits[--toolkit_count]);
}
#endif

THREAD_FUNCTION(first_use_once_told, argument)
{
    struct racer *racer = argument;
    wait_for_all();
    racer->versions[0] = version_by_wrapper(0);
    return 0;
}

/* The loader's lock is held. By the end of the pause, the other thread waits for it inside its first use. */
static void call_wrapper_late(void)
{
    wait_for_all();
    pause_ms(300);
    racers[1].versions[0] = version_by_wrapper(0);
}

/* Takes a plugin. */
static void constructor_calls_wrapper(char **arguments)
{
    hook = call_wrapper_late;
    racer_count = 2;
    start_thread(&racers[0].thread, first_use_once_told, &racers[0]);
    while (!arrived) /* Windows starts no thread while the loader is locked */
        pause_ms(1);
    CHECK(open_plugin(arguments[0]));
    join_thread(racers[0].thread);
    CHECK(racers[0].versions[0] && racers[0].versions[0] == racers[1].versions[0]);
}

#ifdef THIN
MAIN(CASE(first_calls), CASE(constructor_calls_wrapper))
#else
static void configure_second(void)
{
    CHECK(configure_at(folders[1]) == DYNRTC_SUCCESS);
}

/* Takes an install whose NVRTC calls the hook, and another. */
static void configure_during_load(char **arguments)
{
    folders = arguments;
    hook = configure_second;
    CHECK(configure_at(folders[0]) == DYNRTC_SUCCESS);
    printf("version %d\n", version_by_wrapper(0));
}

MAIN(CASE(first_calls), CASE(side_by_side), CASE(constructor_calls_wrapper), CASE(configure_during_load))
#endif
