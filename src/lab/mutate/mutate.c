#include "lab/mutate/mutate.h"

#include "lab/mutate/changes.h"
#include "lab/mutate/page_parts.h"

enum { TRIES_FOR_ONE_TARGET = 8, MAX_TARGETS_TRIED = 500, MAX_RELEASE_CHANGES = 150 };

static const struct {
    const char *name;
    lp_change_function *apply;
    int weight; /* among the local changes of a release */
} kinds[LP_CHANGE_KINDS] = {
    [LP_CHANGE_ATTRIBUTE_VALUE] = {"a", lp_change_attribute_value, 10},
    [LP_CHANGE_ATTRIBUTE_REMOVAL] = {"b", lp_change_attribute_removal, 8},
    [LP_CHANGE_ATTRIBUTE_NAME] = {"c", lp_change_attribute_name, 3},
    [LP_CHANGE_TEXT] = {"d", lp_change_text, 8},
    [LP_CHANGE_TEXT_REMOVAL] = {"e", lp_change_text_removal, 1},
    [LP_CHANGE_MOVE_IN_CONTAINER] = {"f", lp_change_move_in_container, 6},
    [LP_CHANGE_MOVE_IN_TREE] = {"g", lp_change_move_in_tree, 3},
    [LP_CHANGE_MOVE_TO_TEMPLATE] = {"h", lp_change_move_to_template, 2},
    [LP_CHANGE_TAG_REMOVAL] = {"i", lp_change_tag_removal, 6},
    [LP_CHANGE_TAG_NAME] = {"j", lp_change_tag_name, 8},
    [LP_CHANGE_TAG_INSERTION] = {"k", lp_change_tag_insertion, 8},
    [LP_CHANGE_IDS] = {"ids", lp_change_ids, 0},
    [LP_CHANGE_CLASSES] = {"classes", lp_change_classes, 0},
    [LP_CHANGE_ADDRESSES] = {"addresses", lp_change_addresses, 0},
    [LP_CHANGE_REWORD] = {"reword", lp_change_reword, 0},
    [LP_CHANGE_RESTYLE] = {"restyle", lp_change_restyle, 0},
    [LP_CHANGE_WRAP] = {"wrap", lp_change_wrap, 14},
    [LP_CHANGE_ICON] = {"icon", lp_change_icon, 2},
    [LP_CHANGE_DELETE] = {"delete", lp_change_delete, 6},
    [LP_CHANGE_OPPOSITE] = {"opposite", lp_change_opposite, 2},
    [LP_CHANGE_REORDER_ROWS] = {"reorder-rows", lp_change_reorder_rows, 3},
    [LP_CHANGE_INSERT_ROW] = {"insert-row", lp_change_insert_row, 5},
    [LP_CHANGE_DELETE_ROW] = {"delete-row", lp_change_delete_row, 3},
    [LP_CHANGE_REPLACE_ROW] = {"replace-row", lp_change_replace_row, 3},
};

const char *lp_change_kind_name(lp_change_kind kind)
{
    return kinds[kind].name;
}

const char *lp_relation_name(lp_relation relation)
{
    static const char *const names[] = {"alpha", "beta", "gamma", "delta", "epsilon"};
    return names[relation];
}

lp_mutator *lp_mutator_new(const lp_page *page, uint32_t seed, lp_error *err)
{
    if (page->is_list) {
        lp_fail(err, LP_E_UNSUPPORTED, "an element list has no tree to change; give the page");
        return NULL;
    }
    lp_mutator *mutator = g_new0(lp_mutator, 1);
    lp_draft_init(&mutator->draft, page);
    lp_thesaurus_init(&mutator->thesaurus);
    mutator->random = g_rand_new_with_seed(seed);
    mutator->targets = lp_mutation_targets(page);
    mutator->changes = g_array_new(false, false, sizeof(lp_change));
    mutator->doubtful = g_new0(bool, (size_t)page->count);
    return mutator;
}

void lp_mutator_free(lp_mutator *mutator)
{
    if (!mutator)
        return;
    lp_draft_clear(&mutator->draft);
    lp_thesaurus_clear(&mutator->thesaurus);
    g_rand_free(mutator->random);
    g_array_unref(mutator->targets);
    g_array_unref(mutator->changes);
    g_free(mutator->doubtful);
    g_free(mutator);
}

