/* A C++ host whose stack is unwound, or walked, through dynrtc. It prints `key value` lines. */
#include <dynrtc/dynrtc.h>
#include <nvrtc.h>

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static int version_by_wrapper()
{
    int major = 0, minor = 0;
    nvrtcVersion(&major, &minor);
    return DYNRTC_CUDA(major, minor);
}

static void throw_version(const dynrtc_candidate *candidate, void *)
{
    throw int{candidate->version};
}

static void print_version(const dynrtc_candidate *candidate, void *)
{
    printf("visited %d\n", candidate->version);
}

static void throw_from_a_callback()
{
    try {
        dynrtc_each_candidate(nullptr, throw_version, nullptr);
    } catch (int version) {
        printf("caught %d\n", version);
    }
    printf("status %d\n", dynrtc_each_candidate(nullptr, print_version, nullptr));
}

struct guard {
    bool *destroyed;
    ~guard()
    {
        *destroyed = true;
    }
};

/* The request takes effect at the first cancellation point: inside the call, or else just after it. */
static void *make_a_cancelled_call(void *destroyed)
{
    const guard held{static_cast<bool *>(destroyed)};
    pthread_cancel(pthread_self());
    version_by_wrapper();
    pthread_testcancel();
    return nullptr;
}

static void cancel_a_first_call()
{
    pthread_t thread;
    bool destroyed = false;
    void *result = nullptr;
    if (pthread_create(&thread, nullptr, make_a_cancelled_call, &destroyed) == 0)
        pthread_join(thread, &result);
    printf("cancelled %d\ndestroyed %d\n", result == PTHREAD_CANCELED, destroyed);
}

/* A library made by the tests calls this from its constructor. */
extern "C" void test_hook()
{
    void *frames[128];
    const int count = backtrace(frames, 128);
    for (int i = 0; i < count; i++) {
        Dl_info found;
        printf("frame %s\n", dladdr(frames[i], &found) && found.dli_sname ? found.dli_sname : "?");
    }
}

/* Takes `throw`, `cancel` or nothing, and ends with a call of its own. */
int main(int count, char **arguments)
{
    if (count > 1 && strcmp(arguments[1], "throw") == 0)
        throw_from_a_callback();
    if (count > 1 && strcmp(arguments[1], "cancel") == 0)
        cancel_a_first_call();
    printf("version %d\n", version_by_wrapper());
    return 0;
}
