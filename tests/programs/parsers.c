/* The right values of the small parsers. */
#include "support.h"

#include "../../src/base/parse.h"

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

MAIN(CASE(ranges), CASE(patterns), CASE(lists))
