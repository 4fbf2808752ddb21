/* The claim on its own: identity is given, by the attribute data-it on the new page. A row that
 * holds says what it would suggest, and one that fails says how its reason opens. */
#include "locator/query/chain.h"
#include "locator/write/suggest.h"
#include "match/claim/claim.h"
#include "page/snapshot.h"
#include "support/support.h"

#include <string.h>

#define IT " data-it"
#define ROWS(first, second) "<table><tr " first "><td>Ann<td>4<tr " second "><td>Bob<td>9</table>"
#define BOARD(todo, done)                                                                          \
    "<div id=todo><h2>To do</h2><p class=card>Plan</p>" todo "</div>"                              \
    "<div id=done><h2>Done</h2><p class=card>Rest</p>" done "</div>"
#define SHOT(classes, element)                                                                     \
    "limpet-page\t1\t/\t0\t" classes "\nE\t1\thtml\t0\t0\t\nE\t2\tbody\t0\t0\t\n" element
#define GREEN "0,0,9,9,4095,401,-1,0,0"
#define RED "0,0,9,9,4095,3379,-1,0,0"
#define BADGE(look, class) "E\t3\tspan\t0\t0\t" look "\tclass\t" class "\tdata-it\t\nT\t4\tBuild\n"

static const struct claim_case {
    const char *name, *old, *new, *locator;
    lp_element_use use;
    const char *difference; /* if it fails */
    const char *suggestion; /* if it holds; "" for none */
} cases[] = {
    // clang-format off
    {"a value", "<p id=o data-status=paid" IT ">Order</p>", "<p id=o data-status=draft" IT ">Order</p>",
     "[data-status=paid]", .difference = "data-status: paid → draft"},
    {"a value under another attribute", "<p data-sku=ab12" IT ">Tea</p>", "<p data-item=ab12" IT ">Tea</p>",
     "[data-sku=ab12]", .suggestion = "[data-item=ab12]"},
    {"a lost attribute", "<form data-hydrated" IT "></form>", "<form" IT "></form>",
     "form[data-hydrated]", .difference = "data-hydrated: \"\" → none"},
    {"a lost attribute of an ancestor", "<form data-ready><input" IT "></form>", "<form><input" IT "></form>",
     "//form[@data-ready]/input", LP_USE_ACTION, .difference = "data-ready"},
    {"a negation", "<img src=a.png" IT ">", "<img src=a.png alt=Tea" IT ">", "img:not([alt])", .difference = ""},
    {"a negation in XPath", "<button" IT ">Pay</button>", "<button disabled" IT ">Pay</button>",
     "//button[not(@disabled)]", LP_USE_ACTION, .difference = "disabled: no → yes"},
    {"a negation is kept", "<button class=pay" IT ">Pay</button>", "<button id=p class=js-pay" IT ">Pay</button>",
     ".pay:not([disabled])", LP_USE_ACTION, .suggestion = ".js-pay:not([disabled])"},
    {"a lost class", ROWS("class='r late'" IT, "class=r"), ROWS("class=r" IT, "class=r"),
     "tr.late", .difference = "class: late → none"},
    {"a lost class beside a renamed one", ROWS("class='job-row late'" IT, "class=job-row"),
     ROWS("class=jobRow" IT, "class=jobRow"), "tr.late", .difference = "class: late → none"},
    {"a class that the styles still know", "<style>.a{}.b{}</style><i class='x a'" IT ">Tea</i>",
     "<style>.a{}.b{}</style><i class='x b'" IT ">Tea</i>", ".a", .difference = "class: a → b"},
    {"a state with a new name is kept", "<a id=t class='tab active'" IT ">One</a>",
     "<a id=t class='tab is-active'" IT ">One</a>", ".tab.active", .suggestion = ".tab.is-active"},
    {"a colour that changed with the class", SHOT("", BADGE(GREEN, "k1x")), SHOT("", BADGE(RED, "zed")),
     ".k1x", .difference = "class: k1x → zed; colour: green → red"},
    {"a colour that vouches for the class", SHOT("gut", BADGE(GREEN, "tag gut")),
     SHOT("v2", BADGE(GREEN, "tag v2")), ".gut", .suggestion = ".v2"},
    {"another record in an id", "<button id=buy-17" IT ">Kaufen</button>", "<button id=buy-18" IT ">Kaufen</button>",
     "#buy-17", LP_USE_ACTION, .difference = "id: buy-17 → buy-18"},
    {"ids that count controls", "<button id=b-1" IT ">Buy</button><button id=b-2>Ask</button>",
     "<button id=b-7" IT ">Buy</button><button id=b-8>Ask</button>", "#b-1", LP_USE_ACTION, .suggestion = "#b-7"},
    {"another record in an address", "<a href=/receipts/17" IT ">Open</a>", "<a href=/receipts/18" IT ">Open</a>",
     "a[href='/receipts/17']", .difference = "href: /receipts/17 → /receipts/18"},
    {"another action in an address", "<a href=/docs/7" IT ">Open</a>", "<a href=/docs/7/delete" IT ">Open</a>",
     "a[href='/docs/7']", .difference = "href"},
    {"a route that moved", "<a href=/receipts/17" IT ">Open</a>", "<a href=/billing/receipts/17" IT ">Open</a>",
     "a[href='/receipts/17']", .suggestion = "a[href='/billing/receipts/17']"},
    {"a container that is there without it", BOARD("", "<p class=card" IT ">Ship</p>"),
     BOARD("<p class=card" IT ">Ship</p>", ""), "#done .card:last-child", .difference = "inside: done → none"},
    {"a container stays in the suggestion", BOARD("", "<p class=new" IT ">Ship</p>"),
     BOARD("", "<p id=s class=is-new" IT ">Ship</p>"), "#done .new", .suggestion = "#done .is-new"},
    {"another host", "<a href=https://pay.shop.test/x" IT ">Pay</a>", "<a href=https://sandbox.shop.test/x" IT ">Pay</a>",
     "a[href^='https://pay.']", .difference = "href"},
    {"a code that the page showed", "<p>QF31X</p><button id=board-QF31X" IT ">Board</button>",
     "<p>QF13Z</p><button id=board-QF13Z" IT ">Board</button>", "#board-QF31X", LP_USE_ACTION, .difference = "id"},
    {"a name that the heading showed", "<h1>Bill of Ann</h1><p>4 kg</p><button id=pay-ann" IT ">Pay</button>",
     "<h1>Bill of Bob</h1><p>9 kg</p><button id=pay-bob" IT ">Pay</button>", "#pay-ann", LP_USE_ACTION, .difference = "id"},
    {"a control that is now disabled", "<button id=go" IT ">Book</button>", "<button id=goOn aria-disabled=true" IT ">Book</button>",
     "#go", LP_USE_ACTION, .difference = "id: go → goOn; disabled: no → yes"},
    {"another test-id attribute", "<p data-test=product" IT ">Tea</p>", "<p data-testid=product-card" IT ">Tea</p>",
     "[data-test=product]", LP_USE_PRESENCE, .suggestion = "[data-testid=product-card]"},
    {"another locale", "<a href=/de/help" IT ">Help</a>", "<a href=/nl/help" IT ">Help</a>", "a[href='/de/help']", .difference = "href"},
    {"a picture in another format", "<img src=/clip.png" IT ">", "<img src=/clip.svg" IT ">",
     "img[src='/clip.png']", .suggestion = "img[src='/clip.svg']"},
    {"a number in a class", "<i class='rank rank-4'" IT "></i>", "<i class='rank rank-1'" IT "></i>", ".rank-4", .difference = "class"},
    {"another choice of a group", "<label><input type=radio name=p id=a" IT ">Weekly</label>",
     "<label><input type=radio name=p id=b" IT ">Never</label>", "#a", LP_USE_ACTION, .difference = "id: a → b; wording"},
    {"a custom tag", "<x-error" IT ">Code</x-error>", "<x-hint" IT ">Code</x-hint>", "x-error", .difference = "tag: x-error → x-hint"},
    {"a badge on the next card", "<div class=c><h3" IT ">Tea</h3><b>New</b></div><div class=c><h3>Jam</h3></div>",
     "<div class=c><h3" IT ">Tea</h3></div><div class=c><h3>Jam</h3><b>New</b></div>", "//div[b='New']/h3[.='Tea']", .difference = "beside"},
    {"a handle that the page dropped", "<button onclick=print()" IT ">Print</button>", "<button id=p" IT ">Print</button>",
     "[onclick^=print]", LP_USE_ACTION, .suggestion = "#p"},
    {"a negating prefix in a name", "<p id=kunde-bekannt" IT ">Kunde</p>", "<p id=kunde-unbekannt" IT ">Kunde</p>",
     "#kunde-bekannt", LP_USE_READ, .difference = "id"},
    {"a name that is spelled like another", "<p" IT ">Hello Mario</p>", "<p" IT ">Hello Maria</p>",
     "//p[.='Hello Mario']", LP_USE_PRESENCE, .difference = "wording"},
    {"a record that is spelled like another", "<a href=/users/jon" IT ">Open</a>", "<a href=/users/jona" IT ">Open</a>",
     "[href='/users/jon']", .difference = "href"},
    {"another state in a name that is read", "<b id=run-passed" IT ">•</b>", "<b id=run-failed" IT ">•</b>",
     "#run-passed", LP_USE_READ, .difference = "id"},
    {"a handler on the body", "<body onclick=f()><p id=quota" IT ">Disk</p><p>Monday</p>",
     "<body onclick=f()><p id=disk-quota" IT ">Disk</p><p>Friday</p>", "#quota", .suggestion = "#disk-quota"},
    {"a chain's row", "<table><tr><td>Bob<td><button class=rm" IT ">Remove</button></table>",
     "<table><tr><td>Bob<td><button class=btn-remove" IT ">Remove</button></table>",
     "getByRole('row', { name: 'Bob' }).locator('.rm')", LP_USE_ACTION,
     .suggestion = "locator(\"//button[normalize-space()='Remove']"
                   "[ancestor::tr[1][contains(normalize-space(),'Bob')]]\")"},
    {"another object of one action", "<button id=revoke-alice" IT ">Revoke</button>", "<button id=revoke-bob" IT ">Revoke</button>",
     "#revoke-alice", LP_USE_ACTION, .difference = "id"},
    {"a caption that says what its id said", "<p><button id=tags_add_link" IT ">Add</button>",
     "<div><button id=tags_add" IT ">Add chosen tags</button>", "p > button", LP_USE_ACTION, .suggestion = "#tags_add"},
    {"the icon of a captioned button", "<button id=e title=Edit" IT "><i class=pencil></i></button>",
     "<button id=e title=Edit" IT "><svg></svg></button>", "//button[i[@class='pencil']]", LP_USE_ACTION,
     .suggestion = "//button[@title='Edit']"},
    {"each side of a union is respelled", "<a href=/h" IT ">Sign in</a>", "<a href=/h" IT ">Log in</a>",
     "//a[text()='Sign in'] | //a[not(a) and .='Sign in']", LP_USE_ACTION,
     .suggestion = "//a[text()='Log in'] | //a[not(a) and .='Log in']"},
    {"a dropped wrapper", "<div class=box><input name=a" IT "></div>", "<input name=a" IT ">",
     ".box input", LP_USE_ACTION, .suggestion = "[name='a']"},
    {"a narrower action", "<button" IT ">Save</button>", "<button" IT ">Save as draft</button>",
     "//button[.='Save']", LP_USE_ACTION, .difference = "wording: \"Save\" → \"Save as draft\""},
    {"a negation in Japanese", "<button id=a" IT ">保存する</button>", "<button id=b" IT ">保存しない</button>",
     "#a", LP_USE_ACTION, .difference = "id: a → b; wording"},
    {"a word inside its opposite", "<b" IT ">Active</b>", "<b" IT ">Inactive</b>",
     "//b[contains(., 'Active')]", .difference = "wording"},
    {"a synonym in French", "<button id=s" IT ">Sauvegarder</button>", "<button id=s" IT ">Enregistrer</button>",
     "//button[.='Sauvegarder']", LP_USE_ACTION, .suggestion = "//button[.='Enregistrer']"},
    {"another Unicode form", "<h2" IT ">Caf\u00e9 menu</h2>", "<h2" IT ">Cafe\u0301 menu</h2>",
     "//h2[.='Caf\u00e9 menu']", .suggestion = "//h2[.='Cafe\u0301 menu']"},
    {"a missing translation", "<button" IT ">Speichern</button>", "<button" IT ">Save</button>",
     "//button[.='Speichern']", LP_USE_ACTION, .difference = "wording"},
    {"a translation key", "<a href=/pay" IT ">Pay now</a>", "<a href=/pay" IT ">checkout.pay_now</a>",
     "//a[.='Pay now']", LP_USE_ACTION, .difference = "wording"},
    {"a rewording that kept its address", "<p><a href=/c" IT ">Careers</a>", "<div><a href=/c" IT ">Join the crew</a>",
     "p > a", LP_USE_ACTION, .suggestion = "a[href='/c']"},
    {"another icon", "<button" IT "><i class='fa fa-pencil'></i></button>", "<button" IT "><i class='fa fa-trash'></i></button>",
     "button:has(.fa-pencil)", LP_USE_ACTION, .difference = "class: fa-pencil → fa-trash"},
    {"a chain's name", "<button" IT ">Archivieren</button>", "<button" IT ">Löschen</button>",
     "getByRole('button', { name: 'Archivieren' })", LP_USE_ACTION, .difference = "wording"},
    {"a chain's state", "<b role=tab aria-selected=true" IT ">One</b>", "<b role=tab aria-selected=false" IT ">One</b>",
     "getByRole('tab', { selected: true })", .difference = "aria-selected: true → false"},
    {"a chain's own selectors", "<p class=m" IT ">Paid</p>", "<p class=m" IT ">Refunded</p>",
     "locator('.m:has-text(\"Paid\"):visible')", .difference = "wording"},
    {"a chain keeps its text", "<button data-testid=go" IT ">Sign in</button>", "<button data-testid=go" IT ">Log in</button>",
     "getByRole('button', { name: 'Sign in' })", LP_USE_ACTION,
     .suggestion = "getByRole('button', { name: 'Log in', exact: true })"},
    {"a claim that cannot be spelled gives no suggestion", "<input id=a type=checkbox checked" IT ">",
     "<input class=c type=checkbox checked" IT ">", "#a:checked", LP_USE_ACTION, .suggestion = ""},
    // clang-format on
};

