/* A list keeps its form while its members come and go. So this finds a description that picks out
 * exactly the old members, takes its values from members that were found again, and applies it to
 * the new page. */
#include "base/text.h"
#include "match/learned/explain.h"
#include "match/learned/verdict.h"

/* Judging one member reads every element of both pages, so fewer are judged on large ones. */
enum { MAX_JUDGED = 48, JUDGED_ELEMENTS = 400000 };

/* Besides the tags above it, what a member shares with an example. They are tried in this order. */
typedef enum { A_CLASS, NOTHING_MORE, ALL_CLASSES, NAME, PLACE, DESCRIPTION_COUNT } description;

typedef struct {
    lp_judge *judge;
    const lp_query *query;
    GPtrArray *targets, *examples; /* lp_element of the old page, and of the new */
    GHashTable *is_target;
    const lp_element *old_holder, *new_holder;
} search;

static bool share_a_class(const lp_profile *profile, const lp_element *a, const lp_element *b)
{
    if (!a->traits[LP_CLASS] || !b->traits[LP_CLASS])
        return a->traits[LP_CLASS] == b->traits[LP_CLASS];
    g_auto(GStrv) tokens =
        g_strsplit_set(lp_page_attribute(profile->page, a->node, "class"), " \t\n", -1);
    for (char **token = tokens; *token; token++)
        if (**token && lp_text_has_word(lp_page_attribute(profile->page, b->node, "class"), *token))
            return true;
    return false;
}

static bool fits(const lp_profile *profile, description by, const lp_element *example,
                 const lp_element *element)
{
    if (element->path != example->path || element->role != example->role)
        return false;
    switch (by) {
    case A_CLASS:
        return share_a_class(profile, example, element);
    case ALL_CLASSES:
        return element->traits[LP_CLASS] == example->traits[LP_CLASS];
    case NAME:
        return element->traits[LP_NAME] == example->traits[LP_NAME];
    case PLACE:
        return element->unit->place == example->unit->place;
    default:
        return true;
    }
}

static GPtrArray *described(const lp_profile *profile, const lp_element *holder, description by,
                            const GPtrArray *examples)
{
    GPtrArray *members = g_ptr_array_new();
    guint step = 1 + examples->len / MAX_JUDGED;
    for (const lp_element *at = holder + 1; at < holder + holder->size; at++) {
        bool is_member = false;
        for (guint i = 0; i < examples->len && !is_member; i += step)
            is_member = fits(profile, by, examples->pdata[i], at);
        if (is_member && !at->is_placeholder)
            g_ptr_array_add(members, (void *)at);
    }
    return members;
}

static const lp_element *holder_of(const GPtrArray *members)
{
    const lp_element *first = members->pdata[0];
    const lp_element *holder = (first->row && members->len == 1 ? first->row : first->unit)->parent;
    for (guint i = 1; i < members->len; i++)
        while (holder == members->pdata[i] || !lp_element_contains(holder, members->pdata[i]))
            holder = holder->parent;
    return holder;
}

/* Whether the element is still something else that the old page had. */
static bool is_taken(const search *in, const lp_element *element)
{
    const lp_pairing *claim = lp_new_pairing(in->judge->study->alignment, element);
    if (claim->ground < LP_PAIRED_BY_SIBLINGS ||
        g_hash_table_contains(in->is_target, claim->partner))
        return false;
    for (guint i = 0; i < in->targets->len; i++)
        if (lp_element_overlaps(in->targets->pdata[i], claim->partner))
            return false;
    return true;
}

static bool is_built_like(const search *in, const lp_element *element)
{
    const lp_element *first = in->targets->pdata[0],
                     *last = in->targets->pdata[in->targets->len - 1];
    bool is_one_caption = first->traits[LP_NAME] == last->traits[LP_NAME];
    int depth = in->judge->study->alignment->old->page->nodes[first->node].depth -
                in->judge->study->alignment->old->page->nodes[in->old_holder->node].depth;
    const lp_node_data *nodes = in->judge->study->alignment->new->page->nodes;
    return nodes[element->node].depth - nodes[in->new_holder->node].depth == depth &&
           element->role == first->role && element->shape == first->shape &&
           !element->traits[LP_WORDS] == !first->traits[LP_WORDS] &&
           (!is_one_caption || element->traits[LP_NAME] == first->traits[LP_NAME]) &&
           (element->size > 2 || element->unit->has_fellow || element->row) &&
           !is_taken(in, element);
}

