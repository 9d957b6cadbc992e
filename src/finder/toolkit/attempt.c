/* One attempt to load a library: select a file, load it, try again if that fails, and publish the result.
 *
 * The lock cannot be held while a library loads, so threads that race each make an attempt of their own. The first
 * to finish publishes. The others take its result, or start again if the toolkit has changed in another way.
 */
#include "toolkit.h"

/* A failed load uses two of the 64 tracked files: NVRTC and its builtins. */
#define DRTC_MAX_FAILURES 20U

static void add_failure(struct search *search, const struct candidate *file, const char *reason)
{
    struct record *failed = drtc_alloc(&search->arena, sizeof *failed);
    if (failed) {
        *failed = record_of(file);
        failed->failure = reason;
        failed->earlier = search->failures;
        search->failures = failed;
    }
}

/* Returns a reason. */
static const char *load_selected(struct choice *choice, struct handles *handles)
{
    struct search *search = choice->search;
    const char *reason = drtc_load_candidate(search, choice->selected, handles);
    /* The loaded library has told what its file did not, so it is judged again. */
    if (!reason)
        reason = drtc_rejection(choice, choice->selected);
    if (reason || status_of(search)) {
        drtc_close_handles(handles);
        return reason ? reason : "the search was cut short";
    }
    /* If this fails, NVRTC has been at work and holds memory, so it stays loaded. */
    struct headers unused;
    return lacks_required_headers(search, choice->selected)
               ? drtc_gather_headers(search, choice->selected, handles->library, &unused)
               : NULL;
}

/* Loading NVRTC leaks about 70 KB, even if it is unloaded at once. So where a program can repeat the search, or its
 * options or its GPU can rule files out, the rules are first tried on the file that the loader is predicted to give. */
static bool is_worth_asking(struct search *search, struct choice *choice)
{
    const struct request *request = &search->request;
    const dynrtc_options *options = &request->options;
    const bool has_conditions =
        options->min_version || options->max_version || options->arch || options->require || request->first_call.gpu;
    if (!request->preferred_major || (request->is_default && !has_conditions))
        return true;
    const struct candidate *predicted = drtc_loaders_file(search, search->loading);
    if (predicted)
        drtc_choose(search, search->loading, choice);
    return !predicted || choice->selected == predicted;
}

/* Returns the handle of the choice's file; or NULL, with the text of the error. */
static void *load_best(struct search *search, struct choice *choice, const char **error)
{
    if (!status_of(search) && is_worth_asking(search, choice))
        drtc_ask_loader(search);
    for (unsigned failures = 0; !status_of(search);) {
        drtc_choose(search, search->loading, choice);
        if (status_of(search))
            break;
        drtc_close_unselected(search, choice->selected);
        if (!choice->selected) {
            *error = drtc_error_text(choice);
            return NULL;
        }
        if (search->request.wants_trace)
            drtc_trace(drtc_choice_text(choice));
        struct handles handles;
        const char *reason = load_selected(choice, &handles);
        if (!reason)
            return handles.library;
        add_failure(search, choice->selected, reason);
        if (++failures > DRTC_MAX_FAILURES)
            search->error = drtc_format(
                &search->arena,
                "More than %u files failed when they were loaded, the last being %s (%s). Fix or remove them.",
                DRTC_MAX_FAILURES, choice->selected->path, reason);
    }
    *error = search->error;
    return NULL;
}

/* A copy that lives as long as the toolkit; NULL if memory ran out. */
static struct record *keep_record(dynrtc_toolkit *toolkit, struct record record)
{
    struct record *kept = drtc_alloc(&toolkit->arena, sizeof *kept);
    record.path = drtc_keep(toolkit, record.path);
    record.failure = drtc_keep(toolkit, record.failure);
    record.facts.name = "";
    if (kept)
        *kept = record;
    return kept;
}

static const struct record *keep_file(dynrtc_toolkit *toolkit, const struct choice *choice,
                                      const struct candidate *file)
{
    struct record record = record_of(file);
    record.origin.place = place_name(choice, file);
    return keep_record(toolkit, record);
}

/* The toolkit's failures, and before them the new ones of the search. */
static const struct record *keep_failures(dynrtc_toolkit *toolkit, const struct search *search)
{
    const struct record *all = toolkit->failures;
    for (const struct record *each = search->failures; each != toolkit->failures; each = each->earlier) {
        struct record failed = *each;
        failed.earlier = all;
        all = keep_record(toolkit, failed);
    }
    return all;
}

/* Hold the lock. To a GetErrorString, a library is missing if the drop-in functions lack it, or if every toolkit does.
 */
static void note_presence(const dynrtc_toolkit *toolkit, const struct library *library, bool is_loaded)
{
    static bool was_loaded[DRTC_PUBLIC_LIBRARIES];
    const dynrtc_toolkit *default_toolkit = drtc_toolkit(NULL);
    const bool default_lacks =
        toolkit == default_toolkit ? !is_loaded : default_toolkit->members[library->index].error != NULL;
    was_loaded[library->index] |= is_loaded;
    drtc_set_missing(library->id, default_lacks || !was_loaded[library->index]);
}

