/* The drop-in functions of the CUDA driver. */
#include "wrappers.h"

#include "../base/dlopen_note.h"
#include "../generated/cuda_functions.h"

DRTC_DLOPEN_NOTE(driver_note, "[" DRTC_NOTE_ENTRY("cuda", "Run CUDA kernels", DRTC_CUDA_SONAMES) "]")

DRTC_BEGIN_VENDOR_CALLS
#define DRTC_BINDING cuda_binding
DRTC_DEFINE_WRAPPERS(cuda, DYNRTC_DRIVER, DRTC_CUDA_FUNCTIONS, DRTC_NOTHING)

#define DRTC_STATUS_VALUE(name, value) value,
#define DRTC_ALL_STATUSES(X) \
    DRTC_CUDA_STATUSES(X)    \
    X(DYNRTC_ERROR_LIBRARY_NOT_FOUND, 1001) X(DYNRTC_ERROR_FUNCTION_NOT_FOUND, 1002) X(DYNRTC_ERROR_OUT_OF_MEMORY, 1005)

/* The names lie one after the other, as those of the functions do. */
static const char *name_of_cuda_status(cuda_result status)
{
    static const unsigned short values[] = {DRTC_ALL_STATUSES(DRTC_STATUS_VALUE)};
    static const struct {
        DRTC_ALL_STATUSES(DRTC_NAME_MEMBER)
    } names = {DRTC_ALL_STATUSES(DRTC_NAME)};
    const char *name = (const char *)&names;
    for (size_t i = 0; i < DRTC_COUNT(values); i++, name += strlen(name) + 1)
        if (values[i] == status)
            return name;
    return NULL;
}

/* The driver answers if it can. It gives NULL for dynrtc's statuses, and programs print what they get. */
static cuda_result give_text(int index, cuda_result error, void *text)
{
    const cuda_result invalid_value = 1;
    const char *name = name_of_cuda_status(error);
    const bool is_own = name && error >= DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    dynrtc_function function = NULL;
    const int missing = is_own ? 0 : drtc_bind(&cuda_binding, index, &function);
    if (function)
        return ((cuda_result(*)(cuda_result, void *))function)(error, text);
    if (!text)
        return invalid_value;
    const int status = drtc_own_status(&cuda_binding, (int)error);
    if (index == index_cuGetErrorString && name && status >= DYNRTC_ERROR_LIBRARY_NOT_FOUND)
        name = dynrtc_vendor_status_string(DYNRTC_DRIVER, status);
    *(const char **)text = name ? name : "unknown status: there is no CUDA driver to name it";
    return name ? 0 : (cuda_result)missing;
}

#define DRTC_TEXT_WRAPPER(name, result, ...)                 \
    DRTC_NOT_EXPORTED(name)                                  \
    DRTC_DEFINED result name(cuda_result error, void *text); \
    DRTC_DEFINED result name(cuda_result error, void *text)  \
    {                                                        \
        return give_text(index_##name, error, text);         \
    }
DRTC_CUDA_FUNCTIONS(DRTC_NOTHING, DRTC_TEXT_WRAPPER, DRTC_NOTHING)
DRTC_END_VENDOR_CALLS
