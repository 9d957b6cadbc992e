/* The folders that dynrtc writes to, for `cache` and `header_cache`. */
#include "toolkit.h"

#include "../../platform/path.h"

#include <string.h>

const char *drtc_cache_folder(struct io *io, const char *option)
{
    if (!option || strcmp(option, DYNRTC_USER_CACHE) != 0)
        return option ? drtc_typed_path(io, option) : NULL;
    const char *base = drtc_typed_variable(io->arena, DRTC_BY_SYSTEM("XDG_CACHE_HOME", "LOCALAPPDATA"));
    if (base && drtc_os_is_absolute(base)) /* the XDG standard has a relative one ignored */
        return drtc_join(io->arena, drtc_os_absolute(io, base), "dynrtc");
    base = drtc_typed_variable(io->arena, "HOME");
    return base && drtc_os_is_absolute(base) ? drtc_join(io->arena, drtc_os_absolute(io, base), ".cache/dynrtc") : NULL;
}

/* With those above it. Returns a reason. */
static const char *make_folders(struct io *io, const char *folder)
{
    struct file_status status;
    drtc_os_status(io, folder, &status);
    if (status.type != ENTRY_ABSENT || !*drtc_base_name(folder))
        return status.type == ENTRY_REGULAR ? drtc_format(io->arena, "%s is not a folder", folder) : NULL;
    const char *reason = make_folders(io, drtc_parent(io->arena, folder));
    return reason ? reason : drtc_os_make_folder(io, folder);
}

const char *drtc_make_private_folder(struct io *io, const char *folder)
{
    const char *reason = make_folders(io, folder);
    if (reason || drtc_os_is_private(io, folder))
        return reason;
    return "another user could write to it or to a folder above it; take that permission away, or name another folder";
}
