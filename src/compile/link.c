/* dynrtc_link and dynrtc_link_for. */
#include "link.h"

#define DRTC_MACHINE_INPUTS (DRTC_FORMAT_BIT(DYNRTC_PTX) | DRTC_FORMAT_BIT(DYNRTC_CUBIN))
#define DRTC_LINK_OUTPUTS (DRTC_MACHINE_INPUTS | DRTC_FORMAT_BIT(DYNRTC_LTOIR))
#define DRTC_LINK_INPUTS (DRTC_LINK_OUTPUTS | DRTC_FORMAT_BIT(DYNRTC_FATBIN) | DRTC_FORMAT_BIT(DYNRTC_ARCHIVE))

static bool take_link_inputs(struct job *job, struct link *link, const dynrtc_code *inputs, size_t count)
{
    *link = (struct link){.inputs = drtc_take_inputs(job, inputs, count, DRTC_LINK_INPUTS), .count = count};
    link->fatbins = link->inputs ? drtc_alloc(&job->arena, count * sizeof *link->fatbins) : NULL;
    for (size_t i = 0; link->fatbins && i < count; i++) {
        struct list entries = {0};
        const char *fault =
            inputs[i].format == DYNRTC_FATBIN ? drtc_read_fatbin(&job->arena, inputs[i], &entries) : NULL;
        if (fault)
            return drtc_refuse_input(job, i, fault);
        if (entries.count)
            drtc_push_copy(&job->arena, &link->fatbins[i], &entries, sizeof entries);
        if (inputs[i].format == DYNRTC_ARCHIVE)
            link->fatbins[i] = drtc_read_archive(&job->arena, inputs[i]);
    }
    return link->fatbins != NULL;
}

static void set_link_options(struct job *job, struct link *link, struct list options)
{
    link->options = drtc_end_options(job, options);
    const char *arch = drtc_find_arch(job, link->options, NULL);
    link->arch = arch ? drtc_read_number(&arch) : 0;
}

/* Adds the target, and -lto and -ptx where they are needed. */
static void add_options_for_gpu(struct job *job, struct link *link, struct list *options, int gpu)
{
    bool all_have_lto = true, needs_lto = false; /* nvJitLink makes PTX from nothing but LTO-IR */
    link->arch = job->call.gpu;
    for (size_t i = 0; i < link->count; i++) {
        const bool has_lto = input_offers(link, i, DRTC_FORMAT_BIT(DYNRTC_LTOIR));
        all_have_lto &= has_lto;
        needs_lto |= has_lto && !input_offers(link, i, DRTC_MACHINE_INPUTS);
    }
    const bool is_ptx = drtc_add_target(job, options, gpu, all_have_lto) || drtc_has_text(*options, "-ptx");
    if ((needs_lto || is_ptx) && !drtc_has_text(*options, "-lto"))
        drtc_push(&job->arena, options, drtc_copy(&job->arena, "-lto"));
    if (is_ptx && !drtc_has_text(*options, "-ptx"))
        drtc_push(&job->arena, options, drtc_copy(&job->arena, "-ptx"));
    link->format = is_ptx ? DYNRTC_PTX : DYNRTC_CUBIN;
}

static void add_lto_entries(struct job *job, const struct list *entries, int arch, struct list *codes)
{
    for (size_t i = 0; i < entries->count; i++) {
        struct fatbin_entry *entry = entries->items[i];
        if (entry->code.format == DYNRTC_LTOIR && entry_serves(entry, arch))
            drtc_push(&job->arena, codes, &entry->code);
    }
}

/* The dynrtc_codes of LTO-IR that the link could take. */
static struct list lto_codes(struct job *job, const struct link *link)
{
    struct list codes = {0};
    for (size_t i = 0; drtc_has_option(link->options, "-lto") && i < link->count; i++) {
        if (link->inputs[i].format == DYNRTC_LTOIR)
            drtc_push_copy(&job->arena, &codes, &link->inputs[i], sizeof(dynrtc_code));
        for (size_t k = 0; k < link->fatbins[i].count; k++)
            add_lto_entries(job, link->fatbins[i].items[k], link->arch, &codes);
    }
    return codes;
}

static bool complete_link_options(struct job *job, struct link *link, const char *const *given, int gpu)
{
    struct list options = drtc_copy_options(job, given);
    if (gpu)
        add_options_for_gpu(job, link, &options, gpu);
    set_link_options(job, link, options);
    drtc_add_math_options(job, lto_codes(job, link), given, &options);
    set_link_options(job, link, options);
    return link->options && drtc_check_link_inputs(job, link);
}

static void run_link(struct job *job, struct link *link, const char *const *given, int gpu)
{
    job->query = (struct cache_query){.inputs = link->inputs, .count = link->count};
    do {
        if (!drtc_choose_library(job) || !complete_link_options(job, link, given, gpu))
            return;
        job->query.options = link->options;
        job->query.format = link->format;
        if (drtc_recall_result(job))
            return;
    } while (!drtc_load_chosen(job));
    dynrtc_code *code = &job->result.code;
    if (drtc_run_linker(job, link->inputs, link->count, link->options, link->format)) {
        code->arch = drtc_find_arch(job, link->options, code);
        code->name = drtc_name_with_math(job, NULL, link->format == DYNRTC_LTOIR ? link->options : NULL);
        drtc_check_link_output(job, link);
    }
    drtc_keep_result(job);
    drtc_advise(job, link->options);
    drtc_advise_on_releases(job, link->inputs, link->count);
}

DYNRTC_API const dynrtc_result *dynrtc_link(dynrtc_toolkit *toolkit, const dynrtc_code *inputs, size_t count,
                                            const char *const *options, dynrtc_format format)
{
    struct job job;
    struct link link = {.count = 0};
    drtc_open_job(&job, toolkit, DYNRTC_NVJITLINK);
    if (take_link_inputs(&job, &link, inputs, count) &&
        drtc_check_format(&job, "the output", format, DRTC_LINK_OUTPUTS)) {
        link.format = format;
        run_link(&job, &link, options, 0);
    }
    return drtc_close_job(&job);
}

DYNRTC_API const dynrtc_result *dynrtc_link_for(dynrtc_toolkit *toolkit, const dynrtc_code *inputs, size_t count,
                                                const char *const *options, int gpu)
{
    struct job job;
    struct link link = {.count = 0};
    drtc_open_job(&job, toolkit, DYNRTC_NVJITLINK);
    job.call.needs_linker = true; /* nvJitLink follows NVRTC */
    if (take_link_inputs(&job, &link, inputs, count) && drtc_check_gpu(&job, options, &gpu))
        run_link(&job, &link, options, gpu);
    return drtc_close_job(&job);
}
