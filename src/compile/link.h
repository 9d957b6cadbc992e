/* What the files of the link helpers share. */
#ifndef DRTC_LINK_H
#define DRTC_LINK_H

#include "job.h"

struct link {
    const dynrtc_code *inputs;
    struct list *entries; /* for each input that is a fatbin: its fatbin_entries */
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

/* Whether the input is of one of the formats, or is a fatbin with such an entry that serves the link. */
static inline bool input_offers(const struct link *link, size_t index, unsigned formats)
{
    for (size_t i = 0; i < link->entries[index].count; i++) {
        const struct fatbin_entry *entry = link->entries[index].items[i];
        if (DRTC_FORMAT_BIT(entry->code.format) & formats && entry_serves(entry, link->arch))
            return true;
    }
    return DRTC_FORMAT_BIT(link->inputs[index].format) & formats;
}

/* Fills the job's code and log. */
DRTC_INTERNAL bool drtc_run_linker(struct job *job, const dynrtc_code *inputs, size_t count, const char *const *options,
                                   dynrtc_format format);

/* ---- losses.c. nvJitLink drops some inputs, and reports success. These refuse the link instead. ---- */

/* What the inputs alone show. */
DRTC_INTERNAL bool drtc_check_link_inputs(struct job *job, const struct link *link);

/* What only the job's finished link shows. */
DRTC_INTERNAL bool drtc_check_link_output(struct job *job, const struct link *link);

#endif
