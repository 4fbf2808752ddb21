#include "heal/drift.h"

#include "base/pattern.h"
#include "base/text.h"
#include "heal/suggestion.h"
#include "locator/query/chain.h"
#include "page/describe.h"
#include "page/role.h"

enum { MAX_ROW_BYTES = 400 };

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
    g_autofree char *now = glance_at(page, lp_first_node(c->now->nodes));
    for (unsigned i = 0; i < recorded->len; i++) {
        const lp_recording *r = recorded->pdata[i];
        bool is_rival =
            r == c->nearest.hit || (r->selection.nodes->len && c->now->scope == LP_ROOT &&
                                    lp_text_equal(r->screen, c->nearest.hit->screen));
        const lp_page *old_page = is_rival ? lp_selection_page(c->states, &r->selection) : NULL;
        g_autofree char *then =
            old_page ? glance_at(old_page, lp_first_node(r->selection.nodes)) : NULL;
        if (lp_text_equal(then, now))
            return true;
    }
    return false;
}

static bool is_elsewhere(const lp_match *match, const lp_page *page, lp_node element)
{
    return match->verdict == LP_FOUND &&
           !lp_page_contains(page, element, lp_first_node(match->elements)) &&
           !lp_page_contains(page, lp_first_node(match->elements), element);
}

static bool is_same_kind(const lp_page *page, lp_node a, lp_node b)
{
    static const char *const names[] = {"class", "name", "type", "role"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_strcmp0(lp_page_attribute(page, a, names[i]), lp_page_attribute(page, b, names[i])))
            return false;
    return lp_text_equal(page->nodes[a].tag, page->nodes[b].tag);
}

/* A toolbar's or a menu's items come with a release, and each does something else. */
static bool is_record(const lp_page *page, lp_node row, lp_node element)
{
    for (lp_node at = row; at != LP_ROOT; at = page->nodes[at].parent) {
        const char *role = lp_page_attribute(page, at, "role");
        if (lp_text_has_word("nav menu", page->nodes[at].tag) ||
            (role && lp_text_has_word("navigation menu menubar tablist toolbar", role)))
            return false;
    }
    g_autofree char *all = lp_page_text(page, row, MAX_ROW_BYTES);
    g_autofree char *own = lp_page_text(page, element, MAX_ROW_BYTES);
    lp_role role = lp_role_of(page, element);
    if (lp_role_is_control(role) && role != LP_ROLE_LINK && lp_text_equal(all, own))
        return false;
    return lp_text_has_word("tr li article", page->nodes[row].tag) ||
           (lp_page_attribute(page, row, "class") && !lp_role_is_control(lp_role_of(page, row)));
}

/* Whether the two do the same job, each in a row of its own in one list. */
static bool are_in_sister_rows(const lp_page *page, lp_node a, lp_node b)
{
    if (page->nodes[a].depth != page->nodes[b].depth || !is_same_kind(page, a, b))
        return false;
    lp_node row = a, other = b;
    for (; page->nodes[row].parent != page->nodes[other].parent; other = page->nodes[other].parent)
        row = page->nodes[row].parent;
    return lp_text_equal(page->nodes[row].tag, page->nodes[other].tag) && is_record(page, row, a) &&
           is_record(page, other, b);
}

/* Whether the locator fits both elements, and so only takes whichever comes first. */
static bool fits_both(const lp_find *find, const lp_page *page, lp_node scope, lp_node a, lp_node b)
{
    /* Only a browser can run a chain. */
    static lp_pattern names_row = {
        .text = "\\.(nth|last|filter)\\(|\\bhas(Not)?(Text)?:|:(nth|first|last|has)|\\[\\d"};
    if (lp_text_equal(find->strategy, LP_CHAIN_STRATEGY))
        return g_str_has_suffix(find->value, ".first()") &&
               !lp_pattern_finds(&names_row, find->value);
    g_autoptr(lp_locator) locator = lp_locator_parse(find->strategy, find->value, NULL);
    g_autoptr(GArray) found = locator ? lp_locator_find(locator, page, scope, NULL) : NULL;
    int count = 0;
    for (unsigned i = 0; found && i < found->len; i++)
        count += g_array_index(found, lp_node, i) == a || g_array_index(found, lp_node, i) == b;
    return count == 2;
}

/* Whether the match is another element than the selected one, and not just its like in a list
 * whose rows came in another order. */
static bool shows_drift(const lp_find *find, const lp_match *match, const lp_page *page,
                        const lp_selection *selected)
{
    lp_node element = lp_first_node(selected->nodes);
    return is_elsewhere(match, page, element) &&
           !(are_in_sister_rows(page, element, lp_first_node(match->elements)) &&
             fits_both(find, page, selected->scope, element, lp_first_node(match->elements)));
}

/* Whether what the locator finds now was on the old page too, as another element. */
static bool was_another(const lp_observation *c, const lp_page *old_page, const lp_page *page)
{
    const lp_selection *then = &c->nearest.hit->selection;
    lp_query query = {.targets = (lp_node *)c->now->nodes->data,
                      .target_count = 1,
                      .old_scope = c->now->scope,
                      .new_scope = then->scope};
    g_autoptr(lp_match) match = lp_judge_compare(c, page, old_page, query);
    return shows_drift(c->find, match, old_page, then);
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
    bool moved = shows_drift(c->find, match, page, c->now);
    if (!moved && (match->verdict == LP_FOUND || !was_another(c, old_page, page)))
        return NULL;

    lp_finding *finding = lp_judge_start_finding(c, LP_DRIFTED, hit);
    g_autofree char *meant = lp_describe(old_page, lp_first_node(hit->selection.nodes));
    g_autofree char *path = moved ? lp_page_xpath(page, lp_first_node(match->elements)) : NULL;
    if (moved)
        lp_suggest_replacement(finding, c, page, match);
    finding->confidence = match->confidence;
    lp_text_take(&finding->element, lp_describe(page, lp_first_node(c->now->nodes)));
    lp_text_take(&finding->reason,
                 g_strdup_printf("it now finds %s; the recorded %s %s%s", finding->element, meant,
                                 moved ? "is now at " : "seems gone",
                                 *finding->suggestion ? finding->suggestion
                                 : path               ? path
                                                      : ""));
    return finding;
}
