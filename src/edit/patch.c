#include "edit/patch.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

#define CONTEXT_LINES ((size_t)3)
#define SEARCHED_LINES 100

typedef struct {
    size_t start, end;
    char *text;
} edit;

/* The original lines [first, end), counted from 0, and what they become. */
typedef struct {
    size_t first, end;
    GString *text;
} change;

static void clear_edit(void *item)
{
    g_free(((edit *)item)->text);
}

static void clear_change(void *item)
{
    g_string_free(((change *)item)->text, true);
}

lp_patch *lp_patch_new(const char *path, const char *bytes, size_t length)
{
    lp_patch *patch = g_new0(lp_patch, 1);
    patch->path = g_strdup(path);
    patch->bytes = g_string_free(g_string_new_len(bytes, (gssize)length), false);
    patch->length = length;
    patch->edits = g_array_new(false, false, sizeof(edit));
    g_array_set_clear_func(patch->edits, clear_edit);
    return patch;
}

lp_patch *lp_patch_read(const char *path, size_t max_bytes, lp_error *err)
{
    size_t length;
    g_autofree char *bytes = lp_file_read(path, max_bytes, &length, err);
    return bytes ? lp_patch_new(path, bytes, length) : NULL;
}

void lp_patch_free(lp_patch *patch)
{
    if (!patch)
        return;
    g_free(patch->path);
    g_free(patch->bytes);
    g_array_unref(patch->edits);
    g_clear_pointer(&patch->line_starts, g_array_unref);
    g_free(patch);
}

void lp_patch_replace(lp_patch *patch, size_t start, size_t end, const char *text)
{
    g_assert(start <= end && end <= patch->length);
    edit added = {start, end, g_strdup(text)};
    g_array_append_val(patch->edits, added);
}

static int compare_edits(const void *left, const void *right)
{
    const edit *a = left, *b = right;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : (a->end > b->end) - (a->end < b->end);
}

static const GArray *line_starts(lp_patch *patch)
{
    if (patch->line_starts)
        return patch->line_starts;
    patch->line_starts = g_array_new(false, false, sizeof(size_t));
    for (size_t start = 0; start < patch->length;) {
        g_array_append_val(patch->line_starts, start);
        const char *newline = memchr(patch->bytes + start, '\n', patch->length - start);
        start = newline ? (size_t)(newline - patch->bytes) + 1 : patch->length;
    }
    return patch->line_starts;
}

static size_t line_start(lp_patch *patch, size_t index)
{
    const GArray *starts = line_starts(patch);
    return index < starts->len ? g_array_index(starts, size_t, index) : patch->length;
}

