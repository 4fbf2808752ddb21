#include "locator/query/xpath_eval.h"

#include "base/text.h"
#include "page/element_state.h"

#define ITEM(items, index) g_array_index(items, lp_xpath_item, index)

/* What an allocation or a sorted item costs, in node visits. */
enum { HEAVY_WORK = 8 };

static GArray *items_new(void)
{
    return g_array_new(false, false, sizeof(lp_xpath_item));
}

static int compare_items(const void *a, const void *b)
{
    lp_xpath_item left = *(const lp_xpath_item *)a, right = *(const lp_xpath_item *)b;
    return (left > right) - (left < right);
}

static void make_set(GArray *items, lp_budget *budget)
{
    guint ordered = 1;
    while (ordered < items->len && ITEM(items, ordered - 1) < ITEM(items, ordered))
        ordered++;
    if (ordered >= items->len || !lp_budget_spend(budget, (size_t)items->len * HEAVY_WORK))
        return;
    g_array_sort(items, compare_items);
    guint kept = 1;
    for (guint i = 1; i < items->len; i++)
        if (ITEM(items, i) != ITEM(items, kept - 1))
            ITEM(items, kept++) = ITEM(items, i);
    g_array_set_size(items, kept);
}

/* Drops repeats each time that another page's worth has come, which bounds memory. */
static void gather(GArray *into, const GArray *more, lp_budget *budget)
{
    guint before = into->len / LP_MAX_PAGE_NODES;
    g_array_append_vals(into, more->data, more->len);
    if (into->len / LP_MAX_PAGE_NODES > before)
        make_set(into, budget);
}

static bool attribute_passes(const lp_xpath *step, const lp_node_data *owner, const char *name)
{
    if (step->test != LP_TEST_NAME || step->svg)
        return step->test == LP_TEST_NODE;
    if (!step->text)
        return true;
    return strcmp(name, owner->flags & LP_FOREIGN ? step->text : step->lower_name) == 0;
}

/* A plain name matches HTML elements only, in any case: "//svg" finds nothing. */
static bool node_passes(const lp_xpath *step, const lp_page *page, lp_node node)
{
    const lp_node_data *data = &page->nodes[node];
    switch (step->test) {
    case LP_TEST_NAME:
        if (data->kind != LP_ELEMENT)
            return false;
        if (step->svg)
            return (!step->text || strcmp(data->tag, step->text) == 0) &&
                   g_str_has_suffix(lp_element_namespace(page, node), "svg");
        return !step->text ||
               (!(data->flags & LP_FOREIGN) && strcmp(data->tag, step->lower_name) == 0);
    case LP_TEST_TEXT:
        return data->kind == LP_TEXT;
    case LP_TEST_COMMENT:
        return data->kind == LP_COMMENT;
    default:
        return step->test == LP_TEST_NODE;
    }
}

typedef struct {
    const lp_xpath *step;
    const lp_page *page;
    const lp_node_data *nodes;
    lp_node tree;
    GArray *items;
    double wanted; /* the walk may stop with this many */
    size_t visits;
} walk;

static bool visit(walk *w, lp_node node)
{
    w->visits += w->step->svg ? (size_t)w->nodes[node].depth + 1 : 1;
    if (w->nodes[node].tree == w->tree && node_passes(w->step, w->page, node)) {
        lp_xpath_item item = lp_item_of(node);
        g_array_append_val(w->items, item);
    }
    return w->items->len < w->wanted;
}

static void walk_range(walk *w, lp_node first, lp_node end)
{
    for (lp_node at = first; at < end && visit(w, at);)
        at++;
}

static void walk_siblings(walk *w, lp_node first, lp_node end)
{
    for (lp_node at = first; at < end && visit(w, at);)
        at = w->nodes[at].end;
}

static void walk_up(walk *w, lp_node first)
{
    for (lp_node at = first; at >= w->tree && visit(w, at);)
        at = w->nodes[at].parent;
}

static void walk_attributes(walk *w, lp_node node)
{
    const lp_node_data *data = &w->nodes[node];
    w->visits += data->attribute_count;
    for (unsigned i = 0; i < data->attribute_count; i++) {
        lp_xpath_item item = lp_item_of(node) + i + 1;
        if (attribute_passes(w->step, data, data->attributes[i].name))
            g_array_append_val(w->items, item);
    }
}