/* With other data in it, a list is known by its holder and by how its members are built. */
static void take_example_by_form(search *in, lp_match *match)
{
    const lp_element *old = in->old_holder, *new = in->new_holder, *first = in->targets->pdata[0];
    if (!new || in->targets->len < 2 || old->traits[LP_TAG] != new->traits[LP_TAG] ||
        (old->traits[LP_ID] ? old->traits[LP_ID] != new->traits[LP_ID]
                            : old->traits[LP_CLASS] != new->traits[LP_CLASS]))
        return;
    bool is_named = old->traits[LP_ID] || old->traits[LP_CLASS] || !old->parent;
    if (!is_named && !(in->judge->study->alignment->kept_share > 0))
        return;
    for (const lp_element *at = new + 1; at < new + new->size && !in->examples->len; at++) {
        if (at->place == first->place && is_built_like(in, at)) {
            g_ptr_array_add(in->examples, (void *)at);
            match->confidence = lp_likeness_around(old, new);
        }
    }
}

static void take_examples(search *in, lp_match *match)
{
    int affordable = JUDGED_ELEMENTS / MAX(in->judge->study->alignment->old->count,
                                           in->judge->study->alignment->new->count);
    guint step = 1 + (in->targets->len - 1) / (guint)CLAMP(affordable, 2, MAX_JUDGED);
    for (guint i = 0; i < in->targets->len; i += step) {
        g_autoptr(lp_match) member = lp_match_new();
        lp_judge_element(in->judge, in->query, in->targets->pdata[i], member);
        bool is_found = member->verdict == LP_FOUND;
        if (is_found) {
            lp_node node = g_array_index(member->candidates, lp_candidate, 0).node;
            void *example = (void *)lp_profile_element(in->judge->study->alignment->new, node);
            if (!g_ptr_array_find(in->examples, example, NULL))
                g_ptr_array_add(in->examples, example);
        }
        if (i == 0 ||
            (is_found && (match->verdict != LP_FOUND || member->confidence > match->confidence))) {
            lp_match best = *member;
            *member = *match;
            *match = best;
        }
    }
}

/* "#save" and "li[2]" mean one element, even when a list is asked for. */
static bool means_one(const search *in)
{
    const lp_element *target = in->targets->pdata[0];
    if (in->targets->len > 1)
        return false;
    const lp_conditions *conditions = in->query->conditions;
    if (!conditions)
        return target->traits[LP_ID] || !target->traits[LP_CLASS];
    LP_EACH_CONDITION ((lp_locator_part *)conditions->parts->pdata[0], condition)
        if (condition->kind == LP_ASKS_TEXT ||
            (lp_text_equal(condition->attribute, "id") && condition->sign == '='))
            return true;
    return conditions->ends_in_position;
}

static bool has_only_targets(const search *in, const GPtrArray *members)
{
    for (guint i = 0; i < members->len; i++)
        if (!g_hash_table_contains(in->is_target, members->pdata[i]))
            return false;
    return members->len == in->targets->len;
}

static GPtrArray *members_by_description(const search *in)
{
    const lp_alignment *alignment = in->judge->study->alignment;
    for (description by = 0; by < DESCRIPTION_COUNT; by++) {
        g_autoptr(GPtrArray) before = described(alignment->old, in->old_holder, by, in->targets);
        if (!has_only_targets(in, before))
            continue;
        g_autoptr(GPtrArray) after = described(alignment->new, in->new_holder, by, in->examples);
        bool has_stranger = false;
        for (guint i = 0; i < after->len && !has_stranger; i++)
            has_stranger = is_taken(in, after->pdata[i]);
        if (!has_stranger)
            return g_steal_pointer(&after);
    }
    return NULL;
}

static int compare_elements(const void *a, const void *b)
{
    return (*(const lp_element *const *)a)->node - (*(const lp_element *const *)b)->node;
}

/* Members that all read alike have a caption, such as "In stock", and not data. */
static bool members_hold_data(const search *in)
{
    const lp_element *first = in->targets->pdata[0];
    for (guint i = 1; i < in->targets->len; i++)
        if (((lp_element *)in->targets->pdata[i])->traits[LP_NAME] != first->traits[LP_NAME])
            return true;
    return false;
}

static bool met_target_conditions(const search *in, const lp_element *old, lp_budget *budget)
{
    LP_EACH_CONDITION ((lp_locator_part *)in->query->conditions->parts->pdata[0], condition)
        if (!lp_condition_holds(condition, in->judge->study->alignment->old->page, old->node,
                                budget))
            return false;
    return true;
}

/* Whether an element that the locator passed over now has all that it claims of the members. To
 * leave that out would hide a wrong count. */
