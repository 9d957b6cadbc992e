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

/* libdynrtc.so makes one choice for the process, and a module that names a major must have its own. So in a shared
 * build the marker brings a static copy, whose definitions win over the shared ones in any order of the link line. */
#if defined(DRTC_BRINGS_STATIC_COPY) && defined(_MSC_VER)
#pragma comment(linker, "/include:drtc_static_copy")
#elif defined(DRTC_BRINGS_STATIC_COPY)
extern DRTC_HIDDEN const char drtc_static_copy;
__attribute__((used)) static const char *const static_copy = &drtc_static_copy;
#endif
