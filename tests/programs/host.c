/* host PLUGIN COMMAND...: loads probe.c as a plugin, and has it run the commands. It holds no dynrtc itself. */
#include "support.h"

static int run_plugin(char **arguments)
{
    void *plugin = open_plugin(arguments[0]);
    CHECK(plugin);
    return ((int (*)(char **))plugin_function(plugin, "probe"))(arguments + 1);
}

UTF8_MAIN(run_plugin)
