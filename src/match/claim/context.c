/* A "Delete" does whatever its row, form or dialog is for, and a value is what its term says. So an
 * element that looks the same is another one where those have changed. */
#include "base/text.h"
#include "match/claim/inquiry.h"
#include "meaning/captions.h"

int lp_count_twins(const lp_element *around, const lp_element *element)
{
    int count = 0;
    for (const lp_element *at = around; at < around + around->size; at++)
        count += at->role == element->role && at->traits[LP_TAG] == element->traits[LP_TAG] &&
                 at->traits[LP_NAME] == element->traits[LP_NAME] &&
                 (at == element || at->unit != element->unit);
    return count;
}

static bool is_head_of_table(const lp_element *row)
{
    LP_EACH_CHILD_ELEMENT (row, cell)
        if (!lp_text_equal(cell->traits[LP_TAG]->text, "th") && cell->first_run < cell->end_run)
            return false;
    return row->end_run - row->first_run > 1;
}

/* The fields of records have a number in their names, or all have the same name. */
static bool names_own_field(const lp_profile *profile, const lp_element *element)
{
    const lp_phrase *name = element->traits[LP_FIELD];
    return name && !name->has_digit && lp_profile_holders(profile, LP_FIELD, name) == 1;
}

/* Whether only its row tells the element from others: a cell, or a "Delete" in every row. */
static bool depends_on_row(const lp_profile *profile, const lp_element *element)
{
    const lp_element *row = element->row;
    const lp_phrase *name = element->traits[LP_NAME];
    /* A form may be laid out as a table, with one label in each row. */
    if (row->role == LP_ROLE_ROW)
        return !is_head_of_table(row) &&
               !(row->end_run - row->first_run == 1 &&
                 (element->role == LP_ROLE_TEXTBOX || element->role == LP_ROLE_SELECT) &&
                 names_own_field(profile, element));
    if (row->has_fellow && name && !name->has_letter && name != row->traits[LP_ROW_KEY])
        return true;
    if (!row->has_fellow)
        return name != row->traits[LP_ROW_KEY] && element->role != LP_ROLE_LINK && element->control;
    return lp_count_twins(row->parent, element) > lp_count_twins(row, element);
}

static bool is_in_row(const lp_alignment *alignment, const lp_element *old, const lp_element *new)
{
    const lp_phrase *key = old->traits[LP_ROW_KEY], *new_key = new->traits[LP_ROW_KEY];
    if (key == new_key)
        return true;
    if (lp_phrase_holds(new_key, key))
        return false; /* "Ann Lee" is not "Ann" */
    int twins = lp_count_twins(old->row, old);
    for (const lp_element *at = new; at; at = at->parent) {
        if (lp_element_has_run(alignment->new, at, key) ||
            lp_phrase_holds(at->traits[LP_WORDS], key)) {
            /* Another of the old rows may mention this one. */
            bool is_other = at == new->row &&
                            !lp_element_has_run(alignment->old, old->row, new_key) &&
                            lp_element_has_run(alignment->old, old->row->parent, new_key);
            return !is_other && lp_count_twins(at, new) <= twins;
        }
        if (at->role == LP_ROLE_ROW)
            break;
    }
    return false;
}

static bool is_copy(const lp_element *a, const lp_element *b)
{
    return b && a->visibility == b->visibility && a->path == b->path &&
           memcmp(a->traits, b->traits, sizeof(lp_phrase *) * LP_BEFORE) == 0 &&
           a->traits[LP_HEADING] == b->traits[LP_HEADING] &&
           a->traits[LP_REGION] == b->traits[LP_REGION] &&
           a->traits[LP_ROW_KEY] == b->traits[LP_ROW_KEY] &&
           a->traits[LP_COLUMN] == b->traits[LP_COLUMN] && a->role != LP_ROLE_CELL &&
           (a->end_run == b->first_run || b->end_run == a->first_run);
}

