/* Cases that hang if a call takes a lock, dynrtc's or the loader's, after its library's first call. */
#include "support.h"

#include <dynrtc/dynrtc.h>
#include <nvrtc.h>

#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <sys/wait.h>

unsigned cuInit(unsigned flags), cuDeviceGetCount(void *count), cuCtxSynchronize(void);

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_int in_constructor, forks;

/* The plugin's constructor calls this, with the loader's lock held. */
TEST_EXPORT void test_hook(void)
{
    in_constructor = 1;
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
}

THREAD_FUNCTION(load_plugin, path)
{
    CHECK(open_plugin(path));
    return 0;
}

/* Takes a plugin. The driver has one GPU, and lacks cuCtxSynchronize. */
static void call_while_loader_is_locked(char **arguments)
{
    test_thread thread;
    int count = 0;
    CHECK(cuInit(0) == 0);
    pthread_mutex_lock(&mutex);
    start_thread(&thread, load_plugin, arguments[0]);
    while (!in_constructor)
        pause_ms(1);
    CHECK(cuDeviceGetCount(&count) == 0 && count == 1);
    CHECK(cuCtxSynchronize() == DYNRTC_ERROR_FUNCTION_NOT_FOUND);
    pthread_mutex_unlock(&mutex);
    join_thread(thread);
}

static void fork_and_wait(int signal_number)
{
    (void)signal_number;
    const pid_t child = fork();
    if (child == 0)
        _exit(0);
    CHECK(child > 0 && waitpid(child, NULL, 0) == child);
    forks++;
}

static void call_missing_libraries(void)
{
    int major = 0, minor = 0;
    CHECK(nvrtcVersion(&major, &minor) == NVRTC_ERROR_INTERNAL_ERROR);
    CHECK(cuInit(0) == 100 /* CUDA_ERROR_NO_DEVICE */);
}

static void fork_in_signal_handler(char **arguments)
{
    (void)arguments;
    call_missing_libraries();
    CHECK(sigaction(SIGALRM, &(struct sigaction){.sa_handler = fork_and_wait}, NULL) == 0);
    for (int round = 0; round < 200; round++) {
        CHECK(setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 200}, NULL) == 0);
        while (forks == round)
            call_missing_libraries();
    }
}

MAIN(CASE(call_while_loader_is_locked), CASE(fork_in_signal_handler))
