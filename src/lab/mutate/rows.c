#include "base/text.h"
#include "lab/mutate/changes.h"
#include "lab/mutate/flow.h"
#include "lab/mutate/page_parts.h"

static lp_draft_node *row_of(const lp_change_step *step)
{
    return lp_draft_find(step->draft, lp_part_row(step->page, step->subject->origin));
}

static bool names_the_record(const lp_draft_node *node, const char *attribute, bool numbers_stay)
{
    if (lp_text_has_word("id for name", attribute))
        return !numbers_stay || !strpbrk(lp_draft_get(node, attribute), "0123456789");
    return lp_text_has_word("alt aria-label href placeholder src title value", attribute) ||
           g_str_has_prefix(attribute, "data-") ||
           (lp_text_equal(attribute, "class") && lp_draft_is(node, "i svg"));
}

static void add_words(GPtrArray *words, const char *text)
{
    g_ptr_array_extend_and_steal(words, lp_thesaurus_split(text));
}

static GPtrArray *words_in(lp_draft_node *row, bool with_attributes)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    LP_EACH_DRAFTED (row, node) {
        if (lp_draft_has_words(node))
            add_words(words, node->name);
        LP_EACH_ATTRIBUTE (node, attribute)
            if (with_attributes && names_the_record(node, attribute->name, false))
                add_words(words, attribute->value);
    }
    return words;
}

/* The words that a row does not share with its peer are its record; "Edit" and "Delete" are not.
 * Returns NULL if a reader would see none of them. */
static GHashTable *invent_record(const lp_change_step *step, lp_draft_node *row)
{
    lp_draft_node *peer = lp_draft_find(step->draft, lp_part_peer(step->page, row->origin));
    if (!peer)
        return NULL;
    g_autoptr(GPtrArray) shared = words_in(peer, true);
    g_autoptr(GPtrArray) own = words_in(row, true);
    g_autoptr(GPtrArray) seen = words_in(row, false);
    g_autoptr(GHashTable) record = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < own->len; i++)
        if (!g_ptr_array_find_with_equal_func(shared, own->pdata[i], g_str_equal, NULL))
            g_hash_table_insert(
                record, g_strdup(own->pdata[i]),
                lp_thesaurus_invent(&step->mutator->thesaurus, step->random, own->pdata[i]));
    for (guint i = 0; i < seen->len; i++) {
        const char *word = seen->pdata[i], *other = g_hash_table_lookup(record, word);
        /* A card whose count went up is the same card; a table row with another number is not. */
        if (other && !lp_text_equal(word, other) &&
            (!g_ascii_isdigit(*word) || lp_draft_is(row, "tr")))
            return g_steal_pointer(&record);
    }
    return NULL;
}

static void fill(const lp_change_step *step, lp_draft_node *row, GHashTable *record,
                 bool numbers_stay)
{
    LP_EACH_DRAFTED (row, node) {
        if (lp_draft_has_words(node))
            node->name = lp_draft_keep(step->draft, lp_thesaurus_substitute(node->name, record));
        LP_EACH_ATTRIBUTE (node, attribute)
            if (names_the_record(node, attribute->name, numbers_stay))
                attribute->value =
                    lp_draft_keep(step->draft, lp_thesaurus_substitute(attribute->value, record));
    }
}

bool lp_change_replace_row(const lp_change_step *step)
{
    lp_draft_node *row = row_of(step);
    g_autoptr(GHashTable) record = row ? invent_record(step, row) : NULL;
    if (!record)
        return false;
    /* Ids such as "row-3" often count places, and so pass to the new record. */
    fill(step, row, record, lp_chance(step->random, 0.5));
    lp_change_step_disown(row);
    return true;
}

bool lp_change_insert_row(const lp_change_step *step)
{
    lp_draft_node *row = row_of(step);
    g_autoptr(GHashTable) record = row ? invent_record(step, row) : NULL;
    if (!record)
        return false;
    lp_draft_node *copy = lp_draft_copy(step->draft, row);
    fill(step, copy, record, false);
    lp_flow_insert(copy, row, lp_chance(step->random, 0.25));
    return true;
}

bool lp_change_delete_row(const lp_change_step *step)
{
    lp_draft_node *row = row_of(step);
    if (row)
        lp_flow_remove(row);
    return row != NULL;
}

bool lp_change_reorder_rows(const lp_change_step *step)
{
    enum { MAX_ROWS = 50 };
    lp_draft_node *row = row_of(step);
    if (!row)
        return false;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (GNode *link = row->link.parent->children; link && rows->len < MAX_ROWS;
         link = link->next) {
        lp_draft_node *other = link->data;
        if (other == row || (lp_draft_is(other, row->name) && other->origin != LP_NO_NODE &&
                             lp_chance(step->random, 0.5)))
            g_ptr_array_add(rows, other);
    }
    bool moved = false;
    for (guint i = 0; i < rows->len; i++) {
        lp_change_step one = *step;
        one.subject = rows->pdata[i];
        moved |= lp_change_move_in_container(&one);
    }
    return moved;
}
