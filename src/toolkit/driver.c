/* The driver, of which a process has one whatever its toolkits, and what it tells of the machine. */
#include "toolkit.h"

static struct member the_driver;

struct member *drtc_driver_member(void)
{
    return &the_driver;
}

static struct list driver_files(struct search *search)
{
    struct list files = {0};
    for (size_t i = 0; i < search->resident.count; i++)
        if (((const struct candidate *)search->resident.items[i])->library == drtc_driver())
            drtc_push(&search->arena, &files, search->resident.items[i]);
    const struct list found = drtc_find_drivers(search);
    for (size_t i = 0; i < found.count; i++)
        drtc_push(&search->arena, &files, found.items[i]);
    return files;
}

/* Loads the first usable one of the files, and gives each before it its reason. */
static const struct candidate *bind_first_driver(struct search *search, struct list files, struct binding *binding)
{
    for (size_t i = 0; i < files.count && !search->refusal; i++) {
        struct candidate *file = files.items[i];
        if (drtc_inspect_candidate(search, file) || search->arena.exhausted)
            continue;
        if ((file->reason = drtc_bind_driver(search, file, binding)) == NULL)
            return file;
    }
    return NULL;
}

/* Returns false if memory ran out. With `remember`, a failure stands until the next dynrtc_configure. */
static bool load_driver(struct search *search, bool remember, bool trace)
{
    struct binding binding;
    const struct list files = driver_files(search);
    const struct candidate *loaded = bind_first_driver(search, files, &binding);
    const char *text = search->refusal ? search->refusal : drtc_driver_text(&search->arena, files, loaded);
    if (search->arena.exhausted)
        return false;
    if (trace)
        drtc_trace(text);

    dynrtc_toolkit *keeper = drtc_toolkit(NULL);
    drtc_os_lock();
    const bool is_news = !the_driver.loaded && (loaded || remember);
    const char *kept = is_news ? drtc_keep(keeper, loaded ? loaded->path : text) : NULL;
    const bool had_memory = drtc_kept_all(keeper);
    if (is_news && had_memory)
        drtc_publish_member(&the_driver, loaded ? &binding : NULL, kept);
    drtc_os_unlock();
    return had_memory;
}

static bool search_for_driver(bool remember)
{
    const struct host_state host = drtc_os_enter();
    struct search search = {.refusal = NULL};
    /* A setting that is not understood is the concern of the toolkits, and must not cost a program its driver. */
    const bool trace = remember && drtc_wants_trace(&search);
    search.refusal = NULL;
    drtc_read_process(&search);
    const bool had_memory = load_driver(&search, remember, trace);
    drtc_free_arena(&search.arena);
    drtc_os_leave(host);
    return had_memory;
}

bool drtc_attempt_driver(void)
{
    return search_for_driver(true);
}

struct machine drtc_glance_at_machine(struct search *search)
{
    struct machine machine = {.has_driver = false};
    for (size_t i = 0; i < search->resident.count; i++)
        machine.is_driver_loaded |= ((const struct candidate *)search->resident.items[i])->library == drtc_driver();
    machine.has_driver = machine.is_driver_loaded || drtc_find_drivers(search).count;
    return machine;
}

void drtc_ask_machine(struct search *search, struct machine *machine)
{
    if (!DRTC_ATOMIC_LOAD(the_driver.loaded))
        search->arena.exhausted |= !load_driver(search, false, false);
    const struct binding *driver = DRTC_ATOMIC_LOAD(the_driver.loaded);
    machine->is_known = true;
    machine->driver = driver ? driver->version : 0;
    machine->is_initialised = driver && machine->is_driver_loaded && drtc_ask_gpus(driver->handle, &machine->gpus);
}

int drtc_driver_release(void)
{
    const bool had_memory = DRTC_ATOMIC_LOAD(the_driver.loaded) || search_for_driver(false);
    const struct binding *driver = DRTC_ATOMIC_LOAD(the_driver.loaded);
    return driver ? driver->version : had_memory ? 0 : -1;
}

DYNRTC_API int dynrtc_driver_version(void)
{
    const int release = drtc_driver_release();
    return release < 0 ? 0 : release;
}
