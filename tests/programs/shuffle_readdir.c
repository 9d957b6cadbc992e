/* Preloaded, it makes readdir give each folder's entries in an order that SEED decides, and prints them. */
#include "support.h"

#include <dirent.h>

struct dirent *readdir(DIR *folder)
{
    static struct dirent entries[256], current;
    static size_t count;
    static unsigned seed;
    if (!seed) {
        const char *text = getenv("SEED");
        seed = 1 + (unsigned)strtol(text ? text : "0", NULL, 10);
    }
    struct dirent *(*next)(DIR *) = (struct dirent * (*)(DIR *)) plugin_function(RTLD_NEXT, "readdir");
    for (const struct dirent *entry; count < COUNT_OF(entries) && (entry = next(folder));)
        snprintf(entries[count++].d_name, sizeof entry->d_name, "%s", entry->d_name);
    if (!count)
        return NULL;
    const size_t index = (size_t)rand_r(&seed) % count;
    current = entries[index];
    entries[index] = entries[--count];
    fprintf(stderr, "%s ", current.d_name);
    return &current;
}
