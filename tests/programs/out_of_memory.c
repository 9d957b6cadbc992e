/* Makes each single allocation fail in turn, libc's own too. Every answer must be right or say "out of memory", and
 * nothing may leak. It replaces malloc, so it needs glibc, and does nothing under a sanitizer. */
#include "support.h"

#include <dynrtc/compile.h>

#include <errno.h>
#include <sys/wait.h>

static long countdown, live;

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

#if !defined(SANITIZED) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

static bool fails_now(void)
{
    const bool fails = --countdown == 0;
    if (fails)
        errno = ENOMEM;
    return fails;
}

void *calloc(size_t count, size_t size)
{
    void *memory = fails_now() ? NULL : __libc_calloc(count, size);
    live += memory != NULL;
    return memory;
}

void *realloc(void *memory, size_t size)
{
    void *moved = fails_now() ? NULL : __libc_realloc(memory, size);
    live += !memory && moved;
    return moved;
}

void *malloc(size_t size)
{
    void *volatile nothing = NULL; /* or the compiler turns the call back into malloc */
    return realloc(nothing, size);
}

void free(void *memory)
{
    live -= memory != NULL;
    __libc_free(memory);
}
#endif

static void hash_candidate(const dynrtc_candidate *candidate, void *user)
{
    const char *rejected = candidate->rejected ? candidate->rejected : "";
    unsigned long long *hash = user;
    *hash = *hash * 31 + hash_bytes(candidate->path, strlen(candidate->path)) + hash_bytes(rejected, strlen(rejected));
    *hash += (unsigned)candidate->chosen;
}

/* The first round has no failure, and sets what is right. */
static void compare(size_t index, unsigned long long hash)
{
    static unsigned long long right[16];
    if (!right[index])
        right[index] = hash;
    CHECK(hash == right[index]);
}

static void check_result(size_t index, const dynrtc_result *result)
{
    if (result->status == DYNRTC_ERROR_OUT_OF_MEMORY)
        CHECK(strstr(result->log, "out of memory") && !result->code.data && !*result->lowered_names);
    else
        compare(index, 1 + result->status + hash_bytes(result->code.data, result->code.size) + strlen(result->log));
    dynrtc_result_free(result);
}

static void use(dynrtc_toolkit *toolkit)
{
    if (getenv("CACHE")) /* which answers before a load */
        check_result(10, dynrtc_compile_for(toolkit, &(dynrtc_source){.text = "#include <cuda.h>"}, NULL, 80));
    for (unsigned library = DYNRTC_NVFATBIN; library; library /= 2) {
        /* One that ran out of memory is not remembered, so the second try settles it. */
        const dynrtc_status status = dynrtc_load(toolkit, library);
        const char *path = dynrtc_library_path(toolkit, library), *error = dynrtc_library_error(toolkit, library);
        CHECK(status == DYNRTC_ERROR_OUT_OF_MEMORY || (status == DYNRTC_SUCCESS) == (path != NULL));
        compare(library, hash_bytes(path ? path : error, strlen(path ? path : error)));
    }
    unsigned long long hash = 1;
    if (dynrtc_each_candidate(toolkit, hash_candidate, &hash) != DYNRTC_ERROR_OUT_OF_MEMORY)
        compare(5, hash);
    const char *const *dirs = dynrtc_include_dirs(toolkit);
    if (!*dirs)
        dirs = dynrtc_include_dirs(toolkit);
    compare(6, *dirs ? hash_bytes(*dirs, strlen(*dirs)) : 1);

    const char *const expressions[] = {"a", NULL}, *const options[] = {"-arch=sm_80", NULL};
    const dynrtc_source source = {.text = "", .name = "a.cu", .name_expressions = expressions};
    const dynrtc_code ptx = {.format = DYNRTC_PTX, .data = ".target sm_80", .size = 13};
    check_result(7, dynrtc_compile(toolkit, &source, options, DYNRTC_PTX));
    check_result(8, dynrtc_link(toolkit, &ptx, 1, options, DYNRTC_CUBIN));
    check_result(9, dynrtc_pack(toolkit, &ptx, 1, NULL));
}

static void one_round(const dynrtc_options *options)
{
    dynrtc_toolkit *toolkit = NULL;
    const dynrtc_status status = dynrtc_open(options, &toolkit);
    if (status == DYNRTC_SUCCESS)
        use(toolkit);
    else
        CHECK(status == DYNRTC_ERROR_OUT_OF_MEMORY && !dynrtc_library_path(toolkit, DYNRTC_NVRTC));
    dynrtc_close(toolkit);
}

/* A number for the release that a child finds, with nothing loaded yet and one allocation failing; 0 if none did. */
static int first_load_in_a_child(const dynrtc_options *options, long failing)
{
    const pid_t child = fork();
    if (child == 0) {
        dynrtc_toolkit *toolkit = NULL;
        CHECK(dynrtc_open(options, &toolkit) == DYNRTC_SUCCESS);
        countdown = failing;
        const dynrtc_status status = dynrtc_load(toolkit, DYNRTC_NVRTC);
        const bool failed = countdown <= 0;
        countdown = 0;
        CHECK(status == DYNRTC_SUCCESS || status == DYNRTC_ERROR_OUT_OF_MEMORY);
        _exit(failed ? 2 + dynrtc_library_version(toolkit, DYNRTC_NVRTC) / 10 % 200 : 0);
    }
    int status = 0;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) != EXIT_FAILURE);
    return WEXITSTATUS(status);
}

/* Each in a child, where this call is the first to need the driver. */
static int fail_in_link_for(void)
{
    const dynrtc_code ptx = {.format = DYNRTC_PTX, .data = ".target sm_80", .size = 13};
    CHECK(dynrtc_load(NULL, DYNRTC_NVJITLINK) == DYNRTC_SUCCESS);
    long failing = 0;
    for (int status = 0; WEXITSTATUS(status) != 2;) {
        countdown = 0;
        failing++;
        if (fork() == 0) {
            countdown = failing;
            const dynrtc_status linked = dynrtc_link_for(NULL, &ptx, 1, NULL, 80)->status;
            CHECK(linked == DYNRTC_SUCCESS || linked == DYNRTC_ERROR_OUT_OF_MEMORY);
            _exit(countdown > 0 ? 2 : 0);
        }
        CHECK(wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) != EXIT_FAILURE);
    }
    printf("allocations %ld\n", failing - 1);
    return 0;
}

/* Takes a path, --link-for, or nothing. */
int main(int count, char **arguments)
{
    if (same(arguments[1], "--link-for"))
        return fail_in_link_for();
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.path = count > 1 ? arguments[1] : NULL;
    options.require = DYNRTC_NVJITLINK;
    options.cache = getenv("CACHE");
    /* The loader allocates only at a library's first load. */
    const int right = first_load_in_a_child(&options, 0);
    int found = 0;
    for (long failing = 1; (found = first_load_in_a_child(&options, failing)) != 0; failing++)
        CHECK(found == right);

    one_round(&options);
    const long settled = live;
    long failing = 0;
    do {
        countdown = ++failing;
        one_round(&options);
        CHECK(live == settled);
    } while (countdown <= 0);
    countdown = 0;
    printf("allocations %ld\n", failing - 1);
    return 0;
}
