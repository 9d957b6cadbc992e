/* The right values of the small parsers. */
#include "support.h"

#include "../../src/base/parse.h"
#include "../../src/cache/sha256.h"
#include "../../src/compile/contents.h"

static void ranges(char **arguments)
{
    static const struct {
        const char *text;
        int min, max;
    } good[] = {
        {"12", 12000, 12990},
        {"12.4", 12040, 12040},
        {"v12.4", 12040, 12040},
        {"V12.4.127", 12040, 12040},
        {"12.x", 12000, 12990},
        {"12.*", 12000, 12990},
        {"12.4.x", 12040, 12040},
        {"==12.4.*", 12040, 12040},
        {"=12", 12000, 12990},
        {" '12.4'\r\n", 12040, 12040},
        {">=12.4", 12040, 0},
        {">12.4", 12050, 0},
        {">12", 13000, 0},
        {"<13", 0, 12990},
        {"<=12", 0, 12990},
        {"<12.4", 0, 12030},
        {">=11.8,<13", 11080, 12990},
        {"\">= 11.8, < 13\"", 11080, 12990},
        {">=11.8 <13", 11080, 12990},
        {">=11.8<13,", 11080, 12990},
        {"12,>=12.4", 12040, 12990},
        {"13.10", 13100, 13100},
    };
    static const char *const bad[] = {"",
                                      "latest",
                                      "12.",
                                      ".4",
                                      "12..4",
                                      "12.4.1.2",
                                      "12.4-12.8",
                                      "12040",
                                      "124",
                                      "12.100",
                                      "0",
                                      "-12",
                                      "12,4",
                                      "11,12",
                                      ">=13,<12",
                                      ">=",
                                      "=>12",
                                      "===12",
                                      "!=12",
                                      "~=12.4",
                                      "12abc",
                                      "12.x.4",
                                      "99999999999999999999",
                                      "%s%n"};
    (void)arguments;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        int min = -1, max = -1;
        puts(good[i].text);
        CHECK(drtc_parse_range(good[i].text, &min, &max) && min == good[i].min && max == good[i].max);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        int min = 0, max = 0;
        puts(bad[i]);
        CHECK(!drtc_parse_range(bad[i], &min, &max));
    }
}

/* Decompresses a copy that is no longer than `size`, so that ASan sees a read past it. */
static bool unpacks_to(const char *block, size_t size, uint64_t plain_size, const char *expected)
{
    struct arena arena = {0};
    char *copy = malloc(size);
    CHECK(copy);
    const struct fatbin_entry entry = {
        .code = {.data = memcpy(copy, block, size), .size = size}, .is_compressed = true, .lz4_size = plain_size};
    const dynrtc_code code = drtc_plain_code(&arena, &entry);
    CHECK(!arena.out_of_memory && (!code.size || code.size == plain_size));
    const bool is_right = code.size && memcmp(code.data, expected, code.size) == 0;
    drtc_free_arena(&arena);
    free(copy);
    return is_right;
}

static void lz4_blocks(char **arguments)
{
    /* "ab", then 4 + 15 + 255 + 2 bytes from 2 back, then 15 + 1 literals. */
    static const char block[] = "\057ab\2\0\377\2\360\1ghijklmnopqrstuv";
    char plain[295];
    const size_t size = sizeof block - 1, plain_size = sizeof plain - 1;
    (void)arguments;
    for (size_t i = 0; i < 278; i++)
        plain[i] = "ab"[i % 2];
    snprintf(plain + 278, sizeof plain - 278, "ghijklmnopqrstuv");
    CHECK(unpacks_to(block, size, plain_size, plain));
    CHECK(!unpacks_to(block, size, plain_size - 1, plain) && !unpacks_to(block, size, plain_size + 1, plain));
    CHECK(!unpacks_to(block, size, UINT64_MAX, plain));
    for (size_t at = 0; at < size; at++) {
        CHECK(!at || !unpacks_to(block, at, plain_size, plain));
        for (int flip = 1; flip < 256; flip++) {
            char damaged[sizeof block];
            memcpy(damaged, block, sizeof block);
            damaged[at] = (char)(damaged[at] ^ flip);
            const bool is_unread = at == 7 && flip < 16; /* the last token's repeat */
            CHECK(unpacks_to(damaged, size, plain_size, plain) == is_unread);
        }
    }
}

static void patterns(char **arguments)
{
    (void)arguments;
    CHECK(drtc_match("libnvrtc*.so.#", "libnvrtc-672ee683.so.11.2", false));
    CHECK(!drtc_match("libnvrtc*.so.#", "libnvrtc.so.12.bak", false) && !drtc_match("a.#", "a.", false));
    CHECK(drtc_match("cu#", "cu13", false) && !drtc_match("cu#", "cublas", false) && !drtc_match("cu#", "cu#", false));
    CHECK(drtc_match("nvrtc64_*.dll", "NVRTC64_120_0.DLL", true) && !drtc_match("a", "A", false));
    CHECK(drtc_match("64_13#.dll", "64_135.dll", false));
    CHECK(drtc_match("*", "", false) && drtc_match("a*b*c", "abbcbc", false) && !drtc_match("a*b", "abc", false));
}

static void lists(char **arguments)
{
    struct arena arena = {0};
    (void)arguments;
    const struct list typed = drtc_typed_list(&arena, "\" /a b/ ::'/c':\t:\"", ":"),
                      raw = drtc_split(&arena, ":a;", ":;");
    CHECK(typed.count == 2 && same(typed.items[0], "/a b/") && same(typed.items[1], "/c"));
    CHECK(raw.count == 3 && same(raw.items[0], "") && same(raw.items[1], "a") && same(raw.items[2], ""));
    drtc_free_arena(&arena);
}

static bool hashes_to(const char *text, size_t times, const char *expected)
{
    struct sha256 hash = {.length = 0};
    char hex[65];
    while (times--)
        drtc_sha256_add(&hash, text, strlen(text));
    for (size_t i = 0; i < 32; i++)
        snprintf(hex + 2 * i, 3, "%02x", drtc_sha256_digest(hash).bytes[i]);
    return same(hex, expected);
}

/* NIST's examples for FIPS 180. */
static void sha256_gives_the_published_digests(char **arguments)
{
    (void)arguments;
    CHECK(hashes_to("", 0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"));
    CHECK(hashes_to("abc", 1, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
    CHECK(hashes_to("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 1,
                    "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"));
    CHECK(hashes_to("aaaaaaaaaa", 100000, "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"));
}

MAIN(CASE(sha256_gives_the_published_digests), CASE(ranges), CASE(patterns), CASE(lists), CASE(lz4_blocks))
