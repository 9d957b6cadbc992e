/* dynrtc-doctor PROGRAM: what a program's or a plugin's file tells. It is read, and never run. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "doctor.h"

/* Lines of the text report, and the value of the JSON key "program". */
void print_program(const struct program_report *program);
void print_program_json(const struct program_report *program);

#endif
