#include "base/text.h"
#include "match/learned/explain.h"
#include "match/learned/rules.h"
#include "text/wording_change.h"

/* A longer text is prose, in which a "not" or an "add" says little. */
enum { MAX_CAPTION_WORDS = 6, PROSE_WORDS = 5 };

static bool is_password(const lp_element *element)
{
    return element->traits[LP_TYPE] && lp_text_equal(element->traits[LP_TYPE]->text, "password");
}

static bool is_other_control(const lp_element *old, const lp_element *new)
{
    if (old->role == LP_ROLE_TEXTBOX && new->role == LP_ROLE_TEXTBOX)
        return is_password(old) != is_password(new);
    if (old->role == LP_ROLE_TEXTBOX)
        return new->role != LP_ROLE_SELECT;
    return new->role == LP_ROLE_TEXTBOX && old->role != LP_ROLE_SELECT;
}

static bool shares_only_place(const lp_element *old, const lp_element *new)
{
    for (lp_trait trait = 0; trait < LP_OWN_TRAITS; trait++)
        if (lp_phrase_spelling(old->traits[trait], new->traits[trait]) > 0.3F)
            return false;
    if ((old->role == new->role && old->role != LP_ROLE_NONE) ||
        (old->row && old->traits[LP_ROW_KEY] == new->traits[LP_ROW_KEY]))
        return false;
    return old->traits[LP_TAG] != new->traits[LP_TAG] && !old->control && !new->control &&
           old->size == 1;
}

/* Typing into the wrong field is silent, so its place alone never vouches for one. */
static bool is_other_field(const lp_element *old, const lp_element *new)
{
    const lp_phrase *before = old->traits[LP_NAME], *after = new->traits[LP_NAME];
    if (!lp_role_is_field(old->role) || !old->label || !new->label || !before || !after ||
        lp_phrase_senses_kept(before, after) > 0.6F || lp_phrase_senses_kept(after, before) > 0.6F)
        return false;
    /* "Home phone" is spelled much like "Home page", so a swapped word needs an identifier. */
    bool swaps_a_word = lp_phrase_senses_kept(before, after) > 0;
    for (lp_trait trait = swaps_a_word ? LP_TEST_ID : LP_NAME; trait <= LP_HINT; trait++)
        if (lp_phrase_spelling(old->traits[trait], new->traits[trait]) > 0.3F)
            return false;
    return true;
}

static bool is_caption(const lp_phrase *name)
{
    return name && name->word_count <= MAX_CAPTION_WORDS;
}

static bool has_opposite_identifier(const lp_element *old, const lp_element *new)
{
    if (old->traits[LP_NAME] && old->traits[LP_NAME] == new->traits[LP_NAME])
        return false;
    static const lp_trait telling[] = {LP_TEST_ID, LP_ID, LP_FIELD, LP_CLASS, LP_INNER};
    for (size_t i = 0; i < G_N_ELEMENTS(telling); i++) {
        const lp_phrase *a = old->traits[telling[i]], *b = new->traits[telling[i]];
        if (a && a == b && telling[i] < LP_CLASS)
            return false;
        if (is_caption(a) && is_caption(b) && lp_wording_opposes(a, b))
            return true;
    }
    return false;
}

/* An identifier that only this element has on either page. One with digits may count rows. */
static bool keeps_identifier(const lp_alignment *alignment, const lp_element *old,
                             const lp_element *new, bool trusts_digits)
{
    for (lp_trait trait = LP_TEST_ID; trait <= LP_HREF; trait++) {
        const lp_phrase *value = old->traits[trait];
        int limit = trait == LP_HREF ? 3 : 1; /* menus and footers repeat a link */
        if (value && value == new->traits[trait] && (trusts_digits || !value->has_digit) &&
            lp_profile_holders(alignment->old, trait, value) <=
                limit &&lp_profile_holders(alignment->new, trait, value) <= limit) {
            const lp_element *row = old->row ? old->row : old->unit;
            int in_list = 0;
            for (int i = 0; i < row->parent->size; i++)
                in_list += row->parent[i].traits[trait] == value &&
                           !lp_element_contains(row, &row->parent[i]);
            if (in_list == 0)
                return true;
        }
    }
    return false;
}

