/* cancelled CALL WHEN: cancels threads that make a call of calls.h, each with a new toolkit. The request comes "before"
 * the call, or from the library's "constructor" or dynrtc_each_candidate's "visitor"; or the thread has cancellation
 * "disabled". */
#include "calls.h"

#include <fcntl.h>
#include <malloc.h>

static const char *name, *when;
static bool found;

static void cancel_if(const char *now)
{
    if (same(when, now)) {
        pthread_cancel(pthread_self());
        pthread_testcancel();
    }
}

/* A library made by the tests calls this from its constructor. */
TEST_EXPORT void test_hook(void)
{
    cancel_if("constructor");
}

static void visit(const dynrtc_candidate *candidate, void *user)
{
    (void)candidate;
    (void)user;
    found = true;
    cancel_if("visitor");
}

THREAD_FUNCTION(make_the_call, toolkit)
{
    int state = 0;
    if (same(when, "disabled"))
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    if (same(when, "before") || same(when, "disabled"))
        pthread_cancel(pthread_self());
    if (same(when, "visitor"))
        dynrtc_each_candidate(toolkit, visit, NULL);
    else
        found = call(name, toolkit);
    pthread_testcancel();
    return NULL;
}

/* Returns whether the thread was cancelled. */
static bool one_round(void)
{
    dynrtc_toolkit *toolkit = NULL;
    test_thread thread;
    void *result = NULL;
    found = false;
    CHECK(dynrtc_open(NULL, &toolkit) == DYNRTC_SUCCESS);
    start_thread(&thread, make_the_call, toolkit);
    CHECK(pthread_join(thread, &result) == 0);
    CHECK(found && call(name, toolkit));
    dynrtc_close(toolkit);
    return result == PTHREAD_CANCELED;
}

static int open_descriptors(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) != -1;
    return count;
}

/* It is exact only with glibc's cache of free blocks turned off. A sanitizer has a leak check of its own. */
static size_t bytes_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(int count, char **arguments)
{
    enum { ROUNDS = 32, SMALLEST_BLOCK = 32 };
    CHECK(count == 3);
    name = arguments[1];
    when = arguments[2];
    const int descriptors = open_descriptors();
    printf("cancelled %d\n", one_round());
    one_round();
    /* The loader and the unwinder keep what they allocate in the first rounds. */
    const size_t settled = bytes_in_use();
    for (int round = 0; round < ROUNDS; round++)
        one_round();
    /* A visitor that is unwound, by this as by an exception, leaks the listing. */
    CHECK(same(when, "visitor") || bytes_in_use() < settled + ROUNDS * SMALLEST_BLOCK);
    CHECK(open_descriptors() == descriptors);
    return 0;
}
