/* Finds the element that each part of the locator describes, on both pages, and gives each
 * condition that now fails to the rule for its kind. */
#include "match/claim/claim.h"

#include "base/text.h"
#include "match/claim/inquiry.h"
#include "page/accessibility.h"

enum { MOST_COMPARED_RUNS = 12 };

static bool holds_on_old(lp_inquiry *in, const lp_condition *condition, const lp_element *old)
{
    return lp_condition_holds(condition, in->old_page, old->node, &in->budget);
}

/* With `like`, the alternatives that held on that old element must hold too. */
static bool fits(lp_inquiry *in, const lp_locator_part *part, const lp_page *page,
                 const lp_element *element, const lp_element *like)
{
    bool is_met = false;
    if (page->nodes[element->node].kind != LP_ELEMENT || !lp_budget_spend(&in->budget, 100) ||
        (!like && part->tag && g_ascii_strcasecmp(part->tag, page->nodes[element->node].tag) != 0))
        return false;
    LP_EACH_CONDITION (part, condition) {
        bool holds = lp_condition_holds(condition, page, element->node, &in->budget);
        if (!holds && !condition->is_alternative)
            return false;
        is_met |= holds;
    }
    return is_met;
}

/* The element that fits the part and is nearest to `from`, and in `around` the least that holds
 * both. */
static const lp_element *nearest_fit(lp_inquiry *in, const lp_locator_part *part,
                                     const lp_page *page, const lp_element *from,
                                     const lp_element *like, const lp_element **around)
{
    const lp_element *searched = NULL;
    for (*around = from; *around; searched = *around, *around = (*around)->parent) {
        const lp_element *best = NULL;
        for (const lp_element *at = *around + 1;
             part->place == LP_PART_NEAR && at < *around + (*around)->size; at++) {
            if (at == searched)
                at += at->size - 1;
            else if ((!best || ABS(at - from) < ABS(best - from)) && fits(in, part, page, at, like))
                best = at;
        }
        /* On the old page it was another element. On the new one a wrapper may have been dropped.
         */
        bool may_be_itself = like || *around != from || part->place == LP_PART_NEAR;
        if (!best && may_be_itself && fits(in, part, page, *around, like))
            best = *around;
        if (best)
            return best;
    }
    return NULL;
}

static bool is_claim(const lp_inquiry *in, const lp_condition *condition, const lp_element *subject)
{
    if (condition->kind == LP_ASKS_ROLE)
        return !subject->control && lp_new_attribute(in, subject, condition->attribute);
    return condition->kind != LP_ASKS_NAME ||
           (condition->literal && !lp_name_says_nothing(condition->attribute, condition->literal) &&
            (subject != in->new || in->use != LP_USE_ACTION ||
             !lp_keeps_identifier(in, (lp_counterparts){in->old, in->new}, LP_TEST_ID, LP_FIELD)));
}

static void keep_as_it_is(lp_inquiry *in, const lp_condition *condition, const lp_element *subject)
{
    lp_condition now = *condition;
    g_autofree char *text = now.kind == LP_ASKS_TEXT && !now.attribute && now.sign == '='
                                ? lp_page_text(in->new_page, subject->node, LP_MAX_PHRASE_BYTES)
                                : NULL;
    if (lp_condition_accepts(condition, text))
        now.literal = text; /* in its present Unicode form */
    lp_inquiry_keep(in, condition, now, subject, is_claim(in, condition, subject));
}

/* A name that moved to a wrapper or a child still stands for the same thing. */
static const lp_element *holder_of(lp_inquiry *in, const lp_condition *condition,
                                   const lp_element *new)
{
    if (lp_condition_holds(condition, in->new_page, new->node, &in->budget))
        return new;
    const lp_element *unit = new->unit;
    for (const lp_element *at = unit; condition->kind == LP_ASKS_NAME && at->unit == unit; at++) {
        if (lp_condition_holds(condition, in->new_page, at->node, &in->budget))
            return at;
        if (at->size == 1)
            break;
    }
    return NULL;
}

