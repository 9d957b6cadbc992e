/* What Windows' loader has loaded, and where it would look. */
#include "win32.h"

#ifdef _WIN32

#include "../base/parse.h"
#include "mark.h"
#include "path.h"

#include <wchar.h>

#ifndef PSAPI_VERSION
#define PSAPI_VERSION 2 /* in kernel32 */
#endif
#include <psapi.h>

#define DRTC_LONGEST_PATH 32768

static const wchar_t own_anchor = 0;

static char *module_path(struct io *io, HMODULE module, wchar_t *buffer)
{
    return GetModuleFileNameW(module, buffer, DRTC_LONGEST_PATH) ? drtc_from_system_path(io->arena, buffer) : NULL;
}

const char *drtc_os_path_of(struct io *io, void *handle)
{
    wchar_t *buffer = drtc_alloc(io->arena, DRTC_LONGEST_PATH * sizeof *buffer);
    const char *path = buffer ? module_path(io, handle, buffer) : NULL;
    return path ? path : "";
}

/* 0 if the module has no marker. */
static int linked_major_of(HMODULE module)
{
    const char *base = (const char *)module;
    const IMAGE_NT_HEADERS *header = (const IMAGE_NT_HEADERS *)(base + ((const IMAGE_DOS_HEADER *)base)->e_lfanew);
    const IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(header);
    int major = 0;
    for (size_t i = 0; i < header->FileHeader.NumberOfSections; i++)
        if (memcmp(sections[i].Name, DRTC_MARK_SECTION, sizeof DRTC_MARK_SECTION) == 0)
            major = major_of_mark(base + sections[i].VirtualAddress, sections[i].Misc.VirtualSize);
    return major;
}

/* The modules in the order of their loads, the program first. The call can fail while another thread loads a DLL. */
static size_t list_handles(struct io *io, HMODULE **modules)
{
    DWORD needed = 64 * sizeof(HMODULE);
    for (int tries = 0; tries < 8; tries++) {
        const DWORD size = 2 * needed;
        DWORD used = 0;
        if ((*modules = drtc_alloc(io->arena, size)) != NULL &&
            EnumProcessModules(GetCurrentProcess(), *modules, size, &used)) {
            if (used <= size)
                return used / sizeof(HMODULE);
            needed = used;
        }
    }
    return 0;
}

static void add_dll_folder(struct io *io, struct process *process, const char *place, enum folder_kind kind,
                           const char *path, bool serves_all)
{
    const struct loader_folder folder = {path, place, kind, true, serves_all, false};
    drtc_push_copy(io->arena, &process->folders, &folder, sizeof folder);
}

/* No documented function lists the folders of AddDllDirectory. ntdll has had this one since Windows 8. */
static const char *user_folders(struct io *io)
{
    HMODULE ntdll = GetModuleHandleW(L"ntdll.dll");
    LONG(NTAPI * get)
    (const wchar_t *, ULONG, wchar_t **, wchar_t **) =
        (LONG(NTAPI *)(const wchar_t *, ULONG, wchar_t **, wchar_t **))find_export(ntdll, "LdrGetDllPath");
    void(NTAPI * release)(wchar_t *) = (void(NTAPI *)(wchar_t *))find_export(ntdll, "RtlReleasePath");
    wchar_t *path = NULL, *unused = NULL;
    if (!get || !release || get(L"any", LOAD_LIBRARY_SEARCH_USER_DIRS, &path, &unused) != 0 || !path)
        return "";
    const char *list = drtc_to_utf8(io->arena, path);
    release(path);
    return list;
}

static void add_added_folders(struct io *io, struct process *process, wchar_t *buffer)
{
    const char *set = GetDllDirectoryW(DRTC_LONGEST_PATH, buffer) ? drtc_to_utf8(io->arena, buffer) : "";
    const struct list added = drtc_typed_list(io->arena, user_folders(io), DRTC_LIST_SEPARATOR);
    for (size_t i = 0; i < added.count; i++)
        if (strcmp(added.items[i], set) != 0)
            add_dll_folder(io, process, "AddDllDirectory", FOLDER_OWN, added.items[i], true);
    if (*set)
        add_dll_folder(io, process, "SetDllDirectory", FOLDER_OWN, set, true);
}

static const char *system_folder(struct io *io)
{
    wchar_t folder[MAX_PATH];
    const UINT length = GetSystemDirectoryW(folder, MAX_PATH);
    return length && length < MAX_PATH ? drtc_to_utf8(io->arena, folder) : "C:\\Windows\\System32";
}

void drtc_os_process(struct io *io, struct process *process)
{
    wchar_t *buffer = drtc_alloc(io->arena, DRTC_LONGEST_PATH * sizeof *buffer);
    HMODULE *modules = NULL, own = NULL;
    const size_t count = list_handles(io, &modules);
    if (!buffer)
        return;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       &own_anchor, &own);
    process->linked_major = linked_major_of(own);
    bool precedes_module = true;
    for (size_t i = 0; i < count; i++) {
        precedes_module &= modules[i] != own;
        char *path = module_path(io, modules[i], buffer);
        const struct module module = {path, path ? drtc_base_name(path) : "", 0, precedes_module};
        drtc_push_copy(io->arena, &process->modules, &module, sizeof module);
    }

    const char *module = module_path(io, own, buffer), *program = module_path(io, NULL, buffer);
    const bool is_program = own == GetModuleHandleW(NULL);
    if (module) {
        process->module_folder = drtc_parent(io->arena, module);
        add_dll_folder(io, process, "caller", FOLDER_OWN, process->module_folder, is_program);
    }
    process->program_file = program;
    process->program_folder = program ? drtc_parent(io->arena, program) : NULL;
    if (program && !is_program)
        add_dll_folder(io, process, "program", FOLDER_OWN, process->program_folder, true);
    add_added_folders(io, process, buffer);
    const char *variable = drtc_os_getenv(io->arena, "PATH");
    const struct list entries = drtc_typed_list(io->arena, variable ? variable : "", DRTC_LIST_SEPARATOR);
    for (size_t i = 0; i < entries.count; i++)
        add_dll_folder(io, process, "PATH", FOLDER_VARIABLE, entries.items[i], true);
    add_dll_folder(io, process, "system", FOLDER_DEFAULT, system_folder(io), true);
}

void drtc_os_system(struct io *io, struct system *system)
{
    drtc_push(io->arena, &system->folders, drtc_copy(io->arena, system_folder(io)));
    const char *programs = drtc_os_getenv(io->arena, "ProgramFiles");
    system->base = programs && drtc_os_is_absolute(programs) ? programs : "C:\\Program Files";

    system->records = "CUDA_PATH_V*";
    wchar_t *variables = GetEnvironmentStringsW();
    for (const wchar_t *each = variables; each && *each; each += wcslen(each) + 1) {
        char *value = _wcsnicmp(each, L"CUDA_PATH_V", wcslen(L"CUDA_PATH_V")) == 0
                          ? strchr(drtc_to_utf8(io->arena, each), '=')
                          : NULL;
        if (value && drtc_os_is_absolute(value = drtc_trim(value + 1)))
            drtc_push(io->arena, &system->roots, drtc_os_absolute(io, value));
    }
    if (variables)
        FreeEnvironmentStringsW(variables);
}

#endif
