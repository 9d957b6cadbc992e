/* Options from the program and from the environment. */
#ifndef DRTC_SETTINGS_H
#define DRTC_SETTINGS_H

#include "../choose/select.h"

/* Checks the caller's options, of whatever size, and copies them into a struct of ours. The path is not copied. */
INTERNAL bool drtc_read_options(const dynrtc_options *given, dynrtc_options *options);

/* Completes selection->wanted from the environment, and plans the search. Returns false, with a refusal in the
 * search, if a variable cannot be understood or a limit is passed. */
INTERNAL bool drtc_begin(struct selection *selection);

#endif
