/* Completes a candidate with what the rules need to know of it. */
#include "internal.h"

void drtc_examine(struct search *search, struct candidate *candidate)
{
    if (candidate->is_examined || drtc_inspect_candidate(search, candidate) || candidate->library != drtc_nvrtc())
        return;
    candidate->is_examined = true;
    struct facts *facts = &candidate->facts;
    if (!candidate->builtins)
        drtc_find_builtins(search, candidate);
    if (!facts->targets.known && candidate->builtins)
        facts->targets = candidate->builtins->facts.targets;
    if (!facts->targets.known && facts->has_minor)
        facts->targets = drtc_targets_of_release(facts->version);
}

struct list drtc_install(struct search *search, struct candidate *nvrtc)
{
    const struct list install = nvrtc->has_install ? (struct list){0} : drtc_install_of_file(search, nvrtc->path);
    nvrtc->has_install = true;
    for (size_t i = 0; i < install.count; i++) {
        struct candidate *other = install.items[i];
        if (other->library->oldest_fitting &&
            !(nvrtc->origin.is_implicit && drtc_is_untrusted(search, drtc_parent(&search->arena, other->path)))) {
            drtc_inspect_candidate(search, other);
            drtc_push(&search->arena, &nvrtc->install, other);
        }
    }
    return nvrtc->install;
}

struct candidate *drtc_recall(struct search *search, const struct record *record, const struct library *library)
{
    struct candidate *file = drtc_candidate(search, record->path, library);
    if (!file)
        return NULL;
    file->origin = record->origin;
    if (library != search->loading) {
        file->is_inspected = true;
        file->reason = NULL;
        file->facts = record->facts;
    }
    drtc_examine(search, file);
    return file;
}
