/* A "Save" or "Confirm" does whatever its form, dialog or section is for, and a value is what its
 * term says. */
#include "base/text.h"
#include "match/learned/rules.h"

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
static bool keeps_a_text(const lp_alignment *alignment, const lp_element *old_part,
                         const lp_element *new_part)
{
    const lp_profile *old = alignment->old;
    for (int run = old_part->first_run; run < old_part->end_run; run++)
        if (!old->elements[g_array_index(old->run_owners, int, run)].control &&
            lp_phrase_senses_kept(old->runs->pdata[run], new_part->traits[LP_WORDS]) > 0.5F)
            return true;
    return false;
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

/* "Remove" and "Buy" act on what stands beside them. "Sign in" means the same anywhere. */
static bool needs_an_object(const lp_alignment *alignment, const lp_element *button)
{
    static const char verbs[] = "delete edit buy add cart save confirm submit choose select cancel "
                                "approve reject pay apply download";
    return lp_phrase_senses_kept(button->traits[LP_NAME],
                                 lp_lexicon_text(alignment->lexicon, verbs, strlen(verbs))) == 1;
}

static bool is_in_replaced_section(const lp_alignment *alignment, const lp_element *old,
                                   const lp_element *new)
{
    const lp_element *before = section_of(alignment->old, old);
    const lp_element *after = section_of(alignment->new, new);
    return before && after && needs_an_object(alignment, old) && !are_akin(before, after) &&
           !keeps_a_text(alignment, before, after) &&
           !lp_profile_holders(alignment->old, LP_NAME, new->traits[LP_HEADING]);
}

static bool has_other_term(const lp_alignment *alignment, const lp_element *old,
                           const lp_element *new)
{
    return is_a(alignment->old, old, "dd") && is_a(alignment->new, new, "dd") &&
           !are_akin(old, new) &&
           lp_phrase_senses_kept(old->traits[LP_BEFORE], new->traits[LP_BEFORE]) == 0 &&
           old->traits[LP_NAME] && !old->traits[LP_NAME]->has_letter;
}

const char *lp_rules_on_purpose(const lp_alignment *alignment, const lp_element *old,
                                const lp_element *new)
{
    if (alignment->old->is_sparse)
        return NULL;
    if (has_other_term(alignment, old, new))
        return "it is the value of another term";
    bool has_other_heading =
        lp_phrase_senses_kept(old->traits[LP_HEADING], new->traits[LP_HEADING]) == 0;
    if (old->role != LP_ROLE_BUTTON || !has_other_heading)
        return NULL;
    const lp_element *before = around(alignment->old, old, "form");
    const lp_element *after = around(alignment->new, new, "form");
    if (before && after && !are_akin(before, after) && have_other_fields(before, after))
        return "it belongs to another form";
    before = around(alignment->old, old, "dialog alertdialog");
    after = around(alignment->new, new, "dialog alertdialog");
    if (before && after && !are_akin(before, after) && !keeps_a_text(alignment, before, after))
        return "it belongs to another dialog";
    return !are_akin(old, new) && is_in_replaced_section(alignment, old, new)
               ? "it belongs to another section"
               : NULL;
}
