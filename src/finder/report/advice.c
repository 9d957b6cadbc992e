/* What to do when a library was not found. */
#include "report.h"

/* The release that meets the request and suits the machine, or else only the request; or 0. */
static int release_to_advise(const struct choice *choice)
{
    const dynrtc_options *options = &choice->search->request.options;
    const struct machine *machine = machine_of(choice->search);
    struct targets requested = {0}, with_gpus = machine->gpus;
    if (options->arch && !is_arch(options->arch))
        return 0;
    if (options->arch) {
        add_target(&requested, options->arch);
        add_target(&with_gpus, options->arch);
    }
    const int required = required_driver(choice->search);
    const int max =
        required && (!options->max_version || required < options->max_version) ? required : options->max_version;
    const int release = drtc_release_to_install(options->min_version, max, &with_gpus, machine->driver);
    return release || required
               ? release
               : drtc_release_to_install(options->min_version, options->max_version, &requested, machine->driver);
}

/* Names wheels that would meet the request. */
static void append_wheels(struct arena *arena, struct text *text, const struct choice *choice)
{
    const dynrtc_options *options = &choice->search->request.options;
    const struct library *wanted = choice->library, *library = NULL;
    const struct candidate *nvrtc = choice->nvrtc;
    const int release = nvrtc ? nvrtc->facts.version : release_to_advise(choice);
    const int driver = choice->search->machine.driver;
    unsigned libraries = wanted->id | (nvrtc ? 0 : options->require);
    if (!release) {
        drtc_append(
            arena, text, "Otherwise %s.%s",
            required_driver(choice->search)
                ? "update the driver. No wheel that dynrtc knows of suits both it and the GPUs"
                : "install a CUDA release that has what is wanted. No wheel that dynrtc knows of does",
            drtc_older_than_wheels(options->arch ? options->arch : lowest_target(&choice->search->machine.gpus)));
        return;
    }
    /* A companion that is newer than the range counts only if it has an NVRTC to follow. */
    if (!nvrtc && release < wanted->wheel.first_release)
        libraries |= drtc_nvrtc()->id;
    struct text command = {0};
    for (size_t i = 0; (library = drtc_toolkit_library(i)) != NULL; i++) {
        if (!(libraries & library->id))
            continue;
        if (library->oldest_fitting && !library->oldest_fitting(release)) {
            drtc_append(arena, text, "Otherwise use CUDA %s or newer. No %s works with an older NVRTC.",
                        drtc_release_text(arena, library->wheel.first_release, true), library->title);
            return;
        }
        drtc_append(arena, &command, " %s", drtc_requirement(library->wheel, release).text);
    }
    for (enum header_family family = HEADERS_CUDA; libraries & DYNRTC_REQUIRE_HEADERS && family <= HEADERS_CCCL;
         family++)
        drtc_append(arena, &command, " %s", drtc_header_requirement(family, release).text);
    if (choice->search->process.is_setuid)
        drtc_append(arena, text, "Install the CUDA Toolkit %s.", drtc_release_text(arena, release, true));
    else
        drtc_append(arena, text,
                    "Otherwise install the CUDA Toolkit, or in an active virtual environment run\n  pip install%s",
                    command.data ? command.data : "");
    if (needs_newer_driver(release, driver))
        drtc_append(arena, text, "\nThe driver supports only CUDA %s, so update that too.",
                    drtc_release_text(arena, driver, true));
}

void drtc_append_advice(struct text *text, const struct choice *choice)
{
    struct arena *arena = &choice->search->arena;
    const struct request *request = &choice->search->request;
    if (request->options.path)
        drtc_append(arena, text, "Only %s is searched while it is set: add the right folder to it, or unset it.\n",
                    request->path_name);
    else if (choice->search->process.is_setuid)
        drtc_append(arena, text,
                    "This program is setuid and ignores the environment, so only a system-wide install helps.\n");
    else
        drtc_append(arena, text, "If it is installed elsewhere, set %s to its folder.\n",
                    request->is_default ? "DYNRTC_PATH" : "CUDA_PATH");
    append_wheels(arena, text, choice);
}
