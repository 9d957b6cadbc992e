/* The report, as JSON. docs/troubleshooting.md lists its keys. */
#include "program.h"

#include <stdio.h>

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
void put_string(const char *text)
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

static void put_strings(const char *before, const char *key, const char *const *strings)
{
    printf("%s\"%s\": [", before, key);
    for (size_t i = 0; strings[i]; i++) {
        fputs(i ? ", " : "", stdout);
        put_string(strings[i]);
    }
    putchar(']');
}

static const char *const states[] = {"skipped", "passed", "failed"};

static void put_gpu(const struct gpu_report *gpu)
{
    put_member("\n    {", "name", gpu->name);
    printf(", \"arch\": %d", gpu->arch);
    put_member(", ", "target", gpu->target);
    put_member(", ", "trial", states[gpu->trial]);
    put_member(", ", "trial_detail", gpu->trial_detail);
    putchar('}');
}

static void put_library(const struct library_report *library)
{
    printf("\n    \"%s\": ", library->title);
    put_member("{", "version", library->version ? name_release(library->version).text : NULL);
    put_member(", ", "path", library->path);
    put_member(", ", "place", library->place);
    put_member(", ", "error", library->error);
    put_strings(", ", "missing", library->missing);
    put_member(", ", "trial", states[library->trial]);
    put_member(", ", "trial_detail", library->trial_detail);
    putchar('}');
}

static void put_candidate(const dynrtc_candidate *candidate)
{
    put_member("\n    {", "library", library_title(candidate->library));
    put_member(", ", "version", candidate->version ? name_candidate_release(candidate).text : NULL);
    put_member(", ", "path", candidate->path);
    put_member(", ", "place", candidate->place);
    put_member(", ", "rejected", candidate->rejected);
    printf(", \"chosen\": %s}", candidate->chosen ? "true" : "false");
}

void print_json(const struct report *report)
{
    printf("{\n  \"ok\": %s", report->healthy ? "true" : "false");
    put_member(",\n  ", "dynrtc", dynrtc_version());
    put_member(",\n  ", "driver", report->driver ? name_release(report->driver).text : NULL);
    put_member(",\n  ", "driver_path", report->driver_path);
    put_member(",\n  ", "driver_error", report->no_gpu ? report->no_gpu : report->driver_error);
    put_member(",\n  ", "driver_file_version", report->driver_file_version);
    fputs(",\n  \"drivers\": [", stdout);
    for (size_t i = 0; i < report->driver_count; i++) {
        put_member(i ? ",\n    {" : "\n    {", "path", report->drivers[i].path);
        put_member(", ", "rejected", report->drivers[i].rejected);
        putchar('}');
    }
    put_member("],\n  ", "system", report->system);
    put_member(",\n  ", "processor", report->processor);
    for (int i = 0; i < SETTINGS; i++)
        put_member(i ? ", " : ",\n  \"settings\": {", report->settings[i].name, report->settings[i].value);
    put_member("},\n  ", "advice", report->advice);
    fputs(",\n  \"gpus\": [", stdout);
    for (int i = 0; i < report->gpu_count; i++) {
        fputs(i ? "," : "", stdout);
        put_gpu(&report->gpus[i]);
    }
    fputs("],\n  \"libraries\": {", stdout);
    for (int i = 0; i < LIBRARIES; i++) {
        fputs(i ? "," : "", stdout);
        put_library(&report->libraries[i]);
    }
    fputs("\n  },\n  \"candidates\": [", stdout);
    for (size_t i = 0; i < report->candidate_count; i++) {
        fputs(i ? "," : "", stdout);
        put_candidate(&report->candidates[i]);
    }
    fputs("\n  ],\n  \"targets\": [", stdout);
    for (int i = 0; i < report->target_count; i++)
        printf("%s%d", i ? ", " : "", report->targets[i]);
    put_strings("],\n  ", "include_dirs", report->include_dirs);
    put_strings(",\n  ", "warnings", report->warnings);
    if (report->program) {
        fputs(",\n  \"program\": ", stdout);
        print_program_json(report->program);
    }
    puts("\n}");
}
