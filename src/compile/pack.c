/* dynrtc_pack. */
#include "job.h"

#include <dynrtc/nvfatbin_table.h>

DRTC_BEGIN_VENDOR_CALLS

#define DRTC_PACK_INPUTS                                                                           \
    (DRTC_FORMAT_BIT(DYNRTC_PTX) | DRTC_FORMAT_BIT(DYNRTC_CUBIN) | DRTC_FORMAT_BIT(DYNRTC_LTOIR) | \
     DRTC_FORMAT_BIT(DYNRTC_TILEIR))

/* The inputs as nvFatbin takes them; NULL if one lacks its arch. */
static const dynrtc_code *complete_inputs(struct job *job, const dynrtc_code *inputs, size_t count)
{
    dynrtc_code *complete = drtc_alloc(&job->arena, count * sizeof *complete);
    for (size_t i = 0; complete && i < count; i++) {
        dynrtc_code *input = &complete[i];
        *input = drtc_terminated(job, inputs[i]);
        if (!input->name)
            input->name = drtc_format(&job->arena, "input%lu", (unsigned long)i);
        if (!input->arch)
            input->arch = drtc_find_arch(job, NULL, input);
        if (!input->arch && input->format != DYNRTC_TILEIR) {
            drtc_refuse(job, drtc_format(&job->arena, "inputs[%lu] has no arch; set it, or compile with -arch",
                                         (unsigned long)i));
            return NULL;
        }
    }
    return complete;
}

static bool add_to_fatbin(struct job *job, const dynrtc_nvfatbin_table *api, nvFatbinHandle handle,
                          const dynrtc_code *in, size_t index)
{
    nvFatbinResult status = NVFATBIN_SUCCESS;
    const char *kind = NULL;
    if (in->format == DYNRTC_PTX) {
        kind = "PTX";
        status = api->nvFatbinAddPTX(handle, in->data, in->size, in->arch, in->name, "");
    } else if (in->format == DYNRTC_CUBIN) {
        kind = "Cubin";
        status = api->nvFatbinAddCubin(handle, in->data, in->size, in->arch, in->name);
    } else if (in->format == DYNRTC_LTOIR) {
        kind = "LTOIR";
        status = api->nvFatbinAddLTOIR(handle, in->data, in->size, in->arch, in->name, "");
    } else {
        kind = "TileIR";
        status = api->nvFatbinAddTileIR(handle, in->data, in->size, in->name, "");
    }
    return drtc_check(job, drtc_format(&job->arena, "nvFatbinAdd%s for inputs[%lu]", kind, (unsigned long)index),
                      status);
}

DYNRTC_API const dynrtc_result *dynrtc_pack(dynrtc_toolkit *toolkit, const dynrtc_code *inputs, size_t count,
                                            const char *const *options)
{
    DRTC_STAMP_USE_OF(DYNRTC_NVFATBIN);
    struct job job;
    drtc_open_job(&job, toolkit, DYNRTC_NVFATBIN);
    inputs = drtc_check_inputs(&job, inputs, count, DRTC_PACK_INPUTS) ? complete_inputs(&job, inputs, count) : NULL;
    if (!inputs || !drtc_check_library(&job))
        return drtc_close_job(&job);

    const dynrtc_nvfatbin_table *api = dynrtc_nvfatbin(toolkit);
    nvFatbinHandle handle = NULL;
    bool good = drtc_check(&job, "nvFatbinCreate",
                           api->nvFatbinCreate(&handle, without_const(options), drtc_count_strings(options)));
    for (size_t i = 0; good && i < count; i++)
        good = add_to_fatbin(&job, api, handle, &inputs[i], i);
    size_t size = 0;
    if (good && drtc_check(&job, "nvFatbinSize", api->nvFatbinSize(handle, &size))) {
        void *data = drtc_output(&job, DYNRTC_FATBIN, size, "nvFatbin gave nothing");
        if (data)
            drtc_check(&job, "nvFatbinGet", api->nvFatbinGet(handle, data));
    }
    if (handle)
        api->nvFatbinDestroy(&handle);
    return drtc_close_job(&job);
}

DRTC_END_VENDOR_CALLS