static bool has_newcomer(const search *in, const GPtrArray *members, const lp_claim *claim,
                         lp_node subject)
{
    const lp_alignment *alignment = in->judge->study->alignment;
    const lp_element *example = members->pdata[0];
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    for (const lp_element *at = alignment->new->elements + 1;
         in->query->conditions &&at < alignment->new->elements + alignment->new->count; at++) {
        const lp_element *before = lp_new_pairing(alignment, at)->partner;
        if (at->path == example->path && before && !g_hash_table_contains(in->is_target, before) &&
            lp_kept_claims_hold_of(claim->kept, subject, alignment->new->page, at->node, &budget) &&
            !met_target_conditions(in, before, &budget) &&
            !g_ptr_array_find((GPtrArray *)members, at, NULL))
            return true;
    }
    return false;
}

static void answer(const search *in, GPtrArray *members, lp_match *match)
{
    const lp_alignment *alignment = in->judge->study->alignment;
    g_ptr_array_sort(members, compare_elements);
    g_autoptr(lp_claim) passed = NULL, failed = NULL;
    bool holds_data = members_hold_data(in) || (in->targets->len == 1 && members->len > 1);
    const lp_element *first = in->targets->pdata[0];
    for (guint i = 0; i < members->len; i++) {
        const lp_element *member = members->pdata[i];
        const lp_element *old = lp_new_pairing(alignment, member)->partner;
        bool is_as_before =
            in->targets->len > 1 && member->traits[LP_NAME] == first->traits[LP_NAME];
        g_autoptr(lp_claim) claim = lp_claim_check(
            alignment, in->query, g_hash_table_contains(in->is_target, old) ? old : first, member,
            holds_data || is_as_before);
        if (!claim->objection && lp_query_reaches(in->query, alignment->new->page, member->node))
            g_array_append_val(match->elements, member->node);
        lp_claim **slot = claim->objection ? &failed : &passed;
        if (!*slot)
            *slot = g_steal_pointer(&claim);
    }
    const lp_claim *shown = match->elements->len || !failed ? passed : failed;
    g_autofree char *changed = g_strconcat(shown ? shown->differences->str : "",
                                           shown && shown->differences->len ? "; " : NULL, NULL);
    if (match->elements->len == 0) {
        match->confidence = 0;
        lp_match_decide(match, LP_GONE, "%sanother list is in its place, but %s", changed,
                        failed ? failed->objection : "it is out of reach");
        return;
    }
    if (!means_one(in) &&
        has_newcomer(in, members, passed, g_array_index(match->elements, lp_node, 0))) {
        match->confidence = 0;
        g_array_set_size(match->elements, 0);
        lp_match_decide(match, LP_GONE,
                        "%sthe list is there, but another element has become like its members",
                        changed);
        return;
    }
    if (in->targets->len > 1 || match->elements->len > 1)
        lp_match_decide(match, LP_FOUND, "%sthe list had %u members and has %u, %s", changed,
                        in->targets->len, match->elements->len,
                        match->verdict == LP_FOUND ? "some of them the same"
                                                   : "built alike and in the same holder");
    lp_judge_adopt(match, passed, match->confidence);
}

void lp_judge_list(lp_judge *judge, const lp_query *query, lp_match *match)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new(), examples = g_ptr_array_new();
    g_autoptr(GHashTable) is_target = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < query->target_count; i++) {
        void *target = (void *)lp_profile_element(judge->study->alignment->old, query->targets[i]);
        g_ptr_array_add(targets, target);
        g_hash_table_add(is_target, target);
    }
    search in = {judge, query, targets, examples, is_target, holder_of(targets), NULL};
    in.new_holder = lp_old_pairing(judge->study->alignment, in.old_holder)->partner;
    take_examples(&in, match);
    bool is_each_found = examples->len == targets->len;
    if (examples->len == 0)
        take_example_by_form(&in, match);
    if (examples->len == 0) {
        if (targets->len > 1)
            lp_match_decide(match, LP_GONE, "the list seems gone or empty: %s", match->reason);
        return;
    }
    const lp_element *around = holder_of(examples);
    if (!in.new_holder || !lp_element_contains(in.new_holder, around))
        in.new_holder = around;
    g_autoptr(GPtrArray) members = means_one(&in) ? NULL : members_by_description(&in);
    if (members || is_each_found)
        answer(&in, members ? members : examples, match);
    else
        lp_match_decide(match, LP_AMBIGUOUS,
                        "some of the list's %u members remain, but nothing shows which other "
                        "elements belong to it now",
                        targets->len);
}
