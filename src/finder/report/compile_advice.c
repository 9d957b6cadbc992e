/* What to do when a compile or a link fails on its target, on a header or on a release. */
#include "report.h"

#include "../../base/parse.h"

#include <string.h>

const char *drtc_targets_text(struct arena *arena, const struct targets *targets)
{
    struct text text = {0};
    for (int arch = 1; is_arch(arch); arch++)
        if (has_target(targets, arch))
            drtc_append(arena, &text, "%s%d", text.length ? ", " : "sm_", arch);
    return text.data ? text.data : "unknown";
}

/* A setuid program searches no virtual environment, and one with a path only those that the path names. */
static void append_install(struct arena *arena, struct text *text, struct search_scope scope, int release,
                           const char *wheels)
{
    if (scope.is_setuid)
        drtc_append(arena, text, "Install the CUDA Toolkit %s.", drtc_release_text(arena, release, true));
    else
        drtc_append(arena, text, "In an active virtual environment run\n  pip install %s", wheels);
    if (scope.path_name)
        drtc_append(arena, text, "\nAdd that environment to %s, as nothing else is searched.", scope.path_name);
}

const char *drtc_target_advice(struct arena *arena, struct search *search, const struct candidate *loaded,
                               const struct candidate *other, struct wanted_target wanted)
{
    const struct request *request = &search->request;
    const int arch = wanted.arch, driver = machine_of(search)->driver;
    const char *title = loaded->library->title;
    struct text text = {0};
    drtc_append(arena, &text, "%s %s (%s) ", title, drtc_release_text(arena, loaded->facts.version, true),
                loaded->path);
    if (!lacks_target(&loaded->facts, wanted))
        drtc_append(arena, &text, "is too new for the driver, which supports CUDA %s, to load its output for sm_%d.",
                    drtc_release_text(arena, driver, true), arch);
    else
        drtc_append(arena, &text, "cannot target sm_%d%.1s.", arch, &wanted.suffix);
    if (loaded->facts.version < wanted.first_release)
        drtc_append(arena, &text, " The %c targets need CUDA %s.\n", wanted.suffix,
                    drtc_release_text(arena, wanted.first_release, true));
    else
        drtc_append(arena, &text, "\nIts targets are %s.\n", drtc_targets_text(arena, &loaded->facts.targets));
    if (wanted.is_option && arch < lowest_target(&loaded->facts.targets))
        drtc_append(
            arena, &text,
            "Change the -arch option to one of them, or leave it out and call dynrtc_%s_for. If you need sm_%d:\n",
            loaded->library == drtc_nvrtc() ? "compile" : "link", arch);

    struct targets needed = {0};
    add_target(&needed, arch);
    const int first_wheel = loaded->library->wheel.first_release;
    const int oldest = wanted.first_release > first_wheel ? wanted.first_release : first_wheel;
    const int release = other ? other->facts.version : drtc_release_to_install(oldest, 0, &needed, driver);
    if (!release) {
        const bool has_other_way = drtc_choose_target(&loaded->facts, arch, driver, true).arch != 0;
        drtc_append(arena, &text, "No release on PyPI that dynrtc knows of can.%s",
                    has_other_way ? " Code for an older target runs on it." : drtc_older_than_wheels(arch));
        return text.data;
    }
    const char *release_text = drtc_release_text(arena, release, true);
    if (other) {
        drtc_append(arena, &text, "%s %s would work, and is installed: %s", title, release_text, other->path);
    } else {
        drtc_append(arena, &text, "%s %s would work%s. ", title, release_text,
                    needs_newer_driver(release, driver) ? " with a newer driver" : "");
        /* A range selects NVRTC, so a companion is of use only with the NVRTC of its release. */
        const struct requirement own = drtc_requirement(loaded->library->wheel, release),
                                 nvrtc = drtc_requirement(drtc_nvrtc()->wheel, release);
        append_install(arena, &text, scope_of(search), release,
                       loaded->library == drtc_nvrtc() ? own.text : drtc_format(arena, "%s %s", own.text, nvrtc.text));
    }
    if (request->is_default && !search->process.is_setuid)
        drtc_append(arena, &text, "\nTo take it, set DYNRTC_CUDA_VERSION=%s.", release_text);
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

static const char *advice_for_host_header(struct arena *arena, const char *name)
{
    const char *form = cccl_form(arena, name);
    if (form)
        return drtc_format(arena, "Kernels have no <%s>. Include <cuda/std/%s>, whose names are in cuda::std.", name,
                           form);
    if (drtc_match("stdio.h|cstdio|memory.h", name, false))
        return drtc_format(arena, "Kernels have no <%s>. Leave it out: printf, memcpy and memset are built in.", name);
    return strcmp(name, "cuda.h") == 0 ? "Kernels cannot use <cuda.h>, which is for host code. Leave it out." : NULL;
}

const char *drtc_host_header_advice(struct arena *arena, const char *name, const char *includer)
{
    /* Where CUDA's headers lie in /usr/include, NVRTC finds glibc's too, and fails only inside them. */
    if (!drtc_match("bits/*|gnu/stubs*|sys/cdefs.h", name, false))
        return advice_for_host_header(arena, strcmp(includer, "cuda.h") == 0 ? includer : name);
    const char *advice = advice_for_host_header(arena, includer);
    return drtc_format(arena, "%s If you did not include that, a header for host code did, such as <cuda.h>.",
                       advice ? advice
                              : "Kernels cannot use the C library's headers, such as <memory.h>. Leave it out: printf, "
                                "memcpy and memset are built in.");
}

const char *drtc_header_advice(struct arena *arena, const char *name, int version, const char *folder,
                               const struct header_supply *supply)
{
    const enum header_family family = drtc_family_of_header(name);
    if (family == HEADERS_NONE)
        return NULL;
    if (folder)
        return drtc_format(arena, "%s is in %s. Pass each of dynrtc_include_dirs with -I, or call dynrtc_compile_for.",
                           name, folder);
    /* The headers are there, so the name is the program's own, or mistyped. */
    if (family == HEADERS_CUDA ? supply->has_cuda : family == HEADERS_CCCL && supply->has_cccl)
        return supply->bundled
                   ? drtc_format(arena, "%s is not in %s. If it should be, delete that folder, and it is made again.",
                                 name, supply->bundled)
                   : NULL;
    const struct requirement cuda = drtc_header_requirement(HEADERS_CUDA, version);
    const struct requirement own = drtc_header_requirement(family, version);
    struct text text = {0};
    drtc_append(arena, &text, "NVRTC %s has no %s installed. ", drtc_release_text(arena, version, true), name);
    append_install(arena, &text, supply->scope, version,
                   family == HEADERS_CUDA ? cuda.text : drtc_format(arena, "%s %s", cuda.text, own.text));
    if (supply->cache_reason)
        drtc_append(arena, &text, "\nOr fix the cache: %s.", supply->cache_reason);
    else if (drtc_bundles_headers(version) && !supply->bundled && family != HEADERS_CURAND)
        drtc_append(arena, &text, "\nA program that sets dynrtc_options.cache needs no such install.");
    return text.data;
}

const char *drtc_mismatch_advice(struct arena *arena, int version, const struct header_supply *supply)
{
    if (!supply->version || supply->version == version)
        return NULL;
    const struct requirement cuda = drtc_header_requirement(HEADERS_CUDA, version);
    const struct requirement cccl = drtc_header_requirement(HEADERS_CCCL, version);
    struct text text = {0};
    drtc_append(
        arena, &text,
        "NVRTC %s has no headers of its own release, and was given those of CUDA %s, with which the error may lie. ",
        drtc_release_text(arena, version, true), drtc_release_text(arena, supply->version, true));
    append_install(arena, &text, supply->scope, version, drtc_format(arena, "%s %s", cuda.text, cccl.text));
    return text.data;
}

const char *drtc_linker_advice(struct arena *arena, struct search *search, const struct candidate *linker, int release)
{
    const char *own = drtc_release_text(arena, linker->facts.version, true);
    struct text text = {0};
    drtc_append(arena, &text,
                "nvJitLink %s (%s) cannot read all that the newer NVRTC %s makes. Use NVRTC %s, or a newer nvJitLink. ",
                own, linker->path, drtc_release_text(arena, release, true), own);
    append_install(arena, &text, scope_of(search), release, drtc_requirement(linker->library->wheel, release).text);
    return text.data;
}