static void walk_from_node(walk *w, lp_node node)
{
    const lp_node_data *data = &w->nodes[node];
    bool is_root = node == w->tree;
    switch (w->step->axis) {
    case LP_AXIS_CHILD:
        walk_siblings(w, node + 1, data->end);
        break;
    case LP_AXIS_DESCENDANT:
        walk_range(w, node + 1, data->end);
        break;
    case LP_AXIS_DESCENDANT_OR_SELF:
        walk_range(w, node, data->end);
        break;
    case LP_AXIS_SELF:
        visit(w, node);
        break;
    case LP_AXIS_ATTRIBUTE:
        walk_attributes(w, node);
        break;
    case LP_AXIS_NAMESPACE: /* browsers have no namespace nodes */
        break;
    case LP_AXIS_FOLLOWING:
        walk_range(w, data->end, w->nodes[w->tree].end);
        break;
    case LP_AXIS_FOLLOWING_SIBLING:
        if (!is_root)
            walk_siblings(w, data->end, w->nodes[data->parent].end);
        break;
    case LP_AXIS_PARENT:
        if (!is_root)
            visit(w, data->parent);
        break;
    case LP_AXIS_ANCESTOR:
        walk_up(w, data->parent);
        break;
    case LP_AXIS_ANCESTOR_OR_SELF:
        walk_up(w, node);
        break;
    case LP_AXIS_PRECEDING:
        for (lp_node at = node - 1; at > w->tree && (w->nodes[at].end > node || visit(w, at));)
            at--;
        w->visits += (size_t)data->depth;
        break;
    case LP_AXIS_PRECEDING_SIBLING:
        for (lp_node at = data->previous; at != LP_NO_NODE && visit(w, at);)
            at = w->nodes[at].previous;
        break;
    }
}

static void walk_from_attribute(walk *w, lp_xpath_item item)
{
    lp_xpath_axis axis = w->step->axis;
    lp_node owner = lp_item_node(item);
    if (w->step->test == LP_TEST_NODE &&
        (axis == LP_AXIS_SELF || axis == LP_AXIS_ANCESTOR_OR_SELF ||
         axis == LP_AXIS_DESCENDANT_OR_SELF))
        g_array_append_val(w->items, item);
    if (axis == LP_AXIS_PARENT)
        visit(w, owner);
    else if (axis == LP_AXIS_ANCESTOR || axis == LP_AXIS_ANCESTOR_OR_SELF)
        walk_up(w, owner);
    else if (axis == LP_AXIS_FOLLOWING)
        walk_range(w, owner + 1, w->nodes[w->tree].end);
    else if (axis == LP_AXIS_PRECEDING)
        walk_from_node(w, owner);
}

static void filter(GArray *items, const lp_xpath *owner, guint first_predicate,
                   const lp_xpath_context *outer)
{
    for (guint p = first_predicate; p < owner->operands->len && items->len > 0; p++) {
        const lp_xpath *predicate = lp_xpath_operand(owner, p);
        lp_xpath_context context = {outer->page, outer->budget, 0, 0, items->len};
        /* An element list lacks most siblings, and knows each element's position instead. */
        bool listed = outer->page->is_list && p == 0 && owner->axis == LP_AXIS_CHILD && owner->text;
        guint kept = 0;
        for (guint i = 0; i < items->len && lp_budget_spend(outer->budget, 2); i++) {
            context.item = ITEM(items, i);
            context.position =
                listed ? (guint)outer->page->nodes[lp_item_node(context.item)].position : i + 1;
            if (predicate->type == LP_X_NUMBER
                    ? lp_xpath_number(predicate, &context) == context.position
                    : lp_xpath_boolean(predicate, &context))
                ITEM(items, kept++) = context.item;
        }
        g_array_set_size(items, kept);
    }
}

/* Where no predicate counts, a start adds nothing if another start's walk covers its own. */
static bool is_covered(const lp_xpath *step, const lp_node_data *nodes, lp_node node,
                       lp_node walked)
{
    switch (step->axis) {
    case LP_AXIS_DESCENDANT:
    case LP_AXIS_DESCENDANT_OR_SELF:
        return node < nodes[walked].end;
    case LP_AXIS_FOLLOWING:
        return nodes[node].end >= nodes[walked].end;
    case LP_AXIS_PRECEDING:
        return true;
    case LP_AXIS_FOLLOWING_SIBLING:
    case LP_AXIS_PRECEDING_SIBLING:
        return nodes[node].parent == nodes[walked].parent;
    default:
        return false;
    }
}

static GArray *take_step(const lp_xpath *step, const GArray *starts,
                         const lp_xpath_context *context)
{
    GArray *result = items_new();
    g_autoptr(GArray) reached = items_new();
    walk w = {.step = step,
              .page = context->page,
              .nodes = context->page->nodes,
              .items = reached,
              .wanted = G_MAXUINT};
    bool counts = false;
    for (guint i = 0; i < step->operands->len; i++)
        counts |= lp_xpath_is_positional(lp_xpath_operand(step, i));
    if (counts && lp_xpath_operand(step, 0)->kind == LP_X_NUMERAL && !context->page->is_list)
        w.wanted = lp_xpath_operand(step, 0)->number;
    lp_node walked = LP_NO_NODE;
    lp_budget_spend(context->budget, 2 * HEAVY_WORK + step->operands->len);
    for (guint i = 0; i < starts->len && lp_budget_spend(context->budget, 2); i++) {
        lp_xpath_item start = ITEM(starts, step->axis >= LP_AXIS_PARENT ? starts->len - 1 - i : i);
        lp_node node = lp_item_node(start);
        w.tree = w.nodes[node].tree;
        w.visits = 0;
        if (lp_item_attribute(context->page, start)) {
            walk_from_attribute(&w, start);
        } else if (counts || walked == LP_NO_NODE || !is_covered(step, w.nodes, node, walked)) {
            walk_from_node(&w, node);
            walked = node;
        }
        lp_budget_spend(context->budget, w.visits);
        if (reached->len > 0) {
            if (counts)
                filter(reached, step, 0, context);
            gather(result, reached, context->budget);
            g_array_set_size(reached, 0);
        }
    }
    make_set(result, context->budget);
    if (!counts)
        filter(result, step, 0, context);
    return result;
}

