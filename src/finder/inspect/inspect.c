/* Tells which of NVIDIA's libraries a file is, from the names in it. */
#include "inspect.h"

#include "../../base/parse.h"
#include "../../platform/path.h"

#include <string.h>

/* NVIDIA's link stubs have no dependencies. They are well below this size. */
#define DRTC_MAX_STUB_SIZE (256U << 10)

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
    facts->version = facts->has_minor ? named.version : DYNRTC_CUDA(DRTC_MAJOR_OF(named.version), 0);
}

static void read_release_of_symbols(struct facts *facts, struct list symbols, const char *prefix)
{
    for (size_t i = 0; prefix && i < symbols.count; i++)
        read_release(facts, drtc_after(symbols.items[i], prefix));
}

static void read_targets(struct facts *facts, struct list exports, const char *part)
{
    for (size_t i = 0; part && i < exports.count; i++) {
        const char *arch = strstr(exports.items[i], part);
        if (arch && *(arch += strlen(part)))
            add_target(&facts->targets, drtc_read_number(&arch));
    }
}

static void read_image(struct arena *arena, const struct image *image, const char *path, struct facts *facts)
{
    for (size_t i = 0; !facts->library && i < image->exports.count; i++)
        facts->library = drtc_library_by_export(image->exports.items[i]);
    const struct library *library = facts->library;
    if (library) {
        read_release_of_symbols(facts, image->exports, library->release_export);
        read_release_of_symbols(facts, image->imports, library->release_import);
        read_release(facts, library->release_in_description ? image->description : NULL);
        read_targets(facts, image->exports, library->target_export);
    }
    if (!facts->has_minor)
        read_release_of_name(facts, *image->name ? image->name : drtc_base_name(path));
    facts->name = drtc_copy(arena, image->known_by_file_name ? drtc_base_name(path) : image->name);
    facts->has_runpath = image->has_runpath;
    facts->searches_origin =
        drtc_match("$ORIGIN|$ORIGIN/|$ORIGIN/.|$ORIGIN:*|*:$ORIGIN|*:$ORIGIN:*", image->runpath, false);
}

const char *drtc_read_format(struct arena *arena, const struct file *file, struct image *image)
{
#if defined(_WIN32) || defined(DRTC_FUZZING_PE)
    return drtc_read_pe(arena, file, image);
#elif defined(__linux__)
    return drtc_read_elf(arena, file, image);
#else
    (void)arena;
    (void)file;
    (void)image;
    return DRTC_IMAGE_FOREIGN;
#endif
}

const char *drtc_inspect(struct io *io, const char *path, struct facts *facts)
{
    *facts = (struct facts){.name = ""};
    struct file file;
    const char *reason = drtc_os_open(io, path, &file);
    if (reason)
        return reason;
    struct arena tables = {0};
    struct image image = {.name = "", .runpath = "", .description = ""};
    reason = drtc_read_format(&tables, &file, &image);
    drtc_os_close(&file);
    facts->image = !reason ? IMAGE_SOUND : image.is_for_other_machine ? IMAGE_OTHER_MACHINE : IMAGE_DAMAGED;
    if (!reason) {
        read_image(io->arena, &image, path, facts);
        facts->is_link_stub = facts->library && !facts->library->has_no_dependencies && !image.has_dependencies &&
                              file.size < DRTC_MAX_STUB_SIZE;
        if (!facts->library)
            reason = "not one of NVIDIA's compiler libraries";
        else if (facts->is_link_stub)
            reason = "a link stub, which cannot do any work";
        else if (strstr(image.name, ".alt."))
            reason = "an .alt build";
    }
    io->arena->out_of_memory |= tables.out_of_memory;
    drtc_free_arena(&tables);
    return reason;
}
