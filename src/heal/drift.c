#include "heal/drift.h"

#include "base/text.h"
#include "heal/suggestion.h"
#include "page/describe.h"

enum { MAX_ROW_BYTES = 400 };

static lp_node first_of(const GArray *nodes)
{
    return g_array_index(nodes, lp_node, 0);
}

/* Enough to see that a hit is what it was, without asking the matcher. */
static char *glance_at(const lp_page *page, lp_node element)
{
    lp_node row = element;
    while (row != LP_ROOT && !lp_text_has_word("tr li", page->nodes[row].tag))
        row = page->nodes[row].parent;
    g_autofree char *own = lp_describe(page, element);
    g_autofree char *around =
        row == LP_ROOT ? g_strdup("") : lp_page_text(page, row, MAX_ROW_BYTES);
    const char *name = lp_page_attribute(page, element, "name");
    const char *id = lp_page_attribute(page, element, "id");
    return g_strjoin("\n", own, around, name ? name : "", strchr(own, '"') ? NULL : id, NULL);
}

static bool looks_recorded(const lp_observation *c, const GPtrArray *recorded, const lp_page *page)
{
    g_autofree char *now = glance_at(page, first_of(c->now->nodes));
    for (unsigned i = 0; i < recorded->len; i++) {
        const lp_recording *r = recorded->pdata[i];
        bool is_rival =
            r == c->nearest.hit || (r->selection.nodes->len && c->now->scope == LP_ROOT &&
                                    lp_text_equal(r->screen, c->nearest.hit->screen));
        const lp_page *old_page = is_rival ? lp_selection_page(c->states, &r->selection) : NULL;
        g_autofree char *then = old_page ? glance_at(old_page, first_of(r->selection.nodes)) : NULL;
        if (lp_text_equal(then, now))
            return true;
    }
    return false;
}

static bool is_elsewhere(const lp_match *match, const lp_page *page, lp_node element)
{
    return match->verdict == LP_FOUND &&
           !lp_page_contains(page, element, first_of(match->elements)) &&
           !lp_page_contains(page, first_of(match->elements), element);
}

/* Whether what the locator finds now was on the old page too, as another element. */
static bool was_another(const lp_observation *c, const lp_page *old_page, const lp_page *page)
{
    const lp_selection *then = &c->nearest.hit->selection;
    g_autoptr(lp_comparison) backwards = lp_comparison_new(c->matcher, page, old_page);
    lp_query query = {.targets = (lp_node *)c->now->nodes->data,
                      .target_count = 1,
                      .old_scope = c->now->scope,
                      .new_scope = then->scope};
    g_autoptr(lp_match) match = lp_comparison_match(backwards, &query);
    return is_elsewhere(match, old_page, first_of(then->nodes));
}

lp_finding *lp_judge_hit(const lp_observation *c, const GPtrArray *recorded)
{
    const lp_recording *hit = c->nearest.hit;
    if (!hit || c->now->nodes->len > 1 || hit->selection.nodes->len > 1 ||
        lp_text_equal(hit->selection.state, c->now->state))
        return NULL;
    const lp_page *old_page = lp_selection_page(c->states, &hit->selection);
    const lp_page *page = lp_selection_page(c->states, c->now);
    if (!old_page || !page || looks_recorded(c, recorded, page))
        return NULL;
    lp_find one = *c->find;
    one.wants_list = false;
    lp_observation single = *c;
    single.find = &one;
    g_autoptr(lp_match) match = lp_judge_match(&single, old_page, page, c->now->scope, false);
    bool moved = is_elsewhere(match, page, first_of(c->now->nodes));
    if (!moved && (match->verdict == LP_FOUND || !was_another(c, old_page, page)))
        return NULL;

    lp_finding *finding = lp_judge_start_finding(c, LP_DRIFTED, hit);
    g_autofree char *meant = lp_describe(old_page, first_of(hit->selection.nodes));
    g_autofree char *path = moved ? lp_page_xpath(page, first_of(match->elements)) : NULL;
    if (moved)
        lp_suggest_replacement(finding, c, page, match);
    finding->confidence = match->confidence;
    lp_text_take(&finding->element, lp_describe(page, first_of(c->now->nodes)));
    lp_text_take(&finding->reason,
                 g_strdup_printf("it now finds %s; the recorded %s %s%s", finding->element, meant,
                                 moved ? "is now at " : "seems gone",
                                 *finding->suggestion ? finding->suggestion
                                 : path               ? path
                                                      : ""));
    return finding;
}
