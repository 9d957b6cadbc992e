/* What the files of the link helpers share. */
#ifndef DRTC_LINK_H
#define DRTC_LINK_H

#include "job.h"

struct link {
    const dynrtc_code *inputs;
    struct list *fatbins; /* for each input: a struct list of fatbin_entries for each fatbin that it is or holds */
    size_t count;
    const char *const *options;
    dynrtc_format format;
    int arch; /* of the options, or 0 */
};

/* Whether nvJitLink could take the entry for this architecture. */
static inline bool entry_serves(const struct fatbin_entry *entry, int arch)
{
    return entry->arch <= arch && (entry->code.format != DYNRTC_CUBIN || entry->arch / 10 == arch / 10);
}

static inline bool fatbin_offers(const struct list *entries, int arch, unsigned formats)
{
    for (size_t i = 0; i < entries->count; i++) {
        const struct fatbin_entry *entry = entries->items[i];
        if (DRTC_FORMAT_BIT(entry->code.format) & formats && entry_serves(entry, arch))
            return true;
    }
    return false;
}

/* Whether the input is of one of the formats, or each of its fatbins has such an entry that serves the link. */
static inline bool input_offers(const struct link *link, size_t index, unsigned formats)
{
    const struct list fatbins = link->fatbins[index];
    for (size_t i = 0; i < fatbins.count; i++)
        if (!fatbin_offers(fatbins.items[i], link->arch, formats))
            return false;
    return fatbins.count || DRTC_FORMAT_BIT(link->inputs[index].format) & formats;
}

/* Fills the job's code and log. With a format of 0, it only adds the inputs. */
DRTC_INTERNAL bool drtc_run_linker(struct job *job, const dynrtc_code *inputs, size_t count, const char *const *options,
                                   dynrtc_format format);

/* ---- trials.c ---- */

struct trial {
    struct symbols symbols; /* none if nvJitLink is too old or too new for the code */
    bool is_hidden;         /* it is a Zstandard cubin that needs other inputs, which only 12.9 and later can list */
};

/* `arch` is that of the link. */
DRTC_INTERNAL struct trial drtc_read_entry(struct job *job, const struct fatbin_entry *entry, int arch);
DRTC_INTERNAL struct symbols drtc_read_lto(struct job *job, dynrtc_code code, const char *arch);
DRTC_INTERNAL bool drtc_is_executable_entry(struct job *job, const struct fatbin_entry *entry);

/* ---- losses.c. nvJitLink drops some inputs, and reports success. These refuse the link instead. ---- */

/* What the inputs alone show. */
DRTC_INTERNAL bool drtc_check_link_inputs(struct job *job, const struct link *link);

/* What only the job's finished link shows. */
DRTC_INTERNAL bool drtc_check_link_output(struct job *job, const struct link *link);

#endif
