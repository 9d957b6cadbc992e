/* Looks into PTX, cubins and fatbins. */
#include "contents.h"

#include "../base/parse.h"

#include <string.h>

#define DRTC_SPACE " \t\r\n\f\v"

/* A little-endian number; 0 if it lies outside the code. */
static uint64_t number_at(dynrtc_code code, uint64_t offset, unsigned size)
{
    uint64_t number = 0;
    while (offset <= code.size && size <= code.size - offset && size)
        number = number << 8 | ((const unsigned char *)code.data)[offset + --size];
    return number;
}

/* Empty if it lies outside the code. */
static dynrtc_code part_of(dynrtc_code code, uint64_t offset, uint64_t size)
{
    const bool fits = offset <= code.size && size <= code.size - offset;
    return (dynrtc_code){.data = (const char *)code.data + (fits ? offset : 0), .size = fits ? (size_t)size : 0};
}

const char *drtc_find_text(dynrtc_code code, const char *text)
{
    const size_t length = strlen(text);
    for (const char *at = code.data; code.size >= length; at++, code.size--)
        if (*at == *text && memcmp(at, text, length) == 0)
            return at;
    return NULL;
}

static void add_kernel(struct arena *arena, struct symbols *symbols, char *name)
{
    symbols->has_any = true;
    if (!strstr(name, "_GLOBAL__N_"))
        drtc_push(arena, &symbols->kernels, name);
}

/* ---- PTX ---- */

const char *drtc_arch_in(struct arena *arena, const char *text)
{
    text += strspn(text, "abcdefghijklmnopqrstuvwxyz");
    const size_t length = *text == '_' ? strspn(++text, "0123456789") : 0;
    return length ? drtc_copy_part(arena, text, length + strspn(text + length, "af")) : NULL;
}

static const char *skip_space_and_comments(const char *ptx)
{
    for (;;) {
        ptx += strspn(ptx, DRTC_SPACE);
        const char *end = drtc_after(ptx, "/*") ? strstr(ptx + 2, "*/") : NULL;
        if (drtc_after(ptx, "//"))
            ptx += strcspn(ptx, "\n");
        else if (end)
            ptx = end + 2;
        else
            return ptx;
    }
}

/* PTX begins with .version and .target, whose list has the architecture among other words, in any layout. */
const char *drtc_arch_of_ptx(struct arena *arena, const char *ptx)
{
    const char *arch = NULL, *list = NULL;
    while (*(ptx = skip_space_and_comments(ptx)) && (list = drtc_after(ptx, ".target")) == NULL)
        ptx += 1 + strcspn(ptx + 1, DRTC_SPACE "/.");
    while (list && (arch = drtc_arch_in(arena, list = skip_space_and_comments(list))) == NULL)
        list = drtc_after(skip_space_and_comments(list + strcspn(list, DRTC_SPACE ",/")), ",");
    return arch;
}

static struct symbols symbols_of_ptx(struct arena *arena, const char *ptx)
{
    struct symbols symbols = {0};
    bool is_extern = false;
    while (*(ptx = skip_space_and_comments(ptx))) {
        const char *name = drtc_after(ptx, ".entry");
        if (name && strspn(name, DRTC_SPACE) && !is_extern) {
            name = skip_space_and_comments(name);
            add_kernel(arena, &symbols, drtc_copy_part(arena, name, strcspn(name, DRTC_SPACE "({/")));
        }
        is_extern = drtc_after(ptx, ".extern") != NULL;
        symbols.are_known |= drtc_after(ptx, ".version") != NULL;
        symbols.has_any |= drtc_after(ptx, ".visible") || drtc_after(ptx, ".weak") || drtc_after(ptx, ".common");
        ptx += 1 + strcspn(ptx + 1, DRTC_SPACE "/.");
    }
    return symbols;
}

/* ---- Cubins, which are 64-bit ELF files ---- */

bool drtc_is_executable(dynrtc_code code)
{
    enum { FILE_TYPE = 16, EXECUTABLE = 2 };
    return code.format == DYNRTC_CUBIN && number_at(code, FILE_TYPE, 2) == EXECUTABLE;
}

static dynrtc_code section_header(dynrtc_code cubin, uint64_t index)
{
    enum { TABLE = 40, HEADER_SIZE = 64 };
    return part_of(cubin, number_at(cubin, TABLE, 8) + index * HEADER_SIZE, HEADER_SIZE);
}

static dynrtc_code section_data(dynrtc_code cubin, dynrtc_code header)
{
    enum { OFFSET = 24, SIZE = 32 };
    return part_of(cubin, number_at(header, OFFSET, 8), number_at(header, SIZE, 8));
}

