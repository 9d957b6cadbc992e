/* dynrtc_compile and dynrtc_compile_for. */
#include "job.h"

#include <dynrtc/nvrtc_table.h>

DRTC_BEGIN_VENDOR_CALLS

struct compiler_output {
    nvrtcResult (*get_size)(nvrtcProgram, size_t *);
    nvrtcResult (*get)(nvrtcProgram, char *);
    const char *function, *hint;
};

static bool fetch_compiled(struct job *job, const dynrtc_nvrtc_table *nvrtc, nvrtcProgram program, dynrtc_format format)
{
#define DRTC_GETTERS(name) nvrtc->nvrtcGet##name##Size, nvrtc->nvrtcGet##name, "nvrtcGet" #name
    /* In the order of dynrtc_format. */
    const struct compiler_output outputs[] = {
        {DRTC_GETTERS(PTX), "leave out -dlto, --optix-ir and whatever else asks for another output"},
        {DRTC_GETTERS(CUBIN), "it needs a real target, such as -arch=sm_90 and not compute_90, and no -dlto"},
        {DRTC_GETTERS(LTOIR), "it needs -dlto"},
        {DRTC_GETTERS(OptiXIR), "it needs --optix-ir"},
        {DRTC_GETTERS(TileIR), "it needs --enable-tile, and a source with Tile code"},
    };
    const struct compiler_output *output = &outputs[format - DYNRTC_PTX];
    size_t size = 0;
    if (!drtc_check(job, output->function, output->get_size(program, &size)))
        return false;
    char *data = drtc_output(job, format, size, output->hint);
    return data && drtc_check(job, output->function, output->get(program, data));
}

static void fetch_program_log(struct job *job, const dynrtc_nvrtc_table *nvrtc, nvrtcProgram program)
{
    size_t size = 0;
    char *log =
        nvrtc->nvrtcGetProgramLogSize(program, &size) == NVRTC_SUCCESS ? drtc_alloc(&job->arena, size + 1) : NULL;
    if (log && nvrtc->nvrtcGetProgramLog(program, log) == NVRTC_SUCCESS)
        job->log = (struct text){log, strlen(log), size + 1};
}

static void run_program(struct job *job, const dynrtc_nvrtc_table *nvrtc, nvrtcProgram program,
                        const dynrtc_source *source, const char *const *options, dynrtc_format format)
{
    const char *const *expressions = source->name_expressions;
    const size_t count = drtc_count_strings(expressions);
    for (size_t i = 0; i < count; i++)
        if (!drtc_check(job, "nvrtcAddNameExpression", nvrtc->nvrtcAddNameExpression(program, expressions[i])))
            return;
    const nvrtcResult compiled = nvrtc->nvrtcCompileProgram(program, (int)drtc_count_strings(options), options);
    fetch_program_log(job, nvrtc, program);
    if (!drtc_check(job, "nvrtcCompileProgram", compiled) || !fetch_compiled(job, nvrtc, program, format))
        return;
    job->result.code.name = drtc_name_with_math(job, source->name, format == DYNRTC_LTOIR ? options : NULL);
    job->result.code.arch = drtc_find_arch(job, options, &job->result.code);

    const char **lowered = drtc_alloc(&job->arena, (count + 1) * sizeof *lowered);
    job->result.lowered_names = lowered;
    for (size_t i = 0; lowered && i < count; i++) {
        if (!drtc_check(job, "nvrtcGetLoweredName", nvrtc->nvrtcGetLoweredName(program, expressions[i], &lowered[i])))
            return;
        lowered[i] = drtc_copy(&job->arena, lowered[i]);
    }
}

/* Makes a checked copy, without byte-order marks. */
static bool take_source(struct job *job, const dynrtc_source *given, dynrtc_source *source)
{
    if (!given || !given->text)
        return drtc_refuse(job, "the source or its text is NULL");
    const size_t count = drtc_count_strings(given->headers);
    if (count != drtc_count_strings(given->include_names))
        return drtc_refuse(job, "the source's headers and include_names differ in length");
    const char **headers = drtc_alloc(&job->arena, (count + 1) * sizeof *headers);
    *source = *given;
    source->headers = headers;
    bool is_good = headers && drtc_check_text(job, "the source", &source->text);
    for (size_t i = 0; is_good && i < count; i++) {
        headers[i] = given->headers[i];
        is_good = drtc_check_text(job, given->include_names[i], &headers[i]);
    }
    return is_good;
}

static void compile_source(struct job *job, const dynrtc_source *source, const char *const *options,
                           dynrtc_format format)
{
    DRTC_STAMP_USE_OF(DYNRTC_NVRTC);
    const dynrtc_nvrtc_table *nvrtc = dynrtc_nvrtc(job->toolkit);
    const int headers = (int)drtc_count_strings(source->headers);
    nvrtcProgram program = NULL;
    if (drtc_check(job, "nvrtcCreateProgram",
                   nvrtc->nvrtcCreateProgram(&program, source->text, source->name, headers,
                                             headers ? source->headers : NULL, headers ? source->include_names : NULL)))
        run_program(job, nvrtc, program, source, options, format);
    if (program)
        nvrtc->nvrtcDestroyProgram(&program);
}

