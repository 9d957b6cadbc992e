/* The thin edition's names of files and functions, for the finder. */
#include "libraries.h"

#include "../generated/thin/names.h"

struct soname drtc_soname(dynrtc_library library, int major)
{
    struct soname name;
    format_soname(name.text, sizeof name.text, library, major);
    return name;
}

dynrtc_library drtc_library_of_function(const char *name)
{
    return library_of_function(name);
}

dynrtc_function drtc_resolve(void *handle, int version, const char *name)
{
    return resolve(handle, version, name);
}

int drtc_query_version(dynrtc_library library, void *handle)
{
    return query_version(library, handle);
}
