/* SHA-256, as in FIPS 180-4. */
#ifndef DRTC_SHA256_H
#define DRTC_SHA256_H

#include "../base/compiler.h"

/* It starts as zeroes. */
struct sha256 {
    uint32_t state[8];
    uint64_t length;
    unsigned char block[64];
};

struct digest {
    unsigned char bytes[32];
};

DRTC_INTERNAL void drtc_sha256_add(struct sha256 *hash, const void *data, size_t size);
DRTC_INTERNAL struct digest drtc_sha256_digest(struct sha256 hash);

#endif
