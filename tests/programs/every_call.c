/* every_call FOLDER: calls every function of the three libraries as it is meant to be called, and prints each name
 * with its status, and a hash of each output. With -DDIRECT it leaves out the two that CUDA 13 dropped. */
#include "support.h"

#include <nvFatbin.h>
#include <nvJitLink.h>
#include <nvrtc.h>

#define CALL(name, ...) printf("call %s %d\n", #name, (int)name(__VA_ARGS__))
#define FETCH(get_size, get, handle, bytes)                                                                            \
    (CALL(get_size, handle, &(bytes).size), CHECK((bytes).size < sizeof(bytes).data), CALL(get, handle, (bytes).data), \
     printf("output %s %lu %llx\n", #get, (unsigned long)(bytes).size, hash_bytes((bytes).data, (bytes).size)))
#define COMPILE(source, ...) compile(source, (const char *[]){__VA_ARGS__, NULL})

static const char kernel[] = "template <class T> __global__ void k(T *x) { *x += 1; }";
static struct {
    size_t size;
    char data[1 << 18];
} ptx, cubin, lto, tile, other;
static int callbacks;

static int count_callback(void *payload, void *reserved)
{
    (void)reserved;
    ++*(int *)payload;
    return 0;
}

static nvrtcProgram compile(const char *source, const char *const *options)
{
    nvrtcProgram program = NULL;
    int count = 0;
    while (options[count])
        count++;
    CALL(nvrtcCreateProgram, &program, source, "every.cu", 0, NULL, NULL);
    if (strstr(source, "template"))
        CALL(nvrtcAddNameExpression, program, "k<int>");
    CALL(nvrtcSetFlowCallback, program, count_callback, &callbacks);
    CALL(nvrtcCompileProgram, program, count, options);
    return program;
}

static void call_compiler(void)
{
    int numbers[64] = {0};
    CALL(nvrtcVersion, &numbers[0], &numbers[1]);
    CALL(nvrtcGetNumSupportedArchs, &numbers[2]);
    CALL(nvrtcGetSupportedArchs, &numbers[3]);
    printf("numbers %llx\n", hash_bytes(numbers, sizeof numbers));
    printf("call nvrtcGetErrorString 0 %s\n", nvrtcGetErrorString(NVRTC_ERROR_COMPILATION));

    const char *lowered = NULL;
    nvrtcProgram program = COMPILE(kernel, "-arch=sm_90");
    FETCH(nvrtcGetPTXSize, nvrtcGetPTX, program, ptx);
    FETCH(nvrtcGetCUBINSize, nvrtcGetCUBIN, program, cubin);
    FETCH(nvrtcGetProgramLogSize, nvrtcGetProgramLog, program, other);
    CALL(nvrtcGetLoweredName, program, "k<int>", &lowered);
    CHECK(same(lowered, "_Z1kIiEvPT_") && callbacks > 0);
    CALL(nvrtcDestroyProgram, &program);

    program = COMPILE(kernel, "-arch=sm_90", "-dlto", "-rdc=true");
    FETCH(nvrtcGetLTOIRSize, nvrtcGetLTOIR, program, lto);
#ifndef DIRECT
    FETCH(nvrtcGetNVVMSize, nvrtcGetNVVM, program, other);
    CHECK(other.size == lto.size && memcmp(other.data, lto.data, lto.size) == 0);
#endif
    CALL(nvrtcDestroyProgram, &program);

    program = COMPILE(kernel, "-arch=compute_90", "--optix-ir");
    FETCH(nvrtcGetOptiXIRSize, nvrtcGetOptiXIR, program, other);
    CALL(nvrtcDestroyProgram, &program);

    program = COMPILE("__tile_global__ void t(int *x) { *x = 1; }", "-arch=sm_100", "--enable-tile", "-std=c++20");
    FETCH(nvrtcGetTileIRSize, nvrtcGetTileIR, program, tile);
    CHECK(tile.size > 1);
    CALL(nvrtcDestroyProgram, &program);
}

static void call_headers_and_pch(const char *folder)
{
    char headers[4096], include[4200], pch[4200];
    snprintf(headers, sizeof headers, "%s/bundled", folder);
    snprintf(include, sizeof include, "-I%s", headers);
    snprintf(pch, sizeof pch, "--create-pch=%s/every.pch", folder);
    const char *log = NULL;
    nvrtcBundledHeadersInfo info;
    CALL(nvrtcGetBundledHeadersInfo, &info, &log);
    printf("bundled %d %d.%d %u\n", info.available, info.cudaVersionMajor, info.cudaVersionMinor, info.numFiles);
    CALL(nvrtcInstallBundledHeaders, headers, NVRTC_INSTALL_HEADERS_FORCE_OVERWRITE, &log);

    size_t size = 0;
    CALL(nvrtcSetPCHHeapSize, (size_t)128 << 20);
    CALL(nvrtcGetPCHHeapSize, &size);
    CHECK(size == (size_t)128 << 20);
    nvrtcProgram program = COMPILE("#include <cuda_fp16.h>\n__global__ void h(__half *) {}", include, pch);
    CALL(nvrtcGetPCHCreateStatus, program);
    CALL(nvrtcGetPCHHeapSizeRequired, program, &size);
    CHECK(size > 0);
    CALL(nvrtcDestroyProgram, &program);
    CALL(nvrtcRemoveBundledHeaders, headers, &log);
}

static void call_linker(const char *folder)
{
    unsigned major = 0, minor = 0;
    CALL(nvJitLinkVersion, &major, &minor);
    printf("numbers %u.%u\n", major, minor);

    char path[4096];
    snprintf(path, sizeof path, "%s/every.ltoir", folder);
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(lto.data, 1, lto.size, file) == lto.size && fclose(file) == 0);

    const char *options[] = {"-arch=sm_90", "-lto", "-ptx"};
    nvJitLinkHandle linker = NULL;
    CALL(nvJitLinkCreate, &linker, 2, options);
    CALL(nvJitLinkAddData, linker, NVJITLINK_INPUT_LTOIR, lto.data, lto.size, "data");
    CALL(nvJitLinkComplete, linker);
    FETCH(nvJitLinkGetLinkedCubinSize, nvJitLinkGetLinkedCubin, linker, other);
    FETCH(nvJitLinkGetLinkedLTOIRSize, nvJitLinkGetLinkedLTOIR, linker, other);
    FETCH(nvJitLinkGetErrorLogSize, nvJitLinkGetErrorLog, linker, other);
    FETCH(nvJitLinkGetInfoLogSize, nvJitLinkGetInfoLog, linker, other);
    CALL(nvJitLinkDestroy, &linker);

    CALL(nvJitLinkCreate, &linker, 3, options);
    CALL(nvJitLinkAddFile, linker, NVJITLINK_INPUT_LTOIR, path);
    CALL(nvJitLinkComplete, linker);
    FETCH(nvJitLinkGetLinkedPtxSize, nvJitLinkGetLinkedPtx, linker, other);
    CALL(nvJitLinkDestroy, &linker);
}

static void call_packer(void)
{
    unsigned major = 0, minor = 0;
    CALL(nvFatbinVersion, &major, &minor);
    printf("numbers %u.%u\n", major, minor);
    printf("call nvFatbinGetErrorString 0 %s\n", nvFatbinGetErrorString(NVFATBIN_ERROR_EMPTY_INPUT));

    nvFatbinHandle packer = NULL;
    CALL(nvFatbinCreate, &packer, NULL, 0);
    CALL(nvFatbinAddPTX, packer, ptx.data, ptx.size, "90", "ptx", "");
    CALL(nvFatbinAddCubin, packer, cubin.data, cubin.size, "90", "cubin");
    CALL(nvFatbinAddLTOIR, packer, lto.data, lto.size, "90", "lto", "");
    CALL(nvFatbinAddTileIR, packer, tile.data, tile.size, "tile", "");
    FETCH(nvFatbinSize, nvFatbinGet, packer, other);
    /* nvFatbin.h says that there is no way to create an index, so this call can only be refused. */
    CALL(nvFatbinAddIndex, packer, cubin.data, cubin.size, "index");
    /* Only nvcc makes a host object with relocatable PTX. A cubin serves as an ELF object that has none. */
    CALL(nvFatbinAddReloc, packer, cubin.data, cubin.size);
    CALL(nvFatbinDestroy, &packer);
}

int main(int count, char **arguments)
{
    CHECK(count == 2);
    call_compiler();
    call_headers_and_pch(arguments[1]);
    call_linker(arguments[1]);
    call_packer();
    return 0;
}
