/* dynrtc 0.5.0, the functions of the CUDA driver.
 *
 * Compile this file in place of -lcuda, together with dynrtc_thin.c or dynrtc.c of the same release. It takes no macro;
 * those of the other file apply. Without a driver, each function returns CUDA_ERROR_NO_DEVICE.
 *
 *     cc app.c dynrtc_thin.c dynrtc_cuda.c
 *
 * With -ffunction-sections -fdata-sections -Wl,--gc-sections, the linker drops the functions that are not called. Do
 * not compile it with -flto.
 *
 * Each part uses only those above it. A script fills the regions that are marked GENERATED.
 * SPDX-License-Identifier: MIT
 */
#include <stddef.h>

/* ======== The parts of dynrtc_thin.c that this file needs too ======== */
/* BEGIN GENERATED shared */
#ifdef __cplusplus
#error "dynrtc's sources are C. Compile them with a C compiler; its headers serve C++ too."
#elif defined(_ISO_VOLATILE) && !defined(__clang__)
#error "dynrtc's sources need volatile to order memory. Compile them with /volatile:ms."
#endif

/* Exported, a wrapper would capture the calls of other code that links NVIDIA's library. It is also weak, so that a
 * program can define one of NVIDIA's functions itself, as it can beside a shared library. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define DRTC_HIDDEN __attribute__((visibility("hidden")))
#define DRTC_PRIVATE(name) DRTC_HIDDEN __attribute__((weak))
#elif defined(__GNUC__) /* MinGW has neither, and exports everything from a DLL that names no exports */
#define DRTC_HIDDEN
#define DRTC_PRIVATE(name) __asm__(".section .drectve\n.ascii \" -exclude-symbols:" #name "\"\n.text");
#else
#define DRTC_HIDDEN
#define DRTC_PRIVATE(name)
#endif

/* The atomics take a volatile variable, which to MSVC is enough. Cold code is optimised for size. */
#if defined(__GNUC__) || defined(__clang__)
#define DRTC_ATOMIC_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define DRTC_ATOMIC_STORE(variable, value) __atomic_store_n(&(variable), (value), __ATOMIC_RELEASE)
#define DRTC_COLD __attribute__((cold))
#else
#define DRTC_ATOMIC_LOAD(variable) (variable)
#define DRTC_ATOMIC_STORE(variable, value) ((variable) = (value))
#define DRTC_COLD
#endif

/* For a function that calls NVIDIA's through a pointer, which Clang's sanitizers cannot check. */
#ifdef __clang__
#define DRTC_CALLS_VENDOR __attribute__((no_sanitize("cfi-icall", "function")))
#else
#define DRTC_CALLS_VENDOR
#endif

#define DRTC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DRTC_APPLY(macro, arguments) macro arguments /* after the macros in `arguments` are expanded */
/* dynrtc-doctor finds this in a program's data. A dynrtc_library follows it; or an edition, its majors and a 0. */
#define DRTC_STAMP 0x6e79647f, 0x01637472 /* "\177dynrtc\1" */

#ifndef DRTC_WRAPPER /* a unity build with dynrtc_cuda.c has this part twice */
typedef void (*drtc_function)(void);

/* The functions of one library. */
struct drtc_binding {
    int stamp[2], library;
    volatile int is_resolved;
    const char *names; /* one after the other; an empty name ends them */
    volatile drtc_function *functions;
};

/* Loads the library. Returns 0 and the function of that index, or else the status that the wrapper must return. */
DRTC_HIDDEN DRTC_COLD int drtc_bind(struct drtc_binding *binding, int index, drtc_function *function);

#define DRTC_DEFINE(result, name, parameters)  \
    DRTC_PRIVATE(name) result name parameters; \
    DRTC_CALLS_VENDOR result name parameters

/* A wrapper is one jump through its slot. The slot starts at a function that binds the library, and then points the
 * slot at NVIDIA's function. No table refers to a slot, so the linker can drop the wrappers that are never called. */
