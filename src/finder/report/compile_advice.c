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

/* A range selects NVRTC, so a companion is of use only with the NVRTC of its release. */
static void append_target_wheels(struct arena *arena, struct text *text, const struct library *library, int release)
{
    drtc_append(arena, text, "In an active virtual environment run\n  pip install %s",
                drtc_requirement(library->wheel, release).text);
    if (library != drtc_nvrtc())
        drtc_append(arena, text, " %s", drtc_requirement(drtc_nvrtc()->wheel, release).text);
    drtc_append(arena, text, "\n");
}

static void append_path_hint(struct arena *arena, struct text *text, const char *path_name)
{
    if (path_name)
        drtc_append(arena, text, "Add that environment to %s, as nothing else is searched.\n", path_name);
}

/* Whether DYNRTC_CUDA_VERSION=compatible would lead to a copy like this one, which has the target of a GPU here. */
static bool is_compatible(struct search *search, const struct candidate *file, struct wanted_target wanted)
{
    const struct machine *machine = machine_of(search);
    return file->library == drtc_nvrtc() && !wanted.suffix && has_target(&machine->gpus, wanted.arch) &&
           file->facts.version <= machine->driver && has_all_targets(&file->facts.targets, &machine->gpus);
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
                    has_other_way ? " dynrtc_compile_for makes code that runs on it." : drtc_older_than_wheels(arch));
        return text.data;
    }
    const char *release_text = drtc_release_text(arena, release, true);
    if (other) {
        drtc_append(arena, &text, "%s %s would work, and is installed: %s\n", title, release_text, other->path);
    } else {
        drtc_append(arena, &text, "%s %s would work%s. ", title, release_text,
                    needs_newer_driver(release, driver) ? " with a newer driver" : "");
        append_target_wheels(arena, &text, loaded->library, release);
        append_path_hint(arena, &text, request->options.path ? request->path_name : NULL);
    }
    drtc_append(arena, &text, "To take it, set ");
    if (other && is_compatible(search, other, wanted)) {
        drtc_append(arena, &text, "%sDYNRTC_REQUIRE_COMPATIBLE in dynrtc_options.require.",
                    request->is_default ? "DYNRTC_CUDA_VERSION=compatible, or in the program " : "");
        return text.data;
    }
    if (request->is_default)
        drtc_append(arena, &text, "DYNRTC_CUDA_VERSION=%s, or in the program ", release_text);
    drtc_append(arena, &text, "dynrtc_options.arch to %d and %s_version to that release.", arch,
                wanted.suffix ? "min" : "max");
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
    drtc_append(arena, &text,
                "NVRTC %s has no %s installed. In an active virtual environment run\n  pip install %s%s%s\n",
                drtc_release_text(arena, version, true), name, cuda.text, family == HEADERS_CUDA ? "" : " ",
                family == HEADERS_CUDA ? "" : own.text);
    append_path_hint(arena, &text, supply->path_name);
    if (supply->cache_reason)
        drtc_append(arena, &text, "Or fix the cache: %s.\n", supply->cache_reason);
    else if (drtc_bundles_headers(version) && !supply->bundled && family != HEADERS_CURAND)
        drtc_append(arena, &text, "Or set dynrtc_options.cache, into which it unpacks its own.\n");
    return text.length ? drtc_copy_part(arena, text.data, text.length - 1) : NULL;
}

const char *drtc_mismatch_advice(struct arena *arena, int version, const struct header_supply *supply)
{
    if (!supply->version || supply->version == version)
        return NULL;
    const struct requirement cuda = drtc_header_requirement(HEADERS_CUDA, version);
    const struct requirement cccl = drtc_header_requirement(HEADERS_CCCL, version);
    return drtc_format(
        arena,
        "NVRTC %s has no headers of its own release, and was given those of CUDA %s. If the error lies with them, "
        "in an active virtual environment run\n  pip install %s %s",
        drtc_release_text(arena, version, true), drtc_release_text(arena, supply->version, true), cuda.text, cccl.text);
}

const char *drtc_linker_advice(struct arena *arena, int version, const char *path, int release)
{
    const char *own = drtc_release_text(arena, version, true), *needed = drtc_release_text(arena, release, true);
    return drtc_format(
        arena,
        "nvJitLink %s (%s) cannot read all that the newer NVRTC %s makes. Compile with NVRTC %s, or install "
        "nvJitLink %s. In an active virtual environment run\n  pip install %s",
        own, path, needed, own, needed, drtc_requirement(drtc_library_by_id(DYNRTC_NVJITLINK)->wheel, release).text);
}
