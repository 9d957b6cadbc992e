/* The command line. */
#include "program.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXIT_USAGE 2

static const char help[] =
    "Usage: dynrtc-doctor [OPTION]... [PROGRAM]\n"
    "Shows which NVRTC, nvJitLink and nvFatbin a program would get on this machine, and tries them.\n"
    "PROGRAM is a program or a plugin, which is read and never run: the report says whether it uses dynrtc,\n"
    "and which of NVIDIA's libraries it needs to start. An NVRTC or a driver that it ships is loaded and tried.\n"
    "\n"
    "  --path LIST        search only here (dynrtc_options.path); separated as PATH is\n"
    "  --min-version X.Y  no NVRTC older than this\n"
    "  --max-version X.Y  no NVRTC newer than this; 12 stands for any 12.x\n"
    "  --arch NN          only an NVRTC that can target sm_NN; also 90a or 120f\n"
    "  --require LIST     what must be there and fit: nvrtc,nvjitlink,nvfatbin,headers;\n"
    "                     and compatible, for only what suits the driver and the GPUs\n"
    "  --header-cache DIR where NVRTC 13.3 or newer may unpack its headers\n"
    "  --json             print the report as JSON\n"
    "  --help, --version\n"
    "\n"
    "DYNRTC_PATH, DYNRTC_CUDA_VERSION and DYNRTC_DEBUG apply as they do to any program.\n"
    "Exit status: 0 if NVRTC and whatever else was found or required work, and, with a driver, a kernel ran\n"
    "on every GPU; 1 if not, or if PROGRAM cannot start; 2 on bad usage, or if PROGRAM cannot be read.\n";

/* Moves past the word, in any case, if the text begins with it. */
static bool skip(const char **text, const char *word)
{
    size_t length = 0;
    for (; word[length]; length++)
        if (tolower((unsigned char)(*text)[length]) != word[length])
            return false;
    *text += length;
    return true;
}

/* A number up to the limit, or -1. */
static int read_number(const char **text, long limit)
{
    char *end = NULL;
    const long number = isdigit((unsigned char)**text) ? strtol(*text, &end, 10) : -1;
    if (end)
        *text = end;
    return number <= limit ? (int)number : -1;
}

/* 12, 12.x, v12.4 or 12.4.127. */
static bool read_version(const char *text, int any_minor, int *version)
{
    skip(&text, "v");
    const int major = read_number(&text, 99);
    const int minor = !skip(&text, ".x") && skip(&text, ".") ? read_number(&text, 99) : any_minor;
    *version = DYNRTC_CUDA(major, minor);
    return major > 0 && minor >= 0 && (!skip(&text, ".") || read_number(&text, 9999) >= 0) && !*text;
}

/* 90, 90a, sm_120f, compute_90 or 9.0. A suffix may need a later release than the target itself. */
static bool read_arch(const char *text, int *arch, int *first_release)
{
    if (!skip(&text, "sm_"))
        skip(&text, "compute_");
    *arch = read_number(&text, 999);
    if (skip(&text, ".")) {
        const int minor = read_number(&text, 9);
        *arch = minor < 0 ? -1 : *arch * 10 + minor;
    }
    const char suffix = (char)(skip(&text, "a") ? 'a' : skip(&text, "f") ? 'f' : '\0');
    *first_release = drtc_first_release_with_suffix(*arch, suffix);
    return *arch >= 10 && !*text && (!suffix || *first_release);
}

static bool read_libraries(const char *text, unsigned *require)
{
    do {
        text += strspn(text, " ");
        if (skip(&text, "nvrtc"))
            *require |= DYNRTC_NVRTC;
        else if (skip(&text, "nvjitlink"))
            *require |= DYNRTC_NVJITLINK;
        else if (skip(&text, "nvfatbin"))
            *require |= DYNRTC_NVFATBIN;
        else if (skip(&text, "headers"))
            *require |= DYNRTC_REQUIRE_HEADERS;
        else if (skip(&text, "compatible"))
            *require |= DYNRTC_REQUIRE_COMPATIBLE;
        else
            return false;
    } while (skip(&text, ","));
    return !*text;
}

