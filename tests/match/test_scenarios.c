/* What the default matcher must heal, and must refuse. The right answers carry data-answer, which
 * is removed before the matcher sees the page. */
#include "match/match.h"
#include "page/snapshot.h"
#include "support/support.h"

#include <string.h>

#define IT " data-answer"
#define NAV "<nav><a href=/>Home</a> <a href=/help>Help</a></nav>"
#define ROW(name) "<tr><td>" name "<td>member<td><button class=del>Delete</button>"
#define NEW_ROW(name, mark) "<tr><td>" name "<td>member<td><button class=rm" mark ">Delete</button>"
#define KIT(classes) "<header class='" classes "'><h1>Depot</h1>" NAV "</header>"
#define OLD_KIT KIT("navbar navbar-light bg-white shadow-sm row col-6 clearfix mb-3 container well")
#define NEW_KIT KIT("flex items-center gap-2 px-4 py-2 border-b sticky top-0 z-10 w-full")
#define TILE(name) "<div class=tile><h3>" name "</h3><p>In stock</p></div>"
#define CARD(name) "<div class=card" IT "><h3>" name "</h3><p>In stock</p></div>"

static const struct scenario {
    const char *name, *old, *new, *locator;
    const char *reason; /* a part of it, or NULL */
    bool wants_list;
    lp_element_use use;
    const char *scope; /* an id on both pages */
} scenarios[] = {
#define CASE(title, before, after, ...)                                                            \
    {                                                                                              \
        .name = title, .old = before, .new = after, .locator = __VA_ARGS__                         \
    }
#include "scenarios.inc"
};

/* Takes the marks out of the page, and returns the marked nodes. */
static GArray *take_answers(lp_page *page)
{
    GArray *answers = g_array_new(false, false, sizeof(lp_node));
    for (lp_node node = 0; node < page->count; node++) {
        if (lp_page_attribute(page, node, "data-answer")) {
            page->nodes[node].attribute_count--;
            assert_null(lp_page_attribute(page, node, "data-answer")); /* it must come last */
            g_array_append_val(answers, node);
        }
    }
    return answers;
}

static lp_page *page_of(const char *text)
{
    lp_page *page = g_str_has_prefix(text, "limpet-page")
                        ? lp_snapshot_read(text, strlen(text), NULL)
                        : test_page(text);
    assert_non_null(page);
    return page;
}

static lp_node scope_of(const lp_page *page, const char *id)
{
    for (lp_node node = 0; id && node < page->count; node++) {
        if (g_strcmp0(lp_page_attribute(page, node, "id"), id) == 0) {
            lp_node shadow_root = lp_page_shadow_root(page, node);
            return shadow_root == LP_NO_NODE ? node : shadow_root;
        }
    }
    assert_null(id);
    return LP_ROOT;
}

static void check_scenario(void **state)
{
    const struct scenario *c = *state;
    g_autoptr(lp_page) old = page_of(c->old), new = page_of(c->new);
    g_autoptr(GArray) answers = take_answers(new);
    g_autoptr(lp_locator) locator =
        lp_locator_parse(lp_locator_guess_strategy(c->locator), c->locator, NULL);
    assert_non_null(locator);
    g_autoptr(GArray) targets = lp_locator_find(locator, old, scope_of(old, c->scope), NULL);
    assert_true(targets->len > 0);

    g_autoptr(lp_matcher) matcher = lp_matcher_new(NULL, NULL);
    g_autoptr(lp_comparison) comparison = lp_comparison_new(matcher, old, new);
    g_autoptr(lp_conditions) conditions =
        lp_conditions_read(lp_locator_guess_strategy(c->locator), c->locator);
    lp_query query = {.targets = &g_array_index(targets, lp_node, 0),
                      .target_count = targets->len,
                      .wants_list = c->wants_list,
                      .old_scope = scope_of(old, c->scope),
                      .new_scope = scope_of(new, c->scope),
                      .conditions = conditions,
                      .use = c->use};
    g_autoptr(lp_match) match = lp_comparison_match(comparison, &query);
    if (match->elements->len != answers->len || (c->reason && !strstr(match->reason, c->reason)))
        fail_msg("%s with %u elements at %.3f: %s", lp_verdict_name(match->verdict),
                 match->elements->len, match->confidence, match->reason);
    assert_int_equal(match->verdict == LP_FOUND, answers->len > 0);
    assert_memory_equal(match->elements->data, answers->data, answers->len * sizeof(lp_node));
}

int main(void)
{
    return TEST_ROWS(scenarios, check_scenario);
}
