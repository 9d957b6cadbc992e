/* A program, or with -DPLUGIN a plugin, that uses the driver and NVRTC. It needs nothing else from its link line. */
#include <stdio.h>

int cuInit(unsigned flags);
int nvrtcCreateProgram(void **program, const char *text, const char *name, int count, void *headers, void *names);
int nvrtcCompileProgram(void *program, int count, const char *const *options);

int probe(char **arguments)
{
    void *program = NULL;
    (void)arguments;
    printf("init %d\n", cuInit(0));
    const int status = nvrtcCreateProgram(&program, "__global__ void k() {}", "k.cu", 0, NULL, NULL);
    printf("compile %d\n", status ? status : nvrtcCompileProgram(program, 0, NULL));
    return 0;
}

#ifndef PLUGIN
int main(void)
{
    return probe(NULL);
}
#endif
