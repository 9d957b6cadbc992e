/* Uses only what both editions have. Each argument is a library to load, `texts`, or a function to look up. */
#include "support.h"

#include <dynrtc/dynrtc.h>

static void load(const char *key, dynrtc_library library)
{
    const dynrtc_status status = dynrtc_load(NULL, library);
    printf("status %d\nversion %d\n", status, dynrtc_library_version(NULL, library));
    if (status == DYNRTC_SUCCESS)
        printf("path %s\n", dynrtc_library_path(NULL, library));
    else
        fprintf(stderr, "%s: %s\n", key, dynrtc_library_error(NULL, library));
}

static void print_texts(void)
{
    puts(dynrtc_version());
    for (int status = -1; status < 1010; status = status == 30 ? 1000 : status + 1) {
        puts(dynrtc_status_string((dynrtc_status)status));
        for (unsigned library = DYNRTC_NVRTC; library <= DYNRTC_DRIVER; library *= 2)
            puts(dynrtc_vendor_status_string((dynrtc_library)library, status));
    }
}

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i];
        if (same(word, "nvrtc"))
            load(word, DYNRTC_NVRTC);
        else if (same(word, "nvjitlink"))
            load(word, DYNRTC_NVJITLINK);
        else if (same(word, "nvfatbin"))
            load(word, DYNRTC_NVFATBIN);
        else if (same(word, "driver"))
            load(word, DYNRTC_DRIVER);
        else if (same(word, "texts"))
            print_texts();
        else
            printf("%s %s\n", dynrtc_symbol(NULL, word) ? "present" : "absent", word);
    }
    return 0;
}
