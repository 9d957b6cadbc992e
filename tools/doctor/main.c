/* The command line. */
#include "doctor.h"

#include <ctype.h>
#include <stdlib.h>

static const char help[] =
    "Usage: dynrtc-doctor [OPTION]... [PROGRAM]\n"
    "Shows which NVRTC, nvJitLink and nvFatbin a program would get on this machine, and tries them.\n"
    "PROGRAM, a path or a name on PATH, is read and never run: the report says whether it uses dynrtc,\n"
    "which of NVIDIA's libraries it needs to start, and whether those that it would load work here.\n"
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
    "on every GPU; for PROGRAM, if what it links works. 1 if not; 2 on bad usage, or if PROGRAM cannot be read;\n"
    "3 if the doctor cannot tell for PROGRAM.\n";

/* 90, 90a, sm_120f, compute_90 or 9.0. A suffix may need a later release than the target itself. */
static bool read_arch(const char *text, int *arch, int *first_release)
{
    if (drtc_match("sm_*|compute_*", text, true))
        text = strchr(text, '_') + 1;
    *arch = drtc_read_number(&text);
    if (*text == '.' && text[1] >= '0' && text[1] <= '9') {
        *arch = *arch * 10 + text[1] - '0';
        text += 2;
    }
    *first_release = drtc_match("a|f", text, true) ? drtc_first_release_with_suffix(*arch, (char)tolower(*text)) : 0;
    return *arch >= 10 && (!*text || *first_release);
}

static bool read_libraries(const char *text, unsigned *require)
{
    static const char *const names[] = {"nvrtc", "nvjitlink", "nvfatbin", "headers", "compatible"};
    static const unsigned bits[] = {DYNRTC_NVRTC, DYNRTC_NVJITLINK, DYNRTC_NVFATBIN, DYNRTC_REQUIRE_HEADERS,
                                    DYNRTC_REQUIRE_COMPATIBLE};
    const struct list given = drtc_split(&memory, text, ",");
    for (size_t i = 0; i < given.count; i++) {
        size_t k = 0;
        while (k < DRTC_COUNT(names) && !drtc_match(names[k], drtc_trim(given.items[i]), true))
            k++;
        if (k == DRTC_COUNT(names))
            return false;
        *require |= bits[k];
    }
    return true;
}

static void refuse(const char *option, const char *problem, const char *value)
{
    fprintf(stderr, "dynrtc-doctor: %s %s%s\nTry dynrtc-doctor --help.\n", option, problem, value);
    exit(BAD_USAGE);
}

/* The value of --name=value or --name value, or NULL if the argument is another option. */
static const char *value_of(const char *name, char ***arguments)
{
    if (!drtc_match(format("%s|%s=*", name, name), **arguments, true))
        return NULL;
    const char *rest = strchr(**arguments, '=') ? strchr(**arguments, '=') + 1 : *++*arguments;
    if (!rest || !*rest)
        refuse(name, "needs a value", "");
    return rest;
}

static void read_option(char ***arguments, dynrtc_options *options, int *arch_release)
{
    const char *value = NULL;
    int other_end = 0;
    if ((value = value_of("--path", arguments)) != NULL) {
        if (options->path)
            refuse("--path", "is given twice; give one list, separated as in PATH", "");
        options->path = value;
    } else if ((value = value_of("--min-version", arguments)) != NULL) {
        if (!drtc_parse_range(value, &options->min_version, &other_end) || !options->min_version)
            refuse("--min-version", "takes a release such as 12.4, not ", value);
    } else if ((value = value_of("--max-version", arguments)) != NULL) {
        if (!drtc_parse_range(value, &other_end, &options->max_version) || !options->max_version)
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

/* As a shell finds a bare name, except that a file in the current directory comes first. */
static const char *find_program(const char *name)
{
    const char *variable = drtc_os_getenv(&memory, "PATH");
    const bool is_bare = !strpbrk(name, DRTC_BY_SYSTEM("/", "/\\"));
    const struct list folders = drtc_split(&memory, is_bare && variable ? variable : "", DRTC_LIST_SEPARATOR);
    const char *suffix = DRTC_BY_SYSTEM("", drtc_match("*.exe|*.dll", name, true) ? "" : ".exe");
    for (size_t i = 0; i <= folders.count; i++) {
        const char *path = i ? format("%s%s", drtc_join(&memory, folders.items[i - 1], name), suffix) : name;
        struct file_status status;
        if (!drtc_os_status(&system_calls, path, &status) && status.type == ENTRY_REGULAR)
            return path;
    }
    return name;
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
            path = find_program(*arguments);
    }
    if (options.max_version && arch_release > options.max_version)
        refuse("--arch", "needs a release above --max-version: NVRTC ", name_release(arch_release));
    if (arch_release > options.min_version)
        options.min_version = arch_release;
    static struct program program;
    describe_system(&report);
    const char *reason = path ? read_program(path, &program) : NULL;
    if (reason) {
        fprintf(stderr, "dynrtc-doctor: cannot read %s: %s\n", path, reason);
        return BAD_USAGE;
    }
    options.preferred_version = DYNRTC_CUDA(program.majors[0], 0);
    if (dynrtc_configure(&options) == DYNRTC_ERROR_INVALID_ARGUMENT)
        refuse("--min-version", "is above --max-version", "");
    if (path)
        imitate(report.program = &program, path);
    examine(&options, &report);
    if (memory.out_of_memory) {
        fputs("dynrtc-doctor: out of memory\n", stderr);
        return NOT_WORKING;
    }
    (json ? print_json : print_text)(&report);
    return fflush(stdout) == 0 ? (int)report.status : NOT_WORKING;
}

#ifdef _WIN32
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
