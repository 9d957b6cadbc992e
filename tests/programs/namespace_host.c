/* As host.c, but the plugin gets a namespace of its own in the loader. */
#include "support.h"

int main(int count, char **arguments)
{
    CHECK(count > 1);
    void *plugin = dlmopen(LM_ID_NEWLM, arguments[1], RTLD_NOW);
    CHECK(plugin);
    return ((int (*)(char **))plugin_function(plugin, "probe"))(arguments + 2);
}
