/* What the benchmark measures. It is linked with each edition of dynrtc, and with NVIDIA's libraries.
 * -DFULL adds the cases that need the full library. */
#include "../tests/programs/support.h"

#include <nvJitLink.h>
#include <nvrtc.h>
#ifdef FULL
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

static nvrtcProgram compile(int count, const char *const *options)
{
    nvrtcProgram program = NULL;
    CHECK(!nvrtcCreateProgram(&program, "__global__ void k(float *x) { *x = sinf(*x); }", "k.cu", 0, NULL, NULL));
    CHECK(!nvrtcCompileProgram(program, count, options));
    return program;
}

/* Prints the time at which it has the PTX. */
static void ptx(char **arguments)
{
    static char code[1 << 16];
    const char *const options[] = {"-arch=compute_80"};
    size_t size = 0;
    (void)arguments;
    nvrtcProgram program = compile(1, options);
    CHECK(!nvrtcGetPTXSize(program, &size) && size <= sizeof code && !nvrtcGetPTX(program, code));
    printf("%f\n", now_ms());
}

/* Prints the time at which it has the cubin. */
static void cubin(char **arguments)
{
    static char code[1 << 16];
    const char *options[] = {"-arch=sm_80", "-dlto"}, *link_options[] = {"-arch=sm_80", "-lto"};
    size_t size = 0;
    nvJitLinkHandle linker = NULL;
    (void)arguments;
    nvrtcProgram program = compile(2, options);
    CHECK(!nvrtcGetLTOIRSize(program, &size) && size <= sizeof code && !nvrtcGetLTOIR(program, code));
    CHECK(!nvJitLinkCreate(&linker, 2, link_options));
    CHECK(!nvJitLinkAddData(linker, NVJITLINK_INPUT_LTOIR, code, size, "k") && !nvJitLinkComplete(linker));
    CHECK(!nvJitLinkGetLinkedCubinSize(linker, &size) && size <= sizeof code && !nvJitLinkGetLinkedCubin(linker, code));
    printf("%f\n", now_ms());
}

THREAD_FUNCTION(call_first, frame)
{
    int major = 0, minor = 0;
    *(void **)frame = __builtin_frame_address(0);
    CHECK(!nvrtcVersion(&major, &minor));
    return 0;
}

/* Prints the bytes of stack that a first call overwrites. */
static void stack(char **arguments)
{
    enum { SIZE = 1 << 20, UNUSED = 0x5a };
    char *memory = malloc(SIZE), *deepest = memory;
    void *frame = NULL;
    pthread_attr_t attributes;
    pthread_t thread;
    (void)arguments;
    CHECK(memory && !pthread_attr_init(&attributes) && !pthread_attr_setstack(&attributes, memory, SIZE));
    memset(memory, UNUSED, SIZE);
    CHECK(!pthread_create(&thread, &attributes, call_first, &frame) && !pthread_join(thread, NULL));
    while (*deepest == UNUSED)
        deepest++;
    printf("%td\n", (char *)frame - deepest);
}

#ifndef FULL
MAIN(CASE(idle), CASE(calls), CASE(ptx), CASE(cubin), CASE(stack))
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

MAIN(CASE(idle), CASE(calls), CASE(ptx), CASE(cubin), CASE(stack), CASE(table_calls), CASE(vain_search), CASE(heap))
#endif
