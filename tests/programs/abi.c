/* Prints the sizes, offsets and constants that compiled programs depend on. test_abi.py compares them with abi.txt. */
#include <dynrtc/compile.h>

#include <stdio.h>

#define VALUE(name) printf("constant %s %d\n", #name, (int)(name))
#define SIZE(type) printf("size %s %d\n", #type, (int)sizeof(type))
#define MEMBER(type, name) \
    printf("member %s.%s %d %d\n", #type, #name, (int)offsetof(type, name), (int)sizeof(((type *)NULL)->name))

int main(void)
{
    VALUE(DYNRTC_CUDA(12, 4)), VALUE(DYNRTC_NVRTC), VALUE(DYNRTC_NVJITLINK), VALUE(DYNRTC_NVFATBIN);
    VALUE(DYNRTC_SUCCESS), VALUE(DYNRTC_ERROR_LIBRARY_NOT_FOUND), VALUE(DYNRTC_ERROR_FUNCTION_NOT_FOUND);
    VALUE(DYNRTC_ERROR_INVALID_ARGUMENT), VALUE(DYNRTC_ERROR_ALREADY_LOADED), VALUE(DYNRTC_ERROR_OUT_OF_MEMORY);
    VALUE(DYNRTC_ERROR_VENDOR), VALUE(DYNRTC_PTX), VALUE(DYNRTC_CUBIN), VALUE(DYNRTC_LTOIR), VALUE(DYNRTC_OPTIXIR);
    VALUE(DYNRTC_TILEIR), VALUE(DYNRTC_FATBIN), VALUE(DYNRTC_DRIVER), VALUE(DYNRTC_REQUIRE_HEADERS);
    VALUE(DYNRTC_REQUIRE_COMPATIBLE), VALUE(DYNRTC_ARCHIVE), VALUE(DYNRTC_GPU_SPECIFIC);

    /* Callers allocate these two, and they cannot grow. */
    SIZE(dynrtc_source), SIZE(dynrtc_code);
    MEMBER(dynrtc_source, text), MEMBER(dynrtc_source, name), MEMBER(dynrtc_source, headers);
    MEMBER(dynrtc_source, include_names), MEMBER(dynrtc_source, name_expressions);
    MEMBER(dynrtc_code, format), MEMBER(dynrtc_code, data), MEMBER(dynrtc_code, size), MEMBER(dynrtc_code, name);
    MEMBER(dynrtc_code, arch);
    MEMBER(dynrtc_options, size), MEMBER(dynrtc_options, path), MEMBER(dynrtc_options, min_version);
    MEMBER(dynrtc_options, max_version), MEMBER(dynrtc_options, arch), MEMBER(dynrtc_options, require);
    MEMBER(dynrtc_options, preferred_version), MEMBER(dynrtc_options, reserved), MEMBER(dynrtc_options, header_cache);
    MEMBER(dynrtc_candidate, library), MEMBER(dynrtc_candidate, version), MEMBER(dynrtc_candidate, chosen);
    MEMBER(dynrtc_candidate, path), MEMBER(dynrtc_candidate, place), MEMBER(dynrtc_candidate, rejected);
    MEMBER(dynrtc_result, status), MEMBER(dynrtc_result, vendor_status), MEMBER(dynrtc_result, code);
    MEMBER(dynrtc_result, log), MEMBER(dynrtc_result, lowered_names), MEMBER(dynrtc_result, is_cached);
    MEMBER(dynrtc_options, cache);
    return 0;
}
