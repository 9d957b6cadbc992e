/* The one mutex, and what keeps a host from noticing that dynrtc is at work. */
#include "platform.h"

#ifdef _WIN32

static SRWLOCK the_mutex = SRWLOCK_INIT;

void drtc_os_lock(void)
{
    AcquireSRWLockExclusive(&the_mutex);
}

void drtc_os_unlock(void)
{
    ReleaseSRWLockExclusive(&the_mutex);
}

struct thread_state drtc_os_enter(void)
{
    return save_thread_state();
}

void drtc_os_leave(struct thread_state host)
{
    restore_thread_state(host);
}

#else

#include <time.h>

/* Both waits are bounded, since the thread that waits may hold the loader's lock, which the other then needs. */
#define DRTC_FORK_WAIT_MS 5000
#define DRTC_ENTRY_WAIT_MS 100

static pthread_mutex_t the_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_once_t fork_handlers_once = PTHREAD_ONCE_INIT;
static bool has_fork_handlers;
static unsigned threads_inside, forks_waiting;

/* Hold the mutex. */
static void wait_for_zero(const unsigned *count, int milliseconds)
{
    while (*count && milliseconds--) {
        pthread_mutex_unlock(&the_mutex);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        pthread_mutex_lock(&the_mutex);
    }
}

/* A child that is forked during a load has half a library, and the locks of a thread that it lacks. */
static void before_fork(void)
{
    const struct thread_state host = save_thread_state();
    pthread_mutex_lock(&the_mutex);
    forks_waiting++;
    wait_for_zero(&threads_inside, DRTC_FORK_WAIT_MS);
    forks_waiting--;
    restore_thread_state(host);
}

static void after_fork_in_child(void)
{
    has_fork_handlers = true;
    threads_inside = forks_waiting = 0;
    drtc_os_unlock();
}

/* A child runs this again if it was forked before its parent had finished it. */
static void add_fork_handlers(void)
{
    if (!has_fork_handlers)
        pthread_atfork(before_fork, drtc_os_unlock, after_fork_in_child);
}

void drtc_os_lock(void)
{
    pthread_once(&fork_handlers_once, add_fork_handlers);
    pthread_mutex_lock(&the_mutex);
}

void drtc_os_unlock(void)
{
    pthread_mutex_unlock(&the_mutex);
}

struct thread_state drtc_os_enter(void)
{
    const struct thread_state host = save_thread_state();
    drtc_os_lock();
    wait_for_zero(&forks_waiting, DRTC_ENTRY_WAIT_MS);
    threads_inside++;
    drtc_os_unlock();
    return host;
}

void drtc_os_leave(struct thread_state host)
{
    drtc_os_lock();
    threads_inside -= threads_inside != 0;
    drtc_os_unlock();
    restore_thread_state(host);
}

#endif