static void check_conditions(lp_inquiry *in, const lp_locator_part *part, lp_counterparts pair)
{
    static void (*const rules[])(lp_inquiry *, const lp_condition *, lp_counterparts) = {
        [LP_ASKS_NAME] = lp_check_name,       [LP_ASKS_TEXT] = lp_check_text,
        [LP_ASKS_ADDRESS] = lp_check_address, [LP_ASKS_ROLE] = lp_check_value,
        [LP_ASKS_VALUE] = lp_check_value,     [LP_ASKS_STATE] = lp_check_value};
    if (part->tag)
        lp_check_tag(in, pair);
    LP_EACH_CONDITION (part, condition) {
        if (condition->is_alternative && !holds_on_old(in, condition, pair.old))
            continue;
        const lp_element *holder = holder_of(in, condition, pair.new);
        in->has_asked_text |=
            holder && lp_element_contains(in->new, holder) && condition->kind == LP_ASKS_TEXT;
        if (holder)
            keep_as_it_is(in, condition, holder);
        else
            rules[condition->kind](in, condition, pair);
    }
}

static bool has_condition(const lp_locator_part *part, bool (*test)(const lp_condition *))
{
    LP_EACH_CONDITION (part, condition)
        if (test(condition))
            return true;
    return false;
}

static bool says_something(const lp_condition *condition)
{
    return condition->kind != LP_ASKS_NAME ||
           (condition->literal && !lp_name_says_nothing(condition->attribute, condition->literal));
}

static bool is_required(const lp_condition *condition)
{
    return !condition->is_alternative;
}

static bool is_more_than_a_name(const lp_condition *condition)
{
    return condition->kind != LP_ASKS_NAME && condition->kind != LP_ASKS_ROLE;
}

static const lp_element *common_ancestor(const lp_element *a, const lp_element *b)
{
    while (!lp_element_contains(a, b))
        a = a->parent;
    return a;
}

/* The element's nearest ancestor that has the tag and classes of the old `card`, or NULL. */
static const lp_element *card_like(const lp_element *card, const lp_element *element)
{
    while (element && (element->traits[LP_TAG] != card->traits[LP_TAG] ||
                       element->traits[LP_CLASS] != card->traits[LP_CLASS]))
        element = element->parent;
    return card->traits[LP_CLASS] ? element : NULL;
}

/* As in //tr[td='Bob']//button: it must be no nearer to a look-alike of the candidate than it was.
 */
static bool is_as_near(const lp_inquiry *in, const lp_element *old_around,
                       const lp_element *neighbour)
{
    const lp_element *own = card_like(old_around, in->new),
                     *other = card_like(old_around, neighbour);
    if (own && other && own != other && own->parent == other->parent)
        return false;
    const lp_element *row = in->new->row, *new_around = common_ancestor(in->new, neighbour);
    bool left_its_row = old_around == in->old->row && row && row->role == old_around->role &&
                        !lp_element_contains(row, new_around);
    return !left_its_row &&
           lp_count_twins(new_around, in->new) <= lp_count_twins(old_around, in->old);
}

/* Its partner in the alignment, or else what stands to the candidate as it stood to the target. */
static const lp_element *counterpart_of(const lp_inquiry *in, const lp_element *old)
{
    const lp_element *partner = old == in->old          ? in->new
                                : old == in->old->label ? in->new->label
                                                        : NULL;
    if (!partner)
        partner = lp_old_pairing(in->alignment, old)->partner;
    if (!partner && lp_element_is_inner_caption(old) && old->control == in->old)
        partner = in->new;
    if (partner || !lp_element_contains(old, in->old))
        return partner;
    const lp_element *new = in->new;
    for (const lp_element *at = in->old; at != old && new; at = at->parent)
        new = new->parent;
    return new &&new->traits[LP_TAG] == old->traits[LP_TAG] &&
                   !lp_new_pairing(in->alignment, new)->partner
               ? new
               : NULL;
}

/* What the part described is masked in the recording, or outside the element that the search
 * started from. Only the new page can speak. */
static void check_unseen_part(lp_inquiry *in, const lp_locator_part *part)
{
    const lp_element *around, *row = in->new->row;
    const lp_element *found = nearest_fit(in, part, in->new_page, in->new, in->old, &around);
    g_autofree char *text =
        lp_page_text(in->new_page, (row ? row : in->new->parent)->node, LP_MAX_EMBED_TEXT_BYTES);
    bool is_beside = found ? !row || lp_element_contains(row, around) || found == around
                           : strstr(text, LP_MASK) != NULL;
    if (!is_beside && has_condition(part, is_more_than_a_name) && has_condition(part, is_required))
        lp_inquiry_object(in, "it is not beside what the locator asks for");
    LP_EACH_CONDITION (part, condition)
        if (is_required(condition))
            lp_inquiry_keep(in, condition, *condition, found ? found : in->new,
                            is_more_than_a_name(condition));
}