void lp_change_step_doubt(const lp_change_step *step, lp_draft_node *top)
{
    LP_EACH_DRAFTED (top, node)
        if (node->origin != LP_NO_NODE)
            step->mutator->doubtful[node->origin] = true;
}

void lp_change_step_disown(lp_draft_node *top)
{
    LP_EACH_DRAFTED (top, node)
        node->origin = LP_NO_NODE;
}

static lp_node pick_subject(const lp_page *page, GRand *random, lp_relation relation,
                            lp_node target)
{
    lp_node parent = page->nodes[target].parent, chosen = LP_NO_NODE;
    size_t seen = 0;
    switch (relation) {
    case LP_RELATION_SELF:
        return target;
    case LP_RELATION_PARENT:
        return parent;
    case LP_RELATION_ANCESTOR:
        for (lp_node at = page->nodes[parent].parent; page->nodes[at].depth > 2;
             at = page->nodes[at].parent)
            if (lp_pick(random, ++seen) == 0)
                chosen = at;
        return chosen;
    case LP_RELATION_SIBLING:
        LP_EACH_CHILD (page, parent, child)
            if (child != target && lp_part_is_content(page, child) && lp_pick(random, ++seen) == 0)
                chosen = child;
        return chosen;
    default:
        return lp_part_template(page, target);
    }
}

static bool apply(lp_mutator *mutator, GRand *random, lp_change change, double share)
{
    lp_draft *draft = &mutator->draft;
    lp_change_step step = {mutator,
                           draft,
                           draft->page,
                           random,
                           lp_draft_find(draft, change.subject),
                           lp_draft_find(draft, change.target),
                           share};
    if (!step.subject || !step.target || !kinds[change.kind].apply(&step))
        return false;
    g_array_append_val(mutator->changes, change);
    return true;
}

static bool apply_near(lp_mutator *mutator, GRand *random, lp_change_kind kind,
                       lp_relation relation, lp_node target)
{
    const lp_page *page = mutator->draft.page;
    if (!lp_part_is_content(page, target))
        return false;
    lp_node subject = pick_subject(page, random, relation, target);
    return subject != LP_NO_NODE && lp_part_is_content(page, subject) &&
           apply(mutator, random, (lp_change){kind, relation, target, subject}, 1);
}

static lp_node pick_target(lp_mutator *mutator)
{
    return g_array_index(mutator->targets, lp_node,
                         lp_pick(mutator->random, mutator->targets->len));
}

bool lp_mutator_apply(lp_mutator *mutator, lp_change_kind kind, lp_relation relation,
                      lp_node target)
{
    bool any = target == LP_NO_NODE;
    guint tries = any ? MIN(mutator->targets->len * TRIES_FOR_ONE_TARGET, MAX_TARGETS_TRIED)
                      : TRIES_FOR_ONE_TARGET;
    for (guint i = 0; i < tries; i++)
        if (apply_near(mutator, mutator->random, kind, relation,
                       any ? pick_target(mutator) : target))
            return true;
    return false;
}

static lp_change_kind pick_kind(GRand *random)
{
    while (true) {
        lp_change_kind kind = lp_pick(random, LP_CHANGE_KINDS);
        if ((int)lp_pick(random, 16) < kinds[kind].weight)
            return kind;
    }
}

static bool looks_the_same(const lp_page *page, lp_node a, lp_node b)
{
    return g_str_equal(page->nodes[a].tag, page->nodes[b].tag) &&
           page->nodes[a].depth == page->nodes[b].depth &&
           g_strcmp0(lp_page_attribute(page, a, "class"), lp_page_attribute(page, b, "class")) == 0;
}

/* An edit to a component shows in each of its instances. */
static void change_component(lp_mutator *mutator, lp_change_kind kind, lp_relation relation)
{
    const lp_page *page = mutator->draft.page;
    lp_node model = pick_target(mutator), last_parent = LP_NO_NODE;
    guint32 seed = g_rand_int(mutator->random);
    for (guint i = 0; i < mutator->targets->len; i++) {
        lp_node target = g_array_index(mutator->targets, lp_node, i);
        if (!looks_the_same(page, target, model) ||
            (relation == LP_RELATION_PARENT && page->nodes[target].parent == last_parent))
            continue;
        last_parent = page->nodes[target].parent;
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        apply_near(mutator, random, kind, relation, target);
    }
}

