/* The locator that takes a broken one's place. In a row's page, «old→new» marks what a release
 * changed, and the attribute data-it the element. */
#include "support/support.h"

#include "base/text.h"
#include "locator/query/locator.h"
#include "locator/write/replacement.h"
#include "match/claim/claim.h"

#define CSS "css selector"
#define PW "playwright"
#define IT " data-it"
#define ROWS(class, button)                                                                        \
    "<table><tr class=" class "><td>Tea<td>" button                                                \
                              ">Edit</button><tr class=" class "><td>Rice<td>" button IT           \
                                                               ">Edit</button></table>"
#define CARDS(class)                                                                               \
    "<div class=card><h2>Basic</h2><p class=" class ">For one</p></div>"                           \
                                                    "<div class=card><h2>Team</h2><p class=" class \
        IT ">For many</p></div>"

static const struct replacement_case {
    const char *name, *page, *strategy, *locator;
    lp_element_use use;
    const char *wanted, *wanted_strategy; /* NULL for the old strategy */
} cases[] = {
    // clang-format off
    {"an id stays an id", "<a id=«id_tags_add_link→id_tags_add» data-testid=add" IT ">Add</a>",
     CSS, "[id=\"id_tags_add_link\"]", LP_USE_ACTION, .wanted = "[id=\"id_tags_add\"]"},
    {"a name stays a name", "<label>Ort <input id=f name=«stadt→ort»" IT "></label>",
     CSS, "[name=\"stadt\"]", LP_USE_ACTION, .wanted = "[name=\"ort\"]"},
    {"a generated id gives way", "<input id=«town→mui-71234» name=town" IT "><input>",
     CSS, "#town", LP_USE_ACTION, .wanted = "[name='town']"},
    {"link text stays link text", "<a href=/in>«ログイン→サインイン»</a><a href=/in id=a" IT ">«Sign in→Log in»</a>",
     "link text", "Sign in", LP_USE_ACTION, .wanted = "Log in"},
    {"a link that became a button", "<«a href=#→button»" IT ">Save</«a→button»><p>Other</p>",
     "link text", "Save", LP_USE_ACTION, .wanted = "//button[normalize-space()='Save']", "xpath"},
    {"the scope stays", "<form id=login><button id=go class=«btn-submit→submit-button»" IT ">Go</button></form>",
     CSS, "#login .btn-submit", LP_USE_ACTION, .wanted = "#login .submit-button"},
    {"the scope is renamed", "<nav class=«top-menu→top-nav»><a id=h href=/help" IT ">Help</a></nav>",
     CSS, "nav.top-menu a[href='/help']", LP_USE_ACTION, .wanted = "nav.top-nav a[href='/help']"},
    {"both are renamed", "<div class=«todo-list→task-list»><i class=«todo-count→task-count»" IT ">3</i></div>",
     CSS, ".todo-list > .todo-count", LP_USE_READ, .wanted = ".task-list > .task-count"},
    {"a wrapper came between", "<div id=bar>«→<span>»<button" IT ">Go</button></div><button>Go</button>",
     CSS, "#bar > button", LP_USE_ACTION, .wanted = "#bar button"},
    {"a tag changed", "<div id=bar><«a→button» class=save" IT ">Go</«a→button»></div>",
     "xpath", "//div[@id=\"bar\"]/a[@class=\"save\"]", LP_USE_ACTION, .wanted = "//div[@id=\"bar\"]/button[@class=\"save\"]"},
    {"a class moved to a child", "<ul class=tabs><li «class=active→»" IT "><a «→class=active»>All</a><li><a>New</a></ul>",
     CSS, ".tabs > li.active", LP_USE_READ, .wanted = ".tabs > li:has(.active)"},
    {"a text is not tested twice", "<label «class=mt-2→»" IT ">Approved</label><label>Late</label>",
     "xpath", "//label[@class='mt-2'][.='Approved']", LP_USE_ACTION, .wanted = "//label[.='Approved']"},
    {"the first of several", "<b class=«del→delete»" IT ">x</b><b class=«del→delete»>x</b>",
     CSS, ".del", LP_USE_ACTION, .wanted = ".delete"},
    {"a row's text stays", ROWS("r", "<button class=«edit→edit-row»"),
     "xpath", "//tr[td='Rice']//button[@class='edit']", LP_USE_ACTION, .wanted = "//tr[td='Rice']//button[@class='edit-row']"},
    {"a name is better than another position", "<ul id=m>«→<li>New»<li>Open<li id=quit" IT ">Quit</ul>",
     CSS, "#m li:nth-child(2)", LP_USE_ACTION, .wanted = "#m li#quit"},
    {"a path from the root is not mended", "«→<main>»<p><input name=q" IT ">",
     "xpath", "/html/body/p/input", LP_USE_ACTION, .wanted = "//*[@name='q']"},
    {"a locator that works stays", "<p><a id=a" IT ">A</a>", CSS, "p #a", LP_USE_ACTION, .wanted = "p #a"},
    {"a masked origin", "<a href=/in" IT ">«Sign in→Log in»</a>",
     "xpath", "//a[(@id='Sign in' or normalize-space()='Sign in' or @href='" LP_MASK "/Sign in')]", LP_USE_ACTION,
     .wanted = "//a[(@id='Log in' or normalize-space()='Log in')]"},

    {"a role's name", "<dialog open><button" IT ">«Sign in→Log in»</button></dialog>",
     PW, "getByRole('dialog').getByRole('button', { name: 'Sign in' })", LP_USE_ACTION,
     .wanted = "getByRole('dialog').getByRole('button', { name: 'Log in' })"},
    {"a role keeps its pattern", "<«a href=#→button»" IT ">Сохранить всё</«a→button»>",
     PW, "getByRole('link', { name: /сохранить/i })", LP_USE_ACTION, .wanted = "getByRole('button', { name: /сохранить/i })"},
    {"a role locator takes no position",
     "<p role=«option→menuitem» data-testid=option>Red<p role=«option→menuitem» data-testid=option>Green"
     "<p role=«option→menuitem» data-testid=option" IT ">Blue",
     PW, "getByRole('option', { name: 'Blue' })", LP_USE_ACTION, .wanted = "getByRole('menuitem', { name: 'Blue' })"},
    {"nor where the role is gone",
     "<p «role=option→» data-testid=option>Red<p «role=option→» data-testid=option" IT ">Blue",
     PW, "getByRole('option', { name: 'Blue' })", LP_USE_ACTION, .wanted = "getByText('Blue')"},
    {"a card's description is not found by the text that is checked", CARDS("«desc→card-description»"),
     PW, "locator('.card').filter({ hasText: 'Team' }).locator('.desc')", LP_USE_READ,
     .wanted = "locator('.card').filter({ hasText: 'Team' }).locator('.card-description')"},
    {"nor when it has no name left", CARDS("«mt-2→''»"),
     PW, "locator('.card').filter({ hasText: 'Team' }).locator('.mt-2')", LP_USE_READ,
     .wanted = "locator('.card').filter({ hasText: 'Team' }).locator('p')"},
    {"a heading is no bare tag", "<main><h1 «id=title→»" IT ">Orders</h1></main>",
     CSS, "#title", LP_USE_READ, .wanted = "main h1"},
    {"a name is better than a type", "<p><button «id=a→» type=button" IT ">Mehr</button><button>Los</button>",
     CSS, "#a", LP_USE_ACTION, "//button[normalize-space()='Mehr']", "xpath"},
    {"a short path is not a part", "<a href='" LP_MASK "/s' «id=a→» title=Search" IT "></a><a href=/cart></a>",
     CSS, "#a", LP_USE_ACTION, .wanted = "a[title='Search']"},
    {"a row's class serves every row", ROWS("«order→order-row»", "<button"),
     PW, "locator('.order').filter({ hasText: 'Rice' }).getByRole('button')", LP_USE_ACTION,
     .wanted = "locator('.order-row').filter({ hasText: 'Rice' }).getByRole('button')"},
    {"a lost class becomes a role and a name", "<form id=f><button «class=go→»" IT ">保存</button><button>取消</button></form>",
     PW, "locator('#f').locator('.go')", LP_USE_ACTION, .wanted = "locator('#f').getByRole('button', { name: '保存' })"},
    {"a placeholder becomes a label", "<label>Email <input «placeholder=Email→»" IT "></label>",
     PW, "getByPlaceholder('Email')", LP_USE_ACTION, .wanted = "getByRole('textbox', { name: 'Email' })"},
    {"an icon's text is left out", "<«button→summary»" IT ">«→<i>arrow_right</i>»<p>Bulk actions</p></«button→summary»>",
     PW, "getByRole('button', { name: 'Bulk actions' })", LP_USE_ACTION, .wanted = "locator('summary').filter({ hasText: 'Bulk actions' })"},
    {"a test id", "<div data-testid=«stNotification→stAlert»><p" IT ">Saved</div>",
     PW, "getByTestId('stNotification').locator('p')", LP_USE_READ, .wanted = "getByTestId('stAlert').locator('p')"},
    {"a hidden twin", "«→<a class=tab hidden>One</a>»<a class=tab" IT ">One</a>",
     PW, "locator('.tab')", LP_USE_READ, .wanted = "locator('.tab').filter({ visible: true })"},
    {"Playwright's own CSS", "<ul><li class=«item→entry»>Tea<li class=«item→entry»" IT ">Rice</ul>",
     PW, "locator('.item:has-text(\"Rice\")')", LP_USE_ACTION, .wanted = "locator('.entry:has-text(\"Rice\")')"},
    // clang-format on
};

