/* Finds what nvJitLink would drop without a word:
 *
 * - a cubin that is not relocatable, from 12.8 at the latest;
 * - all but one entry of a fatbin, which is a loss if they are different modules;
 * - PTX and cubins, when the output is LTO-IR;
 * - device functions that no kernel calls, which may be all there is. */
#include "link.h"

#define DRTC_NOT_RELOCATABLE "is not relocatable; compile it with -rdc=true"
#define DRTC_HOLDS_EXECUTABLE "has a cubin that " DRTC_NOT_RELOCATABLE
#define DRTC_TWO_MODULES                                                                                              \
    "is a fatbin of different modules, of which a link takes one. Pass each as an input of its own. Or, if they are " \
    "one module whose kernels differ by GPU, pack them under one name."

/* Of an input that is a fatbin. Any other has none. */
static struct list entries_of(const struct link *link, size_t index)
{
    const bool has_entries = link->inputs[index].format == DYNRTC_FATBIN && link->fatbins[index].count;
    return has_entries ? *(const struct list *)link->fatbins[index].items[0] : (struct list){0};
}

static bool takes_lto(const struct link *link, size_t index)
{
    return drtc_has_option(link->options, "-lto") && input_offers(link, index, DRTC_FORMAT_BIT(DYNRTC_LTOIR));
}

/* Of the entries in the formats that the link takes, the one for the newest GPU that serves it; or NULL. */
static const struct fatbin_entry *closest_entry(const struct link *link, size_t index)
{
    const struct fatbin_entry *closest = NULL;
    const bool is_lto = takes_lto(link, index);
    const struct list entries = entries_of(link, index);
    for (size_t i = 0; i < entries.count; i++) {
        const struct fatbin_entry *entry = entries.items[i];
        if (entry_serves(entry, link->arch) && (entry->code.format == DYNRTC_LTOIR) == is_lto &&
            (!closest || entry->arch > closest->arch))
            closest = entry;
    }
    return closest;
}

/* nvJitLink prefers a cubin to PTX for the same GPU. */
static bool is_taken(const struct link *link, size_t index, const struct fatbin_entry *cubin)
{
    const struct fatbin_entry *closest = closest_entry(link, index);
    return closest && closest->arch == cubin->arch && closest->code.format != DYNRTC_LTOIR;
}

static bool are_rivals(const struct fatbin_entry *a, const struct fatbin_entry *b)
{
    return a->code.format == b->code.format && strcmp(a->code.arch, b->code.arch) == 0 &&
           (a->code.size != b->code.size || memcmp(a->code.data, b->code.data, a->code.size) != 0);
}

static bool check_entries(struct job *job, const struct link *link, size_t index)
{
    const struct list entries = entries_of(link, index);
    for (size_t i = 0; i < entries.count; i++) {
        const struct fatbin_entry *entry = entries.items[i];
        if (!entry_serves(entry, link->arch))
            continue;
        if (!entry->is_compressed && drtc_is_executable(entry->code) && is_taken(link, index, entry))
            return drtc_refuse_input(job, index, DRTC_HOLDS_EXECUTABLE);
        for (size_t k = 0; k < i; k++)
            if (are_rivals(entry, entries.items[k]))
                return drtc_refuse_input(job, index, DRTC_TWO_MODULES);
    }
    return true;
}

/* nvcc puts an object's code into the first of these sections, or under -rdc=true into the second. */
static bool is_unlinkable_archive(dynrtc_code code)
{
    return code.format == DYNRTC_ARCHIVE && drtc_find_text(code, ".nv_fatbin") &&
           !drtc_find_text(code, "__nv_relfatbin");
}

bool drtc_check_link_inputs(struct job *job, const struct link *link)
{
    for (size_t i = 0; i < link->count; i++) {
        if (drtc_is_executable(link->inputs[i]) || is_unlinkable_archive(link->inputs[i]))
            return drtc_refuse_input(job, i, DRTC_NOT_RELOCATABLE);
        if (link->format == DYNRTC_LTOIR && !input_offers(link, i, DRTC_FORMAT_BIT(DYNRTC_LTOIR)))
            return drtc_refuse_input(
                job, i,
                "is no LTO-IR, so the LTO-IR that -lto makes would lack it. Compile it with -dlto, or "
                "keep it for the last link.");
        if (!check_entries(job, link, i))
            return false;
    }
    return true;
}

struct trial {
    struct symbols symbols;
    bool has_symbol_error, read_a_module;
};

/* Only nvJitLink can read LTO-IR and compressed code, so this links them to a cubin, and reads that. */
static struct trial try_link(struct job *job, const dynrtc_code *inputs, size_t count, const char *arch,
                             const char *option)
{
    struct job inner;
    drtc_open_job(&inner, job->toolkit, DYNRTC_NVJITLINK);
    const char *const options[] = {drtc_format(&job->arena, "-arch=sm_%s", arch), option, NULL};
    struct trial trial = {.has_symbol_error = false};
    if (!job->arena.out_of_memory && drtc_run_linker(&inner, inputs, count, options, DYNRTC_CUBIN)) {
        trial.symbols = drtc_symbols(&job->arena, inner.result.code);
        /* Even an empty module brings that section along. */
        trial.read_a_module = trial.symbols.has_any || drtc_find_text(inner.result.code, ".debug_frame");
    }
    trial.has_symbol_error = drtc_is_about_symbols(inner.log.data);
    job->arena.out_of_memory |= inner.arena.out_of_memory;
    dynrtc_result_free(drtc_close_job(&inner));
    return trial;
}

