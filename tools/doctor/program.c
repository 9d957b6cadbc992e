/* Reads a program or a plugin. */
#include "program.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* How names begin, in lower case and without "lib". The first match counts. */
static const struct known_library {
    const char *prefix;
    bool is_replaceable;
} known_libraries[] = {
    {"nvrtc-builtins", false}, {"nvrtc", true},     {"nvjitlink", true}, {"nvfatbin", true},    {"cuda.so", true},
    {"nvcuda.", true},         {"cudart", false},   {"cublas", false},   {"curand", false},     {"cufft", false},
    {"cudnn", false},          {"cusparse", false}, {"cusolver", false}, {"cutensor", false},   {"cufile", false},
    {"cupti", false},          {"nccl", false},     {"npp", false},      {"nvjpeg", false},     {"nvinfer", false},
    {"nvcuvid", false},        {"nvidia-", false},  {"nvml", false},     {"nvtoolsext", false}, {"nvvm", false},
    {"nvshmem", false},        {"dynrtc.", false},
};

static bool is_library(const char *name, const char *prefix)
{
    name += strncmp(name, "lib", 3) == 0 ? 3 : 0;
    while (*prefix && tolower((unsigned char)*name) == *prefix)
        name++, prefix++;
    return !*prefix;
}

/* Of libnvrtc.so.12 or nvrtc64_120_0.dll. */
static int major_of_name(const char *name)
{
    const char *so = strstr(name, ".so."), *dll = strchr(name, '_');
    const long major = so ? strtol(so + 4, NULL, 10) : dll ? strtol(dll + 1, NULL, 10) / 10 : 0;
    return major >= 10 && major <= 99 ? (int)major : 0;
}

const char *read_image(struct io *io, const char *path, struct image *image)
{
    struct file file;
    const char *reason = drtc_os_open(io, path, &file);
    if (reason)
        return reason;
    image->name = image->runpath = image->description = "";
#if defined(__linux__)
    reason = drtc_read_elf(io->arena, &file, image);
#elif defined(_WIN32)
    reason = drtc_read_pe(io->arena, &file, image);
#else
    reason = "programs can be read only on Linux and Windows";
#endif
    drtc_os_close(&file);
    return reason;
}

/* A stripped program has no symbols, but keeps the texts of dynrtc's messages. */
static bool holds_text(struct io *io, const char *path, const char *text)
{
    static char block[1 << 16];
    const size_t length = strlen(text);
    struct file file;
    bool found = false;
    if (drtc_os_open(io, path, &file))
        return false;
    for (uint64_t offset = 0; !found && offset < file.size; offset += sizeof block - length) {
        const size_t size = file.size - offset < sizeof block ? (size_t)(file.size - offset) : sizeof block;
        if (!drtc_os_read(&file, offset, block, size))
            break;
        for (size_t i = 0; !found && i + length <= size; i++)
            found = block[i] == *text && memcmp(block + i, text, length) == 0;
    }
    drtc_os_close(&file);
    return found;
}

static void note_need(struct arena *arena, struct program_report *program, const char *name)
{
    for (size_t i = 0; i < DRTC_COUNT(known_libraries); i++) {
        if (!is_library(name, known_libraries[i].prefix))
            continue;
        bool is_shipped;
        const struct need need = {name, find_for_program(program, name, &is_shipped),
                                  known_libraries[i].is_replaceable};
        drtc_push_copy(arena, &program->needs, &need, sizeof need);
        program->can_start &= need.path != NULL;
        program->links_directly |= need.is_replaceable;
        if (need.is_replaceable && !program->major)
            program->major = major_of_name(name);
        if (is_library(name, "dynrtc."))
            program->edition = "shared";
        return;
    }
}

const char *read_program(const char *path, struct program_report *program)
{
    static struct arena arena;
    struct io io = {.arena = &arena};
    program->image.as_program = true;
    const char *reason = read_image(&io, path, &program->image);
    if (reason)
        return strcmp(reason, DRTC_IMAGE_FOREIGN) == 0 ? "not a program or a plugin of this system" : reason;
    program->path = drtc_os_real_path(&io, path);
    program->major = program->image.marked_major;
    if (program->major < 0 || program->major > 99)
        return DRTC_IMAGE_DAMAGED;
    program->can_start = true;
    for (size_t i = 0; i < program->image.needed.count; i++)
        note_need(&arena, program, program->image.needed.items[i]);
    if (!program->edition && holds_text(&io, path, "dynrtc_options.path"))
        program->edition = "static";
    if (!program->edition && holds_text(&io, path, "DYNRTC_ERROR_LIBRARY_NOT_FOUND: no usable"))
        program->edition = "thin";
    return arena.out_of_memory ? "out of memory" : NULL;
}
