/* The marker of one major. The build compiles this once for each folder of stand-ins. */
#include "mark.h"

/* Each stand-in brings the marker along, so a link must take several copies. */
#if defined(DRTC_MARKED_MAJOR) && defined(_MSC_VER)
#define DRTC_IN_SECTION(name) __pragma(section(name, read)) __declspec(allocate(name))
DRTC_IN_SECTION(DRTC_MARK_SECTION) __declspec(selectany) const struct mark drtc_mark = DRTC_MARK(DRTC_MARKED_MAJOR);
#elif defined(DRTC_MARKED_MAJOR) && defined(_WIN32)
DRTC_PRIVATE(drtc_mark)
__attribute__((section(DRTC_MARK_SECTION), selectany)) const struct mark drtc_mark = DRTC_MARK(DRTC_MARKED_MAJOR);
#elif defined(DRTC_MARKED_MAJOR)
__attribute__((section(".note.dynrtc"), used, aligned(4))) static const struct mark mark = DRTC_MARK(DRTC_MARKED_MAJOR);
#endif
