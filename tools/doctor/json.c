/* The report, as JSON. The manual page lists its keys. */
#include "doctor.h"

/* The length of the well-formed UTF-8 sequence that begins here with a byte above 0x7F, or 0. */
static int sequence_length(const unsigned char *bytes)
{
    static const unsigned long smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const int length = bytes[0] >= 0xF8 ? 0 : bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : bytes[0] >= 0xC0 ? 2 : 0;
    unsigned long code = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code < smallest[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : length;
}

/* JSON cannot hold a byte that is not UTF-8, so each becomes U+FFFD. */
static void put_string(const char *text)
{
    if (!text) {
        fputs("null", stdout);
        return;
    }
    putchar('"');
    for (const unsigned char *bytes = (const unsigned char *)text; *bytes;) {
        const int length = *bytes < 0x80 ? 1 : sequence_length(bytes);
        if (!length)
            fputs("\\ufffd", stdout);
        else if (*bytes < ' ')
            printf("\\u%04x", *bytes);
        else if (*bytes == '"' || *bytes == '\\')
            printf("\\%c", *bytes);
        else
            fwrite(bytes, 1, (size_t)length, stdout);
        bytes += length ? length : 1;
    }
    putchar('"');
}

static void put_member(const char *before, const char *key, const char *text)
{
    printf("%s\"%s\": ", before, key);
    put_string(text);
}

static void put_strings(const char *before, const char *key, const char *const *strings, size_t count)
{
    printf("%s\"%s\": [", before, key);
    for (size_t i = 0; i < count && strings[i]; i++) {
        fputs(i ? ", " : "", stdout);
        put_string(strings[i]);
    }
    putchar(']');
}

static void put_pairs(const char *before, const char *key, struct list pairs, const char *name, const char *value)
{
    printf("%s\"%s\": [", before, key);
    for (size_t i = 0; i < pairs.count; i++) {
        put_member(i ? ",\n    {" : "\n    {", name, ((const struct pair *)pairs.items[i])->name);
        put_member(", ", value, ((const struct pair *)pairs.items[i])->value);
        putchar('}');
    }
    putchar(']');
}

/* It ends the object. */
static void put_trial(struct trial trial)
{
    static const char *const states[] = {"skipped", "passed", "failed"};
    put_member(", ", "trial", states[trial.state]);
    put_member(", ", "trial_detail", trial.detail);
    putchar('}');
}

static const char *truth(bool is_known, bool value)
{
    return !is_known ? "null" : value ? "true" : "false";
}

static void put_program(const struct program *program)
{
    put_member(",\n  \"program\": {", "path", program->path);
    put_member(", ", "edition", program->edition);
    put_member(", ", "unknown", program->unknown);
    printf(", \"major\": %s", program->majors[0] ? format("%d", program->majors[0]) : "null");
    printf(", \"switched\": %s", truth(program->edition || program->links_directly, !program->links_directly));
    printf(", \"can_start\": %s", truth(program->knows_needs, program->can_start));
    printf(", \"needs_cuda\": %s", truth(program->knows_needs || program->needs_cuda, program->needs_cuda));
    put_pairs(", ", "needs", program->needs, "name", "path");
    putchar('}');
}

void print_json(const struct report *report)
{
    printf("{\n  \"ok\": %s", truth(true, report->status == WORKING));
    put_member(",\n  ", "result", report->result);
    put_member(",\n  ", "dynrtc", dynrtc_version());
    put_member(",\n  ", "driver", name_release(report->driver));
    put_member(",\n  ", "driver_path", report->driver_path);
    put_member(",\n  ", "driver_error", report->no_gpu ? report->no_gpu : report->driver_error);
    put_member(",\n  ", "driver_file_version", report->driver_file_version);
    put_pairs(",\n  ", "drivers", report->drivers, "path", "rejected");
    put_member(",\n  ", "system", report->system);
    put_member(",\n  ", "processor", report->processor);
    for (size_t i = 0; i < DRTC_COUNT(report->settings); i++)
        put_member(i ? ", " : ",\n  \"settings\": {", report->settings[i].name, report->settings[i].value);
    put_member("},\n  ", "advice", report->advice);
    fputs(",\n  \"gpus\": [", stdout);
    for (size_t i = 0; i < report->gpus.count; i++) {
        const struct gpu_report *gpu = report->gpus.items[i];
        put_member(i ? ",\n    {" : "\n    {", "name", gpu->name);
        put_member(format(", \"arch\": %d, ", gpu->arch), "target", gpu->target);
        put_trial(gpu->trial);
    }
    fputs("],\n  \"libraries\": {", stdout);
    for (int i = 0; i < LIBRARIES; i++) {
        const struct library_report *found = &report->libraries[i];
        put_member(format("%s\n    \"%s\": {", i ? "," : "", found->library->title), "version",
                   name_release(found->version));
        put_member(", ", "path", found->path);
        put_member(", ", "place", found->place);
        put_member(", ", "error", found->error);
        put_strings(", ", "missing", (const char *const *)found->missing.items, found->missing.count);
        put_trial(found->trial);
    }
    fputs("\n  },\n  \"candidates\": [", stdout);
    for (size_t i = 0; i < report->candidates.count; i++) {
        const dynrtc_candidate *candidate = report->candidates.items[i];
        put_member(i ? ",\n    {" : "\n    {", "library", drtc_library_by_id(candidate->library)->title);
        put_member(", ", "version", name_candidate_release(candidate));
        put_member(", ", "path", candidate->path);
        put_member(", ", "place", candidate->place);
        put_member(", ", "rejected", candidate->rejected);
        printf(", \"chosen\": %s}", truth(true, candidate->chosen));
    }
    fputs("\n  ],\n  \"targets\": [", stdout);
    for (int arch = 1; is_arch(arch); arch++)
        if (has_target(&report->targets, arch))
            printf("%s%d", arch == lowest_target(&report->targets) ? "" : ", ", arch);
    put_strings("],\n  ", "include_dirs", report->include_dirs, SIZE_MAX);
    put_strings(",\n  ", "warnings", (const char *const *)report->warnings.items, report->warnings.count);
    if (report->program)
        put_program(report->program);
    puts("\n}");
}
