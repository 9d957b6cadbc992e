/* cache_subject SOURCE CACHE FOLDER...: compiles a file to a cubin, and prints the time at which it has that, and
 * whether the cache had it. With -DDIRECT it calls NVRTC, and ignores CACHE. Each FOLDER is an -I option. */
#include "../tests/programs/support.h"

#include <dynrtc/compile.h>
#include <nvrtc.h>

int main(int count, char **arguments)
{
    static char text[4096];
    FILE *file = count > 2 ? fopen(arguments[1], "rb") : NULL;
    CHECK(file && fread(text, 1, sizeof text - 1, file) && fclose(file) == 0);
    int is_cached = 0;
#ifdef DIRECT
    static char cubin[1 << 20];
    nvrtcProgram program = NULL;
    size_t size = 0;
    arguments[2] = "-arch=sm_90";
    CHECK(!nvrtcCreateProgram(&program, text, NULL, 0, NULL, NULL));
    CHECK(!nvrtcCompileProgram(program, count - 2, (const char *const *)arguments + 2));
    CHECK(!nvrtcGetCUBINSize(program, &size) && size <= sizeof cubin && !nvrtcGetCUBIN(program, cubin));
#else
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.cache = arguments[2];
    dynrtc_configure(&options);
    const dynrtc_result *result =
        dynrtc_compile_for(NULL, &(dynrtc_source){.text = text}, (const char *const *)arguments + 3, 90);
    CHECK(result->status == DYNRTC_SUCCESS && result->code.format == DYNRTC_CUBIN);
    is_cached = result->is_cached;
#endif
    printf("%f %d\n", now_ms(), is_cached);
    return 0;
}
