/* A "Save" or "Confirm" does whatever its form or dialog is for. */
#include "base/text.h"
#include "match/rules.h"

enum { MOST_FIELDS = 64 };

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

static int list_fields(const lp_element *form, const lp_element *fields[MOST_FIELDS])
{
    int count = 0;
    for (const lp_element *at = form; at < form + form->size && count < MOST_FIELDS; at++)
        if (lp_role_is_field(at->role))
            fields[count++] = at;
    return count;
}

static bool have_other_fields(const lp_element *old_form, const lp_element *new_form)
{
    const lp_element *before[MOST_FIELDS], *after[MOST_FIELDS];
    int old_count = list_fields(old_form, before), new_count = list_fields(new_form, after);
    for (int i = 0; i < old_count * new_count; i++)
        if (are_akin(before[i / new_count], after[i % new_count]))
            return false;
    return old_count > 0 && new_count > 0;
}

/* Its buttons say nothing, since every dialog has a "Cancel". */
static bool keeps_a_text(const lp_alignment *alignment, const lp_element *old_dialog,
                         const lp_element *new_dialog)
{
    const lp_profile *old = alignment->old;
    for (int run = old_dialog->first_run; run < old_dialog->end_run; run++)
        if (!old->elements[g_array_index(old->run_owners, int, run)].control &&
            lp_phrase_senses_kept(old->runs->pdata[run], new_dialog->traits[LP_WORDS]) > 0.5F)
            return true;
    return false;
}

const char *lp_rules_on_purpose(const lp_alignment *alignment, const lp_element *old,
                                const lp_element *new)
{
    bool has_other_heading =
        lp_phrase_senses_kept(old->traits[LP_HEADING], new->traits[LP_HEADING]) == 0;
    if (old->role != LP_ROLE_BUTTON || alignment->old->is_sparse || !has_other_heading)
        return NULL;
    const lp_element *before = around(alignment->old, old, "form");
    const lp_element *after = around(alignment->new, new, "form");
    if (before && after && !are_akin(before, after) && have_other_fields(before, after))
        return "it belongs to another form";
    before = around(alignment->old, old, "dialog alertdialog");
    after = around(alignment->new, new, "dialog alertdialog");
    if (before && after && !are_akin(before, after) && !keeps_a_text(alignment, before, after))
        return "it belongs to another dialog";
    return NULL;
}