/* A container that remains without the candidate is no mere wrapper that a release has dropped. */
static bool is_still_there(lp_inquiry *in, const lp_locator_part *part, const lp_element *old,
                           const lp_element *partner)
{
    if (!partner)
        return false;
    g_autofree char *before = lp_wording_of(in->alignment->old, old),
                    *after = lp_wording_of(in->alignment->new, partner);
    return fits(in, part, in->new_page, partner, old) || lp_text_equal(before, after);
}

/* A control that is clicked is known by its caption, so its icon was only a handle. */
static bool is_icon_of_captioned(const lp_inquiry *in, const lp_element *part)
{
    return in->use == LP_USE_ACTION && part->control == in->old &&
           part->first_run == part->end_run && in->old->traits[LP_NAME] &&
           in->old->traits[LP_NAME] == in->new->traits[LP_NAME] && in->old->twin_count == 1;
}

/* A toolbar or a region, unlike a row, a form or a dialog, does not say what its controls act on.
 */
static bool is_mere_region(const lp_inquiry *in, const lp_element *container)
{
    const char *role = lp_element_any_aria_role(in->old_page, container->node);
    return in->trial && lp_is_lone_control(in) &&
           lp_text_has_word(
               "banner complementary contentinfo main menubar navigation tablist toolbar", role);
}

static void check_other_part(lp_inquiry *in, const lp_locator_part *part)
{
    const lp_element *old_around, *new_around;
    const lp_element *old = nearest_fit(in, part, in->old_page, in->old, NULL, &old_around);
    if (!old) {
        check_unseen_part(in, part);
        return;
    }
    const lp_element *new = nearest_fit(in, part, in->new_page, in->new, old, &new_around);
    const lp_element *partner = counterpart_of(in, old);
    bool is_above = old == old_around && old != in->old;
    /* A class that many have may hold further up by chance, as `.open` does of an outer menu. */
    bool is_another = new &&is_above &&partner &&lp_element_contains(partner, in->new) &&
                      !lp_element_overlaps(partner, new) &&
                      lp_new_pairing(in->alignment, new)
                          ->partner &&lp_element_contains(
                              lp_new_pairing(in->alignment, new)->partner, old->parent);
    if (new && !is_another && (is_above || is_as_near(in, old_around, new))) {
        check_conditions(in, part, (lp_counterparts){old, new});
    } else if (is_above && is_mere_region(in, old)) {
        lp_inquiry_doubt(in, true, "it is no longer inside what the locator asks for");
    } else if (partner && (is_above ? lp_element_contains(partner, in->new)
                                    : is_as_near(in, old_around, partner))) {
        check_conditions(in, part, (lp_counterparts){old, partner});
    } else if (is_icon_of_captioned(in, old)) {
        return;
    } else if (has_condition(part, !is_above || is_still_there(in, part, old, partner)
                                       ? says_something
                                       : is_more_than_a_name)) {
        const lp_condition *first = &g_array_index(part->conditions, lp_condition, 0);
        /* Text is not quoted, since it may be what the recording masks. */
        lp_inquiry_note(in, is_above ? "inside" : "beside",
                        first->kind == LP_ASKS_NAME && first->literal
                            ? first->literal
                            : in->old_page->nodes[old->node].tag,
                        NULL);
        lp_inquiry_doubt(in,
                         !has_condition(part, is_more_than_a_name) &&
                             !(partner && fits(in, part, in->new_page, partner, old)),
                         is_above ? "it is no longer inside what the locator asks for"
                                  : "it is not beside what the locator asks for");
    }
}

static bool is_password(const lp_element *element)
{
    return element->traits[LP_TYPE] && lp_text_equal(element->traits[LP_TYPE]->text, "password");
}

static void check_kind(lp_inquiry *in)
{
    const lp_element *old = in->old, *new = in->new;
    bool old_takes_text = old->role == LP_ROLE_TEXTBOX,
         new_takes_text = new->role == LP_ROLE_TEXTBOX;
    lp_inquiry_note(in, "tag", in->old_page->nodes[old->node].tag,
                    in->new_page->nodes[new->node].tag);
    if (is_password(old) != is_password(new) ||
        (old_takes_text != new_takes_text && old->role != LP_ROLE_SELECT &&
         new->role != LP_ROLE_SELECT)) {
        lp_inquiry_note(in, "type", lp_old_attribute(in, old, "type"),
                        lp_new_attribute(in, new, "type"));
        /* What was no field at all was clicked, and a field takes a click too. */
        lp_inquiry_doubt(in,
                         in->use != LP_USE_PRESENCE && !old->control && !is_password(new) &&
                             (in->use == LP_USE_ACTION || lp_is_in_editor(new)),
                         "it is another kind of control");
    }
}

