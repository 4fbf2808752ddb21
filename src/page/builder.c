#include "page/builder.h"

#include "base/limits.h"

#include <math.h>

struct lp_builder {
    lp_page *page;
    GArray *nodes, *attributes;
    lp_node open[LP_MAX_PAGE_DEPTH + 2]; /* the last node and its ancestors, by depth */
    int depth;
};

static lp_node_data *node_at(lp_builder *builder, lp_node node)
{
    return &g_array_index(builder->nodes, lp_node_data, node);
}

static const char *keep(lp_builder *builder, const char *text)
{
    return text ? g_string_chunk_insert(builder->page->strings, text) : NULL;
}

static lp_node_data blank_node(lp_node_kind kind)
{
    return (lp_node_data){.kind = kind,
                          .parent = LP_NO_NODE,
                          .previous = LP_NO_NODE,
                          .tag = "",
                          .text = "",
                          .rect = {NAN, NAN, NAN, NAN}};
}

lp_builder *lp_builder_new(const char *url)
{
    lp_builder *builder = g_new0(lp_builder, 1);
    builder->page = g_new0(lp_page, 1);
    builder->page->strings = g_string_chunk_new(1 << 14);
    builder->page->listings = g_ptr_array_new_with_free_func(g_free);
    builder->page->url = keep(builder, url);
    builder->nodes = g_array_new(false, false, sizeof(lp_node_data));
    builder->attributes = g_array_sized_new(false, false, sizeof(lp_attribute), 1);
    lp_node_data document = blank_node(LP_DOCUMENT);
    g_array_append_val(builder->nodes, document);
    return builder;
}

void lp_builder_free(lp_builder *builder)
{
    if (!builder)
        return;
    lp_page_free(builder->page);
    g_array_unref(builder->nodes);
    g_array_unref(builder->attributes);
    g_free(builder);
}

static void close_nodes(lp_builder *builder, int from_depth)
{
    for (int depth = from_depth; depth <= builder->depth; depth++)
        node_at(builder, builder->open[depth])->end = (lp_node)builder->nodes->len;
}

static bool has_room(lp_builder *builder, lp_node_kind kind, int depth, lp_error *err)
{
    if (builder->nodes->len >= LP_MAX_PAGE_NODES)
        return lp_fail(err, LP_E_LIMIT, "the page has more than the limit of %d nodes",
                       LP_MAX_PAGE_NODES);
    if (depth > LP_MAX_PAGE_DEPTH + (kind != LP_ELEMENT))
        return lp_fail(err, LP_E_LIMIT, "the page nests deeper than the limit of %d elements",
                       LP_MAX_PAGE_DEPTH);
    if (depth < 1 || depth > builder->depth + 1)
        return lp_fail(err, LP_E_SYNTAX, "a node has no parent");
    lp_node_kind parent = node_at(builder, builder->open[depth - 1])->kind;
    if (parent == LP_TEXT || parent == LP_COMMENT ||
        (kind == LP_SHADOW_ROOT && (parent != LP_ELEMENT || depth <= builder->depth)))
        return lp_fail(err, LP_E_SYNTAX, "a node is where its kind cannot be");
    return true;
}

lp_node_data *lp_builder_add(lp_builder *builder, lp_node_kind kind, int depth, const char *name,
                             lp_error *err)
{
    if (!has_room(builder, kind, depth, err))
        return NULL;
    lp_node node = (lp_node)builder->nodes->len;
    lp_node_data data = blank_node(kind);
    data.depth = depth;
    data.parent = builder->open[depth - 1];
    data.previous = depth <= builder->depth ? builder->open[depth] : LP_NO_NODE;
    data.tree = kind == LP_SHADOW_ROOT ? node : node_at(builder, data.parent)->tree;
    if (kind == LP_ELEMENT)
        data.tag = g_string_chunk_insert_const(builder->page->strings, name);
    else if (kind == LP_TEXT)
        data.text = keep(builder, name);
    close_nodes(builder, depth);
    builder->open[depth] = node;
    builder->depth = depth;
    g_array_append_val(builder->nodes, data);
    return node_at(builder, node);
}

void lp_builder_add_attribute(lp_builder *builder, const char *name, const char *value)
{
    lp_attribute attribute = {keep(builder, name), keep(builder, value)};
    g_array_append_val(builder->attributes, attribute);
    node_at(builder, builder->open[builder->depth])->attribute_count++;
}

void lp_builder_set_listing(lp_builder *builder, const lp_listing *listing)
{
    lp_listing *copy = g_new(lp_listing, 1);
    *copy = (lp_listing){keep(builder, listing->xpath), keep(builder, listing->text),
                         keep(builder, listing->neighbor_text), keep(builder, listing->id_xpath),
                         listing->is_button};
    g_ptr_array_add(builder->page->listings, copy);
    node_at(builder, builder->open[builder->depth])->listing = copy;
    builder->page->is_list = true;
}

static void number_siblings(lp_page *page)
{
    /* Tags are interned, and the last element seen with a tag says whose children it counts. */
    g_autoptr(GHashTable) last_with_tag = g_hash_table_new(NULL, NULL);
    for (lp_node parent = 0; parent < page->count; parent++) {
        LP_EACH_CHILD (page, parent, child) {
            lp_node_data *data = &page->nodes[child];
            if (data->kind != LP_ELEMENT || data->position)
                continue;
            const lp_node_data *last = g_hash_table_lookup(last_with_tag, data->tag);
            data->position = last && last->parent == parent ? last->position + 1 : 1;
            g_hash_table_insert(last_with_tag, (void *)data->tag, data);
        }
    }
}

lp_page *lp_builder_finish(lp_builder *builder)
{
    close_nodes(builder, 0);
    lp_page *page = g_steal_pointer(&builder->page);
    page->count = (lp_node)builder->nodes->len;
    page->nodes = g_array_steal(builder->nodes, NULL);
    page->attributes = g_array_steal(builder->attributes, NULL);
    const lp_attribute *next = page->attributes;
    for (lp_node node = 0; node < page->count; node++) {
        page->nodes[node].attributes = next;
        next += page->nodes[node].attribute_count;
        page->has_layout |= !isnan(page->nodes[node].rect.x);
    }
    number_siblings(page);
    return page;
}
