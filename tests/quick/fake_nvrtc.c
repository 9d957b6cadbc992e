/* An NVRTC 99.0 that only tells its release; with -DBUILTINS, its builtins. */
#include <stdlib.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

#ifdef BUILTINS
EXPORT void getArchBuiltins(void);
EXPORT void getArchBuiltins(void)
{
}
#else
EXPORT int nvrtcVersion(int *major, int *minor);
EXPORT int nvrtcVersion(int *major, int *minor)
{
    if (!major || !minor) /* a library that needs no libc would be taken for a link stub */
        abort();
    *major = 99;
    *minor = 0;
    return 0;
}
#endif
