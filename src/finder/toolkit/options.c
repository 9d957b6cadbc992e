/* Options from the program and from the environment. */
#include "toolkit.h"

#include "../../base/parse.h"

#include <string.h>

/* A larger size is a struct that was never initialised, not one from the future. */
#define DRTC_MAX_OPTIONS_SIZE 4096U

/* Bytes beyond the members that an older dynrtc knows must be zero, and a caller cannot zero padding. */
_Static_assert(sizeof(dynrtc_options) == sizeof(size_t) + 3 * sizeof(char *) + 6 * sizeof(int),
               "it must have no padding");

/* A bare 12 is a mistake for DYNRTC_CUDA(12, 0). */
static bool is_bound(int version)
{
    return version == 0 || version >= DYNRTC_CUDA(1, 0);
}

bool drtc_read_options(const dynrtc_options *given, dynrtc_options *options)
{
    *options = (dynrtc_options)DYNRTC_OPTIONS_INIT;
    if (!given)
        return true;
    if (given->size < sizeof given->size || given->size > DRTC_MAX_OPTIONS_SIZE)
        return false;
    for (size_t i = sizeof *options; i < given->size; i++)
        if (((const unsigned char *)given)[i])
            return false;
    /* Only whole members count. */
    const bool is_among_ints =
        given->size >= offsetof(dynrtc_options, min_version) && given->size < offsetof(dynrtc_options, header_cache);
    const size_t unit = is_among_ints ? sizeof(int) : sizeof(char *);
    memcpy(options, given, given->size < sizeof *options ? given->size / unit * unit : sizeof *options);
    if (options->header_cache && !*options->header_cache)
        options->header_cache = NULL;
    if (options->cache && !*options->cache)
        options->cache = NULL;
    unsigned known_bits = DYNRTC_REQUIRE_HEADERS | DYNRTC_REQUIRE_COMPATIBLE;
    for (size_t i = 0; drtc_toolkit_library(i); i++)
        known_bits |= drtc_toolkit_library(i)->id;
    return is_bound(options->min_version) && is_bound(options->max_version) && is_bound(options->preferred_version) &&
           options->arch >= 0 && !options->reserved &&
           (!options->max_version || options->min_version <= options->max_version) && !(options->require & ~known_bits);
}

static bool has_entries(struct arena *arena, const char *path)
{
    return path && drtc_typed_list(arena, path, DRTC_LIST_SEPARATOR).count;
}

bool drtc_wants_trace(struct arena *arena)
{
    const char *debug = drtc_typed_variable(arena, "DYNRTC_DEBUG");
    return debug && !drtc_match("0|false|no|off", debug, true);
}

void drtc_read_environment(struct search *search)
{
    struct arena *arena = &search->arena;
    struct request *request = &search->request;
    dynrtc_options *options = &request->options;
    const bool is_bounded = options->min_version || options->max_version;
    const char *value = request->is_default ? drtc_typed_variable(arena, "DYNRTC_CUDA_VERSION") : NULL;
    const bool wants_compatible = value && drtc_match("compatible", value, true);
    const char *range = wants_compatible || is_bounded ? NULL : value;
    options->require |= wants_compatible ? DYNRTC_REQUIRE_COMPATIBLE : 0;
    if (range && !drtc_parse_range(range, &options->min_version, &options->max_version))
        search->error = drtc_format(arena,
                                    "DYNRTC_CUDA_VERSION is \"%s\", which is not a range that holds a release. Write "
                                    "it as 12, 12.4, >=12.4, >=11.8,<13 or compatible, or unset it.",
                                    range);
    request->range_name = range || (wants_compatible && !is_bounded) ? "DYNRTC_CUDA_VERSION" : NULL;
    request->path_name = "dynrtc_options.path";
    if (!has_entries(arena, options->path)) {
        request->path_name = "DYNRTC_PATH";
        const char *path = request->is_default ? drtc_os_getenv(arena, request->path_name) : NULL;
        options->path = has_entries(arena, path) ? path : NULL;
    }
    request->header_folder =
        drtc_cache_folder(&search->io, options->header_cache ? options->header_cache : options->cache);
    const int linked = request->is_default ? search->process.linked_major : 0;
    const int preferred = options->preferred_version ? DRTC_MAJOR_OF(options->preferred_version) : linked;
    request->preferred_major = options->path ? 0 : preferred;
}