static void note_path(lp_inquiry *in)
{
    g_autofree char *before = lp_page_xpath(in->old_page, in->old->node),
                    *after = lp_page_xpath(in->new_page, in->new->node);
    size_t shared = 0;
    for (size_t i = 0; before[i] && before[i] == after[i]; i++)
        shared = before[i] == '/' ? i + 1 : shared;
    lp_inquiry_note(in, "path", before + shared, after + shared);
}

/* Whether half of the target's texts are in the candidate, which has few others. */
static bool says_the_same(const lp_alignment *alignment, const lp_element *old,
                          const lp_element *new)
{
    int count = old->end_run - old->first_run, kept = 0;
    if (lp_is_in_editor(new) && !old->control)
        return true;
    if (!count)
        return new->end_run == new->first_run && old->traits[LP_TAG] == new->traits[LP_TAG];
    for (int i = 0; i < MIN(count, MOST_COMPARED_RUNS); i++)
        kept += lp_element_has_run(alignment->new, new,
                                   alignment->old->runs->pdata[old->first_run + i]);
    return kept && kept >= MIN(count, MOST_COMPARED_RUNS) / 2 &&
           new->end_run - new->first_run <= 3 * count;
}

bool lp_claim_may_be_tried(const lp_alignment *alignment, const lp_query *query,
                           const lp_element *old, const lp_element *new)
{
    return query->follow_up &&
           (query->use == LP_USE_ACTION || says_the_same(alignment, old, new)) &&
           (lp_rebuilding_has_begun(alignment->rebuilding) ||
            lp_rebuilding_is_around(alignment->rebuilding, old->node, new->node));
}

lp_claim *lp_claim_check(const lp_alignment *alignment, const lp_query *query,
                         const lp_element *old, const lp_element *new, bool is_one_of_many)
{
    lp_claim *claim = g_new(lp_claim, 1);
    *claim = (lp_claim){
        .differences = g_string_new(NULL), .belief = 1, .kept = lp_kept_conditions_new()};
    /* Where the locator is the whole assertion, only the element's text can stand in for it. */
    bool may_be_tried = (query->use != LP_USE_PRESENCE ||
                         (old->first_run < old->end_run && !lp_is_in_editor(new))) &&
                        lp_claim_may_be_tried(alignment, query, old, new);
    lp_inquiry in = {alignment,
                     alignment->old->page,
                     alignment->new->page,
                     old,
                     new,
                     query->use,
                     is_one_of_many,
                     lp_rebuilding_is_around(alignment->rebuilding, old->node, new->node),
                     may_be_tried ? query->follow_up : LP_NOTHING_FOLLOWS,
                     .budget = lp_budget_of(LP_MAX_FIND_WORK),
                     .claim = claim};
    lp_counterparts both = {old, new};
    for (guint i = 0; query->conditions && i < query->conditions->parts->len; i++) {
        const lp_locator_part *part = query->conditions->parts->pdata[i];
        if (part->place == LP_PART_TARGET)
            check_conditions(&in, part, both);
        else if (part->conditions->len)
            check_other_part(&in, part);
    }
    check_kind(&in);
    if (!is_one_of_many) {
        lp_check_wording(&in, both);
        lp_check_icon(&in);
        lp_check_usable(&in);
        lp_check_destination(&in);
        lp_check_context(&in);
        lp_state_changed(&in, both);
    }
    if (lp_budget_spent(&in.budget))
        lp_inquiry_object(&in, "the locator takes too long to check on this page");
    /* Everything looks different there, so that is no sign of a stand-in. */
    claim->looks_changed &=
        !(in.is_rebuilt && (in.use == LP_USE_ACTION || says_the_same(alignment, old, new)));
    if (!claim->differences->len)
        note_path(&in);
    return claim;
}

void lp_claim_free(lp_claim *claim)
{
    if (!claim)
        return;
    g_string_free(claim->differences, true);
    lp_kept_conditions_free(claim->kept);
    g_free(claim);
}
