/* Picks the file to load. */
#include "select.h"

#include "rank.h"

/* The companion that the places hold for one release of NVRTC, in this round. */
struct pairing {
    const struct pairing *next;
    enum kind kind;
    int nvrtc_version;
    struct candidate *companion; /* NULL: none fits */
};

static bool is_required(const struct selection *selection, enum kind kind)
{
    return selection->wanted.require & LIBRARY_BIT(kind);
}

const char *drtc_describe_release(struct arena *arena, int version, bool has_minor)
{
    return has_minor ? drtc_format(arena, "%d.%d", MAJOR_OF(version), MINOR_OF(version))
                     : drtc_format(arena, "%d", MAJOR_OF(version));
}

const char *drtc_describe_range(struct selection *selection)
{
    struct arena *arena = &selection->search.arena;
    const int min = selection->wanted.min_version, max = selection->wanted.max_version;
    const char *from = drtc_describe_release(arena, min, true);
    const char *to =
        MINOR_OF(max) == 99 ? drtc_format(arena, "%d.x", MAJOR_OF(max)) : drtc_describe_release(arena, max, true);
    if (!min || !max)
        return min || max ? drtc_format(arena, "%s or %s", min ? from : to, min ? "newer" : "older") : "any release";
    return min == max ? from : drtc_format(arena, "%s to %s", from, to);
}

void drtc_remember(struct selection *selection, const struct candidate *candidate, const char *rejected)
{
    struct verdict *verdict = drtc_alloc(&selection->search.arena, sizeof *verdict);
    if (!verdict)
        return;
    *verdict = (struct verdict){selection->verdicts, candidate->kind,  candidate->facts.version,
                                candidate->path,     candidate->place, rejected};
    selection->verdicts = verdict;
    /* A companion that has failed may have been the one that some NVRTC required. */
    selection->round++;
    selection->pairings = NULL;
}

static const char *earlier_rejection(struct selection *selection, const char *path)
{
    for (const struct verdict *verdict = selection->verdicts; verdict; verdict = verdict->next)
        if (verdict->rejected && drtc_same_entry(&selection->search, verdict->path, path))
            return verdict->rejected;
    return NULL;
}

/* The toolkit's standing choice, or NULL. It is not looked at again, unless it is yet to be loaded, and now. */
static struct candidate *earlier_choice(struct selection *selection, enum kind kind)
{
    const struct verdict *verdict = selection->verdicts;
    while (verdict && (verdict->kind != kind || verdict->rejected))
        verdict = verdict->next;
    if (!verdict || earlier_rejection(selection, verdict->path))
        return NULL;
    const bool trusted = kind != selection->loading;
    struct candidate *choice = trusted ? drtc_alloc(&selection->search.arena, sizeof *choice)
                                       : drtc_candidate(&selection->search, verdict->path, kind);
    if (choice && trusted)
        *choice = (struct candidate){.path = verdict->path,
                                     .kind = kind,
                                     .inspected = true,
                                     .standing = true,
                                     .facts = {.kind = kind, .version = verdict->version, .has_minor = true}};
    if (choice)
        choice->place = verdict->place;
    return choice;
}

/* Why no toolkit could use it, whatever is wanted; or NULL. */
static const char *fault_of(struct selection *selection, struct candidate *candidate)
{
    const char *unusable = drtc_examine(&selection->search, candidate);
    return unusable ? unusable : earlier_rejection(selection, candidate->path);
}

/* Adds the sound companions among the files to `sound`, and returns the closest of those that fit, or NULL. */
static struct candidate *companion_among(struct selection *selection, struct list files, enum kind kind,
                                         int nvrtc_version, struct list *sound)
{
    struct list fitting = {0};
    for (size_t i = 0; i < files.count; i++) {
        struct candidate *file = files.items[i];
        if (file->kind != kind || fault_of(selection, file))
            continue;
        if (sound)
            drtc_push(&selection->search.arena, sound, file);
        if (drtc_fits(&file->facts, nvrtc_version))
            drtc_push(&selection->search.arena, &fitting, file);
    }
    return drtc_closest(fitting);
}

static struct candidate *companion_in_places(struct selection *selection, enum kind kind, int nvrtc_version,
                                             struct list *sound)
{
    struct candidate *found = NULL;
    const struct place *place = NULL;
    for (size_t i = 0; !found && (place = drtc_visit(&selection->search, i)) != NULL; i++)
        found = companion_among(selection, place->candidates, kind, nvrtc_version, sound);
    return found;
}

/* Asked for each NVRTC that is judged, so the places are walked only once for each release. */
static struct candidate *required_in_places(struct selection *selection, enum kind kind, int nvrtc_version)
{
    for (const struct pairing *known = selection->pairings; known; known = known->next)
        if (known->kind == kind && known->nvrtc_version == nvrtc_version)
            return known->companion;
    struct pairing *pairing = drtc_alloc(&selection->search.arena, sizeof *pairing);
    if (!pairing)
        return NULL;
    *pairing = (struct pairing){selection->pairings, kind, nvrtc_version,
                                companion_in_places(selection, kind, nvrtc_version, NULL)};
    selection->pairings = pairing;
    return pairing->companion;
}

