#include "support/support.h"

#include "locator/query/locator.h"
#include "locator/write/generated_names.h"
#include "locator/write/suggest.h"
#include "page/snapshot.h"

#include <string.h>

#define ROWS                                                                                       \
    "<table><tr><td>1<td>Tea<td><button>Edit</button><tr><td>2<td>Rice<td><button>Edit</button></" \
    "table>"

/* The suggestion for what `target` finds has `wanted` in it, and not `unwanted`. */
static const struct suggest_case {
    const char *name, *html, *target;
    lp_syntax syntax;
    const char *wanted, *unwanted;
} suggestions[] = {
    {"a test id comes first", "<a id=pay data-testid=buy>Pay</a>", "a", LP_SYNTAX_CSS,
     "[data-testid='buy']", "pay"},
    {"a hook needs no ancestors", "<p x-test-tpl-1><a x-test-hook-2 id=a>Pay</a>", "a",
     LP_SYNTAX_XPATH, "//*[@x-test-hook-2]", "tpl"},
    {"a repeated hook is told by its template",
     "<p x-test-tpl-1><a x-test-hook-3></a><div x-test-tpl-2><a x-test-hook-3></a>", "div a",
     LP_SYNTAX_XPATH, "//*[@x-test-tpl-2]//*[@x-test-hook-3]", "tpl-1"},
    {"a generated id gives way to the label",
     "<input><label for=mui-7>Town</label><input id=mui-7>", "[id]", LP_SYNTAX_XPATH, "'Town'",
     "mui"},
    {"the stem of a CSS module", "<b></b><b class='Cart_total__3xK9a active'></b>", "[class]",
     LP_SYNTAX_CSS, "*='Cart_total'", "3xK9a"},
    {"a row by its content", ROWS, "tr + tr button", LP_SYNTAX_XPATH, "'Rice'", "2"},
    {"CSS cannot test text", ROWS, "tr + tr button", LP_SYNTAX_CSS, "nth-of-type(2)", "Rice"},
    {"nor does it need a path below the row", ROWS, "tr + tr button", LP_SYNTAX_CSS, "(2) button",
     ">"},
    {"Playwright filters rows", ROWS, "tr + tr button", LP_SYNTAX_PLAYWRIGHT,
     "locator('tr').filter({ hasText: 'Rice' }).getByRole(", "//"},
    {"but not by a part of another's text",
     "<ul><li><b>Ann</b><a>Edit</a><li><b>Joanna</b><a>Edit</a></ul>", "(//a)[1]",
     LP_SYNTAX_PLAYWRIGHT, "normalize-space()='Ann'", "hasText"},
    {"Playwright chains CSS", "<nav><input name=q></nav><input name=q>", "nav input",
     LP_SYNTAX_PLAYWRIGHT, "locator('nav').locator(\"[name='q']\")", "//"},
    {"a figure by its caption", "<dl><dt>Tax<dd>3<dt>Total<dd>12</dl>", "(//dd)[2]",
     LP_SYNTAX_XPATH, "'Total'", "12"},
    {"a name comes before a test id's position",
     "<p data-testid=option>Red<p data-testid=option>Green<p data-testid=option>Blue", "p + p + p",
     LP_SYNTAX_PLAYWRIGHT, "Blue", "[3]"},
    {"a count is left out", "<a>Home</a><a>Inbox (3)</a>", "a + a", LP_SYNTAX_XPATH, "'Inbox'",
     "3"},
    {"wording or address", "<a href=/help>Help</a><a href=/sale>Offers</a>", "a + a",
     LP_SYNTAX_XPATH, "'Offers'", "[2]"},
    {"no host or session", "<a></a><a href='http://127.0.0.1:8123/cart?sid=83719'></a>", "[href]",
     LP_SYNTAX_CSS, "'/cart'", "83719"},
    {"no typed value", "<input><input value=Ann>", "[value]", LP_SYNTAX_XPATH, "input", "Ann"},
    {"no mask", "<a></a><a title='key " LP_MASK "'>" LP_MASK "</a>", "a + a", LP_SYNTAX_XPATH, "a",
     LP_MASK},
    {"both quotes", "<a>x</a><a>O'N \"b\"</a>", "a + a", LP_SYNTAX_XPATH, "concat(", "[2]"},
    {"a list by its class", "<ul><li class=item>a<li class='item active'>b<li>c</ul>", ".item",
     LP_SYNTAX_CSS, ".item", "active"},
    {"a list by its container", "<ul id=cart><li>a<li>b</ul><ul><li>c</ul>", "#cart li",
     LP_SYNTAX_XPATH, "'cart'", "li["},
    {"a column", ROWS, "td:nth-child(2)", LP_SYNTAX_XPATH, "td[2]", "tr["},
    {"a role and a name", "<button>Pay</button><button>Back</button>", "(//button)[1]",
     LP_SYNTAX_PLAYWRIGHT, "getByRole('button', { name: 'Pay', exact: true })", "locator"},
    {"no role where another has the name", "<button>Pay</button><input type=submit value=Pay>",
     "button", LP_SYNTAX_PLAYWRIGHT, "locator(", "getBy"},
};

static void check_suggestion(void **state)
{
    const struct suggest_case *c = *state;
    g_autoptr(lp_page) page = test_page(c->html);
    g_autoptr(GArray) found = lp_locator_run(page, c->target, NULL);
    g_autofree char *text =
        lp_suggest(page, LP_ROOT, &g_array_index(found, lp_node, 0), found->len, c->syntax);
    assert_non_null(text);
    if (!strstr(text, c->wanted) || strstr(text, c->unwanted))
        fail_msg("%s", text);
}

