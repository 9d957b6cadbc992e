/* The files of the cache: their format, and which of them go when it is full. */
#include "internal.h"

#include <stdlib.h>

#define DRTC_CACHE_SIZE (1U << 30)
#define DRTC_SMALLEST_ENTRY (64U << 10) /* each counts as at least this, which bounds their number */
#define DRTC_LARGEST_FILE (DRTC_CACHE_SIZE / 4)

/* Fields follow it: the code, its name and its arch, the log, and each lowered name. A field is its size in 8 bytes,
 * little-endian, then that many bytes and a NUL. A text's size includes its own NUL, and 0 stands for NULL. */
struct entry_header {
    char magic[16];
    struct digest key, checksum; /* the second is that of the fields */
};
enum entry_field { ENTRY_CODE, ENTRY_NAME, ENTRY_ARCH, ENTRY_LOG, ENTRY_LOWERED_NAMES };

static struct entry_header header_for(struct digest key, const char *fields, size_t size)
{
    struct sha256 hash = {.length = 0};
    drtc_sha256_add(&hash, fields, size);
    return (struct entry_header){"dynrtc kernel 1", key, drtc_sha256_digest(hash)};
}

char *drtc_read_whole(struct io *io, const char *path, size_t *size)
{
    struct file file;
    if (drtc_os_open(io, path, &file) != NULL)
        return NULL;
    *size = (size_t)file.size;
    char *bytes = file.size <= DRTC_LARGEST_FILE ? drtc_alloc(io->arena, *size + 1) : NULL;
    const bool is_read = bytes && drtc_os_read(&file, 0, bytes, *size);
    drtc_os_close(&file);
    return is_read ? bytes : NULL;
}

bool drtc_parse_entry(struct arena *arena, const char *bytes, size_t size, struct digest key, dynrtc_result *result)
{
    size_t at = sizeof(struct entry_header);
    const struct entry_header header = header_for(key, size < at ? NULL : bytes + at, size < at ? 0 : size - at);
    if (size < at || memcmp(bytes, &header, sizeof header) != 0)
        return false;
    struct list fields = {0};
    while (at < size && !arena->out_of_memory) {
        uint64_t length = 0;
        for (unsigned i = 0; i < 8 && at < size; i++)
            length |= (uint64_t)(unsigned char)bytes[at++] << 8 * i;
        const bool may_be_null = fields.count == ENTRY_NAME || fields.count == ENTRY_ARCH;
        if (length >= size - at || bytes[at + length] || (!length && !may_be_null))
            return false;
        result->code.size = fields.count == ENTRY_CODE ? (size_t)length : result->code.size;
        drtc_push(arena, &fields, length ? (void *)(uintptr_t)(bytes + at) : NULL);
        at += (size_t)length + 1;
    }
    const char **names = fields.count > ENTRY_LOG ? drtc_alloc(arena, fields.count * sizeof *names) : NULL;
    if (!names)
        return false;
    for (size_t i = ENTRY_LOWERED_NAMES; i < fields.count; i++)
        names[i - ENTRY_LOWERED_NAMES] = fields.items[i];
    result->code.data = fields.items[ENTRY_CODE], result->code.name = fields.items[ENTRY_NAME];
    result->code.arch = fields.items[ENTRY_ARCH], result->log = fields.items[ENTRY_LOG], result->lowered_names = names;
    return true;
}

/* With `to` NULL it only measures. Returns where the next field begins. */
static size_t put_field(char *to, size_t at, const void *data, size_t size)
{
    for (unsigned i = 0; to && i < 8; i++)
        to[at + i] = (char)((uint64_t)size >> 8 * i);
    if (to && size)
        memcpy(to + at + 8, data, size);
    return at + 8 + size + 1;
}

static size_t put_fields(char *to, const dynrtc_result *result)
{
    const char *const texts[] = {result->code.name, result->code.arch, result->log};
    size_t at = put_field(to, sizeof(struct entry_header), result->code.data, result->code.size);
    for (size_t i = 0; i < DRTC_COUNT(texts); i++)
        at = put_field(to, at, texts[i], texts[i] ? strlen(texts[i]) + 1 : 0);
    for (const char *const *name = result->lowered_names; name && *name; name++)
        at = put_field(to, at, *name, strlen(*name) + 1);
    return at;
}

struct stored_file {
    const char *path;
    uint64_t size, used;
};

static int by_last_use(const void *a, const void *b)
{
    const uint64_t first = ((const struct stored_file *)a)->used, second = ((const struct stored_file *)b)->used;
    return (first > second) - (first < second);
}

/* The temporary file of a writer that was killed goes in its turn, as an entry does. */
static void evict(struct io *io, const char *folder)
{
    struct list names = {0};
    drtc_os_list(io, folder, "", &names);
    struct stored_file *files = drtc_alloc(io->arena, names.count * sizeof *files);
    size_t count = 0;
    uint64_t total = 0;
    for (size_t i = 0; files && i < names.count; i++) {
        const char *name = names.items[i], *path = drtc_join(io->arena, folder, name);
        struct file_status status;
        if (strspn(name, "0123456789abcdef") != 64 || !drtc_match(".bin|.bin.*.tmp", name + 64, false) ||
            drtc_os_status(io, path, &status) != NULL || status.type != ENTRY_REGULAR)
            continue;
        files[count] = (struct stored_file){path, status.size > DRTC_SMALLEST_ENTRY ? status.size : DRTC_SMALLEST_ENTRY,
                                            status.modified};
        total += files[count++].size;
    }
    if (total > DRTC_CACHE_SIZE)
        qsort(files, count, sizeof *files, by_last_use);
    for (size_t i = 0; i < count && total > DRTC_CACHE_SIZE; total -= files[i++].size)
        drtc_os_remove(io, files[i].path);
}

/* It needs no lock, as the name appears only with the whole file; and no fsync, as the checksum shows a torn one. */
const char *drtc_write_entry(struct io *io, const char *path, struct digest key, const dynrtc_result *result)
{
    const size_t size = put_fields(NULL, result), start = sizeof(struct entry_header);
    char *bytes = size <= DRTC_LARGEST_FILE ? drtc_alloc(io->arena, size) : NULL;
    const char *folder = drtc_parent(io->arena, path), *reason = drtc_make_private_folder(io, folder);
    const char *temporary = drtc_format(io->arena, "%s.%lx-%p.tmp", path, (unsigned long)drtc_os_now(), (void *)bytes);
    if (reason || !bytes || io->arena->out_of_memory)
        return reason ? reason : "it is too large";
    put_fields(bytes, result);
    const struct entry_header header = header_for(key, bytes + start, size - start);
    memcpy(bytes, &header, sizeof header);
    reason = drtc_os_publish(io, temporary, path, bytes, size);
    evict(io, folder);
    return reason;
}
