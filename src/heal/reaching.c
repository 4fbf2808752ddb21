#include "heal/reaching.h"

#include "base/text.h"
#include "heal/suggestion.h"
#include "locator/query/chain.h"
#include "page/accessibility.h"
#include "page/describe.h"
#include "page/element_state.h"
#include "reach/openers.h"
#include "reach/view.h"

enum { MOST_COPIES = 3 };

#define DIALOGS "dialog alertdialog"

/* What to hand a test that clicks. One that also reads the element needs the element itself. */
static lp_node handle_of(const lp_observation *c, const lp_page *page, lp_node element)
{
    if (c->find->wants_list ||
        (c->nearest.hit->flags & (LP_ACTED_ON | LP_READ_FROM)) != LP_ACTED_ON)
        return element;
    bool is_in_other_tree = page->nodes[element].tree > c->now->scope &&
                            !lp_text_equal(c->find->strategy, LP_CHAIN_STRATEGY);
    lp_node handle = is_in_other_tree ? lp_host_in_place_of(page, element) : LP_NO_NODE;
    if (handle == LP_NO_NODE)
        handle = lp_label_in_place_of(c->obstacles, page, element);
    return handle == LP_NO_NODE ? element : handle;
}

static void hand_over(const lp_observation *c, const lp_page *page, lp_match *match)
{
    lp_node *element = &g_array_index(match->elements, lp_node, 0),
            handle = handle_of(c, page, *element);
    for (unsigned i = match->kept && handle != *element ? match->kept->all->len : 0; i--;)
        if (g_array_index(match->kept->all, lp_kept_condition, i).subject == *element)
            g_array_remove_index(match->kept->all, i);
    *element = handle;
}

/* A test that could use an element that no one saw needs no more now. */
static lp_reach reach_for_use(const lp_observation *c, const lp_page *old_page, const lp_page *page,
                              lp_node element)
{
    const lp_recording *hit = c->nearest.hit;
    if (c->find->wants_list || lp_element_is_input(page, element, "file") ||
        lp_reach_of(NULL, old_page, lp_first_node(hit->selection.nodes)) != LP_IN_REACH)
        return LP_IN_REACH;
    if (lp_judge_use(hit) == LP_USE_ACTION)
        return lp_reach_of(c->obstacles, page, handle_of(c, page, element));
    return page->nodes[element].flags & LP_HIDDEN ? LP_OUT_OF_SIGHT : LP_IN_REACH;
}

static void return_to_page(lp_match *match, const lp_view *view, const lp_page *page,
                           const GArray *opened)
{
    for (unsigned i = 0; i < match->elements->len; i++) {
        lp_node *node = &g_array_index(match->elements, lp_node, i);
        *node = lp_view_source(view, *node);
    }
    for (unsigned i = 0; i < match->candidates->len; i++) {
        lp_node *node = &g_array_index(match->candidates, lp_candidate, i).node;
        *node = lp_view_source(view, *node);
    }
    lp_node popup = opened->len ? g_array_index(opened, lp_node, opened->len - 1) : LP_NO_NODE;
    for (unsigned i = match->kept ? match->kept->all->len : 0; i--;) {
        lp_node *node = &g_array_index(match->kept->all, lp_kept_condition, i).subject;
        *node = lp_view_source(view, *node);
        /* The locator of a popup's opener makes the claims about its row. */
        if (popup != LP_NO_NODE && match->elements->len && !lp_page_contains(page, popup, *node) &&
            !lp_page_contains(page, *node, lp_first_node(match->elements)))
            g_array_remove_index(match->kept->all, i);
    }
}

static lp_match *match_without(const lp_observation *c, const lp_page *old_page,
                               const lp_page *page, const GArray *left_out)
{
    const GArray *opened = c->obstacles->opened;
    g_autoptr(lp_view) view =
        opened->len || left_out->len ? lp_view_new(page, opened, left_out) : NULL;
    lp_node scope = lp_view_node(view, c->now->scope);
    if (!view || scope == LP_NO_NODE)
        return lp_judge_match(c, old_page, page, c->now->scope, true);
    lp_observation viewed = *c;
    viewed.named = MAX(LP_ROOT, lp_view_node(view, c->named));
    lp_match *match = lp_judge_match(&viewed, old_page, view->page, scope, true);
    return_to_page(match, view, page, opened);
    return match;
}

