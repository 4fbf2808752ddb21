#include "base/edit.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

#define CONTEXT_LINES ((size_t)3)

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

lp_draft *lp_draft_new(const char *path, const char *bytes, size_t length)
{
    lp_draft *draft = g_new0(lp_draft, 1);
    draft->path = g_strdup(path);
    draft->bytes = g_string_free(g_string_new_len(bytes, (gssize)length), false);
    draft->length = length;
    draft->edits = g_array_new(false, false, sizeof(edit));
    g_array_set_clear_func(draft->edits, clear_edit);
    return draft;
}

lp_draft *lp_draft_read(const char *path, size_t max_bytes, lp_error *err)
{
    size_t length;
    g_autofree char *bytes = lp_file_read(path, max_bytes, &length, err);
    return bytes ? lp_draft_new(path, bytes, length) : NULL;
}

void lp_draft_free(lp_draft *draft)
{
    if (!draft)
        return;
    g_free(draft->path);
    g_free(draft->bytes);
    g_array_unref(draft->edits);
    g_clear_pointer(&draft->line_starts, g_array_unref);
    g_free(draft);
}

void lp_draft_replace(lp_draft *draft, size_t start, size_t end, const char *text)
{
    g_assert(start <= end && end <= draft->length);
    edit added = {start, end, g_strdup(text)};
    g_array_append_val(draft->edits, added);
}

static int compare_edits(const void *left, const void *right)
{
    const edit *a = left, *b = right;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : (a->end > b->end) - (a->end < b->end);
}

static const GArray *line_starts(lp_draft *draft)
{
    if (draft->line_starts)
        return draft->line_starts;
    draft->line_starts = g_array_new(false, false, sizeof(size_t));
    for (size_t start = 0; start < draft->length;) {
        g_array_append_val(draft->line_starts, start);
        const char *newline = memchr(draft->bytes + start, '\n', draft->length - start);
        start = newline ? (size_t)(newline - draft->bytes) + 1 : draft->length;
    }
    return draft->line_starts;
}

static size_t line_start(lp_draft *draft, size_t index)
{
    const GArray *starts = line_starts(draft);
    return index < starts->len ? g_array_index(starts, size_t, index) : draft->length;
}

size_t lp_draft_line(lp_draft *draft, size_t offset)
{
    size_t low = 1, high = line_starts(draft)->len;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (line_start(draft, middle) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The original bytes [start, end) with the edits [first, last) made. */
static GString *edited(const lp_draft *draft, size_t start, size_t end, guint first, guint last)
{
    GString *text = g_string_sized_new(end - start);
    for (guint i = first; i < last; i++) {
        const edit *next = &g_array_index(draft->edits, edit, i);
        g_assert(next->start >= start);
        g_string_append_len(text, draft->bytes + start, (gssize)(next->start - start));
        g_string_append(text, next->text);
        start = next->end;
    }
    return g_string_append_len(text, draft->bytes + start, (gssize)(end - start));
}

GString *lp_draft_result(const lp_draft *draft)
{
    g_array_sort(draft->edits, compare_edits);
    return edited(draft, 0, draft->length, 0, draft->edits->len);
}

typedef struct {
    const lp_draft *draft;
    lp_error error;
} write_job;

static void write_draft(void *item, void *data G_GNUC_UNUSED)
{
    write_job *job = item;
    g_autoptr(GString) text = lp_draft_result(job->draft);
    lp_file_write(job->draft->path, text->str, text->len, &job->error);
}

/* Each write waits for the disk, which can serve many of them with one flush. */
bool lp_drafts_write(const GPtrArray *drafts, lp_error *err)
{
    enum { WRITERS = 32 };
    g_autofree write_job *jobs = g_new0(write_job, drafts->len);
    GThreadPool *writers = g_thread_pool_new(write_draft, NULL, WRITERS, false, NULL);
    for (guint i = 0; i < drafts->len; i++) {
        jobs[i].draft = drafts->pdata[i];
        if (jobs[i].draft->edits->len)
            g_thread_pool_push(writers, &jobs[i], NULL);
    }
    g_thread_pool_free(writers, false, true);
    for (guint i = 0; i < drafts->len; i++)
        if (jobs[i].error.code != LP_OK)
            return lp_fail(err, jobs[i].error.code, "%s", jobs[i].error.message);
    return true;
}

/* Edits on the same or on neighbouring lines make one change. */
static GArray *changed_lines(lp_draft *draft)
{
    GArray *changes = g_array_new(false, false, sizeof(change));
    g_array_set_clear_func(changes, clear_change);
    g_array_sort(draft->edits, compare_edits);
    const edit *edits = (const edit *)(void *)draft->edits->data;
    for (guint first = 0, last = 0; first < draft->edits->len; first = last) {
        change next = {.first = lp_draft_line(draft, edits[first].start) - 1};
        do
            next.end = lp_draft_line(draft, edits[last++].end);
        while (last < draft->edits->len && lp_draft_line(draft, edits[last].start) <= next.end + 1);
        next.end = MIN(next.end, line_starts(draft)->len); /* an empty file has no line */
        next.text =
            edited(draft, line_start(draft, next.first), line_start(draft, next.end), first, last);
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

static size_t append_original(GString *out, char mark, lp_draft *draft, size_t first, size_t end)
{
    size_t start = line_start(draft, first);
    return append_lines(out, mark, draft->bytes + start, line_start(draft, end) - start);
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

GString *lp_draft_diff(lp_draft *draft)
{
    GString *diff = g_string_new(NULL);
    if (!draft->edits->len)
        return diff;
    g_autofree char *path = path_from_here(draft->path);
    append_name(diff, "---", "a", path);
    append_name(diff, "+++", "b", path);

    g_autoptr(GArray) list = changed_lines(draft);
    const change *changes = (const change *)(void *)list->data;
    size_t added = 0, removed = 0; /* lines, in the hunks so far */
    for (guint i = 0; i < list->len;) {
        g_autoptr(GString) hunk = g_string_new(NULL);
        size_t first = changes[i].first - MIN(changes[i].first, CONTEXT_LINES);
        size_t line = first, new_count = 0;
        do {
            new_count += append_original(hunk, ' ', draft, line, changes[i].first);
            append_original(hunk, '-', draft, changes[i].first, changes[i].end);
            new_count += append_lines(hunk, '+', changes[i].text->str, changes[i].text->len);
            line = changes[i++].end;
        } while (i < list->len && changes[i].first <= line + 2 * CONTEXT_LINES);
        size_t after = append_original(hunk, ' ', draft, line, line + CONTEXT_LINES);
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