static void read_symbol_table(struct arena *arena, dynrtc_code table, dynrtc_code names, struct symbols *symbols)
{
    enum { INFO = 4, OTHER = 5, SECTION = 6, SYMBOL_SIZE = 24, FUNCTION = 2, KERNEL_BIT = 0x10 };
    for (size_t at = 0; at + SYMBOL_SIZE <= table.size; at += SYMBOL_SIZE) {
        const uint64_t info = number_at(table, at + INFO, 1), offset = number_at(table, at, 4);
        const bool is_local = info >> 4 == 0, is_function = (info & 15) == FUNCTION;
        if (!number_at(table, at + SECTION, 2) || offset >= names.size)
            continue;
        const char *name = (const char *)names.data + offset;
        symbols->has_any |= !is_local && *name != '.';
        if (is_function && number_at(table, at + OTHER, 1) & KERNEL_BIT && memchr(name, 0, names.size - (size_t)offset))
            add_kernel(arena, symbols, drtc_copy(arena, name));
    }
}

static struct symbols symbols_of_cubin(struct arena *arena, dynrtc_code cubin)
{
    enum { TYPE = 4, LINK = 40, SYMBOL_TABLE = 2 };
    struct symbols symbols = {0};
    dynrtc_code header;
    for (uint64_t i = 0; !symbols.are_known && (header = section_header(cubin, i)).size; i++) {
        symbols.are_known = number_at(header, TYPE, 4) == SYMBOL_TABLE;
        if (symbols.are_known)
            read_symbol_table(arena, section_data(cubin, header),
                              section_data(cubin, section_header(cubin, number_at(header, LINK, 4))), &symbols);
    }
    return symbols;
}

struct symbols drtc_symbols(struct arena *arena, dynrtc_code code)
{
    if (code.format == DYNRTC_PTX)
        return symbols_of_ptx(arena, code.data);
    return code.format == DYNRTC_CUBIN ? symbols_of_cubin(arena, code) : (struct symbols){0};
}

struct symbols drtc_kernels_in_log(struct arena *arena, const char *log, const char *words)
{
    struct symbols symbols = {0};
    while (log && (log = strstr(log, words)) != NULL) {
        log += strlen(words);
        add_kernel(arena, &symbols, drtc_copy_part(arena, log, strcspn(log, "'\n")));
    }
    return symbols;
}

size_t drtc_count_shared_kernels(struct symbols a, struct symbols b)
{
    size_t count = 0;
    for (size_t i = 0; i < a.kernels.count; i++)
        count += drtc_has_text(b.kernels, a.kernels.items[i]);
    return count;
}

/* ---- Fatbins: a header of 16 bytes, then a header and the code of each entry ---- */

#define DRTC_FATBIN_MAGIC 0xBA55ED50U

enum fatbin_field {
    FATBIN_BODY_SIZE = 8,
    FATBIN_HEADER = 16,
    /* Of an entry's header. */
    FATBIN_ENTRY_HEADER_SIZE = 4,
    FATBIN_CODE_SIZE = 8,
    FATBIN_COMPRESSED_SIZE = 16,
    FATBIN_OPTIONS = 20, /* leads to their offset and length */
    FATBIN_ARCH = 28,
    FATBIN_NAME = 32, /* its offset and length */
    FATBIN_FLAGS = 40,
    FATBIN_PLAIN_SIZE = 56
};

static dynrtc_code fatbin_of(struct arena *arena, dynrtc_code fatbin, dynrtc_code entry)
{
    unsigned char *bytes = drtc_alloc(arena, FATBIN_HEADER + entry.size);
    if (bytes) {
        memcpy(bytes, fatbin.data, FATBIN_BODY_SIZE);
        for (unsigned i = 0; i < 8; i++)
            bytes[FATBIN_BODY_SIZE + i] = (unsigned char)((uint64_t)entry.size >> 8 * i);
        memcpy(bytes + FATBIN_HEADER, entry.data, entry.size);
    }
    return (dynrtc_code){DYNRTC_FATBIN, bytes, bytes ? FATBIN_HEADER + entry.size : 0, fatbin.name, NULL};
}

