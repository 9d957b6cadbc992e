/* The floating-point options of LTO-IR.
 *
 * LTO-IR does not hold them, and nvJitLink heeds only its own. So those that differ from the default travel as words:
 * at the end of a dynrtc_code's name, and in a fatbin as the options of the entry, which is where nvcc puts them. */
#include "job.h"

#include <string.h>

static const struct math_option {
    const char *of_nvrtc, *of_linker;
    bool is_default, is_fast; /* whether it is on by default, and under --use_fast_math */
    const char *word;         /* for the value that is not the default */
} math_options[] = {
    {"--fmad|-fmad", "-fma", true, true, "-fmad=0"},
    {"--ftz|-ftz", "-ftz", false, true, "-ftz=1"},
    {"--prec-div|-prec-div", "-prec-div", true, false, "-prec_div=0"},
    {"--prec-sqrt|-prec-sqrt", "-prec-sqrt", true, false, "-prec_sqrt=0"},
};

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; at && (at = strstr(at, word)) != NULL; at++)
        if ((at == text || at[-1] == ' ') && strchr(" ", at[strlen(word)]))
            return true;
    return false;
}

static void add_word(struct job *job, struct text *text, const char *word)
{
    drtc_append(&job->arena, text, "%s%s", text->length ? " " : "", word);
}

const char *drtc_name_with_math(struct job *job, const char *name, const char *const *options)
{
    const bool is_fast = drtc_has_option(options, "--use_fast_math|-use_fast_math");
    struct text text = {0};
    if (name)
        add_word(job, &text, name);
    for (const struct math_option *each = math_options; each < math_options + DRTC_COUNT(math_options); each++) {
        const char *value =
            drtc_option_value(&job->arena, options, job->library == drtc_nvrtc() ? each->of_nvrtc : each->of_linker);
        const bool if_not_given = is_fast ? each->is_fast : each->is_default;
        if ((value ? drtc_match("true|1", value, false) : if_not_given) != each->is_default)
            add_word(job, &text, each->word);
    }
    return text.data;
}

const char *drtc_math_words(struct job *job, const char *name)
{
    struct text text = {0};
    for (size_t i = 0; i < DRTC_COUNT(math_options); i++)
        if (has_word(name, math_options[i].word))
            add_word(job, &text, math_options[i].word);
    return text.data ? text.data : "";
}

const char *drtc_name_without_math(struct job *job, const char *name)
{
    const size_t length = name ? strlen(name) : 0, words = strlen(drtc_math_words(job, name));
    return drtc_strip(drtc_copy_part(&job->arena, name ? name : "", length > words ? length - words : 0), " ");
}

void drtc_add_math_options(struct job *job, struct list codes, const char *const *given, struct list *options)
{
    for (const struct math_option *each = math_options; each < math_options + DRTC_COUNT(math_options); each++) {
        size_t count = 0;
        for (size_t i = 0; i < codes.count; i++)
            count += has_word(((const dynrtc_code *)codes.items[i])->name, each->word);
        if (!count || drtc_option_value(&job->arena, given, each->of_linker))
            continue;
        drtc_push(&job->arena, options, drtc_format(&job->arena, "%s=%d", each->of_linker, !each->is_default));
        if (count < codes.count)
            drtc_refuse(
                job, drtc_format(&job->arena,
                                 "the LTO-IR inputs disagree on %.*s, and a link has one value for all. Compile "
                                 "them alike, or give the link %s=0 or %s=1.",
                                 (int)strcspn(each->of_nvrtc, "|"), each->of_nvrtc, each->of_linker, each->of_linker));
    }
}