/* Hold the lock. Makes the file (or NULL) the library's. Returns false if memory ran out, now or since drtc_kept_all.
 */
static bool publish_file(dynrtc_toolkit *toolkit, const struct choice *choice, const struct candidate *file)
{
    struct member *member = &toolkit->members[choice->search->loading->index],
                  *nvrtc = &toolkit->members[drtc_nvrtc()->index];
    const struct record *selected = file ? keep_file(toolkit, choice, file) : NULL;
    /* An NVRTC that a companion follows stays selected. */
    const bool follows_nvrtc = file && choice->nvrtc && member != nvrtc && !nvrtc->selected;
    const struct record *followed = follows_nvrtc ? keep_file(toolkit, choice, choice->nvrtc) : NULL;
    if (!drtc_kept_all(toolkit))
        return false;
    toolkit->generation += is_in_toolkit(choice->search->loading);
    if (follows_nvrtc)
        DRTC_ATOMIC_STORE(nvrtc->selected, followed);
    if (member == nvrtc && nvrtc->selected && !is_unchanged(nvrtc->selected, selected))
        DRTC_ATOMIC_STORE(toolkit->include_dirs, NULL); /* they were those of a file that then failed to load */
    DRTC_ATOMIC_STORE(member->selected, selected);
    return true;
}

/* Hold the lock. Returns false if memory ran out. */
static bool publish(dynrtc_toolkit *toolkit, const struct choice *choice, void *handle, const struct table *table,
                    const char *error)
{
    const struct search *search = choice->search;
    struct member *member = &toolkit->members[search->loading->index];
    const bool is_toolkits = is_in_toolkit(search->loading);
    if (member->handle || (is_toolkits && (member->error || search->generation != toolkit->generation)))
        return true;
    const struct record *failures = is_toolkits ? keep_failures(toolkit, search) : toolkit->failures;
    error = drtc_keep(toolkit, error);
    if (!publish_file(toolkit, choice, handle ? choice->selected : NULL))
        return false;
    DRTC_ATOMIC_STORE(toolkit->failures, failures);
    member->may_be_global =
        handle && search->io.may_be_global && is_as_linked(search->loading, choice->selected->origin);
    if (table)
        member->table = *table;
    note_presence(toolkit, search->loading, handle != NULL);
    DRTC_ATOMIC_STORE(member->error, error);
    DRTC_ATOMIC_STORE(member->handle, handle);
    return true;
}

/* A GetErrorString cannot know its toolkit. Statuses are only ever added, so the newest release names them all. */
static void offer_error_strings(const struct candidate *file, void *handle)
{
    static int newest[DRTC_PUBLIC_LIBRARIES];
    const dynrtc_function function = find_export(handle, vendor_library(file->library->id)->text_function);
    drtc_os_lock();
    if (function && file->facts.version > newest[file->library->index]) {
        newest[file->library->index] = file->facts.version;
        drtc_set_text_function(file->library->id, function);
    }
    drtc_os_unlock();
}

bool drtc_attempt_load(dynrtc_toolkit *toolkit, const struct library *library, drtc_opener *open,
                       struct first_call call, bool is_probe)
{
    struct search *search = drtc_begin_search(toolkit, library, open);
    if (!search)
        return false;
    search->request.first_call = call;
    search->request.wants_trace &= !is_probe;
    struct choice choice = {.search = search};
    const char *error = NULL;
    void *handle = load_best(search, &choice, &error);
    drtc_close_unselected(search, NULL);
    struct table *table = handle && is_in_toolkit(library) ? drtc_alloc(&search->arena, sizeof *table) : NULL;
    if (table) {
        drtc_fill_table(library, handle, choice.selected->facts.version, table);
        offer_error_strings(choice.selected, handle);
    }
    if (error && search->request.wants_trace)
        drtc_trace(error);

    drtc_os_lock();
    const bool had_memory = status_of(search) != DYNRTC_ERROR_OUT_OF_MEMORY &&
                            ((is_probe && !handle) || publish(toolkit, &choice, handle, table, error));
    drtc_os_unlock();
    drtc_end_search(search);
    return had_memory;
}

void drtc_attempt_selection(dynrtc_toolkit *toolkit, const struct library *library, struct first_call call)
{
    struct search *search = drtc_begin_search(toolkit, library, NULL);
    if (!search)
        return;
    search->request.first_call = call;
    struct choice choice = {.search = search};
    if (!status_of(search))
        drtc_choose(search, library, &choice);
    /* Required headers that are yet to be unpacked can still rule the file out. */
    const bool is_chosen = !status_of(search) && choice.selected && !lacks_required_headers(search, choice.selected);
    if (is_chosen && search->request.wants_trace)
        drtc_trace(drtc_format(&search->arena, "%s, once it is needed", drtc_choice_text(&choice)));
    drtc_os_lock();
    if (is_chosen && search->generation == toolkit->generation && !toolkit->members[library->index].selected)
        publish_file(toolkit, &choice, choice.selected);
    drtc_os_unlock();
    drtc_end_search(search);
}