/* The link again, without the input at the index, if there is one; and with the entry, unless it is NULL. */
static struct trial try_in_link(struct job *job, const struct link *link, size_t index,
                                const struct fatbin_entry *entry)
{
    dynrtc_code *inputs = drtc_alloc(&job->arena, link->count * sizeof *inputs);
    bool has_lto = entry && entry->code.format == DYNRTC_LTOIR;
    size_t count = 0;
    for (size_t i = 0; inputs && i < link->count; i++) {
        if (i != index || entry)
            inputs[count++] = i == index ? entry->alone : link->inputs[i];
        has_lto |= i != index && takes_lto(link, i);
    }
    return try_link(job, inputs, count, job->result.code.arch ? job->result.code.arch : "", has_lto ? "-lto" : NULL);
}

/* -g keeps the functions that nothing calls. */
static struct trial try_alone(struct job *job, const struct fatbin_entry *entry)
{
    return try_link(job, &entry->alone, 1, entry->code.arch, entry->code.format == DYNRTC_LTOIR ? "-lto" : "-g");
}

static bool has_one_name(struct list entries)
{
    for (size_t i = 1; i < entries.count; i++)
        if (strcmp(((const struct fatbin_entry *)entries.items[i])->name,
                   ((const struct fatbin_entry *)entries.items[0])->name) != 0)
            return false;
    return true;
}

/* Whether it is sure that the link is for the entry's GPU. Releases differ in when they take one such as sm_90a. */
static bool is_for_the_link(const struct link *link, size_t index, const struct fatbin_entry *entry)
{
    const struct list entries = entries_of(link, index);
    for (size_t i = 0; i < entries.count; i++) {
        const char *arch = ((const struct fatbin_entry *)entries.items[i])->code.arch;
        if (strcmp(arch, entry->code.arch) != 0 && (strpbrk(arch, "af") || strpbrk(entry->code.arch, "af")))
            return false;
    }
    const struct fatbin_entry *closest = closest_entry(link, index);
    return closest && entry->arch == closest->arch;
}

/* An entry for another GPU may have other kernels. But if it shares none, nor its name, it is of another module. */
static bool is_in_output(struct job *job, const struct link *link, size_t index, const struct fatbin_entry *entry,
                         struct symbols output)
{
    const bool needs_all = is_for_the_link(link, index, entry);
    if (!needs_all && has_one_name(entries_of(link, index)))
        return true;
    struct trial trial = {.has_symbol_error = false};
    size_t foreign = 0; /* how many of the trial's kernels are those of other inputs */
    if (entry->code.format == DYNRTC_CUBIN && !entry->is_compressed)
        trial.symbols = drtc_symbols(&job->arena, entry->code);
    else if (!needs_all)
        trial.symbols = try_alone(job, entry).symbols;
    if (!trial.symbols.are_known && entry_serves(entry, link->arch)) {
        trial = try_in_link(job, link, index, entry);
        if (!needs_all && link->count > 1)
            foreign = drtc_count_shared_kernels(trial.symbols, try_in_link(job, link, index, NULL).symbols);
    }
    if (trial.has_symbol_error && link->format == DYNRTC_CUBIN && !drtc_has_option(link->options, "-r"))
        return false;
    const size_t shared = drtc_count_shared_kernels(trial.symbols, output);
    return shared == trial.symbols.kernels.count || (!needs_all && shared > foreign);
}

static bool is_executable_entry(struct job *job, const struct fatbin_entry *entry)
{
    if (entry->code.format != DYNRTC_CUBIN || !entry->is_compressed)
        return drtc_is_executable(entry->code);
    const struct trial trial = try_alone(job, entry);
    return trial.symbols.are_known && !trial.read_a_module;
}

/* `output` is filled if the link's own output cannot be read. */
static bool check_fatbin(struct job *job, const struct link *link, size_t index, struct symbols *output)
{
    const struct list entries = entries_of(link, index);
    bool has_executable = false;
    for (size_t i = 0; i < entries.count; i++) {
        const struct fatbin_entry *entry = entries.items[i];
        const bool is_executable = entry_serves(entry, link->arch) && is_executable_entry(job, entry);
        if (is_executable && is_taken(link, index, entry))
            return drtc_refuse_input(job, index, DRTC_HOLDS_EXECUTABLE);
        has_executable |= is_executable;
    }
    for (size_t i = 0; entries.count > 1 && i < entries.count && !drtc_has_option(link->options, "-kernels-used=*");
         i++) {
        const struct fatbin_entry *entry = entries.items[i];
        if (!*entry->name && !has_executable) /* nvcc's have no name, and are of one module, so they cost no trial */
            continue;
        if (!output->are_known)
            *output = try_in_link(job, link, link->count, NULL).symbols;
        if (output->are_known && !is_in_output(job, link, index, entry, *output))
            return drtc_refuse_input(job, index, has_executable ? DRTC_HOLDS_EXECUTABLE : DRTC_TWO_MODULES);
    }
    return true;
}

bool drtc_check_link_output(struct job *job, const struct link *link)
{
    const struct symbols output = drtc_symbols(&job->arena, job->result.code);
    struct symbols readable = output;
    for (size_t i = 0; i < link->count; i++)
        if (!check_fatbin(job, link, i, &readable))
            return false;
    return output.has_any || !output.are_known ||
           drtc_refuse(
               job,
               "the link has no kernel and no variable, since it keeps only the functions that a kernel "
               "calls. Add an input with a __global__ function; for a template, name an instance in name_expressions.");
}
