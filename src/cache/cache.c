/* Looks results up, and stores them. */
#include "internal.h"

#include <stdlib.h>

/* The options that make NVRTC and nvJitLink touch no file but headers, each without its dashes. An unknown one may. */
static const char known_options[] =
    "D*|U*|I*|O*|W*|G|g|r|w|v|define-macro*|undefine-macro*|include*|pre-include*|arch*|gpu-architecture*|std*|"
    "device-*|dc|dw|rdc*|relocatable-device-code*|ewp|extensible-whole-program|dlto|dlink-time-opt|gen-opt-lto|lto|ptx|"
    "lineinfo|generate-line-info|dopt*|maxrregcount*|ftz*|prec-*|fma*|use_fast_math|ffinite-math-only|"
    "fno-signed-zeros|extra-device-vectorization|restrict|default-device|builtin-*|minimal|optix-ir|*tile*|simt-only|"
    "split-compile*|jump-table-density*|jtd*|frandom-seed*|modify-stack-limit*|utf-8|no-*|err-no|display-error-number|"
    "diag*|brief-diag*|disable-warnings|warning-as-error*|opt-info*|optimization-info*|verbose|kernels-used*|"
    "variables-used*|optimize-unused-variables|Xptxas|ptxas-options|opt-level*|dlcm*|warn-*|"
    "def-*-cache*|register-usage-level*|allow-expensive-optimizations*|fassociative-math|pch-messages=false";

static bool is_known_option(const char *option, const char *const *all)
{
    const char *of_ptxas = strchr(option, '=');
    option += strspn(option, " \t");
    const char *name = option + strspn(option, "-");
    if (drtc_match("Xptxas=*|ptxas-options=*", name, false))
        return !strpbrk(of_ptxas, " ,") && is_known_option(of_ptxas + 1, all);
    /* The log would tell of a precompiled header that only another process has. */
    if (strcmp(name, "pch") == 0)
        return drtc_has_option(all, "*-pch-messages=false");
    return (name == option && *name != '@') || drtc_match(known_options, name, false); /* the first is a value */
}

static struct key make_key(struct arena *arena, const struct cache_query *query)
{
    struct key key = drtc_start_key(arena);
    for (const char *const *option = query->options; *option; option++)
        if (!is_known_option(*option, query->options))
            key.doubt = drtc_format(arena, "the option %s may read or write a file", *option);
    if (getenv("NVRTC_APPEND_FLAGS")) /* which NVRTC 12 reads even in a setuid program */
        key.doubt = "NVRTC_APPEND_FLAGS is set";
    if (query->library->status.type != ENTRY_REGULAR)
        key.doubt = "the library's file was replaced after it was loaded";
    drtc_key_status(&key, &query->library->status);
    drtc_key_status(&key, &query->library->builtins);
    key.is_too_early = false; /* a library cannot be used while it is written */
    drtc_key_bytes(&key, &(int){(int)query->format}, sizeof(int));
    drtc_key_texts(&key, query->options);
    key.has_lines = drtc_has_option(query->options, "-G|*-device-debug|*lineinfo|*line-info");
    for (size_t i = 0; i < query->count; i++) {
        drtc_key_bytes(&key, &(int){(int)query->inputs[i].format}, sizeof(int));
        drtc_key_text(&key, query->inputs[i].name);
        drtc_key_bytes(&key, query->inputs[i].data, query->inputs[i].size);
    }
    if (query->source) {
        if (query->format > DYNRTC_CUBIN) /* each kind of IR records the current directory */
            drtc_key_text(&key, drtc_os_absolute(&key.io, "."));
        drtc_key_text(&key, query->source->name);
        drtc_key_text(&key, query->source->text);
        drtc_key_texts(&key, query->source->name_expressions);
        drtc_key_includes(&key, query->source, query->options, NULL);
    }
    if (key.uses_time)
        key.doubt = "the text uses the time or the date";
    if (arena->out_of_memory || key.io.had_shortage)
        key.doubt = "memory or file descriptors ran out";
    return key;
}

