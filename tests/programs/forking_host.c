/* forking_host CASE PLUGIN: forks while a plugin that holds dynrtc is at work. The plugin is probe.c. */
#include "children.h"

#include <semaphore.h>
#include <stdatomic.h>

static sem_t entered, forked;
static atomic_bool is_finished;
static int (*probe)(char **);

/* A library made by the tests calls this from its constructor. */
TEST_EXPORT void test_hook(void)
{
    sem_post(&entered);
    sem_wait(&forked);
}

static int load_nvrtc(long unused)
{
    (void)unused;
    return probe((char *[]){"nvrtc", NULL});
}

THREAD_FUNCTION(first_call, unused)
{
    (void)unused;
    load_nvrtc(0);
    return NULL;
}

static void *open_probe(const char *path)
{
    void *plugin = open_plugin(path);
    CHECK(plugin);
    probe = (int (*)(char **))plugin_function(plugin, "probe");
    return plugin;
}

static void during_a_load(char **arguments)
{
    test_thread thread;
    CHECK(sem_init(&entered, 0, 0) == 0 && sem_init(&forked, 0, 0) == 0);
    open_probe(arguments[0]);
    start_thread(&thread, first_call, NULL);
    sem_wait(&entered);
    in_a_child(load_nvrtc, 0);
    sem_post(&forked);
    join_thread(thread);
    in_a_child(load_nvrtc, 0);
}

static int do_nothing(long unused)
{
    return (int)unused;
}

THREAD_FUNCTION(keep_forking, unused)
{
    (void)unused;
    while (!is_finished)
        in_a_child(do_nothing, 0);
    return NULL;
}

static void while_unloading(char **arguments)
{
    test_thread thread;
    start_thread(&thread, keep_forking, NULL);
    for (int round = 0; round < 100; round++) {
        void *plugin = open_probe(arguments[0]);
        load_nvrtc(0);
        CHECK(dlclose(plugin) == 0);
    }
    is_finished = true;
    join_thread(thread);
}

MAIN(CASE(during_a_load), CASE(while_unloading))
