/* The text of errors and of the trace. */
#include "report.h"

#include <string.h>

/* The NVRTC that the wanted library follows, or NULL. */
static const struct candidate *followed(const struct record *record)
{
    return record->question.library == drtc_nvrtc() ? NULL : record->choice.nvrtc;
}

static void append_wish(struct arena *arena, struct text *text, const struct record *record)
{
    const struct wish *wish = record->question.wish;
    const struct candidate *nvrtc = followed(record);
    if (nvrtc) {
        drtc_append(arena, text, "Wanted: one to go with NVRTC %s (%s).\n",
                    drtc_release_text(arena, nvrtc->facts.version, nvrtc->facts.has_minor), nvrtc->path);
        return;
    }
    drtc_append(arena, text, "Wanted: %s", drtc_range_text(arena, wish));
    if (wish->range_name)
        drtc_append(arena, text, " (from %s)", wish->range_name);
    if (record->question.library == drtc_nvrtc() && wish->options.arch)
        drtc_append(arena, text, ", able to target sm_%d", wish->options.arch);
    const struct library *other = NULL;
    for (size_t i = 0; (other = drtc_toolkit_library(i)) != NULL; i++)
        if (other != record->question.library && wish->options.require & other->id)
            drtc_append(arena, text, ", with %s", other->title);
    drtc_append(arena, text, "%s.\n", wish->options.require & DYNRTC_REQUIRE_HEADERS ? ", with headers" : "");
}

static void append_place(struct arena *arena, struct text *text, const struct record *record, const struct place *place,
                         unsigned libraries)
{
    drtc_append(arena, text, "  %s: %s\n", place->name, place->where ? place->where : "not set");
    for (size_t i = 0; i < place->notes.count; i++)
        if (!i || strcmp(place->notes.items[i], place->notes.items[i - 1]) != 0)
            drtc_append(arena, text, "    %s\n", (const char *)place->notes.items[i]);
    for (size_t i = 0; i < place->candidates.count; i++) {
        const struct candidate *file = place->candidates.items[i];
        if (!(libraries & file->library->id))
            continue;
        const char *reason = drtc_reason_text(arena, record, file);
        drtc_append(arena, text, "    %s", file->path);
        if (file->facts.version)
            drtc_append(arena, text, " (%s)", drtc_release_text(arena, file->facts.version, file->facts.has_minor));
        drtc_append(arena, text, ": %s\n", reason ? reason : "usable");
    }
}

/* PYTHONPATH alone can have hundreds of folders, so the empty ones of one name share a line. Returns how many. */
static size_t append_empty_places(struct arena *arena, struct text *text, const struct question *question, size_t first)
{
    const size_t most_shown = 3;
    const char *name = ((const struct place *)question->places.items[first])->name;
    size_t count = 0;
    for (; first + count < question->places_read; count++) {
        const struct place *place = question->places.items[first + count];
        if (!place->is_unnamed || strcmp(place->name, name) != 0 || place->candidates.count || place->notes.count)
            break;
        if (!count)
            drtc_append(arena, text, "  %s: ", name);
        if (count < most_shown)
            drtc_append(arena, text, "%s%s", count ? ", " : "", place->where);
    }
    if (count > most_shown)
        drtc_append(arena, text, " and %lu more", (unsigned long)(count - most_shown));
    drtc_append(arena, text, "%s", count ? "\n" : "");
    return count;
}

static void append_search(struct arena *arena, struct text *text, const struct record *record)
{
    const struct question *question = &record->question;
    const struct candidate *nvrtc = followed(record);
    append_wish(arena, text, record);
    drtc_append(arena, text, "Searched:\n");
    if (nvrtc) {
        const struct place install = {.name = "NVRTC's install", .where = nvrtc->path, .candidates = nvrtc->install};
        append_place(arena, text, record, &install, question->library->id);
    }
    /* What is required can be the cause, so it is shown too. */
    const unsigned libraries = question->library->id | question->wish->options.require;
    for (size_t i = 0; i < question->places_read;) {
        const size_t empty = append_empty_places(arena, text, question, i);
        if (!empty)
            append_place(arena, text, record, question->places.items[i], libraries);
        i += empty ? empty : 1;
    }
}

const char *drtc_error_text(struct arena *arena, const struct record *record)
{
    struct text text = {0};
    drtc_append(arena, &text, "No usable %s was found", record->question.library->title);
    if (record->choice.lacking)
        drtc_append(arena, &text, ", since %s is required too, and there is none", record->choice.lacking->title);
    drtc_append(arena, &text, ".\n");
    append_search(arena, &text, record);
    drtc_append_advice(arena, &text, record);
    return text.data ? text.data : "";
}

const char *drtc_pick_text(struct arena *arena, const struct record *record)
{
    static const char *const thoughts[] = {[THOUGHT_NEWER_THAN_DRIVER] = "of a newer major than the driver",
                                           [THOUGHT_TOO_NEW_FOR_GPU] = "too new for one of the GPUs",
                                           [THOUGHT_TOO_OLD_FOR_GPU] = "too old for one of the GPUs"};
    const struct candidate *pick = record->choice.pick;
    const struct machine *machine = &record->question.machine;
    struct text text = {0};
    drtc_append(arena, &text, "Looking for %s.\n", pick->library->title);
    append_search(arena, &text, record);
    if (machine->is_known)
        drtc_append(arena, &text, "Driver: %s\n",
                    machine->driver ? drtc_release_text(arena, machine->driver, true) : "none");
    const struct candidate *gave_way = record->choice.gave_way;
    if (gave_way)
        drtc_append(arena, &text, "Passing over %s, which is %s\n", gave_way->path, thoughts[record->choice.thought]);
    if (pick->builtins)
        drtc_append(arena, &text, "Loading %s\n", pick->builtins->path);
    drtc_append(arena, &text, "Loading %s, from %s\n", pick->path, place_name(record, pick));
    return text.data ? text.data : "";
}

void drtc_trace(const char *lines)
{
    while (*lines) {
        const size_t length = strcspn(lines, "\n");
        fprintf(stderr, "dynrtc: %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}
