/* Reads a virtual environment's pyvenv.cfg. */
#include "pyvenv.h"

#include "../../base/parse.h"

#include <string.h>

#define DRTC_MAX_PYVENV_SIZE (64U << 10)

static void read_setting(const char *key, const char *value, struct pyvenv *venv)
{
    const char *minor = drtc_after(value, "3.");
    if (drtc_match("home", key, true))
        venv->home = *value ? value : NULL;
    else if (drtc_match("include-system-site-packages", key, true))
        venv->has_system_sites = drtc_match("true", value, true);
    else if (drtc_match("version|version_info", key, true) && minor)
        venv->minor = drtc_read_number(&minor);
}

const char *drtc_read_pyvenv(struct io *io, const char *path, struct pyvenv *venv)
{
    *venv = (struct pyvenv){.minor = -1, .has_system_sites = true};
    struct file file;
    const char *reason = drtc_os_open(io, path, &file);
    if (reason)
        return reason;
    const char *text = file.size <= DRTC_MAX_PYVENV_SIZE ? read_table(io->arena, &file, 0, file.size) : NULL;
    drtc_os_close(&file);
    if (!text || strlen(text) != file.size)
        return file.size > DRTC_MAX_PYVENV_SIZE ? "larger than 64 KiB" : "not text";
    /* Like Python, this takes quotes and a byte-order mark for part of the text. */
    const struct list lines = drtc_split(io->arena, text, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        char *key = lines.items[i], *equals = strchr(key, '=');
        if (equals) {
            *equals = '\0';
            read_setting(drtc_strip(key, " \t"), drtc_strip(equals + 1, " \t"), venv);
        }
    }
    return NULL;
}
