/* Runs the commands on its command line against dynrtc, and prints `key value...` lines, with values percent-encoded.
 * With -DPLUGIN it is a plugin for host.c. */
#include "support.h"

#include <dynrtc/compile.h>
#include <nvrtc.h>

static dynrtc_options options = DYNRTC_OPTIONS_INIT;
static dynrtc_toolkit *toolkit, *opened[32];
static size_t opened_count;

static const char *key_of(dynrtc_library library)
{
    return library == DYNRTC_NVRTC ? "nvrtc" : library == DYNRTC_NVJITLINK ? "nvjitlink" : "nvfatbin";
}

static void load(dynrtc_library library)
{
    const char *key = key_of(library);
    printf("%s.status %d\n", key, dynrtc_load(toolkit, library));
    printf("%s.version %d\n", key, dynrtc_library_version(toolkit, library));
    put(key, ".path", dynrtc_library_path(toolkit, library));
    put(key, ".error", dynrtc_library_error(toolkit, library));
}

static void put_candidate(const dynrtc_candidate *candidate, void *user)
{
    CHECK(user == &options);
    printf("candidate %s %d %d", key_of(candidate->library), candidate->version, candidate->chosen);
    put_value(candidate->path);
    put_value(candidate->place);
    put_value(candidate->rejected);
    putchar('\n');
}

static const dynrtc_result *report(const char *step, const dynrtc_result *result)
{
    printf("%s %d\n", step, result->status);
    put(step, ".log", result->log);
    return result;
}

/* Compiles; with `steps` 2 also links, and with 3 also packs. */
static void work(int steps)
{
    const dynrtc_source source = {.text = "extern \"C\" __global__ void k(float *x) { *x *= 2; }"};
    const char *const lto[] = {"-arch=sm_80", "-dlto", "-rdc=true", NULL}, *const link[] = {"-arch=sm_80", "-lto",
                                                                                            NULL};
    const dynrtc_result *compiled = report("compile", steps > 1 ? dynrtc_compile(toolkit, &source, lto, DYNRTC_LTOIR)
                                                                : dynrtc_compile(toolkit, &source, NULL, DYNRTC_PTX));
    const dynrtc_result *linked =
        steps > 1 ? report("link", dynrtc_link(toolkit, &compiled->code, 1, link, DYNRTC_CUBIN)) : NULL;
    if (steps > 2)
        dynrtc_result_free(report("pack", dynrtc_pack(toolkit, &linked->code, 1, NULL)));
    dynrtc_result_free(linked);
    dynrtc_result_free(compiled);
}

static void compile_to(const char *arch)
{
    char option[32];
    snprintf(option, sizeof option, "-arch=compute_%s", arch);
    const char *const list[] = {option, NULL};
    dynrtc_result_free(report(
        "compile", dynrtc_compile(toolkit, &(dynrtc_source){.text = "__global__ void k() {}"}, list, DYNRTC_PTX)));
}

static void compile_with_headers(void)
{
    static char flags[8][4096];
    const char *list[COUNT_OF(flags) + 1] = {NULL};
    const char *const *dirs = dynrtc_include_dirs(toolkit);
    for (size_t i = 0; dirs[i] && i < COUNT_OF(flags); i++) {
        snprintf(flags[i], sizeof flags[i], "-I%s", dirs[i]);
        list[i] = flags[i];
    }
    const dynrtc_source source = {.text = "#include <cuda_fp16.h>\n#include <cuda/std/type_traits>\n"
                                          "static_assert(cuda::std::is_integral<int>::value, \"\");\n"
                                          "__global__ void k(__half *x) { *x = __float2half(1); }"};
    dynrtc_result_free(report("compile", dynrtc_compile(toolkit, &source, list, DYNRTC_PTX)));
}

static const char *source_text = "extern \"C\" __global__ void k(float *x) { *x *= 2; }", *one_option;

