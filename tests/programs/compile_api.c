/* Cases for compile.h, on the default toolkit. */
#include "support.h"

#include <dynrtc/compile.h>

#include <locale.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const dynrtc_source kernel = {.text = "extern \"C\" __global__ void k(int *x) { *x = 1; }", .name = "k.cu"};
static const dynrtc_result *results[64];
static size_t result_count;

static void free_results(void)
{
    while (result_count)
        dynrtc_result_free(results[--result_count]);
}

/* Checks a result, which is freed at the exit. */
static const dynrtc_result *expect(const dynrtc_result *result, dynrtc_status status, const char *in_log)
{
    if (!result_count)
        atexit(free_results);
    CHECK(result && result->log && result->lowered_names && result_count < COUNT_OF(results));
    results[result_count++] = result;
    printf("%d %d %.500s\n", result->status, result->vendor_status, result->log);
    CHECK(result->status == status && strstr(result->log, in_log));
    CHECK((status == DYNRTC_ERROR_VENDOR) == (result->vendor_status != 0));
    CHECK(status == DYNRTC_SUCCESS ? result->code.data && result->code.size > 1
                                   : !result->code.data && !result->code.size && !*result->lowered_names);
    return result;
}

static dynrtc_code code_of(const dynrtc_result *result)
{
    return expect(result, DYNRTC_SUCCESS, "")->code;
}

static void refused(const dynrtc_result *result, const char *in_log)
{
    expect(result, DYNRTC_ERROR_INVALID_ARGUMENT, in_log);
}

static dynrtc_code compiled(const char *const *options, dynrtc_format format)
{
    const dynrtc_code code = code_of(dynrtc_compile(NULL, &kernel, options, format));
    CHECK(code.format == format && same(code.name, "k.cu") && code.name != kernel.name);
    return code;
}

static bool holds(dynrtc_code code, const char *text)
{
    for (size_t i = 0; i + strlen(text) <= code.size; i++)
        if (memcmp((const char *)code.data + i, text, strlen(text)) == 0)
            return true;
    return false;
}

static void every_output_feeds_the_next_call(char **arguments)
{
    (void)arguments;
    const dynrtc_source tiles = {.text = "__tile_global__ void t(int *x) { *x = 1; }"};
    const dynrtc_code codes[] = {
        compiled(LIST("-arch=compute_90"), DYNRTC_PTX),
        compiled(LIST("-arch=sm_90"), DYNRTC_CUBIN),
        compiled(LIST("-arch=sm_90", "-dlto"), DYNRTC_LTOIR),
        code_of(dynrtc_compile(NULL, &tiles, LIST("-arch=sm_100", "--enable-tile", "-std=c++20"), DYNRTC_TILEIR)),
    };
    compiled(LIST("--optix-ir"), DYNRTC_OPTIXIR);
    CHECK(strlen(codes[0].data) + 1 == codes[0].size && strstr(codes[0].data, ".entry k("));
    CHECK(memcmp(codes[1].data, "\177ELF", 4) == 0);

    const dynrtc_code fatbin = code_of(dynrtc_pack(NULL, codes, 4, LIST("-compress=false")));
    CHECK(fatbin.format == DYNRTC_FATBIN && memcmp(fatbin.data, "\x50\xed\x55\xba", 4) == 0);
    CHECK(fatbin.size > codes[1].size + codes[2].size + codes[3].size);

    const dynrtc_code relocatable = compiled(LIST("-arch=sm_90", "-rdc=true"), DYNRTC_CUBIN);
    const dynrtc_code inputs[] = {codes[0], relocatable, code_of(dynrtc_pack(NULL, &relocatable, 1, NULL))};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const dynrtc_code linked = code_of(dynrtc_link(NULL, &inputs[i], 1, LIST("-arch=sm_90"), DYNRTC_CUBIN));
        CHECK(same(linked.arch, "90") && holds(linked, ".text.k"));
    }
    refused(dynrtc_link(NULL, &codes[1], 1, LIST("-arch=sm_90"), DYNRTC_CUBIN), "-rdc=true");
    CHECK(strstr(code_of(dynrtc_link(NULL, &codes[2], 1, LIST("-arch=sm_90", "-lto", "-ptx"), DYNRTC_PTX)).data,
                 ".entry k("));
    const dynrtc_code merged = code_of(dynrtc_link(NULL, &codes[2], 1, LIST("-arch=sm_90", "-lto"), DYNRTC_LTOIR));
    code_of(dynrtc_link(NULL, &merged, 1, LIST("-arch=sm_90", "-lto"), DYNRTC_CUBIN));
}

