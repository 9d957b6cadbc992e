/* What only a real GPU can show. gpu.sh builds it directly and through dynrtc, in both stream modes. */
#include "../tests/programs/support.h"

#include <cuda.h>
#include <nvrtc.h>

#define COUNT 256
#define OK(call) CHECK((int)(call) == 0)

int cudaMalloc(void **memory, size_t size); /* libcudart's */

static CUfunction kernel;
static CUdeviceptr memory;

static void launch(CUstream stream)
{
    void *arguments[] = {&memory};
    OK(cuLaunchKernel(kernel, 1, 1, 1, COUNT, 1, 1, 0, stream, arguments, NULL));
}

/* Each launch adds its index to each number. */
static void check_launches(int launches)
{
    int numbers[COUNT];
    OK(cuMemcpyDtoH(numbers, memory, sizeof numbers));
    for (int i = 0; i < COUNT; i++)
        CHECK(numbers[i] == launches * i);
}

/* The context is libcudart's, and so is the memory. */
static void prepare(void)
{
    static char cubin[1 << 16];
    void *allocated = NULL;
    CUcontext current = NULL, primary = NULL;
    OK(cudaMalloc(&allocated, COUNT * sizeof(int)));
    OK(cuCtxGetCurrent(&current) || cuDevicePrimaryCtxRetain(&primary, 0));
    CHECK(current && current == primary);
    memory = (CUdeviceptr)(uintptr_t)allocated;
    OK(cuMemsetD32(memory, 0, COUNT));

    int major = 0, minor = 0;
    char arch[32];
    OK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
    OK(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
    snprintf(arch, sizeof arch, "-arch=sm_%d%d", major, minor);
    nvrtcProgram program = NULL;
    CUmodule module = NULL;
    OK(nvrtcCreateProgram(&program, "extern \"C\" __global__ void k(int *x) { x[threadIdx.x] += threadIdx.x; }", "k.cu",
                          0, NULL, NULL));
    OK(nvrtcCompileProgram(program, 1, (const char *[]){arch}) || nvrtcGetCUBIN(program, cubin));
    OK(cuModuleLoadData(&module, cubin) || cuModuleGetFunction(&kernel, module, "k"));
}

static void note_call(void *called)
{
    *(bool *)called = true;
}

static void results(char **arguments)
{
    (void)arguments;
    prepare();
    launch(NULL);
    check_launches(1);

    CUstream stream = NULL;
    CUgraph graph = NULL;
    CUgraphExec executable = NULL;
    bool called = false;
    OK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING) || cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    launch(stream);
    launch(stream);
    OK(cuStreamEndCapture(stream, &graph) || cuGraphInstantiateWithFlags(&executable, graph, 0));
    OK(cuGraphLaunch(executable, stream) || cuLaunchHostFunc(stream, note_call, &called) ||
       cuStreamSynchronize(stream));
    check_launches(3);
    CHECK(called);

    /* A CUmemLocation goes by value. */
    CUdeviceptr managed = 0;
    int where = 0;
    OK(cuMemAllocManaged(&managed, 4096, CU_MEM_ATTACH_GLOBAL));
    OK(cuMemAdvise(managed, 4096, CU_MEM_ADVISE_SET_PREFERRED_LOCATION,
                   (CUmemLocation){.type = CU_MEM_LOCATION_TYPE_HOST}));
    OK(cuMemRangeGetAttribute(&where, sizeof where, CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, managed, 4096));
    CHECK(where == CU_DEVICE_CPU);
    puts("a launch, a graph, a callback, a struct by value and libcudart's context: all right");
}

/* Prints the microseconds of a launch, in the fastest of many batches. */
static void launches(char **arguments)
{
    double best = 1e9;
    (void)arguments;
    prepare();
    for (int batch = 0; batch < 200; batch++) {
        const double start = now_ms();
        for (int i = 0; i < 500; i++)
            launch(NULL);
        const double took = now_ms() - start;
        best = took < best ? took : best;
        OK(cuCtxSynchronize());
    }
    printf("%.3f\n", best * 1e3 / 500);
}

MAIN(CASE(results), CASE(launches))
