/* Cases in which loading at the first call differs from loading at the start. With -DPLUGIN, a shared library. */
#include "support.h"

#include <nvJitLink.h>
#include <nvrtc.h>

#include <link.h>
#include <semaphore.h>
#include <sys/wait.h>

static sem_t reached;
static _Thread_local bool is_worker;

static void print_version(void)
{
    int major = 0, minor = 0;
    const nvrtcResult status = nvrtcVersion(&major, &minor);
    printf("version %d\n", status ? (int)status : major * 1000 + minor * 10);
    fflush(stdout);
}

static void after_chdir(char **arguments)
{
    CHECK(chdir(arguments[0]) == 0);
    print_version();
}

static void after_an_upgrade(char **arguments)
{
    CHECK(rename(arguments[0], arguments[1]) == 0);
    print_version();
}

static void after_dlopen(char **arguments)
{
    printf("opened %d\n", open_plugin(arguments[0]) != NULL);
    print_version();
}

static void lookup(char **arguments)
{
    printf("found %d\n", dlsym(RTLD_DEFAULT, "nvrtcVersion") != NULL);
    after_dlopen(arguments);
}

static void pending_error(char **arguments)
{
    CHECK(!open_plugin(arguments[0]));
    print_version();
    printf("pending %d\n", dlerror() != NULL);
}

/* The constructor of the tests' NVRTC calls this. On a worker, the load then takes a second. */
TEST_EXPORT void test_hook(void)
{
    if (is_worker) {
        sem_post(&reached);
        pause_ms(1000);
        puts("loaded late");
    }
}

THREAD_FUNCTION(first_call, unused)
{
    is_worker = true;
    nvrtcVersion(&(int){0}, &(int){0});
    sem_post(&reached);
    return unused;
}

static int stay(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)info, (void)size, (void)unused;
    sem_post(&reached);
    pause_ms(1000);
    return 1;
}

THREAD_FUNCTION(iterate, unused)
{
    dl_iterate_phdr(stay, NULL);
    return unused;
}

static test_thread once_reached(void *(*function)(void *))
{
    test_thread thread;
    CHECK(sem_init(&reached, 0, 0) == 0);
    start_thread(&thread, function, NULL);
    sem_wait(&reached);
    return thread;
}

static void exit_meanwhile(char **arguments)
{
    (void)arguments;
    pthread_detach(once_reached(first_call));
}

static void fork_meanwhile(char **arguments)
{
    const test_thread thread = once_reached(same(arguments[0], "iterate") ? iterate : first_call);
    int status = 0;
    fflush(stdout);
    if (fork() == 0) {
        alarm(3);
        print_version();
        _exit(0);
    }
    CHECK(wait(&status) > 0);
    printf("hung %d\n", WIFSIGNALED(status));
    join_thread(thread);
}

static void compile(void)
{
    nvrtcProgram program = NULL;
    CHECK(nvrtcCreateProgram(&program, "__global__ void k() {}", "k.cu", 0, NULL, NULL) == NVRTC_SUCCESS);
    CHECK(nvrtcCompileProgram(program, 0, NULL) == NVRTC_SUCCESS);
}

static nvJitLinkHandle linker;

static void destroy_linker(void)
{
    CHECK(nvJitLinkDestroy(&linker) == NVJITLINK_SUCCESS);
}

/* atexit registers a function as C++ does the destructor of a global. */
static void compile_at_exit(char **arguments)
{
    (void)arguments;
    CHECK(atexit(compile) == 0);
    compile();
}

static void link_at_exit(char **arguments)
{
    static const char ptx[] = ".version 7.0\n.target sm_80\n.address_size 64\n.visible .entry k() { ret; }";
    (void)arguments;
    CHECK(atexit(destroy_linker) == 0);
    CHECK(nvJitLinkCreate(&linker, 1, (const char *[]){"-arch=sm_80"}) == NVJITLINK_SUCCESS);
    CHECK(nvJitLinkAddData(linker, NVJITLINK_INPUT_PTX, ptx, sizeof ptx, "k") == NVJITLINK_SUCCESS);
}

#ifdef WAITS
__attribute__((constructor)) static void wait_for_a_worker(void)
{
    alarm(3);
    join_thread(once_reached(first_call));
    alarm(0);
}
#endif

#ifdef PLUGIN
#define main run_case
#endif

MAIN(CASE(after_chdir), CASE(after_an_upgrade), CASE(after_dlopen), CASE(lookup), CASE(pending_error),
     CASE(exit_meanwhile), CASE(fork_meanwhile), CASE(compile_at_exit), CASE(link_at_exit))

#ifdef PLUGIN
TEST_EXPORT int probe(char **arguments)
{
    return run_case(2, arguments - 1);
}
#endif