static void refuse(const char *option, const char *problem, const char *value)
{
    fprintf(stderr, "dynrtc-doctor: %s %s%s\nTry dynrtc-doctor --help.\n", option, problem, value);
    exit(EXIT_USAGE);
}

/* The value of --name=value or --name value, or NULL if the argument is another option. */
static const char *value_of(const char *name, char ***arguments)
{
    const char *rest = **arguments;
    if (!skip(&rest, name) || (*rest && *rest != '='))
        return NULL;
    rest = *rest ? rest + 1 : *++*arguments;
    if (!rest || !*rest)
        refuse(name, "needs a value", "");
    return rest;
}

static void read_option(char ***arguments, dynrtc_options *options, int *arch_release)
{
    const char *value = NULL;
    if ((value = value_of("--path", arguments)) != NULL) {
        if (options->path)
            refuse("--path", "is given twice; give one list, separated as in PATH", "");
        options->path = value;
    } else if ((value = value_of("--min-version", arguments)) != NULL) {
        if (!read_version(value, 0, &options->min_version))
            refuse("--min-version", "takes a release such as 12.4, not ", value);
    } else if ((value = value_of("--max-version", arguments)) != NULL) {
        if (!read_version(value, 99, &options->max_version))
            refuse("--max-version", "takes a release such as 12.4, not ", value);
    } else if ((value = value_of("--header-cache", arguments)) != NULL) {
        options->header_cache = value;
    } else if ((value = value_of("--arch", arguments)) != NULL) {
        if (!read_arch(value, &options->arch, arch_release))
            refuse("--arch", "takes an architecture such as 90, 90a or 120f, not ", value);
    } else if ((value = value_of("--require", arguments)) != NULL) {
        if (!read_libraries(value, &options->require))
            refuse("--require", "takes a list of nvrtc, nvjitlink, nvfatbin, headers and compatible, not ", value);
    } else {
        refuse(**arguments, "is not an option", "");
    }
}

static int run(char **arguments)
{
    static struct report report;
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    bool json = false;
    const char *path = NULL;
    int arch_release = 0;
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0)
            return fputs(help, stdout) < 0;
        if (strcmp(*arguments, "--version") == 0)
            return printf("dynrtc-doctor %s\n", dynrtc_version()) < 0;
        if (strcmp(*arguments, "--json") == 0)
            json = true;
        else if (**arguments == '-')
            read_option(&arguments, &options, &arch_release);
        else if (path)
            refuse(*arguments, "is a second program; give one", "");
        else
            path = *arguments;
    }
    if (options.max_version && arch_release > options.max_version)
        refuse("--arch", "needs a release above --max-version: NVRTC ", name_release(arch_release).text);
    if (arch_release > options.min_version)
        options.min_version = arch_release;
    static struct program_report program;
    if (path) {
        const char *reason = read_program(path, &program);
        if (reason) {
            fprintf(stderr, "dynrtc-doctor: cannot read %s: %s\n", path, reason);
            return EXIT_USAGE;
        }
        options.preferred_version = DYNRTC_CUDA(program.major, 0);
        load_shipped_libraries(&program, options.path != NULL);
    }
    if (dynrtc_configure(&options) == DYNRTC_ERROR_INVALID_ARGUMENT)
        refuse("--min-version", "is above --max-version", "");
    examine(&options, &report);
    if (path) {
        report.program = &program;
        report.healthy &= program.can_start;
    }
    (json ? print_json : print_text)(&report);
    return fflush(stdout) == 0 && report.healthy ? EXIT_SUCCESS : EXIT_FAILURE;
}

#ifdef _WIN32
#include <windows.h>

static UINT code_page;

static void restore_code_page(void)
{
    SetConsoleOutputCP(code_page);
}

/* The arguments and the console are in the user's code page, and dynrtc speaks UTF-8. */
int wmain(int count, wchar_t **wide)
{
    /* A command line has at most 32,767 UTF-16 units, and each becomes at most three bytes. */
    static char texts[3 << 15], *arguments[1 << 15];
    for (int i = 1, used = 0; i < count; i++) {
        arguments[i] = texts + used;
        used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], (int)sizeof texts - used, NULL, NULL);
    }
    code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_page);
    return run(arguments + 1);
}
#else
int main(int count, char **arguments)
{
    return run(arguments + (count > 0));
}
#endif
