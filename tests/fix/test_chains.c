/* Playwright's locators in Python, Java and Robot Framework's Browser library. */
#include "fix/marked_source.h"

#define BUTTON(name) "getByRole('button', { name: '" name "' })"
#define ROW(name) "locator('tr').filter({ hasText: '" name "' })"
#define IMPORT(name) "import com.microsoft.playwright." name ";\n"
#define ALL IMPORT("*") IMPORT("options.*")
#define JAVA(body) "class A {\n  void f(Page page, String s, int n) {\n    " body ";\n  }\n}\n"
#define ROBOT(row) "*** Test Cases ***\nA\n    " row "\n"

static const struct chain_case {
    const char *name, *path;
    const char *heals[4]; /* old, new, and perhaps another pair */
    const char *text;
    const char *refusal, *working;
} cases[] = {
    // clang-format off
    {"Python's name", "a.py", {"getByRole('button', { name: 'In', exact: true }).first()", "getByRole('button', { name: 'Log in', exact: true }).first()"},
     .text = "page.get_by_role(\"button\", exact=True, name=«\"In\"→\"Log in\"»,).first.click()"},
    {"Python's quotes", "a.py", {"locator('#a')", "getByRole('button', { name: 'Go', exact: true }).last()"},
     .text = "page.«locator('#a')→get_by_role('button', name='Go', exact=True).last».click()"},
    {"an argument by keyword, and exact=False", "a.py", {"getByText('a').nth(1)", "getByText('b').nth(1)"},
     .text = "page.get_by_text(exact=False, text=«'a'→'b'»).nth(index=1)"},
    {"a property is dropped", "a.py", {"locator('a').first()", "locator('a')"}, .text = "page.locator('a')«.first→».click()"},
    {"a field called first", "a.py", {"locator('.a').locator('b')", "locator('.c').locator('b')"},
     .text = "class A:\n  def __init__(self, page):\n    self.first = page.locator(«'.a'→'.c'»)\n  def f(self):\n    self.first.locator('b').click()\n"},
    {"filters in both spellings", "a.py", {ROW("a") ".filter({ has: getByText('b') })", ROW("c") ".filter({ has: getByText('d') })"},
     .text = "page.locator('tr', has=page.get_by_text(«'b'→'d'»), has_text=«'a'→'c'»)"},
    {"a new locator inside another", "a.py", {"locator('#a')", "locator('li').filter({ has: getByText('b') }).or(getByTitle('c'))"},
     .text = "def f(page):\n  page.«locator('#a')→locator('li').filter(has=page.get_by_text('b')).or_(page.get_by_title('c'))»"},
    {"and_", "a.py", {"locator('a').and(getByTitle('b'))", "locator('a').and(getByTitle('c'))"},
     .text = "page.locator('a').and_(page.get_by_title(«'b'→'c'»))"},
    {"Python's frames", "a.py", {"locator('#f')", "getByTitle('Pay')", "locator('#f').contentFrame().locator('a')", "getByText('b')"},
     .text = "page.«frame_locator('#f')→get_by_title('Pay').content_frame».«locator('a')→get_by_text('b')»\n"
             "page.«locator('#f')→get_by_title('Pay')».content_frame.locator('c')"},
    {"Python's pattern is read", "a.py", {"getByText(/a\\/b/is)", "locator('#b')"},
     .text = "page.«get_by_text(re.compile(r'a/b', flags=re.S | re.I))→locator('#b')»"},
    {"and written, with its import", "a.py", {"locator('#a')", "getByText(/\\d+ left/i)"},
     .text = "\"\"\"A.\"\"\"\nfrom __future__ import annotations\n«→import re\n»from a import b\n"
             "page.«locator(\"#a\")→get_by_text(re.compile(r\"\\d+ left\", re.IGNORECASE))»"},
    {"a pattern in a constant is kept", "a.py", {"getByText(/a/)", "getByRole('link', { name: /a/ })"},
     .text = "page.«get_by_text(WORDS)→get_by_role('link', name=WORDS)»"},
    {"re is something else", "a.py", {"locator('#a')", "getByText(/b/)"}, "re = 1\npage.locator('#a')", .refusal = "cannot be imported"},
    {"a pattern that only JavaScript has", "a.py", {"locator('#a')", "getByText(/\\p{L}/u)"}, "page.locator('#a')", .refusal = "only JavaScript"},
    {"a property in brackets", "a.py", {"locator('.d').first()." BUTTON("OK"), "getByRole('dialog').first()." BUTTON("OK")},
     .text = "class A:\n  @cached_property\n  def box(self) -> Locator:\n    return (\n      self._page.«locator('.d')→get_by_role('dialog')»\n      .first\n    )\n"
             "await a.box.get_by_role('button', name='OK').click()"},
    {"a method's argument", "a.py", {BUTTON("Save"), BUTTON("Store")},
     "def press(self, label: str):\n  self.page.get_by_role('button', name=label).click()\na.press(«'Save'→'Store'»)\na.press(label='Open')", .working = BUTTON("Open")},
    {"a format's argument", "a.py", {"locator('#tab-a')", "locator('#tab-b')"},
     .text = "def go(key):\n  page.locator('#tab-{}'.format(key)).click()\ngo(«'a'→'b'»)"},
    {"a part of a string may be a number", "a.py", {"locator('#row-7')", "getByText('7')"},
     .text = "page.«locator(f'#row-{n}')→get_by_text(f'{n}')»"},
    {"a name that is not UTF-8", "a.py", {"locator('#row-7')", "getByText('No. 7')"}, "page.locator(f'#row-{caf\xe9}')", .refusal = "cannot be written"},
    {"a variable that still works", "a.py", {"locator('.d').locator('a')", "getByText('b')"},
     "def f(page):\n  d = page.locator('.d')\n  «d.locator('a')→page.get_by_text('b')».click()\n  d.locator('b')", .working = "locator('.d').locator('b')"},
    {"a page by its type", "a.py", {"locator('a')", "locator('b')"}, .text = "def f(admin: Page):\n  admin.locator(«'a'→'b'»)"},
    {"a locator by its type", "a.py", {"locator('a')", "locator('b')"}, "def f(pager: Locator):\n  pager.locator('a')", .refusal = "starts from the page"},
    {"Python's actions", "a.py", {"locator('#a')", "locator('#b')"},
     .text = "page.goto(u)\npage.wait_for_selector(«'#a'→'#b'»)\npage.locator(«'#a'→'#b'»)\nexpect(b).to_have_text('#a')"},

    {"Java's name", "A.java", {"getByRole('button', { name: 'In', exact: true })", "getByRole('button', { name: 'Log in', exact: true })"},
     .text = JAVA("page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions()\n.setExact(true).setName(«\"In\"→\"Log in\"»)).click()")},
    {"Java's imports", "A.java", {"locator('#a')", "locator('p').getByRole('link', { name: /a\\.b/i })"},
     .text = "package a;\n\n«→" IMPORT("Locator") "»" IMPORT("Page") "«→" IMPORT("options.AriaRole") "import java.util.regex.Pattern;\n»\n"
             JAVA("page.«locator(\"#a\")→locator(\"p\").getByRole(AriaRole.LINK, new Locator.GetByRoleOptions().setName(Pattern.compile(\"a\\\\.b\", Pattern.CASE_INSENSITIVE)))»")},
    {"a name that is taken", "A.java", {"locator('#a')", "getByText('b', { exact: true })"},
     .text = "import my.Page;\nclass A extends Page { void f() { page.«locator(\"#a\")→getByText(\"b\", new com.microsoft.playwright.Page.GetByTextOptions().setExact(true))»; } }"},
    {"options follow their receiver", "A.java", {"locator('#a').getByText('b', { exact: true })", "getByText('b', { exact: true })"},
     .text = ALL JAVA("page«.locator(\"#a\")→».getByText(\"b\", new «Locator→Page».GetByTextOptions().setExact(true))")},
    {"in a frame's locator", "A.java", {"locator('#f').contentFrame().locator('#a')", BUTTON("Go")},
     .text = ALL JAVA("FrameLocator f = page.frameLocator(\"#f\");\nf.«locator(\"#a\")→getByRole(AriaRole.BUTTON, new FrameLocator.GetByRoleOptions().setName(\"Go\"))»")},
    {"in a frame", "A.java", {"locator('#a')", BUTTON("Go")},
     .text = ALL JAVA("var f = page.frame(\"x\");\nf.«locator(\"#a\")→getByRole(AriaRole.BUTTON, new Frame.GetByRoleOptions().setName(\"Go\"))»")},
    {"Java's filters", "A.java", {ROW("a") ".filter({ has: getByText(/b/i) })", ROW("c") ".filter({ has: getByText(/b/i) })"},
     .text = JAVA("page.locator(\"tr\").filter(new Locator.FilterOptions().setHasText(«\"a\"→\"c\"»).setHas(page.getByText(Pattern.compile(\"b\", Pattern.CASE_INSENSITIVE))))")},
    {"a role changes around an argument", "A.java", {"getByRole('link', { name: 'A' })", "getByRole('tab', { name: 'A' })"},
     .text = ALL JAVA("page.getByRole(AriaRole.«LINK→TAB», new Page.GetByRoleOptions().setName(s))")},
    {"a role is no string", "A.java", {"getByRole('button')", "locator('button')"}, ALL JAVA("page.getByRole(role)"), .refusal = "built at run time"},
    {"a number is no string", "A.java", {"locator('#row7')", "getByText('7')"}, .text = JAVA("page.«locator(\"#row\" + n)→getByText(String.valueOf(n))»")},
    {"a role that Java lacks", "A.java", {"locator('#a')", "getByRole('mark')"}, JAVA("page.locator(\"#a\")"), .refusal = "AriaRole"},
    {"Java's page object", "A.java", {"locator('.d')." BUTTON("OK"), "locator('.e')." BUTTON("Done")},
     .text = "class A {\n  private final Locator box;\n  A(Page p) {\n    box = p.locator(«\".d\"→\".e\"»);\n  }\n"
             "  Locator button(String name) {\n    return box.getByRole(BUTTON, new Locator.GetByRoleOptions().setName(name));\n  }\n"
             "  void ok() {\n    button(«\"OK\"→\"Done\"»).click();\n  }\n}\n"},
    {"a file with no place for an import", "A.java", {"locator('#a')", "getByRole('row')"},
     .text = "import a\npage.«locator(\"#a\")→getByRole(com.microsoft.playwright.options.AriaRole.ROW)»"},
    {"a call with too many arguments", "A.java", {"locator('#a')", "getByText('b')"}, JAVA("page.locator(\"#a\", new O(), c)"), .refusal = "no literal"},
    {"a stream's filter", "A.java", {"locator('#a')", "locator('#b')"}, .text = JAVA("all.stream().filter(x -> page.locator(«\"#a\"→\"#b\"»).isVisible())")},
    {"Java's actions", "A.java", {"locator('#a')", "locator('#b')"}, .text = ALL JAVA("page.waitForSelector(«\"#a\"→\"#b\"»)")},

    {"a cell", "a.robot", {"locator('id=save')", "locator('#store')"}, .text = ROBOT("Click    «id=save→\\#store»\n    Fill Text    id=a    id=save")},
    {"one clause, in the cell's style", "a.robot", {"locator('.a').locator('text=Go')", "locator('#b').locator('text=Go')"},
     .text = ROBOT("Browser.Click    selector=css=«.a→#b» >> text=Go")},
    {"a clause is dropped, and one added", "a.robot", {"locator('.a').locator('text=\"Go\"')", "locator('text=\"Go\"').last()"},
     .text = ROBOT("Click    «.a >> \"Go\"→text=\"Go\" >> nth=-1»")},
    {"a role", "a.robot", {"locator('id=a')", "getByRole('heading', { name: 'A \"b\"', exact: true, level: 2 })"},
     .text = ROBOT("${t}=    Get Text    «id=a→role=heading[name=\"A \\\\\"b\\\\\"\"][level=2]»")},
    {"a row by its text", "a.robot", {"locator('id=a')", ROW("Tea") ".getByTestId('edit')"},
     .text = ROBOT("Click    «id=a→tr:has-text(\"Tea\") >> [data-testid=\"edit\"]»")},
    {"a label has no selector", "a.robot", {"locator('id=a')", "getByLabel('Name')"}, ROBOT("Fill Text    id=a    b"), .refusal = "as one selector"},
    {"a frame, and what is in it", "a.robot", {"locator('id=f')", "locator('id=g')", "locator('id=f').contentFrame().locator('id=a')", "getByText('Go')"},
     .text = ROBOT("Click    «id=f >>> id=a→id=g >>> text=Go»")},
    {"it moved into a frame", "a.robot", {"locator('id=a')", "locator('#f').contentFrame().locator('id=a')"}, .text = ROBOT("Click    «→\\#f >>> »id=a")},
    {"a variable is continued", "a.robot", {"locator('.d').locator('text=OK')", "locator('.e').locator('text=Done')"},
     .text = "*** Variables ***\n${MY_BOX}    css=«.d→.e»\n" ROBOT("Click    ${my box} >> text=«OK→Done»")},
    {"a variable that must stay", "a.robot", {"locator('.d').locator('a')", "locator('.e').locator('a')"},
     "${BOX}    .d\n" ROBOT("Click    «${BOX}→.e» >> a\n    Click    ${BOX} >> b"), .working = "locator('.d').locator('b')"},
    {"an element is continued", "a.robot", {"locator('.d').locator('a')", "locator('.d').locator('b')"},
     .text = ROBOT("${e}=    Get Element    .d\n    Click    ${e} >> «a→b»")},
    {"a keyword's selector", "a.robot", {"locator('id=a')", "locator('id=b')"},
     ROBOT("Press    «id=a→id=b»\n    Press    id=c") "Press\n    [Arguments]    ${s}\n    Click    ${s}\n", .working = "locator('id=c')"},
    {"a selector that would name an argument", "a.robot", {"locator('id=a')", "getByText('Go')"},
     .text = ROBOT("Put    «id=a→text\\=Go»") "Put\n    [Arguments]    ${s}    ${text}=b\n    Fill Text    ${s}    ${text}\n"},
    {"a keyword's text", "a.robot", {"locator('text=Save')", "locator('text=Store')"},
     ROBOT("Press    «Save→Store»\n    Press    Open") "Press\n    [Arguments]    ${t}\n    Click    text=${t}\n", .working = "locator('text=Open')"},
    {"a text that is typed too", "a.robot", {"locator('text=Tea')", "locator('text=tea')"},
     ROBOT("Add    Tea") "Add\n    [Arguments]    ${t}\n    Fill Text    id=a    ${t}\n    Click    text=${t}\n", .refusal = "something else"},
    {"a cell's template", "a.robot", {"locator('id=row-7')", "locator('[data-row=\"7\"]')"}, .text = ROBOT("Click    «id=row-${n}→[data-row=\"${n}\"]»")},
    {"out of strict mode", "a.robot", {"locator('id=a').first()", "locator('id=b').first()"},
     .text = "Library    Browser    strict=False\n" ROBOT("Click    id=«a→b»")},
    // clang-format on
};

