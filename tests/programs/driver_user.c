/* Cases for the driver's drop-in functions, written against NVIDIA's cuda.h. */
#include "support.h"

#include <cuda.h>
#include <dynrtc/compile.h>
#include <dynrtc/nvrtc_table.h>
#include <nvrtc.h>

static void print_texts(const char *key, CUresult status)
{
    const char *name = NULL, *text = NULL;
    cuGetErrorName(status, &name);
    cuGetErrorString(status, &text);
    CHECK(name && text && *text && !strchr(text, '%'));
    printf("%s %d %s\n", key, (int)status, name);
}

/* Takes a library to load first, or nothing. */
static void start(char **arguments)
{
    int version = -1, count = -1;
    CUcontext context = (CUcontext)&count;
    CHECK(!arguments[0] || open_plugin(arguments[0]));
    print_texts("init", cuInit(0));
    print_texts("context", cuCtxGetCurrent(&context));
    print_texts("graph", cuGraphCreate(NULL, 0));
    print_texts("success", CUDA_SUCCESS);
    cuDriverGetVersion(&version);
    cuDeviceGetCount(&count);
    printf("outputs %d %d %d\n", version, count, context == (CUcontext)&count);
    CHECK(version == dynrtc_library_version(NULL, DYNRTC_DRIVER) && version == dynrtc_driver_version());
    CHECK(!dynrtc_symbol(NULL, "cuInit") == !version && !dynrtc_symbol(NULL, "cuNoSuch"));
    const char *path = dynrtc_library_path(NULL, DYNRTC_DRIVER), *error = dynrtc_library_error(NULL, DYNRTC_DRIVER);
    CHECK(!path != !error && dynrtc_load(NULL, DYNRTC_DRIVER) == (path ? 0 : DYNRTC_ERROR_LIBRARY_NOT_FOUND));
    printf("path %s\n%s\n", path ? path : "none", error ? error : "");
}

static void count_candidate(const dynrtc_candidate *candidate, void *user)
{
    *(int *)user += candidate->library == DYNRTC_DRIVER;
}

static void belongs_to_no_toolkit(char **arguments)
{
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    dynrtc_toolkit *toolkit = NULL;
    int listed = 0;
    CHECK(open_plugin(arguments[0]) && cuInit(0) == CUDA_SUCCESS);
    CHECK(dynrtc_each_candidate(NULL, count_candidate, &listed) == DYNRTC_SUCCESS && !listed);
    options.path = "/nowhere";
    options.max_version = DYNRTC_CUDA(11, 0);
    CHECK(dynrtc_configure(&options) == DYNRTC_SUCCESS && dynrtc_open(&options, &toolkit) == DYNRTC_SUCCESS);
    const char *path = dynrtc_library_path(toolkit, DYNRTC_DRIVER);
    dynrtc_close(toolkit);
    CHECK(path && path == dynrtc_library_path(NULL, DYNRTC_DRIVER) && *path);
    options.require = DYNRTC_DRIVER;
    CHECK(dynrtc_configure(&options) == DYNRTC_ERROR_INVALID_ARGUMENT);
}

static void a_failure_stands_until_a_configure(char **arguments)
{
    CHECK(cuInit(0) == CUDA_ERROR_NO_DEVICE && open_plugin(arguments[0]));
    CHECK(cuInit(0) == CUDA_ERROR_NO_DEVICE && dynrtc_configure(NULL) == DYNRTC_SUCCESS);
    CHECK(cuInit(0) == CUDA_SUCCESS);
}