static void trace_cache(struct arena *arena, const char *words, const char *detail)
{
    if (drtc_wants_trace(arena))
        drtc_trace(drtc_format(arena, "Cache: %s %s", words, detail));
}

bool drtc_cache_find(struct arena *arena, struct cache_query *query, dynrtc_result *result)
{
    query->path = NULL;
    if (!query->folder)
        return false;
    struct arena scratch = {0};
    struct io io = {.arena = &scratch};
    const char *top = drtc_cache_folder(&io, query->folder),
               *folder = top ? drtc_join(&scratch, top, DRTC_ENTRY_FOLDER) : "";
    const char *reason = top ? drtc_make_private_folder(&io, folder) : "this user has no cache folder";
    const struct key key = reason
                               ? (struct key){.doubt = drtc_format(&scratch, "%s%s%s", folder, top ? ": " : "", reason)}
                               : make_key(&scratch, query);
    dynrtc_result found = {.code.format = query->format};
    if (key.doubt) {
        trace_cache(&scratch, "not used:", key.doubt);
    } else {
        query->key = drtc_sha256_digest(key.hash);
        query->stamps = key.stamps + key.is_too_early; /* so that it differs from the one after the compile */
        const char *path = drtc_join(&scratch, folder, drtc_format(&scratch, "%s.bin", drtc_hex(&scratch, query->key)));
        size_t size = 0;
        const char *bytes = drtc_read_whole(&(struct io){.arena = arena}, path, &size);
        found.is_cached = bytes && drtc_parse_entry(arena, bytes, size, query->key, &found);
        query->path = scratch.out_of_memory ? NULL : drtc_copy(arena, path);
        trace_cache(&scratch, found.is_cached ? "found" : bytes ? "damaged:" : "no entry", path);
    }
    if (found.is_cached) {
        drtc_os_touch(&io, query->path ? query->path : "");
        *result = found;
    }
    drtc_free_arena(&scratch);
    return found.is_cached;
}

void drtc_cache_store(const struct cache_query *query, const dynrtc_result *result)
{
    if (!query->path)
        return;
    struct arena scratch = {0};
    struct key key = make_key(&scratch, query);
    const struct digest digest = drtc_sha256_digest(key.hash);
    const bool is_steady =
        !key.doubt && !key.is_too_early && key.stamps == query->stamps && !memcmp(&digest, &query->key, sizeof digest);
    const char *reason = is_steady ? drtc_write_entry(&key.io, query->path, digest, result)
                                   : "a header changed during the compile, or just before it";
    trace_cache(&scratch, reason ? "not stored:" : "stored", reason ? reason : query->path);
    drtc_free_arena(&scratch);
}

DYNRTC_API const char *dynrtc_fingerprint(dynrtc_toolkit *toolkit)
{
    const struct first_call call = {0};
    if (!drtc_select(toolkit, drtc_nvrtc(), call))
        return NULL;
    const struct thread_state thread = save_thread_state();
    struct arena scratch = {0};
    struct key key = drtc_start_key(&scratch);
    for (const char *const *dir = drtc_include_dirs(toolkit); *dir; dir++)
        drtc_key_folder(&key, *dir, (struct list){0});
    for (unsigned id = DYNRTC_NVRTC; id <= DYNRTC_NVJITLINK; id *= 2) {
        const struct record *file = drtc_select(toolkit, drtc_library_by_id((dynrtc_library)id), call);
        if (file)
            drtc_key_status(&key, &file->status), drtc_key_status(&key, &file->builtins);
    }
    const char *text = drtc_hex(&scratch, drtc_sha256_digest(key.hash));
    drtc_os_lock();
    text = drtc_keep(drtc_toolkit(toolkit), scratch.out_of_memory || key.io.had_shortage ? NULL : text);
    drtc_kept_all(drtc_toolkit(toolkit));
    drtc_os_unlock();
    drtc_free_arena(&scratch);
    restore_thread_state(thread);
    return text;
}