static void headers_and_name_expressions(char **arguments)
{
    (void)arguments;
    const dynrtc_source source = {.text =
                                      "#include \"b.h\"\ntemplate <class T> __global__ void k(T *x) { *x = A + B; }",
                                  .headers = LIST("#define A 1", "#include \"a.h\"\n#define B 2"),
                                  .include_names = LIST("a.h", "b.h"),
                                  .name_expressions = LIST("k<int>", "k<float>")};
    const dynrtc_result *result = expect(dynrtc_compile(NULL, &source, NULL, DYNRTC_PTX), DYNRTC_SUCCESS, "");
    const char *const *names = result->lowered_names;
    CHECK(same(names[0], "_Z1kIiEvPT_") && same(names[1], "_Z1kIfEvPT_") && !names[2] && !result->code.name);
}

static void arch_comes_from_the_options_or_the_ptx(char **arguments)
{
    (void)arguments;
    CHECK(same(compiled(LIST("--gpu-architecture=sm_90a"), DYNRTC_CUBIN).arch, "90a"));
    CHECK(same(compiled(LIST("--gpu-architecture", "sm_86"), DYNRTC_CUBIN).arch, "86"));
    CHECK(same(compiled(LIST("-arch=sm_80", "-arch=sm_100f"), DYNRTC_CUBIN).arch, "100f"));
    CHECK(same(compiled(LIST("-arch=sm_90", "-I", "arch/include"), DYNRTC_CUBIN).arch, "90"));
    dynrtc_code ptx = compiled(NULL, DYNRTC_PTX);
    CHECK(same(ptx.arch, "75"));

    /* As it is read from a file: no arch, no name, and no NUL. */
    char *bare = malloc(ptx.size - 1);
    CHECK(bare);
    ptx = (dynrtc_code){DYNRTC_PTX, memcpy(bare, ptx.data, ptx.size - 1), ptx.size - 1, NULL, NULL};
    code_of(dynrtc_pack(NULL, &ptx, 1, NULL));
    code_of(dynrtc_link(NULL, &ptx, 1, LIST("-arch=sm_80"), DYNRTC_CUBIN));
    free(bare);
}

static void logs_come_with_success_and_failure(char **arguments)
{
    (void)arguments;
    const dynrtc_source warns = {.text = "__global__ void k() { int idle; }"}, fails = {.text = "%s%n oops"};
    expect(dynrtc_compile(NULL, &warns, NULL, DYNRTC_PTX), DYNRTC_SUCCESS, "\"idle\"");
    CHECK(expect(dynrtc_compile(NULL, &fails, NULL, DYNRTC_PTX), DYNRTC_ERROR_VENDOR, "%s%n oops")->vendor_status == 6);
    expect(dynrtc_compile(NULL, &kernel, LIST("--no-such"), DYNRTC_PTX), DYNRTC_ERROR_VENDOR, "--no-such");
    const dynrtc_source unknown = {.text = kernel.text, .name_expressions = LIST("absent")};
    expect(dynrtc_compile(NULL, &unknown, NULL, DYNRTC_PTX), DYNRTC_ERROR_VENDOR, "absent");

    const dynrtc_source calls = {.text = "__device__ void elsewhere(); __global__ void k() { elsewhere(); }"};
    const dynrtc_code half = code_of(dynrtc_compile(NULL, &calls, LIST("-rdc=true"), DYNRTC_PTX));
    dynrtc_code whole = compiled(NULL, DYNRTC_PTX);
    expect(dynrtc_link(NULL, &half, 1, LIST("-arch=sm_80"), DYNRTC_CUBIN), DYNRTC_ERROR_VENDOR, "elsewhere");
    expect(dynrtc_link(NULL, &whole, 1, LIST("-arch=sm_80", "-verbose"), DYNRTC_CUBIN), DYNRTC_SUCCESS, "registers");
    expect(dynrtc_link(NULL, &whole, 1, LIST("-arch=sm_80", "-no-such"), DYNRTC_CUBIN), DYNRTC_ERROR_VENDOR,
           "-no-such");
    expect(dynrtc_link(NULL, &whole, 1, NULL, DYNRTC_CUBIN), DYNRTC_ERROR_VENDOR, "MISSING_ARCH");
    expect(dynrtc_pack(NULL, &whole, 1, LIST("-no-such")), DYNRTC_ERROR_VENDOR, "nvFatbinCreate");
    whole = compiled(LIST("-arch=sm_80"), DYNRTC_CUBIN);
    whole.arch = "90";
    expect(dynrtc_pack(NULL, &whole, 1, NULL), DYNRTC_ERROR_VENDOR, "nvFatbinAddCubin for inputs[0]");
}

