/* What the doctor's other files share. */
#include "doctor.h"

struct arena memory;
struct io system_calls = {.arena = &memory};

const char *copy(const char *text)
{
    return text ? drtc_copy(&memory, text) : NULL;
}

void add_pair(struct list *list, const char *name, const char *value)
{
    drtc_push_copy(&memory, list, &(struct pair){name, value}, sizeof(struct pair));
}

const char *name_release(int version)
{
    return version ? drtc_release_text(&memory, version, true) : NULL;
}

const char *name_candidate_release(const dynrtc_candidate *candidate)
{
    const bool has_minor = candidate->library != DYNRTC_NVFATBIN || candidate->chosen;
    return has_minor || !candidate->version ? name_release(candidate->version)
                                            : format("%d", DRTC_MAJOR_OF(candidate->version));
}

struct targets gpu_targets(const struct report *report)
{
    struct targets gpus = {0};
    for (size_t i = 0; i < report->gpus.count; i++)
        add_target(&gpus, ((const struct gpu_report *)report->gpus.items[i])->arch);
    return gpus;
}

bool is_cuda_name(const char *name)
{
    return drtc_match(
        "nvrtc.*|nvrtc-*|nvrtc64_*|nvjitlink.*|nvjitlink_1*|nvfatbin.*|nvfatbin_1*|cuda.so*|nvcuda.*|cudart*|"
        "cublas*|curand*|cufft*|cudnn*|cusparse*|cusolver*|cutensor*|cufile*|cupti*|nccl*|npp*|nvjpeg*|"
        "nvinfer*|nvcuvid*|nvidia-*|nvml*|nvtoolsext*|nvvm*|nvshmem*",
        drtc_after(name, "lib") ? name + strlen("lib") : name, true);
}

bool is_dynrtc_name(const char *name)
{
    return drtc_match("libdynrtc.so.#|libdynrtc.dll|dynrtc.dll", name, true);
}

const char *read_image(const char *path, struct image *image)
{
    struct file file;
    *image = (struct image){.name = "", .runpath = "", .description = "", .as_program = true};
    const char *reason = drtc_os_open(&system_calls, path, &file);
    if (reason)
        return reason;
    reason = drtc_read_format(&memory, &file, image);
    drtc_os_close(&file);
    return reason;
}
