/* One attempt to load a library: pick a file, load it, try again if that fails, and publish the outcome.
 *
 * The mutex cannot be held while a library loads, so threads that race each make an attempt of their own. The first
 * to finish publishes. The others take its outcome, or start again if the toolkit has changed in another way.
 */
#include "toolkit.h"

/* Each may use up two of the process's claims. */
#define DRTC_MAX_FAILURES 20U

struct attempt {
    struct inquiry inquiry;
    struct record record;
    struct binding binding;
    const struct candidate *loaded; /* or NULL, with an error */
    const char *error;
};

static const struct failure *add_failure(struct arena *arena, const struct failure *earlier,
                                         const struct candidate *file, const char *reason)
{
    struct failure *failure = drtc_alloc(arena, sizeof *failure);
    if (failure)
        *failure = (struct failure){earlier, file, reason};
    return failure;
}

/* Returns a reason. */
static const char *load_pick(struct attempt *attempt, struct candidate *pick)
{
    struct search *search = &attempt->inquiry.search;
    const char *reason = drtc_bind(search, pick, &attempt->binding);
    /* The loaded library has told what its file did not, so it is judged again. */
    struct record again;
    if (!reason)
        reason = drtc_decide(&attempt->inquiry, pick->library, &again) ? drtc_reason_text(&search->arena, &again, pick)
                                                                       : "the search was cut short";
    if (reason) {
        drtc_unbind(&attempt->binding);
        return reason;
    }
    /* If this fails, NVRTC has been at work and holds memory, so it stays loaded. */
    struct headers unused;
    return lacks_required_headers(&attempt->inquiry.wish, pick)
               ? drtc_gather_headers(&attempt->inquiry, pick, &attempt->binding, &unused)
               : NULL;
}

static const char *explain_failure(struct search *search, struct record *record)
{
    /* The advice must suit the driver and the GPUs, unless there is an NVRTC to suit. */
    struct machine *machine = &record->question.machine;
    if (!record->choice.nvrtc && !machine->is_known) {
        *machine = drtc_glance_at_machine(search);
        drtc_ask_machine(search, machine);
    }
    return drtc_error_text(&search->arena, record);
}

static void load_best(struct attempt *attempt, const struct library *library)
{
    struct inquiry *inquiry = &attempt->inquiry;
    struct search *search = &inquiry->search;
    for (unsigned failures = 0; drtc_decide(inquiry, library, &attempt->record);) {
        struct candidate *pick = attempt->record.choice.pick;
        if (!pick) {
            attempt->error = explain_failure(search, &attempt->record);
            return;
        }
        if (inquiry->trace)
            drtc_trace(drtc_pick_text(&search->arena, &attempt->record));
        const char *reason = load_pick(attempt, pick);
        if (!reason) {
            drtc_offer_error_strings(library, attempt->binding.handle, attempt->binding.version);
            attempt->loaded = pick;
            return;
        }
        inquiry->history.failures = add_failure(&search->arena, inquiry->history.failures, pick, reason);
        if (++failures > DRTC_MAX_FAILURES)
            search->refusal = drtc_format(&search->arena,
                                          "More than %u files failed when they were loaded, the last being %s (%s). "
                                          "Mend that, or set DYNRTC_PATH to the one install to use.",
                                          DRTC_MAX_FAILURES, pick->path, reason);
    }
    attempt->error = search->refusal;
}

/* What a later search needs to know of the file. */
static struct candidate *keep_file(dynrtc_toolkit *toolkit, const struct record *record, const struct candidate *file)
{
    struct candidate *kept = drtc_alloc(&toolkit->arena, sizeof *kept);
    if (!kept)
        return NULL;
    *kept = (struct candidate){.path = drtc_keep(toolkit, file->path),
                               .place = place_name(record, file),
                               .library = file->library,
                               .id = file->id,
                               .folder = file->folder,
                               .is_unnamed = file->is_unnamed,
                               .facts = file->facts};
    kept->facts.name = "";
    return kept;
}

/* Hold the mutex. Returns false if memory ran out. */
static bool publish(dynrtc_toolkit *toolkit, const struct library *library, const struct attempt *attempt)
{
    const struct record *record = &attempt->record;
    struct history history = toolkit->history;
    for (const struct failure *each = attempt->inquiry.history.failures; each != toolkit->history.failures;
         each = each->next)
        history.failures = add_failure(&toolkit->arena, history.failures, keep_file(toolkit, record, each->file),
                                       drtc_keep(toolkit, each->reason));
    struct candidate *pick = attempt->loaded ? keep_file(toolkit, record, attempt->loaded) : NULL;
    history.picks[library->index] = pick;
    /* An NVRTC that a loaded companion follows stays the pick. */
    if (pick && record->choice.nvrtc && !history.picks[drtc_nvrtc()->index])
        history.picks[drtc_nvrtc()->index] = keep_file(toolkit, record, record->choice.nvrtc);
    const char *error = drtc_keep(toolkit, attempt->error);
    if (!drtc_kept_all(toolkit))
        return false;

    toolkit->history = history;
    toolkit->generation++;
    drtc_publish_member(&toolkit->members[library->index], pick ? &attempt->binding : NULL, pick ? pick->path : error);
    return true;
}

bool drtc_attempt_load(dynrtc_toolkit *toolkit, const struct library *library)
{
    struct attempt attempt = {.loaded = NULL};
    drtc_open_inquiry(&attempt.inquiry, toolkit, library);
    load_best(&attempt, library);
    if (attempt.error && attempt.inquiry.trace)
        drtc_trace(attempt.error);

    drtc_os_lock();
    const struct member *member = &toolkit->members[library->index];
    const bool is_current = attempt.inquiry.generation == toolkit->generation && !member->loaded && !member->error;
    const bool had_memory =
        !attempt.inquiry.search.arena.exhausted && (!is_current || publish(toolkit, library, &attempt));
    drtc_os_unlock();
    drtc_close_inquiry(&attempt.inquiry);
    return had_memory;
}
