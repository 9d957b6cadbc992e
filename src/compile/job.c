/* Results, their errors, and the checks of arguments. */
#include "job.h"

#include "../base/kind.h"
#include "../base/parse.h"
#include "../platform/locale_guard.h"

#include <string.h>

/* What a caller's pointer leads to. */
struct owned_result {
    dynrtc_result result;
    struct arena arena;
};

static const char *const no_names[] = {NULL};
static const dynrtc_result out_of_memory = {
    .status = DYNRTC_ERROR_OUT_OF_MEMORY, .log = "dynrtc: out of memory\n", .lowered_names = no_names};

static const char *format_title(dynrtc_format format)
{
    static const char titles[][12] = {"", "PTX", "cubin", "LTO-IR", "OptiX-IR", "Tile IR", "fatbin"};
    return format >= DYNRTC_PTX && format <= DYNRTC_FATBIN ? titles[format] : NULL;
}

void drtc_start(struct job *job, dynrtc_toolkit *toolkit, dynrtc_library library)
{
    *job = (struct job){.toolkit = toolkit, .library = library, .locale = drtc_save_locale()};
}

const dynrtc_result *drtc_finish(struct job *job)
{
    drtc_restore_locale(job->locale);
    struct owned_result *owned = drtc_alloc(&job->arena, sizeof *owned);
    if (!owned) {
        drtc_release(&job->arena);
        return &out_of_memory;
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
    if (result && result != &out_of_memory)
        drtc_release(&((struct owned_result *)result)->arena);
}

static bool fail_job(struct job *job, dynrtc_status status, const char *why)
{
    if (job->result.status == DYNRTC_SUCCESS)
        job->result.status = status;
    const bool mid_line = job->log.length && job->log.data[job->log.length - 1] != '\n';
    drtc_append(&job->arena, &job->log, "%sdynrtc: %s\n", mid_line ? "\n" : "", why);
    return false;
}

bool drtc_refuse(struct job *job, const char *why)
{
    return fail_job(job, DYNRTC_ERROR_INVALID_ARGUMENT, why);
}

bool drtc_check(struct job *job, const char *function, int status)
{
    if (status == 0)
        return !job->arena.exhausted;
    struct arena *arena = &job->arena;
    if (DYNRTC_IS_MISSING(status)) {
        const int version = dynrtc_library_version(job->toolkit, job->library);
        const char *title = kind_title(kind_of_library(job->library));
        return fail_job(
            job, (dynrtc_status)status,
            drtc_format(arena, "%s %d.%d has no %s", title, MAJOR_OF(version), MINOR_OF(version), function));
    }
    job->result.vendor_status = status;
    const char *name = dynrtc_vendor_status_string(job->library, status);
    return fail_job(job, DYNRTC_ERROR_VENDOR,
                    drtc_format(arena, "%s returned %d: %s", function, status, name ? name : "unknown status"));
}

bool drtc_check_library(struct job *job)
{
    const dynrtc_status status = dynrtc_load(job->toolkit, job->library);
    job->arena.exhausted |= status == DYNRTC_ERROR_OUT_OF_MEMORY;
    if (status == DYNRTC_SUCCESS || job->arena.exhausted)
        return !job->arena.exhausted;
    /* Another thread may have configured the toolkit since, and made the load succeed. */
    const char *error = dynrtc_library_error(job->toolkit, job->library);
    return !error || fail_job(job, status, error);
}

bool drtc_check_format(struct job *job, const char *what, dynrtc_format format, unsigned allowed)
{
    const char *title = format_title(format);
    if (!title)
        return drtc_refuse(job, drtc_format(&job->arena, "%s has the unknown format %d", what, (int)format));
    return (allowed & FORMAT_BIT(format)) ||
           drtc_refuse(job, drtc_format(&job->arena, "%s cannot be %s with %s", what, title,
                                        kind_title(kind_of_library(job->library))));
}

bool drtc_check_inputs(struct job *job, const dynrtc_code *inputs, size_t count, unsigned allowed)
{
    if (!inputs || !count)
        return drtc_refuse(job, "there are no inputs");
    for (size_t i = 0; i < count; i++) {
        char what[32];
        snprintf(what, sizeof what, "inputs[%lu]", (unsigned long)i);
        if (!inputs[i].data || !inputs[i].size)
            return drtc_refuse(job, drtc_format(&job->arena, "%s is empty; did the call that made it fail?", what));
        if (!drtc_check_format(job, what, inputs[i].format, allowed))
            return false;
    }
    return true;
}

void *drtc_output(struct job *job, dynrtc_format format, size_t size, const char *hint)
{
    /* Absent text is a lone NUL. */
    if (size <= 1) {
        drtc_refuse(job, drtc_format(&job->arena, "these options made no %s: %s", format_title(format), hint));
        return NULL;
    }
    void *data = drtc_alloc(&job->arena, size + 1);
    job->result.code = (dynrtc_code){.format = format, .data = data, .size = size};
    return data;
}

dynrtc_code drtc_terminated(struct job *job, dynrtc_code input)
{
    if (input.format == DYNRTC_PTX && ((const char *)input.data)[input.size - 1] != '\0') {
        input.data = drtc_copy_part(&job->arena, input.data, input.size);
        input.size = job->arena.exhausted ? 1 : input.size + 1;
    }
    return input;
}

/* "90a" from " sm_90a, debug"; or NULL. */
static const char *arch_in(struct arena *arena, const char *text)
{
    text += strspn(text, "= \t");
    text += strspn(text, "abcdefghijklmnopqrstuvwxyz");
    const size_t length = *text == '_' ? strspn(++text, "0123456789") : 0;
    return length ? drtc_copy_part(arena, text, length + strspn(text + length, "af")) : NULL;
}

const char *drtc_find_arch(struct job *job, const char *const *options, const dynrtc_code *code)
{
    const char *arch = NULL;
    for (; options && *options; options++) {
        const char *option = *options + strspn(*options, " "), *value = drtc_after(option, "-arch");
        if (!value)
            value = drtc_after(option, "--gpu-architecture");
        if (value && strchr("= \t", *value)) /* or at its end, with the value in the next option */
            arch = arch_in(&job->arena, *value || !options[1] ? value : options[1]);
    }
    for (const char *line = code->format == DYNRTC_PTX ? code->data : NULL; line && !arch; line = strchr(line, '\n')) {
        line += strspn(line, " \t\r\n");
        if (drtc_after(line, ".target"))
            arch = arch_in(&job->arena, line + strlen(".target"));
    }
    return arch;
}

size_t drtc_count_strings(const char *const *strings)
{
    size_t count = 0;
    while (strings && strings[count])
        count++;
    return count;
}
