/* From a path to the facts about its file. */
#include "folders.h"

struct candidate *drtc_candidate(struct search *search, const char *path, const struct library *library)
{
    struct arena *arena = &search->arena;
    if (search->candidates.count == DRTC_MAX_CANDIDATES && !search->refusal)
        search->refusal = drtc_format(arena,
                                      "The search met more than %u files with NVIDIA's names, the last being %s. Set "
                                      "DYNRTC_PATH to the one install to use.",
                                      DRTC_MAX_CANDIDATES, path);
    struct candidate *candidate = search->refusal ? NULL : drtc_alloc(arena, sizeof *candidate);
    if (!candidate)
        return NULL;
    struct file_status file, folder;
    const char *reason = drtc_os_status(arena, path, &file);
    drtc_os_status(arena, drtc_parent(arena, path), &folder);
    if (!reason && file.type != ENTRY_REGULAR)
        reason = "not a regular file";
    *candidate = (struct candidate){.number = search->candidates.count,
                                    .path = path,
                                    .library = library,
                                    .id = file.id,
                                    .folder = folder.id,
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
    candidate->reason = drtc_inspect(&search->arena, candidate->path, &candidate->facts);
    if (!candidate->library)
        candidate->library = candidate->facts.library;
    if (!candidate->reason && candidate->library != candidate->facts.library)
        candidate->reason = drtc_format(&search->arena, "misnamed: it is %s", candidate->facts.library->title);
    if (!candidate->reason && candidate->library->has_targets && candidate->facts.has_minor)
        candidate->facts.targets = drtc_targets_of_release(candidate->facts.version);
    return candidate->reason;
}

void drtc_examine(struct search *search, struct candidate *candidate)
{
    if (drtc_inspect_candidate(search, candidate) || candidate->library != drtc_nvrtc())
        return;
    struct facts *facts = &candidate->facts;
    drtc_find_builtins(search, candidate);
    if (!facts->targets.known && candidate->builtins)
        facts->targets = candidate->builtins->facts.targets;
    if (!facts->targets.known && facts->has_minor)
        facts->targets = drtc_targets_of_release(facts->version);

    const struct list install = drtc_install_of_file(search, candidate->path);
    for (size_t i = 0; i < install.count; i++) {
        struct candidate *other = install.items[i];
        if (other->library->oldest_fitting &&
            !(candidate->is_unnamed &&
              drtc_os_is_open_to_strangers(&search->arena, drtc_parent(&search->arena, other->path)))) {
            drtc_inspect_candidate(search, other);
            drtc_push(&search->arena, &candidate->install, other);
        }
    }
}