static void compile_for(int gpu)
{
    const dynrtc_result *result = report("for", dynrtc_compile_for(toolkit, &(dynrtc_source){.text = source_text},
                                                                   (const char *[]){one_option, NULL}, gpu));
    printf("for.format %d\n", result->code.format);
    put("for", ".arch", result->code.arch);
    dynrtc_result_free(result);
}

static dynrtc_code archive;

static void read_archive(const char *path)
{
    static char bytes[4 << 20];
    FILE *file = fopen(path, "rb");
    CHECK(file);
    archive = (dynrtc_code){.format = DYNRTC_ARCHIVE, .data = bytes, .size = fread(bytes, 1, sizeof bytes, file)};
    CHECK(feof(file) && fclose(file) == 0);
}

static void compile_and_link_for(int gpu)
{
    const dynrtc_result *part = report("for", dynrtc_compile_for(toolkit, &(dynrtc_source){.text = source_text},
                                                                 (const char *[]){one_option, NULL}, gpu));
    const dynrtc_code inputs[] = {part->code, archive};
    const dynrtc_result *whole = report("link", dynrtc_link_for(toolkit, inputs, archive.data ? 2 : 1, NULL, gpu));
    printf("formats %d %d\n", part->code.format, whole->code.format);
    put("link", ".arch", whole->code.arch);
    dynrtc_result_free(whole);
    dynrtc_result_free(part);
}

/* Starts the driver as a program does; then, unless the device is negative, makes its context current. */
static void start_driver(int device)
{
    void *context = NULL;
    CHECK(((int (*)(unsigned))dynrtc_symbol(NULL, "cuInit"))(0) == 0);
    CHECK(device < 0 ||
          (((int (*)(void **, int))dynrtc_symbol(NULL, "cuDevicePrimaryCtxRetain"))(&context, device) == 0 &&
           ((int (*)(void *))dynrtc_symbol(NULL, "cuCtxSetCurrent"))(context) == 0));
}

static bool run_for_gpu(const char *command, const char *value)
{
    const int number = (int)strtol(value, NULL, 10);
    if (same(command, "cache"))
        options.header_cache = value;
    else if (same(command, "source"))
        source_text = value;
    else if (same(command, "option"))
        one_option = value;
    else if (same(command, "init"))
        start_driver(number);
    else if (same(command, "target_for"))
        put("target", "", dynrtc_target(toolkit, number));
    else if (same(command, "for"))
        compile_for(number);
    else if (same(command, "build_for"))
        compile_and_link_for(number);
    else if (same(command, "archive"))
        read_archive(value);
    else if (same(command, "compile_with"))
        dynrtc_result_free(report("compile", dynrtc_compile(toolkit, &(dynrtc_source){.text = source_text},
                                                            (const char *[]){value, NULL}, DYNRTC_CUBIN)));
    else if (same(command, "plain"))
        dynrtc_result_free(report("plain", dynrtc_compile(toolkit, &(dynrtc_source){.text = value}, NULL, DYNRTC_PTX)));
    else if (same(command, "link_ptx") || same(command, "pack_ptx")) {
        const dynrtc_code ptx = {.format = DYNRTC_PTX, .data = value, .size = strlen(value)};
        dynrtc_result_free(
            *command == 'p'
                ? report("pack", dynrtc_pack(toolkit, &ptx, 1, NULL))
                : report("link", dynrtc_link(toolkit, &ptx, 1, (const char *[]){one_option, NULL}, DYNRTC_CUBIN)));
    } else
        return false;
    return true;
}

static void put_process_state(void)
{
#ifdef _WIN32
    static wchar_t text[32768];
    const DWORD length = GetEnvironmentVariableW(L"PATH", text, COUNT_OF(text));
    printf("state %llx/%lu/%lu\n", hash_bytes(text, length * sizeof *text), GetDllDirectoryW(0, NULL),
           GetThreadErrorMode());
#else
    unsigned long long hash = 0;
    for (char **each = environ; *each; each++)
        hash += hash_bytes(*each, strlen(*each));
    printf("state %llx/%s\n", hash, dlerror() ? "dlerror" : "clean");
#endif
}

