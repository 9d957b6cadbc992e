/* Finds every file that a compile could read, which NVRTC cannot tell.
 *
 * It follows each include that the text names, whatever the #if or comment around it, into every folder where NVRTC
 * would look, and adds the contents to the key. CCCL is too large for that, and computes the names of its includes. So
 * once it is reached, all the include folders count whole, by the sizes and times of their headers. */
#include "internal.h"

#define DRTC_WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* A file's quoted includes depend on the folder that it was reached through. */
struct visit {
    struct file_id file, folder_id;
    const char *folder;
    char *text;
    size_t size;
};

struct scan {
    struct key *key;
    struct arena *arena;
    struct list folders, names; /* of -I, and what has been looked for in them */
    struct list visits;
    bool reaches_cccl;
};

static void add_text(struct scan *scan, const char *name, const char *text)
{
    char *path = drtc_os_absolute(&scan->key->io, name && *name ? name : "default_program");
    struct file_status status;
    if (scan->key->has_lines) {
        drtc_os_status(&scan->key->io, path, &status);
        drtc_key_text(scan->key, path);
        drtc_key_bytes(scan->key, (uint64_t[]){status.size, status.modified}, 2 * sizeof(uint64_t));
    }
    const struct visit visit = {
        .folder = drtc_parent(scan->arena, path), .text = drtc_copy(scan->arena, text), .size = strlen(text)};
    drtc_push_copy(scan->arena, &scan->visits, &visit, sizeof visit);
}

static void add_file(struct scan *scan, const char *path)
{
    struct key *key = scan->key;
    struct file_status status, folder;
    for (const char *each = DRTC_BY_SYSTEM("", path); *each; each++)
        if ((unsigned char)*each >= 0x80)
            key->doubt = "NVRTC may read a path that is not ASCII as another";
    if (drtc_os_status(&key->io, path, &status) != NULL || status.type == ENTRY_FOLDER)
        return;
    struct visit visit = {.file = status.id, .folder = drtc_parent(scan->arena, drtc_os_absolute(&key->io, path))};
    drtc_os_status(&key->io, visit.folder, &folder);
    visit.folder_id = folder.id;
    uint64_t index = 0;
    for (const struct visit *each = NULL; index < scan->visits.count; index++)
        if ((each = scan->visits.items[index])->file.number && same_file(each->file, visit.file) &&
            same_file(each->folder_id, folder.id))
            break;
    drtc_key_text(key, path);
    drtc_key_bytes(key, &index, sizeof index);
    if (index < scan->visits.count)
        return;
    if ((visit.text = drtc_read_whole(&key->io, path, &visit.size)) == NULL) {
        key->doubt = drtc_format(scan->arena, "%s cannot be read", path);
        return;
    }
    if (drtc_after(visit.text, "\xFF\xFE") || drtc_after(visit.text, "\xFE\xFF")) /* NVRTC reads it on Windows */
        key->doubt = drtc_format(scan->arena, "%s is in UTF-16", path);
    drtc_key_bytes(key, visit.text, visit.size);
    drtc_key_bytes(key, &status.modified, key->has_lines ? sizeof status.modified : 0);
    key->stamps = key->stamps * 1000003 + status.changed;
    drtc_push_copy(scan->arena, &scan->visits, &visit, sizeof visit);
}

static bool is_of_cccl(struct scan *scan, const char *folder, const char *name)
{
    static const char *const parts[][2] = {
        {"cuda/*", "cuda/std"}, {"cub/*", "cub/version.cuh"}, {"thrust/*", "thrust/version.h"}};
    if (strstr(name, "..") ||
        (drtc_match("cuda/*.*", name, false) && !drtc_match("cuda/std/*|cuda/__*|cuda/experimental/*", name, false)))
        return false; /* a project can have a folder named cuda too */
    struct file_status status;
    for (size_t i = 0; i < DRTC_COUNT(parts); i++)
        if (drtc_match(parts[i][0], name, false))
            return !drtc_os_status(&scan->key->io, drtc_join(scan->arena, folder, parts[i][1]), &status);
    return false;
}

/* `first` is the folder that comes before those of -I, or NULL. */
static void add_include(struct scan *scan, const char *first, char *name)
{
    const bool is_absolute = drtc_os_is_absolute(name) || strspn(name, DRTC_BY_SYSTEM("/", "/\\"));
    if (is_absolute || first)
        add_file(scan, is_absolute ? name : drtc_join(scan->arena, first, name));
    if (drtc_has_text(scan->names, name))
        return;
    drtc_push(scan->arena, &scan->names, name);
    for (size_t i = 0; !is_absolute && i < scan->folders.count; i++) {
        if (is_of_cccl(scan, scan->folders.items[i], name))
            scan->reaches_cccl = true;
        else
            add_file(scan, drtc_join(scan->arena, scan->folders.items[i], name));
    }
}

