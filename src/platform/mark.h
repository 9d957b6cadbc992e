/* The marker that a folder such as lib/dynrtc/cuda12 leaves in a module that is linked through it: the major that a
 * soname would have told the loader. It is data, so no code runs before main. Programs hold it, so it never changes.
 */
#ifndef DRTC_MARK_H
#define DRTC_MARK_H

#include "../base/compiler.h"

#include <string.h>

#define DRTC_MARK_OWNER "dynrtc"
#define DRTC_MARK_SECTION ".dynrtc" /* of a PE file; an ELF file has it among its notes */

struct mark {
    uint32_t owner_size, major_size, type;
    char owner[8];
    uint32_t major;
};

/* clang-format off */
#define DRTC_MARK(major) {sizeof DRTC_MARK_OWNER, sizeof(uint32_t), 1, DRTC_MARK_OWNER, major}
/* clang-format on */

/* The major of the marker in a range of memory, or 0. */
static inline int major_of_mark(const void *start, size_t size)
{
    const struct mark model = DRTC_MARK(0);
    struct mark found;
    for (size_t offset = 0; offset + sizeof found <= size; offset += sizeof(uint32_t)) {
        memcpy(&found, (const char *)start + offset, sizeof found);
        if (memcmp(&found, &model, offsetof(struct mark, major)) == 0)
            return (int)found.major;
    }
    return 0;
}

#endif
