/* Options from the program and from the environment. */
#include "settings.h"

#include "../base/parse.h"

#include <string.h>

/* A larger size is a struct that was never initialised, not one from the future. */
#define MAX_OPTIONS_SIZE 4096U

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
    if (given->size < sizeof given->size || given->size > MAX_OPTIONS_SIZE)
        return false;
    for (size_t i = sizeof *options; i < given->size; i++)
        if (((const unsigned char *)given)[i])
            return false;
    /* Only whole members count. */
    const size_t unit = given->size < offsetof(dynrtc_options, min_version) ? sizeof(size_t) : sizeof(int);
    memcpy(options, given, given->size < sizeof *options ? given->size / unit * unit : sizeof *options);
    return is_bound(options->min_version) && is_bound(options->max_version) && options->arch >= 0 &&
           (!options->max_version || options->min_version <= options->max_version) &&
           options->require < LIBRARY_BIT(LIBRARY_COUNT);
}

static bool is_one_of(struct arena *arena, const char *value, const char *patterns)
{
    const struct list each = drtc_split(arena, patterns, "|");
    for (size_t i = 0; i < each.count; i++)
        if (drtc_match(each.items[i], value, true))
            return true;
    return false;
}

static bool has_entries(struct arena *arena, const char *path)
{
    return path && drtc_typed_list(arena, path, LIST_SEPARATOR).count;
}

bool drtc_begin(struct selection *selection)
{
    struct search *search = &selection->search;
    struct arena *arena = &search->arena;
    dynrtc_options *wanted = &selection->wanted;
    selection->round = 1;
    selection->driver = -1;

    const char *debug = drtc_typed_variable(arena, "DYNRTC_DEBUG");
    selection->trace = debug && !is_one_of(arena, debug, "0|false|no|off");
    if (selection->trace && !is_one_of(arena, debug, "#|true|yes|on"))
        search->refusal = drtc_format(
            arena, "DYNRTC_DEBUG is \"%s\", which is not understood. Set it to 1 or 0, or unset it.", debug);

    const bool is_bounded = wanted->min_version || wanted->max_version;
    const char *range =
        selection->reads_environment && !is_bounded ? drtc_typed_variable(arena, "DYNRTC_CUDA_VERSION") : NULL;
    selection->range_name = range ? "DYNRTC_CUDA_VERSION" : NULL;
    if (range && !drtc_parse_range(range, &wanted->min_version, &wanted->max_version))
        search->refusal = drtc_format(arena,
                                      "DYNRTC_CUDA_VERSION is \"%s\", which is not a range that holds a release. Write "
                                      "it as 12, 12.4, >=12.4 or >=11.8,<13, or unset it.",
                                      range);

    selection->path_name = "dynrtc_options.path";
    if (!has_entries(arena, wanted->path)) {
        const char *path = selection->reads_environment ? drtc_os_getenv(arena, "DYNRTC_PATH") : NULL;
        wanted->path = has_entries(arena, path) ? path : NULL;
        selection->path_name = "DYNRTC_PATH";
    }

    if (!search->refusal)
        drtc_survey(search);
    if (!search->refusal)
        drtc_plan(search, wanted->path, selection->path_name);
    return !search->refusal;
}
