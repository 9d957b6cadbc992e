/* What the full library's builds define for the binding. The thin edition has src/thin/edition.h in its place. */
#ifndef DRTC_EDITION_H
#define DRTC_EDITION_H

#if defined(DRTC_BUILDING_SHARED) && defined(_WIN32)
#define DYNRTC_API __declspec(dllexport)
#elif defined(DRTC_BUILDING_SHARED)
#define DYNRTC_API __attribute__((visibility("default")))
#elif defined(DRTC_WEAK_API) /* see cmake/StandIns.cmake */
#define DYNRTC_API DRTC_DEFINED
#elif defined(DRTC_SINGLE_FILE) || !defined(DRTC_API_ELSEWHERE)
#define DYNRTC_API DRTC_HIDDEN
#endif

/* A function that dynrtc's files share. */
#ifdef DRTC_SINGLE_FILE
#define DRTC_INTERNAL static
#else
#define DRTC_INTERNAL DRTC_HIDDEN
#endif

#define DRTC_HOW_TO_SEE_WHY "run with DYNRTC_DEBUG=1 to see why"
#define DRTC_HOW_TO_SEE_WHICH "run with DYNRTC_DEBUG=1 to see which release that is"

#endif