static void an_empty_output_is_an_error(char **arguments)
{
    (void)arguments;
    refused(dynrtc_compile(NULL, &kernel, LIST("-arch=compute_80"), DYNRTC_CUBIN), "not compute_");
    refused(dynrtc_compile(NULL, &kernel, NULL, DYNRTC_LTOIR), "-dlto");
    refused(dynrtc_compile(NULL, &kernel, LIST("-dlto"), DYNRTC_PTX), "-dlto");
    refused(dynrtc_compile(NULL, &kernel, NULL, DYNRTC_OPTIXIR), "--optix-ir");
    refused(dynrtc_compile(NULL, &kernel, NULL, DYNRTC_TILEIR), "--enable-tile");
    const dynrtc_code lto = compiled(LIST("-arch=sm_80", "-dlto"), DYNRTC_LTOIR), ptx = compiled(NULL, DYNRTC_PTX);
    refused(dynrtc_link(NULL, &lto, 1, LIST("-arch=sm_80", "-lto", "-ptx"), DYNRTC_CUBIN), "no -ptx");
    refused(dynrtc_link(NULL, &ptx, 1, LIST("-arch=sm_80"), DYNRTC_PTX), "-lto and -ptx");
    refused(dynrtc_link(NULL, &ptx, 1, LIST("-arch=sm_80"), DYNRTC_LTOIR), "-dlto");
}

static void bad_arguments_are_refused(char **arguments)
{
    (void)arguments;
    const dynrtc_source empty = {.name = "a"},
                        uneven = {.text = "", .headers = LIST("", ""), .include_names = LIST("a")};
    const dynrtc_source nameless = {.text = "", .headers = LIST("")};
    refused(dynrtc_compile(NULL, NULL, NULL, DYNRTC_PTX), "NULL");
    refused(dynrtc_compile(NULL, &empty, NULL, DYNRTC_PTX), "NULL");
    refused(dynrtc_compile(NULL, &uneven, NULL, DYNRTC_PTX), "include_names");
    refused(dynrtc_compile(NULL, &nameless, NULL, DYNRTC_PTX), "include_names");
    refused(dynrtc_compile(NULL, &kernel, NULL, DYNRTC_FATBIN), "fatbin");
    refused(dynrtc_compile(NULL, &kernel, NULL, 0), "unknown format 0");
    refused(dynrtc_compile(NULL, &kernel, NULL, 77), "unknown format 77");

    const dynrtc_code good = {DYNRTC_CUBIN, "x", 1, NULL, "80"};
    const dynrtc_code bad[][2] = {{good, {DYNRTC_PTX, NULL, 1, NULL, "80"}},
                                  {good, {DYNRTC_PTX, "x", 0, NULL, "80"}},
                                  {good, {DYNRTC_OPTIXIR, "x", 1, NULL, "80"}},
                                  {good, {0, "x", 1, NULL, "80"}}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        refused(dynrtc_link(NULL, bad[i], 2, NULL, DYNRTC_CUBIN), "inputs[1]");
        refused(dynrtc_pack(NULL, bad[i], 2, NULL), "inputs[1]");
    }
    refused(dynrtc_link(NULL, NULL, 1, NULL, DYNRTC_CUBIN), "no inputs");
    refused(dynrtc_link(NULL, &good, 1, NULL, DYNRTC_FATBIN), "the output");
    refused(dynrtc_pack(NULL, &good, 0, NULL), "no inputs");
    refused(dynrtc_pack(NULL, &(dynrtc_code){DYNRTC_CUBIN, "x", 1, NULL, NULL}, 1, NULL), "no arch");
    dynrtc_result_free(NULL);
}

static void large_texts_come_through_whole(char **arguments)
{
    (void)arguments;
    const size_t size = 10 << 20, warnings = 4000;
    char *text = malloc(size + 4096), *end = text;
    CHECK(text);
    for (size_t i = 0; i < warnings; i++)
        end += sprintf(end, "#warning number_%04lu_%0200d\n", (unsigned long)i, 0);
    while ((size_t)(end - text) < size)
        end += sprintf(end, "// %0100d\n", 0);
    sprintf(end, "extern \"C\" __global__ void at_the_end() {}");
    const dynrtc_result *result =
        expect(dynrtc_compile(NULL, &(dynrtc_source){.text = text}, NULL, DYNRTC_PTX), DYNRTC_SUCCESS, "");
    free(text);
    CHECK(strstr(result->code.data, "at_the_end") && strlen(result->log) > 1 << 20);
    const char *rest = result->log;
    for (size_t i = 0; i < warnings; i++) {
        char mark[32];
        snprintf(mark, sizeof mark, "number_%04lu_", (unsigned long)i);
        CHECK((rest = strstr(rest, mark)) != NULL);
    }
}

