/* Cases for dynrtc.h and the tables. Each takes the folders that test_api.py names. */
#include "support.h"

#include <dynrtc/nvfatbin_table.h>
#include <dynrtc/nvjitlink_table.h>
#include <dynrtc/nvrtc_table.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

static dynrtc_options at(const char *path)
{
    dynrtc_options options = DYNRTC_OPTIONS_INIT;
    options.path = path;
    return options;
}

static dynrtc_toolkit *open_at(const char *path)
{
    const dynrtc_options options = at(path);
    dynrtc_toolkit *toolkit = NULL;
    CHECK(dynrtc_open(&options, &toolkit) == DYNRTC_SUCCESS);
    return toolkit;
}

static void never_visited(const dynrtc_candidate *candidate, void *user)
{
    CHECK(!candidate && user);
}

static void invalid_options_are_refused(char **folders)
{
    const size_t size = sizeof(dynrtc_options);
    const dynrtc_options invalid[] = {
        {.size = 0},
        {.size = SIZE_MAX},
        {.size = size, .require = 8},
        {.size = size, .min_version = 13000, .max_version = 12990},
        {.size = size, .min_version = -1},
        {.size = size, .max_version = -1},
        {.size = size, .arch = -1},
        {.size = size, .min_version = 12},
        {.size = size, .max_version = 12},
    };
    const dynrtc_options good = at(folders[0]);
    CHECK(dynrtc_configure(&good) == DYNRTC_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        dynrtc_toolkit *toolkit = NULL;
        CHECK(dynrtc_configure(&invalid[i]) == DYNRTC_ERROR_INVALID_ARGUMENT);
        CHECK(dynrtc_open(&invalid[i], &toolkit) == DYNRTC_ERROR_INVALID_ARGUMENT && toolkit);
        dynrtc_close(toolkit);
        CHECK(dynrtc_load(toolkit, DYNRTC_NVRTC) == DYNRTC_ERROR_LIBRARY_NOT_FOUND);
        CHECK(strstr(dynrtc_library_error(toolkit, DYNRTC_NVFATBIN), "dynrtc_open"));
        CHECK(dynrtc_nvjitlink(toolkit)->nvJitLinkVersion(NULL, NULL) == NVJITLINK_ERROR_INTERNAL);
        CHECK(dynrtc_each_candidate(toolkit, never_visited, NULL) == DYNRTC_ERROR_INVALID_ARGUMENT);
        CHECK(!*dynrtc_include_dirs(toolkit));
    }
    CHECK(dynrtc_open(NULL, NULL) == DYNRTC_ERROR_INVALID_ARGUMENT);
    dynrtc_close(NULL);
    CHECK(dynrtc_library_version(NULL, DYNRTC_NVRTC) == 12090);
}

static void options_can_shrink_and_grow(char **folders)
{
    dynrtc_toolkit *toolkit = NULL;
    dynrtc_options older = at(folders[0]);
    older.min_version = 99000;
    older.size = offsetof(dynrtc_options, min_version) + 1;
    CHECK(dynrtc_open(&older, &toolkit) == DYNRTC_SUCCESS && dynrtc_library_version(toolkit, DYNRTC_NVRTC) == 12090);
    dynrtc_close(toolkit);

    struct {
        dynrtc_options known;
        size_t later;
    } newer = {at(folders[0]), 0};
    newer.known.size = sizeof newer;
    CHECK(dynrtc_open(&newer.known, &toolkit) == DYNRTC_SUCCESS &&
          dynrtc_library_version(toolkit, DYNRTC_NVRTC) == 12090);
    dynrtc_close(toolkit);
    newer.later = 1;
    CHECK(dynrtc_open(&newer.known, &toolkit) == DYNRTC_ERROR_INVALID_ARGUMENT);
}

static void options_are_copied(char **folders)
{
    dynrtc_toolkit *toolkit = open_at(folders[0]);
    memset(folders[0], 'x', strlen(folders[0]));
    CHECK(dynrtc_library_version(toolkit, DYNRTC_NVRTC) == 12090);
    dynrtc_close(toolkit);
}

