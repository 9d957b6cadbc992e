#define DYNRTC_API DRTC_HIDDEN
#define DRTC_INTERNAL static
#define DRTC_HOW_TO_SEE_WHY "dynrtc_library_error tells why"
#define DRTC_HOW_TO_SEE_WHICH "dynrtc_library_version tells which release that is"
