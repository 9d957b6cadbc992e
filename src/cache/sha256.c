/* SHA-256. */
#include "sha256.h"

#include <string.h>

/* The fractions of the square roots of the first 8 primes, and of the cube roots of the first 64. */
static const uint32_t square_roots[] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                        0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t cube_roots[] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

#define DRTC_ROTATE(word, bits) ((word) >> (bits) | (word) << (32 - (bits)))

static void compress_block(uint32_t *state, const unsigned char *block)
{
    uint32_t w[64], a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6],
                    h = state[7];
    for (size_t t = 0; t < 16; t++, block += 4)
        w[t] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 | block[3];
    for (size_t t = 16; t < 64; t++)
        w[t] = w[t - 16] + (DRTC_ROTATE(w[t - 15], 7) ^ DRTC_ROTATE(w[t - 15], 18) ^ w[t - 15] >> 3) + w[t - 7] +
               (DRTC_ROTATE(w[t - 2], 17) ^ DRTC_ROTATE(w[t - 2], 19) ^ w[t - 2] >> 10);
    for (size_t t = 0; t < 64; t++) {
        const uint32_t t1 = h + (DRTC_ROTATE(e, 6) ^ DRTC_ROTATE(e, 11) ^ DRTC_ROTATE(e, 25)) + ((e & f) ^ (~e & g)) +
                            cube_roots[t] + w[t];
        const uint32_t t2 =
            (DRTC_ROTATE(a, 2) ^ DRTC_ROTATE(a, 13) ^ DRTC_ROTATE(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e, state[5] += f, state[6] += g,
        state[7] += h;
}

void drtc_sha256_add(struct sha256 *hash, const void *data, size_t size)
{
    if (!hash->length)
        memcpy(hash->state, square_roots, sizeof square_roots);
    for (size_t done = 0; done < size;) {
        const size_t used = hash->length % 64, part = size - done < 64 - used ? size - done : 64 - used;
        memcpy(hash->block + used, (const char *)data + done, part);
        done += part;
        hash->length += part;
        if (used + part == 64)
            compress_block(hash->state, hash->block);
    }
}

struct digest drtc_sha256_digest(struct sha256 hash)
{
    unsigned char padding[72] = {0x80};
    const size_t size = 72 - (size_t)((hash.length + 8) % 64);
    for (size_t i = 0; i < 8; i++)
        padding[size - 1 - i] = (unsigned char)(hash.length * 8 >> 8 * i);
    drtc_sha256_add(&hash, padding, size);
    struct digest digest = {{0}};
    for (size_t i = 0; i < sizeof digest.bytes; i++)
        digest.bytes[i] = (unsigned char)(hash.state[i / 4] >> (24 - i % 4 * 8));
    return digest;
}
