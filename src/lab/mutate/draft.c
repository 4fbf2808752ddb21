#include "lab/mutate/draft.h"

#include "base/text.h"
#include "page/builder.h"

static void free_node(void *data)
{
    lp_draft_node *node = data;
    g_clear_pointer(&node->attributes, g_array_unref);
    g_free(node);
}

lp_draft_node *lp_draft_add(lp_draft *draft, lp_node_kind kind, const char *name,
                            const lp_draft_node *like)
{
    lp_draft_node *node = g_new(lp_draft_node, 1);
    GArray *attributes =
        kind == LP_ELEMENT ? g_array_new(false, false, sizeof(lp_attribute)) : NULL;
    *node = (lp_draft_node){{.data = node},          kind,       name,      attributes,
                            like->flags & LP_HIDDEN, like->rect, LP_NO_NODE};
    g_ptr_array_add(draft->nodes, node);
    return node;
}

static GNode *link_of(const lp_draft *draft, lp_node old)
{
    return old == LP_NO_NODE ? NULL : &((lp_draft_node *)draft->nodes->pdata[old])->link;
}

void lp_draft_init(lp_draft *draft, const lp_page *page)
{
    *draft = (lp_draft){page, g_ptr_array_new_with_free_func(free_node), g_string_chunk_new(4096)};
    for (lp_node old = 0; old < page->count; old++) {
        const lp_node_data *data = &page->nodes[old];
        lp_draft_node *node =
            lp_draft_add(draft, data->kind, data->kind == LP_TEXT ? data->text : data->tag,
                         &(lp_draft_node){.rect = data->rect});
        node->flags = data->flags;
        node->origin = old;
        if (node->attributes)
            g_array_append_vals(node->attributes, data->attributes, data->attribute_count);
        if (old != LP_ROOT)
            g_node_insert_after(link_of(draft, data->parent), link_of(draft, data->previous),
                                &node->link);
    }
}

void lp_draft_clear(lp_draft *draft)
{
    g_ptr_array_unref(draft->nodes);
    g_string_chunk_free(draft->strings);
}

lp_draft_node *lp_draft_next(const lp_draft_node *top, lp_draft_node *after)
{
    GNode *link = &after->link;
    if (link->children)
        return link->children->data;
    while (link != &top->link && !link->next)
        link = link->parent;
    return link == &top->link ? NULL : link->next->data;
}

lp_page *lp_draft_build(const lp_draft *draft, lp_node *labels, lp_error *err)
{
    for (lp_node old = 0; old < draft->page->count; old++)
        labels[old] = old == LP_ROOT ? LP_ROOT : LP_NO_NODE;
    g_autoptr(lp_builder) builder = lp_builder_new(draft->page->url);
    lp_draft_node *root = draft->nodes->pdata[LP_ROOT];
    lp_node count = 1;
    LP_EACH_DRAFTED (root, node) {
        if (node == root)
            continue;
        lp_node_data *data = lp_builder_add(builder, node->kind, (int)g_node_depth(&node->link) - 1,
                                            node->name, err);
        if (!data)
            return NULL;
        if (node->kind == LP_ELEMENT) {
            data->flags = node->flags;
            data->rect = node->rect;
        }
        LP_EACH_ATTRIBUTE (node, attribute)
            lp_builder_add_attribute(builder, attribute->name, attribute->value);
        if (node->origin != LP_NO_NODE)
            labels[node->origin] = count;
        count++;
    }
    lp_page *page = lp_builder_finish(builder);
    page->quirks = draft->page->quirks;
    return page;
}

lp_draft_node *lp_draft_find(const lp_draft *draft, lp_node old)
{
    if (old == LP_NO_NODE)
        return NULL;
    lp_draft_node *node = draft->nodes->pdata[old];
    return node->origin == old && g_node_get_root(&node->link) == link_of(draft, LP_ROOT) ? node
                                                                                          : NULL;
}

lp_draft_node *lp_draft_copy(lp_draft *draft, const lp_draft_node *original)
{
    lp_draft_node *copy = lp_draft_add(draft, original->kind, original->name, original);
    copy->flags = original->flags;
    LP_EACH_ATTRIBUTE (original, attribute)
        if (!lp_attribute_is_hook(attribute->name))
            g_array_append_val(copy->attributes, *attribute);
    GNode *last = NULL;
    for (GNode *child = original->link.children; child; child = child->next)
        last = g_node_insert_after(&copy->link, last, &lp_draft_copy(draft, child->data)->link);
    return copy;
}

const char *lp_draft_keep(lp_draft *draft, char *text)
{
    const char *kept = g_string_chunk_insert(draft->strings, text);
    g_free(text);
    return kept;
}

bool lp_draft_is(const lp_draft_node *node, const char *tags)
{
    return node && node->kind == LP_ELEMENT && lp_text_has_word(tags, node->name);
}

bool lp_draft_has_words(const lp_draft_node *node)
{
    return node->kind == LP_TEXT && node->name[strspn(node->name, " \t\r\n")] &&
           !lp_draft_is(lp_draft_at(node->link.parent), "script style");
}

lp_attribute *lp_draft_attribute(const lp_draft_node *node, lp_attribute *after)
{
    if (!node->attributes || !node->attributes->len)
        return NULL;
    lp_attribute *first = &g_array_index(node->attributes, lp_attribute, 0);
    lp_attribute *next = after ? after + 1 : first;
    return next < first + node->attributes->len ? next : NULL;
}

const char *lp_draft_get(const lp_draft_node *element, const char *name)
{
    LP_EACH_ATTRIBUTE (element, attribute)
        if (lp_text_equal(attribute->name, name))
            return attribute->value;
    return NULL;
}

void lp_draft_set(lp_draft_node *element, const char *name, const char *value)
{
    guint at = 0;
    while (at < element->attributes->len &&
           !lp_text_equal(g_array_index(element->attributes, lp_attribute, at).name, name))
        at++;
    if (at < element->attributes->len)
        g_array_remove_index(element->attributes, at);
    if (value)
        g_array_insert_vals(element->attributes, at, &(lp_attribute){name, value}, 1);
}
