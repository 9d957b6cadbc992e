/* The places `python` and `pip`: where Python would import NVIDIA's wheels from. It follows Python's own rules, from
 * files and names alone. */
#include "internal.h"

#include "../inspect/pyvenv.h"

#include <string.h>

struct python {
    bool is_running;
    bool is_isolated;  /* it ignores PYTHONPATH and the user's site */
    const char *minor; /* a pattern: "13", "13t" if it is free-threaded, or NULL */
    const char *base;  /* the prefix of its install, or NULL */
    const char *venv;  /* that the program lies in, or NULL */
    bool sees_base;    /* and the user's site */
    const char *note;
};

/* Only a folder of this name: anyone may make a folder called nvidia above a program that lies in /tmp. */
const char *drtc_site_packages_above(struct arena *arena, const char *folder)
{
    for (; folder && *drtc_base_name(folder); folder = drtc_parent(arena, folder))
        if (drtc_is_named(folder, "site-packages|dist-packages"))
            return folder;
    return NULL;
}

const char *drtc_python_library(struct search *search)
{
    for (size_t i = 0; i < search->process.modules.count; i++) {
        const struct module *module = search->process.modules.items[i];
        if (drtc_is_named(module->name, DRTC_PYTHON_LIBRARY) && drtc_os_is_absolute(module->path))
            return drtc_os_real_path(&search->io, module->path);
    }
    return NULL;
}

/* From python3.11, libpython3.13t.so.1.0 or python311.dll; or NULL. */
static const char *minor_of_file(struct search *search, const char *path)
{
    const char *name = drtc_base_name(path), *digits = name + strcspn(name, "3");
    digits += *digits != '\0';
    digits += *digits == '.';
    const int minor = drtc_read_number(&digits);
    /* In a free-threaded install, python3.13 is a hard link to python3.13t. */
    struct file_status plain, with_t;
    const bool is_free_threaded =
        *digits == 't' || (!drtc_os_status(&search->io, drtc_format(&search->arena, "%st", path), &with_t) &&
                           !drtc_os_status(&search->io, path, &plain) && same_file(plain.id, with_t.id));
    return minor < 0 ? NULL : drtc_format(&search->arena, "%d%s", minor, is_free_threaded ? "t" : "");
}

static void find_interpreter(struct search *search, struct python *python)
{
    struct arena *arena = &search->arena;
    const struct process *process = &search->process;
    const char *library = drtc_python_library(search);
    const bool is_interpreter = process->program_file && drtc_is_named(process->program_file, DRTC_PYTHON_PROGRAM);
    const char *file = is_interpreter ? process->program_file : library;
    /* A frozen application imports only what it ships. */
    if (!file || (library && drtc_holds_any(search, drtc_parent(arena, library), "base_library.zip")))
        return;
    python->is_running = true;
    python->minor = minor_of_file(search, library ? library : file);
    python->is_isolated = DRTC_BY_SYSTEM(false, drtc_holds_any(search, drtc_parent(arena, file), "python*._pth"));
    const struct list homes =
        drtc_entries(search, python->is_isolated ? NULL : drtc_os_getenv(arena, "PYTHONHOME"), "PYTHONHOME");
    python->base = homes.count ? drtc_os_absolute(&search->io, homes.items[0]) : NULL;
    for (const char *folder = drtc_parent(arena, file); !python->base; folder = drtc_parent(arena, folder))
        if (!drtc_is_named(folder, DRTC_BELOW_PYTHON_PREFIX))
            python->base = folder;
}

static bool take_if_environment(struct search *search, const char *folder, struct python *python)
{
    struct arena *arena = &search->arena;
    const char *path = drtc_join(arena, folder, "pyvenv.cfg");
    struct pyvenv venv = {0};
    if (!drtc_holds_any(search, folder, "pyvenv.cfg")) {
        if (python->is_running || !drtc_holds_any(search, folder, "conda-meta"))
            return false;
        python->base = folder;
        return true;
    }
    /* It names the base install, so it is trusted no further than a library would be. */
    const char *reason =
        drtc_is_untrusted(search, folder) ? "its folder is world-writable" : drtc_read_pyvenv(&search->io, path, &venv);
    if (reason) {
        python->note = drtc_format(arena, "%s is passed over: %s", path, reason);
        return false;
    }
    python->venv = folder;
    python->sees_base = venv.has_system_sites;
    if (!python->minor && venv.minor >= 0)
        python->minor = drtc_format(arena, "%d*", venv.minor); /* it does not tell whether there is a t */
    /* A venv may hold a copy of the interpreter, which then tells nothing of the base. */
    if (venv.home && drtc_os_is_absolute(venv.home) && (!python->base || strcmp(python->base, folder) == 0))
        python->base = drtc_is_named(venv.home, DRTC_BELOW_PYTHON_PREFIX) ? drtc_parent(arena, venv.home) : venv.home;
    return true;
}

