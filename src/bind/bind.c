/* Loads the chosen file, and fills a table from it. */
#include "bind.h"

#include "../choose/report.h"
#include "../search/claims.h"
#include "dlopen_note.h"

#include <string.h>

/* Each failure makes the selection start again, and may use up two of the process's claims. */
#define MAX_FAILED_LOADS 20U

static const char *load_file(struct search *search, const struct candidate *file, void **library)
{
    bool resident = false;
    for (size_t i = 0; i < search->resident.count; i++)
        resident |= same_file(((const struct candidate *)search->resident.items[i])->id, file->id);
    if (!resident && !drtc_claim(file->id))
        return drtc_format(&search->arena, "dynrtc has already loaded or tried %u files, its limit", MAX_CLAIMS);
    /* The builtins call nothing, but bring libstdc++ along, which is slow to bind in full. */
    const char *problem = drtc_os_load(&search->arena, file->path, file->kind == KIND_BUILTINS, library);
    return problem ? drtc_format(&search->arena, "failed to load: %s", problem) : NULL;
}

/* Returns the library's own GetErrorString, or NULL. The table keeps dynrtc's, which also names its two statuses. */
static dynrtc_function fill_table(struct binding *binding, enum kind kind)
{
    dynrtc_function get_error_string = NULL;
    drtc_fill_not_found(kind, &binding->table);
    const char *name = NULL;
    for (size_t i = 0; (name = dynrtc_function_name((dynrtc_library)LIBRARY_BIT(kind), i)) != NULL; i++) {
        const dynrtc_function function = drtc_resolve(binding, name);
        if (strstr(name, "GetErrorString"))
            get_error_string = function;
        else if (function)
            binding->table.slots[i] = function;
    }
    return get_error_string;
}

/* 0 if it does not say. */
static int ask_release(const union table *table, enum kind kind)
{
    int major = 0, minor = 0;
    if (kind == KIND_NVRTC)
        table->nvrtc.nvrtcVersion(&major, &minor);
    else if (kind == KIND_NVJITLINK)
        table->nvjitlink.nvJitLinkVersion((unsigned *)&major, (unsigned *)&minor);
    else
        table->nvfatbin.nvFatbinVersion((unsigned *)&major, (unsigned *)&minor);
    return DYNRTC_CUDA(major, minor);
}

static void ask_targets(struct arena *arena, const dynrtc_nvrtc_table *nvrtc, struct targets *targets)
{
    int count = 0;
    nvrtc->nvrtcGetNumSupportedArchs(&count);
    int *archs = count > 0 ? drtc_alloc(arena, (size_t)count * sizeof *archs) : NULL;
    if (archs && nvrtc->nvrtcGetSupportedArchs(archs) == NVRTC_SUCCESS)
        for (int i = 0; i < count; i++)
            add_target(targets, archs[i]);
}

/* Completes the facts from the loaded library, and judges it again. */
static const char *judge_loaded(struct selection *selection, struct candidate *candidate, const union table *table)
{
    struct facts *facts = &candidate->facts;
    const int release = ask_release(table, candidate->kind);
    /* The loader knows a library by its path, and keeps giving the old one after an upgrade. */
    if (release && facts->has_minor && release != facts->version)
        return "it was replaced after this process had loaded it; restart the program";
    facts->version = release ? release : facts->version;
    facts->has_minor = true;
    if (candidate->kind == KIND_NVRTC && selection->wanted.arch && !facts->targets.known)
        ask_targets(&selection->search.arena, &table->nvrtc, &facts->targets);
    candidate->judged_in = 0;
    return drtc_judge(selection, candidate);
}

/* Returns the reason why the candidate cannot be used after all, or NULL. */
static const char *try_candidate(struct selection *selection, struct candidate *candidate, struct binding *binding)
{
    struct search *search = &selection->search;
    const struct facts *facts = &candidate->facts;
    void *builtins = NULL;
    *binding = (struct binding){.version = facts->version};
    /* NVRTC opens its builtins by bare name at its first compile, and then gets the copy that is loaded. */
    const char *reason = candidate->builtins ? load_file(search, candidate->builtins, &builtins) : NULL;
    if (reason)
        return drtc_format(&search->arena, "its builtins are unusable (%s: %s)", candidate->builtins->path, reason);
    reason = load_file(search, candidate, &binding->library);
    if (!reason) {
        const dynrtc_function get_error_string = fill_table(binding, candidate->kind);
        reason = judge_loaded(selection, candidate, &binding->table);
        binding->version = facts->version;
        if (!reason && get_error_string)
            drtc_offer_status_strings(candidate->kind, facts->version, get_error_string);
    }
    /* Nobody has seen them, and while they are loaded they hold their sonames for the whole process. */
    if (reason && binding->library)
        drtc_os_unload(binding->library);
    if (reason && builtins)
        drtc_os_unload(builtins);
    return reason;
}

const struct candidate *drtc_bind(struct selection *selection, struct binding *binding)
{
    struct search *search = &selection->search;
    for (unsigned failures = 0; !search->refusal;) {
        struct candidate *choice = drtc_select(selection, selection->loading);
        if (choice)
            drtc_trace_choice(selection, choice);
        if (!choice || search->refusal || search->arena.exhausted)
            return NULL;
        const char *reason = try_candidate(selection, choice, binding);
        drtc_remember(selection, choice, reason);
        if (!reason)
            return choice;
        if (++failures > MAX_FAILED_LOADS)
            search->refusal = drtc_format(&search->arena,
                                          "More than %u files failed when they were loaded, the last being %s (%s). "
                                          "Mend that, or set DYNRTC_PATH to the one install to use.",
                                          MAX_FAILED_LOADS, choice->path, reason);
    }
    return NULL;
}
