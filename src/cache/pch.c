/* The key of a precompiled header. */
#include "internal.h"

/* Where the next line begins, past any comments and continuations of this one. */
static const char *next_line(const char *text)
{
    for (bool in_string = false, in_comment = false; *text && *text != '\n'; text++) {
        const char *end = !in_string && !in_comment && drtc_after(text, "/*") ? strstr(text + 2, "*/") : NULL;
        if (end)
            text = end + 1;
        else if (!in_string && drtc_after(text, "'\"'"))
            text += 2;
        else if (*text == '\\' && text[1])
            text += drtc_after(text + 1, "\r\n") ? 2 : 1;
        else
            in_string ^= *text == '"';
        in_comment |= !in_string && !end && drtc_after(text, "//");
    }
    return text + (*text == '\n');
}

/* NVRTC precompiles the source up to its first declaration, or a #pragma nv_hdrstop. This gives that point or a later
 * one, since it cannot tell what an #if hides, nor whether a macro is more than a _Pragma. */
static const char *header_stop(const char *text)
{
    static const char declaration[] = "__device__ *|__global__ *|__constant__ *|extern *|static *|inline *|const *|"
                                      "constexpr *|template*<*|namespace *|using *|typedef *|struct *|class *|enum *";
    for (int depth = 0; *text; text = next_line(text)) {
        const char *line = drtc_skip_blanks(text), *directive = *line == '#' ? drtc_skip_blanks(line + 1) : "";
        const char *pragma = drtc_after(directive, "pragma");
        char start[16];
        snprintf(start, sizeof start, "%.15s", line);
        if (!depth &&
            (drtc_match(declaration, start, false) || (pragma && drtc_after(drtc_skip_blanks(pragma), "nv_hdrstop"))))
            break;
        depth += (drtc_after(directive, "if") != NULL) - (drtc_after(directive, "endif") != NULL);
    }
    return text;
}

const char *drtc_hash_of_headers(struct arena *arena, const dynrtc_source *source, const char *const *options)
{
    struct arena scratch = {0};
    struct key key = drtc_start_key(&scratch);
    const char *stop = header_stop(source->text);
    dynrtc_source start = *source;
    start.text = drtc_copy_part(&scratch, source->text, (size_t)(stop - source->text));
    drtc_key_includes(&key, &start, options, stop);
    const bool is_sure = !key.doubt && !key.is_too_early && !scratch.out_of_memory && !key.io.had_shortage;
    drtc_free_arena(&scratch);
    return is_sure ? drtc_hex(arena, drtc_sha256_digest(key.hash)) : NULL;
}
