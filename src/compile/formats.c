/* The formats of code: which a job takes, and room for what it makes. */
#include "job.h"

const char *drtc_format_title(dynrtc_format format)
{
    static const char *const titles[] = {"", "PTX", "cubin", "LTO-IR", "OptiX-IR", "Tile IR", "fatbin", "an archive"};
    return format >= DYNRTC_PTX && format <= DYNRTC_ARCHIVE ? titles[format] : NULL;
}

bool drtc_check_format(struct job *job, const char *what, dynrtc_format format, unsigned allowed)
{
    const char *title = drtc_format_title(format);
    if (!title)
        return drtc_refuse(job, drtc_format(&job->arena, "%s has the unknown format %d", what, (int)format));
    return (allowed & DRTC_FORMAT_BIT(format)) ||
           drtc_refuse(job, drtc_format(&job->arena, "%s cannot be %s with %s", what, title, job->library->title));
}

bool drtc_check_text(struct job *job, const char *what, const char **text)
{
    const char *rest = drtc_after(*text, "\xEF\xBB\xBF");
    *text = rest ? rest : *text;
    /* NVRTC would read it up to its first NUL, and succeed. */
    return !(drtc_after(*text, "\xFF\xFE") || drtc_after(*text, "\xFE\xFF")) ||
           drtc_refuse(job, drtc_format(&job->arena, "%s is in UTF-16; save it as UTF-8", what));
}

static const char *input_title(struct job *job, size_t index)
{
    return drtc_format(&job->arena, "inputs[%lu]", (unsigned long)index);
}

bool drtc_refuse_input(struct job *job, size_t index, const char *words)
{
    return drtc_refuse(job, drtc_format(&job->arena, "%s %s", input_title(job, index), words));
}

static bool take_ptx(struct job *job, size_t index, dynrtc_code *ptx)
{
    const char *text = drtc_copy_part(&job->arena, ptx->data, ptx->size);
    const bool is_good = drtc_check_text(job, input_title(job, index), &text);
    ptx->data = text;
    ptx->size = strlen(text) + 1;
    return is_good;
}

dynrtc_code *drtc_take_inputs(struct job *job, const dynrtc_code *inputs, size_t count, unsigned allowed)
{
    if (!inputs || !count) {
        drtc_refuse(job, "there are no inputs");
        return NULL;
    }
    dynrtc_code *copy = drtc_alloc(&job->arena, count * sizeof *copy);
    bool is_good = true;
    for (size_t i = 0; copy && is_good && i < count; i++) {
        copy[i] = inputs[i];
        if (!inputs[i].data || !inputs[i].size)
            is_good = drtc_refuse_input(job, i, "is empty; did the call that made it fail?");
        else
            is_good = drtc_check_format(job, input_title(job, i), inputs[i].format, allowed) &&
                      (inputs[i].format != DYNRTC_PTX || take_ptx(job, i, &copy[i]));
    }
    return is_good && !job->arena.out_of_memory ? copy : NULL;
}

void *drtc_output(struct job *job, dynrtc_format format, size_t size, const char *hint)
{
    /* Absent text is a lone NUL. */
    if (size <= 1) {
        drtc_refuse(job, drtc_format(&job->arena, "these options made no %s: %s", drtc_format_title(format), hint));
        return NULL;
    }
    void *data = drtc_alloc(&job->arena, size + 1);
    job->result.code = (dynrtc_code){.format = format, .data = data, .size = size};
    return data;
}

const char *drtc_find_arch(struct job *job, const char *const *options, const dynrtc_code *code)
{
    const char *option = drtc_option_value(&job->arena, options, DRTC_ARCH_OPTION);
    const char *arch = option ? drtc_arch_in(&job->arena, option) : NULL;
    return !arch && code && code->format == DYNRTC_PTX ? drtc_arch_of_ptx(&job->arena, code->data) : arch;
}
