/* What holds for any change to a page. */
#include "lab/mutate/mutate.h"
#include "match/match.h"
#include "support/support.h"

#include <string.h>

static const char shop[] =
    "<header><nav><ul><li><a href=/>Home</a><li><a href=/orders>Orders</a><li><a "
    "href=/help>Help</a></ul></nav>"
    "<form id=find><input name=q placeholder=Search><button>Go</button></form></header>"
    "<main><h1>Members</h1><table><tr><th>Name<th>Role<th>"
    "<tr><td>Ann Lee<td>admin<td><button class=del>Delete</button>"
    "<tr><td>Bob Ray<td>guest<td><button class=del>Delete</button></table>"
    "<h2>Invite</h2><form><label for=mail>Email</label><input id=mail type=email>"
    "<label><input type=checkbox name=admin> Administrator</label>"
    "<select name=team><option>Sales<option>Support</select><button id=send>Send "
    "invitation</button></form></main>"
    "<footer><a href=/help>Help</a> <a href=/terms>Terms</a></footer>";

static lp_match *match_one(lp_comparison *comparison, lp_node target, bool wants_list)
{
    return lp_comparison_match(
        comparison, &(lp_query){.targets = &target, .target_count = 1, .wants_list = wants_list});
}

/* Or every passing test would be reported as drifted. */
static void an_unchanged_page_matches_itself(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_page) page = test_page(shop);
    g_autoptr(lp_matcher) matcher = lp_matcher_new(NULL, NULL);
    g_autoptr(lp_comparison) comparison = lp_comparison_new(matcher, page, page);
    LP_EACH_ELEMENT (page, LP_ROOT, element) {
        g_autoptr(lp_match) match = match_one(comparison, element, false);
        if (match->verdict != LP_FOUND || g_array_index(match->elements, lp_node, 0) != element)
            fail_msg("%s: %s", lp_page_xpath(page, element), match->reason);
    }
}

static void answers_do_not_depend_on_earlier_queries(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_page) page = test_page(shop);
    g_autoptr(GArray) targets = lp_mutation_targets(page);
    g_autoptr(lp_matcher) matcher = lp_matcher_new(NULL, NULL);
    for (uint32_t seed = 0; seed < 20; seed++) {
        g_autoptr(lp_mutator) mutator = lp_mutator_new(page, seed, NULL);
        lp_mutator_release(mutator, seed / 20.0);
        g_autoptr(lp_mutation) mutation = lp_mutator_result(mutator, NULL);
        g_autoptr(lp_comparison) shared = lp_comparison_new(matcher, page, mutation->page);
        for (guint i = 0; i < targets->len; i++) {
            g_autoptr(lp_comparison) fresh = lp_comparison_new(matcher, page, mutation->page);
            lp_node target = g_array_index(targets, lp_node, i);
            g_autoptr(lp_match) late = match_one(shared, target, i % 2),
                                first = match_one(fresh, target, i % 2);
            assert_true(late->confidence == first->confidence);
            assert_string_equal(late->reason, first->reason);
            assert_true(first->confidence >= 0 && first->confidence <= 1);
            assert_int_equal(first->elements->len > 0, first->verdict == LP_FOUND);
        }
    }
}

static void the_public_call_answers_or_names_the_fault(void **state G_GNUC_UNUSED)
{
    g_autoptr(lp_page) old = test_page("<button id=pay>Pay</button>");
    g_autoptr(lp_page) new = test_page("<p><button id=b1>Pay</button>");
    g_autoptr(lp_matcher) matcher = lp_matcher_new(NULL, NULL);
    g_autoptr(lp_comparison) comparison = lp_comparison_new(matcher, old, new);
    lp_answer answer;
    lp_error err = {0};
    assert_true(lp_comparison_find(comparison, "#pay", &answer, &err));
    assert_int_equal(answer.verdict, LP_FOUND);
    assert_int_equal(answer.element, test_element(new, "b1"));
    assert_non_null(strstr(answer.reason, "same wording"));
    assert_false(lp_comparison_find(comparison, "#none", &answer, &err));
    assert_int_equal(err.code, LP_E_INPUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_page_matches_itself),
        cmocka_unit_test(answers_do_not_depend_on_earlier_queries),
        cmocka_unit_test(the_public_call_answers_or_names_the_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
