#include "reach/obstacles.h"

#include "base/text.h"
#include "page/accessibility.h"
#include "page/element_state.h"
#include "page/role.h"

enum { MAX_HEADING_BYTES = 120 };

static lp_node element_at(json_object *numbers, size_t index, const lp_page *page)
{
    lp_node node = json_object_get_int(lp_json_item(numbers, index));
    return node > 0 && node < page->count && page->nodes[node].kind == LP_ELEMENT ? node
                                                                                  : LP_NO_NODE;
}

static GArray *read_nodes(json_object *reach, const char *name, const lp_page *page, bool has_pairs)
{
    json_object *numbers = lp_json_member(reach, name);
    GArray *nodes = g_array_new(false, false, sizeof(lp_node));
    for (size_t i = 0; i < lp_json_length(numbers); i++) {
        lp_node node = element_at(numbers, i, page);
        if (has_pairs || node != LP_NO_NODE)
            g_array_append_val(nodes, node);
    }
    return g_array_set_size(nodes, nodes->len - (has_pairs ? nodes->len % 2 : 0));
}

lp_obstacles *lp_obstacles_read(json_object *reach, const lp_page *page)
{
    lp_obstacles *obstacles = g_new(lp_obstacles, 1);
    *obstacles = (lp_obstacles){
        read_nodes(reach, "failed", page, false), read_nodes(reach, "named", page, false),
        read_nodes(reach, "dismissers", page, false), read_nodes(reach, "opened", page, true),
        g_hash_table_new(NULL, NULL)};
    g_autoptr(GArray) pairs = read_nodes(reach, "blocked", page, true);
    for (unsigned i = 0; i < pairs->len; i += 2) {
        const lp_node *pair = &g_array_index(pairs, lp_node, i);
        if (pair[1] != LP_NO_NODE)
            g_hash_table_insert(obstacles->blocked, GINT_TO_POINTER(pair[0]),
                                GINT_TO_POINTER(pair[1]));
    }
    return obstacles;
}

void lp_obstacles_free(lp_obstacles *obstacles)
{
    if (!obstacles)
        return;
    g_array_unref(obstacles->failed);
    g_array_unref(obstacles->named);
    g_array_unref(obstacles->dismissers);
    g_array_unref(obstacles->opened);
    g_hash_table_unref(obstacles->blocked);
    g_free(obstacles);
}

static lp_node blocker_of(const lp_obstacles *obstacles, lp_node element)
{
    void *found = obstacles ? g_hash_table_lookup(obstacles->blocked, GINT_TO_POINTER(element)) : 0;
    return found ? GPOINTER_TO_INT(found) : LP_NO_NODE;
}

lp_node lp_obstacles_cover(const lp_obstacles *obstacles, lp_node element)
{
    lp_node blocker = blocker_of(obstacles, element);
    return blocker == element ? LP_NO_NODE : blocker;
}

/* A control's icon is often hidden in this way, and a click on it is a click on the control. */
static bool is_disowned(const lp_page *page, lp_node element)
{
    bool is_hidden = false;
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent) {
        if (at != element && page->nodes[at].kind == LP_ELEMENT &&
            lp_role_is_control(lp_role_of(page, at)))
            is_hidden = false;
        is_hidden |= lp_text_equal(lp_page_attribute(page, at, "aria-hidden"), "true") ||
                     lp_page_attribute(page, at, "inert");
    }
    return is_hidden;
}

lp_reach lp_reach_of(const lp_obstacles *obstacles, const lp_page *page, lp_node element)
{
    /* An option has no box until its list drops down. */
    lp_node list = lp_enclosing(page, element, "select");
    element = list == LP_NO_NODE ? element : list;
    const lp_node_data *data = &page->nodes[element];
    if (data->flags & LP_HIDDEN || blocker_of(obstacles, element) == element ||
        (!obstacles && data->rect.width * data->rect.height <= 1))
        return LP_OUT_OF_SIGHT;
    if (blocker_of(obstacles, element) != LP_NO_NODE)
        return LP_COVERED;
    return is_disowned(page, element) ? LP_OUT_OF_SIGHT : LP_IN_REACH;
}

lp_node lp_label_in_place_of(const lp_obstacles *obstacles, const lp_page *page, lp_node element)
{
    if (!lp_element_is_input(page, element, "checkbox radio") ||
        lp_reach_of(obstacles, page, element) == LP_IN_REACH)
        return LP_NO_NODE;
    LP_EACH_ELEMENT (page, page->nodes[element].tree, label)
        if (lp_element_is(page, label, "label") && lp_element_labels(page, label, element) &&
            lp_reach_of(obstacles, page, label) == LP_IN_REACH)
            return label;
    return LP_NO_NODE;
}

lp_node lp_host_in_place_of(const lp_page *page, lp_node element)
{
    lp_node root = page->nodes[element].tree;
    if (root == LP_ROOT || lp_role_is_field(lp_role_of(page, element)))
        return LP_NO_NODE;
    bool has_slot = false;
    LP_EACH_ELEMENT (page, root, other) {
        bool is_inside = lp_page_contains(page, element, other);
        if (!is_inside && lp_role_is_control(lp_role_of(page, other)))
            return LP_NO_NODE;
        has_slot |= is_inside && lp_element_is(page, other, "slot");
    }
    return has_slot ? page->nodes[root].parent : LP_NO_NODE;
}

bool lp_nodes_include(const GArray *nodes, lp_node node)
{
    for (unsigned i = 0; i < nodes->len; i++)
        if (g_array_index(nodes, lp_node, i) == node)
            return true;
    return false;
}

lp_node lp_enclosing(const lp_page *page, lp_node element, const char *names)
{
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent) {
        const char *role = lp_page_attribute(page, at, "role");
        if (page->nodes[at].kind == LP_ELEMENT &&
            lp_text_has_word(names, role ? role : page->nodes[at].tag))
            return at;
    }
    return LP_NO_NODE;
}

char *lp_heading_above(const lp_page *page, lp_node element)
{
    for (lp_node at = element; at > LP_ROOT; at--)
        if (page->nodes[at].kind == LP_ELEMENT && !(page->nodes[at].flags & LP_HIDDEN) &&
            lp_role_of(page, at) == LP_ROLE_HEADING)
            return lp_page_text(page, at, MAX_HEADING_BYTES);
    return g_strdup("");
}

bool lp_is_behind_widget(const lp_obstacles *obstacles, const lp_page *page, lp_node option)
{
    lp_node list = lp_enclosing(page, option, "select");
    if (list == LP_NO_NODE || lp_reach_of(obstacles, page, list) != LP_OUT_OF_SIGHT)
        return false;
    lp_node parent = page->nodes[list].parent;
    LP_EACH_CHILD (page, parent, sibling) {
        if (sibling == list || page->nodes[sibling].kind != LP_ELEMENT ||
            lp_text_equal(page->nodes[sibling].tag, "label") ||
            lp_reach_of(obstacles, page, sibling) != LP_IN_REACH)
            continue;
        for (lp_node at = sibling; at < page->nodes[sibling].end; at++)
            if (lp_page_attribute(page, at, "aria-haspopup") ||
                lp_page_attribute(page, at, "aria-expanded") ||
                lp_text_has_word("combobox listbox", lp_page_attribute(page, at, "role")))
                return true;
    }
    return false;
}
