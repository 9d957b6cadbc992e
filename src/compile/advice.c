/* What to add to the log when NVIDIA's library has refused the work. */
#include "job.h"

#include <string.h>

#define DRTC_UTF_16 "a header file is in UTF-16, which NVRTC cannot read. Save it as UTF-8 without a byte-order mark."
#define DRTC_DEVICE_RUNTIME                                                                                 \
    "a kernel that launches a kernel needs CUDA's libcudadevrt.a (cudadevrt.lib on Windows). Compile with " \
    "-rdc=true, and link the bytes of that file as a DYNRTC_ARCHIVE input."

static const struct {
    const char *in_log, *advice;
} by_log[] = {
    {"'__cudaCDP", DRTC_DEVICE_RUNTIME},
    {"'cudaLaunchDevice", DRTC_DEVICE_RUNTIME},
    {"\xFF\xFE", DRTC_UTF_16},
    {"\xFE\xFF", DRTC_UTF_16},
    {"\xEF\xBB\xBF", "a header file has a byte-order mark, which NVRTC cannot read. Save it as UTF-8 without one."},
};

static const struct {
    const char *identifiers, *advice;
} by_identifier[] = {
    {"int#_t|uint#_t|intptr_t|uintptr_t", "Include <cuda/std/cstdint>, and write cuda::std:: before it."},
    {"INFINITY|HUGE_VAL*", "Include <cuda/std/limits>, and write cuda::std::numeric_limits<float>::infinity()."},
    {"NAN", "Include <cuda/std/limits>, and write cuda::std::numeric_limits<float>::quiet_NaN()."},
    {"FLT_MAX|DBL_MAX|INT_MAX|UINT_MAX", "Include <cuda/std/limits>, and write cuda::std::numeric_limits<T>::max()."},
};

/* What stands between the words and the next quote, or NULL. */
static const char *quoted_after(struct job *job, const char *log, const char *words)
{
    const char *found = strstr(log, words);
    return found ? drtc_copy_part(&job->arena, found + strlen(words), strcspn(found + strlen(words), "\"\n")) : NULL;
}

/* The name of the file that the line with these words is about. */
static const char *file_of_message(struct job *job, const char *log, const char *words)
{
    const char *end = strstr(log, words), *start = end;
    while (start > log && !strchr("\n/\\", start[-1]))
        start--;
    return drtc_copy_part(&job->arena, start, strcspn(start, "(\n"));
}

static const char *advice_on_source(struct job *job, const char *log)
{
    const char *const not_opened = " open source file \""; /* after "cannot" or "could not" */
    const char *header = quoted_after(job, log, not_opened), *identifier = quoted_after(job, log, "identifier \"");
    if (header)
        return drtc_explain_header(&job->arena, job->toolkit, header, file_of_message(job, log, not_opened));
    for (size_t i = 0; i < DRTC_COUNT(by_log); i++)
        if (strstr(log, by_log[i].in_log))
            return by_log[i].advice;
    for (size_t i = 0; identifier && i < DRTC_COUNT(by_identifier); i++)
        if (drtc_match(by_identifier[i].identifiers, identifier, false))
            return drtc_format(&job->arena, "kernels have no %s built in. %s", identifier, by_identifier[i].advice);
    return NULL;
}

static const char *advice_on_target(struct job *job, const char *log, const char *const *options)
{
    const char *arch = drtc_find_arch(job, options, NULL);
    const int number = arch ? drtc_read_number(&arch) : 0; /* which leaves the suffix */
    if (number >= 90 && !*arch && strstr(log, "not supported on .target"))
        return "instructions such as wgmma need the GPU's specific target. Pass -arch=sm_90a or the like; or to "
               "dynrtc_compile_for, 90 | DYNRTC_GPU_SPECIFIC.";
    return number > 0 ? drtc_explain_target(&job->arena, job->toolkit, job->library, number, *arch, false) : NULL;
}

void drtc_advise(struct job *job, const char *const *options)
{
    if (job->result.status != DYNRTC_ERROR_VENDOR || !job->log.data)
        return;
    const char *advice = advice_on_source(job, job->log.data);
    if (advice || (advice = advice_on_target(job, job->log.data, options)) != NULL)
        drtc_fail(job, job->result.status, advice);
    if (job->library == drtc_nvrtc() && (advice = drtc_explain_mismatch(&job->arena, job->toolkit)) != NULL)
        drtc_fail(job, job->result.status, advice);
}

/* PTX names the release that made it, and so does a cubin from CUDA 13. Otherwise 0. */
static int release_named_in(struct job *job, dynrtc_code code)
{
    const char *const words = "Cuda compilation tools, release ", *found = drtc_find_text(code, words);
    const size_t room = found ? code.size - (size_t)(found - (const char *)code.data) - strlen(words) : 0;
    const char *text = found ? drtc_copy_part(&job->arena, found + strlen(words), room < 8 ? room : 8) : "";
    const int major = drtc_read_number(&text), minor = *text++ == '.' ? drtc_read_number(&text) : -1;
    return major > 0 && minor >= 0 ? DYNRTC_CUDA(major, minor) : 0;
}

/* Whether nvJitLink's log (or NULL) tells of a symbol with no definition, or with two. */
static bool is_about_symbols(const char *log)
{
    return log && (strstr(log, "Undefined reference") || strstr(log, "Unresolved extern") ||
                   strstr(log, "Multiple definition") || strstr(log, "multiply defined"));
}

void drtc_advise_on_releases(struct job *job, const dynrtc_code *inputs, size_t count)
{
    if (job->result.status != DYNRTC_ERROR_VENDOR || is_about_symbols(job->log.data))
        return;
    int newest = 0;
    for (size_t i = 0; i < count; i++) {
        const int named = release_named_in(job, inputs[i]);
        const int release = named ? named : drtc_selected_version(job->toolkit, drtc_nvrtc());
        newest = release > newest ? release : newest;
    }
    const char *advice = drtc_explain_old_linker(&job->arena, job->toolkit, newest);
    if (advice)
        drtc_fail(job, job->result.status, advice);
}
