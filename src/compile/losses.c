/* Finds what nvJitLink would drop without a word:
 *
 * - a cubin that is not relocatable, from 12.8 at the latest;
 * - all but one entry of a fatbin, which is a loss if they are different modules;
 * - PTX and cubins, when the output is LTO-IR; and in 12.0, beside LTO-IR that needs nothing from them;
 * - device functions that no kernel calls, which may be all there is. */
#include "link.h"

#define DRTC_NOT_RELOCATABLE "is not relocatable; compile it with -rdc=true"
#define DRTC_HOLDS_EXECUTABLE "has a cubin that " DRTC_NOT_RELOCATABLE
#define DRTC_TWO_MODULES                                                                                              \
    "is a fatbin of different modules, of which a link takes one. Pass each as an input of its own. Or, if they are " \
    "one module whose kernels differ by GPU, pack them under one name."
#define DRTC_UNLISTED                                                                                           \
    "has a compressed cubin whose kernels this nvJitLink cannot list, so the link may lack them. Pack it with " \
    "-compress=false, or use nvJitLink 12.9 or later."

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

/* Higher for a newer GPU. If a target such as "90a" is given, its own entry is highest, and another suffix gives 0. */
static int closeness(const struct fatbin_entry *entry, const char *target)
{
    if (target && strcmp(entry->code.arch, target) == 0)
        return 2 * entry->arch + 2;
    return target && strpbrk(entry->code.arch, "af") ? 0 : 2 * entry->arch + 1;
}

/* Of the entries in the formats that the link takes, the closest that serves it; or NULL. */
static const struct fatbin_entry *closest_entry(const struct link *link, size_t index, const char *target)
{
    const struct fatbin_entry *closest = NULL;
    const bool is_lto = takes_lto(link, index);
    const struct list entries = entries_of(link, index);
    for (size_t i = 0; i < entries.count; i++) {
        const struct fatbin_entry *entry = entries.items[i];
        if (entry_serves(entry, link->arch) && (entry->code.format == DYNRTC_LTOIR) == is_lto &&
            closeness(entry, target) > (closest ? closeness(closest, target) : 0))
            closest = entry;
    }
    return closest;
}

/* nvJitLink prefers a cubin to PTX for the same GPU. */
static bool is_taken(const struct link *link, size_t index, const struct fatbin_entry *cubin)
{
    const struct fatbin_entry *closest = closest_entry(link, index, NULL);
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

static bool has_one_name(struct job *job, struct list entries)
{
    const char *first = drtc_name_without_math(job, ((const struct fatbin_entry *)entries.items[0])->name);
    for (size_t i = 1; i < entries.count; i++)
        if (strcmp(drtc_name_without_math(job, ((const struct fatbin_entry *)entries.items[i])->name), first) != 0)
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
    const struct fatbin_entry *closest = closest_entry(link, index, NULL);
    return closest && entry->arch == closest->arch;
}

/* An entry for another GPU may have other kernels. But if it shares none, it is of another module. */
static bool is_kept(struct symbols own, struct symbols output, bool needs_all)
{
    const size_t shared = drtc_count_shared_kernels(own, output);
    return shared == own.kernels.count || (shared && !needs_all);
}

/* Why the entry's kernels may be lost, or NULL. Entries of one name are of one module. */
static const char *find_loss(struct job *job, const struct link *link, size_t index, const struct fatbin_entry *entry,
                             struct symbols output, const char *reason)
{
    const bool needs_all = is_for_the_link(link, index, entry), is_one = has_one_name(job, entries_of(link, index));
    if (is_one && !needs_all)
        return NULL;
    const struct trial trial = drtc_read_entry(job, entry, link->arch);
    if (trial.is_hidden)
        return needs_all && is_taken(link, index, entry) ? NULL : DRTC_UNLISTED;
    if (!is_one && entry->is_compressed && !trial.symbols.has_any && drtc_is_executable_entry(job, entry))
        return DRTC_HOLDS_EXECUTABLE; /* the trial dropped it too */
    return is_kept(trial.symbols, output, needs_all) ? NULL : reason;
}

/* Whether the options asked to drop kernels. */
static bool drops_kernels(const struct link *link, struct symbols output)
{
    return drtc_has_option(link->options, "-kernels-used=*") ||
           (drtc_has_option(link->options, "-variables-used=*") && output.are_known && !output.kernels.count);
}

/* `output` is filled if the link's own output cannot be read. */
static bool check_fatbin(struct job *job, const struct link *link, size_t index, struct symbols *output)
{
    const struct list entries = entries_of(link, index);
    bool has_executable = false;
    for (size_t i = 0; i < entries.count; i++) {
        const struct fatbin_entry *entry = entries.items[i];
        const bool is_executable = entry_serves(entry, link->arch) && drtc_is_executable_entry(job, entry);
        if (is_executable && is_taken(link, index, entry))
            return drtc_refuse_input(job, index, DRTC_HOLDS_EXECUTABLE);
        has_executable |= is_executable;
    }
    const char *reason = has_executable ? DRTC_HOLDS_EXECUTABLE : DRTC_TWO_MODULES;
    for (size_t i = 0; entries.count > 1 && i < entries.count && !drops_kernels(link, *output); i++) {
        const struct fatbin_entry *entry = entries.items[i];
        if (!*entry->name && !has_executable) /* nvcc's have no name, and are of one module, so they cost no trial */
            continue;
        if (!output->are_known)
            *output = drtc_read_lto(job, job->result.code, job->result.code.arch);
        const char *loss = output->are_known ? find_loss(job, link, index, entry, *output, reason) : NULL;
        if (loss)
            return drtc_refuse_input(job, index, loss);
    }
    return true;
}

static bool is_dropped_beside_lto(struct job *job, const struct link *link, size_t index, struct symbols output)
{
    if (dynrtc_library_version(job->toolkit, DYNRTC_NVJITLINK) >= DYNRTC_CUDA(12, 1) ||
        !drtc_has_option(link->options, "-lto") || takes_lto(link, index) || drops_kernels(link, output))
        return false;
    const struct fatbin_entry *entry = closest_entry(link, index, drtc_find_arch(job, link->options, NULL));
    const struct symbols own =
        entry ? drtc_read_entry(job, entry, link->arch).symbols : drtc_symbols(&job->arena, link->inputs[index]);
    return !is_kept(own, output, !entry || is_for_the_link(link, index, entry));
}

bool drtc_check_link_output(struct job *job, const struct link *link)
{
    const struct symbols output = drtc_symbols(&job->arena, job->result.code);
    struct symbols readable = output;
    for (size_t i = 0; i < link->count; i++) {
        if (is_dropped_beside_lto(job, link, i, output))
            return drtc_refuse_input(job, i,
                                     "is no LTO-IR, and nvJitLink 12.0 drops its kernels under -lto. Compile it with "
                                     "-dlto, or use nvJitLink 12.1 or later.");
        if (!check_fatbin(job, link, i, &readable))
            return false;
    }
    return output.has_any || !output.are_known ||
           drtc_refuse(
               job,
               "the link has no kernel and no variable, since it keeps only the functions that a kernel "
               "calls. Add an input with a __global__ function; for a template, name an instance in name_expressions.");
}