/* A dialog that has come up may have a button of the same name, and may be the bug. */
static bool may_be_passed_over(const lp_observation *c, const lp_page *old_page, lp_reach reach)
{
    lp_node target = lp_first_node(c->nearest.hit->selection.nodes);
    return reach == LP_OUT_OF_SIGHT ||
           (reach == LP_COVERED && lp_enclosing(old_page, target, DIALOGS) != LP_NO_NODE);
}

/* The best of the likely candidates that cannot be used and may be passed over, or LP_NO_NODE. */
static lp_node find_useless(const lp_observation *c, const lp_page *old_page, const lp_page *page,
                            const lp_match *match)
{
    unsigned likely = match->verdict == LP_AMBIGUOUS ? 2 : 1;
    for (unsigned i = 0; i < MIN(likely, match->candidates->len); i++) {
        lp_node node = g_array_index(match->candidates, lp_candidate, i).node;
        if (may_be_passed_over(c, old_page, reach_for_use(c, old_page, page, node)))
            return node;
    }
    return LP_NO_NODE;
}

static bool have_one_name(const lp_page *page, lp_node a, lp_node b)
{
    g_autofree char *one = lp_element_name(page, a), *other = lp_element_name(page, b);
    return lp_text_equal(one, other);
}

lp_node lp_reaching_find_hidden(const lp_observation *c, const lp_page *old_page,
                                const lp_page *page, const lp_match *match)
{
    lp_node best = match->candidates->len ? g_array_index(match->candidates, lp_candidate, 0).node
                                          : LP_NO_NODE;
    if (best == LP_NO_NODE || reach_for_use(c, old_page, page, best) != LP_OUT_OF_SIGHT)
        return LP_NO_NODE;
    lp_node target = lp_first_node(c->nearest.hit->selection.nodes);
    g_autofree char *caption = lp_element_name(old_page, target),
                    *name = lp_element_name(page, best);
    if (!*caption || !lp_text_equal(caption, name))
        return LP_NO_NODE;
    for (lp_node at = LP_ROOT; at < old_page->count; at++) {
        g_autofree char *other =
            old_page->nodes[at].flags & LP_HIDDEN &&
                    lp_text_equal(old_page->nodes[at].tag, page->nodes[best].tag)
                ? lp_element_name(old_page, at)
                : NULL;
        if (lp_text_equal(other, caption))
            return LP_NO_NODE;
    }
    return best;
}

lp_match *lp_reaching_match(const lp_observation *c, const lp_page *old_page, const lp_page *page,
                            lp_reach *reach)
{
    g_autoptr(GArray) left_out = g_array_new(false, false, sizeof(lp_node));
    g_autoptr(lp_match) best = match_without(c, old_page, page, left_out);
    lp_node useless = find_useless(c, old_page, page, best);
    while (useless != LP_NO_NODE && left_out->len < MOST_COPIES) {
        g_array_append_val(left_out, useless);
        g_autoptr(lp_match) next = match_without(c, old_page, page, left_out);
        useless = find_useless(c, old_page, page, next);
        if (next->verdict == LP_FOUND && useless == LP_NO_NODE &&
            (best->verdict != LP_FOUND ||
             have_one_name(page, lp_first_node(best->elements), lp_first_node(next->elements)))) {
            lp_match_free(best);
            best = g_steal_pointer(&next);
        }
    }
    if (best->verdict == LP_FOUND)
        hand_over(c, page, best);
    *reach = best->verdict == LP_FOUND
                 ? reach_for_use(c, old_page, page, lp_first_node(best->elements))
                 : LP_IN_REACH;
    return g_steal_pointer(&best);
}

/* Adds a step for each root between the scope and the tree. Returns the node to search from. */
static lp_node add_roots(lp_finding *finding, const lp_observation *c, const lp_page *page,
                         lp_node tree)
{
    if (tree <= c->now->scope || tree == page->nodes[c->now->scope].tree)
        return c->now->scope;
    lp_node host = page->nodes[tree].parent;
    lp_node scope = add_roots(finding, c, page, page->nodes[host].tree);
    bool is_frame = lp_element_is(page, host, "iframe");
    if (!is_frame && lp_text_equal(c->find->strategy, LP_CHAIN_STRATEGY))
        return scope;
    g_autofree char *name = lp_describe(page, host);
    lp_lead *step = lp_leads_add(finding->steps, is_frame ? LP_STEP_FRAME : LP_STEP_SHADOW, name);
    if (host != scope)
        lp_suggest_lead(step, c->find->strategy, page, scope, host);
    return tree;
}