static lp_page *release(const char *text, const char *side, lp_node *marked)
{
    g_autoptr(GRegex) mark = g_regex_new("«(.*?)→(.*?)»", G_REGEX_RAW, 0, NULL);
    g_autofree char *html = g_regex_replace(mark, text, -1, 0, side, 0, NULL);
    lp_page *page = test_page(html);
    for (*marked = 0; !lp_page_attribute(page, *marked, "data-it");)
        ++*marked;
    page->nodes[*marked].attribute_count--; /* it comes last */
    return page;
}

static void check_replacement(void **state)
{
    const struct replacement_case *c = *state;
    lp_node then, now;
    g_autoptr(lp_page) old = release(c->page, "\\1", &then), new = release(c->page, "\\2", &now);
    g_autoptr(lp_conditions) conditions = lp_conditions_read(c->strategy, c->locator);
    lp_alignment *alignment = lp_alignment_new(old, LP_ROOT, new, LP_ROOT);
    g_autoptr(lp_claim) claim = lp_claim_check(
        alignment, &(lp_query){.conditions = conditions, .use = c->use},
        lp_profile_element(alignment->old, then), lp_profile_element(alignment->new, now), false);
    lp_alignment_free(alignment);
    lp_broken_locator broken = {
        c->strategy,
        c->locator,
        {old, LP_ROOT, &then, .count = 1},
        {new, LP_ROOT, &now, 1, .avoids_text = c->use == LP_USE_READ, .is_for_test = true},
        .kept = claim->kept,
    };
    const char *strategy;
    g_autofree char *text = lp_replacement_write(&broken, &strategy);
    assert_string_equal(text ? text : "", c->wanted);
    assert_string_equal(strategy, c->wanted_strategy ? c->wanted_strategy : c->strategy);
}

