/* The places that DYNRTC_PATH or dynrtc_options.path names. */
#include "internal.h"

/* Adds an entry that is a file, of any name. Returns a reason. */
static const char *add_named_file(struct search *search, struct place *place)
{
    struct candidate *file = drtc_candidate(search, place->where, NULL);
    const char *reason = file ? drtc_inspect_candidate(search, file) : NULL;
    if (!file)
        return NULL;
    if (!file->library)
        file->library = drtc_library_by_file(file->path);
    drtc_add_candidate(search, place, file);
    if (file->is_in_a_place)
        return NULL;
    if (reason || !file->library)
        return reason;
    return drtc_format(&search->arena, "this is %s; name the compiler library or its folder", file->library->title);
}

static void fill_from_entry(struct search *search, struct place *place)
{
    struct file_status status;
    struct list install = {0};
    const char *reason = drtc_os_status(&search->io, place->where, &status);
    if (status.type == ENTRY_FOLDER) {
        drtc_add_any_folder(search, place, place->where);
        install = drtc_install_of_folder(search, place->where);
    } else if (!reason && (reason = add_named_file(search, place)) == NULL) {
        install = drtc_install_of_file(search, place->where);
    }
    if (reason)
        drtc_add_note(search, place, reason);

    /* The rest of the install supplies only the libraries that the entry lacks: it never stands in for one. */
    unsigned supplied = 0;
    for (size_t i = 0; i < place->candidates.count; i++)
        supplied |= ((const struct candidate *)place->candidates.items[i])->library->id;
    for (size_t i = 0; i < install.count; i++)
        if (!(supplied & ((const struct candidate *)install.items[i])->library->id))
            drtc_add_candidate(search, place, install.items[i]);
}

void drtc_plan_entries(struct search *search)
{
    const char *name = search->request.path_name;
    const struct list entries = drtc_entries(search, search->request.options.path, name);
    for (size_t i = 0; i < entries.count; i++)
        drtc_add_place(search, name, drtc_typed_path(&search->io, entries.items[i]), fill_from_entry);
}
