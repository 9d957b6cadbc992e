/* The files that this copy of dynrtc has loaded. */
#include "claims.h"

static struct file_id claims[MAX_CLAIMS];
static size_t claim_count;

static bool find_claim(struct file_id id, bool add)
{
    drtc_os_lock();
    size_t i = 0;
    while (i < claim_count && !same_file(claims[i], id))
        i++;
    if (add && i == claim_count && i < MAX_CLAIMS)
        claims[claim_count++] = id;
    const bool found = i < claim_count;
    drtc_os_unlock();
    return found;
}

bool drtc_claim(struct file_id id)
{
    return find_claim(id, true);
}

bool drtc_is_claimed(struct file_id id)
{
    return find_claim(id, false);
}