/* On 12.9. */
static void what_the_release_lacks_is_named(char **arguments)
{
    (void)arguments;
    const dynrtc_code lto = compiled(LIST("-arch=sm_80", "-dlto"), DYNRTC_LTOIR),
                      tile = {DYNRTC_TILEIR, "xx", 2, NULL, NULL};
    expect(dynrtc_compile(NULL, &kernel, NULL, DYNRTC_TILEIR), DYNRTC_ERROR_FUNCTION_NOT_FOUND,
           "NVRTC 12.9 has no nvrtcGetTileIR");
    expect(dynrtc_link(NULL, &lto, 1, LIST("-arch=sm_80", "-lto"), DYNRTC_LTOIR), DYNRTC_ERROR_FUNCTION_NOT_FOUND,
           "nvJitLinkGetLinkedLTOIR");
    expect(dynrtc_pack(NULL, &tile, 1, NULL), DYNRTC_ERROR_FUNCTION_NOT_FOUND, "nvFatbinAddTileIR");
}

static void without_libraries_the_log_explains(char **arguments)
{
    (void)arguments;
    const dynrtc_code cubin = {DYNRTC_CUBIN, "x", 1, NULL, "80"};
    expect(dynrtc_compile(NULL, &kernel, NULL, DYNRTC_PTX), DYNRTC_ERROR_LIBRARY_NOT_FOUND, "No usable NVRTC");
    expect(dynrtc_link(NULL, &cubin, 1, NULL, DYNRTC_CUBIN), DYNRTC_ERROR_LIBRARY_NOT_FOUND, "No usable nvJitLink");
    expect(dynrtc_pack(NULL, &cubin, 1, NULL), DYNRTC_ERROR_LIBRARY_NOT_FOUND, "No usable nvFatbin");
}

/* On fakes, one of whose functions fails. Prints the three statuses. */
static void all_steps(char **arguments)
{
    (void)arguments;
    const dynrtc_source source = {.text = "", .name_expressions = LIST("a", "b")};
    const dynrtc_code ptx = {DYNRTC_PTX, "x", 1, NULL, "80"};
    const dynrtc_result *steps[] = {dynrtc_compile(NULL, &source, NULL, DYNRTC_PTX),
                                    dynrtc_link(NULL, &ptx, 1, NULL, DYNRTC_CUBIN), dynrtc_pack(NULL, &ptx, 1, NULL)};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        printf("step %d\n", expect(steps[i], steps[i]->status, "")->status);
}

#ifndef _WIN32
THREAD_FUNCTION(compile_thrice, argument)
{
    for (int i = 0; i < 3; i++)
        dynrtc_result_free(dynrtc_compile(NULL, &kernel, NULL, DYNRTC_PTX));
    return argument;
}
#endif

/* arguments[0] is "thread" or "process": whose locale is not C. */
static void the_locale_is_kept(char **arguments)
{
#ifdef _WIN32
    (void)arguments;
#else
    locale_t own = same(arguments[0], "thread") ? newlocale(LC_ALL_MASK, "C.UTF-8", (locale_t)0) : LC_GLOBAL_LOCALE;
    CHECK(own && setlocale(LC_ALL, "C.UTF-8"));
    uselocale(own);
    for (int i = 0; i < 2; i++) {
        compiled(NULL, DYNRTC_PTX);
        CHECK(uselocale((locale_t)0) == own && same(setlocale(LC_ALL, NULL), "C.UTF-8"));
    }
    test_thread threads[3];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        start_thread(&threads[i], compile_thrice, NULL);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        join_thread(threads[i]);
    CHECK(same(setlocale(LC_ALL, NULL), "C.UTF-8"));
#endif
}

MAIN(CASE(every_output_feeds_the_next_call), CASE(headers_and_name_expressions),
     CASE(arch_comes_from_the_options_or_the_ptx), CASE(logs_come_with_success_and_failure),
     CASE(an_empty_output_is_an_error), CASE(bad_arguments_are_refused), CASE(large_texts_come_through_whole),
     CASE(what_the_release_lacks_is_named), CASE(without_libraries_the_log_explains), CASE(all_steps),
     CASE(the_locale_is_kept))
