/* Reads a DLL's exports and its description. */
#include "image.h"

#if defined(_WIN32) || defined(DRTC_FUZZING_PE)

#include "../../platform/mark.h"
#include "../../platform/processor.h"

#include <string.h>

enum { PE_EXPORTS = 0, PE_IMPORTS = 1, PE_RESOURCES = 2, PE_SIGNATURE = 4 };

struct pe_directory {
    uint32_t address, size;
};

struct pe_header {
    char magic[4];
    uint16_t machine, section_count;
    uint32_t unused[3];
    uint16_t optional_size, flags;
    uint16_t optional_magic, unused_optional[53];
    uint32_t directory_count;
    struct pe_directory directories[PE_SIGNATURE + 1];
};

struct pe_section {
    char name[8];
    uint32_t memory_size, address, size, offset, unused[4];
};

struct pe_exports {
    uint32_t unused[3], name, base, function_count, name_count, functions, names, ordinals;
};

struct pe {
    const struct file *file;
    struct pe_header header;
    const struct pe_section *sections;
};

static char *read_pe_directory(struct arena *arena, const struct pe *pe, struct pe_directory directory)
{
    for (size_t i = 0; directory.size && i < pe->header.section_count; i++) {
        const uint32_t within = directory.address - pe->sections[i].address;
        if (within < pe->sections[i].size)
            return read_table(arena, pe->file, (uint64_t)pe->sections[i].offset + within, directory.size);
    }
    return NULL;
}

/* Linkers put the names inside the export directory. */
static const char *read_pe_exports(struct arena *arena, const struct pe *pe, struct image *image)
{
    const struct pe_directory directory = pe->header.directories[PE_EXPORTS];
    struct pe_exports exports;
    if (!directory.size)
        return NULL;
    char *table = directory.size >= sizeof exports ? read_pe_directory(arena, pe, directory) : NULL;
    if (!table)
        return DRTC_IMAGE_DAMAGED;
    memcpy(&exports, table, sizeof exports);
    const uint32_t own_name = exports.name - directory.address, names = exports.names - directory.address;
    if (own_name >= directory.size ||
        (exports.name_count && names + (uint64_t)exports.name_count * sizeof names > directory.size))
        return DRTC_IMAGE_DAMAGED;
    image->name = table + own_name;
    for (size_t i = 0; i < exports.name_count; i++) {
        uint32_t name = 0;
        memcpy(&name, table + names + i * sizeof name, sizeof name);
        if (name - directory.address >= directory.size)
            return DRTC_IMAGE_DAMAGED;
        drtc_push(arena, &image->exports, table + (name - directory.address));
    }
    return NULL;
}

/* The numbers in the version resource are the same in every release. Its UTF-16 description is not:
 * "NVIDIA NVRTC Library, Version 12.9.86". */
static void read_pe_description(struct arena *arena, const struct pe *pe, struct image *image)
{
    const struct pe_directory directory = pe->header.directories[PE_RESOURCES];
    char *text = read_pe_directory(arena, pe, directory);
    if (!text)
        return;
    for (size_t i = 0; i < directory.size / 2; i++)
        text[i] = (char)(text[2 * i] && !text[2 * i + 1] ? text[2 * i] : '?');
    text[directory.size / 2] = '\0';
    const char *found = strstr(text, ", Version ");
    if (found)
        image->description = found + strlen(", Version ");
}

/* A name may end just before the end of the file, so it is read byte by byte. */
static char *read_pe_name(struct arena *arena, const struct pe *pe, uint32_t address)
{
    char name[260];
    for (size_t i = 0; i < pe->header.section_count; i++) {
        const uint64_t within = address - pe->sections[i].address;
        for (size_t k = 0; k < sizeof name && within + k < pe->sections[i].size; k++)
            if (drtc_os_read(pe->file, pe->sections[i].offset + within + k, &name[k], 1) && !name[k])
                return drtc_copy(arena, name);
    }
    return NULL;
}

static const char *read_pe_needs(struct arena *arena, const struct pe *pe, struct image *image)
{
    const size_t most_names = 4096;
    const struct pe_directory directory = pe->header.directories[PE_IMPORTS];
    const struct pe_import {
        uint32_t unused[3], name, addresses;
    } *imports = (const void *)read_pe_directory(arena, pe, directory);
    if (directory.size && !imports)
        return DRTC_IMAGE_DAMAGED;
    for (size_t i = 0; i < directory.size / sizeof *imports && imports[i].name; i++) {
        char *name = read_pe_name(arena, pe, imports[i].name);
        if (!name || i == most_names)
            return DRTC_IMAGE_DAMAGED;
        drtc_push(arena, &image->needed, name);
    }
    for (size_t i = 0; i < pe->header.section_count; i++) {
        const struct pe_section *section = &pe->sections[i];
        if (memcmp(section->name, DRTC_MARK_SECTION, sizeof section->name) == 0) {
            const void *table = read_table(arena, pe->file, section->offset, section->size);
            image->marked_major = table ? major_of_mark(table, section->size) : 0;
            break;
        }
    }
    return NULL;
}

const char *drtc_read_pe(struct arena *arena, const struct file *file, struct image *image)
{
    const uint16_t dll_flag = 0x2000, pe32_plus = 0x20b, header_pointer = 60;
    struct pe pe = {.file = file};
    const struct pe_header *header = &pe.header;
    char magic[2];
    uint32_t start = 0;
    if (drtc_os_read(file, 0, magic, sizeof magic) && memcmp(magic, "MZ", sizeof magic) != 0)
        return DRTC_IMAGE_FOREIGN;
    if (!drtc_os_read(file, header_pointer, &start, sizeof start) ||
        !drtc_os_read(file, start, &pe.header, sizeof pe.header))
        return DRTC_IMAGE_TRUNCATED;
    if (memcmp(header->magic, "PE\0", sizeof header->magic) != 0 || !(header->flags & dll_flag || image->as_program))
        return DRTC_IMAGE_FOREIGN;
    image->is_for_other_machine = header->machine != DRTC_PE_MACHINE || header->optional_magic != pe32_plus;
    if (image->is_for_other_machine)
        return header->machine == 0x8664   ? DRTC_IMAGE_OTHER_MACHINE " (x86-64)"
               : header->machine == 0xAA64 ? DRTC_IMAGE_OTHER_MACHINE " (aarch64)"
                                           : DRTC_IMAGE_OTHER_MACHINE;
    if (header->directory_count < DRTC_COUNT(header->directories))
        return DRTC_IMAGE_DAMAGED;

    const uint64_t sections = start + offsetof(struct pe_header, optional_magic) + header->optional_size;
    const struct pe_directory signature = header->directories[PE_SIGNATURE]; /* its address is an offset */
    pe.sections = read_table(arena, file, sections, header->section_count * sizeof *pe.sections);
    if (!pe.sections || !lies_in_file(file, signature.address, signature.size))
        return DRTC_IMAGE_TRUNCATED;
    for (size_t i = 0; i < header->section_count; i++)
        if (!lies_in_file(file, pe.sections[i].offset, pe.sections[i].size))
            return DRTC_IMAGE_TRUNCATED;

    if (image->as_program)
        return read_pe_needs(arena, &pe, image);
    image->known_by_file_name = true;
    image->has_dependencies = header->directories[PE_IMPORTS].size != 0;
    read_pe_description(arena, &pe, image);
    return read_pe_exports(arena, &pe, image);
}

#endif