static lp_page *page_of(const char *text, lp_node *marked)
{
    lp_page *page = g_str_has_prefix(text, "limpet-page")
                        ? lp_snapshot_read(text, strlen(text), NULL)
                        : test_page(text);
    for (*marked = 0; !lp_page_attribute(page, *marked, "data-it");)
        ++*marked;
    page->nodes[*marked].attribute_count--; /* it comes last */
    return page;
}

static lp_syntax syntax_of(const char *locator)
{
    g_autoptr(lp_chain) chain = lp_chain_parse(locator);
    return chain ? LP_SYNTAX_PLAYWRIGHT : *locator == '/' ? LP_SYNTAX_XPATH : LP_SYNTAX_CSS;
}

static lp_conditions *conditions_of(const char *locator)
{
    bool is_chain = syntax_of(locator) == LP_SYNTAX_PLAYWRIGHT;
    return lp_conditions_read(is_chain ? LP_CHAIN_STRATEGY : lp_locator_guess_strategy(locator),
                              locator);
}

static void check_claim(void **state)
{
    const struct claim_case *c = *state;
    lp_node target, candidate;
    g_autoptr(lp_page) old = page_of(c->old, &target), new = page_of(c->new, &candidate);
    g_autoptr(lp_conditions) conditions = conditions_of(c->locator);
    assert_non_null(conditions);
    lp_alignment *alignment = lp_alignment_new(old, LP_ROOT, new, LP_ROOT);
    g_autoptr(lp_claim) claim =
        lp_claim_check(alignment, &(lp_query){.conditions = conditions, .use = c->use},
                       lp_profile_element(alignment->old, target),
                       lp_profile_element(alignment->new, candidate), false);
    lp_alignment_free(alignment);
    if (!claim->objection != !c->difference ||
        (c->difference && !g_str_has_prefix(claim->differences->str, c->difference)))
        fail_msg("%s: %s", claim->differences->str, claim->objection ? claim->objection : "holds");
    g_autofree char *suggestion =
        c->suggestion ? lp_suggest_keeping(new, LP_ROOT, &candidate, 1, syntax_of(c->locator),
                                           claim->kept, c->locator)
                      : NULL;
    if (c->suggestion)
        assert_string_equal(suggestion ? suggestion : "", c->suggestion);
}