static void check_chain(void **state)
{
    const struct chain_case *c = *state;
    g_autoptr(GPtrArray) heals = new_findings(), working = new_findings();
    for (size_t i = 0; i < G_N_ELEMENTS(c->heals) && c->heals[i]; i += 2)
        g_ptr_array_add(heals, fix_heal(PW, c->heals[i], PW, c->heals[i + 1]));
    if (c->working)
        add_working(working, PW, c->working);
    expect_fix(heals, working, c->path, c->text, c->refusal);
}

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

/* With `as_selector`, only what a selector can say. */
static char *random_chain(GRand *random, bool as_selector)
{
    static const char *const texts[] = {"'a'", "'It\\'s \"b\"'", "'茶 {0} ${c}'", "'d\\\\e  f'",
                                        "'#g >> h'"};
    static const char *const patterns[] = {"/a\\/b/i", "/^\\d{2} [\"x]$/ms", "/(?:a|b)+/"};
    static const char *const queries[] = {
        "locator('#a > b')",
        "locator('//a[@b]')",
        "getByText(@)",
        "getByText($, { exact: true })",
        "getByRole('row')",
        "getByRole('tab', { name: @, selected: false })",
        "getByTestId($)",
        "getByRole('heading', { name: $, exact: true, level: 2, includeHidden: true })",
        "getByPlaceholder($)",
        "getByAltText($, { exact: true })",
        "getByTitle($)"};
    static const char *const refinements[] = {"",
                                              "",
                                              ".first()",
                                              ".last()",
                                              ".nth(3)",
                                              ".filter({ hasText: $ })",
                                              ".filter({ visible: true })"};
    static const char *const others[] = {"",
                                         ".getByLabel(@)",
                                         ".filter({ hasNotText: @ })",
                                         ".or(getByText(@))",
                                         ".and(locator('b').first())",
                                         ".filter({ hasNot: getByRole('link', { name: @ }) })"};
    g_autoptr(GString) form = g_string_new(NULL);
    bool has_frame = g_rand_int_range(random, 0, 4) == 0;
    g_string_append(form, has_frame ? ".locator('#f').contentFrame()" : "");
    for (int i = g_rand_int_range(random, 1, 4); i; i--) {
        g_string_append_printf(form, ".%s", PICK(random, queries));
        g_string_append(form, PICK(random, refinements));
        g_string_append(form, as_selector || has_frame ? "" : PICK(random, others));
    }
    GString *chain = g_string_new(NULL);
    for (const char *at = form->str + 1; *at; at++) {
        if (*at == '$' || (*at == '@' && at[-1] != '['))
            g_string_append(chain, *at == '@' && g_rand_boolean(random) ? PICK(random, patterns)
                                                                        : PICK(random, texts));
        else
            g_string_append_c(chain, *at);
    }
    return g_string_free(chain, false);
}

