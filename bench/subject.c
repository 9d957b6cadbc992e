/* What the benchmark measures. It is linked once with dynrtc, and once, with -DDIRECT, with NVIDIA's libraries. */
#include "../tests/programs/support.h"

#include <nvJitLink.h>
#include <nvrtc.h>
#ifndef DIRECT
#include <dynrtc/nvrtc_table.h>
#endif

#include <malloc.h>

static void idle(char **arguments)
{
    (void)arguments;
}

static void calls(char **arguments)
{
    int major = 0, minor = 0;
    for (long left = strtol(arguments[0], NULL, 10); left; left--)
        nvrtcVersion(&major, &minor);
    CHECK(major);
}

static void first_call(char **arguments)
{
    int major = 0, minor = 0;
    (void)arguments;
    const double start = now_ms();
    CHECK(nvrtcVersion(&major, &minor) == NVRTC_SUCCESS);
    printf("%f\n", now_ms() - start);
}

/* Takes NVRTC's file, and optionally its builtins'. */
static void bare_load(char **arguments)
{
    int major = 0, minor = 0;
    const double start = now_ms();
    void *nvrtc = open_plugin(arguments[0]);
    CHECK(nvrtc && (!arguments[1] || dlopen(arguments[1], RTLD_LAZY)));
    ((nvrtcResult(*)(int *, int *))plugin_function(nvrtc, "nvrtcVersion"))(&major, &minor);
    printf("%f\n", now_ms() - start);
}

THREAD_FUNCTION(compile_and_link, argument)
{
    for (int round = 0; round < *(int *)argument; round++) {
        const char *options[] = {"-arch=sm_80", "-dlto"}, *link_options[] = {"-arch=sm_80", "-lto"};
        char code[1 << 16];
        size_t size = 0;
        nvrtcProgram program = NULL;
        nvJitLinkHandle linker = NULL;
        CHECK(!nvrtcCreateProgram(&program, "__global__ void k(float *x) { *x = sinf(*x); }", "k.cu", 0, NULL, NULL));
        CHECK(!nvrtcCompileProgram(program, 2, options) && !nvrtcGetLTOIRSize(program, &size) && size < sizeof code);
        CHECK(!nvrtcGetLTOIR(program, code) && !nvrtcDestroyProgram(&program));
        CHECK(!nvJitLinkCreate(&linker, 2, link_options) &&
              !nvJitLinkAddData(linker, NVJITLINK_INPUT_LTOIR, code, size, "k"));
        CHECK(!nvJitLinkComplete(linker) && !nvJitLinkDestroy(&linker));
    }
    return NULL;
}

/* Takes the number of threads. */
static void work(char **arguments)
{
    test_thread threads[2];
    const size_t count = same(arguments[0], "2") ? 2 : 1;
    int rounds = 1;
    compile_and_link(&rounds);
    rounds = 2;
    const double start = now_ms();
    for (size_t i = 0; i < count; i++)
        start_thread(&threads[i], compile_and_link, &rounds);
    for (size_t i = 0; i < count; i++)
        join_thread(threads[i]);
    printf("%f\n", now_ms() - start);
}

#ifdef DIRECT
MAIN(CASE(idle), CASE(calls), CASE(first_call), CASE(bare_load), CASE(work))
#else

static void table_calls(char **arguments)
{
    const dynrtc_nvrtc_table *table = dynrtc_nvrtc(NULL);
    int major = 0, minor = 0;
    for (long left = strtol(arguments[0], NULL, 10); left; left--)
        table->nvrtcVersion(&major, &minor);
    CHECK(major);
}

static void vain_search(char **arguments)
{
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.require = DYNRTC_NVJITLINK;
    (void)arguments;
    CHECK(dynrtc_configure(&options) == DYNRTC_SUCCESS);
    const double start = now_ms();
    CHECK(dynrtc_load(NULL, DYNRTC_NVRTC) == DYNRTC_ERROR_LIBRARY_NOT_FOUND);
    printf("%f\n", now_ms() - start);
}

/* The first toolkit loads the libraries, whose own memory is not dynrtc's. The second is measured. */
static void heap(char **arguments)
{
    size_t before = 0;
    (void)arguments;
    for (int i = 0; i < 2; i++) {
        dynrtc_toolkit *toolkit = NULL;
        before = mallinfo2().uordblks;
        CHECK(dynrtc_open(NULL, &toolkit) == DYNRTC_SUCCESS && dynrtc_include_dirs(toolkit));
        for (unsigned library = DYNRTC_NVRTC; library <= DYNRTC_NVFATBIN; library *= 2)
            CHECK(dynrtc_load(toolkit, library) == DYNRTC_SUCCESS);
    }
    printf("%zu\n", mallinfo2().uordblks - before);
}

MAIN(CASE(idle), CASE(calls), CASE(first_call), CASE(bare_load), CASE(work), CASE(table_calls), CASE(vain_search),
     CASE(heap))
#endif
