/* Reads a program or a plugin. */
#include "program.h"

void print_program(const struct program_report *program)
{
    (void)program;
}

void print_program_json(const struct program_report *program)
{
    (void)program;
}
