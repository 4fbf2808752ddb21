#include "base/text.h"
#include "lab/mutate/changes.h"
#include "lab/mutate/flow.h"
#include "lab/mutate/page_parts.h"

enum { TRIES = 40, TEXT_BYTES = 400 };

/* With nothing but its place to tell it from a twin, a moved element cannot be followed. */
static void doubt_twins(const lp_change_step *step, lp_node scope)
{
    const lp_page *page = step->page;
    lp_node old = step->subject->origin;
    g_autofree char *text = lp_page_text(page, old, TEXT_BYTES);
    const char *names[] = {"id", "name", "href", "src"};
    for (size_t i = 0; !*text && i < G_N_ELEMENTS(names); i++)
        if (lp_page_attribute(page, old, names[i]))
            return;
    LP_EACH_ELEMENT (page, scope, other) {
        lp_draft_node *twin = lp_text_equal(page->nodes[other].tag, page->nodes[old].tag)
                                  ? lp_draft_find(step->draft, other)
                                  : NULL;
        if (!twin || lp_page_contains(page, old, other) || lp_page_contains(page, other, old))
            continue;
        g_autofree char *other_text = lp_page_text(page, other, TEXT_BYTES);
        if (!lp_text_equal(text, other_text))
            continue;
        lp_change_step_doubt(step, step->subject);
        if (page->nodes[other].parent == page->nodes[old].parent)
            lp_change_step_doubt(step, twin);
    }
}

static void move(const lp_change_step *step, lp_draft_node *anchor, bool after)
{
    lp_flow_remove(step->subject);
    lp_flow_insert(step->subject, anchor, after);
}

bool lp_change_move_in_container(const lp_change_step *step)
{
    lp_draft_node *anchor = NULL;
    bool passed = false, after = false;
    size_t seen = 0;
    for (GNode *link = step->subject->link.parent->children; link; link = link->next) {
        lp_draft_node *sibling = link->data;
        if (sibling == step->subject) {
            passed = true;
        } else if (sibling->kind == LP_ELEMENT && !(sibling->flags & LP_HIDDEN) &&
                   !lp_draft_is(sibling, "script style br") && lp_pick(step->random, ++seen) == 0) {
            anchor = sibling;
            after = passed;
        }
    }
    if (!anchor)
        return false;
    doubt_twins(step, step->page->nodes[step->subject->origin].parent);
    move(step, anchor, after);
    return true;
}

/* Whether HTML can hold the subject beside the anchor, and a reader would still see it. */
static bool fits_beside(const lp_draft_node *subject, lp_draft_node *anchor)
{
    if (anchor->flags & LP_HIDDEN || anchor->link.parent == subject->link.parent)
        return false;
    if (lp_draft_is(subject, LP_BOUND_TAGS) ? !lp_text_equal(subject->name, anchor->name)
                                            : lp_draft_is(anchor, LP_BOUND_TAGS))
        return false;
    for (GNode *link = &anchor->link; link; link = link->parent) {
        const lp_draft_node *above = link->data;
        if (above == subject ||
            (above != anchor && lp_draft_is(above, "a button label p pre h1 h2 h3 h4 h5 h6")) ||
            (lp_draft_is(above, "form") && lp_draft_is(subject, "form")))
            return false;
    }
    return true;
}

static bool move_far(const lp_change_step *step, bool leaves_template)
{
    const lp_page *page = step->page;
    lp_node home = lp_part_template(page, step->subject->origin);
    lp_node scope = leaves_template || home == LP_NO_NODE ? LP_ROOT : home;
    for (int i = 0; i < TRIES; i++) {
        lp_node old =
            scope + (lp_node)lp_pick(step->random, (size_t)(page->nodes[scope].end - scope));
        lp_draft_node *anchor =
            lp_part_is_content(page, old) ? lp_draft_find(step->draft, old) : NULL;
        if (!anchor || !fits_beside(step->subject, anchor) ||
            (leaves_template && lp_part_template(page, old) == home))
            continue;
        doubt_twins(step, LP_ROOT);
        /* A cell means what it does by its row and column. */
        if (lp_draft_is(step->subject, "td th"))
            lp_change_step_doubt(step, step->subject);
        move(step, anchor, g_rand_boolean(step->random));
        return true;
    }
    return false;
}

bool lp_change_move_in_tree(const lp_change_step *step)
{
    return move_far(step, false);
}

bool lp_change_move_to_template(const lp_change_step *step)
{
    return move_far(step, true);
}

static float around(GRand *random, double middle, double reach)
{
    return (float)(middle + reach * (2 * g_rand_double(random) - 1));
}

static void jolt(const lp_change_step *step, lp_draft_node *element, double size)
{
    float right = around(step->random, 0, 60 * size), down = around(step->random, 0, 60 * size);
    float wider = around(step->random, 1, 0.2 * size), taller = around(step->random, 1, 0.3 * size);
    lp_flow_transform(element, (lp_rect){MAX(right, -element->rect.x), MAX(down, -element->rect.y),
                                         wider, taller});
}

bool lp_change_restyle(const lp_change_step *step)
{
    if (!step->page->has_layout)
        return false;
    jolt(step, step->subject, step->share);
    LP_EACH_DRAFTED (step->subject, node) {
        if (lp_draft_is(node, "aside footer form header main nav section table ul"))
            jolt(step, node, step->share);
        else if (lp_draft_is(node, "button input select img"))
            jolt(step, node, step->share / 4);
    }
    return true;
}
