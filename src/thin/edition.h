#define DYNRTC_API DRTC_HIDDEN
#define DRTC_INTERNAL static
#define DRTC_HOW_TO_SEE_WHY "dynrtc_library_error tells why"
