/* The drop-in functions of the CUDA driver. They are an archive of their own, and use only dynrtc's public API.
 *
 * As with the other wrappers, each jumps through a slot. Here every slot is a variable of its own, and binds by name
 * at its own first use, so that the linker can drop the functions that a program never calls.
 */
#include "../wrappers/wrappers.h"

#include "../generated/cuda_functions.h"
#include "../libraries/dlopen_note.h"

#include <dynrtc/dynrtc.h>

/* CUresult, as GCC and Clang have it. To MSVC it is an int, which travels in the same way. */
typedef unsigned int cuda_result;

DRTC_DLOPEN_NOTE(driver_note, "[" DRTC_NOTE_ENTRY("cuda", "Run CUDA kernels", DRTC_CUDA_SONAMES) "]")

DRTC_BEGIN_VENDOR_CALLS

/* Returns 0 with the driver's function, or one of dynrtc's statuses. */
DRTC_NOT_INLINED static cuda_result find_in_driver(const char *name, dynrtc_function *function)
{
    const dynrtc_status status = dynrtc_load(NULL, DYNRTC_DRIVER);
    if (status != DYNRTC_SUCCESS)
        return status == DYNRTC_ERROR_OUT_OF_MEMORY ? status : DYNRTC_ERROR_LIBRARY_NOT_FOUND;
    *function = dynrtc_symbol(NULL, name);
    return *function ? DYNRTC_SUCCESS : DYNRTC_ERROR_FUNCTION_NOT_FOUND;
}

#define DRTC_CUDA_SLOT(name, parameters, arguments)                                                        \
    static cuda_result first_##name parameters;                                                            \
    static cuda_result(*volatile slot_##name) parameters = first_##name;                                   \
    static cuda_result first_##name parameters                                                             \
    {                                                                                                      \
        static const char drtc_name[] = #name; /* a literal would share one section with all the others */ \
        dynrtc_function drtc_function = NULL;                                                              \
        const cuda_result drtc_status = find_in_driver(drtc_name, &drtc_function);                         \
        if (drtc_status)                                                                                   \
            return drtc_status;                                                                            \
        DRTC_ATOMIC_STORE(slot_##name, (cuda_result(*) parameters)drtc_function);                          \
        return ((cuda_result(*) parameters)drtc_function)arguments;                                        \
    }
#define DRTC_CUDA_WRAPPER(name, parameters, arguments)  \
    DRTC_CUDA_SLOT(name, parameters, arguments)         \
    DRTC_NOT_EXPORTED(name)                             \
    DRTC_DEFINED cuda_result name parameters            \
    {                                                   \
        return DRTC_ATOMIC_LOAD(slot_##name) arguments; \
    }

DRTC_CUDA_FUNCTIONS(DRTC_CUDA_WRAPPER, DRTC_CUDA_SLOT)

/* The name and the description of each status that a wrapper can return without the driver. */
static const struct own_status {
    cuda_result status;
    const char *texts[2];
} own_statuses[] = {
    {DYNRTC_ERROR_LIBRARY_NOT_FOUND,
     {"DYNRTC_ERROR_LIBRARY_NOT_FOUND", "no usable NVIDIA driver was found (run with DYNRTC_DEBUG=1 to see why)"}},
    {DYNRTC_ERROR_FUNCTION_NOT_FOUND,
     {"DYNRTC_ERROR_FUNCTION_NOT_FOUND", "the NVIDIA driver is too old to have this function"}},
    {DYNRTC_ERROR_OUT_OF_MEMORY,
     {"DYNRTC_ERROR_OUT_OF_MEMORY", "ran out of memory or of file descriptors while loading the NVIDIA driver"}},
};

static const struct own_status *own_status(cuda_result status)
{
    for (size_t i = 0; i < DRTC_COUNT(own_statuses); i++)
        if (own_statuses[i].status == status)
            return &own_statuses[i];
    return NULL;
}

/* Programs often read these two outputs without a look at the status. */
static cuda_result zero_if_missing(cuda_result status, void *output)
{
    if (own_status(status) && output)
        *(int *)output = 0;
    return status;
}

DRTC_NOT_EXPORTED(cuDriverGetVersion)
DRTC_DEFINED cuda_result cuDriverGetVersion(void *version)
{
    return zero_if_missing(DRTC_ATOMIC_LOAD(slot_cuDriverGetVersion)(version), version);
}

DRTC_NOT_EXPORTED(cuDeviceGetCount)
DRTC_DEFINED cuda_result cuDeviceGetCount(void *count)
{
    return zero_if_missing(DRTC_ATOMIC_LOAD(slot_cuDeviceGetCount)(count), count);
}

/* The driver gives NULL for dynrtc's statuses, and programs print what they get. */
static cuda_result give_text(cuda_result (*ask)(cuda_result, void *), cuda_result error, const char **text,
                             size_t which)
{
    const cuda_result invalid_value = 1;
    const struct own_status *own = own_status(error);
    if (own) {
        if (text)
            *text = own->texts[which];
        return text ? 0 : invalid_value;
    }
    const cuda_result status = ask(error, text);
    if (own_status(status) && text)
        *text = error ? "unknown status: there is no CUDA driver to name it" : "CUDA_SUCCESS";
    return status;
}

DRTC_NOT_EXPORTED(cuGetErrorName)
DRTC_DEFINED cuda_result cuGetErrorName(cuda_result error, void *name)
{
    return give_text(DRTC_ATOMIC_LOAD(slot_cuGetErrorName), error, name, 0);
}

DRTC_NOT_EXPORTED(cuGetErrorString)
DRTC_DEFINED cuda_result cuGetErrorString(cuda_result error, void *text)
{
    return give_text(DRTC_ATOMIC_LOAD(slot_cuGetErrorString), error, text, 1);
}

DRTC_END_VENDOR_CALLS
