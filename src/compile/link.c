/* dynrtc_link and dynrtc_link_for. */
#include "job.h"

#include <dynrtc/nvjitlink_table.h>

DRTC_BEGIN_VENDOR_CALLS

#define DRTC_LINK_OUTPUTS (DRTC_FORMAT_BIT(DYNRTC_PTX) | DRTC_FORMAT_BIT(DYNRTC_CUBIN) | DRTC_FORMAT_BIT(DYNRTC_LTOIR))
#define DRTC_LINK_INPUTS (DRTC_LINK_OUTPUTS | DRTC_FORMAT_BIT(DYNRTC_FATBIN) | DRTC_FORMAT_BIT(DYNRTC_ARCHIVE))

struct linker {
    struct job job;
    const dynrtc_nvjitlink_table *api;
    nvJitLinkHandle handle;
};

/* From 12.9 at least, nvJitLink drops a cubin that is already linked, and reports success. */
static bool check_relocatable(struct job *job, const dynrtc_code *inputs, size_t count)
{
    const size_t elf_type = 16, executable = 2;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *bytes = inputs[i].data;
        if (inputs[i].format == DYNRTC_CUBIN && inputs[i].size > elf_type && bytes[elf_type] == executable)
            return drtc_refuse(job,
                               drtc_format(&job->arena, "inputs[%lu] is not relocatable; compile it with -rdc=true",
                                           (unsigned long)i));
    }
    return true;
}

static void fetch_link_log(struct linker *linker, nvJitLinkResult (*get_size)(nvJitLinkHandle, size_t *),
                           nvJitLinkResult (*get)(nvJitLinkHandle, char *))
{
    struct job *job = &linker->job;
    size_t size = 0;
    char *log = linker->handle && get_size(linker->handle, &size) == NVJITLINK_SUCCESS && size
                    ? drtc_alloc(&job->arena, size + 1)
                    : NULL;
    if (log && get(linker->handle, log) == NVJITLINK_SUCCESS)
        drtc_append(&job->arena, &job->log, "%s", log);
}

/* Takes the steps up to the first that fails, which *function names. */
static nvJitLinkResult run_linker(struct linker *linker, const dynrtc_code *inputs, size_t count,
                                  const char *const *options, const char **function)
{
    static const nvJitLinkInputType types[] = {[DYNRTC_PTX] = NVJITLINK_INPUT_PTX,
                                               [DYNRTC_CUBIN] = NVJITLINK_INPUT_CUBIN,
                                               [DYNRTC_LTOIR] = NVJITLINK_INPUT_LTOIR,
                                               [DYNRTC_FATBIN] = NVJITLINK_INPUT_FATBIN,
                                               [DYNRTC_ARCHIVE] = NVJITLINK_INPUT_LIBRARY};
    static const char *const no_options[] = {NULL};
    *function = "nvJitLinkCreate";
    nvJitLinkResult status = linker->api->nvJitLinkCreate(&linker->handle, (uint32_t)drtc_count_strings(options),
                                                          without_const(options ? options : no_options));
    for (size_t i = 0; i < count && status == NVJITLINK_SUCCESS; i++) {
        const dynrtc_code input = drtc_terminated(&linker->job, inputs[i]);
        *function = drtc_format(&linker->job.arena, "nvJitLinkAddData for inputs[%lu]", (unsigned long)i);
        if (linker->job.arena.out_of_memory)
            return status;
        status = linker->api->nvJitLinkAddData(linker->handle, types[input.format], input.data, input.size,
                                               input.name ? input.name : "input");
    }
    if (status != NVJITLINK_SUCCESS)
        return status;
    *function = "nvJitLinkComplete";
    return linker->api->nvJitLinkComplete(linker->handle);
}

struct linker_output {
    nvJitLinkResult (*get_size)(nvJitLinkHandle, size_t *);
    const char *function, *hint;
};

