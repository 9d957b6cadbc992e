/* Lists the driver's files, and explains the driver's statuses. */
#include "doctor.h"

/* Only a load shows a stub or a missing dependency. This is for a file that dynrtc has already tried. */
static const char *load_failure(struct search *search, struct candidate *file)
{
    void *handle = NULL;
    const char *error = drtc_os_load(&search->io, file->path, LOAD_AS_LINKED, &handle);
    if (error)
        return format("failed to load: %s", error);
    const char *reason = drtc_query_facts(search, file, handle);
    drtc_os_unload(handle);
    return reason;
}

static bool comes_before(struct list order, struct file_id file, struct file_id loaded)
{
    for (size_t i = 0; i < order.count; i++) {
        const struct file_id each = ((const struct candidate *)order.items[i])->identity.file;
        if (same_file(each, loaded) || same_file(each, file))
            return !same_file(each, loaded);
    }
    return false;
}

/* Such as 575.57.08. NULL if the name has only the soname's number, or WSL's 1.1. */
static const char *version_in_name(const char *path)
{
    const char *version = drtc_after(drtc_base_name(path), "libcuda.so.");
    return version && strlen(version) > strlen("1.1") ? version : NULL;
}

void list_drivers(struct report *report)
{
    struct search *search = drtc_begin_search(drtc_toolkit(NULL), drtc_driver(), NULL);
    if (!search)
        return;
    struct file_status loaded = {0};
    if (report->driver_path) {
        drtc_os_status(&search->io, report->driver_path, &loaded);
        report->driver_file = copy(drtc_os_real_path(&search->io, report->driver_path));
        report->driver_file_version = version_in_name(report->driver_file);
    }
    struct choice choice;
    drtc_choose(search, drtc_driver(), &choice);
    const struct list files = drtc_driver_files(&choice), order = drtc_find_anywhere(search, drtc_driver()->file_names);
    for (size_t i = 0; i < files.count; i++) {
        const struct driver_file *row = files.items[i];
        struct candidate *file = row->file;
        const bool is_chosen = report->driver_path && same_file(file->identity.file, loaded.id);
        const bool was_tried = !report->driver_path || comes_before(order, file->identity.file, loaded.id);
        const char *reason = row->reason ? row->reason : drtc_inspect_candidate(search, file);
        if (!reason && was_tried)
            reason = load_failure(search, file);
        add_pair(&report->drivers, copy(file->path),
                 is_chosen ? NULL : copy(reason ? reason : "another comes first in the loader's order"));
        /* dynrtc passes over it, but the loader does not. */
        if (was_tried && (file->facts.is_link_stub || (report->driver_path && file->facts.image == IMAGE_DAMAGED)))
            drtc_push(&memory, &report->warnings,
                      format("%s is %s, and hides the driver from programs that link it directly. Take its folder "
                             "off " DRTC_LOADER_VARIABLE ".",
                             file->path, file->facts.is_link_stub ? "a link stub" : "damaged"));
    }
    drtc_end_search(search);
}

static bool hides_wsl_driver(const struct report *report)
{
    for (size_t i = 0; i < report->drivers.count; i++)
        if (strstr(((const struct pair *)report->drivers.items[i])->name, "/usr/lib/wsl/"))
            return !strstr(report->driver_file, "/usr/lib/wsl/");
    return false;
}

#ifdef __linux__
static bool exists(const char *path)
{
    return !drtc_os_status(&system_calls, path, &(struct file_status){0});
}
#endif

const char *explain_status(const struct report *report, int status)
{
    const bool is_compat = drtc_match("*/compat/*|*/compat_orin/*|*/cuda-compat/*",
                                      format("%s %s", report->driver_path, report->driver_file), false);
    if (status == 802)
        return "On a machine with NVSwitch, Fabric Manager must run. Start the nvidia-fabricmanager of the driver's "
               "version.";
    if ((status == 803 || status == 804) && is_compat)
        return "The driver comes from a compat folder, and does not suit the kernel module or the GPU. Take that "
               "folder off LD_LIBRARY_PATH and out of /etc/ld.so.conf.d.";
    if (status == 803 || status == 804)
        return "The driver's files do not match the running kernel module, as after an update. Reboot.";
    if (status == 100 && hides_wsl_driver(report))
        return "A Linux driver package hides WSL's own driver. Remove the package.";
    if (status == 100 && drtc_os_getenv(&memory, "CUDA_VISIBLE_DEVICES"))
        return "The driver sees no GPU, and CUDA_VISIBLE_DEVICES is set. Check its value, or unset it.";
#ifdef __linux__
    /* WSL and Tegra have no such module. */
    if (status == 100 && !exists("/proc/driver/nvidia") && !exists("/dev/dxg") && !exists("/dev/nvmap"))
        return "NVIDIA's kernel module is not loaded, as after an install. Reboot, or as root run\n  modprobe nvidia";
    if (status == 999 && !exists("/dev/nvidia-uvm"))
        return "There is no /dev/nvidia-uvm. Pass that device to the container, or on the host run\n  nvidia-modprobe "
               "-u -c 0";
    if (status == 999)
        return "This is common after a suspend. Reload the kernel module, as root:\n"
               "  rmmod nvidia_uvm && modprobe nvidia_uvm";
#endif
    if (status == 100)
        return "The driver sees no GPU. Start a container with --gpus all.";
    if (status == 221)
        return "The driver's PTX compiler (libnvidia-ptxjitcompiler) is not installed. Install the whole driver.";
    return NULL;
}
