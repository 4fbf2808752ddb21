/* Any other attribute or state that no longer holds. It is a fact about the element, so it may only
 * have been spelled anew. */
#include "base/text.h"
#include "locator/write/generated_names.h"
#include "match/claim/inquiry.h"
#include "meaning/captions.h"

static bool is_flag(const char *value)
{
    return !*value || lp_text_has_word("true false", value) ||
           (g_ascii_isdigit(*value) && !value[1]);
}

/* As from "merge_button" to "merge-button". A number keeps its signs. */
static bool is_respelling(const lp_inquiry *in, const char *before, const char *after)
{
    const lp_phrase *words = lp_lexicon_code(in->alignment->lexicon, before);
    return lp_text_equal(before, after) ||
           (words && !words->has_digit && words == lp_lexicon_code(in->alignment->lexicon, after));
}

/* Whether no element has it now; or with `like`, none with the tag of that one. */
static bool is_dropped(const lp_inquiry *in, const char *attribute, const lp_element *like)
{
    const lp_profile *new = in->alignment->new;
    for (const lp_element *at = new->elements + 1; at < new->elements + new->count; at++)
        if (lp_new_attribute(in, at, attribute) &&
            (!like || at->traits[LP_TAG] == like->traits[LP_TAG]))
            return false;
    return true;
}

/* An attribute that the whole page has dropped was only a handle on a control that is to be used.
 */
static bool was_a_handle(lp_inquiry *in, lp_counterparts pair, const char *attribute,
                         const char *value)
{
    if (in->use != LP_USE_ACTION || !lp_is_known_by_caption(in, pair) || is_flag(value) ||
        strpbrk(value, G_CSET_DIGITS) || g_str_has_prefix(attribute, "aria-") ||
        pair.old->twin_count > 1 || lp_compare_looks(in, pair) == LP_LOOK_CHANGED ||
        lp_state_changed(in, pair) || !is_dropped(in, attribute, NULL))
        return false;
    in->replaced_name = true;
    return true;
}

/* The attribute that the new element gained with the old one's value. */
static const char *renamed_attribute(lp_inquiry *in, lp_counterparts pair, const char *attribute,
                                     const char *value)
{
    const lp_node_data *data = &in->new_page->nodes[pair.new->node];
    for (unsigned i = 0; i < data->attribute_count; i++) {
        const char *name = data->attributes[i].name;
        if (lp_old_attribute(in, pair.old, name) ||
            !is_respelling(in, value, data->attributes[i].value))
            continue;
        g_auto(lp_word_change) change = lp_word_change_of(in, attribute, name);
        /* Many attributes are "true", so there the name is all the evidence. */
        if (!is_flag(value) || lp_change_keeps_words(&change) ||
            lp_inquiry_clears(
                in,
                lp_identifiers_sameness(strchr(attribute, '-') ? strchr(attribute, '-') : attribute,
                                        strchr(name, '-') ? strchr(name, '-') : name),
                LP_BAR_SAME))
            return name;
    }
    return NULL;
}

static bool is_same_value(lp_inquiry *in, lp_counterparts pair, const char *before,
                          const char *after)
{
    g_auto(lp_word_change) change = lp_word_change_of(in, before, after);
    g_autofree char *old_numbers = lp_words_join(change.old_numbers),
                    *new_numbers = lp_words_join(change.new_numbers);
    if (is_flag(before) || (!change.shared && !change.lost->len) ||
        !lp_text_equal(old_numbers, new_numbers) || strstr(before, LP_MASK))
        return false;
    if (lp_compare_looks(in, pair) == LP_LOOK_CHANGED || lp_name_follows_data(in, pair, &change))
        return false;
    in->replaced_name |= change.lost->len || change.gained->len;
    return lp_inquiry_clears(in, lp_identifiers_sameness(before, after), LP_BAR_SURELY_SAME);
}

static void check_role(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair)
{
    const char *before = lp_old_attribute(in, pair.old, condition->attribute),
               *after = lp_new_attribute(in, pair.new, condition->attribute);
    lp_inquiry_note(in, condition->attribute, before, after);
    bool are_alike =
        lp_roles_agree(pair.old, pair.new)
            ? pair.old->role != LP_ROLE_NONE || (!before && !after)
            : pair.old->control && pair.new->control && !lp_role_is_field(pair.old->role);
    are_alike |= in->is_rebuilt && in->use == LP_USE_READ && !pair.old->control;
    if (!are_alike || (pair.old->submits && lp_text_equal(after, "reset")))
        lp_inquiry_doubt(in, !lp_text_equal(after, "reset"),
                         "it is another kind of element than the locator asks for");
}

void lp_check_value(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair)
{
    const char *attribute = condition->attribute;
    if (condition->kind == LP_ASKS_ROLE) {
        check_role(in, condition, pair);
        return;
    }
    if (!attribute) {
        if (!lp_state_changed(in, pair))
            lp_inquiry_note(in, "class", lp_old_attribute(in, pair.old, "class"),
                            lp_new_attribute(in, pair.new, "class"));
        lp_inquiry_object(in, "a state that the locator asks for does not hold");
        return;
    }
    const char *before = lp_old_attribute(in, pair.old, attribute),
               *after = lp_new_attribute(in, pair.new, attribute);
    const char *renamed = before && !after ? renamed_attribute(in, pair, attribute, before) : NULL;
    lp_inquiry_note(in, renamed ? "attribute" : attribute, renamed ? attribute : before,
                    renamed ? renamed : after);
    if (lp_name_is_generated(attribute) ||
        (before && !after && !renamed && was_a_handle(in, pair, attribute, before)))
        return;
    lp_condition now = *condition;
    if (renamed && !lp_condition_accepts(condition, lp_new_attribute(in, pair.new, renamed)))
        now = (lp_condition){LP_ASKS_VALUE, renamed, lp_new_attribute(in, pair.new, renamed),
                             .sign = '='};
    else if (renamed)
        now.attribute = renamed;
    else if (before && after && is_same_value(in, pair, before, after))
        now = (lp_condition){LP_ASKS_VALUE, attribute, after, .sign = '='};
    else if (lp_inquiry_doubt(
                 in,
                 before && !is_flag(before) &&
                     (is_dropped(in, attribute, pair.new) ||
                      (pair.old == in->old && lp_is_lone_control(in) &&
                       !strpbrk(before, G_CSET_DIGITS) && !lp_state_changed(in, pair))),
                 after ? "the locator asks for a value that it no longer has"
                       : "no attribute has that value now, so a state was not reached"))
        return;
    lp_inquiry_keep(in, condition, now, pair.new, true);
}
