/* The program's part of the report, as text and as JSON. */
#include "program.h"

#include <stdio.h>

static const char cure[] = "link it with -L<prefix>/lib/dynrtc/cuda12 (or cuda13) before the CUDA Toolkit's -L.\n"
                           "If the build ignores an added -L:\n"
                           "  Meson: LDFLAGS=\"-L... -lnvrtc -lcuda\"\n"
                           "  Automake: CC=\"gcc -L...\"\n"
                           "  a link by nvcc: NVCC_PREPEND_FLAGS=-L...";

static const char *describe_switch(const struct program_report *program)
{
    const char *major = program->major ? format("for CUDA %d", program->major) : "for no particular major";
    if (program->links_directly)
        return format("%s: it links NVIDIA's libraries directly, %s", program->edition ? "partly" : "NO", major);
    if (program->edition)
        return format("yes: it uses dynrtc (%s), %s", program->edition, major);
    return "unknown: it links neither NVRTC nor the driver, and shows no dynrtc";
}

void print_program(const struct program_report *program)
{
    put_line("Program", program->path);
    put_line("  switched", describe_switch(program));
    if (program->links_directly)
        put_line("  cure", cure);
    for (size_t i = 0; i < program->needs.count; i++) {
        const struct need *need = program->needs.items[i];
        put_line("  needs", format("%s: %s", need->name, need->path ? need->path : "NOT found"));
    }
    if (program->needs.count)
        put_line("", program->can_start ? "It does not start on a machine that lacks one of these."
                                        : "It cannot start on this machine.");
}

void print_program_json(const struct program_report *program)
{
    printf("{\"path\": ");
    put_string(program->path);
    printf(", \"edition\": ");
    put_string(program->edition);
    printf(", \"major\": %s", program->major ? format("%d", program->major) : "null");
    printf(", \"switched\": %s", program->edition && !program->links_directly ? "true" : "false");
    printf(", \"can_start\": %s, \"needs\": [", program->can_start ? "true" : "false");
    for (size_t i = 0; i < program->needs.count; i++) {
        const struct need *need = program->needs.items[i];
        printf("%s{\"name\": ", i ? ", " : "");
        put_string(need->name);
        printf(", \"path\": ");
        put_string(need->path);
        putchar('}');
    }
    printf("]}");
}
