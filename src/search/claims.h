/* The files that this copy of dynrtc has loaded. A search must not take them for the host's own choice, or opening
 * one toolkit would change what another chooses.
 */
#ifndef DRTC_CLAIMS_H
#define DRTC_CLAIMS_H

#include "../platform/platform.h"

#define MAX_CLAIMS 64U

/* Call it before the load, so that no thread sees the file loaded but unclaimed. Returns false past the limit. */
INTERNAL bool drtc_claim(struct file_id id);
INTERNAL bool drtc_is_claimed(struct file_id id);

#endif
