/* Reads an ELF library's dynamic symbols as the loader does, through its segments. */
#include "image.h"

#ifdef __linux__

#include "../../platform/mark.h"
#include "../../platform/processor.h"

#include <elf.h>
#include <string.h>

struct elf {
    const struct file *file;
    const Elf64_Phdr *segments;
    size_t segment_count;
    uint64_t tags[DT_RUNPATH + 1]; /* the value of each dynamic entry, or 0 */
    uint64_t gnu_hash;
};

/* The file offset of an address; past the end of any file if it has none. */
static uint64_t elf_offset(const struct elf *elf, uint64_t address)
{
    for (size_t i = 0; address && i < elf->segment_count; i++) {
        const Elf64_Phdr *segment = &elf->segments[i];
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz)
            return segment->p_offset + (address - segment->p_vaddr);
    }
    return UINT64_MAX;
}

/* A GNU hash table has no count. The last symbol is the end of the chain that starts highest. */
static uint64_t count_by_gnu_hash(struct arena *arena, const struct elf *elf)
{
    struct {
        uint32_t buckets, first_symbol, filter_words, shift;
    } header;
    uint64_t offset = elf_offset(elf, elf->gnu_hash);
    if (!drtc_os_read(elf->file, offset, &header, sizeof header))
        return 0;
    offset += sizeof header + (uint64_t)header.filter_words * sizeof(uint64_t);
    const uint64_t buckets_size = (uint64_t)header.buckets * sizeof(uint32_t);
    const uint32_t *buckets = read_table(arena, elf->file, offset, buckets_size);
    if (!buckets)
        return 0;
    uint64_t last = 0;
    for (size_t i = 0; i < header.buckets; i++)
        last = buckets[i] > last ? buckets[i] : last;
    if (last < header.first_symbol)
        return header.first_symbol;
    for (uint32_t hash = 0; last < DRTC_MAX_TABLE_SIZE / sizeof(Elf64_Sym); last++) {
        if (!drtc_os_read(elf->file, offset + buckets_size + (last - header.first_symbol) * sizeof hash, &hash,
                          sizeof hash))
            break;
        if (hash & 1)
            return last + 1;
    }
    return 0;
}

static const char *read_elf_symbols(struct arena *arena, const struct elf *elf, struct image *image)
{
    uint32_t hash[2];
    const bool has_count = drtc_os_read(elf->file, elf_offset(elf, elf->tags[DT_HASH]), hash, sizeof hash);
    const uint64_t count = has_count ? hash[1] : count_by_gnu_hash(arena, elf), size = elf->tags[DT_STRSZ];
    const Elf64_Sym *symbols =
        read_table(arena, elf->file, elf_offset(elf, elf->tags[DT_SYMTAB]), count * sizeof *symbols);
    char *strings = read_table(arena, elf->file, elf_offset(elf, elf->tags[DT_STRTAB]), size);
    const uint64_t runpath = elf->tags[DT_RUNPATH] ? elf->tags[DT_RUNPATH] : elf->tags[DT_RPATH];
    if (!count || !symbols || !strings || elf->tags[DT_SONAME] > size || runpath > size)
        return DRTC_IMAGE_DAMAGED;
    image->name = strings + elf->tags[DT_SONAME];
    image->runpath = strings + runpath;
    image->has_runpath = elf->tags[DT_RUNPATH] != 0;
    image->has_dependencies = elf->tags[DT_NEEDED] != 0;
    for (size_t i = 1; i < count; i++) {
        if (symbols[i].st_name > size)
            return DRTC_IMAGE_DAMAGED;
        drtc_push(arena, symbols[i].st_shndx == SHN_UNDEF ? &image->imports : &image->exports,
                  strings + symbols[i].st_name);
    }
    return NULL;
}

static const char *check_elf_header(const struct file *file, Elf64_Ehdr *header, struct image *image)
{
    const size_t size = file->size < sizeof *header ? (size_t)file->size : sizeof *header;
    if (!drtc_os_read(file, 0, header, size) || memcmp(header, ELFMAG, size < SELFMAG ? size : SELFMAG) != 0)
        return DRTC_IMAGE_FOREIGN;
    if (size < sizeof *header)
        return DRTC_IMAGE_TRUNCATED;
    image->is_for_other_machine = header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_ident[EI_DATA] != ELFDATA2LSB ||
                                  header->e_machine != DRTC_ELF_MACHINE;
    if (image->is_for_other_machine)
        return header->e_machine == EM_X86_64    ? DRTC_IMAGE_OTHER_MACHINE " (x86-64)"
               : header->e_machine == EM_AARCH64 ? DRTC_IMAGE_OTHER_MACHINE " (aarch64)"
                                                 : DRTC_IMAGE_OTHER_MACHINE;
    if (header->e_type != ET_DYN && !(image->as_program && header->e_type == ET_EXEC))
        return DRTC_IMAGE_FOREIGN;
    if (header->e_phentsize != sizeof(Elf64_Phdr))
        return DRTC_IMAGE_DAMAGED;
    if (!lies_in_file(file, header->e_phoff, (uint64_t)header->e_phnum * header->e_phentsize) ||
        !lies_in_file(file, header->e_shoff, (uint64_t)header->e_shnum * header->e_shentsize))
        return DRTC_IMAGE_TRUNCATED;
    return NULL;
}

