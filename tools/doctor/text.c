/* The report, for a person. */
#include "program.h"

#include <stdio.h>
#include <string.h>

#define LABEL "%-11s"

#define TEXT_WIDTH 100

/* Where to end a line that is too long: at a space, but not in a path, after an option, or in an indented line, which
 * holds a command or a file. */
static size_t wrapped_length(const char *line)
{
    const size_t length = strcspn(line, "\n"), first_slash = strcspn(line, "/\\");
    size_t last_slash = length, word = 0, best = length;
    while (last_slash && line[last_slash] != '/' && line[last_slash] != '\\')
        last_slash--;
    for (size_t i = 0; *line != ' ' && length > TEXT_WIDTH && i < length && (i <= TEXT_WIDTH || best == length); i++) {
        if (line[i] != ' ')
            continue;
        if ((i < first_slash || i > last_slash) && line[word] != '-')
            best = i;
        word = i + 1;
    }
    return best;
}

/* Keeps a file name from sending control codes to the terminal. */
static void put_part(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        putchar((unsigned char)text[i] < ' ' || text[i] == '\x7f' ? '?' : text[i]);
}

/* Continues lines under the first. */
static void put_text(const char *text)
{
    while (*text) {
        const size_t length = wrapped_length(text);
        put_part(text, length);
        text += length + (text[length] != '\0');
        if (*text)
            printf("\n" LABEL, "");
    }
}

/* A failed trial's own pip command could disagree with the report's. */
static const char *without_command(const struct report *report, const char *detail)
{
    return report->advice && strstr(detail, "pip install") ? format("%.*s", (int)strcspn(detail, "\n"), detail)
                                                           : detail;
}

void put_line(const char *label, const char *text)
{
    printf(LABEL, label);
    put_text(text);
    putchar('\n');
}

static void put_library(const struct library_report *library)
{
    if (!library->path) {
        put_line(library->title, "none usable");
        return;
    }
    printf(LABEL "%s  ", library->title, name_release(library->version).text);
    put_text(library->path);
    printf("  (%s)\n", library->place ? library->place : "unknown place");
}

static void put_system(const struct report *report)
{
    put_line("System", format("%s, %s", report->system ? report->system : "unknown",
                              report->processor ? report->processor : "unknown processor"));
    for (int i = 0; i < SETTINGS; i++)
        if (report->settings[i].value)
            put_line("Setting", format("%s=%s", report->settings[i].name, report->settings[i].value));
}

static void put_drivers(const struct report *report)
{
    const char *release = report->driver ? format("CUDA %s", name_release(report->driver).text) : "unknown release";
    const char *file = report->driver_file_version ? format("  (%s)", report->driver_file_version) : "";
    put_line("Driver",
             report->driver_path ? format("%s  %s%s", release, report->driver_path, file) : report->driver_error);
    for (size_t i = 0; i < report->driver_count; i++) {
        const struct driver_report *other = &report->drivers[i];
        if (other->rejected && (report->driver_path || !strstr(report->driver_error, other->path)))
            put_line("", format("passed over %s: %s", other->path, other->rejected));
    }
}

static void put_other_candidates(const struct report *report)
{
    const char *label = "Also found";
    for (size_t i = 0; i < report->candidate_count; i++) {
        const dynrtc_candidate *candidate = &report->candidates[i];
        if (candidate->chosen)
            continue;
        printf(LABEL "%s %s  ", label, library_title(candidate->library),
               candidate->version ? name_candidate_release(candidate).text : "?");
        put_text(candidate->path);
        printf("  (%s): ", candidate->place);
        put_text(candidate->rejected ? candidate->rejected : "usable, but not chosen");
        putchar('\n');
        label = "";
    }
}

static const char *const states[] = {"skipped", "ok", "FAILED"};

static void put_gpus(const struct report *report)
{
    if (report->no_gpu)
        put_line("GPU", format("FAILED: there is none to run a kernel on (%s)", report->no_gpu));
    for (int i = 0; i < report->gpu_count; i++) {
        const struct gpu_report *gpu = &report->gpus[i];
        put_line(format("GPU %d", i), format("%s: %s, sm_%d: %s", states[gpu->trial], gpu->name, gpu->arch,
                                             without_command(report, gpu->trial_detail)));
    }
}

void print_text(const struct report *report)
{
    const struct library_report *libraries = report->libraries;
    put_line("dynrtc", dynrtc_version());
    put_system(report);
    if (report->program)
        print_program(report->program);
    put_drivers(report);
    for (int i = 0; i < LIBRARIES; i++)
        put_library(&libraries[i]);
    put_other_candidates(report);
    if (libraries[NVRTC].path) {
        printf(LABEL "%s", "Targets", report->target_count ? "sm_" : "this release does not tell");
        for (int i = 0; i < report->target_count; i++)
            printf("%s%d", i ? ", " : "", report->targets[i]);
        putchar('\n');
        put_line("Headers", report->include_dirs[0] ? report->include_dirs[0] : "none");
        for (size_t i = 1; report->include_dirs[0] && report->include_dirs[i]; i++)
            put_line("", report->include_dirs[i]);
    }
    for (int i = 0; i < LIBRARIES; i++) {
        printf("%-11s%s: ", libraries[i].job, states[libraries[i].trial]);
        put_text(without_command(report, libraries[i].trial_detail));
        putchar('\n');
    }
    put_gpus(report);
    for (const char *const *warning = report->warnings; *warning; warning++)
        put_line("Warning", *warning);
    if (report->advice)
        put_line("Advice", report->advice);
    /* The first error is the cause of the others. */
    for (int i = 0; i < LIBRARIES; i++) {
        if (libraries[i].required && libraries[i].error) {
            put_line("Error", libraries[i].error);
            break;
        }
    }
    put_line("Result", !report->healthy    ? "NOT working"
                       : report->gpu_count ? "working"
                                           : "working for compiling only: no kernel can run without a driver");
}
