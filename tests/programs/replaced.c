/* replaced FOLDER used|idle [FROM TO]...: a host that loads NVRTC and nvJitLink from the folder by itself, and perhaps
 * compiles. Each FROM is then renamed, or removed if TO is "-". It prints how the host's own compile, and dynrtc's
 * compile and link, fare afterwards. */
#include "children.h"

#include <dynrtc/compile.h>
#include <nvrtc.h>

#include <link.h>

#define HOSTS(name) ((__typeof__(&name))plugin_function(nvrtc, #name))

static const char kernel[] = "__global__ void k(float *x) { *x *= 2; }";
static void *nvrtc;

static void *load_from(const char *folder, const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    void *library = open_plugin(path);
    CHECK(library);
    return library;
}

static int compile_directly(long unused)
{
    nvrtcProgram program = NULL;
    (void)unused;
    CHECK(HOSTS(nvrtcCreateProgram)(&program, kernel, "k.cu", 0, NULL, NULL) == NVRTC_SUCCESS);
    const nvrtcResult status = HOSTS(nvrtcCompileProgram)(program, 0, NULL);
    CHECK(HOSTS(nvrtcDestroyProgram)(&program) == NVRTC_SUCCESS);
    return (int)status;
}

static int print_module(struct dl_phdr_info *info, size_t size, void *key)
{
    (void)size;
    if (strstr(info->dlpi_name, "/libnv"))
        printf("%s %s\n", (const char *)key, info->dlpi_name);
    return 0;
}

static void work_through_dynrtc(void)
{
    const char *const options[] = {"-arch=sm_80", NULL};
    const dynrtc_result *compiled = dynrtc_compile(NULL, &(dynrtc_source){.text = kernel}, options, DYNRTC_PTX);
    const dynrtc_result *linked = dynrtc_link(NULL, &compiled->code, 1, options, DYNRTC_CUBIN);
    printf("compile %d\nlink %d\n", compiled->status, linked->status);
    fprintf(stderr, "%s%s", compiled->log, linked->log);
    dynrtc_result_free(linked);
    dynrtc_result_free(compiled);
    printf("nvrtc %d\n", dynrtc_library_version(NULL, DYNRTC_NVRTC));
    printf("nvjitlink %d\n", dynrtc_library_version(NULL, DYNRTC_NVJITLINK));
}

int main(int count, char **arguments)
{
    CHECK(count > 2 && count % 2 == 1);
    nvrtc = load_from(arguments[1], "libnvrtc.so.12");
    load_from(arguments[1], "libnvJitLink.so.12");
    CHECK(same(arguments[2], "idle") || compile_directly(0) == NVRTC_SUCCESS);
    dl_iterate_phdr(print_module, "before");
    for (char **pair = arguments + 3; *pair; pair += 2)
        CHECK((same(pair[1], "-") ? remove(pair[0]) : rename(pair[0], pair[1])) == 0);
    printf("direct %d\n", in_a_child(compile_directly, 0));
    work_through_dynrtc();
    dl_iterate_phdr(print_module, "after");
    return 0;
}
