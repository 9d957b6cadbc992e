/* Runs a function in a child process, where a first call is a first call again. POSIX only. */
#ifndef CHILDREN_H
#define CHILDREN_H

#include "support.h"

#include <sys/wait.h>

/* The child must neither fail nor hang. What it returns, from 0 to 100, is the result. */
static inline int in_a_child(int (*function)(long), long argument)
{
    enum { RETURNED = 128, PATIENCE_S = 60 };
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_S);
        const int result = function(argument);
        fflush(NULL);
        _exit(RETURNED + result);
    }
    int status = 0;
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status))
        fprintf(stderr, "a child died of signal %d\n", WTERMSIG(status));
    CHECK(WIFEXITED(status) && WEXITSTATUS(status) >= RETURNED);
    return WEXITSTATUS(status) - RETURNED;
}

#endif