static GArray *only(lp_xpath_item item)
{
    GArray *items = items_new();
    return g_array_append_val(items, item);
}

static GArray *follow_path(const lp_xpath *path, const lp_xpath_context *context)
{
    bool relative = lp_xpath_operand(path, 0)->kind == LP_X_STEP;
    GArray *items =
        relative ? only(context->item) : lp_xpath_nodes(lp_xpath_operand(path, 0), context);
    for (guint i = !relative; i < path->operands->len && items->len > 0; i++) {
        g_autoptr(GArray) starts = items;
        items = take_step(lp_xpath_operand(path, i), starts, context);
    }
    return items;
}

static void add_words(GHashTable *words, char *text, lp_budget *budget)
{
    char *rest = NULL;
    for (char *word = strtok_r(text, " \t\r\n", &rest); word && lp_budget_spend(budget, 64);
         word = strtok_r(NULL, " \t\r\n", &rest))
        g_hash_table_add(words, g_strdup(word));
    g_free(text);
}

static GArray *find_ids(const lp_xpath *argument, const lp_xpath_context *context)
{
    const lp_page *page = context->page;
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (argument->type == LP_X_NODES) {
        g_autoptr(GArray) items = lp_xpath_nodes(argument, context);
        for (guint i = 0; i < items->len; i++)
            add_words(ids, lp_xpath_item_string(context, ITEM(items, i)), context->budget);
    } else {
        add_words(ids, lp_xpath_string(argument, context), context->budget);
    }
    GArray *found = items_new();
    lp_node tree = page->nodes[lp_item_node(context->item)].tree;
    LP_EACH_ELEMENT (page, tree, element) {
        const char *id = lp_page_attribute(page, element, "id");
        lp_xpath_item item = lp_item_of(element);
        if (!lp_budget_spend(context->budget, 1 + page->nodes[element].attribute_count))
            break;
        if (id && lp_budget_spend(context->budget, strlen(id)) && g_hash_table_remove(ids, id))
            g_array_append_val(found, item);
    }
    return found;
}

GArray *lp_xpath_nodes(const lp_xpath *expression, const lp_xpath_context *context)
{
    if (!lp_budget_spend(context->budget, HEAVY_WORK))
        return items_new();
    if (expression->kind == LP_X_ROOT)
        return only(lp_item_of(context->page->nodes[lp_item_node(context->item)].tree));
    if (expression->kind == LP_X_PATH)
        return follow_path(expression, context);
    if (expression->kind == LP_X_ID)
        return find_ids(lp_xpath_operand(expression, 0), context);
    GArray *items = lp_xpath_nodes(lp_xpath_operand(expression, 0), context);
    if (expression->kind == LP_X_FILTER) {
        filter(items, expression, 1, context);
        return items;
    }
    for (guint i = 1; i < expression->operands->len; i++) {
        g_autoptr(GArray) more = lp_xpath_nodes(lp_xpath_operand(expression, i), context);
        gather(items, more, context->budget);
    }
    make_set(items, context->budget);
    return items;
}

bool lp_xpath_is_own_attribute(const lp_xpath *expression)
{
    if (expression->kind != LP_X_PATH || expression->operands->len != 1)
        return false;
    const lp_xpath *step = lp_xpath_operand(expression, 0);
    return step->axis == LP_AXIS_ATTRIBUTE && step->text && !step->svg && step->operands->len == 0;
}

const char *lp_xpath_own_attribute(const lp_xpath *expression, const lp_xpath_context *context)
{
    const lp_xpath *step = lp_xpath_operand(expression, 0);
    lp_node node = lp_item_node(context->item);
    const lp_node_data *data = &context->page->nodes[node];
    if (lp_item_attribute(context->page, context->item) ||
        !lp_budget_spend(context->budget, 1 + data->attribute_count))
        return NULL;
    return lp_page_attribute(context->page, node,
                             data->flags & LP_FOREIGN ? step->text : step->lower_name);
}

bool lp_xpath_find(const lp_xpath *expression, const lp_page *page, lp_node scope,
                   lp_budget *budget, GArray *found, lp_error *err)
{
    lp_xpath_context context = {page, budget, lp_item_of(scope), 1, 1};
    g_autoptr(GArray) items = lp_xpath_nodes(expression, &context);
    for (guint i = 0; i < items->len && !lp_budget_spent(budget); i++) {
        lp_node node = lp_item_node(ITEM(items, i));
        if (lp_item_attribute(page, ITEM(items, i)) || page->nodes[node].kind != LP_ELEMENT)
            return lp_fail(err, LP_E_INPUT,
                           "the XPath selects text, an attribute or the document; a locator must "
                           "select elements");
        g_array_append_val(found, node);
    }
    return true;
}
