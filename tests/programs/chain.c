/* Calls the helpers of compile.h as its command line says, and prints each result. Outputs pile up as the inputs of the
 * next link or pack. Each is a copy, and its result is freed at once, as when a program keeps code on disk. */
#include "support.h"

#include <dynrtc/compile.h>

#define MOST 64

static struct strings {
    const char *items[MOST + 1];
    size_t count;
} options, headers, include_names, expressions;
static dynrtc_source source = {.text = ""};
static dynrtc_code codes[MOST];
static size_t code_count;
static void *copies[16 * MOST];
static size_t copy_count;

static void add(struct strings *strings, const char *text)
{
    CHECK(strings->count < MOST);
    strings->items[strings->count++] = text;
}

static char *copy_of(const void *data, size_t size)
{
    CHECK(copy_count < COUNT_OF(copies));
    char *copy = copies[copy_count++] = calloc(1, size + 1);
    CHECK(copy);
    return size ? memcpy(copy, data, size) : copy;
}

static const char *copy_of_text(const char *text)
{
    return text ? copy_of(text, strlen(text)) : NULL;
}

static const char *read_file(const char *path, size_t *size)
{
    static char bytes[4 << 20];
    FILE *file = fopen(path, "rb");
    CHECK(file);
    *size = fread(bytes, 1, sizeof bytes, file);
    CHECK(feof(file) && fclose(file) == 0);
    return copy_of(bytes, *size);
}

static void write_file(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

/* "@PATH" stands for the text of that file. */
static const char *text_of(const char *word)
{
    return *word == '@' ? read_file(word + 1, &(size_t){0}) : word;
}

static void take(const dynrtc_result *result, size_t inputs)
{
    const dynrtc_code code = result->code;
    printf("status %d\nformat %d\nhash %llx\n", result->status, code.format, hash_bytes(code.data, code.size));
    printf("cached %d\n", result->is_cached);
    put("log", "", result->log);
    put("name", "", code.name);
    put("arch", "", code.arch);
    for (const char *const *name = result->lowered_names; *name; name++)
        put("lowered", "", *name);
    code_count -= inputs;
    CHECK(code_count < MOST);
    codes[code_count++] = (dynrtc_code){code.format, copy_of(code.data, code.size), code.size, copy_of_text(code.name),
                                        copy_of_text(code.arch)};
    dynrtc_result_free(result);
    options = headers = include_names = expressions = (struct strings){.count = 0};
}

/* A link takes all the codes, and a pack the last `number` of them. */
static bool call_helper(const char *command, int number)
{
    source.headers = headers.items, source.include_names = include_names.items;
    source.name_expressions = expressions.items;
    if (same(command, "compile"))
        take(dynrtc_compile(NULL, &source, options.items, (dynrtc_format)number), 0);
    else if (same(command, "compile_for"))
        take(dynrtc_compile_for(NULL, &source, options.items, number), 0);
    else if (same(command, "link"))
        take(dynrtc_link(NULL, codes, code_count, options.items, (dynrtc_format)number), code_count);
    else if (same(command, "link_for"))
        take(dynrtc_link_for(NULL, codes, code_count, options.items, number), code_count);
    else if (same(command, "pack"))
        take(dynrtc_pack(NULL, codes + code_count - number, (size_t)number, options.items), (size_t)number);
    else
        return false;
    return true;
}

THREAD_FUNCTION(compile_into, hash)
{
    const dynrtc_result *result = dynrtc_compile_for(NULL, &source, options.items, 80);
    CHECK(result->status == DYNRTC_SUCCESS);
    *(unsigned long long *)hash = hash_bytes(result->code.data, result->code.size);
    dynrtc_result_free(result);
    return 0;
}

static void compile_in_threads(void)
{
    test_thread threads[8];
    unsigned long long hashes[COUNT_OF(threads)];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        start_thread(&threads[i], compile_into, &hashes[i]);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        join_thread(threads[i]);
        printf("hash %llx\n", hashes[i]);
    }
}

THREAD_FUNCTION(link_codes, gpu)
{
    call_helper("link_for", *(int *)gpu);
    return 0;
}

static void link_in_thread(int gpu)
{
    test_thread thread;
    start_thread(&thread, link_codes, &gpu);
    join_thread(thread);
}

static bool run_with_one(const char *command, const char *value)
{
    if (same(command, "source"))
        source.text = text_of(value);
    else if (same(command, "name"))
        source.name = value;
    else if (same(command, "expression"))
        add(&expressions, value);
    else if (same(command, "option"))
        add(&options, value);
    else if (same(command, "save"))
        write_file(value, codes[code_count - 1].data, codes[code_count - 1].size);
    else if (same(command, "drop"))
        code_count -= (size_t)strtol(value, NULL, 10);
    else if (same(command, "cache"))
        printf("configure %d\n", dynrtc_configure(&(dynrtc_options){.size = sizeof(dynrtc_options), .cache = value}));
    else if (same(command, "fingerprint"))
        put("fingerprint", "", dynrtc_fingerprint(NULL));
    else if (same(command, "threads"))
        compile_in_threads();
    else if (same(command, "link_in_thread"))
        link_in_thread((int)strtol(value, NULL, 10));
    else if (same(command, "chdir"))
        CHECK(change_folder(value));
    else
        return call_helper(command, (int)strtol(value, NULL, 10));
    return true;
}

static void run_with_two(const char *command, const char *first, const char *second)
{
    if (same(command, "header")) {
        add(&include_names, first);
        add(&headers, text_of(second));
    } else if (same(command, "write")) {
        write_file(first, second, strlen(second));
    } else if (same(command, "setenv")) {
        CHECK(set_variable(first, second));
    } else if (same(command, "rename")) {
        CHECK(rename(first, second) == 0);
    } else {
        CHECK(same(command, "input") && code_count < MOST);
        dynrtc_code *code = &codes[code_count++];
        *code = (dynrtc_code){.format = (dynrtc_format)strtol(first, NULL, 10)};
        code->data = read_file(second, &code->size);
    }
}

static int run(char **words)
{
    for (; *words; words += 2) {
        CHECK(words[1]);
        if (!run_with_one(words[0], words[1])) {
            CHECK(words[2]);
            run_with_two(words[0], words[1], words[2]);
            words++;
        }
        fflush(stdout);
    }
    while (copy_count)
        free(copies[--copy_count]);
    return 0;
}

UTF8_MAIN(run)