#define DRTC_WRAPPER(result, name, parameters, arguments, set_outputs)                      \
    static result first_##name parameters;                                                  \
    static result(*volatile slot_##name) parameters = first_##name;                         \
    static DRTC_COLD DRTC_CALLS_VENDOR result first_##name parameters {                     \
        drtc_function drtc_bound;                                                           \
        const int drtc_status = drtc_bind(&binding_of_##result, index_##name, &drtc_bound); \
        if (!drtc_bound) {                                                                  \
            set_outputs return (result)drtc_status;                                         \
        }                                                                                   \
        DRTC_ATOMIC_STORE(slot_##name, (result(*) parameters)drtc_bound);                   \
        return ((result(*) parameters)drtc_bound)arguments;                                 \
    }                                                                                       \
    DRTC_DEFINE(result, name, parameters) {                                                 \
        return DRTC_ATOMIC_LOAD(slot_##name) arguments;                                     \
    }

/* The binding of one list. The names are a struct of arrays, since C does not promise a string of that length. */
#define DRTC_INDEX(result, name, ...) index_##name,
#define DRTC_NAME_MEMBER(result, name, ...) char name[sizeof #name];
#define DRTC_NAME(result, name, ...) #name,
#define DRTC_BINDING(id, result, FUNCTIONS)                                 \
    enum { FUNCTIONS(DRTC_INDEX, DRTC_INDEX) count_of_##result };           \
    static const struct {                                                   \
        FUNCTIONS(DRTC_NAME_MEMBER, DRTC_NAME_MEMBER) char end;             \
    } names_of_##result = {FUNCTIONS(DRTC_NAME, DRTC_NAME) 0};              \
    static volatile drtc_function functions_of_##result[count_of_##result]; \
    static struct drtc_binding binding_of_##result = {                      \
        {DRTC_STAMP}, id, 0, (const char *)&names_of_##result, functions_of_##result};
#endif
/* END GENERATED */

/* ======== NVIDIA's names ======== */
/* BEGIN GENERATED lists */
/* CUresult. The other types are reduced to plain C of the same ABI too. */
typedef unsigned int cuda_result;

/* The structs that are passed by value. */
struct drtc_cu_eglFrame {
    union { void *pArray[3]; void *pPitch[3]; } frame;
    unsigned int width;
    unsigned int height;
    unsigned int depth;
    unsigned int pitch;
    unsigned int planeCount;
    unsigned int numChannels;
    unsigned int frameType;
    unsigned int eglColorFormat;
    unsigned int cuFormat;
};

struct drtc_cu_ipcEventHandle {
    char reserved[64];
};

struct drtc_cu_ipcMemHandle {
    char reserved[64];
};

struct drtc_cu_memLocation {
    unsigned int type;
    union { int id; struct { unsigned char deviceId; unsigned char localityDomainId; } localized; } unnamed;
};

/* A row is X(result, name, parameters, arguments, set_outputs), or TEXT with the same for a status's string. A
 * missing function still sets its outputs, since programs read them without a look at the status. */
#define DRTC_SET(output, value) if (output) { *(output) = value; }
#define DRTC_CUDA_FUNCTIONS(X, TEXT) \
    X(cuda_result, cuArray3DCreate, (void *pHandle, void *pAllocateArray), (pHandle, pAllocateArray), ) \
    X(cuda_result, cuArray3DCreate_v2, (void *pHandle, void *pAllocateArray), (pHandle, pAllocateArray), ) \
    X(cuda_result, cuArray3DGetDescriptor, (void *pArrayDescriptor, void *hArray), (pArrayDescriptor, hArray), ) \
    X(cuda_result, cuArray3DGetDescriptor_v2, (void *pArrayDescriptor, void *hArray), (pArrayDescriptor, hArray), ) \
    X(cuda_result, cuArrayCreate, (void *pHandle, void *pAllocateArray), (pHandle, pAllocateArray), ) \
    X(cuda_result, cuArrayCreate_v2, (void *pHandle, void *pAllocateArray), (pHandle, pAllocateArray), ) \
    X(cuda_result, cuArrayDestroy, (void *hArray), (hArray), ) \
    X(cuda_result, cuArrayGetDescriptor, (void *pArrayDescriptor, void *hArray), (pArrayDescriptor, hArray), ) \
    X(cuda_result, cuArrayGetDescriptor_v2, (void *pArrayDescriptor, void *hArray), (pArrayDescriptor, hArray), ) \
    X(cuda_result, cuArrayGetMemoryRequirements, (void *memoryRequirements, void *array, int device), (memoryRequirements, array, device), ) \
    X(cuda_result, cuArrayGetPlane, (void *pPlaneArray, void *hArray, unsigned int planeIdx), (pPlaneArray, hArray, planeIdx), ) \
    X(cuda_result, cuArrayGetSparseProperties, (void *sparseProperties, void *array), (sparseProperties, array), ) \
    X(cuda_result, cuCheckpointOperationComplete, (void *handle), (handle), ) \
    X(cuda_result, cuCheckpointProcessCheckpoint, (int pid, void *args), (pid, args), ) \
    X(cuda_result, cuCheckpointProcessGetRestoreThreadId, (int pid, void *tid), (pid, tid), ) \
    X(cuda_result, cuCheckpointProcessGetState, (int pid, void *state), (pid, state), ) \
    X(cuda_result, cuCheckpointProcessLock, (int pid, void *args), (pid, args), ) \
    X(cuda_result, cuCheckpointProcessRestore, (int pid, void *args), (pid, args), ) \
    X(cuda_result, cuCheckpointProcessUnlock, (int pid, void *args), (pid, args), ) \
    X(cuda_result, cuCoredumpDeregisterCompleteCallback, (void *callback), (callback), ) \
    X(cuda_result, cuCoredumpDeregisterStartCallback, (void *callback), (callback), ) \
    X(cuda_result, cuCoredumpGetAttribute, (unsigned int attrib, void *value, void *size), (attrib, value, size), ) \
    X(cuda_result, cuCoredumpGetAttributeGlobal, (unsigned int attrib, void *value, void *size), (attrib, value, size), ) \
    X(cuda_result, cuCoredumpRegisterCompleteCallback, (void (*callback)(void), void *userData, void *callbackOut), (callback, userData, callbackOut), ) \
    X(cuda_result, cuCoredumpRegisterStartCallback, (void (*callback)(void), void *userData, void *callbackOut), (callback, userData, callbackOut), ) \
    X(cuda_result, cuCoredumpSetAttribute, (unsigned int attrib, void *value, void *size), (attrib, value, size), ) \
    X(cuda_result, cuCoredumpSetAttributeGlobal, (unsigned int attrib, void *value, void *size), (attrib, value, size), ) \
    X(cuda_result, cuCtxAttach, (void *pctx, unsigned int flags), (pctx, flags), ) \
    X(cuda_result, cuCtxCreate, (void *pctx, unsigned int flags, int dev), (pctx, flags, dev), ) \
    X(cuda_result, cuCtxCreate_v2, (void *pctx, unsigned int flags, int dev), (pctx, flags, dev), ) \
    X(cuda_result, cuCtxCreate_v3, (void *pctx, void *paramsArray, int numParams, unsigned int flags, int dev), (pctx, paramsArray, numParams, flags, dev), ) \
    X(cuda_result, cuCtxCreate_v4, (void *pctx, void *ctxCreateParams, unsigned int flags, int dev), (pctx, ctxCreateParams, flags, dev), ) \
    X(cuda_result, cuCtxDestroy, (void *ctx), (ctx), ) \
    X(cuda_result, cuCtxDestroy_v2, (void *ctx), (ctx), ) \
    X(cuda_result, cuCtxDetach, (void *ctx), (ctx), ) \
    X(cuda_result, cuCtxDisablePeerAccess, (void *peerContext), (peerContext), ) \
    X(cuda_result, cuCtxEnablePeerAccess, (void *peerContext, unsigned int Flags), (peerContext, Flags), ) \
    X(cuda_result, cuCtxFromGreenCtx, (void *pContext, void *hCtx), (pContext, hCtx), ) \
    X(cuda_result, cuCtxGetApiVersion, (void *ctx, void *version), (ctx, version), ) \
    X(cuda_result, cuCtxGetCacheConfig, (void *pconfig), (pconfig), ) \
    X(cuda_result, cuCtxGetCurrent, (void *pctx), (pctx), ) \
    X(cuda_result, cuCtxGetDevResource, (void *hCtx, void *resource, unsigned int type), (hCtx, resource, type), ) \
    X(cuda_result, cuCtxGetDevice, (void *device), (device), ) \
    X(cuda_result, cuCtxGetDevice_v2, (void *device, void *ctx), (device, ctx), ) \
    X(cuda_result, cuCtxGetExecAffinity, (void *pExecAffinity, unsigned int type), (pExecAffinity, type), ) \
    X(cuda_result, cuCtxGetFlags, (void *flags), (flags), ) \
    X(cuda_result, cuCtxGetId, (void *ctx, void *ctxId), (ctx, ctxId), ) \
    X(cuda_result, cuCtxGetLimit, (void *pvalue, unsigned int limit), (pvalue, limit), ) \
    X(cuda_result, cuCtxGetSharedMemConfig, (void *pConfig), (pConfig), ) \
    X(cuda_result, cuCtxGetStreamPriorityRange, (void *leastPriority, void *greatestPriority), (leastPriority, greatestPriority), ) \
    X(cuda_result, cuCtxPopCurrent, (void *pctx), (pctx), ) \
    X(cuda_result, cuCtxPopCurrent_v2, (void *pctx), (pctx), ) \
    X(cuda_result, cuCtxPushCurrent, (void *ctx), (ctx), ) \
    X(cuda_result, cuCtxPushCurrent_v2, (void *ctx), (ctx), ) \
    X(cuda_result, cuCtxRecordEvent, (void *hCtx, void *hEvent), (hCtx, hEvent), ) \
    X(cuda_result, cuCtxResetPersistingL2Cache, (void), (), ) \
    X(cuda_result, cuCtxSetCacheConfig, (unsigned int config), (config), ) \
    X(cuda_result, cuCtxSetCurrent, (void *ctx), (ctx), ) \
    X(cuda_result, cuCtxSetFlags, (unsigned int flags), (flags), ) \
    X(cuda_result, cuCtxSetLimit, (unsigned int limit, size_t value), (limit, value), ) \
    X(cuda_result, cuCtxSetSharedMemConfig, (unsigned int config), (config), ) \
    X(cuda_result, cuCtxSynchronize, (void), (), ) \
    X(cuda_result, cuCtxSynchronize_v2, (void *ctx), (ctx), ) \
    X(cuda_result, cuCtxWaitEvent, (void *hCtx, void *hEvent), (hCtx, hEvent), ) \
    X(cuda_result, cuD3D10CtxCreate, (void *pCtx, void *pCudaDevice, unsigned int Flags, void *pD3DDevice), (pCtx, pCudaDevice, Flags, pD3DDevice), ) \
    X(cuda_result, cuD3D10CtxCreateOnDevice, (void *pCtx, unsigned int flags, void *pD3DDevice, int cudaDevice), (pCtx, flags, pD3DDevice, cudaDevice), ) \
    X(cuda_result, cuD3D10CtxCreate_v2, (void *pCtx, void *pCudaDevice, unsigned int Flags, void *pD3DDevice), (pCtx, pCudaDevice, Flags, pD3DDevice), ) \
    X(cuda_result, cuD3D10GetDevice, (void *pCudaDevice, void *pAdapter), (pCudaDevice, pAdapter), ) \
    X(cuda_result, cuD3D10GetDevices, (void *pCudaDeviceCount, void *pCudaDevices, unsigned int cudaDeviceCount, void *pD3D10Device, unsigned int deviceList), (pCudaDeviceCount, pCudaDevices, cudaDeviceCount, pD3D10Device, deviceList), ) \
    X(cuda_result, cuD3D10GetDirect3DDevice, (void *ppD3DDevice), (ppD3DDevice), ) \
    X(cuda_result, cuD3D10MapResources, (unsigned int count, void *ppResources), (count, ppResources), ) \
    X(cuda_result, cuD3D10RegisterResource, (void *pResource, unsigned int Flags), (pResource, Flags), ) \
    X(cuda_result, cuD3D10ResourceGetMappedArray, (void *pArray, void *pResource, unsigned int SubResource), (pArray, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceGetMappedPitch, (void *pPitch, void *pPitchSlice, void *pResource, unsigned int SubResource), (pPitch, pPitchSlice, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceGetMappedPitch_v2, (void *pPitch, void *pPitchSlice, void *pResource, unsigned int SubResource), (pPitch, pPitchSlice, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceGetMappedPointer, (void *pDevPtr, void *pResource, unsigned int SubResource), (pDevPtr, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceGetMappedPointer_v2, (void *pDevPtr, void *pResource, unsigned int SubResource), (pDevPtr, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceGetMappedSize, (void *pSize, void *pResource, unsigned int SubResource), (pSize, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceGetMappedSize_v2, (void *pSize, void *pResource, unsigned int SubResource), (pSize, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceGetSurfaceDimensions, (void *pWidth, void *pHeight, void *pDepth, void *pResource, unsigned int SubResource), (pWidth, pHeight, pDepth, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceGetSurfaceDimensions_v2, (void *pWidth, void *pHeight, void *pDepth, void *pResource, unsigned int SubResource), (pWidth, pHeight, pDepth, pResource, SubResource), ) \
    X(cuda_result, cuD3D10ResourceSetMapFlags, (void *pResource, unsigned int Flags), (pResource, Flags), ) \
    X(cuda_result, cuD3D10UnmapResources, (unsigned int count, void *ppResources), (count, ppResources), ) \
    X(cuda_result, cuD3D10UnregisterResource, (void *pResource), (pResource), ) \
    X(cuda_result, cuD3D11CtxCreate, (void *pCtx, void *pCudaDevice, unsigned int Flags, void *pD3DDevice), (pCtx, pCudaDevice, Flags, pD3DDevice), ) \
    X(cuda_result, cuD3D11CtxCreateOnDevice, (void *pCtx, unsigned int flags, void *pD3DDevice, int cudaDevice), (pCtx, flags, pD3DDevice, cudaDevice), ) \
    X(cuda_result, cuD3D11CtxCreate_v2, (void *pCtx, void *pCudaDevice, unsigned int Flags, void *pD3DDevice), (pCtx, pCudaDevice, Flags, pD3DDevice), ) \
    X(cuda_result, cuD3D11GetDevice, (void *pCudaDevice, void *pAdapter), (pCudaDevice, pAdapter), ) \
    X(cuda_result, cuD3D11GetDevices, (void *pCudaDeviceCount, void *pCudaDevices, unsigned int cudaDeviceCount, void *pD3D11Device, unsigned int deviceList), (pCudaDeviceCount, pCudaDevices, cudaDeviceCount, pD3D11Device, deviceList), ) \
    X(cuda_result, cuD3D11GetDirect3DDevice, (void *ppD3DDevice), (ppD3DDevice), ) \
    X(cuda_result, cuD3D9Begin, (void *pDevice), (pDevice), ) \
    X(cuda_result, cuD3D9CtxCreate, (void *pCtx, void *pCudaDevice, unsigned int Flags, void *pD3DDevice), (pCtx, pCudaDevice, Flags, pD3DDevice), ) \
    X(cuda_result, cuD3D9CtxCreateOnDevice, (void *pCtx, unsigned int flags, void *pD3DDevice, int cudaDevice), (pCtx, flags, pD3DDevice, cudaDevice), ) \
    X(cuda_result, cuD3D9CtxCreate_v2, (void *pCtx, void *pCudaDevice, unsigned int Flags, void *pD3DDevice), (pCtx, pCudaDevice, Flags, pD3DDevice), ) \
    X(cuda_result, cuD3D9End, (void), (), ) \
    X(cuda_result, cuD3D9GetDevice, (void *pCudaDevice, void *pszAdapterName), (pCudaDevice, pszAdapterName), ) \
    X(cuda_result, cuD3D9GetDevices, (void *pCudaDeviceCount, void *pCudaDevices, unsigned int cudaDeviceCount, void *pD3D9Device, unsigned int deviceList), (pCudaDeviceCount, pCudaDevices, cudaDeviceCount, pD3D9Device, deviceList), ) \
    X(cuda_result, cuD3D9GetDirect3DDevice, (void *ppD3DDevice), (ppD3DDevice), ) \
    X(cuda_result, cuD3D9MapResources, (unsigned int count, void *ppResource), (count, ppResource), ) \
    X(cuda_result, cuD3D9MapVertexBuffer, (void *pDevPtr, void *pSize, void *pVB), (pDevPtr, pSize, pVB), ) \
    X(cuda_result, cuD3D9MapVertexBuffer_v2, (void *pDevPtr, void *pSize, void *pVB), (pDevPtr, pSize, pVB), ) \
    X(cuda_result, cuD3D9RegisterResource, (void *pResource, unsigned int Flags), (pResource, Flags), ) \
    X(cuda_result, cuD3D9RegisterVertexBuffer, (void *pVB), (pVB), ) \
    X(cuda_result, cuD3D9ResourceGetMappedArray, (void *pArray, void *pResource, unsigned int Face, unsigned int Level), (pArray, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceGetMappedPitch, (void *pPitch, void *pPitchSlice, void *pResource, unsigned int Face, unsigned int Level), (pPitch, pPitchSlice, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceGetMappedPitch_v2, (void *pPitch, void *pPitchSlice, void *pResource, unsigned int Face, unsigned int Level), (pPitch, pPitchSlice, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceGetMappedPointer, (void *pDevPtr, void *pResource, unsigned int Face, unsigned int Level), (pDevPtr, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceGetMappedPointer_v2, (void *pDevPtr, void *pResource, unsigned int Face, unsigned int Level), (pDevPtr, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceGetMappedSize, (void *pSize, void *pResource, unsigned int Face, unsigned int Level), (pSize, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceGetMappedSize_v2, (void *pSize, void *pResource, unsigned int Face, unsigned int Level), (pSize, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceGetSurfaceDimensions, (void *pWidth, void *pHeight, void *pDepth, void *pResource, unsigned int Face, unsigned int Level), (pWidth, pHeight, pDepth, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceGetSurfaceDimensions_v2, (void *pWidth, void *pHeight, void *pDepth, void *pResource, unsigned int Face, unsigned int Level), (pWidth, pHeight, pDepth, pResource, Face, Level), ) \
    X(cuda_result, cuD3D9ResourceSetMapFlags, (void *pResource, unsigned int Flags), (pResource, Flags), ) \
    X(cuda_result, cuD3D9UnmapResources, (unsigned int count, void *ppResource), (count, ppResource), ) \
    X(cuda_result, cuD3D9UnmapVertexBuffer, (void *pVB), (pVB), ) \
    X(cuda_result, cuD3D9UnregisterResource, (void *pResource), (pResource), ) \
    X(cuda_result, cuD3D9UnregisterVertexBuffer, (void *pVB), (pVB), ) \
    X(cuda_result, cuDestroyExternalMemory, (void *extMem), (extMem), ) \
    X(cuda_result, cuDestroyExternalSemaphore, (void *extSem), (extSem), ) \
    X(cuda_result, cuDevResourceGenerateDesc, (void *phDesc, void *resources, unsigned int nbResources), (phDesc, resources, nbResources), ) \
    X(cuda_result, cuDevSmResourceSplit, (void *result, unsigned int nbGroups, void *input, void *remainder, unsigned int flags, void *groupParams), (result, nbGroups, input, remainder, flags, groupParams), ) \
    X(cuda_result, cuDevSmResourceSplitByCount, (void *result, void *nbGroups, void *input, void *remainder, unsigned int flags, unsigned int minCount), (result, nbGroups, input, remainder, flags, minCount), ) \
    X(cuda_result, cuDeviceCanAccessPeer, (void *canAccessPeer, int dev, int peerDev), (canAccessPeer, dev, peerDev), ) \
    X(cuda_result, cuDeviceComputeCapability, (void *major, void *minor, int dev), (major, minor, dev), ) \
    X(cuda_result, cuDeviceGet, (void *device, int ordinal), (device, ordinal), ) \
    X(cuda_result, cuDeviceGetAttribute, (void *pi, unsigned int attrib, int dev), (pi, attrib, dev), ) \
    X(cuda_result, cuDeviceGetByPCIBusId, (void *dev, void *pciBusId), (dev, pciBusId), ) \
    X(cuda_result, cuDeviceGetCliqueCount, (void *count, int dev), (count, dev), ) \
    X(cuda_result, cuDeviceGetCliqueInfo, (void *cliqueInfo, void *count, int dev), (cliqueInfo, count, dev), ) \
    X(cuda_result, cuDeviceGetCount, (void *count), (count), DRTC_SET((int *)count, 0)) \
    X(cuda_result, cuDeviceGetDefaultMemPool, (void *pool_out, int dev), (pool_out, dev), ) \
    X(cuda_result, cuDeviceGetDevResource, (int device, void *resource, unsigned int type), (device, resource, type), ) \
    X(cuda_result, cuDeviceGetExecAffinitySupport, (void *pi, unsigned int type, int dev), (pi, type, dev), ) \
    X(cuda_result, cuDeviceGetFabricClusterUuid, (void *uuid, int dev), (uuid, dev), ) \
    X(cuda_result, cuDeviceGetGraphMemAttribute, (int device, unsigned int attr, void *value), (device, attr, value), ) \
    X(cuda_result, cuDeviceGetHostAtomicCapabilities, (void *capabilities, void *operations, unsigned int count, int dev), (capabilities, operations, count, dev), ) \
    X(cuda_result, cuDeviceGetLuid, (void *luid, void *deviceNodeMask, int dev), (luid, deviceNodeMask, dev), ) \
    X(cuda_result, cuDeviceGetMemPool, (void *pool, int dev), (pool, dev), ) \
    X(cuda_result, cuDeviceGetName, (void *name, int len, int dev), (name, len, dev), ) \
    X(cuda_result, cuDeviceGetNvSciSyncAttributes, (void *nvSciSyncAttrList, int dev, int flags), (nvSciSyncAttrList, dev, flags), ) \
    X(cuda_result, cuDeviceGetP2PAtomicCapabilities, (void *capabilities, void *operations, unsigned int count, int srcDevice, int dstDevice), (capabilities, operations, count, srcDevice, dstDevice), ) \
    X(cuda_result, cuDeviceGetP2PAttribute, (void *value, unsigned int attrib, int srcDevice, int dstDevice), (value, attrib, srcDevice, dstDevice), ) \
    X(cuda_result, cuDeviceGetPCIBusId, (void *pciBusId, int len, int dev), (pciBusId, len, dev), ) \
    X(cuda_result, cuDeviceGetProperties, (void *prop, int dev), (prop, dev), ) \
    X(cuda_result, cuDeviceGetTexture1DLinearMaxWidth, (void *maxWidthInElements, unsigned int format, unsigned int numChannels, int dev), (maxWidthInElements, format, numChannels, dev), ) \
    X(cuda_result, cuDeviceGetUuid, (void *uuid, int dev), (uuid, dev), ) \
    X(cuda_result, cuDeviceGetUuid_v2, (void *uuid, int dev), (uuid, dev), ) \
    X(cuda_result, cuDeviceGraphMemTrim, (int device), (device), ) \
    X(cuda_result, cuDevicePrimaryCtxGetState, (int dev, void *flags, void *active), (dev, flags, active), ) \
    X(cuda_result, cuDevicePrimaryCtxRelease, (int dev), (dev), ) \
    X(cuda_result, cuDevicePrimaryCtxRelease_v2, (int dev), (dev), ) \
    X(cuda_result, cuDevicePrimaryCtxReset, (int dev), (dev), ) \
    X(cuda_result, cuDevicePrimaryCtxReset_v2, (int dev), (dev), ) \
    X(cuda_result, cuDevicePrimaryCtxRetain, (void *pctx, int dev), (pctx, dev), ) \
    X(cuda_result, cuDevicePrimaryCtxSetFlags, (int dev, unsigned int flags), (dev, flags), ) \
    X(cuda_result, cuDevicePrimaryCtxSetFlags_v2, (int dev, unsigned int flags), (dev, flags), ) \
    X(cuda_result, cuDeviceRegisterAsyncNotification, (int device, void (*callbackFunc)(void), void *userData, void *callback), (device, callbackFunc, userData, callback), ) \
    X(cuda_result, cuDeviceSetGraphMemAttribute, (int device, unsigned int attr, void *value), (device, attr, value), ) \
    X(cuda_result, cuDeviceSetMemPool, (int dev, void *pool), (dev, pool), ) \
    X(cuda_result, cuDeviceTotalMem, (void *bytes, int dev), (bytes, dev), ) \
    X(cuda_result, cuDeviceTotalMem_v2, (void *bytes, int dev), (bytes, dev), ) \
    X(cuda_result, cuDeviceUnregisterAsyncNotification, (int device, void *callback), (device, callback), ) \
    X(cuda_result, cuDriverGetVersion, (void *driverVersion), (driverVersion), DRTC_SET((int *)driverVersion, 0)) \
    X(cuda_result, cuEGLStreamConsumerAcquireFrame, (void *conn, void *pCudaResource, void *pStream, unsigned int timeout), (conn, pCudaResource, pStream, timeout), ) \
    X(cuda_result, cuEGLStreamConsumerConnect, (void *conn, void *stream), (conn, stream), ) \
    X(cuda_result, cuEGLStreamConsumerConnectWithFlags, (void *conn, void *stream, unsigned int flags), (conn, stream, flags), ) \
    X(cuda_result, cuEGLStreamConsumerDisconnect, (void *conn), (conn), ) \
    X(cuda_result, cuEGLStreamConsumerReleaseFrame, (void *conn, void *pCudaResource, void *pStream), (conn, pCudaResource, pStream), ) \
    X(cuda_result, cuEGLStreamProducerConnect, (void *conn, void *stream, int width, int height), (conn, stream, width, height), ) \
    X(cuda_result, cuEGLStreamProducerDisconnect, (void *conn), (conn), ) \
    X(cuda_result, cuEGLStreamProducerPresentFrame, (void *conn, struct drtc_cu_eglFrame eglframe, void *pStream), (conn, eglframe, pStream), ) \
    X(cuda_result, cuEGLStreamProducerReturnFrame, (void *conn, void *eglframe, void *pStream), (conn, eglframe, pStream), ) \
    X(cuda_result, cuEventCreate, (void *phEvent, unsigned int Flags), (phEvent, Flags), ) \
    X(cuda_result, cuEventCreateFromEGLSync, (void *phEvent, void *eglSync, unsigned int flags), (phEvent, eglSync, flags), ) \
    X(cuda_result, cuEventDestroy, (void *hEvent), (hEvent), ) \
    X(cuda_result, cuEventDestroy_v2, (void *hEvent), (hEvent), ) \
    X(cuda_result, cuEventElapsedTime, (void *pMilliseconds, void *hStart, void *hEnd), (pMilliseconds, hStart, hEnd), ) \
    X(cuda_result, cuEventElapsedTime_v2, (void *pMilliseconds, void *hStart, void *hEnd), (pMilliseconds, hStart, hEnd), ) \
    X(cuda_result, cuEventQuery, (void *hEvent), (hEvent), ) \
    X(cuda_result, cuEventRecord, (void *hEvent, void *hStream), (hEvent, hStream), ) \
    X(cuda_result, cuEventRecordWithFlags, (void *hEvent, void *hStream, unsigned int flags), (hEvent, hStream, flags), ) \
    X(cuda_result, cuEventRecordWithFlags_ptsz, (void *hEvent, void *hStream, unsigned int flags), (hEvent, hStream, flags), ) \
    X(cuda_result, cuEventRecord_ptsz, (void *hEvent, void *hStream), (hEvent, hStream), ) \
    X(cuda_result, cuEventSynchronize, (void *hEvent), (hEvent), ) \
    X(cuda_result, cuExternalMemoryGetMappedBuffer, (void *devPtr, void *extMem, void *bufferDesc), (devPtr, extMem, bufferDesc), ) \
    X(cuda_result, cuExternalMemoryGetMappedMipmappedArray, (void *mipmap, void *extMem, void *mipmapDesc), (mipmap, extMem, mipmapDesc), ) \
    X(cuda_result, cuFabricCpyBatchAsync, (size_t numOps, void *opList, unsigned long long flags, void *hStream), (numOps, opList, flags, hStream), ) \
    X(cuda_result, cuFabricCpyBatchAsync_ptsz, (size_t numOps, void *opList, unsigned long long flags, void *hStream), (numOps, opList, flags, hStream), ) \
    X(cuda_result, cuFlushGPUDirectRDMAWrites, (unsigned int target, unsigned int scope), (target, scope), ) \
    X(cuda_result, cuFuncGetAttribute, (void *pi, unsigned int attrib, void *hfunc), (pi, attrib, hfunc), ) \
    X(cuda_result, cuFuncGetModule, (void *hmod, void *hfunc), (hmod, hfunc), ) \
    X(cuda_result, cuFuncGetName, (void *name, void *hfunc), (name, hfunc), ) \
    X(cuda_result, cuFuncGetParamCount, (void *func, void *paramCount), (func, paramCount), ) \
    X(cuda_result, cuFuncGetParamInfo, (void *func, size_t paramIndex, void *paramOffset, void *paramSize), (func, paramIndex, paramOffset, paramSize), ) \
    X(cuda_result, cuFuncIsLoaded, (void *state, void *function), (state, function), ) \
    X(cuda_result, cuFuncLoad, (void *function), (function), ) \
    X(cuda_result, cuFuncSetAttribute, (void *hfunc, unsigned int attrib, int value), (hfunc, attrib, value), ) \
    X(cuda_result, cuFuncSetBlockShape, (void *hfunc, int x, int y, int z), (hfunc, x, y, z), ) \
    X(cuda_result, cuFuncSetCacheConfig, (void *hfunc, unsigned int config), (hfunc, config), ) \
    X(cuda_result, cuFuncSetSharedMemConfig, (void *hfunc, unsigned int config), (hfunc, config), ) \
    X(cuda_result, cuFuncSetSharedSize, (void *hfunc, unsigned int bytes), (hfunc, bytes), ) \
    X(cuda_result, cuGLCtxCreate, (void *pCtx, unsigned int Flags, int device), (pCtx, Flags, device), ) \
    X(cuda_result, cuGLCtxCreate_v2, (void *pCtx, unsigned int Flags, int device), (pCtx, Flags, device), ) \
    X(cuda_result, cuGLGetDevices, (void *pCudaDeviceCount, void *pCudaDevices, unsigned int cudaDeviceCount, unsigned int deviceList), (pCudaDeviceCount, pCudaDevices, cudaDeviceCount, deviceList), ) \
    X(cuda_result, cuGLGetDevices_v2, (void *pCudaDeviceCount, void *pCudaDevices, unsigned int cudaDeviceCount, unsigned int deviceList), (pCudaDeviceCount, pCudaDevices, cudaDeviceCount, deviceList), ) \
    X(cuda_result, cuGLInit, (void), (), ) \
    X(cuda_result, cuGLMapBufferObject, (void *dptr, void *size, unsigned int buffer), (dptr, size, buffer), ) \
    X(cuda_result, cuGLMapBufferObjectAsync, (void *dptr, void *size, unsigned int buffer, void *hStream), (dptr, size, buffer, hStream), ) \
    X(cuda_result, cuGLMapBufferObjectAsync_v2, (void *dptr, void *size, unsigned int buffer, void *hStream), (dptr, size, buffer, hStream), ) \
    X(cuda_result, cuGLMapBufferObjectAsync_v2_ptsz, (void *dptr, void *size, unsigned int buffer, void *hStream), (dptr, size, buffer, hStream), ) \
    X(cuda_result, cuGLMapBufferObject_v2, (void *dptr, void *size, unsigned int buffer), (dptr, size, buffer), ) \
    X(cuda_result, cuGLMapBufferObject_v2_ptds, (void *dptr, void *size, unsigned int buffer), (dptr, size, buffer), ) \
    X(cuda_result, cuGLRegisterBufferObject, (unsigned int buffer), (buffer), ) \
    X(cuda_result, cuGLSetBufferObjectMapFlags, (unsigned int buffer, unsigned int Flags), (buffer, Flags), ) \
    X(cuda_result, cuGLUnmapBufferObject, (unsigned int buffer), (buffer), ) \
    X(cuda_result, cuGLUnmapBufferObjectAsync, (unsigned int buffer, void *hStream), (buffer, hStream), ) \
    X(cuda_result, cuGLUnregisterBufferObject, (unsigned int buffer), (buffer), ) \
    TEXT(cuda_result, cuGetErrorName, (unsigned int error, void *pStr), (error, pStr), ) \
    TEXT(cuda_result, cuGetErrorString, (unsigned int error, void *pStr), (error, pStr), ) \
    X(cuda_result, cuGetExportTable, (void *ppExportTable, void *pExportTableId), (ppExportTable, pExportTableId), ) \
    X(cuda_result, cuGetProcAddress, (void *symbol, void *pfn, int cudaVersion, unsigned long long flags), (symbol, pfn, cudaVersion, flags), ) \
    X(cuda_result, cuGetProcAddress_v2, (void *symbol, void *pfn, int cudaVersion, unsigned long long flags, void *symbolStatus), (symbol, pfn, cudaVersion, flags, symbolStatus), ) \
    X(cuda_result, cuGraphAddBatchMemOpNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddChildGraphNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *childGraph), (phGraphNode, hGraph, dependencies, numDependencies, childGraph), ) \
    X(cuda_result, cuGraphAddDependencies, (void *hGraph, void *from, void *to, size_t numDependencies), (hGraph, from, to, numDependencies), ) \
    X(cuda_result, cuGraphAddDependencies_v2, (void *hGraph, void *from, void *to, void *edgeData, size_t numDependencies), (hGraph, from, to, edgeData, numDependencies), ) \
    X(cuda_result, cuGraphAddEmptyNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies), (phGraphNode, hGraph, dependencies, numDependencies), ) \
    X(cuda_result, cuGraphAddEventRecordNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *event), (phGraphNode, hGraph, dependencies, numDependencies, event), ) \
    X(cuda_result, cuGraphAddEventWaitNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *event), (phGraphNode, hGraph, dependencies, numDependencies, event), ) \
    X(cuda_result, cuGraphAddExternalSemaphoresSignalNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddExternalSemaphoresWaitNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddHostNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddKernelNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddKernelNode_v2, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddMemAllocNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddMemFreeNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, unsigned long long dptr), (phGraphNode, hGraph, dependencies, numDependencies, dptr), ) \
    X(cuda_result, cuGraphAddMemcpyNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *copyParams, void *ctx), (phGraphNode, hGraph, dependencies, numDependencies, copyParams, ctx), ) \
    X(cuda_result, cuGraphAddMemsetNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *memsetParams, void *ctx), (phGraphNode, hGraph, dependencies, numDependencies, memsetParams, ctx), ) \
    X(cuda_result, cuGraphAddNode, (void *phGraphNode, void *hGraph, void *dependencies, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddNode_v2, (void *phGraphNode, void *hGraph, void *dependencies, void *dependencyData, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, dependencyData, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphAddNode_v3, (void *phGraphNode, void *hGraph, void *dependencies, void *dependencyData, size_t numDependencies, void *nodeParams), (phGraphNode, hGraph, dependencies, dependencyData, numDependencies, nodeParams), ) \
    X(cuda_result, cuGraphBatchMemOpNodeGetParams, (void *hNode, void *nodeParams_out), (hNode, nodeParams_out), ) \
    X(cuda_result, cuGraphBatchMemOpNodeSetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphChildGraphNodeGetGraph, (void *hNode, void *phGraph), (hNode, phGraph), ) \
    X(cuda_result, cuGraphClone, (void *phGraphClone, void *originalGraph), (phGraphClone, originalGraph), ) \
    X(cuda_result, cuGraphConditionalHandleCreate, (void *pHandle_out, void *hGraph, void *ctx, unsigned int defaultLaunchValue, unsigned int flags), (pHandle_out, hGraph, ctx, defaultLaunchValue, flags), ) \
    X(cuda_result, cuGraphCreate, (void *phGraph, unsigned int flags), (phGraph, flags), ) \
    X(cuda_result, cuGraphDebugDotPrint, (void *hGraph, void *path, unsigned int flags), (hGraph, path, flags), ) \
    X(cuda_result, cuGraphDestroy, (void *hGraph), (hGraph), ) \
    X(cuda_result, cuGraphDestroyNode, (void *hNode), (hNode), ) \
    X(cuda_result, cuGraphEventRecordNodeGetEvent, (void *hNode, void *event_out), (hNode, event_out), ) \
    X(cuda_result, cuGraphEventRecordNodeSetEvent, (void *hNode, void *event), (hNode, event), ) \
    X(cuda_result, cuGraphEventWaitNodeGetEvent, (void *hNode, void *event_out), (hNode, event_out), ) \
    X(cuda_result, cuGraphEventWaitNodeSetEvent, (void *hNode, void *event), (hNode, event), ) \
    X(cuda_result, cuGraphExecBatchMemOpNodeSetParams, (void *hGraphExec, void *hNode, void *nodeParams), (hGraphExec, hNode, nodeParams), ) \
    X(cuda_result, cuGraphExecChildGraphNodeSetParams, (void *hGraphExec, void *hNode, void *childGraph), (hGraphExec, hNode, childGraph), ) \
    X(cuda_result, cuGraphExecDestroy, (void *hGraphExec), (hGraphExec), ) \
    X(cuda_result, cuGraphExecEventRecordNodeSetEvent, (void *hGraphExec, void *hNode, void *event), (hGraphExec, hNode, event), ) \
    X(cuda_result, cuGraphExecEventWaitNodeSetEvent, (void *hGraphExec, void *hNode, void *event), (hGraphExec, hNode, event), ) \
    X(cuda_result, cuGraphExecExternalSemaphoresSignalNodeSetParams, (void *hGraphExec, void *hNode, void *nodeParams), (hGraphExec, hNode, nodeParams), ) \
    X(cuda_result, cuGraphExecExternalSemaphoresWaitNodeSetParams, (void *hGraphExec, void *hNode, void *nodeParams), (hGraphExec, hNode, nodeParams), ) \
    X(cuda_result, cuGraphExecGetFlags, (void *hGraphExec, void *flags), (hGraphExec, flags), ) \
    X(cuda_result, cuGraphExecGetId, (void *hGraphExec, void *graphId), (hGraphExec, graphId), ) \
    X(cuda_result, cuGraphExecHostNodeSetParams, (void *hGraphExec, void *hNode, void *nodeParams), (hGraphExec, hNode, nodeParams), ) \
    X(cuda_result, cuGraphExecKernelNodeSetParams, (void *hGraphExec, void *hNode, void *nodeParams), (hGraphExec, hNode, nodeParams), ) \
    X(cuda_result, cuGraphExecKernelNodeSetParams_v2, (void *hGraphExec, void *hNode, void *nodeParams), (hGraphExec, hNode, nodeParams), ) \
    X(cuda_result, cuGraphExecMemcpyNodeSetParams, (void *hGraphExec, void *hNode, void *copyParams, void *ctx), (hGraphExec, hNode, copyParams, ctx), ) \
    X(cuda_result, cuGraphExecMemsetNodeSetParams, (void *hGraphExec, void *hNode, void *memsetParams, void *ctx), (hGraphExec, hNode, memsetParams, ctx), ) \
    X(cuda_result, cuGraphExecNodeSetParams, (void *hGraphExec, void *hNode, void *nodeParams), (hGraphExec, hNode, nodeParams), ) \
    X(cuda_result, cuGraphExecUpdate, (void *hGraphExec, void *hGraph, void *hErrorNode_out, void *updateResult_out), (hGraphExec, hGraph, hErrorNode_out, updateResult_out), ) \
    X(cuda_result, cuGraphExecUpdate_v2, (void *hGraphExec, void *hGraph, void *resultInfo), (hGraphExec, hGraph, resultInfo), ) \
    X(cuda_result, cuGraphExternalSemaphoresSignalNodeGetParams, (void *hNode, void *params_out), (hNode, params_out), ) \
    X(cuda_result, cuGraphExternalSemaphoresSignalNodeSetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphExternalSemaphoresWaitNodeGetParams, (void *hNode, void *params_out), (hNode, params_out), ) \
    X(cuda_result, cuGraphExternalSemaphoresWaitNodeSetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphGetEdges, (void *hGraph, void *from, void *to, void *numEdges), (hGraph, from, to, numEdges), ) \
    X(cuda_result, cuGraphGetEdges_v2, (void *hGraph, void *from, void *to, void *edgeData, void *numEdges), (hGraph, from, to, edgeData, numEdges), ) \
    X(cuda_result, cuGraphGetId, (void *hGraph, void *graphId), (hGraph, graphId), ) \
    X(cuda_result, cuGraphGetNodes, (void *hGraph, void *nodes, void *numNodes), (hGraph, nodes, numNodes), ) \
    X(cuda_result, cuGraphGetRootNodes, (void *hGraph, void *rootNodes, void *numRootNodes), (hGraph, rootNodes, numRootNodes), ) \
    X(cuda_result, cuGraphHostNodeGetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphHostNodeSetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphInstantiate, (void *phGraphExec, void *hGraph, void *phErrorNode, void *logBuffer, size_t bufferSize), (phGraphExec, hGraph, phErrorNode, logBuffer, bufferSize), ) \
    X(cuda_result, cuGraphInstantiateWithFlags, (void *phGraphExec, void *hGraph, unsigned long long flags), (phGraphExec, hGraph, flags), ) \
    X(cuda_result, cuGraphInstantiateWithParams, (void *phGraphExec, void *hGraph, void *instantiateParams), (phGraphExec, hGraph, instantiateParams), ) \
    X(cuda_result, cuGraphInstantiateWithParams_ptsz, (void *phGraphExec, void *hGraph, void *instantiateParams), (phGraphExec, hGraph, instantiateParams), ) \
    X(cuda_result, cuGraphInstantiate_v2, (void *phGraphExec, void *hGraph, void *phErrorNode, void *logBuffer, size_t bufferSize), (phGraphExec, hGraph, phErrorNode, logBuffer, bufferSize), ) \
    X(cuda_result, cuGraphKernelNodeCopyAttributes, (void *dst, void *src), (dst, src), ) \
    X(cuda_result, cuGraphKernelNodeGetAttribute, (void *hNode, unsigned int attr, void *value_out), (hNode, attr, value_out), ) \
    X(cuda_result, cuGraphKernelNodeGetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphKernelNodeGetParams_v2, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphKernelNodeSetAttribute, (void *hNode, unsigned int attr, void *value), (hNode, attr, value), ) \
    X(cuda_result, cuGraphKernelNodeSetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphKernelNodeSetParams_v2, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphLaunch, (void *hGraph, void *hStream), (hGraph, hStream), ) \
    X(cuda_result, cuGraphLaunch_ptsz, (void *hGraphExec, void *hStream), (hGraphExec, hStream), ) \
    X(cuda_result, cuGraphMemAllocNodeGetParams, (void *hNode, void *params_out), (hNode, params_out), ) \
    X(cuda_result, cuGraphMemFreeNodeGetParams, (void *hNode, void *dptr_out), (hNode, dptr_out), ) \
    X(cuda_result, cuGraphMemcpyNodeGetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphMemcpyNodeSetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphMemsetNodeGetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphMemsetNodeSetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphNodeFindInClone, (void *phNode, void *hOriginalNode, void *hClonedGraph), (phNode, hOriginalNode, hClonedGraph), ) \
    X(cuda_result, cuGraphNodeGetContainingGraph, (void *hNode, void *phGraph), (hNode, phGraph), ) \
    X(cuda_result, cuGraphNodeGetDependencies, (void *hNode, void *dependencies, void *numDependencies), (hNode, dependencies, numDependencies), ) \
    X(cuda_result, cuGraphNodeGetDependencies_v2, (void *hNode, void *dependencies, void *edgeData, void *numDependencies), (hNode, dependencies, edgeData, numDependencies), ) \
    X(cuda_result, cuGraphNodeGetDependentNodes, (void *hNode, void *dependentNodes, void *numDependentNodes), (hNode, dependentNodes, numDependentNodes), ) \
    X(cuda_result, cuGraphNodeGetDependentNodes_v2, (void *hNode, void *dependentNodes, void *edgeData, void *numDependentNodes), (hNode, dependentNodes, edgeData, numDependentNodes), ) \
    X(cuda_result, cuGraphNodeGetEnabled, (void *hGraphExec, void *hNode, void *isEnabled), (hGraphExec, hNode, isEnabled), ) \
    X(cuda_result, cuGraphNodeGetLocalId, (void *hNode, void *nodeId), (hNode, nodeId), ) \
    X(cuda_result, cuGraphNodeGetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphNodeGetToolsId, (void *hNode, void *toolsNodeId), (hNode, toolsNodeId), ) \
    X(cuda_result, cuGraphNodeGetType, (void *hNode, void *type), (hNode, type), ) \
    X(cuda_result, cuGraphNodeSetEnabled, (void *hGraphExec, void *hNode, unsigned int isEnabled), (hGraphExec, hNode, isEnabled), ) \
    X(cuda_result, cuGraphNodeSetParams, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphNodeSetParams_v2, (void *hNode, void *nodeParams), (hNode, nodeParams), ) \
    X(cuda_result, cuGraphReleaseUserObject, (void *graph, void *object, unsigned int count), (graph, object, count), ) \
    X(cuda_result, cuGraphRemoveDependencies, (void *hGraph, void *from, void *to, size_t numDependencies), (hGraph, from, to, numDependencies), ) \
    X(cuda_result, cuGraphRemoveDependencies_v2, (void *hGraph, void *from, void *to, void *edgeData, size_t numDependencies), (hGraph, from, to, edgeData, numDependencies), ) \
    X(cuda_result, cuGraphRetainUserObject, (void *graph, void *object, unsigned int count, unsigned int flags), (graph, object, count, flags), ) \
    X(cuda_result, cuGraphUpload, (void *hGraph, void *hStream), (hGraph, hStream), ) \
    X(cuda_result, cuGraphUpload_ptsz, (void *hGraphExec, void *hStream), (hGraphExec, hStream), ) \
    X(cuda_result, cuGraphicsD3D10RegisterResource, (void *pCudaResource, void *pD3DResource, unsigned int Flags), (pCudaResource, pD3DResource, Flags), ) \
    X(cuda_result, cuGraphicsD3D11RegisterResource, (void *pCudaResource, void *pD3DResource, unsigned int Flags), (pCudaResource, pD3DResource, Flags), ) \
    X(cuda_result, cuGraphicsD3D9RegisterResource, (void *pCudaResource, void *pD3DResource, unsigned int Flags), (pCudaResource, pD3DResource, Flags), ) \
    X(cuda_result, cuGraphicsEGLRegisterImage, (void *pCudaResource, void *image, unsigned int flags), (pCudaResource, image, flags), ) \
    X(cuda_result, cuGraphicsGLRegisterBuffer, (void *pCudaResource, unsigned int buffer, unsigned int Flags), (pCudaResource, buffer, Flags), ) \
    X(cuda_result, cuGraphicsGLRegisterImage, (void *pCudaResource, unsigned int image, unsigned int target, unsigned int Flags), (pCudaResource, image, target, Flags), ) \
    X(cuda_result, cuGraphicsMapResources, (unsigned int count, void *resources, void *hStream), (count, resources, hStream), ) \
    X(cuda_result, cuGraphicsMapResources_ptsz, (unsigned int count, void *resources, void *hStream), (count, resources, hStream), ) \
    X(cuda_result, cuGraphicsResourceGetMappedEglFrame, (void *eglFrame, void *resource, unsigned int index, unsigned int mipLevel), (eglFrame, resource, index, mipLevel), ) \
    X(cuda_result, cuGraphicsResourceGetMappedMipmappedArray, (void *pMipmappedArray, void *resource), (pMipmappedArray, resource), ) \
    X(cuda_result, cuGraphicsResourceGetMappedPointer, (void *pDevPtr, void *pSize, void *resource), (pDevPtr, pSize, resource), ) \
    X(cuda_result, cuGraphicsResourceGetMappedPointer_v2, (void *pDevPtr, void *pSize, void *resource), (pDevPtr, pSize, resource), ) \
    X(cuda_result, cuGraphicsResourceSetMapFlags, (void *resource, unsigned int flags), (resource, flags), ) \
    X(cuda_result, cuGraphicsResourceSetMapFlags_v2, (void *resource, unsigned int flags), (resource, flags), ) \
    X(cuda_result, cuGraphicsSubResourceGetMappedArray, (void *pArray, void *resource, unsigned int arrayIndex, unsigned int mipLevel), (pArray, resource, arrayIndex, mipLevel), ) \
    X(cuda_result, cuGraphicsUnmapResources, (unsigned int count, void *resources, void *hStream), (count, resources, hStream), ) \
    X(cuda_result, cuGraphicsUnmapResources_ptsz, (unsigned int count, void *resources, void *hStream), (count, resources, hStream), ) \
    X(cuda_result, cuGraphicsUnregisterResource, (void *resource), (resource), ) \
    X(cuda_result, cuGraphicsVDPAURegisterOutputSurface, (void *pCudaResource, unsigned int vdpSurface, unsigned int flags), (pCudaResource, vdpSurface, flags), ) \
    X(cuda_result, cuGraphicsVDPAURegisterVideoSurface, (void *pCudaResource, unsigned int vdpSurface, unsigned int flags), (pCudaResource, vdpSurface, flags), ) \
    X(cuda_result, cuGreenCtxCreate, (void *phCtx, void *desc, int dev, unsigned int flags), (phCtx, desc, dev, flags), ) \
    X(cuda_result, cuGreenCtxDestroy, (void *hCtx), (hCtx), ) \
    X(cuda_result, cuGreenCtxGetDevResource, (void *hCtx, void *resource, unsigned int type), (hCtx, resource, type), ) \
    X(cuda_result, cuGreenCtxGetId, (void *greenCtx, void *greenCtxId), (greenCtx, greenCtxId), ) \
    X(cuda_result, cuGreenCtxRecordEvent, (void *hCtx, void *hEvent), (hCtx, hEvent), ) \
    X(cuda_result, cuGreenCtxStreamCreate, (void *phStream, void *greenCtx, unsigned int flags, int priority), (phStream, greenCtx, flags, priority), ) \
    X(cuda_result, cuGreenCtxWaitEvent, (void *hCtx, void *hEvent), (hCtx, hEvent), ) \
    X(cuda_result, cuImportExternalMemory, (void *extMem_out, void *memHandleDesc), (extMem_out, memHandleDesc), ) \
    X(cuda_result, cuImportExternalSemaphore, (void *extSem_out, void *semHandleDesc), (extSem_out, semHandleDesc), ) \
    X(cuda_result, cuInit, (unsigned int Flags), (Flags), ) \
    X(cuda_result, cuIpcCloseMemHandle, (unsigned long long dptr), (dptr), ) \
    X(cuda_result, cuIpcGetEventHandle, (void *pHandle, void *event), (pHandle, event), ) \
    X(cuda_result, cuIpcGetMemHandle, (void *pHandle, unsigned long long dptr), (pHandle, dptr), ) \
    X(cuda_result, cuIpcOpenEventHandle, (void *phEvent, struct drtc_cu_ipcEventHandle handle), (phEvent, handle), ) \
    X(cuda_result, cuIpcOpenMemHandle, (void *pdptr, struct drtc_cu_ipcMemHandle handle, unsigned int Flags), (pdptr, handle, Flags), ) \
    X(cuda_result, cuIpcOpenMemHandle_v2, (void *pdptr, struct drtc_cu_ipcMemHandle handle, unsigned int Flags), (pdptr, handle, Flags), ) \
    X(cuda_result, cuKernelGetAttribute, (void *pi, unsigned int attrib, void *kernel, int dev), (pi, attrib, kernel, dev), ) \
    X(cuda_result, cuKernelGetFunction, (void *pFunc, void *kernel), (pFunc, kernel), ) \
    X(cuda_result, cuKernelGetLibrary, (void *pLib, void *kernel), (pLib, kernel), ) \
    X(cuda_result, cuKernelGetName, (void *name, void *hfunc), (name, hfunc), ) \
    X(cuda_result, cuKernelGetParamCount, (void *kernel, void *paramCount), (kernel, paramCount), ) \
    X(cuda_result, cuKernelGetParamInfo, (void *kernel, size_t paramIndex, void *paramOffset, void *paramSize), (kernel, paramIndex, paramOffset, paramSize), ) \
    X(cuda_result, cuKernelSetAttribute, (unsigned int attrib, int val, void *kernel, int dev), (attrib, val, kernel, dev), ) \
    X(cuda_result, cuKernelSetCacheConfig, (void *kernel, unsigned int config, int dev), (kernel, config, dev), ) \
    X(cuda_result, cuLaunch, (void *f), (f), ) \
    X(cuda_result, cuLaunchCooperativeKernel, (void *f, unsigned int gridDimX, unsigned int gridDimY, unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY, unsigned int blockDimZ, unsigned int sharedMemBytes, void *hStream, void *kernelParams), (f, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes, hStream, kernelParams), ) \
    X(cuda_result, cuLaunchCooperativeKernelMultiDevice, (void *launchParamsList, unsigned int numDevices, unsigned int flags), (launchParamsList, numDevices, flags), ) \
    X(cuda_result, cuLaunchCooperativeKernel_ptsz, (void *f, unsigned int gridDimX, unsigned int gridDimY, unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY, unsigned int blockDimZ, unsigned int sharedMemBytes, void *hStream, void *kernelParams), (f, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes, hStream, kernelParams), ) \
    X(cuda_result, cuLaunchGrid, (void *f, int grid_width, int grid_height), (f, grid_width, grid_height), ) \
    X(cuda_result, cuLaunchGridAsync, (void *f, int grid_width, int grid_height, void *hStream), (f, grid_width, grid_height, hStream), ) \
    X(cuda_result, cuLaunchHostFunc, (void *hStream, void (*fn)(void), void *userData), (hStream, fn, userData), ) \
    X(cuda_result, cuLaunchHostFunc_ptsz, (void *hStream, void (*fn)(void), void *userData), (hStream, fn, userData), ) \
    X(cuda_result, cuLaunchHostFunc_v2, (void *hStream, void (*fn)(void), void *userData, unsigned int syncMode), (hStream, fn, userData, syncMode), ) \
    X(cuda_result, cuLaunchHostFunc_v2_ptsz, (void *hStream, void (*fn)(void), void *userData, unsigned int syncMode), (hStream, fn, userData, syncMode), ) \
    X(cuda_result, cuLaunchKernel, (void *f, unsigned int gridDimX, unsigned int gridDimY, unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY, unsigned int blockDimZ, unsigned int sharedMemBytes, void *hStream, void *kernelParams, void *extra), (f, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes, hStream, kernelParams, extra), ) \
    X(cuda_result, cuLaunchKernelEx, (void *config, void *f, void *kernelParams, void *extra), (config, f, kernelParams, extra), ) \
    X(cuda_result, cuLaunchKernelEx_ptsz, (void *config, void *f, void *kernelParams, void *extra), (config, f, kernelParams, extra), ) \
    X(cuda_result, cuLaunchKernel_ptsz, (void *f, unsigned int gridDimX, unsigned int gridDimY, unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY, unsigned int blockDimZ, unsigned int sharedMemBytes, void *hStream, void *kernelParams, void *extra), (f, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes, hStream, kernelParams, extra), ) \
    X(cuda_result, cuLibraryEnumerateKernels, (void *kernels, unsigned int numKernels, void *lib), (kernels, numKernels, lib), ) \
    X(cuda_result, cuLibraryGetGlobal, (void *dptr, void *bytes, void *library, void *name), (dptr, bytes, library, name), ) \
    X(cuda_result, cuLibraryGetKernel, (void *pKernel, void *library, void *name), (pKernel, library, name), ) \
    X(cuda_result, cuLibraryGetKernelCount, (void *count, void *lib), (count, lib), ) \
    X(cuda_result, cuLibraryGetManaged, (void *dptr, void *bytes, void *library, void *name), (dptr, bytes, library, name), ) \
    X(cuda_result, cuLibraryGetModule, (void *pMod, void *library), (pMod, library), ) \
    X(cuda_result, cuLibraryGetUnifiedFunction, (void *fptr, void *library, void *symbol), (fptr, library, symbol), ) \
    X(cuda_result, cuLibraryLoadData, (void *library, void *code, void *jitOptions, void *jitOptionsValues, unsigned int numJitOptions, void *libraryOptions, void *libraryOptionValues, unsigned int numLibraryOptions), (library, code, jitOptions, jitOptionsValues, numJitOptions, libraryOptions, libraryOptionValues, numLibraryOptions), ) \
    X(cuda_result, cuLibraryLoadFromFile, (void *library, void *fileName, void *jitOptions, void *jitOptionsValues, unsigned int numJitOptions, void *libraryOptions, void *libraryOptionValues, unsigned int numLibraryOptions), (library, fileName, jitOptions, jitOptionsValues, numJitOptions, libraryOptions, libraryOptionValues, numLibraryOptions), ) \
    X(cuda_result, cuLibraryUnload, (void *library), (library), ) \
    X(cuda_result, cuLinkAddData, (void *state, unsigned int type, void *data, size_t size, void *name, unsigned int numOptions, void *options, void *optionValues), (state, type, data, size, name, numOptions, options, optionValues), ) \
    X(cuda_result, cuLinkAddData_v2, (void *state, unsigned int type, void *data, size_t size, void *name, unsigned int numOptions, void *options, void *optionValues), (state, type, data, size, name, numOptions, options, optionValues), ) \
    X(cuda_result, cuLinkAddFile, (void *state, unsigned int type, void *path, unsigned int numOptions, void *options, void *optionValues), (state, type, path, numOptions, options, optionValues), ) \
    X(cuda_result, cuLinkAddFile_v2, (void *state, unsigned int type, void *path, unsigned int numOptions, void *options, void *optionValues), (state, type, path, numOptions, options, optionValues), ) \
    X(cuda_result, cuLinkComplete, (void *state, void *cubinOut, void *sizeOut), (state, cubinOut, sizeOut), ) \
    X(cuda_result, cuLinkCreate, (unsigned int numOptions, void *options, void *optionValues, void *stateOut), (numOptions, options, optionValues, stateOut), ) \
    X(cuda_result, cuLinkCreate_v2, (unsigned int numOptions, void *options, void *optionValues, void *stateOut), (numOptions, options, optionValues, stateOut), ) \
    X(cuda_result, cuLinkDestroy, (void *state), (state), ) \
    X(cuda_result, cuLogicalEndpointAddDevice, (unsigned int leId, int dev), (leId, dev), ) \
    X(cuda_result, cuLogicalEndpointBindAddr, (unsigned int leId, int dev, unsigned long long offset, void *ptr, unsigned long long size, unsigned long long flags), (leId, dev, offset, ptr, size, flags), ) \
    X(cuda_result, cuLogicalEndpointBindMem, (unsigned int leId, int dev, unsigned long long offset, unsigned long long memHandle, unsigned long long memOffset, unsigned long long size, unsigned long long flags), (leId, dev, offset, memHandle, memOffset, size, flags), ) \
    X(cuda_result, cuLogicalEndpointCreate, (unsigned int leId, void *prop), (leId, prop), ) \
    X(cuda_result, cuLogicalEndpointDestroy, (unsigned int leId), (leId), ) \
    X(cuda_result, cuLogicalEndpointExport, (void *handle, unsigned int leId, unsigned int handleType), (handle, leId, handleType), ) \
    X(cuda_result, cuLogicalEndpointGetLimits, (void *bindAlignment, void *maxSize, void *prop), (bindAlignment, maxSize, prop), ) \
    X(cuda_result, cuLogicalEndpointIdRelease, (unsigned int baseLeId, unsigned int count), (baseLeId, count), ) \
    X(cuda_result, cuLogicalEndpointIdReserve, (void *baseLeId, unsigned int count), (baseLeId, count), ) \
    X(cuda_result, cuLogicalEndpointImport, (unsigned int leId, void *handle, unsigned int handleType), (leId, handle, handleType), ) \
    X(cuda_result, cuLogicalEndpointQuery, (unsigned int leId, unsigned int count, void *queryStatus), (leId, count, queryStatus), ) \
    X(cuda_result, cuLogicalEndpointUnbind, (unsigned int leId, int dev, unsigned long long offset, unsigned long long size), (leId, dev, offset, size), ) \
    X(cuda_result, cuLogsCurrent, (void *iterator_out, unsigned int flags), (iterator_out, flags), ) \
    X(cuda_result, cuLogsDumpToFile, (void *iterator, void *pathToFile, unsigned int flags), (iterator, pathToFile, flags), ) \
    X(cuda_result, cuLogsDumpToMemory, (void *iterator, void *buffer, void *size, unsigned int flags), (iterator, buffer, size, flags), ) \
    X(cuda_result, cuLogsRegisterCallback, (void (*callbackFunc)(void), void *userData, void *callback_out), (callbackFunc, userData, callback_out), ) \
    X(cuda_result, cuLogsUnregisterCallback, (void *callback), (callback), ) \
    X(cuda_result, cuMemAddressFree, (unsigned long long ptr, size_t size), (ptr, size), ) \
    X(cuda_result, cuMemAddressReserve, (void *ptr, size_t size, size_t alignment, unsigned long long addr, unsigned long long flags), (ptr, size, alignment, addr, flags), ) \
    X(cuda_result, cuMemAdvise, (unsigned long long devPtr, size_t count, unsigned int advice, int device), (devPtr, count, advice, device), ) \
    X(cuda_result, cuMemAdvise_v2, (unsigned long long devPtr, size_t count, unsigned int advice, struct drtc_cu_memLocation location), (devPtr, count, advice, location), ) \
    X(cuda_result, cuMemAlloc, (void *dptr, unsigned int bytesize), (dptr, bytesize), ) \
    X(cuda_result, cuMemAllocAsync, (void *dptr, size_t bytesize, void *hStream), (dptr, bytesize, hStream), ) \
    X(cuda_result, cuMemAllocAsync_ptsz, (void *dptr, size_t bytesize, void *hStream), (dptr, bytesize, hStream), ) \
    X(cuda_result, cuMemAllocFromPoolAsync, (void *dptr, size_t bytesize, void *pool, void *hStream), (dptr, bytesize, pool, hStream), ) \
    X(cuda_result, cuMemAllocFromPoolAsync_ptsz, (void *dptr, size_t bytesize, void *pool, void *hStream), (dptr, bytesize, pool, hStream), ) \
    X(cuda_result, cuMemAllocHost, (void *pp, unsigned int bytesize), (pp, bytesize), ) \
    X(cuda_result, cuMemAllocHost_v2, (void *pp, size_t bytesize), (pp, bytesize), ) \
    X(cuda_result, cuMemAllocManaged, (void *dptr, size_t bytesize, unsigned int flags), (dptr, bytesize, flags), ) \
    X(cuda_result, cuMemAllocPitch, (void *dptr, void *pPitch, unsigned int WidthInBytes, unsigned int Height, unsigned int ElementSizeBytes), (dptr, pPitch, WidthInBytes, Height, ElementSizeBytes), ) \
    X(cuda_result, cuMemAllocPitch_v2, (void *dptr, void *pPitch, size_t WidthInBytes, size_t Height, unsigned int ElementSizeBytes), (dptr, pPitch, WidthInBytes, Height, ElementSizeBytes), ) \
    X(cuda_result, cuMemAlloc_v2, (void *dptr, size_t bytesize), (dptr, bytesize), ) \
    X(cuda_result, cuMemBatchDecompressAsync, (void *paramsArray, size_t count, unsigned int flags, void *errorIndex, void *stream), (paramsArray, count, flags, errorIndex, stream), ) \
    X(cuda_result, cuMemBatchDecompressAsync_ptsz, (void *paramsArray, size_t count, unsigned int flags, void *errorIndex, void *stream), (paramsArray, count, flags, errorIndex, stream), ) \
    X(cuda_result, cuMemCreate, (void *handle, size_t size, void *prop, unsigned long long flags), (handle, size, prop, flags), ) \
    X(cuda_result, cuMemDiscardAndPrefetchBatchAsync, (void *dptrs, void *sizes, size_t count, void *prefetchLocs, void *prefetchLocIdxs, size_t numPrefetchLocs, unsigned long long flags, void *hStream), (dptrs, sizes, count, prefetchLocs, prefetchLocIdxs, numPrefetchLocs, flags, hStream), ) \
    X(cuda_result, cuMemDiscardAndPrefetchBatchAsync_ptsz, (void *dptrs, void *sizes, size_t count, void *prefetchLocs, void *prefetchLocIdxs, size_t numPrefetchLocs, unsigned long long flags, void *hStream), (dptrs, sizes, count, prefetchLocs, prefetchLocIdxs, numPrefetchLocs, flags, hStream), ) \
    X(cuda_result, cuMemDiscardBatchAsync, (void *dptrs, void *sizes, size_t count, unsigned long long flags, void *hStream), (dptrs, sizes, count, flags, hStream), ) \
    X(cuda_result, cuMemDiscardBatchAsync_ptsz, (void *dptrs, void *sizes, size_t count, unsigned long long flags, void *hStream), (dptrs, sizes, count, flags, hStream), ) \
    X(cuda_result, cuMemExportToShareableHandle, (void *shareableHandle, unsigned long long handle, unsigned int handleType, unsigned long long flags), (shareableHandle, handle, handleType, flags), ) \
    X(cuda_result, cuMemFree, (unsigned int dptr), (dptr), ) \
    X(cuda_result, cuMemFreeAsync, (unsigned long long dptr, void *hStream), (dptr, hStream), ) \
    X(cuda_result, cuMemFreeAsync_ptsz, (unsigned long long dptr, void *hStream), (dptr, hStream), ) \
    X(cuda_result, cuMemFreeHost, (void *p), (p), ) \
    X(cuda_result, cuMemFree_v2, (unsigned long long dptr), (dptr), ) \
    X(cuda_result, cuMemGetAccess, (void *flags, void *location, unsigned long long ptr), (flags, location, ptr), ) \
    X(cuda_result, cuMemGetAddressRange, (void *pbase, void *psize, unsigned int dptr), (pbase, psize, dptr), ) \
    X(cuda_result, cuMemGetAddressRange_v2, (void *pbase, void *psize, unsigned long long dptr), (pbase, psize, dptr), ) \
    X(cuda_result, cuMemGetAllocationGranularity, (void *granularity, void *prop, unsigned int option), (granularity, prop, option), ) \
    X(cuda_result, cuMemGetAllocationPropertiesFromHandle, (void *prop, unsigned long long handle), (prop, handle), ) \
    X(cuda_result, cuMemGetDefaultMemPool, (void *pool_out, void *location, unsigned int type), (pool_out, location, type), ) \
    X(cuda_result, cuMemGetHandleForAddressRange, (void *handle, unsigned long long dptr, size_t size, unsigned int handleType, unsigned long long flags), (handle, dptr, size, handleType, flags), ) \
    X(cuda_result, cuMemGetInfo, (void *free, void *total), (free, total), ) \
    X(cuda_result, cuMemGetInfo_v2, (void *free, void *total), (free, total), ) \
    X(cuda_result, cuMemGetLocationInfo, (unsigned long long ptr, size_t size, size_t summaryGranularity, size_t samplingGranularity, void *location_out), (ptr, size, summaryGranularity, samplingGranularity, location_out), ) \
    X(cuda_result, cuMemGetMemPool, (void *pool, void *location, unsigned int type), (pool, location, type), ) \
    X(cuda_result, cuMemHostAlloc, (void *pp, size_t bytesize, unsigned int Flags), (pp, bytesize, Flags), ) \
    X(cuda_result, cuMemHostGetDevicePointer, (void *pdptr, void *p, unsigned int Flags), (pdptr, p, Flags), ) \
    X(cuda_result, cuMemHostGetDevicePointer_v2, (void *pdptr, void *p, unsigned int Flags), (pdptr, p, Flags), ) \
    X(cuda_result, cuMemHostGetFlags, (void *pFlags, void *p), (pFlags, p), ) \
    X(cuda_result, cuMemHostRegister, (void *p, size_t bytesize, unsigned int Flags), (p, bytesize, Flags), ) \
    X(cuda_result, cuMemHostRegister_v2, (void *p, size_t bytesize, unsigned int Flags), (p, bytesize, Flags), ) \
    X(cuda_result, cuMemHostUnregister, (void *p), (p), ) \
    X(cuda_result, cuMemImportFromShareableHandle, (void *handle, void *osHandle, unsigned int shHandleType), (handle, osHandle, shHandleType), ) \
    X(cuda_result, cuMemMap, (unsigned long long ptr, size_t size, size_t offset, unsigned long long handle, unsigned long long flags), (ptr, size, offset, handle, flags), ) \
    X(cuda_result, cuMemMapArrayAsync, (void *mapInfoList, unsigned int count, void *hStream), (mapInfoList, count, hStream), ) \
    X(cuda_result, cuMemMapArrayAsync_ptsz, (void *mapInfoList, unsigned int count, void *hStream), (mapInfoList, count, hStream), ) \
    X(cuda_result, cuMemPoolCreate, (void *pool, void *poolProps), (pool, poolProps), ) \
    X(cuda_result, cuMemPoolDestroy, (void *pool), (pool), ) \
    X(cuda_result, cuMemPoolExportPointer, (void *shareData_out, unsigned long long ptr), (shareData_out, ptr), ) \
    X(cuda_result, cuMemPoolExportToShareableHandle, (void *handle_out, void *pool, unsigned int handleType, unsigned long long flags), (handle_out, pool, handleType, flags), ) \
    X(cuda_result, cuMemPoolGetAccess, (void *flags, void *memPool, void *location), (flags, memPool, location), ) \
    X(cuda_result, cuMemPoolGetAttribute, (void *pool, unsigned int attr, void *value), (pool, attr, value), ) \
    X(cuda_result, cuMemPoolImportFromShareableHandle, (void *pool_out, void *handle, unsigned int handleType, unsigned long long flags), (pool_out, handle, handleType, flags), ) \
    X(cuda_result, cuMemPoolImportPointer, (void *ptr_out, void *pool, void *shareData), (ptr_out, pool, shareData), ) \
    X(cuda_result, cuMemPoolSetAccess, (void *pool, void *map, size_t count), (pool, map, count), ) \
    X(cuda_result, cuMemPoolSetAttribute, (void *pool, unsigned int attr, void *value), (pool, attr, value), ) \
    X(cuda_result, cuMemPoolTrimTo, (void *pool, size_t minBytesToKeep), (pool, minBytesToKeep), ) \
    X(cuda_result, cuMemPrefetchAsync, (unsigned long long devPtr, size_t count, int dstDevice, void *hStream), (devPtr, count, dstDevice, hStream), ) \
    X(cuda_result, cuMemPrefetchAsync_ptsz, (unsigned long long devPtr, size_t count, int dstDevice, void *hStream), (devPtr, count, dstDevice, hStream), ) \
    X(cuda_result, cuMemPrefetchAsync_v2, (unsigned long long devPtr, size_t count, struct drtc_cu_memLocation location, unsigned int flags, void *hStream), (devPtr, count, location, flags, hStream), ) \
    X(cuda_result, cuMemPrefetchAsync_v2_ptsz, (unsigned long long devPtr, size_t count, struct drtc_cu_memLocation location, unsigned int flags, void *hStream), (devPtr, count, location, flags, hStream), ) \
    X(cuda_result, cuMemPrefetchBatchAsync, (void *dptrs, void *sizes, size_t count, void *prefetchLocs, void *prefetchLocIdxs, size_t numPrefetchLocs, unsigned long long flags, void *hStream), (dptrs, sizes, count, prefetchLocs, prefetchLocIdxs, numPrefetchLocs, flags, hStream), ) \
    X(cuda_result, cuMemPrefetchBatchAsync_ptsz, (void *dptrs, void *sizes, size_t count, void *prefetchLocs, void *prefetchLocIdxs, size_t numPrefetchLocs, unsigned long long flags, void *hStream), (dptrs, sizes, count, prefetchLocs, prefetchLocIdxs, numPrefetchLocs, flags, hStream), ) \
    X(cuda_result, cuMemRangeGetAttribute, (void *data, size_t dataSize, unsigned int attribute, unsigned long long devPtr, size_t count), (data, dataSize, attribute, devPtr, count), ) \
    X(cuda_result, cuMemRangeGetAttributes, (void *data, void *dataSizes, void *attributes, size_t numAttributes, unsigned long long devPtr, size_t count), (data, dataSizes, attributes, numAttributes, devPtr, count), ) \
    X(cuda_result, cuMemRelease, (unsigned long long handle), (handle), ) \
    X(cuda_result, cuMemRetainAllocationHandle, (void *handle, void *addr), (handle, addr), ) \
    X(cuda_result, cuMemSetAccess, (unsigned long long ptr, size_t size, void *desc, size_t count), (ptr, size, desc, count), ) \
    X(cuda_result, cuMemSetMemPool, (void *location, unsigned int type, void *pool), (location, type, pool), ) \
    X(cuda_result, cuMemUnmap, (unsigned long long ptr, size_t size), (ptr, size), ) \
    X(cuda_result, cuMemcpy, (unsigned long long dst, unsigned long long src, size_t ByteCount), (dst, src, ByteCount), ) \
    X(cuda_result, cuMemcpy2D, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy2DAsync, (void *pCopy, void *hStream), (pCopy, hStream), ) \
    X(cuda_result, cuMemcpy2DAsync_v2, (void *pCopy, void *hStream), (pCopy, hStream), ) \
    X(cuda_result, cuMemcpy2DAsync_v2_ptsz, (void *pCopy, void *hStream), (pCopy, hStream), ) \
    X(cuda_result, cuMemcpy2DUnaligned, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy2DUnaligned_v2, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy2DUnaligned_v2_ptds, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy2D_v2, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy2D_v2_ptds, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy3D, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy3DAsync, (void *pCopy, void *hStream), (pCopy, hStream), ) \
    X(cuda_result, cuMemcpy3DAsync_v2, (void *pCopy, void *hStream), (pCopy, hStream), ) \
    X(cuda_result, cuMemcpy3DAsync_v2_ptsz, (void *pCopy, void *hStream), (pCopy, hStream), ) \
    X(cuda_result, cuMemcpy3DBatchAsync, (size_t numOps, void *opList, void *failIdx, unsigned long long flags, void *hStream), (numOps, opList, failIdx, flags, hStream), ) \
    X(cuda_result, cuMemcpy3DBatchAsync_ptsz, (size_t numOps, void *opList, void *failIdx, unsigned long long flags, void *hStream), (numOps, opList, failIdx, flags, hStream), ) \
    X(cuda_result, cuMemcpy3DBatchAsync_v2, (size_t numOps, void *opList, unsigned long long flags, void *hStream), (numOps, opList, flags, hStream), ) \
    X(cuda_result, cuMemcpy3DBatchAsync_v2_ptsz, (size_t numOps, void *opList, unsigned long long flags, void *hStream), (numOps, opList, flags, hStream), ) \
    X(cuda_result, cuMemcpy3DPeer, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy3DPeerAsync, (void *pCopy, void *hStream), (pCopy, hStream), ) \
    X(cuda_result, cuMemcpy3DPeerAsync_ptsz, (void *pCopy, void *hStream), (pCopy, hStream), ) \
    X(cuda_result, cuMemcpy3DPeer_ptds, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy3DWithAttributesAsync, (void *op, unsigned long long flags, void *hStream), (op, flags, hStream), ) \
    X(cuda_result, cuMemcpy3DWithAttributesAsync_ptsz, (void *op, unsigned long long flags, void *hStream), (op, flags, hStream), ) \
    X(cuda_result, cuMemcpy3D_v2, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpy3D_v2_ptds, (void *pCopy), (pCopy), ) \
    X(cuda_result, cuMemcpyAsync, (unsigned long long dst, unsigned long long src, size_t ByteCount, void *hStream), (dst, src, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyAsync_ptsz, (unsigned long long dst, unsigned long long src, size_t ByteCount, void *hStream), (dst, src, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyAtoA, (void *dstArray, unsigned int dstOffset, void *srcArray, unsigned int srcOffset, unsigned int ByteCount), (dstArray, dstOffset, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyAtoA_v2, (void *dstArray, size_t dstOffset, void *srcArray, size_t srcOffset, size_t ByteCount), (dstArray, dstOffset, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyAtoA_v2_ptds, (void *dstArray, size_t dstOffset, void *srcArray, size_t srcOffset, size_t ByteCount), (dstArray, dstOffset, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyAtoD, (unsigned int dstDevice, void *srcArray, unsigned int srcOffset, unsigned int ByteCount), (dstDevice, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyAtoD_v2, (unsigned long long dstDevice, void *srcArray, size_t srcOffset, size_t ByteCount), (dstDevice, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyAtoD_v2_ptds, (unsigned long long dstDevice, void *srcArray, size_t srcOffset, size_t ByteCount), (dstDevice, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyAtoH, (void *dstHost, void *srcArray, unsigned int srcOffset, unsigned int ByteCount), (dstHost, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyAtoHAsync, (void *dstHost, void *srcArray, unsigned int srcOffset, unsigned int ByteCount, void *hStream), (dstHost, srcArray, srcOffset, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyAtoHAsync_v2, (void *dstHost, void *srcArray, size_t srcOffset, size_t ByteCount, void *hStream), (dstHost, srcArray, srcOffset, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyAtoHAsync_v2_ptsz, (void *dstHost, void *srcArray, size_t srcOffset, size_t ByteCount, void *hStream), (dstHost, srcArray, srcOffset, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyAtoH_v2, (void *dstHost, void *srcArray, size_t srcOffset, size_t ByteCount), (dstHost, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyAtoH_v2_ptds, (void *dstHost, void *srcArray, size_t srcOffset, size_t ByteCount), (dstHost, srcArray, srcOffset, ByteCount), ) \
    X(cuda_result, cuMemcpyBatchAsync, (void *dsts, void *srcs, void *sizes, size_t count, void *attrs, void *attrsIdxs, size_t numAttrs, void *failIdx, void *hStream), (dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, failIdx, hStream), ) \
    X(cuda_result, cuMemcpyBatchAsync_ptsz, (void *dsts, void *srcs, void *sizes, size_t count, void *attrs, void *attrsIdxs, size_t numAttrs, void *failIdx, void *hStream), (dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, failIdx, hStream), ) \
    X(cuda_result, cuMemcpyBatchAsync_v2, (void *dsts, void *srcs, void *sizes, size_t count, void *attrs, void *attrsIdxs, size_t numAttrs, void *hStream), (dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, hStream), ) \
    X(cuda_result, cuMemcpyBatchAsync_v2_ptsz, (void *dsts, void *srcs, void *sizes, size_t count, void *attrs, void *attrsIdxs, size_t numAttrs, void *hStream), (dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, hStream), ) \
    X(cuda_result, cuMemcpyDtoA, (void *dstArray, unsigned int dstOffset, unsigned int srcDevice, unsigned int ByteCount), (dstArray, dstOffset, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyDtoA_v2, (void *dstArray, size_t dstOffset, unsigned long long srcDevice, size_t ByteCount), (dstArray, dstOffset, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyDtoA_v2_ptds, (void *dstArray, size_t dstOffset, unsigned long long srcDevice, size_t ByteCount), (dstArray, dstOffset, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyDtoD, (unsigned int dstDevice, unsigned int srcDevice, unsigned int ByteCount), (dstDevice, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyDtoDAsync, (unsigned int dstDevice, unsigned int srcDevice, unsigned int ByteCount, void *hStream), (dstDevice, srcDevice, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyDtoDAsync_v2, (unsigned long long dstDevice, unsigned long long srcDevice, size_t ByteCount, void *hStream), (dstDevice, srcDevice, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyDtoDAsync_v2_ptsz, (unsigned long long dstDevice, unsigned long long srcDevice, size_t ByteCount, void *hStream), (dstDevice, srcDevice, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyDtoD_v2, (unsigned long long dstDevice, unsigned long long srcDevice, size_t ByteCount), (dstDevice, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyDtoD_v2_ptds, (unsigned long long dstDevice, unsigned long long srcDevice, size_t ByteCount), (dstDevice, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyDtoH, (void *dstHost, unsigned int srcDevice, unsigned int ByteCount), (dstHost, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyDtoHAsync, (void *dstHost, unsigned int srcDevice, unsigned int ByteCount, void *hStream), (dstHost, srcDevice, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyDtoHAsync_v2, (void *dstHost, unsigned long long srcDevice, size_t ByteCount, void *hStream), (dstHost, srcDevice, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyDtoHAsync_v2_ptsz, (void *dstHost, unsigned long long srcDevice, size_t ByteCount, void *hStream), (dstHost, srcDevice, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyDtoH_v2, (void *dstHost, unsigned long long srcDevice, size_t ByteCount), (dstHost, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyDtoH_v2_ptds, (void *dstHost, unsigned long long srcDevice, size_t ByteCount), (dstHost, srcDevice, ByteCount), ) \
    X(cuda_result, cuMemcpyHtoA, (void *dstArray, unsigned int dstOffset, void *srcHost, unsigned int ByteCount), (dstArray, dstOffset, srcHost, ByteCount), ) \
    X(cuda_result, cuMemcpyHtoAAsync, (void *dstArray, unsigned int dstOffset, void *srcHost, unsigned int ByteCount, void *hStream), (dstArray, dstOffset, srcHost, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyHtoAAsync_v2, (void *dstArray, size_t dstOffset, void *srcHost, size_t ByteCount, void *hStream), (dstArray, dstOffset, srcHost, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyHtoAAsync_v2_ptsz, (void *dstArray, size_t dstOffset, void *srcHost, size_t ByteCount, void *hStream), (dstArray, dstOffset, srcHost, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyHtoA_v2, (void *dstArray, size_t dstOffset, void *srcHost, size_t ByteCount), (dstArray, dstOffset, srcHost, ByteCount), ) \
    X(cuda_result, cuMemcpyHtoA_v2_ptds, (void *dstArray, size_t dstOffset, void *srcHost, size_t ByteCount), (dstArray, dstOffset, srcHost, ByteCount), ) \
    X(cuda_result, cuMemcpyHtoD, (unsigned int dstDevice, void *srcHost, unsigned int ByteCount), (dstDevice, srcHost, ByteCount), ) \
    X(cuda_result, cuMemcpyHtoDAsync, (unsigned int dstDevice, void *srcHost, unsigned int ByteCount, void *hStream), (dstDevice, srcHost, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyHtoDAsync_v2, (unsigned long long dstDevice, void *srcHost, size_t ByteCount, void *hStream), (dstDevice, srcHost, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyHtoDAsync_v2_ptsz, (unsigned long long dstDevice, void *srcHost, size_t ByteCount, void *hStream), (dstDevice, srcHost, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyHtoD_v2, (unsigned long long dstDevice, void *srcHost, size_t ByteCount), (dstDevice, srcHost, ByteCount), ) \
    X(cuda_result, cuMemcpyHtoD_v2_ptds, (unsigned long long dstDevice, void *srcHost, size_t ByteCount), (dstDevice, srcHost, ByteCount), ) \
    X(cuda_result, cuMemcpyPeer, (unsigned long long dstDevice, void *dstContext, unsigned long long srcDevice, void *srcContext, size_t ByteCount), (dstDevice, dstContext, srcDevice, srcContext, ByteCount), ) \
    X(cuda_result, cuMemcpyPeerAsync, (unsigned long long dstDevice, void *dstContext, unsigned long long srcDevice, void *srcContext, size_t ByteCount, void *hStream), (dstDevice, dstContext, srcDevice, srcContext, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyPeerAsync_ptsz, (unsigned long long dstDevice, void *dstContext, unsigned long long srcDevice, void *srcContext, size_t ByteCount, void *hStream), (dstDevice, dstContext, srcDevice, srcContext, ByteCount, hStream), ) \
    X(cuda_result, cuMemcpyPeer_ptds, (unsigned long long dstDevice, void *dstContext, unsigned long long srcDevice, void *srcContext, size_t ByteCount), (dstDevice, dstContext, srcDevice, srcContext, ByteCount), ) \
    X(cuda_result, cuMemcpyWithAttributesAsync, (unsigned long long dst, unsigned long long src, size_t size, void *attr, void *hStream), (dst, src, size, attr, hStream), ) \
    X(cuda_result, cuMemcpyWithAttributesAsync_ptsz, (unsigned long long dst, unsigned long long src, size_t size, void *attr, void *hStream), (dst, src, size, attr, hStream), ) \
    X(cuda_result, cuMemcpy_ptds, (unsigned long long dst, unsigned long long src, size_t ByteCount), (dst, src, ByteCount), ) \
    X(cuda_result, cuMemsetD16, (unsigned int dstDevice, unsigned short us, unsigned int N), (dstDevice, us, N), ) \
    X(cuda_result, cuMemsetD16Async, (unsigned long long dstDevice, unsigned short us, size_t N, void *hStream), (dstDevice, us, N, hStream), ) \
    X(cuda_result, cuMemsetD16Async_ptsz, (unsigned long long dstDevice, unsigned short us, size_t N, void *hStream), (dstDevice, us, N, hStream), ) \
    X(cuda_result, cuMemsetD16_v2, (unsigned long long dstDevice, unsigned short us, size_t N), (dstDevice, us, N), ) \
    X(cuda_result, cuMemsetD16_v2_ptds, (unsigned long long dstDevice, unsigned short us, size_t N), (dstDevice, us, N), ) \
    X(cuda_result, cuMemsetD2D16, (unsigned int dstDevice, unsigned int dstPitch, unsigned short us, unsigned int Width, unsigned int Height), (dstDevice, dstPitch, us, Width, Height), ) \
    X(cuda_result, cuMemsetD2D16Async, (unsigned long long dstDevice, size_t dstPitch, unsigned short us, size_t Width, size_t Height, void *hStream), (dstDevice, dstPitch, us, Width, Height, hStream), ) \
    X(cuda_result, cuMemsetD2D16Async_ptsz, (unsigned long long dstDevice, size_t dstPitch, unsigned short us, size_t Width, size_t Height, void *hStream), (dstDevice, dstPitch, us, Width, Height, hStream), ) \
    X(cuda_result, cuMemsetD2D16_v2, (unsigned long long dstDevice, size_t dstPitch, unsigned short us, size_t Width, size_t Height), (dstDevice, dstPitch, us, Width, Height), ) \
    X(cuda_result, cuMemsetD2D16_v2_ptds, (unsigned long long dstDevice, size_t dstPitch, unsigned short us, size_t Width, size_t Height), (dstDevice, dstPitch, us, Width, Height), ) \
    X(cuda_result, cuMemsetD2D32, (unsigned int dstDevice, unsigned int dstPitch, unsigned int ui, unsigned int Width, unsigned int Height), (dstDevice, dstPitch, ui, Width, Height), ) \
    X(cuda_result, cuMemsetD2D32Async, (unsigned long long dstDevice, size_t dstPitch, unsigned int ui, size_t Width, size_t Height, void *hStream), (dstDevice, dstPitch, ui, Width, Height, hStream), ) \
    X(cuda_result, cuMemsetD2D32Async_ptsz, (unsigned long long dstDevice, size_t dstPitch, unsigned int ui, size_t Width, size_t Height, void *hStream), (dstDevice, dstPitch, ui, Width, Height, hStream), ) \
    X(cuda_result, cuMemsetD2D32_v2, (unsigned long long dstDevice, size_t dstPitch, unsigned int ui, size_t Width, size_t Height), (dstDevice, dstPitch, ui, Width, Height), ) \
    X(cuda_result, cuMemsetD2D32_v2_ptds, (unsigned long long dstDevice, size_t dstPitch, unsigned int ui, size_t Width, size_t Height), (dstDevice, dstPitch, ui, Width, Height), ) \
    X(cuda_result, cuMemsetD2D8, (unsigned int dstDevice, unsigned int dstPitch, unsigned char uc, unsigned int Width, unsigned int Height), (dstDevice, dstPitch, uc, Width, Height), ) \
    X(cuda_result, cuMemsetD2D8Async, (unsigned long long dstDevice, size_t dstPitch, unsigned char uc, size_t Width, size_t Height, void *hStream), (dstDevice, dstPitch, uc, Width, Height, hStream), ) \
    X(cuda_result, cuMemsetD2D8Async_ptsz, (unsigned long long dstDevice, size_t dstPitch, unsigned char uc, size_t Width, size_t Height, void *hStream), (dstDevice, dstPitch, uc, Width, Height, hStream), ) \
    X(cuda_result, cuMemsetD2D8_v2, (unsigned long long dstDevice, size_t dstPitch, unsigned char uc, size_t Width, size_t Height), (dstDevice, dstPitch, uc, Width, Height), ) \
    X(cuda_result, cuMemsetD2D8_v2_ptds, (unsigned long long dstDevice, size_t dstPitch, unsigned char uc, size_t Width, size_t Height), (dstDevice, dstPitch, uc, Width, Height), ) \
    X(cuda_result, cuMemsetD32, (unsigned int dstDevice, unsigned int ui, unsigned int N), (dstDevice, ui, N), ) \
    X(cuda_result, cuMemsetD32Async, (unsigned long long dstDevice, unsigned int ui, size_t N, void *hStream), (dstDevice, ui, N, hStream), ) \
    X(cuda_result, cuMemsetD32Async_ptsz, (unsigned long long dstDevice, unsigned int ui, size_t N, void *hStream), (dstDevice, ui, N, hStream), ) \
    X(cuda_result, cuMemsetD32_v2, (unsigned long long dstDevice, unsigned int ui, size_t N), (dstDevice, ui, N), ) \
    X(cuda_result, cuMemsetD32_v2_ptds, (unsigned long long dstDevice, unsigned int ui, size_t N), (dstDevice, ui, N), ) \
    X(cuda_result, cuMemsetD8, (unsigned int dstDevice, unsigned char uc, unsigned int N), (dstDevice, uc, N), ) \
    X(cuda_result, cuMemsetD8Async, (unsigned long long dstDevice, unsigned char uc, size_t N, void *hStream), (dstDevice, uc, N, hStream), ) \
    X(cuda_result, cuMemsetD8Async_ptsz, (unsigned long long dstDevice, unsigned char uc, size_t N, void *hStream), (dstDevice, uc, N, hStream), ) \
    X(cuda_result, cuMemsetD8_v2, (unsigned long long dstDevice, unsigned char uc, size_t N), (dstDevice, uc, N), ) \
    X(cuda_result, cuMemsetD8_v2_ptds, (unsigned long long dstDevice, unsigned char uc, size_t N), (dstDevice, uc, N), ) \
    X(cuda_result, cuMipmappedArrayCreate, (void *pHandle, void *pMipmappedArrayDesc, unsigned int numMipmapLevels), (pHandle, pMipmappedArrayDesc, numMipmapLevels), ) \
    X(cuda_result, cuMipmappedArrayDestroy, (void *hMipmappedArray), (hMipmappedArray), ) \
    X(cuda_result, cuMipmappedArrayGetLevel, (void *pLevelArray, void *hMipmappedArray, unsigned int level), (pLevelArray, hMipmappedArray, level), ) \
    X(cuda_result, cuMipmappedArrayGetMemoryRequirements, (void *memoryRequirements, void *mipmap, int device), (memoryRequirements, mipmap, device), ) \
    X(cuda_result, cuMipmappedArrayGetSparseProperties, (void *sparseProperties, void *mipmap), (sparseProperties, mipmap), ) \
    X(cuda_result, cuModuleEnumerateFunctions, (void *functions, unsigned int numFunctions, void *mod), (functions, numFunctions, mod), ) \
    X(cuda_result, cuModuleGetFunction, (void *hfunc, void *hmod, void *name), (hfunc, hmod, name), ) \
    X(cuda_result, cuModuleGetFunctionCount, (void *count, void *mod), (count, mod), ) \
    X(cuda_result, cuModuleGetGlobal, (void *dptr, void *bytes, void *hmod, void *name), (dptr, bytes, hmod, name), ) \
    X(cuda_result, cuModuleGetGlobal_v2, (void *dptr, void *bytes, void *hmod, void *name), (dptr, bytes, hmod, name), ) \
    X(cuda_result, cuModuleGetLoadingMode, (void *mode), (mode), ) \
    X(cuda_result, cuModuleGetSurfRef, (void *pSurfRef, void *hmod, void *name), (pSurfRef, hmod, name), ) \
    X(cuda_result, cuModuleGetTexRef, (void *pTexRef, void *hmod, void *name), (pTexRef, hmod, name), ) \
    X(cuda_result, cuModuleLoad, (void *module, void *fname), (module, fname), ) \
    X(cuda_result, cuModuleLoadData, (void *module, void *image), (module, image), ) \
    X(cuda_result, cuModuleLoadDataEx, (void *module, void *image, unsigned int numOptions, void *options, void *optionValues), (module, image, numOptions, options, optionValues), ) \
    X(cuda_result, cuModuleLoadFatBinary, (void *module, void *fatCubin), (module, fatCubin), ) \
    X(cuda_result, cuModuleUnload, (void *hmod), (hmod), ) \
    X(cuda_result, cuMulticastAddDevice, (unsigned long long mcHandle, int dev), (mcHandle, dev), ) \
    X(cuda_result, cuMulticastBindAddr, (unsigned long long mcHandle, size_t mcOffset, unsigned long long memptr, size_t size, unsigned long long flags), (mcHandle, mcOffset, memptr, size, flags), ) \
    X(cuda_result, cuMulticastBindAddr_v2, (unsigned long long mcHandle, int dev, size_t mcOffset, unsigned long long memptr, size_t size, unsigned long long flags), (mcHandle, dev, mcOffset, memptr, size, flags), ) \
    X(cuda_result, cuMulticastBindMem, (unsigned long long mcHandle, size_t mcOffset, unsigned long long memHandle, size_t memOffset, size_t size, unsigned long long flags), (mcHandle, mcOffset, memHandle, memOffset, size, flags), ) \
    X(cuda_result, cuMulticastBindMem_v2, (unsigned long long mcHandle, int dev, size_t mcOffset, unsigned long long memHandle, size_t memOffset, size_t size, unsigned long long flags), (mcHandle, dev, mcOffset, memHandle, memOffset, size, flags), ) \
    X(cuda_result, cuMulticastCreate, (void *mcHandle, void *prop), (mcHandle, prop), ) \
    X(cuda_result, cuMulticastGetGranularity, (void *granularity, void *prop, unsigned int option), (granularity, prop, option), ) \
    X(cuda_result, cuMulticastUnbind, (unsigned long long mcHandle, int dev, size_t mcOffset, size_t size), (mcHandle, dev, mcOffset, size), ) \
    X(cuda_result, cuOccupancyAvailableDynamicSMemPerBlock, (void *dynamicSmemSize, void *func, int numBlocks, int blockSize), (dynamicSmemSize, func, numBlocks, blockSize), ) \
    X(cuda_result, cuOccupancyMaxActiveBlocksPerMultiprocessor, (void *numBlocks, void *func, int blockSize, size_t dynamicSMemSize), (numBlocks, func, blockSize, dynamicSMemSize), ) \
    X(cuda_result, cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, (void *numBlocks, void *func, int blockSize, size_t dynamicSMemSize, unsigned int flags), (numBlocks, func, blockSize, dynamicSMemSize, flags), ) \
    X(cuda_result, cuOccupancyMaxActiveClusters, (void *numClusters, void *func, void *config), (numClusters, func, config), ) \
    X(cuda_result, cuOccupancyMaxPotentialBlockSize, (void *minGridSize, void *blockSize, void *func, void (*blockSizeToDynamicSMemSize)(void), size_t dynamicSMemSize, int blockSizeLimit), (minGridSize, blockSize, func, blockSizeToDynamicSMemSize, dynamicSMemSize, blockSizeLimit), ) \
    X(cuda_result, cuOccupancyMaxPotentialBlockSizeWithFlags, (void *minGridSize, void *blockSize, void *func, void (*blockSizeToDynamicSMemSize)(void), size_t dynamicSMemSize, int blockSizeLimit, unsigned int flags), (minGridSize, blockSize, func, blockSizeToDynamicSMemSize, dynamicSMemSize, blockSizeLimit, flags), ) \
    X(cuda_result, cuOccupancyMaxPotentialClusterSize, (void *clusterSize, void *func, void *config), (clusterSize, func, config), ) \
    X(cuda_result, cuParamSetSize, (void *hfunc, unsigned int numbytes), (hfunc, numbytes), ) \
    X(cuda_result, cuParamSetTexRef, (void *hfunc, int texunit, void *hTexRef), (hfunc, texunit, hTexRef), ) \
    X(cuda_result, cuParamSetf, (void *hfunc, int offset, float value), (hfunc, offset, value), ) \
    X(cuda_result, cuParamSeti, (void *hfunc, int offset, unsigned int value), (hfunc, offset, value), ) \
    X(cuda_result, cuParamSetv, (void *hfunc, int offset, void *ptr, unsigned int numbytes), (hfunc, offset, ptr, numbytes), ) \
    X(cuda_result, cuPointerGetAttribute, (void *data, unsigned int attribute, unsigned long long ptr), (data, attribute, ptr), ) \
    X(cuda_result, cuPointerGetAttributes, (unsigned int numAttributes, void *attributes, void *data, unsigned long long ptr), (numAttributes, attributes, data, ptr), ) \
    X(cuda_result, cuPointerSetAttribute, (void *value, unsigned int attribute, unsigned long long ptr), (value, attribute, ptr), ) \
    X(cuda_result, cuProfilerInitialize, (void *configFile, void *outputFile, unsigned int outputMode), (configFile, outputFile, outputMode), ) \
    X(cuda_result, cuProfilerStart, (void), (), ) \
    X(cuda_result, cuProfilerStop, (void), (), ) \
    X(cuda_result, cuSignalExternalSemaphoresAsync, (void *extSemArray, void *paramsArray, unsigned int numExtSems, void *stream), (extSemArray, paramsArray, numExtSems, stream), ) \
    X(cuda_result, cuSignalExternalSemaphoresAsync_ptsz, (void *extSemArray, void *paramsArray, unsigned int numExtSems, void *stream), (extSemArray, paramsArray, numExtSems, stream), ) \
    X(cuda_result, cuStreamAddCallback, (void *hStream, void (*callback)(void), void *userData, unsigned int flags), (hStream, callback, userData, flags), ) \
    X(cuda_result, cuStreamAddCallback_ptsz, (void *hStream, void (*callback)(void), void *userData, unsigned int flags), (hStream, callback, userData, flags), ) \
    X(cuda_result, cuStreamAttachMemAsync, (void *hStream, unsigned long long dptr, size_t length, unsigned int flags), (hStream, dptr, length, flags), ) \
    X(cuda_result, cuStreamAttachMemAsync_ptsz, (void *hStream, unsigned long long dptr, size_t length, unsigned int flags), (hStream, dptr, length, flags), ) \
    X(cuda_result, cuStreamBatchMemOp, (void *stream, unsigned int count, void *paramArray, unsigned int flags), (stream, count, paramArray, flags), ) \
    X(cuda_result, cuStreamBatchMemOp_ptsz, (void *stream, unsigned int count, void *paramArray, unsigned int flags), (stream, count, paramArray, flags), ) \
    X(cuda_result, cuStreamBatchMemOp_v2, (void *stream, unsigned int count, void *paramArray, unsigned int flags), (stream, count, paramArray, flags), ) \
    X(cuda_result, cuStreamBatchMemOp_v2_ptsz, (void *stream, unsigned int count, void *paramArray, unsigned int flags), (stream, count, paramArray, flags), ) \
    X(cuda_result, cuStreamBeginCapture, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamBeginCaptureToCig, (void *hStream, void *streamCigCaptureParams), (hStream, streamCigCaptureParams), ) \
    X(cuda_result, cuStreamBeginCaptureToCig_ptsz, (void *hStream, void *streamCigCaptureParams), (hStream, streamCigCaptureParams), ) \
    X(cuda_result, cuStreamBeginCaptureToGraph, (void *hStream, void *hGraph, void *dependencies, void *dependencyData, size_t numDependencies, unsigned int mode), (hStream, hGraph, dependencies, dependencyData, numDependencies, mode), ) \
    X(cuda_result, cuStreamBeginCaptureToGraph_ptsz, (void *hStream, void *hGraph, void *dependencies, void *dependencyData, size_t numDependencies, unsigned int mode), (hStream, hGraph, dependencies, dependencyData, numDependencies, mode), ) \
    X(cuda_result, cuStreamBeginCapture_ptsz, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamBeginCapture_v2, (void *hStream, unsigned int mode), (hStream, mode), ) \
    X(cuda_result, cuStreamBeginCapture_v2_ptsz, (void *hStream, unsigned int mode), (hStream, mode), ) \
    X(cuda_result, cuStreamBeginRecaptureToGraph, (void *hStream, unsigned int mode, void *hGraph, void (*callbackFunc)(void), void *userData), (hStream, mode, hGraph, callbackFunc, userData), ) \
    X(cuda_result, cuStreamBeginRecaptureToGraph_ptsz, (void *hStream, unsigned int mode, void *hGraph, void (*callbackFunc)(void), void *userData), (hStream, mode, hGraph, callbackFunc, userData), ) \
    X(cuda_result, cuStreamCopyAttributes, (void *dstStream, void *srcStream), (dstStream, srcStream), ) \
    X(cuda_result, cuStreamCopyAttributes_ptsz, (void *dst, void *src), (dst, src), ) \
    X(cuda_result, cuStreamCreate, (void *phStream, unsigned int Flags), (phStream, Flags), ) \
    X(cuda_result, cuStreamCreateWithPriority, (void *phStream, unsigned int flags, int priority), (phStream, flags, priority), ) \
    X(cuda_result, cuStreamDestroy, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamDestroy_v2, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamEndCapture, (void *hStream, void *phGraph), (hStream, phGraph), ) \
    X(cuda_result, cuStreamEndCaptureToCig, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamEndCaptureToCig_ptsz, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamEndCapture_ptsz, (void *hStream, void *phGraph), (hStream, phGraph), ) \
    X(cuda_result, cuStreamGetAttribute, (void *hStream, unsigned int attr, void *value), (hStream, attr, value), ) \
    X(cuda_result, cuStreamGetAttribute_ptsz, (void *hStream, unsigned int attr, void *value_out), (hStream, attr, value_out), ) \
    X(cuda_result, cuStreamGetCaptureInfo, (void *hStream, void *captureStatus_out, void *id_out), (hStream, captureStatus_out, id_out), ) \
    X(cuda_result, cuStreamGetCaptureInfo_ptsz, (void *hStream, void *captureStatus_out, void *id_out), (hStream, captureStatus_out, id_out), ) \
    X(cuda_result, cuStreamGetCaptureInfo_v2, (void *hStream, void *captureStatus_out, void *id_out, void *graph_out, void *dependencies_out, void *numDependencies_out), (hStream, captureStatus_out, id_out, graph_out, dependencies_out, numDependencies_out), ) \
    X(cuda_result, cuStreamGetCaptureInfo_v2_ptsz, (void *hStream, void *captureStatus_out, void *id_out, void *graph_out, void *dependencies_out, void *numDependencies_out), (hStream, captureStatus_out, id_out, graph_out, dependencies_out, numDependencies_out), ) \
    X(cuda_result, cuStreamGetCaptureInfo_v3, (void *hStream, void *captureStatus_out, void *id_out, void *graph_out, void *dependencies_out, void *edgeData_out, void *numDependencies_out), (hStream, captureStatus_out, id_out, graph_out, dependencies_out, edgeData_out, numDependencies_out), ) \
    X(cuda_result, cuStreamGetCaptureInfo_v3_ptsz, (void *hStream, void *captureStatus_out, void *id_out, void *graph_out, void *dependencies_out, void *edgeData_out, void *numDependencies_out), (hStream, captureStatus_out, id_out, graph_out, dependencies_out, edgeData_out, numDependencies_out), ) \
    X(cuda_result, cuStreamGetCtx, (void *hStream, void *pctx), (hStream, pctx), ) \
    X(cuda_result, cuStreamGetCtx_ptsz, (void *hStream, void *pctx), (hStream, pctx), ) \
    X(cuda_result, cuStreamGetCtx_v2, (void *hStream, void *pCtx, void *pGreenCtx), (hStream, pCtx, pGreenCtx), ) \
    X(cuda_result, cuStreamGetCtx_v2_ptsz, (void *hStream, void *pCtx, void *pGreenCtx), (hStream, pCtx, pGreenCtx), ) \
    X(cuda_result, cuStreamGetDevResource, (void *hStream, void *resource, unsigned int type), (hStream, resource, type), ) \
    X(cuda_result, cuStreamGetDevResource_ptsz, (void *hStream, void *resource, unsigned int type), (hStream, resource, type), ) \
    X(cuda_result, cuStreamGetDevice, (void *hStream, void *device), (hStream, device), ) \
    X(cuda_result, cuStreamGetDevice_ptsz, (void *hStream, void *device), (hStream, device), ) \
    X(cuda_result, cuStreamGetFlags, (void *hStream, void *flags), (hStream, flags), ) \
    X(cuda_result, cuStreamGetFlags_ptsz, (void *hStream, void *flags), (hStream, flags), ) \
    X(cuda_result, cuStreamGetGreenCtx, (void *hStream, void *phCtx), (hStream, phCtx), ) \
    X(cuda_result, cuStreamGetId, (void *hStream, void *streamId), (hStream, streamId), ) \
    X(cuda_result, cuStreamGetId_ptsz, (void *hStream, void *streamId), (hStream, streamId), ) \
    X(cuda_result, cuStreamGetPriority, (void *hStream, void *priority), (hStream, priority), ) \
    X(cuda_result, cuStreamGetPriority_ptsz, (void *hStream, void *priority), (hStream, priority), ) \
    X(cuda_result, cuStreamIsCapturing, (void *hStream, void *captureStatus), (hStream, captureStatus), ) \
    X(cuda_result, cuStreamIsCapturing_ptsz, (void *hStream, void *captureStatus), (hStream, captureStatus), ) \
    X(cuda_result, cuStreamQuery, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamQuery_ptsz, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamSetAttribute, (void *hStream, unsigned int attr, void *param), (hStream, attr, param), ) \
    X(cuda_result, cuStreamSetAttribute_ptsz, (void *hStream, unsigned int attr, void *value), (hStream, attr, value), ) \
    X(cuda_result, cuStreamSynchronize, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamSynchronize_ptsz, (void *hStream), (hStream), ) \
    X(cuda_result, cuStreamUpdateCaptureDependencies, (void *hStream, void *dependencies, size_t numDependencies, unsigned int flags), (hStream, dependencies, numDependencies, flags), ) \
    X(cuda_result, cuStreamUpdateCaptureDependencies_ptsz, (void *hStream, void *dependencies, size_t numDependencies, unsigned int flags), (hStream, dependencies, numDependencies, flags), ) \
    X(cuda_result, cuStreamUpdateCaptureDependencies_v2, (void *hStream, void *dependencies, void *dependencyData, size_t numDependencies, unsigned int flags), (hStream, dependencies, dependencyData, numDependencies, flags), ) \
    X(cuda_result, cuStreamUpdateCaptureDependencies_v2_ptsz, (void *hStream, void *dependencies, void *dependencyData, size_t numDependencies, unsigned int flags), (hStream, dependencies, dependencyData, numDependencies, flags), ) \
    X(cuda_result, cuStreamWaitEvent, (void *hStream, void *hEvent, unsigned int Flags), (hStream, hEvent, Flags), ) \
    X(cuda_result, cuStreamWaitEvent_ptsz, (void *hStream, void *hEvent, unsigned int Flags), (hStream, hEvent, Flags), ) \
    X(cuda_result, cuStreamWaitValue32, (void *stream, unsigned long long addr, unsigned int value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWaitValue32_ptsz, (void *stream, unsigned long long addr, unsigned int value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWaitValue32_v2, (void *stream, unsigned long long addr, unsigned int value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWaitValue32_v2_ptsz, (void *stream, unsigned long long addr, unsigned int value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWaitValue64, (void *stream, unsigned long long addr, unsigned long long value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWaitValue64_ptsz, (void *stream, unsigned long long addr, unsigned long long value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWaitValue64_v2, (void *stream, unsigned long long addr, unsigned long long value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWaitValue64_v2_ptsz, (void *stream, unsigned long long addr, unsigned long long value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWriteValue32, (void *stream, unsigned long long addr, unsigned int value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWriteValue32_ptsz, (void *stream, unsigned long long addr, unsigned int value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWriteValue32_v2, (void *stream, unsigned long long addr, unsigned int value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWriteValue32_v2_ptsz, (void *stream, unsigned long long addr, unsigned int value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWriteValue64, (void *stream, unsigned long long addr, unsigned long long value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWriteValue64_ptsz, (void *stream, unsigned long long addr, unsigned long long value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWriteValue64_v2, (void *stream, unsigned long long addr, unsigned long long value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuStreamWriteValue64_v2_ptsz, (void *stream, unsigned long long addr, unsigned long long value, unsigned int flags), (stream, addr, value, flags), ) \
    X(cuda_result, cuSurfObjectCreate, (void *pSurfObject, void *pResDesc), (pSurfObject, pResDesc), ) \
    X(cuda_result, cuSurfObjectDestroy, (unsigned long long surfObject), (surfObject), ) \
    X(cuda_result, cuSurfObjectGetResourceDesc, (void *pResDesc, unsigned long long surfObject), (pResDesc, surfObject), ) \
    X(cuda_result, cuSurfRefGetArray, (void *phArray, void *hSurfRef), (phArray, hSurfRef), ) \
    X(cuda_result, cuSurfRefSetArray, (void *hSurfRef, void *hArray, unsigned int Flags), (hSurfRef, hArray, Flags), ) \
    X(cuda_result, cuTensorMapEncodeIm2col, (void *tensorMap, unsigned int tensorDataType, unsigned int tensorRank, void *globalAddress, void *globalDim, void *globalStrides, void *pixelBoxLowerCorner, void *pixelBoxUpperCorner, unsigned int channelsPerPixel, unsigned int pixelsPerColumn, void *elementStrides, unsigned int interleave, unsigned int swizzle, unsigned int l2Promotion, unsigned int oobFill), (tensorMap, tensorDataType, tensorRank, globalAddress, globalDim, globalStrides, pixelBoxLowerCorner, pixelBoxUpperCorner, channelsPerPixel, pixelsPerColumn, elementStrides, interleave, swizzle, l2Promotion, oobFill), ) \
    X(cuda_result, cuTensorMapEncodeIm2colWide, (void *tensorMap, unsigned int tensorDataType, unsigned int tensorRank, void *globalAddress, void *globalDim, void *globalStrides, int pixelBoxLowerCornerWidth, int pixelBoxUpperCornerWidth, unsigned int channelsPerPixel, unsigned int pixelsPerColumn, void *elementStrides, unsigned int interleave, unsigned int mode, unsigned int swizzle, unsigned int l2Promotion, unsigned int oobFill), (tensorMap, tensorDataType, tensorRank, globalAddress, globalDim, globalStrides, pixelBoxLowerCornerWidth, pixelBoxUpperCornerWidth, channelsPerPixel, pixelsPerColumn, elementStrides, interleave, mode, swizzle, l2Promotion, oobFill), ) \
    X(cuda_result, cuTensorMapEncodeTiled, (void *tensorMap, unsigned int tensorDataType, unsigned int tensorRank, void *globalAddress, void *globalDim, void *globalStrides, void *boxDim, void *elementStrides, unsigned int interleave, unsigned int swizzle, unsigned int l2Promotion, unsigned int oobFill), (tensorMap, tensorDataType, tensorRank, globalAddress, globalDim, globalStrides, boxDim, elementStrides, interleave, swizzle, l2Promotion, oobFill), ) \
    X(cuda_result, cuTensorMapReplaceAddress, (void *tensorMap, void *globalAddress), (tensorMap, globalAddress), ) \
    X(cuda_result, cuTensorMapSetAllocationClass, (void *tensorMap, unsigned int allocClass, void *outAllocClass), (tensorMap, allocClass, outAllocClass), ) \
    X(cuda_result, cuTexObjectCreate, (void *pTexObject, void *pResDesc, void *pTexDesc, void *pResViewDesc), (pTexObject, pResDesc, pTexDesc, pResViewDesc), ) \
    X(cuda_result, cuTexObjectDestroy, (unsigned long long texObject), (texObject), ) \
    X(cuda_result, cuTexObjectGetResourceDesc, (void *pResDesc, unsigned long long texObject), (pResDesc, texObject), ) \
    X(cuda_result, cuTexObjectGetResourceViewDesc, (void *pResViewDesc, unsigned long long texObject), (pResViewDesc, texObject), ) \
    X(cuda_result, cuTexObjectGetTextureDesc, (void *pTexDesc, unsigned long long texObject), (pTexDesc, texObject), ) \
    X(cuda_result, cuTexRefCreate, (void *pTexRef), (pTexRef), ) \
    X(cuda_result, cuTexRefDestroy, (void *hTexRef), (hTexRef), ) \
    X(cuda_result, cuTexRefGetAddress, (void *pdptr, void *hTexRef), (pdptr, hTexRef), ) \
    X(cuda_result, cuTexRefGetAddressMode, (void *pam, void *hTexRef, int dim), (pam, hTexRef, dim), ) \
    X(cuda_result, cuTexRefGetAddress_v2, (void *pdptr, void *hTexRef), (pdptr, hTexRef), ) \
    X(cuda_result, cuTexRefGetArray, (void *phArray, void *hTexRef), (phArray, hTexRef), ) \
    X(cuda_result, cuTexRefGetBorderColor, (void *pBorderColor, void *hTexRef), (pBorderColor, hTexRef), ) \
    X(cuda_result, cuTexRefGetFilterMode, (void *pfm, void *hTexRef), (pfm, hTexRef), ) \
    X(cuda_result, cuTexRefGetFlags, (void *pFlags, void *hTexRef), (pFlags, hTexRef), ) \
    X(cuda_result, cuTexRefGetFormat, (void *pFormat, void *pNumChannels, void *hTexRef), (pFormat, pNumChannels, hTexRef), ) \
    X(cuda_result, cuTexRefGetMaxAnisotropy, (void *pmaxAniso, void *hTexRef), (pmaxAniso, hTexRef), ) \
    X(cuda_result, cuTexRefGetMipmapFilterMode, (void *pfm, void *hTexRef), (pfm, hTexRef), ) \
    X(cuda_result, cuTexRefGetMipmapLevelBias, (void *pbias, void *hTexRef), (pbias, hTexRef), ) \
    X(cuda_result, cuTexRefGetMipmapLevelClamp, (void *pminMipmapLevelClamp, void *pmaxMipmapLevelClamp, void *hTexRef), (pminMipmapLevelClamp, pmaxMipmapLevelClamp, hTexRef), ) \
    X(cuda_result, cuTexRefGetMipmappedArray, (void *phMipmappedArray, void *hTexRef), (phMipmappedArray, hTexRef), ) \
    X(cuda_result, cuTexRefSetAddress, (void *ByteOffset, void *hTexRef, unsigned int dptr, unsigned int bytes), (ByteOffset, hTexRef, dptr, bytes), ) \
    X(cuda_result, cuTexRefSetAddress2D, (void *hTexRef, void *desc, unsigned int dptr, unsigned int Pitch), (hTexRef, desc, dptr, Pitch), ) \
    X(cuda_result, cuTexRefSetAddress2D_v2, (void *hTexRef, void *desc, unsigned long long dptr, size_t Pitch), (hTexRef, desc, dptr, Pitch), ) \
    X(cuda_result, cuTexRefSetAddress2D_v3, (void *hTexRef, void *desc, unsigned long long dptr, size_t Pitch), (hTexRef, desc, dptr, Pitch), ) \
    X(cuda_result, cuTexRefSetAddressMode, (void *hTexRef, int dim, unsigned int am), (hTexRef, dim, am), ) \
    X(cuda_result, cuTexRefSetAddress_v2, (void *ByteOffset, void *hTexRef, unsigned long long dptr, size_t bytes), (ByteOffset, hTexRef, dptr, bytes), ) \
    X(cuda_result, cuTexRefSetArray, (void *hTexRef, void *hArray, unsigned int Flags), (hTexRef, hArray, Flags), ) \
    X(cuda_result, cuTexRefSetBorderColor, (void *hTexRef, void *pBorderColor), (hTexRef, pBorderColor), ) \
    X(cuda_result, cuTexRefSetFilterMode, (void *hTexRef, unsigned int fm), (hTexRef, fm), ) \
    X(cuda_result, cuTexRefSetFlags, (void *hTexRef, unsigned int Flags), (hTexRef, Flags), ) \
    X(cuda_result, cuTexRefSetFormat, (void *hTexRef, unsigned int fmt, int NumPackedComponents), (hTexRef, fmt, NumPackedComponents), ) \
    X(cuda_result, cuTexRefSetMaxAnisotropy, (void *hTexRef, unsigned int maxAniso), (hTexRef, maxAniso), ) \
    X(cuda_result, cuTexRefSetMipmapFilterMode, (void *hTexRef, unsigned int fm), (hTexRef, fm), ) \
    X(cuda_result, cuTexRefSetMipmapLevelBias, (void *hTexRef, float bias), (hTexRef, bias), ) \
    X(cuda_result, cuTexRefSetMipmapLevelClamp, (void *hTexRef, float minMipmapLevelClamp, float maxMipmapLevelClamp), (hTexRef, minMipmapLevelClamp, maxMipmapLevelClamp), ) \
    X(cuda_result, cuTexRefSetMipmappedArray, (void *hTexRef, void *hMipmappedArray, unsigned int Flags), (hTexRef, hMipmappedArray, Flags), ) \
    X(cuda_result, cuThreadExchangeStreamCaptureMode, (void *mode), (mode), ) \
    X(cuda_result, cuUserObjectCreate, (void *object_out, void *ptr, void (*destroy)(void), unsigned int initialRefcount, unsigned int flags), (object_out, ptr, destroy, initialRefcount, flags), ) \
    X(cuda_result, cuUserObjectRelease, (void *object, unsigned int count), (object, count), ) \
    X(cuda_result, cuUserObjectRetain, (void *object, unsigned int count), (object, count), ) \
    X(cuda_result, cuVDPAUCtxCreate, (void *pCtx, unsigned int flags, int device, unsigned int vdpDevice, void (*vdpGetProcAddress)(void)), (pCtx, flags, device, vdpDevice, vdpGetProcAddress), ) \
    X(cuda_result, cuVDPAUCtxCreate_v2, (void *pCtx, unsigned int flags, int device, unsigned int vdpDevice, void (*vdpGetProcAddress)(void)), (pCtx, flags, device, vdpDevice, vdpGetProcAddress), ) \
    X(cuda_result, cuVDPAUGetDevice, (void *pDevice, unsigned int vdpDevice, void (*vdpGetProcAddress)(void)), (pDevice, vdpDevice, vdpGetProcAddress), ) \
    X(cuda_result, cuWGLGetDevice, (void *pDevice, void *hGpu), (pDevice, hGpu), ) \
    X(cuda_result, cuWaitExternalSemaphoresAsync, (void *extSemArray, void *paramsArray, unsigned int numExtSems, void *stream), (extSemArray, paramsArray, numExtSems, stream), ) \
    X(cuda_result, cuWaitExternalSemaphoresAsync_ptsz, (void *extSemArray, void *paramsArray, unsigned int numExtSems, void *stream), (extSemArray, paramsArray, numExtSems, stream), )

#define DRTC_CUDA_STATUSES(X) \
    X(CUDA_SUCCESS, 0) X(CUDA_ERROR_INVALID_VALUE, 1) X(CUDA_ERROR_OUT_OF_MEMORY, 2) X(CUDA_ERROR_NOT_INITIALIZED, 3) \
    X(CUDA_ERROR_DEINITIALIZED, 4) X(CUDA_ERROR_PROFILER_DISABLED, 5) X(CUDA_ERROR_PROFILER_NOT_INITIALIZED, 6) \
    X(CUDA_ERROR_PROFILER_ALREADY_STARTED, 7) X(CUDA_ERROR_PROFILER_ALREADY_STOPPED, 8) X(CUDA_ERROR_STUB_LIBRARY, 34) \
    X(CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER, 36) X(CUDA_ERROR_DEVICE_UNAVAILABLE, 46) \
    X(CUDA_ERROR_MULTICAST_RESOURCE_FULL, 47) X(CUDA_ERROR_NO_DEVICE, 100) X(CUDA_ERROR_INVALID_DEVICE, 101) \
    X(CUDA_ERROR_DEVICE_NOT_LICENSED, 102) X(CUDA_ERROR_INVALID_IMAGE, 200) X(CUDA_ERROR_INVALID_CONTEXT, 201) \
    X(CUDA_ERROR_CONTEXT_ALREADY_CURRENT, 202) X(CUDA_ERROR_MAP_FAILED, 205) X(CUDA_ERROR_UNMAP_FAILED, 206) \
    X(CUDA_ERROR_ARRAY_IS_MAPPED, 207) X(CUDA_ERROR_ALREADY_MAPPED, 208) X(CUDA_ERROR_NO_BINARY_FOR_GPU, 209) \
    X(CUDA_ERROR_ALREADY_ACQUIRED, 210) X(CUDA_ERROR_NOT_MAPPED, 211) X(CUDA_ERROR_NOT_MAPPED_AS_ARRAY, 212) \
    X(CUDA_ERROR_NOT_MAPPED_AS_POINTER, 213) X(CUDA_ERROR_ECC_UNCORRECTABLE, 214) X(CUDA_ERROR_UNSUPPORTED_LIMIT, 215) \
    X(CUDA_ERROR_CONTEXT_ALREADY_IN_USE, 216) X(CUDA_ERROR_PEER_ACCESS_UNSUPPORTED, 217) \
    X(CUDA_ERROR_INVALID_PTX, 218) X(CUDA_ERROR_INVALID_GRAPHICS_CONTEXT, 219) X(CUDA_ERROR_NVLINK_UNCORRECTABLE, 220) \
    X(CUDA_ERROR_JIT_COMPILER_NOT_FOUND, 221) X(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222) \
    X(CUDA_ERROR_JIT_COMPILATION_DISABLED, 223) X(CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY, 224) \
    X(CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC, 225) X(CUDA_ERROR_CONTAINED, 226) \
    X(CUDA_ERROR_INSUFFICIENT_LOADER_VERSION, 227) X(CUDA_ERROR_INVALID_SOURCE, 300) X(CUDA_ERROR_FILE_NOT_FOUND, 301) \
    X(CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND, 302) X(CUDA_ERROR_SHARED_OBJECT_INIT_FAILED, 303) \
    X(CUDA_ERROR_OPERATING_SYSTEM, 304) X(CUDA_ERROR_INVALID_HANDLE, 400) X(CUDA_ERROR_ILLEGAL_STATE, 401) \
    X(CUDA_ERROR_LOSSY_QUERY, 402) X(CUDA_ERROR_NOT_FOUND, 500) X(CUDA_ERROR_NOT_READY, 600) \
    X(CUDA_ERROR_ILLEGAL_ADDRESS, 700) X(CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, 701) X(CUDA_ERROR_LAUNCH_TIMEOUT, 702) \
    X(CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING, 703) X(CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, 704) \
    X(CUDA_ERROR_PEER_ACCESS_NOT_ENABLED, 705) X(CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE, 708) \
    X(CUDA_ERROR_CONTEXT_IS_DESTROYED, 709) X(CUDA_ERROR_ASSERT, 710) X(CUDA_ERROR_TOO_MANY_PEERS, 711) \
    X(CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, 712) X(CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED, 713) \
    X(CUDA_ERROR_HARDWARE_STACK_ERROR, 714) X(CUDA_ERROR_ILLEGAL_INSTRUCTION, 715) \
    X(CUDA_ERROR_MISALIGNED_ADDRESS, 716) X(CUDA_ERROR_INVALID_ADDRESS_SPACE, 717) X(CUDA_ERROR_INVALID_PC, 718) \
    X(CUDA_ERROR_LAUNCH_FAILED, 719) X(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, 720) \
    X(CUDA_ERROR_TENSOR_MEMORY_LEAK, 721) X(CUDA_ERROR_NOT_PERMITTED, 800) X(CUDA_ERROR_NOT_SUPPORTED, 801) \
    X(CUDA_ERROR_SYSTEM_NOT_READY, 802) X(CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, 803) \
    X(CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE, 804) X(CUDA_ERROR_MPS_CONNECTION_FAILED, 805) \
    X(CUDA_ERROR_MPS_RPC_FAILURE, 806) X(CUDA_ERROR_MPS_SERVER_NOT_READY, 807) \
    X(CUDA_ERROR_MPS_MAX_CLIENTS_REACHED, 808) X(CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED, 809) \
    X(CUDA_ERROR_MPS_CLIENT_TERMINATED, 810) X(CUDA_ERROR_CDP_NOT_SUPPORTED, 811) \
    X(CUDA_ERROR_CDP_VERSION_MISMATCH, 812) X(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, 900) \
    X(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, 901) X(CUDA_ERROR_STREAM_CAPTURE_MERGE, 902) \
    X(CUDA_ERROR_STREAM_CAPTURE_UNMATCHED, 903) X(CUDA_ERROR_STREAM_CAPTURE_UNJOINED, 904) \
    X(CUDA_ERROR_STREAM_CAPTURE_ISOLATION, 905) X(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, 906) \
    X(CUDA_ERROR_CAPTURED_EVENT, 907) X(CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, 908) X(CUDA_ERROR_TIMEOUT, 909) \
    X(CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE, 910) X(CUDA_ERROR_EXTERNAL_DEVICE, 911) \
    X(CUDA_ERROR_INVALID_CLUSTER_SIZE, 912) X(CUDA_ERROR_FUNCTION_NOT_LOADED, 913) \
    X(CUDA_ERROR_INVALID_RESOURCE_TYPE, 914) X(CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION, 915) \
    X(CUDA_ERROR_KEY_ROTATION, 916) X(CUDA_ERROR_STREAM_DETACHED, 917) X(CUDA_ERROR_GRAPH_RECAPTURE_FAILURE, 918) \
    X(CUDA_ERROR_FABRIC_NOT_READY, 919) X(CUDA_ERROR_UNKNOWN, 999)
/* END GENERATED */

/* ======== The driver's wrappers ======== */
enum { DRTC_CUDA_DRIVER = 8 }; /* DYNRTC_DRIVER */
enum { DRTC_CUDA_INVALID_VALUE = 1, DRTC_CUDA_NO_DEVICE = 100, DRTC_CUDA_NO_FUNCTION = 1002 };

DRTC_BINDING(DRTC_CUDA_DRIVER, cuda_result, DRTC_CUDA_FUNCTIONS)

#define DRTC_CUDA_NAME_CASE(name, value) \
    case value:                          \
        return #name;

static const char *cuda_status_name(cuda_result status) {
    switch (status) {
        DRTC_CUDA_STATUSES(DRTC_CUDA_NAME_CASE)
        DRTC_CUDA_NAME_CASE(DYNRTC_ERROR_LIBRARY_NOT_FOUND, 1001)
        DRTC_CUDA_NAME_CASE(DYNRTC_ERROR_FUNCTION_NOT_FOUND, 1002)
        DRTC_CUDA_NAME_CASE(DYNRTC_ERROR_OUT_OF_MEMORY, 1005)
    }
    return NULL;
}

/* cuGetErrorName and cuGetErrorString. The driver answers if it can, but it gives NULL for dynrtc's own statuses, and
 * programs print what they get. */
static DRTC_CALLS_VENDOR cuda_result give_cuda_text(int index, cuda_result status, const char **text) {
    const char *name = cuda_status_name(status);
    const int is_own = name && status > 1000;
    drtc_function function = NULL;
    const int failure = is_own ? 0 : drtc_bind(&binding_of_cuda_result, index, &function);
    if (function)
        return ((cuda_result(*)(cuda_result, const char **))function)(status, text);
    if (!text)
        return DRTC_CUDA_INVALID_VALUE;
    *text = name ? name : "unknown status: there is no CUDA driver to name it";
    if (index == index_cuGetErrorString && status == DRTC_CUDA_NO_DEVICE && failure == DRTC_CUDA_NO_DEVICE)
        *text = "No usable NVIDIA driver was found.";
    if (index == index_cuGetErrorString && status == DRTC_CUDA_NO_FUNCTION)
        *text = "the NVIDIA driver is too old to have this function";
    return name ? 0 : (cuda_result)failure;
}

#define DRTC_CUDA_TEXT_WRAPPER(result, name, ...)                 \
    DRTC_DEFINE(result, name, (cuda_result status, void *text)) { \
        return give_cuda_text(index_##name, status, text);        \
    }

DRTC_CUDA_FUNCTIONS(DRTC_WRAPPER, DRTC_CUDA_TEXT_WRAPPER)

/* An ELF note that tells packaging tools which library may be opened at run time. */
#if defined(__GNUC__) && defined(__linux__)
#define DRTC_CUDA_NOTE                                   \
    "[{\"feature\":\"cuda\",\"description\":\"Run CUDA " \
    "kernels\",\"priority\":\"suggested\",\"soname\":[\"libcuda.so.1\"]}]"
__attribute__((section(".note.dlopen"), used, aligned(4))) static const struct {
    unsigned owner_size, json_size, type;
    char owner[4], json[(sizeof DRTC_CUDA_NOTE + 3) / 4 * 4];
} cuda_note = {sizeof "FDO", sizeof DRTC_CUDA_NOTE, 0x407c0c0a, "FDO", DRTC_CUDA_NOTE};
#endif

/* BEGIN GENERATED licence */
/* MIT License. Copyright (c) 2026 The dynrtc authors. Permission is hereby granted, free of charge, to any person
 * obtaining a copy of this software and associated documentation files (the "Software"), to deal in the Software
 * without restriction, including without limitation the rights to use, copy, modify, merge, publish, distribute,
 * sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is furnished to do so,
 * subject to the following conditions: The above copyright notice and this permission notice shall be included in all
 * copies or substantial portions of the Software. THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
 * EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE
 * AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
 * LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE
 * SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE. */
/* END GENERATED */
