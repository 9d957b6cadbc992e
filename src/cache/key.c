/* The parts of a key. */
#include "internal.h"

#define DRTC_MAX_FOLDER_ENTRIES 100000U

struct key drtc_start_key(struct arena *arena)
{
    return (struct key){.io = {.arena = arena}, .started = drtc_os_now()};
}

/* The size comes first, so that no two lists of parts give the same bytes. */
void drtc_key_bytes(struct key *key, const void *data, size_t size)
{
    drtc_sha256_add(&key->hash, &(uint64_t){size}, sizeof(uint64_t));
    drtc_sha256_add(&key->hash, data, size);
}

void drtc_key_text(struct key *key, const char *text)
{
    drtc_key_bytes(key, text, text ? strlen(text) + 1 : 0);
}

void drtc_key_texts(struct key *key, const char *const *texts)
{
    for (; texts && *texts; texts++)
        drtc_key_text(key, *texts);
    drtc_key_text(key, NULL);
}

void drtc_key_status(struct key *key, const struct file_status *status)
{
    /* The device's number is left out, as it can change with each boot. */
    const uint64_t numbers[] = {status->id.number, status->size, status->modified, status->changed};
    drtc_sha256_add(&key->hash, numbers, sizeof numbers);
    /* A file system's clock ticks at least every 16 ms; or where it shows whole seconds, every 2 s. */
    const uint64_t second = 1000000000, tick = status->changed % second ? second / 50 : 2 * second;
    key->is_too_early |= status->changed + tick > key->started && status->changed < drtc_os_now() + tick;
}

/* A folder on the way down. */
struct ancestor {
    struct file_id id;
    const struct ancestor *parent;
};

static bool is_among(struct list files, struct file_id id)
{
    for (size_t i = 0; i < files.count; i++)
        if (same_file(*(const struct file_id *)files.items[i], id))
            return true;
    return false;
}

static void walk(struct key *key, const char *path, const struct ancestor *parent, struct list read_files,
                 size_t *count)
{
    const char *name = drtc_base_name(path);
    struct file_status status;
    struct list names = {0};
    if (++*count > DRTC_MAX_FOLDER_ENTRIES)
        key->doubt = "an include folder holds more than 100,000 files";
    if (key->doubt || drtc_os_status(&key->io, path, &status) != NULL)
        return;
    for (const struct ancestor *each = parent; each; each = each->parent)
        if (same_file(each->id, status.id)) /* a loop of symbolic links */
            return;
    if (status.type == ENTRY_FOLDER && strcmp(name, DRTC_ENTRY_FOLDER) != 0) {
        drtc_os_list(&key->io, path, "", &names);
    } else if (status.type == ENTRY_REGULAR &&
               (!strchr(name, '.') || drtc_match("*.h|*.hh|*.hpp|*.hxx|*.cuh|*.inc|*.inl", name, false)) &&
               !is_among(read_files, status.id)) {
        drtc_key_text(key, name);
        drtc_key_status(key, &status);
    }
    /* A folder counts by its headers alone, so that a log or a build beside them changes nothing. */
    const uint64_t length = key->hash.length;
    for (size_t i = 0; i < names.count; i++)
        walk(key, drtc_join(key->io.arena, path, names.items[i]), &(struct ancestor){status.id, parent}, read_files,
             count);
    if (key->hash.length != length)
        drtc_key_text(key, path);
}

void drtc_key_folder(struct key *key, const char *folder, struct list read_files)
{
    walk(key, folder, NULL, read_files, &(size_t){0});
}

const char *drtc_hex(struct arena *arena, struct digest digest)
{
    char text[2 * sizeof digest.bytes + 1];
    for (size_t i = 0; i < sizeof digest.bytes; i++)
        snprintf(text + 2 * i, 3, "%02x", digest.bytes[i]);
    return drtc_copy(arena, text);
}
