/* The text of errors and of the trace. */
#include "report.h"

#include <string.h>

/* The NVRTC that the wanted library follows, or NULL. */
static struct candidate *followed(const struct choice *choice)
{
    return choice->library == drtc_nvrtc() ? NULL : choice->nvrtc;
}

static void append_request(struct arena *arena, struct text *text, struct choice *choice)
{
    const struct request *request = &choice->search->request;
    const struct candidate *nvrtc = followed(choice);
    if (nvrtc) {
        drtc_append(arena, text, "Wanted: one to go with NVRTC %s (%s).\n",
                    drtc_release_text(arena, nvrtc->facts.version, nvrtc->facts.has_minor), nvrtc->path);
        return;
    }
    drtc_append(arena, text, "Wanted: %s", drtc_range_text(arena, &request->options));
    if (request->range_name)
        drtc_append(arena, text, " (from %s)", request->range_name);
    if (choice->library == drtc_nvrtc() && request->options.arch)
        drtc_append(arena, text, ", able to target sm_%d", request->options.arch);
    if (required_driver(choice->search))
        drtc_append(arena, text, ", compatible with the driver and the GPUs");
    const struct library *other = NULL;
    for (size_t i = 0; (other = drtc_toolkit_library(i)) != NULL; i++)
        if (other != choice->library && request->options.require & other->id)
            drtc_append(arena, text, ", with %s", other->title);
    drtc_append(arena, text, "%s.\n", request->options.require & DYNRTC_REQUIRE_HEADERS ? ", with headers" : "");
}

/* Of a usable file: its worst drawback. */
static const char *verdict(struct choice *choice, struct candidate *file)
{
    if (file->library != drtc_nvrtc())
        return "usable";
    const unsigned drawbacks = drtc_drawbacks(choice, file);
    if (needs_newer_driver(file->facts.version, choice->search->machine.driver))
        return "usable, but of a newer major than the driver";
    if (drawbacks & TOO_NEW)
        return "usable, but too new for one of the GPUs";
    if (drawbacks & (CANNOT_LINK | NO_LINKER))
        return "usable, but no nvJitLink fits it";
    if (drawbacks & TOO_OLD)
        return "usable, but too old for one of the GPUs";
    if (drawbacks)
        return drawbacks >= OTHER_MAJOR ? "usable, but not of the named major" : "usable, but newer than the driver";
    const bool lacks_headers = file->header_fit == NO_HEADERS || file->header_fit == HEADERS_OF_ITS_MAJOR;
    return lacks_headers ? "usable, but without headers of its release" : "usable";
}

static void append_place(struct arena *arena, struct text *text, struct choice *choice, const struct place *place,
                         unsigned libraries)
{
    drtc_append(arena, text, "  %s: %s\n", place->name, place->where ? place->where : "not set");
    for (size_t i = 0; i < place->notes.count; i++)
        if (!i || strcmp(place->notes.items[i], place->notes.items[i - 1]) != 0)
            drtc_append(arena, text, "    %s\n", (const char *)place->notes.items[i]);
    for (size_t i = 0; i < place->candidates.count; i++) {
        struct candidate *file = place->candidates.items[i];
        if (!(libraries & file->library->id))
            continue;
        const char *reason = drtc_rejection(choice, file);
        drtc_append(arena, text, "    %s", file->path);
        if (file->facts.version)
            drtc_append(arena, text, " (%s)", drtc_release_text(arena, file->facts.version, file->facts.has_minor));
        drtc_append(arena, text, ": %s\n", reason ? reason : verdict(choice, file));
    }
}