static const struct grade_case {
    const char *name, *locator;
    bool is_fragile;
    const char *reason;
} grades[] = {
    {"a path", "/html/body/div[2]/a[1]", true, "positions"},
    {"a chain", "div > ul > li:nth-child(3) > a", true, "positions"},
    {"one position", "tr:nth-of-type(2) button", true, "positions"},
    {"the value after a caption", "//dt[.='Total']/following-sibling::dd[1]", false, "wording"},
    {"a generated id", "#ember123", true, "generated"},
    {"a hashed class", "//a[contains(@class, 'css-1x2y3z')]", true, "generated"},
    {"utility classes", ".mt-4.flex", true, "looks"},
    {"a test id", "[data-testid=buy]", false, "test id"},
    {"a hook", "//*[@x934107962964-x-test-hook-10]", false, "hook"},
    {"a name", "form [name=email]", false, "name"},
    {"wording", "//a[.='Help']", false, "wording"},
    {"a choice is as good as its better half", "//a[.='Help 2' or @href='/help/2']", false,
     "numbers"},
};

static void check_grade(void **state)
{
    const struct grade_case *c = *state;
    g_autoptr(lp_locator) locator =
        lp_locator_parse(lp_locator_guess_strategy(c->locator), c->locator, NULL);
    lp_grade grade = lp_locator_grade(locator);
    assert_int_equal(grade.is_fragile, c->is_fragile);
    assert_non_null(strstr(grade.reason, c->reason));
}

static void expect_generated(const char *names, bool generated)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        if (lp_name_is_generated(*name) != generated)
            fail_msg("%s", *name);
}

static void generated_names_are_told_from_chosen_ones(void **state G_GNUC_UNUSED)
{
    expect_generated(
        "ember123 :r1: «r2a» radix-:R1: mat-input-3 css-1q2w3e sc-bdVaJa jss42 ext-gen12 "
        "ctl00_Main_btn form:j_idt42 row-48213 3f2a9c1e-77b0 a8f3c2 kXyZqW 17 "
        "Button_root__x7Yk2 svelte-1abc2d react-select-2-input",
        true);
    expect_generated("email firstName btnOK address2 h1 nav-logo-link card__title card__body--wide "
                     "id_username main_menu searchForm oauth2 lengths 登录 step-2 getElementById "
                     "idle video-1 i18n-switch b2b-offers",
                     false);
}

static char *random_page(GRand *random)
{
    static const char *const parts[] = {"<div>",
                                        "</div>",
                                        "<li>",
                                        "<a href='/a b'>",
                                        "</a>",
                                        "<p class='a b:c 1x'>",
                                        "<b id='x y'>",
                                        "</b>",
                                        "<i title='\"&apos;'>",
                                        "</i>",
                                        "<svg><g/><clipPath/></svg>",
                                        "<o:p>",
                                        "</o:p>",
                                        "it's",
                                        "\"q\"\n",
                                        "é&nbsp;",
                                        "<input name='a\\b'>",
                                        "<label>Name",
                                        "</label>",
                                        "<u x-test-hook-1 @c=1>",
                                        "</u>",
                                        "<h2>Hi</h2>",
                                        LP_MASK};
    GString *html = g_string_new(NULL);
    for (int i = 0; i < 20; i++)
        g_string_append(html, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
    return g_string_free(html, false);
}

static void expect_suggestions(const lp_page *page, lp_node scope, lp_node element)
{
    for (lp_syntax syntax = LP_SYNTAX_CSS; syntax <= LP_SYNTAX_XPATH; syntax++) {
        g_autofree char *text = lp_suggest(page, scope, &element, 1, syntax);
        assert_non_null(text);
        assert_null(strstr(text, LP_MASK));
        g_autoptr(lp_locator) locator =
            lp_locator_parse(syntax == LP_SYNTAX_CSS ? "css selector" : "xpath", text, NULL);
        size_t count = 0;
        g_autofree lp_node *found = lp_locator_find_all(locator, page, scope, &count, NULL);
        assert_int_equal(count, 1);
        assert_int_equal(*found, element);
    }
}

static void every_element_of_random_pages_gets_a_locator(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 25; round++) {
        g_autofree char *html = random_page(random);
        g_autoptr(lp_page) page = test_page(html);
        LP_EACH_ELEMENT (page, LP_ROOT, element) {
            expect_suggestions(page, LP_ROOT, element);
            expect_suggestions(page, page->nodes[element].parent, element);
            g_autofree char *robula =
                lp_locate(page, element, lp_strategy_named("robula+", NULL), LP_SYNTAX_XPATH);
            assert_non_null(robula);
        }
    }
}

static void a_shadow_root_is_a_scope(void **state G_GNUC_UNUSED)
{
    const char *text =
        "limpet-page\t1\t\t0\nE\t1\tdiv\t0\t0\t\nS\t2\nE\t3\tb\t0\t0\t\nE\t4\tb\t0\t0\t\n";
    g_autoptr(lp_page) page = lp_snapshot_read(text, strlen(text), NULL);
    expect_suggestions(page, 2, 3);
    expect_suggestions(page, 2, 4);
    assert_null(lp_suggest(page, LP_ROOT, &(lp_node){3}, 1, LP_SYNTAX_CSS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_names_are_told_from_chosen_ones),
        cmocka_unit_test(every_element_of_random_pages_gets_a_locator),
        cmocka_unit_test(a_shadow_root_is_a_scope),
    };
    return TEST_ROWS(suggestions, check_suggestion) + TEST_ROWS(grades, check_grade) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