/* Any locator on any two pages gets an answer, and whatever is suggested finds the candidate. */
static void any_mixture_is_answered(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 600; round++) {
        const struct claim_case *parts[3];
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
            parts[i] = &cases[g_rand_int_range(random, 0, G_N_ELEMENTS(cases))];
        lp_node target, candidate;
        g_autoptr(lp_page) old = page_of(parts[0]->old, &target),
                           new = page_of(parts[1]->new, &candidate);
        g_autoptr(lp_conditions) conditions = conditions_of(parts[2]->locator);
        lp_query query = {.conditions = conditions, .use = (lp_element_use)(round % 4)};
        lp_alignment *alignment = lp_alignment_new(old, LP_ROOT, new, LP_ROOT);
        g_autoptr(lp_claim) claim =
            lp_claim_check(alignment, &query, lp_profile_element(alignment->old, target),
                           lp_profile_element(alignment->new, candidate), round % 5 == 0);
        lp_alignment_free(alignment);
        assert_true(claim->belief > 0 && claim->belief <= 1);
        g_autofree char *suggestion =
            lp_suggest_keeping(new, LP_ROOT, &candidate, 1, LP_SYNTAX_XPATH, claim->kept, NULL);
        g_autoptr(GArray) found = suggestion ? lp_locator_run(new, suggestion, NULL) : NULL;
        assert_true(!suggestion ||
                    (found->len == 1 && g_array_index(found, lp_node, 0) == candidate));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_mixture_is_answered)};
    return TEST_ROWS(cases, check_claim) + cmocka_run_group_tests(tests, NULL, NULL);
}