/* One string, since a large program's table exceeds the limit of read_table. NULL if it does not end within the limit.
 */
static char *read_elf_string(struct arena *arena, const struct file *file, uint64_t offset, size_t limit)
{
    const size_t size = offset >= file->size ? 0 : file->size - offset < limit ? (size_t)(file->size - offset) : limit;
    char *text = read_table(arena, file, offset, size);
    return text && strlen(text) < size ? text : NULL;
}

static const char *read_elf_needs(struct arena *arena, const struct elf *elf, const Elf64_Dyn *entries, size_t count,
                                  struct image *image)
{
    const size_t longest_name = 4096, most_names = 4096;
    const uint64_t strings = elf_offset(elf, elf->tags[DT_STRTAB]);
    const uint64_t runpath = elf->tags[DT_RUNPATH] ? elf->tags[DT_RUNPATH] : elf->tags[DT_RPATH];
    image->runpath = read_elf_string(arena, elf->file, strings + runpath, DRTC_MAX_TABLE_SIZE / 16);
    image->has_runpath = elf->tags[DT_RUNPATH] != 0;
    for (size_t i = 0; i < count && entries[i].d_tag != DT_NULL; i++) {
        image->names_auditor |= entries[i].d_tag == DT_AUDIT || entries[i].d_tag == DT_DEPAUDIT;
        if (entries[i].d_tag != DT_NEEDED)
            continue;
        char *name = read_elf_string(arena, elf->file, strings + entries[i].d_un.d_val, longest_name);
        if (!name || image->needed.count == most_names)
            return DRTC_IMAGE_DAMAGED;
        drtc_push(arena, &image->needed, name);
    }
    return image->runpath && strings != UINT64_MAX ? NULL : DRTC_IMAGE_DAMAGED;
}

/* Linkers make a few segments of each kind, so only the first of a damaged file's thousands are read. */
static void read_program_segments(struct arena *arena, const struct elf *elf, struct image *image)
{
    for (size_t i = 0, budget = 8; budget && i < elf->segment_count; i++) {
        const Elf64_Phdr *segment = &elf->segments[i];
        if (segment->p_type != PT_INTERP && segment->p_type != PT_NOTE)
            continue;
        budget--;
        const char *table = read_table(arena, elf->file, segment->p_offset, segment->p_filesz);
        if (segment->p_type == PT_INTERP)
            image->interpreter = table;
        else if (table && !image->marked_major)
            image->marked_major = major_of_mark(table, (size_t)segment->p_filesz);
    }
}

const char *drtc_read_elf(struct arena *arena, const struct file *file, struct image *image)
{
    Elf64_Ehdr header;
    const char *reason = check_elf_header(file, &header, image);
    if (reason)
        return reason;
    struct elf elf = {.file = file, .segment_count = header.e_phnum};
    elf.segments = read_table(arena, file, header.e_phoff, header.e_phnum * sizeof *elf.segments);
    const Elf64_Phdr *dynamic = NULL;
    for (size_t i = 0; elf.segments && i < elf.segment_count; i++) {
        /* dlopen maps such a file, and dies of SIGBUS. */
        if (elf.segments[i].p_type == PT_LOAD &&
            !lies_in_file(file, elf.segments[i].p_offset, elf.segments[i].p_filesz))
            return DRTC_IMAGE_TRUNCATED;
        if (elf.segments[i].p_type == PT_DYNAMIC)
            dynamic = &elf.segments[i];
    }
    if (image->as_program && elf.segments)
        read_program_segments(arena, &elf, image);
    if (image->as_program && elf.segment_count && elf.segments && !dynamic)
        return NULL; /* linked statically */
    const Elf64_Dyn *entries = dynamic ? read_table(arena, file, dynamic->p_offset, dynamic->p_filesz) : NULL;
    if (!entries)
        return DRTC_IMAGE_DAMAGED;
    for (size_t i = 0; i < dynamic->p_filesz / sizeof *entries && entries[i].d_tag != DT_NULL; i++) {
        if ((uint64_t)entries[i].d_tag < DRTC_COUNT(elf.tags))
            elf.tags[entries[i].d_tag] = entries[i].d_un.d_val;
        else if (entries[i].d_tag == DT_GNU_HASH)
            elf.gnu_hash = entries[i].d_un.d_ptr;
    }
    if (image->as_program)
        return read_elf_needs(arena, &elf, entries, dynamic->p_filesz / sizeof *entries, image);
    return read_elf_symbols(arena, &elf, image);
}

#endif
