/* What to do when a compile fails on its target, or on a header. */
#include "report.h"

#include "../base/parse.h"

#include <string.h>

static const char *targets_text(struct arena *arena, const struct targets *targets)
{
    struct text text = {0};
    for (int arch = 1; is_arch(arch); arch++)
        if (has_target(targets, arch))
            drtc_append(arena, &text, "%s%d", text.length ? ", " : "sm_", arch);
    return text.data ? text.data : "unknown";
}

const char *drtc_target_advice(struct arena *arena, const struct wish *wish, const struct candidate *loaded,
                               const struct candidate *other, int arch, int driver)
{
    const char *title = loaded->library->title;
    struct text text = {0};
    drtc_append(arena, &text, "%s %s (%s) ", title, drtc_release_text(arena, loaded->facts.version, true),
                loaded->path);
    if (has_target(&loaded->facts.targets, arch))
        drtc_append(arena, &text, "is too new for the driver, which supports CUDA %s, to load its output for sm_%d.",
                    drtc_release_text(arena, driver, true), arch);
    else
        drtc_append(arena, &text, "cannot target sm_%d.", arch);
    drtc_append(arena, &text, " Its targets are %s.\n", targets_text(arena, &loaded->facts.targets));

    struct targets needed = {0};
    add_target(&needed, arch);
    const int release = other ? other->facts.version : drtc_release_to_install(0, 0, &needed, driver);
    const char *release_text = drtc_release_text(arena, release, true);
    if (other)
        drtc_append(arena, &text, "%s %s would work, and is installed: %s. To get it,", title, release_text,
                    other->path);
    else if (release)
        drtc_append(arena, &text, "%s %s would work. In an active virtual environment run\n  pip install %s\n%s", title,
                    release_text, drtc_requirement(loaded->library->wheel, release).text,
                    needs_newer_driver(release, driver) ? "Update the driver too, and" : "Then");
    else
        drtc_append(arena, &text, "No release on PyPI that dynrtc knows of can.%s",
                    drtc_choose_target(&loaded->facts, arch, driver).arch
                        ? " dynrtc_compile_for makes code that runs on it."
                        : "");
    if (release && wish->is_default)
        drtc_append(arena, &text, " set DYNRTC_CUDA_VERSION=%s, or in the program", release_text);
    if (release)
        drtc_append(arena, &text, " set dynrtc_options.arch to %d and max_version to that release.", arch);
    return text.data;
}

/* The form of a header of C or C++ that CCCL has for kernels, or NULL. */
static const char *cccl_form(struct arena *arena, const char *name)
{
    static const char c_headers[] = "assert|float|limits|math|stddef|stdint|stdlib|string|time";
    static const char cxx_headers[] =
        "array|atomic|barrier|bit|chrono|complex|concepts|expected|functional|initializer_list|iterator|limits|mdspan|"
        "numeric|optional|ratio|span|tuple|type_traits|utility|variant";
    const char *stem = drtc_copy_part(arena, name, strcspn(name, "."));
    if (drtc_match(cxx_headers, name, false) || (*name == 'c' && drtc_match(c_headers, name + 1, false)))
        return name;
    return drtc_match("*.h", name, false) && drtc_match(c_headers, stem, false) ? drtc_format(arena, "c%s", stem)
                                                                                : NULL;
}

const char *drtc_header_advice(struct arena *arena, const char *name, int version, const char *folder,
                               const char *cache_reason)
{
    const char *form = cccl_form(arena, name);
    const enum header_family family = drtc_family_of_header(name);
    if (form)
        return drtc_format(arena, "Kernels have no <%s>. Include <cuda/std/%s>, whose names are in cuda::std.", name,
                           form);
    if (family == HEADERS_NONE)
        return NULL;
    if (folder)
        return drtc_format(arena, "%s is in %s. Pass each of dynrtc_include_dirs with -I, or call dynrtc_compile_for.",
                           name, folder);
    struct text text = {0};
    drtc_append(arena, &text, "NVRTC %s has no %s installed. In an active virtual environment run\n  pip install %s",
                drtc_release_text(arena, version, true), name, drtc_header_requirement(HEADERS_CUDA, version).text);
    if (family != HEADERS_CUDA)
        drtc_append(arena, &text, " %s", drtc_header_requirement(family, version).text);
    if (cache_reason)
        drtc_append(arena, &text, "\nOr mend header_cache: %s.", cache_reason);
    else if (drtc_bundles_headers(version))
        drtc_append(arena, &text, "\nOr set dynrtc_options.header_cache to a folder, into which it unpacks its own.");
    return text.data;
}
