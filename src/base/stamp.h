/* A stamp is a run of ints in a module's data, by which dynrtc-doctor learns what the module holds. The code uses each,
 * so it stays through strip and --gc-sections for as long as that code does. Programs hold it, so it never changes. */
#ifndef DRTC_STAMP_H
#define DRTC_STAMP_H

/* After DRTC_STAMP comes a dynrtc_library whose functions are linked; or an edition, its majors, and a 0. */
enum { DRTC_THIN = 16, DRTC_FULL = 32, DRTC_FULL_AS_ONE_FILE = 64 };
enum { DRTC_STAMP_LENGTH = 3 }; /* without the majors */

#endif