static bool asks_for_lto(const char *const *options)
{
    return drtc_has_option(options, "-dlto|--dlink-time-opt");
}

static bool is_to_be_linked(struct job *job, const char *const *options)
{
    const char *relocatable = drtc_option_value(&job->arena, options, "-rdc|--relocatable-device-code");
    return asks_for_lto(options) || drtc_has_option(options, "-dc|--device-c") ||
           (relocatable && strcmp(relocatable, "true") == 0);
}

/* NVRTC takes a precompiled header though the headers in it have changed, but not if a macro has. */
static struct list with_key_for_pch(struct job *job, const dynrtc_source *source, struct list given)
{
    const char *key = drtc_hash_of_headers(&job->arena, source, drtc_end_options(job, given));
    struct list options = {0};
    /* Each new value costs 60 MB until the exit. So where there is no key, the options go that only save time. */
    for (size_t i = 0; i < given.count; i++) {
        const char *const option[] = {given.items[i], NULL};
        if (key || !drtc_has_option(option, "-pch|--pch|-use-pch*|--use-pch*"))
            drtc_push(&job->arena, &options, given.items[i]);
        else if (drtc_has_option(option, "*-use-pch")) /* its value is the next option */
            i++;
    }
    if (drtc_has_option(drtc_end_options(job, options), "-pch|--pch")) /* its warning of each older key is no news */
        drtc_push(&job->arena, &options, drtc_copy(&job->arena, "--diag-suppress=629"));
    key = key ? key : drtc_format(&job->arena, "%lx", (unsigned long)drtc_os_now());
    drtc_push(&job->arena, &options, drtc_format(&job->arena, "-DDYNRTC_HEADERS=%s", key));
    return options;
}

/* With a gpu, it chooses the format, and adds the target and the include folders. */
static const char *const *complete_compile_options(struct job *job, const dynrtc_source *source,
                                                   const char *const *given, int gpu, dynrtc_format *format)
{
    struct list options = drtc_copy_options(job, given);
    if (gpu) {
        const bool is_ptx = drtc_add_target(job, &options, gpu, true);
        *format = asks_for_lto(given) ? DYNRTC_LTOIR : is_ptx ? DYNRTC_PTX : DYNRTC_CUBIN;
        /* After the caller's options, so that its own -I folders come first. */
        for (const char *const *dir = drtc_include_dirs(job->toolkit); *dir; dir++)
            drtc_push(&job->arena, &options, drtc_format(&job->arena, "-I%s", *dir));
    }
    if (drtc_has_option(given, "*-pch|*-create-pch*|*-use-pch*"))
        options = with_key_for_pch(job, source, options);
    return drtc_end_options(job, options);
}

static void recall_or_compile(struct job *job, const char *const *given, int gpu)
{
    struct cache_query *query = &job->query;
    do {
        if (!drtc_choose_library(job))
            return;
        query->options = complete_compile_options(job, query->source, given, gpu, &query->format);
        if (!query->options || drtc_recall_result(job))
            return;
    } while (!drtc_load_chosen(job));
    compile_source(job, query->source, query->options, query->format);
    drtc_keep_result(job);
}

static void run_compile(struct job *job, const dynrtc_source *source, const char *const *options, int gpu,
                        dynrtc_format format)
{
    job->call.needs_linker = is_to_be_linked(job, options);
    job->call.avoids_ptx = format == DYNRTC_CUBIN || format == DYNRTC_LTOIR;
    job->query = (struct cache_query){.source = source, .format = format};
    /* The cache's folder, which can hold NVRTC's headers, may be deleted before the compile or during it. */
    drtc_restore_headers(&job->arena, job->toolkit);
    recall_or_compile(job, options, gpu);
    if (job->result.status == DYNRTC_ERROR_VENDOR && drtc_restore_headers(&job->arena, job->toolkit)) {
        job->result = (dynrtc_result){.status = DYNRTC_SUCCESS};
        job->log = (struct text){0};
        recall_or_compile(job, options, gpu);
    }
    drtc_advise(job, job->query.options);
}

DYNRTC_API const dynrtc_result *dynrtc_compile(dynrtc_toolkit *toolkit, const dynrtc_source *source,
                                               const char *const *options, dynrtc_format format)
{
    struct job job;
    dynrtc_source checked = {.text = NULL};
    drtc_open_job(&job, toolkit, DYNRTC_NVRTC);
    if (take_source(&job, source, &checked) &&
        drtc_check_format(&job, "the output", format, DRTC_FORMAT_BIT(DYNRTC_FATBIN) - 1))
        run_compile(&job, &checked, options, 0, format);
    return drtc_close_job(&job);
}

DYNRTC_API const dynrtc_result *dynrtc_compile_for(dynrtc_toolkit *toolkit, const dynrtc_source *source,
                                                   const char *const *options, int gpu)
{
    struct job job;
    dynrtc_source checked = {.text = NULL};
    drtc_open_job(&job, toolkit, DYNRTC_NVRTC);
    job.call.needs_headers = true;
    if (take_source(&job, source, &checked) && drtc_check_gpu(&job, options, &gpu))
        run_compile(&job, &checked, options, gpu, DYNRTC_CUBIN);
    return drtc_close_job(&job);
}

DRTC_END_VENDOR_CALLS
