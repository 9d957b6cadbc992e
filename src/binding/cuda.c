/* The drop-in functions of the CUDA driver. */
#include "wrappers.h"

#include "../base/dlopen_note.h"
#include "../generated/cuda_functions.h"

DRTC_DLOPEN_NOTE(driver_note, "[" DRTC_NOTE_ENTRY("cuda", "Run CUDA kernels", DRTC_CUDA_SONAMES) "]")

DRTC_BEGIN_VENDOR_CALLS
#define DRTC_BINDING cuda_binding
DRTC_DEFINE_WRAPPERS(cuda, DYNRTC_DRIVER, DRTC_CUDA_FUNCTIONS, DRTC_SLOT)

/* The driver gives NULL for dynrtc's statuses, and programs print what they get. */
static cuda_result give_text(cuda_result (*ask)(cuda_result, void *), cuda_result error, const char **text,
                             bool wants_name)
{
    static const char *const names[] = {"DYNRTC_ERROR_LIBRARY_NOT_FOUND", "DYNRTC_ERROR_FUNCTION_NOT_FOUND", NULL, NULL,
                                        "DYNRTC_ERROR_OUT_OF_MEMORY"};
    const cuda_result invalid_value = 1, own = error - DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    if (own < DRTC_COUNT(names) && names[own]) {
        if (text)
            *text = wants_name ? names[own] : dynrtc_vendor_status_string(DYNRTC_DRIVER, (int)error);
        return text ? 0 : invalid_value;
    }
    const cuda_result status = ask(error, (void *)text);
    if (status >= DYNRTC_ERROR_LIBRARY_NOT_FOUND && text)
        *text = error ? "unknown status: there is no CUDA driver to name it" : "CUDA_SUCCESS";
    return status;
}

DRTC_NOT_EXPORTED(cuGetErrorName)
DRTC_DEFINED cuda_result cuGetErrorName(cuda_result error, void *name)
{
    return give_text(DRTC_ATOMIC_LOAD(slot_cuGetErrorName), error, name, true);
}

DRTC_NOT_EXPORTED(cuGetErrorString)
DRTC_DEFINED cuda_result cuGetErrorString(cuda_result error, void *text)
{
    return give_text(DRTC_ATOMIC_LOAD(slot_cuGetErrorString), error, text, false);
}
DRTC_END_VENDOR_CALLS
