/* A job's life: its result, and its log of failures. */
#include "job.h"

/* What a caller's pointer leads to. */
struct owned_result {
    dynrtc_result result;
    struct arena arena;
};

static const char *const no_names[] = {NULL};
static const struct owned_result out_of_memory = {
    .result = {.status = DYNRTC_ERROR_OUT_OF_MEMORY, .log = "dynrtc: out of memory\n", .lowered_names = no_names}};

void drtc_open_job(struct job *job, dynrtc_toolkit *toolkit, dynrtc_library library)
{
    *job = (struct job){.toolkit = toolkit, .library = drtc_library_by_id(library), .thread = save_thread_state()};
}

const dynrtc_result *drtc_close_job(struct job *job)
{
    drtc_restore_locale(job->locale);
    struct owned_result *owned = drtc_alloc(&job->arena, sizeof *owned);
    restore_thread_state(job->thread);
    if (!owned) {
        drtc_free_arena(&job->arena);
        return &out_of_memory.result;
    }
    *owned = (struct owned_result){job->result, job->arena};
    dynrtc_result *result = &owned->result;
    result->log = job->log.data ? job->log.data : "";
    if (result->status != DYNRTC_SUCCESS)
        result->code = (dynrtc_code){0};
    if (result->status != DYNRTC_SUCCESS || !result->lowered_names)
        result->lowered_names = no_names;
    return result;
}

DYNRTC_API void dynrtc_result_free(const dynrtc_result *result)
{
    struct owned_result *owned = (struct owned_result *)(uintptr_t)result;
    if (owned && owned->arena.blocks) /* out_of_memory has none, and may be that of another module's copy */
        drtc_free_arena(&owned->arena);
}

bool drtc_fail(struct job *job, dynrtc_status status, const char *why)
{
    /* When dynrtc itself refuses, its cause is the first line, ahead of any warnings of NVIDIA's. */
    const bool goes_first = job->result.status == DYNRTC_SUCCESS && status != DYNRTC_ERROR_VENDOR;
    const char *earlier = goes_first && job->log.data ? job->log.data : "";
    if (job->result.status == DYNRTC_SUCCESS)
        job->result.status = status;
    if (goes_first)
        job->log = (struct text){0};
    const bool mid_line = job->log.length && job->log.data[job->log.length - 1] != '\n';
    drtc_append(&job->arena, &job->log, "%sdynrtc: %s\n%s", mid_line ? "\n" : "", why, earlier);
    return false;
}

bool drtc_refuse(struct job *job, const char *why)
{
    return drtc_fail(job, DYNRTC_ERROR_INVALID_ARGUMENT, why);
}

bool drtc_check(struct job *job, const char *function, int64_t result)
{
    const int status = (int)result;
    if (status == 0)
        return !job->arena.out_of_memory;
    struct arena *arena = &job->arena;
    if (status == DYNRTC_ERROR_FUNCTION_NOT_FOUND) {
        const int version = dynrtc_library_version(job->toolkit, job->library->id);
        return drtc_fail(job, (dynrtc_status)status,
                         drtc_format(arena, "%s %d.%d has no %s", job->library->title, DRTC_MAJOR_OF(version),
                                     DRTC_MINOR_OF(version), function));
    }
    job->result.vendor_status = status;
    const char *name = drtc_describe_status(job->library->id, status, false);
    return drtc_fail(job, DYNRTC_ERROR_VENDOR,
                     drtc_format(arena, "%s returned %d: %s", function, status, name ? name : "unknown status"));
}

bool drtc_check_library(struct job *job)
{
    const dynrtc_status status = drtc_load_for(job->toolkit, job->library->id, job->call);
    job->arena.out_of_memory |= status == DYNRTC_ERROR_OUT_OF_MEMORY;
    if (job->arena.out_of_memory)
        return false;
    /* Another thread may have configured the toolkit since, and made the load succeed. */
    const char *error = dynrtc_library_error(job->toolkit, job->library->id);
    if (error)
        return drtc_fail(job, status, error);
    if (!job->has_library)
        job->locale = drtc_save_locale(dynrtc_library_version(job->toolkit, job->library->id));
    return job->has_library = true;
}

bool drtc_choose_library(struct job *job)
{
    drtc_os_lock();
    job->query.folder = drtc_toolkit(job->toolkit)->options.cache;
    drtc_os_unlock();
    job->query.library = job->query.folder ? drtc_select(job->toolkit, job->library, job->call) : NULL;
    if (!job->query.library && job->result.status == DYNRTC_SUCCESS && drtc_check_library(job))
        job->query.library = selected_file(job->toolkit, job->library);
    return job->query.library && job->result.status == DYNRTC_SUCCESS && !job->arena.out_of_memory;
}

bool drtc_recall_result(struct job *job)
{
    if (drtc_cache_find(&job->arena, &job->query, &job->result))
        drtc_append(&job->arena, &job->log, "%s", job->result.log);
    return job->result.is_cached;
}

bool drtc_load_chosen(struct job *job)
{
    if (!drtc_check_library(job))
        return false;
    /* Its builtins are chosen again at the load. */
    const struct record *chosen = job->query.library;
    job->query.library = selected_file(job->toolkit, job->library);
    return is_unchanged(chosen, job->query.library);
}

void drtc_keep_result(struct job *job)
{
    job->result.log = job->log.data ? job->log.data : "";
    if (job->result.status == DYNRTC_SUCCESS && !job->arena.out_of_memory)
        drtc_cache_store(&job->query, &job->result);
}

struct list drtc_copy_options(struct job *job, const char *const *options)
{
    struct list copy = {0};
    for (; options && *options; options++)
        drtc_push(&job->arena, &copy, drtc_copy(&job->arena, *options));
    return copy;
}

const char *const *drtc_end_options(struct job *job, struct list options)
{
    const char **strings = drtc_alloc(&job->arena, (options.count + 1) * sizeof *strings);
    for (size_t i = 0; strings && i < options.count; i++)
        strings[i] = options.items[i];
    return job->result.status == DYNRTC_SUCCESS ? strings : NULL;
}
