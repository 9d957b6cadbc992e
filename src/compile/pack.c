/* dynrtc_pack. */
#include "job.h"

#include <dynrtc/nvfatbin_table.h>

DRTC_BEGIN_VENDOR_CALLS

#define DRTC_PACK_INPUTS                                                                           \
    (DRTC_FORMAT_BIT(DYNRTC_PTX) | DRTC_FORMAT_BIT(DYNRTC_CUBIN) | DRTC_FORMAT_BIT(DYNRTC_LTOIR) | \
     DRTC_FORMAT_BIT(DYNRTC_TILEIR))

/* Of the entries for one architecture, the driver and nvJitLink take one. */
static bool would_hide(struct job *job, const dynrtc_code *a, const dynrtc_code *b)
{
    if (!a->arch || !b->arch || strcmp(a->arch, b->arch) != 0)
        return false;
    if (a->format == b->format)
        return a->size != b->size || memcmp(a->data, b->data, a->size) != 0;
    const struct symbols of_a = drtc_symbols(&job->arena, *a), of_b = drtc_symbols(&job->arena, *b);
    return of_a.are_known && of_b.are_known && (of_a.kernels.count || of_b.kernels.count) &&
           !drtc_count_shared_kernels(of_a, of_b);
}

/* For an input that has none. Forms of one module get one name, since a link may be unable to read them once they are
 * compressed. */
static const char *default_name(struct job *job, const dynrtc_code *inputs, size_t index)
{
    const struct symbols own = drtc_symbols(&job->arena, inputs[index]);
    bool is_one_module = index > 0;
    for (size_t i = 0; is_one_module && i < index; i++)
        is_one_module = drtc_count_shared_kernels(own, drtc_symbols(&job->arena, inputs[i])) > 0;
    const char *name = is_one_module ? drtc_name_without_math(job, inputs[0].name)
                                     : drtc_format(&job->arena, "input%lu", (unsigned long)index);
    const char *words = drtc_math_words(job, inputs[index].name);
    return drtc_format(&job->arena, "%s%s%s", name, *words ? " " : "", words);
}

/* Fills in what nvFatbin needs. */
static bool complete_inputs(struct job *job, dynrtc_code *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        dynrtc_code *input = &inputs[i];
        if (!*drtc_name_without_math(job, input->name))
            input->name = default_name(job, inputs, i);
        if (!input->arch)
            input->arch = drtc_find_arch(job, NULL, input);
        if (!input->arch && input->format != DYNRTC_TILEIR)
            return drtc_refuse_input(job, i, "has no arch; set it, or compile with -arch");
        for (size_t k = 0; k < i; k++)
            if (would_hide(job, input, &inputs[k]))
                return drtc_refuse_input(job, i,
                                         drtc_format(&job->arena,
                                                     "and inputs[%lu] are different modules for sm_%s, of which only "
                                                     "one would ever be used. A fatbin "
                                                     "holds one module; link them first.",
                                                     (unsigned long)k, input->arch));
    }
    return true;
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
        status = api->nvFatbinAddLTOIR(handle, in->data, in->size, in->arch, in->name, drtc_math_words(job, in->name));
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
    dynrtc_code *complete = drtc_take_inputs(&job, inputs, count, DRTC_PACK_INPUTS);
    if (!complete || !complete_inputs(&job, complete, count) || !drtc_check_library(&job))
        return drtc_close_job(&job);

    const dynrtc_nvfatbin_table *api = dynrtc_nvfatbin(toolkit);
    nvFatbinHandle handle = NULL;
    bool good = drtc_check(&job, "nvFatbinCreate",
                           api->nvFatbinCreate(&handle, without_const(options), drtc_count_strings(options)));
    for (size_t i = 0; good && i < count; i++)
        good = add_to_fatbin(&job, api, handle, &complete[i], i);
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
