/* own_locale CALL: changes the locale in the middle of a call of calls.h, and says which changes outlast it. */
#include "calls.h"

#include <locale.h>

static locale_t chosen;

/* A library made by the tests calls this while it works. */
TEST_EXPORT void test_hook(void)
{
    CHECK(setlocale(LC_ALL, "C") && uselocale(chosen));
}

int main(int count, char **arguments)
{
    chosen = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    CHECK(count == 2 && chosen && setlocale(LC_ALL, "C.UTF-8"));
    CHECK(call(arguments[1], NULL));
    printf("numeric %s\n", setlocale(LC_NUMERIC, NULL));
    printf("thread %s\n", uselocale(LC_GLOBAL_LOCALE) == chosen ? "changed" : "restored");
    freelocale(chosen);
    return 0;
}
