/* The text of errors and of the trace. */
#include "report.h"

#include "rank.h"

#include <string.h>

static void describe_wish(struct selection *selection, enum kind kind, struct text *text)
{
    struct arena *arena = &selection->search.arena;
    const struct candidate *nvrtc = selection->nvrtc;
    if (kind != KIND_NVRTC && nvrtc) {
        drtc_append(arena, text, "Wanted: one to go with NVRTC %s (%s).\n",
                    drtc_describe_release(arena, nvrtc->facts.version, nvrtc->facts.has_minor), nvrtc->path);
        return;
    }
    drtc_append(arena, text, "Wanted: %s", drtc_describe_range(selection));
    if (selection->range_name)
        drtc_append(arena, text, " (from %s)", selection->range_name);
    if (kind == KIND_NVRTC && selection->wanted.arch)
        drtc_append(arena, text, ", able to target sm_%d", selection->wanted.arch);
    for (enum kind other = 0; other < LIBRARY_COUNT; other++)
        if (other != kind && selection->wanted.require & LIBRARY_BIT(other))
            drtc_append(arena, text, ", with %s", kind_title(other));
    drtc_append(arena, text, ".\n");
}

static void describe_place(struct selection *selection, const struct place *place, unsigned kinds, struct text *text)
{
    struct arena *arena = &selection->search.arena;
    if (!place->visited)
        return;
    drtc_append(arena, text, "  %s: %s\n", place->name, place->where ? place->where : "not set");
    for (size_t i = 0; i < place->notes.count; i++)
        if (!i || strcmp(place->notes.items[i], place->notes.items[i - 1]) != 0)
            drtc_append(arena, text, "    %s\n", (const char *)place->notes.items[i]);
    for (size_t i = 0; i < place->candidates.count; i++) {
        struct candidate *candidate = place->candidates.items[i];
        if (!(kinds & LIBRARY_BIT(candidate->kind)))
            continue;
        const char *rejected = drtc_judge(selection, candidate);
        drtc_append(arena, text, "    %s", candidate->path);
        if (candidate->facts.version)
            drtc_append(arena, text, " (%s)",
                        drtc_describe_release(arena, candidate->facts.version, candidate->facts.has_minor));
        drtc_append(arena, text, ": %s\n", rejected ? rejected : "usable");
    }
}

static void describe_search(struct selection *selection, enum kind kind, struct text *text)
{
    describe_wish(selection, kind, text);
    drtc_append(&selection->search.arena, text, "Searched:\n");
    /* What is required can be the cause, so it is shown too. */
    const unsigned kinds = LIBRARY_BIT(kind) | selection->wanted.require;
    if (kind != KIND_NVRTC && selection->nvrtc)
        describe_place(selection, &selection->install, LIBRARY_BIT(kind), text);
    for (size_t i = 0; i < selection->search.places.count; i++)
        describe_place(selection, selection->search.places.items[i], kinds, text);
}

/* Names wheels that would meet the wish. */
static void describe_wheels(struct selection *selection, enum kind kind, struct text *text)
{
    static const struct {
        char name[20];
        int since;
    } wheels[LIBRARY_COUNT] = {
        {"nvidia-cuda-nvrtc", 0}, {"nvidia-nvjitlink", DYNRTC_CUDA(12, 0)}, {"nvidia-nvfatbin", DYNRTC_CUDA(12, 4)}};
    struct arena *arena = &selection->search.arena;
    const dynrtc_options *wanted = &selection->wanted;
    const struct candidate *nvrtc = selection->nvrtc;
    const int release =
        nvrtc ? nvrtc->facts.version : drtc_newest_published(wanted->min_version, wanted->max_version, wanted->arch);
    unsigned kinds = LIBRARY_BIT(kind) | (nvrtc ? 0 : wanted->require);
    if (!release) {
        drtc_append(arena, text,
                    "Otherwise install a CUDA release that has what is wanted. None that dynrtc knows of does.");
        return;
    }
    if (kinds & DYNRTC_NVJITLINK && release < wheels[KIND_NVJITLINK].since) {
        drtc_append(arena, text, "Otherwise use CUDA 12.0 or newer. No nvJitLink works with an older NVRTC.");
        return;
    }
    /* An nvFatbin that is newer than the range counts only if it has an NVRTC to follow. */
    if (!nvrtc && release < wheels[kind].since)
        kinds |= DYNRTC_NVRTC;
    drtc_append(arena, text,
                "Otherwise install the CUDA Toolkit, or in an active virtual environment run\n  pip install");
    for (enum kind each = 0; each < LIBRARY_COUNT; each++) {
        const int version = release > wheels[each].since ? release : wheels[each].since, major = MAJOR_OF(version);
        if (kinds & LIBRARY_BIT(each))
            drtc_append(arena, text, " \"%s%s==%d.%d.*\"", wheels[each].name,
                        major < 13 ? drtc_format(arena, "-cu%d", major) : "", major, MINOR_OF(version));
    }
    if (!nvrtc)
        drtc_append(arena, text, "\nIf nvidia-smi shows an older CUDA version, take that release instead.");
}

const char *drtc_explain_failure(struct selection *selection, enum kind kind)
{
    struct arena *arena = &selection->search.arena;
    struct text text = {0};
    drtc_append(arena, &text, "No usable %s was found", kind_title(kind));
    if (selection->lacking != KIND_NONE)
        drtc_append(arena, &text, ", since %s is required too, and there is none", kind_title(selection->lacking));
    drtc_append(arena, &text, ".\n");
    describe_search(selection, kind, &text);
    if (selection->wanted.path)
        drtc_append(arena, &text, "Only %s is searched while it is set: add the right folder to it, or unset it.\n",
                    selection->path_name);
    else if (selection->search.process.is_setuid)
        drtc_append(arena, &text,
                    "This program is setuid and ignores the environment, so only a system-wide install helps.\n");
    else
        drtc_append(arena, &text, "If it is installed elsewhere, set %s to its folder.\n",
                    selection->reads_environment ? "DYNRTC_PATH" : "CUDA_PATH");
    describe_wheels(selection, kind, &text);
    return text.data ? text.data : "";
}

void drtc_trace(const struct selection *selection, const char *lines)
{
    while (selection->trace && *lines) {
        const size_t length = strcspn(lines, "\n");
        fprintf(stderr, "dynrtc: %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

void drtc_trace_choice(struct selection *selection, const struct candidate *choice)
{
    if (!selection->trace)
        return;
    struct arena *arena = &selection->search.arena;
    struct text text = {0};
    drtc_append(arena, &text, "Looking for %s.\n", kind_title(choice->kind));
    describe_search(selection, choice->kind, &text);
    if (selection->driver >= 0)
        drtc_append(arena, &text, "Driver: %s\n",
                    selection->driver ? drtc_describe_release(arena, selection->driver, true) : "none");
    if (choice->builtins)
        drtc_append(arena, &text, "Loading %s\n", choice->builtins->path);
    drtc_append(arena, &text, "Loading %s, from %s\n", choice->path, choice->place);
    drtc_trace(selection, text.data ? text.data : "");
}
