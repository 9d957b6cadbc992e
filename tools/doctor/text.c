/* The report, for a person. */
#include "doctor.h"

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

static void put_line(const char *label, const char *text)
{
    printf(LABEL, label);
    put_text(text);
    putchar('\n');
}

static void put_program(const struct program *program)
{
    const char *major = program->majors[0] ? format("for CUDA %d", program->majors[0]) : "for no particular major";
    for (size_t i = 1; program->majors[i] && has_no_finder(program); i++)
        major = format("%s or %d", major, program->majors[i]);
    put_line("Program", program->path);
    if (program->links_directly) {
        put_line("  switched",
                 format("%s: it links NVIDIA's libraries directly, %s", program->edition ? "partly" : "NO", major));
        put_line("  cure", "link it with -L<prefix>/lib/dynrtc/cuda12 (or cuda13) before the CUDA Toolkit's -L.\n"
                           "If the build ignores an added -L:\n"
                           "  Meson: LDFLAGS=\"-L... -lnvrtc -lcuda\"\n"
                           "  Automake: CC=\"gcc -L...\"\n"
                           "  a link by nvcc: NVCC_PREPEND_FLAGS=-L...");
    } else {
        put_line("  switched",
                 program->edition ? format("yes: it uses dynrtc (%s), %s", program->edition, major) : "unknown");
    }
    for (size_t i = 0; i < program->needs.count; i++) {
        const struct pair *need = program->needs.items[i];
        put_line("  needs", format("%s: %s", need->name,
                                   need->value          ? need->value
                                   : program->can_start ? "unknown"
                                                        : "NOT found"));
    }
}

static void put_library(const struct library_report *found)
{
    printf(LABEL, found->library->title);
    if (found->path)
        printf("%s  ", found->version ? name_release(found->version) : "?");
    put_text(found->path ? found->path : "none usable");
    puts(found->path ? format("  (%s)", found->place ? found->place : "loader") : "");
}

static void put_system(const struct report *report)
{
    put_line("System", format("%s, %s", report->system ? report->system : "unknown",
                              report->processor ? report->processor : "unknown processor"));
    for (size_t i = 0; i < DRTC_COUNT(report->settings); i++)
        if (report->settings[i].value)
            put_line("Setting", format("%s=%s", report->settings[i].name, report->settings[i].value));
}

static void put_drivers(const struct report *report)
{
    const char *release = report->driver ? format("CUDA %s", name_release(report->driver)) : "unknown release";
    const char *file = report->driver_file_version ? format("  (%s)", report->driver_file_version) : "";
    put_line("Driver",
             report->driver_path ? format("%s  %s%s", release, report->driver_path, file) : report->driver_error);
    for (size_t i = 0; i < report->drivers.count; i++) {
        const struct pair *other = report->drivers.items[i];
        if (other->value && (report->driver_path || !strstr(report->driver_error, other->name)))
            put_line("", format("passed over %s: %s", other->name, other->value));
    }
}

static void put_other_candidates(const struct report *report)
{
    const char *label = "Also found";
    for (size_t i = 0; i < report->candidates.count; i++) {
        const dynrtc_candidate *candidate = report->candidates.items[i];
        if (candidate->chosen)
            continue;
        printf(LABEL "%s %s  ", label, drtc_library_by_id(candidate->library)->title,
               candidate->version ? name_candidate_release(candidate) : "?");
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
    for (size_t i = 0; i < report->gpus.count; i++) {
        const struct gpu_report *gpu = report->gpus.items[i];
        put_line(format("GPU %d", (int)i), format("%s: %s, sm_%d: %s", states[gpu->trial.state], gpu->name, gpu->arch,
                                                  without_command(report, gpu->trial.detail)));
    }
}

void print_text(const struct report *report)
{
    static const char *const jobs[LIBRARIES] = {"compile", "link", "pack"};
    const struct library_report *libraries = report->libraries;
    put_line("dynrtc", dynrtc_version());
    put_system(report);
    if (report->program)
        put_program(report->program);
    put_drivers(report);
    for (int i = 0; i < LIBRARIES; i++)
        put_library(&libraries[i]);
    put_other_candidates(report);
    if (libraries[NVRTC].path) {
        printf(LABEL "%s\n", "Targets", drtc_targets_text(&memory, &report->targets));
        put_line("Headers", report->include_dirs[0] ? report->include_dirs[0] : "none");
        for (size_t i = 1; report->include_dirs[0] && report->include_dirs[i]; i++)
            put_line("", report->include_dirs[i]);
    }
    for (int i = 0; i < LIBRARIES; i++) {
        printf(LABEL "%s: ", jobs[i], states[libraries[i].trial.state]);
        put_text(without_command(report, libraries[i].trial.detail));
        putchar('\n');
    }
    put_gpus(report);
    for (size_t i = 0; i < report->warnings.count; i++)
        put_line("Warning", report->warnings.items[i]);
    if (report->advice)
        put_line("Advice", report->advice);
    /* The first error is the cause of the others. */
    for (int i = 0; i < LIBRARIES; i++) {
        if (libraries[i].required && libraries[i].error) {
            put_line("Error", libraries[i].error);
            break;
        }
    }
    printf(LABEL, "Result"); /* on one line, for scripts */
    put_part(report->result, strlen(report->result));
    putchar('\n');
}
