/* What a browser cannot check for us: messages, limits, shadow roots and wording. */
#include "support/support.h"

#include "locator/query/parsed.h"
#include "page/snapshot.h"

#include <string.h>

static lp_locator *parse(const char *text, lp_error *err)
{
    return lp_locator_parse(lp_locator_guess_strategy(text), text, err);
}

static int count(const lp_page *page, lp_node scope, const char *text, lp_error *err)
{
    g_autoptr(lp_locator) locator = parse(text, err);
    g_autoptr(GArray) found = locator ? lp_locator_find(locator, page, scope, err) : NULL;
    return found ? (int)found->len : -1;
}

static const struct error_case {
    const char *name, *locator;
    lp_code code;
    const char *message;
} errors[] = {
    {"unclosed predicate", "//a[@href", LP_E_SYNTAX, "byte 9: expected ]"},
    {"unclosed quote", "//a[.='x]", LP_E_SYNTAX, "byte 6: this quote"},
    {"XPath 2", "//a[ends-with(.,'x')]", LP_E_SYNTAX, "byte 4: XPath 1.0 has no such"},
    {"a value", "(1 + 1)", LP_E_SYNTAX, "must select elements"},
    {"an attribute", "//a/@href", LP_E_INPUT, "must select elements"},
    {"jQuery", "a:contains('x')", LP_E_SYNTAX, "byte 1: browsers have no such"},
    {"a numeric id", "p #1", LP_E_SYNTAX, "byte 3: a name that starts with a digit"},
    {"browser state", "input:is(:invalid)", LP_E_UNSUPPORTED, "byte 9: :invalid"},
    {"not UTF-8", "a\xFF", LP_E_SYNTAX, "byte 1"},
};

static void check_error(void **state)
{
    const struct error_case *c = *state;
    g_autoptr(lp_page) page = test_page("<a href=x>x</a>");
    lp_error err = {0};
    assert_int_equal(count(page, LP_ROOT, c->locator, &err), -1);
    assert_int_equal(err.code, c->code);
    assert_non_null(strstr(err.message, c->message));
}

static const struct wording_case {
    const char *name, *locator, *wording;
} wordings[] = {
    {"text", "//a[@id='x' and text()='Log in']", "Log in"},
    {"cleaned text", "//a[contains(translate(., 'ABC', 'abc'), normalize-space('pay'))]", "pay"},
    {"a cell", "//tr[td='Ann'][@class='row']/td['7'=.][.=100]", "Ann|7|100"},
    {"both quotes", "//*[@title=concat('a\"', \"'b\")]", "a\"'b"},
    {"structure", "//*[name()='svg'][count(a)=2][starts-with(@href,'/x')]", ""},
    {"CSS labels", "form[name=f] :is([aria-label^='Close'], [VALUE=Go])", "Close|Go"},
};

static void check_wording(void **state)
{
    const struct wording_case *c = *state;
    g_autoptr(lp_locator) locator = parse(c->locator, NULL);
    g_autofree char *joined = g_strjoinv("|", (char **)lp_locator_wording(locator));
    assert_string_equal(joined, c->wording);
}

static void shadow_roots_are_separate_trees(void **state G_GNUC_UNUSED)
{
    const char *text = "limpet-page\t1\t\t0\nE\t1\tdiv\t0\t0\t\nS\t2\nE\t3\tb\t0\t0\t\nT\t4\tin\n"
                       "E\t3\ti\t0\t0\t\nE\t2\ti\t0\t0\t\nT\t3\tout\n";
    g_autoptr(lp_page) page = lp_snapshot_read(text, strlen(text), NULL);
    lp_node shadow = lp_page_shadow_root(page, 1);
    assert_int_equal(count(page, LP_ROOT, "b, div:has(b), * + i", NULL), 0);
    assert_int_equal(count(page, LP_ROOT, "//b | //i/preceding::*", NULL), 0);
    assert_int_equal(count(page, LP_ROOT, "//div[.='out'][count(node())=1]", NULL), 1);
    assert_int_equal(count(page, shadow, "b:first-child + i", NULL), 1);
    assert_int_equal(count(page, shadow, "div b, :root", NULL), 0);
    assert_int_equal(count(page, shadow + 1, "//i | ancestor::*", NULL), 1);
}

static char *repeat(const char *start, const char *part, int times)
{
    GString *text = g_string_new(start);
    while (times--)
        g_string_append(text, part);
    return g_string_free(text, false);
}

static void long_and_deep_locators_are_refused(void **state G_GNUC_UNUSED)
{
    static const char *const parts[][2] = {{"", "("},     {"//a", "[a"}, {"//a[1", "+1"},
                                           {"//a[", "-"}, {"", ":is("},  {"", "a,a,a,a,a,"}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *text = repeat(parts[i][0], parts[i][1], 2000);
        lp_error err = {0};
        assert_null(parse(text, &err));
        assert_int_equal(err.code, LP_E_LIMIT);
    }
}

static void large_pages_get_an_answer_or_a_refusal(void **state G_GNUC_UNUSED)
{
    g_autofree char *html = repeat("<div><div>", "<a>x</a>", 50000);
    g_autoptr(lp_page) page = test_page(html);
    assert_int_equal(count(page, LP_ROOT, "//div//a[not(@x)] | //a", NULL), 50000);
    assert_int_equal(count(page, LP_ROOT, "//a/following::a/preceding-sibling::a", NULL), 49999);
    assert_int_equal(count(page, LP_ROOT, "a ~ a ~ a:has(~ a ~ a)", NULL), 49996);
    lp_error err = {0};
    lp_budget budget = lp_budget_of(10000000);
    g_autoptr(lp_locator) quadratic = parse("//a[//b]", NULL);
    assert_null(lp_locator_find_within(quadratic, page, LP_ROOT, &budget, &err));
    assert_int_equal(err.code, LP_E_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadow_roots_are_separate_trees),
        cmocka_unit_test(long_and_deep_locators_are_refused),
        cmocka_unit_test(large_pages_get_an_answer_or_a_refusal),
    };
    return TEST_ROWS(errors, check_error) + TEST_ROWS(wordings, check_wording) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
