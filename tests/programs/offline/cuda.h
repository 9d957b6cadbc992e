/* The little of the driver API that the tests call, for where NVIDIA's header cannot be fetched. */
#ifndef OFFLINE_CUDA_H
#define OFFLINE_CUDA_H

typedef enum { CUDA_SUCCESS, CUDA_ERROR_OUT_OF_MEMORY = 2, CUDA_ERROR_NO_DEVICE = 100 } CUresult;
typedef struct CUctx_st *CUcontext;
typedef struct CUgraph_st *CUgraph;

CUresult cuInit(unsigned flags);
CUresult cuDriverGetVersion(int *version);
CUresult cuDeviceGetCount(int *count);
CUresult cuCtxGetCurrent(CUcontext *context);
CUresult cuGraphCreate(CUgraph *graph, unsigned flags);
CUresult cuGetErrorName(CUresult status, const char **name);
CUresult cuGetErrorString(CUresult status, const char **text);

#endif