size_t lp_patch_line(lp_patch *patch, size_t offset)
{
    size_t low = 1, high = line_starts(patch)->len;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (line_start(patch, middle) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

static bool is_same_line(const char *a, const char *b)
{
    size_t length = (size_t)(next_line(a) - a);
    return length == (size_t)(next_line(b) - b) && memcmp(a, b, length) == 0;
}

/* Moves both to the nearest lines that agree, or else past all that were compared. */
static void find_agreement(const char **old, const char **new)
{
    const char *olds[SEARCHED_LINES] = {*old}, *news[SEARCHED_LINES] = {*new};
    for (size_t distance = 1; distance < SEARCHED_LINES; distance++) {
        *old = olds[distance] = next_line(*old);
        *new = news[distance] = next_line(*new);
        for (size_t i = 0; i <= distance; i++) {
            if (is_same_line(olds[i], news[distance - i])) {
                *old = olds[i];
                *new = news[distance - i];
                return;
            }
        }
    }
}

void lp_patch_become(lp_patch *patch, const char *text)
{
    g_array_set_size(patch->edits, 0);
    for (const char *old = patch->bytes, *new = text; *old || *new;) {
        const char *old_start = old, *new_start = new;
        if (is_same_line(old, new)) {
            old = next_line(old);
            new = next_line(new);
            continue;
        }
        find_agreement(&old, &new);
        /* An edit that ended on the next line would show that line as changed. */
        bool keeps_line_end =
            old > old_start && new > new_start &&old[-1] == '\n' && new[-1] == '\n';
        g_autofree char *lines = g_strndup(new_start, (size_t)(new - new_start) - keeps_line_end);
        lp_patch_replace(patch, (size_t)(old_start - patch->bytes),
                         (size_t)(old - patch->bytes) - keeps_line_end, lines);
    }
}

/* The original bytes [start, end) with the edits [first, last) made. */
static GString *edited(const lp_patch *patch, size_t start, size_t end, guint first, guint last)
{
    GString *text = g_string_sized_new(end - start);
    for (guint i = first; i < last; i++) {
        const edit *next = &g_array_index(patch->edits, edit, i);
        g_assert(next->start >= start);
        g_string_append_len(text, patch->bytes + start, (gssize)(next->start - start));
        g_string_append(text, next->text);
        start = next->end;
    }
    return g_string_append_len(text, patch->bytes + start, (gssize)(end - start));
}

GString *lp_patch_result(const lp_patch *patch)
{
    g_array_sort(patch->edits, compare_edits);
    return edited(patch, 0, patch->length, 0, patch->edits->len);
}

/* Edits on the same or on neighbouring lines make one change. */
static GArray *changed_lines(lp_patch *patch)
{
    GArray *changes = g_array_new(false, false, sizeof(change));
    g_array_set_clear_func(changes, clear_change);
    g_array_sort(patch->edits, compare_edits);
    const edit *edits = (const edit *)(void *)patch->edits->data;
    for (guint first = 0, last = 0; first < patch->edits->len; first = last) {
        change next = {.first = lp_patch_line(patch, edits[first].start) - 1};
        do
            next.end = lp_patch_line(patch, edits[last++].end);
        while (last < patch->edits->len && lp_patch_line(patch, edits[last].start) <= next.end + 1);
        next.end = MIN(next.end, line_starts(patch)->len); /* an empty file has no line */
        next.text =
            edited(patch, line_start(patch, next.first), line_start(patch, next.end), first, last);
        g_array_append_val(changes, next);
    }
    return changes;
}

/* Returns the number of lines. */
static size_t append_lines(GString *out, char mark, const char *text, size_t length)
{
    size_t count = 0;
    for (const char *end = text + length; text < end; count++) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *next = newline ? newline + 1 : end;
        g_string_append_c(out, mark);
        g_string_append_len(out, text, next - text);
        if (!newline)
            g_string_append(out, "\n\\ No newline at end of file\n");
        text = next;
    }
    return count;
}

static size_t append_original(GString *out, char mark, lp_patch *patch, size_t first, size_t end)
{
    size_t start = line_start(patch, first);
    return append_lines(out, mark, patch->bytes + start, line_start(patch, end) - start);
}

/* git takes neither an absolute path nor one that leads through a link. */
static char *path_from_here(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *here = realpath(".", NULL);
    if (!real || !here)
        return g_strdup(path);
    size_t length = strlen(here);
    return g_strdup(real + (g_str_has_prefix(real, here) && real[length] == '/' ? length + 1 : 1));
}

static void append_name(GString *out, const char *mark, const char *side, const char *path)
{
    char keep[129] = {0};
    for (int i = 0; i < 128; i++)
        keep[i] = (char)(128 + i);
    g_autofree char *escaped = g_strescape(path, keep);
    if (strcmp(escaped, path) != 0)
        g_string_append_printf(out, "%s \"%s/%s\"\n", mark, side, escaped);
    else
        g_string_append_printf(out, "%s %s/%s%s\n", mark, side, path,
                               strchr(path, ' ') ? "\t" : "");
}

GString *lp_patch_diff(lp_patch *patch)
{
    GString *diff = g_string_new(NULL);
    if (!patch->edits->len)
        return diff;
    g_autofree char *path = path_from_here(patch->path);
    append_name(diff, "---", "a", path);
    append_name(diff, "+++", "b", path);

    g_autoptr(GArray) list = changed_lines(patch);
    const change *changes = (const change *)(void *)list->data;
    size_t added = 0, removed = 0; /* lines, in the hunks so far */
    for (guint i = 0; i < list->len;) {
        g_autoptr(GString) hunk = g_string_new(NULL);
        size_t first = changes[i].first - MIN(changes[i].first, CONTEXT_LINES);
        size_t line = first, new_count = 0;
        do {
            new_count += append_original(hunk, ' ', patch, line, changes[i].first);
            append_original(hunk, '-', patch, changes[i].first, changes[i].end);
            new_count += append_lines(hunk, '+', changes[i].text->str, changes[i].text->len);
            line = changes[i++].end;
        } while (i < list->len && changes[i].first <= line + 2 * CONTEXT_LINES);
        size_t after = append_original(hunk, ' ', patch, line, line + CONTEXT_LINES);
        size_t old_count = line + after - first;
        new_count += after;
        g_string_append_printf(diff, "@@ -%zu,%zu +%zu,%zu @@\n", first + (old_count > 0),
                               old_count, first + added - removed + (new_count > 0), new_count);
        g_string_append_len(diff, hunk->str, (gssize)hunk->len);
        added += new_count;
        removed += old_count;
    }
    return diff;
}
