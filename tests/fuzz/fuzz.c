/* libFuzzer targets, one for each parser. -DTARGET=name picks one; test_fuzz.py builds and runs them. */
#include "../programs/support.h"

#include "../../src/base/parse.h"
#include "../../src/cache/internal.h"
#include "../../src/compile/contents.h"
#include "../../src/finder/inspect/inspect.h"
#include "../../src/finder/inspect/pyvenv.h"
#include "../../src/platform/ld_cache.h"
#include "../../src/platform/path.h"

#include <sys/mman.h>

static const char *as_file(struct arena *arena, const char *data, size_t size)
{
    static int file;
    if (!file)
        file = memfd_create("input", 0);
    CHECK(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return drtc_format(arena, "/proc/self/fd/%d", file);
}

void pyvenv(struct arena *arena, char *data, size_t size)
{
    struct pyvenv venv;
    const char *reason = drtc_read_pyvenv(&(struct io){.arena = arena}, as_file(arena, data, size), &venv);
    CHECK(!reason == (strlen(data) == size && size <= 65536));
    CHECK(venv.minor >= -1 && venv.minor < 1000 && (!venv.home || (*venv.home && strstr(data, venv.home))));
}

/* ELF, or with -DDRTC_FUZZING_PE, PE. */
void library(struct arena *arena, char *data, size_t size)
{
    struct facts facts;
    const char *reason = drtc_inspect(&(struct io){.arena = arena}, as_file(arena, data, size), &facts);
    CHECK(reason ? *reason : facts.library != NULL);
    CHECK(facts.version >= 0 && facts.version % 10 == 0 && strlen(facts.name) <= size);
}

void ld_cache(struct arena *arena, char *data, size_t size)
{
    struct list paths = {0};
    drtc_parse_ld_cache(arena, data, size, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        CHECK(path >= data && *path == '/' && path + strlen(path) <= data + size);
    }
}

void range(struct arena *arena, char *data, size_t size)
{
    int min = 0, max = 0, again_min = 0, again_max = 0;
    (void)size;
    if (!drtc_parse_range(data, &min, &max))
        return;
    CHECK(min >= 0 && min % 10 == 0 && max % 10 == 0 && (min || max) && (!max || min <= max));
    if (min < 1000 || max < 1000)
        return;
    const char *text = drtc_format(arena, ">=%d.%d,<=%d.%d", DRTC_MAJOR_OF(min), DRTC_MINOR_OF(min), DRTC_MAJOR_OF(max),
                                   DRTC_MINOR_OF(max));
    CHECK(drtc_parse_range(text, &again_min, &again_max) && again_min == min && again_max == max);
}

void path_list(struct arena *arena, char *data, size_t size)
{
    const struct list entries = drtc_typed_list(arena, data, ":");
    CHECK(entries.count <= (size + 1) / 2);
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i], *path = drtc_os_absolute(&(struct io){.arena = arena}, entry);
        CHECK(*entry && !strchr(entry, ':') && same(entry, drtc_trim(drtc_copy(arena, entry))));
        CHECK(*path == '/' && !strstr(path, "//") && !strstr(path, "/./") &&
              same(path, drtc_os_absolute(&(struct io){.arena = arena}, path)));
        CHECK(same(path, drtc_join(arena, drtc_parent(arena, path), drtc_base_name(path))));
        CHECK(drtc_match("*", entry, true) && (!drtc_is_named(path, "libnvrtc*.so.#") || strstr(path, ".so.")));
    }
}

/* It is given the right checksum, so that the fields are reached. */
void cache_entry(struct arena *arena, char *data, size_t size)
{
    const size_t checksum = 48, fields = 80;
    const struct digest key = {{0}};
    dynrtc_result result = {.status = DYNRTC_SUCCESS};
    CHECK(!drtc_parse_entry(arena, data, size, key, &result) || size > fields);
    if (size < fields)
        return;
    struct sha256 hash = {.length = 0};
    drtc_sha256_add(&hash, data + fields, size - fields);
    memcpy(data + checksum, drtc_sha256_digest(hash).bytes, fields - checksum);
    if (!drtc_parse_entry(arena, data, size, key, &result))
        return;
    size_t total = result.code.size + strlen(result.log) + (result.code.name ? strlen(result.code.name) : 0);
    for (const char *const *name = result.lowered_names; *name; name++)
        total += strlen(*name);
    CHECK(total < size && !((const char *)result.code.data)[result.code.size]);
}

void code(struct arena *arena, const char *data, size_t size)
{
    struct list entries = {0};
    drtc_read_fatbin(arena, (dynrtc_code){.data = data, .size = size}, &entries);
    for (size_t i = 0; i < entries.count; i++)
        CHECK(((const struct fatbin_entry *)entries.items[i])->alone.size <= size);
    CHECK(drtc_read_archive(arena, (dynrtc_code){.data = data, .size = size}).count <= size);
    for (dynrtc_format format = DYNRTC_PTX; format <= DYNRTC_CUBIN; format++) {
        const struct symbols symbols = drtc_symbols(arena, (dynrtc_code){.format = format, .data = data, .size = size});
        CHECK(symbols.has_any || !symbols.kernels.count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    char *copy = calloc(1, size + 1); /* exact, so that ASan sees a read past the end */
    CHECK(copy);
    TARGET(&arena, memcpy(copy, data, size), size);
    drtc_free_arena(&arena);
    free(copy);
    return 0;
}