/* Returns what followed the sign. */
static const char *cut_at_equals(char *text)
{
    char *equals = strchr(text, '=');
    CHECK(equals);
    *equals = '\0';
    return equals + 1;
}

static bool run_with_value(const char *command, char *value)
{
    if (same(command, "path"))
        options.path = value;
    else if (same(command, "min"))
        options.min_version = (int)strtol(value, NULL, 10);
    else if (same(command, "max"))
        options.max_version = (int)strtol(value, NULL, 10);
    else if (same(command, "prefer"))
        options.preferred_version = (int)strtol(value, NULL, 10);
    else if (same(command, "arch"))
        options.arch = (int)strtol(value, NULL, 10);
    else if (same(command, "require"))
        options.require = (unsigned)strtol(value, NULL, 10);
    else if (same(command, "symbol"))
        printf("symbol %d\n", dynrtc_symbol(toolkit, value) != NULL);
    else if (same(command, "target"))
        compile_to(value);
    else if (same(command, "dlopen"))
        CHECK(open_plugin(value));
#ifdef _WIN32
    else if (same(command, "add_dll_folder"))
        CHECK(AddDllDirectory(widen(value)));
    else if (same(command, "set_dll_folder"))
        CHECK(SetDllDirectoryW(widen(value)));
#endif
    else if (same(command, "chdir"))
        CHECK(change_folder(value));
    else if (same(command, "remove"))
        CHECK(remove(value) == 0);
    else if (same(command, "rename"))
        CHECK(rename(value, cut_at_equals(value)) == 0);
    else if (same(command, "setenv")) {
        const char *name = value, *new_value = cut_at_equals(value);
        CHECK(set_variable(name, new_value));
    } else
        return false;
    return true;
}

static void run_alone(const char *command)
{
    int major = 0, minor = 0;
    for (unsigned library = DYNRTC_NVRTC; library <= DYNRTC_NVFATBIN; library *= 2) {
        if (same(command, key_of(library))) {
            load(library);
            return;
        }
    }
    if (same(command, "configure"))
        printf("configure %d\n", dynrtc_configure(&options));
    else if (same(command, "open")) {
        CHECK(opened_count < COUNT_OF(opened) && dynrtc_open(&options, &toolkit) == DYNRTC_SUCCESS);
        opened[opened_count++] = toolkit;
        options = (dynrtc_options)DYNRTC_OPTIONS_INIT;
    } else if (same(command, "close"))
        dynrtc_close(opened[--opened_count]);
    else if (same(command, "default"))
        toolkit = NULL;
    else if (same(command, "candidates"))
        printf("candidates %d\n", dynrtc_each_candidate(toolkit, put_candidate, &options));
    else if (same(command, "includes"))
        for (const char *const *each = dynrtc_include_dirs(toolkit); *each; each++)
            put("include", "", *each);
    else if (same(command, "driver"))
        printf("driver %d\n", dynrtc_driver_version());
    else if (same(command, "wrapper"))
        printf("wrapper %d\n", nvrtcVersion(&major, &minor) == NVRTC_SUCCESS ? DYNRTC_CUDA(major, minor) : 0);
    else if (same(command, "compile") || same(command, "link") || same(command, "pack"))
        work(*command == 'c' ? 1 : *command == 'l' ? 2 : 3);
    else if (same(command, "headers"))
        compile_with_headers();
    else {
        CHECK(same(command, "state"));
        put_process_state();
    }
}

TEST_EXPORT int probe(char **commands)
{
    for (; *commands; commands++) {
        if (commands[1] && (run_with_value(commands[0], commands[1]) || run_for_gpu(commands[0], commands[1])))
            commands++;
        else
            run_alone(*commands);
        fflush(stdout);
    }
    while (opened_count)
        dynrtc_close(opened[--opened_count]);
    return 0;
}

#ifndef PLUGIN
UTF8_MAIN(probe)
#endif
