/* Forks while another thread is inside dynrtc. */
#include "children.h"

#include <dynrtc/dynrtc.h>
#include <nvrtc.h>

#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>

static sem_t entered, forking, forked;
static atomic_bool is_constructed, is_finished;
static void (*constructor)(void);

/* A library made by the tests calls this from its constructor. */
TEST_EXPORT void test_hook(void)
{
    constructor();
    is_constructed = true;
}

static int compile(long unused)
{
    nvrtcProgram program = NULL;
    (void)unused;
    CHECK(nvrtcCreateProgram(&program, "__global__ void k() {}", "k.cu", 0, NULL, NULL) == NVRTC_SUCCESS);
    CHECK(nvrtcCompileProgram(program, 0, NULL) == NVRTC_SUCCESS);
    CHECK(nvrtcDestroyProgram(&program) == NVRTC_SUCCESS);
    return 0;
}

static int is_told_of_the_fork(long unused)
{
    (void)unused;
    CHECK(nvrtcVersion(&(int){0}, &(int){0}) == NVRTC_ERROR_INTERNAL_ERROR);
    CHECK(strstr(dynrtc_library_error(NULL, DYNRTC_NVRTC), "forked while another thread was loading"));
    return 0;
}

static int do_nothing(long unused)
{
    (void)unused;
    return 0;
}

THREAD_FUNCTION(first_call, announce)
{
    int major = 0, minor = 0;
    if (announce)
        sem_post(announce);
    CHECK(nvrtcVersion(&major, &minor) == NVRTC_SUCCESS);
    is_finished = true;
    return NULL;
}

/* Forks once the other thread is in the library's constructor. */
static void fork_during_load(void (*in_constructor)(void), int (*in_child)(long))
{
    test_thread thread;
    constructor = in_constructor;
    start_thread(&thread, first_call, NULL);
    sem_wait(&entered);
    in_a_child(in_child, 0);
    sem_post(&forked);
    join_thread(thread);
    compile(0);
}

static void announce_fork(void)
{
    sem_post(&forking);
}

/* The handler that was registered last runs first, so this one runs before any of dynrtc's. */
static void linger_into_the_fork(void)
{
    CHECK(pthread_atfork(announce_fork, NULL, NULL) == 0);
    sem_post(&entered);
    sem_wait(&forking);
    pause_ms(50);
}

static int compile_with_a_whole_library(long unused)
{
    CHECK(is_constructed);
    return compile(unused);
}

static void during_a_constructor(char **arguments)
{
    (void)arguments;
    fork_during_load(linger_into_the_fork, compile_with_a_whole_library);
}

static void outlast_the_fork(void)
{
    sem_post(&entered);
    sem_wait(&forked);
}

static void that_a_constructor_waits_for(char **arguments)
{
    (void)arguments;
    fork_during_load(outlast_the_fork, is_told_of_the_fork);
}

static void fork_here(void)
{
    in_a_child(do_nothing, 0);
}

static void from_a_constructor(char **arguments)
{
    (void)arguments;
    constructor = fork_here;
    compile(0);
    CHECK(is_constructed);
    in_a_child(compile, 0);
}

static void fork_in_handler(int signal_number)
{
    (void)signal_number;
    const pid_t child = fork();
    if (child == 0)
        _exit(0);
    waitpid(child, NULL, 0);
}

static void raise_a_signal(void)
{
    raise(SIGUSR1);
}

/* The test runs it with a poll that fails it, since that is how dynrtc waits. */
static void from_a_signal_handler(char **arguments)
{
    (void)arguments;
    signal(SIGUSR1, fork_in_handler);
    constructor = raise_a_signal;
    compile(0);
    CHECK(is_constructed);
}

static pthread_mutex_t own_mutex = PTHREAD_MUTEX_INITIALIZER;

static void lock_for_fork(void)
{
    sem_post(&forking);
    pthread_mutex_lock(&own_mutex);
}

static void unlock_after_fork(void)
{
    pthread_mutex_unlock(&own_mutex);
}

THREAD_FUNCTION(first_call_under_the_mutex, unused)
{
    pthread_mutex_lock(&own_mutex);
    sem_post(&entered);
    sem_wait(&forking);
    first_call(unused);
    pthread_mutex_unlock(&own_mutex);
    return NULL;
}

/* arguments[0] says whether dynrtc has been used before, and so has its fork handlers: "used" or "unused". */
static void with_the_programs_own_handlers(char **arguments)
{
    test_thread thread;
    CHECK(pthread_atfork(lock_for_fork, unlock_after_fork, unlock_after_fork) == 0);
    if (same(arguments[0], "used"))
        dynrtc_driver_version();
    start_thread(&thread, first_call_under_the_mutex, NULL);
    sem_wait(&entered);
    in_a_child(compile, 0);
    join_thread(thread);
}

/* The wait of a fork is bounded, and a busy or emulated machine can outlast it. */
static int compile_unless_told(long unused)
{
    return dynrtc_load(NULL, DYNRTC_NVRTC) == DYNRTC_SUCCESS ? compile(unused) : is_told_of_the_fork(unused) + 1;
}

/* Returns whether the first call was still running, and the child compiled. */
static int fork_after(long microseconds)
{
    test_thread thread;
    dynrtc_driver_version(); /* a fork that begins before dynrtc's very first call cannot wait for it */
    start_thread(&thread, first_call, &entered);
    sem_wait(&entered);
    usleep((useconds_t)microseconds);
    const bool overlaps = !is_finished;
    const bool was_told = in_a_child(compile_unless_told, 0);
    join_thread(thread);
    return overlaps && !was_told;
}

static void throughout_a_first_call(char **arguments)
{
    int overlaps = 0;
    (void)arguments;
    for (long round = 0; round < 16; round++)
        overlaps += in_a_child(fork_after, round * round * 100);
    printf("overlaps %d\n", overlaps);
}

THREAD_FUNCTION(name_statuses, unused)
{
    (void)unused;
    sem_post(&entered);
    while (!is_finished)
        CHECK(nvrtcGetErrorString(NVRTC_ERROR_COMPILATION));
    return NULL;
}

static int name_a_status_and_compile(long unused)
{
    alarm(10);
    CHECK(nvrtcGetErrorString(NVRTC_ERROR_COMPILATION));
    return compile(unused);
}

/* arguments[0] is "loaded" or "unloaded". */
static void during_get_error_string(char **arguments)
{
    test_thread thread;
    if (same(arguments[0], "loaded"))
        compile(0);
    start_thread(&thread, name_statuses, NULL);
    sem_wait(&entered);
    for (int round = 0; round < 40; round++)
        in_a_child(name_a_status_and_compile, 0);
    is_finished = true;
    join_thread(thread);
}

__attribute__((constructor)) static void make_semaphores(void)
{
    CHECK(sem_init(&entered, 0, 0) == 0 && sem_init(&forking, 0, 0) == 0 && sem_init(&forked, 0, 0) == 0);
}

MAIN(CASE(from_a_signal_handler), CASE(with_the_programs_own_handlers), CASE(during_a_constructor),
     CASE(that_a_constructor_waits_for), CASE(from_a_constructor), CASE(throughout_a_first_call),
     CASE(during_get_error_string))
