/* Who can write to a folder, on Windows. */
#include "win32.h"

#ifdef _WIN32

#include <string.h>

typedef LONG(NTAPI *query_security_function)(HANDLE, SECURITY_INFORMATION, void *, ULONG, ULONG *);
typedef LONG(NTAPI *query_token_function)(HANDLE, TOKEN_INFORMATION_CLASS, void *, ULONG, ULONG *);

/* ntdll is always loaded, which advapi32 is not. */
static dynrtc_function from_ntdll(const char *name)
{
    return find_export(GetModuleHandleW(L"ntdll.dll"), name);
}

/* Everyone, S-1-1-0, or the machine's Users, S-1-5-32-545. "Authenticated Users", S-1-5-11, can write to any folder
 * that was made in C:\, Python's own among them, and count only if it `is_strict`. */
static bool is_any_user(const unsigned char *sid, size_t size, bool is_strict)
{
    static const unsigned char everyone[] = {1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0};
    static const unsigned char users[] = {1, 2, 0, 0, 0, 0, 0, 5, 32, 0, 0, 0, 0x21, 2, 0, 0};
    static const unsigned char authenticated[] = {1, 1, 0, 0, 0, 0, 0, 5, 11, 0, 0, 0};
    return (size >= sizeof everyone && memcmp(sid, everyone, sizeof everyone) == 0) ||
           (size >= sizeof users && memcmp(sid, users, sizeof users) == 0) ||
           (is_strict && size >= sizeof authenticated && memcmp(sid, authenticated, sizeof authenticated) == 0);
}

static bool lets_everyone_write(const ACL *list, bool is_strict)
{
    const char *entry = (const char *)(list + 1);
    for (size_t i = 0; i < list->AceCount; i++) {
        const ACCESS_ALLOWED_ACE *ace = (const ACCESS_ALLOWED_ACE *)entry;
        const size_t sid = offsetof(ACCESS_ALLOWED_ACE, SidStart);
        if (ace->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && !(ace->Header.AceFlags & INHERIT_ONLY_ACE) &&
            ace->Mask & (FILE_ADD_FILE | GENERIC_WRITE | GENERIC_ALL) &&
            is_any_user((const unsigned char *)entry + sid, ace->Header.AceSize - sid, is_strict))
            return true;
        entry += ace->Header.AceSize;
    }
    return false;
}

/* Permissions are inherited, so the folder's own tell enough. */
static bool is_open_to_all(struct io *io, const char *folder, bool is_strict)
{
    const ULONG largest = 1U << 17;
    const query_security_function query = (query_security_function)from_ntdll("NtQuerySecurityObject");
    SECURITY_DESCRIPTOR_RELATIVE *descriptor = drtc_alloc(io->arena, largest);
    HANDLE handle = NULL;
    struct file_status status;
    ULONG size = 0;
    if (!query || !descriptor || drtc_open_handle(io, folder, READ_CONTROL, &handle, &status) != NULL)
        return false;
    const bool answered = query(handle, DACL_SECURITY_INFORMATION, descriptor, largest, &size) == 0;
    CloseHandle(handle);
    return answered && descriptor->Dacl &&
           lets_everyone_write((const ACL *)((char *)descriptor + descriptor->Dacl), is_strict);
}

bool drtc_os_is_world_writable(struct io *io, const char *folder)
{
    return is_open_to_all(io, folder, false);
}

bool drtc_os_is_private(struct io *io, const char *folder)
{
    return !is_open_to_all(io, folder, true);
}

/* A list that gives this process's user all rights, to the folder and to what is made in it; or NULL. */
static ACL *list_for_own_user(struct io *io)
{
    HANDLE own_token = (HANDLE)(LONG_PTR)-4; /* GetCurrentProcessToken, which older headers lack */
    const query_token_function query = (query_token_function)from_ntdll("NtQueryInformationToken");
    const ULONG room = sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE;
    TOKEN_USER *user = drtc_alloc(io->arena, room);
    ACL *list = drtc_alloc(io->arena, sizeof *list + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE);
    ULONG size = 0;
    if (!query || !user || !list || query(own_token, TokenUser, user, room, &size) != 0)
        return NULL;
    const size_t start = offsetof(ACCESS_ALLOWED_ACE, SidStart);
    const size_t sid_size =
        offsetof(SID, SubAuthority) + sizeof(DWORD) * ((const SID *)user->User.Sid)->SubAuthorityCount;
    ACCESS_ALLOWED_ACE *ace = (ACCESS_ALLOWED_ACE *)(list + 1);
    ace->Header =
        (ACE_HEADER){ACCESS_ALLOWED_ACE_TYPE, OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE, (WORD)(start + sid_size)};
    ace->Mask = FILE_ALL_ACCESS;
    memcpy((char *)ace + start, user->User.Sid, sid_size);
    *list = (ACL){.AclRevision = ACL_REVISION, .AclSize = (WORD)(sizeof *list + start + sid_size), .AceCount = 1};
    return list;
}

const char *drtc_os_make_folder(struct io *io, const char *path)
{
    SECURITY_DESCRIPTOR descriptor = {.Revision = SECURITY_DESCRIPTOR_REVISION,
                                      .Control = SE_DACL_PRESENT | SE_DACL_PROTECTED,
                                      .Dacl = list_for_own_user(io)};
    SECURITY_ATTRIBUTES attributes = {sizeof attributes, descriptor.Dacl ? &descriptor : NULL, FALSE};
    if (CreateDirectoryW(drtc_to_system_path(io, path), &attributes) || GetLastError() == ERROR_ALREADY_EXISTS)
        return NULL;
    return drtc_windows_reason(io, GetLastError());
}

/* A DLL that is put beside a program is loaded in place of the system's. */
bool drtc_os_exposes_programs(struct io *io, const char *folder)
{
    return drtc_os_is_world_writable(io, folder);
}

#endif
