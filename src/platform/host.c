/* The one lock, and what becomes of a search when the program forks. */
#include "linux.h"

#ifdef _WIN32

static SRWLOCK the_lock = SRWLOCK_INIT;

void drtc_os_lock(void)
{
    AcquireSRWLockExclusive(&the_lock);
}

void drtc_os_unlock(void)
{
    ReleaseSRWLockExclusive(&the_lock);
}

struct thread_state drtc_os_enter(void)
{
    return save_thread_state();
}

void drtc_os_leave(struct thread_state state)
{
    restore_thread_state(state);
}

bool drtc_os_was_forked_in_loader(void)
{
    return false;
}

#else

#include <poll.h>
#include <unistd.h>

/* Both waits are bounded, since the thread that waits may hold a lock that the other one needs. */
#define DRTC_FORK_WAIT_MS 5000
#define DRTC_ENTRY_WAIT_MS 100

/* All state names its process, so that a child sees by itself what it has inherited, and needs no fork handler. */
struct thread_count {
    volatile pid_t process;
    volatile int threads;
};

static volatile pid_t lock_holder, forking_process;
static struct thread_count in_search, in_loader;
static pthread_key_t search_depth; /* of the thread; it exists only with the fork handlers */
static bool has_fork_handlers;

/* It is no cancellation point, and keeps errno. */
static void sleep_a_millisecond(void)
{
    int cancel_state = 0, error_number = errno;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    poll(NULL, 0, 1);
    pthread_setcancelstate(cancel_state, &cancel_state);
    errno = error_number;
}

/* A pthread mutex would stay locked in a child, unless a fork handler held it across the fork, which can deadlock. */
void drtc_os_lock(void)
{
    for (const pid_t self = getpid();; sleep_a_millisecond()) {
        const pid_t holder = DRTC_ATOMIC_LOAD(lock_holder);
        if (holder != self && __sync_bool_compare_and_swap(&lock_holder, holder, self))
            return;
    }
}

void drtc_os_unlock(void)
{
    DRTC_ATOMIC_STORE(lock_holder, 0);
}

static bool is_inherited(const struct thread_count *count)
{
    return DRTC_ATOMIC_LOAD(count->threads) > 0 && DRTC_ATOMIC_LOAD(count->process) != getpid();
}

static void change_count(struct thread_count *count, int change, bool drops_inherited)
{
    drtc_os_lock();
    const int before = drops_inherited && is_inherited(count) ? 0 : count->threads;
    if (!before)
        DRTC_ATOMIC_STORE(count->process, getpid());
    DRTC_ATOMIC_STORE(count->threads, before + change > 0 ? before + change : 0);
    drtc_os_unlock();
}

void drtc_count_loader_calls(int change)
{
    change_count(&in_loader, change, false);
}

bool drtc_os_was_forked_in_loader(void)
{
    return is_inherited(&in_loader);
}

/* It takes no lock, since a signal handler may fork. A thread that is inside a search itself waits for nothing. */
static void before_fork(void)
{
    DRTC_ATOMIC_STORE(forking_process, getpid());
    for (int left = pthread_getspecific(search_depth) ? 0 : DRTC_FORK_WAIT_MS;
         left && DRTC_ATOMIC_LOAD(in_search.threads) && !is_inherited(&in_search); left--)
        sleep_a_millisecond();
}

static void after_fork(void)
{
    DRTC_ATOMIC_STORE(forking_process, 0);
}

static void add_fork_handlers(void)
{
    has_fork_handlers = drtc_can_have_fork_handlers() && pthread_key_create(&search_depth, NULL) == 0 &&
                        pthread_atfork(before_fork, after_fork, after_fork) == 0;
}

static void change_depth(int change)
{
    if (has_fork_handlers)
        pthread_setspecific(search_depth, (void *)((intptr_t)pthread_getspecific(search_depth) + change));
}

struct thread_state drtc_os_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const struct thread_state state = save_thread_state();
    if (!drtc_os_was_forked_in_loader())
        pthread_once(&once, add_fork_handlers);
    change_depth(1);
    for (int left = DRTC_ENTRY_WAIT_MS; left && DRTC_ATOMIC_LOAD(forking_process); left--)
        sleep_a_millisecond();
    change_count(&in_search, 1, true);
    return state;
}

void drtc_os_leave(struct thread_state state)
{
    change_count(&in_search, -1, true);
    change_depth(-1);
    restore_thread_state(state);
}

#endif
