#include "fix/use.h"

static void clear_edit(void *edit)
{
    g_free(((lp_source_edit *)edit)->text);
}

static GArray *copy_edits(const GArray *edits)
{
    GArray *copy = g_array_new(false, false, sizeof(lp_source_edit));
    g_array_set_clear_func(copy, clear_edit);
    for (guint i = 0; edits && i < edits->len; i++) {
        lp_source_edit edit = *lp_edit_at(edits, i);
        edit.text = g_strdup(edit.text);
        g_array_append_val(copy, edit);
    }
    return copy;
}

lp_use *lp_use_copy(const lp_use *use)
{
    lp_use *copy = g_memdup2(use, sizeof *use);
    copy->changes = copy_edits(use->changes);
    copy->reads = copy_edits(use->reads);
    copy->fallback = use->fallback ? g_array_ref(use->fallback) : NULL;
    return copy;
}

lp_use *lp_use_new(lp_source *source, int token)
{
    return lp_use_copy(&(lp_use){source, token, .site = {source, token}});
}

void lp_use_free(lp_use *use)
{
    if (!use)
        return;
    g_array_unref(use->changes);
    g_array_unref(use->reads);
    g_clear_pointer(&use->fallback, g_array_unref);
    g_free(use);
}

static lp_source_edit edit_of(lp_source *source, int first, int end, char *text)
{
    return (lp_source_edit){source, first, lp_source_token(source, first)->start,
                            lp_source_token(source, end - 1)->end, text};
}

void lp_use_edit(lp_use *use, lp_source_edit edit)
{
    g_array_append_val(use->changes, edit);
}

void lp_use_change(lp_use *use, lp_source *source, int first, int end, char *text)
{
    if (text)
        lp_use_edit(use, edit_of(source, first, end, text));
}

bool lp_use_fall_back(lp_use *use)
{
    if (!use->fallback)
        return false;
    g_array_unref(use->changes);
    use->changes = copy_edits(use->fallback);
    g_clear_pointer(&use->fallback, g_array_unref);
    use->problem = NULL;
    return true;
}

void lp_use_read(lp_use *use, lp_source *source, int first, int end)
{
    lp_source_edit read = edit_of(source, first, end, NULL);
    g_array_append_val(use->reads, read);
}

bool lp_edits_overlap(const lp_source_edit *a, const lp_source_edit *b)
{
    return a->source == b->source && a->start < b->end && b->start < a->end;
}

bool lp_edits_equal(const lp_source_edit *a, const lp_source_edit *b)
{
    return a->source == b->source && a->start == b->start && a->end == b->end &&
           lp_text_equal(a->text, b->text);
}

bool lp_use_reads(const lp_use *use, const lp_source_edit *change)
{
    for (guint i = 0; i < use->reads->len; i++)
        if (lp_edits_overlap(lp_edit_at(use->reads, i), change))
            return true;
    return false;
}

bool lp_use_has_change(const lp_use *use, const lp_source_edit *change)
{
    for (guint i = 0; i < use->changes->len; i++)
        if (lp_edits_equal(lp_edit_at(use->changes, i), change))
            return true;
    return false;
}
