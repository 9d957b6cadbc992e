/* First loads on a system that is short of memory, each in a new process. It prints a line for each:
 * `load STATUS VERSION`, with the status during the shortage and the version that is loaded after it. */
#include "children.h"

#include <dynrtc/dynrtc.h>

#include <errno.h>
#include <sys/resource.h>

static const char *failing;
static long countdown;
static dynrtc_library library = DYNRTC_NVRTC;

static bool fails_now(const char *function)
{
    const bool fails = same(function, failing) && --countdown == 0;
    if (fails)
        errno = ENOMEM;
    return fails;
}

/* Stands in for the C library's function `symbol`, which counts as a call of `name`. */
#define INTERPOSE(name, symbol, result, failure, parameters, arguments)                                           \
    TEST_EXPORT result failing_##symbol parameters __asm__(#symbol);                                              \
    TEST_EXPORT result failing_##symbol parameters                                                                \
    {                                                                                                             \
        return fails_now(#name) ? failure : ((result(*) parameters)plugin_function(RTLD_NEXT, #symbol))arguments; \
    }
#define INTERPOSE_BOTH(name, ...) INTERPOSE(name, name, __VA_ARGS__) INTERPOSE(name, name##64, __VA_ARGS__)

INTERPOSE_BOTH(open, int, -1, (const char *path, int flags, mode_t mode), (path, flags, mode))
INTERPOSE_BOTH(fstat, int, -1, (int descriptor, void *status), (descriptor, status))
INTERPOSE_BOTH(stat, int, -1, (const char *path, void *status), (path, status))
INTERPOSE_BOTH(pread, ssize_t, -1, (int descriptor, void *to, size_t size, off_t at), (descriptor, to, size, at))
INTERPOSE_BOTH(readdir, void *, NULL, (void *listing), (listing))
INTERPOSE(opendir, opendir, void *, NULL, (const char *path), (path))

static void report(dynrtc_status status)
{
    printf("load %d %d\n", status, dynrtc_library_version(NULL, library));
}

/* Returns whether the load made that many calls. */
static int load_with_a_failure(long nth)
{
    countdown = nth;
    const dynrtc_status status = dynrtc_load(NULL, library);
    failing = NULL;
    if (countdown <= 0)
        report(status);
    return countdown <= 0;
}

/* Each call of the function arguments[0] fails in turn, while the library arguments[1] loads. */
static void failing_calls(char **arguments)
{
    failing = arguments[0];
    library = same(arguments[1], "nvrtc") ? DYNRTC_NVRTC : DYNRTC_NVJITLINK;
    for (long nth = 1; in_a_child(load_with_a_failure, nth);)
        nth++;
}

static rlim_t address_space_in_use(void)
{
    char pages[64];
    FILE *file = fopen("/proc/self/statm", "re");
    CHECK(file && fgets(pages, sizeof pages, file));
    fclose(file);
    return strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static int load_with_room_for(long kibibytes)
{
    struct rlimit usual;
    CHECK(getrlimit(RLIMIT_AS, &usual) == 0);
    const struct rlimit tight = {address_space_in_use() + (rlim_t)kibibytes * 1024, usual.rlim_max};
    CHECK(setrlimit(RLIMIT_AS, &tight) == 0);
    const dynrtc_status status = dynrtc_load(NULL, library);
    CHECK(setrlimit(RLIMIT_AS, &usual) == 0);
    report(status);
    return 0;
}

/* Each argument is a number of KiB that the process may grow by. */
static void tight_limits(char **arguments)
{
    for (; *arguments; arguments++)
        in_a_child(load_with_room_for, strtol(*arguments, NULL, 10));
}

static void no_descriptors(char **arguments)
{
    struct rlimit usual;
    (void)arguments;
    CHECK(getrlimit(RLIMIT_NOFILE, &usual) == 0 && setrlimit(RLIMIT_NOFILE, &(struct rlimit){3, usual.rlim_max}) == 0);
    const dynrtc_status status = dynrtc_load(NULL, library);
    CHECK(setrlimit(RLIMIT_NOFILE, &usual) == 0);
    report(status);
}

MAIN(CASE(failing_calls), CASE(no_descriptors), CASE(tight_limits))