static void add_entry(struct arena *arena, dynrtc_code fatbin, dynrtc_code bytes, struct list *entries)
{
    static const dynrtc_format formats[] = {[1] = DYNRTC_PTX, [2] = DYNRTC_CUBIN, [8] = DYNRTC_LTOIR};
    const uint64_t kind = number_at(bytes, 0, 2), start = number_at(bytes, FATBIN_ENTRY_HEADER_SIZE, 4);
    if (kind >= DRTC_COUNT(formats) || !formats[kind])
        return;
    struct fatbin_entry entry = {.code = part_of(bytes, start, bytes.size - start),
                                 .arch = (int)number_at(bytes, FATBIN_ARCH, 2),
                                 .is_compressed = number_at(bytes, FATBIN_COMPRESSED_SIZE, 4) != 0,
                                 .alone = fatbin_of(arena, fatbin, bytes)};
    const uint64_t at = number_at(bytes, FATBIN_OPTIONS, 4);
    const dynrtc_code options = part_of(bytes, number_at(bytes, at, 4), number_at(bytes, at + 4, 4));
    const uint64_t flags = number_at(bytes, FATBIN_FLAGS, 4);
    const dynrtc_code name = part_of(bytes, number_at(bytes, FATBIN_NAME, 4), number_at(bytes, FATBIN_NAME + 4, 4));
    entry.name = drtc_copy_part(arena, name.data, name.size);
    entry.code.format = formats[kind];
    entry.lz4_size = flags & 1U << 13 ? number_at(bytes, FATBIN_PLAIN_SIZE, 8) : 0;
    entry.code.arch = drtc_format(arena, "%d%s", entry.arch, flags & 1U << 20 ? "a" : flags & 1U << 21 ? "f" : "");
    if (entry.code.format == DYNRTC_LTOIR && at)
        entry.code.name = drtc_copy_part(arena, options.data, options.size);
    drtc_push_copy(arena, entries, &entry, sizeof entry);
}

/* A length of 15 goes on in the next bytes, up to one that is not 255. */
static uint64_t lz4_length(dynrtc_code block, size_t *at, uint64_t length)
{
    for (uint64_t more = length == 15 ? 255 : 0; more == 255; length += more)
        more = number_at(block, (*at)++, 1);
    return length;
}

/* An LZ4 block alternates between literal bytes and a repeat of earlier output. No byte of it gives more than 255. */
dynrtc_code drtc_plain_code(struct arena *arena, const struct fatbin_entry *entry)
{
    const dynrtc_code block = entry->code, none = {0};
    if (!entry->is_compressed)
        return block;
    const size_t size = entry->lz4_size / 255 < block.size ? (size_t)entry->lz4_size : 0;
    char *plain = size ? drtc_alloc(arena, size) : NULL;
    for (size_t at = 0, done = 0; plain;) {
        const uint64_t token = number_at(block, at++, 1), count = lz4_length(block, &at, token >> 4);
        const dynrtc_code literals = part_of(block, at, count);
        if (literals.size != count || count > size - done)
            break;
        memcpy(plain + done, literals.data, literals.size);
        done += literals.size;
        if (done == size)
            return (dynrtc_code){block.format, plain, size, block.name, block.arch};
        const size_t distance = (size_t)number_at(block, at + count, 2);
        at += literals.size + 2;
        uint64_t repeat = 4 + lz4_length(block, &at, token & 15);
        if (!distance || distance > done || repeat > size - done)
            break;
        for (; repeat; repeat--, done++)
            plain[done] = plain[done - distance];
    }
    return none;
}

const char *drtc_read_fatbin(struct arena *arena, dynrtc_code fatbin, struct list *entries)
{
    if (number_at(fatbin, 0, 4) != DRTC_FATBIN_MAGIC)
        return NULL; /* nvJitLink refuses it */
    const uint64_t size = number_at(fatbin, FATBIN_BODY_SIZE, 8);
    const dynrtc_code body = part_of(fatbin, FATBIN_HEADER, size);
    if (fatbin.size < FATBIN_HEADER || body.size != size)
        return "is cut short";
    for (size_t at = 0; at < body.size;) {
        const uint64_t header = number_at(body, at + FATBIN_ENTRY_HEADER_SIZE, 4);
        const dynrtc_code bytes = part_of(body, at, header + number_at(body, at + FATBIN_CODE_SIZE, 8));
        if (header <= FATBIN_FLAGS || bytes.size < header)
            return "is damaged";
        add_entry(arena, fatbin, bytes, entries);
        at += bytes.size;
    }
    return number_at(fatbin, FATBIN_HEADER + size, 4) == DRTC_FATBIN_MAGIC
               ? "is several fatbins, of which nvJitLink reads one; pass each as an input of its own"
               : NULL;
}

struct list drtc_read_archive(struct arena *arena, dynrtc_code archive)
{
    struct list members = {0};
    for (const char *at = NULL; (at = drtc_find_text(archive, "\x50\xED\x55\xBA\x01")) != NULL;) { /* and version 1 */
        const size_t start = (size_t)(at - (const char *)archive.data);
        const dynrtc_code fatbin =
            part_of(archive, start, FATBIN_HEADER + number_at(archive, start + FATBIN_BODY_SIZE, 8));
        struct list entries = {0};
        if (!drtc_read_fatbin(arena, fatbin, &entries) && entries.count)
            drtc_push_copy(arena, &members, &entries, sizeof entries);
        const size_t next = start + (entries.count ? fatbin.size : 1);
        archive = part_of(archive, next, archive.size - next);
    }
    return members;
}
