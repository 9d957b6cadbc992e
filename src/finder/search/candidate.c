/* From a path to the facts about its file. */
#include "internal.h"

struct candidate *drtc_candidate(struct search *search, const char *path, const struct library *library)
{
    struct arena *arena = &search->arena;
    if (search->candidates.count == DRTC_MAX_CANDIDATES && !search->error)
        search->error = drtc_format(arena,
                                    "The search met more than %u files with NVIDIA's names, the last being %s. Remove "
                                    "the installs that are not needed.",
                                    DRTC_MAX_CANDIDATES, path);
    struct candidate *candidate = search->error ? NULL : drtc_alloc(arena, sizeof *candidate);
    if (!candidate)
        return NULL;
    struct file_status file, folder;
    const char *reason = drtc_os_status(&search->io, path, &file);
    drtc_os_status(&search->io, drtc_parent(arena, path), &folder);
    if (!reason && file.type != ENTRY_REGULAR)
        reason = "not a regular file";
    *candidate = (struct candidate){.path = path,
                                    .library = library,
                                    .identity = {file.id, folder.id},
                                    .status = file,
                                    .facts = {.image = file.type == ENTRY_SPECIAL ? IMAGE_DAMAGED : IMAGE_UNREAD},
                                    .is_inspected = reason != NULL,
                                    .reason = reason};
    drtc_push(arena, &search->candidates, candidate);
    return candidate;
}

const char *drtc_inspect_candidate(struct search *search, struct candidate *candidate)
{
    if (candidate->is_inspected)
        return candidate->reason;
    candidate->is_inspected = true;
    candidate->reason = drtc_inspect(&search->io, candidate->path, &candidate->facts);
    /* Any library of the driver's name is the driver. An Arm64X DLL, which serves x64 programs too, says Arm64. */
    if (candidate->library == drtc_driver() &&
        candidate->facts.image >= DRTC_BY_SYSTEM(IMAGE_SOUND, IMAGE_OTHER_MACHINE)) {
        candidate->facts = (struct facts){.library = drtc_driver(), .image = IMAGE_SOUND, .name = ""};
        candidate->reason = NULL;
    }
    if (!candidate->library)
        candidate->library = candidate->facts.library;
    if (!candidate->reason && candidate->library != candidate->facts.library)
        candidate->reason = drtc_format(&search->arena, "misnamed: it is %s", candidate->facts.library->title);
    if (!candidate->reason && candidate->library->has_targets && candidate->facts.has_minor)
        candidate->facts.targets = drtc_targets_of_release(candidate->facts.version);
    return candidate->reason;
}

const char *drtc_query_facts(struct search *search, struct candidate *candidate, void *handle)
{
    struct facts *facts = &candidate->facts;
    const int version = drtc_query_version(candidate->library->id, handle);
    if (candidate->library == drtc_driver() && !version && drtc_is_stub_driver(handle)) {
        facts->is_link_stub = true;
        return "a link stub, which cannot do any work";
    }
    /* The loader knows a library by its path, and keeps giving the old one after an upgrade. */
    if (version && facts->has_minor && version != facts->version && is_in_toolkit(candidate->library))
        return "it was replaced after this process had loaded it; restart the program";
    facts->version = version ? version : facts->version;
    facts->has_minor = true;
    if (candidate->library == drtc_nvrtc() && !facts->targets.known)
        drtc_query_targets(&search->arena, handle, &facts->targets);
    return NULL;
}