static void bad_arguments_are_refused(char **folders)
{
    dynrtc_toolkit *toolkit = open_at(folders[0]);
    const dynrtc_library bad[] = {0, DYNRTC_NVRTC | DYNRTC_NVJITLINK, 16};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        CHECK(dynrtc_load(toolkit, bad[i]) == DYNRTC_ERROR_INVALID_ARGUMENT);
        CHECK(!dynrtc_library_version(toolkit, bad[i]) && !dynrtc_library_path(toolkit, bad[i]));
        CHECK(dynrtc_library_error(toolkit, bad[i]) && !dynrtc_function_name(bad[i], 0));
        CHECK(same(dynrtc_vendor_status_string(bad[i], 0), "unknown status"));
    }
    char long_name[300] = "nvJitLink";
    memset(long_name + strlen(long_name), 'x', 200);
    const char *const names[] = {NULL,     "", "malloc", "nvrtc", "nvrtcNoSuch", "__nvJitLinkAPI", "nvJitLinkCreate_",
                                 long_name};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        CHECK(!dynrtc_symbol(toolkit, names[i]));
    CHECK(dynrtc_symbol(toolkit, "__nvJitLinkCreate_13_9") ==
          (dynrtc_function)dynrtc_nvjitlink(toolkit)->nvJitLinkCreate);
    CHECK(dynrtc_each_candidate(toolkit, NULL, NULL) == DYNRTC_ERROR_INVALID_ARGUMENT);
    CHECK(!dynrtc_function_name(DYNRTC_NVRTC, SIZE_MAX));
    dynrtc_close(toolkit);
}

static void configure_forgets_failures_until_a_load_succeeds(char **folders)
{
    int major = 0, minor = 0;
    CHECK(nvrtcVersion(&major, &minor) == NVRTC_ERROR_INTERNAL_ERROR);
    const char *error = dynrtc_library_error(NULL, DYNRTC_NVRTC);
    const dynrtc_nvrtc_table *absent = dynrtc_nvrtc(NULL);
    const unsigned long long before = hash_bytes(error, strlen(error));

    CHECK(set_variable("DYNRTC_PATH", folders[0]));
    CHECK(nvrtcVersion(&major, &minor) == NVRTC_ERROR_INTERNAL_ERROR);
    CHECK(dynrtc_configure(NULL) == DYNRTC_SUCCESS);
    CHECK(nvrtcVersion(&major, &minor) == NVRTC_SUCCESS && major == 12 && minor == 9);
    CHECK(!dynrtc_library_error(NULL, DYNRTC_NVRTC));
    CHECK(dynrtc_configure(NULL) == DYNRTC_ERROR_ALREADY_LOADED);

    /* What was handed out has not changed. */
    CHECK(hash_bytes(error, strlen(error)) == before &&
          absent->nvrtcVersion(&major, &minor) == NVRTC_ERROR_INTERNAL_ERROR);
}

static void handles_and_functions_outlive_a_close(char **folders)
{
    dynrtc_toolkit *toolkit = open_at(folders[0]);
    const dynrtc_nvrtc_table nvrtc = *dynrtc_nvrtc(toolkit);
    nvrtcProgram program = NULL;
    CHECK(nvrtc.nvrtcCreateProgram(&program, "__global__ void k() {}", "k.cu", 0, NULL, NULL) == NVRTC_SUCCESS);
    dynrtc_close(toolkit);
    CHECK(nvrtc.nvrtcCompileProgram(program, 0, NULL) == NVRTC_SUCCESS);
    CHECK(nvrtc.nvrtcDestroyProgram(&program) == NVRTC_SUCCESS);
}

static void error_strings_never_start_a_load(char **folders)
{
    CHECK(set_variable("DYNRTC_PATH", folders[0]));
    CHECK(same(nvrtcGetErrorString(NVRTC_ERROR_BUSY), "NVRTC_ERROR_BUSY"));
    CHECK(same(nvFatbinGetErrorString(NVFATBIN_SUCCESS), "NVFATBIN_SUCCESS"));
    CHECK(same(nvFatbinGetErrorString(NVFATBIN_ERROR_EMPTY_INPUT), "NVFATBIN_ERROR_EMPTY_INPUT"));
    CHECK(same(dynrtc_vendor_status_string(DYNRTC_NVJITLINK, 2), "NVJITLINK_ERROR_MISSING_ARCH"));
    CHECK(same(nvrtcGetErrorString((nvrtcResult)500), "unknown status"));
    CHECK(dynrtc_configure(NULL) == DYNRTC_SUCCESS);

    const char *(*vendor)(nvFatbinResult) =
        (const char *(*)(nvFatbinResult))dynrtc_symbol(NULL, "nvFatbinGetErrorString");
    CHECK(nvFatbinGetErrorString(NVFATBIN_ERROR_EMPTY_INPUT) == vendor(NVFATBIN_ERROR_EMPTY_INPUT));
    CHECK(!nvFatbinGetErrorString(NVFATBIN_SUCCESS));
    for (int status = DYNRTC_ERROR_LIBRARY_NOT_FOUND; status <= DYNRTC_ERROR_FUNCTION_NOT_FOUND; status++) {
        const char *text = dynrtc_status_string((dynrtc_status)status);
        CHECK(strstr(text, "_NOT_FOUND") && !strchr(text, '%'));
        const char *of_nvrtc = nvrtcGetErrorString((nvrtcResult)status);
        const char *of_nvfatbin = nvFatbinGetErrorString((nvFatbinResult)status);
        if (status == DYNRTC_ERROR_LIBRARY_NOT_FOUND)
            CHECK(strstr(of_nvrtc, "No usable NVRTC") && strstr(of_nvfatbin, "No usable nvFatbin") &&
                  strstr(dynrtc_vendor_status_string(DYNRTC_NVJITLINK, status), "No usable nvJitLink"));
        else
            CHECK(same(text, of_nvrtc) && same(text, of_nvfatbin));
        CHECK(same(of_nvrtc, dynrtc_nvrtc(NULL)->nvrtcGetErrorString((nvrtcResult)status)));
        CHECK(same(of_nvfatbin, dynrtc_nvfatbin(NULL)->nvFatbinGetErrorString((nvFatbinResult)status)));
    }
}

