/* last_error CALL: makes one call of calls.h, and says whether errno and Windows' last error are as they were. */
#include "calls.h"

#include <errno.h>

int main(int count, char **arguments)
{
    CHECK(count == 2);
#ifdef _WIN32
    SetLastError(ERROR_BAD_UNIT);
#endif
    errno = EDOM;
    const bool found = call(arguments[1], NULL);
#ifdef _WIN32
    const bool kept = GetLastError() == ERROR_BAD_UNIT && errno == EDOM;
#else
    const bool kept = errno == EDOM;
#endif
    printf("found %d\nkept %d\n", found, kept);
    return 0;
}