/* PYTHONPATH alone can have hundreds of folders, so the empty ones of one name share a line. Returns how many. */
static size_t append_empty_places(struct arena *arena, struct text *text, const struct search *search, size_t first)
{
    const size_t most_shown = 3;
    const char *name = ((const struct place *)search->places.items[first])->name;
    size_t count = 0;
    for (; first + count < search->places_read; count++) {
        const struct place *place = search->places.items[first + count];
        if (!place->is_implicit || strcmp(place->name, name) != 0 || place->candidates.count || place->notes.count)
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

static void append_search(struct arena *arena, struct text *text, struct choice *choice)
{
    struct search *search = choice->search;
    struct candidate *nvrtc = followed(choice);
    drtc_place(search, 0); /* the loader's own file is selected without reading any */
    append_request(arena, text, choice);
    search->is_finished = true; /* judging a file for the report must not read more places */
    drtc_append(arena, text, "Searched:\n");
    if (nvrtc) {
        const struct place install = {
            .name = "NVRTC's install", .where = nvrtc->path, .candidates = drtc_install(search, nvrtc)};
        append_place(arena, text, choice, &install, choice->library->id);
    }
    /* What is required can be the cause, so it is shown too. */
    const unsigned libraries = choice->library->id | search->request.options.require;
    for (size_t i = 0; i < search->places_read;) {
        const size_t empty = append_empty_places(arena, text, search, i);
        if (!empty)
            append_place(arena, text, choice, search->places.items[i], libraries);
        i += empty ? empty : 1;
    }
    search->is_finished = false;
}

/* The rejected file that came closest to being used: a sound one in the range, else a sound one, else any. */
static struct candidate *closest_miss(struct choice *choice)
{
    const struct search *search = choice->search;
    const dynrtc_options *options = &search->request.options;
    struct candidate *closest = NULL;
    int best = -1;
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct candidate *file = search->candidates.items[i];
        if (file->library != choice->library || !file->is_in_a_place || !drtc_rejection(choice, file))
            continue;
        const int rank = defect_of(search, file) ? 0
                         : file->builtins_reason
                             ? 1
                             : 2 + is_in_range(&file->facts, options->min_version, options->max_version);
        closest = rank > best ? file : closest;
        best = rank > best ? rank : best;
    }
    return closest;
}

/* One line that stands alone, as in a dialog. */
static void append_cause(struct arena *arena, struct text *text, struct choice *choice)
{
    const char *title = choice->library->title;
    const struct request *request = &choice->search->request;
    struct candidate *miss = closest_miss(choice);
    if (choice->lacking)
        drtc_append(arena, text, "No usable %s was found, since %s is required too, and there is none.\n", title,
                    choice->lacking->title);
    else if (!miss)
        drtc_append(arena, text, "No usable %s was found: %s%s.\n", title,
                    request->options.path ? "there is none in " : "it is not installed in any of the usual places",
                    request->options.path ? request->path_name : "");
    else if (defect_of(choice->search, miss))
        drtc_append(arena, text, "No usable %s was found (%s: %s).\n", title, miss->path, drtc_rejection(choice, miss));
    else
        drtc_append(arena, text, "%s %s is installed, but cannot be used: %s.\n", title,
                    drtc_release_text(arena, miss->facts.version, miss->facts.has_minor), drtc_rejection(choice, miss));
}

const char *drtc_error_text(struct choice *choice)
{
    struct arena *arena = &choice->search->arena;
    if (choice->library == drtc_driver())
        return drtc_driver_text(choice);
    struct text text = {0};
    append_cause(arena, &text, choice);
    append_search(arena, &text, choice);
    drtc_append_advice(&text, choice);
    return text.data ? text.data : "";
}

const char *drtc_choice_text(struct choice *choice)
{
    struct arena *arena = &choice->search->arena;
    if (choice->library == drtc_driver())
        return drtc_driver_text(choice);
    const struct candidate *selected = choice->selected;
    const struct machine *machine = &choice->search->machine;
    struct text text = {0};
    drtc_append(arena, &text, "Looking for %s.\n", selected->library->title);
    append_search(arena, &text, choice);
    if (machine->is_known)
        drtc_append(arena, &text, "Driver: %s\n",
                    machine->driver ? drtc_release_text(arena, machine->driver, true) : "none");
    if (selected->builtins)
        drtc_append(arena, &text, "Loading %s\n", selected->builtins->path);
    drtc_append(arena, &text, "Loading %s, from %s\n", selected->path, place_name(choice, selected));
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
