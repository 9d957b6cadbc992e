/* Cases for long-lived processes. Linux only. */
#include "support.h"

#include <dynrtc/compile.h>
#include <dynrtc/nvrtc_table.h>

#include <dirent.h>
#include <limits.h>
#include <malloc.h>
#include <sys/wait.h>

static void print_usage(void)
{
    pthread_key_t keys[PTHREAD_KEYS_MAX];
    size_t free_keys = 0, descriptors = 0, mappings = 0;
    while (free_keys < COUNT_OF(keys) && pthread_key_create(&keys[free_keys], NULL) == 0)
        free_keys++;
    for (size_t i = 0; i < free_keys; i++)
        pthread_key_delete(keys[i]);
    DIR *folder = opendir("/proc/self/fd");
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(folder && maps);
    while (readdir(folder))
        descriptors++;
    for (int c; (c = getc(maps)) != EOF;)
        mappings += c == '\n';
    closedir(folder);
    fclose(maps);
    /* glibc keeps its last message until the next call, in a block whose size depends on where malloc found room. */
    CHECK(!dlerror());
    const struct mallinfo2 heap = mallinfo2();
    printf("usage %zu %zu %zu %zu\n", heap.uordblks + heap.hblkhd, descriptors, free_keys, mappings);
}

static void repeat(int rounds, void (*round)(char **), char **arguments)
{
    for (int i = 0; i < 10; i++)
        round(arguments);
    print_usage(); /* and allocate stdout's buffer */
    print_usage();
    for (int i = 0; i < rounds; i++)
        round(arguments);
    print_usage();
}

static void plugin_round(char **arguments)
{
    void *plugin = open_plugin(arguments[0]);
    CHECK(plugin);
    (plugin_function(plugin, "use_default_toolkit"))();
    CHECK(dlclose(plugin) == 0 && !dlopen(arguments[0], RTLD_NOW | RTLD_NOLOAD));
}

static void plugins(char **arguments)
{
    repeat(1000, plugin_round, arguments);
}

#ifdef HOST_ONLY
MAIN(CASE(plugins))
#else

static void ignore(const dynrtc_candidate *candidate, void *user)
{
    (void)candidate;
    (void)user;
}

static void use(dynrtc_toolkit *toolkit)
{
    const dynrtc_nvrtc_table *nvrtc = dynrtc_nvrtc(toolkit);
    nvrtcProgram program = NULL;
    CHECK(nvrtc->nvrtcCreateProgram(&program, "", "a.cu", 0, NULL, NULL) == NVRTC_SUCCESS);
    CHECK(nvrtc->nvrtcDestroyProgram(&program) == NVRTC_SUCCESS);
    CHECK(dynrtc_load(toolkit, DYNRTC_NVJITLINK) == DYNRTC_SUCCESS && dynrtc_library_error(toolkit, DYNRTC_NVFATBIN));
    CHECK(dynrtc_include_dirs(toolkit) && dynrtc_each_candidate(toolkit, ignore, NULL) == DYNRTC_SUCCESS);
}

/* What the plugin does, when this file is built as one. */
TEST_EXPORT void use_default_toolkit(void)
{
    use(NULL);
}

static void toolkit_round(char **arguments)
{
    dynrtc_toolkit *toolkit = NULL;
    (void)arguments;
    CHECK(dynrtc_open(NULL, &toolkit) == DYNRTC_SUCCESS);
    use(toolkit);
    dynrtc_close(toolkit);
}

static void failure_round(char **arguments)
{
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.path = arguments[0];
    CHECK(dynrtc_configure(&options) == DYNRTC_SUCCESS && dynrtc_library_error(NULL, DYNRTC_NVRTC));
}

/* The loader would give a 12.9. */
static void rejection_round(char **arguments)
{
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    dynrtc_toolkit *toolkit = NULL;
    (void)arguments;
    options.preferred_version = DYNRTC_CUDA(12, 0);
    options.max_version = DYNRTC_CUDA(12, 4);
    CHECK(dynrtc_open(&options, &toolkit) == DYNRTC_SUCCESS && dynrtc_library_error(toolkit, DYNRTC_NVRTC));
    dynrtc_close(toolkit);
}

static void rejections(char **arguments)
{
    repeat(20, rejection_round, arguments);
}

static void toolkits(char **arguments)
{
    repeat(10000, toolkit_round, arguments);
}

static void failures(char **arguments)
{
    repeat(1000, failure_round, arguments);
}

static void compile_once(void)
{
    const dynrtc_result *result =
        dynrtc_compile(NULL, &(dynrtc_source){.text = "__global__ void k() {}"}, NULL, DYNRTC_PTX);
    CHECK(result->status == DYNRTC_SUCCESS);
    dynrtc_result_free(result);
}

/* Forks before the first use, and after a compile. */
static void forks(char **arguments)
{
    (void)arguments;
    for (int i = 0; i < 2; i++) {
        const pid_t child = fork();
        int status = -1;
        CHECK(child >= 0);
        if (child == 0) {
            compile_once();
            _exit(0);
        }
        CHECK(waitpid(child, &status, 0) == child && status == 0);
        compile_once();
    }
}

MAIN(CASE(toolkits), CASE(plugins), CASE(failures), CASE(rejections), CASE(forks))

#endif
