/* A CUDA driver with one function to forward to, whose arguments fill the registers and reach the stack. */
#include <stdio.h>

int cuDriverGetVersion(int *version)
{
    *version = 13050;
    return 0;
}

int cuInit(unsigned flags)
{
    return (int)flags;
}

int cuGetExportTable(void)
{
    return 1;
}

int cuMemsetD2D8_v2(unsigned long long start, size_t pitch, unsigned char value, size_t width, size_t height)
{
    printf("%llx %zu %d %zu %zu ", start, pitch, value, width, height);
    return 42;
}
