/* The report, for a person. */
#include "program.h"

#include <stdio.h>
#include <string.h>

#define LABEL "%-11s"

/* Continues lines under the first, and keeps a file name from sending control codes to the terminal. */
static void put_text(const char *text)
{
    for (; *text; text++) {
        if (*text == '\n' && text[1])
            printf("\n" LABEL, "");
        else if (*text != '\n')
            putchar((unsigned char)*text < ' ' || *text == '\x7f' ? '?' : *text);
    }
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
        /* The whole error is shown only for a library that is required. */
        const char *cure = library->required ? NULL : library->cure;
        printf(LABEL "none usable%s%s\n", library->title, cure ? "; to get it: pip install " : "", cure ? cure : "");
        return;
    }
    printf(LABEL "%s  ", library->title, name_release(library->version).text);
    put_text(library->path);
    printf("  (%s)\n", library->place ? library->place : "unknown place");
    size_t column = 0;
    for (const char **name = library->missing; *name; name++) {
        if (!column || column + strlen(*name) > 100) {
            printf("%s" LABEL "%s", column ? "\n" : "", "", column ? "     " : "lacks");
            column = 16;
        }
        column += (size_t)printf(" %s", *name);
    }
    if (column)
        putchar('\n');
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
        put_line(format("GPU %d", i),
                 format("%s: %s, sm_%d: %s", states[gpu->trial], gpu->name, gpu->arch, gpu->trial_detail));
    }
}

void print_text(const struct report *report)
{
    const struct library_report *libraries = report->libraries;
    put_line("dynrtc", dynrtc_version());
    if (report->program)
        print_program(report->program);
    put_line("Driver", report->driver ? format("CUDA %s  %s", name_release(report->driver).text, report->driver_path)
                                      : "none (compiling needs none)");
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
        put_text(libraries[i].trial_detail);
        putchar('\n');
    }
    put_gpus(report);
    for (const char *const *warning = report->warnings; *warning; warning++)
        put_line("Warning", *warning);
    /* The first error is the cause of the others. */
    for (int i = 0; i < LIBRARIES; i++) {
        if (libraries[i].required && libraries[i].error) {
            put_line("Error", libraries[i].error);
            break;
        }
    }
    put_line("Result", report->healthy ? "working" : "NOT working");
}
