/* A function that is there, one that is not, and a library that is not. With -DFULL, it takes the folder to search. */
#include <dynrtc/dynrtc.h>
#include <nvJitLink.h>
#include <nvrtc.h>

#include <stdio.h>

#if defined(__linux__) || defined(_WIN32)
enum { PRESENT = 0, ABSENT = DYNRTC_ERROR_FUNCTION_NOT_FOUND, MAJOR = 99 };
#else /* NVIDIA has no libraries for this system */
enum { PRESENT = NVRTC_ERROR_INTERNAL_ERROR, ABSENT = NVRTC_ERROR_INTERNAL_ERROR, MAJOR = 0 };
#endif

static int differs(const char *what, int actual, int expected)
{
    printf("%s: %d, expected %d\n", what, actual, expected);
    return actual != expected;
}

int main(int count, char **arguments)
{
    int failures = 0, major = -1, minor = -1;
    unsigned linker = 1;
#ifdef FULL
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.path = arguments[count - 1];
    failures += differs("dynrtc_configure", (int)dynrtc_configure(&options), DYNRTC_SUCCESS);
#else
    (void)count;
    (void)arguments;
#endif
    failures += differs("nvrtcVersion", (int)nvrtcVersion(&major, &minor), PRESENT);
    failures += differs("its major", major, MAJOR);
    failures += differs("nvrtcGetNumSupportedArchs", (int)nvrtcGetNumSupportedArchs(&minor), ABSENT);
    failures += differs("nvJitLinkVersion", (int)nvJitLinkVersion(&linker, &linker), NVJITLINK_ERROR_INTERNAL);
    failures += differs("its output", (int)linker, 0);
    failures += differs("an error text", dynrtc_library_error(NULL, DYNRTC_NVJITLINK) != NULL, 1);
    if (failures && dynrtc_library_error(NULL, DYNRTC_NVRTC))
        puts(dynrtc_library_error(NULL, DYNRTC_NVRTC));
    return failures;
}
