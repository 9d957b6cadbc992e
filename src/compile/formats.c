/* The formats of code: which a job takes, and room for what it makes. */
#include "job.h"

static const char *format_title(dynrtc_format format)
{
    static const char *const titles[] = {"", "PTX", "cubin", "LTO-IR", "OptiX-IR", "Tile IR", "fatbin", "an archive"};
    return format >= DYNRTC_PTX && format <= DYNRTC_ARCHIVE ? titles[format] : NULL;
}

bool drtc_check_format(struct job *job, const char *what, dynrtc_format format, unsigned allowed)
{
    const char *title = format_title(format);
    if (!title)
        return drtc_refuse(job, drtc_format(&job->arena, "%s has the unknown format %d", what, (int)format));
    return (allowed & DRTC_FORMAT_BIT(format)) ||
           drtc_refuse(job, drtc_format(&job->arena, "%s cannot be %s with %s", what, title, job->library->title));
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