static bool fetch_linked(struct linker *linker, dynrtc_format format)
{
    const dynrtc_nvjitlink_table *api = linker->api;
    /* In the order of dynrtc_format. */
    const struct linker_output outputs[] = {
        {api->nvJitLinkGetLinkedPtxSize, "nvJitLinkGetLinkedPtx", "it needs -lto and -ptx"},
        {api->nvJitLinkGetLinkedCubinSize, "nvJitLinkGetLinkedCubin", "it needs -arch=sm_NN, and no -ptx"},
        {api->nvJitLinkGetLinkedLTOIRSize, "nvJitLinkGetLinkedLTOIR", "it needs -lto, and LTO-IR among the inputs"},
    };
    const struct linker_output *output = &outputs[format - DYNRTC_PTX];
    size_t size = 0;
    /* After a link that succeeded, nvJitLink says by an error that an output is absent. */
    nvJitLinkResult status = output->get_size(linker->handle, &size);
    if ((int)status == DYNRTC_ERROR_FUNCTION_NOT_FOUND)
        return drtc_check(&linker->job, output->function, status);
    void *data = drtc_output(&linker->job, format, status == NVJITLINK_SUCCESS ? size : 0, output->hint);
    if (!data)
        return false;
    if (format == DYNRTC_PTX)
        status = api->nvJitLinkGetLinkedPtx(linker->handle, data);
    else
        status = (format == DYNRTC_CUBIN ? api->nvJitLinkGetLinkedCubin : api->nvJitLinkGetLinkedLTOIR)(linker->handle,
                                                                                                        data);
    return drtc_check(&linker->job, output->function, status);
}

static void link_inputs(struct linker *linker, const dynrtc_code *inputs, size_t count, const char *const *options,
                        dynrtc_format format)
{
    DRTC_STAMP_USE_OF(DYNRTC_NVJITLINK);
    struct job *job = &linker->job;
    const char *function = NULL;
    linker->api = dynrtc_nvjitlink(job->toolkit);
    const nvJitLinkResult status = run_linker(linker, inputs, count, options, &function);
    /* nvJitLinkCreate sets the handle even when it refuses an option, and then the log says which. */
    fetch_link_log(linker, linker->api->nvJitLinkGetErrorLogSize, linker->api->nvJitLinkGetErrorLog);
    fetch_link_log(linker, linker->api->nvJitLinkGetInfoLogSize, linker->api->nvJitLinkGetInfoLog);
    if (drtc_check(job, function, status) && fetch_linked(linker, format))
        job->result.code.arch = drtc_find_arch(job, options, &job->result.code);
    drtc_advise(job, options);
    if (linker->handle)
        linker->api->nvJitLinkDestroy(&linker->handle);
}

DYNRTC_API const dynrtc_result *dynrtc_link(dynrtc_toolkit *toolkit, const dynrtc_code *inputs, size_t count,
                                            const char *const *options, dynrtc_format format)
{
    struct linker linker = {.handle = NULL};
    struct job *job = &linker.job;
    drtc_open_job(job, toolkit, DYNRTC_NVJITLINK);
    if (drtc_check_inputs(job, inputs, count, DRTC_LINK_INPUTS) && check_relocatable(job, inputs, count) &&
        drtc_check_format(job, "the output", format, DRTC_LINK_OUTPUTS) && drtc_check_library(job))
        link_inputs(&linker, inputs, count, options, format);
    return drtc_close_job(job);
}

DYNRTC_API const dynrtc_result *dynrtc_link_for(dynrtc_toolkit *toolkit, const dynrtc_code *inputs, size_t count,
                                                const char *const *options, int gpu)
{
    struct linker linker = {.handle = NULL};
    struct job *job = &linker.job;
    drtc_open_job(job, toolkit, DYNRTC_NVJITLINK);
    job->call.needs_linker = true; /* nvJitLink follows NVRTC */
    if (!drtc_check_inputs(job, inputs, count, DRTC_LINK_INPUTS) || !check_relocatable(job, inputs, count) ||
        !drtc_check_gpu(job, options, &gpu))
        return drtc_close_job(job);
    size_t lto_inputs = 0;
    for (size_t i = 0; i < count; i++)
        lto_inputs += inputs[i].format == DYNRTC_LTOIR;
    bool is_ptx = lto_inputs == count; /* nvJitLink makes PTX from nothing else */
    struct list all = drtc_with_target(job, options, gpu, &is_ptx);
    const bool asks_for_ptx = drtc_has_option(options, "-ptx");
    if (lto_inputs && !drtc_has_option(options, "-lto"))
        drtc_push(&job->arena, &all, drtc_copy(&job->arena, "-lto"));
    if (is_ptx && !asks_for_ptx)
        drtc_push(&job->arena, &all, drtc_copy(&job->arena, "-ptx"));
    if ((options = drtc_end_options(job, &all)) != NULL)
        link_inputs(&linker, inputs, count, options, is_ptx || asks_for_ptx ? DYNRTC_PTX : DYNRTC_CUBIN);
    return drtc_close_job(job);
}

DRTC_END_VENDOR_CALLS
