/* dynrtc-doctor PROGRAM: what a program's or a plugin's file tells. It is read, and never run. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "../../src/finder/inspect/image.h"
#include "doctor.h"

/* One of NVIDIA's libraries, or a shared dynrtc, that the loader must find before the program starts. */
struct need {
    const char *name, *path; /* the second is NULL if it is not found */
    bool is_replaceable;     /* dynrtc could stand in for it */
};

struct program_report {
    const char *path;
    const char *edition; /* of dynrtc: "static", "shared" or "thin"; NULL if none is seen */
    int major;           /* from the marker, or else from a library that is linked directly; or 0 */
    bool links_directly, can_start;
    struct list needs; /* struct need */
    struct image image;
};

/* Fills a zeroed report. Returns the reason why the file cannot be read, or NULL. */
const char *read_program(const char *path, struct program_report *program);

/* The file that the program's loader would find for a name, or NULL. */
const char *find_for_program(const struct program_report *program, const char *name, bool *is_shipped);

/* Loads the libraries in the program's own folders, so that the doctor's search takes them as the program's would. */
void load_shipped_libraries(const struct program_report *program, bool has_path_option);

/* Reads a file in this system's format. Returns a reason. */
const char *read_image(struct io *io, const char *path, struct image *image);

/* Lines of the text report, and the value of the JSON key "program". */
void print_program(const struct program_report *program);
void print_program_json(const struct program_report *program);

#endif