static void change_something(lp_mutator *mutator)
{
    GRand *random = mutator->random;
    lp_change_kind kind = pick_kind(random);
    lp_relation relation =
        lp_chance(random, 0.3) ? LP_RELATION_SELF : lp_pick(random, LP_RELATIONS);
    if (kind >= LP_CHANGE_ICON) /* or a few deletions would take most of the page */
        relation = LP_RELATION_SELF;
    bool is_markup =
        kind == LP_CHANGE_WRAP || kind == LP_CHANGE_TAG_NAME || kind <= LP_CHANGE_ATTRIBUTE_NAME;
    if (is_markup && relation <= LP_RELATION_PARENT && lp_chance(random, 0.5))
        change_component(mutator, kind, relation);
    else
        lp_mutator_apply(mutator, kind, relation, LP_NO_NODE);
}

void lp_mutator_release(lp_mutator *mutator, double strength)
{
    if (!mutator->targets->len)
        return;
    guint count = 1 + (guint)(strength * MIN(mutator->targets->len * 0.7, MAX_RELEASE_CHANGES));
    while (count--)
        change_something(mutator);

    const lp_page *page = mutator->draft.page;
    lp_node target = pick_target(mutator), body = target;
    while (page->nodes[body].depth > 2)
        body = page->nodes[body].parent;
    for (lp_change_kind kind = LP_CHANGE_IDS; kind <= LP_CHANGE_RESTYLE; kind++) {
        double share = MIN(1, (0.2 + strength) * g_rand_double_range(mutator->random, 0.3, 1.5));
        if (kind == LP_CHANGE_RESTYLE || lp_chance(mutator->random, 0.2 + 0.6 * strength))
            apply(mutator, mutator->random, (lp_change){kind, LP_RELATION_SELF, body, body},
                  kind == LP_CHANGE_REWORD ? share / 3 : share);
    }
}

/* An element is not plainly gone while another serves its purpose. Where the two were siblings,
 * nobody could say which one stayed. */
static void doubt_duplicates(const lp_mutator *mutator, lp_mutation *mutation)
{
    const lp_page *page = mutator->draft.page;
    g_autoptr(GHashTable) gone =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < mutator->targets->len; i++) {
        lp_node old = g_array_index(mutator->targets, lp_node, i);
        if (mutation->labels[old] != LP_NO_NODE)
            continue;
        g_autofree char *purpose = lp_part_purpose(page, old);
        GArray *same = g_hash_table_lookup(gone, purpose);
        if (!same) {
            same = g_array_new(false, false, sizeof(lp_node));
            g_hash_table_insert(gone, g_steal_pointer(&purpose), same);
        }
        g_array_append_val(same, old);
    }
    for (guint i = 0; g_hash_table_size(gone) && i < mutator->targets->len; i++) {
        lp_node kept = g_array_index(mutator->targets, lp_node, i);
        if (mutation->labels[kept] == LP_NO_NODE)
            continue;
        g_autofree char *purpose = lp_part_purpose(page, kept);
        const GArray *same = g_hash_table_lookup(gone, purpose);
        for (guint k = 0; same && k < same->len; k++) {
            lp_node old = g_array_index(same, lp_node, k);
            mutation->doubtful[old] = true;
            mutation->doubtful[kept] |= page->nodes[old].parent == page->nodes[kept].parent;
        }
    }
}

lp_mutation *lp_mutator_result(const lp_mutator *mutator, lp_error *err)
{
    size_t count = (size_t)mutator->draft.page->count;
    g_autoptr(lp_mutation) mutation = g_new0(lp_mutation, 1);
    mutation->labels = g_new(lp_node, count);
    mutation->doubtful = g_memdup2(mutator->doubtful, count * sizeof(bool));
    mutation->changes = g_array_copy(mutator->changes);
    mutation->page = lp_draft_build(&mutator->draft, mutation->labels, err);
    if (!mutation->page)
        return NULL;
    doubt_duplicates(mutator, mutation);
    return g_steal_pointer(&mutation);
}

void lp_mutation_free(lp_mutation *mutation)
{
    if (!mutation)
        return;
    lp_page_free(mutation->page);
    g_free(mutation->labels);
    g_free(mutation->doubtful);
    g_array_unref(mutation->changes);
    g_free(mutation);
}