/* Takes the driver, which appears late. NVRTC is there from the start. */
static void a_late_driver(char **arguments)
{
    CHECK(dynrtc_load(NULL, DYNRTC_NVRTC) == DYNRTC_SUCCESS && cuInit(0) == CUDA_ERROR_NO_DEVICE);
    CHECK(dynrtc_target(NULL, 80) && open_plugin(arguments[0]));
    CHECK(cuInit(0) == CUDA_ERROR_NO_DEVICE && dynrtc_target(NULL, 80));
    if (same(arguments[1], "configure"))
        CHECK(dynrtc_configure(NULL) == DYNRTC_ERROR_ALREADY_LOADED);
    else if (same(arguments[1], "refused_configure"))
        CHECK(dynrtc_configure(&(dynrtc_options){0}) == DYNRTC_ERROR_INVALID_ARGUMENT);
    else
        CHECK(dynrtc_driver_version() == DYNRTC_CUDA(12, 8));
    CHECK(cuInit(0) == CUDA_SUCCESS && !dynrtc_target(NULL, 80)); /* NVRTC is too new for it */
}

THREAD_FUNCTION(call_first, argument)
{
    int version = 0;
    CUcontext context = NULL;
    CHECK(cuDriverGetVersion(&version) == CUDA_SUCCESS && cuCtxGetCurrent(&context) == CUDA_SUCCESS);
    CHECK((int)cuGraphCreate(NULL, 0) == DYNRTC_ERROR_FUNCTION_NOT_FOUND && version == dynrtc_driver_version());
    *(const char **)argument = dynrtc_library_path(NULL, DYNRTC_DRIVER);
    return 0;
}

static void race(char **arguments)
{
    test_thread threads[32];
    const char *paths[COUNT_OF(threads)];
    (void)arguments;
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        start_thread(&threads[i], call_first, &paths[i]);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        join_thread(threads[i]);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        CHECK(paths[i] && paths[i] == paths[0]);
}

#ifndef _WIN32
#include <errno.h>
#include <sys/resource.h>

THREAD_FUNCTION(call_while_cancelled, argument)
{
    pthread_cancel(pthread_self());
    errno = EDOM;
    *(bool *)argument = cuInit(0) == CUDA_SUCCESS && errno == EDOM;
    pthread_testcancel();
    return 0;
}
#endif

static void keeps_errno_and_defers_a_cancellation(char **arguments)
{
    (void)arguments;
#ifndef _WIN32
    test_thread thread;
    bool finished = false;
    void *result = NULL;
    start_thread(&thread, call_while_cancelled, &finished);
    CHECK(pthread_join(thread, &result) == 0 && result == PTHREAD_CANCELED && finished);
#endif
}

/* On a machine whose NVRTC is too new for its driver. */
static void a_shortage_is_not_an_absence(char **arguments)
{
    (void)arguments;
#ifndef _WIN32
    struct rlimit usual;
    int version = -1, minor = -1;
    const char *name = NULL;
    dynrtc_toolkit *toolkit = NULL;
    CHECK(dynrtc_open(NULL, &toolkit) == DYNRTC_SUCCESS && dynrtc_load(toolkit, DYNRTC_NVRTC) == DYNRTC_SUCCESS);
    CHECK(getrlimit(RLIMIT_NOFILE, &usual) == 0 && setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}) == 0);
    CHECK(cuDriverGetVersion(&version) == CUDA_ERROR_OUT_OF_MEMORY && !version);
    CHECK(!cuGetErrorName(CUDA_ERROR_OUT_OF_MEMORY, &name) && same(name, "CUDA_ERROR_OUT_OF_MEMORY"));
    const nvrtcResult status = nvrtcVersion(&version, &minor);
    CHECK(status == NVRTC_ERROR_OUT_OF_MEMORY && !minor);
    CHECK(dynrtc_nvrtc(NULL)->nvrtcVersion(&version, &minor) == NVRTC_ERROR_OUT_OF_MEMORY);
    CHECK(!dynrtc_target(toolkit, 80) && setrlimit(RLIMIT_NOFILE, &usual) == 0);
    CHECK(cuInit(0) == CUDA_SUCCESS && nvrtcVersion(&version, &minor) == NVRTC_SUCCESS && !dynrtc_target(toolkit, 80));
    dynrtc_close(toolkit);
#endif
}

MAIN(CASE(start), CASE(a_late_driver), CASE(a_shortage_is_not_an_absence), CASE(belongs_to_no_toolkit),
     CASE(a_failure_stands_until_a_configure), CASE(race), CASE(keeps_errno_and_defers_a_cancellation))
