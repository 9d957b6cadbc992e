/* Who can write to a folder, on Windows. */
#include "win32.h"

#ifdef _WIN32

#include <string.h>

typedef LONG(NTAPI *query_security_function)(HANDLE, SECURITY_INFORMATION, void *, ULONG, ULONG *);

/* Everyone, S-1-1-0, or the machine's Users, S-1-5-32-545. "Authenticated Users" can write to any folder that was
 * made in C:\, Python's own among them, and do not count. */
static bool is_everyone_or_users(const unsigned char *sid, size_t size)
{
    static const unsigned char everyone[] = {1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0};
    static const unsigned char users[] = {1, 2, 0, 0, 0, 0, 0, 5, 32, 0, 0, 0, 0x21, 2, 0, 0};
    return (size >= sizeof everyone && memcmp(sid, everyone, sizeof everyone) == 0) ||
           (size >= sizeof users && memcmp(sid, users, sizeof users) == 0);
}

static bool lets_everyone_write(const ACL *list)
{
    const char *entry = (const char *)(list + 1);
    for (size_t i = 0; i < list->AceCount; i++) {
        const ACCESS_ALLOWED_ACE *ace = (const ACCESS_ALLOWED_ACE *)entry;
        const size_t sid = offsetof(ACCESS_ALLOWED_ACE, SidStart);
        if (ace->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && !(ace->Header.AceFlags & INHERIT_ONLY_ACE) &&
            ace->Mask & (FILE_ADD_FILE | GENERIC_WRITE | GENERIC_ALL) &&
            is_everyone_or_users((const unsigned char *)entry + sid, ace->Header.AceSize - sid))
            return true;
        entry += ace->Header.AceSize;
    }
    return false;
}

/* Permissions are inherited, so the folder's own tell enough. ntdll is always loaded, which advapi32 is not. */
bool drtc_os_is_world_writable(struct io *io, const char *folder)
{
    const ULONG largest = 1U << 17;
    const query_security_function query =
        (query_security_function)find_export(GetModuleHandleW(L"ntdll.dll"), "NtQuerySecurityObject");
    SECURITY_DESCRIPTOR_RELATIVE *descriptor = drtc_alloc(io->arena, largest);
    HANDLE handle = NULL;
    struct file_status status;
    ULONG size = 0;
    if (!query || !descriptor || drtc_open_handle(io, folder, READ_CONTROL, &handle, &status) != NULL)
        return false;
    const bool answered = query(handle, DACL_SECURITY_INFORMATION, descriptor, largest, &size) == 0;
    CloseHandle(handle);
    return answered && descriptor->Dacl && lets_everyone_write((const ACL *)((char *)descriptor + descriptor->Dacl));
}

/* A DLL that is put beside a program is loaded in place of the system's. */
bool drtc_os_exposes_programs(struct io *io, const char *folder)
{
    return drtc_os_is_world_writable(io, folder);
}

#endif