/* Python looks only beside the path that it was started by, and one folder up. Another program may lie deeper. */
static bool find_environment(struct search *search, const char *program, struct python *python)
{
    const char *folder = program;
    for (int up = 0; folder && *drtc_base_name(folder) && (up < 2 || !python->is_running); up++)
        if (take_if_environment(search, folder = drtc_parent(&search->arena, folder), python))
            return true;
    return false;
}

static void fill_from_prefix(struct search *search, struct place *place)
{
    drtc_add_prefix(search, place, place->where);
}

/* Each @ of the patterns stands for Python's minor. */
static void add_sites(struct search *search, struct list *found, const char *prefix, const char *patterns,
                      const char *minor)
{
    struct arena *arena = &search->arena;
    const struct list parts = drtc_split(arena, patterns, "@");
    const char *number = minor ? minor : "*";
    struct text filled = {0};
    for (size_t i = 0; i < parts.count; i++)
        drtc_append(arena, &filled, "%s%s", i ? number : "", (const char *)parts.items[i]);
    const struct list sites = prefix && filled.data ? drtc_expand(search, prefix, filled.data, NULL) : (struct list){0};
    for (size_t i = 0; i < sites.count; i++)
        if (drtc_holds_any(search, sites.items[i], ""))
            drtc_push(arena, found, sites.items[i]);
}

/* `install` is the base of the running Python, or NULL for any. */
static void add_user_sites(struct search *search, struct list *found, const char *minor, const char *install)
{
    struct arena *arena = &search->arena;
    const char *base = drtc_os_getenv(arena, "PYTHONUSERBASE"), *home = drtc_os_getenv(arena, DRTC_USER_VARIABLE);
    if (!base && home)
        base = drtc_join(arena, home, DRTC_USER_BASE);
    if (base && !drtc_os_getenv(arena, "PYTHONNOUSERSITE"))
        add_sites(search, found, drtc_os_absolute(&search->io, base), DRTC_USER_SITES, minor);
#ifdef DRTC_STORE_USER_SITES
    const char *local = drtc_os_getenv(arena, "PYTHONNOUSERSITE") ? NULL : drtc_os_getenv(arena, "LOCALAPPDATA");
    if (local && (!install || strstr(install, "PythonSoftwareFoundation.Python.")))
        add_sites(search, found, drtc_os_absolute(&search->io, local), DRTC_STORE_USER_SITES, minor);
#else
    (void)install;
#endif
}

/* Makes a place of each site from this index on. Returns the index past the last. */
static size_t add_site_places(struct search *search, const char *name, struct list sites, size_t from)
{
    for (; from < sites.count; from++)
        drtc_add_implicit_place(search, name, sites.items[from], drtc_fill_from_site_packages);
    return from;
}

/* In the order of sys.path. */
void drtc_plan_python(struct search *search)
{
    struct arena *arena = &search->arena;
    struct python python = {.sees_base = true};
    find_interpreter(search, &python);
    const bool takes_environment = python.is_running && !python.is_isolated;
    if (!find_environment(search, drtc_os_launch_path(&search->io, &search->process), &python) && !python.is_running)
        find_environment(search, search->process.program_file, &python);

    const struct list entries =
        drtc_entries(search, takes_environment ? drtc_os_getenv(arena, "PYTHONPATH") : NULL, "PYTHONPATH");
    struct list *sites = &search->python_sites;
    for (size_t i = 0; i < entries.count; i++)
        drtc_push(arena, sites, drtc_os_absolute(&search->io, entries.items[i]));
    add_sites(search, sites, python.venv, DRTC_PYTHON_SITES, python.minor);
    const size_t added = add_site_places(search, "python", *sites, 0);
    if (python.venv)
        drtc_add_implicit_place(search, "python", python.venv, fill_from_prefix);
    if (takes_environment && python.sees_base)
        add_user_sites(search, sites, python.minor, python.base);
    add_sites(search, sites, python.sees_base ? python.base : NULL, DRTC_PYTHON_SITES, python.minor);
    add_site_places(search, "python", *sites, added);
    if (python.base && python.sees_base && drtc_holds_any(search, python.base, "conda-meta"))
        drtc_add_implicit_place(search, "python", python.base, fill_from_prefix);
    if (python.note)
        drtc_add_place(search, "python", python.note, NULL);
}

void drtc_plan_pip(struct search *search)
{
    static const struct {
        const char *variable, *below;
    } installs[] = {DRTC_SYSTEM_PYTHONS};
    struct list sites = {0};
    add_user_sites(search, &sites, NULL, NULL);
    for (size_t i = 0; i < DRTC_COUNT(installs); i++) {
        const char *root = installs[i].variable ? drtc_os_getenv(&search->arena, installs[i].variable) : "/";
        const struct list prefixes =
            root && drtc_os_is_absolute(root) ? drtc_expand(search, root, installs[i].below, NULL) : (struct list){0};
        for (size_t k = 0; k < prefixes.count; k++)
            add_sites(search, &sites, prefixes.items[k], DRTC_PYTHON_SITES, NULL);
    }
    add_site_places(search, "pip", sites, 0);
}
