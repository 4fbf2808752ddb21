#include "reach/view.h"

#include "page/builder.h"
#include "reach/openers.h"

typedef struct {
    const lp_page *page;
    const GArray *opened, *left_out;
    lp_builder *builder;
    GArray *sources;
} copier;

/* One that is already near its opener stays, as does one that holds it. */
static bool is_moved(const lp_page *page, const lp_node pair[2])
{
    return pair[0] != LP_NO_NODE && pair[1] != LP_NO_NODE &&
           !lp_page_contains(page, page->nodes[pair[0]].parent, pair[1]) &&
           !lp_page_contains(page, pair[1], pair[0]) &&
           lp_enclosing(page, pair[0], "tab tablist h1 h2 h3 h4 h5 h6") == LP_NO_NODE;
}

/* The first move in which the node is the opener (side 0) or the popup (side 1), or NULL. */
static const lp_node *move_of(const copier *c, lp_node node, int side)
{
    for (unsigned i = 0; i < c->opened->len; i += 2) {
        const lp_node *pair = &g_array_index(c->opened, lp_node, i);
        if (pair[side] == node && is_moved(c->page, pair))
            return pair;
    }
    return NULL;
}

/* A menu's button stands where its items stood, and would be their rival. */
static bool is_stand_in(const copier *c, lp_node node)
{
    for (unsigned i = 0; i < c->opened->len; i += 2) {
        const lp_node *pair = &g_array_index(c->opened, lp_node, i);
        if (pair[0] == node && pair[1] != LP_NO_NODE && lp_opener_is_of_menu(c->page, node))
            return true;
    }
    return false;
}

/* The builder's limit on depth bounds the recursion. */
static bool copy_tree(copier *c, lp_node node, int depth)
{
    const lp_node_data *from = &c->page->nodes[node];
    lp_node_data *to = c->sources->len < (unsigned)c->page->count
                           ? lp_builder_add(c->builder, from->kind, depth,
                                            from->kind == LP_TEXT ? from->text : from->tag, NULL)
                           : NULL;
    if (!to)
        return false;
    to->flags = from->flags;
    to->rect = from->rect;
    to->look = from->look;
    for (unsigned i = 0; i < from->attribute_count; i++)
        lp_builder_add_attribute(c->builder, from->attributes[i].name, from->attributes[i].value);
    g_array_append_val(c->sources, node);
    LP_EACH_CHILD (c->page, node, child) {
        if (lp_nodes_include(c->left_out, child) || move_of(c, child, 1))
            continue;
        const lp_node *move = move_of(c, child, 0);
        if ((!is_stand_in(c, child) && !copy_tree(c, child, depth + 1)) ||
            (move && !copy_tree(c, move[1], depth + 1)))
            return false;
    }
    return true;
}

lp_view *lp_view_new(const lp_page *page, const GArray *opened, const GArray *left_out)
{
    g_autoptr(lp_builder) builder = lp_builder_new(page->url);
    g_autoptr(GArray) sources = g_array_new(false, true, sizeof(lp_node));
    copier c = {page, opened, left_out, builder, g_array_set_size(sources, 1)};
    LP_EACH_CHILD (page, LP_ROOT, child)
        if (!copy_tree(&c, child, 1))
            return NULL;
    lp_view *view = g_new(lp_view, 1);
    *view = (lp_view){lp_builder_finish(builder), g_steal_pointer(&sources)};
    view->page->quirks = page->quirks;
    view->page->styled_classes = page->styled_classes;
    return view;
}

void lp_view_free(lp_view *view)
{
    if (!view)
        return;
    lp_page_free(view->page);
    g_array_unref(view->sources);
    g_free(view);
}

lp_node lp_view_source(const lp_view *view, lp_node node)
{
    return view ? g_array_index(view->sources, lp_node, node) : node;
}

lp_node lp_view_node(const lp_view *view, lp_node source)
{
    for (unsigned i = 0; view && i < view->sources->len; i++)
        if (g_array_index(view->sources, lp_node, i) == source)
            return (lp_node)i;
    return view ? LP_NO_NODE : source;
}