/* Joins the lines that end in a backslash, and blanks NULs. */
static void splice_lines(char *text, size_t size)
{
    char *to = text;
    for (const char *from = text; from < text + size; from++) {
        const char *next = *from == '\\' ? from + 1 + strspn(from + 1, " \t\r") : "";
        if (*next == '\n')
            from = next;
        else
            *to++ = (char)(*from ? *from : ' ');
    }
    *to = '\0';
}

const char *drtc_skip_blanks(const char *text)
{
    const char *end = NULL;
    while (drtc_after(text += strspn(text, " \t\f\v"), "/*") && (end = strstr(text + 2, "*/")) != NULL)
        text = end + 2;
    return text;
}

/* Where the word begins, if the text before `at` ends in it and any blanks; else NULL. */
static const char *word_before(const char *text, const char *at, const char *word)
{
    while (at && at > text && strchr(" \t\f\v", at[-1]))
        at--;
    return at && (size_t)(at - text) >= strlen(word) && drtc_after(at - strlen(word), word) ? at - strlen(word) : NULL;
}

static bool is_directive(const char *text, const char *word)
{
    const char *sign = word_before(text, word, "#");
    sign = sign ? sign : word_before(text, word, "%:");
    return word_before(text, word, "*/") || word_before(text, sign, "*/") || word_before(text, sign, "\n") ||
           word_before(text, sign, "\r") || word_before(text, sign, "\xEF\xBB\xBF") ||
           (sign && word_before(text, sign, "") == text);
}

/* `word` is one such as "include" in the text, and ends at `end`. */
static void add_operand(struct scan *scan, const struct visit *visit, const char *word, const char *end)
{
    const char *has = word_before(visit->text, word, "__has_"), *operand = drtc_skip_blanks(end);
    const bool is_test = has && *operand == '(' && !word_before(visit->text, has, "define");
    operand = is_test ? drtc_skip_blanks(operand + 1) : operand;
    if (*operand == '"' || *operand == '<')
        add_include(scan, *operand == '"' ? visit->folder : NULL,
                    drtc_copy_part(scan->arena, operand + 1, strcspn(operand + 1, *operand == '"' ? "\"\n" : ">\n")));
    else if (drtc_after(operand, "CUDA_STD_HEADER(")) /* CUTLASS's way to write <cuda/std/...> */
        scan->reaches_cccl = true;
    else if (is_test || (!strspn(end, DRTC_WORD) && is_directive(visit->text, word)))
        scan->key->doubt = drtc_format(scan->arena, "a macro names a header: %.*s", (int)strcspn(word, "\r\n"), word);
}

static void scan_text(struct scan *scan, const struct visit *visit)
{
    static const char *const words[] = {"include", "import", "embed"};
    splice_lines(visit->text, visit->size);
    scan->key->uses_time |= strstr(visit->text, "__TIME__") || strstr(visit->text, "__DATE__");
    for (size_t i = 0; i < DRTC_COUNT(words); i++) {
        for (const char *word = visit->text; (word = strstr(word, words[i])) != NULL; word++) {
            const char *end = word + strlen(words[i]);
            add_operand(scan, visit, word, drtc_after(end, "_next") ? drtc_after(end, "_next") : end);
        }
    }
}

static const char *last_part(const char *name)
{
    return drtc_base_name(strrchr(name, '/') ? strrchr(name, '/') + 1 : name);
}

static bool was_named(const struct scan *scan, const char *name)
{
    for (size_t i = 0; i < scan->names.count; i++)
        if (strcmp(last_part(scan->names.items[i]), last_part(name)) == 0)
            return true;
    return false;
}

void drtc_key_includes(struct key *key, const dynrtc_source *source, const char *const *options, const char *later)
{
    struct scan scan = {.key = key, .arena = key->io.arena};
    scan.folders = drtc_option_values(scan.arena, options, "-I|--include-path");
    const struct list first = drtc_option_values(scan.arena, options, "-include|--pre-include");
    const size_t count = drtc_count_strings(source->headers);
    bool *is_added = drtc_alloc(scan.arena, count * sizeof *is_added);
    add_text(&scan, source->name, source->text);
    for (size_t i = 0; source->name_expressions && source->name_expressions[i]; i++)
        add_text(&scan, source->name, source->name_expressions[i]);
    for (; options && *options; options++) /* for the text of a -D */
        add_text(&scan, source->name, *options);
    for (size_t i = 0; i < first.count; i++)
        add_include(&scan, ".", first.items[i]);
    for (size_t next = 0; is_added && next < scan.visits.count && !key->doubt && !scan.arena->out_of_memory;) {
        scan_text(&scan, scan.visits.items[next++]);
        for (size_t i = 0; next == scan.visits.count && i < count; i++) {
            const char *name = source->include_names[i];
            if (is_added[i] || (later && !was_named(&scan, name) && (!scan.reaches_cccl || strstr(later, name))))
                continue;
            is_added[i] = true;
            drtc_key_texts(key, (const char *[]){name, source->headers[i], NULL});
            add_text(&scan, name, source->headers[i]);
        }
    }
    for (size_t i = 0; scan.reaches_cccl && i < scan.folders.count; i++)
        drtc_key_folder(key, scan.folders.items[i], scan.visits); /* a visit begins with its file */
}
