/* Cases for a program that links the driver and NVRTC, either directly or through dynrtc. With -DPLUGIN it is a plugin
 * for host.c. Each prints what a directly linked program must print too. */
#include "support.h"

#include <nvrtc.h>

int cuInit(unsigned flags);

static void init(char **arguments)
{
    (void)arguments;
    printf("init %d\n", cuInit(0));
}

static void version(char **arguments)
{
    int major = 0, minor = 0;
    (void)arguments;
    const nvrtcResult status = nvrtcVersion(&major, &minor);
    printf("version %d %d.%d\n", (int)status, major, minor);
}

static void both(char **arguments)
{
    init(arguments);
    version(arguments);
}

#ifndef _WIN32
/* As libcudart.so does, from a library that lacks the program's RUNPATH. */
static void library_opens_driver(char **arguments)
{
    printf("opened %d\n", ((int (*)(void))plugin_function(open_plugin(arguments[0]), "open_driver"))());
    init(arguments);
}

static void global_scope(char **arguments)
{
    both(arguments);
    printf("global %d %d\n", dlsym(RTLD_DEFAULT, "cuInit") != NULL, dlsym(RTLD_DEFAULT, "nvrtcVersion") != NULL);
}

static void after_setuid(char **arguments)
{
    CHECK(unsetenv("LD_LIBRARY_PATH") == 0 && (getuid() != 0 || setuid(65534) == 0));
    both(arguments);
}

/* Servers overwrite the strings of their environment with a title. */
static void after_a_new_title(char **arguments)
{
    for (char **each = environ; *each; each++)
        memset(*each, 'x', strlen(*each));
    both(arguments);
}

static void in_a_sandbox(char **arguments)
{
    CHECK(chroot(arguments[0]) == 0 && chdir("/") == 0);
    both(arguments);
}

THREAD_FUNCTION(call_both, statuses)
{
    ((int *)statuses)[0] = cuInit(0);
    ((int *)statuses)[1] = (int)nvrtcVersion(&(int){0}, &(int){0});
    return NULL;
}

static void on_the_smallest_stack(char **arguments)
{
    pthread_attr_t attributes;
    pthread_t thread;
    int statuses[2];
    (void)arguments;
    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, 16384) == 0);
    CHECK(pthread_create(&thread, &attributes, call_both, statuses) == 0 && pthread_join(thread, NULL) == 0);
    printf("statuses %d %d\n", statuses[0], statuses[1]);
}

#define POSIX_CASES                                                                                                  \
    CASE(library_opens_driver), CASE(global_scope), CASE(after_setuid), CASE(after_a_new_title), CASE(in_a_sandbox), \
        CASE(on_the_smallest_stack),
#else
#define POSIX_CASES
#endif

#ifdef PLUGIN
#define main run_case
#endif

MAIN(POSIX_CASES CASE(init), CASE(version), CASE(both))

#ifdef PLUGIN
TEST_EXPORT int probe(char **arguments)
{
    return run_case(2, arguments - 1);
}
#endif
