/* On a machine with a GPU: what dynrtc_driver_version costs, and whether a child forked after it can use CUDA.
 *   cc -O2 -Iinclude bench/driver.c build/demo/src/libdynrtc.a -o driver && ./driver
 */
#include "../tests/programs/support.h"

#include <dynrtc/dynrtc.h>

#include <sys/wait.h>

static int initialise_cuda(void)
{
    void *driver = open_plugin("libcuda.so.1");
    CHECK(driver);
    return ((int (*)(unsigned))plugin_function(driver, "cuInit"))(0);
}

static int initialise_in_a_child(void)
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0)
        _exit(initialise_cuda());
    CHECK(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

int main(void)
{
    const double start = now_ms();
    const int version = dynrtc_driver_version();
    const double first = now_ms();
    CHECK(version && dynrtc_driver_version() == version);
    printf("driver %d: first call %.2f ms, second %.2f ms; ", version, first - start, now_ms() - first);
    printf("cuInit in a child returns %d; ", initialise_in_a_child());

    const double before = now_ms();
    CHECK(initialise_cuda() == 0);
    const double took = now_ms() - before;
    printf("cuInit itself takes %.0f ms, after which a child's returns %d\n", took, initialise_in_a_child());
    return 0;
}