/* A locator that is cut and spliced gets no replacement, or one that finds the element. */
static void any_locator_gets_a_right_answer(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t round = 0; round < 300; round++) {
        const struct replacement_case *c = &cases[round % G_N_ELEMENTS(cases)];
        const char *other = cases[g_rand_int_range(random, 0, G_N_ELEMENTS(cases))].locator;
        g_autofree char *spliced = g_strdup_printf(
            "%.*s%s", g_rand_int_range(random, 0, (int)strlen(c->locator) + 1), c->locator,
            other + g_rand_int_range(random, 0, (int)strlen(other) + 1));
        g_autofree char *locator = g_utf8_make_valid(spliced, -1);
        lp_node then, now;
        g_autoptr(lp_page) old = release(c->page, "\\1", &then),
                           new = release(c->page, "\\2", &now);
        lp_broken_locator broken = {c->strategy,
                                    locator,
                                    {old, LP_ROOT, &then, .count = 1},
                                    .now = {new, LP_ROOT, &now, .count = 1}};
        const char *strategy;
        g_autofree char *text = lp_replacement_write(&broken, &strategy);
        g_autoptr(lp_locator) parsed = text ? lp_locator_parse(strategy, text, NULL) : NULL;
        g_autoptr(GArray) found = parsed ? lp_locator_find(parsed, new, LP_ROOT, NULL) : NULL;
        if (text && !lp_text_equal(strategy, PW) &&
            (!found || !found->len || g_array_index(found, lp_node, 0) != now))
            fail_msg("%s became %s", locator, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_locator_gets_a_right_answer)};
    return TEST_ROWS(cases, check_replacement) + cmocka_run_group_tests(tests, NULL, NULL);
}