static char *fixed(const char *path, const char *text, const char *old, const char *new,
                   lp_fix_verdict want)
{
    g_autoptr(GPtrArray) heals = new_findings();
    g_ptr_array_add(heals, fix_heal(PW, old, PW, new));
    g_autoptr(lp_fix) fix = plan_text(heals, NULL, path, text);
    if (g_array_index(fix->notes, lp_fix_note, 0).verdict != want)
        fail_msg("%s -> %s in %s: %s", old, new, text, first_refusal(fix));
    return g_string_free(lp_patch_result(((lp_source *)fix->sources->pdata[0])->patch), false);
}

static void a_chain_that_is_written_reads_back(void **state G_GNUC_UNUSED)
{
    static const char *const suites[][2] = {
        {"a.ts", "async (page) => page.locator('#old').click()"},
        {"a.py", "def f(page):\n  page.locator(\"#old\").click()"},
        {"A.java", IMPORT("Page") JAVA("page.locator(\"#old\").click()")},
        {"a.robot", ROBOT("Click    \\#old")}};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (size_t round = 0; round < 1200; round++) {
        const char *const *suite = suites[round % G_N_ELEMENTS(suites)];
        g_autofree char *chain = random_chain(random, lp_language_of(suite[0]) == LP_ROBOT);
        g_autofree char *text = fixed(suite[0], suite[1], "locator('#old')", chain, LP_FIX_MADE);
        g_free(fixed(suite[0], text, "locator('#old')", chain, LP_FIX_ALREADY_MADE));
    }
}

static void spliced_sources_keep_the_laws(void **state G_GNUC_UNUSED)
{
    static const char *const paths[] = {"test_a.py", "test_a.java", "test_a.robot"};
    expect_laws_of_splices(&cases->text, G_N_ELEMENTS(cases), sizeof *cases, paths,
                           G_N_ELEMENTS(paths));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_chain_that_is_written_reads_back),
                                       cmocka_unit_test(spliced_sources_keep_the_laws)};
    return TEST_ROWS(cases, check_chain) + cmocka_run_group_tests(tests, NULL, NULL);
}
