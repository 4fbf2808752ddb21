#include "fix/marked_source.h"

/* In a row's text, «old→new» marks what must change. With no mark the heal must be refused, for a
 * reason that has the row's last words. */
static const struct edit_case {
    const char *name, *path, *strategy, *value, *new_strategy, *suggestion, *text, *reason;
} cases[] = {
    {"Python keeps By.ID", "a.py", CSS, "[id=\"a:b\"]", CSS, "#c",
     "d.find_element(By.ID, «\"a:b\"→\"c\"»)  # By.ID, \"a:b\"\nd.find_element(By.NAME, 'a:b')",
     ""},
    {"Python changes the kind", "a.py", CSS, "[name=\"q\"]", CSS, "[data-testid='s']",
     "BOX = (By.«NAME→CSS_SELECTOR», «'q'→\"[data-testid='s']\"»)", ""},
    {"Python goes from id to name", "a.py", CSS, "[id=\"q\"]", CSS, "[name='s']",
     "f(by=By.«ID→NAME», value=«r'q'→'s'»)", ""},
    {"Python keeps to CSS", "a.py", CSS, "#a", CSS, "#b",
     "f(By.CSS_SELECTOR, «'#a'→'#b'»); f(By.ID, 'a')", ""},
    {"Python's class name", "a.py", CSS, ".a", CSS, ".b", "f(By.CLASS_NAME, «'a'→'b'»)", ""},
    {"Python's kinds as strings", "a.py", CSS, "[id=\"a\"]", CSS, "p > b",
     "d.find_element(«'id'→'css selector'», «'a'→'p > b'»); row.get('id', 'a')", ""},
    {"Python's old methods", "a.py", "link text", "Go", CSS, "a[href='/']",
     "d.«find_elements_by_link_text→find_elements_by_css_selector»(«\"Go\"→\"a[href='/']\"»)", ""},
    {"an XPath stays an XPath", "a.py", "xpath", "//button[@id='go']", "xpath",
     "//*[@data-testid='start']",
     "f(By.XPATH,\r\n  «\"//button\"\r\n  '[@id=\\'go\\']'→\"//*[@data-testid='start']\"»)\r\n",
     ""},
    {"a tuple with no brackets", "a.py", "xpath", "//a", "xpath", "//b",
     "A = By.XPATH, «'//a'→'//b'»\nB = 1", ""},
    {"a docstring", "a.py", "xpath", "//a", "xpath", "//b", "'''f(By.XPATH, '//a')'''",
     "no literal"},
    {"an f-string", "a.py", CSS, "[id=\"row-7\"]", CSS, "#b", "f(By.ID, f\"row-{n['a']}\")",
     "built at run time"},
    {"a format", "a.py", "xpath", "//a[7]", "xpath", "//b", "f(By.XPATH, '//a[%d]' % n)",
     "built at run time"},
    {"a longer sum", "a.py", "xpath", "//a", "xpath", "//b", "f(By.XPATH, '//a' + rest)",
     "built at run time"},
    {"a constant", "a.py", CSS, "[id=\"a\"]", CSS, "p b",
     "class P:\n  GO: str = «'a'→'p b'»\n  TEXT = 'a'\n  def go(self): f(By.«ID→CSS_SELECTOR», "
     "self.GO)",
     ""},
    {"a constant with another use", "a.py", CSS, "[id=\"a\"]", CSS, "#b",
     "GO = 'a'\nf(By.ID, GO)\nassert text == GO", "something else"},
    {"variables of one name", "a.py", CSS, "[id=\"a\"]", CSS, "#b",
     "def f():\n  i = 'c'\n  g(By.ID, i)\ndef h():\n  i = «'a'→'b'»\n  g(By.ID, i)", ""},
    {"a helper's argument", "a.py", CSS, "#a", CSS, "#b",
     "import selenium\nclick(«'#a'→'#b'»)\nassert url.endswith('#a') and hash == '#a'\nf(u + '#a')",
     ""},
    {"a helper and another kind", "a.py", CSS, "#a", "xpath", "//b", "import selenium\nclick('#a')",
     "another kind"},
    {"Latin-1", "a.py", "xpath", "//a", "xpath", "//é", "# \xE9\nf(By.XPATH, «'//a'→'//\\u00e9'»)",
     ""},

    {"Java's id", "A.java", CSS, "#a\\:b", CSS, "#c",
     "f(By.id(«\"a:b\"→\"c\"»)); /* By.id(\"a:b\") */", ""},
    {"Java's id with a digit", "A.java", CSS, "#\\31 a", CSS, "[a=\"b\\\\\"]",
     "char c = '\"'; f(By.«id→cssSelector»(«\"1a\"→\"[a=\\\"b\\\\\\\\\\\"]\"»));", ""},
    {"Java's name", "A.java", CSS, "*[name='q']", "xpath", "//b",
     "f(By.«name→xpath»(«\"q\"→\"//b\"»));", ""},
    {"Java's annotations", "A.java", CSS, "#a", CSS, "p b",
     "@FindBy(«id→css» = «\"a\"→\"p b\"») E a; @FindBy(how = How.«ID→CSS», using = «\"a\"→\"p "
     "b\"») E b;",
     ""},
    {"Java's joined literals", "A.java", "xpath", "//a/b", "xpath", "//c",
     "By.xpath(«\"//a\"\n + \"/b\"→\"//c\"»)", ""},
    {"Java's format", "A.java", "xpath", "//a[7]", "xpath", "//c",
     "By.xpath(String.format(\"//a[%s]\", n))", "built at run time"},
    {"Java's constant", "A.java", CSS, "#a", CSS, "#b",
     "static final String GO = «\"a\"→\"b\"»; By go = By.id(GO);", ""},

    {"JavaScript's id", "a.js", CSS, "*[id=\"a\\:b\"]", CSS, "p b",
     "/'/.test(a); f(By.«id→css»(«`a:b`→`p b`»)); d.findElement({ «id→css»: «'a:b'→'p b'» }); g({ "
     "id: 'a:b' })",
     ""},
    {"a template", "a.ts", CSS, "#row-7", CSS, "#b", "By.css(`#row-${f(`}`)}`)",
     "built at run time"},
    {"WebdriverIO", "a.ts", "link text", "Go", CSS, "#b", "import '@wdio/globals'; $(«'=Go'→'#b'»)",
     ""},
    {"WebdriverIO's text over BiDi", "a.ts", "partial innerText", "Go", CSS, "#b",
     "import '@wdio/globals'; $('=Go'); $(«'*=Go'→'#b'»)", ""},
    {"WebdriverIO's accessible name", "a.ts", "accessibility", "{\"name\":\"Go\"}", CSS, "#b",
     "import '@wdio/globals'; $(«'aria/Go'→'#b'»)", ""},
    {"the application's own script", "app.js", CSS, "#a", CSS, "#b", "$('#a').hide(); show('#a')",
     "no literal"},

    {"C#", "A.cs", CSS, "*[name =\"q\"]", CSS, "[a=\"b\"]",
     "F(By.«Name→CssSelector»(«@\"q\"→@\"[a=\"\"b\"\"]\"»)); [FindsBy(How = "
     "How.«Name→CssSelector», Using = «\"q\"→\"[a=\\\"b\\\"]\"»)]",
     ""},
    {"C#'s interpolation", "A.cs", CSS, "#row7", CSS, "#b", "By.Id($\"row{n}\")",
     "built at run time"},

    {"Ruby", "a.rb", CSS, "#a", CSS, "p b",
     "d.find_element(«id→css»: «'a'→'p b'»); d.find_element(:«id→css», «\"a\"→\"p b\"»)\n"
     "d.find_element :«id→css» => «%q(a)→\"p b\"»\nGO = { «id→css»: «'a'→'p b'» "
     "}.freeze\nUser.find(id: 'a')",
     ""},
    {"Ruby's text", "a.rb", CSS, "#a", CSS, "[a='#{']",
     "x = <<~A\n it's find_element(id: 'a')\nA\n=begin\n'\n=end\nfind_element(css: "
     "«\"#a\"→\"[a='\\#{']\"»)",
     ""},

    {"Robot's prefixes", "a.robot", CSS, "[id=\"a\"]", CSS, "[a='b  ${c']",
     "${GO}    «id=a→css=[a='b \\ \\${c']»\nT\n    Click Element    «ID: a→css:[a='b \\ \\${c']»   "
     " # id:a",
     ""},
    {"Robot's XPath", "a.resource", "xpath", "//a", "xpath", "//b",
     "| | Go | «//a→//b» |\n\tGo\t«xpath://a→xpath://b»", ""},
    {"Robot's default", "a.robot", "xpath", "//*[(@id='a' or @name='a')]", "xpath", "//*[@id='b']",
     "T\n    Input Text    «a→//*[@id='b']»    a\n    Log    a", ""},
    {"Robot's default in a variable", "a.robot", "xpath", "//*[(@id='a' or @name='a')]", CSS, "#b",
     "${MY BOX}    «a→id:b»\nT\n    Input Text    ${my_box}    a", ""},
    {"Robot's variables", "a.robot", CSS, "#row7", CSS, "#b", "T\n  Go  css:#row${n}",
     "built at run time"},

    {"Selenium IDE", "a.side", CSS, "*[id=\"a\"]", CSS, "[a=\"b\"]",
     "{\"target\": «\"id=a\"→\"css=[a=\\\"b\\\"]\"», \"targets\": [[\"id=a\", \"id\"]], \"value\": "
     "\"id=a\"}",
     ""},

    {"Playwright's selector", "a.ts", PW, "locator('#a')", PW, "locator('#b')",
     "page.locator(«\"css=#a\"→\"#b\"»).click(); page.locator('#a').nth(2)", ""},
    {"Playwright's role", "a.ts", PW, "getByRole('button', { name: 'It\\'s', exact: true })", PW,
     "getByTestId('b')",
     "this.page\n.«getByRole(\"button\", {\nexact: true,\nname: "
     "\"It's\",\n})→getByTestId(\"b\")».click()\n"
     "page.getByRole('button', { name: \"It's\" })",
     ""},
    {"Playwright's pattern", "a.ts", PW, "getByText(/a'/i)", PW, "locator('xpath=(//b)[2]')",
     "page.«getByText(/a'/i)→locator('xpath=(//b)[2]')»", ""},
    {"Playwright's frame", "a.ts", PW, "locator('#f').contentFrame().getByText('a')", PW,
     "getByRole('link', { name: 'b' })",
     "page.frameLocator('#f').«getByText('a')→getByRole('link', { name: 'b' })»", ""},
    {"Playwright's frame in a variable", "a.ts", PW, "locator('#f').contentFrame().locator('#a')",
     PW, "locator('#f').contentFrame().locator('#b')",
     "const f = page.frameLocator('#f'); f.locator(«'#a'→'#b'»); page.locator('#a')", ""},
    {"Playwright's locator of a frame", "a.ts", PW, "locator('#f')", PW, "locator('#g')",
     "const f = page.frameLocator(«'#f'→'#g'»); f.locator('#f'); "
     "page.locator(«'#f'→'#g'»).contentFrame().getByText('a'); page.locator('#f').getByText('a')",
     ""},
    {"Playwright's frame by its title", "a.ts", PW, "locator('#f')", PW, "getByTitle('Pay')",
     "page.«frameLocator('#f')→getByTitle('Pay').contentFrame()».getByText('a')", ""},
    {"Playwright's unknown receiver", "a.ts", PW, "getByText('a')", PW, "locator('#b')",
     "(row) => row.getByText('a')", "starts from the page"},
    {"Playwright's filters", "a.ts", PW,
     "locator('li').filter({ hasText: 'a' }).filter({ has: locator('b') }).first()", PW,
     "getByText('c')",
     "page.«locator('li', { has: page.locator('b'), hasText: 'a' }).nth(0)→getByText('c')»", ""},
    {"Playwright's variable", "a.ts", PW, "locator('tr').getByText('a')", PW,
     "locator('tr').getByText('b')",
     "const row = page.locator('tr'); row.«getByText('a')→getByText('b')»", ""},
    {"Playwright's variable is in the way", "a.ts", PW, "locator('tr').getByText('a')", PW,
     "locator('#b')", "const row = page.locator('tr'); «row.getByText('a')→page.locator('#b')»",
     ""},
    {"Playwright's other scope", "a.ts", PW, "getByText('a')", PW, "locator('#b')",
     "page.locator('tr').getByText('a'); screen.getByText('a')", "no literal"},
    {"Playwright's constant", "a.ts", PW, "locator('#a')", PW, "locator('#b')",
     "const S = { go: «'#a'→'#b'» }; page.locator(S.go); page.locator(S.go)", ""},
    {"Playwright's argument", "a.ts", PW, "getByRole('row', { name: 'Bob' })", PW, "locator('#b')",
     "page.getByRole('row', { name })", "built at run time"},
    {"a literal beside a helper", "a.ts", PW, "getByText('a')", PW, "getByText('b')",
     "const find = (text) => page.getByText(text); page.«getByText('a')→getByText('b')»", ""},
    {"Playwright's page methods", "a.ts", PW, "locator('#a')", PW, "locator('#b')",
     "import '@playwright/test'; page.click(«'#a'→'#b'»)", ""},
};