static bool finds_only(const lp_observation *c, const lp_page *page, lp_node scope, lp_node element)
{
    if (scope == c->now->scope)
        return c->obstacles->named->len == 1 && lp_first_node(c->obstacles->named) == element;
    g_autoptr(lp_locator) locator = lp_text_equal(c->find->strategy, "css selector")
                                        ? lp_locator_parse(c->find->strategy, c->find->value, NULL)
                                        : NULL;
    g_autoptr(GArray) found = locator ? lp_locator_find(locator, page, scope, NULL) : NULL;
    return found && found->len == 1 && lp_first_node(found) == element;
}

/* A chain names its frames itself. */
static void enter_frames(lp_finding *finding, const char *chain)
{
    g_autoptr(GString) whole = g_string_new(finding->suggestion);
    gssize at = (gssize)lp_playwright_frames_length(finding->suggestion);
    bool is_known = whole->len && strncmp(chain, whole->str, (size_t)at) == 0;
    for (unsigned i = finding->steps->len; i--;) {
        const lp_lead *frame = finding->steps->pdata[i];
        is_known &= *frame->locator != '\0';
        g_string_insert(g_string_insert(whole, at, ".contentFrame()."), at, frame->locator);
    }
    lp_text_take(&finding->suggestion, g_strdup(is_known ? whole->str : ""));
}

void lp_reaching_suggest(lp_finding *finding, const lp_observation *c, const lp_page *page,
                         const lp_match *match)
{
    lp_node element = lp_first_node(match->elements);
    lp_selection inside = *c->now;
    inside.scope = add_roots(finding, c, page, page->nodes[element].tree);
    lp_observation there = *c;
    there.now = &inside;
    if (!c->find->wants_list && finds_only(c, page, inside.scope, element)) {
        lp_text_take(&finding->suggestion, g_strdup(c->find->value));
        lp_text_take(&finding->new_strategy, g_strdup(c->find->strategy));
    } else {
        lp_suggest_replacement(finding, &there, page, match);
    }
    if (finding->steps->len && lp_text_equal(c->find->strategy, LP_CHAIN_STRATEGY))
        enter_frames(finding, c->find->value);
}

/* As "is covered by ...", or NULL if nothing is in the way. */
static char *say_obstacle(const lp_observation *c, const lp_page *page, lp_node element)
{
    lp_reach reach = lp_reach_of(c->obstacles, page, element);
    lp_node other = reach == LP_COVERED        ? lp_obstacles_cover(c->obstacles, element)
                    : reach == LP_OUT_OF_SIGHT ? lp_opener_for(c->obstacles, page, element)
                                               : LP_NO_NODE;
    g_autofree char *name = other == LP_NO_NODE ? NULL : lp_describe(page, other);
    if (reach == LP_COVERED && name)
        return g_strdup_printf("is covered by %s", name);
    return name ? g_strdup_printf("is hidden under %s", name)
                : g_strdup(reach == LP_IN_REACH ? NULL : "is hidden");
}

void lp_reaching_explain(lp_finding *finding, const lp_observation *c, const lp_page *page,
                         const lp_judgement *judgement)
{
    const GArray *failed = c->obstacles->failed;
    lp_node stuck = judgement->reach != LP_IN_REACH ? judgement->element
                    : failed->len                   ? lp_first_node(failed)
                                                    : LP_NO_NODE;
    if (stuck == LP_NO_NODE)
        return;
    g_autofree char *name = lp_describe(page, stuck), *obstacle = say_obstacle(c, page, stuck);
    const char *advice =
        lp_reach_of(c->obstacles, page, stuck) == LP_COVERED && !finding->after.nodes->len
            ? "; if that is meant to be there, close it in the test before this "
              "step, or name its button with --dismiss CSS"
            : "";
    if (judgement->reach != LP_IN_REACH) {
        finding->kind = LP_REFUSED;
        g_ptr_array_set_size(finding->candidates, 0);
        lp_text_take(&finding->reason,
                     g_strdup_printf("%s %s%s", name, obstacle ? obstacle : "is hidden", advice));
    } else if (failed->len > 1) {
        lp_text_take(&finding->reason, g_strdup_printf("the locator now finds %u elements; %s",
                                                       failed->len, finding->reason));
    } else {
        lp_text_take(&finding->reason,
                     g_strdup_printf("the locator finds %s, which %s%s; %s", name,
                                     obstacle ? obstacle : "does not take the command", advice,
                                     finding->reason));
    }
}