/* One element became two in a row, and only their order tells them apart. */
static bool has_new_copy(const lp_alignment *alignment, const lp_element *old,
                         const lp_element *new)
{
    return old->twin_count == 1 && !alignment->old->is_sparse && new->traits[LP_NAME] &&
           !new->traits[LP_HREF] &&
           (is_copy(new, new->twin_before) || is_copy(new, new->twin_after));
}

static bool is_a(const lp_profile *profile, const lp_element *element, const char *names)
{
    const char *role = lp_page_attribute(profile->page, element->node, "role");
    return lp_text_has_word(names, role ? role : element->traits[LP_TAG]->text);
}

static const lp_element *around(const lp_profile *profile, const lp_element *element,
                                const char *names)
{
    for (const lp_element *at = element->parent; at && at->parent; at = at->parent)
        if (is_a(profile, at, names))
            return at;
    return NULL;
}

static bool are_akin(const lp_element *a, const lp_element *b)
{
    for (lp_trait trait = LP_TEST_ID; trait <= LP_HINT; trait++)
        if (lp_phrase_spelling(a->traits[trait], b->traits[trait]) > 0.6F)
            return true;
    return lp_role_is_field(a->role) &&
           lp_phrase_senses_kept(a->traits[LP_NAME], b->traits[LP_NAME]) > 0;
}

/* The nearest ancestor that holds the heading above the element, unless that is the whole page's.
 */
static const lp_element *section_of(const lp_profile *profile, const lp_element *element)
{
    const lp_element *heading = element;
    while (heading->parent && heading->role != LP_ROLE_HEADING)
        heading--;
    if (!heading->parent || is_a(profile, heading, "h1"))
        return NULL;
    while (!lp_element_contains(element, heading))
        element = element->parent;
    return element;
}

static void note_phrases(lp_inquiry *in, const char *label, const lp_phrase *before,
                         const lp_phrase *after)
{
    lp_inquiry_note(in, label, before ? before->text : NULL, after ? after->text : NULL);
}

static bool means_the_same(lp_inquiry *in, const lp_phrase *before, const lp_phrase *after,
                           lp_bar bar)
{
    return before == after ||
           (before && after &&
            lp_inquiry_clears(in, lp_captions_sameness(before->text, after->text), bar));
}

/* No other element of its name and role is shown. */
static bool is_lone(const lp_element *element)
{
    const lp_element *before = element->twin_before, *after = element->twin_after;
    while (before && before->is_hidden)
        before = before->twin_before;
    while (after && after->is_hidden)
        after = after->twin_after;
    return !before && !after;
}

bool lp_is_lone_control(const lp_inquiry *in)
{
    lp_counterparts pair = lp_controls_of((lp_counterparts){in->old, in->new});
    return in->use == LP_USE_ACTION && pair.old->control && pair.old->traits[LP_NAME] &&
           is_lone(pair.old) && is_lone(pair.new);
}

static void check_row(lp_inquiry *in)
{
    const lp_element *old = in->old, *new = in->new;
    if (!old->row || is_in_row(in->alignment, old, new) || !depends_on_row(in->alignment->old, old))
        return;
    /* The locator itself names the record, and no other name speaks against it. */
    if (old == old->row && in->has_asked_text && !new->traits[LP_ROW_KEY])
        return;
    /* An identifier with a number may only count the rows, but an address does not. */
    bool is_numbered = old->traits[LP_TEST_ID] && old->traits[LP_TEST_ID]->has_digit;
    lp_counterparts pair = {old, new};
    if ((old->row->has_fellow || lp_role_is_field(old->role)) && !is_numbered &&
        lp_keeps_identifier(in, pair, LP_TEST_ID, LP_FIELD))
        return;
    if (in->is_rebuilt && old->row->role != LP_ROLE_ROW && is_lone(old) && is_lone(new) &&
        old->traits[LP_NAME] == new->traits[LP_NAME])
        return;
    /* Tables also lay out links that have nothing to do with their rows. */
    if (old->role == LP_ROLE_LINK && old->twin_count == 1 && old->row->has_fellow &&
        (lp_keeps_identifier(in, pair, LP_HREF, LP_HREF) ||
         lp_keeps_identifier(in, pair, LP_NAME, LP_NAME)))
        return;
    note_phrases(in, "row", old->traits[LP_ROW_KEY], new->traits[LP_ROW_KEY]);
    lp_inquiry_object(in, "it is in the row or item of another record");
}