static void check_edit(void **state)
{
    const struct edit_case *c = *state;
    g_autoptr(GPtrArray) heals = new_findings();
    g_ptr_array_add(heals, fix_heal(c->strategy, c->value, c->new_strategy, c->suggestion));
    expect_fix(heals, NULL, c->path, c->text, c->reason);
}

static void literals_read_back(void **state G_GNUC_UNUSED)
{
    static const char *const pieces[] = {"a", "u", "'", "\"", "`",           "\\", "#",
                                         "$", "{", "}", "@",  "\n",          "\t", " ",
                                         "|", "%", "é", "😀",  "\xE2\x80\xA8"};
    static const char *const quotes[] = {"'\"", "\"", "'\"`", "\"@", "'\"", " ", "\""};
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (size_t round = 0; round < 7000; round++) {
        size_t language = round % G_N_ELEMENTS(fix_paths);
        g_autoptr(GString) value = g_string_new(NULL);
        for (int i = g_rand_int_range(random, 1, 8); i > 0; i--)
            g_string_append(value, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_string_append_c(value, ']');
        char quote = quotes[language][g_rand_int_range(random, 0, (int)strlen(quotes[language]))];
        bool refused = lp_language_of(fix_paths[language]) == LP_SIDE && strstr(value->str, "${");
        if (!refused &&
            !fix_literal_reads_back(fix_paths[language], quote, g_rand_boolean(random), value->str))
            fail_msg("%s in %s", value->str, fix_paths[language]);
    }
}

static void spliced_sources_keep_the_laws(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (size_t round = 0; round < 700; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 6; i++) {
            g_autofree char *row =
                one_side(cases[g_rand_int_range(random, 0, G_N_ELEMENTS(cases))].text, "\\1");
            g_string_append(text,
                            row + (i % 2 ? g_rand_int_range(random, 0, (int)strlen(row)) : 0));
        }
        const char *law =
            fix_broken_law(fix_paths[round % G_N_ELEMENTS(fix_paths)], text->str, text->len);
        if (law)
            fail_msg("%s: %s", law, text->str);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(literals_read_back),
                                       cmocka_unit_test(spliced_sources_keep_the_laws)};
    return TEST_ROWS(cases, check_edit) + cmocka_run_group_tests(tests, NULL, NULL);
}
