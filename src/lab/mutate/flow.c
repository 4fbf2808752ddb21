#include "lab/mutate/flow.h"

#include <math.h>

#define CHARACTER_WIDTH 7.0f

static bool has_box(const lp_draft_node *node)
{
    return node->kind == LP_ELEMENT && !(node->flags & LP_HIDDEN) && !isnan(node->rect.x);
}

void lp_flow_transform(lp_draft_node *element, lp_rect by)
{
    lp_rect corner = element->rect;
    LP_EACH_DRAFTED (element, node) {
        lp_rect *box = &node->rect;
        if (has_box(node) && !isnan(corner.x))
            *box = (lp_rect){roundf(corner.x + (box->x - corner.x) * by.width + by.x),
                             roundf(corner.y + (box->y - corner.y) * by.height + by.y),
                             roundf(box->width * by.width), roundf(box->height * by.height)};
    }
}

static void shift(lp_draft_node *element, float right, float down)
{
    lp_flow_transform(element, (lp_rect){right, down, 1, 1});
}

static bool share_a_line(lp_rect a, lp_rect b)
{
    return fabsf(a.y + a.height / 2 - b.y - b.height / 2) < fmaxf(a.height, b.height) / 2;
}

static bool share_a_column(lp_rect a, lp_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width;
}

static lp_draft_node *boxed_neighbour(const lp_draft_node *node, bool after)
{
    GNode *link = after ? node->link.next : node->link.prev;
    while (link && !has_box(link->data))
        link = after ? link->next : link->prev;
    return lp_draft_at(link);
}

static bool is_in_a_line(const lp_draft_node *node)
{
    const lp_draft_node *after = boxed_neighbour(node, true),
                        *before = boxed_neighbour(node, false);
    return (after && share_a_line(node->rect, after->rect)) ||
           (before && share_a_line(node->rect, before->rect));
}

static void push_right(const lp_draft_node *node, float distance)
{
    for (lp_draft_node *next = boxed_neighbour(node, true); next;
         next = boxed_neighbour(next, true))
        if (share_a_line(node->rect, next->rect))
            shift(next, distance, 0);
}

static void push_down(lp_draft_node *node, float distance)
{
    lp_rect box = node->rect;
    while (true) {
        for (lp_draft_node *next = boxed_neighbour(node, true); next;
             next = boxed_neighbour(next, true))
            if (next->rect.y >= box.y && share_a_column(box, next->rect))
                shift(next, 0, distance);
        node = lp_draft_at(node->link.parent);
        if (!node || !has_box(node))
            return;
        node->rect.height = fmaxf(node->rect.height + distance, 0);
        if (is_in_a_line(node)) /* its neighbour still sets the line's height */
            return;
    }
}

void lp_flow_remove(lp_draft_node *node)
{
    if (has_box(node) && is_in_a_line(node))
        push_right(node, -node->rect.width);
    else if (has_box(node))
        push_down(node, -node->rect.height);
    g_node_unlink(&node->link);
}

void lp_flow_insert(lp_draft_node *node, lp_draft_node *anchor, bool after)
{
    bool in_line = is_in_a_line(anchor);
    (after ? g_node_insert_after : g_node_insert_before)(anchor->link.parent, &anchor->link,
                                                         &node->link);
    if (!has_box(node) || !has_box(anchor))
        return;
    lp_rect place = anchor->rect;
    shift(node, place.x + (after && in_line ? place.width : 0) - node->rect.x,
          place.y + (after && !in_line ? place.height : 0) - node->rect.y);
    if (in_line)
        push_right(node, node->rect.width);
    else
        push_down(node, node->rect.height);
}

void lp_flow_resize(lp_draft_node *element, long characters)
{
    if (!has_box(element) || !lp_draft_is(element, "a b button em label small span strong"))
        return;
    float growth = fmaxf((float)characters * CHARACTER_WIDTH, roundf(element->rect.width * -0.8f));
    element->rect.width += growth;
    push_right(element, growth);
}