static void statuses_and_version_have_names(char **folders)
{
    (void)folders;
#define NAMED(status) CHECK(strncmp(dynrtc_status_string(status), #status, strlen(#status)) == 0)
    NAMED(DYNRTC_SUCCESS), NAMED(DYNRTC_ERROR_LIBRARY_NOT_FOUND), NAMED(DYNRTC_ERROR_FUNCTION_NOT_FOUND);
    NAMED(DYNRTC_ERROR_INVALID_ARGUMENT), NAMED(DYNRTC_ERROR_ALREADY_LOADED), NAMED(DYNRTC_ERROR_OUT_OF_MEMORY);
    NAMED(DYNRTC_ERROR_VENDOR);
    CHECK(same(dynrtc_status_string((dynrtc_status)7), "unknown status"));
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", DYNRTC_VERSION_MAJOR, DYNRTC_VERSION_MINOR, DYNRTC_VERSION_PATCH);
    CHECK(same(dynrtc_version(), version));
}

static void a_lack_of_descriptors_is_not_remembered(char **folders)
{
    dynrtc_toolkit *toolkit = open_at(folders[0]);
#ifndef _WIN32
    struct rlimit usual;
    CHECK(getrlimit(RLIMIT_NOFILE, &usual) == 0 && setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}) == 0);
    CHECK(dynrtc_load(toolkit, DYNRTC_NVRTC) == DYNRTC_ERROR_OUT_OF_MEMORY);
    CHECK(strstr(dynrtc_library_error(toolkit, DYNRTC_NVRTC), "file descriptors"));
    CHECK(setrlimit(RLIMIT_NOFILE, &usual) == 0);
#endif
    CHECK(dynrtc_load(toolkit, DYNRTC_NVRTC) == DYNRTC_SUCCESS);
    dynrtc_close(toolkit);
}

/* Prints what the loaded release says of itself. */
static void describe(char **folders)
{
    (void)folders;
    for (unsigned library = DYNRTC_NVRTC; library <= DYNRTC_NVFATBIN; library *= 2) {
        const char *name = NULL;
        for (size_t i = 0; (name = dynrtc_function_name(library, i)) != NULL; i++)
            printf("%s %s\n", dynrtc_symbol(NULL, name) ? "present" : "absent", name);
        printf("version %d\n", dynrtc_library_version(NULL, library));
    }
    int count = 0, archs[64] = {0};
    nvrtcGetNumSupportedArchs(&count);
    nvrtcGetSupportedArchs(archs);
    for (int i = 0; i < count; i++)
        printf("target %d\n", archs[i]);
    unsigned major = 0, minor = 0;
    if (nvJitLinkVersion(&major, &minor) == NVJITLINK_SUCCESS)
        printf("linker %u.%u\n", major, minor);
    CHECK(nvJitLinkVersion(NULL, NULL) != NVJITLINK_SUCCESS);
}

MAIN(CASE(invalid_options_are_refused), CASE(options_can_shrink_and_grow), CASE(options_are_copied),
     CASE(bad_arguments_are_refused), CASE(configure_forgets_failures_until_a_load_succeeds),
     CASE(handles_and_functions_outlive_a_close), CASE(error_strings_never_start_a_load),
     CASE(statuses_and_version_have_names), CASE(a_lack_of_descriptors_is_not_remembered), CASE(describe))
