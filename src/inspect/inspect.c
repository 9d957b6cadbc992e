/* Tells which of NVIDIA's libraries a file is, from the names in it. */
#include "inspect.h"

#include "../base/parse.h"
#include "../platform/path.h"

#include <string.h>

/* NVIDIA's link stubs have no dependencies. The largest, the driver's, is about 100 KB. */
#define MAX_STUB_SIZE (256U << 10)

static const struct {
    char prefix[20];
    enum kind kind;
} telling_exports[] = {
    {"nvrtc", KIND_NVRTC},       {"nvJitLink", KIND_NVJITLINK},      {"__nvJitLink", KIND_NVJITLINK},
    {"nvFatbin", KIND_NVFATBIN}, {"getArchBuiltins", KIND_BUILTINS}, {"cuDriverGetVersion", KIND_DRIVER},
};

static void raise_release(struct facts *facts, int major, int minor)
{
    if (major < 1 || minor < 0 || minor > 99 || (facts->has_minor && DYNRTC_CUDA(major, minor) < facts->version))
        return;
    facts->version = DYNRTC_CUDA(major, minor);
    facts->has_minor = true;
}

/* Reads "12_4" or "12.4", if there is a text. */
static void read_release(struct facts *facts, const char *text)
{
    const int major = text ? drtc_read_number(&text) : -1;
    if (major >= 0 && *text++)
        raise_release(facts, major, drtc_read_number(&text));
}

/* libnvrtc.so.12 and nvrtc64_120_0.dll tell only the major. Up to 11.1, each minor had a name of its own. */
static void read_release_of_name(struct facts *facts, const char *name)
{
    const char *text = strstr(name, ".so.");
    struct facts named = {0};
    if (text) {
        read_release(&named, text += strlen(".so."));
        if (!named.has_minor)
            raise_release(&named, drtc_read_number(&text), 0);
    } else if ((text = strchr(name, '_')) != NULL) {
        text++;
        const int digits = drtc_read_number(&text);
        raise_release(&named, digits / 10, digits % 10);
    }
    facts->has_minor = named.version && named.version < DYNRTC_CUDA(11, 2);
    facts->version = facts->has_minor ? named.version : DYNRTC_CUDA(MAJOR_OF(named.version), 0);
}

static void read_export(struct facts *facts, const char *name)
{
    for (size_t i = 0; i < COUNT(telling_exports); i++)
        if (drtc_after(name, telling_exports[i].prefix) && telling_exports[i].kind < facts->kind)
            facts->kind = telling_exports[i].kind;
    /* nvJitLink exports the suffixes of its major, up to its own minor. */
    read_release(facts, drtc_after(name, "__nvJitLinkCreate_"));
    /* From 11.7, Linux's builtins export one function for each target. */
    const char *arch = drtc_after(name, "__nvrtc_builtins__") ? strstr(name, "getArchBuiltins") : NULL;
    if (arch && *(arch += strlen("getArchBuiltins")))
        add_target(&facts->targets, drtc_read_number(&arch));
}

static void read_image(struct arena *arena, const struct image *image, const char *path, struct facts *facts)
{
    for (size_t i = 0; i < image->exports.count; i++)
        read_export(facts, image->exports.items[i]);
    if (facts->kind == KIND_NVRTC) {
        /* From 11.1, Linux's NVRTC has weak references to the builtins of its release. */
        for (size_t i = 0; i < image->imports.count; i++)
            read_release(facts, drtc_after(image->imports.items[i], "__nvrtc_builtins__"));
        /* Windows' has its release in its description. (nvFatbin's description has a driver's number.) */
        read_release(facts, image->description);
    }
    if (!facts->has_minor)
        read_release_of_name(facts, *image->name ? image->name : drtc_base_name(path));
    facts->name = drtc_copy(arena, image->known_by_file_name ? drtc_base_name(path) : image->name);
    facts->searches_origin = strcmp(image->runpath, "$ORIGIN") == 0 || drtc_after(image->runpath, "$ORIGIN:");
}

static const char *read_format(struct arena *arena, const struct file *file, struct image *image)
{
#if defined(_WIN32) || defined(DRTC_FUZZING_PE)
    return drtc_read_pe(arena, file, image);
#elif defined(__linux__)
    return drtc_read_elf(arena, file, image);
#else
    (void)arena;
    (void)file;
    (void)image;
    return IMAGE_FOREIGN;
#endif
}

const char *drtc_inspect(struct arena *arena, const char *path, struct facts *facts)
{
    *facts = (struct facts){.kind = KIND_NONE, .name = ""};
    struct file file;
    const char *problem = drtc_os_open(arena, path, &file);
    if (problem)
        return problem;
    struct arena tables = {0};
    struct image image = {.name = "", .runpath = "", .description = ""};
    problem = read_format(&tables, &file, &image);
    drtc_os_close(&file);
    if (!problem) {
        read_image(arena, &image, path, facts);
        if (facts->kind == KIND_NONE)
            problem = "not one of NVIDIA's compiler libraries";
        else if (facts->kind != KIND_BUILTINS && !image.has_dependencies && file.size < MAX_STUB_SIZE)
            problem = "a link stub, which cannot do any work";
        else if (strstr(image.name, ".alt."))
            problem = "an .alt build";
    }
    arena->exhausted |= tables.exhausted;
    drtc_release(&tables);
    return problem;
}