int lp_rules_count_twins(const lp_element *around, const lp_element *element)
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
    LP_EACH_CHILD_ELEMENT(row, cell)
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
    return lp_rules_count_twins(row->parent, element) > lp_rules_count_twins(row, element);
}

static bool has_run(const lp_profile *profile, const lp_element *element, const lp_phrase *text)
{
    for (int i = element->first_run; i < element->end_run; i++)
        if (profile->runs->pdata[i] == text)
            return true;
    return false;
}

static bool is_in_row(const lp_alignment *alignment, const lp_element *old, const lp_element *new)
{
    const lp_phrase *key = old->traits[LP_ROW_KEY], *new_key = new->traits[LP_ROW_KEY];
    if (key == new_key)
        return true;
    if (lp_phrase_holds(new_key, key))
        return false; /* "Ann Lee" is not "Ann" */
    int twins = lp_rules_count_twins(old->row, old);
    for (const lp_element *at = new; at; at = at->parent) {
        if (has_run(alignment->new, at, key) || lp_phrase_holds(at->traits[LP_WORDS], key)) {
            /* Another of the old rows may mention this one. */
            bool is_other = at == new->row && !has_run(alignment->old, old->row, new_key) &&
                            has_run(alignment->old, old->row->parent, new_key);
            return !is_other && lp_rules_count_twins(at, new) <= twins;
        }
        if (at->role == LP_ROLE_ROW)
            break;
    }
    return false;
}

/* A row of four or more cells that each hold one link, and none that other rows have too. */
static bool is_grid_of_links(const lp_element *row)
{
    int links = 0;
    for (const lp_element *at = row; at < row + row->size; at++) {
        if (at->role == LP_ROLE_LINK && at->twin_count > 1)
            return false;
        links += at->role == LP_ROLE_LINK;
    }
    LP_EACH_CHILD_ELEMENT(row, cell)
    if (cell->first_run < cell->end_run &&
        (cell->child_count != 1 || cell[1].role != LP_ROLE_LINK || cell->traits[LP_COLUMN] ||
         cell[1].end_run - cell[1].first_run != cell->end_run - cell->first_run))
        return false;
    return links >= 4;
}

/* Tables also lay out links that have nothing to do with their rows. */
static bool stands_alone(const lp_element *old, const lp_element *new)
{
    const lp_phrase *name = old->traits[LP_NAME], *new_name = new->traits[LP_NAME];
    if (old->role != LP_ROLE_LINK || !old->row->has_fellow || !name || !new_name ||
        lp_rules_count_twins(old->row->parent, old) > 1)
        return false;
    if (old->traits[LP_HREF] && old->traits[LP_HREF] == new->traits[LP_HREF] && name == new_name)
        return true;
    if (!name->has_digit && is_grid_of_links(old->row))
        return true;
    return name->word_count >= PROSE_WORDS && !name->has_digit &&
           lp_phrase_spelling(name, new_name) > 0.6F;
}

static char *on_row(const lp_alignment *alignment, const lp_element *old, const lp_element *new)
{
    if (!old->row || alignment->old->is_sparse || is_in_row(alignment, old, new) ||
        !depends_on_row(alignment->old, old) || stands_alone(old, new))
        return NULL;
    if ((old->row->has_fellow || lp_role_is_field(old->role)) &&
        keeps_identifier(alignment, old, new, false))
        return NULL;
    g_autofree char *key = lp_text_printable(old->traits[LP_ROW_KEY]->text, 50);
    return g_strdup_printf("it is not in the row or item of \"%s\"", key);
}

/* The number in "Inbox (3)" counts things, and names none. */
static char *without_count(char *text)
{
    char *open = strrchr(text, '(');
    if (open && open > text && lp_text_equal(open + 1 + strspn(open + 1, G_CSET_DIGITS ",.+"), ")"))
        *open = '\0';
    return text;
}