static void check_term(lp_inquiry *in)
{
    const lp_element *old = in->old, *new = in->new;
    const lp_phrase *before = old->traits[LP_BEFORE], *after = new->traits[LP_BEFORE];
    if (!is_a(in->alignment->old, old->unit, "dd") || !is_a(in->alignment->new, new->unit, "dd") ||
        lp_keeps_identifier(in, (lp_counterparts){old, new}, LP_TEST_ID, LP_FIELD) ||
        means_the_same(in, before, after, LP_BAR_SAME))
        return;
    note_phrases(in, "term", before, after);
    lp_inquiry_object(in, "it is the value of another term");
}

/* Whether the part says anything but its title and its buttons, and whether all of that is gone.
 * A sentence about what the title names is gone if it has lost that name. */
static bool has_other_contents(const lp_alignment *alignment, const lp_element *old_part,
                               const lp_element *new_part, const lp_phrase *title)
{
    const lp_profile *old = alignment->old;
    int texts = 0;
    for (int run = old_part->first_run; run < old_part->end_run; run++) {
        const lp_element *owner = &old->elements[g_array_index(old->run_owners, int, run)];
        if (owner->control)
            continue;
        const lp_phrase *text = old->runs->pdata[run], *words = new_part->traits[LP_WORDS];
        if (lp_phrase_senses_kept(text, words) > 0.5F &&
            lp_phrase_senses_kept(title, text) <= lp_phrase_senses_kept(title, words))
            return false;
        texts++;
    }
    for (const lp_element *field = old_part; field < old_part + old_part->size; field++) {
        const lp_pairing *pairing = lp_old_pairing(alignment, field);
        if (lp_role_is_field(field->role) && pairing->ground == LP_PAIRED_BY_TRAITS &&
            lp_element_contains(new_part, pairing->partner))
            return false;
    }
    return texts > 1;
}

static void check_purpose(lp_inquiry *in)
{
    static const struct {
        const char *names, *objection;
    } kinds[] = {{"form", "it belongs to another form"},
                 {"dialog alertdialog", "it belongs to another dialog"},
                 {NULL, "it belongs to another section"}};
    const lp_profile *old = in->alignment->old, *new = in->alignment->new;
    const lp_phrase *old_title = in->old->traits[LP_HEADING],
                    *new_title = in->new->traits[LP_HEADING];
    if (in->old->role != LP_ROLE_BUTTON || !old_title || old_title == new_title)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const char *names = kinds[i].names;
        const lp_element *before = names ? around(old, in->old, names) : section_of(old, in->old);
        const lp_element *after = names ? around(new, in->new, names) : section_of(new, in->new);
        /* A button that kept its names may have moved to a section that was there before. */
        if (!names && (are_akin(in->old, in->new) || lp_profile_holders(old, LP_NAME, new_title)))
            continue;
        if (before && after && !are_akin(before, after) &&
            has_other_contents(in->alignment, before, after, old_title) &&
            !means_the_same(in, old_title, new_title, LP_BAR_SAME)) {
            note_phrases(in, "heading", old_title, new_title);
            lp_inquiry_object(in, kinds[i].objection);
        }
    }
}

void lp_check_context(lp_inquiry *in)
{
    if (in->alignment->old->is_sparse)
        return;
    if (has_new_copy(in->alignment, in->old, in->new))
        lp_inquiry_object(in, "nothing tells it from the copy beside it");
    check_term(in);
    check_purpose(in);
    check_row(in);
}