static struct candidate *companion_of(struct selection *selection, const struct candidate *nvrtc, struct list install,
                                      enum kind kind)
{
    const bool must_fit = is_required(selection, kind);
    const int version = nvrtc->facts.version;
    struct candidate *found = earlier_choice(selection, kind);
    if (found)
        return !must_fit || drtc_fits(&found->facts, version) ? found : NULL;

    struct list sound = {0};
    found = companion_among(selection, install, kind, version, &sound);
    if (found || must_fit)
        return found ? found : required_in_places(selection, kind, version);
    found = companion_in_places(selection, kind, version, &sound);
    return found ? found : drtc_best_for_driver(sound, 0);
}

static const char *judge_range(struct selection *selection, const struct candidate *candidate)
{
    if (drtc_in_range(&candidate->facts, selection->wanted.min_version, selection->wanted.max_version))
        return NULL;
    return drtc_format(&selection->search.arena, "outside the range (%s)", drtc_describe_range(selection));
}

static const char *judge_nvrtc(struct selection *selection, struct candidate *nvrtc)
{
    struct search *search = &selection->search;
    const char *reason = judge_range(selection, nvrtc);
    if (!reason && !nvrtc->builtins)
        nvrtc->builtins = drtc_find_builtins(search, nvrtc, &reason);
    if (reason)
        return reason;

    struct targets *targets = &nvrtc->facts.targets;
    if (!targets->known && nvrtc->builtins)
        *targets = nvrtc->builtins->facts.targets;
    if (!targets->known && nvrtc->facts.has_minor)
        *targets = drtc_targets_of_release(nvrtc->facts.version);
    if (selection->wanted.arch && targets->known && !has_target(targets, selection->wanted.arch))
        return drtc_format(&search->arena, "cannot target sm_%d", selection->wanted.arch);

    for (enum kind kind = KIND_NVJITLINK; kind < LIBRARY_COUNT; kind++)
        if (is_required(selection, kind) &&
            !companion_of(selection, nvrtc, drtc_install_of_file(search, nvrtc->path), kind))
            return drtc_format(&search->arena, "there is no %s that fits it, and one is required", kind_title(kind));
    return NULL;
}

const char *drtc_judge(struct selection *selection, struct candidate *candidate)
{
    const char *fault = fault_of(selection, candidate);
    if (fault)
        return fault;
    if (candidate->kind == KIND_NVRTC) {
        if (candidate->judged_in != selection->round)
            candidate->rejected = judge_nvrtc(selection, candidate);
        candidate->judged_in = selection->round;
        return candidate->rejected;
    }
    if (!selection->nvrtc)
        return selection->loading == KIND_NVRTC ? NULL : judge_range(selection, candidate);
    const struct facts *nvrtc = &selection->nvrtc->facts;
    if (!is_required(selection, candidate->kind) || drtc_fits(&candidate->facts, nvrtc->version))
        return NULL;
    struct arena *arena = &selection->search.arena;
    return drtc_format(arena, "does not fit NVRTC %s", drtc_describe_release(arena, nvrtc->version, nvrtc->has_minor));
}

/* NVRTC, or a companion that has no NVRTC to follow: the best of the first place that has a usable one. */
static struct candidate *select_alone(struct selection *selection, enum kind kind)
{
    struct candidate *choice = earlier_choice(selection, kind);
    if (choice && (choice->standing || !drtc_judge(selection, choice)))
        return choice;
    struct list usable = {0};
    const struct place *place = NULL;
    for (size_t i = 0; !usable.count && (place = drtc_visit(&selection->search, i)) != NULL; i++) {
        for (size_t k = 0; k < place->candidates.count; k++) {
            struct candidate *candidate = place->candidates.items[k];
            if (candidate->kind == kind && !drtc_judge(selection, candidate))
                drtc_push(&selection->search.arena, &usable, candidate);
        }
    }
    if (selection->driver < 0 && drtc_several_releases(usable))
        selection->driver = drtc_ask_driver(&selection->search);
    return drtc_best_for_driver(usable, selection->driver > 0 ? selection->driver : 0);
}

struct candidate *drtc_select(struct selection *selection, enum kind kind)
{
    selection->lacking = KIND_NONE;
    selection->nvrtc = select_alone(selection, KIND_NVRTC);
    if (kind == KIND_NVRTC)
        return selection->nvrtc;
    if (!selection->nvrtc) {
        for (enum kind other = 0; other < LIBRARY_COUNT && selection->lacking == KIND_NONE; other++)
            if (other != kind && is_required(selection, other) && !select_alone(selection, other))
                selection->lacking = other;
        return selection->lacking == KIND_NONE ? select_alone(selection, kind) : NULL;
    }
    const struct candidate *nvrtc = selection->nvrtc;
    selection->install = (struct place){.name = "NVRTC's install",
                                        .where = nvrtc->path,
                                        .visited = true,
                                        .candidates = drtc_install_of_file(&selection->search, nvrtc->path)};
    struct candidate *companion = companion_of(selection, nvrtc, selection->install.candidates, kind);
    if (companion && !companion->place)
        companion->place = nvrtc->place;
    return companion;
}