/* "Delete all" and "Save and close" do more than "Delete" and "Save". */
static bool has_other_reach(const lp_element *old, const lp_element *new, lp_text_change change)
{
    const lp_phrase *before = old->traits[LP_NAME], *after = new->traits[LP_NAME];
    if (old->role == LP_ROLE_TEXTBOX)
        return lp_wording_repeats(before) != lp_wording_repeats(after);
    bool adds_an_action = !strstr(before->text, " and ") != !strstr(after->text, " and ") &&
                          (lp_phrase_holds(before, after) || lp_phrase_holds(after, before));
    return old->role == LP_ROLE_BUTTON && is_caption(before) &&
           (change == LP_QUALIFIED || adds_an_action);
}

static char *on_names(const lp_alignment *alignment, const lp_element *old, const lp_element *new)
{
    const lp_phrase *before = old->traits[LP_NAME], *after = new->traits[LP_NAME];
    if (!before || !after || before == after)
        return NULL;
    g_autofree char *old_text = without_count(lp_explain_text(alignment->old, old, LP_NAME));
    g_autofree char *new_text = without_count(lp_explain_text(alignment->new, new, LP_NAME));
    lp_text_change change = lp_wording_change(old_text, new_text);
    if (change == LP_SENSE_CHANGED && is_caption(before) && is_caption(after))
        return g_strdup("its meaning differs");
    if (has_other_reach(old, new, change) && !keeps_identifier(alignment, old, new, false))
        return g_strdup("its meaning differs");

    bool is_choice =
        old->role == LP_ROLE_OPTION || old->role == LP_ROLE_RADIO || old->role == LP_ROLE_CHECKBOX;
    if (is_choice && old->traits[LP_VALUE] && new->traits[LP_VALUE] &&
        old->traits[LP_VALUE] != new->traits[LP_VALUE] &&
        (change == LP_NAME_CHANGED || change == LP_NUMBER_CHANGED))
        return g_strdup("it is another choice");

    /* In a list of like things, one with another name or number is another thing. */
    const lp_element *item =
        old->row && lp_phrase_holds(before, old->traits[LP_ROW_KEY]) ? old->row : old->unit;
    bool is_headline = old->role == LP_ROLE_HEADING && change == LP_NAME_CHANGED &&
                       before->word_count >= PROSE_WORDS;
    bool is_compound = old->role == LP_ROLE_TEXTBOX && change == LP_NAME_CHANGED &&
                       (strstr(before->text, after->text) || strstr(after->text, before->text));
    bool is_extended = is_compound || lp_phrase_holds(before, after) ||
                       lp_phrase_holds(after, before) ||
                       (change == LP_NAME_CHANGED && lp_phrase_senses_kept(before, after) == 1 &&
                        lp_phrase_senses_kept(after, before) == 1 &&
                        (old->role == LP_ROLE_LINK || old->role == LP_ROLE_BUTTON) && !old->row);
    if ((change == LP_NAME_CHANGED || change == LP_NUMBER_CHANGED) && !is_extended &&
        !is_headline && item->has_fellow && item->role != LP_ROLE_CELL &&
        (old->control || item->role == LP_ROLE_ITEM || item == old->row) &&
        !(old->row && old->traits[LP_ROW_KEY] == new->traits[LP_ROW_KEY]) &&
        !keeps_identifier(alignment, old, new, change == LP_NAME_CHANGED && old->traits[LP_HREF]))
        return g_strdup_printf("it is an item with another %s",
                               change == LP_NAME_CHANGED ? "name" : "number");
    return NULL;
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

char *lp_rules_on_elements(const lp_alignment *alignment, const lp_element *old,
                           const lp_element *new)
{
    if (is_other_control(old, new))
        return g_strdup("it is another kind of control");
    if (shares_only_place(old, new))
        return g_strdup("it has nothing but its place in common");
    if (is_other_field(old, new))
        return g_strdup("it is a field with another label and other identifiers");
    if (has_new_copy(alignment, old, new))
        return g_strdup("nothing tells it from the copy beside it");
    const char *other_purpose = lp_rules_on_purpose(alignment, old, new);
    if (other_purpose)
        return g_strdup(other_purpose);
    char *objection = on_names(alignment, old, new);
    if (!objection && has_opposite_identifier(old, new))
        objection = g_strdup("its id or class says the opposite");
    return objection ? objection : on_row(alignment, old, new);
}
