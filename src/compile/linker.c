/* One run of nvJitLink. */
#include "link.h"

#include <dynrtc/nvjitlink_table.h>

DRTC_BEGIN_VENDOR_CALLS

struct linker {
    struct job *job;
    const dynrtc_nvjitlink_table *api;
    nvJitLinkHandle handle;
};

static void fetch_link_log(struct linker *linker, nvJitLinkResult (*get_size)(nvJitLinkHandle, size_t *),
                           nvJitLinkResult (*get)(nvJitLinkHandle, char *))
{
    struct job *job = linker->job;
    size_t size = 0;
    char *log = linker->handle && get_size(linker->handle, &size) == NVJITLINK_SUCCESS && size
                    ? drtc_alloc(&job->arena, size + 1)
                    : NULL;
    if (log && get(linker->handle, log) == NVJITLINK_SUCCESS)
        drtc_append(&job->arena, &job->log, "%s", log);
}

/* Stops at the first call that fails, which *function names. */
static nvJitLinkResult add_link_inputs(struct linker *linker, const dynrtc_code *inputs, size_t count,
                                       const char *const *options, const char **function)
{
    static const nvJitLinkInputType types[] = {[DYNRTC_PTX] = NVJITLINK_INPUT_PTX,
                                               [DYNRTC_CUBIN] = NVJITLINK_INPUT_CUBIN,
                                               [DYNRTC_LTOIR] = NVJITLINK_INPUT_LTOIR,
                                               [DYNRTC_FATBIN] = NVJITLINK_INPUT_FATBIN,
                                               [DYNRTC_ARCHIVE] = NVJITLINK_INPUT_LIBRARY};
    *function = "nvJitLinkCreate";
    nvJitLinkResult status =
        linker->api->nvJitLinkCreate(&linker->handle, (uint32_t)drtc_count_strings(options), without_const(options));
    for (size_t i = 0; i < count && status == NVJITLINK_SUCCESS; i++) {
        const dynrtc_code input = inputs[i];
        *function = drtc_format(&linker->job->arena, "nvJitLinkAddData for inputs[%lu]", (unsigned long)i);
        if (linker->job->arena.out_of_memory)
            return status;
        status = linker->api->nvJitLinkAddData(linker->handle, types[input.format], input.data, input.size,
                                               input.name ? input.name : "input");
    }
    return status;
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
        return drtc_check(linker->job, output->function, status);
    void *data = drtc_output(linker->job, format, status == NVJITLINK_SUCCESS ? size : 0, output->hint);
    if (!data)
        return false;
    if (format == DYNRTC_PTX)
        status = api->nvJitLinkGetLinkedPtx(linker->handle, data);
    else
        status = (format == DYNRTC_CUBIN ? api->nvJitLinkGetLinkedCubin : api->nvJitLinkGetLinkedLTOIR)(linker->handle,
                                                                                                        data);
    return drtc_check(linker->job, output->function, status);
}

bool drtc_run_linker(struct job *job, const dynrtc_code *inputs, size_t count, const char *const *options,
                     dynrtc_format format)
{
    DRTC_STAMP_USE_OF(DYNRTC_NVJITLINK);
    struct linker linker = {job, dynrtc_nvjitlink(job->toolkit), NULL};
    const char *function = NULL;
    nvJitLinkResult status = add_link_inputs(&linker, inputs, count, options, &function);
    if (status == NVJITLINK_SUCCESS && format && !job->arena.out_of_memory) {
        function = "nvJitLinkComplete";
        status = linker.api->nvJitLinkComplete(linker.handle);
    }
    /* nvJitLinkCreate sets the handle even when it refuses an option, and then the log says which. */
    fetch_link_log(&linker, linker.api->nvJitLinkGetErrorLogSize, linker.api->nvJitLinkGetErrorLog);
    fetch_link_log(&linker, linker.api->nvJitLinkGetInfoLogSize, linker.api->nvJitLinkGetInfoLog);
    const bool is_linked = drtc_check(job, function, status) && format && fetch_linked(&linker, format);
    if (linker.handle)
        linker.api->nvJitLinkDestroy(&linker.handle);
    return is_linked;
}

DRTC_END_VENDOR_CALLS
